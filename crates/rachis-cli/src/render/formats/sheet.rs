//! Packs an animation's frames into one image, with an index in TexturePacker's "JSON hash" form.

use super::frame_name;
use crate::output::Outputs;
use crate::render::film::Film;
use anyhow::{Result, ensure};
use rachis::glam::UVec2;
use rachis_raster::{Image, PixelRect};
use serde_json::{Map, Value, json};
use std::path::Path;

/// The clear pixels between frames, so that filtering one never reaches the next.
const GAP: u32 = 2;
const TOO_LARGE: &str =
    "the frames do not fit on a sheet of 8192x8192 pixels; lower --size or --fps, or use --sequence";

/// A frame without its transparent margin.
struct Sprite {
    image: Image,
    /// Where that image was in the whole frame.
    trim: PixelRect,
}

/// Adds the sheet and its index to `outputs`.
pub fn write(film: &Film, path: &Path, outputs: &mut Outputs) -> Result<()> {
    let index_path = path.with_extension("json");
    let is_skeleton = index_path.is_file() && rachis::formats::sniff(&std::fs::read(&index_path)?).is_ok();
    ensure!(!is_skeleton, "the index would replace the skeleton {}; choose another output", index_path.display());

    let (mut sprites, mut area) = (Vec::new(), 0);
    film.develop(Sprite::of, |_, sprite| {
        area += sprite.footprint().as_u64vec2().element_product();
        ensure!(area <= u64::from(Image::MAX_SIDE + GAP).pow(2), TOO_LARGE);
        sprites.push(sprite);
        Ok(())
    })?;
    let (places, size) = pack(&sprites, area);
    ensure!(size[1] <= Image::MAX_SIDE, TOO_LARGE);
    let mut sheet = Image::filled(size, [0; 4]);
    sprites.iter().zip(&places).for_each(|(sprite, &place)| sheet.paste(&sprite.image, place));
    sheet.bleed();
    outputs.add(path, &sheet.encode_png())?;
    outputs.add(&index_path, format!("{:#}\n", index(film, path, &sprites, &places, size)).as_bytes())
}

impl Sprite {
    fn of(frame: Image) -> Self {
        let trim = frame.opaque_rect(0).unwrap_or(PixelRect { origin: [0; 2], size: [1; 2] });
        Self { image: frame.crop(trim).unwrap_or(frame), trim }
    }

    fn footprint(&self) -> UVec2 {
        UVec2::from(self.image.size()) + GAP
    }
}

/// Each sprite's top left corner, in rows that make about a square, and the size of it all.
fn pack(sprites: &[Sprite], area: u64) -> (Vec<[u32; 2]>, [u32; 2]) {
    let row_width = (area.isqrt() as u32 * 11 / 10).min(Image::MAX_SIDE + GAP);
    let (mut next, mut extent) = (UVec2::ZERO, UVec2::ZERO);
    let place = |sprite: &Sprite| {
        if next.x + sprite.footprint().x > row_width {
            next = UVec2::new(0, extent.y);
        }
        let corner = next;
        extent = extent.max(corner + sprite.footprint());
        next.x += sprite.footprint().x;
        corner.into()
    };
    let places = sprites.iter().map(place).collect();
    (places, (extent - GAP).into())
}

fn index(film: &Film, path: &Path, sprites: &[Sprite], places: &[[u32; 2]], [width, height]: [u32; 2]) -> Value {
    let (frame_size, transform) = (film.shot().size, film.shot().style.transform);
    let anchor = transform.translation / UVec2::from(frame_size).as_vec2();
    let rectangle = |[x, y]: [u32; 2], [w, h]: [u32; 2]| json!({ "x": x, "y": y, "w": w, "h": h });
    let entry = |(number, (sprite, &place)): (usize, (&Sprite, _))| {
        let entry = json!({
            "frame": rectangle(place, sprite.trim.size),
            "rotated": false,
            "trimmed": sprite.trim.size != frame_size,
            "spriteSourceSize": rectangle(sprite.trim.origin, sprite.trim.size),
            "sourceSize": { "w": frame_size[0], "h": frame_size[1] },
            "anchor": { "x": anchor.x, "y": anchor.y },
            "duration": film.delay(number, 1000.0),
        });
        (frame_name(path, number), entry)
    };
    let frames: Map<_, _> = sprites.iter().zip(places).enumerate().map(entry).collect();
    let image = path.file_name().unwrap_or_default().to_string_lossy();
    json!({
        "animations": { &film.scenes[0].take.label: Vec::from_iter(frames.keys()) },
        "frames": frames,
        "meta": { "app": "rachis", "image": image, "size": { "w": width, "h": height }, "scale": 1 },
    })
}
