//! A skeleton or a sprite, made ready to be drawn on any part of a canvas.

use super::brush::Paint;
use super::color::{ColorSpace, Tint};
use super::grid::{Area, Grid};
use super::sampler::Sampler;
use super::stroke::Outline;
use super::triangle::Triangle;
use super::{Style, supersample};
use crate::Image;
use rachis::atlas::Page;
use rachis::glam::Vec2;
use rachis::{BlendMode, Geometry};

pub(super) struct Drawing<'a> {
    /// The part of the canvas that it can change.
    pub area: Area,
    triangles: Vec<Triangle<'a>>,
    density: u32,
    outline: Option<Outline>,
    opacity: f32,
}

impl<'a> Drawing<'a> {
    pub(super) fn of_skeleton(
        geometry: &'a Geometry,
        style: &Style,
        canvas: Area,
        space: ColorSpace,
    ) -> rachis::Result<Self> {
        let (positions, uvs, light, dark) = (geometry.positions(), geometry.uvs(), geometry.light(), geometry.dark());
        let vertex = |index: usize| (style.transform.transform_point2(positions[index].into()), uvs[index]);
        let mut triangles = Vec::with_capacity(geometry.indices().len() / 3);
        for batch in geometry.batches() {
            let sampler = Sampler::new(batch.texture.image()?, batch.texture.page(), space);
            let indices = &geometry.indices()[batch.indices.start as usize..batch.indices.end as usize];
            let corners = indices.as_chunks::<3>().0.iter().map(|corners| corners.map(|index| index as usize));
            triangles.extend(corners.filter(|corners| light[corners[0]][3] > 0).filter_map(|corners| {
                let tint = Tint::new(light[corners[0]], dark[corners[0]], space);
                Triangle::new(corners.map(vertex), Paint { sampler, tint, blend: batch.blend })
            }));
        }
        Ok(Self::new(triangles, style, &canvas, space))
    }

    pub(super) fn of_sprite(image: &'a Image, style: &Style, canvas: Area, space: ColorSpace) -> Self {
        let sampler = Sampler::new(image, &Page::default(), space);
        let paint = Paint { sampler, tint: Tint::new([255; 4], [0; 4], space), blend: BlendMode::Normal };
        let size = Vec2::from(image.size().map(|side| side as f32));
        let vertex = |uv: [f32; 2]| (style.transform.transform_point2(Vec2::from(uv) * size), uv);
        let halves = [[1.0, 0.0], [0.0, 1.0]].map(|corner| [[0.0, 0.0], corner, [1.0, 1.0]].map(vertex));
        Self::new(halves.into_iter().filter_map(|half| Triangle::new(half, paint)).collect(), style, &canvas, space)
    }

    fn new(mut triangles: Vec<Triangle<'a>>, style: &Style, canvas: &Area, space: ColorSpace) -> Self {
        let opacity = Some(style.opacity).filter(|&opacity| opacity > 0.0).unwrap_or_else(|| {
            triangles.clear();
            1.0
        });
        let density = style.samples.unwrap_or_else(|| supersample::density_for(&triangles));
        let density = density.clamp(1, supersample::MAX_DENSITY);
        let outline = style.outline.and_then(|stroke| Outline::new(stroke, &triangles, density, canvas, space));
        let area = match &outline {
            Some(outline) => canvas.within(&outline.area),
            None => canvas.around(triangles.iter().flat_map(|triangle| triangle.corners), 0.0),
        };
        Self { area, triangles, density, outline, opacity }
    }

    pub(super) fn draw(&self, pixels: &mut Grid) {
        let backdrop = (self.opacity < 1.0).then(|| pixels.cells.clone());
        self.outline.iter().for_each(|outline| outline.paint(pixels));
        supersample::draw(pixels, &self.triangles, self.density);
        // Mixing the canvas before and after is right for every blend mode, which a separate layer would not be.
        for (cell, before) in pixels.cells.iter_mut().zip(backdrop.unwrap_or_default()) {
            *cell = before + (*cell - before) * self.opacity;
        }
    }
}
