//! The render pipelines: one for each kind of camera, material and blend mode in use.

use super::material::Shading;
use super::outline::Corner;
use super::triangles::Vertex;
use bevy::asset::load_embedded_asset;
use bevy::camera::CompositingSpace;
use bevy::core_pipeline::tonemapping::{Tonemapping, get_lut_bind_group_layout_entries};
use bevy::prelude::*;
use bevy::render::camera::ExtractedCamera;
use bevy::render::render_resource::binding_types::{sampler, texture_2d, uniform_buffer};
use bevy::render::render_resource::*;
use bevy::render::view::{ExtractedView, ViewUniform};
use bevy::shader::ShaderDefVal;
use rachis::{BlendMode, geometry};

#[derive(Resource)]
pub(super) struct SpinePipeline {
    pub view_layout: BindGroupLayoutDescriptor,
    pub page_layout: BindGroupLayoutDescriptor,
    default_shader: Handle<Shader>,
    outline_shader: Handle<Shader>,
}

impl FromWorld for SpinePipeline {
    fn from_world(world: &mut World) -> Self {
        let [lut, lut_sampler] = get_lut_bind_group_layout_entries();
        let view = (uniform_buffer::<ViewUniform>(true), lut, lut_sampler);
        let page = (texture_2d(TextureSampleType::Float { filterable: true }), sampler(SamplerBindingType::Filtering));
        let (stages, server) = (ShaderStages::VERTEX_FRAGMENT, world.resource::<AssetServer>());
        Self {
            view_layout: BindGroupLayoutDescriptor::new(
                "spine_view",
                &BindGroupLayoutEntries::sequential(stages, view),
            ),
            page_layout: BindGroupLayoutDescriptor::new(
                "spine_page",
                &BindGroupLayoutEntries::sequential(stages, page),
            ),
            default_shader: load_embedded_asset!(server, "default.wgsl"),
            outline_shader: load_embedded_asset!(server, "outline/band.wgsl"),
        }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct PipelineKey {
    pub target: Target,
    pub program: Program,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Program {
    Art { custom: Option<Shading>, blend: BlendMode },
    Outline,
}

/// What a camera asks of a pipeline.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Target {
    format: TextureFormat,
    depth_format: Option<TextureFormat>,
    msaa: Msaa,
    space: Option<CompositingSpace>,
    /// What the shader must do itself. An HDR camera does it in a later pass.
    pub tonemapping: Tonemapping,
}

impl Target {
    pub fn new(
        view: &ExtractedView,
        camera: &ExtractedCamera,
        msaa: Msaa,
        depth_format: Option<TextureFormat>,
        tonemapping: Option<Tonemapping>,
    ) -> Self {
        Self {
            format: view.target_format,
            depth_format,
            msaa: depth_format.map_or(Msaa::Off, |_| msaa),
            space: camera.compositing_space,
            tonemapping: tonemapping.filter(|_| !camera.hdr && depth_format.is_some()).unwrap_or(Tonemapping::None),
        }
    }

    fn shader_defs(self) -> Vec<ShaderDefVal> {
        let method = match self.tonemapping {
            Tonemapping::None => "NONE",
            Tonemapping::Reinhard => "REINHARD",
            Tonemapping::ReinhardLuminance => "REINHARD_LUMINANCE",
            Tonemapping::AcesFitted => "ACES_FITTED",
            Tonemapping::AgX => "AGX",
            Tonemapping::SomewhatBoringDisplayTransform => "SOMEWHAT_BORING_DISPLAY_TRANSFORM",
            Tonemapping::TonyMcMapface => "TONY_MC_MAPFACE",
            Tonemapping::BlenderFilmic => "BLENDER_FILMIC",
            Tonemapping::KhronosPbrNeutral => "PBR_NEUTRAL",
        };
        let switches = [
            ("TONEMAP_IN_SHADER", self.tonemapping != Tonemapping::None),
            ("IN_UI", self.depth_format.is_none()),
            ("SRGB_OUTPUT", self.space == Some(CompositingSpace::Srgb)),
            ("OKLAB_OUTPUT", self.space == Some(CompositingSpace::Oklab)),
        ];
        let mut defs = vec![
            format!("TONEMAP_METHOD_{method}").into(),
            ShaderDefVal::UInt("TONEMAPPING_LUT_TEXTURE_BINDING_INDEX".into(), 1),
            ShaderDefVal::UInt("TONEMAPPING_LUT_SAMPLER_BINDING_INDEX".into(), 2),
        ];
        defs.extend(switches.into_iter().filter(|&(_, on)| on).map(|(name, _)| name.into()));
        defs
    }
}

impl SpecializedRenderPipeline for SpinePipeline {
    type Key = PipelineKey;

    fn specialize(&self, PipelineKey { target, program }: PipelineKey) -> RenderPipelineDescriptor {
        let (built_in, vertices, custom, mode) = match &program {
            Program::Art { custom, blend } => (&self.default_shader, Vertex::layout(), custom.as_ref(), *blend),
            Program::Outline => (&self.outline_shader, Corner::layout(), None, BlendMode::Normal),
        };
        let mut shader_defs = target.shader_defs();
        shader_defs.push(format!("BLEND_{mode:?}").to_uppercase().into());
        let layouts = [&self.view_layout, &self.page_layout].into_iter().chain(custom.map(|custom| &custom.layout));
        let blend = custom.and_then(|custom| custom.blend).unwrap_or(blend_state(mode));
        RenderPipelineDescriptor {
            label: Some("spine".into()),
            layout: layouts.cloned().collect(),
            vertex: VertexState {
                shader: custom.and_then(|custom| custom.vertex.as_ref()).unwrap_or(built_in).clone(),
                shader_defs: shader_defs.clone(),
                entry_point: Some("vertex".into()),
                buffers: vec![vertices],
            },
            fragment: Some(FragmentState {
                shader: custom.and_then(|custom| custom.fragment.as_ref()).unwrap_or(built_in).clone(),
                shader_defs,
                entry_point: Some("fragment".into()),
                targets: vec![Some(ColorTargetState { blend: Some(blend), ..target.format.into() })],
            }),
            // Slots lie in one plane, so they are hidden by what is nearer but must not hide each other.
            depth_stencil: target.depth_format.map(|format| DepthStencilState {
                format,
                depth_write_enabled: Some(false),
                depth_compare: Some(CompareFunction::GreaterEqual),
                stencil: default(),
                bias: default(),
            }),
            multisample: MultisampleState { count: target.msaa.samples(), ..default() },
            ..default()
        }
    }
}

fn blend_state(mode: BlendMode) -> BlendState {
    let factor = |factor| match factor {
        geometry::BlendFactor::One => BlendFactor::One,
        geometry::BlendFactor::DestinationColor => BlendFactor::Dst,
        geometry::BlendFactor::OneMinusSourceColor => BlendFactor::OneMinusSrc,
        geometry::BlendFactor::OneMinusSourceAlpha => BlendFactor::OneMinusSrcAlpha,
    };
    let sum = |source, destination| BlendComponent {
        src_factor: factor(source),
        dst_factor: factor(destination),
        operation: BlendOperation::Add,
    };
    let factors = mode.factors();
    BlendState {
        color: sum(factors.source_color, factors.destination_color),
        alpha: sum(factors.source_alpha, factors.destination_alpha),
    }
}
