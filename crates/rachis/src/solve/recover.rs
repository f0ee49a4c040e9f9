//! Recovers a bone's local values from a world transform that a constraint gave it.

use super::bones::Bones;
use super::inherit::{squared_up, without_scale};
use crate::math::{angle, direction, inverse_or_zero, three_angles, wrap};
use crate::rig::export::{BonePose, Inherit};
use crate::rig::layout::read_bone;
use crate::rig::{Recovery, Stacking};
use glam::{Affine2, Mat2, Vec2};

/// For a bone that inherits normally, the local transform that [`local`] leads to, with no angle worked out.
/// None in the cases that need those.
#[inline(always)]
pub(super) fn transform(bones: &Bones<'_>, bone: usize) -> Option<Affine2> {
    let (world, parent) = (bones.world(bone), bones.parent_world(bone));
    let to_parent = inverse_or_zero(parent.matrix2, 0.0);
    let (local, origin) = (to_parent * world.matrix2, to_parent * (world.translation - parent.translation));
    let (x_axis, y_axis) = (local.x_axis, local.y_axis);
    let squares = x_axis.length_squared() * y_axis.length_squared();
    let kept_y = match bones.rules.recovery {
        _ if !bones.has_parent(bone) || x_axis.length_squared() <= 1e-8 || !squares.is_normal() => return None,
        Recovery::Exact => return Some(Affine2::from_mat2_translation(local, origin)),
        Recovery::Estimated => y_axis,
        Recovery::Plain => y_axis - 2.0 * y_axis.project_onto(x_axis),
    };
    Some(Affine2::from_cols(x_axis, kept_y * (local.determinant() / squares.sqrt()), origin))
}

#[inline(always)]
pub(super) fn local(bones: &Bones<'_>, bone: usize) -> BonePose {
    let (world, parent) = (bones.world(bone), bones.parent_world(bone));
    let to_parent = inverse_or_zero(parent.matrix2, 0.0);
    let Vec2 { x, y } = to_parent * (world.translation - parent.translation);
    let pose = BonePose { x, y, shear_x: 0.0, ..bones.stored_local(bone) };
    let scale = bones.surroundings.scale;
    match bones.rules.recovery {
        Recovery::Exact if bones.has_parent(bone) => exact(pose, scale, parent.matrix2, world.matrix2),
        Recovery::Exact => along_x_axis(pose, to_parent * world.matrix2, 0.0),
        _ if !bones.has_parent(bone) => {
            let origin = if bones.rules.stacking == Stacking::Undone { Vec2::ZERO } else { parent.translation };
            let Vec2 { x, y } = world.translation - origin;
            let (scale_x, scale_y) = (world.x_axis.length(), world.y_axis.length());
            BonePose {
                x,
                y,
                rotation: angle(world.x_axis),
                scale_x,
                scale_y,
                shear_y: angle(leaning(world.matrix2)),
                ..pose
            }
        }
        Recovery::Plain | Recovery::Estimated => {
            let plain = bones.rules.recovery == Recovery::Plain;
            let to_local = match pose.inherit {
                _ if plain => to_parent,
                Inherit::Normal => to_parent,
                Inherit::OnlyTranslation => Mat2::IDENTITY,
                Inherit::NoRotationOrReflection => {
                    let squared = inverse_or_zero(squared_up(scale, parent.matrix2, 0.0), 0.0);
                    Mat2::from_cols(squared.row(0), to_parent.row(1)).transpose()
                }
                Inherit::NoScale | Inherit::NoScaleOrReflection => {
                    let own = direction(read_bone(bones.values, bone).rotation);
                    without_scale(scale, parent.matrix2, own, pose.inherit).transpose()
                }
            };
            by_area(pose, to_local * world.matrix2, if plain { 1.0 } else { -1.0 })
        }
    }
}

/// The vector whose angle is how far the y axis leans toward the x axis.
fn leaning(matrix: Mat2) -> Vec2 {
    Vec2::new(matrix.determinant(), matrix.x_axis.dot(matrix.y_axis))
}

/// Takes the y scale from the area, which is exact only without shear.
#[inline(always)]
fn by_area(pose: BonePose, local: Mat2, shear_sign: f32) -> BonePose {
    let scale_x = local.x_axis.length();
    if scale_x > 1e-4 {
        let [rotation, lean, _] = three_angles([local.x_axis, leaning(local), Vec2::X]);
        BonePose { rotation, scale_x, scale_y: local.determinant() / scale_x, shear_y: lean * shear_sign, ..pose }
    } else {
        BonePose {
            rotation: 90.0 - angle(local.y_axis),
            scale_x: 0.0,
            scale_y: local.y_axis.length(),
            shear_y: 0.0,
            ..pose
        }
    }
}

fn exact(pose: BonePose, skeleton_scale: Vec2, parent: Mat2, world: Mat2) -> BonePose {
    let unscale = Mat2::from_diagonal(skeleton_scale.recip());
    match pose.inherit {
        Inherit::Normal => along_x_axis(pose, inverse_or_zero(parent, 0.0) * world, 0.0),
        Inherit::OnlyTranslation => along_x_axis(pose, unscale * world, 0.0),
        Inherit::NoRotationOrReflection => {
            let parent = squared_up(Vec2::ONE, unscale * parent, 0.0);
            along_x_axis(pose, inverse_or_zero(parent, 0.0) * unscale * world, angle(parent.x_axis))
        }
        Inherit::NoScale | Inherit::NoScaleOrReflection => {
            let rotation = angle(inverse_or_zero(parent, 0.0) * world.x_axis);
            let inherited = without_scale(skeleton_scale, parent, direction(rotation), pose.inherit);
            from_axes(BonePose { rotation, ..pose }, inherited.transpose() * unscale * world)
        }
    }
}

/// The squared length below which an axis has no direction.
const COLLAPSED: f32 = 1e-10;

/// Gives the x axis's angle, plus `added`, to the rotation.
fn along_x_axis(pose: BonePose, local: Mat2, added: f32) -> BonePose {
    let pose = from_axes(pose, local);
    let (turned, shear_y) = match pose.scale_x {
        0.0 => (pose.shear_y, 0.0),
        _ if local.y_axis.length_squared() <= COLLAPSED => (pose.shear_x, 0.0),
        _ => (pose.shear_x, wrap(pose.shear_y - pose.shear_x)),
    };
    BonePose { rotation: turned + added, shear_x: 0.0, shear_y, ..pose }
}

/// Sets scale and shear from a matrix that holds no rotation.
#[inline]
fn from_axes(pose: BonePose, local: Mat2) -> BonePose {
    let [has_x, has_y] = [local.x_axis.length_squared() > COLLAPSED, local.y_axis.length_squared() > COLLAPSED];
    let side = if has_x && has_y && local.determinant() < 0.0 { -1.0 } else { 1.0 };
    let [x_angle, y_angle, _] = three_angles([local.x_axis, local.y_axis, Vec2::X]);
    BonePose {
        scale_x: if has_x { local.x_axis.length() } else { 0.0 },
        scale_y: local.y_axis.length() * side,
        shear_x: if has_x { x_angle } else { 0.0 },
        shear_y: if has_y { wrap(y_angle - 90.0 * side) } else { 0.0 },
        ..pose
    }
}
