//! Crowds on one thread and on two. Wall time means something only on an otherwise idle machine.

use crate::{FRAME, Subject};
use rachis::glam::{Affine2, Vec2};
use rachis::{Crowd, Geometry};
use rachis_bench::cpu_ns;
use std::time::Instant;

/// The cost of one member in the fastest frame, in microseconds.
struct Cost {
    wall: f64,
    /// Summed over the threads.
    cpu: f64,
}

pub fn report(subject: &Subject) -> anyhow::Result<()> {
    let mut walls = Vec::new();
    for (members, threads) in [(500, 1), (500, 2), (10_000, 1), (10_000, 2)] {
        let Cost { wall, cpu } = cost(subject, members, threads)?;
        println!("crowd of {members:>6} on {threads} thread(s): {wall:.3} µs a member, {cpu:.3} µs of CPU time");
        walls.push(wall);
    }
    println!("10000 on two threads against one: {:.2}x as fast", walls[2] / walls[3]);
    println!(
        "a member of 10000 against one of 500: {:.2}x on one thread, {:.2}x on two",
        walls[2] / walls[0],
        walls[3] / walls[1]
    );
    Ok(())
}

fn cost(subject: &Subject, members: u32, threads: usize) -> anyhow::Result<Cost> {
    let (mut crowd, mut geometry) = (Crowd::default(), Geometry::default());
    for member in 0..members {
        let place = Vec2::new((member % 100) as f32, (member / 100) as f32) * 100.0;
        crowd.add(subject.playing(member as f32 * 0.013)?, Affine2::from_translation(place))?;
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
    let all_cpu_ns = || pool.broadcast(|_| cpu_ns()).into_iter().sum::<f64>();
    let (mut wall, mut cpu) = (f64::INFINITY, f64::INFINITY);
    for _ in 0..500_000 / members {
        let cpu_before = all_cpu_ns();
        let elapsed = pool.install(|| {
            let start = Instant::now();
            crowd.update_and_draw(FRAME, &mut geometry).map(|()| start.elapsed())
        })?;
        (wall, cpu) = (wall.min(elapsed.as_secs_f64() * 1e6), cpu.min((all_cpu_ns() - cpu_before) / 1e3));
    }
    Ok(Cost { wall: wall / f64::from(members), cpu: cpu / f64::from(members) })
}
