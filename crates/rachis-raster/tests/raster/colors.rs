//! Tints, blend modes and fading of skeletons. The sRGB byte 188 (`bc`) is half the light.

use crate::art::*;
use crate::rigs::*;
use rachis::{Geometry, Runtime};
use rachis_raster::{Image, Rgba, Stroke, Style};
use serde_json::{Value, json};

/// The colour of some slots that show one flat texel colour, one over the other.
fn stacked<const N: usize>(texel: Rgba, slots: [Value; N], background: Rgba) -> Rgba {
    draw(&instance(&flat([2, 2], texel), slots.map(|slot| (slot, square(0.0, 4.0)))), &centred(4), 4, background)
        .pixel(1, 1)
}

#[test]
fn a_white_attachment_on_transparent_black_has_no_dark_fringe_at_four_times_its_size() {
    let shape = instance(&disc(WHITE), [(json!({}), square(0.0, 128.0))]);
    assert_eq!(draw(&shape, &centred(128), 128, WHITE), flat([128; 2], WHITE));
    assert_eq!(draw(&shape, &centred(128), 128, BLACK).pixel(64, 64), WHITE);
}

#[test]
fn texel_and_tint_multiply_in_linear_light() {
    assert_near(stacked([188, 255, 188, 255], [json!({ "color": "bcbcffff" })], CLEAR), [srgb(0.25), 188, 188, 255], 1);
}

#[test]
fn tint_black_maps_black_to_the_dark_colour_and_white_to_the_light_one() {
    let slot = || [json!({ "color": "0000ffff", "dark": "ff0000" })];
    assert_eq!(stacked(BLACK, slot(), CLEAR), RED);
    assert_eq!(stacked(WHITE, slot(), CLEAR), BLUE);
    assert_near(stacked([188, 188, 188, 255], slot(), CLEAR), [188, 0, 188, 255], 1);
}

#[test]
fn a_dark_colour_fades_with_its_slot_and_leaves_nothing() {
    for alpha in [255u8, 192, 128, 64, 0] {
        let slot = || [json!({ "color": format!("ffffff{alpha:02x}"), "dark": "ff0000" })];
        assert_near(stacked(BLACK, slot(), BLACK), [srgb(f32::from(alpha) / 255.0), 0, 0, 255], 1);
        assert_eq!(stacked(BLACK, slot(), CLEAR), if alpha == 0 { CLEAR } else { [255, 0, 0, alpha] });
    }
}

#[test]
fn additive_light_rises_in_equal_steps_of_alpha() {
    let parts = (0..=10u8).map(|tenths| {
        let color = format!("ffffff{:02x}", (f32::from(tenths) * 25.5).round() as u8);
        (json!({ "blend": "additive", "color": color }), square(f32::from(tenths) * 2.0 - 10.0, 2.0))
    });
    let picture = draw(&instance(&flat([2, 2], WHITE), parts), &centred(22), 22, BLACK);
    for tenths in 0..=10 {
        let grey = srgb(tenths as f32 / 10.0);
        assert_near(picture.pixel(2 * tenths, 11), [grey, grey, grey, 255], 1);
    }
}

#[test]
fn additive_slots_add_up_and_saturate() {
    let slot = || json!({ "blend": "additive", "color": "ff8900ff" });
    assert_near(stacked(WHITE, [slot(), slot()], BLUE), [255, 188, 255, 255], 1);
}

#[test]
fn multiply_darkens_in_proportion_to_its_alpha() {
    let slot = |color| [json!({ "blend": "multiply", "color": color })];
    assert_near(stacked(WHITE, slot("bcff00ff"), [188, 188, 188, 255]), [srgb(0.25), 188, 0, 255], 1);
    assert_near(stacked(WHITE, slot("00000080"), WHITE), [188, 188, 188, 255], 1);
}

#[test]
fn screen_follows_its_formula_and_keeps_the_alpha_beneath() {
    let screen = |under, over| [json!({ "color": under }), json!({ "blend": "screen", "color": over })];
    for background in [BLACK, CLEAR] {
        assert_near(stacked(WHITE, screen("bcbc00ff", "bc00bcff"), background), [srgb(0.75), 188, 188, 255], 1);
        assert_near(stacked(WHITE, screen("000000ff", "ffffff80"), background), [188, 188, 188, 255], 1);
    }
    assert_near(stacked(WHITE, screen("ff000080", "ff000080"), CLEAR), [255, 0, 0, 192], 1);
}

#[test]
fn a_faded_character_shows_no_part_through_another() {
    let parts = [("ff0000ff", -1.0), ("0000ffff", 1.0)].map(|(color, x)| (json!({ "color": color }), square(x, 4.0)));
    let picture = draw(&instance(&flat([2, 2], WHITE), parts), &Style { opacity: 0.5, ..centred(6) }, 6, CLEAR);
    assert_eq!([0, 3, 5].map(|x| picture.pixel(x, 3)), [[255, 0, 0, 128], [0, 0, 255, 128], [0, 0, 255, 128]]);
}

#[test]
fn a_geometry_only_load_is_refused_with_the_reason() {
    let rig = skeleton([(json!({}), square(0.0, 4.0))]).to_string();
    let straight = atlas_for(&flat([2, 2], WHITE));
    for (atlas, reason) in [(straight.replace("art\n", "pma:true\nart\n"), "rachis straighten"), (straight, "no image")]
    {
        let mut geometry = Geometry::default();
        Runtime::all().load_geometry_only(rig.as_bytes(), &atlas).unwrap().instantiate().draw(&mut geometry);
        let error = canvas(4, CLEAR).draw(&geometry, &centred(4)).unwrap_err().to_string();
        assert!(error.contains("page.png") && error.contains(reason), "{error}");
    }
}

#[test]
fn every_byte_is_decoded_and_encoded_by_the_srgb_curve() {
    let ramp = Image::from_fn([256, 256], |x, y| [x as u8, 255 - x as u8, 0, y as u8]);
    let picture = draw_sprite(&ramp, &Style::default(), 256, BLACK);
    for (&pixel, &[red, green, _, alpha]) in picture.pixels().iter().zip(ramp.pixels()) {
        for (drawn, byte) in [(pixel[0], red), (pixel[1], green)] {
            let light = fast_srgb8::srgb8_to_f32(byte) * f32::from(alpha) / 255.0;
            assert!((f32::from(drawn) - exact_srgb(light)).abs() < 0.525, "{byte} at alpha {alpha}: {drawn}");
        }
    }
}

#[test]
fn a_picture_finished_in_strips_is_the_one_drawn_on_a_canvas() {
    let slots = [(json!({}), -40.0), (json!({ "blend": "multiply" }), 0.0), (json!({ "blend": "additive" }), 70.0)];
    let mut geometry = Geometry::default();
    instance(&disc([200, 90, 30, 255]), slots.map(|(slot, x)| (slot, square(x, 190.0)))).draw(&mut geometry);
    let outline = Some(Stroke { width: 6.0, color: BLUE });
    for style in [centred(240), Style { samples: Some(3), opacity: 0.6, outline, ..centred(240) }, centred(2000)] {
        for background in [[9, 9, 9, 0], [40, 80, 120, 200]] {
            let mut canvas = canvas(240, background);
            for _layer in 0..2 {
                let in_strips = canvas.to_image_with(&geometry, &style).unwrap();
                canvas.draw(&geometry, &style).unwrap();
                assert!(in_strips == canvas.to_image(), "{style:?} on {background:?}");
            }
        }
    }
}
