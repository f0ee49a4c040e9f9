//! The entity's movement drives physics, and root motion drives the entity.

use crate::events::report;
use crate::{Spine, SpinePlacement, SpineReady, space};
use bevy::prelude::*;
use rachis::RootAxes;
use rachis::glam::Affine2;

/// Keeps the entity's movement from its physics constraints, for a game that feeds them itself.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default, Clone)]
pub struct IgnoreMovement;

/// Takes a bone's keyed movement out of the pose, and moves the character's `Transform` by it instead.
#[derive(Component, Clone, Debug)]
pub struct RootMotion {
    /// The bone's name. By default `root`.
    pub bone: String,
    /// Which part of its movement. By default all.
    pub axes: RootAxes,
}

impl Default for RootMotion {
    fn default() -> Self {
        Self { bone: "root".into(), axes: RootAxes::Both }
    }
}

pub(crate) fn start_root_motion(
    mut commands: Commands,
    mut spines: Query<(Entity, &mut Spine, &RootMotion), Changed<RootMotion>>,
) {
    for (entity, mut spine, motion) in spines.iter_mut().filter(|(_, spine, _)| spine.is_ready()) {
        spine.set_root_motion(&motion.bone, motion.axes).unwrap_or_else(|error| report(&mut commands, entity, error));
    }
}

/// A new binding has no root motion.
pub(crate) fn restart_root_motion(ready: On<SpineReady>, mut motions: Query<&mut RootMotion>) {
    motions.get_mut(ready.entity).into_iter().for_each(|mut motion| motion.set_changed());
}

pub(crate) fn stop_root_motion(removal: On<Remove, RootMotion>, mut spines: Query<&mut Spine>) {
    spines.get_mut(removal.entity).into_iter().for_each(|mut spine| spine.clear_root_motion());
}

pub(crate) fn apply_root_motion(mut spines: Query<(&Spine, &SpinePlacement, &mut Transform), With<RootMotion>>) {
    for (spine, placement, mut transform) in &mut spines {
        let step = Vec2::from((spine.root_motion() * placement.get().scale).to_array());
        if step != Vec2::ZERO {
            let step = transform.compute_affine().transform_vector3(step.extend(0.0));
            transform.translation += step;
        }
    }
}

/// Transforms have not been propagated yet, so this frame's are computed here.
pub(crate) fn feed_physics(
    mut spines: Query<(Entity, &mut Spine, &SpinePlacement, Has<IgnoreMovement>)>,
    transforms: TransformHelper,
) {
    spines.par_iter_mut().for_each(|(entity, mut spine, placement, ignores)| {
        let now = transforms.compute_global_transform(entity).ok().filter(|_| !ignores);
        let before = std::mem::replace(&mut spine.last_place, now);
        if let Some((before, now)) = before.zip(now).filter(|(before, now)| before != now) {
            // Seen from where it is now, a step in any direction of a 3D world lies in the skeleton's own plane.
            let [before, now] = [before, now].map(|global| placement.world_from_skeleton(&global));
            let step = space::flatten(space::invert_plane(now) * before);
            // This fails only without a skeleton, or for one that is scaled to nothing.
            _ = spine.teleport_host(step).and_then(|()| spine.move_host(Affine2::IDENTITY));
        }
    });
}
