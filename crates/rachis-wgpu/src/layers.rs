//! Outlines and fades. An item with either is first drawn alone, into textures that are reused from frame to frame.

use crate::Result;
use crate::gpu::{Gpu, TEXTURE_BINDING, clearing_pass, texture_descriptor};
use crate::pipeline::{Module, Variant, sum};
use crate::plan::{Bindings, Plan};
use crate::streams::Streams;
use bytemuck::{Pod, Zeroable};
use rachis::glam::{UVec2, Vec2};
use wgpu::BindingResource::TextureView;
use wgpu::BlendFactor::{One, Src, Zero};

/// Textures grow in steps of this many pixels, so that an animation soon stops outgrowing them.
const SIZE_STEP: u32 = 128;
/// A layer is freed when it has been too large, or unused, for this many frames.
const IDLE_FRAMES: u32 = 300;

/// The uniforms of `effects.wgsl`, which explains them.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub(crate) struct Effect {
    pub corners: [[f32; 2]; 2],
    pub depth_plane: [f32; 3],
    pub opacity: f32,
    pub outline_color: [f32; 4],
    pub size: [f32; 2],
    pub outline_width: f32,
    pub padding: f32,
}

pub(crate) struct Layers {
    layout: wgpu::BindGroupLayout,
    find_crossings: wgpu::RenderPipeline,
    outline: wgpu::RenderPipeline,
    fade: [wgpu::RenderPipeline; 2],
    /// Those in use come first.
    pool: Vec<Layer>,
    used: usize,
}

/// The textures of one item.
pub(crate) struct Layer {
    size: UVec2,
    over_clear: wgpu::TextureView,
    over_white: wgpu::TextureView,
    crossings: wgpu::TextureView,
    all: wgpu::BindGroup,
    /// Leaves out `crossings`, for the pass that writes it.
    art_only: wgpu::BindGroup,
    idle_frames: u32,
    effect: Effect,
    effect_offset: u32,
    /// Draws the item's art.
    pub plan: Plan,
}

impl Layers {
    pub fn new(gpu: &Gpu, streams: &Streams) -> Result<Self> {
        let layout = gpu.bind_group_layout("layers", &[TEXTURE_BINDING; 3]);
        let source = include_str!("shaders/effects.wgsl");
        let module = Module::new(gpu, "effects", source, &[&streams.uniform_layout, &layout])?;
        let pipeline = |vertex_entry, fragment_entry, blend, target| {
            module.pipeline(gpu, Variant { vertex_entry, fragment_entry, buffers: &[], constants: &[], blend, target })
        };
        let composite =
            |entry, color| pipeline("cover_item", entry, Some(wgpu::BlendState { color, alpha: color }), gpu.target);
        Ok(Self {
            find_crossings: pipeline("cover_viewport", "find_crossings", None, gpu.target.for_layers())?,
            outline: composite("outline", wgpu::BlendComponent::OVER)?,
            fade: [composite("fade_passed", sum(Zero, Src))?, composite("fade_added", sum(One, One))?],
            layout,
            pool: Vec::new(),
            used: 0,
        })
    }

    /// Frees all layers for a new frame.
    pub fn rewind(&mut self) {
        self.used = 0;
        self.pool.retain_mut(|layer| {
            layer.plan.clear();
            layer.idle_frames += 1;
            layer.idle_frames <= IDLE_FRAMES
        });
    }

    /// Takes a layer for an item, and adds the draw calls that put its outline or faded picture on the target.
    pub fn add(&mut self, gpu: &Gpu, streams: &mut Streams, effect: Effect, plan: &mut Plan) -> Result<&mut Layer> {
        let needed = Vec2::from(effect.size).as_uvec2();
        let free = (self.used..self.pool.len()).filter(|&at| self.pool[at].size.cmpge(needed).all());
        let smallest = free.min_by_key(|&at| self.pool[at].size.element_product()).unwrap_or(self.pool.len());
        if smallest == self.pool.len() {
            self.pool.push(gpu.checked("a layer for an outline or a fade", || Layer::new(gpu, &self.layout, needed))?);
        }
        self.pool.swap(self.used, smallest);
        let layer = &mut self.pool[self.used];
        self.used += 1;
        if layer.size.cmple((needed + SIZE_STEP) * 2).all() {
            layer.idle_frames = 0;
        }
        (layer.effect, layer.effect_offset) = (effect, streams.push_uniforms(&effect));
        for pipeline in if effect.opacity < 1.0 { &self.fade } else { std::slice::from_ref(&self.outline) } {
            plan.rectangle(layer.bindings(pipeline, &layer.all));
        }
        Ok(layer)
    }

    /// Records the passes that fill the layers.
    pub fn record(&self, encoder: &mut wgpu::CommandEncoder, streams: &Streams) {
        for layer in &self.pool[..self.used] {
            let mut fill = |view, color, plan: &Plan| {
                let (mut pass, [width, height]) = (clearing_pass(encoder, view, None, color), layer.effect.size);
                pass.set_viewport(0.0, 0.0, width, height, 0.0, 1.0);
                plan.record(&mut pass, streams, |_, _, _| {});
            };
            fill(&layer.over_clear, wgpu::Color::TRANSPARENT, &layer.plan);
            if layer.effect.opacity < 1.0 {
                fill(&layer.over_white, wgpu::Color::WHITE, &layer.plan);
            }
            if layer.effect.outline_width > 0.0 {
                let mut plan = Plan::default();
                plan.rectangle(layer.bindings(&self.find_crossings, &layer.art_only));
                fill(&layer.crossings, wgpu::Color::TRANSPARENT, &plan);
            }
        }
    }

    pub fn count(&self) -> usize {
        self.pool.len()
    }
}

impl Layer {
    fn new(gpu: &Gpu, layout: &wgpu::BindGroupLayout, needed: UVec2) -> Self {
        let size = needed.map(|side| side.next_multiple_of(SIZE_STEP).min(gpu.limits.max_texture_dimension_2d));
        let descriptor = texture_descriptor("layer", size.into(), gpu.target.for_layers().format);
        let [over_clear, over_white, crossings] =
            [(); 3].map(|()| gpu.maker().create_texture(&descriptor).create_view(&Default::default()));
        Self {
            all: gpu.bind_group(layout, [&over_clear, &over_white, &crossings].map(TextureView)),
            art_only: gpu.bind_group(layout, [&over_clear; 3].map(TextureView)),
            size,
            over_clear,
            over_white,
            crossings,
            idle_frames: 0,
            effect: Effect::default(),
            effect_offset: 0,
            plan: Plan::default(),
        }
    }

    fn bindings(&self, pipeline: &wgpu::RenderPipeline, textures: &wgpu::BindGroup) -> Bindings {
        let (pipeline, textures) = (pipeline.clone(), textures.clone());
        Bindings { pipeline, uniforms: self.effect_offset, textures, material: None }
    }
}
