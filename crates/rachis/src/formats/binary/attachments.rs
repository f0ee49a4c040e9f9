//! Attachments, in both generations of the format.

use super::Decoder;
use super::bytes::{Bytes, Flaw};
use super::input::{Flags, scan};
use crate::formats::builder::{ATTACHMENT_TYPES, AttachmentType, Kind, Link, LinkedSkin};
use crate::rig::export::*;

/// Reads an attachment up to 4.1.
pub fn plain(d: &mut Decoder, slot: u32, placeholder: Name) -> (Name, Shape) {
    let name = d.string_ref().unwrap_or(placeholder);
    let shape = match d.choice(&ATTACHMENT_TYPES, d.byte()) {
        AttachmentType::Region => {
            let (path, rotation, placement) = (d.string_ref().unwrap_or(name), d.float(), d.floats());
            region(ImageRef { path, color: d.color(), sequence: plain_sequence(d) }, rotation, placement)
        }
        AttachmentType::Mesh => plain_mesh(d, name),
        AttachmentType::LinkedMesh => {
            let (path, color, skin) = (d.string_ref().unwrap_or(name), d.color(), LinkedSkin::Named(d.string_ref()));
            let link = Link { skin, slot, placeholder: d.name_ref(), follows_timelines: d.boolean() };
            d.out.linked_mesh(ImageRef { path, color, sequence: plain_sequence(d) }, link)
        }
        AttachmentType::BoundingBox => Shape::BoundingBox { vertices: plain_vertices(d, d.count()) },
        AttachmentType::Path => {
            let (closed, constant_speed, vertices) = (d.boolean(), d.boolean(), plain_vertices(d, d.count()));
            Shape::Path { vertices, lengths: d.float_run(vertices.count() / 3), closed, constant_speed }
        }
        AttachmentType::Point => point(d),
        AttachmentType::Clipping => {
            let end_slot = Some(d.reference(Kind::Slot));
            Shape::Clipping { vertices: plain_vertices(d, d.count()), end_slot, convex: false, inverse: false }
        }
    };
    skip_editor_fields(d, &shape);
    (name, shape)
}

fn plain_mesh(d: &mut Decoder, name: Name) -> Shape {
    let (path, color, count) = (d.string_ref().unwrap_or(name), d.color(), d.count());
    let uvs = d.float_run(2 * count);
    let corners = d.take(2 * d.count()).as_chunks().0;
    let triangles = d.out.export.indices.add(corners.iter().map(|&corner| u16::from_be_bytes(corner).into()));
    let (vertices, _hull) = (plain_vertices(d, count), d.varint());
    let image = ImageRef { path, color, sequence: plain_sequence(d) };
    if d.nonessential {
        let _edges = d.take(2 * d.count());
    }
    Shape::Mesh { image, vertices, uvs, triangles }
}

fn plain_sequence(d: &Decoder) -> Option<Sequence> {
    (d.since_4(1) && d.boolean()).then(|| sequence(d))
}

fn plain_vertices(d: &mut Decoder, count: usize) -> Vertices {
    vertices(d, count, d.boolean())
}

/// Reads an attachment from 4.2.
pub fn packed(d: &mut Decoder, slot: u32, placeholder: Name) -> (Name, Shape) {
    let flags = d.flags();
    let name = if flags.has(3) { d.name_ref() } else { placeholder };
    let shape = match d.choice(&ATTACHMENT_TYPES, flags.0 & 7) {
        AttachmentType::Region => region(packed_image(d, flags, name), d.float_if(flags.has(7), 0.0), d.floats()),
        AttachmentType::Mesh => packed_mesh(d, flags, name),
        AttachmentType::LinkedMesh => {
            let image = packed_image(d, flags, name);
            let slot = if d.since_4(3) { d.reference(Kind::Slot) } else { slot };
            let (skin, placeholder) = (LinkedSkin::At(d.varint()), d.name_ref());
            d.out.linked_mesh(image, Link { skin, slot, placeholder, follows_timelines: flags.has(7) })
        }
        AttachmentType::BoundingBox => Shape::BoundingBox { vertices: vertices(d, d.count(), flags.has(4)) },
        AttachmentType::Path => {
            let vertices = vertices(d, d.count(), flags.has(6));
            let lengths = d.float_run(vertices.count() / 3);
            Shape::Path { vertices, lengths, closed: flags.has(4), constant_speed: flags.has(5) }
        }
        AttachmentType::Point => point(d),
        AttachmentType::Clipping => Shape::Clipping {
            end_slot: Some(d.reference(Kind::Slot)),
            vertices: vertices(d, d.count(), flags.has(4)),
            convex: flags.has(5),
            inverse: flags.has(6),
        },
    };
    skip_editor_fields(d, &shape);
    (name, shape)
}

