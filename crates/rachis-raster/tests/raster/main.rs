//! Tests of the crate's public interface.

mod art;
mod atlases;
mod checks;
mod colors;
mod fitting;
mod images;
mod outlines;
mod rigs;
mod sprites;
mod straightening;
