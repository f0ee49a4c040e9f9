//! Still images and frames of sheets.

use crate::art::*;
use crate::materials::solid;
use crate::stage::*;
use rachis::atlas::{Filter, Page, Region, Sampling};
use rachis::glam::{Affine2, Vec2};
use rachis::{Outline, Texture};
use rachis_raster::Image;
use rachis_wgpu::{Item, Sprite};

/// A red frame of 24 by 8 in a blue sheet, with no padding between them.
fn frame_among_neighbours(degrees: u16) -> Sprite {
    let [width, height] = if degrees == 90 { [8, 24] } else { [24, 8] };
    let inside = |x, y| (5..5 + width).contains(&x) && (3..3 + height).contains(&y);
    let sheet = Image::from_fn([64, 32], |x, y| if inside(x, y) { RED } else { BLUE });
    let min_filter = Filter { texel: Sampling::Linear, mipmap: Some(Sampling::Linear) };
    let texture = Texture::new(Page { min_filter, ..Page::default() }, sheet);
    let region = Region { origin: [5.0, 3.0], size: [24.0, 8.0], offset: [-12.0, -4.0], degrees, ..Region::default() };
    Sprite::frame(&texture, &region).unwrap()
}

#[test]
fn a_frame_is_turned_as_a_skeletons_region_is() {
    let mut stage = stage!();
    let quarters = Image::from_fn([8, 8], |x, y| [[RED, GREEN], [BLUE, WHITE]][y as usize / 4][x as usize / 4]);
    let (texture, mut instance) = (Texture::new(page(), quarters), squares(&[square(0.0, WHITE)]));
    for degrees in [0, 90, 180, 270] {
        let region = Region { size: [8.0; 2], original_size: [8.0; 2], degrees, ..Region::default() };
        instance.replace_image("0", "square", &texture, Some(&region)).unwrap();
        let sprite = Sprite::frame(&texture, &region).unwrap();
        let placed = Item::new(&sprite).placed(at(-8.0, -8.0) * Affine2::from_scale(Vec2::splat(2.0)));
        let pictures = [placed, Item::new(&instance)].map(|item| stage.draw(CLEAR, [item]));
        assert!(mean_difference(&pictures[0], &pictures[1], CLEAR) < 0.1, "at {degrees} degrees");
    }
}

#[test]
fn a_frame_never_shows_its_neighbours() {
    let (mut stage, sprite) = (stage!(), frame_among_neighbours(90));
    for scale in [0.3, 1.0, 2.5] {
        let item =
            Item::new(&sprite).placed(Affine2::from_scale_angle_translation(Vec2::splat(scale), 0.4, Vec2::ZERO));
        let picture = stage.draw(CLEAR, [item]);
        assert!(count(&picture, RED) > 0);
        assert_eq!(count(&picture, RED) + count(&picture, CLEAR), picture.pixels().len(), "at scale {scale}");
    }
}

#[test]
fn a_frames_outline_is_even_and_reaches_past_the_trimmed_frame() {
    let mut stage = stage!();
    for sprite in [0, 90].map(frame_among_neighbours) {
        let outline = Outline { relative_width: 0.25, ..Outline::default() };
        let picture = stage.draw(CLEAR, [Item::new(&sprite).outlined(outline, sprite.bounds().unwrap())]);
        assert_eq!([11, 12, 15, 16].map(|x| pixel_at(&picture, [x, 0])), [RED, WHITE, WHITE, CLEAR]);
        assert_eq!([3, 4, 7, 8].map(|y| pixel_at(&picture, [0, y])), [RED, WHITE, WHITE, CLEAR]);
    }
}

#[test]
fn a_sprites_outline_equals_that_of_a_skeleton_of_its_size() {
    let (mut stage, outline) = (stage!(), Outline { relative_width: 0.2, ..Outline::default() });
    let (sprite, instance) = (Sprite::new(Image::from_fn([4, 4], |_, _| RED)), squares(&[square(0.0, RED)]));
    let enlarged = Item::new(&sprite).placed(at(-8.0, -8.0) * Affine2::from_scale(Vec2::splat(4.0)));
    let picture = stage.draw(BLACK, [enlarged.outlined(outline, sprite.bounds().unwrap())]);
    assert!(count(&picture, WHITE) > 100);
    assert!(picture == stage.draw(BLACK, [Item::new(&instance).outlined(outline, instance.setup_bounds().unwrap())]));
}

#[test]
fn a_sprite_takes_a_colour_and_a_material() {
    let (mut stage, sprite) = (stage!(), Sprite::new(flat(WHITE)));
    for (sprite, expected) in
        [(sprite.clone().with_color(BLUE), BLUE), (sprite.with_material(solid(RED).handle()), RED)]
    {
        assert_eq!(count(&stage.draw(CLEAR, [Item::new(&sprite)]), expected), 8 * 8);
    }
}
