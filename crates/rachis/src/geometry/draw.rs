//! Walks the slots in draw order and writes their triangles.

use super::buffers::{PartStart, Streams};
use super::{Geometry, Marker, Material, Texture};
use crate::math::Lanes;
use crate::pose::Pose;
use crate::rig::export::Shape;
use crate::rig::picture::{Form, Picture, QUAD_INDICES};
use crate::rig::skinning::{Spread, World};
use crate::rig::{NONE, Outfit, Rig};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, i32x8, u32x8};
use glam::Affine2;
use std::sync::Arc;

/// Everything that one instance is drawn from.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub rig: &'a Rig,
    pub outfit: &'a Outfit,
    pub pose: &'a Pose,
    pub world: &'a [World],
    pub textures: &'a [Texture],
    pub material: Option<&'a Material>,
    /// One per slot, or none at all.
    pub dressings: &'a [Dressing],
    /// The skeleton's colour.
    pub color: [f32; 4],
    pub tint_black: bool,
    /// Applied to the finished positions.
    pub transform: Affine2,
}

/// What one instance does differently in one slot.
#[derive(Clone, Debug, Default)]
pub(crate) struct Dressing {
    pub material: Option<Material>,
    pub marked: bool,
    pub replacements: Vec<Replacement>,
}

/// Another image for an attachment.
#[derive(Clone, Debug)]
pub(crate) struct Replacement {
    pub attachment: u32,
    pub picture: Arc<Picture>,
    pub texture: Texture,
}

impl Scene<'_> {
    /// Adds the instance's triangles after those that the geometry has.
    pub fn append_to(&self, geometry: &mut Geometry) {
        dispatch!(Level::new(), simd => self.draw(simd, geometry));
    }

    #[inline(always)]
    fn draw<S: Simd>(&self, simd: S, geometry: &mut Geometry) {
        let (slots, first_vertex) = (&self.pose.slots, geometry.streams.vertex_count);
        let ([red, green, blue, alpha], dark) = (self.color, f32::from(self.tint_black));
        let tint = f32x8::load_array(simd, [red, green, blue, alpha, dark, dark, dark, dark]) * 255.0;
        // The last slot of the clip in progress, if there is one.
        let mut clip_end = None;
        for position in 0..slots.states.len() {
            let slot = slots.drawn_at(position);
            let state = slots.states[slot];
            let mut ends_clip = true;
            if state.attachment != NONE && self.outfit.active_slots[slot] {
                match self.rig.picture(state.attachment, state.frame) {
                    Some(picture) => self.draw_slot(simd, slot, picture, tint, clip_end.is_some(), geometry),
                    None => ends_clip = !self.start_clip(slot, &mut clip_end, geometry),
                }
            }
            if ends_clip && clip_end == Some(slot as u32) {
                clip_end = None;
            }
            if self.dressings.get(slot).is_some_and(|dressing| dressing.marked) {
                geometry.mark(self.marker(slot));
            }
        }
        if self.transform != Affine2::IDENTITY {
            let (transform, streams) = (Spread::new(simd, &self.transform.to_cols_array()), &mut geometry.streams);
            for row in rows(&mut streams.positions, first_vertex)
                .iter_mut()
                .take((streams.vertex_count - first_vertex).div_ceil(4))
            {
                transform.transform(f32x8::load_array_ref(simd, row)).store_array(row);
            }
        }
    }

    #[inline(always)]
    fn draw_slot<S: Simd>(
        &self,
        simd: S,
        slot: usize,
        picture: &Picture,
        tint: f32x8<S>,
        clipped: bool,
        geometry: &mut Geometry,
    ) {
        let (mut picture, mut texture, mut material) = (picture, &self.textures[picture.page as usize], self.material);
        if let Some(dressing) = self.dressings.get(slot) {
            material = dressing.material.as_ref().or(material);
            let attachment = self.pose.slots.states[slot].attachment;
            if let Some(replacement) =
                dressing.replacements.iter().find(|replacement| replacement.attachment == attachment)
            {
                (picture, texture) = (&replacement.picture, &replacement.texture);
            }
        }
        let slot_color = f32x8::load_array_ref(simd, &self.pose.values[self.rig.layout.slots + slot]);
        let color = slot_color * f32x8::load_array_ref(simd, &picture.color) * tint;
        let Some(material) = material.filter(|_| color[3] > 0.0) else { return };

        let (data, streams) = (&self.rig.export.slots[slot], &mut geometry.streams);
        let (first_vertex, first_index) = (streams.vertex_count, streams.index_count);
        match &picture.form {
            Form::Quad { corners, uvs } => {
                streams.reserve(4, 6);
                let bone = Spread::new(simd, &self.world[data.bone as usize]);
                bone.transform(f32x8::load_array_ref(simd, corners))
                    .store_array(&mut rows(&mut streams.positions, first_vertex)[0]);
                streams.complete(simd, (std::array::from_ref(uvs), 4), (&[QUAD_INDICES], 6));
            }
            Form::Mesh { skinning, uvs, indices, index_count } => {
                streams.reserve(skinning.vertex_count, *index_count);
                let positions = rows(&mut streams.positions, first_vertex);
                skinning.apply(simd, self.world, data.bone as usize, self.pose.slots.deform(slot), positions);
                streams.complete(simd, (uvs, skinning.vertex_count), (indices, *index_count));
            }
        }
        if clipped {
            geometry.clipper.cut(streams, first_vertex, first_index);
        }
        if streams.index_count == first_index {
            return streams.vertex_count = first_vertex;
        }
        streams.fill_colors(simd, first_vertex, color);
        let indices = first_index as u32..streams.index_count as u32;
        geometry.parts.push(PartStart { slot: slot as u32, vertex: first_vertex as u32, index: indices.start });
        geometry.batch(texture, material, data.blend, indices);
    }

    /// Returns whether the slot holds a clipping attachment. One inside another clip is ignored.
    fn start_clip(&self, slot: usize, clip_end: &mut Option<u32>, geometry: &mut Geometry) -> bool {
        let (rig, attachment) = (self.rig, self.pose.slots.states[slot].attachment as usize);
        let Shape::Clipping { end_slot, convex, inverse, .. } = rig.export.attachments[attachment].shape else {
            return false;
        };
        let free = clip_end.is_none_or(|end| rig.rules.clip_ends_at_clip && end == slot as u32);
        if let Some(skinning) = rig.skinning(attachment).filter(|_| free) {
            let corners = geometry.clipper.start(convex, inverse);
            skinning.collect(self.world, rig.export.slots[slot].bone as usize, self.pose.slots.deform(slot), corners);
            *clip_end = Some(end_slot.unwrap_or(NONE));
        }
        true
    }

    fn marker(&self, slot: usize) -> Marker {
        let own = self.pose.values[self.rig.layout.slots + slot];
        let color: [f32; 4] = std::array::from_fn(|channel| own[channel] * self.color[channel]);
        let bone = Affine2::from_cols_array(&self.world[self.rig.export.slots[slot].bone as usize]);
        let visible = self.outfit.active_slots[slot] && color[3] > 0.0;
        Marker { slot, batches_before: 0, transform: self.transform * bone, color, visible }
    }
}

