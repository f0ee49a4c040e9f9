//! A game that draws on Vulkan within WebGL2's limits, and pictures to compare it with.

use crate::game::*;
use bevy::camera::RenderTarget;
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::gpu_readback::{Readback, ReadbackComplete};
use bevy::render::render_resource::{
    CachedPipelineState, PipelineCache, PipelineDescriptor, TextureFormat, TextureUsages, WgpuLimits,
};
use bevy::render::settings::{Backends, WgpuSettings, WgpuSettingsPriority};
use bevy::shader::ShaderCacheError;
use rachis::glam::Affine2;
use rachis_bevy::*;
use rachis_raster::{Canvas, ColorSpace, Image as Picture, Rgba, Stroke, Style};
use std::sync::mpsc::channel;

/// The picture's width and height. A 2D camera shows one unit in a pixel, around the origin.
pub const SIDE: u32 = 256;
pub const BACKGROUND: Rgba = [60, 90, 120, 255];
pub const RED: Rgba = [255, 0, 0, 255];
pub const GREEN: Rgba = [0, 255, 0, 255];
pub const BLUE: Rgba = [0, 0, 255, 255];

#[derive(Deref, DerefMut)]
pub struct Screen {
    #[deref]
    game: Game,
    pub camera: Entity,
    target: Handle<Image>,
}

impl Screen {
    pub fn new() -> Self {
        Self::with(Camera2d, |_| {})
    }

    /// Time stands still, so that a picture does not depend on how long shaders take.
    pub fn with(camera: impl Bundle, add_plugins: impl FnOnce(&mut App)) -> Self {
        let gpu = WgpuSettings {
            backends: Some(Backends::VULKAN),
            priority: WgpuSettingsPriority::WebGL2,
            limits: WgpuLimits::downlevel_webgl2_defaults(),
            ..default()
        };
        let mut game = Game::build(gpu, |app| add_plugins(app.add_plugins(SpinePlugin::default())));
        game.pause();
        game.insert_resource(ClearColor(Srgba::from_u8_array(BACKGROUND).into()));
        let mut image = Image::new_target_texture(SIDE, SIDE, TextureFormat::Rgba8UnormSrgb, None);
        image.texture_descriptor.usage |= TextureUsages::COPY_SRC;
        let target = game.world_mut().resource_mut::<Assets<Image>>().add(image);
        let camera = game.spawn((camera, RenderTarget::from(target.clone())));
        Self { game, camera, target }
    }

    /// Waits for all shaders, and reads a frame back.
    pub fn picture(&mut self) -> Picture {
        self.run(2);
        self.until(|game| has_all_render_pipelines(game.sub_app(RenderApp).world().resource()));
        let (sender, receiver) = channel();
        let readback = Readback::texture(self.target.clone());
        let reader = self
            .world_mut()
            .spawn(readback)
            .observe(move |done: On<ReadbackComplete>| _ = sender.send(done.data.clone()))
            .id();
        let mut bytes = None;
        self.until(|_| {
            bytes = receiver.try_recv().ok();
            bytes.is_some()
        });
        self.entity(reader).despawn();
        Picture::new([SIDE; 2], bytes.unwrap().as_chunks().0.to_vec()).unwrap()
    }

    /// The colour at a point of the world.
    pub fn color_at(&mut self, point: Vec2) -> Rgba {
        self.picture().pixel((SIDE as f32 / 2.0 + point.x) as u32, (SIDE as f32 / 2.0 - point.y) as u32)
    }

    pub fn draw_calls(&self) -> usize {
        self.world().resource::<SpineDrawCalls>().get()
    }

    /// A gem, 120 units wide around a point, in one flat colour.
    pub fn flat_gem(&mut self, color: [f32; 3], at: Vec3) -> impl Bundle + use<> {
        let spine = self.character(GEM).with(move |instance| {
            let skeleton = instance.skeleton_mut()?;
            skeleton.hide_slot("glint")?;
            skeleton.set_slot_color("gem", [color[0], color[1], color[2], 1.0])?;
            skeleton.set_slot_dark_color("gem", Some(color))
        });
        (spine, SpineFit::square(120.0), Transform::from_translation(at))
    }
}

/// Bevy also queues compute pipelines, which never finish within these limits.
fn has_all_render_pipelines(cache: &PipelineCache) -> bool {
    cache.pipelines().all(|pipeline| match (&pipeline.descriptor, &pipeline.state) {
        (PipelineDescriptor::ComputePipelineDescriptor(_), _) | (_, CachedPipelineState::Ok(_)) => true,
        (_, CachedPipelineState::Err(error @ ShaderCacheError::ProcessShaderError(_))) => panic!("{error}"),
        _ => false,
    })
}

/// A skeleton for the CPU renderer, with the atlas and page of one of the samples.
pub fn cpu_instance(skeleton: &[u8], sample_name: &str) -> rachis::Instance {
    let page = Picture::decode(&sample(&format!("{sample_name}.png"))).unwrap();
    let runtime = rachis::Runtime::all();
    let loader = runtime.loader().textures(|of| Ok(rachis::Texture::new(of.clone(), page.clone())));
    loader.load(skeleton, &sample_text(&format!("{sample_name}.atlas"))).unwrap().instantiate()
}

/// What the CPU renderer draws for an instance under a transform that only scales evenly and moves.
pub fn cpu_picture(instance: &rachis::Instance, at: Transform, space: ColorSpace, outline: Option<Stroke>) -> Picture {
    let (scale, middle) = (at.scale.x, SIDE as f32 / 2.0);
    let transform =
        Affine2::from_cols_array(&[scale, 0.0, 0.0, -scale, middle + at.translation.x, middle - at.translation.y]);
    let (mut geometry, mut canvas) = (rachis::Geometry::default(), Canvas::new([SIDE; 2], space).unwrap());
    instance.draw(&mut geometry);
    canvas.clear(BACKGROUND);
    canvas.draw(&geometry, &Style { outline, ..Style::new(transform) }).unwrap();
    canvas.to_image()
}

/// Compares the mean difference of the colour channels, over the pixels that either picture covers, with 2/255.
#[track_caller]
pub fn assert_alike(drawn: &Picture, expected: &Picture) {
    let pairs = drawn.pixels().iter().zip(expected.pixels());
    let covered: Vec<_> = pairs.filter(|&(&drawn, &expected)| drawn != BACKGROUND || expected != BACKGROUND).collect();
    let difference =
        |(drawn, expected): &(&Rgba, &Rgba)| (0..3).map(|at| f32::from(drawn[at].abs_diff(expected[at]))).sum::<f32>();
    let mean = covered.iter().map(difference).sum::<f32>() / (3 * covered.len()) as f32;
    println!("mean difference {mean:.2}/255 over {} pixels", covered.len());
    assert!(covered.len() > 2000 && covered.len() < drawn.pixels().len() && mean < 2.0);
}
