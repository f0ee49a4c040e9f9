//! The built-in material, a custom one on a whole character, and the same on two slots.

mod common;

use bevy::asset::embedded_asset;
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;
use rachis_bevy::{Spine, SpineMaterial, SpineMaterialPlugin, material};

/// Turns art into metal, with bands of light that move across it.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
struct Metal {
    #[uniform(0)]
    color: LinearRgba,
    #[uniform(0)]
    seconds: f32,
}

impl SpineMaterial for Metal {
    fn fragment_shader() -> ShaderRef {
        "embedded://custom_material/metal.wgsl".into()
    }
}

fn main() -> AppExit {
    let mut app = common::app();
    embedded_asset!(app, "examples", "metal.wgsl");
    app.add_plugins(SpineMaterialPlugin::<Metal>::default())
        .add_systems(Startup, spawn)
        .add_systems(Update, shine)
        .run()
}

fn spawn(mut commands: Commands, assets: Res<AssetServer>, mut metals: ResMut<Assets<Metal>>) -> Result {
    let gold = metals.add(Metal { color: LinearRgba::rgb(1.0, 0.6, 0.1), seconds: 0.0 });
    let plain = Spine::new(assets.load("pip/pip.json")).with_animation("walk").with_skin("knight");
    let statue = plain.clone().with_material(gold.clone());
    let mut armed = plain.clone();
    for slot in ["weapon", "hat"] {
        armed.set_slot_material(slot, Some(material(gold.clone())))?;
    }
    for (pip, x) in [(plain, -400.0), (statue, 0.0), (armed, 400.0)] {
        commands.spawn((pip, Transform::from_xyz(x, -160.0, 0.0)));
    }
    Ok(())
}

fn shine(time: Res<Time>, mut metals: ResMut<Assets<Metal>>) {
    metals.iter_mut().for_each(|(_, metal)| metal.seconds = time.elapsed_secs_wrapped());
}
