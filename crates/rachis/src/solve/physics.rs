//! Physics constraints: springs that let a bone trail behind its animated pose.

use super::{Simulation, Solver, Stage};
use crate::math::{small_angle_between, small_axes, wrap};
use crate::pose::{Body, Spring};
use crate::rig::export::{PhysicsData, PhysicsPose, ScaleY};
use glam::{Affine2, Mat2, Vec2};
use std::ops::{Add, Mul, Sub};

/// The most steps that one update takes. The rest of a longer pause is dropped.
const MAX_PHYSICS_STEPS: u32 = 1024;

/// One constraint in one frame.
struct Frame<'a> {
    data: &'a PhysicsData,
    values: PhysicsPose,
    bone_length: f32,
    reference_scale: f32,
    load_scale: f32,
    skeleton_scale: Vec2,
    /// Wind and gravity together, with y down.
    force: Vec2,
    interpolates: bool,
}

/// The steps of one update.
struct Steps {
    count: u32,
    seconds: f32,
    /// Velocity gained per unit of force in one step.
    response: f32,
    strength: f32,
    /// The share of velocity that one step leaves.
    damping: f32,
    /// How far the bone's own movement can displace a spring.
    limit: Vec2,
}

pub(super) fn solve(solver: &mut Solver<'_>, stage: &Stage, data: &PhysicsData) {
    let values: PhysicsPose = solver.values(stage);
    if values.mix == 0.0 {
        return;
    }
    let (rig, surroundings, bone) = (solver.model.rig, solver.bones.surroundings, stage.bones[0] as usize);
    let frame = Frame {
        data,
        values,
        bone_length: rig.export.bones[bone].length,
        reference_scale: rig.export.header.reference_scale,
        load_scale: rig.load_scale,
        skeleton_scale: surroundings.scale,
        force: surroundings.wind * values.wind + surroundings.gravity * values.gravity,
        interpolates: rig.rules.physics_interpolates,
    };
    let body = &mut solver.motion.bodies[stage.body];
    let mut world = solver.bones.world(bone);
    if solver.simulation == Simulation::Advance {
        frame.advance(body, &mut world, solver.motion.time);
        world.matrix2 = frame.deflect(body, world.matrix2);
        body.reach = world.x_axis * frame.bone_length;
    } else {
        world.translation += frame.shift(body);
        world.matrix2 = frame.deflect(body, world.matrix2);
    }
    solver.bones.set_world(stage, bone, world);
}

