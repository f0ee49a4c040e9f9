//! Child entities that follow a bone, or are drawn among the slots.

use crate::events::report;
use crate::{Spine, SpinePlacement, space};
use bevy::prelude::*;
use rachis::glam::Affine2;
use rachis::{Followed, Skeleton};

/// On a child of a character: sets its `Transform` to a bone's, in the frame that the pose is drawn.
///
/// Its z is left alone. A `Transform` has no shear, so a sheared bone is matched in its origin and x axis.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component, Clone)]
#[require(Transform)]
pub struct FollowBone(pub String);

impl FollowBone {
    /// Follows the bone of this name.
    pub fn new(bone: impl Into<String>) -> Self {
        Self(bone.into())
    }
}

/// On a child of a character: is drawn with its descendants just after a slot, and follows that slot's point
/// attachment or else its bone.
///
/// This orders whatever Bevy sorts as transparent: sprites, text, blended meshes and other characters.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component, Clone)]
#[require(Transform, Visibility)]
pub struct InSlot(pub String);

impl InSlot {
    /// Is drawn after the slot of this name.
    pub fn new(slot: impl Into<String>) -> Self {
        Self(slot.into())
    }
}

/// Marks an entity whose wrong name has been reported, until it is right again.
#[derive(Component)]
pub(crate) struct Misnamed;

/// Passes on what a name led to, and reports a wrong one once rather than in every frame.
pub(crate) fn checked<T>(
    commands: &ParallelCommands,
    (entity, misnamed): (Entity, bool),
    found: rachis::Result<T>,
) -> Option<T> {
    match (&found, misnamed) {
        (Ok(_), true) => commands.command_scope(|mut commands| _ = commands.entity(entity).try_remove::<Misnamed>()),
        (Err(error), false) => commands.command_scope(|mut commands| {
            commands.entity(entity).try_insert(Misnamed);
            report(&mut commands, entity, error.clone());
        }),
        _ => {}
    }
    found.ok()
}

type Follower<'a> = ((Entity, Has<Misnamed>), AnyOf<(&'a FollowBone, &'a InSlot)>, &'a ChildOf, &'a mut Transform);

pub(crate) fn follow_bones(
    commands: ParallelCommands,
    mut followers: Query<Follower>,
    spines: Query<(&Spine, &SpinePlacement)>,
) {
    followers.par_iter_mut().for_each(|(follower, target, parent, mut transform)| {
        let Ok((spine, placement)) = spines.get(parent.parent()) else { return };
        let Ok(skeleton) = spine.skeleton() else { return };
        let host = placement.get().transform();
        let followed = match target {
            (Some(FollowBone(bone)), _) => skeleton.follow_bone(bone, host),
            (None, Some(InSlot(slot))) => follow_slot(skeleton, slot, host),
            (None, None) => return,
        };
        if let Some(followed) = checked(&commands, follower, followed).filter(|followed| followed.active) {
            transform.set_if_neq(space::transform(followed, transform.translation.z));
        }
    });
}

fn follow_slot(skeleton: &Skeleton, name: &str, host: Affine2) -> rachis::Result<Followed> {
    match (skeleton.follow_point(name, host)?, skeleton.slot(name)) {
        (Some(point), _) => Ok(point),
        (None, Some(slot)) => skeleton.follow_bone(slot.bone().id(), host),
        (None, None) => unreachable!("a missing slot is an error of `follow_point`"),
    }
}
