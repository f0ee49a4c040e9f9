//! Constraints up to 4.1, with every field written.

use super::Decoder;
use crate::formats::builder::*;
use crate::rig::export::*;

/// Reads the list of one kind of constraint, as files before 4.3 have it. `read` gets each one's name and turn.
#[inline(never)]
pub fn section(d: &mut Decoder, kind: Kind, read: &dyn Fn(&mut Decoder, Name, u32) -> ConstraintData) {
    d.first_constraint[kind as usize] = d.out.export.constraints.len() as u32;
    for () in d.items() {
        let (name, order) = (d.name(), d.varint());
        let constraint = read(d, name, order);
        d.out.add_constraint(constraint);
    }
}

pub fn plain_section(d: &mut Decoder, kind: Kind, read_kind: &dyn Fn(&Decoder) -> ConstraintKind) {
    section(d, kind, &|d, name, order| {
        let (skin_required, bones) = (d.boolean(), d.references(&[Kind::Bone]));
        ConstraintData { name, order, skin_required, bones, kind: read_kind(d) }
    });
}

pub fn iks(d: &mut Decoder) {
    plain_section(d, Kind::Ik, &|d| {
        let (target, [mix, softness]) = (d.reference(Kind::Bone), d.floats());
        let setup = ik_pose(mix, softness, ik_switches(d));
        ConstraintKind::Ik(IkData { target, scale_y: if d.boolean() { ScaleY::Uniform } else { ScaleY::None }, setup })
    });
}

/// Reads whether an IK chain bends the positive way, compresses and stretches.
pub fn ik_switches(d: &Decoder) -> [bool; 3] {
    [d.byte() as i8 >= 0, d.boolean(), d.boolean()]
}

pub fn transforms(d: &mut Decoder, read_mixes: fn(&Decoder) -> [f32; 6]) {
    plain_section(d, Kind::Transform, &|d| {
        let (source, modes) = (d.reference(Kind::Bone), [d.boolean(), d.boolean()]);
        ConstraintKind::Transform(fixed_transform(source, modes, d.floats(), read_mixes(d)))
    });
}

pub fn paths(d: &mut Decoder, read_mixes: fn(&Decoder) -> [f32; 3]) {
    plain_section(d, Kind::Path, &|d| {
        let (slot, modes) = (d.reference(Kind::Slot), d.bytes());
        path(d, slot, modes, d.float(), read_mixes)
    });
}

/// Reads the setup values that end a path constraint in every version. The modes are of position, spacing and rotation.
pub fn path(
    d: &Decoder,
    slot: u32,
    modes: [u8; 3],
    offset_rotation: f32,
    read_mixes: fn(&Decoder) -> [f32; 3],
) -> ConstraintKind {
    let ([position, spacing], [mix_rotate, mix_x, mix_y]) = (d.floats(), read_mixes(d));
    ConstraintKind::Path(PathData {
        slot,
        percent_position: d.choice(&POSITION_MODES, modes[0]),
        spacing_mode: d.choice(&SPACING_MODES, modes[1]),
        rotate_mode: d.choice(&ROTATE_MODES, modes[2]),
        offset_rotation,
        setup: PathPose { position, spacing, mix_rotate, mix_x, mix_y },
    })
}

pub fn path_mixes_3_8(d: &Decoder) -> [f32; 3] {
    let [rotate, translate] = d.floats();
    [rotate, translate, translate]
}

pub fn transform_mixes_3_8(d: &Decoder) -> [f32; 6] {
    let [rotate, translate, scale, shear] = d.floats();
    [rotate, translate, translate, scale, scale, shear]
}
