//! The component that makes an entity a character.

use crate::commands::Command;
use crate::{SpineAsset, SpineGeometry, SpinePlacement};
use bevy::camera::primitives::Aabb;
use bevy::camera::visibility::{VisibilityClass, add_visibility_class};
use bevy::prelude::*;
use rachis::{Instance, Runtime};

/// One animated character. It dereferences to its [`Instance`], which has no resource until the asset is ready.
///
/// The component's own commands, such as [`set_animation`](Self::set_animation), are kept until then. A clone has the
/// same pose, playback, materials and kept commands, and none of the instance's listeners.
#[derive(Component, Deref, DerefMut)]
#[require(Transform, Visibility, VisibilityClass, Aabb, SpineGeometry, SpinePlacement)]
#[component(on_add = add_visibility_class::<Spine>)]
pub struct Spine {
    #[deref]
    pub(crate) instance: Instance,
    asset: Handle<SpineAsset>,
    pub(crate) binding: Binding,
    /// The commands given while it had no resource, oldest first.
    pub(crate) kept: Vec<Command>,
    /// What [`Spine::set_skins`] last composed, by which a reload composes it again.
    pub(crate) skin_parts: Vec<String>,
    /// Where the entity was in the frame before, unless physics is to ignore the step from there.
    pub(crate) last_place: Option<GlobalTransform>,
}

/// How far a character has got with its asset.
#[derive(Clone, PartialEq)]
pub(crate) enum Binding {
    Waiting,
    /// It waits, and this load's unusable page has been reported.
    Refused(rachis::Resource),
    /// It was given this load. The game may have bound the instance to something else since.
    Bound(rachis::Resource),
}

impl Spine {
    /// A character in the setup pose. The asset may still be loading.
    pub fn new(asset: Handle<SpineAsset>) -> Self {
        let instance = recording(Runtime::new([]).instance());
        Self { instance, asset, binding: Binding::Waiting, kept: Vec::new(), skin_parts: Vec::new(), last_place: None }
    }

    /// Loops an animation on track 0. A wrong name is a [`crate::SpineFailed`] event.
    #[must_use]
    pub fn with_animation(self, animation: impl Into<String>) -> Self {
        let animation = animation.into();
        self.with(move |instance| instance.set_animation(0, &animation, true))
    }

    /// Wears a skin. A wrong name is a [`crate::SpineFailed`] event.
    #[must_use]
    pub fn with_skin(self, skin: impl Into<String>) -> Self {
        self.with(crate::commands::wear(vec![skin.into()]))
    }

    /// Draws it with a custom material.
    #[must_use]
    pub fn with_material(mut self, material: Handle<impl crate::SpineMaterial>) -> Self {
        self.set_material(Some(crate::material(material)));
        self
    }

    /// Its asset, which it keeps alive.
    pub fn asset(&self) -> &Handle<SpineAsset> {
        &self.asset
    }

    /// Starts afresh with an asset of any version, as [`Instance::bind`] does. Commands are kept until that is ready.
    pub fn set_asset(&mut self, asset: Handle<SpineAsset>) {
        (self.asset, self.binding) = (asset, Binding::Waiting);
        self.kept.clear();
        self.instance.unbind();
    }

    /// Hides this frame's movement of the entity from physics: the bones swing on as they were.
    pub fn teleport(&mut self) {
        self.last_place = None;
    }

    /// Whether it has a skeleton to read and edit.
    pub fn is_ready(&self) -> bool {
        self.resource().is_some()
    }
}

/// Notices are recorded in order to become Bevy events.
fn recording(mut instance: Instance) -> Instance {
    instance.record_notices(true);
    instance
}

impl Clone for Spine {
    fn clone(&self) -> Self {
        Self {
            instance: recording(self.instance.clone()),
            asset: self.asset.clone(),
            binding: self.binding.clone(),
            kept: self.kept.clone(),
            skin_parts: self.skin_parts.clone(),
            last_place: None,
        }
    }
}

impl std::fmt::Debug for Spine {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Spine").field("asset", &self.asset).field("instance", &self.instance).finish()
    }
}
