//! Tests of what games program against: the runtime, crowds and fitting.

mod bounds;
mod callbacks;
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
mod root_motion;
mod signals;
mod skeleton;
mod time;
