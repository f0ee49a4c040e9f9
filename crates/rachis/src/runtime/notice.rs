//! What listeners are told about entries.

use super::{Animation, EntryId, Resource};
use crate::playback::NoticeKind;

/// Something that happened to an entry.
#[derive(Clone, Debug)]
pub struct Notice {
    /// What happened.
    pub kind: NoticeKind,
    /// The entry.
    pub entry: EntryId,
    /// Its track.
    pub track: usize,
    pub(super) resource: Resource,
    pub(super) animation: u32,
    pub(super) event: u32,
}

/// An event key that an entry passed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event<'a> {
    /// The event's name.
    pub name: &'a str,
    /// The key's time in its animation.
    pub time: f32,
    /// Its whole number.
    pub int: i32,
    /// Its number.
    pub float: f32,
    /// Its text, empty if it has none.
    pub string: &'a str,
    /// The path of its sound.
    pub audio: Option<&'a str>,
    /// The sound's volume.
    pub volume: f32,
    /// The sound's balance, from -1 (left) to 1 (right).
    pub balance: f32,
}

impl Notice {
    /// The entry's animation; none for the empty animation.
    pub fn animation(&self) -> Option<Animation<'_>> {
        self.resource.played(self.animation)
    }

    /// The event, if that is what happened.
    pub fn event(&self) -> Option<Event<'_>> {
        let (shared, export) = (&*self.resource.0, self.resource.export());
        let key = (self.kind == NoticeKind::Event)
            .then(|| shared.clips.get(&shared.rig, self.animation).events[self.event as usize])?;
        let (data, values) = (&export.events[key.event as usize], key.values);
        Some(Event {
            name: &export.text[data.name],
            time: key.time,
            int: values.int,
            float: values.float,
            string: &export.text[values.string],
            audio: data.audio.map(|audio| &export.text[audio]),
            volume: values.volume,
            balance: values.balance,
        })
    }
}
