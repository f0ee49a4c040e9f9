//! A program that plays Spine 3.8 alone, and so links no other version's reader and no physics.

use rachis::{Geometry, Runtime, Spine38};

fn main() -> rachis::Result<()> {
    let runtime = Runtime::new([Spine38::backend()]);
    let pip = runtime
        .load(include_bytes!("../../../assets/pip/pip-3.8.json"), include_str!("../../../assets/pip/pip.atlas"))?;
    let (mut player, mut geometry) = (pip.instantiate(), Geometry::default());
    player.set_animation(0, "walk", true)?;
    player.update(0.25)?;
    player.draw(&mut geometry);
    println!("Spine {}: {} triangles", pip.version(), geometry.indices().len() / 3);
    Ok(())
}
