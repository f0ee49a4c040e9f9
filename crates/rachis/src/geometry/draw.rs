//! Walks the slots in draw order and writes their triangles.

use super::{DrawPlans, Geometry, Hint, Marker, Material, Texture};
use crate::math::Lanes;
use crate::pose::Pose;
use crate::rig::export::Shape;
use crate::rig::picture::{Look, Picture};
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
    pub transform: Option<Affine2>,
    pub plans: &'a DrawPlans,
    pub hint: &'a Hint,
}

/// What one instance does differently in one slot.
#[derive(Clone, Debug, Default)]
pub(crate) struct Dressing {
    pub material: Option<Material>,
    pub marked: bool,
    pub replacements: Vec<Replacement>,
}

impl Dressing {
    fn is_plain(&self) -> bool {
        self.material.is_none() && !self.marked && self.replacements.is_empty()
    }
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
    #[inline(always)]
    pub fn append_to(&self, geometry: &mut Geometry) {
        let first_vertex = geometry.streams.vertex_count;
        match self.material.filter(|_| !cfg!(rachis_small) && self.dressings.is_empty()) {
            Some(material) => self.plans.draw(self, material, geometry),
            None => _ = self.draw_slots(geometry),
        }
        if let Some(transform) = self.transform {
            geometry.streams.transform(first_vertex, &transform.to_cols_array());
        }
    }

    /// Draws without a plan. Returns whether any picture lay within a clip.
    pub(super) fn draw_slots(&self, geometry: &mut Geometry) -> bool {
        let (mut slots, mut clipped) = (self.pose.slots.draw_order(self.rig), false);
        // The last slot of the clip in progress, if there is one.
        let mut clip_end = None;
        loop {
            if let (None, Some(material)) = (clip_end, self.material) {
                slots = &slots[self.draw_plain(slots, material, geometry)..];
            }
            let Some(&slot) = slots.split_off_first() else { return clipped };
            let (place, look) = (slot as usize, self.look(slot as usize));
            match look {
                Look::Clip => self.start_clip(place, &mut clip_end, geometry),
                Look::Picture(picture) if self.is_visible(&self.colors()[place], &picture.color) => {
                    clipped |= clip_end.is_some();
                    self.draw_picture(slot, picture, clip_end.is_some(), geometry);
                }
                _ => {}
            }
            clip_end.take_if(|end| *end == slot && !matches!(look, Look::Clip));
            if self.dressings.get(place).is_some_and(|dressing| dressing.marked) {
                geometry.mark(self.marker(place));
            }
        }
    }

    /// Draws slots up to the first that needs more care, and returns their number.
    #[inline]
    fn draw_plain(&self, mut slots: &[u32], material: &Material, geometry: &mut Geometry) -> usize {
        if !self.dressings.is_empty() {
            slots = &slots[..slots.iter().take_while(|&&slot| self.dressings[slot as usize].is_plain()).count()];
        }
        let mut part = geometry.streams.part_count;
        let drawn = self.write(slots, None, &mut geometry.streams);
        while let parts @ [first, ..] = &geometry.streams.parts[part..geometry.streams.part_count] {
            let (paint, count) = (first.paint, parts.iter().take_while(|part| part.paint == first.paint).count());
            let indices = first.index..parts.get(count).map_or(geometry.streams.index_count as u32, |next| next.index);
            geometry.batch(&self.textures[paint.page()], material, paint.blend(), indices);
            part += count;
        }
        drawn
    }

    /// Draws a slot that may be dressed differently or be clipped.
    fn draw_picture(&self, slot: u32, own: &Picture, clipped: bool, geometry: &mut Geometry) {
        let (dressing, state) = (self.dressings.get(slot as usize), &self.pose.slots.states[slot as usize]);
        let Some(material) = dressing.and_then(|dressing| dressing.material.as_ref()).or(self.material) else { return };
        let replacements = dressing.map_or(&[][..], |dressing| &dressing.replacements);
        let (picture, texture) = match replacements.iter().find(|other| other.attachment == state.attachment) {
            Some(replacement) => (&*replacement.picture, &replacement.texture),
            None => (own, &self.textures[own.paint.page()]),
        };
        let Geometry { streams, clipper, .. } = geometry;
        streams.reserve(picture.vertex_count as usize, picture.index_count as usize, 1);
        self.write(&[slot], Some(picture), streams);
        let start = streams.parts[streams.part_count - 1];
        if clipped {
            clipper.cut(streams, start, picture.mesh.is_none());
        }
        match start.index..streams.index_count as u32 {
            indices if indices.is_empty() => streams.part_count -= 1,
            indices => geometry.batch(texture, material, picture.paint.blend(), indices),
        }
    }

    #[inline]
    pub(super) fn look(&self, slot: usize) -> &Look {
        if self.outfit.active_slots[slot] { self.rig.look(&self.pose.slots.states[slot]) } else { &Look::Nothing }
    }

    /// What slots' colours are multiplied by to run from 0 to 255.
    #[inline]
    pub(super) fn tint(&self) -> Lanes {
        let ([red, green, blue, alpha], dark) = (self.color, f32::from(self.tint_black));
        [red, green, blue, alpha, dark, dark, dark, dark].map(|channel| channel * 255.0)
    }

    /// Each slot's light and dark colour.
    #[inline]
    pub(super) fn colors(&self) -> &[Lanes] {
        &self.pose.values[self.rig.layout.slots..]
    }

    #[inline]
    pub(super) fn is_visible(&self, slot_color: &Lanes, picture_color: &Lanes) -> bool {
        slot_color[3] * picture_color[3] * self.color[3] > 0.0
    }

    /// A clipping attachment inside another clip is ignored.
    fn start_clip(&self, slot: usize, clip_end: &mut Option<u32>, geometry: &mut Geometry) {
        let (rig, attachment) = (self.rig, self.pose.slots.states[slot].attachment as usize);
        let Shape::Clipping { end_slot, convex, inverse, .. } = rig.export.attachments[attachment].shape else {
            return;
        };
        let free = clip_end.is_none_or(|end| rig.rules.clip_ends_at_clip && end == slot as u32);
        if let Some(skinning) = rig.skinning(attachment).filter(|_| free) {
            skinning.collect(self.world, self.pose.slots.deform(slot), geometry.clipper.start(convex, inverse));
            *clip_end = Some(end_slot.unwrap_or(NONE));
        }
    }

    fn marker(&self, slot: usize) -> Marker {
        let own = self.colors()[slot];
        let color: [f32; 4] = std::array::from_fn(|channel| own[channel] * self.color[channel]);
        let bone = Affine2::from_cols_array(&self.world[self.rig.export.slots[slot].bone as usize]);
        let visible = self.outfit.active_slots[slot] && color[3] > 0.0;
        Marker {
            slot,
            batches_before: 0,
            transform: self.transform.map_or(bone, |transform| transform * bone),
            color,
            visible,
        }
    }
}
