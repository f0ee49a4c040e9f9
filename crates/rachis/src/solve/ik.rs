//! IK constraints: one bone points at a target, or two reach for it.

use super::bones::Bones;
use super::chain::Chain;
use super::inherit::squared_up;
use super::{Solver, Stage};
use crate::math::{angle, inverse_or_zero, relative, sign, three_angles, unwind};
use crate::rig::export::{BonePose, IkData, IkPose, Inherit, ScaleY};
use glam::{Mat2, Vec2};

/// A constraint's settings in this frame.
#[derive(Clone, Copy)]
struct Reach {
    /// In skeleton space.
    target: Vec2,
    values: IkPose,
    scale_y: ScaleY,
}

#[inline(never)]
pub(super) fn solve(solver: &mut Solver<'_>, stage: &Stage, data: &IkData) {
    let values: IkPose = solver.values(stage);
    let bones = &mut solver.bones;
    let length = |bone: u32| solver.model.rig.export.bones[bone as usize].length;
    let reach = Reach { target: bones.world(data.target as usize).translation, values, scale_y: data.scale_y };
    match *stage.bones {
        _ if values.mix == 0.0 && bones.rules.ik_skips_zero_mix => {}
        [bone] if values.mix == 0.0 => {
            let unchanged = bones.local(bone as usize);
            bones.set_local(bone as usize, &unchanged);
        }
        [_, child] if values.mix == 0.0 => bones.update_any(child as usize),
        [bone] => point(bones, bone as usize, length(bone), reach),
        [parent, child] => bend(bones, [parent as usize, child as usize], [length(parent), length(child)], reach),
        _ => {}
    }
}

fn point(bones: &mut Bones<'_>, bone: usize, length: f32, reach: Reach) {
    let (rules, skeleton_scale) = (bones.rules, bones.surroundings.scale);
    let mut pose = bones.local(bone);
    let parent = bones.parent_world(bone);
    let in_world = reach.target - bones.world(bone).translation;
    let least = if rules.ik_guards_parent { rules.epsilon } else { 0.0 };
    let within = |frame: Mat2| {
        let local = inverse_or_zero(frame, 0.0) * (reach.target - parent.translation) - Vec2::new(pose.x, pose.y);
        if frame.determinant().abs() > least { local } else { Vec2::ZERO }
    };
    let (to_target, frame_angle) = match pose.inherit {
        Inherit::OnlyTranslation if rules.ik_guards_parent => (in_world * skeleton_scale.map(sign), 0.0),
        Inherit::OnlyTranslation => (in_world, 0.0),
        Inherit::NoRotationOrReflection => {
            (within(squared_up(skeleton_scale, parent.matrix2, least)), angle(parent.x_axis / skeleton_scale))
        }
        _ => (within(parent.matrix2), 0.0),
    };
    let backward = backward(&pose);
    let (compress, stretch) = (reach.values.compress != 0.0, reach.values.stretch != 0.0);
    if compress || stretch {
        let unscaled = matches!(pose.inherit, Inherit::NoScale | Inherit::NoScaleOrReflection);
        let (distance, length) = (if unscaled { in_world } else { to_target }.length(), length * pose.scale_x);
        if length > rules.epsilon && if distance < length { compress } else { stretch } {
            lengthen(&mut pose, distance / length, reach);
        }
    }
    let aimed = reach.values.mix == 1.0 && bones.can_aim(bone, &pose);
    if let Some(heading) = to_target.try_normalize().filter(|_| aimed) {
        return bones.aim(bone, &pose, heading);
    }
    pose.rotation +=
        unwind(angle(to_target) + frame_angle + backward - pose.shear_x - pose.rotation) * reach.values.mix;
    bones.set_local(bone, &pose);
}

/// How far a bone's x axis is turned from its rotation by a negative scale.
fn backward(pose: &BonePose) -> f32 {
    if pose.scale_x < 0.0 { 180.0 } else { 0.0 }
}

