//! Reusing the memory of fitted objects.

use super::{Fitted, Frame, Measure};
use crate::runtime::Memory;
use crate::{Instance, Resource, Result, Skeleton};

/// Spawns fitted objects of any resource in the memory of recycled ones.
///
/// It keeps nothing but that memory: no resource, listener or setting. So a spawned object always equals a new one.
#[derive(Debug, Default)]
pub struct Pool {
    spare: Vec<Memory>,
}

impl Pool {
    /// The same as [`Fitted::new`] with a new instance of a resource.
    pub fn spawn(&mut self, resource: &Resource, frame: Frame, measure: Measure<'_>) -> Result<Fitted> {
        let skeleton = Skeleton::new_in(resource, self.spare.pop().unwrap_or_default());
        Fitted::new(Instance::bound(skeleton, resource.default_material().clone()), frame, measure)
    }

    /// Drops an object and keeps its memory. Its tokens never match again.
    pub fn recycle(&mut self, object: Fitted) {
        self.spare.extend(object.instance.binding.map(|binding| binding.skeleton.into_memory()));
    }

    /// How many objects' memory it holds.
    pub fn spare(&self) -> usize {
        self.spare.len()
    }

    /// Frees that memory.
    pub fn clear(&mut self) {
        self.spare = Vec::new();
    }
}
