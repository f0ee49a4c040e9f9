//! Takes a bone's keyed movement out of the pose, for the game to move the character by.

use super::instance::Binding;
use super::{BoneId, Instance, Lookup, Skeleton};
use crate::Result;
use crate::math::Lanes;
use crate::playback::{Entry, Playback};
use crate::rig::layout::{Channel, Layout};
use glam::{BVec2, Vec2};

/// The axes of a bone's translation that become root motion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RootAxes {
    /// Only x: jumps and bobbing stay in the pose.
    X,
    /// Only y.
    Y,
    /// Both.
    Both,
}

#[derive(Clone, Debug)]
pub(crate) struct RootMotion {
    bone: usize,
    axes: BVec2,
    /// This frame's movement, in the space of the bone's parent.
    pub(super) movement: Vec2,
    /// The entries whose track time the game has changed since they were applied, and by how much.
    pub(super) seeks: Vec<(u32, f64)>,
    sampled: Vec<Lanes>,
}

impl Instance {
    /// Holds a bone at its setup position on some axes, and reports what animations would have moved it by as
    /// [`Instance::root_motion`]. This lasts until the instance is bound anew.
    pub fn set_root_motion<'a>(&mut self, bone: impl Into<Lookup<'a, BoneId>>, axes: RootAxes) -> Result<()> {
        let binding = self.binding_mut()?;
        let (bone, axes) =
            (binding.skeleton.bone_index(bone.into())?, BVec2::new(axes != RootAxes::Y, axes != RootAxes::X));
        let root_motion = RootMotion { bone, axes, movement: Vec2::ZERO, seeks: Vec::new(), sampled: Vec::new() };
        binding.root_motion = Some(Box::new(root_motion));
        Ok(())
    }

    /// Lets animations move that bone again.
    pub fn clear_root_motion(&mut self) {
        self.binding.iter_mut().for_each(|binding| binding.root_motion = None);
    }

    /// How far the bone would have moved in the last update, in skeleton space; zero without root motion.
    ///
    /// Loops carry on from where the one before ended, crossfades mix the speeds, and seeking moves nothing.
    pub fn root_motion(&self) -> Vec2 {
        let Some(Binding { skeleton, root_motion: Some(root), .. }) = &self.binding else { return Vec2::ZERO };
        skeleton.parent_frame(root.bone).transform_vector2(root.movement)
    }
}

impl RootMotion {
    /// Adds what the entries have played since they were last applied. Tracks are layered as their poses are.
    pub(super) fn gather(&mut self, skeleton: &Skeleton, playback: &Playback) {
        let mut below = Vec2::ZERO;
        for track in playback.tracks.iter().filter(|track| track.entries[track.current].settings.delay <= 0.0) {
            let mut mixed = below;
            for (position, entry) in track.entries[..=track.current].iter().enumerate() {
                let own = Vec2::from([0, 1].map(|axis| {
                    let base = if entry.settings.additive { 0.0 } else { below[axis] };
                    self.travel(skeleton, entry, axis).map_or(0.0, |travel| (travel - base) * entry.settings.alpha)
                }));
                mixed = mixed.lerp(below + own, if position == 0 { 1.0 } else { entry.mix() });
            }
            below = mixed;
        }
        self.seeks.clear();
        if below.is_finite() {
            self.movement += below;
        }
    }

    /// Puts the bone back at its setup position.
    pub(super) fn pin(&self, skeleton: &mut Skeleton) {
        let setup = skeleton.resource.0.rig.setup_values.as_flattened();
        for value in (0..2).filter_map(|axis| self.value(axis)) {
            skeleton.pose.values.as_flattened_mut()[value] = setup[value];
        }
    }

    /// The place in a pose of the bone's x or y, if that axis is taken.
    fn value(&self, axis: usize) -> Option<usize> {
        self.axes.test(axis).then(|| Layout::bone_value(self.bone, [Channel::X, Channel::Y][axis]))
    }

    /// How far an entry has moved the bone along an axis; none if it does not key that.
    fn travel(&mut self, skeleton: &Skeleton, entry: &Entry, axis: usize) -> Option<f32> {
        let (shared, settings, value) = (&*skeleton.resource.0, entry.settings, self.value(axis)?);
        let clip = shared.clips.get(&shared.rig, entry.animation);
        let skipped: f64 = self.seeks.iter().filter(|seek| seek.0 == entry.serial).map(|seek| seek.1).sum();
        let times = [entry.applied.track.max(0.0) + skipped, settings.track_time].map(|time| time.max(0.0));
        let mut position = |played: f64| {
            let time = (played as f32 + settings.animation_start).min(settings.animation_end);
            clip.value_at(value, entry.key_time(clip, time), &mut self.sampled)
        };
        let loops = times.map(|time| if settings.looping { entry.loops(time) } else { 0.0 });
        let within =
            position(times[1] - loops[1] * entry.duration())? - position(times[0] - loops[0] * entry.duration())?;
        let stride = if loops[0] == loops[1] { 0.0 } else { position(entry.duration())? - position(0.0)? };
        Some(within + stride * (loops[1] - loops[0]) as f32)
    }
}
