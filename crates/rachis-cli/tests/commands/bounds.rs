//! `rachis bounds`.

use crate::sandbox::Sandbox;
use rachis::{Measure, Runtime};
use serde_json::{Value, json};

fn numbers<const N: usize>(array: &Value) -> [f64; N] {
    std::array::from_fn(|index| array[index].as_f64().unwrap())
}

#[test]
fn the_scale_and_offset_centre_the_art_in_its_frame() {
    let report = Sandbox::new().json("bounds gem/gem.json --fit 120");
    let (bounds, offset) = (numbers::<4>(&report["bounds"]), numbers::<2>(&report["offset"]));
    let placed = [0, 1, 2, 3].map(|edge| bounds[edge] * report["scale"].as_f64().unwrap() + offset[edge % 2]);
    assert!((placed[0] + placed[2]).abs() < 0.01 && (placed[1] + placed[3]).abs() < 0.01);
    assert!((placed[2].max(placed[3]) - 60.0).abs() < 0.01);
    assert_eq!(report["source"], "setup");
}

#[test]
fn an_animation_widens_the_bounds_and_tight_ones_are_narrower() {
    let sandbox = Sandbox::new();
    let [tight, setup, hop] = [" --tight", "", " --animation hop"].map(|option| {
        let [left, _, right, _] = numbers(&sandbox.json(&format!("bounds pip/pip.json{option}"))["bounds"]);
        right - left
    });
    assert!(tight < setup && setup + 100.0 < hop);
}

#[test]
fn an_empty_setup_pose_has_no_bounds_and_names_what_would_show() {
    let sandbox = Sandbox::new();
    sandbox.edit_json("gem/gem.json", |gem| gem["skins"][0]["name"] = json!("ruby"));
    let expected = json!({
        "bounds": null, "source": null, "scale": 1.0, "offset": [0.0, 0.0],
        "would_show": { "skins": ["ruby"], "animations": [] },
    });
    assert_eq!(sandbox.json("bounds gem/gem.json --fit 120"), expected);
    assert!(sandbox.ok("bounds gem/gem.json").contains("--skin: ruby"));
    assert!(sandbox.json("bounds gem/gem.json --skin ruby")["bounds"].is_array());
}

#[test]
fn the_commands_measure_as_the_library_does_whatever_was_played_or_measured_before() {
    let sandbox = Sandbox::new();
    let atlas = String::from_utf8(sandbox.read("pip/pip.atlas")).unwrap();
    let pip = Runtime::all().load_geometry_only(&sandbox.read("pip/pip.json"), &atlas).unwrap();
    let mut player = pip.instantiate();
    player.set_animation(0, "attack", true).unwrap();
    let measures = [("", Measure::setup()), (" --animation hop", Measure::animation("hop"))];
    for (options, measure) in measures.repeat(2) {
        player.update(0.2).unwrap();
        let printed = numbers::<4>(&sandbox.json(&format!("bounds pip/pip.json{options}"))["bounds"]);
        assert_eq!(printed.map(|edge| edge as f32), player.bounds(measure).unwrap().unwrap().to_array());
    }
    let framed = sandbox.json("render pip/pip.json --size 8 -o out.png")["takes"][0]["bounds"].clone();
    assert_eq!(framed, sandbox.json("bounds pip/pip.json --tight")["bounds"]);
}
