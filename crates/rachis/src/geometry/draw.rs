//! Walks the slots in draw order and writes their triangles.

use super::buffers::PartStart;
use super::emit::{Queue, Source};
use super::{Geometry, Marker, Material, Texture};
use crate::pose::Pose;
use crate::rig::export::Shape;
use crate::rig::picture::{Form, Picture};
use crate::rig::skinning::World;
use crate::rig::{NONE, Outfit, Rig};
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

impl<'a> Scene<'a> {
    /// Adds the instance's triangles after those that the geometry has.
    pub fn append_to(&self, geometry: &mut Geometry) {
        let (slots, first_vertex) = (&self.pose.slots, geometry.streams.vertex_count);
        let ([red, green, blue, alpha], dark) = (self.color, f32::from(self.tint_black));
        let count = slots.states.len();
        let (colors, active) =
            (&self.pose.values[self.rig.layout.slots..][..count], &self.outfit.active_slots[..count]);
        let tint = [red, green, blue, alpha, dark, dark, dark, dark].map(|channel| channel * 255.0);
        let mut queue = Queue::new(Source { world: self.world, slots, colors, tint }, &geometry.streams);
        // The last slot of the clip in progress, if there is one.
        let mut clip_end = None;
        // The page and blend mode of the open batch, while it is that of a plain slot.
        let mut open_batch = None;
        let mut plain = self.dressings.is_empty() && self.material.is_some();
        for position in 0..count {
            let slot = slots.drawn_at(position);
            let state = &slots.states[slot];
            let picture =
                (state.attachment != NONE && active[slot]).then(|| self.rig.picture(state.attachment, state.frame));
            let visible = picture.flatten().filter(|picture| colors[slot][3] * alpha * picture.color[3] > 0.0);
            match visible {
                Some(picture) if plain && open_batch == Some((picture.page, picture.blend)) => {
                    queue.push(slot, picture, geometry)
                }
                Some(picture) => {
                    self.draw_slot(slot, picture, clip_end.is_some(), &mut queue, geometry);
                    open_batch = plain.then_some((picture.page, picture.blend));
                }
                None => {}
            }
            let is_clip = matches!(picture, Some(None)) && self.start_clip(slot, &mut clip_end, geometry);
            if is_clip || !plain {
                clip_end = clip_end.filter(|&end| is_clip || end != slot as u32);
                plain = clip_end.is_none() && self.dressings.is_empty() && self.material.is_some();
                if self.dressings.get(slot).is_some_and(|dressing| dressing.marked) {
                    geometry.mark(self.marker(slot));
                }
            }
        }
        queue.flush(geometry);
        geometry.extend_batch(queue.index);
        if self.transform != Affine2::IDENTITY {
            geometry.streams.transform(first_vertex, &self.transform.to_cols_array());
        }
    }

    /// Draws a slot that may start a batch, be dressed differently or be clipped.
    fn draw_slot(
        &self,
        slot: usize,
        picture: &'a Picture,
        clipped: bool,
        queue: &mut Queue<'a>,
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
        let Some(material) = material else { return };
        let start = PartStart { slot: slot as u32, vertex: queue.vertex, index: queue.index };
        queue.push(slot, picture, geometry);
        if clipped {
            queue.flush(geometry);
            geometry.clipper.cut(&mut geometry.streams, start, matches!(picture.form, Form::Quad(_)));
            queue.resume(&geometry.streams);
        }
        if queue.index == start.index {
            geometry.parts.pop();
        } else {
            geometry.batch(texture, material, picture.blend, start.index..queue.index);
        }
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
