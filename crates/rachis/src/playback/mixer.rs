//! Applies the tracks to a pose: each entry with the weights that its crossfade policy gives it.

use super::entry::{Clocks, Entry};
use super::pass::{Pass, mix, weighs};
use super::{Outbox, Playback, Track};
use crate::math::Lanes;
use crate::pose::{Mark, Motion, Pose};
use crate::rig::{Crossfade, Outfit, Rig};
use crate::timeline::{Applier, Base, Clip, Clips};

/// Working memory, which any number of instances can take turns with.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    pub(super) sampled: Vec<Lanes>,
    owners: Vec<u32>,
    /// The slots that have been marked [`Mark::Fading`] in this frame.
    pub(super) fading_slots: Vec<usize>,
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
        while let Some((slot, pose)) = stage.scratch.fading_slots.pop().zip(stage.pose.as_mut()) {
            if pose.slots.states[slot].mark == Mark::Fading {
                pose.slots.show(stage.rig, slot, stage.outfit.shown(stage.rig.placeholders.setup[slot]));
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
            let (clip, now) = (stage.clips.get(stage.rig, entry.animation), entry.now());
            if !pass.ignores_holds {
                entry.has_weight = weighs(entry, later, clip, pass);
            }
            mix(stage, (entry, later), clip, now, pass);
            let fires_events = later[0].mix() < entry.settings.event_threshold;
            entry.conclude(stage, clip, now, (later[0].settings.mix_duration > 0.0).then_some((fires_events, outbox)));
        }

        let (alpha, lowest) = (self.alpha(), self.number == 0);
        let entry = &mut self.entries[self.current];
        let (clip, now) = (stage.clips.get(stage.rig, entry.animation), entry.now());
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
