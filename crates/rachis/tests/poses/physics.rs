use crate::fixture::*;
use rachis::Instance;
use rachis::glam::Vec2;
use serde_json::{Value, json};

const VERSIONS: [&str; 2] = ["4.2.43", "4.3.75"];

/// A level bone of length 100, with a physics constraint. `sway` moves it along itself.
fn pendulum(version: &str, mut constraint: Value, load_scale: f32) -> Instance {
    (constraint["type"], constraint["name"], constraint["bone"]) = (json!("physics"), json!("spring"), json!("bone"));
    let sway = json!({"bones": {"root": {"translate": [{}, {"time": 0.25, "x": 60}, {"time": 0.5}]}}});
    let skeleton = json!({
        "bones": [{"name": "root"}, {"name": "bone", "parent": "root", "length": 100}, {"name": "tip", "parent": "bone", "x": 100}],
        (if version.starts_with("4.3") { "constraints" } else { "physics" }): [constraint],
        "animations": {"sway": sway}
    });
    let mut player = load_scaled(version, skeleton, load_scale).instantiate();
    player.set_animation(0, "sway", true).unwrap();
    player
}

fn tips(mut player: Instance, seconds: f32) -> Vec<Vec2> {
    let tip = |_| {
        player.update(seconds).unwrap();
        position(&player, "tip")
    };
    (0..90).map(tip).collect()
}

#[test]
fn y_down_mirrors_y_up_and_the_tip_droops_in_both() {
    for version in VERSIONS {
        let upright = pendulum(version, json!({"y": 1, "rotate": 1, "gravity": 20}), 1.0);
        let mut flipped = upright.clone();
        flipped.skeleton_mut().unwrap().set_y_down(true);
        let (up, down) = (tips(upright, 0.016), tips(flipped, 0.016));
        assert!(up.iter().map(|tip| tip.y).sum::<f32>() / 90.0 < -20.0);
        up.into_iter().zip(down).for_each(|(up, down)| assert_eq!(down, Vec2::new(up.x, -up.y)));
    }
}

#[test]
fn half_the_skeleton_scale_gives_half_the_motion() {
    for version in VERSIONS {
        let whole = pendulum(version, json!({"x": 1, "y": 1, "gravity": 20, "inertia": 0.7}), 1.0);
        let mut half = whole.clone();
        half.skeleton_mut().unwrap().set_scale([0.5, 0.5]).unwrap();
        let whole = tips(whole, 0.016);
        assert!(whole[89].y < -10.0);
        whole.into_iter().zip(tips(half, 0.016)).for_each(|(whole, half)| assert_near(half * 2.0, whole));
    }
}

#[test]
fn stretching_is_the_same_at_any_load_scale() {
    for version in VERSIONS {
        let at = |scale| tips(pendulum(version, json!({"scaleX": 1, "inertia": 0.9}), scale), 1.0 / 144.0);
        assert!(at(1.0)[10].x < 110.0, "the tip lags behind the bone");
        for scale in [0.01, 0.004] {
            at(1.0).into_iter().zip(at(scale)).for_each(|(whole, small)| assert_near(small / scale, whole));
        }
    }
}

#[test]
fn a_pause_of_years_settles_the_bone_in_one_bounded_update() {
    for version in VERSIONS {
        let mut player = pendulum(version, json!({"y": 1, "gravity": 20, "damping": 0.5}), 1.0);
        run(&mut player, 2, 1e8);
        run(&mut player, 2, 0.02);
        // Gravity of 20 reference lengths against a strength of 100.
        assert!((position(&player, "bone").y + 20.0).abs() < 0.01, "{version}");
    }
}

#[test]
fn constraints_that_share_a_vector_move_as_each_does_alone() {
    let kinds = [
        json!({"x": 1, "y": 1, "gravity": 20}),
        json!({"rotate": 1, "fps": 25, "damping": 0.8}),
        json!({"scaleX": 1, "rotate": 0.5, "wind": 9, "fps": 200}),
        json!({"rotate": 1, "mix": 0}),
        json!({"shearX": 1, "y": 1, "limit": 50}),
        json!({"rotate": 1, "x": 1, "gravity": 30, "inertia": 0.4}),
    ];
    let rig = |version: &str, chosen: &[usize]| {
        let limb = |n| {
            [
                json!({"name": format!("bone{n}"), "parent": "root", "length": 100, "rotation": 50 * n + 20}),
                json!({"name": format!("tip{n}"), "parent": format!("bone{n}"), "x": 100, "y": 10}),
            ]
        };
        let constraints = chosen.iter().enumerate().map(|(order, &n)| {
            let mut spring = kinds[n].clone();
            (spring["type"], spring["order"]) = (json!("physics"), json!(order));
            (spring["name"], spring["bone"]) = (json!(format!("spring{n}")), json!(format!("bone{n}")));
            spring
        });
        let skeleton = json!({
            "bones": Vec::from_iter([json!({"name": "root"})].into_iter().chain((0..kinds.len()).flat_map(limb))),
            (if version.starts_with("4.3") { "constraints" } else { "physics" }): Vec::from_iter(constraints),
        });
        spawn(version, skeleton)
    };
    for (version, n) in VERSIONS.into_iter().flat_map(|version| (0..kinds.len()).map(move |n| (version, n))) {
        let (mut players, tip) =
            ([rig(version, &[n]), rig(version, &[0, 1, 2, 3, 4, 5]), rig(version, &[])], format!("tip{n}"));
        let mut strayed = 0f32;
        for frame in 0..60 {
            for player in &mut players {
                player.skeleton_mut().unwrap().set_position([(frame as f32 * 0.3).sin() * 40.0, 0.0]).unwrap();
                player.update(0.017).unwrap();
            }
            // Resetting a neighbour leaves the other lanes alone.
            players[1].physics().unwrap().supported().unwrap().reset(&format!("spring{}", (n + 1) % 6)).unwrap();
            let [alone, together, stiff] = players.each_ref().map(|player| position(player, &tip));
            assert_near(together, alone);
            strayed = strayed.max(alone.distance(stiff));
        }
        assert_eq!(strayed > 0.01, n != 3, "{version}, constraint {n} strayed {strayed}");
    }
}
