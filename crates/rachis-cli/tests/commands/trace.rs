//! `rachis trace`.

use crate::sandbox::Sandbox;
use serde_json::{Value, json};

/// A scenario beside the gem, which slides 100 units in a second.
fn sliding_gem(steps: Value) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.edit_json("gem/gem.json", |gem| {
        gem["animations"] = json!({ "slide": { "bones": { "root": { "translate": [{}, { "time": 1, "x": 100 }] } } } });
    });
    let scenario = json!({ "skeleton": "gem.json", "atlas": "gem.atlas", "scale": 2, "steps": steps });
    sandbox.write("gem/scenario.json", format!("\u{feff}{scenario}"));
    sandbox
}

#[test]
fn each_sample_prints_the_pose_and_the_callbacks_since_the_last() {
    let advance = json!({ "op": "advance", "dt": 0.125, "frames": 2 });
    let play = json!({ "op": "set_animation", "track": 0, "animation": "slide", "loop": false });
    let sandbox = sliding_gem(json!([play, advance, { "op": "sample" }, advance, { "op": "sample" }]));
    let text = sandbox.ok("trace gem/scenario.json");
    let samples = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let seen = Vec::from_iter(samples.map(|it| json!([it["bones"]["root"][4], it["callbacks"][0]["type"]])));
    assert_eq!(seen, [json!([50.0, "start"]), json!([100.0, null])]);
}

#[test]
fn a_misspelt_field_or_name_is_an_error() {
    sliding_gem(json!([{ "op": "advance", "dt": 0.1, "frame": 2 }])).fails("trace gem/scenario.json", "`frame`");
    sliding_gem(json!([{ "op": "set_skin", "names": ["none"] }])).fails("trace gem/scenario.json", "steps[0]");
}
