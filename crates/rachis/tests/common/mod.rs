//! Helpers that more than one test program uses.

use rachis::glam::Vec2;
use rachis::{Geometry, Instance};

pub const VERSIONS: [&str; 5] = ["3.8.99", "4.0.64", "4.1.24", "4.2.43", "4.3.75"];

pub fn position(player: &Instance, bone: &str) -> Vec2 {
    player.skeleton().unwrap().bone(bone).unwrap().world_position()
}

pub fn drawn(player: &Instance) -> Geometry {
    let mut geometry = Geometry::default();
    player.draw(&mut geometry);
    geometry
}

#[track_caller]
pub fn assert_near(actual: impl Into<Vec2>, expected: impl Into<Vec2>) {
    let (actual, expected) = (actual.into(), expected.into());
    assert!(actual.distance(expected) < 2e-3, "{actual} is not {expected}");
}
