use crate::game::*;
use bevy::prelude::*;
use rachis_bevy::*;

fn somewhere() -> Transform {
    Transform::from_xyz(40.0, -30.0, 2.0)
        .with_rotation(Quat::from_rotation_z(0.5))
        .with_scale(Vec3::new(-2.0, 2.0, 1.0))
}

/// Where a point of a bone's space is drawn.
fn drawn_at(game: &Game, character: Entity, bone: &str, point: Vec2) -> Vec2 {
    let in_skeleton = to_bevy(game.skeleton(character).bone(bone).unwrap().local_to_world(point.to_array()));
    let to_world = game.get::<SpinePlacement>(character).world_from_skeleton(game.get(character));
    to_world.transform_point3(in_skeleton.extend(0.0)).truncate()
}

fn global(game: &Game, entity: Entity, point: Vec2) -> Vec2 {
    game.get::<GlobalTransform>(entity).transform_point(point.extend(0.0)).truncate()
}

#[test]
fn a_character_spawns_no_other_entity() {
    let mut game = Game::new();
    let spine = game.character(PIP);
    let before = game.world().entities().count_spawned();
    game.spawn(spine);
    assert_eq!(game.world().entities().count_spawned(), before + 1);
}

#[test]
fn followers_match_the_drawn_pose_in_every_frame_from_the_first() {
    let mut game = Game::new();
    let spine = game.character(PIP).with_animation("attack");
    let pip = game.world_mut().spawn((spine, somewhere(), SpineFit::square(100.0))).id();
    let [on_bone, on_point] = [(); 2].map(|()| game.world_mut().spawn(ChildOf(pip)).id());
    game.entity(on_bone).insert(FollowBone::new("weapon"));
    game.entity(on_point).insert(InSlot::new("tip"));
    for _ in 0..20 {
        game.update();
        for point in [Vec2::ZERO, Vec2::X * 30.0] {
            assert_near(global(&game, on_bone, point), drawn_at(&game, pip, "weapon", point));
        }
        let tip = game.skeleton(pip).slot("tip").unwrap().attachment().unwrap().point_transform().unwrap().translation;
        assert_near(global(&game, on_point, Vec2::ZERO), drawn_at(&game, pip, "root", to_bevy(tip)));
    }
}

#[test]
fn drivers_put_their_bones_under_them_in_the_same_frame() {
    let mut game = Game::new();
    let pip = game.spawn_sample(PIP, "hop", somewhere());
    let drivers =
        [DriveBone::new(pip, "aim"), DriveBone::new(pip, "chest").with_rotation(), DriveBone::new(pip, "hips")];
    let drivers = drivers.map(|drive| (drive.bone.clone(), game.world_mut().spawn(drive).id()));
    for frame in 0..20 {
        let place = Transform::from_xyz(frame as f32 * 9.0, 70.0, 0.0).with_rotation(Quat::from_rotation_z(1.0));
        drivers.iter().for_each(|&(_, driver)| _ = game.entity(driver).insert(place));
        game.update();
        for (bone, _) in &drivers {
            assert_near(drawn_at(&game, pip, bone, Vec2::ZERO), place.translation.truncate());
        }
        let chest_axis = drawn_at(&game, pip, "chest", Vec2::X) - drawn_at(&game, pip, "chest", Vec2::ZERO);
        assert_near(chest_axis.normalize(), Vec2::from_angle(1.0));
    }
}

#[test]
fn a_wrong_bone_or_slot_is_reported_once() {
    let mut game = Game::new();
    let pip = game.spawn_sample(PIP, "idle", children![FollowBone::new("haed"), InSlot::new("hta")]);
    game.spawn(DriveBone::new(pip, "ami"));
    game.run(3);
    let failures = game.failures().join("\n");
    assert_eq!(["bone \"haed\"", "slot \"hta\"", "bone \"ami\""].map(|words| failures.matches(words).count()), [1; 3]);
}
