//! Constraints: a section per kind before 4.3, one ordered list from then on.

use super::curves::{ik_values, path_mixes, path_mixes_3_8, transform_mixes, transform_mixes_3_8};
use super::record::Record;
use super::{Decoder, references};
use crate::formats::builder::*;
use crate::rig::export::*;

/// Reads what is particular to one kind of constraint from the record.
type ReadKind = fn(&mut Decoder) -> ConstraintKind;

pub fn iks(d: &mut Decoder) {
    section(d, |d| ik(d, if d.record.flag("uniform", false) { ScaleY::Uniform } else { ScaleY::None }));
}

pub fn transforms_3_8(d: &mut Decoder) {
    section(d, |d| transform(d, transform_mixes_3_8(&d.record)));
}

pub fn transforms(d: &mut Decoder) {
    section(d, |d| transform(d, transform_mixes(&d.record)));
}

pub fn paths_3_8(d: &mut Decoder) {
    section(d, |d| path(d, "target", path_mixes_3_8(&d.record)));
}

pub fn paths(d: &mut Decoder) {
    section(d, |d| path(d, "target", path_mixes(&d.record)));
}

pub fn physics_4_2(d: &mut Decoder) {
    section(d, |d| physics(&d.record, ScaleY::None, 1.0, 1.0));
}

const KINDS_4_3: Choices<Option<ReadKind>> = Choices {
    names: &["ik", "transform", "path", "physics", "slider"],
    values: &[
        Some(|d| ik(d, scale_y(&d.record))),
        Some(mapped_transform),
        Some(|d| path(d, "slot", path_mixes(&d.record))),
        Some(|d| physics(&d.record, scale_y(&d.record), 0.5, 0.85)),
        Some(slider),
    ],
};

pub fn list_4_3(d: &mut Decoder) {
    for () in d.json.elements() {
        match d.record.read().choice("type", &KINDS_4_3, None) {
            Some(read_kind) => constraint(d, read_kind, d.out.export.constraints.len() as u32),
            None => d.record.refuse("type", "the kind of constraint"),
        }
    }
}

fn section(d: &mut Decoder, read_kind: ReadKind) {
    for () in d.json.elements() {
        let order = d.record.read().unsigned("order", 0);
        constraint(d, read_kind, order);
    }
}

fn constraint(d: &mut Decoder, read_kind: ReadKind, order: u32) {
    let kind = read_kind(d);
    let bones = match kind {
        ConstraintKind::Physics(_) => {
            let bone = d.reference("bone", Kind::Bone);
            d.out.export.indices.add([bone])
        }
        ConstraintKind::Slider(_) => Span::default(),
        _ => references(&d.record, &mut d.out, &[("bones", Kind::Bone)]),
    };
    let name = d.declare(Kind::of(&kind), d.record.required_string("name"));
    d.out.add_constraint(ConstraintData { name, order, skin_required: d.record.flag("skin", false), bones, kind });
}

fn scale_y(record: &Record) -> ScaleY {
    record.choice("scaleY", &SCALE_Y_MODES, ScaleY::None)
}

fn ik(d: &Decoder, scale_y: ScaleY) -> ConstraintKind {
    let setup = bytemuck::cast(ik_values(&d.record));
    ConstraintKind::Ik(IkData { target: d.reference("target", Kind::Bone), scale_y, setup })
}

fn offsets(record: &Record) -> [f32; 6] {
    ["rotation", "x", "y", "scaleX", "scaleY", "shearY"].map(|key| record.number(key, 0.0))
}

fn transform(d: &Decoder, mixes: [f32; 6]) -> ConstraintKind {
    let modes = [d.record.flag("local", false), d.record.flag("relative", false)];
    ConstraintKind::Transform(fixed_transform(d.reference("target", Kind::Bone), modes, offsets(&d.record), mixes))
}

fn mapped_transform(d: &mut Decoder) -> ConstraintKind {
    let record = &d.record;
    let links = property_links(record);
    let mix = |property, key, default| {
        if links.iter().any(|link| link.to == property) { record.number(key, default) } else { 0.0 }
    };
    let (mix_x, mix_scale_x) = (mix(BoneProperty::X, "mixX", 1.0), mix(BoneProperty::ScaleX, "mixScaleX", 1.0));
    let setup = TransformPose {
        mix_rotate: mix(BoneProperty::Rotate, "mixRotate", 1.0),
        mix_x,
        mix_y: mix(BoneProperty::Y, "mixY", mix_x),
        mix_scale_x,
        mix_scale_y: mix(BoneProperty::ScaleY, "mixScaleY", mix_scale_x),
        mix_shear_y: mix(BoneProperty::ShearY, "mixShearY", 1.0),
    };
    ConstraintKind::Transform(TransformData {
        source: d.reference("source", Kind::Bone),
        local_source: record.flag("localSource", false),
        local_target: record.flag("localTarget", false),
        additive: record.flag("additive", false),
        clamp: record.flag("clamp", false),
        offsets: offsets(record),
        links,
        setup,
    })
}

