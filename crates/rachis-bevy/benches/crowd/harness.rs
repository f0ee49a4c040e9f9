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
use std::path::{Path, PathBuf};
use std::time::Duration;

pub const COUNT: usize = 1000;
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

    /// Their CPU time for one frame, in milliseconds: the median of five rounds.
    pub fn time(&self, frames: u32, mut frame: impl FnMut()) -> f64 {
        let mut rounds = [(); 5].map(|()| {
            let start = self.nanoseconds();
            (0..frames).for_each(|_| frame());
            self.nanoseconds() - start
        });
        rounds.sort_unstable();
        rounds[2] as f64 / 1e6 / f64::from(frames)
    }

    fn nanoseconds(&self) -> u64 {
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
    let (column, row) = ((number % 40) as f32, (number / 40) as f32);
    Transform::from_xyz(column * 12.0 - 234.0, 215.0 - row * 19.0, row).with_scale(Vec3::splat(0.025))
}

/// Runs a frame, and sleeps until the GPU has drawn it.
pub fn frame(app: &mut App) {
    app.update();
    let device = app.sub_app(RenderApp).world().resource::<RenderDevice>();
    device.poll(PollType::wait_indefinitely()).expect("the GPU finishes the frame");
}
