//! Draws characters that are fitted to a node with the UI: in the node's place in the stack, and clipped as it is.

use super::draw::DrawSpines;
use super::frame::Frame;
use super::phase::{Phase, layer_entity};
use super::{Step, batch, extract};
use crate::FitNode;
use bevy::math::FloatOrd;
use bevy::prelude::*;
use bevy::render::render_phase::{DrawFunctions, PhaseItemExtraIndex, SortedRenderPhase, ViewSortedRenderPhases};
use bevy::render::render_resource::{CachedRenderPipelineId, TextureFormat};
use bevy::render::sync_world::MainEntity;
use bevy::render::view::RetainedViewEntity;
use bevy::render::{Extract, Render, RenderSystems};
use bevy::ui::ComputedStackIndex;
use bevy::ui_render::{TransparentUi, stack_z_offsets};
use std::ops::Range;

/// Over the node's background, border, image and material, and under its text.
const IN_NODE: f32 = stack_z_offsets::MATERIAL.midpoint(stack_z_offsets::TEXT_SELECTION);

#[derive(Resource, Default)]
struct InNodes(Vec<InNode>);

struct InNode {
    entity: MainEntity,
    camera: MainEntity,
    stack_index: u32,
    /// In [`Frame::layers`].
    layers: Range<usize>,
}

/// In an app that draws no UI, such characters are drawn in the world.
pub(super) fn build(render_app: &mut SubApp) {
    let Some(draw_functions) = render_app.world().get_resource::<DrawFunctions<TransparentUi>>() else { return };
    draw_functions.write().add(DrawSpines);
    let batch = batch::batch_phase::<TransparentUi>.in_set(Step::Batch);
    render_app
        .init_resource::<InNodes>()
        .add_systems(ExtractSchedule, move_into_nodes.after(extract::extract_spines))
        .add_systems(Render, (queue_layers.in_set(RenderSystems::Queue), batch));
}

/// Their vertices stay in the world's space, so they are drawn with the camera's own view.
impl Phase for TransparentUi {
    const DEPTH_FORMAT: Option<TextureFormat> = None;

    /// A camera's UI is another of its subviews.
    fn of_camera(
        phases: &mut ViewSortedRenderPhases<Self>,
        camera: RetainedViewEntity,
    ) -> Option<&mut SortedRenderPhase<Self>> {
        phases.iter_mut().find_map(|(view, phase)| (view.main_entity == camera.main_entity).then_some(phase))
    }
}

type Host<'a> =
    (&'a ComputedUiTargetCamera, &'a ComputedStackIndex, &'a InheritedVisibility, Option<&'a CalculatedClip>);

fn move_into_nodes(
    mut frame: ResMut<Frame>,
    mut in_nodes: ResMut<InNodes>,
    characters: Extract<Query<(Entity, &FitNode)>>,
    nodes: Extract<Query<Host>>,
) {
    in_nodes.0.clear();
    in_nodes.0.extend(characters.iter().filter_map(|(entity, node)| {
        let layers = frame.in_world.remove(&MainEntity::from(entity))?;
        let (camera, stack_index, _, clip) = nodes.get(node.0).ok().filter(|(_, _, visible, _)| visible.get())?;
        let character = frame.layers[layers.start].character;
        frame.characters[character].clip = clip.map(|&CalculatedClip { clip: Rect { min, max } }| URect {
            min: min.round().as_uvec2(),
            max: max.max(min).round().as_uvec2(),
        });
        Some(InNode { entity: entity.into(), camera: camera.get()?.into(), stack_index: stack_index.0, layers })
    }));
    // Bevy's sort is stable, so this orders the characters of one node.
    in_nodes.0.sort_by_key(|character| FloatOrd(frame.origin(character.layers.start).z));
}

fn queue_layers(
    in_nodes: Res<InNodes>,
    draw_functions: Res<DrawFunctions<TransparentUi>>,
    mut phases: ResMut<ViewSortedRenderPhases<TransparentUi>>,
) {
    let draw_function = draw_functions.read().id::<DrawSpines>();
    for (view, phase) in phases.iter_mut() {
        for character in in_nodes.0.iter().filter(|character| character.camera == view.main_entity) {
            for layer in character.layers.clone() {
                phase.add_transient(TransparentUi {
                    sort_key: FloatOrd(character.stack_index as f32 + IN_NODE),
                    entity: (layer_entity(layer), character.entity),
                    pipeline: CachedRenderPipelineId::INVALID,
                    draw_function,
                    batch_range: 0..0,
                    extra_index: PhaseItemExtraIndex::None,
                    index: usize::MAX,
                    indexed: true,
                });
            }
        }
    }
}
