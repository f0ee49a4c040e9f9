//! The GPU's side of materials: their pipelines and uniform buffers, kept while the materials live.

use crate::gpu::{Gpu, uniform_binding};
use crate::material::Shading;
use crate::pipeline::{Module, Variant, blend_state, describe};
use crate::streams::VERTEX_LAYOUT;
use crate::{ColorSpace, Error, Result, Shader};
use rachis::geometry::WeakHandle;
use rachis::{BlendMode, Material};
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::{Arc, Weak};

/// What a shader needs a separate pipeline for.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Usage {
    pub blend: BlendMode,
    pub in_layer: bool,
    pub encode_page: bool,
}

pub(crate) struct Programs {
    /// The layouts of the camera and the page.
    groups: [wgpu::BindGroupLayout; 2],
    default: Program,
    /// By the shader's address, which the weak pointer keeps from being reused.
    custom: HashMap<usize, (Weak<Shader>, Program)>,
    uniforms: HashMap<WeakHandle, Uniforms>,
}

struct Program {
    shader: Shader,
    module: Module,
    uniform_layout: wgpu::BindGroupLayout,
    uniform_size: usize,
    pipelines: Vec<(Usage, wgpu::RenderPipeline)>,
}

struct Uniforms {
    buffer: wgpu::Buffer,
    group: wgpu::BindGroup,
    /// What the buffer holds.
    bytes: Vec<u8>,
}

impl Programs {
    /// Also makes the commonest pipeline, so that a target that cannot be drawn to is reported at once.
    pub fn new(gpu: &Gpu, groups: [wgpu::BindGroupLayout; 2]) -> Result<Self> {
        let mut default = Program::new(gpu, Shader::new("default", include_str!("shaders/default.wgsl")), 0, &groups)?;
        default.pipeline(gpu, Usage::default())?;
        Ok(Self { groups, default, custom: HashMap::new(), uniforms: HashMap::new() })
    }

    /// A material's pipeline, and the bind group of its uniforms, which are brought up to date.
    pub fn get(
        &mut self,
        gpu: &Gpu,
        material: &Material,
        usage: Usage,
    ) -> Result<(&wgpu::RenderPipeline, Option<&wgpu::BindGroup>)> {
        if material.data::<()>().is_some() {
            return Ok((self.default.pipeline(gpu, usage)?, None));
        }
        let shading: &Shading = material.data().ok_or(Error::ForeignMaterial)?;
        let (shader, bytes) = (&shading.shader, shading.uniforms());
        let (_, program) = match self.custom.entry(Arc::as_ptr(shader).addr()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                new.insert((Arc::downgrade(shader), Program::new(gpu, (**shader).clone(), bytes.len(), &self.groups)?))
            }
        };
        let uniforms = match self.uniforms.entry(material.downgrade()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(program.uniforms(gpu)?),
        };
        if uniforms.bytes[..bytes.len()] != **bytes {
            uniforms.bytes[..bytes.len()].copy_from_slice(&bytes);
            gpu.queue.write_buffer(&uniforms.buffer, 0, &uniforms.bytes);
        }
        Ok((program.pipeline(gpu, usage)?, Some(&uniforms.group).filter(|_| !bytes.is_empty())))
    }

    /// Frees what belongs to materials that nothing uses any more.
    pub fn collect(&mut self) {
        self.uniforms.retain(|material, _| material.is_alive());
        self.custom.retain(|_, (shader, _)| shader.strong_count() > 0);
    }

    pub fn material_count(&self) -> usize {
        self.uniforms.len()
    }
}

impl Program {
    /// A shader without uniforms has no third bind group.
    fn new(gpu: &Gpu, shader: Shader, uniform_size: usize, [view, page]: &[wgpu::BindGroupLayout; 2]) -> Result<Self> {
        // The prelude comes last, so that an error's line numbers are those of the material's own source.
        let source = format!("{}\n{}", shader.source, include_str!("shaders/prelude.wgsl"));
        let padded_size = uniform_size.max(1).next_multiple_of(16);
        let uniform_layout = gpu.bind_group_layout(&shader.name, &[uniform_binding(padded_size, false)]);
        let groups: &[_] = if uniform_size == 0 { &[view, page] } else { &[view, page, &uniform_layout] };
        let module = Module::new(gpu, &shader.name, &source, groups)?;
        Ok(Self { shader, module, uniform_layout, uniform_size: padded_size, pipelines: Vec::new() })
    }

    fn uniforms(&self, gpu: &Gpu) -> Result<Uniforms> {
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
        let buffer = gpu.buffer("material uniforms", self.uniform_size as u64, usage)?;
        let bind = || gpu.bind_group(&self.uniform_layout, [buffer.as_entire_binding()]);
        let group = gpu.checked(&describe(&self.shader.name), bind)?;
        Ok(Uniforms { buffer, group, bytes: vec![0; self.uniform_size] })
    }

    fn pipeline(&mut self, gpu: &Gpu, usage: Usage) -> Result<&wgpu::RenderPipeline> {
        let position = self.pipelines.iter().position(|(known, _)| *known == usage).unwrap_or(self.pipelines.len());
        if position == self.pipelines.len() {
            self.pipelines.push((usage, self.specialize(gpu, usage)?));
        }
        Ok(&self.pipelines[position].1)
    }

    fn specialize(&self, gpu: &Gpu, usage: Usage) -> Result<wgpu::RenderPipeline> {
        let factors = usage.blend.factors();
        let constants = [
            ("SOURCE_COLOR", factors.source_color as u8),
            ("DESTINATION_COLOR", factors.destination_color as u8),
            ("SOURCE_ALPHA", factors.source_alpha as u8),
            ("DESTINATION_ALPHA", factors.destination_alpha as u8),
            ("GAMMA", (gpu.target.color_space == ColorSpace::Gamma).into()),
            ("ENCODE_PAGE", usage.encode_page.into()),
        ];
        let variant = Variant {
            vertex_entry: self.shader.vertex_entry.as_deref().unwrap_or("default_vertex"),
            fragment_entry: "fragment",
            buffers: &VERTEX_LAYOUT,
            constants: &constants.map(|(name, value)| (name, value.into())),
            blend: self.shader.blend.or(Some(blend_state(factors))),
            target: if usage.in_layer { gpu.target.for_layers() } else { gpu.target },
        };
        self.module.pipeline(gpu, variant)
    }
}
