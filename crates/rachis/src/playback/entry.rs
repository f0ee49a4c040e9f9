//! One playing or queued animation.

use crate::timeline::{Hold, Turns};

/// What a game may set on an entry. Times are in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct EntrySettings {
    /// How long it has played, at its own time scale. Set it to seek.
    pub track_time: f64,
    /// The track time at which it leaves its track. Infinite by default: the last frame stays.
    pub track_end: f32,
    /// For a queued entry, the track time of the entry before it at which it starts; else the wait before it plays.
    pub delay: f32,
    /// Where in the animation it starts.
    pub animation_start: f32,
    /// Where in the animation it ends or loops.
    pub animation_end: f32,
    /// Its speed. It cannot be negative: use `reverse`.
    pub time_scale: f32,
    /// Its weight over the tracks below, from 0 to 1.
    pub alpha: f32,
    /// How long it takes to fade in.
    pub mix_duration: f32,
    /// How much of that has passed.
    pub mix_time: f32,
    /// The pace of that fade.
    pub mix_curve: MixCurve,
    /// While it fades out, its events fire until this share of the crossfade has passed.
    pub event_threshold: f32,
    /// While it fades out, its attachment keys apply until this share of the crossfade has passed.
    pub mix_attachment_threshold: f32,
    /// While it fades out, its draw order keys apply until this share of the crossfade has passed.
    pub mix_draw_order_threshold: f32,
    /// Its attachment keys apply only at this weight or more.
    pub alpha_attachment_threshold: f32,
    /// Whether it repeats.
    pub looping: bool,
    /// Whether it plays backward.
    pub reverse: bool,
    /// Whether it is added to the tracks below. Before 4.3, track 0 is never added.
    pub additive: bool,
    /// Before 4.3: whether the entry before it keeps its full weight during the crossfade.
    pub hold_previous: bool,
    /// Whether mixed rotations take the short way in each frame, even if that changes their direction.
    pub shortest_rotation: bool,
}

/// How a crossfade's weight rises over its duration.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MixCurve {
    /// Evenly.
    #[default]
    Linear,
    /// Slowly at both ends.
    Smooth,
    /// Slowly at first.
    SlowFast,
    /// Slowly at the end.
    FastSlow,
    /// Along two quarter circles.
    Circle,
}

/// One playing or queued animation.
#[derive(Clone, Debug)]
pub struct Entry {
    pub(crate) settings: EntrySettings,
    pub(crate) serial: u32,
    pub(crate) track: u32,
    /// [`crate::rig::NONE`] for the empty animation.
    pub(crate) animation: u32,
    /// Its clocks when it was applied before the last advance, and when it was last applied.
    pub(crate) previous: Clocks,
    pub(crate) applied: Clocks,
    /// How far the crossfades before it had got when it cut in.
    pub(super) interrupted_at: f32,
    /// Whether it had any weight when it was last applied while fading out.
    pub(super) has_weight: bool,
    /// Whether its holds stay as they are, since an entry that they counted on has gone.
    pub(super) keeps_holds: bool,
    /// A guess at the whole loops in its track time. The whole frame would otherwise wait for a division.
    pub(super) loops_hint: f32,
    pub(super) memory: MixMemory,
}

/// An entry's two times at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Clocks {
    pub track: f64,
    pub animation: f32,
}

impl Clocks {
    pub const NEVER: Self = Self { track: -1.0, animation: -1.0 };
}

/// What an entry keeps per strand while it is mixed with others.
#[derive(Clone, Debug, Default)]
pub(super) struct MixMemory {
    pub holds: Vec<Hold>,
    pub turns: Vec<Turns>,
}

impl EntrySettings {
    pub(super) fn new(duration: f32, looping: bool, mix_duration: f32) -> Self {
        Self {
            track_time: 0.0,
            track_end: f32::INFINITY,
            delay: 0.0,
            animation_start: 0.0,
            animation_end: duration,
            time_scale: 1.0,
            alpha: 1.0,
            mix_duration,
            mix_time: 0.0,
            mix_curve: MixCurve::Linear,
            event_threshold: 0.0,
            mix_attachment_threshold: 0.0,
            mix_draw_order_threshold: 0.0,
            alpha_attachment_threshold: 0.0,
            looping,
            reverse: false,
            additive: false,
            hold_previous: false,
            shortest_rotation: false,
        }
    }

