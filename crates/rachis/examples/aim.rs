//! Steers an IK target from a signal, and follows the weapon's tip.

mod common;

use rachis::glam::{Affine2, Vec2};
use rachis::{Result, Runtime, Signal};

fn main() -> Result<()> {
    let mut player = common::load(&Runtime::all(), "pip/pip.json")?.instantiate();
    player.set_animation(0, "walk", true)?;
    player.set_animation(1, "aim", true)?;

    // By this signal the bones have been solved once, so a point in skeleton space can be converted for the target.
    let mut target = Vec2::new(300.0, 0.0);
    player.on_signal(Signal::UpdateWorld, move |player| {
        target.y += 5.0;
        player.skeleton_mut().and_then(|skeleton| skeleton.move_bone_to("aim", target)).expect("Pip has this bone");
    });

    for frame in 1..=60 {
        player.update(1.0 / 60.0)?;
        if let Some(tip) = player.skeleton()?.follow_point("tip", Affine2::IDENTITY)?.filter(|_| frame % 15 == 0) {
            println!("the tip is at {:.0} and points {:.0} degrees", tip.position(), tip.rotation());
        }
    }
    Ok(())
}
