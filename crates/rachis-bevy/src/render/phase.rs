//! Puts layers into a camera's transparent phase, and guests between them.

use super::draw::DrawSpines;
use super::frame::Frame;
use crate::Spine;
use bevy::core_pipeline::core_2d::{CORE_2D_DEPTH_FORMAT, Transparent2d};
use bevy::core_pipeline::core_3d::{CORE_3D_DEPTH_FORMAT, Transparent3d, TransparentSortingInfo3d};
use bevy::math::FloatOrd;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::render_phase::{
    DrawFunctionId, DrawFunctions, PhaseItem, PhaseItemExtraIndex, SortedPhaseItem, SortedRenderPhase,
    ViewSortedRenderPhases,
};
use bevy::render::render_resource::{CachedRenderPipelineId, TextureFormat};
use bevy::render::sync_world::{MainEntity, MainEntityHashMap};
use bevy::render::view::{ExtractedView, RenderVisibleEntities, RetainedViewEntity};

/// A phase that characters are drawn in. An item names no pipeline, because its layer may use several.
pub(super) trait Phase: SortedPhaseItem {
    /// None for a pass that runs over the finished picture, after multisampling and tone mapping.
    const DEPTH_FORMAT: Option<TextureFormat>;

    fn of_camera(
        phases: &mut ViewSortedRenderPhases<Self>,
        camera: RetainedViewEntity,
    ) -> Option<&mut SortedRenderPhase<Self>> {
        phases.get_mut(&camera)
    }
}

/// One that sorts by place in the world.
pub(super) trait WorldPhase: Phase {
    fn item(entity: (Entity, MainEntity), draw_function: DrawFunctionId, origin: Vec3) -> Self;
}

impl Phase for Transparent2d {
    const DEPTH_FORMAT: Option<TextureFormat> = Some(CORE_2D_DEPTH_FORMAT);
}

impl WorldPhase for Transparent2d {
    fn item(entity: (Entity, MainEntity), draw_function: DrawFunctionId, origin: Vec3) -> Self {
        Self {
            sort_key: FloatOrd(origin.z),
            extracted_index: usize::MAX,
            entity,
            draw_function,
            pipeline: CachedRenderPipelineId::INVALID,
            batch_range: 0..0,
            extra_index: PhaseItemExtraIndex::None,
            indexed: true,
        }
    }
}

impl Phase for Transparent3d {
    const DEPTH_FORMAT: Option<TextureFormat> = Some(CORE_3D_DEPTH_FORMAT);
}

impl WorldPhase for Transparent3d {
    fn item(entity: (Entity, MainEntity), draw_function: DrawFunctionId, origin: Vec3) -> Self {
        Self {
            sorting_info: TransparentSortingInfo3d::Sorted { mesh_center: origin, depth_bias: 0.0 },
            distance: 0.0,
            entity,
            draw_function,
            pipeline: CachedRenderPipelineId::INVALID,
            batch_range: 0..0,
            extra_index: PhaseItemExtraIndex::None,
            indexed: true,
        }
    }
}

/// A phase tells its items apart by their entities. Layers have no render entity, so their number stands in for one.
pub(super) fn layer_entity(layer: usize) -> Entity {
    Entity::from_raw_u32(layer as u32).unwrap_or(Entity::PLACEHOLDER)
}

/// The place in [`Frame::layers`] of an item that `draw_spines` draws.
pub(super) fn layer_of(item: &impl PhaseItem, draw_spines: DrawFunctionId) -> Option<usize> {
    (item.draw_function() == draw_spines).then(|| item.entity().index_u32() as usize)
}

pub(super) fn queue_layers<P: WorldPhase>(
    frame: Res<Frame>,
    draw_functions: Res<DrawFunctions<P>>,
    mut phases: ResMut<ViewSortedRenderPhases<P>>,
    views: Query<(&ExtractedView, &RenderVisibleEntities)>,
) {
    let draw_spines = draw_functions.read().id::<DrawSpines>();
    for (view, visible) in &views {
        let Some((phase, visible)) = phases.get_mut(&view.retained_view_entity).zip(visible.get::<Spine>()) else {
            continue;
        };
        for (_, &character) in visible.iter_visible() {
            for layer in frame.in_world.get(&character).cloned().unwrap_or_default() {
                phase.add_transient(P::item((layer_entity(layer), character), draw_spines, frame.origin(layer)));
            }
        }
    }
}

/// Moves guests to their seats, once the phase is sorted. Small offsets in depth would not do that from every angle.
pub(super) fn seat_guests<P: Phase>(
    frame: Res<Frame>,
    draw_functions: Res<DrawFunctions<P>>,
    mut phases: ResMut<ViewSortedRenderPhases<P>>,
) {
    if frame.guests.is_empty() {
        return;
    }
    let draw_spines = draw_functions.read().id::<DrawSpines>();
    for phase in phases.values_mut() {
        let items = || phase.items.iter().enumerate();
        let layers = items().filter(|(_, (_, item))| layer_of(*item, draw_spines).is_some());
        let places: MainEntityHashMap<usize> = layers.map(|(place, (key, _))| (key.1, place)).collect();
        let ranks = items().map(|(place, (&key, item))| match layer_of(item, draw_spines) {
            Some(layer) => (key, rank(&frame, &places, key.1, [places[&key.1], layer])),
            None => (key, rank(&frame, &places, key.1, [place, 0])),
        });
        let mut ranks: HashMap<_, _> = ranks.collect();
        phase.items.sort_by_cached_key(|key, _| ranks.remove(key));
    }
}

/// An item's sorted place and layer, after those of its hosts. A guest's rank thus extends that of the layer it follows.
fn rank(frame: &Frame, places: &MainEntityHashMap<usize>, entity: MainEntity, own: [usize; 2]) -> Vec<[usize; 2]> {
    let seat = frame.guests.get(&entity).filter(|seat| places.contains_key(&seat.host));
    let mut steps = seat.map_or_else(Vec::new, |seat| rank(frame, places, seat.host, [places[&seat.host], seat.layer]));
    steps.push(own);
    steps
}
