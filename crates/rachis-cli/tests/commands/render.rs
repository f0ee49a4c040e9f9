//! `rachis render`: stills and animations.

use crate::sandbox::{Sandbox, difference};
use rachis_raster::{Image, PixelRect};
use serde_json::json;

fn gem(sandbox: &Sandbox, options: &str) -> Image {
    sandbox.ok(format!("render gem/gem.json -o out.png --size 64 {options}").trim_end());
    sandbox.image("out.png")
}

#[test]
fn a_still_fills_its_frame_and_is_centred_with_or_without_an_outline() {
    let sandbox = Sandbox::new();
    for outline in ["", " --outline"] {
        sandbox.ok(&format!("render pip/pip.json -o out.png --size 128x160 --padding 4{outline}"));
        let picture = sandbox.image("out.png");
        let PixelRect { origin: [left, top], size: [width, height] } = picture.opaque_rect(16).unwrap();
        assert_eq!(picture.size(), [128, 160]);
        assert!(width.abs_diff(120) <= 1 && left.abs_diff(4) <= 1 && (2 * top + height).abs_diff(160) <= 3);
    }
}

#[test]
fn the_look_options_reach_the_pixels() {
    let sandbox = Sandbox::new();
    assert_eq!(gem(&sandbox, "--background 203040").pixel(0, 0), [0x20, 0x30, 0x40, 255]);
    assert_eq!(gem(&sandbox, "--opacity 0.5").pixel(32, 32)[3], 128);
    assert!(gem(&sandbox, "--outline-color lime --outline-width 0.1").pixels().contains(&[0, 255, 0, 255]));
    assert!(gem(&sandbox, "--debug").pixels().contains(&[0, 200, 70, 255]));
    assert_eq!(gem(&sandbox, "--view -900,-900,-800,-800").opaque_rect(0), None);
    let faded = |space| gem(&sandbox, &format!("--opacity 0.5 --background black {space}")).pixel(32, 32);
    assert!(faded("--gamma") < faded(""));
}

#[test]
fn the_time_chooses_the_pose_and_loops_past_the_end() {
    let sandbox = Sandbox::new();
    sandbox.edit_json("gem/gem.json", |gem| {
        gem["animations"] = json!({ "slide": { "bones": { "root": { "translate": [{}, { "time": 1, "x": 100 }] } } } });
    });
    let left = |time| {
        let report = sandbox.json(&format!("render gem/gem.json -o out.png --size 8 --animation slide --time {time}"));
        report["takes"][0]["bounds"][0].as_f64().unwrap()
    };
    assert_eq!([0.25, 1.0, 1.25].map(|time| (left(time) - left(0.0)).round()), [25.0, 100.0, 25.0]);
}

#[test]
fn a_premultiplied_atlas_is_straightened_in_memory_with_a_note() {
    let sandbox = Sandbox::new();
    let original = gem(&sandbox, "");
    sandbox.premultiply_gem();
    assert!(sandbox.ok("render gem/gem.json -o out.png --size 64").contains("straightened in memory"));
    assert!(difference(&sandbox.image("out.png"), &original) <= 2);
}

#[test]
fn when_the_default_skin_is_empty_another_is_picked_with_a_note() {
    let sandbox = Sandbox::new();
    let original = gem(&sandbox, "");
    sandbox.edit_json("gem/gem.json", |gem| gem["skins"][0]["name"] = json!("ruby"));
    assert!(sandbox.ok("render gem/gem.json -o out.png --size 64").contains("so this is \"ruby\""));
    assert_eq!(sandbox.image("out.png"), original);
}

#[test]
fn a_default_skin_that_holds_only_a_prop_gets_a_note_of_a_fuller_one() {
    let sandbox = Sandbox::new();
    sandbox.edit_json("pip/pip.json", |pip| {
        let shadow =
            json!({ "name": "default", "attachments": { "shadow": pip["skins"][0]["attachments"]["shadow"] } });
        pip["skins"][0]["name"] = json!("bird");
        (pip["skins"], pip["animations"]) = (json!([shadow, pip["skins"][0]]), json!({}));
    });
    assert!(sandbox.ok("render pip/pip.json -o out.png --size 16").contains("try --skin \"bird\""));
}

