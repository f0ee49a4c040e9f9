//! `rachis render`: sprite sheets and contact sheets.

use crate::sandbox::{Sandbox, difference};
use rachis_raster::{Image, PixelRect};
use serde_json::Value;

fn rectangle(json: &Value) -> PixelRect {
    let number = |key: &str| json[key].as_u64().unwrap() as u32;
    PixelRect { origin: ["x", "y"].map(number), size: ["w", "h"].map(number) }
}

#[test]
fn a_sprite_sheet_and_its_index_give_back_every_frame() {
    let sandbox = Sandbox::new();
    let render = "render pip/pip.json --animation hop --fps 10 --size 48x40";
    sandbox.ok(&format!("{render} --sheet -o hop.png"));
    sandbox.ok(&format!("{render} --sequence -o frames/hop.png"));
    let (sheet, index) =
        (sandbox.image("hop.png"), serde_json::from_slice::<Value>(&sandbox.read("hop.json")).unwrap());
    let names = index["animations"]["hop"].as_array().unwrap();
    assert!(names.len() == 9 && index["meta"]["image"] == "hop.png" && !sheet.lacks_bleed());
    for name in names.iter().map(|name| name.as_str().unwrap()) {
        let (entry, mut frame) = (&index["frames"][name], Image::from_fn([48, 40], |_, _| [0; 4]));
        frame.paste(&sheet.crop(rectangle(&entry["frame"])).unwrap(), rectangle(&entry["spriteSourceSize"]).origin);
        assert_eq!(difference(&frame, &sandbox.image(&format!("frames/{name}.png"))), 0);
        assert_eq!(entry["duration"], 100);
    }
}

#[test]
fn a_sheet_index_never_replaces_a_skeleton() {
    let sandbox = Sandbox::new();
    sandbox.write("hero.json", sandbox.read("pip/pip.json"));
    sandbox.fails("render gem/gem.json --sheet -o hero.png", "would replace the skeleton");
}

#[test]
fn a_contact_sheet_has_a_labelled_still_of_each_skin() {
    let sandbox = Sandbox::new();
    sandbox.ok("render pip/pip.json --contact skins --size 64 -o skins.png");
    let sheet = sandbox.image("skins.png");
    assert_eq!(sheet.size(), [2 * 64, 2 * (64 + 20)]);
    for (skin, [left, top]) in [("default", [0, 0]), ("scout", [64, 0]), ("knight", [0, 84])] {
        sandbox.ok(&format!("render pip/pip.json --skin {skin} --size 64 -o still.png"));
        assert_eq!(sheet.crop(PixelRect { origin: [left, top], size: [64, 64] }), Some(sandbox.image("still.png")));
        let label = sheet.crop(PixelRect { origin: [left, top + 64], size: [64, 20] }).unwrap();
        assert!(label.pixels().iter().any(|pixel| pixel[0] > 200));
    }
}

#[test]
fn a_contact_sheet_catches_each_animation_while_it_shows_something() {
    let sandbox = Sandbox::new();
    let report = sandbox.json("render gem/gem.json --contact animations --size 32 -o out.png");
    let takes = report["takes"].as_array().unwrap();
    assert_eq!(Vec::from_iter(takes.iter().map(|take| &take["animation"])), ["idle", "pop"]);
    assert!(takes.iter().all(|take| take["bounds"].is_array() && take["time"].as_f64() > Some(0.0)));
    sandbox.fails("render gem/gem.json --contact animations --size 8000 -o out.png", "do not fit");
}
