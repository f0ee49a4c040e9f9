//! Pairs an atlas with a skeleton and its pages, then loads and plays them.

#![no_main]

#[path = "../../crates/rachis/tests/loading/play.rs"]
mod play;

use libfuzzer_sys::fuzz_target;
use rachis::files::{File, find_skeletons};

const SKELETON: &[u8] = include_bytes!("../../crates/rachis/tests/loading/fixtures/4.2.skel");

fuzz_target!(|atlas: &[u8]| {
    let files = [File { name: "rig.skel", bytes: SKELETON }, File { name: "rig.atlas", bytes: atlas }];
    if let Ok(atlas) = &find_skeletons(&files)[0].atlas {
        play::load_and_play(SKELETON, atlas.text);
    }
});
