//! One animated character.

use super::handles::Owner;
use super::listeners::Listeners;
use super::root_motion::RootMotion;
use super::{Resource, Skeleton};
use crate::error::not_negative;
use crate::playback::Playback;
use crate::{Error, Material, Result};

/// One animated character: a pose, its playback, and how it is drawn.
///
/// Each frame, call [`update`](Instance::update) and then [`draw`](Instance::draw). A clone has the same pose, playback
/// and materials, its own slot and entry handles, and no listeners.
pub struct Instance {
    pub(crate) binding: Option<Binding>,
    /// None until the first listener is added, so that an instance without any pays nothing.
    pub(super) listeners: Option<Box<Listeners>>,
    pub(crate) material: Option<Material>,
    pub(super) time_scale: f32,
    pub(crate) tint_black: bool,
}

/// What an instance has while it is bound to a resource.
pub(crate) struct Binding {
    pub skeleton: Skeleton,
    pub playback: Playback,
    pub root_motion: Option<Box<RootMotion>>,
}

impl Binding {
    fn new(skeleton: Skeleton) -> Self {
        Self { skeleton, playback: Playback::default(), root_motion: None }
    }
}

impl Instance {
    pub(super) fn unbound(material: Material) -> Self {
        Self { binding: None, listeners: None, material: Some(material), time_scale: 1.0, tint_black: true }
    }

    pub(crate) fn bound(skeleton: Skeleton, material: Material) -> Self {
        Self { binding: Some(Binding::new(skeleton)), ..Self::unbound(material) }
    }

    /// The resource that it is bound to.
    pub fn resource(&self) -> Option<&Resource> {
        self.binding.as_ref().map(|binding| &binding.skeleton.resource)
    }

    /// Starts afresh with a resource of any version: a new pose, new playback, no slot overrides. Signal listeners,
    /// the default material, the time scale and the tint-black switch stay. The old entries end and are disposed.
    pub fn bind(&mut self, resource: &Resource) {
        self.rebind(Some(Binding::new(Skeleton::new(resource))));
    }

    /// Lets go of the resource, as [`Instance::bind`] does.
    pub fn unbind(&mut self) {
        self.rebind(None);
    }

    fn rebind(&mut self, binding: Option<Binding>) {
        if let Some((mut old, listeners)) = std::mem::replace(&mut self.binding, binding).zip(self.listeners.as_mut()) {
            old.playback.clear_all();
            listeners.see_off(old);
        }
        self.sync_outbox();
        self.dispatch();
    }

    /// Its bones, slots and constraints.
    ///
    /// # Errors
    /// It has no resource.
    #[inline]
    pub fn skeleton(&self) -> Result<&Skeleton> {
        Ok(&self.binding()?.skeleton)
    }

    /// The same, for editing.
    #[inline]
    pub fn skeleton_mut(&mut self) -> Result<&mut Skeleton> {
        Ok(&mut self.binding_mut()?.skeleton)
    }

    /// The speed of its animations and its physics.
    pub fn time_scale(&self) -> f32 {
        self.time_scale
    }

    /// Sets it. At 0, updates still pose and fire signals. It cannot be negative.
    pub fn set_time_scale(&mut self, time_scale: f32) -> Result<()> {
        not_negative("the time scale", time_scale).map(|()| self.time_scale = time_scale)
    }

    #[inline]
    pub(crate) fn binding(&self) -> Result<&Binding> {
        let Some(binding) = &self.binding else { return Err(Error::Unbound) };
        Ok(binding)
    }

    #[inline]
    pub(crate) fn binding_mut(&mut self) -> Result<&mut Binding> {
        let Some(binding) = &mut self.binding else { return Err(Error::Unbound) };
        Ok(binding)
    }
}

impl Clone for Instance {
    fn clone(&self) -> Self {
        let binding = self.binding.as_ref().map(|binding| Binding {
            skeleton: Skeleton { owner: Owner::unique(), host: None, ..binding.skeleton.clone() },
            playback: binding.playback.without_notices(),
            root_motion: binding.root_motion.clone(),
        });
        Self { binding, listeners: None, material: self.material.clone(), ..*self }
    }
}

impl std::fmt::Debug for Instance {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Instance").field("resource", &self.resource()).finish_non_exhaustive()
    }
}
