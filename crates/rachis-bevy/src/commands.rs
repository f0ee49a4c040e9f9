//! Commands that can be given before the asset is ready.

use crate::Spine;
use rachis::{EntryId, Error, Instance, Material, Result};
use std::sync::Arc;

/// Shared, so that a clone of a waiting character keeps it too.
pub(crate) type Command = Arc<dyn Fn(&mut Instance) -> Result<()> + Send + Sync>;

/// A game that gives commands every frame must not fill the memory when an asset never arrives.
const MAX_KEPT: usize = 4096;

/// These run at once on a character that [is ready](Spine::is_ready) and has no commands waiting. Otherwise they return
/// no value, and run later in order; an error is then a [`crate::SpineFailed`] event.
impl Spine {
    /// Runs any command on the instance, now or when it is ready.
    ///
    /// # Errors
    /// The command ran and failed, or 4,096 commands are already waiting.
    pub fn when_ready<T>(
        &mut self,
        command: impl Fn(&mut Instance) -> Result<T> + Send + Sync + 'static,
    ) -> Result<Option<T>> {
        if self.is_ready() && self.kept.is_empty() {
            return command(&mut self.instance).map(Some);
        } else if self.kept.len() >= MAX_KEPT {
            return Err(Error::Unbound);
        }
        self.keep(command);
        Ok(None)
    }

    /// Adds a command that runs before the character's next frame with a skeleton.
    #[must_use]
    pub fn with<T>(mut self, command: impl Fn(&mut Instance) -> Result<T> + Send + Sync + 'static) -> Self {
        self.keep(command);
        self
    }

    fn keep<T>(&mut self, command: impl Fn(&mut Instance) -> Result<T> + Send + Sync + 'static) {
        self.kept.push(Arc::new(move |instance| command(instance).map(drop)));
    }

    /// As [`Instance::set_animation`].
    pub fn set_animation(&mut self, track: usize, animation: &str, looping: bool) -> Result<Option<EntryId>> {
        let animation = animation.to_owned();
        self.when_ready(move |instance| instance.set_animation(track, &animation, looping))
    }

    /// As [`Instance::add_animation`].
    pub fn add_animation(
        &mut self,
        track: usize,
        animation: &str,
        looping: bool,
        delay: f32,
    ) -> Result<Option<EntryId>> {
        let animation = animation.to_owned();
        self.when_ready(move |instance| instance.add_animation(track, &animation, looping, delay))
    }

    /// As [`Instance::set_empty_animation`].
    pub fn set_empty_animation(&mut self, track: usize, mix_duration: f32) -> Result<Option<EntryId>> {
        self.when_ready(move |instance| instance.set_empty_animation(track, mix_duration))
    }

    /// As [`Instance::add_empty_animation`].
    pub fn add_empty_animation(&mut self, track: usize, mix_duration: f32, delay: f32) -> Result<Option<EntryId>> {
        self.when_ready(move |instance| instance.add_empty_animation(track, mix_duration, delay))
    }

    /// As [`Instance::clear_track`].
    pub fn clear_track(&mut self, track: usize) -> Result<()> {
        self.when_ready(move |instance| instance.clear_track(track)).map(drop)
    }

    /// As [`rachis::Resource::set_default_mix`]: it holds for all characters of the asset.
    pub fn set_default_mix(&mut self, seconds: f32) -> Result<()> {
        self.when_ready(move |instance| instance.skeleton()?.resource().set_default_mix(seconds)).map(drop)
    }

    /// As [`rachis::Resource::set_mix`]: it holds for all characters of the asset.
    pub fn set_mix(&mut self, from: &str, to: &str, seconds: f32) -> Result<()> {
        let (from, to) = (from.to_owned(), to.to_owned());
        self.when_ready(move |instance| instance.skeleton()?.resource().set_mix(&from, &to, seconds)).map(drop)
    }

    /// Wears a skin, and returns the slots to their setup pose so that nothing of the old one stays.
    pub fn set_skin(&mut self, skin: &str) -> Result<()> {
        self.when_ready(wear(vec![skin.to_owned()])).map(drop)
    }

    /// Does so with several skins at once, later ones winning.
    pub fn set_skins(&mut self, skins: impl IntoIterator<Item = impl Into<String>>) -> Result<()> {
        let parts: Vec<String> = skins.into_iter().map(Into::into).collect();
        self.when_ready(wear(parts.clone()))?;
        self.skin_parts = parts;
        Ok(())
    }

    /// As [`Instance::set_slot_material`].
    pub fn set_slot_material(&mut self, slot: &str, material: Option<Material>) -> Result<()> {
        let slot = slot.to_owned();
        self.when_ready(move |instance| instance.set_slot_material(&slot, material.clone())).map(drop)
    }
}

/// The name of the skin that is composed of these.
pub(crate) fn composed_name(parts: &[String]) -> String {
    parts.join("+")
}

pub(crate) fn wear(parts: Vec<String>) -> impl Fn(&mut Instance) -> Result<()> {
    move |instance| {
        let skeleton = instance.skeleton_mut()?;
        match parts.as_slice() {
            [skin] => skeleton.change_skin(skin),
            parts => skeleton.change_skin(&skeleton.resource().compose_skin(&composed_name(parts), parts)?),
        }
    }
}
