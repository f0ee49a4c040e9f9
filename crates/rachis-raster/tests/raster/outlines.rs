//! Outlines around sprites.

use crate::art::*;
use rachis::glam::{Affine2, Vec2};
use rachis_raster::{Image, PixelRect, Stroke, Style};

fn outlined(style: Style, width: f32) -> Style {
    Style { outline: Some(Stroke { width, color: BLUE }), ..style }
}

#[test]
fn an_outline_is_round_smooth_and_as_wide_as_asked() {
    let picture = draw_sprite(&disc(RED), &outlined(placed(1.0, [8.0; 2]), 5.3), 48, CLEAR);
    for (x, y) in (0..48).flat_map(|x| (0..48).map(move |y| (x, y))) {
        let radius = centre_of(x, y).distance(Vec2::splat(24.0));
        let expected = (12.0 + 5.3 + 0.5 - radius).clamp(0.0, 1.0);
        assert!((f32::from(picture.pixel(x, y)[3]) / 255.0 - expected).abs() < 0.12, "at {x}, {y}");
    }
    assert_eq!((picture.pixel(24, 13), picture.pixel(24, 9)), (RED, BLUE));
}

#[test]
fn an_outline_is_even_around_a_trimmed_stretched_and_turned_frame() {
    let turned = Affine2::from_scale_angle_translation(Vec2::new(3.0, 1.0), 90f32.to_radians(), Vec2::new(30.0, 10.0));
    let picture = draw_sprite(&flat([10, 4], RED), &outlined(Style::new(turned), 3.0), 48, CLEAR);
    assert_eq!(picture.opaque_rect(127), Some(PixelRect { origin: [23, 7], size: [4 + 6, 30 + 6] }));
}

#[test]
fn a_frame_of_a_sheet_and_its_outline_show_nothing_of_its_neighbours() {
    let mut sheet = flat([30, 30], [0, 255, 0, 255]);
    sheet.paste(&flat([10, 10], RED), [10, 10]);
    let frame = sheet.crop(PixelRect { origin: [10, 10], size: [10, 10] }).unwrap();
    let picture = draw_sprite(&frame, &outlined(placed(2.7, [9.3; 2]), 4.0), 48, CLEAR);
    assert!(picture.pixels().contains(&BLUE));
    assert!(picture.pixels().iter().all(|pixel| pixel[1] == 0));
}

#[test]
fn art_just_off_the_canvas_still_puts_its_outline_on_it() {
    let picture = draw_sprite(&flat([10, 40], RED), &outlined(placed(1.0, [-12.0, -10.0]), 5.0), 16, CLEAR);
    assert_eq!(picture.trimmed(0), Some(flat([3, 16], BLUE)));
}

#[test]
fn an_outline_fades_with_the_art_and_does_not_show_through_it() {
    let style = Style { opacity: 0.5, ..outlined(placed(1.0, [8.0; 2]), 4.0) };
    let picture = draw_sprite(&disc(RED), &style, 48, CLEAR);
    assert_eq!((picture.pixel(24, 13), picture.pixel(24, 9)), ([255, 0, 0, 128], [0, 0, 255, 128]));
}

#[test]
fn an_outline_reaches_equally_far_from_each_of_many_specks() {
    let is_speck = |x: u32, y: u32| (x * x * 7 + y * 31 + x * y).is_multiple_of(97);
    let specks = Image::from_fn([70, 70], |x, y| if is_speck(x, y) { RED } else { CLEAR });
    let pixels = || (0..70).flat_map(|x| (0..70).map(move |y| (x, y)));
    let sides = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
    let centres = pixels().filter(|&(x, y)| is_speck(x, y)).map(|(x, y)| centre_of(x, y));
    let contour: Vec<Vec2> = centres.flat_map(|centre| sides.map(|side| centre + side / 2.0)).collect();
    let picture = draw_sprite(&specks, &outlined(Style::default(), 3.3), 70, CLEAR);
    for (x, y) in pixels() {
        let distance = contour.iter().map(|point| point.distance(centre_of(x, y))).fold(f32::INFINITY, f32::min);
        let expected = (3.3 + 0.5 - distance).clamp(0.0, 1.0) * 255.0;
        assert!((f32::from(picture.pixel(x, y)[3]) - expected).abs() < 0.6, "at {x}, {y}");
    }
}
