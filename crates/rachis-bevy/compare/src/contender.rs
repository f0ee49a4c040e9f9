//! The same few actions in each plugin's own terms.

use bevy::asset::UntypedAssetId;
use bevy::prelude::*;
use rachis_bevy::LoadSpine;
use std::path::{Path, PathBuf};

/// The seconds that a crossfade takes.
const MIX: f32 = 0.25;

/// What is shown. The skeleton and the atlas are in the folder.
#[derive(Clone)]
pub struct Files {
    pub folder: PathBuf,
    skeleton: String,
    atlas: String,
    pub animation: String,
    pub skin: Option<String>,
}

impl Files {
    pub fn new(skeleton: &Path, atlas: &str, animation: &str, skin: Option<String>) -> Result<Self> {
        let path = skeleton.canonicalize().map_err(|error| format!("{}: {error}", skeleton.display()))?;
        let (folder, file) = path.parent().zip(path.file_name()).ok_or("the skeleton is not a file")?;
        let skeleton = file.to_string_lossy().into();
        Ok(Self { folder: folder.into(), skeleton, atlas: atlas.into(), animation: animation.into(), skin })
    }
}

/// A plugin with its assets.
pub trait Contender {
    fn plugin() -> (&'static str, impl Plugin)
    where
        Self: Sized;

    fn load(server: &AssetServer, files: &Files) -> Self
    where
        Self: Sized;

    fn assets(&self) -> Vec<UntypedAssetId>;

    /// Makes an entity a character that loops the animation.
    fn equip(&self, entity: EntityWorldMut, files: &Files);

    /// Fades to a looping animation.
    fn play(&self, entity: EntityWorldMut, track: usize, animation: &str);

    fn wear(&self, entity: EntityWorldMut, skin: &str);

    /// Takes the waiting event messages, and counts them.
    fn read_events(&self, world: &mut World) -> usize;
}

pub fn drain<M: Message>(world: &mut World) -> impl Iterator<Item = M> {
    world.resource_mut::<Messages<M>>().into_inner().drain()
}

pub struct Rachis(Handle<rachis_bevy::SpineAsset>);

impl Contender for Rachis {
    fn plugin() -> (&'static str, impl Plugin) {
        ("rachis-bevy", rachis_bevy::SpinePlugin::default())
    }

    fn load(server: &AssetServer, files: &Files) -> Self {
        Self(server.load_with_atlas(&files.skeleton, &files.atlas))
    }

    fn assets(&self) -> Vec<UntypedAssetId> {
        vec![self.0.id().untyped()]
    }

    fn equip(&self, mut entity: EntityWorldMut, files: &Files) {
        let spine = rachis_bevy::Spine::new(self.0.clone()).with_animation(&files.animation);
        entity.insert(files.skin.iter().fold(spine, |spine, skin| spine.with_skin(skin)));
    }

    fn play(&self, entity: EntityWorldMut, track: usize, animation: &str) {
        let mut spine = entity.into_mut::<rachis_bevy::Spine>().expect("it is equipped");
        let entry = spine.set_animation(track, animation, true).expect("the animation exists").expect("it is ready");
        spine.edit_entry(entry, |entry| entry.mix_duration = MIX).expect("the entry is new");
    }

    fn wear(&self, entity: EntityWorldMut, skin: &str) {
        entity.into_mut::<rachis_bevy::Spine>().expect("it is equipped").set_skin(skin).expect("the skin exists");
    }

    fn read_events(&self, world: &mut World) -> usize {
        drain::<rachis_bevy::SpineEvent>(world).count()
    }
}

pub struct SpineBevy(Handle<spine_bevy::SpineSkeletonAsset>);

impl Contender for SpineBevy {
    fn plugin() -> (&'static str, impl Plugin) {
        ("spine_bevy", spine_bevy::SpinePlugin)
    }

    fn load(server: &AssetServer, files: &Files) -> Self {
        let atlas = Some(files.atlas.clone());
        let settings = move |of: &mut spine_bevy::SpineSkeletonJsonLoaderSettings| of.atlas_path = atlas.clone();
        Self(server.load_builder().with_settings(settings).load(&files.skeleton))
    }

    fn assets(&self) -> Vec<UntypedAssetId> {
        vec![self.0.id().untyped()]
    }

    fn equip(&self, mut entity: EntityWorldMut, files: &Files) {
        let spine = spine_bevy::SpineSkeleton::new(self.0.clone()).with_initial_animation(0, &files.animation, true);
        entity.insert(files.skin.iter().fold(spine, |spine, skin| spine.with_initial_skin(skin)));
    }

    fn play(&self, entity: EntityWorldMut, track: usize, animation: &str) {
        let mut spine = entity.into_mut::<spine_bevy::SpineSkeleton>().expect("it is equipped");
        let state = spine.animation_state_mut().expect("it is ready");
        let entry = state.set_animation_by_name(track, animation, true).expect("the animation exists");
        state.entry_mut(entry).expect("the entry is new").mix_duration = MIX;
    }

    fn wear(&self, entity: EntityWorldMut, skin: &str) {
        let mut spine = entity.into_mut::<spine_bevy::SpineSkeleton>().expect("it is equipped");
        spine.set_skin(skin).expect("the skin exists");
    }

    fn read_events(&self, world: &mut World) -> usize {
        drain::<spine_bevy::SpineStateEvent>(world).count() + drain::<spine_bevy::SpineKeyframeEvent>(world).count()
    }
}

pub struct Spine2d(Handle<spine2d_bevy::SpineSkeletonAsset>, Handle<spine2d_bevy::SpineAtlasAsset>);

impl Contender for Spine2d {
    fn plugin() -> (&'static str, impl Plugin) {
        ("spine2d-bevy", spine2d_bevy::Spine2dPlugin)
    }

    fn load(server: &AssetServer, files: &Files) -> Self {
        Self(server.load(&files.skeleton), server.load(&files.atlas))
    }

    fn assets(&self) -> Vec<UntypedAssetId> {
        vec![self.0.id().untyped(), self.1.id().untyped()]
    }

    fn equip(&self, mut entity: EntityWorldMut, files: &Files) {
        let spine =
            spine2d_bevy::Spine::new(self.0.clone(), self.1.clone()).with_animation_name(&files.animation, true);
        entity.insert(files.skin.iter().fold(spine, |spine, skin| spine.with_skin_name(skin)));
    }

    fn play(&self, entity: EntityWorldMut, track: usize, animation: &str) {
        let command = spine2d_bevy::SpineAnimationCommand::set_animation(entity.id(), track, animation, true);
        let settings = spine2d_bevy::SpineTrackEntrySettings::new().with_mix_duration(MIX);
        entity.into_world_mut().write_message(command.with_entry_settings(settings));
    }

    fn wear(&self, mut entity: EntityWorldMut, skin: &str) {
        entity.insert(spine2d_bevy::SpineSkin::new(skin));
    }

    fn read_events(&self, world: &mut World) -> usize {
        drain::<spine2d_bevy::SpineAnimationEvent>(world).count()
    }
}
