use crate::game::*;
use bevy::camera::Viewport;
use bevy::camera::primitives::Aabb;
use bevy::prelude::*;
use rachis_bevy::*;

/// The rectangle that a character is culled by, in the world.
fn drawn(game: &Game, entity: Entity) -> Rect {
    let (aabb, global) = (game.get::<Aabb>(entity), game.get::<GlobalTransform>(entity));
    let [min, max] = [aabb.min(), aabb.max()].map(|corner| global.transform_point(corner.into()).truncate());
    Rect::from_corners(min, max)
}

#[track_caller]
fn assert_fills(drawn: Rect, center: Vec2, side: f32) {
    assert_near(drawn.center(), center);
    assert!((drawn.size().max_element() - side).abs() < 0.02, "{drawn:?}");
}

#[test]
fn art_of_any_size_fills_its_rectangle_in_its_first_frame_also_after_a_change_of_asset() {
    let mut game = Game::new();
    let (gem, others) = (game.character(GEM), [BLOB, PIP].map(|path| game.load(path)));
    let at = Transform::from_xyz(30.0, 40.0, 0.0).with_scale(Vec3::new(-1.0, 1.0, 1.0));
    let cell = game.spawn((gem, SpineFit::square(120.0), at));
    assert_fills(drawn(&game, cell), Vec2::new(30.0, 40.0), 120.0);
    game.pause();
    for asset in others {
        game.spine(cell).set_asset(asset);
        game.update();
        assert_fills(drawn(&game, cell), Vec2::new(30.0, 40.0), 120.0);
    }
    assert_eq!(*game.get::<Transform>(cell), at);
    game.entity(cell).remove::<SpineFit>();
    game.update();
    assert!(drawn(&game, cell).height() > 300.0);
}

#[test]
fn an_outline_is_inside_the_frame_and_the_culling_bounds() {
    let mut game = Game::new();
    let spine = game.character(BLOB);
    let cell = game.spawn((spine, SpineFit::square(120.0), SpineOutline::default()));
    assert_fills(drawn(&game, cell), Vec2::ZERO, 120.0);
    let art = game.get::<SpinePlacement>(cell).touch_area().unwrap().size();
    assert_near(drawn(&game, cell).size() - art, Vec2::splat(0.025 * art.element_sum()));
}

#[test]
fn a_whole_animation_stays_inside_when_it_is_what_is_measured() {
    let mut game = Game::new();
    let fit = SpineFit { measure: FitMeasure::Animation("hop".into()), ..SpineFit::square(100.0) };
    let (frame, pip) = (fit.rect.inflate(0.5), game.spawn_sample(PIP, "hop", fit));
    for _ in 0..44 {
        assert_eq!(frame.union(drawn(&game, pip)), frame);
        game.update();
    }
}

#[test]
fn characters_that_are_spawned_together_are_measured_as_they_would_be_alone() {
    let mut game = Game::new();
    let fit = |animation: &str| SpineFit { measure: FitMeasure::Animation(animation.into()), ..default() };
    let pip = game.character(PIP);
    let moved = pip.clone().with(|pip| pip.skeleton_mut()?.set_position([500.0, 0.0]));
    let kinds =
        [(&pip, "hop"), (&pip, "hop"), (&pip, "attack"), (&moved, "hop"), (&pip.clone().with_skin("knight"), "hop")];
    let kinds = kinds.map(|(spine, animation)| (spine.clone(), fit(animation)));
    let together: Vec<_> = game.world_mut().spawn_batch(kinds.clone()).collect();
    game.update();
    for (kind, together) in kinds.into_iter().zip(together) {
        let alone = game.spawn(kind);
        let [alone, together] = [alone, together].map(|entity| game.get::<SpinePlacement>(entity).measured().unwrap());
        assert_eq!(alone, together);
    }
}

#[test]
fn an_empty_default_skin_gives_way_to_one_that_shows() {
    let mut game = Game::new();
    game.write(GEM, sample_text(GEM).replace("\"default\"", "\"ruby\""));
    let spine = game.character(GEM);
    let cell = game.spawn((spine, SpineFit::square(120.0)));
    assert_eq!(game.skeleton(cell).skin().unwrap().name(), "ruby");
    assert_fills(drawn(&game, cell), Vec2::ZERO, 120.0);
}

#[test]
fn a_frame_without_room_or_a_negative_outline_is_reported_once() {
    let mut game = Game::new();
    game.spawn_sample(GEM, "idle", SpineFit { padding: 60.0, ..SpineFit::square(100.0) });
    game.spawn_sample(GEM, "idle", SpineOutline { relative_width: -1.0, ..default() });
    game.run(3);
    assert!(matches!(&game.failures()[..], [frame, outline] if frame.contains("frame") && outline.contains("outline")));
}

#[test]
fn art_fills_a_ui_node_in_the_first_frame_and_follows_it() {
    let mut game = Game::new();
    let world = game.world_mut();
    let mut window = world.query::<&mut Window>().single_mut(world).unwrap();
    window.resolution.set_scale_factor_override(Some(2.0));
    let viewport =
        Viewport { physical_position: UVec2::new(100, 60), physical_size: UVec2::new(800, 600), ..default() };
    let spine = game.character(BLOB);
    game.world_mut().spawn((
        Camera2d,
        Camera { viewport: Some(viewport), ..default() },
        Transform::from_xyz(1000.0, 0.0, 0.0),
    ));
    let style = Node { left: px(20), top: px(40), width: px(100), height: px(100), padding: px(10).all(), ..default() };
    let node = game.world_mut().spawn(style).id();
    let cell = game.spawn((spine, FitNode(node), Transform::from_xyz(5.0, 5.0, 0.0).with_scale(Vec3::splat(3.0))));
    assert_fills(drawn(&game, cell), Vec2::new(1000.0 - 200.0 + 70.0, 150.0 - 90.0), 80.0);

    game.entity(node).get_mut::<Node>().unwrap().left = px(120);
    game.update();
    assert_fills(drawn(&game, cell), Vec2::new(970.0, 60.0), 80.0);
    game.entity(node).get_mut::<Node>().unwrap().display = Display::None;
    game.update();
    assert!(drawn(&game, cell).is_empty() && game.failures().is_empty());
}

#[test]
fn characters_are_culled_by_what_they_draw_rather_than_by_their_origin() {
    let mut game = Game::new();
    game.spawn(Camera2d);
    // The view reaches 640 units to each side, and the blob lies between 1700 left of its origin and 300 right of it.
    let visible = [1500.0, 2500.0, -1100.0].map(|x| {
        let blob = game.spawn_sample(BLOB, "idle", Transform::from_xyz(x, -800.0, 0.0));
        game.get::<ViewVisibility>(blob).get()
    });
    assert_eq!(visible, [true, false, false]);
}
