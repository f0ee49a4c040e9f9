//! Texture atlases: which rectangle of which page holds each image.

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
