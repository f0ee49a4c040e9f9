//! An atlas together with its decoded images: loading it for drawing, and straightening it.

use crate::{Image, ImageError, parallel};
use rachis::atlas::{Atlas, Page};
use rachis::files::AtlasFiles;
use rachis::{LoadError, Place, Resource, Runtime, Texture};
use serde::Serialize;

/// Why an atlas's pages could not be decoded.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PagesError {
    /// The atlas is damaged, or a page is missing or refused.
    #[error(transparent)]
    Load(#[from] LoadError),
    /// A page's file is not a usable image.
    #[error("page \"{page}\": {problem}")]
    Image {
        /// The page's name.
        page: String,
        /// What is wrong with it.
        problem: ImageError,
    },
    /// The pages together are too large to hold in memory.
    #[error("the pages have {0} pixels in all, over the limit of {max}", max = Pages::MAX_PIXELS)]
    TooManyPixels(u64),
}

/// What [`Pages::straighten`] did to a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Repair {
    /// Nothing: it had straight alpha and bleed.
    None,
    /// It had straight alpha, and got bleed.
    Bled,
    /// It was premultiplied, and now has straight alpha and bleed.
    Straightened,
}

/// An atlas and the image of each of its pages.
#[derive(Clone, Debug)]
pub struct Pages {
    text: String,
    atlas: Atlas,
    images: Vec<Image>,
}

impl Pages {
    /// The most pixels that the pages of one atlas may have together: 2 GiB of them.
    pub const MAX_PIXELS: u64 = 1 << 29;

    /// Decodes every page.
    ///
    /// # Errors
    /// The atlas or a page is missing, damaged or too large. Sizes are checked before anything is decoded.
    pub fn decode(files: &AtlasFiles) -> Result<Self, PagesError> {
        let atlas = Atlas::parse(files.text)?;
        let failure = |page: &Page, problem| PagesError::Image { page: page.name.clone(), problem };
        let (mut sources, mut pixels) = (Vec::new(), 0);
        for (number, page) in atlas.pages().iter().enumerate() {
            let missing = || Err(LoadError::MissingPage { page: page.name.clone() });
            let file = files.pages.get(number).cloned().unwrap_or_else(missing)?.bytes;
            let size = Image::size_of(file).map_err(|problem| failure(page, problem))?;
            Image::check_size(size, Image::MAX_SIDE).map_err(|problem| failure(page, problem))?;
            pixels += u64::from(size[0] * size[1]);
            sources.push((page, file));
        }
        if pixels > Self::MAX_PIXELS {
            return Err(PagesError::TooManyPixels(pixels));
        }
        let images =
            parallel::map(&sources, |(page, file)| Image::decode(file).map_err(|problem| failure(page, problem)));
        Ok(Self { text: files.text.to_owned(), images: images.into_iter().collect::<Result<_, _>>()?, atlas })
    }

    /// The atlas's text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Each page with its image, in the atlas's order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Page, &Image)> {
        self.atlas.pages().iter().zip(&self.images)
    }

    /// Gives every page straight alpha and bleed, and takes the `pma` lines out of the text.
    ///
    /// A page is premultiplied if the atlas says so or its [pixels show it](Image::looks_premultiplied). Straightening
    /// twice changes nothing.
    ///
    /// # Errors
    /// The text has other pages without its `pma` lines, as when only they tell a page from a region.
    pub fn straighten(&mut self) -> Result<Vec<Repair>, LoadError> {
        self.repair(true)
    }

    /// Like [`straighten`](Self::straighten) without bleed, which the CPU renderer does not need. It is much faster.
    ///
    /// # Errors
    /// As for `straighten`.
    pub fn unpremultiply(&mut self) -> Result<Vec<Repair>, LoadError> {
        self.repair(false)
    }

    fn repair(&mut self, bleed: bool) -> Result<Vec<Repair>, LoadError> {
        let text = without_pma_flags(&self.text);
        let atlas = Atlas::parse(&text)?;
        let straight = self.atlas.pages().iter().map(|page| Page { premultiplied: false, ..page.clone() });
        if !straight.eq(atlas.pages().iter().cloned()) {
            let problem = "the pages change without their \"pma\" lines; export the atlas again".to_owned();
            return Err(LoadError::Invalid { problem, place: Place::AtlasLine(1) });
        }
        let repair = |(page, image): (&Page, &mut Image)| {
            if page.premultiplied || image.looks_premultiplied() {
                image.unpremultiply();
                bleed.then(|| image.bleed());
                Repair::Straightened
            } else if bleed && image.lacks_bleed() {
                image.bleed();
                Repair::Bled
            } else {
                Repair::None
            }
        };
        let repairs = self.atlas.pages().iter().zip(&mut self.images).map(repair).collect();
        (self.text, self.atlas) = (text, atlas);
        Ok(repairs)
    }

    /// Loads a skeleton whose textures carry these images. A page with no stated size takes its image's.
    ///
    /// # Errors
    /// As [`Runtime::load`].
    pub fn load(mut self, runtime: &Runtime, skeleton: &[u8]) -> rachis::Result<Resource> {
        for (number, image) in self.images.iter().enumerate() {
            if self.atlas.pages()[number].size.contains(&0) {
                self.atlas.set_page_size(number, image.size());
            }
        }
        let mut images = self.images.into_iter();
        let texture = |page: &Page| {
            let image = images.next().ok_or_else(|| rachis::Error::NoImage { page: page.name.clone() })?;
            Ok(Texture::new(page.clone(), image))
        };
        runtime.loader().textures(texture).load_with_atlas(skeleton, &self.atlas)
    }
}

/// Keeps all other lines, and their endings, as they are.
fn without_pma_flags(text: &str) -> String {
    let ending = if text.contains('\n') { '\n' } else { '\r' };
    let is_pma = |line: &str| line.split_once(':').is_some_and(|(key, _)| key.trim_ascii() == "pma");
    text.split_inclusive(ending).filter(|line| !is_pma(line)).collect()
}
