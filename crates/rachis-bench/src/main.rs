//! Plays one workload on request, so that a harness can time it in turns with other runtimes.
//!
//! Arguments are `key=value`. The program prints one JSON line of load, spawn and memory figures. Then for each input
//! line `round N` it prints the nanoseconds per instance-frame over N frames, and for `phases N` their split.

use anyhow::{Context, Result};
use rachis::{Geometry, Instance, Resource, Runtime};
use rachis_bench::{allocations, heap_bytes, least_ns};
use std::collections::HashMap;
use std::hint::black_box;
use std::time::Instant;

const FRAME: f32 = 1.0 / 60.0;

#[derive(Clone)]
struct Workload {
    resource: Resource,
    skin: Option<String>,
    tracks: Vec<String>,
    stagger: f64,
    /// The animation that track 0 alternates with, and the frames between switches.
    crossfade: Option<(String, usize)>,
}

impl Workload {
    fn with_resource(&self, resource: Resource) -> Self {
        Self { resource, ..self.clone() }
    }
}

struct Scene<'a> {
    workload: &'a Workload,
    instances: Vec<Instance>,
    geometry: Geometry,
    frame: usize,
}

impl<'a> Scene<'a> {
    fn new(workload: &'a Workload, count: usize) -> Result<Self> {
        let mut instances = Vec::with_capacity(count);
        for number in 0..count {
            let mut instance = workload.resource.instantiate();
            if let Some(skin) = &workload.skin {
                instance.skeleton_mut()?.set_skin(skin)?;
                instance.skeleton_mut()?.set_slots_to_setup_pose();
            }
            for (track, animation) in workload.tracks.iter().enumerate() {
                instance.set_animation(track, animation, true)?;
            }
            instance.advance(((number as f64 * 0.618034).fract() * workload.stagger) as f32)?;
            instances.push(instance);
        }
        Ok(Self { workload, instances, geometry: Geometry::default(), frame: 0 })
    }

    /// Runs `work` on every instance in each of some frames.
    fn each_frame(
        &mut self,
        frames: usize,
        mut work: impl FnMut(&mut Instance, &mut Geometry) -> rachis::Result<()>,
    ) -> Result<()> {
        for _ in 0..frames {
            self.frame += 1;
            for (tick, instance) in (self.frame..).zip(&mut self.instances) {
                if let Some((other, every)) = self.workload.crossfade.as_ref().filter(|(_, every)| tick % every == 0) {
                    instance.set_animation(
                        0,
                        if tick / every % 2 == 1 { other } else { &self.workload.tracks[0] },
                        true,
                    )?;
                }
                work(instance, &mut self.geometry)?;
            }
        }
        Ok(())
    }

    fn play(&mut self, frames: usize, mut inspect: impl FnMut(&Geometry)) -> Result<()> {
        self.each_frame(frames, |instance, geometry| {
            instance.update(FRAME)?;
            instance.draw(geometry);
            inspect(black_box(geometry));
            Ok(())
        })
    }

    /// The nanoseconds of wall time spent applying, solving and drawing.
    fn phases(&mut self, frames: usize) -> Result<[f64; 3]> {
        let (mut spent, mut clock) = ([0.0; 3], Instant::now());
        let mut lap = |phase: usize| {
            let start = std::mem::replace(&mut clock, Instant::now());
            spent[phase] += (clock - start).as_nanos() as f64;
        };
        self.each_frame(frames, |instance, geometry| {
            instance.advance(FRAME)?;
            instance.apply();
            lap(0);
            instance.solve();
            lap(1);
            instance.draw(geometry);
            lap(2);
            Ok(())
        })?;
        Ok(spent)
    }
}