fn bend(bones: &mut Bones<'_>, [upper_bone, lower_bone]: [usize; 2], lengths: [f32; 2], mut reach: Reach) {
    let rules = bones.rules;
    let (mut upper, mut lower) = (bones.local(upper_bone), bones.local(lower_bone));
    if rules.ik_needs_normal_inherit && (upper.inherit, lower.inherit) != (Inherit::Normal, Inherit::Normal) {
        return;
    }
    let stretch = reach.values.stretch != 0.0;
    let scale = Vec2::new(upper.scale_x, upper.scale_y).abs();
    let even = (scale.x - scale.y).abs() <= rules.epsilon;
    if !even || stretch && rules.ik_stretch_aligns_child {
        lower.y = 0.0;
    }
    if !rules.ik_stretch_aligns_child {
        reach.scale_y = ScaleY::None;
    }

    // All that follows is measured from the upper bone's origin, in the space of its parent.
    let frame = bones.parent_world(upper_bone);
    let to_frame = inverse_or_zero(frame.matrix2, if rules.ik_guards_parent { rules.epsilon } else { 0.0 });
    let measure = |point: Vec2| to_frame * (point - frame.translation) - Vec2::new(upper.x, upper.y);
    let joint = Vec2::new(lower.x, lower.y);
    let chain = Chain {
        upper: measure(bones.world(upper_bone).transform_point2(joint)).length(),
        lower: lengths[1] * lower.scale_x.abs(),
        scale: if even { Vec2::splat(scale.x) } else { scale },
        bend: reach.values.bend,
    };
    if chain.upper < rules.epsilon {
        let values = IkPose { compress: 0.0, ..reach.values };
        point(bones, upper_bone, lengths[0], Reach { values, scale_y: ScaleY::None, ..reach });
        return bones.set_local(lower_bone, &BonePose { rotation: 0.0, ..lower });
    }
    let target =
        chain.soften(measure(reach.target), reach.values.softness * scale.x * (lower.scale_x.abs() + 1.0) / 2.0);
    let (shoulder, elbow) = if even { chain.headings_on_circle(target) } else { chain.headings_on_ellipse(target) };

    let (upper_backward, lower_backward) = (backward(&upper), backward(&lower));
    let handedness = if (upper.scale_x < 0.0) != (upper.scale_y < 0.0) { -1.0 } else { 1.0 };
    if even && stretch && target.length() > chain.full_length() {
        lengthen(&mut upper, target.length() / chain.full_length(), reach);
    }
    if !rules.ik_keeps_shear {
        (upper.shear_x, upper.shear_y) = (0.0, 0.0);
    }
    let joint = joint * Vec2::new(1.0, handedness);
    if reach.values.mix == 1.0
        && bones.can_aim(upper_bone, &upper)
        && bones.can_aim(lower_bone, &lower)
        && let (Some(shoulder), Some(elbow)) =
            (relative(joint, shoulder).try_normalize(), joint.rotate(elbow).try_normalize())
    {
        bones.aim(upper_bone, &upper, shoulder);
        return bones.aim(lower_bone, &lower, elbow * Vec2::new(1.0, handedness));
    }
    let [shoulder, elbow, joint_angle] = three_angles([shoulder, elbow, joint]);
    upper.rotation += unwind(shoulder - joint_angle + upper_backward - upper.rotation) * reach.values.mix;
    let elbow = (elbow + joint_angle - lower.shear_x) * handedness + lower_backward;
    lower.rotation += unwind(elbow - lower.rotation) * reach.values.mix;
    bones.set_local(upper_bone, &upper);
    bones.set_local(lower_bone, &lower);
}

fn lengthen(pose: &mut BonePose, ratio: f32, reach: Reach) {
    let factor = 1.0 + (ratio - 1.0) * reach.values.mix;
    pose.scale_x *= factor;
    match reach.scale_y {
        ScaleY::None => {}
        ScaleY::Uniform => pose.scale_y *= factor,
        // A squashed bone grows at most four times as thick.
        ScaleY::Volume => pose.scale_y /= if factor < 0.7 { 0.25 + factor * (0.45 / 0.7) } else { factor },
    }
}
