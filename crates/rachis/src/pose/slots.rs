//! What each slot shows, and in which order.

use crate::math::Line;
use crate::rig::{NONE, Outfit, Rig};
use bytemuck::NoUninit;

#[derive(Debug, Default)]
pub(crate) struct Slots {
    pub states: Vec<SlotState>,
    /// The slots in draw order. Empty stands for the setup order.
    pub order: Vec<u32>,
    /// The vertex offsets of the slots that have ever had any. An empty one stands for no deform.
    deforms: Vec<Vec<Line<f32>>>,
}

#[derive(Clone, Copy, Debug, NoUninit)]
#[repr(C)]
pub(crate) struct SlotState {
    /// The attachment, or [`NONE`].
    pub attachment: u32,
    /// The frame of its sequence, or [`NONE`] for the setup frame.
    pub frame: u32,
    /// Its place in `deforms`, or [`NONE`].
    deform: u32,
    pub mark: Mark,
}

impl SlotState {
    /// Selects the fields that say what it draws.
    pub const DRAWN: [u32; 4] = [u32::MAX, u32::MAX, 0, 0];
}

/// What the tracks applied so far in this frame want of a slot's attachment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, NoUninit)]
#[repr(u32)]
pub(crate) enum Mark {
    /// No key has ever stayed in this slot, which the rules then leave alone.
    Exempt,
    Untouched,
    /// It was set only so that deform keys find it, and is to return to the setup one.
    Fading,
    Keyed,
}

impl Slots {
    pub fn restart(&mut self, rig: &Rig, outfit: &Outfit) {
        let state = |&placeholder| SlotState {
            attachment: outfit.shown(placeholder),
            frame: NONE,
            deform: NONE,
            mark: if rig.rules.restores_unkeyed_slots { Mark::Untouched } else { Mark::Exempt },
        };
        self.states.clear();
        self.states.extend(rig.placeholders.setup.iter().map(state));
        self.order.clear();
        self.deforms.clear();
    }

    /// Shows an attachment. Showing the same one again changes nothing.
    #[inline]
    pub fn show(&mut self, rig: &Rig, slot: usize, attachment: u32) {
        let state = &mut self.states[slot];
        if state.attachment == attachment {
            return;
        }
        let source = |attachment: u32| rig.export.attachments.get(attachment as usize).map(|data| data.timeline_source);
        if rig.rules.deform_survives_swap && source(attachment) == source(state.attachment) {
            (state.attachment, state.frame) = (attachment, NONE);
        } else {
            self.replace(slot, attachment);
        }
    }

    /// Shows an attachment afresh, without a deform or a sequence frame.
    pub fn replace(&mut self, slot: usize, attachment: u32) {
        let state = &mut self.states[slot];
        (state.attachment, state.frame) = (attachment, NONE);
        if let Some(deform) = self.deforms.get_mut(state.deform as usize) {
            deform.clear();
        }
    }

    /// Swaps the attachments of the old skin for those of the new one. With no old skin, shows the setup ones.
    pub fn change_outfit(&mut self, rig: &Rig, old: Option<&Outfit>, new: &Outfit) {
        for slot in 0..self.states.len() {
            let current = self.states[slot].attachment;
            let placeholder = match old {
                None => rig.placeholders.setup[slot],
                Some(old) => match rig.placeholders.of_attachment.get(current as usize) {
                    Some(&placeholder) if old.own(placeholder) == current => placeholder,
                    _ => continue,
                },
            };
            if new.own(placeholder) != NONE {
                self.show(rig, slot, new.own(placeholder));
            }
        }
    }

    /// The slots, in draw order.
    #[inline]
    pub fn draw_order<'a>(&'a self, rig: &'a Rig) -> &'a [u32] {
        if self.order.is_empty() { &rig.setup_order } else { &self.order }
    }

    #[inline]
    pub fn deform(&self, slot: usize) -> &[Line<f32>] {
        if self.deforms.is_empty() {
            return &[];
        }
        self.deforms.get(self.states[slot].deform as usize).map_or(&[], Vec::as_slice)
    }

    #[inline]
    pub fn deform_mut(&mut self, slot: usize) -> &mut Vec<Line<f32>> {
        let state = &mut self.states[slot];
        if state.deform == NONE {
            state.deform = self.deforms.len() as u32;
            self.deforms.push(Vec::new());
        }
        &mut self.deforms[state.deform as usize]
    }
}

impl Clone for Slots {
    fn clone(&self) -> Self {
        Self { states: self.states.clone(), order: self.order.clone(), deforms: self.deforms.clone() }
    }

    /// Each slot keeps its own deform buffer, so that copying a pose every frame allocates nothing.
    fn clone_from(&mut self, source: &Self) {
        self.order.clone_from(&source.order);
        if self.deforms.is_empty() && source.deforms.is_empty() {
            return self.states.clone_from(&source.states);
        }
        if self.states.len() != source.states.len() {
            self.states.clone_from(&source.states);
            return self.deforms.clone_from(&source.deforms);
        }
        for (slot, state) in source.states.iter().enumerate() {
            self.replace(slot, state.attachment);
            self.states[slot].frame = state.frame;
            if !source.deform(slot).is_empty() {
                self.deform_mut(slot).extend_from_slice(source.deform(slot));
            }
        }
    }
}
