//! Applies the tracks to a pose: each entry with the weights that its crossfade policy gives it.

use super::entry::{Clocks, Entry};
use super::holds::Hold;
use super::{Outbox, Playback, Track};
use crate::math::Lanes;
use crate::pose::{Mark, Motion, Pose};
use crate::rig::{Crossfade, NONE, Outfit, Rig};
use crate::timeline::{Applier, Base, Clip, Clips, Kind, Strand, Turn, Weight};

/// Working memory, which any number of instances can take turns with.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    sampled: Vec<Lanes>,
    owners: Vec<u32>,
}

/// What tracks are applied to.
pub(crate) struct Stage<'a> {
    pub rig: &'a Rig,
    pub clips: &'a Clips,
    pub outfit: &'a Outfit,
    /// None keeps time and fires events without posing.
    pub pose: Option<&'a mut Pose>,
    pub motion: &'a mut Motion,
    pub scratch: &'a mut Scratch,
}

/// How one entry is applied in this frame.
#[derive(Clone, Copy)]
struct Pass {
    alpha: f32,
    /// The weight of held strands.
    held_alpha: f32,
    /// How far the next entry has faded in; none for a current entry.
    faded: Option<f32>,
    additive: bool,
    /// What a strand is mixed with if something else has keyed its property before it.
    overlay: Base,
    /// Whether every strand is mixed with `overlay`, whatever its hold says.
    ignores_holds: bool,
}

impl Playback {
    #[inline]
    pub fn apply(&mut self, stage: &mut Stage<'_>) {
        let solo = match &self.tracks[..] {
            [track] => track.number == 0 && track.current == 0 && track.alpha() == 1.0,
            tracks => tracks.is_empty(),
        };
        if !solo {
            if self.holds_stale {
                self.refresh_holds(stage.rig, stage.clips, &mut stage.scratch.owners);
            }
            stage
                .pose
                .iter_mut()
                .flat_map(|pose| &mut pose.slots.states)
                .for_each(|slot| slot.mark = slot.mark.min(Mark::Untouched));
        }
        for track in &mut self.tracks {
            if track.entries[track.current].settings.delay <= 0.0 {
                track.apply(stage, &mut self.outbox);
            }
        }
        if let Some(pose) = stage.pose.as_mut().filter(|_| !solo) {
            for slot in 0..pose.slots.states.len() {
                if pose.slots.states[slot].mark == Mark::Fading {
                    pose.slots.show(stage.rig, slot, stage.outfit.shown(stage.rig.placeholders.setup[slot]));
                }
            }
        }
    }
}

impl Track {
    /// The weight of the current entry.
    #[inline]
    pub fn alpha(&self) -> f32 {
        let current = &self.entries[self.current];
        match self.entries.len() {
            _ if self.current > 0 => current.settings.alpha * current.mix(),
            1 if current.settings.track_time as f32 >= current.settings.track_end => 0.0,
            _ => current.settings.alpha,
        }
    }

    #[inline]
    fn apply(&mut self, stage: &mut Stage<'_>, outbox: &mut Outbox) {
        for position in 0..self.current {
            let pass = self.fading_pass(stage.rig, position);
            let [entry, later @ ..] = &mut self.entries[position..] else { continue };
            let (clip, now) = (stage.clips.get(stage.rig, entry.animation), entry.animation_time());
            if !pass.ignores_holds {
                entry.has_weight = weighs(entry, later, clip, pass);
            }
            mix(stage, (entry, later), clip, now, pass);
            let fires_events = later[0].mix() < entry.settings.event_threshold;
            entry.conclude(stage, clip, now, (later[0].settings.mix_duration > 0.0).then_some((fires_events, outbox)));
        }

        let (alpha, lowest) = (self.alpha(), self.number == 0);
        let entry = &mut self.entries[self.current];
        let (clip, now) = (stage.clips.get(stage.rig, entry.animation), entry.animation_time());
        if lowest && alpha == 1.0 {
            if let Some(Pose { values, slots }) = stage.pose.as_deref_mut() {
                let sampled = &mut stage.scratch.sampled;
                Applier::new((stage.rig, stage.outfit), (clip, entry.key_time(clip, now)), (values, slots), sampled)
                    .replace_all();
            }
        } else {
            let by_modes = stage.rig.rules.crossfade == Crossfade::BlendModes;
            let (overlay, additive) =
                if by_modes && lowest { (Base::First, false) } else { (Base::Current, entry.settings.additive) };
            let pass =
                Pass { alpha, held_alpha: alpha, faded: None, additive, overlay, ignores_holds: by_modes && additive };
            mix(stage, (entry, &[]), clip, now, pass);
        }
        entry.conclude(stage, clip, now, Some((true, outbox)));
    }

    /// The weights of the entry at `position`, which is fading out.
    fn fading_pass(&self, rig: &Rig, position: usize) -> Pass {
        let (from, to) = (&self.entries[position], &self.entries[position + 1]);
        let (faded, cut) = (to.mix(), to.settings.mix_duration == 0.0);
        if rig.rules.crossfade == Crossfade::ComputedHolds {
            let full = from.settings.alpha * if position > 0 { from.mix() } else { 1.0 };
            let (alpha, uncovered) = (full * (1.0 - faded), 1.0 - faded * to.settings.alpha);
            let held_alpha = if uncovered > 0.0 { alpha / uncovered } else { full };
            let additive = from.settings.additive;
            return Pass {
                alpha,
                held_alpha,
                faded: Some(faded),
                additive,
                overlay: Base::Current,
                ignores_holds: false,
            };
        }
        let (overlay, additive) = match (self.number, cut) {
            (0, true) => (Base::Setup, false),
            (0, false) => (Base::First, false),
            (_, true) => (Base::Current, self.entries[self.current].settings.additive),
            (_, false) => (Base::Current, from.settings.additive),
        };
        let held_alpha = from.settings.alpha * to.interrupted_at;
        Pass {
            alpha: held_alpha * (1.0 - faded),
            held_alpha,
            faded: Some(faded),
            additive,
            overlay,
            ignores_holds: additive,
        }
    }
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
fn weighs(entry: &Entry, later: &[Entry], clip: &Clip, pass: Pass) -> bool {
    let mut strands = clip.strands.iter().zip(&entry.memory.holds);
    strands.any(|(strand, &hold)| pass.alpha(hold, later) != 0.0 && !pass.skips_order(entry, strand, hold))
}

/// Applies an entry strand by strand.
fn mix(stage: &mut Stage<'_>, (entry, later): (&mut Entry, &[Entry]), clip: &Clip, now: f32, pass: Pass) {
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
                match by_modes {
                    true => attach_by_modes(
                        &mut applier,
                        strand,
                        slot as usize,
                        if fading { base } else { pass.overlay },
                        stays,
                    ),
                    false => attach(&mut applier, strand, slot as usize, base, stays),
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

impl Entry {
    /// Reports what it has passed, with whether events fire, and notes that it was applied.
    #[inline]
    fn conclude(&mut self, stage: &mut Stage<'_>, clip: &Clip, now: f32, notices: Option<(bool, &mut Outbox)>) {
        if !clip.resets.is_empty() {
            self.reset_physics(clip, now, stage.outfit, stage.motion);
        }
        if let Some((fires_events, outbox)) = notices.filter(|(_, outbox)| outbox.open) {
            self.post_notices(&stage.rig.rules, clip, now, fires_events, outbox);
        }
        self.applied = Clocks { track: self.settings.track_time, animation: now };
    }
}
