//! What the render world knows of one frame's characters.

use bevy::asset::UntypedAssetId;
use bevy::prelude::*;
use bevy::render::render_resource::{BufferUsages, RawBufferVec, VertexFormat};
use bevy::render::sync_world::{MainEntity, MainEntityHashMap};
use bytemuck::{Pod, Zeroable};
use rachis::BlendMode;
use rachis::atlas::Filter;
use std::ops::Range;

/// All visible characters. Its memory is reused from frame to frame.
#[derive(Resource)]
pub(super) struct Frame {
    pub vertices: RawBufferVec<Vertex>,
    pub stamps: RawBufferVec<Stamp>,
    /// Into `vertices`, since WebGL2 has no base vertex. Each view copies them in its own order.
    pub indices: Vec<u32>,
    pub runs: Vec<Run>,
    pub layers: Vec<Layer>,
    /// Each character's place in `layers`.
    pub characters: MainEntityHashMap<Range<usize>>,
    /// The entities that are drawn among a character's slots.
    pub guests: MainEntityHashMap<Seat>,
}

/// The layout of `Vertex` in `rachis.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Vertex {
    pub world_position: [f32; 3],
    pub uv: [f32; 2],
    pub light: [u8; 4],
    pub dark: [u8; 4],
}

impl Vertex {
    pub const FORMATS: [VertexFormat; 4] =
        [VertexFormat::Float32x3, VertexFormat::Float32x2, VertexFormat::Unorm8x4, VertexFormat::Unorm8x4];
}

/// One of the shifted copies of a silhouette that make up an outline.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Stamp {
    pub world_offset: [f32; 3],
    /// Linear.
    pub color: [f32; 3],
}

impl Stamp {
    pub const FORMATS: [VertexFormat; 2] = [VertexFormat::Float32x3; 2];
}

/// Triangles that are drawn alike.
pub(super) struct Run {
    pub paint: Paint,
    /// In [`Frame::indices`].
    pub indices: Range<usize>,
}

/// All that two runs must share in order to share a draw call.
#[derive(Clone, PartialEq)]
pub(super) struct Paint {
    pub page: PageKey,
    pub ink: Ink,
}

/// An image, and how its atlas wants it sampled.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct PageKey {
    pub image: AssetId<Image>,
    pub min_filter: Filter,
    pub mag_filter: Filter,
    pub repeat: [bool; 2],
}

#[derive(Clone, PartialEq)]
pub(super) enum Ink {
    /// With a custom material, or with none the built-in one.
    Art { material: Option<UntypedAssetId>, blend: BlendMode },
    /// Once for each of some [`Frame::stamps`].
    Outline { stamps: Range<usize> },
}

/// A part of a character that nothing is drawn inside of.
pub(super) struct Layer {
    /// In [`Frame::runs`].
    pub runs: Range<usize>,
    /// The entity's origin in the world, which it is sorted by.
    pub origin: Vec3,
}

/// Where a guest is drawn.
#[derive(Clone, Copy)]
pub(super) struct Seat {
    pub host: MainEntity,
    /// The host's layer that it follows, in [`Frame::layers`].
    pub layer: usize,
}

impl Default for Frame {
    fn default() -> Self {
        Self {
            vertices: RawBufferVec::new(BufferUsages::VERTEX),
            stamps: RawBufferVec::new(BufferUsages::VERTEX),
            indices: default(),
            runs: default(),
            layers: default(),
            characters: default(),
            guests: default(),
        }
    }
}

impl Frame {
    pub fn clear(&mut self) {
        self.vertices.clear();
        self.stamps.clear();
        self.indices.clear();
        self.runs.clear();
        self.layers.clear();
        self.characters.clear();
        self.guests.clear();
    }
}
