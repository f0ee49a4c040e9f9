//! The frame's one vertex buffer and one index buffer. What goes into them is listed first, and then written once.

use super::frame::{Character, Frame};
use bevy::math::Affine3A;
use bevy::mesh::VertexBufferLayout;
use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bytemuck::{Pod, Zeroable};
use std::ops::Range;

/// The layout of `Vertex` in `rachis.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Vertex {
    position: [f32; 3],
    uv: [f32; 2],
    light: [u8; 4],
    dark: [u8; 4],
}

impl Vertex {
    pub fn layout() -> VertexBufferLayout {
        use VertexFormat::*;
        VertexBufferLayout::from_vertex_formats(VertexStepMode::Vertex, [Float32x3, Float32x2, Unorm8x4, Unorm8x4])
    }
}

#[derive(Resource, Default)]
pub(super) struct Triangles {
    /// Characters, each with the transform of its positions.
    vertices: Stream<(usize, Affine3A)>,
    /// Characters, each with some of its indices and the vertex that they count from: WebGL2 has no base vertex.
    indices: Stream<(usize, Range<usize>, u32)>,
}

/// A buffer, and the sources of its values.
struct Stream<S> {
    sources: Vec<S>,
    count: usize,
    buffer: Option<Buffer>,
}

impl Triangles {
    pub fn clear(&mut self) {
        self.vertices.clear();
        self.indices.clear();
    }

    /// Adds all of a character's vertices, and returns the number of the first.
    pub fn add_vertices(&mut self, number: usize, character: &Character, transform: Affine3A) -> u32 {
        self.vertices.add((number, transform), character.geometry.positions().len()).start
    }

    /// Adds some of a character's indices, and returns their place in the buffer.
    pub fn add_indices(&mut self, number: usize, indices: &Range<u32>, first_vertex: u32) -> Range<u32> {
        self.indices.add((number, indices.start as usize..indices.end as usize, first_vertex), indices.len())
    }

    /// The vertex buffer and the index buffer, unless there is nothing to draw.
    pub fn buffers(&self) -> Option<(&Buffer, &Buffer)> {
        self.vertices.buffer.as_ref().zip(self.indices.buffer.as_ref())
    }
}

pub(super) fn upload(
    mut triangles: ResMut<Triangles>,
    frame: Res<Frame>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
) {
    let geometry = |character: usize| &frame.characters[character].geometry;
    triangles.vertices.write(BufferUsages::VERTEX, &device, &queue, |&(character, transform), vertices| {
        let (geometry, across, up, origin) =
            (geometry(character), transform.x_axis, transform.y_axis, transform.translation);
        let streams = geometry.positions().iter().zip(geometry.uvs()).zip(geometry.light()).zip(geometry.dark());
        vertices.extend(streams.map(|(((&[x, y], &uv), &light), &dark)| Vertex {
            position: (origin + across * x + up * y).to_array(),
            uv,
            light,
            dark,
        }));
    });
    triangles.indices.write(BufferUsages::INDEX, &device, &queue, |source, indices| {
        let (character, range, first_vertex) = source.clone();
        indices.extend(geometry(character).indices()[range].iter().map(|index| first_vertex + index));
    });
}

impl<S> Default for Stream<S> {
    fn default() -> Self {
        Self { sources: Vec::new(), count: 0, buffer: None }
    }
}

impl<S> Stream<S> {
    fn clear(&mut self) {
        self.sources.clear();
        self.count = 0;
    }

    fn add(&mut self, source: S, count: usize) -> Range<u32> {
        self.sources.push(source);
        self.count += count;
        (self.count - count) as u32..self.count as u32
    }

    /// Each source's values pass through a list that stays in the cache, and go straight to the queue's memory.
    fn write<T: Pod>(
        &mut self,
        usage: BufferUsages,
        device: &RenderDevice,
        queue: &RenderQueue,
        values_of: impl Fn(&S, &mut Vec<T>),
    ) -> Option<()> {
        let size = BufferSize::new(self.count as u64 * size_of::<T>() as u64)?;
        let mut memory = queue.write_buffer_with(self.reserve(size.get(), usage, device)?, 0, size)?;
        let (mut rest, mut values) = (memory.slice(..), Vec::new());
        for source in &self.sources {
            values.clear();
            values_of(source, &mut values);
            rest.split_off(..size_of_val(&*values))?.copy_from_slice(bytemuck::cast_slice(&values));
        }
        Some(())
    }

    /// Grows the buffer in large steps, since clipping changes the count in every frame.
    fn reserve(&mut self, size: u64, usage: BufferUsages, device: &RenderDevice) -> Option<&Buffer> {
        if self.buffer.as_ref().is_none_or(|buffer| buffer.size() < size) {
            let most = device.limits().max_buffer_size;
            let descriptor = BufferDescriptor {
                label: Some("spine"),
                size: size.next_power_of_two().min(most),
                usage: usage | BufferUsages::COPY_DST,
                mapped_at_creation: false,
            };
            self.buffer = (size <= most).then(|| device.create_buffer(&descriptor));
        }
        if self.buffer.is_none() {
            error_once!("the visible skeletons do not fit into the largest buffer of this GPU, so none are drawn");
        }
        self.buffer.as_ref()
    }
}
