//! Applies a sampled clip to a pose. This file has the strands that are more than numbers to blend.

use super::clip::{Clip, Kind, Link, Strand};
use super::lanes::whole_number;
use super::{Base, Mix, Weight};
use crate::math::Lanes;
use crate::pose::{Mark, Slots};
use crate::rig::{Crossfade, NONE, Outfit, Rig};

/// A clip sampled at one time, and the pose that it goes into.
pub(crate) struct Applier<'a> {
    pub(super) rig: &'a Rig,
    pub(super) outfit: &'a Outfit,
    pub(super) clip: &'a Clip,
    pub(super) time: f32,
    pub(super) sampled: &'a [f32],
    setup: &'a [f32],
    pub(super) values: &'a mut [f32],
    pub slots: &'a mut Slots,
}

impl<'a> Applier<'a> {
    #[inline]
    pub fn new(
        (rig, outfit): (&'a Rig, &'a Outfit),
        (clip, time): (&'a Clip, f32),
        (values, slots): (&'a mut [Lanes], &'a mut Slots),
        buffer: &'a mut Vec<Lanes>,
    ) -> Self {
        let sampled = clip.table.sample(time, buffer);
        let (setup, values) = (rig.setup_values.as_flattened(), values.as_flattened_mut());
        Self { rig, outfit, clip, time, sampled, setup, values, slots }
    }

    /// Applies every strand with the same weight.
    pub fn apply_all(&mut self, weight: Weight) {
        self.blend_numbers(&Mix::even(weight), None);
        self.clip.stepped_strands().for_each(|(_, strand)| self.apply(strand, weight));
        self.blend_deforms(&Mix::even(weight));
    }

    /// For a strand that cannot be mixed: whether it sets its keyed value, the setup one, or neither.
    #[inline]
    fn choice(&self, strand: &Strand, weight: Weight) -> Option<bool> {
        if weight.fading && self.rig.rules.crossfade == Crossfade::BlendModes {
            (weight.base == Base::Setup).then_some(false)
        } else if weight.fading || self.time < strand.start {
            (weight.base != Base::Current).then_some(false)
        } else {
            Some(true)
        }
    }

    fn switch(&mut self, links: &[Link], keyed: Option<bool>) {
        let Some(keyed) = keyed else { return };
        for link in links.iter().filter(|link| !self.outfit.is_frozen(link.target as usize)) {
            self.values[link.target as usize] =
                if keyed { self.sampled[link.lane as usize] } else { self.setup[link.target as usize] };
        }
    }

    #[inline]
    fn key(&self, strand: &Strand) -> u32 {
        whole_number(self.sampled[self.clip.links[strand.links.start as usize].lane as usize])
    }

    /// An attachment strand's placeholder, which is [`NONE`] for an empty key; none before the first key.
    #[inline]
    pub fn placeholder(&self, strand: &Strand) -> Option<u32> {
        (self.time >= strand.start).then(|| self.key(strand))
    }

    /// Shows a placeholder in a slot, or with none the setup placeholder.
    #[inline]
    pub fn show(&mut self, slot: usize, placeholder: Option<u32>) {
        let placeholder = placeholder.unwrap_or_else(|| self.rig.placeholders.setup[slot]);
        self.slots.show(self.rig, slot, self.outfit.shown(placeholder));
    }

    #[inline]
    pub(super) fn key_attachment(&mut self, slot: usize, placeholder: Option<u32>) {
        self.show(slot, placeholder);
        self.slots.states[slot].mark = Mark::Keyed;
    }

    /// Applies one of [`Clip::stepped_strands`].
    pub fn apply(&mut self, strand: &Strand, weight: Weight) {
        let (rig, outfit) = (self.rig, self.outfit);
        match &strand.kind {
            Kind::Ik => {
                let resets = weight.base == Base::Setup || self.time < strand.start && weight.base == Base::First;
                let keyed =
                    if weight.fading || self.time < strand.start { resets.then_some(false) } else { Some(true) };
                self.switch(&self.clip.links(strand)[Kind::IK_NUMBERS..], keyed);
            }
            Kind::Inherit => self.switch(self.clip.links(strand), self.choice(strand, weight)),
            &Kind::Attachment { slot }
                if outfit.active_slots[slot as usize] && self.choice(strand, weight).is_some() =>
            {
                self.key_attachment(slot as usize, self.placeholder(strand));
            }
            Kind::Sequence(sequence) => {
                let weight = Weight { fading: weight.fading && rig.rules.sequences_mix_out, ..weight };
                let Some(keyed) = self.choice(strand, weight) else { return };
                for slot in sequence.followers.slots.iter().map(|&slot| slot as usize) {
                    if sequence.followers.follows(rig, outfit, self.slots, slot) {
                        let count = rig.frame_count(self.slots.states[slot].attachment);
                        let frame =
                            if keyed { sequence.frame(self.key(strand) as usize, self.time, count) } else { NONE };
                        self.slots.states[slot].frame = frame;
                    }
                }
            }
            Kind::DrawOrder(order) => {
                if let Some(keyed) = self.choice(strand, weight) {
                    order.set(keyed.then(|| self.key(strand) as usize), &mut self.slots.order);
                }
            }
            _ => {}
        }
    }
}
