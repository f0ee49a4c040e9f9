//! The CPU renderer.

mod brush;
mod color;
mod contour;
mod drawing;
mod grid;
mod sampler;
mod stroke;
mod supersample;
mod triangle;

pub use color::ColorSpace;
pub use stroke::Stroke;

use crate::{Image, ImageError, Rgba, parallel};
use drawing::Drawing;
use grid::{Area, Grid};
use rachis::Geometry;
use rachis::glam::{Affine2, Vec2};
use std::fmt;

/// The pixels in a strip of [`Canvas::to_image_with`]: few enough to stay in the processor's cache.
const STRIP_PIXELS: usize = 1 << 14;
/// A picture of fewer pixels is not worth starting threads for.
const PARALLEL_PIXELS: usize = 1 << 20;

/// How one skeleton or sprite is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    /// From the art's coordinates to the canvas's: pixels from the top left corner, with y down.
    pub transform: Affine2,
    /// From 0 to 1. It fades the finished picture, outline included, so no part shows through another.
    pub opacity: f32,
    /// An outline around the whole silhouette: everything drawn at half alpha or more.
    pub outline: Option<Stroke>,
    /// Samples along each side of a pixel, from 1 to 16. None takes about one for each texel.
    pub samples: Option<u32>,
}

impl Style {
    /// Opaque, with no outline.
    pub fn new(transform: Affine2) -> Self {
        Self { transform, opacity: 1.0, outline: None, samples: None }
    }
}

impl Default for Style {
    fn default() -> Self {
        Self::new(Affine2::IDENTITY)
    }
}

/// A picture being drawn. Once drawn on it holds 16 bytes a pixel, and rounds only in [`to_image`](Self::to_image).
#[derive(Clone)]
pub struct Canvas {
    size: [u32; 2],
    /// The colour of every pixel, until there are `pixels`.
    background: Rgba,
    pixels: Option<Grid>,
    space: ColorSpace,
}

impl Canvas {
    /// A transparent canvas.
    ///
    /// # Errors
    /// A side is 0 or over [`Image::MAX_SIDE`].
    pub fn new(size: [u32; 2], space: ColorSpace) -> Result<Self, ImageError> {
        Image::check_size(size, Image::MAX_SIDE)?;
        Ok(Self { size, background: [0; 4], pixels: None, space })
    }

    /// The width and height, in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Sets every pixel to one colour.
    pub fn clear(&mut self, color: Rgba) {
        (self.background, self.pixels) = (if color[3] > 0 { color } else { [0; 4] }, None);
    }

    /// Draws a skeleton's geometry. Materials are shaders, so every batch is drawn as the default one would.
    ///
    /// # Errors
    /// A texture is premultiplied or carries no [`Image`]. Nothing is drawn then.
    pub fn draw(&mut self, geometry: &Geometry, style: &Style) -> rachis::Result<()> {
        Drawing::of_skeleton(geometry, style, self.area(), self.space)?.draw(self.pixels());
        Ok(())
    }

    /// Draws an image, whose own coordinates are pixels from its top left corner, with y down.
    ///
    /// For a frame of a sprite sheet, pass its [`crop`](Image::crop): no neighbour can show then.
    pub fn draw_sprite(&mut self, image: &Image, style: &Style) {
        Drawing::of_sprite(image, style, self.area(), self.space).draw(self.pixels());
    }

    /// Draws a line with round ends between two points, in pixels. Equal points give a dot.
    pub fn draw_line(&mut self, start: Vec2, end: Vec2, stroke: Stroke) {
        let space = self.space;
        stroke.line(self.pixels(), [start, end], space);
    }

    /// The picture so far.
    pub fn to_image(&self) -> Image {
        let mut image = Image::filled(self.size, self.background);
        self.pixels.iter().for_each(|grid| grid.encode(self.space, image.pixels_mut(), self.size[0] as usize));
        image
    }

    /// The picture so far with a skeleton on top. The canvas stays as it is.
    ///
    /// On a canvas that has only been cleared, this is faster than [`draw`](Self::draw) and needs a fifth of the
    /// memory, since it finishes a strip at a time.
    ///
    /// # Errors
    /// As for `draw`.
    pub fn to_image_with(&self, geometry: &Geometry, style: &Style) -> rachis::Result<Image> {
        if self.pixels.is_some() {
            let mut copy = self.clone();
            return copy.draw(geometry, style).map(|()| copy.to_image());
        }
        let drawing = Drawing::of_skeleton(geometry, style, self.area(), self.space)?;
        let (mut image, width) = (self.to_image(), self.size[0] as usize);
        let mut rest = &mut image.pixels_mut()[drawing.area.rows.start as usize * width..];
        let with_pixels = |strip: Area| Some((rest.split_off_mut(..strip.rows.len() * width)?, strip));
        let strips = drawing.area.bands(STRIP_PIXELS).map_while(with_pixels).collect();
        let large = drawing.area.columns.len() * drawing.area.rows.len() >= PARALLEL_PIXELS;
        parallel::for_each(strips, large, |(pixels, strip)| {
            let mut grid = Grid::filled(strip, self.space.premultiplied(self.background));
            drawing.draw(&mut grid);
            grid.encode(self.space, pixels, width);
        });
        Ok(image)
    }

    fn area(&self) -> Area {
        Area { columns: 0..self.size[0] as i32, rows: 0..self.size[1] as i32 }
    }

    fn pixels(&mut self) -> &mut Grid {
        let area = self.area();
        self.pixels.get_or_insert_with(|| Grid::filled(area, self.space.premultiplied(self.background)))
    }
}

impl fmt::Debug for Canvas {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [width, height] = self.size();
        write!(formatter, "Canvas({width}x{height}, {:?})", self.space)
    }
}
