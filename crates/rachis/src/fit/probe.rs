//! Poses and draws a stand-in for a skeleton, so that measuring never disturbs the skeleton itself.

use crate::geometry::{Hint, Scene};
use crate::runtime::Memory;
use crate::{AnimationId, Geometry, Instance, Result, Skeleton, Skin};

use std::cell::RefCell;

/// The samples a second of an animation: a multiple of the frame rates that keys are usually set at.
const SAMPLE_RATE: f32 = 120.0;
/// Longer animations are sampled more coarsely.
const MOST_SAMPLES: f32 = 60.0 * SAMPLE_RATE;

thread_local! {
    static MEMORY: RefCell<(Memory, Hint)> = RefCell::default();
    static GEOMETRY: RefCell<Geometry> = RefCell::default();
}

/// Shows `look` what a skeleton draws now.
pub(super) fn pose(skeleton: &Skeleton, look: &mut dyn FnMut(&Geometry)) {
    draw(skeleton.scene(None), look);
}

/// Shows it the setup pose under a skin, with physics at rest.
pub(super) fn setup(skeleton: &Skeleton, skin: Option<&Skin>, look: &mut dyn FnMut(&Geometry)) {
    let model = skeleton.resource.model(skin);
    MEMORY.with_borrow_mut(|(memory, hint)| {
        memory.restart(&skeleton.resource, skin, &skeleton.surroundings);
        let Memory { pose, solved, .. } = &*memory;
        let pose = solved.slid.as_deref().unwrap_or(pose);
        draw(Scene { outfit: model.outfit, pose, world: &solved.world, hint, ..skeleton.scene(None) }, look);
    });
}

/// Shows it each sample of an animation, played once from the setup pose under a skin, with physics.
pub(super) fn animation(
    skeleton: &Skeleton,
    skin: Option<&Skin>,
    animation: AnimationId,
    look: &mut dyn FnMut(&Geometry),
) -> Result<()> {
    let resource = &skeleton.resource;
    let mut stand_in = Skeleton {
        skin: skin.cloned(),
        surroundings: skeleton.surroundings,
        y_down: skeleton.y_down,
        dressings: skeleton.dressings.clone(),
        ..Skeleton::new(resource)
    };
    stand_in.set_slots_to_setup_pose();
    let mut player = Instance::bound(stand_in, resource.default_material().clone());
    player.set_animation(0, animation, false)?;
    let duration = resource.animation(animation)?.duration;
    let step = (duration / MOST_SAMPLES).max(SAMPLE_RATE.recip());
    for sample in 0..=(duration / step) as u32 + 1 {
        player.update(if sample == 0 { 0.0 } else { step })?;
        pose(player.skeleton()?, look);
    }
    Ok(())
}

/// The skeleton's own colour is left out, so that art which a game has hidden can still be measured.
fn draw(scene: Scene<'_>, look: &mut dyn FnMut(&Geometry)) {
    GEOMETRY.with_borrow_mut(|geometry| {
        Scene { color: [1.0; 4], ..scene }.append_to(geometry);
        look(geometry);
        geometry.release();
    });
}
