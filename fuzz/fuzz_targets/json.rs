//! Loads and plays a JSON skeleton of any version.

#![no_main]

#[path = "../../crates/rachis/tests/loading/play.rs"]
mod play;

use libfuzzer_sys::{Corpus, fuzz_target};
use rachis::formats::{Encoding, sniff};

const ATLAS: &str = include_str!("../../crates/rachis/tests/loading/fixtures/parts.atlas");

fuzz_target!(|skeleton: &[u8]| -> Corpus {
    if sniff(skeleton).is_ok_and(|header| header.encoding != Encoding::Json) {
        return Corpus::Reject;
    }
    play::load_and_play(skeleton, ATLAS);
    Corpus::Keep
});