fn packed_image(d: &Decoder, flags: Flags, name: Name) -> ImageRef {
    ImageRef {
        path: flags.has(4).then(|| d.string_ref()).flatten().unwrap_or(name),
        color: if flags.has(5) { d.color() } else { [1.0; 4] },
        sequence: flags.has(6).then(|| sequence(d)),
    }
}

fn packed_mesh(d: &mut Decoder, flags: Flags, name: Name) -> Shape {
    let (image, hull) = (packed_image(d, flags, name), d.varint() as usize);
    let vertices = vertices(d, d.count(), flags.has(7));
    let uvs = d.float_run(2 * vertices.count());
    // Euler's formula gives the number of triangles, so the file does not.
    let corners = 3 * uvs.len().saturating_sub(hull).saturating_sub(2);
    let triangles = d.out.export.indices.add(std::iter::repeat_n(0, corners));
    let mut corners = d.out.export.indices[triangles].iter_mut();
    scan(d.source, |bytes| corners.try_for_each(|corner| bytes.varint().map(|vertex| *corner = vertex)));
    // The slots of its linked meshes, which follow from the links, and the edges that the editor draws.
    for _list in 0..u8::from(d.since_4(3)) + u8::from(d.nonessential) {
        scan(d.source, |bytes| (0..bytes.varint()?).try_for_each(|_| bytes.varint().map(drop)));
    }
    Shape::Mesh { image, vertices, uvs, triangles }
}

fn region(image: ImageRef, rotation: f32, [x, y, scale_x, scale_y, width, height]: [f32; 6]) -> Shape {
    Shape::Region { image, position: [x, y], rotation, scale: [scale_x, scale_y], size: [width, height] }
}

fn point(d: &Decoder) -> Shape {
    let [rotation, x, y] = d.floats();
    Shape::Point { position: [x, y], rotation }
}

#[inline(never)]
fn sequence(d: &Decoder) -> Sequence {
    d.out.sequence(std::array::from_fn(|_| d.varint()))
}

fn vertices(d: &mut Decoder, count: usize, weighted: bool) -> Vertices {
    if !weighted {
        return Vertices::Rigid(d.float_run(2 * count));
    }
    if d.since_4(3) {
        let _counts_and_bones = d.varint();
    }
    d.out.expect_weights();
    let starts = (d.out.export.indices.0.len(), d.out.export.influences.0.len());
    if let Some(last_bone) = scan(d.source, |bytes| weights(bytes, &mut d.out.export, count)) {
        d.out.check(Kind::Bone, last_bone);
    }
    let export = &d.out.export;
    Vertices::Weighted { counts: export.indices.since(starts.0), influences: export.influences.since(starts.1) }
}

/// Reads the weights of vertices, and gives the highest bone that they refer to.
#[inline]
fn weights(bytes: &mut Bytes, export: &mut Export, vertices: usize) -> Result<u32, Flaw> {
    let mut last_bone = 0;
    for _ in 0..vertices {
        let bones = bytes.varint()?;
        export.indices.0.push(bones);
        for _ in 0..bones {
            let (bone, [x, y, weight]) = (bytes.varint()?, bytes.floats()?);
            export.influences.0.push(Influence { bone, position: [x, y], weight });
            last_bone = last_bone.max(bone);
        }
    }
    Ok(last_bone)
}

/// Skips the size of a mesh's image, or the colour in which the editor draws what has none.
fn skip_editor_fields(d: &Decoder, shape: &Shape) {
    d.skip_nonessential(match shape {
        Shape::Region { .. } => 0,
        Shape::Mesh { .. } => 8,
        _ => 4,
    });
}
