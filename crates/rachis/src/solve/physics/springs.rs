//! Steps the springs of a wave, and moves its bones by them.
//!
//! A lane that has no use for a spring, or is not running, is given no inertia, force or steps, and so stays as it is.

use super::wave::damping_per_step;
use super::{Transforms, Wave};
use crate::math::{Vec2x4, floor_four, wrap_four};
use crate::pose::{Pack, Spring};
use crate::rig::Rig;
use glam::{BVec4A, Vec2, Vec4};

/// The most steps that one update takes. The rest of a longer pause is dropped.
const MAX_PHYSICS_STEPS: f32 = 1024.0;

/// One wave in one frame.
pub(super) struct Frame<'a> {
    pub rig: &'a Rig,
    pub wave: &'a Wave,
    /// The members whose mix is not zero.
    pub active: BVec4A,
    pub inertia: Vec4,
    pub strength: Vec4,
    pub damping: Vec4,
    pub mass: Vec4,
    pub mix: Vec4,
    /// Wind and gravity together.
    pub force: Vec2x4,
    /// The skeleton's.
    pub scale: Vec2,
}

/// The steps of one update.
struct Steps {
    counts: Vec4,
    seconds: Vec4,
    inertia: Vec4,
    /// Velocity gained per unit of force in one step.
    response: Vec4,
    strength: Vec4,
    /// The share of velocity that one step leaves.
    damping: Vec4,
    /// How far the bone's own movement can displace a spring.
    limit: Vec2x4,
}

/// The values in the chosen lanes, and zero in the others.
#[inline(always)]
fn only(lanes: BVec4A, values: Vec4) -> Vec4 {
    Vec4::select(lanes, values, Vec4::ZERO)
}

#[inline(always)]
fn positive(values: Vec4) -> BVec4A {
    values.cmpgt(Vec4::ZERO)
}

