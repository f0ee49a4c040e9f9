//! A loaded skeleton, which its instances share.

use super::handles::{Handle, Owner};
use super::skin::Skin;
use super::{AnimationId, Instance, Lookup, Skeleton};
use crate::backend::{Backend, Solvers};
use crate::error::not_negative;
use crate::formats::Version;
use crate::geometry::DrawPlans;
use crate::rig::Rig;
use crate::rig::export::Export;
use crate::timeline::Clips;
use crate::{Material, Result, Texture};
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

/// One loaded skeleton with its atlas. Clones are the same resource, and instances keep it alive.
#[derive(Clone)]
pub struct Resource(pub(crate) Arc<Shared>);

pub(crate) struct Shared {
    pub owner: Owner,
    pub rig: Rig,
    pub clips: Clips,
    pub plans: DrawPlans,
    pub solvers: Solvers,
    pub textures: Vec<Texture>,
    version: Version,
    material: Material,
    /// The export's skins, each made when first asked for.
    pub(super) skins: Vec<OnceLock<Skin>>,
    /// What an instance without a skin wears.
    pub(super) bare: OnceLock<Skin>,
    mixes: RwLock<Mixes>,
}

#[derive(Default)]
struct Mixes {
    default: f32,
    /// Sorted by the pair of animations.
    pairs: Vec<([u32; 2], f32)>,
}

/// One of a resource's animations.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Animation<'a> {
    /// Its handle.
    pub id: AnimationId,
    /// Its name.
    pub name: &'a str,
    /// Its length in seconds.
    pub duration: f32,
}

impl Resource {
    pub(super) fn new(rig: Rig, backend: &Backend, textures: Vec<Texture>, material: Material) -> Self {
        Self(Arc::new(Shared {
            owner: Owner::unique(),
            clips: Clips::new(&rig),
            plans: DrawPlans::default(),
            solvers: backend.solvers,
            version: backend.version,
            skins: rig.export.skins.iter().map(|_| OnceLock::new()).collect(),
            bare: OnceLock::new(),
            mixes: RwLock::default(),
            rig,
            textures,
            material,
        }))
    }

    /// A new character in the setup pose, with no skin and nothing playing.
    pub fn instantiate(&self) -> Instance {
        Instance::bound(Skeleton::new(self), self.0.material.clone())
    }

    /// The material that its instances start with.
    pub fn default_material(&self) -> &Material {
        &self.0.material
    }

    /// The version of the backend that plays it.
    pub fn version(&self) -> Version {
        self.0.version
    }

    /// Everything that the skeleton file holds.
    pub fn export(&self) -> &Export {
        &self.0.rig.export
    }

    /// The textures of all pages, in the atlas's order.
    pub fn textures(&self) -> &[Texture] {
        &self.0.textures
    }

    /// The animations, in the export's order.
    pub fn animations(&self) -> impl ExactSizeIterator<Item = Animation<'_>> + Clone {
        (0..self.export().animations.len()).map(|index| self.animation_at(index))
    }

    /// Finds an animation.
    pub fn animation<'a>(&self, animation: impl Into<Lookup<'a, AnimationId>>) -> Result<Animation<'_>> {
        Ok(self.animation_at(self.animation_index(animation.into())? as usize))
    }

    pub(super) fn animation_at(&self, index: usize) -> Animation<'_> {
        let data = &self.export().animations[index];
        Animation { id: AnimationId(self.handle(index)), name: &self.export().text[data.name], duration: data.duration }
    }

    /// The animation that an entry plays, unless that is the empty one.
    pub(super) fn played(&self, animation: u32) -> Option<Animation<'_>> {
        (animation != crate::rig::NONE).then(|| self.animation_at(animation as usize))
    }

    pub(super) fn animation_index(&self, animation: Lookup<'_, AnimationId>) -> Result<u32> {
        let export = self.export();
        Ok(animation.require(self.0.owner, export.animations.iter().map(|data| &export.text[data.name]))? as u32)
    }

    /// The crossfade's duration between animations that have none of their own.
    pub fn default_mix(&self) -> f32 {
        self.0.mixes.read().unwrap_or_else(PoisonError::into_inner).default
    }

    /// Sets it for all instances, including those that exist. It starts at 0.
    pub fn set_default_mix(&self, seconds: f32) -> Result<()> {
        not_negative("the mix duration", seconds)?;
        self.0.mixes.write().unwrap_or_else(PoisonError::into_inner).default = seconds;
        Ok(())
    }

    /// The crossfade's duration from one animation to another.
    pub fn mix<'a>(
        &self,
        from: impl Into<Lookup<'a, AnimationId>>,
        to: impl Into<Lookup<'a, AnimationId>>,
    ) -> Result<f32> {
        Ok(self.mix_between([self.animation_index(from.into())?, self.animation_index(to.into())?]))
    }

    /// Sets it for all instances, including those that exist.
    pub fn set_mix<'a>(
        &self,
        from: impl Into<Lookup<'a, AnimationId>>,
        to: impl Into<Lookup<'a, AnimationId>>,
        seconds: f32,
    ) -> Result<()> {
        not_negative("the mix duration", seconds)?;
        let pair = [self.animation_index(from.into())?, self.animation_index(to.into())?];
        let pairs = &mut self.0.mixes.write().unwrap_or_else(PoisonError::into_inner).pairs;
        match pairs.binary_search_by_key(&pair, |&(pair, _)| pair) {
            Ok(position) => pairs[position].1 = seconds,
            Err(position) => pairs.insert(position, (pair, seconds)),
        }
        Ok(())
    }

    pub(super) fn mix_between(&self, pair: [u32; 2]) -> f32 {
        let mixes = self.0.mixes.read().unwrap_or_else(PoisonError::into_inner);
        mixes
            .pairs
            .binary_search_by_key(&pair, |&(pair, _)| pair)
            .map_or(mixes.default, |position| mixes.pairs[position].1)
    }

    pub(crate) fn handle(&self, index: usize) -> Handle {
        Handle { owner: self.0.owner, index: index as u32 }
    }
}

impl PartialEq for Resource {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl std::fmt::Debug for Resource {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Resource({}, {} bones)", self.version(), self.export().bones.len())
    }
}
