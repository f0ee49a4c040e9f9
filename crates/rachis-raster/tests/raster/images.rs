//! Decoding, trimming, premultiplied alpha and bleed.

use crate::art::*;
use image::{ExtendedColorType, ImageFormat};
use proptest::prelude::*;
use rachis_raster::{Image, ImageError, PixelRect};
use std::io::Cursor;

fn grey_file(format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image::write_buffer_with_format(&mut file, &[100; 24 * 8], 24, 8, ExtendedColorType::L8, format).unwrap();
    file.into_inner()
}

const FORMATS: [ImageFormat; 3] = [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP];

#[test]
fn png_jpeg_and_webp_are_told_apart_by_content() {
    for format in FORMATS {
        let image = Image::decode(&grey_file(format)).unwrap();
        assert_eq!(image.size(), [24, 8]);
        assert_near(image.pixel(5, 5), [100, 100, 100, 255], 1);
    }
    assert_eq!(Image::decode(b"GIF89a"), Err(ImageError::UnknownFormat));
}

#[test]
fn an_oversized_image_is_refused_from_its_header_alone() {
    let refusal = Err(ImageError::Size { size: [24, 8], max_side: 16 });
    for format in FORMATS {
        assert_eq!(Image::decode_within(&grey_file(format), 16), refusal);
    }
    let without_pixels = &grey_file(ImageFormat::Png)[..44];
    assert_eq!(Image::decode_within(without_pixels, 16), refusal);
    assert!(matches!(Image::decode(without_pixels), Err(ImageError::Damaged(_))));
}

#[test]
fn encoding_keeps_every_byte_and_the_format_of_a_webp() {
    let mut image = disc(RED);
    image.bleed();
    let webp = image.encode_like(&grey_file(ImageFormat::WebP));
    assert!(webp.starts_with(b"RIFF"));
    for file in [webp, image.encode_png(), image.encode_like(&grey_file(ImageFormat::Png))] {
        assert_eq!(Image::decode(&file).unwrap(), image);
    }
}

proptest! {
    #[test]
    fn a_damaged_file_gives_an_error_or_an_image_within_the_limit(
        format in 0..3usize, place: prop::sample::Index, byte: u8,
    ) {
        let mut file = grey_file(FORMATS[format]);
        *place.get_mut(&mut file) = byte;
        if let Ok(image) = Image::decode_within(&file, 64) {
            prop_assert!(image.width() <= 64 && image.height() <= 64);
            prop_assert_eq!(image.pixels().len() as u32, image.width() * image.height());
        }
    }
}

#[test]
fn trimming_keeps_the_pixels_above_the_threshold() {
    let mut padded = flat([20, 10], [9, 9, 9, 4]);
    padded.paste(&flat([5, 3], RED), [2, 6]);
    assert_eq!(padded.opaque_rect(4), Some(PixelRect { origin: [2, 6], size: [5, 3] }));
    assert_eq!(padded.trimmed(4), Some(flat([5, 3], RED)));
    assert_eq!(padded.trimmed(3).as_ref(), Some(&padded));
    assert_eq!(flat([4, 4], CLEAR).trimmed(0), None);
}

#[test]
fn a_crop_outside_the_image_is_refused_and_a_paste_outside_is_cut() {
    let mut image = flat([4, 4], RED);
    assert_eq!(image.crop(PixelRect { origin: [3, 0], size: [2, 1] }), None);
    assert_eq!(image.crop(PixelRect { origin: [u32::MAX, 0], size: [2, 1] }), None);
    image.paste(&flat([3, 3], BLUE), [3, 3]);
    image.paste(&flat([3, 3], BLUE), [9, 0]);
    assert_eq!(image.pixels().iter().filter(|&&pixel| pixel == BLUE).count(), 1);
}

#[test]
fn premultiplied_edges_are_recognised() {
    assert!(premultiplied(&disc([200, 120, 40, 255])).looks_premultiplied());
    assert!(!disc([200, 120, 40, 255]).looks_premultiplied());
}

#[test]
fn black_opaque_and_dark_translucent_art_is_not_taken_for_premultiplied() {
    let mut panel = flat([32, 32], CLEAR);
    panel.paste(&flat([20, 20], [40, 40, 40, 128]), [6, 6]);
    for image in [disc(BLACK), flat([32, 32], RED), panel] {
        assert!(!image.looks_premultiplied());
    }
}

#[test]
fn unpremultiplying_restores_the_colours() {
    let straight = disc([200, 120, 40, 255]);
    let mut restored = premultiplied(&straight);
    restored.unpremultiply();
    for (&restored, &straight) in restored.pixels().iter().zip(straight.pixels()) {
        assert_near(restored, straight, 255 / straight[3].max(1));
    }
}

#[test]
fn bleeding_colours_clear_pixels_and_changes_no_others() {
    let before = disc(RED);
    let mut after = before.clone();
    after.bleed();
    assert!(before.lacks_bleed() && !after.lacks_bleed());
    for (after, before) in after.pixels().iter().zip(before.pixels()) {
        assert_eq!(*after, [255, 0, 0, before[3]]);
    }
}

#[test]
fn black_art_on_transparent_black_needs_no_bleed() {
    assert!(!disc(BLACK).lacks_bleed());
    assert!(!flat([1, 1], CLEAR).lacks_bleed());
}
