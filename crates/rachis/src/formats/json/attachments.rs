//! Skins and their attachments.

use super::record::Record;
use super::{Decoder, references};
use crate::formats::builder::{ATTACHMENT_TYPES, AttachmentType, Kind, Link, LinkedSkin};
use crate::rig::export::*;

const CONSTRAINT_LISTS: [(&str, Kind); 5] = [
    ("ik", Kind::Ik),
    ("transform", Kind::Transform),
    ("path", Kind::Path),
    ("physics", Kind::Physics),
    ("slider", Kind::Slider),
];

pub fn skins(d: &mut Decoder) {
    for () in d.json.elements() {
        let mut skin = Record::new(d.json);
        for key in d.json.members() {
            if key == "attachments" { attachments(d) } else { skin.read_field(key) }
        }
        let name = d.out.text(skin.required_string("name"));
        let bones = references(&skin, &mut d.out, &[("bones", Kind::Bone)]);
        let constraints = references(&skin, &mut d.out, &CONSTRAINT_LISTS);
        d.out.add_skin(name, bones, constraints);
    }
    d.out.resolve_links();
}

fn attachments(d: &mut Decoder) {
    for slot in d.json.members() {
        let slot = d.out.find(Kind::Slot, slot);
        for placeholder in d.json.members() {
            d.record.read();
            let placeholder = d.out.text(placeholder);
            let name = d.optional_name("name").unwrap_or(placeholder);
            let shape = shape(d, slot, name);
            d.out.add_attachment(slot, placeholder, name, shape);
        }
    }
}

fn shape(d: &mut Decoder, slot: u32, name: Name) -> Shape {
    match d.record.choice("type", &ATTACHMENT_TYPES, AttachmentType::Region) {
        AttachmentType::Region => Shape::Region {
            image: image(d, name),
            position: position(&d.record),
            rotation: d.record.number("rotation", 0.0),
            scale: [d.record.number("scaleX", 1.0), d.record.number("scaleY", 1.0)],
            size: [d.record.required_number("width"), d.record.required_number("height")],
        },
        AttachmentType::Mesh | AttachmentType::LinkedMesh => mesh(d, slot, name),
        AttachmentType::BoundingBox => Shape::BoundingBox { vertices: counted_vertices(d) },
        AttachmentType::Path => Shape::Path {
            vertices: counted_vertices(d),
            lengths: floats(d, "lengths"),
            closed: d.record.flag("closed", false),
            constant_speed: d.record.flag("constantSpeed", true),
        },
        AttachmentType::Point => {
            Shape::Point { position: position(&d.record), rotation: d.record.number("rotation", 0.0) }
        }
        AttachmentType::Clipping => Shape::Clipping {
            vertices: counted_vertices(d),
            end_slot: d.record.name("end").and_then(|slot| d.out.try_find(Kind::Slot, slot)),
            convex: d.record.flag("convex", false),
            inverse: d.record.flag("inverse", false),
        },
    }
}

fn position(record: &Record) -> [f32; 2] {
    [record.number("x", 0.0), record.number("y", 0.0)]
}

/// Stores an array of numbers of the record.
#[inline(never)]
pub fn floats(d: &mut Decoder, key: &str) -> Span<f32> {
    d.out.export.floats.add(d.record.numbers(key).iter().copied())
}

#[inline(never)]
fn image(d: &mut Decoder, name: Name) -> ImageRef {
    let mut sequence = None;
    d.record.visit("sequence", &mut || {
        let mut record = Record::new(d.json);
        record.read();
        let fields = [("count", 0), ("start", 1), ("digits", 0), ("setup", 0)];
        sequence = Some(d.out.sequence(fields.map(|(key, default)| record.unsigned(key, default))));
    });
    let color = d.record.color("color").unwrap_or([1.0; 4]);
    ImageRef { path: d.optional_name("path").unwrap_or(name), color, sequence }
}

fn mesh(d: &mut Decoder, slot: u32, name: Name) -> Shape {
    let image = image(d, name);
    if let Some(placeholder) = d.optional_name(d.dialect.link_source) {
        let link = Link {
            skin: LinkedSkin::Named(d.optional_name("skin")),
            slot: d.record.name("slot").map_or(slot, |slot| d.out.find(Kind::Slot, slot)),
            placeholder,
            follows_timelines: d.record.flag(d.dialect.link_timelines, true),
        };
        return d.out.linked_mesh(image, link);
    }
    if d.record.get("uvs").is_none() {
        d.record.refuse::<()>("uvs", "given, unless the mesh is linked to another");
    }
    let uvs = floats(d, "uvs");
    let triangles = d.out.export.indices.add(d.record.numbers("triangles").iter().map(|&corner| index(corner)));
    Shape::Mesh { image, vertices: vertices(d, uvs.len() / 2), uvs, triangles }
}

/// An index that was read as a float. What is no index becomes one that is out of every range.
fn index(number: f32) -> u32 {
    if number as u32 as f32 == number { number as u32 } else { u32::MAX }
}

fn counted_vertices(d: &mut Decoder) -> Vertices {
    vertices(d, d.record.unsigned("vertexCount", 0) as usize)
}

/// A pair of numbers per vertex means rigid vertices. Otherwise each has a count, and four numbers per bone.
fn vertices(d: &mut Decoder, count: usize) -> Vertices {
    let mut numbers = d.record.numbers("vertices");
    if numbers.len() == 2 * count {
        return Vertices::Rigid(floats(d, "vertices"));
    }
    d.out.expect_weights();
    let starts = (d.out.export.indices.0.len(), d.out.export.influences.0.len());
    while let [bones, ref rest @ ..] = *numbers
        && let Some((weights, rest)) = rest.split_at_checked((index(bones) as usize).saturating_mul(4))
    {
        d.out.export.indices.0.push(bones as u32);
        for &[bone, x, y, weight] in weights.as_chunks().0 {
            let bone = d.out.check(Kind::Bone, index(bone));
            d.out.export.influences.0.push(Influence { bone, position: [x, y], weight });
        }
        numbers = rest;
    }
    let counts = d.out.export.indices.since(starts.0);
    if !numbers.is_empty() || counts.len() != count {
        d.record.refuse::<()>("vertices", &format!("the coordinates or weights of {count} vertices"));
    }
    Vertices::Weighted { counts, influences: d.out.export.influences.since(starts.1) }
}
