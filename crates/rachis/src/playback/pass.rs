//! Applies one entry that is mixed with others.

use super::{Entry, Stage};
use crate::pose::{Mark, Pose};
use crate::rig::{Crossfade, NONE};
use crate::timeline::{Applier, Base, Clip, Hold, Kind, Mix, Strand, Weight};

/// How one entry is applied in this frame.
#[derive(Clone, Copy)]
pub(super) struct Pass {
    pub alpha: f32,
    /// The weight of held strands.
    pub held_alpha: f32,
    /// How far the next entry has faded in; none for a current entry.
    pub faded: Option<f32>,
    pub additive: bool,
    /// What a strand is mixed with if something else has keyed its property before it.
    pub overlay: Base,
    /// Whether every strand is mixed with `overlay`, whatever its hold says.
    pub ignores_holds: bool,
}

impl Pass {
    #[inline]
    fn weights<'a>(&self, holds: &'a [Hold], released: &'a dyn Fn(usize) -> f32) -> Mix<'a> {
        let plain =
            Weight { base: self.overlay, alpha: self.alpha, additive: self.additive, fading: self.faded.is_some() };
        Mix { plain, holds: if self.ignores_holds { &[] } else { holds }, held_alpha: self.held_alpha, released }
    }

    /// Whether a draw order strand is left out altogether.
    fn skips_order(&self, entry: &Entry, strand: &Strand, hold: Hold) -> bool {
        let past_threshold = self.faded.is_some_and(|faded| faded >= entry.settings.mix_draw_order_threshold);
        past_threshold
            && !hold.is_held()
            && hold.base() == Base::Current
            && matches!(&strand.kind, Kind::DrawOrder(order) if !order.is_folder())
    }
}

/// How far the entry that a hold names has faded in.
fn released(later: &[Entry]) -> impl Fn(usize) -> f32 {
    |release| later.get(release - 1).map_or(0.0, Entry::mix)
}

/// Whether any strand of a fading entry has weight.
pub(super) fn weighs(entry: &Entry, later: &[Entry], clip: &Clip, pass: Pass) -> bool {
    let (mut strands, released) = ((0..).zip(&clip.strands), released(later));
    let mix = pass.weights(&entry.memory.holds, &released);
    strands
        .any(|(number, strand)| mix.weight(number).alpha != 0.0 && !pass.skips_order(entry, strand, mix.hold(number)))
}

/// Applies an entry with the weight of each strand.
pub(super) fn mix(stage: &mut Stage<'_>, (entry, later): (&mut Entry, &[Entry]), clip: &Clip, now: f32, pass: Pass) {
    let Some(Pose { values, slots }) = stage.pose.as_deref_mut() else { return };
    let (rig, outfit, settings) = (stage.rig, stage.outfit, entry.settings);
    let by_modes = rig.rules.crossfade == Crossfade::BlendModes;
    let mut applier =
        Applier::new((rig, outfit), (clip, entry.key_time(clip, now)), (values, slots), &mut stage.scratch.sampled);
    let (released, steady_rotation) = (released(later), !settings.shortest_rotation && !pass.additive);
    let mix = pass.weights(&entry.memory.holds, &released);
    applier.blend_numbers(&mix, steady_rotation.then_some(&mut entry.memory.turns));
    let keeps = |threshold: f32| pass.faded.is_none_or(|faded| faded < threshold);
    for (number, strand) in clip.stepped_strands() {
        let weight @ Weight { base, fading, .. } = mix.weight(number);
        match &strand.kind {
            &Kind::Attachment { slot } if outfit.active_slots[slot as usize] && !(fading && pass.ignores_holds) => {
                let stays =
                    keeps(settings.mix_attachment_threshold) && weight.alpha >= settings.alpha_attachment_threshold;
                if by_modes {
                    attach_by_modes(
                        &mut applier,
                        strand,
                        slot as usize,
                        if fading { base } else { pass.overlay },
                        stays,
                    );
                } else {
                    attach(&mut applier, strand, slot as usize, base, stays);
                }
                if applier.slots.states[slot as usize].mark == Mark::Fading {
                    stage.scratch.fading_slots.push(slot as usize);
                }
            }
            Kind::DrawOrder(order) if fading => {
                let hold = mix.hold(number);
                let allowed = if by_modes { base == Base::Setup } else { base != Base::Current && !order.is_folder() };
                let shows = allowed && keeps(settings.mix_draw_order_threshold);
                if hold.is_held() || hold.base() != Base::Current || keeps(settings.mix_draw_order_threshold) {
                    applier.apply(strand, Weight { fading: !shows, ..weight });
                }
            }
            _ => applier.apply(strand, weight),
        }
    }
    applier.blend_deforms(&mix);
}

/// An attachment that does not stay is still shown until all tracks are applied, so that deform keys find it.
fn attach_by_modes(applier: &mut Applier<'_>, strand: &Strand, slot: usize, base: Base, stays: bool) {
    let placeholder = applier.placeholder(strand);
    let shows = placeholder.is_some() || base != Base::Current;
    if shows {
        applier.show(slot, placeholder);
    }
    let mark = &mut applier.slots.states[slot].mark;
    *mark = match *mark {
        _ if shows && stays => Mark::Keyed,
        Mark::Untouched => Mark::Fading,
        other => other,
    };
}

/// The same, but an attachment that does not stay never displaces one that does.
fn attach(applier: &mut Applier<'_>, strand: &Strand, slot: usize, base: Base, stays: bool) {
    let placeholder = applier.placeholder(strand).filter(|&placeholder| stays || placeholder != NONE);
    if !stays && applier.slots.states[slot].mark == Mark::Keyed || placeholder.is_none() && base == Base::Current {
        return;
    }
    applier.show(slot, placeholder);
    if stays || placeholder.is_some() {
        applier.slots.states[slot].mark = if stays { Mark::Keyed } else { Mark::Fading };
    }
}
