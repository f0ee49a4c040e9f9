use crate::fixture::*;
use serde_json::json;

#[test]
fn each_mode_shows_its_frames_in_order() {
    let modes = [
        ("hold", [1, 1, 1, 1, 1, 1]),
        ("once", [1, 2, 3, 3, 3, 3]),
        ("loop", [1, 2, 3, 1, 2, 3]),
        ("pingpong", [1, 2, 3, 2, 1, 2]),
        ("onceReverse", [3, 2, 1, 1, 1, 1]),
        ("loopReverse", [3, 2, 1, 3, 2, 1]),
        ("pingpongReverse", [3, 2, 1, 2, 3, 2]),
    ];
    for (version, (mode, expected)) in VERSIONS[2..].iter().flat_map(|version| modes.map(|mode| (version, mode))) {
        let keys = json!([{"mode": mode, "delay": 0.25}, {"time": 9}]);
        let image = json!({"path": "frame", "width": 1, "height": 1, "sequence": {"count": 3, "setup": 1}});
        let mut player = spawn(
            version,
            json!({
                "bones": [{"name": "root"}],
                "slots": [{"name": "slot", "bone": "root", "attachment": "film"}],
                "skins": [{"name": "default", "attachments": {"slot": {"film": image}}}],
                "animations": {"play": {"attachments": {"default": {"slot": {"film": {"sequence": keys}}}}}}
            }),
        );
        // A frame's number is also its texel.
        let shown = |player: &rachis::Instance| (summary(&drawn(player))[3] * 4.0) as i32;
        assert_eq!(shown(&player), 2);
        player.set_animation(0, "play", false).unwrap();
        let frames = [0.0, 0.25, 0.25, 0.25, 0.25, 0.25].map(|seconds| {
            player.update(seconds).unwrap();
            shown(&player)
        });
        assert_eq!(frames, expected, "{mode} in {version}");
    }
}
