//! The shared, immutable model of a skeleton.

pub mod export;
