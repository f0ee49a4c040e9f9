//! Turns each view's sorted layers into draw calls.

use super::binder::{Binder, Brush, Paint};
use super::draw::DrawSpines;
use super::frame::Frame;
use super::outline::Outlines;
use super::pages::PageBindings;
use super::phase::{Phase, layer_of};
use super::pipeline::{Program, Target};
use super::triangles::Triangles;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::render::camera::ExtractedCamera;
use bevy::render::render_phase::{DrawFunctions, ViewSortedRenderPhases};
use bevy::render::render_resource::{BindGroup, RenderPipeline};
use bevy::render::view::{ExtractedView, ViewUniformOffset};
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
#[derive(Resource, Default)]
pub(super) struct Batches {
    pub groups: Vec<Group>,
    pub calls: Vec<Call>,
}

/// Layers with nothing else between them. The first one's item draws them all.
pub(super) struct Group {
    pub view: BindGroup,
    pub view_offset: u32,
    /// In physical pixels of the target.
    pub viewport: URect,
    /// In [`Batches::calls`].
    pub calls: Range<usize>,
}

pub(super) struct Call {
    /// In physical pixels of the viewport.
    pub clip: Option<URect>,
    pub work: Work,
}

pub(super) enum Work {
    /// With indices of the [`Triangles`].
    Art { paint: Paint, brush: Brush, indices: Range<u32> },
    /// With vertices of the [`Outlines`].
    Outline { pipeline: RenderPipeline, corners: Range<u32> },
}

pub(super) fn start(mut batches: ResMut<Batches>, mut triangles: ResMut<Triangles>, mut pages: PageBindings) {
    batches.groups.clear();
    batches.calls.clear();
    triangles.clear();
    pages.forget_stale();
}

pub(super) fn count(batches: Res<Batches>, outlines: Res<Outlines>, draw_calls: Res<SpineDrawCalls>) {
    draw_calls.0.store(batches.calls.len() + outlines.mask_calls(), Ordering::Relaxed);
}

type View<'a> = (&'a ExtractedView, &'a ViewUniformOffset, &'a ExtractedCamera, &'a Msaa, Option<&'a Tonemapping>);

pub(super) fn batch_phase<P: Phase>(
    mut batcher: Batcher,
    draw_functions: Res<DrawFunctions<P>>,
    mut phases: ResMut<ViewSortedRenderPhases<P>>,
    views: Query<View>,
) {
    if batcher.frame.layers.is_empty() {
        return;
    }
    let draw_spines = draw_functions.read().id::<DrawSpines>();
    for (view, offset, camera, msaa, tonemapping) in &views {
        let Some(phase) = P::of_camera(&mut phases, view.retained_view_entity) else { continue };
        let target = Target::new(view, camera, *msaa, P::DEPTH_FORMAT, tonemapping.copied());
        let viewport = URect { min: view.viewport.xy(), max: view.viewport.xy() + view.viewport.zw() };
        let (mut place, mut bound) = (0, None);
        while place < phase.items.len() {
            let (first_call, mut count) = (batcher.batches.calls.len(), 0);
            for layer in phase.items[place..].values().map_while(|item| layer_of(item, draw_spines)) {
                batcher.add_layer(layer, first_call, view, target);
                count += 1;
            }
            if count > 0 {
                let Some(view) = bound.get_or_insert_with(|| batcher.binder.view(&target)).clone() else { break };
                // Bevy skips as many items as the range is long, and leaves the meaning of its start to us.
                let Batches { groups, calls } = &mut *batcher.batches;
                *phase.items[place].batch_range_mut() = groups.len() as u32..(groups.len() + count) as u32;
                groups.push(Group { view, view_offset: offset.offset, viewport, calls: first_call..calls.len() });
            }
            place += count.max(1);
        }
    }
}

#[derive(SystemParam)]
pub(super) struct Batcher<'w> {
    frame: ResMut<'w, Frame>,
    batches: ResMut<'w, Batches>,
    triangles: ResMut<'w, Triangles>,
    outlines: ResMut<'w, Outlines>,
    binder: Binder<'w>,
}

impl Batcher<'_> {
    /// Its batches may join the last call, if that is `first_call` or later.
    fn add_layer(&mut self, layer: usize, first_call: usize, view: &ExtractedView, target: Target) {
        let (frame, calls, triangles) = (&mut *self.frame, &mut self.batches.calls, &mut *self.triangles);
        let layer = &frame.layers[layer];
        let (number, character) = (layer.character, &mut frame.characters[layer.character]);
        let clip = character.clip;
        if layer.first
            && let Some(stroke) = character.outline
            && let Some(pipeline) = self.binder.pipeline(Program::Outline, target)
            && let Some(corners) = self.outlines.add(number, character, stroke, view)
        {
            calls.push(Call { clip, work: Work::Outline { pipeline, corners } });
        }

        let added = character.first_vertex;
        let first_vertex =
            added.unwrap_or_else(|| triangles.add_vertices(number, character, character.world_from_skeleton));
        character.first_vertex = Some(first_vertex);
        for batch in &character.geometry.batches()[layer.batches.clone()] {
            let paint = Paint::of(batch);
            match calls[first_call..].last_mut().filter(|last| last.clip == clip).map(|last| &mut last.work) {
                Some(Work::Art { paint: last, indices, .. }) if *last == paint => {
                    indices.end = triangles.add_indices(number, &batch.indices, first_vertex).end;
                }
                _ => calls.extend(self.binder.brush(paint, target).map(|brush| {
                    let indices = triangles.add_indices(number, &batch.indices, first_vertex);
                    Call { clip, work: Work::Art { paint, brush, indices } }
                })),
            }
        }
    }
}
