//! Runs the `rachis` binary as a user would, in a folder with a copy of the sample art.

mod bounds;
mod check;
#[cfg(feature = "gpu")]
mod gpu;
mod inputs;
mod render;
mod sandbox;
mod sheets;
mod trace;
