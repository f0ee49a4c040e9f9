//! A frame's vertices, indices and uniforms.

use crate::Result;
use crate::gpu::{Gpu, uniform_binding};
use crate::item::Mesh;
use crate::upload::{Staging, Stream};
use bytemuck::Pod;
use rachis::glam::Mat4;
use wgpu::{BufferUsages, vertex_attr_array};

/// Each attribute has its own buffer: positions change in every frame, and the rest seldom.
pub(crate) const VERTEX_LAYOUT: [Option<wgpu::VertexBufferLayout>; 4] = [
    attribute(&vertex_attr_array![0 => Float32x3]),
    attribute(&vertex_attr_array![1 => Float32x2]),
    attribute(&vertex_attr_array![2 => Unorm8x4]),
    attribute(&vertex_attr_array![3 => Unorm8x4]),
];

const fn attribute(attributes: &[wgpu::VertexAttribute; 1]) -> Option<wgpu::VertexBufferLayout<'_>> {
    let array_stride = attributes[0].format.size();
    Some(wgpu::VertexBufferLayout { array_stride, step_mode: wgpu::VertexStepMode::Vertex, attributes })
}

/// The size of a camera's uniforms, and of an effect's.
const UNIFORM_SIZE: usize = 64;
/// The largest alignment that a device may ask of a dynamic offset.
const UNIFORM_STRIDE: usize = 256;
/// The vertices or indices converted at a time: few enough to stay in the processor's cache.
const CHUNK: usize = 1024;

pub(crate) struct Streams {
    attributes: [Stream; 4],
    indices: Stream,
    uniforms: Stream,
    pub uniform_layout: wgpu::BindGroupLayout,
    uniform_group: wgpu::BindGroup,
    staging: Staging,
    /// Padded to four floats, of which the next position overwrites the last.
    placed: Vec<f32>,
    shifted: Vec<u32>,
}

impl Streams {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        let vertices = |label| Stream::new(gpu, label, BufferUsages::VERTEX);
        let uniforms = Stream::new(gpu, "uniforms", BufferUsages::UNIFORM)?;
        let uniform_layout = gpu.bind_group_layout("uniforms", &[uniform_binding(UNIFORM_SIZE, true)]);
        Ok(Self {
            attributes: [vertices("positions")?, vertices("UVs")?, vertices("light")?, vertices("dark")?],
            indices: Stream::new(gpu, "indices", BufferUsages::INDEX)?,
            uniform_group: bind_uniforms(gpu, &uniform_layout, &uniforms.buffer),
            uniforms,
            uniform_layout,
            staging: Staging::new(),
            placed: vec![0.0; 3 * CHUNK + 1],
            shifted: Vec::new(),
        })
    }

    pub fn rewind(&mut self) {
        self.attributes.iter_mut().chain([&mut self.indices, &mut self.uniforms]).for_each(Stream::rewind);
    }

    pub fn vertex_count(&self) -> u32 {
        (self.attributes[0].length() / size_of::<[f32; 3]>()) as u32
    }

    /// Adds a mesh in world space, so that meshes with any transforms share draw calls. Returns its first index.
    pub fn push_mesh(&mut self, mesh: &Mesh, transform: &Mat4) -> u32 {
        let (first_vertex, first_index) = (self.vertex_count(), self.indices.length() / size_of::<u32>());
        let [positions, uvs, light, dark] = &mut self.attributes;
        for chunk in mesh.positions.chunks(CHUNK) {
            for (at, &[x, y]) in chunk.iter().enumerate() {
                let world = transform.x_axis * x + transform.y_axis * y + transform.w_axis;
                world.write_to_slice(&mut self.placed[3 * at..][..4]);
            }
            positions.push(&self.placed[..3 * chunk.len()]);
        }
        uvs.push(mesh.uvs);
        light.push(mesh.light);
        dark.push(mesh.dark);
        for chunk in mesh.indices.chunks(CHUNK) {
            self.shifted.clear();
            self.shifted.extend(chunk.iter().map(|index| index + first_vertex));
            self.indices.push(&self.shifted);
        }
        first_index as u32
    }

    /// Adds one block of uniforms, and returns its offset.
    pub fn push_uniforms<T: Pod>(&mut self, block: &T) -> u32 {
        const { assert!(size_of::<T>() == UNIFORM_SIZE) };
        let offset = self.uniforms.length();
        self.uniforms.push(bytemuck::bytes_of(block));
        self.uniforms.push(&[0u8; UNIFORM_STRIDE - UNIFORM_SIZE]);
        offset as u32
    }

    /// Records the upload of what has changed, and returns its size in bytes.
    pub fn upload(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder) -> Result<u64> {
        let (bound, [positions, uvs, light, dark]) = (self.uniforms.buffer.clone(), &mut self.attributes);
        let streams = &mut [positions, uvs, light, dark, &mut self.indices, &mut self.uniforms];
        let uploaded = self.staging.upload(gpu, encoder, streams);
        if bound != self.uniforms.buffer {
            self.uniform_group = bind_uniforms(gpu, &self.uniform_layout, &self.uniforms.buffer);
        }
        uploaded
    }

    pub fn set_buffers(&self, pass: &mut wgpu::RenderPass) {
        for (slot, stream) in (0..).zip(&self.attributes) {
            pass.set_vertex_buffer(slot, stream.buffer.slice(..));
        }
        pass.set_index_buffer(self.indices.buffer.slice(..), wgpu::IndexFormat::Uint32);
    }

    pub fn set_uniforms(&self, pass: &mut wgpu::RenderPass, offset: u32) {
        pass.set_bind_group(0, &self.uniform_group, &[offset]);
    }
}

fn bind_uniforms(gpu: &Gpu, layout: &wgpu::BindGroupLayout, buffer: &wgpu::Buffer) -> wgpu::BindGroup {
    gpu.bind_group(
        layout,
        [wgpu::BindingResource::Buffer(wgpu::BufferBinding {
            buffer,
            offset: 0,
            size: wgpu::BufferSize::new(UNIFORM_SIZE as u64),
        })],
    )
}