impl Frame<'_> {
    #[inline(always)]
    fn advance(&self, body: &mut Body, world: &mut Affine2, now: f64) {
        let elapsed = (now - std::mem::replace(&mut body.updated_at, now)).max(0.0) as f32;
        let drawn_behind = self.behind(body);
        body.leftover += elapsed;
        if !std::mem::replace(&mut body.started, true) {
            (body.anchor, body.origin) = (world.translation, world.translation);
            return;
        }
        let steps = self.take_steps(body, elapsed);
        if self.data.x > 0.0 || self.data.y > 0.0 {
            self.step_shift(body, &steps, world.translation);
            world.translation += self.shift(body);
        }
        if self.swings() || self.data.scale_x > 0.0 {
            self.step_axis(body, &steps, world, drawn_behind);
        }
        body.origin = world.translation;
    }

    #[inline(always)]
    fn take_steps(&self, body: &mut Body, elapsed: f32) -> Steps {
        let seconds = self.data.fps.recip();
        let due = (body.leftover / seconds) as i32 as u32;
        body.leftover =
            if due > MAX_PHYSICS_STEPS { 0.0 } else { (body.leftover - due as i32 as f32 * seconds).max(0.0) };
        let damping = self.values.damping;
        Steps {
            count: due.min(MAX_PHYSICS_STEPS),
            seconds,
            response: seconds / self.values.mass,
            strength: self.values.strength,
            damping: if self.data.fps == 60.0 || due == 0 { damping } else { damping.powf(60.0 * seconds) },
            limit: self.skeleton_scale.abs() * (self.data.limit * elapsed),
        }
    }

    #[inline(always)]
    fn step_shift(&self, body: &mut Body, steps: &Steps, anchor: Vec2) {
        let free = Vec2::new(f32::from(self.data.x > 0.0), f32::from(self.data.y > 0.0));
        body.shift.offset += ((body.anchor - anchor) * self.values.inertia).min(steps.limit).max(-steps.limit) * free;
        body.anchor = anchor;
        let force = self.force * Vec2::new(1.0, -1.0) * self.skeleton_scale * self.reference_scale * free;
        let before = body.shift.offset;
        for _ in 0..steps.count {
            steps.step(&mut body.shift, force);
        }
        if steps.count > 0 {
            body.shift.lag = body.shift.offset - before;
        }
    }

    /// Steps the swing and the stretch of the bone's x axis.
    #[inline(always)]
    fn step_axis(&self, body: &mut Body, steps: &Steps, world: &Affine2, drawn_behind: f32) {
        let (swings, stretches) = (self.swings(), self.data.scale_x > 0.0);
        let trail = (body.origin - world.translation).min(steps.limit).max(-steps.limit);
        let gain = if swings { ((self.data.rotate + self.data.shear_x) * self.values.mix).to_degrees() } else { 0.0 };
        let swing_lag = body.swing.lag * drawn_behind;
        if swings {
            let left_behind =
                small_angle_between(world.x_axis, trail + body.reach) - (body.swing.offset - swing_lag) * gain;
            body.swing.offset += wrap(left_behind) * self.values.inertia.to_radians();
        }
        let needs_heading = stretches || self.force != Vec2::ZERO;
        let heading = |swing: f32| {
            if needs_heading {
                small_axes(swing * gain, 0.0).x_axis.rotate(world.x_axis.normalize_or(Vec2::X))
            } else {
                Vec2::ZERO
            }
        };
        let mut along = heading(body.swing.offset - swing_lag);
        if stretches {
            // The lag has no unit, so it is given that of the export to keep the motion the same at any load scale.
            let lag = if swings { 0.0 } else { body.stretch.lag * drawn_behind * self.load_scale };
            let length = self.bone_length * world.x_axis.length() - lag;
            body.stretch.offset += if length > 0.0 { trail.dot(along) * self.values.inertia / length } else { 0.0 };
        }

        let (force, before) = (self.force * Vec2::new(1.0, -1.0), (body.swing.offset, body.stretch.offset));
        for step in 0..steps.count {
            if step > 0 {
                along = heading(body.swing.offset);
            }
            if stretches {
                steps.step(&mut body.stretch, along.dot(force));
            }
            if swings {
                steps.step(&mut body.swing, along.perp_dot(force) * (self.bone_length / self.reference_scale));
            }
        }
        if steps.count > 0 {
            (body.swing.lag, body.stretch.lag) = (body.swing.offset - before.0, body.stretch.offset - before.1);
        }
    }

    fn swings(&self) -> bool {
        self.data.rotate > 0.0 || self.data.shear_x > 0.0
    }

    /// The share of the last steps that is not drawn yet.
    #[inline(always)]
    fn behind(&self, body: &Body) -> f32 {
        if self.interpolates { (1.0 - body.leftover * self.data.fps).max(0.0) } else { 0.0 }
    }

    #[inline(always)]
    fn shift(&self, body: &Body) -> Vec2 {
        (body.shift.offset - body.shift.lag * self.behind(body)) * self.values.mix * Vec2::new(self.data.x, self.data.y)
    }

    /// Turns, shears and stretches a bone's axes by its springs.
    #[inline(always)]
    fn deflect(&self, body: &Body, matrix: Mat2) -> Mat2 {
        let (mut x_axis, mut y_axis) = (matrix.x_axis, matrix.y_axis);
        let drawn = |spring: &Spring<f32>| (spring.offset - spring.lag * self.behind(body)) * self.values.mix;
        if self.swings() {
            let (radians, rotate) = (drawn(&body.swing), self.data.rotate.max(0.0).to_degrees());
            let turn = small_axes(radians * (rotate + self.data.shear_x.max(0.0).to_degrees()), radians * rotate);
            (x_axis, y_axis) = (turn.x_axis.rotate(x_axis), turn.y_axis.rotate(y_axis));
        }
        if self.data.scale_x > 0.0 {
            let factor = 1.0 + drawn(&body.stretch) * self.data.scale_x;
            x_axis *= factor;
            y_axis *= match (self.data.scale_y, factor.abs()) {
                (ScaleY::None, _) => 1.0,
                (ScaleY::Uniform, _) => factor,
                // A squashed bone grows at most four times as thick.
                (ScaleY::Volume, size @ ..0.7) => 4.0 - size * ((4.0 - 1.0 / 0.7) / 0.7),
                (ScaleY::Volume, size) => size.recip(),
            };
        }
        Mat2::from_cols(x_axis, y_axis)
    }
}

impl Steps {
    #[inline(always)]
    fn step<T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>>(
        &self,
        spring: &mut Spring<T>,
        force: T,
    ) {
        let velocity = spring.velocity + (force - spring.offset * self.strength) * self.response;
        (spring.offset, spring.velocity) = (spring.offset + velocity * self.seconds, velocity * self.damping);
    }
}
