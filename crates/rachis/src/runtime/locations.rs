//! Loading from files, memory or the network, through a caller's source of bytes.

use super::{Loader, Resource};
use crate::atlas::{Atlas, Page};
use crate::files::{self, FoundSkeleton};
use crate::{Error, Result, Texture};
use std::fmt::Display;

/// Where a skeleton's files are. What is not given is derived, as [`files`] describes.
#[derive(Clone, Debug)]
#[must_use]
pub struct Locations<'a> {
    skeleton: &'a str,
    atlas: Option<&'a str>,
    pages: Vec<(&'a str, &'a str)>,
    urls: bool,
}

impl<'a> Locations<'a> {
    /// A skeleton at a path, with its atlas beside it and the pages beside that.
    pub fn path(skeleton: &'a str) -> Self {
        Self { skeleton, atlas: None, pages: Vec::new(), urls: false }
    }

    /// The same at a URL. Derived URLs have no query or fragment, and page names are percent-encoded.
    pub fn url(skeleton: &'a str) -> Self {
        Self { urls: true, ..Self::path(skeleton) }
    }

    /// Gives the atlas's location, which is read exactly as given.
    pub fn atlas(self, atlas: &'a str) -> Self {
        Self { atlas: Some(atlas), ..self }
    }

    /// Gives the location of the page with a name. That page's name may then be anything.
    pub fn page(mut self, name: &'a str, location: &'a str) -> Self {
        self.pages.push((name, location));
        self
    }

    /// Where the atlas is.
    pub fn of_atlas(&self) -> String {
        let sibling = if self.urls { files::sibling_atlas_url } else { files::sibling_atlas_path };
        self.atlas.map_or_else(|| sibling(self.skeleton), str::to_owned)
    }

    /// Where a page is.
    ///
    /// # Errors
    /// Its location was not given, and its name leads out of the atlas's folder.
    pub fn of_page(&self, name: &str) -> Result<String> {
        let derive = if self.urls { files::page_url } else { files::page_path };
        let given = self.pages.iter().rfind(|page| page.0 == name);
        Ok(given.map_or_else(|| derive(&self.of_atlas(), name), |page| Ok(page.1.to_owned()))?)
    }
}

impl<'a> Loader<'a> {
    /// Makes each page's texture from its image file, in [`Loader::load_from`] and [`Loader::load_found`].
    /// Without this, or with [`Loader::textures`], no image file is needed or read.
    pub fn images<E: Display>(mut self, mut decode: impl FnMut(&Page, &[u8]) -> Result<Texture, E> + 'a) -> Self {
        self.images = Some(Box::new(move |page, file| decode(page, file).map_err(|why| unreadable(&page.name, &why))));
        self
    }

    /// Loads whatever `read` gives for each location, as in `load_from(&locations, |path| std::fs::read(path))`.
    /// Pages are read only once the skeleton and the atlas have been found sound.
    pub fn load_from<Bytes: AsRef<[u8]>, E: Display>(
        self,
        locations: &Locations<'_>,
        mut read: impl FnMut(&str) -> Result<Bytes, E>,
    ) -> Result<Resource> {
        let mut read = |location: &str| read(location).map_err(|why| unreadable(location, &why));
        let (skeleton, atlas) = (read(locations.skeleton)?, read(&locations.of_atlas())?);
        let atlas = files::atlas_text(atlas.as_ref())?;
        self.load_with_pages(skeleton.as_ref(), atlas, |_, page| read(&locations.of_page(&page.name)?))
    }

    /// Loads one of the skeletons that [`files::find_skeletons`] found in an upload.
    pub fn load_found(self, found: &FoundSkeleton<'_>) -> Result<Resource> {
        let atlas = found.atlas.as_ref().map_err(Clone::clone)?;
        self.load_with_pages(found.file.bytes, atlas.text, |position, page| {
            let missing = || Err(crate::LoadError::MissingPage { page: page.name.clone() });
            Ok(atlas.pages.get(position).map_or_else(missing, Clone::clone)?.bytes)
        })
    }

    fn load_with_pages<Bytes: AsRef<[u8]>>(
        mut self,
        skeleton: &[u8],
        atlas: &str,
        mut page_file: impl FnMut(usize, &Page) -> Result<Bytes>,
    ) -> Result<Resource> {
        let atlas = Atlas::parse(atlas)?;
        let Some(mut decode) = self.images.take().filter(|_| self.textures.is_none()) else {
            return self.load_with_atlas(skeleton, &atlas);
        };
        let mut positions = 0..;
        let texture = |page: &Page| decode(page, page_file(positions.next().unwrap_or(0), page)?.as_ref());
        self.runtime.loader().scale(self.scale).textures(texture).load_with_atlas(skeleton, &atlas)
    }
}

fn unreadable(location: &str, reason: &dyn Display) -> Error {
    Error::Unreadable { location: location.to_owned(), reason: reason.to_string() }
}
