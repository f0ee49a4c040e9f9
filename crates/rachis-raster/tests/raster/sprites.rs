//! Filtering, coverage and fading, shown on sprites.

use crate::art::*;
use proptest::prelude::*;
use rachis::glam::{Affine2, Vec2};
use rachis_raster::{Canvas, ColorSpace, Image, Stroke, Style};

#[test]
fn at_its_own_size_an_image_is_reproduced_exactly() {
    let every_value = Image::from_fn([256, 255], |x, y| [x as u8, 255 - x as u8, 7, y as u8 + 1]);
    for space in [ColorSpace::Linear, ColorSpace::Gamma] {
        let mut canvas = Canvas::new(every_value.size(), space).unwrap();
        canvas.draw_sprite(&every_value, &Style::default());
        assert_eq!(canvas.to_image(), every_value);
    }
}

#[test]
fn white_on_transparent_black_has_no_dark_fringe_when_enlarged() {
    assert_eq!(draw_sprite(&disc(WHITE), &placed(4.0, [0.0; 2]), 128, WHITE), flat([128; 2], WHITE));
}

#[test]
fn a_fine_pattern_shrinks_to_its_average() {
    let checks = Image::from_fn([400, 400], |x, y| if (x + y) % 2 == 0 { WHITE } else { BLACK });
    // A pixel three texels wide truly holds four or five white ones out of nine: 178 or 196.
    for (scale, tolerance) in [(0.33, 10), (0.137, 4), (0.06, 4)] {
        for &pixel in draw_sprite(&checks, &placed(scale, [0.0; 2]), 20, CLEAR).pixels() {
            assert_near(pixel, [188, 188, 188, 255], tolerance);
        }
    }
}

#[test]
fn half_white_over_black_is_half_the_light_or_in_gamma_space_half_the_value() {
    for (space, grey) in [(ColorSpace::Linear, 188), (ColorSpace::Gamma, 128)] {
        let mut canvas = Canvas::new([1, 1], space).unwrap();
        canvas.clear(BLACK);
        canvas.draw_sprite(&flat([1, 1], [255, 255, 255, 128]), &Style::default());
        assert_eq!(canvas.to_image().pixel(0, 0), [grey, grey, grey, 255]);
    }
}

#[test]
fn a_canvas_past_the_size_limit_is_refused() {
    for size in [[0, 1], [1, Image::MAX_SIDE + 1]] {
        assert!(Canvas::new(size, ColorSpace::Linear).unwrap_err().to_string().contains("from 1 to 8192"));
    }
}

#[test]
fn a_line_covers_its_width_and_ends_round() {
    let mut canvas = canvas(20, CLEAR);
    canvas.draw_line(Vec2::new(5.0, 10.0), Vec2::new(15.0, 10.0), Stroke { width: 6.0, color: RED });
    let picture = canvas.to_image();
    assert_eq!(picture.trimmed(127).unwrap().size(), [16, 6]);
    assert_eq!((picture.pixel(10, 7), picture.pixel(2, 7)), (RED, CLEAR));
}

proptest! {
    #[test]
    fn triangles_that_share_an_edge_neither_overlap_nor_leave_a_gap(eighths in 0..64, scale in 3.0..40f32) {
        let turn = Affine2::from_scale_angle_translation(
            Vec2::splat(scale.round()), eighths as f32 * std::f32::consts::PI / 32.0, Vec2::splat(8.0),
        );
        let style = Style::new(turn * Affine2::from_translation(Vec2::splat(-4.0)));
        let translucent = [255, 0, 0, 100];
        prop_assert_eq!(draw_sprite(&flat([8, 8], translucent), &style, 16, CLEAR), flat([16, 16], translucent));
    }

    #[test]
    fn any_transform_and_style_paints_only_the_colours_given(
        matrix in prop::array::uniform6(prop_oneof![any::<f32>(), -9.0..9f32, Just(f32::NAN), Just(f32::INFINITY)]),
        width in prop_oneof![-1.0..6f32, Just(f32::NAN)],
        opacity in prop_oneof![-1.0..2f32, Just(f32::NAN)],
    ) {
        let outline = Some(Stroke { width, color: RED });
        let style = Style { outline, opacity, ..Style::new(Affine2::from_cols_array(&matrix)) };
        prop_assert_eq!(draw_sprite(&disc(RED), &style, 8, RED), flat([8, 8], RED));
    }
}
