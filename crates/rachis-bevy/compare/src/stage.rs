//! One plugin's app, and its crowd.

use crate::contender::{Contender, Files, drain};
use crate::extras::Extra;
use crate::harness;
use crate::scene::Scene;
use bevy::app::Plugins;
use bevy::asset::RecursiveDependencyLoadState;
use bevy::camera::RenderTarget;
use bevy::picking::backend::PointerHits;
use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::time::TimeUpdateStrategy;
use std::time::Duration;

/// Characters enter in this many waves, this far apart, so that every frame holds all parts of the animation.
const WAVES: (usize, Duration) = (13, Duration::from_millis(243));
const FRAMES_BETWEEN_FADES: usize = 20;

pub struct Stage {
    pub name: &'static str,
    app: App,
    contender: Box<dyn Contender>,
    files: Files,
    crowd: Vec<Entity>,
    frames: usize,
    /// The events or hits that the scene has seen.
    heard: usize,
}

/// Bevy with its default features, less what needs a desktop or can be in a process only once.
pub fn app<M>(files: &Files, spine: impl Plugins<M>) -> App {
    let bevy = DefaultPlugins
        .build()
        .disable::<bevy::winit::WinitPlugin>()
        .disable::<bevy::audio::AudioPlugin>()
        .disable::<bevy::gilrs::GilrsPlugin>()
        .disable::<bevy::log::LogPlugin>()
        .disable::<bevy::app::TerminalCtrlCHandlerPlugin>();
    harness::app(&files.folder, bevy, spine)
}

impl Stage {
    pub fn new<C: Contender + 'static>(files: &Files) -> Result<Self> {
        let (name, plugin) = C::plugin();
        let mut app = app(files, plugin);
        let server = app.world().resource::<AssetServer>().clone();
        let contender = Box::new(C::load(&server, files));
        for asset in contender.assets() {
            while !server.is_loaded_with_dependencies(asset) {
                if let RecursiveDependencyLoadState::Failed(error) = server.recursive_dependency_load_state(asset) {
                    return Err(format!("{name}: {error}").into());
                }
                harness::frame(&mut app);
            }
        }
        Ok(Self { name, app, contender, files: files.clone(), crowd: Vec::new(), frames: 0, heard: 0 })
    }

    pub fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    /// Spawns the crowd, and plays until the scene is in its stride. Nothing is drawn meanwhile, which saves time.
    pub fn populate(&mut self, scene: &Scene, count: usize) {
        scene.extra().into_iter().for_each(|extra| extra.prepare(&mut self.app));
        self.film(false);
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(WAVES.1));
        self.crowd = vec![Entity::PLACEHOLDER; count];
        for wave in 0..WAVES.0 {
            (wave..count).step_by(WAVES.0).for_each(|number| self.spawn(scene, number));
            harness::frame(&mut self.app);
            if let Scene::Tracks(animations) = scene {
                for &entity in self.crowd.iter().skip(wave).step_by(WAVES.0) {
                    for (track, animation) in (1..).zip(animations) {
                        self.contender.play(self.app.world_mut().entity_mut(entity), track, animation);
                    }
                }
            }
        }
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(harness::STEP));
        (0..FRAMES_BETWEEN_FADES).for_each(|_| self.frame(scene));
        self.film(true);
        self.frame(scene);
    }

    fn film(&mut self, active: bool) {
        let world = self.world();
        world.query::<&mut Camera>().iter_mut(world).for_each(|mut camera| camera.is_active = active);
    }

    fn spawn(&mut self, scene: &Scene, number: usize) {
        let world = self.app.world_mut();
        let entity = world.spawn(harness::place(number)).id();
        self.contender.equip(world.entity_mut(entity), &self.files);
        scene.extra().into_iter().for_each(|extra| extra.add_to(world.entity_mut(entity), &self.files.animation));
        self.crowd[number] = entity;
    }

    pub fn frame(&mut self, scene: &Scene) {
        self.frames += 1;
        (0..self.crowd.len()).for_each(|number| self.act(scene, number));
        harness::frame(&mut self.app);
        self.heard += match scene {
            Scene::Events => self.contender.read_events(self.app.world_mut()),
            Scene::Extra(Extra::Pick) => self.hits(),
            _ => 0,
        };
    }

    /// Bevy has read them by now.
    fn hits(&mut self) -> usize {
        drain::<PointerHits>(self.world()).map(|hits| hits.picks.len()).sum()
    }

    fn act(&mut self, scene: &Scene, number: usize) {
        let (world, entity, turn) = (self.app.world_mut(), self.crowd[number], self.frames + number);
        match scene {
            Scene::Crossfade(other) if turn % FRAMES_BETWEEN_FADES == 0 => {
                let animation = [other, &self.files.animation][turn / FRAMES_BETWEEN_FADES % 2];
                self.contender.play(world.entity_mut(entity), 0, animation);
            }
            Scene::Skins(skins) => self.contender.wear(world.entity_mut(entity), &skins[turn % skins.len()]),
            Scene::Move => {
                let mut transform = world.get_mut::<Transform>(entity).expect("it has a place");
                transform.translation.x += (turn as f32 / 5.0).cos() / 2.0;
            }
            Scene::Churn(_) if turn % 10 == 0 => {
                world.despawn(entity);
                self.spawn(scene, number);
            }
            _ => {}
        }
    }

    /// What it draws. A plugin that draws nothing must not be timed.
    pub fn picture(&mut self) -> Result<Image> {
        let world = self.world();
        let target = world.query::<&RenderTarget>().single(world)?.clone();
        let (sender, receiver) = std::sync::mpsc::channel();
        for _ in 0..10 {
            let sender = sender.clone();
            let send = move |shot: On<ScreenshotCaptured>| _ = sender.send(shot.image.clone());
            self.world().spawn(Screenshot(target.clone())).observe(send);
            let picture = loop {
                harness::frame(&mut self.app);
                if let Ok(picture) = receiver.try_recv() {
                    break picture;
                }
            };
            let (pixels, _) = picture.data.as_deref().unwrap_or_default().as_chunks::<4>();
            if pixels.iter().any(|pixel| *pixel != pixels[0]) {
                return Ok(picture);
            }
        }
        Err(format!("{} draws nothing", self.name).into())
    }

    /// Ends a scene, and checks that its events or hits came.
    pub fn clear(&mut self, scene: &Scene) -> Result {
        self.crowd.drain(..).for_each(|entity| _ = self.app.world_mut().despawn(entity));
        (0..3).for_each(|_| harness::frame(&mut self.app));
        match (scene, std::mem::take(&mut self.heard)) {
            (Scene::Events | Scene::Extra(Extra::Pick), 0) => Err(format!("{} reported nothing", self.name).into()),
            _ => Ok(()),
        }
    }
}
