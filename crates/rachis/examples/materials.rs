//! Gives one slot its own material, and marks another for the game to draw after.

mod common;

use rachis::{Geometry, Material, Result, Runtime};

/// A renderer would put its pipeline or shader here.
struct Shader(&'static str);

fn main() -> Result<()> {
    let runtime = Runtime::all().with_default_material(Material::new(Shader("plain")));
    let mut player = common::load(&runtime, "pip/pip.json")?.instantiate();
    player.set_slot_material("weapon", Some(Material::new(Shader("glowing"))))?;
    player.set_marker("head", true)?;

    let mut geometry = Geometry::default();
    player.update(1.0 / 60.0)?;
    player.draw(&mut geometry);
    for (number, batch) in geometry.batches().iter().enumerate() {
        let shader = batch.material.data::<Shader>().map_or("unknown", |shader| shader.0);
        println!("draw indices {:?} with the {shader} shader", batch.indices);
        for marker in geometry.markers().iter().filter(|marker| marker.batches_before == number + 1) {
            println!("draw the game's own object at {:.0}", marker.transform.translation);
        }
    }
    Ok(())
}
