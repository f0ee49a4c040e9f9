//! Constraints from 4.2, where flags say which fields are written.

use super::Decoder;
use super::input::Flags;
use super::plain_constraints::{path, plain_section, section};
use crate::formats::builder::*;
use crate::rig::export::*;

/// A constraint but for its name and turn: its bones, its first flags, and the rest. The lowest flag says whether it
/// needs a skin.
type Body = (Span<u32>, Flags, ConstraintKind);

fn named((bones, flags, kind): Body, name: Name, order: u32) -> ConstraintData {
    ConstraintData { name, order, skin_required: flags.has(0), bones, kind }
}

pub fn sections_4_2(d: &mut Decoder) {
    section(d, Kind::Ik, &|d, name, order| named(ik_4_2(d), name, order));
    section(d, Kind::Transform, &|d, name, order| named(transform_4_2(d), name, order));
    plain_section(d, Kind::Path, &|d| packed_path(d, 0).1);
    section(d, Kind::Physics, &|d, name, order| named(physics(d), name, order));
}

pub fn list_4_3(d: &mut Decoder) {
    const KINDS: Choices<fn(&mut Decoder) -> Body> =
        Choices { names: &[], values: &[ik_4_3, path_4_3, transform_4_3, physics, slider] };
    for ((), order) in d.items().zip(0..) {
        let name = d.name();
        let body = d.choice(&KINDS, d.byte())(d);
        d.out.add_constraint(named(body, name, order));
    }
}

/// Reads a mix that one flag says is not 0, and the next that it is not 1 either.
pub fn packed_mix(d: &Decoder, flags: Flags, bit: u8) -> f32 {
    if flags.has(bit) { d.float_if(flags.has(bit + 1), 1.0) } else { 0.0 }
}

/// Reads floats that are 0 unless their flags, from `first_bit` up, are set.
fn flagged<const N: usize>(d: &Decoder, flags: Flags, first_bit: u8) -> [f32; N] {
    std::array::from_fn(|at| d.float_if(flags.has(first_bit + at as u8), 0.0))
}

/// Reads how most constraints start: their bones, the bone that they follow, and flags.
fn start(d: &mut Decoder) -> (Span<u32>, u32, Flags) {
    (d.references(&[Kind::Bone]), d.reference(Kind::Bone), d.flags())
}

fn ik_setup(d: &Decoder, flags: Flags, switches: [bool; 3]) -> IkPose {
    ik_pose(packed_mix(d, flags, 5), d.float_if(flags.has(7), 0.0), switches)
}

fn ik_4_2(d: &mut Decoder) -> Body {
    let (bones, target, flags) = start(d);
    let scale_y = if flags.has(4) { ScaleY::Uniform } else { ScaleY::None };
    let setup = ik_setup(d, flags, [flags.has(1), flags.has(2), flags.has(3)]);
    (bones, flags, ConstraintKind::Ik(IkData { target, scale_y, setup }))
}

fn ik_4_3(d: &mut Decoder) -> Body {
    let (bones, target, flags) = start(d);
    let scale_y = if flags.has(1) { d.choice(&SCALE_Y_MODES, d.byte()) } else { ScaleY::None };
    let setup = ik_setup(d, flags, [!flags.has(2), flags.has(3), flags.has(4)]);
    (bones, flags, ConstraintKind::Ik(IkData { target, scale_y, setup }))
}

fn transform_4_2(d: &mut Decoder) -> Body {
    let (bones, source, flags) = start(d);
    let ([rotation, x, y, scale_x, scale_y], more) = (flagged(d, flags, 3), d.flags());
    let offsets = [rotation, x, y, scale_x, scale_y, d.float_if(more.has(0), 0.0)];
    let transform = fixed_transform(source, [flags.has(1), flags.has(2)], offsets, flagged(d, more, 1));
    (bones, flags, ConstraintKind::Transform(transform))
}

fn transform_4_3(d: &mut Decoder) -> Body {
    let (bones, source, flags) = start(d);
    let transform = TransformData {
        source,
        local_source: flags.has(1),
        local_target: flags.has(2),
        additive: flags.has(3),
        clamp: flags.has(4),
        links: property_links(d, flags.0 >> 5),
        offsets: flagged(d, d.flags(), 0),
        setup: bytemuck::cast(flagged::<6>(d, d.flags(), 0)),
    };
    (bones, flags, ConstraintKind::Transform(transform))
}

