//! An instance and the game object that carries it: feeding its movement to physics, and following bones.

use super::{BoneId, Instance, Lookup, Skeleton, SlotId};
use crate::Result;
use crate::error::finite;
use crate::math::angle;
use glam::{Affine2, Vec2};

/// Where to put an object that follows a bone or a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Followed {
    /// From the bone's or point's space to the world's, shear included.
    pub transform: Affine2,
    /// Whether the bone is solved under the current skin. If not, the transform is stale.
    pub active: bool,
}

impl Followed {
    /// Its origin.
    pub fn position(&self) -> Vec2 {
        self.transform.translation
    }

    /// The angle of its x axis, in degrees.
    pub fn rotation(&self) -> f32 {
        angle(self.transform.x_axis)
    }

    /// The lengths of its axes. The second is negative if it is mirrored.
    pub fn scale(&self) -> Vec2 {
        let axes = self.transform.matrix2;
        Vec2::new(axes.x_axis.length(), axes.y_axis.length().copysign(axes.determinant()))
    }
}

impl Instance {
    /// Tells physics the transform that the instance is drawn with, so that bones react to how it changes.
    /// Call it before each update, on any version.
    ///
    /// The first call moves nothing; nor does one that flips the art, or that follows an off-screen update.
    pub fn move_host(&mut self, transform: Affine2) -> Result<()> {
        let before = self.skeleton()?.host;
        self.teleport_host(transform)?;
        let skeleton = self.skeleton_mut()?;
        if let Some(before) = before.filter(|&before| before != transform && !skeleton.motion.packs.is_empty()) {
            let mirror = Affine2::from_scale(skeleton.mirror());
            let (before, now) = (before * mirror, transform * mirror);
            // Subtracting first keeps small steps exact far from the world's origin.
            let step = Affine2::from_mat2_translation(before.matrix2, before.translation - now.translation);
            let same_side = before.matrix2.determinant() * now.matrix2.determinant() > 0.0;
            let carry = same_side.then(|| Affine2::from_mat2(now.matrix2.inverse()) * step);
            carry.filter(Affine2::is_finite).into_iter().for_each(|carry| skeleton.motion.carry(carry));
        }
        Ok(())
    }

    /// The same without the bones noticing: they swing on as they were.
    pub fn teleport_host(&mut self, transform: Affine2) -> Result<()> {
        finite("the transform", &transform.to_cols_array())?;
        self.skeleton_mut()?.host = Some(transform);
        Ok(())
    }
}

impl Skeleton {
    /// Where a bone is in the world, for an instance that is drawn with `host`.
    pub fn follow_bone<'a>(&self, bone: impl Into<Lookup<'a, BoneId>>, host: Affine2) -> Result<Followed> {
        let bone = self.bone_index(bone.into())?;
        Ok(Followed { transform: host * self.world(bone), active: self.model().outfit.active_bones[bone] })
    }

    /// The same for the point attachment that a slot shows; none while it shows no point.
    pub fn follow_point<'a>(&self, slot: impl Into<Lookup<'a, SlotId>>, host: Affine2) -> Result<Option<Followed>> {
        Ok(self.slot_at(self.slot_index(slot.into())?).and_then(|slot| {
            Some(Followed { transform: host * slot.attachment()?.point_transform()?, active: slot.bone().is_active() })
        }))
    }
}