impl Frame<'_> {
    #[inline(always)]
    pub fn hold(&self, pack: &Pack, world: &mut Transforms) {
        self.shift(pack, world);
        self.deflect(pack, world);
    }

    #[inline(always)]
    pub fn advance(&self, pack: &mut Pack, world: &mut Transforms) {
        let drawn_behind = self.behind(pack);
        let steps = self.take_steps(pack);
        if self.wave.shifts {
            self.step_shift(pack, &steps, world.origin);
            self.shift(pack, world);
        }
        if self.wave.swings || self.wave.stretches {
            self.step_axis(pack, &steps, world, drawn_behind);
            self.deflect(pack, world);
            pack.reach = Vec2x4::select(self.active, world.x_axis * self.wave.bone_length, pack.reach);
        }
        pack.origin = Vec2x4::select(self.active, world.origin, pack.origin);
    }

    /// A constraint's first update only measures where its bone is.
    #[inline(always)]
    fn take_steps(&self, pack: &mut Pack) -> Steps {
        let (wave, most) = (self.wave, Vec4::splat(MAX_PHYSICS_STEPS));
        let (running, elapsed) = (self.active & positive(pack.started), only(self.active, pack.elapsed));
        let (seconds, leftover) = (wave.step_seconds, pack.leftover + elapsed);
        let due = only(running, floor_four((leftover / seconds).min(most + 1.0)));
        pack.leftover = only(due.cmple(most), (leftover - due * seconds).max(Vec4::ZERO));
        pack.elapsed = only(!self.active, pack.elapsed);
        pack.started = Vec4::select(self.active, Vec4::ONE, pack.started);
        let (setup, per_step) = wave.setup_damping;
        let keyed_damping = || std::array::from_fn(|lane| damping_per_step(self.damping[lane], wave.fps[lane])).into();
        Steps {
            counts: due.min(most),
            seconds,
            inertia: only(running, self.inertia),
            response: seconds / self.mass,
            strength: self.strength,
            damping: if self.damping == setup { per_step } else { keyed_damping() },
            limit: Vec2x4::splat(self.scale.abs()) * (wave.limit * elapsed),
        }
    }

    #[inline(always)]
    fn step_shift(&self, pack: &mut Pack, steps: &Steps, anchor: Vec2x4) {
        let (free_x, free_y) = (positive(self.wave.shift.x), positive(self.wave.shift.y));
        let left_behind = ((pack.anchor - anchor) * steps.inertia).within(steps.limit);
        pack.anchor = Vec2x4::select(self.active, anchor, pack.anchor);
        let (mut x, mut y) = (pack.shift_x, pack.shift_y);
        x.offset += only(free_x, left_behind.x);
        y.offset += only(free_y, left_behind.y);
        let (before, scale) = ([x.offset, y.offset], self.scale * self.rig.export.header.reference_scale);
        for lanes in steps.each() {
            steps.step(&mut x, lanes, only(free_x, self.force.x * scale.x));
            steps.step(&mut y, lanes, only(free_y, self.force.y * scale.y));
        }
        (pack.shift_x, pack.shift_y) = (steps.finish(x, before[0]), steps.finish(y, before[1]));
    }

    /// Steps the swing and the stretch of the bones' x axes.
    #[inline(always)]
    fn step_axis(&self, pack: &mut Pack, steps: &Steps, world: &Transforms, drawn_behind: Vec4) {
        let (wave, mut swing, mut stretch) = (self.wave, pack.swing, pack.stretch);
        let (swings, stretches) = (positive(wave.x_turn), positive(wave.stretch));
        let trail = (pack.origin - world.origin).within(steps.limit);
        let (gain, swing_lag) = (wave.gain * self.mix, swing.lag * drawn_behind);
        if wave.swings {
            let left_behind = world.x_axis.angles_to(trail + pack.reach) - (swing.offset - swing_lag) * gain;
            swing.offset += wrap_four(left_behind) * only(swings, steps.inertia * 1f32.to_radians());
        }
        if !wave.stretches && self.force.dot(self.force) == Vec4::ZERO {
            let before = swing.offset;
            steps.each().for_each(|lanes| steps.step(&mut swing, lanes, Vec4::ZERO));
            return pack.swing = steps.finish(swing, before);
        }

        let axis = world.x_axis.or_x_axis();
        let unit = axis * axis.dot(axis).sqrt().recip();
        let mut along = Vec2x4::at((swing.offset - swing_lag) * gain).rotate(unit);
        if wave.stretches {
            // The lag has no unit, so it is given that of the export to keep the motion the same at any load scale.
            let lag = only(!swings, stretch.lag * drawn_behind * self.rig.load_scale);
            let length = wave.bone_length * world.x_axis.dot(world.x_axis).sqrt() - lag;
            stretch.offset += only(stretches & positive(length), trail.dot(along) * steps.inertia / length);
        }
        let lever = only(swings, wave.bone_length / self.rig.export.header.reference_scale);
        let before = [swing.offset, stretch.offset];
        for (step, lanes) in steps.each().enumerate() {
            if step > 0 {
                along = Vec2x4::at(swing.offset * gain).rotate(unit);
            }
            steps.step(&mut stretch, lanes, only(stretches, along.dot(self.force)));
            steps.step(&mut swing, lanes, along.perp_dot(self.force) * lever);
        }
        (pack.swing, pack.stretch) = (steps.finish(swing, before[0]), steps.finish(stretch, before[1]));
    }

    /// The share of the last steps that is not drawn yet.
    #[cfg_attr(not(rachis_small), inline(always))]
    fn behind(&self, pack: &Pack) -> Vec4 {
        match self.rig.rules.physics_interpolates {
            true => (1.0 - pack.leftover * self.wave.fps).max(Vec4::ZERO),
            false => Vec4::ZERO,
        }
    }

    /// A spring's offset as it is drawn.
    #[cfg_attr(not(rachis_small), inline(always))]
    fn drawn(&self, pack: &Pack, spring: &Spring) -> Vec4 {
        if self.rig.rules.physics_interpolates { spring.offset - spring.lag * self.behind(pack) } else { spring.offset }
    }

    #[cfg_attr(not(rachis_small), inline(always))]
    fn shift(&self, pack: &Pack, world: &mut Transforms) {
        let share = self.wave.shift * self.mix;
        world.origin.x += self.drawn(pack, &pack.shift_x) * share.x;
        world.origin.y += self.drawn(pack, &pack.shift_y) * share.y;
    }

    /// Turns, shears and stretches the bones' axes by their springs.
    #[cfg_attr(not(rachis_small), inline(always))]
    fn deflect(&self, pack: &Pack, world: &mut Transforms) {
        let wave = self.wave;
        if wave.swings {
            let radians = self.drawn(pack, &pack.swing);
            let x_turn = Vec2x4::at(radians * (wave.x_turn * self.mix));
            let y_turn = if wave.shears { Vec2x4::at(radians * (wave.y_turn * self.mix)) } else { x_turn };
            (world.x_axis, world.y_axis) = (x_turn.rotate(world.x_axis), y_turn.rotate(world.y_axis));
        }
        if wave.stretches {
            let factor = 1.0 + self.drawn(pack, &pack.stretch) * (wave.stretch * self.mix);
            // A squashed bone grows at most four times as thick.
            let squashed = 4.0 - factor.abs() * ((4.0 - 1.0 / 0.7) / 0.7);
            let by_volume = Vec4::select(factor.abs().cmplt(Vec4::splat(0.7)), squashed, factor.abs().recip());
            let thickness = Vec4::select(wave.volume, by_volume, Vec4::select(wave.uniform, factor, Vec4::ONE));
            (world.x_axis, world.y_axis) = (world.x_axis * factor, world.y_axis * thickness);
        }
    }
}

impl Steps {
    /// For each step, the lanes that take it.
    #[inline(always)]
    fn each(&self) -> impl Iterator<Item = BVec4A> {
        let mut left = self.counts + 1.0;
        std::iter::from_fn(move || {
            left -= 1.0;
            Some(positive(left)).filter(|lanes| lanes.any())
        })
    }

    #[cfg_attr(not(rachis_small), inline(always))]
    fn step(&self, spring: &mut Spring, lanes: BVec4A, force: Vec4) {
        let velocity = spring.velocity + (force - spring.offset * self.strength) * self.response;
        spring.offset = Vec4::select(lanes, spring.offset + velocity * self.seconds, spring.offset);
        spring.velocity = Vec4::select(lanes, velocity * self.damping, spring.velocity);
    }

    /// Notes how far the steps have moved a spring.
    #[cfg_attr(not(rachis_small), inline(always))]
    fn finish(&self, spring: Spring, before: Vec4) -> Spring {
        let lag = Vec4::select(positive(self.counts), spring.offset - before, spring.lag);
        // Rounding the velocity to 1e-19 lets a spring stop before its numbers are subnormal, and slow to work with.
        Spring { lag, velocity: spring.velocity + 1e-12 - 1e-12, ..spring }
    }
}
