//! Draws a thousand characters of two versions into one geometry. Add `--features rayon` to use every core.

mod common;

use rachis::glam::{Affine2, Vec2};
use rachis::{Crowd, Geometry, Result, Runtime};

fn main() -> Result<()> {
    let runtime = Runtime::all();
    let kinds = [common::load(&runtime, "pip/pip-3.8.json")?, common::load(&runtime, "pip/pip.json")?];

    let mut crowd = Crowd::default();
    for place in 0..1000 {
        let mut player = kinds[place / 500].instantiate();
        let walk = player.set_animation(0, "walk", true)?;
        player.edit_entry(walk, |entry| entry.track_time = place as f64 * 0.13)?;
        crowd.add(player, Affine2::from_translation(Vec2::new((place % 40) as f32, (place / 40) as f32) * 300.0))?;
    }

    let mut geometry = Geometry::default();
    for _ in 0..10 {
        for member in crowd.iter_mut() {
            member.set_transform(Affine2::from_translation(Vec2::X * 100.0 / 60.0) * member.transform())?;
            member.on_screen = member.transform().translation.x < 9000.0;
        }
        crowd.update_and_draw(1.0 / 60.0, &mut geometry)?;
    }
    println!("{} vertices in {} batches", geometry.positions().len(), geometry.batches().len());
    Ok(())
}
