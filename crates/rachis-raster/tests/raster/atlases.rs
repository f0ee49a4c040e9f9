//! However an image is packed, it is drawn the same.

use crate::art::*;
use crate::rigs::*;
use rachis_raster::Image;
use serde_json::{Value, json};

/// Six by four pixels, all different, which were at (1, 4) in an image of ten by ten.
fn stripped() -> Image {
    Image::from_fn([6, 4], |x, y| [40 * x as u8, 60 * y as u8, 200, 255])
}

fn turned_left(image: &Image) -> Image {
    Image::from_fn([image.height(), image.width()], |x, y| image.pixel(image.width() - 1 - y, x))
}

fn assert_drawn_in_place(attachment: &Value, quarter_turns: usize) {
    let mut page = flat([32, 24], CLEAR);
    page.paste(&(0..quarter_turns).fold(stripped(), |image, _| turned_left(&image)), [12, 9]);
    let degrees = 90 * quarter_turns;
    let atlas = format!(
        "page.png\nsize:32,24\nfilter:Linear,Linear\nart\nrotate:{degrees}\nbounds:12,9,6,4\noffsets:1,2,10,10\n"
    );
    let resource = load(&skeleton([(json!({}), attachment.clone())]), &atlas, &page);
    let mut expected = flat([10, 10], CLEAR);
    expected.paste(&stripped(), [1, 4]);
    let picture = draw(&resource.instantiate(), &centred(10), 10, CLEAR);
    assert_eq!(picture.pixels(), expected.pixels(), "packed at {degrees} degrees");
}

#[test]
fn a_stripped_mesh_is_drawn_alike_at_all_four_rotations() {
    let mesh = json!({
        "type": "mesh", "path": "art", "hull": 4, "triangles": [0, 1, 2, 2, 3, 0],
        "uvs": [0, 1, 1, 1, 1, 0, 0, 0], "vertices": [-5, -5, 5, -5, 5, 5, -5, 5],
    });
    (0..4).for_each(|quarter_turns| assert_drawn_in_place(&mesh, quarter_turns));
}

#[test]
fn a_stripped_region_is_drawn_alike_upright_and_rotated() {
    (0..2).for_each(|quarter_turns| assert_drawn_in_place(&square(0.0, 10.0), quarter_turns));
}

#[test]
fn a_resized_page_gives_the_same_picture_only_blurrier() {
    let quadrants = |[width, height]: [u32; 2]| {
        Image::from_fn([width, height], |x, y| if (x < width / 2) == (y < height / 2) { RED } else { BLUE })
    };
    let (rig, original) = (skeleton([(json!({}), square(0.0, 32.0))]), quadrants([32, 32]));
    let picture = draw(&load(&rig, &atlas_for(&original), &quadrants([16, 8])).instantiate(), &centred(32), 32, CLEAR);
    for (x, y) in [(0, 0), (13, 12), (18, 12), (13, 19), (31, 31)] {
        assert_eq!(picture.pixel(x, y), original.pixel(x, y));
    }
    assert!(![RED, BLUE].contains(&picture.pixel(4, 16)));
}

#[test]
fn a_page_with_nearest_filtering_keeps_hard_edges() {
    let page = Image::from_fn([2, 1], |x, _| [RED, BLUE][x as usize]);
    let resource =
        load(&skeleton([(json!({}), square(0.0, 8.0))]), &atlas_for(&page).replace("Linear", "Nearest"), &page);
    let expected = Image::from_fn([8, 8], |x, _| page.pixel(x / 4, 0));
    assert_eq!(draw(&resource.instantiate(), &centred(8), 8, CLEAR), expected);
}

#[test]
fn a_thumbnail_shows_nothing_of_the_regions_packed_beside_it() {
    let mut page = flat([84, 84], BLUE);
    page.paste(&flat([68, 68], CLEAR), [8, 8]);
    page.paste(&flat([64, 64], RED), [10, 10]);
    let atlas = "page.png\nsize:84,84\nfilter:Linear,Linear\nart\nbounds:10,10,64,64\n";
    let resource = load(&skeleton([(json!({}), square(0.3, 5.0))]), atlas, &page);
    let picture = draw(&resource.instantiate(), &centred(8), 8, CLEAR);
    assert!(picture.pixels().contains(&RED) && picture.pixels().iter().all(|pixel| pixel[2] == 0));
}
