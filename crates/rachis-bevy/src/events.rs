//! What skeletons tell the game. Each is an entity event for observers, and a message for systems.

use crate::{Spine, SpineError};
use bevy::prelude::*;
use rachis::Notice;
use std::sync::Arc;

/// Something happened to one of a skeleton's entries: it started, completed, passed an event key and so on.
///
/// Observers run once the frame's animations have been applied, before [`crate::SpineSystems::UpdateLocal`].
#[derive(EntityEvent, Message, Clone, Debug, Deref)]
pub struct SpineEvent {
    /// The skeleton.
    pub entity: Entity,
    /// What happened.
    #[deref]
    pub notice: Notice,
}

/// A skeleton has been bound to its asset, or to a reloaded one. Handles and listeners of the old binding are void.
///
/// Observers run before the frame's time advances.
#[derive(EntityEvent, Message, Clone, Debug)]
pub struct SpineReady {
    /// The skeleton.
    pub entity: Entity,
}

/// A page was refused, or a kept command or a component named something that the skeleton lacks. It is also logged.
///
/// A file that cannot be loaded is Bevy's `AssetLoadFailedEvent` instead.
#[derive(EntityEvent, Message, Clone, Debug)]
pub struct SpineFailed {
    /// The entity whose component is at fault.
    pub entity: Entity,
    /// What is wrong.
    pub error: Arc<SpineError>,
}

/// Sends an event to both systems and observers.
pub(crate) fn announce(commands: &mut Commands, event: impl Message + Clone + for<'a> Event<Trigger<'a>: Default>) {
    commands.write_message(event.clone());
    commands.trigger(event);
}

pub(crate) fn report(commands: &mut Commands, entity: Entity, error: impl Into<SpineError>) {
    let error = Arc::new(error.into());
    error!("{entity}: {error}");
    announce(commands, SpineFailed { entity, error });
}

pub(crate) fn announce_notices(commands: &mut Commands, entity: Entity, spine: &mut Spine) {
    spine.take_notices().for_each(|notice| announce(commands, SpineEvent { entity, notice }));
}

pub(crate) fn announce_all_notices(mut commands: Commands, mut spines: Query<(Entity, &mut Spine)>) {
    spines.iter_mut().for_each(|(entity, mut spine)| announce_notices(&mut commands, entity, &mut spine));
}
