//! Tests of what games program against: the runtime, crowds and fitting.

mod bounds;
mod callbacks;
#[path = "../common/mod.rs"]
mod common;
mod crowd;
mod drawing;
mod fitted;
mod fixture;
mod frames;
mod hits;
mod lifetime;
mod loading;
mod materials;
mod misuse;
mod physics;
mod plans;
mod root_motion;
mod signals;
mod skeleton;
mod time;
