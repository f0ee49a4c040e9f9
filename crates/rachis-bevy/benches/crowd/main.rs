//! The CPU time of a frame with 1,000 characters, beside that of an empty app and of the bare library.
//!
//! `cargo bench --bench crowd -- [SKELETON ATLAS ANIMATION]`, with the atlas relative to the skeleton.

mod harness;

use bevy::asset::RecursiveDependencyLoadState;
use bevy::prelude::*;
use harness::{ROUNDS, Threads};
use rachis_bevy::{LoadSpine, Spine, SpineDrawCalls, SpinePlugin};
use std::path::Path;

const COUNT: usize = 1000;
const FRAMES: usize = 30;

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
    let best =
        |frame: &mut dyn FnMut()| (0..ROUNDS).map(|_| threads.time(FRAMES, &mut *frame)).fold(f64::MAX, f64::min);
    println!("empty app     {:6.2} ms", best(&mut || harness::frame(&mut app)));

    let spine = Spine::new(asset).with_animation(animation);
    app.world_mut().spawn_batch((0..COUNT).map(|number| (spine.clone(), harness::place(number))));
    let whole = best(&mut || harness::frame(&mut app));
    println!("{COUNT} in Bevy  {whole:6.2} ms, draw calls: {}", app.world().resource::<SpineDrawCalls>().get());
    println!("bare library  {:6.2} ms", best(&mut harness::library_frame(app.world_mut())));
    Ok(())
}
