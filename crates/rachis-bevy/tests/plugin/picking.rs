use crate::game::*;
use bevy::camera::RenderTarget;
use bevy::picking::pointer::{Location, PointerAction, PointerButton, PointerId, PointerInput};
use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use rachis_bevy::*;
use std::sync::mpsc::channel;

/// Presses at a point of the world, and tells which character and slot got the event.
fn press(game: &mut Game, point: Vec2) -> Option<(Entity, Option<String>)> {
    let (sender, pressed) = channel();
    game.add_observer(move |press: On<Pointer<Press>>| {
        press.hit.extra_as::<SpineHit>().into_iter().for_each(|hit| _ = sender.send((press.entity, hit.slot.clone())));
    });
    let world = game.world_mut();
    let (entity, window) = world.query_filtered::<(Entity, &Window), With<PrimaryWindow>>().single(world).unwrap();
    let position = window.size() / 2.0 + point * Vec2::new(1.0, -1.0);
    let location = Location { target: RenderTarget::default().normalize(Some(entity)).unwrap(), position };
    let button = PointerButton::Primary;
    for action in
        [PointerAction::Move { delta: Vec2::ONE }, PointerAction::Press(button), PointerAction::Release(button)]
    {
        game.world_mut().write_message(PointerInput::new(PointerId::Mouse, location.clone(), action));
        game.update();
    }
    pressed.try_recv().ok()
}

fn paused_game() -> Game {
    let mut game = Game::new();
    game.pause();
    game.spawn(Camera2d);
    game
}

#[test]
fn a_press_reaches_the_front_character_that_is_visible_and_pickable() {
    let mut game = paused_game();
    let cell = |z| (SpineFit::square(120.0), Pickable::default(), Transform::from_xyz(100.0, 50.0, z));
    let [blob, gem] = [(BLOB, 2.0), (GEM, 1.0)].map(|(path, z)| game.spawn_sample(path, "idle", cell(z)));
    let point = Vec2::new(95.0, 35.0);
    assert_eq!(press(&mut game, point), Some((blob, Some("blob".into()))));
    assert_eq!(press(&mut game, Vec2::ZERO), None);
    game.entity(blob).insert(Visibility::Hidden);
    assert_eq!(press(&mut game, point), Some((gem, Some("gem".into()))));
    game.entity(gem).remove::<Pickable>();
    assert_eq!(press(&mut game, point), None);
}

#[test]
fn the_hit_area_can_be_bounding_boxes_or_the_touch_area() {
    let mut game = paused_game();
    let pip = game.spawn_sample(PIP, "idle", (SpineFit::square(300.0), SpineHitArea::Triangles));
    let corner = game.get::<SpinePlacement>(pip).touch_area().unwrap().inflate(-2.0).max;
    assert_eq!(press(&mut game, corner), None);
    game.entity(pip).insert(SpineHitArea::TouchArea);
    assert_eq!(press(&mut game, corner), Some((pip, None)));
    game.entity(pip).insert(SpineHitArea::BoundingBoxes);
    assert_eq!(press(&mut game, Vec2::ZERO), Some((pip, Some("hitbox".into()))));
}

#[test]
fn a_character_in_a_node_is_picked_before_that_node_and_after_those_over_it() {
    let mut game = paused_game();
    let whole = Node { position_type: PositionType::Absolute, width: percent(100), height: percent(100), ..default() };
    let node = game.spawn(whole.clone());
    let gem = game.spawn_sample(GEM, "idle", (FitNode(node), Pickable::default()));
    assert_eq!(press(&mut game, Vec2::new(0.0, -50.0)), Some((gem, Some("gem".into()))));
    assert_eq!(press(&mut game, Vec2::new(600.0, 0.0)), None);
    game.spawn((whole, ChildOf(node)));
    assert_eq!(press(&mut game, Vec2::new(0.0, -50.0)), None);
}
