//! Transform constraints in which each property drives itself, in world or local space.

use super::bones::Bones;
use super::{Solver, Stage};
use crate::math::{angle, direction, rotation, three_angles, turn_toward, unwind};
use crate::rig::export::{BoneProperty, TransformData, TransformPose};
use crate::rig::layout::{Channel, Layout};
use crate::rig::{Rig, Stacking};
use glam::{Mat2, Vec2};

pub(super) fn solve(solver: &mut Solver<'_>, stage: &Stage, data: &TransformData) {
    let mixes: TransformPose = solver.values(stage);
    let bones = &mut solver.bones;
    // Where stacking is undone, nothing else updates the bones of a local constraint.
    let updates_bones = data.local_target && bones.rules.stacking == Stacking::Undone;
    if mixes == bytemuck::Zeroable::zeroed() && !updates_bones {
        return;
    }
    let moved = stage.bones.iter().map(|&bone| bone as usize);
    if data.local_target {
        return moved.for_each(|bone| copy_local(solver.model.rig, bones, bone, data, &mixes));
    }
    let source = bones.world(data.source as usize);
    let goal = source
        .transform_point2(Vec2::new(data.offsets[BoneProperty::X as usize], data.offsets[BoneProperty::Y as usize]));
    let changes_axes = [mixes.mix_rotate, mixes.mix_scale_x, mixes.mix_scale_y, mixes.mix_shear_y] != [0.0; 4];
    for bone in moved {
        let mut world = bones.world(bone);
        world.translation +=
            (goal - if data.additive { Vec2::ZERO } else { world.translation }) * Vec2::new(mixes.mix_x, mixes.mix_y);
        if changes_axes {
            world.matrix2 = copy_axes(world.matrix2, source.matrix2, data, &mixes, bones.rules.signed_mixes);
        }
        bones.set_world(bone, world);
    }
}

#[inline]
fn copy_axes(mut world: Mat2, source: Mat2, data: &TransformData, mixes: &TransformPose, signed: bool) -> Mat2 {
    let [offset_rotation, _, _, offset_scale_x, offset_scale_y, offset_shear] = data.offsets;
    let handedness = if source.determinant() > 0.0 { 1.0 } else { -1.0 };
    if mixes.mix_rotate != 0.0 {
        let from = if data.additive { Vec2::X } else { world.x_axis };
        world = rotation(turn_toward(from, source.x_axis, offset_rotation * handedness, mixes.mix_rotate)) * world;
    }
    let scaled = |axis: Vec2, source_axis: Vec2, offset: f32, mix: f32| {
        if mix == 0.0 || mix < 0.0 && !signed {
            return axis;
        }
        let length = if data.additive { 1.0 } else { axis.length() };
        if length == 0.0 { axis } else { axis * (1.0 + (source_axis.length() + offset - length) * mix / length) }
    };
    let x_axis = scaled(world.x_axis, source.x_axis, offset_scale_x, mixes.mix_scale_x);
    let mut y_axis = scaled(world.y_axis, source.y_axis, offset_scale_y, mixes.mix_scale_y);
    if mixes.mix_shear_y > 0.0 {
        let [own, source_x, source_y] = three_angles([y_axis, source.x_axis, source.y_axis]);
        let opening = source_y - source_x;
        let change = if data.additive { unwind(opening) - 90.0 } else { unwind(opening - (own - angle(x_axis))) };
        y_axis = direction(own + (change + offset_shear * handedness) * mixes.mix_shear_y) * y_axis.length();
    }
    Mat2::from_cols(x_axis, y_axis)
}

fn copy_local(rig: &Rig, bones: &mut Bones<'_>, bone: usize, data: &TransformData, mixes: &TransformPose) {
    let [offset_rotation, offset_x, offset_y, offset_scale_x, offset_scale_y, offset_shear] = data.offsets;
    let (source, mut pose) = (bones.local(data.source as usize), bones.local(bone));
    let change = |own: f32, goal: f32| if data.additive { goal } else { goal - own };
    let turn = |own: f32, goal: f32| match change(own, goal) {
        degrees if rig.rules.transform_wraps_local && !data.additive => rig.wrap(degrees),
        degrees => degrees,
    };
    let scaled = |own: f32, goal: f32, mix: f32| match () {
        () if mix == 0.0 || own == 0.0 || own <= 1e-5 && !rig.rules.signed_mixes => own,
        () if data.additive => own * (1.0 + (goal - 1.0) * mix),
        () => 1.0 + (goal - own) * mix / own,
    };
    pose.rotation += turn(pose.rotation, source.rotation + offset_rotation) * mixes.mix_rotate;
    pose.x += change(pose.x, source.x + offset_x) * mixes.mix_x;
    pose.y += change(pose.y, source.y + offset_y) * mixes.mix_y;
    pose.scale_x = scaled(pose.scale_x, source.scale_x + offset_scale_x, mixes.mix_scale_x);
    pose.scale_y = scaled(pose.scale_y, source.scale_y + offset_scale_y, mixes.mix_scale_y);
    let shear = turn(pose.shear_y, source.shear_y + offset_shear) * mixes.mix_shear_y;
    if rig.rules.stacking == Stacking::Undone && !data.additive {
        // Here the shear reaches the animated pose, and so shows from the next frame.
        bones.values.as_flattened_mut()[Layout::bone_value(bone, Channel::ShearY)] += shear;
    } else {
        pose.shear_y += shear;
    }
    bones.set_local(bone, &pose);
}
