//! Draws Pip plain, outlined, faded and with a custom material, and writes `pip.png` to the current folder.

use rachis::glam::{Affine2, Vec2};
use rachis::{Outline, Runtime, Texture};
use rachis_raster::Image;
use rachis_wgpu::{Camera, ColorSpace, CustomMaterial, Item, Offscreen, Shader};

/// Mixes the art with a colour, by that colour's alpha.
const FLASH: &str = "
    @group(2) @binding(0) var<uniform> flash: vec4f;

    @fragment
    fn fragment(in: Fragment) -> @location(0) vec4f {
        let color = tinted(in);
        return premultiply(vec4f(mix(color.rgb, flash.rgb, flash.a), color.a));
    }";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/pip");
    let image = Image::decode(&std::fs::read(folder.join("pip.png"))?)?;
    let pip = Runtime::all()
        .loader()
        .textures(|page| Ok(Texture::new(page.clone(), image.clone())))
        .load(&std::fs::read(folder.join("pip.json"))?, &std::fs::read_to_string(folder.join("pip.atlas"))?)?;

    let mut player = pip.instantiate();
    player.set_animation(0, "walk", true)?;
    player.update(0.2)?;
    let bounds = player.setup_bounds().ok_or("Pip shows nothing")?;

    let mut hurt = player.clone();
    hurt.set_material(Some(CustomMaterial::new(Shader::new("flash", FLASH), [1.0f32, 0.0, 0.0, 0.6]).handle()));

    let at = |x| Affine2::from_translation(Vec2::new(x, 0.0));
    let items = [
        Item::new(&player).placed(at(-540.0)),
        Item::new(&player).placed(at(-180.0)).outlined(Outline::default(), bounds),
        Item::new(&player).placed(at(180.0)).faded(0.4),
        Item::new(&hurt).placed(at(540.0)),
    ];
    let camera = Camera::centered([1440, 400], bounds.center(), 1.0);
    let picture = Offscreen::new(ColorSpace::Linear)?.draw(&camera, [60, 70, 90, 255], items)?;
    std::fs::write("pip.png", picture.encode_png())?;
    println!("wrote pip.png");
    Ok(())
}
