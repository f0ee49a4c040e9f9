//! Finding an export's files, and refusing bad ones.

use crate::sandbox::Sandbox;
use serde_json::json;

const READERS: [&str; 3] = ["render gem/gem.json -o out.png", "inspect gem/gem.json", "bounds gem/gem.json"];

#[test]
fn inspect_lists_what_the_skeleton_holds_and_costs() {
    let sandbox = Sandbox::new();
    let report = sandbox.json("inspect pip/pip.json");
    assert!(report["version"].as_str().unwrap().starts_with("4.2"));
    assert_eq!((&report["pages"][0]["name"], &report["events"]), (&json!("pip.png"), &json!(["step", "hit"])));
    assert_eq!((&report["counts"]["clipping_polygons"], &report["peak_cost"]["batches"]), (&json!(2), &json!(1)));
    let walk = report["animations"].as_array().unwrap().iter().find(|animation| animation["name"] == "walk").unwrap();
    assert_eq!(walk["duration"], 0.8);
    assert!(sandbox.ok("inspect pip/pip.json").contains("knight"));
}

#[test]
fn the_atlas_is_the_sibling_else_the_longest_prefix_else_the_only_one() {
    let sandbox = Sandbox::new();
    sandbox.rename("gem/gem.json", "gem/gem-blue-pro.json");
    sandbox.rename("gem/gem.atlas", "gem/other.atlas");
    for name in ["gem/other.atlas", "gem/gem.atlas", "gem/gem-blue.atlas", "gem/gem-blue-pro.atlas"] {
        sandbox.write(name, sandbox.read("gem/other.atlas"));
        assert_eq!(sandbox.json("inspect gem/gem-blue-pro.json")["atlas"], name);
    }
    assert_eq!(sandbox.json("inspect gem/gem-blue-pro.json --atlas gem/other.atlas")["atlas"], "gem/other.atlas");
    sandbox.rename("gem/gem-blue-pro.json", "gem/jewel.json");
    sandbox.fails("inspect gem/jewel.json", "gem/gem.atlas, gem/other.atlas");
}

#[test]
fn a_wrong_name_is_an_error_that_offers_the_right_one() {
    let sandbox = Sandbox::new();
    for command in ["render pip/pip.json -o out.png", "bounds pip/pip.json"] {
        sandbox.fails(&format!("{command} --animation wlak"), "\"walk\"");
        sandbox.fails(&format!("{command} --skin night"), "\"knight\"");
    }
}

#[test]
fn a_damaged_old_or_missing_skeleton_is_an_error_that_names_the_cause() {
    let sandbox = Sandbox::new();
    sandbox.edit_json("gem/gem.json", |gem| gem["bones"][1]["x"] = json!([]));
    READERS.iter().for_each(|line| sandbox.fails(line, "$.bones[1].x"));
    sandbox.edit_json("gem/gem.json", |gem| gem["skeleton"]["spine"] = json!("3.7.94"));
    READERS.iter().for_each(|line| sandbox.fails(line, "3.7.94"));
    sandbox.rename("gem/gem.json", "elsewhere");
    READERS.iter().for_each(|line| sandbox.fails(line, "cannot read gem/gem.json"));
}

#[test]
fn a_missing_or_damaged_page_stops_only_the_commands_that_open_it() {
    let sandbox = Sandbox::new();
    sandbox.write("gem/gem.png", &sandbox.read("gem/gem.png")[..200]);
    sandbox.fails(READERS[0], "page \"gem.png\": damaged image");
    sandbox.rename("gem/gem.png", "elsewhere");
    sandbox.fails(READERS[0], "cannot read gem/gem.png");
    assert!(sandbox.ok(READERS[1]).contains("gem.png") && sandbox.ok(READERS[2]).contains("setup"));
}

#[test]
fn no_command_opens_a_page_outside_the_atlas_folder() {
    for name in ["../pip/pip.png", "absolute", "file:gem.png"] {
        let sandbox = Sandbox::new();
        let absolute = sandbox.path("gem/gem.png");
        sandbox.replace_text("gem/gem.atlas", "gem.png", &name.replace("absolute", absolute.to_str().unwrap()));
        for line in [READERS[0], "bounds gem/gem.json --tight", "check gem", "straighten gem/gem.atlas -o out"] {
            sandbox.fails(line, "not a relative path within the atlas's folder");
        }
    }
}

#[test]
fn a_page_that_the_user_supplies_is_used_whatever_the_atlas_calls_it() {
    let sandbox = Sandbox::new();
    sandbox.ok("render gem/gem.json --size 32 -o before.png");
    sandbox.rename("gem/gem.png", "art.png");
    sandbox.replace_text("gem/gem.atlas", "gem.png", "../images/gem.png");
    sandbox.ok("render gem/gem.json --size 32 -o after.png --page ../images/gem.png art.png");
    assert_eq!(sandbox.image("after.png"), sandbox.image("before.png"));
    sandbox.fails("render gem/gem.json -o art.png --page ../images/gem.png art.png", "one of the input files");
    sandbox.fails("bounds gem/gem.json --tight --page gem.png art.png", "[\"../images/gem.png\"]");
}

#[test]
fn names_in_a_file_neither_choose_output_paths_nor_steer_the_terminal() {
    let sandbox = Sandbox::new();
    sandbox.edit_json("gem/gem.json", |gem| gem["animations"] = json!({ "../../\u{1b}[2J": {} }));
    assert!(!sandbox.ok("render gem/gem.json --size 16 --sequence -o out/frame.png").contains('\u{1b}'));
    assert!(!sandbox.ok("inspect gem/gem.json").contains('\u{1b}'));
    assert!(sandbox.snapshot().len() == 7 && sandbox.path("out/frame-0000.png").exists());
}