fn property_links(constraint: &Record) -> Vec<PropertyLink> {
    let mut links = Vec::new();
    each_property(constraint, "properties", &mut |from, source| {
        let from_offset = source.number("offset", 0.0);
        each_property(source, "to", &mut |to, target| {
            let [to_offset, to_max, scale] =
                [target.number("offset", 0.0), target.number("max", 1.0), target.number("scale", 1.0)];
            links.push(PropertyLink { from, from_offset, to, to_offset, to_max, scale });
        });
    });
    links
}

/// Reads a field whose keys are bone properties, in the file's order.
fn each_property(record: &Record, key: &str, read: &mut dyn FnMut(BoneProperty, &Record)) {
    let json = record.json;
    let mut entry = Record::new(json);
    record.visit(key, &mut || {
        for name in json.members() {
            match BONE_PROPERTIES.names.iter().position(|&known| known == name) {
                Some(at) => read(BONE_PROPERTIES.values[at], entry.read()),
                None => json.skip(),
            }
        }
    });
}

fn path(d: &Decoder, slot_key: &str, [mix_rotate, mix_x, mix_y]: [f32; 3]) -> ConstraintKind {
    let record = &d.record;
    let (position, spacing) = (record.number("position", 0.0), record.number("spacing", 0.0));
    ConstraintKind::Path(PathData {
        slot: d.reference(slot_key, Kind::Slot),
        percent_position: record.choice("positionMode", &POSITION_MODES, true),
        spacing_mode: record.choice("spacingMode", &SPACING_MODES, SpacingMode::Length),
        rotate_mode: record.choice("rotateMode", &ROTATE_MODES, RotateMode::Tangent),
        offset_rotation: record.number("rotation", 0.0),
        setup: PathPose { position, spacing, mix_rotate, mix_x, mix_y },
    })
}

fn physics(record: &Record, scale_y: ScaleY, default_inertia: f32, default_damping: f32) -> ConstraintKind {
    const GLOBAL: [&str; 7] =
        ["inertiaGlobal", "strengthGlobal", "dampingGlobal", "massGlobal", "windGlobal", "gravityGlobal", "mixGlobal"];
    ConstraintKind::Physics(PhysicsData {
        x: record.number("x", 0.0),
        y: record.number("y", 0.0),
        rotate: record.number("rotate", 0.0),
        scale_x: record.number("scaleX", 0.0),
        scale_y,
        shear_x: record.number("shearX", 0.0),
        limit: record.number("limit", DEFAULT_PHYSICS_LIMIT),
        fps: record.number("fps", 60.0),
        global: GLOBAL.map(|key| record.flag(key, false)),
        setup: PhysicsPose {
            inertia: record.number("inertia", default_inertia),
            strength: record.number("strength", 100.0),
            damping: record.number("damping", default_damping),
            mass: record.number("mass", 1.0),
            wind: record.number("wind", 0.0),
            gravity: record.number("gravity", 0.0),
            mix: record.number("mix", 1.0),
        },
    })
}

fn slider(d: &mut Decoder) -> ConstraintKind {
    let record = &d.record;
    let index = d.out.export.constraints.len();
    d.slider_animations.push((index, record.required_string("animation"), d.json.source.offset()));
    let driver = record.name("bone").map(|bone| {
        record.required_string("property");
        SliderDriver {
            bone: d.out.find(Kind::Bone, bone),
            property: record.choice("property", &BONE_PROPERTIES, BoneProperty::Rotate),
            local: record.flag("local", false),
            from_offset: record.number("from", 0.0),
            to_offset: record.number("to", 0.0),
            scale: record.number("scale", 1.0),
        }
    });
    let time = if driver.is_some() { 0.0 } else { record.number("time", 0.0) };
    ConstraintKind::Slider(SliderData {
        animation: 0,
        additive: record.flag("additive", false),
        looping: record.flag("loop", false),
        driver,
        setup: SliderPose { time, mix: record.number("mix", 1.0) },
    })
}

/// Gives each slider its animation, which comes later in the file.
pub fn resolve_sliders(d: &mut Decoder) {
    for &(index, name, offset) in &d.slider_animations {
        d.json.source.seek(offset);
        let animation = d.out.find(Kind::Animation, name);
        if let ConstraintKind::Slider(slider) = &mut d.out.export.constraints[index].kind {
            slider.animation = animation;
        }
    }
}
