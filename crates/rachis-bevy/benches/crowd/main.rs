//! The CPU time of a frame with 1,000 characters, beside that of an empty app and of the bare library.
//!
//! `cargo bench --bench crowd -- [SKELETON ATLAS ANIMATION]`, with the atlas relative to the skeleton.

mod harness;

use bevy::asset::RecursiveDependencyLoadState;
use bevy::prelude::*;
use harness::{COUNT, STEP, Threads};
use rachis_bevy::{LoadSpine, Spine, SpineDrawCalls, SpinePlugin};
use std::path::Path;

const FRAMES: u32 = 30;

fn main() -> Result {
    let given: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let [skeleton, atlas, animation] = match &given[..] {
        [] => ["../../assets/pip/pip.json", "pip.atlas", "walk"],
        [skeleton, atlas, animation] => [skeleton, atlas, animation].map(String::as_str),
        _ => return Err("give a skeleton, its atlas and an animation, or nothing".into()),
    };
    let skeleton = Path::new(skeleton).canonicalize()?;
    let (folder, file) = skeleton.parent().zip(skeleton.file_name()).ok_or("the skeleton is not a file")?;

    let threads = Threads::of_bevy()?;
    let mut app =
        harness::app(folder, DefaultPlugins.build().disable::<bevy::winit::WinitPlugin>(), SpinePlugin::default());
    let server = app.world().resource::<AssetServer>().clone();
    let asset = server.load_with_atlas(Path::new(file).to_owned(), atlas);
    while !server.is_loaded_with_dependencies(&asset) {
        if let RecursiveDependencyLoadState::Failed(error) = server.recursive_dependency_load_state(&asset) {
            return Err(error.into());
        }
        harness::frame(&mut app);
    }
    println!("empty app     {:6.2} ms", threads.time(FRAMES, || harness::frame(&mut app)));

    let spine = Spine::new(asset).with_animation(animation);
    app.world_mut().spawn_batch((0..COUNT).map(|number| (spine.clone(), harness::place(number))));
    let whole = threads.time(FRAMES, || harness::frame(&mut app));
    println!("{COUNT} in Bevy  {whole:6.2} ms, draw calls: {}", app.world().resource::<SpineDrawCalls>().get());

    let world = app.world_mut();
    let mut bare: Vec<rachis::Instance> = world.query::<&Spine>().iter(world).map(|spine| (**spine).clone()).collect();
    let mut geometry = rachis::Geometry::default();
    let library = threads.time(FRAMES, || {
        geometry.clear();
        for instance in &mut bare {
            instance.update(STEP.as_secs_f32()).expect("it has a resource");
            instance.append_to(&mut geometry, default());
        }
    });
    println!("bare library  {library:6.2} ms, vertices: {}", geometry.positions().len());
    Ok(())
}
