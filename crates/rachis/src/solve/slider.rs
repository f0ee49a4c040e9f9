//! Sliders: an animation applied in the middle of solving, at a keyed time or one that a bone sets.

use super::transform_mapped::Source;
use super::{Solver, Stage};
use crate::rig::export::{SliderData, SliderPose};

use crate::timeline::{Applier, Base, Weight};
use fearless_simd::{Level, dispatch};

pub(super) fn solve(solver: &mut Solver<'_>, stage: &Stage, data: &SliderData) {
    let SliderPose { mut time, mix } = solver.values(stage);
    let (model, bones) = (solver.model, &mut solver.bones);
    if mix == 0.0 || data.driver.is_some_and(|driver| !model.outfit.active_bones[driver.bone as usize]) {
        return;
    }
    let clip = model.clips.get(model.rig, data.animation);
    if let Some(driver) = &data.driver {
        let read = Source::of(bones, driver.bone as usize, driver.local).read(driver.property, &[0.0; 6]);
        time = driver.to_offset + (read - driver.from_offset) * driver.scale;
        time = if data.looping { clip.duration + time % clip.duration } else { time };
        time = time.max(0.0);
    }
    if data.looping && clip.duration != 0.0 {
        time %= clip.duration;
    }

    stage.bones.iter().for_each(|&bone| bones.commit_local(bone as usize));
    let weight = Weight { base: Base::Current, alpha: mix, additive: data.additive, fading: false };
    Applier::new((model.rig, model.outfit), (clip, time), (bones.values, solver.slots), solver.sampled)
        .apply_all(weight);
    dispatch!(Level::new(), simd => bones.reload_locals(simd, &stage.bones));
}
