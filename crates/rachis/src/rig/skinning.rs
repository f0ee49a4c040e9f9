//! Vertices arranged so that four at a time can be moved by their bones, with no gathers.

use super::export::{Export, Influence, Vertices};
use crate::math::Lanes;
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, f64x4, u32x8};

/// A bone's world transform: its x axis, y axis and origin.
pub(crate) type World = [f32; 6];

/// An attachment's vertices, in blocks of four.
#[derive(Debug)]
pub(crate) struct Skinning {
    pub vertex_count: usize,
    /// Four x, y pairs per row. Rigid vertices have a row per block. Weighted ones have a row per block and bone,
    /// multiplied by the weights. A deform is laid out alike, and added.
    rows: Vec<Lanes>,
    /// What goes with each row of weighted vertices.
    shares: Vec<Share>,
    /// For each influence, the position of its pair among the rows.
    places: Vec<u32>,
}

/// One bone's part in one block.
#[derive(Clone, Copy, Debug)]
struct Share {
    /// Each vertex's weight, twice.
    weights: Lanes,
    bone: u32,
    block: u32,
    /// All ones if the row before belongs to the same block, else zero. Masking the sum spares a branch per block.
    continues: u32,
}

impl Skinning {
    pub fn new(export: &Export, vertices: Vertices) -> Self {
        let mut skinning =
            Self { vertex_count: vertices.count(), rows: Vec::new(), shares: Vec::new(), places: Vec::new() };
        match vertices {
            Vertices::Rigid(coordinates) => skinning.rows = in_rows(export.floats[coordinates].iter().copied()),
            Vertices::Weighted { counts, influences } => {
                let mut influences = &export.influences[influences];
                skinning.places.reserve_exact(influences.len());
                for (block, counts) in export.indices[counts].chunks(4).enumerate() {
                    skinning.add_block(block as u32, counts, &mut influences);
                }
            }
        }
        skinning
    }

    fn add_block(&mut self, block: u32, counts: &[u32], influences: &mut &[Influence]) {
        let first = self.rows.len();
        // Even vertices without any influence need a row, to be written at all.
        self.add_row(block, influences.first().map_or(0, |influence| influence.bone), 0);
        for (vertex, &count) in counts.iter().enumerate() {
            for influence in influences.split_off(..count as usize).unwrap_or_default() {
                let known = self.shares[first..].iter().position(|share| share.bone == influence.bone);
                let row = known.map_or_else(|| self.add_row(block, influence.bone, u32::MAX), |known| first + known);
                for axis in 0..2 {
                    self.rows[row][vertex * 2 + axis] += influence.position[axis] * influence.weight;
                    self.shares[row].weights[vertex * 2 + axis] += influence.weight;
                }
                self.places.push((row * 4 + vertex) as u32);
            }
        }
    }

    fn add_row(&mut self, block: u32, bone: u32, continues: u32) -> usize {
        self.rows.push([0.0; 8]);
        self.shares.push(Share { weights: [0.0; 8], bone, block, continues });
        self.rows.len() - 1
    }

    /// The number of rows in a deform.
    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    /// The number of blocks that [`Self::apply`] writes.
    pub fn block_count(&self) -> usize {
        self.vertex_count.div_ceil(4)
    }

    /// Lays out a deform key's offsets, which begin at coordinate `start`, in zeroed rows.
    pub fn spread(&self, export: &Export, vertices: Vertices, start: usize, offsets: &[f32], rows: &mut [Lanes]) {
        let rows = rows.as_flattened_mut();
        match vertices {
            Vertices::Rigid(_) => rows[start..][..offsets.len()].copy_from_slice(offsets),
            Vertices::Weighted { influences, .. } => {
                let influences = &export.influences[influences];
                for (coordinate, offset) in (start..).zip(offsets) {
                    let place = self.places[coordinate / 2] as usize;
                    rows[place * 2 + coordinate % 2] += offset * influences[coordinate / 2].weight;
                }
            }
        }
    }

