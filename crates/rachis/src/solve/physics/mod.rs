//! Physics constraints: springs that let a bone trail behind its animated pose. Four are simulated at a time.

mod springs;
mod wave;

pub(super) use wave::Wave;

use super::{Simulation, Solver};
use crate::math::Vec2x4;
use crate::rig::skinning::World;
use fearless_simd::{Level, dispatch};
use glam::{Affine2, Mat2, Mat4, Vec2, Vec4};
use springs::Frame;

/// The world transforms of a wave's bones.
#[derive(Clone, Copy)]
struct Transforms {
    x_axis: Vec2x4,
    y_axis: Vec2x4,
    origin: Vec2x4,
}

pub(super) fn solve(solver: &mut Solver<'_>, wave: &Wave) {
    // The vectors are glam's; dispatching only gives them the machine's best instructions.
    dispatch!(Level::new(), _ => solve_wave(solver, wave));
}

#[inline(always)]
fn solve_wave(solver: &mut Solver<'_>, wave: &Wave) {
    let (bones, rig) = (&mut solver.bones, solver.model.rig);
    let rows = [0, 1, 2, 3].map(
        #[inline(always)]
        |lane| &bones.values[wave.rows[lane] as usize][..],
    );
    let ([inertia, strength, damping, mass], [wind, gravity, mix, _]) = (columns(rows, 0), columns(rows, 4));
    let active = wave.members & mix.cmpne(Vec4::ZERO);
    if !active.any() {
        return;
    }
    let (surroundings, upward) = (bones.surroundings, Vec2::new(1.0, -1.0));
    let force =
        Vec2x4::splat(surroundings.wind * upward) * wind + Vec2x4::splat(surroundings.gravity * upward) * gravity;
    let frame = Frame { rig, wave, active, inertia, strength, damping, mass, mix, force, scale: surroundings.scale };

    let (pack, mut world) = (&mut solver.motion.packs[wave.pack], Transforms::gather(bones.world, wave.bones));
    match solver.simulation {
        Simulation::Advance => frame.advance(pack, &mut world),
        Simulation::Hold => frame.hold(pack, &mut world),
    }
    let Transforms { x_axis, y_axis, origin } = world;
    let matrices = Mat4::from_cols(x_axis.x, x_axis.y, y_axis.x, y_axis.y).transpose();
    for lane in 0..4 {
        if active.test(lane) {
            let (matrix, origin) = (matrices.col(lane).to_array(), Vec2::new(origin.x[lane], origin.y[lane]));
            bones.set_world(
                wave.bones[lane] as usize,
                Affine2::from_mat2_translation(Mat2::from_cols_array(&matrix), origin),
            );
        }
    }
}

impl Transforms {
    #[inline(always)]
    fn gather(world: &[World], bones: [u32; 4]) -> Self {
        let [first, second, third, fourth] = bones;
        let bones =
            [&world[first as usize][..], &world[second as usize], &world[third as usize], &world[fourth as usize]];
        let [a, c, b, d] = columns(bones, 0);
        let origin = |axis: usize| Vec4::new(bones[0][axis], bones[1][axis], bones[2][axis], bones[3][axis]);
        Self {
            x_axis: Vec2x4 { x: a, y: c },
            y_axis: Vec2x4 { x: b, y: d },
            origin: Vec2x4 { x: origin(4), y: origin(5) },
        }
    }
}

/// Four columns of four rows, from column `first` on.
#[cfg_attr(not(rachis_small), inline(always))]
fn columns(rows: [&[f32]; 4], first: usize) -> [Vec4; 4] {
    let row = |row: usize| Vec4::from_slice(&rows[row][first..]);
    let Mat4 { x_axis, y_axis, z_axis, w_axis } = Mat4::from_cols(row(0), row(1), row(2), row(3)).transpose();
    [x_axis, y_axis, z_axis, w_axis]
}
