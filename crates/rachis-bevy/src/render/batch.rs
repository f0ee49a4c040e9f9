//! Turns each view's sorted layers into draw calls.

use super::draw::DrawSpines;
use super::frame::{Frame, Ink, Paint};
use super::material::Materials;
use super::pages::PageBindings;
use super::phase::{Phase, layer_of};
use super::pipeline::{PipelineKey, Program, SpinePipeline, Target};
use bevy::core_pipeline::tonemapping::{Tonemapping, TonemappingLuts, get_lut_bindings};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::render::camera::ExtractedCamera;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_phase::{DrawFunctions, ViewSortedRenderPhases};
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::texture::{FallbackImage, GpuImage};
use bevy::render::view::{ExtractedView, ViewUniforms};
use bytemuck::NoUninit;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

/// How many draw calls the characters took in the last rendered frame, over all cameras.
#[derive(Resource, Clone, Debug, Default)]
pub struct SpineDrawCalls(Arc<AtomicUsize>);

impl SpineDrawCalls {
    /// The number. It leaves out what still waits for an image, a material or a shader.
    pub fn get(&self) -> usize {
        self.0.load(Ordering::Relaxed)
    }
}

/// The frame's draw calls, for all views.
#[derive(Resource)]
pub(super) struct Batches {
    pub indices: RawBufferVec<u32>,
    pub groups: Vec<Group>,
    pub calls: Vec<Call>,
}

/// Layers with nothing else between them. The first one's item draws them all.
pub(super) struct Group {
    pub view: BindGroup,
    /// In [`Batches::calls`].
    pub calls: Range<usize>,
}

pub(super) struct Call {
    pub paint: Paint,
    pub pipeline: RenderPipeline,
    pub page: BindGroup,
    pub material: Option<BindGroup>,
    /// In [`Batches::indices`].
    pub indices: Range<u32>,
}

impl Default for Batches {
    fn default() -> Self {
        Self { indices: RawBufferVec::new(BufferUsages::INDEX), groups: Vec::new(), calls: Vec::new() }
    }
}

pub(super) fn start(mut batches: ResMut<Batches>, mut pages: PageBindings) {
    batches.indices.clear();
    batches.groups.clear();
    batches.calls.clear();
    pages.forget_stale();
}

type View<'a> = (&'a ExtractedView, &'a ExtractedCamera, &'a Msaa, Option<&'a Tonemapping>);

pub(super) fn batch_phase<P: Phase>(
    frame: Res<Frame>,
    mut batches: ResMut<Batches>,
    mut binder: Binder,
    draw_functions: Res<DrawFunctions<P>>,
    mut phases: ResMut<ViewSortedRenderPhases<P>>,
    views: Query<View>,
) {
    let draw_spines = draw_functions.read().id::<DrawSpines>();
    for (view, camera, msaa, tonemapping) in views.iter().filter(|_| !frame.layers.is_empty()) {
        let Some(phase) = phases.get_mut(&view.retained_view_entity) else { continue };
        let target = Target::new(view, camera, *msaa, P::DEPTH_FORMAT, tonemapping.copied());
        let Some(view) = binder.view(&target) else { continue };
        let mut place = 0;
        while place < phase.items.len() {
            let layers = phase.items[place..].values().map_while(|item| layer_of(item, draw_spines));
            let count = layers.clone().count();
            if count > 0 {
                // Bevy skips as many items as the range is long, and leaves the meaning of its start to us.
                let group = batches.groups.len() as u32;
                let calls = batches.add_calls(&frame, layers, |paint| binder.call(paint, target));
                batches.groups.push(Group { view: view.clone(), calls });
                *phase.items[place].batch_range_mut() = group..group + count as u32;
            }
            place += count.max(1);
        }
    }
}

impl Batches {
    fn add_calls(
        &mut self,
        frame: &Frame,
        layers: impl Iterator<Item = usize>,
        mut new_call: impl FnMut(&Paint) -> Option<Call>,
    ) -> Range<usize> {
        let first = self.calls.len();
        for run in layers.flat_map(|layer| &frame.runs[frame.layers[layer].runs.clone()]) {
            if self.calls[first..].last().is_none_or(|last| last.paint != run.paint) {
                let (Some(call), start) = (new_call(&run.paint), self.indices.len() as u32) else { continue };
                self.calls.push(Call { indices: start..start, ..call });
            }
            self.indices.values_mut().extend_from_slice(&frame.indices[run.indices.clone()]);
            self.calls.last_mut().into_iter().for_each(|call| call.indices.end = self.indices.len() as u32);
        }
        first..self.calls.len()
    }
}

/// Finds the GPU objects that a draw call needs.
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

impl Binder<'_> {
    fn view(&self, target: &Target) -> Option<BindGroup> {
        let (lut, lut_sampler) = get_lut_bindings(&self.images, &self.luts, &target.tonemapping, &self.fallback);
        let entries = BindGroupEntries::sequential((self.view_uniforms.uniforms.binding()?, lut, lut_sampler));
        let layout = self.cache.get_bind_group_layout(&self.pipeline.view_layout);
        Some(self.device.create_bind_group("spine_view", &layout, &entries))
    }

    /// A call with no indices yet; none while its image, material or shader is not ready.
    fn call(&mut self, paint: &Paint, target: Target) -> Option<Call> {
        let (program, material) = match paint.ink {
            Ink::Outline { .. } => (Program::Outline, None),
            Ink::Art { material: None, blend } => (Program::Art { custom: None, blend }, None),
            Ink::Art { material: Some(id), blend } => {
                let (shading, bind_group) = self.materials.get(&id)?.clone();
                (Program::Art { custom: Some(shading), blend }, Some(bind_group))
            }
        };
        let pipeline = self.pipelines.specialize(&self.cache, &self.pipeline, PipelineKey { target, program });
        let pipeline = self.cache.get_render_pipeline(pipeline)?.clone();
        Some(Call { paint: paint.clone(), pipeline, page: self.pages.get(paint.page)?, material, indices: 0..0 })
    }
}

pub(super) fn upload(
    mut frame: ResMut<Frame>,
    mut batches: ResMut<Batches>,
    draw_calls: Res<SpineDrawCalls>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
) {
    let fits = write(&mut frame.vertices, &device, &queue)
        && write(&mut frame.stamps, &device, &queue)
        && write(&mut batches.indices, &device, &queue);
    if !fits {
        error_once!("the visible skeletons do not fit into the largest buffer of this GPU, so none are drawn");
        batches.groups.clear();
        batches.calls.clear();
    }
    draw_calls.0.store(batches.calls.len(), Ordering::Relaxed);
}

/// Grows the buffer in large steps, since clipping changes the count in every frame. Returns whether the values fit.
fn write<T: NoUninit>(buffer: &mut RawBufferVec<T>, device: &RenderDevice, queue: &RenderQueue) -> bool {
    let most = usize::try_from(device.limits().max_buffer_size).unwrap_or(usize::MAX) / size_of::<T>();
    let fits = buffer.len() <= most;
    if fits {
        buffer.reserve(buffer.len().next_power_of_two().min(most), device);
        buffer.write_buffer(device, queue);
    }
    fits
}
