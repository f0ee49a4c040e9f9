use crate::fixture::*;
use rachis::{Error, Instance, NoticeKind};
use serde_json::json;

fn player(version: &str) -> Instance {
    let shows = |name: &str| json!({"slots": {"slot": {"attachment": [{"name": name}, {"time": 1, "name": name}]}}});
    let turns = json!([{"angle": 10, "value": 10}, {"time": 1, "angle": 350, "value": 350}]);
    spawn(
        version,
        json!({
            "bones": [{"name": "root"}, {"name": "arm", "parent": "root"}],
            "slots": [{"name": "slot", "bone": "root", "attachment": "setup"}],
            "skins": [{"name": "default", "attachments": {"slot": {"setup": square(1.0), "low": square(2.0), "high": square(3.0)}}}],
            "animations": {
                "a": {"bones": {"arm": {"translate": [{"x": 10}, {"time": 1, "x": 20}]}}},
                "b": {"bones": {"root": {"scale": [{}, {"time": 1}]}}},
                "turn": {"bones": {"arm": {"rotate": turns}}},
                "low": shows("low"),
                "high": shows("high")}
        }),
    )
}

#[test]
fn a_cut_in_the_middle_of_a_crossfade_returns_unkeyed_bones_to_setup() {
    for version in VERSIONS {
        for seconds in [1.0 / 60.0, 1.0 / 30.0, 0.013, 0.05] {
            let mut player = player(version);
            player.set_animation(0, "a", true).unwrap();
            let again = player.add_animation(0, "a", true, 0.2).unwrap();
            player.edit_entry(again, |entry| entry.mix_duration = 0.2).unwrap();
            player.add_animation(0, "b", true, 0.2).unwrap();
            run(&mut player, 60, seconds);
            assert_eq!(position(&player, "arm").x, 0.0, "{version} at {seconds} s a frame");
        }
    }
}

#[test]
fn fading_out_a_higher_track_never_shows_the_setup_attachment() {
    for version in VERSIONS {
        let mut player = player(version);
        player.set_animation(0, "low", true).unwrap();
        player.set_animation(1, "high", true).unwrap();
        let mut shown = Vec::new();
        for frame in 0..12 {
            if frame == 2 {
                player.set_empty_animation(1, 0.3).unwrap();
            }
            player.update(0.07).unwrap();
            shown.push(player.skeleton().unwrap().slot("slot").unwrap().attachment().unwrap().name().to_owned());
        }
        shown.dedup();
        assert_eq!(shown, ["high", "low"], "{version}");
    }
}

#[test]
fn a_negative_time_scale_is_refused_and_reverse_play_completes_once() {
    for version in VERSIONS {
        let mut player = player(version);
        player.record_notices(true);
        let entry = player.set_animation(0, "a", false).unwrap();
        assert!(matches!(player.edit_entry(entry, |entry| entry.time_scale = -1.0), Err(Error::OutOfRange { .. })));
        player.edit_entry(entry, |entry| entry.reverse = true).unwrap();
        player.update(0.25).unwrap();
        assert_near(position(&player, "arm"), [17.5, 0.0]);
        run(&mut player, 12, 0.25);
        assert_near(position(&player, "arm"), [10.0, 0.0]);
        assert_eq!(player.take_notices().filter(|notice| notice.kind == NoticeKind::Complete).count(), 1);
    }
}

#[test]
fn an_entry_never_inherits_reverse_from_a_disposed_one() {
    let mut player = player("4.0.64");
    let reversed = player.set_animation(0, "a", true).unwrap();
    player.edit_entry(reversed, |entry| entry.reverse = true).unwrap();
    player.clear_track(0).unwrap();
    player.set_animation(0, "a", true).unwrap();
    player.update(0.25).unwrap();
    assert_near(position(&player, "arm"), [12.5, 0.0]);
}

#[test]
fn only_3_8_turns_the_short_way_between_keys() {
    for (version, degrees) in VERSIONS.into_iter().zip([5.0, 95.0, 95.0, 95.0, 95.0]) {
        let mut player = player(version);
        player.set_animation(0, "turn", false).unwrap();
        player.update(0.25).unwrap();
        assert!((player.skeleton().unwrap().bone("arm").unwrap().world_rotation() - degrees).abs() < 1e-3, "{version}");
    }
}

#[test]
fn a_loop_keeps_its_pace_after_days() {
    let mut player = player("4.2.43");
    player.set_animation(0, "a", true).unwrap();
    run(&mut player, 4, 86_400.0);
    run(&mut player, 30, 0.01);
    assert_near(position(&player, "arm"), [13.0, 0.0]);
}
