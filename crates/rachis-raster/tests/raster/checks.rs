//! The upload check: each fault gives its code, on the file at fault.

use crate::art::*;
use crate::rigs::*;
use rachis::files::File;
use rachis::formats::Version;
use rachis_raster::{Code, Image, Limits, Report, check};
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// Named files, which start as one sound export.
struct Upload(BTreeMap<&'static str, Vec<u8>>);

fn rig() -> Value {
    skeleton([(json!({}), square(0.0, 8.0)), (json!({ "blend": "additive" }), square(0.0, 8.0))])
}

fn sound() -> Upload {
    let page = flat([32, 32], RED);
    Upload(BTreeMap::new()).with("hero.json", rig().to_string()).with("hero.atlas", atlas_for(&page)).page(&page)
}

impl Upload {
    fn with(mut self, name: &'static str, content: impl Into<Vec<u8>>) -> Self {
        self.0.insert(name, content.into());
        self
    }

    fn without(mut self, name: &str) -> Self {
        self.0.remove(name);
        self
    }

    fn page(self, image: &Image) -> Self {
        self.with("page.png", image.encode_png())
    }

    fn edited(self, name: &'static str, from: &str, to: &str) -> Self {
        let text = str::from_utf8(&self.0[name]).unwrap().replace(from, to);
        self.with(name, text)
    }

    fn check(&self, limits: &Limits) -> Report {
        check(&Vec::from_iter(self.0.iter().map(|(name, bytes)| File { name, bytes })), limits)
    }

    #[track_caller]
    fn gives(&self, expected: &[(Code, &str)]) -> Report {
        let report = self.check(&Limits::default());
        assert_eq!(Vec::from_iter(report.findings.iter().map(|it| (it.code, it.file.as_str()))), expected);
        report
    }
}

#[test]
fn a_sound_export_passes_among_unrelated_files() {
    let report = sound().with("package.json", "{}").with("notes.txt", "hello").gives(&[]);
    assert!(report.passes(true) && report.skeletons[0].usable);
    let cost = report.skeletons[0].cost.unwrap();
    assert_eq!((cost.batches, cost.vertices, cost.triangles), (2, 8, 4));
}

#[test]
fn faults_of_the_skeleton_are_reported_on_it() {
    let on_skeleton = |code| [(code, "hero.json")];
    sound().edited("hero.json", "4.2.43", "3.7.94").gives(&on_skeleton(Code::UnsupportedVersion));
    sound().edited("hero.json", "\"bone\":\"root\"", "\"bone\":\"lost\"").gives(&on_skeleton(Code::DamagedSkeleton));
    sound().with("hero.json", "").gives(&on_skeleton(Code::DamagedSkeleton));
    sound().edited("hero.atlas", "art\n", "other\n").gives(&on_skeleton(Code::MissingRegion));
    sound().without("hero.atlas").gives(&on_skeleton(Code::MissingAtlas));
    let atlas = sound().0["hero.atlas"].clone();
    let unrelated = sound().without("hero.atlas").with("a.atlas", &*atlas).with("b.atlas", &*atlas);
    unrelated.gives(&on_skeleton(Code::AmbiguousAtlas));
    sound().without("hero.json").without("hero.atlas").gives(&[(Code::NoSkeleton, "page.png")]);
}

#[test]
fn faults_of_the_atlas_and_its_pages_make_the_skeleton_unusable() {
    let reports = [
        sound().with("hero.atlas", "").gives(&[(Code::MissingRegion, "hero.json"), (Code::DamagedAtlas, "hero.atlas")]),
        sound().without("page.png").gives(&[(Code::MissingPage, "hero.atlas")]),
        sound().with("page.png", "not an image").gives(&[(Code::DamagedPage, "page.png")]),
        sound().edited("hero.atlas", "page.png", "../page.png").gives(&[(Code::UnsafePageName, "hero.atlas")]),
        sound()
            .edited("hero.atlas", "0,0", "x")
            .gives(&[(Code::DamagedAtlas, "hero.json"), (Code::DamagedAtlas, "hero.atlas")]),
    ];
    assert!(reports.iter().all(|report| !report.passes(false) && !report.skeletons[0].usable));
}

#[test]
fn a_page_is_premultiplied_by_its_flag_or_by_its_pixels() {
    for upload in [sound().edited("hero.atlas", "art\n", "pma:true\nart\n"), sound().page(&premultiplied(&disc(RED)))] {
        assert!(upload.gives(&[(Code::Premultiplied, "hero.atlas")]).skeletons[0].premultiplied);
    }
}

#[test]
fn missing_bleed_a_resized_page_and_a_stray_region_fail_only_a_strict_check() {
    let reports = [
        sound().page(&disc(WHITE)).gives(&[(Code::MissingBleed, "page.png")]),
        sound().page(&flat([16, 8], RED)).gives(&[(Code::PageResized, "page.png")]),
        sound().edited("hero.atlas", "bounds:0", "bounds:1").gives(&[(Code::RegionOutsidePage, "hero.atlas")]),
    ];
    assert!(reports.iter().all(|report| report.passes(false) && !report.passes(true) && report.skeletons[0].usable));
}

#[test]
fn art_that_only_an_animation_shows_differs_from_none() {
    let mut rig = skeleton([(json!({ "color": "ffffff00" }), square(0.0, 8.0))]);
    sound().with("hero.json", rig.to_string()).gives(&[(Code::NothingVisible, "hero.json")]);
    rig["animations"] =
        json!({ "appear": { "slots": { "slot0": { "alpha": [{ "value": 0 }, { "time": 1, "value": 1 }] } } } });
    let report = sound().with("hero.json", rig.to_string()).gives(&[(Code::EmptySetupPose, "hero.json")]);
    assert!(report.findings[0].message.contains("animation \"appear\""));
}

#[test]
fn each_limit_allows_its_own_value_and_refuses_one_more() {
    let (versions, max_bytes) = (vec![Version::new(4, 2)], sound().0.values().map(Vec::len).sum());
    let exact = || Limits { versions: versions.clone(), max_bytes, max_page_side: 32, max_vertices: 8, max_batches: 2 };
    assert!(sound().check(&exact()).passes(true));
    let tighter = [
        (Limits { versions: vec![Version::new(4, 1)], ..exact() }, Code::UnsupportedVersion),
        (Limits { max_bytes: max_bytes - 1, ..exact() }, Code::TooManyBytes),
        (Limits { max_page_side: 31, ..exact() }, Code::PageTooLarge),
        (Limits { max_vertices: 7, ..exact() }, Code::TooManyVertices),
        (Limits { max_batches: 1, ..exact() }, Code::TooManyBatches),
    ];
    for (limits, code) in tighter {
        assert_eq!(Vec::from_iter(sound().check(&limits).findings.iter().map(|finding| finding.code)), [code]);
    }
}

#[test]
fn one_bad_file_does_not_stop_the_rest_and_a_shared_atlas_is_reported_once() {
    let upload = sound().with("broken.skel", [1, 2, 3]).with("hero-2.json", rig().to_string()).page(&disc(WHITE));
    let report = upload.gives(&[(Code::DamagedSkeleton, "broken.skel"), (Code::MissingBleed, "page.png")]);
    assert_eq!(report.skeletons.iter().filter(|skeleton| skeleton.usable).count(), 2);
}

#[test]
fn the_manual_lists_every_code_with_its_severity() {
    let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/cli.md")).unwrap();
    for &code in Code::ALL {
        let finding = json!(rachis_raster::Finding::new(code, "", ""));
        let row = format!("| `{}` | {} |", finding["code"].as_str().unwrap(), finding["severity"].as_str().unwrap());
        assert!(manual.contains(&row), "{row}");
    }
}
