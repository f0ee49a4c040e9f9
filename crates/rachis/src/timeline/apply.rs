//! Blends a sampled clip into a pose.

use super::clip::{Clip, Kind, Link, Strand};
use super::discrete::Deform;
use super::turn::Turn;
use crate::math::{Lanes, sign};
use crate::pose::{Mark, Slots};
use crate::rig::{Crossfade, NONE, Outfit, Rig};

/// What a strand's values are mixed with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Base {
    /// The setup pose: nothing has keyed this property yet in this frame.
    #[default]
    Setup,
    /// The current pose, which before the first key is drawn toward the setup pose.
    First,
    /// The current pose, which before the first key is left alone.
    Current,
}

/// How strongly, and in which way, a strand is applied.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Weight {
    pub base: Base,
    pub alpha: f32,
    pub additive: bool,
    /// Whether its entry is being mixed out.
    pub fading: bool,
}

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
        let sampled = clip.table.sample(time.max(0.0), buffer);
        let (setup, values) = (rig.setup_values.as_flattened(), values.as_flattened_mut());
        Self { rig, outfit, clip, time, sampled, setup, values, slots }
    }

    /// Applies one strand.
    #[inline(always)]
    pub fn apply(&mut self, strand: &Strand, weight: Weight) {
        // Most strands that are not rotations are these, which are worth inlining.
        if matches!(strand.kind, Kind::Relative) && !weight.additive {
            return self
                .mix(strand, self.clip.links(strand), weight, |base, keyed, _| base + (keyed - base) * weight.alpha);
        }
        self.apply_any(strand, weight);
    }

    pub(super) fn apply_any(&mut self, strand: &Strand, weight: Weight) {
        let weight = Weight { additive: weight.additive && strand.adds, ..weight };
        let Weight { alpha, additive, fading, .. } = weight;
        let links = self.clip.links(strand);
        match strand.kind {
            Kind::Rotate { end } if self.rig.rules.short_rotation => self.rotate_short_way(strand, end, weight),
            Kind::Rotate { .. } | Kind::Relative => {
                self.mix(strand, links, weight, |base, keyed, setup| {
                    base + (keyed - if additive { setup } else { base }) * alpha
                });
            }
            Kind::Absolute => self.mix(strand, links, weight, |base, keyed, _| {
                base + (keyed - if additive { 0.0 } else { base }) * alpha
            }),
            Kind::Color => {
                self.mix(strand, links, weight, |base, keyed, _| (base + (keyed - base) * alpha).clamp(0.0, 1.0))
            }
            Kind::Scale if additive && alpha != 1.0 && !self.rig.rules.adds_scale_linearly => {
                self.mix(strand, links, weight, |base, keyed, setup| match fading {
                    true => base + (keyed.abs() * sign(base) - setup) * alpha,
                    false => (base.abs() + (keyed.abs() - setup.abs()) * alpha) * sign(keyed),
                });
            }
            // A scale never passes through zero: it takes the sign of the entry that is coming in.
            Kind::Scale => self.mix(strand, links, weight, |base, keyed, setup| {
                let (from, to) = match () {
                    () if additive => return base + (keyed - setup) * alpha,
                    () if alpha == 1.0 => return keyed,
                    () if fading => (base, keyed.abs() * sign(base)),
                    () => (base.abs() * sign(keyed), keyed),
                };
                from + (to - from) * alpha
            }),
            Kind::Ik => {
                self.mix(strand, &links[..2], weight, |base, keyed, _| base + (keyed - base) * alpha);
                let resets = weight.base == Base::Setup || self.time < strand.start && weight.base == Base::First;
                self.switch(
                    &links[2..],
                    if fading || self.time < strand.start { resets.then_some(false) } else { Some(true) },
                );
            }
            Kind::Inherit => self.switch(links, self.choice(strand, weight)),
            _ => self.apply_discrete(strand, weight),
        }
    }

    /// Sets each linked number to `blend(base, keyed, setup)`, or before the first key does what the base asks.
    #[inline(always)]
    fn mix(&mut self, strand: &Strand, links: &[Link], weight: Weight, blend: impl Fn(f32, f32, f32) -> f32) {
        for link in links.iter().filter(|link| !self.outfit.is_frozen(link.target as usize)) {
            let (value, setup) = (&mut self.values[link.target as usize], self.setup[link.target as usize]);
            let base = if weight.base == Base::Setup { setup } else { *value };
            *value = match weight.base {
                _ if self.time >= strand.start => blend(base, self.sampled[link.lane as usize], setup),
                Base::First => base + (setup - base) * weight.alpha,
                Base::Setup | Base::Current => base,
            };
        }
    }

    fn rotate_short_way(&mut self, strand: &Strand, end: f32, weight: Weight) {
        let (rig, links) = (self.rig, self.clip.links(strand));
        if self.time < strand.start && weight.base == Base::First && !self.outfit.is_frozen(links[0].target as usize) {
            let (rotation, setup) = (&mut self.values[links[0].target as usize], self.setup[links[0].target as usize]);
            return *rotation += rig.wrap(setup - *rotation) * weight.alpha;
        }
        let from_setup = weight.additive || weight.base == Base::Setup;
        let literal = from_setup && self.time >= end;
        self.mix(strand, links, weight, |base, keyed, setup| {
            let turn = keyed - if from_setup { setup } else { base };
            base + if literal { turn } else { rig.wrap(turn) } * weight.alpha
        });
    }

    /// Applies a rotation so that it keeps turning the way that it began to, however the two angles move.
    #[inline]
    pub fn rotate_steadily(&mut self, strand: &Strand, weight: Weight, turn: &mut Turn, first_frame: bool) {
        let link = self.clip.links(strand)[0];
        let started = self.time >= strand.start;
        if weight.alpha == 1.0 || !started && weight.base != Base::First || self.outfit.is_frozen(link.target as usize)
        {
            return self.apply_any(strand, Weight { fading: false, ..weight });
        }
        let (rotation, setup) = (&mut self.values[link.target as usize], self.setup[link.target as usize]);
        let from = if weight.base == Base::Setup { setup } else { *rotation };
        let to = if started { self.sampled[link.lane as usize] } else { setup };
        let mixed = from + turn.follow(&self.rig.rules, self.rig.wrap(to - from), first_frame) * weight.alpha;
        *rotation = if self.rig.rules.short_rotation { self.rig.wrap(mixed) } else { mixed };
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
    fn lane(&self, strand: &Strand, number: usize) -> f32 {
        self.sampled[self.clip.links[strand.links.start as usize + number].lane as usize]
    }

    /// An attachment strand's placeholder, which is [`NONE`] for an empty key; none before the first key.
    #[inline]
    pub fn placeholder(&self, strand: &Strand) -> Option<u32> {
        (self.time >= strand.start).then(|| self.lane(strand, 0) as i32 as u32)
    }

    /// Shows a placeholder in a slot, or with none the setup placeholder.
    #[inline]
    pub fn show(&mut self, slot: usize, placeholder: Option<u32>) {
        let placeholder = placeholder.unwrap_or_else(|| self.rig.placeholders.setup[slot]);
        self.slots.show(self.rig, slot, self.outfit.shown(placeholder));
    }

    #[inline]
    pub(super) fn apply_discrete(&mut self, strand: &Strand, weight: Weight) {
        let (rig, outfit) = (self.rig, self.outfit);
        match &strand.kind {
            &Kind::Attachment { slot }
                if outfit.active_slots[slot as usize] && self.choice(strand, weight).is_some() =>
            {
                self.show(slot as usize, self.placeholder(strand));
                self.slots.states[slot as usize].mark = Mark::Keyed;
            }
            Kind::Deform(deform) => {
                for slot in deform.followers.slots.iter().map(|&slot| slot as usize) {
                    if !deform.followers.follows(rig, outfit, self.slots, slot) {
                        continue;
                    }
                    if self.time >= strand.start {
                        deform.blend(
                            self.lane(strand, 0) as usize,
                            self.lane(strand, 1),
                            weight,
                            self.slots.deform_mut(slot),
                        );
                    } else {
                        Deform::fade(weight, self.slots.deform_mut(slot));
                    }
                }
            }
            Kind::Sequence(sequence) => {
                let weight = Weight { fading: weight.fading && rig.rules.sequences_mix_out, ..weight };
                let Some(keyed) = self.choice(strand, weight) else { return };
                for slot in sequence.followers.slots.iter().map(|&slot| slot as usize) {
                    if sequence.followers.follows(rig, outfit, self.slots, slot) {
                        let count = rig.frame_count(self.slots.states[slot].attachment);
                        let frame =
                            if keyed { sequence.frame(self.lane(strand, 0) as usize, self.time, count) } else { NONE };
                        self.slots.states[slot].frame = frame;
                    }
                }
            }
            Kind::DrawOrder(order) => {
                if let Some(keyed) = self.choice(strand, weight) {
                    order.set(keyed.then(|| self.lane(strand, 0) as usize), &mut self.slots.order);
                }
            }
            _ => {}
        }
    }
}
