//! Tests of the crate's public interface.

mod art;
mod images;
mod outlines;
mod sprites;
