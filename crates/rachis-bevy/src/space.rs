//! Between the library's plane and Bevy's space. Their vectors come from different versions of `glam`.

use bevy::math::Affine3A;
use bevy::prelude::*;
use rachis::glam::Affine2;
use rachis::{Bounds, Followed};

pub(crate) fn rect(bounds: Bounds) -> Rect {
    Rect { min: bounds.min().to_array().into(), max: bounds.max().to_array().into() }
}

/// The transform that leaves z alone.
pub(crate) fn lift(plane: Affine2) -> Affine3A {
    let [[a, b], [c, d], [x, y]] = plane.to_cols_array_2d();
    Affine3A::from_cols_array_2d(&[[a, b, 0.0], [c, d, 0.0], [0.0, 0.0, 1.0], [x, y, 0.0]])
}

/// What a transform does within the plane z = 0, seen along z.
pub(crate) fn flatten(space: Affine3A) -> Affine2 {
    Affine2::from_cols_array_2d(&[space.x_axis, space.y_axis, space.translation].map(|column| [column.x, column.y]))
}

pub(crate) fn transform(followed: Followed, z: f32) -> Transform {
    Transform {
        translation: followed.position().extend(z).to_array().into(),
        rotation: Quat::from_rotation_z(followed.rotation().to_radians()),
        scale: followed.scale().extend(1.0).to_array().into(),
    }
}

/// Where a ray meets the plane z = 0 of a space, in that space, and how far along the ray that is.
#[cfg(any(feature = "picking", feature = "ui"))]
pub(crate) fn meet_plane(ray: Ray3d, world_from_local: Affine3A) -> Option<(Vec2, f32)> {
    let local_from_world = invert_plane(world_from_local);
    let origin = local_from_world.transform_point3(ray.origin);
    let direction = local_from_world.transform_vector3(*ray.direction);
    let distance = -origin.z / direction.z;
    distance.is_finite().then(|| ((origin + direction * distance).truncate(), distance))
}

/// The inverse, as far as the plane z = 0 goes. 2D games often scale z to nothing, which a plain inverse cannot take.
pub(crate) fn invert_plane(mut space: Affine3A) -> Affine3A {
    space.z_axis = space.x_axis.cross(space.y_axis).normalize_or_zero();
    space.inverse()
}
