//! Runtimes, and loading resources with them.

use super::{Instance, Resource};
use crate::atlas::{Atlas, Page};
use crate::backend::{Backend, Spine38, Spine40, Spine41, Spine42, Spine43};
use crate::formats::{Version, sniff};
use crate::rig::Rig;
use crate::{LoadError, Material, Result, Texture};
use std::sync::Arc;

/// The backends that a program can load with, and the material that its instances start with.
///
/// Runtimes share nothing with each other. Clones are the same runtime.
#[derive(Clone, Debug)]
pub struct Runtime {
    backends: Arc<[Backend]>,
    material: Material,
}

impl Runtime {
    /// A runtime for the given versions. The program links no others.
    pub fn new(backends: impl IntoIterator<Item = Backend>) -> Self {
        Self { backends: backends.into_iter().collect(), material: Material::new(()) }
    }

    /// A runtime for every version from 3.8 to 4.3.
    pub fn all() -> Self {
        Self::new([Spine38::backend(), Spine40::backend(), Spine41::backend(), Spine42::backend(), Spine43::backend()])
    }

    /// Sets the material that instances start with, in place of the renderer's own shader.
    pub fn with_default_material(self, material: Material) -> Self {
        Self { material, ..self }
    }

    /// The material that instances start with.
    pub fn default_material(&self) -> &Material {
        &self.material
    }

    /// The versions that it can load.
    pub fn versions(&self) -> impl Iterator<Item = Version> {
        self.backends.iter().map(|backend| backend.version)
    }

    /// Loads a JSON or binary skeleton with its atlas. Its textures carry no images: see [`Loader::textures`].
    ///
    /// # Errors
    /// A file is damaged or of an unregistered version, a region is missing, or a page is premultiplied.
    pub fn load(&self, skeleton: &[u8], atlas: &str) -> Result<Resource> {
        self.loader().load(skeleton, atlas)
    }

    /// Loads for traces, bounds and benchmarks. It accepts premultiplied pages, which every renderer then refuses.
    pub fn load_geometry_only(&self, skeleton: &[u8], atlas: &str) -> Result<Resource> {
        self.loader().load_geometry_only(skeleton, atlas)
    }

    /// Starts a load with options.
    pub fn loader(&self) -> Loader<'_> {
        Loader { runtime: self, scale: 1.0, textures: None, images: None }
    }

    /// An instance with no resource yet.
    pub fn instance(&self) -> Instance {
        Instance::unbound(self.material.clone())
    }
}

/// Makes or finds the texture of a page.
type TextureSource<'a> = Box<dyn FnMut(&Page) -> Result<Texture> + 'a>;

/// Makes the texture of a page from its image file.
type ImageDecoder<'a> = Box<dyn FnMut(&Page, &[u8]) -> Result<Texture> + 'a>;

/// The options of one load.
#[must_use]
pub struct Loader<'a> {
    pub(super) runtime: &'a Runtime,
    pub(super) scale: f32,
    pub(super) textures: Option<TextureSource<'a>>,
    pub(super) images: Option<ImageDecoder<'a>>,
}

impl<'a> Loader<'a> {
    /// Multiplies every length in the skeleton.
    pub fn scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// Supplies each page's texture, once the skeleton and the atlas have been found sound. Returning one texture to
    /// several loads lets their instances share batches.
    pub fn textures(self, source: impl FnMut(&Page) -> Result<Texture> + 'a) -> Self {
        Self { textures: Some(Box::new(source)), ..self }
    }

    /// As [`Runtime::load`].
    pub fn load(self, skeleton: &[u8], atlas: &str) -> Result<Resource> {
        self.load_with_atlas(skeleton, &Atlas::parse(atlas)?)
    }

    /// As [`Runtime::load`], with an atlas that has been parsed already.
    pub fn load_with_atlas(self, skeleton: &[u8], atlas: &Atlas) -> Result<Resource> {
        self.build(skeleton, atlas, |page| page.premultiplied)
    }

    /// As [`Runtime::load_geometry_only`].
    pub fn load_geometry_only(self, skeleton: &[u8], atlas: &str) -> Result<Resource> {
        Self { textures: None, ..self }.build(skeleton, &Atlas::parse(atlas)?, |_| false)
    }

    fn build(mut self, skeleton: &[u8], atlas: &Atlas, refuses: fn(&Page) -> bool) -> Result<Resource> {
        let header = sniff(skeleton)?;
        let Some(backend) = self.runtime.backends.iter().find(|backend| backend.version == header.version) else {
            return Err(LoadError::UnsupportedVersion {
                tag: header.tag,
                registered: self.runtime.versions().collect(),
            }
            .into());
        };
        for page in atlas.pages() {
            if refuses(page) {
                return Err(LoadError::PremultipliedPage { page: page.name.clone() }.into());
            } else if page.size.contains(&0) {
                return Err(LoadError::UnsizedPage { page: page.name.clone() }.into());
            }
        }
        let export = backend.reader.read(skeleton, header.encoding, self.scale)?;
        let rig = Rig::new(export, atlas, backend.rules, self.scale)?;
        let texture = |page: &Page| {
            self.textures.as_mut().map_or_else(|| Ok(Texture::new(page.clone(), ())), |source| source(page))
        };
        let textures = atlas.pages().iter().map(texture).collect::<Result<_>>()?;
        Ok(Resource::new(rig, backend, textures, self.runtime.material.clone()))
    }
}
