//! The texture that holds the frame's silhouettes, and the pass that draws them.

use super::Outlines;
use crate::render::pipeline::SpinePipeline;
use crate::render::triangles::{Triangles, Vertex};
use bevy::asset::load_embedded_asset;
use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};

const FORMAT: TextureFormat = TextureFormat::R8Unorm;

pub(super) struct Mask {
    pub size: UVec2,
    pub bind_group: BindGroup,
    view: TextureView,
}

impl Mask {
    /// It is bound as a page is.
    pub fn new(size: UVec2, device: &RenderDevice, page_layout: &BindGroupLayout) -> Self {
        let texture = device.create_texture(&TextureDescriptor {
            label: Some("spine_mask"),
            size: Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: TextureDimension::D2,
            format: FORMAT,
            usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        });
        let view = texture.create_view(&default());
        let smooth = SamplerDescriptor { mag_filter: FilterMode::Linear, min_filter: FilterMode::Linear, ..default() };
        let sampler = device.create_sampler(&smooth);
        let entries = BindGroupEntries::sequential((&view, &sampler));
        Self { size, bind_group: device.create_bind_group("spine_mask", page_layout, &entries), view }
    }
}

#[derive(Resource)]
pub(in crate::render) struct MaskPipeline(CachedRenderPipelineId);

impl FromWorld for MaskPipeline {
    fn from_world(world: &mut World) -> Self {
        let shader = load_embedded_asset!(world.resource::<AssetServer>(), "mask.wgsl");
        let target = ColorTargetState { blend: Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING), ..FORMAT.into() };
        Self(world.resource::<PipelineCache>().queue_render_pipeline(RenderPipelineDescriptor {
            label: Some("spine_mask".into()),
            layout: vec![world.resource::<SpinePipeline>().page_layout.clone()],
            vertex: VertexState { shader: shader.clone(), buffers: vec![Vertex::layout()], ..default() },
            fragment: Some(FragmentState { shader, targets: vec![Some(target)], ..default() }),
            ..default()
        }))
    }
}

/// The pass belongs to no camera, and is submitted before any of theirs.
pub(in crate::render) fn draw_mask(
    outlines: Res<Outlines>,
    triangles: Res<Triangles>,
    pipeline: Res<MaskPipeline>,
    cache: Res<PipelineCache>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
) {
    let ready = (&outlines.mask, cache.get_render_pipeline(pipeline.0), triangles.buffers());
    let (Some(mask), Some(pipeline), Some((vertices, indices))) = ready else { return };
    let mut encoder = device.create_command_encoder(&default());
    let target =
        RenderPassColorAttachment { view: &mask.view, depth_slice: None, resolve_target: None, ops: default() };
    let descriptor =
        RenderPassDescriptor { label: Some("spine_mask"), color_attachments: &[Some(target)], ..default() };
    let mut pass = encoder.begin_render_pass(&descriptor);
    pass.set_pipeline(pipeline);
    pass.set_vertex_buffer(0, *vertices.slice(..));
    pass.set_index_buffer(*indices.slice(..), IndexFormat::Uint32);
    for (page, indices) in &outlines.calls {
        pass.set_bind_group(0, &**page, &[]);
        pass.draw_indexed(indices.clone(), 0, 0..1);
    }
    drop(pass);
    queue.submit([encoder.finish()]);
}
