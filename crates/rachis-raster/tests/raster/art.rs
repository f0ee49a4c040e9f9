//! Small pictures for the tests, and ways to draw and compare them.

use rachis::glam::{Affine2, Vec2};
use rachis_raster::{Canvas, ColorSpace, Image, Rgba, Style};

pub const CLEAR: Rgba = [0; 4];
pub const BLACK: Rgba = [0, 0, 0, 255];
pub const WHITE: Rgba = [255; 4];
pub const RED: Rgba = [255, 0, 0, 255];
pub const BLUE: Rgba = [0, 0, 255, 255];

pub fn flat(size: [u32; 2], color: Rgba) -> Image {
    Image::from_fn(size, |_, _| color)
}

/// A soft-edged disc of radius 12 in the middle of 32 by 32 pixels, on transparent black.
pub fn disc([red, green, blue, _]: Rgba) -> Image {
    Image::from_fn([32, 32], |x, y| {
        let alpha = ((12.5 - centre_of(x, y).distance(Vec2::splat(16.0))) * 255.0) as u8;
        if alpha == 0 { CLEAR } else { [red, green, blue, alpha] }
    })
}

pub fn premultiplied(image: &Image) -> Image {
    Image::from_fn(image.size(), |x, y| {
        let [red, green, blue, alpha] = image.pixel(x, y);
        let scaled = |channel: u8| (u32::from(channel) * u32::from(alpha) / 255) as u8;
        [scaled(red), scaled(green), scaled(blue), alpha]
    })
}

pub fn centre_of(x: u32, y: u32) -> Vec2 {
    Vec2::new(x as f32, y as f32) + 0.5
}

pub fn placed(scale: f32, offset: [f32; 2]) -> Style {
    Style::new(Affine2::from_scale_angle_translation(Vec2::splat(scale), 0.0, offset.into()))
}

pub fn canvas(side: u32, background: Rgba) -> Canvas {
    let mut canvas = Canvas::new([side; 2], ColorSpace::Linear).unwrap();
    canvas.clear(background);
    canvas
}

pub fn draw_sprite(sprite: &Image, style: &Style, side: u32, background: Rgba) -> Image {
    let mut canvas = canvas(side, background);
    canvas.draw_sprite(sprite, style);
    canvas.to_image()
}

#[track_caller]
pub fn assert_near(actual: Rgba, expected: Rgba, tolerance: u8) {
    let near = actual.iter().zip(expected).all(|(actual, expected)| actual.abs_diff(expected) <= tolerance);
    assert!(near, "{actual:?} is not within {tolerance} of {expected:?}");
}
