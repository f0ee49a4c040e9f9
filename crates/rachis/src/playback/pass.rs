//! Applies one entry that is mixed with others, strand by strand.

use super::holds::Hold;
use super::{Entry, Stage};
use crate::pose::{Mark, Pose};
use crate::rig::{Crossfade, NONE};
use crate::timeline::{Applier, Base, Clip, Kind, Strand, Turn, Weight};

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
    fn alpha(&self, hold: Hold, later: &[Entry]) -> f32 {
        match (hold.held, usize::from(hold.release).checked_sub(1).and_then(|release| later.get(release))) {
            (false, _) => self.alpha,
            (true, None) => self.held_alpha,
            (true, Some(release)) => self.held_alpha * (1.0 - release.mix()),
        }
    }

    /// Whether a draw order strand is left out altogether.
    fn skips_order(&self, entry: &Entry, strand: &Strand, hold: Hold) -> bool {
        let past_threshold = self.faded.is_some_and(|faded| faded >= entry.settings.mix_draw_order_threshold);
        past_threshold
            && !hold.held
            && hold.base == Base::Current
            && matches!(&strand.kind, Kind::DrawOrder(order) if !order.is_folder())
    }
}

/// Whether any strand of a fading entry has weight.
pub(super) fn weighs(entry: &Entry, later: &[Entry], clip: &Clip, pass: Pass) -> bool {
    let mut strands = clip.strands.iter().zip(&entry.memory.holds);
    strands.any(|(strand, &hold)| pass.alpha(hold, later) != 0.0 && !pass.skips_order(entry, strand, hold))
}

/// Applies an entry strand by strand.
pub(super) fn mix(stage: &mut Stage<'_>, (entry, later): (&mut Entry, &[Entry]), clip: &Clip, now: f32, pass: Pass) {
    let Some(Pose { values, slots }) = stage.pose.as_deref_mut() else { return };
    let (rig, outfit, settings) = (stage.rig, stage.outfit, entry.settings);
    let by_modes = rig.rules.crossfade == Crossfade::BlendModes;
    let mut applier =
        Applier::new((rig, outfit), (clip, entry.key_time(clip, now)), (values, slots), &mut stage.scratch.sampled);
    let steady_rotation = !settings.shortest_rotation && !pass.additive;
    let first_frame = entry.memory.turns.is_empty();
    if steady_rotation && first_frame {
        entry.memory.turns.resize(clip.rotation_count, Turn::new(&rig.rules));
    }
    let mut turns = entry.memory.turns.iter_mut();
    let fading = pass.faded.is_some();
    let keeps = |threshold: f32| pass.faded.is_none_or(|faded| faded < threshold);
    for (strand, &hold) in clip.strands.iter().zip(&entry.memory.holds) {
        let hold = if pass.ignores_holds { Hold { base: Base::Current, held: false, release: 0 } } else { hold };
        let base = if hold.base == Base::Current { pass.overlay } else { hold.base };
        let weight = Weight { base, alpha: pass.alpha(hold, later), additive: pass.additive, fading };
        match &strand.kind {
            Kind::Rotate { .. } if steady_rotation => {
                turns.next().into_iter().for_each(|turn| applier.rotate_steadily(strand, weight, turn, first_frame));
            }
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
            }
            Kind::DrawOrder(order) if fading => {
                let allowed = if by_modes { base == Base::Setup } else { base != Base::Current && !order.is_folder() };
                let shows = allowed && keeps(settings.mix_draw_order_threshold);
                if hold.held || hold.base != Base::Current || keeps(settings.mix_draw_order_threshold) {
                    applier.apply(strand, Weight { fading: !shows, ..weight });
                }
            }
            _ => applier.apply(strand, weight),
        }
    }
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
