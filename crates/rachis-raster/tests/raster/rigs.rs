//! Small skeletons for the tests, and ways to draw them.

use crate::art::*;
use rachis::files::{self, File};
use rachis::glam::{Affine2, Vec2};
use rachis::{Geometry, Instance, Resource, Runtime};
use rachis_raster::{Image, Pages, Rgba, Style};
use serde_json::{Map, Value, json};

/// One page, all of which is the region `art`.
pub fn atlas_for(page: &Image) -> String {
    let [width, height] = page.size();
    format!("page.png\nsize:{width},{height}\nfilter:Linear,Linear\nart\nbounds:0,0,{width},{height}\n")
}

/// A square that shows `art`, centred on (x, 0).
pub fn square(x: f32, side: f32) -> Value {
    json!({ "path": "art", "x": x, "width": side, "height": side })
}

/// A 4.2 skeleton with one bone, from each slot's own fields and its attachment.
pub fn skeleton(parts: impl IntoIterator<Item = (Value, Value)>) -> Value {
    let (mut slots, mut attachments) = (Vec::new(), Map::new());
    for (number, (mut slot, attachment)) in parts.into_iter().enumerate() {
        let name = format!("slot{number}");
        (slot["name"], slot["bone"], slot["attachment"]) = (json!(name), json!("root"), json!("shown"));
        slots.push(slot);
        attachments.insert(name, json!({ "shown": attachment }));
    }
    json!({
        "skeleton": { "spine": "4.2.43" },
        "bones": [{ "name": "root" }],
        "slots": slots,
        "skins": [{ "name": "default", "attachments": attachments }],
    })
}

pub fn pages(atlas: &str, page: &Image) -> Pages {
    let page = page.encode_png();
    let files = [File { name: "art.atlas", bytes: atlas.as_bytes() }, File { name: "page.png", bytes: &page }];
    Pages::decode(&files::atlas_files("art.atlas", &files).unwrap()).unwrap()
}

pub fn load(skeleton: &Value, atlas: &str, page: &Image) -> Resource {
    pages(atlas, page).load(&Runtime::all(), skeleton.to_string().as_bytes()).unwrap()
}

/// An instance whose every image is `page`.
pub fn instance(page: &Image, parts: impl IntoIterator<Item = (Value, Value)>) -> Instance {
    load(&skeleton(parts), &atlas_for(page), page).instantiate()
}

/// One pixel a unit, with y up and the origin in the middle of a square canvas.
pub fn centred(side: u32) -> Style {
    Style::new(Affine2::from_scale_angle_translation(Vec2::new(1.0, -1.0), 0.0, Vec2::splat(side as f32 / 2.0)))
}

pub fn draw(instance: &Instance, style: &Style, side: u32, background: Rgba) -> Image {
    let (mut canvas, mut geometry) = (canvas(side, background), Geometry::default());
    instance.draw(&mut geometry);
    canvas.draw(&geometry, style).unwrap();
    canvas.to_image()
}

/// The sRGB byte of an amount of linear light.
pub fn srgb(light: f32) -> u8 {
    exact_srgb(light).round() as u8
}

/// The same before rounding.
pub fn exact_srgb(light: f32) -> f32 {
    255.0 * if light <= 0.003_130_8 { 12.92 * light } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 }
}
