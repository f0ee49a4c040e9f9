//! A thousand Pips. The window's title shows the draw calls and the frame time.

mod common;

use bevy::prelude::*;
use rachis_bevy::{Spine, SpineDrawCalls};

const COLUMNS: usize = 50;
const ROWS: usize = 20;

fn main() -> AppExit {
    common::app().add_systems(Startup, spawn).add_systems(Update, show_cost).run()
}

fn spawn(mut commands: Commands, assets: Res<AssetServer>) -> Result {
    let asset = assets.load("pip/pip.json");
    for number in 0..COLUMNS * ROWS {
        let mut pip = Spine::new(asset.clone())
            .with_animation(["walk", "idle", "attack"][number % 3])
            .with_skin(["default", "scout", "knight"][number % 7 % 3]);
        pip.set_time_scale(0.7 + (number % 13) as f32 * 0.05)?;
        let (column, row) = ((number % COLUMNS) as f32, (number / COLUMNS) as f32);
        let at = Transform::from_xyz(column * 25.0 - 612.0, 315.0 - row * 35.0, row);
        commands.spawn((pip, at.with_scale(Vec3::splat(0.12))));
    }
    Ok(())
}

fn show_cost(time: Res<Time<Real>>, draw_calls: Res<SpineDrawCalls>, mut window: Single<&mut Window>) {
    window.title = format!("draw calls: {}, frame: {:.1} ms", draw_calls.get(), time.delta_secs() * 1000.0);
}
