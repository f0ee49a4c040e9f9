//! Finds the events, completions and physics resets that an entry has passed since it was last applied.

use super::entry::{Clocks, Entry};
use super::{NoticeKind, Outbox};
use crate::pose::Motion;
use crate::rig::{Outfit, Rules};
use crate::timeline::Clip;
use std::ops::Range;

/// The keys after `from` and up to `to`, which wraps around the end if it is earlier.
fn passed<T>(keys: &[T], time_of: impl Fn(&T) -> f32, from: f32, to: f32) -> [Range<usize>; 2] {
    let after = |time: f32| keys.partition_point(|key| time_of(key) <= time);
    if from > to { [after(from)..keys.len(), 0..after(to)] } else { [after(from)..after(to), 0..0] }
}

impl Entry {
    /// The time that its keys are sampled at.
    #[inline]
    pub(crate) fn key_time(&self, clip: &Clip, animation_time: f32) -> f32 {
        if self.settings.reverse { clip.duration - animation_time } else { animation_time }
    }

    pub(super) fn reset_physics(&self, clip: &Clip, now: f32, outfit: &Outfit, motion: &mut Motion) {
        for (constraint, times) in &clip.resets {
            if passed(times, |&time| time, self.previous.animation, self.key_time(clip, now))
                .iter()
                .any(|keys| !keys.is_empty())
            {
                motion.reset(*constraint, |constraint| outfit.solved_constraints.contains(&constraint));
            }
        }
    }

    /// Posts its completion, between the events of the loop that ended and those of the next.
    pub(super) fn post_notices(&self, rules: &Rules, clip: &Clip, now: f32, fires_events: bool, outbox: &mut Outbox) {
        let (settings, last) = (&self.settings, self.previous);
        let keys = match settings.reverse {
            false if fires_events => passed(&clip.events, |key| key.time, last.animation, now),
            true if fires_events && rules.reverse_events => {
                let before = |time: f32| clip.events.partition_point(|key| key.time < clip.duration - time);
                let (from, to) = (before(last.animation), before(now));
                if last.animation <= now { [to..from, 0..0] } else { [0..from, to..clip.events.len()] }
            }
            _ => [0..0, 0..0],
        };
        let split = if settings.reverse {
            self.duration() - self.within_loop(last.track)
        } else {
            self.within_loop(last.track)
        };
        let mut completion = self.has_completed(rules, last, now);
        for index in keys.into_iter().flatten() {
            let time = clip.events[index].time;
            if (f64::from(time) < split) != settings.reverse && std::mem::take(&mut completion) {
                outbox.post(NoticeKind::Complete, self, 0);
            }
            if (settings.animation_start..=settings.animation_end).contains(&time) {
                outbox.post(NoticeKind::Event, self, index as u32);
            }
        }
        if completion {
            outbox.post(NoticeKind::Complete, self, 0);
        }
    }

    fn has_completed(&self, rules: &Rules, last: Clocks, now: f32) -> bool {
        let track_time = self.settings.track_time;
        match () {
            () if !self.settings.looping => {
                now >= self.settings.animation_end && last.animation < self.settings.animation_end
            }
            () if self.duration() == 0.0 => true,
            () if rules.counts_cycles => self.loops(track_time) > self.loops(last.track).max(0.0),
            () => self.within_loop(last.track) > self.within_loop(track_time),
        }
    }
}
