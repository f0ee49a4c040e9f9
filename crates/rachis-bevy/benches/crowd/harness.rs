//! Times a headless app's frames by the CPU time of Bevy's own threads, which leaves a software rasteriser's out.
//!
//! It reads `/proc`, and so needs Linux.

use bevy::app::{PluginGroupBuilder, Plugins};
use bevy::camera::RenderTarget;
use bevy::prelude::*;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::{PollType, TextureFormat};
use bevy::render::renderer::RenderDevice;
use bevy::render::{RenderApp, RenderPlugin};
use bevy::time::TimeUpdateStrategy;
use bevy::window::ExitCondition;
use rachis_bevy::{Spine, rachis};
use std::path::{Path, PathBuf};
use std::time::Duration;

pub const ROUNDS: usize = 5;
pub const STEP: Duration = Duration::from_micros(16_667);

/// The main thread and those of Bevy's task pools.
pub struct Threads(Vec<PathBuf>);

impl Threads {
    /// Starts the task pools. Call it before any renderer exists, so that the driver's threads are left out.
    pub fn of_bevy() -> Result<Self> {
        TaskPoolOptions::default().create_default_pools();
        let threads = std::fs::read_dir("/proc/self/task")?.map(|thread| Ok(thread?.path().join("schedstat")));
        threads.collect::<Result<_>>().map(Self)
    }

    /// Their mean CPU time for one frame, in milliseconds.
    pub fn time(&self, frames: usize, mut frame: impl FnMut()) -> f64 {
        let start = self.nanoseconds();
        (0..frames).for_each(|_| frame());
        (self.nanoseconds() - start) as f64 / 1e6 / frames as f64
    }

    fn nanoseconds(&self) -> u64 {
        // The kernel brings a running thread's count up to date when it yields.
        std::thread::yield_now();
        let running = |path: &PathBuf| std::fs::read_to_string(path).ok()?.split(' ').next()?.parse::<u64>().ok();
        self.0.iter().map(|path| running(path).expect("Linux reports each thread's CPU time")).sum()
    }
}

/// An app that draws into a small image, with its assets in a folder.
pub fn app<M>(folder: &Path, bevy: PluginGroupBuilder, spine: impl Plugins<M>) -> App {
    let bevy = bevy
        .set(AssetPlugin { file_path: folder.display().to_string(), ..default() })
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
        .disable::<PipelinedRenderingPlugin>();
    let mut app = App::new();
    app.add_plugins(bevy).add_plugins(spine).insert_resource(TimeUpdateStrategy::ManualDuration(STEP));
    app.finish();
    app.cleanup();
    let target = Image::new_target_texture(512, 512, TextureFormat::Rgba8UnormSrgb, None);
    let target = app.world_mut().resource_mut::<Assets<Image>>().add(target);
    app.world_mut().spawn((Camera2d, Msaa::Off, RenderTarget::from(target)));
    app
}

/// A place in view for each character.
pub fn place(number: usize) -> Transform {
    let (column, row) = ((number % 40) as f32, (number / 40 % 25) as f32);
    Transform::from_xyz(column * 12.0 - 234.0, 215.0 - row * 19.0, row).with_scale(Vec3::splat(0.025))
}

/// Runs a frame, and sleeps until the GPU has drawn it.
pub fn frame(app: &mut App) {
    app.update();
    let device = app.sub_app(RenderApp).world().resource::<RenderDevice>();
    device.poll(PollType::wait_indefinitely()).expect("the GPU finishes the frame");
}

/// A frame of the library alone, update and geometry, with copies of a world's characters.
pub fn library_frame(world: &mut World) -> impl FnMut() + use<> {
    let mut bare: Vec<rachis::Instance> = world.query::<&Spine>().iter(world).map(|spine| (**spine).clone()).collect();
    let mut geometry = rachis::Geometry::default();
    move || {
        geometry.clear();
        for instance in &mut bare {
            instance.update(STEP.as_secs_f32()).expect("it has a resource");
            instance.append_to(&mut geometry, default());
        }
    }
}
