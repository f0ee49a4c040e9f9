//! Fitted and outlined art, measured in the pixels that it gives.

use crate::art::*;
use crate::rigs::*;
use rachis::{AlphaMasks, Frame, Instance, Measure, Outline};
use rachis_raster::{Image, PixelRect, Style, alpha_masks};
use serde_json::json;

const BLUE_OUTLINE: Outline = Outline { relative_width: 0.025, color: [0.0, 0.0, 1.0, 1.0] };

/// A red block of 20 by 10, off the centre of 64 by 64 transparent pixels.
fn padded() -> Image {
    let mut image = flat([64, 64], CLEAR);
    image.paste(&flat([20, 10], RED), [5, 40]);
    image
}

fn frame(side: f32) -> Frame {
    Frame::square(side).at([128.0; 2])
}

fn fitted(instance: &Instance, side: f32, outline: Option<Outline>) -> Image {
    let masks = alpha_masks(instance.resource().unwrap()).unwrap();
    let art = instance.bounds(Measure::setup().tight(&masks)).unwrap().unwrap();
    draw(instance, &Style::fitted(art, frame(side).flip_y(true), outline), 256, CLEAR)
}

/// How many pixels of the middle row are mostly outline.
fn outline_across(picture: &Image) -> usize {
    (0..256).map(|x| picture.pixel(x, 128)).filter(|&[red, _, blue, alpha]| blue > red && alpha > 127).count()
}

#[test]
fn a_sprite_is_fitted_by_its_opaque_pixels_not_its_padding() {
    let trimmed = padded().trimmed(AlphaMasks::THRESHOLD).unwrap();
    for sprite in [padded(), trimmed] {
        let style = Style::fitted(sprite.opaque_bounds().unwrap(), frame(120.0), None);
        let picture = draw_sprite(&sprite, &style, 256, CLEAR);
        assert_eq!(picture.opaque_rect(127), Some(PixelRect { origin: [68, 98], size: [120, 60] }));
    }
}

#[test]
fn a_tightly_fitted_skeleton_spans_its_frame_and_is_centred() {
    for side in [3.0, 5000.0] {
        let picture = fitted(&instance(&padded(), [(json!({}), square(side, side))]), 120.0, None);
        let PixelRect { origin: [left, top], size: [width, height] } =
            picture.opaque_rect(AlphaMasks::THRESHOLD).unwrap();
        assert_eq!((left, width, 2 * top + height), (68, 120, 256));
    }
}

#[test]
fn an_outline_reads_the_same_on_large_and_small_skeletons_and_on_a_sprite() {
    // Art of 200 pixels and two outlines of 0.025 x 200 fill the frame.
    let block = flat([8, 8], RED);
    let sprite_style = Style::fitted(block.opaque_bounds().unwrap(), frame(210.0), Some(BLUE_OUTLINE));
    let skeletons = [2.0, 9000.0]
        .map(|side| fitted(&instance(&block, [(json!({}), square(7.0, side))]), 210.0, Some(BLUE_OUTLINE)));
    for picture in skeletons.iter().chain([&draw_sprite(&block, &sprite_style, 256, CLEAR)]) {
        assert_eq!(outline_across(picture), 2 * 5);
        assert_eq!(picture.opaque_rect(127), Some(PixelRect { origin: [23, 23], size: [210, 210] }));
    }
}

#[test]
fn an_outline_goes_around_the_whole_silhouette_not_each_part() {
    let parts = [-20.0, 0.0, 20.0].map(|x| (json!({}), square(x, 40.0)));
    // Art of 160 by 80 pixels has an outline of 3.
    assert_eq!(outline_across(&fitted(&instance(&flat([8, 8], RED), parts), 166.0, Some(BLUE_OUTLINE))), 2 * 3);
}

#[test]
fn art_whose_origin_is_outside_the_view_is_still_drawn() {
    let block = instance(&flat([2, 2], RED), [(json!({}), square(1.0, 8.0))]);
    let picture = draw(&block, &placed(1.0, [-1.0, 4.0]), 8, CLEAR);
    assert_eq!(picture.opaque_rect(0), Some(PixelRect { origin: [0, 0], size: [4, 8] }));
}
