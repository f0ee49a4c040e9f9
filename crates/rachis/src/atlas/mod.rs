//! Texture atlases: which rectangle of which page holds each image.

mod parse;

use crate::LoadError;
use hashbrown::{DefaultHashBuilder, HashTable};
use std::hash::BuildHasher;
use std::ops::Range;

/// The most pages that an atlas may have.
pub const MAX_PAGES: usize = 4096;

/// A parsed `.atlas` file.
#[derive(Clone, Debug, Default)]
pub struct Atlas {
    pages: Vec<Page>,
    /// The regions, each with the place of its name in `names`.
    regions: Vec<(Range<usize>, Region)>,
    names: String,
    /// Places in `names`, each with the position of the region that it finds.
    by_name: HashTable<(Range<usize>, usize)>,
    hasher: DefaultHashBuilder,
}

impl Atlas {
    /// Parses atlas text in the dialect of 3.8 or of later versions. Unknown fields are ignored.
    pub fn parse(text: &str) -> Result<Self, LoadError> {
        let mut atlas = parse::parse(text)?;
        atlas.index_names();
        Ok(atlas)
    }

    /// The pages, in the file's order. One without a `size` line has the size `[0, 0]`.
    pub fn pages(&self) -> &[Page] {
        &self.pages
    }

    /// Supplies the size of the page at a position in [`pages`](Self::pages), for an atlas that states none.
    ///
    /// # Panics
    /// If there is no such page.
    pub fn set_page_size(&mut self, page: usize, size: [u32; 2]) {
        self.pages[page].size = size;
    }

    /// The first region of a name. Failing that, the first whose line has the name between spaces.
    pub fn region(&self, name: &str) -> Option<&Region> {
        let found = self.by_name.find(hash(&self.hasher, name), |(place, _)| &self.names[place.clone()] == name)?;
        Some(&self.regions[found.1].1)
    }

    /// All regions with their names, in the file's order.
    pub fn regions(&self) -> impl ExactSizeIterator<Item = (&str, &Region)> {
        self.regions.iter().map(|(place, region)| (&self.names[place.clone()], region))
    }

    /// Artists do end names with a space, and text editors add and strip them, so both spellings find a region.
    fn index_names(&mut self) {
        self.by_name = HashTable::with_capacity(self.regions.len());
        for region in 0..self.regions.len() {
            self.index_name(self.regions[region].0.clone(), region);
        }
        for region in 0..self.regions.len() {
            let place = self.regions[region].0.clone();
            let name = &self.names[place.clone()];
            let start = place.end - name.trim_ascii_start().len();
            let trimmed = start..start + name.trim_ascii().len();
            if trimmed != place {
                self.index_name(trimmed, region);
            }
        }
    }

    fn index_name(&mut self, place: Range<usize>, region: usize) {
        let name_at = |place: &Range<usize>| &self.names[place.clone()];
        let hash_at = |place: &Range<usize>| hash(&self.hasher, name_at(place));
        self.by_name
            .entry(hash_at(&place), |(other, _)| name_at(other) == name_at(&place), |(other, _)| hash_at(other))
            .or_insert((place, region));
    }
}

#[inline(never)]
fn hash(hasher: &DefaultHashBuilder, name: &str) -> u64 {
    hasher.hash_one(name)
}

/// One image file of an atlas.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Page {
    /// The file's name, relative to the atlas.
    pub name: String,
    /// The size that UVs are measured against, in texels. The image file may have been resized since.
    pub size: [u32; 2],
    /// The filter for shrinking.
    pub min_filter: Filter,
    /// The filter for enlarging.
    pub mag_filter: Filter,
    /// Whether the image repeats along u and along v.
    pub repeat: [bool; 2],
    /// Whether the atlas marks the page as premultiplied.
    pub premultiplied: bool,
}

/// How texels are sampled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Filter {
    /// How texels of one level are combined.
    pub texel: Sampling,
    /// How mipmap levels are combined; none without mipmaps.
    pub mipmap: Option<Sampling>,
}

/// How neighbouring samples are combined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Sampling {
    /// The nearest one wins.
    Nearest,
    /// They are interpolated.
    #[default]
    Linear,
}

/// Where one image lies on a page, in texels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Region {
    /// The page's position in the atlas.
    pub page: u32,
    /// The packed rectangle's top left corner.
    pub origin: [f32; 2],
    /// The size after stripping and before rotating.
    pub size: [f32; 2],
    /// How much was stripped from the left and from the bottom.
    pub offset: [f32; 2],
    /// The size before stripping.
    pub original_size: [f32; 2],
    /// The counter-clockwise rotation on the page: 0, 90, 180 or 270.
    pub degrees: u16,
}
