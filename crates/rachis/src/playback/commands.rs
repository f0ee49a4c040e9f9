//! Starting, queueing and clearing entries.

use super::entry::{Clocks, Entry, EntrySettings};
use super::{NoticeKind, Outbox, Playback, Track};
use crate::rig::{Crossfade, NONE, QueueDelay, Rig};

/// An animation to play.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub track: u32,
    /// [`NONE`] for the empty animation.
    pub animation: u32,
    pub looping: bool,
    /// The crossfade's duration after a given animation.
    pub mix_after: &'a dyn Fn(u32) -> f32,
    /// For the empty animation: how long it takes to fade in, after which it leaves the track.
    pub fade_out: Option<f32>,
}

impl Playback {
    /// Makes an animation its track's current entry and drops the queue. Returns the entry's serial.
    pub fn set(&mut self, rig: &Rig, request: Request<'_>) -> u32 {
        let position = self.make_track(request.track);
        let (track, outbox) = (&mut self.tracks[position], &mut self.outbox);
        let replaceable =
            |entry: &Entry| rig.rules.crossfade == Crossfade::BlendModes || entry.animation == request.animation;
        // An entry that never showed is not worth fading from.
        let unseen = track.entries.get(track.current).is_some_and(|entry| !entry.was_applied() && replaceable(entry));
        if unseen {
            let entry = track.entries.remove(track.current);
            outbox.post(NoticeKind::Interrupt, &entry, 0);
            outbox.end(entry);
        }
        let kept = (track.current + usize::from(!unseen)).min(track.entries.len());
        track.entries.drain(kept..).for_each(|queued| outbox.dispose(queued));
        let serial = self.push_entry(rig, position, request);
        let track = &mut self.tracks[position];
        track.promote(kept, !unseen, &mut self.outbox);
        self.holds_stale = true;
        serial
    }

    /// Queues an animation. A delay of zero or less counts back from the end of the entry before.
    pub fn add(&mut self, rig: &Rig, request: Request<'_>, delay: f32) -> u32 {
        let position = self.make_track(request.track);
        let shared_mix = self.tracks[position].entries.last().map_or(0.0, |last| (request.mix_after)(last.animation));
        let serial = self.push_entry(rig, position, request);
        let track = &mut self.tracks[position];
        let delay = match track.entries.len().checked_sub(2).map(|last| &track.entries[last]) {
            _ if delay > 0.0 => delay,
            last => delay_after(rig.rules.queue_delay, last, delay, shared_mix, request.fade_out),
        };
        if track.entries.len() == 1 {
            track.promote(0, true, &mut self.outbox);
            self.holds_stale = true;
        }
        track.entries.last_mut().into_iter().for_each(|entry| entry.settings.delay = delay);
        serial
    }

    /// Removes a track's entries at once, leaving the pose as it is.
    pub fn clear(&mut self, number: u32) {
        if let Some(position) = self.tracks.iter().position(|track| track.number == number) {
            self.tracks.remove(position).end_all(&mut self.outbox);
            self.holds_stale = true;
        }
    }

    pub fn clear_all(&mut self) {
        self.tracks.drain(..).for_each(|mut track| track.end_all(&mut self.outbox));
    }

    fn make_track(&mut self, number: u32) -> usize {
        self.tracks.binary_search_by_key(&number, |track| track.number).unwrap_or_else(|position| {
            self.tracks.reserve_exact(1);
            self.tracks.insert(position, Track { number, entries: Vec::with_capacity(1), current: 0 });
            position
        })
    }

    fn push_entry(&mut self, rig: &Rig, position: usize, request: Request<'_>) -> u32 {
        let entries = &mut self.tracks[position].entries;
        let duration =
            rig.export.animations.get(request.animation as usize).map_or(0.0, |animation| animation.duration);
        let mix_duration = request.fade_out.or_else(|| entries.last().map(|last| (request.mix_after)(last.animation)));
        let mut settings =
            EntrySettings::new(duration, request.looping && request.animation != NONE, mix_duration.unwrap_or(0.0));
        settings.track_end = request.fade_out.unwrap_or(settings.track_end);
        self.next_serial = self.next_serial.wrapping_add(1);
        if entries.len() < 4 {
            entries.reserve_exact(1);
        }
        entries.push(Entry {
            settings,
            serial: self.next_serial,
            track: request.track,
            animation: request.animation,
            previous: Clocks::NEVER,
            applied: Clocks::NEVER,
            loops_hint: 0.0,
            interrupted_at: 1.0,
            has_weight: false,
            keeps_holds: false,
            memory: self.outbox.spare.pop().unwrap_or_default(),
        });
        self.next_serial
    }
}

/// Resolves a delay of zero or less. `fade_out` replaces `shared_mix` for the empty animation.
fn delay_after(rule: QueueDelay, last: Option<&Entry>, delay: f32, shared_mix: f32, fade_out: Option<f32>) -> f32 {
    let Some(last) = last else { return 0.0 };
    let completion = last.next_completion() as f32;
    match rule {
        QueueDelay::SkipsEmpty if last.duration() == 0.0 => last.settings.track_time as f32,
        QueueDelay::SkipsEmpty => delay + completion - shared_mix - fade_out.unwrap_or(0.0),
        QueueDelay::Signed => delay + completion - fade_out.unwrap_or(shared_mix),
        QueueDelay::Clamped => {
            let delay = (delay + completion - shared_mix).max(0.0);
            fade_out.map_or(delay, |fade_out| (delay + shared_mix - fade_out).max(0.0))
        }
    }
}

impl Track {
    /// Makes the entry at `position` the current one, fading from the entry before it.
    pub(super) fn promote(&mut self, position: usize, interrupts: bool, outbox: &mut Outbox) {
        self.current = position;
        if let [earlier @ .., from, to] = &mut self.entries[..=position] {
            if interrupts {
                outbox.post(NoticeKind::Interrupt, from, 0);
            }
            to.settings.mix_time = 0.0;
            to.interrupted_at = if earlier.is_empty() { 1.0 } else { from.mix() };
            from.memory.turns.clear();
        }
        outbox.post(NoticeKind::Start, &self.entries[position], 0);
    }

    pub(super) fn end_all(&mut self, outbox: &mut Outbox) {
        outbox.end(self.entries.remove(self.current));
        self.entries.drain(self.current..).for_each(|queued| outbox.dispose(queued));
        self.entries.drain(..).rev().for_each(|fading| outbox.end(fading));
    }
}
