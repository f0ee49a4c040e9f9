//! Entities that move a bone.

use crate::follow::{Misnamed, checked};
use crate::{Spine, SpinePlacement, space};
use bevy::prelude::*;
use rachis::glam::{Affine2, Vec2};
use rachis::{BoneId, Skeleton};

/// Moves a character's bone, such as an IK target, to wherever this entity is, in the same frame.
///
/// The entity can be anywhere in the hierarchy. Drivers act after [`crate::SpineSystems::UpdateLocal`].
#[derive(Component, Clone, Debug)]
#[relationship(relationship_target = BoneDrivers)]
#[require(Transform)]
pub struct DriveBone {
    /// The character.
    #[relationship]
    pub skeleton: Entity,
    /// The bone's name.
    pub bone: String,
    /// Whether the bone also turns to the entity's x axis.
    pub rotates: bool,
}

impl DriveBone {
    /// Drives a bone's position.
    pub fn new(skeleton: Entity, bone: impl Into<String>) -> Self {
        Self { skeleton, bone: bone.into(), rotates: false }
    }

    /// Drives its rotation too.
    #[must_use]
    pub fn with_rotation(self) -> Self {
        Self { rotates: true, ..self }
    }
}

/// The entities that drive a character's bones. Bevy keeps it up to date.
#[derive(Component, Debug)]
#[relationship_target(relationship = DriveBone)]
pub struct BoneDrivers(Vec<Entity>);

pub(crate) fn drive_bones(
    commands: ParallelCommands,
    mut spines: Query<(Entity, &mut Spine, &SpinePlacement, &BoneDrivers)>,
    drivers: Query<((Entity, Has<Misnamed>), &DriveBone)>,
    transforms: TransformHelper,
) {
    spines.par_iter_mut().for_each(|(entity, mut spine, placement, driven_by)| {
        let (Ok(skeleton), Ok(global)) = (spine.skeleton(), transforms.compute_global_transform(entity)) else {
            return;
        };
        let skeleton_from_world = space::invert_plane(placement.world_from_skeleton(&global));
        let targets = drivers.iter_many(driven_by.iter()).filter_map(|(driver, drive)| {
            checked(&commands, driver, skeleton.follow_bone(&drive.bone, Affine2::IDENTITY))?;
            let target = skeleton_from_world * transforms.compute_global_transform(driver.0).ok()?.affine();
            Some((skeleton.bone(&drive.bone)?.id(), space::flatten(target), drive.rotates))
        });
        // Parents go first and each move is solved, since a bone's local values depend on where its parent is.
        let mut targets: Vec<_> = targets.collect();
        targets.sort_by_key(|(bone, ..)| bone.index());
        for (bone, target, rotates) in targets {
            spine.solve_preliminary();
            // This fails only for a character that is scaled to nothing, whose bones have nowhere to go.
            _ = spine.skeleton_mut().and_then(|skeleton| drive(skeleton, bone, target, rotates));
        }
    });
}

/// `target` is in skeleton space.
fn drive(skeleton: &mut Skeleton, id: BoneId, target: Affine2, rotates: bool) -> rachis::Result<()> {
    if let Some(bone) = skeleton.bone(id).filter(|_| rotates) {
        let in_parent = |axis: Vec2| bone.world_to_parent(axis) - bone.world_to_parent(Vec2::ZERO);
        let [from, to] = [bone.world().x_axis, target.x_axis].map(in_parent);
        skeleton.edit_bone(id, |pose| pose.rotation += from.perp_dot(to).atan2(from.dot(to)).to_degrees())?;
    }
    skeleton.move_bone_to(id, target.translation)
}
