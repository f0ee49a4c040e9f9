//! `rachis check` and `rachis straighten`.

use crate::sandbox::{Sandbox, difference};
use serde_json::{Value, json};

#[test]
fn the_samples_pass_a_strict_check_as_a_folder_and_as_files() {
    let sandbox = Sandbox::new();
    sandbox.rename("gem/gem.json", "gem/gem.data");
    sandbox.write("pip/._pip.skel", "left by an archiver");
    for paths in [".", "gem/gem.data pip/pip.json"] {
        assert!(sandbox.ok(&format!("check --strict {paths}")).contains("skeletons: 2 (2 usable)"));
    }
}

#[test]
fn bad_files_are_listed_with_the_good_ones() {
    let sandbox = Sandbox::new();
    sandbox.rename("gem/gem.atlas", "elsewhere");
    sandbox.write("empty/notes.txt", "hello");
    let line = "check empty empty/notes.txt gem/gem.json lost.skel pip/pip.json";
    sandbox.fails(line, "error[missing-atlas] gem/gem.json");
    let report = sandbox.json(line);
    let findings =
        report["findings"].as_array().unwrap().iter().map(|finding| json!([finding["code"], finding["file"]]));
    let expected = json!([
        ["no-skeleton", "empty"],
        ["unreadable", "lost.skel"],
        ["damaged-skeleton", "empty/notes.txt"],
        ["missing-atlas", "gem/gem.json"],
    ]);
    assert_eq!(json!(Vec::from_iter(findings)), expected);
    assert_eq!([&report["passed"], &report["skeletons"][1]["usable"]], [false, true]);
}

#[test]
fn a_folder_gets_the_findings_that_the_library_gives_for_all_its_files_at_once() {
    let sandbox = Sandbox::new();
    let copies = [
        ("gem/gem.json", ["gem/gem-blue.json", "apart/gem.json", "apart/unknown.json", "rivals/jewel.json"]),
        ("gem/gem.atlas", ["rivals/a.atlas", "rivals/b.atlas", "unused/old.atlas", "broken/gem.atlas"]),
        ("pip/pip.png", ["rivals/gem.png", "broken/gem.json", "stray.skel", "package.json"]),
    ];
    copies.iter().for_each(|(from, names)| names.iter().for_each(|name| sandbox.write(name, sandbox.read(from))));
    let contents = sandbox.snapshot();
    let files = contents.iter().map(|(path, bytes)| rachis::files::File { name: path.to_str().unwrap(), bytes });
    let whole = json!(rachis_raster::check(&Vec::from_iter(files), &rachis_raster::Limits::default()));
    let in_parts = sandbox.json(&format!("check {}", sandbox.path("").display()));
    let findings = |report: &Value| {
        let mut findings = Vec::from_iter(report["findings"].as_array().unwrap().iter().map(Value::to_string));
        findings.sort();
        findings
    };
    assert!(findings(&whole).len() > 5);
    assert_eq!((&in_parts["skeletons"], findings(&in_parts)), (&whole["skeletons"], findings(&whole)));
}

#[test]
fn limits_and_strictness_come_from_the_options() {
    let sandbox = Sandbox::new();
    sandbox.fails("check gem --versions 4.1,4.2", "unsupported-version");
    sandbox.fails("check gem --max-bytes 100", "too-many-bytes");
    sandbox.fails("check gem --max-page-size 16", "page-too-large");
    sandbox.fails("check gem --max-vertices 3", "too-many-vertices");
    sandbox.fails("check gem --max-batches 0", "too-many-batches");
    sandbox.write("gem/gem.png", sandbox.read("pip/pip.png"));
    assert!(sandbox.ok("check gem").contains("warning[page-resized]"));
    sandbox.fails("check gem --strict", "warning[page-resized]");
}

#[test]
fn a_straightened_atlas_passes_and_looks_like_the_original() {
    let sandbox = Sandbox::new();
    let original = sandbox.image("gem/gem.png");
    sandbox.premultiply_gem();
    sandbox.rename("gem/gem.png", "gem/pages/gem.png");
    sandbox.replace_text("gem/gem.atlas", "gem.png", "pages/gem.png");
    sandbox.fails("check gem", "error[premultiplied]");
    assert_eq!(sandbox.json("straighten gem/gem.atlas -o fixed")["pages"][0]["repair"], "straightened");
    assert!(sandbox.ok("check --strict gem/gem.json fixed/gem.atlas").contains("1 usable"));
    assert!(difference(&sandbox.image("fixed/pages/gem.png"), &original) <= 1);
}

#[test]
fn an_empty_atlas_is_not_straightened() {
    let sandbox = Sandbox::new();
    sandbox.write("gem/gem.atlas", "");
    sandbox.fails("straighten gem/gem.atlas -o fixed", "has no pages");
}

#[test]
fn straighten_copies_a_sound_page_and_never_overwrites_its_input() {
    let sandbox = Sandbox::new();
    sandbox.ok("straighten gem/gem.atlas -o copy");
    assert_eq!(sandbox.read("copy/gem.png"), sandbox.read("gem/gem.png"));
    sandbox.premultiply_gem();
    for folder in ["gem", "pip/../gem/.", "new/../gem"] {
        sandbox.fails(&format!("straighten gem/gem.atlas -o {folder}"), "one of the input files");
    }
}