fn main() -> Result<()> {
    let arguments: HashMap<String, String> = std::env::args()
        .filter_map(|argument| argument.split_once('=').map(|(key, value)| (key.into(), value.into())))
        .collect();
    let text = |key: &str| arguments.get(key).filter(|value| !value.is_empty()).cloned();
    let required = |key: &str| text(key).with_context(|| format!("the argument {key}=... is missing"));
    let number = |key: &str, default: f64| text(key).map_or(Ok(default), |value| value.parse::<f64>());

    let (runtime, atlas) = (Runtime::all(), std::fs::read_to_string(required("atlas")?)?);
    let (skeleton, json) = (std::fs::read(required("skeleton")?)?, text("json").map(std::fs::read).transpose()?);
    let heap_at_start = heap_bytes();
    let workload = Workload {
        resource: runtime.load_geometry_only(&skeleton, &atlas)?,
        skin: text("skin"),
        tracks: required("tracks")?.split(',').map(String::from).collect(),
        stagger: number("stagger", 1.0)?,
        crossfade: text("crossfade").zip(Some(number("every", 30.0)? as usize)),
    };
    workload.resource.set_default_mix(number("mix", 0.0)? as f32)?;
    let data_bytes = heap_bytes() - heap_at_start;
    let (count, check_frames) = (number("instances", 1.0)? as usize, number("check_frames", 60.0)? as usize);

    let mut scene = Scene::new(&workload, count)?;
    let mut report = check(&mut scene, check_frames)?;
    let load_us = |skeleton: &[u8], tries| least_ns(tries, || runtime.load_geometry_only(skeleton, &atlas)) / 1e3;
    report["data_bytes"] = data_bytes.into();
    report["load_us"] = load_us(&skeleton, 7).into();
    report["load_json_us"] = json.map(|json| load_us(&json, 5)).into();

    report["first_frame_us"] =
        (least_ns(5, || first_frame(&workload, || runtime.load_geometry_only(&skeleton, &atlas))) / 1e3).into();
    report["slowest_start_us"] = slowest_start_us(|| runtime.load_geometry_only(&skeleton, &atlas))?.into();
    println!("{report}");

    for line in std::io::stdin().lines() {
        let line = line?;
        let (command, frames) = line.split_once(' ').context("expected `round N` or `phases N`")?;
        let frames: usize = frames.parse()?;
        let instance_frames = (frames * count) as f64;
        scene.play(1, |_| {})?;
        match command {
            "phases" => println!("{:?}", scene.phases(frames)?.map(|spent| spent / instance_frames)),
            _ => println!("{}", least_ns(1, || scene.play(frames, |_| {})) / instance_frames),
        }
    }
    Ok(())
}

/// All the work from bytes to the first frame's geometry. What it made is returned, so that freeing is not timed.
#[inline(never)]
fn first_frame(workload: &Workload, load: impl Fn() -> rachis::Result<Resource>) -> Result<impl Sized> {
    let workload = workload.with_resource(load()?);
    let mut scene = Scene::new(&workload, 1)?;
    scene.play(1, |_| {})?;
    Ok((scene.instances, scene.geometry))
}

/// The longest first frame of any animation of a fresh resource, which includes compiling it. Each is the best of three.
fn slowest_start_us(load: impl Fn() -> rachis::Result<Resource>) -> Result<f64> {
    let (resources, mut geometry) = ([load()?, load()?, load()?], Geometry::default());
    let mut slowest = 0f64;
    for animation in resources[0].animations() {
        let mut players = resources.each_ref().map(Resource::instantiate).into_iter();
        let start = || -> rachis::Result<_> {
            let Some(mut player) = players.next() else { return Ok(()) };
            player.set_animation(0, animation.name, true)?;
            player.update(FRAME).map(|()| player.draw(&mut geometry))
        };
        slowest = slowest.max(least_ns(resources.len(), start) / 1e3);
    }
    Ok(slowest)
}

/// Plays the first frames, and measures what they draw and what an instance costs.
fn check(scene: &mut Scene<'_>, frames: usize) -> Result<serde_json::Value> {
    const SAMPLE: usize = 100;
    let mut totals = [0.0; 4];
    scene.play(frames, |geometry| {
        totals[0] += geometry.positions().len() as f64;
        totals[1] += geometry.indices().len() as f64;
        totals[2] += geometry.batches().len() as f64;
        totals[3] +=
            geometry.positions().as_flattened().iter().map(|coordinate| f64::from(coordinate.abs())).sum::<f64>();
    })?;
    let instance_frames = (frames * scene.instances.len()) as f64;
    let [vertices, indices, batches, checksum] = totals.map(|total| total / instance_frames);
    let allocations_before = allocations();
    scene.play(frames, |_| {})?;
    let allocs_per_frame = (allocations() - allocations_before) as f64 / instance_frames;

    let mut sample = Scene::new(scene.workload, SAMPLE)?;
    sample.play(30, |_| {})?;
    let heap_with_sample = heap_bytes();
    sample.instances = Vec::new();
    Ok(serde_json::json!({
        "bytes_per_instance": (heap_with_sample - heap_bytes()) / SAMPLE as isize,
        "spawn_ns": least_ns(5, || Scene::new(scene.workload, SAMPLE)) / SAMPLE as f64,
        "allocs_per_frame": allocs_per_frame,
        "vertices": vertices,
        "indices": indices,
        "batches": batches,
        "checksum": checksum,
    }))
}
