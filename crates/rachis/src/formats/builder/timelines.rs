//! Animations and their timelines.

use super::Builder;
use crate::formats::limits::*;
use crate::rig::export::*;

/// The values of one key: as many as its property has channels, then zeros.
pub type Channels = [f32; 7];

/// A property whose keys have the form of deform keys.
pub const ONE_CHANNEL: Property = Property::Alpha;

/// Pads the values of one key.
#[inline]
pub fn channels<const N: usize>(values: [f32; N]) -> Channels {
    std::array::from_fn(|channel| values.get(channel).copied().unwrap_or_default())
}

/// How many of a property's channels, counted from the first, can ease. The rest step.
pub fn eased_channels(property: Property) -> usize {
    match property {
        Property::Inherit => 0,
        Property::Ik => 2,
        _ => property.channels(),
    }
}

/// The animation being read.
#[derive(Default)]
pub(super) struct Draft {
    timelines: Vec<Timeline>,
    duration: f32,
    /// How many values applying it sets.
    work: usize,
    /// How many keys the timeline being read has so far.
    key_count: usize,
    /// The time of the last of them.
    time: f32,
}

impl Builder<'_> {
    /// Passes on the time of the next key of the timeline being read. Call it once per key.
    #[inline]
    pub fn key_time(&mut self, time: f32) -> f32 {
        let draft = &mut self.animation;
        let in_order = time >= draft.time || draft.key_count == 0;
        draft.time = time;
        draft.key_count += 1;
        if !(in_order && time.abs() <= MAX_SECONDS as f32 && draft.key_count <= MAX_TIMELINE_KEYS) {
            self.refuse_key();
        }
        time
    }

    #[cold]
    #[inline(never)]
    fn refuse_key(&self) {
        self.source.within(self.animation.key_count, MAX_TIMELINE_KEYS, "keys in a timeline");
        self.source.within(self.animation.time.abs().ceil() as usize, MAX_SECONDS, "seconds");
        self.source.fail(format_args!("a key is earlier than the one before it"));
    }

    /// Adds the next key of a curves timeline, and gives the channels that can ease, for setting the way onward.
    #[inline(never)]
    pub fn add_key(&mut self, property: Property, time: f32, values: &Channels) -> &mut [Key] {
        let time = self.key_time(time);
        let (keys, eased) = (&mut self.export.keys.0, eased_channels(property));
        let start = keys.len();
        keys.extend(values[..property.channels()].iter().enumerate().map(|(channel, &value)| Key {
            time,
            value,
            ease: if channel < eased { Ease::Linear } else { Ease::Stepped },
        }));
        &mut keys[start..start + eased]
    }

    /// The keys added since the pool had `start`. The last key leads nowhere, so it loses any curve.
    pub fn keys_since(&mut self, start: usize, property: Property) -> Span<Key> {
        let keys = self.export.keys.since(start);
        if let Some(last) = self.export.keys[keys].rchunks_exact_mut(property.channels()).next() {
            last[..eased_channels(property)].iter_mut().for_each(|key| key.ease = Ease::Linear);
        }
        keys
    }

    /// Makes room for the timelines of the animation being read.
    pub fn reserve_timelines(&mut self, count: usize) {
        self.animation.timelines.reserve_exact(count);
    }

    /// Ends the timeline being read. One without keys is dropped.
    pub fn add_timeline(&mut self, timeline: Timeline) {
        let key_count = std::mem::take(&mut self.animation.key_count);
        if key_count == 0 || self.source.failed() {
            return;
        }
        let (copies, values) = self.cost_per_key(&timeline);
        self.spent.keys = self.spent.keys.saturating_add(key_count.saturating_mul(copies));
        self.spent.keyed_values = self.spent.keyed_values.saturating_add(key_count.saturating_mul(values));
        self.source.within(self.spent.keys, MAX_KEYS, "keys");
        self.source.within(self.spent.keyed_values, MAX_KEYED_VALUES, "values in deform and draw order keys");
        self.animation.duration = self.animation.duration.max(self.animation.time);
        self.animation.work = self.animation.work.saturating_add(copies + values);
        self.animation.timelines.push(timeline);
    }

    /// Checks a timeline against its target, and tells how many keys and how many values each key expands to.
    fn cost_per_key(&self, timeline: &Timeline) -> (usize, usize) {
        let shape = |attachment: u32| &self.export.attachments[attachment as usize].shape;
        match *timeline {
            Timeline::Curves { target: ALL_PHYSICS, .. } | Timeline::PhysicsReset { target: ALL_PHYSICS, .. } => {
                (self.export.constraints.len().max(1), 0)
            }
            Timeline::Curves { property, .. } => (property.channels(), 0),
            Timeline::Deform { attachment, ref shapes, .. } => (1, self.check_deform(shape(attachment), shapes)),
            Timeline::Sequence { attachment, .. } if shape(attachment).image().is_none() => {
                self.source.fail(format_args!("only regions and meshes can have sequence keys"));
                (1, 0)
            }
            Timeline::DrawOrder { .. } => (1, self.export.slots.len()),
            _ => (1, 0),
        }
    }

    /// Gives the number of coordinates that the keys deform.
    fn check_deform(&self, shape: &Shape, keys: &[DeformKey]) -> usize {
        let coordinates = match shape.vertices() {
            Some(Vertices::Rigid(coordinates)) => coordinates.len(),
            Some(Vertices::Weighted { influences, .. }) => 2 * influences.len(),
            None => {
                self.source.fail(format_args!("only attachments with vertices can have deform keys"));
                0
            }
        };
        if keys.iter().any(|key| key.offsets.len().saturating_add(key.start as usize) > coordinates) {
            self.source.fail(format_args!("a deform key reaches beyond the attachment's {coordinates} coordinates"));
        }
        coordinates
    }

    /// Ends an animation, which holds the timelines added since the last one.
    pub fn add_animation(&mut self, name: Name) {
        let mut timelines = std::mem::take(&mut self.animation.timelines);
        if !timelines.is_sorted_by_key(turn) {
            let mut unsorted = std::mem::take(&mut timelines);
            (0..=LAST_TURN).for_each(|next| timelines.extend(unsorted.extract_if(.., |found| turn(found) == next)));
        }
        timelines.shrink_to_fit();
        let duration = std::mem::take(&mut self.animation.duration);
        self.spent.animation_work.push(std::mem::take(&mut self.animation.work));
        self.export.animations.push(AnimationData { name, duration, timelines });
        self.source.within(self.export.animations.len(), MAX_ANIMATIONS, "animations");
    }
}

const LAST_TURN: u8 = 10;

/// A timeline's turn in its animation: the order of binary files, which JSON need not keep.
fn turn(timeline: &Timeline) -> u8 {
    use Property::*;
    match timeline {
        Timeline::Attachment { .. } | Timeline::Curves { property: Rgba | Rgb | Alpha | Rgba2 | Rgb2, .. } => 0,
        Timeline::Curves { property: Ik, .. } => 2,
        Timeline::Curves { property: Transform, .. } => 3,
        Timeline::Curves { property: PathPosition | PathSpacing | PathMix, .. } => 4,
        Timeline::Curves { property: Physics(_), .. } | Timeline::PhysicsReset { .. } => 5,
        Timeline::Curves { property: SliderTime | SliderMix, .. } => 6,
        Timeline::Curves { .. } => 1,
        Timeline::Deform { .. } | Timeline::Sequence { .. } => 7,
        Timeline::DrawOrder { folder: None, .. } => 8,
        Timeline::DrawOrder { .. } => 9,
        Timeline::Events(_) => LAST_TURN,
    }
}
