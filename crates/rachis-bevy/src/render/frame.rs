//! What the render world knows of one frame's characters.

use bevy::math::Affine3A;
use bevy::prelude::*;
use bevy::render::sync_world::{MainEntity, MainEntityHashMap};
use rachis::Geometry;
use std::ops::Range;
use std::sync::Arc;

/// All visible characters. Its memory is reused from frame to frame.
#[derive(Resource, Default)]
pub(super) struct Frame {
    pub characters: Vec<Character>,
    pub layers: Vec<Layer>,
    /// The characters that are drawn in the world, each with its place in `layers`.
    pub in_world: MainEntityHashMap<Range<usize>>,
    /// The entities that are drawn among a character's slots.
    pub guests: MainEntityHashMap<Seat>,
}

pub(super) struct Character {
    /// Shared with the main world, until it has been uploaded.
    pub geometry: Arc<Geometry>,
    pub world_from_skeleton: Affine3A,
    /// The entity's origin in the world, which it is sorted by.
    pub origin: Vec3,
    pub outline: Option<Stroke>,
    /// The physical pixels of the viewport that it may touch, if not all.
    pub clip: Option<URect>,
    /// Where its vertices start in the vertex buffer, once some view draws it.
    pub first_vertex: Option<u32>,
}

#[derive(Clone, Copy)]
pub(super) struct Stroke {
    /// In skeleton space.
    pub width: f32,
    pub color: LinearRgba,
}

/// A part of a character that nothing is drawn inside of.
pub(super) struct Layer {
    /// In [`Frame::characters`].
    pub character: usize,
    /// In the character's geometry.
    pub batches: Range<usize>,
    /// Whether it is the rearmost, which brings the outline.
    pub first: bool,
}

/// Where a guest is drawn.
#[derive(Clone, Copy)]
pub(super) struct Seat {
    pub host: MainEntity,
    /// The host's layer that it follows, in [`Frame::layers`].
    pub layer: usize,
}

impl Frame {
    pub fn clear(&mut self) {
        self.characters.clear();
        self.layers.clear();
        self.in_world.clear();
        self.guests.clear();
    }

    pub fn origin(&self, layer: usize) -> Vec3 {
        self.characters[self.layers[layer].character].origin
    }
}

/// Lets the main world draw into the same memory again.
pub(super) fn release(mut frame: ResMut<Frame>) {
    frame.clear();
}
