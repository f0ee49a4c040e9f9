//! Pip walks, and logs each footstep.

mod common;

use bevy::prelude::*;
use rachis_bevy::{Spine, SpineEvent};

fn main() -> AppExit {
    common::app().add_systems(Startup, spawn).run()
}

fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
    let pip = Spine::new(assets.load("pip/pip.json")).with_animation("walk");
    commands.spawn((pip, Transform::from_xyz(0.0, -160.0, 0.0))).observe(log_event);
}

fn log_event(on: On<SpineEvent>) {
    if let Some(event) = on.notice.event() {
        info!("{} at {} s", event.name, event.time);
    }
}
