//! Fits skeletons of very different sizes into equal cells, out of a pool, and taps them.

mod common;

use rachis::{Frame, HitTest, Measure, Outline, Pool, Result, Runtime};

fn main() -> Result<()> {
    let (runtime, mut pool) = (Runtime::all(), Pool::default());
    for name in ["gem/gem.json", "blob/blob.json", "pip/pip.json"] {
        let mut piece = pool.spawn(&common::load(&runtime, name)?, Frame::square(120.0), Measure::setup())?;
        piece.set_outline(Some(Outline::default()))?;
        piece.instance_mut().set_animation(0, "idle", true)?;
        piece.instance_mut().update(1.0 / 60.0)?;

        let (scale, touch_area) = (piece.placement().scale.x, piece.touch_area().map(|area| area.size()));
        let tapped = piece.hit([0.0, 0.0], HitTest::Triangles).map(|slot| slot.name());
        println!("{name}: scale {scale:.3}, touch area {touch_area:.0?}, a tap in the middle hits {tapped:?}");
        pool.recycle(piece);
    }
    Ok(())
}
