//! Skins, as exported and as composed by a game.

use super::Resource;
use super::handles::Owner;
use crate::rig::Outfit;
use crate::solve::{Model, Plan, Solved};
use crate::{Error, Result};
use std::sync::{Arc, OnceLock};

/// A set of attachments that all instances of one resource can wear. Clones are the same skin.
#[derive(Clone)]
pub struct Skin(pub(crate) Arc<SkinData>);

pub(crate) struct SkinData {
    owner: Owner,
    name: String,
    /// The export's skins that it consists of, later ones winning.
    parts: Vec<u32>,
    pub outfit: Outfit,
    plan: Plan,
    /// Its setup pose, for a skeleton that is neither moved nor scaled.
    pub(super) solved_setup: OnceLock<Solved>,
}

/// A skin or its name. Functions take anything that converts into it: `"knight"`, `&name` or `&skin`.
pub type SkinLookup<'a> = super::Lookup<'a, &'a Skin>;

impl<'a> From<&'a Skin> for SkinLookup<'a> {
    fn from(skin: &'a Skin) -> Self {
        Self::Id(skin)
    }
}

impl Skin {
    fn new(resource: &Resource, name: &str, parts: Vec<u32>) -> Self {
        let outfit = Outfit::new(&resource.0.rig, &parts);
        let plan = Plan::new(&resource.0.rig, &outfit, &resource.0.solvers);
        Self(Arc::new(SkinData {
            owner: resource.0.owner,
            name: name.to_owned(),
            parts,
            outfit,
            plan,
            solved_setup: OnceLock::new(),
        }))
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.0.name
    }
}

impl PartialEq for Skin {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl std::fmt::Debug for Skin {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Skin({:?})", self.name())
    }
}

impl Resource {
    /// The names of the export's skins, `default` included.
    pub fn skin_names(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.export().skins.iter().map(|skin| &self.export().text[skin.name])
    }

    /// The export's skins, `default` included.
    pub fn skins(&self) -> impl ExactSizeIterator<Item = &Skin> + Clone {
        (0..self.0.skins.len()).map(|index| self.skin_at(index))
    }

    fn skin_at(&self, index: usize) -> &Skin {
        let export = self.export();
        self.0.skins[index].get_or_init(|| Skin::new(self, &export.text[export.skins[index].name], vec![index as u32]))
    }

    /// Finds one of the export's skins, or checks that a skin is this resource's.
    pub fn skin<'a>(&'a self, skin: impl Into<SkinLookup<'a>>) -> Result<&'a Skin> {
        match skin.into() {
            SkinLookup::Id(skin) if skin.0.owner == self.0.owner => Ok(skin),
            SkinLookup::Id(_) => Err(Error::Foreign { kind: "skin" }),
            SkinLookup::Name(name) => match self.skin_names().position(|known| known == name) {
                Some(index) => Ok(self.skin_at(index)),
                None => Err(Error::not_found("skin", name, &mut self.skin_names())),
            },
        }
    }

    /// Composes a skin of this resource's skins, later ones winning. Keep it: all instances can wear it.
    pub fn compose_skin<'a>(
        &'a self,
        name: &str,
        parts: impl IntoIterator<Item = impl Into<SkinLookup<'a>>>,
    ) -> Result<Skin> {
        let mut all_parts = Vec::new();
        for part in parts {
            let parts = &self.skin(part)?.0.parts;
            all_parts.retain(|earlier| !parts.contains(earlier));
            all_parts.extend(parts);
        }
        Ok(Skin::new(self, name, all_parts))
    }

    /// A skin, or what an instance without one wears.
    #[inline]
    pub(super) fn worn<'a>(&'a self, skin: Option<&'a Skin>) -> &'a SkinData {
        &skin.unwrap_or_else(|| self.0.bare.get_or_init(|| Skin::new(self, "", Vec::new()))).0
    }

    /// What solving needs under a skin, or under none.
    #[inline]
    pub(crate) fn model<'a>(&'a self, skin: Option<&'a Skin>) -> Model<'a> {
        let (shared, skin) = (&*self.0, self.worn(skin));
        Model {
            rig: &shared.rig,
            clips: &shared.clips,
            solvers: &shared.solvers,
            outfit: &skin.outfit,
            plan: &skin.plan,
        }
    }
}
