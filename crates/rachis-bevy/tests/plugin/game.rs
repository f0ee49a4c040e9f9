//! A headless game whose files are in memory, and whose frames are all equally long.

use bevy::asset::io::memory::{Dir, MemoryAssetReader};
use bevy::asset::io::{AssetSourceBuilder, AssetSourceEvent, AssetSourceId, AssetWatcher};
use bevy::asset::{AssetLoadFailedEvent, AssetPath};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::settings::WgpuSettings;
use bevy::time::TimeUpdateStrategy;
use rachis_bevy::*;
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

/// The seconds in a frame.
pub const STEP: f32 = 0.02;
pub const PIP: &str = "pip/pip.json";
pub const GEM: &str = "gem/gem.json";
pub const BLOB: &str = "blob/blob.json";

pub fn sample(path: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets").join(path)).unwrap()
}

pub fn sample_text(path: &str) -> String {
    String::from_utf8(sample(path)).unwrap()
}

/// Pip as the bare library plays it.
pub fn bare_pip() -> rachis::Instance {
    rachis::Runtime::all().load(&sample(PIP), &sample_text("pip/pip.atlas")).unwrap().instantiate()
}

pub fn to_bevy(vector: rachis::glam::Vec2) -> Vec2 {
    vector.to_array().into()
}

#[track_caller]
pub fn assert_near(actual: Vec2, expected: Vec2) {
    assert!(actual.abs_diff_eq(expected, 0.02), "{actual} is not {expected}");
}

type Notifier = Box<dyn Fn(AssetSourceEvent) + Send + Sync>;

#[derive(Deref, DerefMut)]
pub struct Game {
    #[deref]
    app: App,
    files: Dir,
    notifier: Arc<OnceLock<Notifier>>,
}

/// Every message of a type so far.
#[derive(Resource)]
struct Heard<M>(Vec<M>);

struct Watcher;

impl AssetWatcher for Watcher {}

impl Game {
    pub fn new() -> Self {
        Self::with(SpinePlugin::default())
    }

    /// It has no renderer.
    pub fn with(plugin: SpinePlugin) -> Self {
        Self::build(WgpuSettings { backends: None, ..default() }, |app| _ = app.add_plugins(plugin))
    }