impl Streams {
    /// Adds the UVs and indices of vertices whose positions have just been written. Each comes with its count.
    #[inline(always)]
    fn complete<S: Simd>(&mut self, simd: S, uvs: (&[Lanes], usize), indices: (&[[u32; 8]], usize)) {
        for (out, row) in rows(&mut self.uvs, self.vertex_count)[..uvs.0.len()].iter_mut().zip(uvs.0) {
            f32x8::load_array_ref(simd, row).store_array(out);
        }
        let first_vertex = u32x8::splat(simd, self.vertex_count as u32);
        for (out, row) in
            self.indices[self.index_count..].as_chunks_mut().0[..indices.0.len()].iter_mut().zip(indices.0)
        {
            (u32x8::load_array_ref(simd, row) + first_vertex).store_array(out);
        }
        self.vertex_count += uvs.1;
        self.index_count += indices.1;
    }

    /// Gives the vertices from `first` on one light and one dark colour, whose channels run from 0 to 255.
    #[inline(always)]
    fn fill_colors<S: Simd>(&mut self, simd: S, first: usize, color: f32x8<S>) {
        let channels = (color + 0.5).to_int::<i32x8<S>>().to_array();
        let [light, dark]: [u32; 2] = bytemuck::cast(channels.map(|channel| channel as u8));
        let count = (self.vertex_count - first).next_multiple_of(8);
        let rows = self.light[first..][..count]
            .as_chunks_mut::<8>()
            .0
            .iter_mut()
            .zip(self.dark[first..][..count].as_chunks_mut::<8>().0);
        for (light_row, dark_row) in rows {
            *light_row = bytemuck::cast(u32x8::splat(simd, light).to_array());
            *dark_row = bytemuck::cast(u32x8::splat(simd, dark).to_array());
        }
    }
}

/// A stream of pairs from `first` on, as rows of four.
#[inline(always)]
fn rows(pairs: &mut [[f32; 2]], first: usize) -> &mut [Lanes] {
    pairs[first..].as_flattened_mut().as_chunks_mut().0
}
