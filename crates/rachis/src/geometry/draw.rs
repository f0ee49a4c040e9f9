//! Walks the slots in draw order and writes their triangles.

use super::buffers::PartStart;
use super::{Geometry, Marker, Material, Texture};
use crate::pose::Pose;
use crate::rig::export::Shape;
use crate::rig::picture::{Form, Picture};
use crate::rig::skinning::World;
use crate::rig::{NONE, Outfit, Rig};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};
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
    fn draw<S: Simd>(self, simd: S, geometry: &mut Geometry) {
        let (slots, first_vertex) = (&self.pose.slots, geometry.streams.vertex_count);
        let ([red, green, blue, alpha], dark) = (self.color, f32::from(self.tint_black));
        let tint = f32x8::load_array(simd, [red, green, blue, alpha, dark, dark, dark, dark]) * 255.0;
        let count = slots.states.len();
        let (colors, active) =
            (&self.pose.values[self.rig.layout.slots..][..count], &self.outfit.active_slots[..count]);
        // The last slot of the clip in progress, if there is one.
        let mut clip_end = None;
        for position in 0..count {
            let slot = slots.drawn_at(position);
            let state = &slots.states[slot];
            let mut ends_clip = true;
            if state.attachment != NONE && active[slot] {
                match self.rig.picture(state.attachment, state.frame) {
                    Some(picture) if colors[slot][3] * alpha > 0.0 => {
                        let color = f32x8::load_array_ref(simd, &colors[slot]) * tint;
                        self.draw_slot(simd, slot, picture, color, clip_end.is_some(), geometry);
                    }
                    Some(_) => {}
                    None => ends_clip = !self.start_clip(slot, &mut clip_end, geometry),
                }
            }
            if clip_end == Some(slot as u32) && ends_clip {
                clip_end = None;
            }
            if self.dressings.get(slot).is_some_and(|dressing| dressing.marked) {
                geometry.mark(self.marker(slot));
            }
        }
        if self.transform != Affine2::IDENTITY {
            geometry.streams.transform(simd, first_vertex, &self.transform.to_cols_array());
        }
    }

    #[inline(always)]
    fn draw_slot<S: Simd>(
        &self,
        simd: S,
        slot: usize,
        picture: &Picture,
        color: f32x8<S>,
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
        let Some(material) = material.filter(|_| picture.color[3] > 0.0) else { return };

        let streams = &mut geometry.streams;
        let (first_vertex, first_index) = (streams.vertex_count, streams.index_count);
        match &picture.form {
            Form::Quad(quad) => streams.add_quad(simd, quad, &self.world[picture.bone as usize]),
            Form::Mesh(mesh) => {
                streams.add_mesh(simd, mesh, (self.world, picture.bone as usize), self.pose.slots.deform(slot))
            }
        }
        if clipped {
            geometry.clipper.cut(streams, first_vertex, first_index, matches!(picture.form, Form::Quad(_)));
        }
        if streams.index_count == first_index {
            return streams.vertex_count = first_vertex;
        }
        streams.fill_colors(first_vertex, color * f32x8::load_array_ref(simd, &picture.color));
        let indices = first_index as u32..streams.index_count as u32;
        geometry.parts.push(PartStart { slot: slot as u32, vertex: first_vertex as u32, index: indices.start });
        geometry.batch(texture, material, picture.blend, indices);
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
