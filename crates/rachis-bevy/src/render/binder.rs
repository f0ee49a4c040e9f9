//! Finds the GPU objects that a draw call needs.

use super::material::Materials;
use super::pages::{PageBindings, PageKey};
use super::pipeline::{PipelineKey, Program, SpinePipeline, Target};
use bevy::asset::UntypedAssetId;
use bevy::core_pipeline::tonemapping::{TonemappingLuts, get_lut_bindings};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::*;
use bevy::render::renderer::RenderDevice;
use bevy::render::texture::{FallbackImage, GpuImage};
use bevy::render::view::ViewUniforms;
use rachis::{Batch, BlendMode};

/// What two batches must have in common in order to share a draw call.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Paint {
    page: PageKey,
    /// None is the built-in one.
    material: Option<UntypedAssetId>,
    blend: BlendMode,
}

impl Paint {
    pub fn of(batch: &Batch) -> Self {
        let material = batch.material.data::<UntypedHandle>().map(UntypedHandle::id);
        Self { page: PageKey::of(&batch.texture), material, blend: batch.blend }
    }
}

/// A paint on the GPU.
pub(super) struct Brush {
    pub pipeline: RenderPipeline,
    pub page: BindGroup,
    pub material: Option<BindGroup>,
}

#[derive(SystemParam)]
pub(super) struct Binder<'w> {
    device: Res<'w, RenderDevice>,
    cache: Res<'w, PipelineCache>,
    pipeline: Res<'w, SpinePipeline>,
    pipelines: ResMut<'w, SpecializedRenderPipelines<SpinePipeline>>,
    pages: PageBindings<'w>,
    materials: Res<'w, Materials>,
    view_uniforms: Res<'w, ViewUniforms>,
    images: Res<'w, RenderAssets<GpuImage>>,
    luts: Res<'w, TonemappingLuts>,
    fallback: Res<'w, FallbackImage>,
}

/// Each of these gives none while an image, a material or a shader is not ready.
impl Binder<'_> {
    pub fn view(&self, target: &Target) -> Option<BindGroup> {
        let (lut, lut_sampler) = get_lut_bindings(&self.images, &self.luts, &target.tonemapping, &self.fallback);
        let entries = BindGroupEntries::sequential((self.view_uniforms.uniforms.binding()?, lut, lut_sampler));
        let layout = self.cache.get_bind_group_layout(&self.pipeline.view_layout);
        Some(self.device.create_bind_group("spine_view", &layout, &entries))
    }

    pub fn brush(&mut self, paint: Paint, target: Target) -> Option<Brush> {
        let (custom, material) = match paint.material {
            Some(id) => Some(self.materials.get(&id)?.clone()).unzip(),
            None => (None, None),
        };
        let pipeline = self.pipeline(Program::Art { custom, blend: paint.blend }, target)?;
        Some(Brush { pipeline, page: self.pages.get(paint.page)?, material })
    }

    pub fn pipeline(&mut self, program: Program, target: Target) -> Option<RenderPipeline> {
        let pipeline = self.pipelines.specialize(&self.cache, &self.pipeline, PipelineKey { target, program });
        self.cache.get_render_pipeline(pipeline).cloned()
    }
}
