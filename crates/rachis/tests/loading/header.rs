use crate::describe::describe;
use crate::fixture::*;
use rachis::formats::{Encoding, Version, sniff};

#[test]
fn version_and_encoding_are_told_by_content() {
    let versions = [(3, 8), (4, 0), (4, 1), (4, 2), (4, 3)].map(|(major, minor)| Version::new(major, minor));
    for (fixture, version) in ALL.iter().zip(versions) {
        let (json, binary) = (sniff(fixture.json.as_bytes()).unwrap(), sniff(fixture.binary).unwrap());
        assert_eq!((json.version, json.encoding), (version, Encoding::Json));
        assert_eq!((binary.version, binary.encoding), (version, Encoding::Binary));
        assert_eq!(json.tag, binary.tag);
    }
}

#[test]
fn the_header_is_told_without_reading_the_rest() {
    let damaged = [&V4_2.json.as_bytes()[..50], &[0xff; 1000]].concat();
    assert_eq!(sniff(&damaged).unwrap().tag, "4.2.43");
    assert_eq!(sniff(&V4_2.binary[..15]).unwrap().tag, "4.2.43");
}

#[test]
fn a_header_that_comes_last_is_found() {
    let text = format!(r#"{{"bones": [{{"spine": "{}"}}], "skeleton": {{"spine": "4.1.2"}}}}"#, "头".repeat(200));
    assert_eq!(sniff(text.as_bytes()).unwrap().tag, "4.1.2");
}

#[test]
fn a_tag_counts_by_its_major_and_minor_only() {
    for (fixture, old, tag) in
        [(V3_8, "3.8.99", "3.8.75"), (V3_8, "3.8.99", "3.8.26-beta"), (V4_1, "4.1.24", "4.1-from-4.2.35")]
    {
        let export = read(fixture.with(old, tag)).unwrap();
        assert_eq!(&export.text[export.header.version], tag);
        assert_eq!(describe(&export)[1..], describe(&fixture.export())[1..]);
    }
    assert_eq!(Version::of_tag("4.10.1"), Some(Version::new(4, 10)));
}

#[test]
fn an_unsupported_version_is_named_with_the_registered_ones() {
    let binary = b"\x05hash\x073.7.90\0\0\0\0";
    for (file, tag) in [(V3_8.with("3.8.99", "3.5.35").as_bytes(), "3.5.35"), (binary, "3.7.90")] {
        let message = refusal(file);
        assert!(message.contains(&format!("Spine {tag}, but the registered versions are 3.8, 4.0, 4.1, 4.2, 4.3")));
        assert!(message.contains("export it again"), "{message}");
    }
}

#[test]
fn a_beta_export_that_cannot_be_read_is_named_with_what_to_do() {
    let beta = [&V4_2.binary[..8], b"\x0c4.3.39-beta", &V4_2.binary[15..]].concat();
    let message = refusal(beta);
    assert!(message.contains("beta 4.3.39-beta") && message.contains("with a released Spine editor"), "{message}");
}

#[test]
fn other_files_are_refused_with_the_reason() {
    let utf16: Vec<u8> = "\u{feff}{}".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (file, reason) in [
        (&b""[..], "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "neither"),
        (ATLAS.as_bytes(), "neither"),
        (&utf16, "UTF-16"),
        (br#"{"name": "package"}"#, "no version"),
        (br#"{"skeleton": {"spine": "latest"}}"#, "\"latest\" is not a version"),
    ] {
        let message = refusal(file);
        assert!(message.starts_with("this is not a Spine skeleton") && message.contains(reason), "{message}");
    }
}
