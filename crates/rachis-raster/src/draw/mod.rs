//! The CPU renderer.

mod color;
mod contour;
mod grid;
mod sampler;
mod stroke;
mod supersample;
mod triangle;

pub use color::ColorSpace;
pub use stroke::Stroke;

use crate::{Image, ImageError, Rgba};
use color::Tint;
use grid::Grid;
use rachis::atlas::Page;
use rachis::glam::{Affine2, Vec2, Vec4};
use rachis::{BlendMode, Geometry};
use sampler::Sampler;
use std::fmt;
use triangle::{Paint, Triangle};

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

/// A picture being drawn. It holds 16 bytes a pixel, and rounds only in [`to_image`](Self::to_image).
#[derive(Clone)]
pub struct Canvas {
    pixels: Grid,
    space: ColorSpace,
}

impl Canvas {
    /// A transparent canvas.
    ///
    /// # Errors
    /// A side is 0 or over [`Image::MAX_SIDE`].
    pub fn new(size: [u32; 2], space: ColorSpace) -> Result<Self, ImageError> {
        Image::check_size(size, Image::MAX_SIDE)?;
        Ok(Self { pixels: Grid::filled(0..size[0] as i32, 0..size[1] as i32, Vec4::ZERO), space })
    }

    /// The width and height, in pixels.
    pub fn size(&self) -> [u32; 2] {
        [self.pixels.columns.end as u32, self.pixels.rows.end as u32]
    }

    /// Sets every pixel to one colour.
    pub fn clear(&mut self, color: Rgba) {
        self.pixels.cells.fill(self.space.decoder().premultiplied(color));
    }

    /// Draws a skeleton's geometry. Materials are shaders, so every batch is drawn as the default one would.
    ///
    /// # Errors
    /// A texture is premultiplied or carries no [`Image`]. Nothing is drawn then.
    pub fn draw(&mut self, geometry: &Geometry, style: &Style) -> rachis::Result<()> {
        let (positions, uvs, light, dark) = (geometry.positions(), geometry.uvs(), geometry.light(), geometry.dark());
        let vertex = |index: usize| (style.transform.transform_point2(positions[index].into()), uvs[index]);
        let mut triangles = Vec::with_capacity(geometry.indices().len() / 3);
        for batch in geometry.batches() {
            let sampler = Sampler::new(batch.texture.image()?, batch.texture.page(), self.space.decoder());
            let indices = &geometry.indices()[batch.indices.start as usize..batch.indices.end as usize];
            let corners = indices.as_chunks::<3>().0.iter().map(|corners| corners.map(|index| index as usize));
            triangles.extend(corners.filter(|corners| light[corners[0]][3] > 0).filter_map(|corners| {
                let tint = Tint::new(light[corners[0]], dark[corners[0]], sampler.decoder);
                Triangle::new(corners.map(vertex), Paint { sampler, tint, blend: batch.blend })
            }));
        }
        self.draw_triangles(&triangles, style);
        Ok(())
    }

    /// Draws an image, whose own coordinates are pixels from its top left corner, with y down.
    ///
    /// For a frame of a sprite sheet, pass its [`crop`](Image::crop): no neighbour can show then.
    pub fn draw_sprite(&mut self, image: &Image, style: &Style) {
        let sampler = Sampler::new(image, &Page::default(), self.space.decoder());
        let paint = Paint { sampler, tint: Tint::new([255; 4], [0; 4], sampler.decoder), blend: BlendMode::Normal };
        let size = Vec2::from(image.size().map(|side| side as f32));
        let vertex = |uv: [f32; 2]| (style.transform.transform_point2(Vec2::from(uv) * size), uv);
        let halves = [[1.0, 0.0], [0.0, 1.0]].map(|corner| [[0.0, 0.0], corner, [1.0, 1.0]].map(vertex));
        let triangles: Vec<_> = halves.into_iter().filter_map(|half| Triangle::new(half, paint)).collect();
        self.draw_triangles(&triangles, style);
    }

    /// Draws a line with round ends between two points, in pixels. Equal points give a dot.
    pub fn draw_line(&mut self, start: Vec2, end: Vec2, stroke: Stroke) {
        stroke.line(&mut self.pixels, [start, end], self.space.decoder());
    }

    /// The picture so far.
    pub fn to_image(&self) -> Image {
        let pixels = self.pixels.cells.iter().map(|&color| self.space.encode(color)).collect();
        Image::new(self.size(), pixels).expect("a canvas has a cell for each pixel")
    }

    fn draw_triangles(&mut self, triangles: &[Triangle], style: &Style) {
        let Some(opacity) = Some(style.opacity).filter(|&opacity| opacity > 0.0) else { return };
        let backdrop = (opacity < 1.0).then(|| self.pixels.cells.clone());
        let density = style.samples.unwrap_or_else(|| supersample::density_for(triangles));
        let density = density.clamp(1, supersample::MAX_DENSITY);
        if let Some(outline) = style.outline {
            outline.outline(&mut self.pixels, triangles, density, self.space.decoder());
        }
        supersample::draw(&mut self.pixels, triangles, density);
        // Mixing the canvas before and after is right for every blend mode, which a separate layer would not be.
        for (pixel, before) in self.pixels.cells.iter_mut().zip(backdrop.into_iter().flatten()) {
            *pixel = before.lerp(*pixel, opacity);
        }
    }
}

impl fmt::Debug for Canvas {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [width, height] = self.size();
        write!(formatter, "Canvas({width}x{height}, {:?})", self.space)
    }
}
