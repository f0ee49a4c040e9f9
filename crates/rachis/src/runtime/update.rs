//! One frame of an instance, whole or stage by stage.

use super::instance::Binding;
use super::{Instance, Signal};
use crate::Result;
use crate::error::not_negative;
use crate::playback::{self, Stage};
use crate::solve::{self, Simulation};
use glam::Vec2;
use std::cell::RefCell;

/// Working memory. It belongs to the thread, so that instances stay small.
#[derive(Default)]
pub(crate) struct Scratch {
    pub playback: playback::Scratch,
    pub solve: solve::Scratch,
}

/// No listener runs inside `work`, so the memory is never asked for twice.
#[inline]
pub(crate) fn with_scratch<T>(work: impl FnOnce(&mut Scratch) -> T) -> T {
    thread_local!(static SCRATCH: RefCell<Scratch> = RefCell::default());
    SCRATCH.with_borrow_mut(work)
}

impl Instance {
    /// Plays one frame: advances time, applies the animations and solves, firing notices and signals on the way.
    /// If a listener binds another resource, the rest of the frame is that one's.
    ///
    /// # Errors
    /// It has no resource, or the time step is negative or not finite.
    pub fn update(&mut self, seconds: f32) -> Result<()> {
        self.binding()?.touch();
        self.update_touched(seconds)
    }

    /// The same, for a caller that has brought it into the cache.
    #[inline]
    pub(crate) fn update_touched(&mut self, seconds: f32) -> Result<()> {
        self.advance_clocks(seconds)?;
        self.dispatch();
        self.fire(Signal::BeforeApply);
        self.apply_tracks(true);
        self.fire(Signal::UpdateLocal);
        if self.has_listeners(Signal::UpdateWorld) {
            self.solve_preliminary();
            self.fire(Signal::UpdateWorld);
        }
        self.solve_with(Simulation::Advance);
        self.fire(Signal::UpdateComplete);
        Ok(())
    }

    /// Plays one frame of an instance that nobody sees: time, queues and notices go on; world transforms and
    /// physics stand still, and no signal fires.
    pub fn update_off_screen(&mut self, seconds: f32) -> Result<()> {
        self.advance_clocks(seconds)?;
        let skeleton = self.skeleton_mut()?;
        (skeleton.motion.due, skeleton.host) = (0.0, None);
        self.dispatch();
        // Entries that fade out must still take their keys out of the pose, or those would stay for good.
        let fading = self.binding.as_ref().is_some_and(|binding| binding.playback.is_fading());
        self.apply_tracks(fading);
        Ok(())
    }

    /// The first stage of [`Instance::update`]: advances the tracks and the physics clock, and poses nothing.
    pub fn advance(&mut self, seconds: f32) -> Result<()> {
        self.advance_clocks(seconds)?;
        self.dispatch();
        Ok(())
    }

    #[inline(always)]
    fn advance_clocks(&mut self, seconds: f32) -> Result<()> {
        not_negative("the time step", seconds)?;
        let seconds = seconds * self.time_scale;
        let Binding { skeleton, playback, root_motion } = self.binding_mut()?;
        not_negative("the scaled time step", seconds * playback.time_scale)?;
        root_motion.iter_mut().for_each(|root| root.movement = Vec2::ZERO);
        skeleton.motion.due += f64::from(seconds);
        playback.advance(&skeleton.resource.0.rig.rules, seconds);
        Ok(())
    }

    /// The second stage: applies the animations to the local pose. Without a resource, the stages do nothing.
    pub fn apply(&mut self) {
        self.binding.iter().for_each(Binding::touch);
        self.apply_tracks(true);
    }

    #[inline(always)]
    fn apply_tracks(&mut self, poses: bool) {
        self.binding.iter_mut().for_each(|binding| with_scratch(|scratch| binding.apply(poses, &mut scratch.playback)));
        self.dispatch();
    }

    /// An optional stage: solves with the physics offsets of the frame before, and steps nothing.
    pub fn solve_preliminary(&mut self) {
        self.solve_with(Simulation::Hold);
    }

    /// The last stage: solves, and steps physics up to the present.
    pub fn solve(&mut self) {
        self.solve_with(Simulation::Advance);
    }

    #[inline(always)]
    fn solve_with(&mut self, simulation: Simulation) {
        self.binding
            .iter_mut()
            .for_each(|binding| with_scratch(|scratch| binding.skeleton.solve(simulation, &mut scratch.solve)));
    }
}

impl Binding {
    /// Reads a number from each cache line of its arrays, so that the misses of a cold instance overlap.
    #[inline]
    pub(crate) fn touch(&self) {
        let Self { skeleton, playback, .. } = self;
        let entries = playback.tracks.iter().map(|track| track.entries[track.current].serial);
        let numbers = skeleton.pose.values.as_chunks::<2>().0.iter().map(|rows| rows[0][0].to_bits());
        let bones = skeleton.solved.world.as_chunks::<3>().0.iter().map(|bones| bones[0][0].to_bits());
        let slots = skeleton.pose.slots.states.as_chunks::<4>().0.iter().map(|slots| slots[0].attachment);
        std::hint::black_box(entries.chain(numbers).chain(bones).chain(slots).fold(0, u32::wrapping_add));
    }

    #[inline]
    pub(crate) fn apply(&mut self, poses: bool, scratch: &mut playback::Scratch) {
        let skeleton = &mut self.skeleton;
        self.root_motion.iter_mut().for_each(|root| root.gather(skeleton, &self.playback));
        let solve::Model { rig, clips, outfit, .. } = skeleton.resource.model(skeleton.skin.as_ref());
        let pose = poses.then_some(&mut skeleton.pose);
        self.playback.apply(&mut Stage { rig, clips, outfit, pose, motion: &mut skeleton.motion, scratch });
        self.root_motion.iter().for_each(|root| root.pin(skeleton));
    }
}
