//! Skeletons to draw.

use rachis::atlas::{Atlas, Page};
use rachis::{Instance, Resource, Runtime, Texture};
use rachis_raster::{Image, Rgba};
use serde_json::{Value, json};
use std::any::Any;

pub const CLEAR: Rgba = [0; 4];
pub const BLACK: Rgba = [0, 0, 0, 255];
pub const WHITE: Rgba = [255; 4];
pub const RED: Rgba = [255, 0, 0, 255];
pub const GREEN: Rgba = [0, 255, 0, 255];
pub const BLUE: Rgba = [0, 0, 255, 255];

/// One region, which is all of its page.
pub const ATLAS: &str = "page.png\nsize: 8, 8\nfilter: Linear, Linear\nsquare\nbounds: 0, 0, 8, 8\n";

/// A slot that shows a square of 16 units.
#[derive(Clone, Copy)]
pub struct Square {
    pub x: f32,
    pub color: Rgba,
    pub blend: &'static str,
}

pub fn square(x: f32, color: Rgba) -> Square {
    Square { x, color, blend: "normal" }
}

pub fn flat(color: Rgba) -> Image {
    Image::from_fn([8, 8], |_, _| color)
}

pub fn page() -> Page {
    Atlas::parse(ATLAS).unwrap().pages()[0].clone()
}

/// The slots are named `0`, `1` and so on.
pub fn skeleton(squares: &[Square]) -> String {
    let slot = |(name, square): (usize, &Square)| {
        let color = format!("{:08x}", u32::from_be_bytes(square.color));
        json!({ "name": name.to_string(), "bone": "root", "attachment": "square", "color": color, "blend": square.blend })
    };
    let attachment = |(name, square): (usize, &Square)| {
        (name.to_string(), json!({ "square": { "x": square.x, "width": 16, "height": 16 } }))
    };
    let slots: Value = squares.iter().enumerate().map(slot).collect();
    let attachments: Value = squares.iter().enumerate().map(attachment).collect();
    let skins = json!([{ "name": "default", "attachments": attachments }]);
    format!(
        r#"{{ "skeleton": {{ "spine": "4.2.0" }}, "bones": [{{ "name": "root" }}], "slots": {slots}, "skins": {skins} }}"#
    )
}

pub fn load(skeleton: &str, texture: &Texture) -> Resource {
    Runtime::all().loader().textures(|_| Ok(texture.clone())).load(skeleton.as_bytes(), ATLAS).unwrap()
}

pub fn textured(squares: &[Square], page: Page, image: impl Any + Send + Sync) -> Instance {
    load(&skeleton(squares), &Texture::new(page, image)).instantiate()
}

pub fn squares(squares: &[Square]) -> Instance {
    textured(squares, page(), flat(WHITE))
}

/// The sample character, in the middle of an animation.
pub fn pip(animation: &str) -> Instance {
    let read = |name| std::fs::read(format!("{}/../../assets/pip/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let (runtime, atlas) = (Runtime::all(), String::from_utf8(read("pip.atlas")).unwrap());
    let texture = |page: &Page| Ok(Texture::new(page.clone(), Image::decode(&read("pip.png")).unwrap()));
    let mut pip = runtime.loader().textures(texture).load(&read("pip.json"), &atlas).unwrap().instantiate();
    pip.set_animation(0, animation, true).unwrap();
    pip.update(0.35).unwrap();
    pip
}