fn property_links(d: &Decoder, sources: u8) -> Vec<PropertyLink> {
    let mut links = Vec::new();
    for () in d.repeat(sources.into()) {
        let (from, from_offset) = (d.choice(&BONE_PROPERTIES, d.byte()), d.float());
        for () in d.repeat(d.byte().into()) {
            let (to, [to_offset, to_max, scale]) = (d.choice(&BONE_PROPERTIES, d.byte()), d.floats());
            links.push(PropertyLink { from, from_offset, to, to_offset, to_max, scale });
        }
    }
    links
}

/// Reads a path constraint from its slot on. Its modes start at `first_bit` of its flags.
fn packed_path(d: &Decoder, first_bit: u8) -> (Flags, ConstraintKind) {
    let (slot, flags) = (d.reference(Kind::Slot), d.flags());
    let modes = flags.0 >> first_bit;
    let modes = [modes & 1, modes >> 1 & 3, modes >> 3 & 3];
    (flags, path(d, slot, modes, d.float_if(flags.has(7), 0.0), |d| d.floats()))
}

fn path_4_3(d: &mut Decoder) -> Body {
    let bones = d.references(&[Kind::Bone]);
    let (flags, path) = packed_path(d, 1);
    (bones, flags, path)
}

fn physics(d: &mut Decoder) -> Body {
    let (bone, flags) = (d.reference(Kind::Bone), d.flags());
    let [x, y, rotate, scale_x, shear_x] = flagged(d, flags, 1);
    // From 4.3 the range in which the x scale's share lies says what happens to the y scale.
    let (scale_x, scale_y) = match scale_x {
        ..-2.0 if d.since_4(3) => (-2.0 - scale_x, ScaleY::Volume),
        ..0.0 if d.since_4(3) => (-1.0 - scale_x, ScaleY::Uniform),
        _ => (scale_x, ScaleY::None),
    };
    let (limit, fps) = (d.float_if(flags.has(6), DEFAULT_PHYSICS_LIMIT), d.byte().into());
    let [inertia, strength, damping] = d.floats();
    let mass = d.float_if(flags.has(7), 1.0).recip().clamp(f32::MIN, f32::MAX);
    let ([wind, gravity], more) = (d.floats(), d.flags());
    let global = std::array::from_fn(|field| more.has(field as u8));
    let setup = PhysicsPose { inertia, strength, damping, mass, wind, gravity, mix: d.float_if(more.has(7), 1.0) };
    let physics = PhysicsData { x, y, rotate, scale_x, scale_y, shear_x, limit, fps, global, setup };
    (d.out.export.indices.add([bone]), flags, ConstraintKind::Physics(physics))
}

fn slider(d: &mut Decoder) -> Body {
    let flags = d.flags();
    let (time, mix) = (d.float_if(flags.has(3), 0.0), packed_mix(d, flags, 4));
    let driver = flags.has(6).then(|| {
        let (bone, from_offset) = (d.reference(Kind::Bone), d.float());
        let (property, [to_offset, scale]) = (d.choice(&BONE_PROPERTIES, d.byte()), d.floats());
        SliderDriver { bone, property, local: flags.has(7), from_offset, to_offset, scale }
    });
    // For a driven slider, the editor keeps a note of its own in place of the time.
    let setup = SliderPose { time: if driver.is_some() { 0.0 } else { time }, mix };
    let slider = SliderData { animation: 0, additive: flags.has(2), looping: flags.has(1), driver, setup };
    (Span::default(), flags, ConstraintKind::Slider(slider))
}

/// Reads each slider's animation, at the end of the file.
pub fn slider_animations(d: &mut Decoder) {
    let mut constraints = std::mem::take(&mut d.out.export.constraints);
    for constraint in &mut constraints {
        if let ConstraintKind::Slider(slider) = &mut constraint.kind {
            slider.animation = d.reference(Kind::Animation);
        }
    }
    d.out.export.constraints = constraints;
}
