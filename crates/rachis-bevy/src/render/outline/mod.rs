//! Outlines. All silhouettes are drawn once into a shared mask, each at its size on screen. An outline is then one
//! rectangle behind its character, whose shader looks around in that mask.

mod mask;
mod tiles;

pub(super) use mask::{MaskPipeline, draw_mask};

use super::frame::{Character, Frame, Stroke};
use super::pages::{PageBindings, PageKey};
use super::triangles::Triangles;
use crate::space;
use bevy::asset::embedded_asset;
use bevy::math::Affine3A;
use bevy::mesh::VertexBufferLayout;
use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::view::ExtractedView;
use bytemuck::{Pod, Zeroable};
use mask::Mask;
use std::ops::Range;
use tiles::Tile;

/// The mask's width, and its greatest height, on a GPU that allows it.
const MASK_SIDE: u32 = 4096;

/// The frame's outlines, for all views.
#[derive(Resource)]
pub(super) struct Outlines {
    /// Those that still need a place in the mask.
    wanted: Vec<Wanted>,
    corners: RawBufferVec<Corner>,
    /// None while nothing is outlined.
    mask: Option<Mask>,
    /// What draws the mask: pages, each with indices of the [`Triangles`].
    calls: Vec<(BindGroup, Range<u32>)>,
}

struct Wanted {
    character: usize,
    stroke: Stroke,
    tile: Tile,
}

/// The vertex of `band.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Corner {
    world_position: [f32; 3],
    texel: [f32; 2],
    color: [f32; 4],
    /// In texels.
    radius: f32,
}

impl Corner {
    pub fn layout() -> VertexBufferLayout {
        use VertexFormat::*;
        VertexBufferLayout::from_vertex_formats(VertexStepMode::Vertex, [Float32x3, Float32x2, Float32x4, Float32])
    }
}

pub(super) fn embed_shaders(app: &mut App) {
    embedded_asset!(app, "band.wgsl");
    embedded_asset!(app, "mask.wgsl");
}

impl Default for Outlines {
    fn default() -> Self {
        Self { wanted: Vec::new(), corners: RawBufferVec::new(BufferUsages::VERTEX), mask: None, calls: Vec::new() }
    }
}

impl Outlines {
    /// Adds a character's outline for one view, and returns the vertices that will draw it.
    pub fn add(
        &mut self,
        number: usize,
        character: &Character,
        stroke: Stroke,
        view: &ExtractedView,
    ) -> Option<Range<u32>> {
        let area = space::rect(character.geometry.bounds()?.expanded(2.0 * stroke.width)?);
        let tile =
            Tile { area, density: pixels_per_unit(area, character.world_from_skeleton, view), corner: Vec2::ZERO };
        let first = 6 * self.wanted.len() as u32;
        self.wanted.push(Wanted { character: number, stroke, tile });
        Some(first..first + 6)
    }

    /// Those vertices, and the mask.
    pub fn bindings(&self) -> Option<(&Buffer, &BindGroup)> {
        Some((self.corners.buffer()?, &self.mask.as_ref()?.bind_group))
    }

    pub fn mask_calls(&self) -> usize {
        self.calls.len()
    }
}

/// How large an area of skeleton space is on screen, along the axis that is larger.
fn pixels_per_unit(area: Rect, world_from_skeleton: Affine3A, view: &ExtractedView) -> f32 {
    let clip_from_skeleton = view.clip_from_view * (view.world_from_view.affine().inverse() * world_from_skeleton);
    let pixel =
        |point: Vec2| clip_from_skeleton.project_point3(point.extend(0.0)).xy() * view.viewport.zw().as_vec2() / 2.0;
    let along = |step: Vec2| pixel(area.center() - step).distance(pixel(area.center() + step)) / (2.0 * step.length());
    along(area.half_size() * Vec2::X).max(along(area.half_size() * Vec2::Y))
}

/// Gives each outline its tile, once all views have been batched.
pub(super) fn lay_out(
    mut outlines: ResMut<Outlines>,
    mut triangles: ResMut<Triangles>,
    mut pages: PageBindings,
    frame: Res<Frame>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
) {
    let Outlines { wanted, corners, mask, calls } = &mut *outlines;
    corners.clear();
    calls.clear();
    let side = MASK_SIDE.min(device.limits().max_texture_dimension_2d);
    let Some(height) = tiles::pack(wanted, |wanted| &mut wanted.tile, side).filter(|&height| height > 0) else {
        *mask = None;
        return wanted.clear();
    };
    mask.take_if(|mask| mask.size.y < height);
    let size = UVec2::new(side, height.next_power_of_two().min(side));
    let size = mask.get_or_insert_with(|| Mask::new(size, &device, &pages.layout())).size.as_vec2();

    for Wanted { character: number, stroke, tile } in wanted.drain(..) {
        let character = &frame.characters[number];
        let Rect { min, max } = tile.area.inflate(-stroke.width);
        let (upper_left, lower_right) = (Vec2::new(min.x, max.y), Vec2::new(max.x, min.y));
        corners.extend([min, lower_right, max, min, max, upper_left].map(|point| Corner {
            world_position: character.world_from_skeleton.transform_point3(point.extend(0.0)).to_array(),
            texel: tile.texel(point).to_array(),
            color: stroke.color.to_f32_array(),
            radius: stroke.width * tile.density,
        }));

        let per_texel = Vec2::new(2.0, -2.0) / size;
        let origin = tile.texel(Vec2::ZERO) * per_texel + Vec2::new(-1.0, 1.0);
        let scale = Affine3A::from_scale((per_texel * tile.density).extend(1.0));
        let first_vertex =
            triangles.add_vertices(number, character, Affine3A::from_translation(origin.extend(0.0)) * scale);
        for batch in character.geometry.batches() {
            let Some(page) = pages.get(PageKey::of(&batch.texture)) else { continue };
            let indices = triangles.add_indices(number, &batch.indices, first_vertex);
            match calls.last_mut() {
                Some((last, before)) if last.id() == page.id() => before.end = indices.end,
                _ => calls.push((page, indices)),
            }
        }
    }
    corners.write_buffer(&device, &queue);
}
