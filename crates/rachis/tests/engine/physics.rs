//! Physics as a capability, its clock, and the host's movement.

use crate::fixture::*;
use rachis::glam::{Affine2, Vec2};
use rachis::{Instance, PhysicsSupport, Runtime};

const STEP: f32 = 1.0 / 60.0;
const REST: Vec2 = Vec2::new(150.0, 0.0);

fn at_rest() -> Instance {
    let mut player = springy().instantiate();
    run(&mut player, 0.25);
    player
}

fn swinging() -> Instance {
    let mut player = at_rest();
    player.physics().unwrap().supported().unwrap().translate([0.0, 20.0]).unwrap();
    player.update(STEP).unwrap();
    player
}

/// Where the tip of the hand bone is.
fn tip(player: &Instance) -> Vec2 {
    player.skeleton().unwrap().bone("hand").unwrap().local_to_world([40.0, 0.0])
}

#[test]
fn physics_is_none_unsupported_or_supported() {
    assert!(Runtime::all().instance().physics().is_none());
    for (resource, version) in toys().zip(VERSIONS) {
        match resource.instantiate().physics().unwrap() {
            PhysicsSupport::Unsupported { reason } => assert!(version < "4.2" && reason.contains(&version[..3])),
            PhysicsSupport::Supported(physics) => assert!(version > "4.2" && physics.constraints().count() == 0),
        }
    }
    assert_eq!(at_rest().physics().unwrap().supported().unwrap().constraints().count(), 1);
}

#[test]
fn translating_and_rotating_make_a_bone_lag_and_a_reset_brings_it_to_rest() {
    let mut turned = at_rest();
    turned.physics().unwrap().supported().unwrap().rotate([0.0, 0.0], 5.0).unwrap();
    turned.update(STEP).unwrap();
    for mut player in [swinging(), turned] {
        assert!(position(&player, "hand").y < -5.0);
        player.physics().unwrap().supported().unwrap().reset("spring").unwrap();
        player.update(STEP).unwrap();
        assert_near(position(&player, "hand"), REST);
    }
}

#[test]
fn a_constraint_later_in_the_order_sees_what_physics_did() {
    for (physics_order, copy_order) in [(0, 1), (1, 0)] {
        let mut toy = toy_json("4.2.43");
        toy["bones"].as_array_mut().unwrap().push(serde_json::json!({"name": "echo", "parent": "root"}));
        toy["physics"] = serde_json::json!([{"name": "spring", "order": physics_order, "bone": "hand", "y": 1}]);
        toy["transform"] =
            serde_json::json!([{"name": "copy", "order": copy_order, "bones": ["echo"], "target": "hand"}]);
        let mut player = playing(&load(&toy), "lift", false);
        run(&mut player, 0.125);
        assert!(position(&player, "hand").distance(position(&player, "arm") + Vec2::X * 50.0) > 0.5);
        let seen =
            if physics_order == 0 { position(&player, "hand") } else { position(&player, "arm") + Vec2::X * 50.0 };
        assert_near(position(&player, "echo"), seen);
    }
}

#[test]
fn physics_takes_the_instances_time_scale_and_no_other() {
    let [mut plain, mut doubled, mut state_paused, mut paused] = [(); 4].map(|()| swinging());
    let before = tip(&paused);
    doubled.set_time_scale(2.0).unwrap();
    state_paused.set_state_time_scale(0.0).unwrap();
    paused.set_time_scale(0.0).unwrap();
    for (player, seconds) in
        [(&mut plain, 0.125), (&mut doubled, 0.0625), (&mut state_paused, 0.125), (&mut paused, 9.0)]
    {
        player.update(seconds).unwrap();
    }
    assert_eq!([tip(&doubled), tip(&state_paused)], [tip(&plain); 2]);
    assert!(tip(&paused).distance(before) < 1e-3 && tip(&plain).distance(before) > 1.0);
}

#[test]
fn seeking_leaves_physics_history_alone() {
    let [mut plain, mut sought] = [(); 2].map(|()| swinging());
    let entry = sought.set_animation(0, "swap", true).unwrap();
    sought.edit_entry(entry, |entry| entry.track_time = 40.0).unwrap();
    [&mut plain, &mut sought].into_iter().for_each(|player| player.update(STEP).unwrap());
    assert_eq!(tip(&sought), tip(&plain));
    assert!(position(&sought, "hand").distance(REST) > 1.0);
}

#[test]
fn moving_the_host_swings_bones_as_moving_the_root_does() {
    for y_down in [false, true] {
        let [mut hosted, mut rooted] = [(); 2].map(|()| springy().instantiate());
        [&mut hosted, &mut rooted].into_iter().for_each(|player| player.skeleton_mut().unwrap().set_y_down(y_down));
        let (up, mut widest_swing) = (if y_down { -1.0 } else { 1.0 }, 0f32);
        for frame in 0..6 {
            let (degrees, shift) = (frame as f32 * 0.5, Vec2::new(3.0, 5.0) * frame as f32);
            let host = Affine2::from_angle_translation(degrees.to_radians() * up, shift);
            hosted.move_host(host).unwrap();
            let root = rooted.skeleton_mut().unwrap();
            root.set_position(shift).and_then(|()| root.edit_bone("root", |root| root.rotation = degrees)).unwrap();
            [&mut hosted, &mut rooted].into_iter().for_each(|player| player.update(STEP).unwrap());
            // The springs' offsets turn with a host, and stay upright under a root, so the two differ a little.
            assert!(host.transform_point2(tip(&hosted)).distance(tip(&rooted)) < 1.0, "frame {frame}");
            widest_swing = widest_swing.max(position(&hosted, "hand").distance(REST));
        }
        assert!(widest_swing > 15.0);
    }
}

#[test]
fn teleports_flips_and_returns_to_the_screen_cause_no_whip() {
    let far = Affine2::from_translation(Vec2::splat(5000.0));
    let jumps: [Call<'_>; 4] = [
        &|player| player.teleport_host(far),
        &|player| player.move_host(far * Affine2::from_scale(Vec2::new(-1.0, 1.0))),
        &|player| player.update_off_screen(3.0).and_then(|()| player.move_host(far)),
        &|player| player.physics().unwrap().supported().unwrap().teleport([300.0, 0.0]),
    ];
    for jump in jumps {
        let [mut still, mut moved] = [(); 2].map(|()| swinging());
        moved.move_host(Affine2::IDENTITY).and_then(|()| jump(&mut moved)).unwrap();
        [&mut still, &mut moved].into_iter().for_each(|player| player.update(STEP).unwrap());
        assert_near(tip(&moved) - position(&moved, "root"), tip(&still));
    }
}
