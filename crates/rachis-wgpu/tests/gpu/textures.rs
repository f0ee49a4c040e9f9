//! Pages: how they are sampled, and which are refused.

use crate::art::*;
use crate::stage::*;
use rachis::atlas::{Filter, Page, Region, Sampling};
use rachis::glam::{Affine2, Vec2};
use rachis::{Instance, Runtime, Texture};
use rachis_raster::{Image, Rgba};
use rachis_wgpu::{Error, Item};
use wgpu::TextureFormat::{Rgba8Unorm, Rgba8UnormSrgb};

fn showing(page: Page, image: Image) -> Instance {
    textured(&[square(0.0, WHITE)], page, image)
}

fn halves(left: Rgba, right: Rgba) -> Image {
    Image::from_fn([2, 1], |x, _| if x == 0 { left } else { right })
}

#[test]
fn enlarging_follows_the_pages_filter() {
    let mut stage = stage!();
    let sharp = Page { mag_filter: Filter { texel: Sampling::Nearest, mipmap: None }, ..page() };
    assert_eq!(stage.middle(CLEAR, &showing(sharp, halves(RED, BLUE))), BLUE);
    let smooth = stage.middle(CLEAR, &showing(page(), halves(RED, BLUE)));
    assert_near(smooth, [encode(3.5 / 8.0), 0, encode(4.5 / 8.0), 255]);
}

#[test]
fn shrinking_follows_the_pages_filter_and_mipmaps() {
    let mut stage = stage!();
    // Sixteen texels to a pixel, whose centre lies between a white column and a black one.
    let stripes = Image::from_fn([256, 256], |x, _| if x % 16 == 7 { WHITE } else { BLACK });
    let mut shrunk = |texel, mipmap| {
        let page = Page { min_filter: Filter { texel, mipmap }, ..page() };
        decode(stage.middle(CLEAR, &showing(page, stripes.clone()))[0])
    };
    assert!([0.0, 1.0].contains(&shrunk(Sampling::Nearest, None)));
    assert!((shrunk(Sampling::Linear, None) - 0.5).abs() < 0.02);
    for mipmap in [Sampling::Nearest, Sampling::Linear] {
        assert!((shrunk(Sampling::Linear, Some(mipmap)) - 1.0 / 16.0).abs() < 0.01);
    }
}

#[test]
fn a_page_repeats_only_along_the_axes_that_say_so() {
    let mut stage = stage!();
    let twice_as_wide = Region { size: [16.0, 8.0], original_size: [16.0, 8.0], ..Region::default() };
    for (repeat, expected) in [([true, false], RED), ([false, true], BLUE)] {
        let page = Page { repeat, mag_filter: Filter { texel: Sampling::Nearest, mipmap: None }, ..page() };
        let mut instance = squares(&[square(0.0, WHITE)]);
        instance.replace_image("0", "square", &Texture::new(page, halves(RED, BLUE)), Some(&twice_as_wide)).unwrap();
        assert_eq!(stage.middle(CLEAR, &instance), expected);
    }
}

#[test]
fn a_bled_page_leaves_no_dark_fringe() {
    let mut image =
        Image::from_fn([8, 8], |x, y| if (2..6).contains(&x) && (2..6).contains(&y) { WHITE } else { CLEAR });
    image.bleed();
    let instance = showing(page(), image);
    let (mut stage, item) = (stage!(), Item::new(&instance).placed(Affine2::from_scale(Vec2::splat(2.0))));
    assert!(count(&stage.draw(BLACK, [item]), WHITE) > 100);
    assert!(stage.draw(WHITE, [item]).pixels().iter().all(|pixel| pixel[0] >= 254));
}

#[test]
fn the_callers_texture_is_drawn_if_it_is_srgb_and_refused_by_name_if_not() {
    let mut stage = stage!();
    let color = [200, 100, 50, 255];
    let [srgb, plain] =
        [Rgba8UnormSrgb, Rgba8Unorm].map(|format| textured(&[square(0.0, WHITE)], page(), stage.texel(color, format)));
    assert_near(stage.middle(CLEAR, &srgb), color);
    let refusal = Error::NotSrgb { page: "page.png".into(), format: Rgba8Unorm };
    assert_eq!(stage.try_draw(CLEAR, [Item::new(&plain)]), Err(refusal));
}

#[test]
fn a_texture_that_cannot_be_sampled_is_refused_by_name() {
    let mut stage = stage!();
    let instance =
        textured(&[square(0.0, WHITE)], page(), stage.texture(1, Rgba8UnormSrgb, wgpu::TextureUsages::COPY_DST));
    let error = stage.try_draw(CLEAR, [Item::new(&instance)]).unwrap_err();
    assert!(matches!(&error, Error::Refused { what, .. } if what.contains("page.png")), "{error}");
}

#[test]
fn a_page_over_the_devices_limit_is_refused_by_name() {
    let mut stage = stage!();
    let limit = stage.device.limits().max_texture_dimension_2d;
    let instance = showing(page(), Image::from_fn([limit + 1, 1], |_, _| WHITE));
    let error = stage.offscreen.renderer().upload(instance.resource().unwrap()).unwrap_err();
    assert_eq!(error, Error::BadSize { what: "page \"page.png\"".into(), size: [limit + 1, 1], limit });
}

#[test]
fn a_geometry_only_load_is_refused_with_the_loaders_message() {
    let (runtime, skeleton) = (Runtime::all(), skeleton(&[square(0.0, WHITE)]));
    let atlas = ATLAS.replace("filter", "pma: true\nfilter");
    let instance = runtime.load_geometry_only(skeleton.as_bytes(), &atlas).unwrap().instantiate();
    let error = stage!().try_draw(CLEAR, [Item::new(&instance)]).unwrap_err();
    assert_eq!(error.to_string(), runtime.load(skeleton.as_bytes(), &atlas).unwrap_err().to_string());
}
