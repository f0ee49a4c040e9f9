//! Poses and geometry, against values recorded from the official runtimes or worked out by hand.

mod clipping;
#[path = "../common/mod.rs"]
mod common;
mod constraints;
mod fixture;
mod mixing;
mod physics;
mod recorded;
mod sequences;
