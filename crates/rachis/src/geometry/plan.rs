//! A draw plan: all of a drawing that stays the same for as long as the same slots show the same things.
//!
//! It is copied from what the slot-by-slot path wrote. Drawing by it is a few block copies and the skinning.

use super::buffers::{PartStart, Streams};
use super::draw::Scene;
use super::emit::{blocks, packed_colors, quad_positions};
use super::lines::Lines;
use super::{Geometry, Material};
use crate::math::Lanes;
use crate::pose::SlotState;
use crate::rig::picture::{Corners, Look, Paint, Picture};
use crate::rig::skinning::Skinning;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, u32x4, u32x16};
use std::ops::Range;
use std::sync::Arc;

#[derive(Debug)]
pub(super) struct DrawPlan {
    /// What it was made for.
    states: Box<[SlotState]>,
    order: Box<[u32]>,
    active: Box<[bool]>,
    /// Saves comparing `active`, where the outfit is like that too.
    all_active: bool,
    /// The colours that its vertices have. With others it still holds, if the same slots are visible.
    colors: Box<[Lanes]>,
    tint: Lanes,
    shown: Box<[Shown]>,

    vertex_count: usize,
    index_count: usize,
    part_count: usize,
    /// Its stretch of each stream. Indices and parts count from its own first vertex and index.
    uvs: Lines,
    light: Lines,
    dark: Lines,
    indices: Lines,
    parts: Lines,
    batches: Box<[(Paint, Range<u32>)]>,
    quads: Box<[(Corners, u32)]>,
    meshes: Box<[Mesh]>,
}

/// The picture in a slot. Without one, it is transparent.
#[derive(Clone, Debug, Default)]
struct Shown {
    color: Lanes,
    /// Empty if it is transparent.
    vertices: Range<usize>,
}

#[derive(Debug)]
struct Mesh {
    skinning: Arc<Skinning>,
    slot: u32,
    first_vertex: u32,
}

impl DrawPlan {
    /// Copies what a scene has just drawn, unclipped, as the parts from `first_part` on.
    pub fn new(scene: &Scene<'_>, streams: &Streams, first_part: usize) -> Self {
        let written = &streams.parts[first_part..streams.part_count];
        let ends = (streams.vertex_count as u32, streams.index_count as u32);
        let (vertex, index) = written.first().map_or(ends, |first| (first.vertex, first.index));
        let mut shown = vec![Shown::default(); scene.pose.slots.states.len()];
        let (mut quads, mut meshes) = (Vec::new(), Vec::new());
        let mut batches = Vec::<(_, Range<_>)>::new();
        let (mut vertex_count, mut index_count, slots) = (0, 0, &scene.pose.slots);
        for &slot in slots.draw_order(scene.rig) {
            let Look::Picture(picture) = scene.look(slot as usize) else { continue };
            let Picture { color, paint, .. } = **picture;
            let (first_vertex, first_index) = (vertex_count, index_count);
            if scene.is_visible(&scene.colors()[slot as usize], &color) {
                (vertex_count, index_count) = (vertex_count + picture.vertex_count, index_count + picture.index_count);
                match &picture.mesh {
                    Some(mesh) => meshes.push(Mesh { skinning: mesh.skinning.clone(), slot, first_vertex }),
                    None => quads.push((picture.corners, first_vertex)),
                }
                match batches.last_mut() {
                    Some((open, indices)) if *open == paint => indices.end = index_count,
                    _ => batches.push((paint, first_index..index_count)),
                }
            }
            shown[slot as usize] = Shown { color, vertices: first_vertex as usize..vertex_count as usize };
        }
        let vertices = vertex as usize..streams.vertex_count;
        Self {
            states: slots.states[..].into(),
            order: slots.order[..].into(),
            active: scene.outfit.active_slots[..].into(),
            all_active: scene.outfit.frozen.is_empty(),
            colors: scene.colors()[..slots.states.len()].into(),
            tint: scene.tint(),
            shown: shown.into(),
            vertex_count: vertex_count as usize,
            index_count: index_count as usize,
            part_count: written.len(),
            uvs: Lines::new(&streams.uvs[vertices.clone()], [0; 4]),
            light: Lines::new(&streams.light[vertices.clone()], [0; 4]),
            dark: Lines::new(&streams.dark[vertices], [0; 4]),
            indices: Lines::new(&streams.indices[index as usize..streams.index_count], [vertex; 4]),
            parts: Lines::new(written, [0, 0, vertex, index]),
            batches: batches.into(),
            quads: quads.into(),
            meshes: meshes.into(),
        }
    }

    /// About how many bytes [`DrawPlan::new`] would take.
    pub fn size(scene: &Scene<'_>, streams: &Streams, first_part: usize) -> usize {
        let first = streams.parts[first_part..streams.part_count].first();
        let drawn = |first: &PartStart| {
            (streams.vertex_count - first.vertex as usize) * 16 + (streams.index_count - first.index as usize) * 2
        };
        scene.pose.slots.states.len() * 200 + first.map_or(0, drawn)
    }

    /// Adds the scene's triangles to the geometry, if it is a scene that this plan holds for.
    #[inline]
    pub fn draw(&self, scene: &Scene<'_>, material: &Material, geometry: &mut Geometry) -> bool {
        let first_index = geometry.streams.index_count as u32;
        if !dispatch!(Level::new(), simd => self.write(simd, scene, &mut geometry.streams)) {
            return false;
        }
        for (paint, indices) in &self.batches {
            let indices = first_index + indices.start..first_index + indices.end;
            geometry.batch(&scene.textures[paint.page()], material, paint.blend(), indices);
        }
        true
    }

