//! Pip aims at the cursor. A click attacks, and the space bar changes the skin.

mod common;

use bevy::prelude::*;
use rachis_bevy::{DriveBone, InSlot, Spine};

const SKINS: [&str; 3] = ["knight", "scout", "default"];

fn main() -> AppExit {
    common::app().add_systems(Startup, spawn).add_systems(Update, (follow_cursor, attack, change_skin)).run()
}

fn spawn(mut commands: Commands, assets: Res<AssetServer>) -> Result {
    let mut pip = Spine::new(assets.load("pip/pip.json")).with_animation("idle").with_skin(SKINS[0]);
    pip.set_default_mix(0.15)?;
    pip.set_animation(1, "aim", true)?;

    let spark = (InSlot::new("tip"), Sprite::from_color(Color::srgb(1.0, 0.9, 0.3), Vec2::splat(14.0)));
    let pip = commands.spawn((pip, Transform::from_xyz(-200.0, -160.0, 0.0), children![spark])).id();
    let sight = Sprite::from_color(Color::WHITE, Vec2::splat(10.0));
    commands.spawn((DriveBone::new(pip, "aim"), sight, Transform::from_xyz(200.0, 100.0, 1.0)));
    Ok(())
}

fn follow_cursor(
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform)>,
    mut sight: Single<&mut Transform, With<DriveBone>>,
) {
    let (camera, view) = *camera;
    if let Some(point) = window.cursor_position().and_then(|cursor| camera.viewport_to_world_2d(view, cursor).ok()) {
        sight.translation = point.extend(1.0);
    }
}

fn attack(buttons: Res<ButtonInput<MouseButton>>, mut pip: Single<&mut Spine>) -> Result {
    if buttons.just_pressed(MouseButton::Left) {
        pip.set_animation(2, "attack", false)?;
        pip.add_empty_animation(2, 0.15, 0.0)?;
    }
    Ok(())
}

fn change_skin(keys: Res<ButtonInput<KeyCode>>, mut worn: Local<usize>, mut pip: Single<&mut Spine>) -> Result {
    if keys.just_pressed(KeyCode::Space) {
        *worn = (*worn + 1) % SKINS.len();
        pip.set_skin(SKINS[*worn])?;
    }
    Ok(())
}
