//! Gives characters their assets as those arrive, and again when they are reloaded.

use crate::events::{announce, announce_notices, report};
use crate::spine::Binding;
use crate::{Spine, SpineAsset, SpineReady, reload};
use bevy::prelude::*;

pub(crate) fn bind_assets(
    mut commands: Commands,
    mut spines: Query<(Entity, &mut Spine)>,
    assets: Res<Assets<SpineAsset>>,
    images: Res<Assets<Image>>,
) {
    let mut reloaded = Vec::new();
    for (entity, mut spine) in &mut spines {
        if let Some(asset) = assets.get(spine.asset()).filter(|asset| !spine.binding.is_bound_to(asset)) {
            match asset.has_pages(&images) {
                Ok(false) => {}
                Ok(true) => bind(&mut commands, entity, &mut spine, asset, &mut reloaded),
                Err(error) => {
                    if spine.binding.refuse(asset) {
                        report(&mut commands, entity, error);
                    }
                }
            }
        }
        if spine.is_ready() {
            for command in std::mem::take(&mut spine.kept) {
                command(&mut spine.instance).unwrap_or_else(|error| report(&mut commands, entity, error));
            }
        }
    }
}

/// `reloaded` lists the old loads whose mix durations have been carried over in this frame.
fn bind(
    commands: &mut Commands,
    entity: Entity,
    spine: &mut Spine,
    resource: &rachis::Resource,
    reloaded: &mut Vec<rachis::Resource>,
) {
    spine.binding = Binding::Bound(resource.clone());
    if let Some(old) = spine.resource().cloned() {
        if !reloaded.contains(&old) {
            reload::carry_mixes(&old, resource);
            reloaded.push(old);
        }
        announce_notices(commands, entity, spine);
        reload::carry_on(spine, resource).into_iter().for_each(|error| report(commands, entity, error));
    } else {
        spine.bind(resource);
        // A new character cannot know its runtime, so it starts with a stand-in for the default material.
        if spine.material().is_some_and(|material| material.data::<()>().is_some()) {
            spine.set_material(Some(resource.default_material().clone()));
        }
    }
    announce(commands, SpineReady { entity });
}

impl Binding {
    fn is_bound_to(&self, resource: &rachis::Resource) -> bool {
        matches!(self, Self::Bound(bound) if bound == resource)
    }

    /// Returns whether that is news.
    fn refuse(&mut self, resource: &rachis::Resource) -> bool {
        let refused = Self::Refused(resource.clone());
        std::mem::replace(self, refused.clone()) != refused
    }
}
