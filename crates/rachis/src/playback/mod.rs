//! Tracks, queues, crossfades and events.
//!
//! This is a pure state machine: it queues what has happened, and the runtime calls the listeners.

mod advance;
mod commands;
mod entry;
mod events;
mod holds;
mod mixer;
mod pass;

pub(crate) use commands::Request;
pub use entry::{Entry, EntrySettings, MixCurve};
pub(crate) use mixer::{Scratch, Stage};

use std::collections::VecDeque;

/// What happens to an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NoticeKind {
    /// It became its track's current entry.
    Start,
    /// Another entry took its place. It may still be fading out.
    Interrupt,
    /// It will never be applied again.
    End,
    /// It is about to become invalid. This is every entry's last notice.
    Dispose,
    /// It reached its end, or the end of a loop.
    Complete,
    /// It passed an event key.
    Event,
}

/// A notice that waits for its listeners.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pending {
    pub kind: NoticeKind,
    pub serial: u32,
    pub track: u32,
    pub animation: u32,
    /// For an event, its position among the animation's event keys.
    pub event: u32,
}

/// The entries of one track.
#[derive(Clone, Debug)]
pub(crate) struct Track {
    pub number: u32,
    /// Those fading out, oldest first; then the current one; then the queued ones.
    pub entries: Vec<Entry>,
    pub current: usize,
}

#[derive(Debug)]
pub(crate) struct Playback {
    /// The tracks that have entries, by rising number.
    pub tracks: Vec<Track>,
    pub time_scale: f32,
    pub outbox: Outbox,
    next_serial: u32,
    /// Whether entries have started or ended since their holds were worked out.
    holds_stale: bool,
}

/// Notices, and the entries that have left their tracks but stay readable until their last notice.
#[derive(Debug, Default)]
pub(crate) struct Outbox {
    /// Whether anyone listens. If not, nothing is queued.
    pub open: bool,
    pub pending: VecDeque<Pending>,
    retired: Vec<Entry>,
    /// The mixing memory of disposed entries, for the next ones.
    spare: Vec<entry::MixMemory>,
}

impl Default for Playback {
    fn default() -> Self {
        Self { tracks: Vec::new(), time_scale: 1.0, outbox: Outbox::default(), next_serial: 0, holds_stale: false }
    }
}

impl Playback {
    /// A copy that nobody listens to.
    pub fn without_notices(&self) -> Self {
        Self { tracks: self.tracks.clone(), outbox: Outbox::default(), ..*self }
    }

    /// Whether any entry is fading out, or is about to leave its track.
    pub fn is_fading(&self) -> bool {
        self.tracks.iter().any(|track| track.current > 0 || track.alpha() == 0.0)
    }

    pub fn track(&self, number: u32) -> Option<&Track> {
        self.tracks.iter().find(|track| track.number == number)
    }

    pub fn entry(&self, serial: u32) -> Option<&Entry> {
        let playing = self.tracks.iter().flat_map(|track| &track.entries);
        playing.chain(&self.outbox.retired).find(|entry| entry.serial == serial)
    }

    pub fn entry_mut(&mut self, serial: u32) -> Option<&mut Entry> {
        let playing = self.tracks.iter_mut().flat_map(|track| &mut track.entries);
        playing.chain(&mut self.outbox.retired).find(|entry| entry.serial == serial)
    }

    /// Replaces an entry's settings.
    pub fn configure(&mut self, serial: u32, settings: EntrySettings) {
        if let Some(entry) = self.entry_mut(serial) {
            let old = std::mem::replace(&mut entry.settings, settings);
            self.holds_stale |= (old.additive, old.hold_previous) != (settings.additive, settings.hold_previous);
        }
    }
}

impl Outbox {
    #[inline]
    fn post(&mut self, kind: NoticeKind, entry: &Entry, event: u32) {
        if self.open {
            self.pending.push_back(Pending {
                kind,
                serial: entry.serial,
                track: entry.track,
                animation: entry.animation,
                event,
            });
        }
    }

    fn end(&mut self, entry: Entry) {
        self.post(NoticeKind::End, &entry, 0);
        self.dispose(entry);
    }

    fn dispose(&mut self, entry: Entry) {
        self.post(NoticeKind::Dispose, &entry, 0);
        if self.open { self.retired.push(entry) } else { self.recycle(entry) }
    }

    /// Forgets an entry whose last notice has been delivered.
    pub fn release(&mut self, serial: u32) {
        if let Some(position) = self.retired.iter().position(|entry| entry.serial == serial) {
            let entry = self.retired.remove(position);
            self.recycle(entry);
        }
    }

    fn recycle(&mut self, mut entry: Entry) {
        if entry.memory.holds.capacity() > 0 {
            entry.memory.holds.clear();
            entry.memory.turns.clear();
            self.spare.push(entry.memory);
        }
    }
}
