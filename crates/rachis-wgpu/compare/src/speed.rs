//! The CPU time of one thread per frame of a crowd. A software rasteriser works on other threads, and is not counted.

use anyhow::Result;
use cpu_time::ThreadTime;

pub const COUNT: usize = 2000;
pub const SIZE: [u32; 2] = [1920, 1080];
/// Pixels per unit: the whole crowd is in view.
pub const ZOOM: f32 = 0.04;
pub const ANIMATION: &str = "run";
pub const STEP: f32 = 1.0 / 60.0;
const WARM_UP: usize = 3;
const FRAMES: usize = 20;

/// One runtime with its renderer and crowd.
pub trait Contender {
    fn animate(&mut self) -> Result<()>;
    /// Builds and uploads the geometry, records a pass and submits it.
    fn submit(&mut self) -> Result<()>;
    /// Waits for the picture, and says what the frame held.
    fn finish(&mut self) -> Result<String>;
}

/// Where an instance stands, and how many seconds it has played.
pub fn start(number: usize) -> ([f32; 2], f32) {
    let place = [((number % 80) as f32 - 39.5) * 580.0, ((number / 80) as f32 - 12.5) * 1000.0];
    (place, (number as f32 * 0.618_034).fract())
}

pub fn run(skeleton: &str, atlas: &str) -> Result<()> {
    let mut contenders: [(&str, Box<dyn Contender>, Vec<[f64; 2]>); 2] = [
        ("rachis-wgpu", Box::new(crate::ours::Ours::new(skeleton, atlas)?), Vec::new()),
        ("spine2d-wgpu", Box::new(crate::peer::Peer::new(skeleton, atlas)?), Vec::new()),
    ];
    for frame in 0..WARM_UP + FRAMES {
        for (name, contender, times) in &mut contenders {
            times.push([milliseconds(|| contender.animate())?, milliseconds(|| contender.submit())?]);
            println!("{name} frame {frame}: {:.2?} ms, {}", times[frame], contender.finish()?);
        }
    }
    for (name, _, times) in &contenders {
        let [animate, submit] = [0, 1].map(|phase| median(times[WARM_UP..].iter().map(|time| time[phase]).collect()));
        println!("{name}: median {animate:.2} ms to animate, {submit:.2} ms to prepare and submit");
    }
    Ok(())
}

fn milliseconds(work: impl FnOnce() -> Result<()>) -> Result<f64> {
    let start = ThreadTime::now();
    work().map(|()| start.elapsed().as_secs_f64() * 1e3)
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