    /// Writes the vertices in skeleton space. `deform` is empty or has [`Self::row_count`] rows.
    #[inline(always)]
    pub fn apply<S: Simd>(&self, simd: S, world: &[World], slot_bone: usize, deform: &[Lanes], out: &mut [Lanes]) {
        let load = |row| f32x8::load_array_ref(simd, row);
        if deform.is_empty() {
            self.transform(simd, world, slot_bone, self.rows.iter().map(load), out);
        } else {
            let deformed = self.rows.iter().zip(deform).map(
                #[inline(always)]
                |(row, offsets)| load(row) + load(offsets),
            );
            self.transform(simd, world, slot_bone, deformed, out);
        }
    }

    #[inline(always)]
    fn transform<S: Simd>(
        &self,
        simd: S,
        world: &[World],
        slot_bone: usize,
        rows: impl Iterator<Item = f32x8<S>>,
        out: &mut [Lanes],
    ) {
        if self.shares.is_empty() {
            let bone = Spread::new(simd, &world[slot_bone]);
            for (row, out) in rows.zip(out) {
                bone.transform(row).store_array(out);
            }
            return;
        }
        let mut sum = f32x8::splat(simd, 0.0);
        for (row, share) in rows.zip(&self.shares) {
            let mut bone = Spread::new(simd, &world[share.bone as usize]);
            bone.origin *= f32x8::load_array_ref(simd, &share.weights);
            let carried = sum.bitcast::<u32x8<S>>() & u32x8::splat(simd, share.continues);
            sum = carried.bitcast::<f32x8<S>>() + bone.transform(row);
            sum.store_array(&mut out[share.block as usize]);
        }
    }

    /// Writes the vertices in skeleton space, for callers outside a SIMD kernel.
    pub fn collect(&self, world: &[World], slot_bone: usize, deform: &[Lanes], out: &mut Vec<glam::Vec2>) {
        out.resize(self.block_count() * 4, glam::Vec2::ZERO);
        let blocks = bytemuck::cast_slice_mut(out);
        fearless_simd::dispatch!(fearless_simd::Level::new(), simd => self.apply(simd, world, slot_bone, deform, blocks));
        out.truncate(self.vertex_count);
    }
}

/// A transform with each column repeated four times.
#[derive(Clone, Copy)]
pub(crate) struct Spread<S: Simd> {
    x_axis: f32x8<S>,
    y_axis: f32x8<S>,
    origin: f32x8<S>,
}

impl<S: Simd> Spread<S> {
    #[inline(always)]
    pub fn new(simd: S, world: &World) -> Self {
        // A column has the size of an f64, which one load can repeat.
        let [x_axis, y_axis, origin]: [f64; 3] = bytemuck::cast(*world);
        Self {
            x_axis: f64x4::splat(simd, x_axis).bitcast(),
            y_axis: f64x4::splat(simd, y_axis).bitcast(),
            origin: f64x4::splat(simd, origin).bitcast(),
        }
    }

    /// Transforms four points.
    #[inline(always)]
    pub fn transform(self, points: f32x8<S>) -> f32x8<S> {
        let [x0, y0, x1, y1, x2, y2, x3, y3] = points.to_array();
        let xs = f32x8::load_array(points.simd, [x0, x0, x1, x1, x2, x2, x3, x3]);
        let ys = f32x8::load_array(points.simd, [y0, y0, y1, y1, y2, y2, y3, y3]);
        xs.mul_add(self.x_axis, ys.mul_add(self.y_axis, self.origin))
    }
}

/// Packs items into rows of eight, padding the last with zeros.
pub(crate) fn in_rows<T: bytemuck::Pod>(items: impl ExactSizeIterator<Item = T>) -> Vec<[T; 8]> {
    let mut rows = vec![[T::zeroed(); 8]; items.len().div_ceil(8)];
    for (place, item) in rows.as_flattened_mut().iter_mut().zip(items) {
        *place = item;
    }
    rows
}
