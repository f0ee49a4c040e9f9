//! Playing, queueing and inspecting animations.

use super::handles::Handle;
use super::instance::Binding;
use super::{Animation, AnimationId, EntryId, Instance, Lookup};
use crate::error::{finite, not_negative};
use crate::playback::{Entry, EntrySettings, Request};
use crate::rig::NONE;
use crate::{Error, Result};

/// The highest track number.
pub const MAX_TRACK: usize = 1023;

impl Instance {
    /// Plays an animation on a track, fading from what played there and dropping that track's queue.
    /// Higher tracks are applied over lower ones.
    ///
    /// # Errors
    /// There is no resource or no such animation, or the track is past [`MAX_TRACK`].
    pub fn set_animation<'a>(
        &mut self,
        track: usize,
        animation: impl Into<Lookup<'a, AnimationId>>,
        looping: bool,
    ) -> Result<EntryId> {
        let animation = self.skeleton()?.resource.animation_index(animation.into())?;
        self.play(track, (animation, looping), None, None)
    }

    /// Queues an animation after the last one on a track. A positive delay counts from that one's start; zero or less
    /// counts back from where the crossfade would end with its next completion.
    pub fn add_animation<'a>(
        &mut self,
        track: usize,
        animation: impl Into<Lookup<'a, AnimationId>>,
        looping: bool,
        delay: f32,
    ) -> Result<EntryId> {
        let animation = self.skeleton()?.resource.animation_index(animation.into())?;
        self.play(track, (animation, looping), None, Some(delay))
    }

    /// Fades a track out to the tracks below or the setup pose, and then clears it.
    pub fn set_empty_animation(&mut self, track: usize, mix_duration: f32) -> Result<EntryId> {
        self.play(track, (NONE, false), Some(mix_duration), None)
    }

    /// Queues such a fade. The delay is as in [`Instance::add_animation`].
    pub fn add_empty_animation(&mut self, track: usize, mix_duration: f32, delay: f32) -> Result<EntryId> {
        self.play(track, (NONE, false), Some(mix_duration), Some(delay))
    }

    /// Fades every track out.
    pub fn set_empty_animations(&mut self, mix_duration: f32) -> Result<()> {
        not_negative("the mix duration", mix_duration)?;
        let Binding { skeleton, playback, .. } = self.binding_mut()?;
        for position in 0..playback.tracks.len() {
            let track = playback.tracks[position].number;
            let request =
                Request { track, animation: NONE, looping: false, mix_after: &|_| 0.0, fade_out: Some(mix_duration) };
            playback.set(&skeleton.resource.0.rig, request);
        }
        self.dispatch();
        Ok(())
    }

    fn play(
        &mut self,
        track: usize,
        (animation, looping): (u32, bool),
        fade_out: Option<f32>,
        delay: Option<f32>,
    ) -> Result<EntryId> {
        not_negative("the mix duration", fade_out.unwrap_or(0.0))?;
        finite("the delay", delay.as_slice())?;
        let Binding { skeleton, playback, .. } = self.binding_mut()?;
        let mix_after = &|from| skeleton.resource.mix_between([from, animation]);
        let request = Request { track: track_number(track)?, animation, looping, mix_after, fade_out };
        let rig = &skeleton.resource.0.rig;
        let index = match delay {
            Some(delay) => playback.add(rig, request, delay),
            None => playback.set(rig, request),
        };
        let entry = EntryId(Handle { owner: skeleton.owner, index });
        self.dispatch();
        Ok(entry)
    }

    /// Removes a track's entries at once. The pose stays as they left it.
    pub fn clear_track(&mut self, track: usize) -> Result<()> {
        self.binding_mut()?.playback.clear(track_number(track)?);
        self.dispatch();
        Ok(())
    }

    /// Does so on every track.
    pub fn clear_tracks(&mut self) -> Result<()> {
        self.binding_mut()?.playback.clear_all();
        self.dispatch();
        Ok(())
    }

    /// The speed of all tracks and crossfades. Unlike [`Instance::time_scale`], it leaves physics alone.
    pub fn state_time_scale(&self) -> Result<f32> {
        Ok(self.binding()?.playback.time_scale)
    }

    /// Sets it. It cannot be negative.
    pub fn set_state_time_scale(&mut self, time_scale: f32) -> Result<()> {
        not_negative("the time scale", time_scale)?;
        self.binding_mut()?.playback.time_scale = time_scale;
        Ok(())
    }

    /// The numbers of the tracks that have entries, lowest first.
    pub fn tracks(&self) -> Result<impl Iterator<Item = usize>> {
        Ok(self.binding()?.playback.tracks.iter().map(|track| track.number as usize))
    }

    /// A track's current entry.
    pub fn current(&self, track: usize) -> Result<Option<EntryId>> {
        let binding = self.binding()?;
        Ok(binding.playback.track(track_number(track)?).map(|track| binding.entry_id(&track.entries[track.current])))
    }

    /// All of a track's entries: those fading out, oldest first, then the current one, then the queued ones.
    pub fn entries(&self, track: usize) -> Result<impl Iterator<Item = EntryId>> {
        let binding = self.binding()?;
        let entries = binding.playback.track(track_number(track)?).into_iter().flat_map(|track| &track.entries);
        Ok(entries.map(|entry| binding.entry_id(entry)))
    }

    /// An entry, until its dispose listeners have run.
    pub fn entry(&self, entry: EntryId) -> Option<&Entry> {
        self.binding_of(entry)?.playback.entry(entry.0.index)
    }

    /// The animation that an entry plays; none for the empty animation or a stale entry.
    pub fn entry_animation(&self, entry: EntryId) -> Option<Animation<'_>> {
        self.binding_of(entry)?.skeleton.resource.played(self.entry(entry)?.animation)
    }

    /// Changes an entry's settings, as in `edit_entry(entry, |entry| entry.alpha = 0.5)`. They show in the next update.
    ///
    /// # Errors
    /// The entry is stale, or a setting is out of range.
    pub fn edit_entry(&mut self, entry: EntryId, edit: impl FnOnce(&mut EntrySettings)) -> Result<()> {
        let mut settings = self.entry(entry).ok_or(Error::StaleEntry)?.settings;
        let time_before = settings.track_time;
        edit(&mut settings);
        if let Some(what) = settings.first_invalid() {
            return Err(Error::OutOfRange { what });
        }
        let Binding { playback, root_motion, .. } = self.binding_of_mut(entry).ok_or(Error::StaleEntry)?;
        playback.configure(entry.0.index, settings);
        if let Some(root) = root_motion.as_mut().filter(|_| settings.track_time != time_before) {
            root.seeks.push((entry.0.index, settings.track_time - time_before));
        }
        Ok(())
    }
}

impl Binding {
    fn entry_id(&self, entry: &Entry) -> EntryId {
        EntryId(Handle { owner: self.skeleton.owner, index: entry.serial })
    }
}

fn track_number(track: usize) -> Result<u32> {
    if track <= MAX_TRACK { Ok(track as u32) } else { Err(Error::NoSuchTrack { track }) }
}
