use crate::describe::describe;
use crate::fixture::*;
use crate::write_binary::write_binary;
use rachis::rig::export::{Export, Timeline};
use rachis::{LoadError, Place};
use serde_json::json;

/// A binary fixture with the first occurrence of some bytes replaced, and where that is.
#[track_caller]
fn patched(fixture: &Fixture, old: &[u8], new: &[u8]) -> (Vec<u8>, usize) {
    let at = fixture.binary.windows(old.len()).position(|window| window == old).unwrap();
    ([&fixture.binary[..at], new, &fixture.binary[at + old.len()..]].concat(), at)
}

#[test]
fn binary_and_json_give_the_same_export() {
    for fixture in ALL {
        assert_eq!(describe(&read(fixture.binary).unwrap()), describe(&fixture.export()));
    }
}

#[test]
fn the_test_writer_gives_the_bytes_that_the_official_runtimes_accept() {
    for fixture in ALL {
        assert_eq!(write_binary(&fixture.export(), true), fixture.binary);
    }
}

#[test]
fn files_without_the_editors_data_give_the_same_export() {
    for fixture in ALL {
        let mut export = fixture.export();
        export.header.fps = None;
        assert_eq!(describe(&read(write_binary(&export, false)).unwrap()), describe(&export));
    }
}

#[test]
fn four_byte_characters_are_read_as_surrogates_and_as_utf8() {
    for fixture in ALL {
        let (utf8, _) = patched(&fixture, b"\x07\xed\xa1\xa7\xed\xb8\xbd", "\u{5}𩸽".as_bytes());
        for export in [read(fixture.binary).unwrap(), read(utf8).unwrap()] {
            let names: Vec<_> = export.attachments.iter().map(|attachment| &export.text[attachment.name]).collect();
            assert!(names.contains(&"头") && names.contains(&"𩸽"), "{names:?}");
        }
    }
}

#[test]
fn deform_keys_find_their_skin_when_there_is_no_default_skin() {
    let mesh = json!({"slot": {"mesh": {"type": "mesh", "uvs": [0, 0, 1, 0, 0, 1], "vertices": [0, 0, 1, 0, 0, 1]}}});
    let keys = json!([{"vertices": [1]}]);
    for tag in ["3.8.99", "4.0.64", "4.1.24", "4.2.43", "4.3.08"] {
        let text = skeleton(
            tag,
            json!({
                "skins": [{"name": "first", "attachments": mesh}, {"name": "second", "attachments": mesh}],
                "animations": {"wave": {
                    "deform": {"second": {"slot": {"mesh": keys}}},
                    "attachments": {"second": {"slot": {"mesh": {"deform": keys}}}},
                }},
            }),
        );
        let export: Export = read(write_binary(&read(text).unwrap(), false)).unwrap();
        assert_eq!((&export.text[export.skins[1].name], export.skins[1].attachments.clone()), ("second", 1..2));
        assert!(matches!(export.animations[0].timelines[..], [Timeline::Deform { attachment: 1, .. }]));
    }
}

#[test]
fn a_file_cut_short_anywhere_is_refused() {
    for fixture in ALL {
        for length in 0..fixture.binary.len() {
            match read(&fixture.binary[..length]) {
                Err(LoadError::Invalid { place: Place::Byte(offset), .. }) => assert!(offset <= length),
                // Before the end of the version tag, nothing shows that the file is binary.
                other => assert!(other.is_err() && length < 15, "{length}"),
            }
        }
    }
}

#[test]
fn damage_is_reported_with_its_byte_offset() {
    let not_a_number = [&b"\x05root"[..], &f32::NAN.to_be_bytes()].concat();
    for (old, new, problem, past) in [
        (&b"\x09\x05root"[..], &b"\xff\xff\xff\xff\x07\x05root"[..], "a count of 2147483647 reaches beyond the end", 5),
        (b"\x05root\0\0\0\0", &not_a_number, "a number is not finite", 5),
        (b"\x04hip\x00", b"\x04hip\x01", "there is no bone number 1", 5),
        (b"\x04hip", b"\x04h\xffp", "a string is not UTF-8", 4),
        (b"\x04hip", b"\x00", "a name is missing", 1),
    ] {
        for fixture in ALL {
            let (bytes, at) = patched(&fixture, old, new);
            let message = refusal(bytes);
            assert!(message.starts_with(problem) && message.ends_with(&format!("byte {})", at + past)), "{message}");
        }
    }
}

#[test]
fn a_header_box_that_is_not_finite_counts_as_zero() {
    let (bytes, _) = patched(&V4_2, &(-40f32).to_be_bytes(), &f32::INFINITY.to_be_bytes());
    assert_eq!(read(bytes).unwrap().header.bounds, [0.0, -10.0, 120.0, 90.0]);
}
