//! Reading and editing an instance's bones.

use super::{BoneId, Lookup, Skeleton};
use crate::Result;
use crate::error::finite;
use crate::math::{angle, inverse_or_zero};
use crate::rig::export::{BoneData, BonePose};
use crate::rig::layout::{read_bone, write_bone};
use glam::{Affine2, Vec2};

/// A view of one bone of one instance. World values are those of the last solve, in skeleton space.
#[derive(Clone, Copy, Debug)]
pub struct Bone<'a> {
    pub(super) skeleton: &'a Skeleton,
    pub(super) index: usize,
}

impl Skeleton {
    /// The bones, parents first.
    pub fn bones(&self) -> impl ExactSizeIterator<Item = Bone<'_>> + Clone {
        (0..self.solved.world.len()).map(|index| Bone { skeleton: self, index })
    }

    /// The bone at a position in [`Skeleton::bones`].
    pub fn bone_at(&self, index: usize) -> Option<Bone<'_>> {
        (index < self.solved.world.len()).then_some(Bone { skeleton: self, index })
    }

    /// Finds a bone.
    pub fn bone<'a>(&self, bone: impl Into<Lookup<'a, BoneId>>) -> Option<Bone<'_>> {
        self.bone_at(bone.into().find(self.resource.0.owner, self.bones().map(Bone::name))?)
    }

    pub(crate) fn bone_index(&self, bone: Lookup<'_, BoneId>) -> Result<usize> {
        bone.require(self.resource.0.owner, self.bones().map(Bone::name))
    }

    /// Changes a bone's local values. An animation that keys them sets them again when it is next applied.
    ///
    /// # Errors
    /// There is no such bone, or a value is not finite.
    pub fn edit_bone<'a>(
        &mut self,
        bone: impl Into<Lookup<'a, BoneId>>,
        edit: impl FnOnce(&mut BonePose),
    ) -> Result<()> {
        let index = self.bone_index(bone.into())?;
        let mut pose = read_bone(&self.pose.values, index);
        edit(&mut pose);
        finite("a bone's value", &pose.numbers())?;
        write_bone(&mut self.pose.values, index, &pose);
        Ok(())
    }

    /// Moves a bone, such as an IK target, to a point in skeleton space, given where its parent was last solved.
    pub fn move_bone_to<'a>(&mut self, bone: impl Into<Lookup<'a, BoneId>>, point: impl Into<Vec2>) -> Result<()> {
        let bone = Bone { skeleton: self, index: self.bone_index(bone.into())? };
        let (id, local) = (bone.id(), bone.world_to_parent(point));
        self.edit_bone(id, |pose| (pose.x, pose.y) = (local.x, local.y))
    }
}

impl<'a> Bone<'a> {
    /// Its handle.
    pub fn id(self) -> BoneId {
        BoneId(self.skeleton.resource.handle(self.index))
    }

    /// Its name.
    pub fn name(self) -> &'a str {
        &self.skeleton.resource.export().text[self.data().name]
    }

    /// Its setup pose and length.
    pub fn data(self) -> &'a BoneData {
        &self.skeleton.resource.export().bones[self.index]
    }

    /// Its parent, unless it is the root.
    pub fn parent(self) -> Option<Self> {
        self.skeleton.bone_at(self.data().parent? as usize)
    }

    /// Whether it is solved under the current skin.
    pub fn is_active(self) -> bool {
        self.skeleton.model().outfit.active_bones[self.index]
    }

    /// Its local values, as animations and edits left them. Constraints do not show here.
    pub fn local(self) -> BonePose {
        read_bone(&self.skeleton.pose.values, self.index)
    }

    /// From its own space to skeleton space.
    pub fn world(self) -> Affine2 {
        self.skeleton.world(self.index)
    }

    /// Its origin in skeleton space.
    pub fn world_position(self) -> Vec2 {
        self.world().translation
    }

    /// The angle of its x axis in skeleton space, in degrees.
    pub fn world_rotation(self) -> f32 {
        angle(self.world().x_axis)
    }

    /// Converts a point from its own space to skeleton space.
    pub fn local_to_world(self, point: impl Into<Vec2>) -> Vec2 {
        self.world().transform_point2(point.into())
    }

    /// Converts a point from skeleton space to its own. A bone scaled to nothing gives its origin.
    pub fn world_to_local(self, point: impl Into<Vec2>) -> Vec2 {
        untransform(self.world(), point.into())
    }

    /// Converts a point from skeleton space to the space that its `x` and `y` are in.
    pub fn world_to_parent(self, point: impl Into<Vec2>) -> Vec2 {
        untransform(self.skeleton.parent_frame(self.index), point.into())
    }
}

fn untransform(frame: Affine2, point: Vec2) -> Vec2 {
    inverse_or_zero(frame.matrix2, 0.0) * (point - frame.translation)
}
