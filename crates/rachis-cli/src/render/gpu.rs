//! `--renderer gpu`.

use super::renderer::{Renderer, Shot};
use anyhow::{Context, Result};
use rachis::Geometry;
use rachis::glam::{Affine2, UVec2, Vec2};
use rachis_raster::{Canvas, ColorSpace, Image, Stroke, Style};
use rachis_wgpu::{Camera, Item, Offscreen};
use std::sync::{Mutex, PoisonError};

/// The most samples along a pixel's side, unless more are asked for.
const AUTOMATIC_SAMPLES: u32 = 4;

/// Draws with `rachis-wgpu`, one picture at a time.
pub struct Gpu(Mutex<Offscreen>);

impl Gpu {
    pub fn new(space: ColorSpace) -> Result<Self> {
        Ok(Self(Mutex::new(Offscreen::new(space).context("cannot use --renderer gpu")?)))
    }
}

impl Renderer for Gpu {
    /// Several samples a pixel are drawn as a larger picture, which is then averaged down.
    fn draw(&self, geometry: &Geometry, shot: &Shot) -> Result<Image> {
        let Style { transform, opacity, outline, samples } = shot.style;
        let samples = samples.unwrap_or_else(|| samples_for(geometry, transform));
        let samples = samples.min(Image::MAX_SIDE / shot.size[0].max(shot.size[1])).max(1);
        let enlarge = Affine2::from_scale(Vec2::splat(samples as f32));
        let item = Item::new(geometry).placed(enlarge * transform).faded(opacity);
        let item = outline.map_or(item, |it| item.stroked(Stroke { width: it.width * samples as f32, ..it }));
        let camera = Camera::pixels(shot.size.map(|side| side * samples));
        let large = self.0.lock().unwrap_or_else(PoisonError::into_inner).draw(&camera, shot.background, [item])?;
        if samples == 1 {
            return Ok(large);
        }
        let mut canvas = Canvas::new(shot.size, shot.space)?;
        canvas.draw_sprite(&large, &Style { samples: Some(samples), ..Style::new(enlarge.inverse()) });
        Ok(canvas.to_image())
    }

    fn needs_bleed(&self) -> bool {
        true
    }
}

/// About one sample for each texel, on average. Bilinear filtering alone copes with a quarter more.
fn samples_for(geometry: &Geometry, transform: Affine2) -> u32 {
    let area = |points: &[[f32; 2]], corners: &[u32]| {
        let [a, b, c] = [0, 1, 2].map(|corner| Vec2::from(points[corners[corner] as usize]));
        (b - a).perp_dot(c - a).abs()
    };
    let (mut texels, mut pixels) = (0.0, 0.0);
    for batch in geometry.batches() {
        let page = UVec2::from(batch.texture.image().map_or([1; 2], Image::size)).as_vec2().element_product();
        for corners in geometry.indices()[batch.indices.start as usize..batch.indices.end as usize].chunks_exact(3) {
            texels += area(geometry.uvs(), corners) * page;
            pixels += area(geometry.positions(), corners) * transform.matrix2.determinant().abs();
        }
    }
    (((texels / pixels).sqrt() - 0.25).ceil() as u32).min(AUTOMATIC_SAMPLES)
}
