//! Path constraints: bones laid along a path.

use super::curve::{Station, Walker, cubic, rough_length};
use super::{Solver, Stage};
use crate::math::{rotation, turn_toward};
use crate::rig::export::{PathData, PathPose, RotateMode, Shape, SpacingMode};
use fearless_simd::{Level, Simd, dispatch};
use glam::{Mat2, Vec2};

#[derive(Debug, Default)]
pub(super) struct Scratch {
    points: Vec<Vec2>,
    curve_ends: Vec<f32>,
    /// The distance from each station to the next.
    gaps: Vec<f32>,
    stations: Vec<Station>,
}

/// A bone shorter than this has no length.
const LEAST_LENGTH: f32 = 1e-5;

#[inline(never)]
pub(super) fn solve(solver: &mut Solver<'_>, stage: &Stage, data: &PathData) {
    let mut values: PathPose = solver.values(stage);
    if !solver.bones.rules.signed_mixes && values.mix_rotate <= 0.0 && values.mix_x <= 0.0 {
        (values.mix_rotate, values.mix_x, values.mix_y) = (0.0, 0.0, 0.0);
    }
    if [values.mix_rotate, values.mix_x, values.mix_y] != [0.0; 3] {
        dispatch!(Level::new(), simd => if find_stations(simd, solver, stage, data, &values).is_some() {
            place_bones(solver, stage, data, &values);
        });
    }
}

/// Finds where each bone starts and, unless they follow tangents, where the last one ends. None without a path.
#[inline(always)]
fn find_stations<S: Simd>(
    simd: S,
    solver: &mut Solver<'_>,
    stage: &Stage,
    data: &PathData,
    values: &PathPose,
) -> Option<()> {
    let (rig, slot) = (solver.model.rig, data.slot as usize);
    let attachment = solver.slots.states[slot].attachment as usize;
    let Shape::Path { lengths, closed, constant_speed, .. } = rig.export.attachments.get(attachment)?.shape else {
        return None;
    };
    measure_gaps(solver, stage, data, values.spacing);

    let Scratch { points, curve_ends, gaps, stations } = &mut *solver.path;
    rig.skinning(attachment)?.collect(solver.bones.world, solver.slots.deform(slot), points);
    let curve_count = points.len() / 3 - usize::from(!closed);
    points.extend_from_within(..2);
    let points = &points[1..][..curve_count * 3 + 1];
    let setup_ends = rig.export.floats[lengths].get(..curve_count)?;
    if constant_speed {
        let mut total = 0.0;
        curve_ends.resize(curve_count, 0.0);
        for (curve, end) in curve_ends.iter_mut().enumerate() {
            total += rough_length(simd, &cubic(points, curve));
            *end = total;
        }
    }
    let mut walker = Walker::new(points, if constant_speed { curve_ends } else { setup_ends });
    (walker.closed, walker.constant_speed, walker.rewinds) = (closed, constant_speed, rig.rules.path_runs_forward);

    let length = walker.length();
    let mut distance = values.position
        * match () {
            () if data.percent_position => length,
            () if rig.rules.path_uses_setup_lengths && setup_ends[curve_count - 1] != 0.0 => {
                length / setup_ends[curve_count - 1]
            }
            () => 1.0,
        };
    let unit = if matches!(data.spacing_mode, SpacingMode::Percent | SpacingMode::Proportional) { length } else { 1.0 };
    stations.resize(gaps.len() + 1, Station::default());
    for (index, station) in stations.iter_mut().enumerate() {
        *station = walker.station(simd, distance);
        distance += gaps.get(index).map_or(0.0, |gap| gap * unit);
    }
    Some(())
}

#[inline(always)]
fn measure_gaps(solver: &mut Solver<'_>, stage: &Stage, data: &PathData, spacing: f32) {
    let (rig, gaps) = (solver.model.rig, &mut solver.path.gaps);
    let spaced = &stage.bones[..stage.bones.len().saturating_sub(usize::from(data.rotate_mode == RotateMode::Tangent))];
    let plain_percent = data.spacing_mode == SpacingMode::Percent && data.rotate_mode != RotateMode::ChainScale;
    let mut total = 0.0;
    gaps.resize(spaced.len(), 0.0);
    if plain_percent {
        return gaps.fill(spacing);
    }
    for (gap, &bone) in gaps.iter_mut().zip(spaced) {
        let length = rig.export.bones[bone as usize].length;
        let scale = || solver.bones.world(bone as usize).x_axis.length();
        *gap = match data.spacing_mode {
            _ if length < LEAST_LENGTH && rig.rules.path_uses_setup_lengths => 0.0,
            _ if length < LEAST_LENGTH => spacing,
            SpacingMode::Percent => spacing,
            SpacingMode::Fixed => spacing * scale(),
            SpacingMode::Length if rig.rules.path_runs_forward => (length + spacing).max(0.0) * scale(),
            SpacingMode::Length => (length + spacing) * scale(),
            SpacingMode::Proportional => {
                total += length * scale();
                length * scale()
            }
        };
    }
    if data.spacing_mode == SpacingMode::Proportional {
        let share = if total > 0.0 { spacing / total } else { 1.0 / (gaps.len() + 1) as f32 };
        gaps.iter_mut().for_each(|gap| *gap *= share);
    }
}

#[inline(always)]
fn place_bones(solver: &mut Solver<'_>, stage: &Stage, data: &PathData, values: &PathPose) {
    let (export, bones) = (&solver.model.rig.export, &mut solver.bones);
    let Scratch { gaps, stations, .. } = &*solver.path;
    let mirrored = bones.world(export.slots[data.slot as usize].bone as usize).matrix2.determinant() <= 0.0;
    let offset = if mirrored { -data.offset_rotation } else { data.offset_rotation };
    let follows_tips = data.rotate_mode == RotateMode::Chain && offset == 0.0;
    let mut start = stations[0].point;
    for (index, bone) in stage.bones.iter().map(|&bone| bone as usize).enumerate() {
        let (mut world, length) = (bones.world(bone), export.bones[bone].length);
        world.translation += (start - world.translation) * Vec2::new(values.mix_x, values.mix_y);
        let next = stations.get(index + 1).unwrap_or(&stations[index]);
        let chord = next.point - std::mem::replace(&mut start, next.point);
        if data.rotate_mode == RotateMode::ChainScale && length >= LEAST_LENGTH && world.x_axis != Vec2::ZERO {
            let ratio = (chord.length_squared() / world.x_axis.length_squared()).sqrt() / length;
            world.matrix2 = Mat2::from_cols(world.x_axis * (1.0 + (ratio - 1.0) * values.mix_rotate), world.y_axis);
        }
        if values.mix_rotate > 0.0 {
            let heading = match data.rotate_mode {
                RotateMode::Tangent => stations[index].tangent,
                _ if gaps[index] == 0.0 => next.tangent,
                _ => chord,
            };
            if follows_tips {
                // The next bone waits for this, so the root and the division are taken side by side.
                let (heading, reach) = (
                    if heading.length_squared() > 1e-20 { heading } else { Vec2::X },
                    world.x_axis.length() * length * values.mix_rotate,
                );
                start =
                    start - chord * values.mix_rotate + heading * (reach / heading.length_squared()) * heading.length();
            }
            world.matrix2 = rotation(turn_toward(world.x_axis, heading, offset, values.mix_rotate)) * world.matrix2;
        }
        bones.set_world(bone, world);
    }
}
