//! The instance being viewed, and what the user has chosen for it.

use rachis::{Bounds, EntryId, EntrySettings, Instance, Measure, Notice, NoticeKind, Resource, Result};
use std::collections::VecDeque;

/// The tracks that the viewer offers.
pub const TRACKS: usize = 4;
/// The lines that the log keeps.
const LOG_LENGTH: usize = 200;

pub struct Player {
    pub resource: Resource,
    pub instance: Instance,
    /// Worn together; later ones win.
    pub skins: Vec<String>,
    pub playing: bool,
    pub speed: f32,
    /// The crossfade's duration, in seconds.
    pub mix: f32,
    /// Oldest first.
    pub log: VecDeque<String>,
    /// The seconds played.
    clock: f32,
}

/// What one track plays.
pub struct Track {
    pub entry: EntryId,
    pub animation: String,
    pub duration: f32,
    /// The place in the animation, in seconds.
    pub time: f32,
    pub settings: EntrySettings,
}

impl Player {
    /// Plays `idle`, or else the first animation, in the first skin that shows something.
    pub fn new(resource: Resource) -> Result<Self> {
        let mut player = Self::blank(resource);
        let skin = player.instance.measure(Measure::setup().or_any_animation())?.and_then(|measured| measured.skin);
        player.wear(skin.iter().map(|skin| skin.name().into()).collect())?;
        let first = player.resource.animation("idle").ok().or(player.resource.animations().next());
        player.play(0, first.map(|animation| animation.name.to_owned()).as_deref())?;
        Ok(player)
    }

    /// A player for a new export of the same skeleton, with the choices whose names still exist.
    pub fn reloaded(&self, resource: Resource) -> Result<Self> {
        let skins = self.skins.iter().filter(|skin| resource.skin(skin.as_str()).is_ok()).cloned().collect();
        let Self { playing, speed, mix, clock, .. } = *self;
        let mut player = Self { playing, speed, mix, clock, log: self.log.clone(), ..Self::blank(resource) };
        player.instance.skeleton_mut()?.set_position(self.instance.skeleton()?.position())?;
        player.wear(skins)?;
        for (number, track) in (0..TRACKS).filter_map(|number| Some((number, self.track(number)?))) {
            if let Ok(entry) = player.instance.set_animation(number, track.animation.as_str(), track.settings.looping) {
                let EntrySettings { track_time, alpha, .. } = track.settings;
                player.instance.edit_entry(entry, |entry| (entry.track_time, entry.alpha) = (track_time, alpha))?;
            }
        }
        player.record("reloaded");
        Ok(player)
    }

    fn blank(resource: Resource) -> Self {
        let (mut instance, log) = (resource.instantiate(), VecDeque::new());
        instance.record_notices(true);
        Self { resource, instance, skins: Vec::new(), playing: true, speed: 1.0, mix: 0.2, log, clock: 0.0 }
    }

    /// None while the track is empty or fading out.
    pub fn track(&self, number: usize) -> Option<Track> {
        let entry = self.instance.current(number).ok()??;
        let (animation, state) = (self.instance.entry_animation(entry)?, self.instance.entry(entry)?);
        let (time, settings) = (state.animation_time(), *state.settings());
        Some(Track { entry, animation: animation.name.into(), duration: animation.duration, time, settings })
    }

    /// Crossfades to an animation, or with none to the tracks below. While paused, it shows at once.
    pub fn play(&mut self, number: usize, animation: Option<&str>) -> Result<()> {
        let mix = if self.playing { self.mix } else { 0.0 };
        let looping = self.track(number).is_none_or(|track| track.settings.looping);
        self.resource.set_default_mix(mix)?;
        match animation {
            Some(animation) => self.instance.set_animation(number, animation, looping).map(drop),
            None => self.instance.set_empty_animation(number, mix).map(drop),
        }
    }

    /// Pauses, and shows one moment of a track with its crossfade over.
    pub fn scrub(&mut self, entry: EntryId, time: f32) -> Result<()> {
        self.playing = false;
        self.instance.edit_entry(entry, |entry| (entry.track_time, entry.mix_time) = (time.into(), entry.mix_duration))
    }

    pub fn wear(&mut self, skins: Vec<String>) -> Result<()> {
        let skeleton = self.instance.skeleton_mut()?;
        skeleton.set_skin(&self.resource.compose_skin(&skins.join(" + "), &skins)?)?;
        skeleton.set_slots_to_setup_pose();
        self.skins = skins;
        Ok(())
    }

    /// What a view of the whole character should hold: its setup pose, and all of the first track's animation.
    pub fn framing(&self) -> Option<Bounds> {
        let played = self.track(0).and_then(|track| self.instance.animation_bounds(track.animation.as_str()).ok()?);
        played.into_iter().chain(self.instance.setup_bounds()).reduce(|all, one| all.union(one).unwrap_or(all))
    }

    pub fn update(&mut self, seconds: f32) -> Result<()> {
        let seconds = if self.playing { seconds * self.speed } else { 0.0 };
        self.clock += seconds;
        self.instance.update(seconds)?;
        let lines: Vec<_> = self.instance.take_notices().filter_map(|notice| describe(&notice)).collect();
        lines.iter().for_each(|line| self.record(line));
        Ok(())
    }

    fn record(&mut self, line: &str) {
        if self.log.len() == LOG_LENGTH {
            self.log.pop_front();
        }
        self.log.push_back(format!("{:7.2}  {line}", self.clock));
    }
}

fn describe(notice: &Notice) -> Option<String> {
    let animation = notice.animation()?;
    let what = match (notice.kind, notice.event()) {
        (_, Some(event)) => {
            format!("event {} (int {}, float {}, string {:?})", event.name, event.int, event.float, event.string)
        }
        (NoticeKind::Start, _) => "start".into(),
        // A looping pose completes in every frame.
        (NoticeKind::Complete, _) if animation.duration > 0.0 => "complete".into(),
        (NoticeKind::End, _) => "end".into(),
        _ => return None,
    };
    Some(format!("track {}  {}: {what}", notice.track, animation.name))
}