#[test]
fn a_gif_has_the_frames_and_the_length_of_its_animation() {
    let sandbox = Sandbox::new();
    for background in ["white", "transparent"] {
        let render = format!("render pip/pip.json --animation walk --fps 15 --size 40 --background {background}");
        sandbox.ok(&format!("{render} -o out.gif"));
        sandbox.ok(&format!("{render} --sequence -o out.png"));
        let (file, mut options) = (sandbox.read("out.gif"), gif::DecodeOptions::new());
        options.set_color_output(gif::ColorOutput::RGBA);
        let frames: Vec<_> = options.read_info(&file[..]).unwrap().into_iter().map(Result::unwrap).collect();
        assert_eq!((frames.len(), frames.iter().map(|frame| frame.delay).sum()), (12, 80));

        let mut shown = vec![[0u8; 4]; 40 * 40];
        for (number, frame) in frames.iter().enumerate() {
            let exact = sandbox.image(&format!("out-{number:04}.png"));
            let [left, top, width] = [frame.left, frame.top, frame.width].map(usize::from);
            let places = (0..frame.buffer.len() / 4).map(|at| (top + at / width) * 40 + left + at % width);
            for (place, &new) in places.clone().zip(frame.buffer.as_chunks::<4>().0).filter(|(_, new)| new[3] > 0) {
                shown[place] = new;
            }
            for (shown, exact) in shown.iter().zip(exact.pixels()) {
                assert_eq!(shown[3] > 0, exact[3] > 127);
                assert!(shown[3] == 0 || (0..3).all(|channel| shown[channel].abs_diff(exact[channel]) < 48));
            }
            if frame.dispose == gif::DisposalMethod::Background {
                places.for_each(|place| shown[place] = [0; 4]);
            }
        }
    }
}

#[test]
fn an_apng_holds_exactly_the_frames_of_a_sequence() {
    let sandbox = Sandbox::new();
    let render = "render pip/pip.json --animation walk --fps 5 --size 32";
    sandbox.ok(&format!("{render} -o out.apng"));
    sandbox.ok(&format!("{render} --sequence -o out.png"));
    let mut reader = png::Decoder::new(std::io::Cursor::new(sandbox.read("out.apng"))).read_info().unwrap();
    assert_eq!(reader.info().animation_control.unwrap().num_frames, 4);
    for number in 0..4 {
        let mut frame = [0; 32 * 32 * 4];
        reader.next_frame(&mut frame).unwrap();
        assert_eq!(frame, sandbox.image(&format!("out-{number:04}.png")).bytes());
        assert_eq!(reader.info().frame_control.unwrap().delay_num, 200);
    }
    assert_ne!(sandbox.image("out-0000.png"), sandbox.image("out-0001.png"));
}

#[test]
fn impossible_options_are_refused_and_leave_an_old_output_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("out.png", "an earlier picture");
    sandbox.edit_json("gem/gem.json", |gem| {
        gem["animations"] = json!({ "age": { "bones": { "root": { "rotate": [{ "time": 9000 }] } } } });
    });
    let refusals = [
        ("-o out.bmp", ".png, .gif or .apng"),
        ("-o out.gif --sheet", "must end in .png"),
        ("-o out.gif --fps 60", "over 50 fps"),
        ("-o out.gif", "over the limit of 10000"),
        ("-o out.png --size 0x10", "from 1 to 8192"),
        ("-o out.png --size 10 --padding 5", "no room"),
        ("-o out.png --time NaN", "from 0 to 3600"),
        ("-o out.png --background sky", "write it like white"),
        ("-o gem/gem.png", "one of the input files"),
    ];
    refusals.iter().for_each(|(options, reason)| sandbox.fails(&format!("render gem/gem.json {options}"), reason));
}