    /// The name of the first setting that has no usable value.
    pub(crate) fn first_invalid(&self) -> Option<&'static str> {
        let length = |value: f32| (0.0..f32::INFINITY).contains(&value);
        let thresholds = [
            self.event_threshold,
            self.mix_attachment_threshold,
            self.mix_draw_order_threshold,
            self.alpha_attachment_threshold,
        ];
        let checks = [
            ("track_time", (self.track_time as f32).is_finite()),
            ("track_end", !self.track_end.is_nan()),
            ("delay", self.delay.is_finite()),
            ("animation_start", length(self.animation_start)),
            ("animation_end", length(self.animation_end - self.animation_start)),
            ("time_scale (use `reverse` to play backward)", length(self.time_scale)),
            ("alpha", self.alpha.is_finite()),
            ("mix_duration", length(self.mix_duration)),
            ("mix_time", self.mix_time.is_finite()),
            ("a threshold", !thresholds.iter().any(|threshold| threshold.is_nan())),
        ];
        checks.into_iter().find_map(|(name, valid)| (!valid).then_some(name))
    }
}

impl Entry {
    /// Its settings and clocks.
    pub fn settings(&self) -> &EntrySettings {
        &self.settings
    }

    /// The number of its track.
    pub fn track(&self) -> usize {
        self.track as usize
    }

    /// Where in the animation it is, before `reverse` is taken into account.
    #[inline]
    pub fn animation_time(&self) -> f32 {
        let EntrySettings { track_time, animation_start, animation_end, looping, .. } = self.settings;
        if looping {
            self.within_loop(track_time) as f32 + animation_start
        } else {
            (track_time as f32 + animation_start).min(animation_end)
        }
    }

    /// [`Entry::animation_time`], sooner.
    #[inline]
    pub(super) fn now(&mut self) -> f32 {
        let (EntrySettings { track_time, animation_start, looping, .. }, duration) = (self.settings, self.duration());
        let within = track_time - f64::from(self.loops_hint) * duration;
        if looping && within > duration * 1e-6 && within < duration * (1.0 - 1e-6) && track_time > 0.0 {
            return within as f32 + animation_start;
        }
        self.loops_hint = if looping { self.loops(track_time) as f32 } else { 0.0 };
        self.animation_time()
    }

    /// Whether it has played through at least once.
    pub fn is_complete(&self) -> bool {
        self.settings.track_time >= self.duration()
    }

    /// Whether it has ever been applied.
    pub fn was_applied(&self) -> bool {
        self.applied.track != Clocks::NEVER.track
    }

    /// How far it has faded in, from 0 to 1.
    #[inline]
    pub fn mix(&self) -> f32 {
        let EntrySettings { mix_time, mix_duration, mix_curve, .. } = self.settings;
        if mix_time >= mix_duration || mix_duration == 0.0 {
            return 1.0;
        }
        let share = mix_time / mix_duration;
        match mix_curve {
            MixCurve::Linear => share,
            MixCurve::Smooth => share * share * (3.0 - 2.0 * share),
            MixCurve::SlowFast => share * share,
            MixCurve::FastSlow => share * (2.0 - share),
            MixCurve::Circle => 0.5 + (0.25 - share.min(1.0 - share).powi(2)).max(0.0).sqrt().copysign(share - 0.5),
        }
    }

    #[inline]
    pub(crate) fn duration(&self) -> f64 {
        f64::from(self.settings.animation_end) - f64::from(self.settings.animation_start)
    }

    /// The whole loops in a track time, rounded toward zero.
    #[inline]
    pub(crate) fn loops(&self, track_time: f64) -> f64 {
        if self.duration() == 0.0 { 0.0 } else { (track_time / self.duration()) as i64 as f64 }
    }

    #[inline]
    pub(super) fn within_loop(&self, track_time: f64) -> f64 {
        if self.duration() == 0.0 { 0.0 } else { track_time - self.loops(track_time) * self.duration() }
    }

    /// The track time at which it next completes, or the present one if it already has.
    pub(super) fn next_completion(&self) -> f64 {
        let now = self.settings.track_time;
        if self.settings.looping && self.duration() != 0.0 {
            (self.loops(now) + 1.0) * self.duration()
        } else {
            now.max(self.duration())
        }
    }
}
