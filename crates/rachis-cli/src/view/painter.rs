//! Draws egui's output. `egui-wgpu` would do, but it is a version behind and would bring a second wgpu.

use egui::epaint::{ImageDelta, Primitive, Vertex};
use egui::{ClippedPrimitive, ImageData, Pos2, Rect, TextureId};
use rachis_wgpu::clearing_pass;
use rachis_wgpu::wgpu::util::{BufferInitDescriptor, DeviceExt};
use rachis_wgpu::wgpu::{self, BindingResource, BufferUsages, TextureUsages};
use std::collections::HashMap;

/// The format of the interface's images.
pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub struct Painter {
    device: wgpu::Device,
    queue: wgpu::Queue,
    pipeline: wgpu::RenderPipeline,
    sampler: wgpu::Sampler,
    images: HashMap<TextureId, (wgpu::Texture, wgpu::BindGroup)>,
}

impl Painter {
    /// The target's format must not be an sRGB one.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, format: wgpu::TextureFormat) -> Self {
        let (pipeline, filter) = (pipeline(device, format), wgpu::FilterMode::Linear);
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: filter,
            min_filter: filter,
            ..Default::default()
        });
        Self { device: device.clone(), queue: queue.clone(), pipeline, sampler, images: HashMap::new() }
    }

    pub fn set_image(&mut self, id: TextureId, texture: &wgpu::Texture) {
        if self.images.get(&id).is_some_and(|(known, _)| known == texture) {
            return;
        }
        let (view, layout) = (texture.create_view(&Default::default()), &self.pipeline.get_bind_group_layout(0));
        let entries = &[(0, BindingResource::TextureView(&view)), (1, BindingResource::Sampler(&self.sampler))]
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource });
        let group = self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries });
        self.images.insert(id, (texture.clone(), group));
    }

    /// Replaces an image, or a part of it.
    pub fn update_image(&mut self, id: TextureId, delta: &ImageDelta) {
        let ImageData::Color(image) = &delta.image;
        let [[x, y], [width, height]] =
            [delta.pos.unwrap_or_default(), image.resolution()].map(|pair| pair.map(|it| it as u32));
        if delta.is_whole() {
            self.set_image(id, &texture(&self.device, [width, height]));
        }
        let Some((texture, _)) = self.images.get(&id) else { return };
        let place = wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x, y, z: 0 }, ..texture.as_image_copy() };
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * width), ..Default::default() };
        self.queue.write_texture(place, image.as_raw(), layout, wgpu::Extent3d { width, height, ..Default::default() });
    }

    pub fn free_image(&mut self, id: TextureId) {
        self.images.remove(&id);
    }

    pub fn paint(&self, target: &wgpu::Texture, primitives: Vec<ClippedPrimitive>, pixels_per_point: f32) {
        let screen = Rect::from_min_size(Pos2::ZERO, egui::vec2(target.width() as f32, target.height() as f32));
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut pass = clearing_pass(&mut encoder, &target.create_view(&Default::default()), None, wgpu::Color::BLACK);
        pass.set_pipeline(&self.pipeline);
        for ClippedPrimitive { clip_rect, primitive } in primitives {
            let Primitive::Mesh(mut mesh) = primitive else { continue };
            let clip = (clip_rect * pixels_per_point).intersect(screen);
            let image = self.images.get(&mesh.texture_id).filter(|_| clip.is_positive() && !mesh.indices.is_empty());
            let Some((_, group)) = image else { continue };
            for Vertex { pos, .. } in &mut mesh.vertices {
                let share = pos.to_vec2() * pixels_per_point / screen.size();
                *pos = Pos2::new(2.0 * share.x - 1.0, 1.0 - 2.0 * share.y);
            }
            let [left, top, right, bottom] =
                [clip.min.x, clip.min.y, clip.max.x, clip.max.y].map(|it| it.round() as u32);
            pass.set_scissor_rect(left, top, right - left, bottom - top);
            pass.set_bind_group(0, group, &[]);
            pass.set_vertex_buffer(0, self.buffer(&mesh.vertices, BufferUsages::VERTEX).slice(..));
            pass.set_index_buffer(self.buffer(&mesh.indices, BufferUsages::INDEX).slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(0..mesh.indices.len() as u32, 0, 0..1);
        }
        drop(pass);
        self.queue.submit([encoder.finish()]);
    }

    fn buffer(&self, values: &[impl bytemuck::Pod], usage: BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer_init(&BufferInitDescriptor {
            label: None,
            contents: bytemuck::cast_slice(values),
            usage,
        })
    }
}

fn pipeline(device: &wgpu::Device, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
    let module = &device.create_shader_module(wgpu::include_wgsl!("painter.wgsl"));
    let buffers = &[Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4],
    })];
    let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
    let targets = &[Some(wgpu::ColorTargetState { blend, ..format.into() })];
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("interface"),
        layout: None,
        vertex: wgpu::VertexState { module, entry_point: None, compilation_options: Default::default(), buffers },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets,
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}

/// An image that can be written, drawn to in either colour space, and shown.
pub fn texture(device: &wgpu::Device, [width, height]: [u32; 2]) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: Some("interface"),
        size: wgpu::Extent3d { width, height, ..Default::default() },
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        view_formats: &[FORMAT.add_srgb_suffix()],
        usage: TextureUsages::COPY_DST | TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING,
        mip_level_count: 1,
        sample_count: 1,
        texture_binding_view_dimension: None,
    })
}
