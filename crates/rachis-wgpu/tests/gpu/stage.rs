//! A device to draw on, and ways to compare pictures.

use rachis::glam::{Affine2, Vec2};
use rachis::{Geometry, Instance};
use rachis_raster::{Canvas, Image, Rgba, Style};
use rachis_wgpu::{Camera, ColorSpace, Item, Offscreen, Result, Stats, request_device};
use std::io::Write;
use std::sync::LazyLock;

pub const SIDE: u32 = 64;

/// One for all tests: some Vulkan loaders crash when instances come and go on several threads.
static INSTANCE: LazyLock<wgpu::Instance> =
    LazyLock::new(|| wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env()));

pub struct Stage {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub offscreen: Offscreen,
}

impl Stage {
    pub fn open() -> Option<Self> {
        match request_device(&INSTANCE, None) {
            Ok((_, device, queue)) => {
                let offscreen = Offscreen::with_device(&device, &queue, ColorSpace::Linear, 1).unwrap();
                Some(Self { device, queue, offscreen })
            }
            Err(error) => {
                assert!(std::env::var_os("CI").is_none(), "{error}");
                // Unlike `eprintln!`, this shows although the test passes.
                let test = std::thread::current();
                writeln!(std::io::stderr(), "skipping {}: no GPU adapter", test.name().unwrap_or("a test")).ok();
                None
            }
        }
    }

    pub fn with(self, space: ColorSpace, samples: u32) -> Self {
        Self { offscreen: Offscreen::with_device(&self.device, &self.queue, space, samples).unwrap(), ..self }
    }

    pub fn try_draw<'a>(&mut self, background: Rgba, items: impl IntoIterator<Item = Item<'a>>) -> Result<Image> {
        self.offscreen.draw(&camera(), background, items)
    }

    /// The origin is in the middle of the picture, and a unit is a pixel.
    pub fn draw<'a>(&mut self, background: Rgba, items: impl IntoIterator<Item = Item<'a>>) -> Image {
        self.try_draw(background, items).unwrap()
    }

    /// The pixel just beside the origin.
    pub fn middle(&mut self, background: Rgba, instance: &Instance) -> Rgba {
        pixel_at(&self.draw(background, [Item::new(instance)]), [0, 0])
    }

    pub fn stats(&mut self) -> Stats {
        self.offscreen.renderer().stats()
    }

    /// A texture of one texel.
    pub fn texel(&self, color: Rgba, format: wgpu::TextureFormat) -> wgpu::Texture {
        let texture = self.texture(1, format, wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST);
        self.queue.write_texture(texture.as_image_copy(), &color, Default::default(), texture.size());
        texture
    }

    pub fn texture(&self, side: u32, format: wgpu::TextureFormat, usage: wgpu::TextureUsages) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: side, height: side, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
            texture_binding_view_dimension: None,
        })
    }
}

pub fn camera() -> Camera {
    Camera::centered([SIDE; 2], Vec2::ZERO, 1.0)
}

/// The pixel whose bottom left corner is at a point of the world.
pub fn pixel_at(picture: &Image, [x, y]: [i32; 2]) -> Rgba {
    picture.pixel((picture.width() / 2).strict_add_signed(x), (picture.height() / 2).strict_add_signed(-y - 1))
}

pub fn count(picture: &Image, color: Rgba) -> usize {
    picture.pixels().iter().filter(|&&pixel| pixel == color).count()
}

pub fn at(x: f32, y: f32) -> Affine2 {
    Affine2::from_translation(Vec2::new(x, y))
}

/// The CPU renderer's style for [`camera`].
pub fn centered_style() -> Style {
    Style::new(at(SIDE as f32 / 2.0, SIDE as f32 / 2.0) * Affine2::from_scale(Vec2::new(1.0, -1.0)))
}

pub fn on_cpu(side: u32, space: ColorSpace, background: Rgba, instance: &Instance, style: &Style) -> Image {
    let (mut canvas, mut geometry) = (Canvas::new([side; 2], space).unwrap(), Geometry::default());
    instance.draw(&mut geometry);
    canvas.clear(background);
    canvas.draw(&geometry, style).unwrap();
    canvas.to_image()
}

/// The mean difference of a channel, out of 255, over the pixels that differ from the background in either picture.
pub fn mean_difference(first: &Image, second: &Image, background: Rgba) -> f32 {
    let pairs = first.pixels().iter().zip(second.pixels());
    let covered: Vec<_> = pairs.filter(|&(&first, &second)| first != background || second != background).collect();
    assert!(covered.len() > 100, "the pictures are empty");
    let channels = covered.iter().flat_map(|(first, second)| first.iter().zip(*second));
    channels.map(|(first, &second)| f32::from(first.abs_diff(second))).sum::<f32>() / (4 * covered.len()) as f32
}

/// Allows for each blend's rounding to 8 bits.
#[track_caller]
pub fn assert_near(actual: Rgba, expected: Rgba) {
    let near = actual.iter().zip(expected).all(|(actual, expected)| actual.abs_diff(expected) <= 2);
    assert!(near, "{actual:?} is not near {expected:?}");
}

pub fn decode(byte: u8) -> f32 {
    let value = f32::from(byte) / 255.0;
    if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
}

pub fn encode(value: f32) -> u8 {
    let curved = if value <= 0.003_130_8 { value * 12.92 } else { 1.055 * value.powf(1.0 / 2.4) - 0.055 };
    (curved * 255.0).round() as u8
}