    #[inline(always)]
    fn write<S: Simd>(&self, simd: S, scene: &Scene<'_>, streams: &mut Streams) -> bool {
        let slots = &scene.pose.slots;
        let holds =
            same(simd, bytemuck::cast_slice(&self.states), bytemuck::cast_slice(&slots.states), SlotState::DRAWN)
                && (self.order.is_empty() && slots.order.is_empty() || self.order[..] == slots.order)
                && (self.all_active && scene.outfit.frozen.is_empty() || self.active[..] == scene.outfit.active_slots);
        if !holds {
            return false;
        }
        streams.reserve(self.vertex_count, self.index_count, self.part_count);
        self.copy(simd, streams);
        if !self.recolor(simd, scene, streams) {
            return false;
        }
        self.pose(simd, scene, &mut streams.positions[streams.vertex_count..]);
        streams.vertex_count += self.vertex_count;
        streams.index_count += self.index_count;
        streams.part_count += self.part_count;
        true
    }

    #[inline(always)]
    fn copy<S: Simd>(&self, simd: S, streams: &mut Streams) {
        let (vertex, index) = (streams.vertex_count, streams.index_count);
        self.uvs.write(simd, &mut streams.uvs[vertex..], [0; 4]);
        self.light.write(simd, &mut streams.light[vertex..], [0; 4]);
        self.dark.write(simd, &mut streams.dark[vertex..], [0; 4]);
        self.indices.write(simd, &mut streams.indices[index..], [vertex as u32; 4]);
        self.parts.write(simd, &mut streams.parts[streams.part_count..], [0, 0, vertex as u32, index as u32]);
    }

    /// Gives the slots whose colours have changed their new ones. False if one has appeared or vanished.
    #[inline(always)]
    fn recolor<S: Simd>(&self, simd: S, scene: &Scene<'_>, streams: &mut Streams) -> bool {
        let (colors, tint) = (&scene.colors()[..self.colors.len()], f32x8::load_array(simd, scene.tint()));
        let same_tint = tint.simd_eq(self.tint).all_true();
        if same_tint && same(simd, bytemuck::cast_slice(&self.colors), bytemuck::cast_slice(colors), [u32::MAX; 4]) {
            return true;
        }
        let (lights, darks) = (&mut streams.light[streams.vertex_count..], &mut streams.dark[streams.vertex_count..]);
        for ((now, planned), shown) in colors.iter().zip(&self.colors).zip(&self.shown) {
            let color = f32x8::load_array_ref(simd, now);
            if same_tint && color.simd_eq(*planned).all_true() {
                continue;
            }
            if scene.is_visible(now, &shown.color) == shown.vertices.is_empty() {
                return false;
            }
            let (light, dark) = packed_colors(color, &shown.color, tint).split();
            fill([&mut lights[shown.vertices.clone()], &mut darks[shown.vertices.clone()]], [light, dark]);
        }
        true
    }

    /// A mesh's last block can reach into what follows it, so the quads come last.
    #[inline(always)]
    fn pose<S: Simd>(&self, simd: S, scene: &Scene<'_>, positions: &mut [[f32; 2]]) {
        let (world, slots) = (scene.world, &scene.pose.slots);
        for Mesh { skinning, slot, first_vertex } in &self.meshes {
            let out = blocks(&mut positions[*first_vertex as usize..]);
            skinning.apply(
                simd,
                world,
                slots.deform(*slot as usize),
                #[inline(always)]
                |block, pairs| pairs.store_slice(out[block].as_flattened_mut()),
            );
        }
        for (corners, first_vertex) in &self.quads {
            let out = &mut positions[*first_vertex as usize..*first_vertex as usize + 4];
            quad_positions(simd, corners, world).store_slice(out.as_flattened_mut());
        }
    }
}

/// Fills a part's colours four at a time, without touching its neighbours'.
#[inline(always)]
fn fill<S: Simd>([lights, darks]: [&mut [u32]; 2], [light, dark]: [u32x4<S>; 2]) {
    let Some(last) = lights.len().checked_sub(4) else {
        lights.fill(light[0]);
        return darks.fill(dark[0]);
    };
    for first in (0..lights.len()).step_by(4).map(|first| first.min(last)) {
        light.store_slice(&mut lights[first..first + 4]);
        dark.store_slice(&mut darks[first..first + 4]);
    }
}

/// Whether two lists of fours are equal in the bits that a repeated mask selects.
#[inline(always)]
fn same<S: Simd>(simd: S, left: &[u32], right: &[u32], mask: [u32; 4]) -> bool {
    if left.len() != right.len() {
        return false;
    }
    let Some(last) = left.last_chunk().zip(right.last_chunk()) else {
        let mut differences = u32x4::splat(simd, 0);
        for (left, right) in left.as_chunks().0.iter().zip(right.as_chunks().0) {
            differences |= u32x4::load_array_ref(simd, left) ^ u32x4::load_array_ref(simd, right);
        }
        return (differences & u32x4::load_array(simd, mask)).simd_eq(0).all_true();
    };
    let mut differences = u32x16::load_array_ref(simd, last.0) ^ u32x16::load_array_ref(simd, last.1);
    for (left, right) in left.as_chunks().0.iter().zip(right.as_chunks().0) {
        differences |= u32x16::load_array_ref(simd, left) ^ u32x16::load_array_ref(simd, right);
    }
    (differences & u32x16::block_splat(u32x4::load_array(simd, mask))).simd_eq(0).all_true()
}
