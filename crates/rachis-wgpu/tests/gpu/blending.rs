//! Tints and blend modes, against their formulas and the CPU renderer.

use crate::art::*;
use crate::stage::*;
use rachis::glam::{Affine2, Vec2, Vec3, Vec4, Vec4Swizzles};
use rachis_raster::{Rgba, Style};
use rachis_wgpu::{Camera, ColorSpace, Error, Item, Renderer, Target};

fn premultiplied([red, green, blue, alpha]: Rgba) -> Vec4 {
    Vec3::from([red, green, blue].map(decode)).extend(1.0) * f32::from(alpha) / 255.0
}

fn straight(color: Vec4) -> Rgba {
    let [red, green, blue] = (color.xyz() / color.w).to_array().map(encode);
    [red, green, blue, (color.w * 255.0).round() as u8]
}

#[test]
fn the_four_blend_modes_follow_their_formulas_on_opaque_and_transparent_targets() {
    let mut stage = stage!();
    let (lower, upper) = ([60, 170, 110, 140], [220, 120, 70, 100]);
    for background in [[90, 100, 200, 255], CLEAR] {
        let over = |source: Vec4, beneath: Vec4| source + beneath * (1.0 - source.w);
        let (source, beneath) = (premultiplied(upper), over(premultiplied(lower), premultiplied(background)));
        let union = over(source, beneath).w;
        for (blend, expected) in [
            ("normal", over(source, beneath)),
            ("additive", (source + beneath).min(Vec4::ONE)),
            ("multiply", (source * beneath + beneath * (1.0 - source.w)).with_w(union)),
            ("screen", source + beneath * (1.0 - source)),
        ] {
            let instance = squares(&[square(0.0, lower), Square { blend, ..square(0.0, upper) }]);
            assert_near(stage.middle(background, &instance), straight(expected));
        }
    }
}

#[test]
fn texel_and_tint_are_decoded_then_multiplied_then_premultiplied() {
    let (texel, tint) = ([200, 128, 60, 128], [128, 200, 255, 200]);
    let expected = (premultiplied(texel) * premultiplied(tint)).with_w(1.0);
    assert_near(stage!().middle(BLACK, &textured(&[square(0.0, tint)], page(), flat(texel))), straight(expected));
}

#[test]
fn tint_black_colours_the_dark_texels_and_fades_with_the_slot() {
    let mut stage = stage!();
    let mut instance = textured(&[square(0.0, WHITE)], page(), flat([0, 0, 255, 255]));
    instance.skeleton_mut().unwrap().set_slot_dark_color("0", Some([1.0, 0.0, 0.0])).unwrap();
    for alpha in [1.0, 0.5, 0.0] {
        instance.skeleton_mut().unwrap().set_slot_color("0", [1.0, 1.0, 1.0, alpha]).unwrap();
        assert_near(stage.middle(BLACK, &instance), [encode(alpha), 0, encode(alpha), 255]);
    }
    instance.skeleton_mut().unwrap().set_slot_color("0", [1.0; 4]).unwrap();
    instance.set_tint_black(false);
    assert_eq!(stage.middle(BLACK, &instance), BLUE);
}

#[test]
fn additive_light_rises_in_equal_linear_steps() {
    let mut stage = stage!();
    let mut instance = squares(&[Square { blend: "additive", ..square(0.0, WHITE) }]);
    for alpha in (0..=10u8).map(|tenths| f32::from(tenths) / 10.0) {
        instance.skeleton_mut().unwrap().set_color([1.0, 1.0, 1.0, alpha]).unwrap();
        assert!((decode(stage.middle(BLACK, &instance)[0]) - alpha).abs() < 0.01);
    }
}

#[test]
fn gamma_space_blends_the_bytes_as_they_are() {
    let mut stage = stage!().with(ColorSpace::Gamma, 1);
    let (half, texel) = ([square(0.0, [255, 255, 255, 128])], [200, 100, 50, 255]);
    let uploaded = stage.texel(texel, wgpu::TextureFormat::Rgba8UnormSrgb);
    for instance in [textured(&half, page(), flat(texel)), textured(&half, page(), uploaded)] {
        assert_near(stage.middle(BLACK, &instance), [100, 50, 25, 255]);
    }
}

#[test]
fn a_format_that_does_not_suit_the_colour_space_is_refused() {
    use wgpu::TextureFormat::{Bgra8Unorm, Bgra8UnormSrgb};
    let stage = stage!();
    for (format, space) in [(Bgra8Unorm, ColorSpace::Linear), (Bgra8UnormSrgb, ColorSpace::Gamma)] {
        let made = Renderer::new(&stage.device, &stage.queue, Target { color_space: space, ..Target::new(format) });
        assert_eq!(made.unwrap_err(), Error::WrongColorSpace { format, space });
    }
}

#[test]
fn the_sample_character_looks_as_it_does_on_the_cpu() {
    let transform = at(250.0, 550.0) * Affine2::from_scale(Vec2::new(1.5, -1.5));
    let pip = pip("attack");
    for (space, background) in [(ColorSpace::Linear, CLEAR), (ColorSpace::Gamma, WHITE)] {
        let items = [Item::new(&pip).placed(transform)];
        let picture = stage!().with(space, 1).offscreen.draw(&Camera::pixels([600; 2]), background, items).unwrap();
        let expected = on_cpu(600, space, background, &pip, &Style::new(transform));
        let difference = mean_difference(&picture, &expected, background);
        assert!(difference < 1.0, "{space:?} differs by {difference}");
    }
}
