//! Moves the clocks of entries, and starts and ends those whose time has come.

use super::{Outbox, Playback, Track};
use crate::rig::{Crossfade, Rules};

impl Playback {
    #[inline]
    pub fn advance(&mut self, rules: &Rules, seconds: f32) {
        let seconds = seconds * self.time_scale;
        let mut changed = false;
        for track in &mut self.tracks {
            changed |= track.advance(rules, seconds, &mut self.outbox);
        }
        if changed {
            self.tracks.retain(|track| !track.entries.is_empty());
            self.holds_stale = true;
        }
    }
}

impl Track {
    /// Returns whether an entry started or ended.
    #[inline]
    fn advance(&mut self, rules: &Rules, seconds: f32, outbox: &mut Outbox) -> bool {
        let (next_delay, position) = (self.entries.get(self.current + 1).map(|next| next.settings.delay), self.current);
        let current = &mut self.entries[position];
        current.previous = current.applied;
        let mut own_seconds = seconds * current.settings.time_scale;
        if current.settings.delay > 0.0 {
            current.settings.delay -= own_seconds;
            if current.settings.delay > 0.0 {
                return false;
            }
            own_seconds = -std::mem::take(&mut current.settings.delay);
        }
        current.settings.track_time += f64::from(own_seconds);
        match next_delay.map(|delay| current.previous.track as f32 - delay) {
            Some(overdue) if overdue >= 0.0 => self.start_next(overdue.into(), seconds, outbox),
            None if position == 0 && current.previous.track as f32 >= current.settings.track_end => {
                self.end_all(outbox)
            }
            _ => return position > 0 && self.advance_fades(rules, seconds, outbox),
        }
        true
    }

    /// `overdue` is how far the current entry has played past the next one's start.
    fn start_next(&mut self, overdue: f64, seconds: f32, outbox: &mut Outbox) {
        let pace = f64::from(self.entries[self.current].settings.time_scale);
        let next = &mut self.entries[self.current + 1].settings;
        next.delay = 0.0;
        if pace != 0.0 {
            next.track_time += (overdue / pace + f64::from(seconds)) * f64::from(next.time_scale);
        }
        self.promote(self.current + 1, true, outbox);
        self.entries[1..=self.current].iter_mut().for_each(|entry| entry.settings.mix_time += seconds);
    }

    /// Advances the crossfades, oldest first. Returns whether an entry ended.
    fn advance_fades(&mut self, rules: &Rules, seconds: f32, outbox: &mut Outbox) -> bool {
        let (fading_before, mut all_finished, mut position) = (self.current, true, 0);
        while position < self.current {
            let [from, to, ..] = &mut self.entries[position..] else { break };
            from.previous = from.applied;
            let begun = if rules.mix_ends_when_applied { to.was_applied() } else { to.settings.mix_time > 0.0 };
            if !(begun && to.settings.mix_time >= to.settings.mix_duration) {
                from.settings.track_time += f64::from(seconds * from.settings.time_scale);
                to.settings.mix_time += seconds;
                all_finished = false;
            } else if !from.has_weight || to.settings.mix_duration == 0.0 {
                to.interrupted_at = from.interrupted_at;
                if !from.has_weight && rules.crossfade == Crossfade::ComputedHolds {
                    self.entries[position + 1..self.current].iter_mut().for_each(|entry| entry.keeps_holds = true);
                }
                outbox.end(self.entries.remove(position));
                self.current -= 1;
                continue;
            }
            position += 1;
        }
        if all_finished {
            self.entries.drain(..std::mem::take(&mut self.current)).rev().for_each(|entry| outbox.end(entry));
        }
        self.current != fading_before
    }
}
