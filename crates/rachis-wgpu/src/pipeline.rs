//! Render pipelines, and the blend states of the blend modes.

use crate::gpu::{Gpu, answer};
use crate::{Error, Result, Target};
use rachis::geometry::{BlendFactor, BlendFactors};

/// A compiled shader and the layout of its bindings.
pub(crate) struct Module {
    name: String,
    module: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
}

/// What sets one pipeline of a module apart from the others.
pub(crate) struct Variant<'a> {
    pub vertex_entry: &'a str,
    pub fragment_entry: &'a str,
    pub buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    pub constants: &'a [(&'a str, f64)],
    pub blend: Option<wgpu::BlendState>,
    pub target: Target,
}

impl Module {
    pub fn new(gpu: &Gpu, name: &str, source: &str, groups: &[&wgpu::BindGroupLayout]) -> Result<Self> {
        let (label, source, what) = (Some(name), wgpu::ShaderSource::Wgsl(source.into()), describe(name));
        let bind_group_layouts = &groups.iter().copied().map(Some).collect::<Vec<_>>();
        let layout = wgpu::PipelineLayoutDescriptor { label, bind_group_layouts, immediate_size: 0 };
        let mut messages = Vec::new();
        let made = gpu.checked(&what, || {
            let module = gpu.maker().create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
            messages = answer(module.get_compilation_info()).map_or(Vec::new(), |info| info.messages);
            Self { name: name.into(), module, layout: gpu.maker().create_pipeline_layout(&layout) }
        });
        // The device's error says only that compiling failed. The compiler's says where and why.
        match messages.iter().find(|message| message.message_type == wgpu::CompilationMessageType::Error) {
            Some(error) => Err(Error::Refused { what, message: error.message.trim().into() }),
            None => made,
        }
    }

    pub fn pipeline(&self, gpu: &Gpu, variant: Variant) -> Result<wgpu::RenderPipeline> {
        gpu.checked(&describe(&self.name), || self.create_pipeline(gpu, variant))
    }

    fn create_pipeline(&self, gpu: &Gpu, variant: Variant) -> wgpu::RenderPipeline {
        let Variant { vertex_entry, fragment_entry, buffers, constants, blend, target } = variant;
        let options = wgpu::PipelineCompilationOptions { constants, ..Default::default() };
        let color = wgpu::ColorTargetState { format: target.format, blend, write_mask: wgpu::ColorWrites::ALL };
        gpu.maker().create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(&self.name),
            layout: Some(&self.layout),
            vertex: wgpu::VertexState {
                module: &self.module,
                entry_point: Some(vertex_entry),
                compilation_options: options.clone(),
                buffers,
            },
            fragment: Some(wgpu::FragmentState {
                module: &self.module,
                entry_point: Some(fragment_entry),
                compilation_options: options,
                targets: &[Some(color)],
            }),
            primitive: wgpu::PrimitiveState::default(),
            depth_stencil: target.depth.map(|depth| wgpu::DepthStencilState {
                format: depth.format,
                depth_write_enabled: Some(false),
                depth_compare: Some(depth.compare),
                stencil: wgpu::StencilState::default(),
                bias: wgpu::DepthBiasState::default(),
            }),
            multisample: wgpu::MultisampleState { count: target.samples, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }
}

/// How errors name a shader.
pub(crate) fn describe(name: &str) -> String {
    format!("shader \"{name}\"")
}

/// Adds the fragment and what is beneath, each times its factor.
pub(crate) fn sum(src_factor: wgpu::BlendFactor, dst_factor: wgpu::BlendFactor) -> wgpu::BlendComponent {
    wgpu::BlendComponent { src_factor, dst_factor, operation: wgpu::BlendOperation::Add }
}

pub(crate) fn blend_state(factors: BlendFactors) -> wgpu::BlendState {
    let factor = |factor| match factor {
        BlendFactor::One => wgpu::BlendFactor::One,
        BlendFactor::DestinationColor => wgpu::BlendFactor::Dst,
        BlendFactor::OneMinusSourceColor => wgpu::BlendFactor::OneMinusSrc,
        BlendFactor::OneMinusSourceAlpha => wgpu::BlendFactor::OneMinusSrcAlpha,
    };
    wgpu::BlendState {
        color: sum(factor(factors.source_color), factor(factors.destination_color)),
        alpha: sum(factor(factors.source_alpha), factor(factors.destination_alpha)),
    }
}
