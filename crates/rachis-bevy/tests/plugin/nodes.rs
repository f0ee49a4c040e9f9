//! Characters that are drawn with the UI.

use crate::screen::*;
use bevy::camera::Viewport;
use bevy::prelude::*;
use rachis_bevy::*;

/// A coloured square, placed from its parent's upper left corner.
fn square(left: f32, top: f32, side: f32, color: Srgba) -> (Node, BackgroundColor) {
    let (left, top, width, height) = (px(left), px(top), px(side), px(side));
    (
        Node { position_type: PositionType::Absolute, left, top, width, height, ..default() },
        BackgroundColor(color.into()),
    )
}

/// A red gem in a node.
fn gem_in(screen: &mut Screen, node: Entity) -> Entity {
    let gem = screen.flat_gem([1.0, 0.0, 0.0], Vec3::ZERO);
    screen.spawn((gem, FitNode(node)))
}

#[test]
fn a_character_is_drawn_over_its_node_and_under_its_children_and_hides_with_it() {
    let mut screen = Screen::with((Camera2d, IsDefaultUiCamera), |_| {});
    let node = screen.spawn(square(28.0, 28.0, 200.0, Srgba::BLUE));
    screen.spawn((square(110.0, 90.0, 20.0, Srgba::GREEN), ChildOf(node)));
    gem_in(&mut screen, node);
    let points = [Vec2::ZERO, Vec2::X * 20.0, Vec2::new(-95.0, -95.0)];
    assert_eq!((points.map(|point| screen.color_at(point)), screen.draw_calls()), ([RED, GREEN, BLUE], 1));
    screen.entity(node).insert(Visibility::Hidden);
    assert_eq!(screen.color_at(Vec2::ZERO), BACKGROUND);
}

#[test]
fn a_character_is_clipped_as_its_node_is_and_later_nodes_are_not() {
    let viewport = Viewport { physical_position: UVec2::new(28, 0), physical_size: UVec2::new(228, 256), ..default() };
    let camera = (Camera2d, IsDefaultUiCamera, Camera { viewport: Some(viewport), ..default() });
    let mut screen = Screen::with(camera, |_| {});
    let list = screen.spawn(Node { width: px(100), height: px(1000), overflow: Overflow::clip(), ..default() });
    let node = screen.spawn((square(0.0, 28.0, 200.0, Srgba::NONE), ChildOf(list)));
    screen.spawn((square(140.0, 118.0, 20.0, Srgba::GREEN), GlobalZIndex(1)));
    let gem = gem_in(&mut screen, node);
    screen.entity(gem).insert(SpineOutline::default());
    assert_eq!([-1.0, 0.0, 50.0].map(|x| screen.color_at(Vec2::X * x)), [RED, BACKGROUND, GREEN]);
}

#[test]
fn a_child_of_a_3d_camera_fills_its_node_and_is_not_tone_mapped() {
    let from = Transform::from_xyz(3.0, 4.0, 5.0).looking_at(Vec3::ZERO, Vec3::Y);
    let tonemapping = bevy::core_pipeline::tonemapping::Tonemapping::Reinhard;
    let mut screen = Screen::with((Camera3d::default(), tonemapping, IsDefaultUiCamera, from), |_| {});
    let (node, camera) = (screen.spawn(square(0.0, 0.0, 128.0, Srgba::BLUE)), screen.camera);
    let gem = gem_in(&mut screen, node);
    screen.entity(gem).insert((ChildOf(camera), Transform::from_xyz(0.0, 0.0, -1.0)));
    let points = [Vec2::new(-64.0, 64.0), Vec2::new(-34.0, 74.0), Vec2::new(-3.0, 3.0)];
    assert_eq!(points.map(|point| screen.color_at(point)), [RED, RED, BLUE]);
}

#[test]
fn a_character_in_a_node_does_not_shake_with_the_cameras_jitter() {
    let mut screen =
        Screen::with((Camera3d::default(), Msaa::Off, IsDefaultUiCamera, Transform::from_xyz(0.0, 0.0, 5.0)), |_| {});
    let (node, camera) = (screen.spawn(square(0.0, 0.0, 128.0, Srgba::BLUE)), screen.camera);
    gem_in(&mut screen, node);
    let still = screen.picture();
    screen.entity(camera).insert(bevy::render::camera::TemporalJitter { offset: Vec2::splat(0.5) });
    assert!(still.pixel(64, 64) == RED && screen.picture() == still);
}
