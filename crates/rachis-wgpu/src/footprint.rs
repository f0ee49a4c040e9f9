//! Where an item lands in the picture: whether it shows at all, and the pixels that its effects need.

use crate::camera::{Projection, scale_and_shift};
use crate::gpu::Gpu;
use crate::layers::Effect;
use crate::{Camera, Item, Width};
use rachis::Bounds;
use rachis::glam::{Mat4, Vec2};
use rachis_raster::Stroke;

/// The part of the picture that one item can change.
pub(crate) struct Footprint {
    projection: Projection,
    /// Whole pixels. They go past the viewport's edge by as much as can still put some outline inside it.
    min: Vec2,
    max: Vec2,
    /// In pixels; 0 for none.
    outline_width: f32,
}

impl Footprint {
    /// None if nothing of the item or its outline shows.
    pub fn of(item: &Item, bounds: Bounds, pixel_from_world: &Mat4, camera: &Camera) -> Option<Self> {
        let projection = Projection(*pixel_from_world * item.transform);
        let margin = item.margin.max(0.0);
        let [min, max] = projection.pixels_around(bounds.min() - margin, bounds.max() + margin)?;
        let width = item.outline.map_or(0.0, |outline| match outline.width {
            Width::Pixels(width) => width,
            Width::Art(width) => width * projection.scale_at(bounds.center()),
        });
        let outline_width = if width > 0.0 { width.min(Stroke::MAX_WIDTH) } else { 0.0 };
        let reach = outline_width.ceil() + 1.0;
        let (min, max) = (min.floor() - reach, max.ceil() + reach);
        let shows = item.opacity > 0.0 && min.cmplt(camera.extent()).all() && max.cmpgt(Vec2::ZERO).all();
        let (min, max) = (min.max(Vec2::splat(-reach)), max.min(camera.extent() + reach));
        (shows && projection.0.is_finite()).then_some(Self { projection, min, max, outline_width })
    }

    /// What the item's layer needs, if it has an outline or a fade: its uniforms, and the camera that draws into it.
    pub fn effect(&self, gpu: &Gpu, item: &Item, camera: &Camera) -> Option<(Effect, Mat4)> {
        if item.opacity >= 1.0 && self.outline_width == 0.0 {
            return None;
        }
        // A layer that would be too large for the device gives up the pixels outside the viewport.
        let fits = (self.max - self.min).cmple(Vec2::splat(gpu.limits.max_texture_dimension_2d as f32));
        let min = Vec2::select(fits, self.min, self.min.max(Vec2::ZERO));
        let max = Vec2::select(fits, self.max, self.max.min(camera.extent()));
        let layer = Camera::new((max - min).as_uvec2().into(), Mat4::IDENTITY);
        let clip_from_pixel = camera.pixel_from_clip().inverse();
        let depth = self.projection.depth_plane();
        let effect = Effect {
            corners: [min, max].map(|corner| clip_from_pixel.transform_point3(corner.extend(0.0)).truncate().into()),
            depth_plane: depth.with_z(depth.dot(min.extend(1.0))).into(),
            opacity: item.opacity.min(1.0),
            outline_color: gpu.target.premultiplied(item.outline.map_or([0; 4], |outline| outline.color)),
            size: layer.extent().into(),
            outline_width: self.outline_width,
            padding: 0.0,
        };
        let crop = layer.pixel_from_clip().inverse() * scale_and_shift(Vec2::ONE, -min) * camera.pixel_from_clip();
        Some((effect, crop * camera.clip_from_world))
    }
}
