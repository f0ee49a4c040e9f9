//! Applies one animation to a pose.
//!
//! An animation is compiled when first played. Every keyed number, and the choice of key in every other timeline,
//! becomes a lane of one [`table::Table`], which is sampled eight lanes at a time.

mod apply;
mod band;
mod blend;
mod clip;
mod compile;
mod deform;
mod discrete;
mod lanes;
mod mix;
mod pieces;
mod replace;
mod table;
mod turn;

pub(crate) use apply::Applier;
pub(crate) use clip::{Clip, Clips, Kind, Strand, property_count, whole_order_property};
pub(crate) use mix::{Base, Hold, Mix, Weight};
pub(crate) use turn::Turns;