    pub fn build(gpu: WgpuSettings, add_plugins: impl FnOnce(&mut App)) -> Self {
        let mut game = Self { app: App::new(), files: Dir::default(), notifier: default() };
        for name in ["pip/pip", "gem/gem", "blob/blob"] {
            for path in ["json", "atlas", "png"].map(|extension| format!("{name}.{extension}")) {
                game.write(&path, sample(&path));
            }
        }
        game.add_sources();
        let plugins = DefaultPlugins
            .set(AssetPlugin { watch_for_changes_override: Some(true), ..default() })
            .set(RenderPlugin { render_creation: gpu.into(), synchronous_pipeline_compilation: true, ..default() })
            .disable::<bevy::winit::WinitPlugin>()
            .disable::<bevy::app::TerminalCtrlCHandlerPlugin>()
            .disable::<PipelinedRenderingPlugin>();
        // A process has one logger.
        static LOGGER: OnceLock<()> = OnceLock::new();
        let plugins = if LOGGER.set(()).is_ok() { plugins } else { plugins.disable::<bevy::log::LogPlugin>() };
        game.add_plugins(plugins).insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(STEP)));
        add_plugins(&mut game);
        game.listen::<SpineEvent>().listen::<SpineReady>().listen::<SpineFailed>();
        game.listen::<AssetLoadFailedEvent<SpineAsset>>();
        game.finish();
        game.cleanup();
        // Time stands still in an app's first frame.
        game.update();
        game
    }

    /// The same files are the default source, and a stand-in for the web.
    fn add_sources(&mut self) {
        let (files, notifier) = (self.files.clone(), self.notifier.clone());
        let reader = move || Box::new(MemoryAssetReader { root: files.clone() }) as _;
        let watched = AssetSourceBuilder::new(reader.clone()).with_watcher(move |sender| {
            _ = notifier.set(Box::new(move |event| sender.try_send(event).unwrap()));
            Some(Box::new(Watcher))
        });
        self.register_asset_source(AssetSourceId::Default, watched);
        self.register_asset_source("https", AssetSourceBuilder::new(reader));
    }

    fn listen<M: Message + Clone>(&mut self) -> &mut Self {
        let keep =
            |mut messages: MessageReader<M>, mut heard: ResMut<Heard<M>>| heard.0.extend(messages.read().cloned());
        self.insert_resource(Heard::<M>(Vec::new())).add_systems(Last, keep);
        self
    }

    /// Takes the messages since the last call.
    pub fn heard<M: Message>(&mut self) -> Vec<M> {
        std::mem::take(&mut self.world_mut().resource_mut::<Heard<M>>().0)
    }

    pub fn failures(&mut self) -> Vec<String> {
        self.heard::<SpineFailed>().iter().map(|failure| failure.error.to_string()).collect()
    }

    pub fn write(&self, path: &str, bytes: impl Into<Vec<u8>>) {
        self.files.insert_asset(Path::new(path), bytes.into());
    }

    pub fn write_meta(&self, path: &str, text: &str) {
        self.files.insert_meta_text(Path::new(path), text);
    }

    /// Writes a file, and tells Bevy as a file watcher would.
    pub fn edit(&self, path: &str, bytes: impl Into<Vec<u8>>) {
        self.write(path, bytes);
        self.notifier.get().unwrap()(AssetSourceEvent::ModifiedAsset(path.into()));
    }

    pub fn server(&self) -> AssetServer {
        self.world().resource::<AssetServer>().clone()
    }

    pub fn run(&mut self, frames: usize) {
        (0..frames).for_each(|_| self.update());
    }

    /// Runs frames until work on other threads has shown its effect.
    #[track_caller]
    pub fn until(&mut self, mut done: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        while !done(self) {
            assert!(start.elapsed() < Duration::from_secs(120), "it never happened");
            std::thread::sleep(Duration::from_millis(2));
            self.update();
        }
    }

    pub fn pause(&mut self) {
        self.world_mut().resource_mut::<Time<Virtual>>().pause();
    }

    /// Loads a skeleton to the end.
    pub fn load(&mut self, path: impl Into<AssetPath<'static>>) -> Handle<SpineAsset> {
        let handle = self.server().load(path);
        self.outcome(&handle).unwrap();
        handle
    }

    /// Waits for a load, and gives its resource or its asset error.
    pub fn outcome(&mut self, handle: &Handle<SpineAsset>) -> Result<rachis::Resource, String> {
        let server = self.server();
        self.until(|_| server.is_loaded_with_dependencies(handle) || server.load_state(handle).is_failed());
        match self.heard::<AssetLoadFailedEvent<SpineAsset>>().pop() {
            Some(failure) => Err(failure.error.to_string()),
            None => Ok((**self.world().resource::<Assets<SpineAsset>>().get(handle).unwrap()).clone()),
        }
    }

    /// A character whose asset has loaded, so that its first frame is the next one.
    pub fn character(&mut self, path: &'static str) -> Spine {
        Spine::new(self.load(path))
    }

    /// Spawns, and runs one frame.
    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        let entity = self.world_mut().spawn(bundle).id();
        self.update();
        entity
    }

    /// Spawns a sample with other components, and runs its first frame.
    pub fn spawn_sample(&mut self, path: &'static str, animation: &str, others: impl Bundle) -> Entity {
        let spine = self.character(path).with_animation(animation);
        self.spawn((spine, others))
    }

    pub fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.world_mut().entity_mut(entity)
    }

    pub fn get<C: Component>(&self, entity: Entity) -> &C {
        self.world().get(entity).unwrap()
    }

    pub fn spine(&mut self, entity: Entity) -> &mut Spine {
        self.world_mut().get_mut::<Spine>(entity).unwrap().into_inner()
    }

    pub fn skeleton(&self, entity: Entity) -> &rachis::Skeleton {
        self.get::<Spine>(entity).skeleton().unwrap()
    }

    /// A bone's origin in skeleton space.
    pub fn bone(&self, entity: Entity, bone: &str) -> Vec2 {
        to_bevy(self.skeleton(entity).bone(bone).unwrap().world_position())
    }

    /// The name and track time of what plays on a track.
    pub fn playing(&self, entity: Entity, track: usize) -> (&str, f32) {
        let spine = self.get::<Spine>(entity);
        let entry = spine.current(track).unwrap().unwrap();
        (spine.entry_animation(entry).unwrap().name, spine.entry(entry).unwrap().settings().track_time as f32)
    }

    pub fn positions(&self, entity: Entity) -> Vec<[f32; 2]> {
        self.get::<SpineGeometry>(entity).positions().to_vec()
    }
}
