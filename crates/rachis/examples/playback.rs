//! Queues animations, listens to their events, and moves a character by root motion.

mod common;

use rachis::glam::Vec2;
use rachis::{NoticeKind, Result, RootAxes, Runtime, Spine42};

fn main() -> Result<()> {
    let pip = common::load(&Runtime::new([Spine42::backend()]), "pip/pip.json")?;
    pip.set_default_mix(0.1)?;

    let mut player = pip.instantiate();
    player.on_notice(|_player, notice| {
        let animation = notice.animation().map_or("nothing", |animation| animation.name);
        if let Some(event) = notice.event() {
            println!("{animation} fires {:?}", event.name);
        } else if notice.kind == NoticeKind::Start {
            println!("{animation} starts");
        }
    })?;
    player.set_root_motion("root", RootAxes::X)?;
    player.set_animation(0, "hop", false)?;
    player.add_animation(0, "attack", false, 0.0)?;
    player.add_animation(0, "idle", true, 0.0)?;

    let mut position = Vec2::ZERO;
    for _ in 0..180 {
        player.update(1.0 / 60.0)?;
        position += player.root_motion();
    }
    println!("Pip has moved to {position:.1}");
    Ok(())
}
