//! World matrices of bones that do not inherit everything from their parent.

use crate::math::{direction, rotation};
use crate::rig::export::{BonePose, Inherit};
use crate::rig::{Recovery, Rules};
use glam::{Mat2, Vec2};

/// The world matrix of a bone whose local matrix is `local`. The skeleton's scale always applies.
pub(super) fn matrix(rules: &Rules, skeleton_scale: Vec2, parent: Mat2, pose: &BonePose, local: Mat2) -> Mat2 {
    let inherited = match pose.inherit {
        Inherit::Normal => return parent * local,
        Inherit::OnlyTranslation => Mat2::IDENTITY,
        Inherit::NoRotationOrReflection => without_rotation(rules, skeleton_scale, parent),
        Inherit::NoScale | Inherit::NoScaleOrReflection => {
            let own = direction(pose.rotation);
            without_scale(skeleton_scale, parent, own, pose.inherit) * rotation(own).transpose()
        }
    };
    Mat2::from_diagonal(skeleton_scale) * inherited * local
}

/// The parent's scale, along and across its x axis.
fn without_rotation(rules: &Rules, skeleton_scale: Vec2, parent: Mat2) -> Mat2 {
    let along = parent.x_axis / skeleton_scale;
    let (length_squared, area) = if rules.no_rotation_ignores_skeleton_scale {
        (along.length_squared(), parent.determinant() / skeleton_scale.element_product())
    } else {
        (parent.x_axis.length_squared(), parent.determinant())
    };
    let least = if rules.recovery == Recovery::Exact { rules.epsilon * rules.epsilon } else { rules.epsilon };
    if length_squared > least {
        let across = along.perp() * (area.abs() / length_squared);
        Mat2::from_cols(along, across) * rotation(along.normalize_or(Vec2::X)).transpose()
    } else {
        let across = parent.y_axis * Vec2::new(-1.0, 1.0);
        Mat2::from_cols(Vec2::ZERO, across) * rotation(-parent.y_axis.normalize_or(Vec2::X).perp())
    }
}

/// Unit axes, of which the first points where the parent takes the direction `own`.
pub(super) fn without_scale(skeleton_scale: Vec2, parent: Mat2, own: Vec2, inherit: Inherit) -> Mat2 {
    let along = (parent * own / skeleton_scale).normalize_or_zero();
    let skeleton_mirrored = (skeleton_scale.x < 0.0) != (skeleton_scale.y < 0.0);
    let mirrored = inherit == Inherit::NoScale && (parent.determinant() < 0.0) != skeleton_mirrored;
    Mat2::from_cols(along, if mirrored { -along.perp() } else { along.perp() })
}

/// The parent's x axis, and a y axis square to it that spans the same area, mirrored only by the skeleton.
pub(super) fn squared_up(skeleton_scale: Vec2, parent: Mat2, least_length_squared: f32) -> Mat2 {
    let aspect = parent.determinant().abs() / parent.x_axis.length_squared().max(least_length_squared);
    Mat2::from_cols(parent.x_axis, (parent.x_axis / skeleton_scale).perp() * skeleton_scale * aspect)
}
