//! Times rachis-bevy beside the other Spine plugins, in one process. `docs/bevy.md` has the method and the figures.

mod contender;
mod extras;
#[path = "../../benches/crowd/harness.rs"]
mod harness;
mod scene;
mod stage;

use bevy::prelude::*;
use contender::{Files, Rachis, Spine2d, SpineBevy};
use harness::{ROUNDS, Threads};
use scene::Scene;
use stage::Stage;
use std::path::PathBuf;

const USAGE: &str = "\
usage: rachis-bevy-compare [--count N]... [--skin NAME] [--pictures FOLDER] SKELETON ATLAS ANIMATION [SCENE]...

The skeleton is 4.3 JSON. The atlas is the name of a straight-alpha one beside it. The count is 1000 unless given.
Scenes for all plugins: plain (the default), crossfade=ANIMATION, tracks=ANIMATION,..., skins=SKIN,..., move, events, churn
Scenes for rachis-bevy: signals=BONE, follow=BONE, drive=BONE, outfits=SKIN,..., pick, fit, fit-churn, outline";

fn main() -> Result {
    let mut arguments = pico_args::Arguments::from_env();
    let counts: Vec<usize> = arguments.values_from_str("--count")?;
    let skin: Option<String> = arguments.opt_value_from_str("--skin")?;
    let pictures: Option<PathBuf> = arguments.opt_value_from_str("--pictures")?;
    let words: Vec<String> = arguments.finish().iter().map(|word| word.to_string_lossy().into()).collect();
    let [skeleton, atlas, animation, scenes @ ..] = &words[..] else {
        eprintln!("{USAGE}");
        std::process::exit(2);
    };
    let scenes = if scenes.is_empty() { &["plain".to_owned()] } else { scenes };
    let counts = if counts.is_empty() { vec![1000] } else { counts };
    let files = Files::new(skeleton.as_ref(), atlas, animation, skin)?;

    let threads = Threads::of_bevy()?;
    let mut empty = stage::app(&files, ());
    let mut stages = [Stage::new::<Rachis>(&files)?, Stage::new::<SpineBevy>(&files)?, Stage::new::<Spine2d>(&files)?];
    println!("CPU time for a frame, in ms; `library` plays the same characters alone, without the scene's actions\n");
    println!("| scene | count | empty app | library | rachis-bevy | spine_bevy | spine2d-bevy | best peer / ours |");
    println!("| --- | --- | --- | --- | --- | --- | --- | --- |");
    for (name, &count) in scenes.iter().flat_map(|name| counts.iter().map(move |count| (name, count))) {
        let scene: Scene = name.parse()?;
        let stages = if scene.suits_peers() { &mut stages[..] } else { &mut stages[..1] };
        for stage in stages.iter_mut() {
            stage.populate(&scene, count);
            let picture = stage.picture()?;
            if let Some(folder) = &pictures {
                let kind = name.split('=').next().unwrap_or_default();
                picture.try_into_dynamic()?.save(folder.join(format!("{kind}-{count}-{}.png", stage.name)))?;
            }
        }

        // Rounds take turns, so that a busy machine slows all alike.
        let (frames, mut best) = ((4000 / count.max(1)).clamp(2, 20), [f64::INFINITY; 5]);
        let mut library = harness::library_frame(stages[0].world());
        for _ in 0..ROUNDS {
            let references = [threads.time(frames, || harness::frame(&mut empty)), threads.time(frames, &mut library)];
            let plugins = stages.iter_mut().map(|stage| threads.time(frames, || stage.frame(&scene)));
            best.iter_mut().zip(references.into_iter().chain(plugins)).for_each(|(best, time)| *best = best.min(time));
        }
        let cells = best.into_iter().chain([best[3].min(best[4]) / best[2]]);
        let cells: Vec<_> = cells.map(|cell| if cell.is_finite() { format!("{cell:.2}") } else { "".into() }).collect();
        println!("| {name} | {count} | {} |", cells.join(" | "));
        stages.iter_mut().try_for_each(|stage| stage.clear(&scene))?;
    }
    Ok(())
}
