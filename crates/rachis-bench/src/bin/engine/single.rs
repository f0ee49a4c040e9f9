//! Operations on one instance, in CPU time.

use crate::{FRAME, Subject};
use anyhow::Context;
use rachis::glam::Vec2;
use rachis::{AlphaMask, AlphaMasks, Frame, Geometry, HitTest, Instance, Measure, Pool, Signal};
use rachis_bench::{allocations, least_ns};
use std::hint::black_box;

/// Prints the mean cost of `work` in the fastest of many rounds. It is given the call's number in its round.
fn time<T>(name: &str, calls: usize, mut work: impl FnMut(usize) -> T) {
    let mut round = || (0..calls).for_each(|call| drop(black_box(work(call))));
    let nanoseconds = least_ns(60, &mut round) / calls as f64;
    let before = allocations();
    round();
    let allocated = (allocations() - before) as f64 / calls as f64;
    println!("{name:<44} {:>10.3} µs {allocated:>6.1} allocations", nanoseconds / 1000.0);
}

fn time_frames(name: &str, mut player: Instance, mut before: impl FnMut(&mut Instance, usize)) {
    let mut geometry = Geometry::default();
    time(name, 600, |frame| {
        before(&mut player, frame);
        player.update(FRAME).map(|()| player.draw(&mut geometry))
    });
}

pub fn report(subject: &Subject) -> anyhow::Result<()> {
    frames(subject)?;
    let player = subject.playing(0.1)?;
    measuring(subject, &player);
    hits(subject, &player)?;
    spawning(subject);
    Ok(())
}

fn frames(subject: &Subject) -> anyhow::Result<()> {
    time_frames("frame: update and draw", subject.playing(0.0)?, |_, _| {});
    let mut emptied = subject.playing(0.0)?;
    let listener = emptied.on_signal(Signal::UpdateWorld, |_| {});
    emptied.remove_listener(listener);
    time_frames("frame, last listener removed", emptied, |_, _| {});
    for signal in [Signal::UpdateLocal, Signal::UpdateWorld] {
        let mut player = subject.playing(0.0)?;
        player.on_signal(signal, |_| {});
        time_frames(&format!("frame, listening to {signal:?}"), player, |_, _| {});
    }
    let skins: Vec<_> = subject.resource.skins().collect();
    time_frames(&format!("frame, changing among {} skins", skins.len()), subject.playing(0.0)?, |player, frame| {
        let skin = skins[frame % skins.len()];
        player.skeleton_mut().and_then(|skeleton| skeleton.change_skin(skin)).expect("the skin is the resource's");
    });
    time("compose a skin of all skins", 100, |_| subject.resource.compose_skin("all", skins.iter().copied()));
    let mut noticed = subject.playing(0.0)?;
    noticed.on_notice(|_, _| {})?;
    time_frames("frame, listening to notices", noticed, |_, _| {});
    let mut unseen = subject.playing(0.0)?;
    time("off-screen update", 600, |_| unseen.update_off_screen(FRAME));
    Ok(())
}

fn measuring(subject: &Subject, player: &Instance) {
    let mut geometry = Geometry::default();
    player.draw(&mut geometry);
    time("bounds of a geometry", 600, |_| black_box(&geometry).bounds());
    time("bounds of the current pose", 600, |_| player.pose_bounds());
    time("bounds of the setup pose", 600, |_| player.setup_bounds());
    time("bounds of the whole animation", 4, |_| player.animation_bounds(subject.animation));
}

/// Points and segments are spread evenly over the pose's bounds.
fn hits(subject: &Subject, player: &Instance) -> anyhow::Result<()> {
    let bounds = player.pose_bounds().context("the animation shows nothing")?;
    let point = |call: usize| bounds.min() + bounds.size() * Vec2::new((call % 20) as f32, (call / 20) as f32) / 19.0;
    let mut masks = AlphaMasks::default();
    for texture in subject.resource.textures() {
        // Transparent pixels are the worst case: no hit ends the search early.
        let size @ [width, height] = texture.page().size;
        masks.insert(texture, AlphaMask::new(size, vec![0; (width * height) as usize]).context("a page is too large")?);
    }
    let tests = [
        ("box", HitTest::Box),
        ("bounding boxes", HitTest::BoundingBoxes),
        ("triangles", HitTest::Triangles),
        ("pixels, all transparent", HitTest::Pixels(&masks)),
    ];
    for (name, test) in tests {
        time(&format!("hit by {name}"), 400, |call| player.hit(point(call), test).is_some());
    }
    time("hit by segment", 400, |call| player.hit_segment(point(call), point(399 - call)).is_some());
    time("tight bounds, all transparent", 1, |_| player.bounds(Measure::setup().tight(&masks)));
    Ok(())
}

fn spawning(subject: &Subject) {
    let (resource, frame, mut pool) = (&subject.resource, Frame::square(120.0), Pool::default());
    time("instantiate and drop", 600, |_| resource.instantiate());
    time("fit a new instance and drop", 600, |_| rachis::Fitted::new(resource.instantiate(), frame, Measure::setup()));
    time("spawn from a pool and recycle", 600, |_| {
        pool.spawn(resource, frame, Measure::setup()).map(|it| pool.recycle(it))
    });
}
