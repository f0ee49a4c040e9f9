//! Outlines and fades of whole characters.

use crate::art::*;
use crate::stage::*;
use rachis::glam::{Affine2, Vec2};
use rachis::{Fitted, Frame, Measure, Outline};
use rachis_raster::{Stroke, Style};
use rachis_wgpu::{Camera, ColorSpace, Item};

const GREEN_BAND: Stroke = Stroke { width: 4.0, color: GREEN };

#[test]
fn an_outline_surrounds_the_whole_silhouette_and_not_its_parts() {
    let instance = squares(&[square(-8.0, RED), square(8.0, BLUE)]);
    let picture = stage!().draw(CLEAR, [Item::new(&instance).stroked(GREEN_BAND)]);
    let across = [-21, -20, -17, -16, -1, 0, 15, 16, 19, 20].map(|x| pixel_at(&picture, [x, 0]));
    assert_eq!(across, [CLEAR, GREEN, GREEN, RED, RED, BLUE, BLUE, GREEN, GREEN, CLEAR]);
    assert_eq!([7, 8, 11, 12].map(|y| pixel_at(&picture, [0, y])), [BLUE, GREEN, GREEN, CLEAR]);
    assert_eq!(pixel_at(&picture, [19, 11]), CLEAR, "corners are round");
}

#[test]
fn an_outline_reads_the_same_on_large_and_small_art() {
    let mut stage = stage!();
    for scale in [0.1, 1.0, 100.0] {
        let mut instance = squares(&[square(0.0, RED)]);
        instance.skeleton_mut().unwrap().set_scale([scale; 2]).unwrap();
        instance.update(0.0).unwrap();
        let item = Item::new(&instance).outlined(Outline::default(), instance.pose_bounds().unwrap());
        let item = item.placed(Affine2::from_scale(Vec2::splat(10.0 / scale)));
        let picture = stage.offscreen.draw(&Camera::centered([200; 2], Vec2::ZERO, 1.0), CLEAR, [item]).unwrap();
        // 160 pixels of art, and 2.5% of that.
        assert_eq!([79, 80, 83, 84].map(|x| pixel_at(&picture, [x, 0])), [RED, WHITE, WHITE, CLEAR]);
    }
}

#[test]
fn fitted_objects_have_their_own_outlines_which_show_on_the_next_draw() {
    let (mut stage, instance) = (stage!(), squares(&[square(50.0, RED)]));
    let fit = |x| Fitted::new(instance.clone(), Frame::square(24.0).at([x, 0.0]), Measure::setup()).unwrap();
    let (mut left, mut right) = (fit(-16.0), fit(16.0));
    left.set_outline(Some(Outline { relative_width: 0.25, color: [0.0, 1.0, 0.0, 1.0] })).unwrap();
    let mut edges = |left: &Fitted, right: &Fitted| {
        let picture = stage.draw(CLEAR, [left, right].map(Item::new));
        [-16, 16].map(|x| [7, 9, 11, 12].map(|y| pixel_at(&picture, [x, y])))
    };
    assert_eq!(edges(&left, &right), [[RED, GREEN, GREEN, CLEAR], [RED, RED, RED, CLEAR]]);
    right.set_outline(Some(Outline { relative_width: 0.1, color: [0.0, 0.0, 1.0, 1.0] })).unwrap();
    assert_eq!(edges(&left, &right), [[RED, GREEN, GREEN, CLEAR], [RED, RED, BLUE, CLEAR]]);
    left.set_visible(false);
    assert_eq!(edges(&left, &right), [[CLEAR; 4], [RED, RED, BLUE, CLEAR]]);
}

#[test]
fn art_outside_the_view_still_shows_the_outline_that_reaches_in() {
    let instance = squares(&[square(42.0, RED)]);
    let picture = stage!().draw(CLEAR, [Item::new(&instance).stroked(GREEN_BAND)]);
    assert_eq!([29, 30, 31].map(|x| pixel_at(&picture, [x, 0])), [CLEAR, GREEN, GREEN]);
}

#[test]
fn the_edge_of_the_view_gets_no_outline() {
    let instance = squares(&[square(0.0, [255, 0, 0, 200])]);
    let (mut stage, item) = (stage!(), Item::new(&instance).placed(Affine2::from_scale(Vec2::splat(100.0))));
    assert!(stage.draw(BLUE, [item.stroked(GREEN_BAND)]) == stage.draw(BLUE, [item]));
}

#[test]
fn no_part_shows_through_another_in_a_fade() {
    let instance = squares(&[square(-4.0, RED), square(4.0, BLUE)]);
    let picture = stage!().draw(BLACK, [Item::new(&instance).stroked(GREEN_BAND).faded(0.5)]);
    let half = encode(0.5);
    for (x, expected) in [(-10, [half, 0, 0, 255]), (0, [0, 0, half, 255]), (13, [0, half, 0, 255])] {
        assert_near(pixel_at(&picture, [x, 0]), expected);
    }
}

#[test]
fn a_fade_keeps_every_blend_mode_as_the_cpu_does() {
    for space in [ColorSpace::Linear, ColorSpace::Gamma] {
        let mut stage = stage!().with(space, 1);
        for blend in ["normal", "additive", "multiply", "screen"] {
            let instance =
                squares(&[square(-4.0, [40, 90, 20, 160]), Square { blend, ..square(4.0, [150, 60, 90, 80]) }]);
            for background in [[90, 120, 150, 255], CLEAR] {
                let picture = stage.draw(background, [Item::new(&instance).faded(0.75)]);
                let expected = on_cpu(SIDE, space, background, &instance, &Style { opacity: 0.75, ..centered_style() });
                [-10, 0, 10].iter().for_each(|&x| assert_near(pixel_at(&picture, [x, 0]), pixel_at(&expected, [x, 0])));
            }
        }
    }
}

#[test]
fn the_outlined_sample_character_looks_as_it_does_on_the_cpu() {
    let (mut stage, pip) = (stage!(), pip("walk"));
    let transform = at(130.0, 330.0) * Affine2::from_scale(Vec2::new(1.5, -1.5));
    let stroke = Stroke { width: 7.3, color: [255, 220, 0, 230] };
    for opacity in [1.0, 0.6] {
        let item = Item::new(&pip).placed(transform).stroked(stroke).faded(opacity);
        let picture = stage.offscreen.draw(&Camera::pixels([300; 2]), BLUE, [item]).unwrap();
        let style = Style { opacity, outline: Some(stroke), ..Style::new(transform) };
        let difference = mean_difference(&picture, &on_cpu(300, ColorSpace::Linear, BLUE, &pip, &style), BLUE);
        assert!(difference < 1.0, "at {opacity} it differs by {difference}");
    }
}
