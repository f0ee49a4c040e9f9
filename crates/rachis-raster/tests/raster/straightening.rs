//! Decoding an atlas's pages, and converting them to straight alpha.

use crate::art::*;
use crate::rigs::*;
use rachis::Runtime;
use rachis::files::{self, File};
use rachis_raster::{Pages, PagesError, Repair};
use serde_json::json;

#[test]
fn a_premultiplied_atlas_loads_only_once_straightened_and_then_draws_as_the_original() {
    let (art, rig) = (disc(RED), skeleton([(json!({}), square(0.0, 32.0))]).to_string());
    let plain = atlas_for(&art).replace('\n', "\r\n");
    let mut pages = pages(&plain.replace("art\r", "\tpma: true\r\nart\r"), &premultiplied(&art));
    assert!(pages.clone().load(&Runtime::all(), rig.as_bytes()).unwrap_err().to_string().contains("straighten"));
    assert_eq!(pages.straighten(), Ok(vec![Repair::Straightened]));
    assert_eq!(pages.text(), plain);
    assert_eq!(pages.straighten(), Ok(vec![Repair::None]));
    let resource = pages.load(&Runtime::all(), rig.as_bytes()).unwrap();
    assert_eq!(draw(&resource.instantiate(), &centred(32), 32, CLEAR), art);
}

#[test]
fn unmarked_pages_are_straightened_or_bled_as_their_pixels_require() {
    let cases =
        [(premultiplied(&disc(RED)), Repair::Straightened), (disc(RED), Repair::Bled), (disc(BLACK), Repair::None)];
    for (page, repair) in cases {
        let mut pages = pages(&atlas_for(&page), &page);
        assert_eq!(pages.straighten(), Ok(vec![repair]));
        assert!(pages.iter().all(|(_, image)| !image.lacks_bleed() && !image.looks_premultiplied()));
    }
}

#[test]
fn a_page_with_no_stated_size_takes_that_of_its_image() {
    let resource = load(&skeleton([]), &atlas_for(&disc(RED)).replace("size:32,32\n", ""), &disc(RED));
    assert_eq!(resource.textures()[0].page().size, [32, 32]);
}

#[test]
fn pages_too_large_together_are_refused_before_any_is_decoded() {
    let (atlas, page) = ("page.png\nfilter:Linear,Linear\n\n".repeat(4096), flat([512, 512], RED).encode_png());
    let files = [File { name: "a.atlas", bytes: atlas.as_bytes() }, File { name: "page.png", bytes: &page }];
    let error = Pages::decode(&files::atlas_files("a.atlas", &files).unwrap()).unwrap_err();
    assert_eq!(error, PagesError::TooManyPixels(1 << 30));
}
