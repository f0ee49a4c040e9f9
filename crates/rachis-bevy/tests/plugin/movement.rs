use crate::game::*;
use bevy::prelude::*;
use rachis::PhysicsSupport;
use rachis_bevy::*;

/// How far Pip's crest is from a resting Pip's, in skeleton space, in the frame of a change.
fn crest_lag(change: impl FnOnce(&mut EntityWorldMut)) -> Vec2 {
    let mut game = Game::new();
    let spine = game.character(PIP);
    let resting = game.world_mut().spawn(spine.clone()).id();
    let moved = game.spawn(spine);
    game.run(3);
    change(&mut game.entity(moved));
    game.update();
    game.bone(moved, "crest-2") - game.bone(resting, "crest-2")
}

#[test]
fn the_entitys_movement_feeds_physics_in_the_same_frame() {
    let step = Transform::from_xyz(20.0, 0.0, 0.0);
    let lag = crest_lag(|pip| _ = pip.insert(step));
    assert!(lag.x < -0.5, "{lag}");
    let by_hand = |pip: &mut EntityWorldMut| {
        pip.get_mut::<Spine>().unwrap().physics().unwrap().supported().unwrap().translate([20.0, 0.0]).unwrap();
    };
    assert_near(lag, crest_lag(by_hand));
    assert!(crest_lag(|pip| _ = pip.insert(Transform::from_rotation(Quat::from_rotation_z(0.1)))).x > 0.5);
}

#[test]
fn teleports_flips_and_ignored_movement_do_not_whip() {
    let far = Transform::from_xyz(900.0, 0.0, 0.0);
    assert_near(crest_lag(|pip| pip.insert(far).get_mut::<Spine>().unwrap().teleport()), Vec2::ZERO);
    assert_near(crest_lag(|pip| _ = pip.insert((far, IgnoreMovement))), Vec2::ZERO);
    assert_near(crest_lag(|pip| _ = pip.insert(Transform::from_scale(Vec3::new(-1.0, 1.0, 1.0)))), Vec2::ZERO);
}

#[test]
fn physics_is_absent_unsupported_or_supported() {
    let mut game = Game::new();
    assert!(Spine::new(default()).physics().is_none());
    let [gem, pip] = [GEM, PIP].map(|path| game.spawn_sample(path, "idle", ()));
    assert!(
        matches!(game.spine(gem).physics(), Some(PhysicsSupport::Unsupported { reason }) if reason.contains("4.0"))
    );
    let mut physics = game.spine(pip).physics().unwrap().supported().unwrap();
    assert_eq!((physics.constraints().count(), physics.reset("scarf-1")), (7, Ok(())));
}

#[test]
fn root_motion_moves_the_transform_across_loops_until_it_is_removed() {
    let mut game = Game::new();
    let mirrored = Transform::from_scale(Vec3::new(-0.5, 0.5, 1.0));
    let pip = game.spawn_sample(PIP, "hop", (RootMotion::default(), mirrored));
    game.run(89);
    assert_near(game.get::<GlobalTransform>(pip).translation().truncate(), Vec2::X * -160.0);
    game.run(30);
    assert_near(game.bone(pip, "root"), Vec2::ZERO);

    let stopped = *game.entity(pip).remove::<RootMotion>().get::<Transform>().unwrap();
    game.update();
    assert!(game.bone(pip, "root").x > 50.0 && *game.get::<Transform>(pip) == stopped);
}

#[test]
fn root_motion_starts_when_the_asset_arrives() {
    let mut game = Game::new();
    let pip = game.spawn((Spine::new(default()), RootMotion::default()));
    let asset = game.load(PIP);
    game.spine(pip).set_asset(asset);
    game.spine(pip).set_animation(0, "hop", false).unwrap();
    game.run(50);
    assert_near(game.get::<Transform>(pip).translation.truncate(), Vec2::X * 160.0);
}
