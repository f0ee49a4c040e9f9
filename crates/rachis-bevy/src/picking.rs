//! A backend for `bevy_picking`. As with sprites, only characters with `Pickable` are picked.

use crate::{Spine, SpineGeometry, SpinePlacement, space};
use bevy::camera::primitives::Aabb;
use bevy::camera::visibility::VisibleEntities;
use bevy::picking::backend::prelude::*;
use bevy::prelude::*;
use rachis::HitTest;
use std::any::TypeId;

/// Where a pointer hits a character.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Default, Clone)]
#[require(Pickable)]
pub enum SpineHitArea {
    /// The triangles that it draws.
    #[default]
    Triangles,
    /// Its bounding-box attachments.
    BoundingBoxes,
    /// The rectangle of a fitted character's art, which stands still while the art moves.
    TouchArea,
}

/// What a pointer event's `hit.extra_as()` gives for a character.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpineHit {
    /// The name of the frontmost slot there. None for a touch area.
    pub slot: Option<String>,
}

pub(crate) fn build(app: &mut App) {
    #[cfg(feature = "ui")]
    let pick = (pick, pick_in_nodes.after(bevy::ui::picking_backend::ui_picking));
    app.add_systems(PreUpdate, pick.in_set(PickingSystems::Backend).run_if(resource_exists::<RayMap>));
}

type Art<'a> = (&'a Spine, &'a SpineGeometry, &'a SpinePlacement, Option<&'a SpineHitArea>);
type Target<'a> = (Entity, &'a GlobalTransform, &'a Aabb, Art<'a>);

#[cfg(feature = "ui")]
type InWorld = Without<crate::FitNode>;
#[cfg(not(feature = "ui"))]
type InWorld = ();

fn pick(
    rays: Res<RayMap>,
    cameras: Query<(&Camera, &VisibleEntities)>,
    characters: Query<Target, (With<Pickable>, InWorld)>,
    mut hits: MessageWriter<PointerHits>,
) {
    for (id, &ray) in rays.iter().filter(|_| !characters.is_empty()) {
        let Ok((camera, visible)) = cameras.get(id.camera) else { continue };
        let visible = characters.iter_many(visible.iter(TypeId::of::<Spine>()));
        // Of those at one depth, Bevy prefers the first, and the last is drawn on top.
        let mut picks: Vec<_> = visible.filter_map(|target| cast(ray, id.camera, target)).collect();
        picks.reverse();
        hits.write(PointerHits::new(id.pointer, picks, camera.order as f32));
    }
}

/// Puts a character just in front of its node among the UI's hits, so that what hides or clips the node does so for both.
#[cfg(feature = "ui")]
fn pick_in_nodes(
    rays: Res<RayMap>,
    characters: Query<(Target, &crate::FitNode, &ViewVisibility), With<Pickable>>,
    mut all_hits: MessageMutator<PointerHits>,
) {
    for hits in all_hits.read() {
        let picks = characters.iter().filter(|(.., visible)| visible.get()).filter_map(|(target, node, _)| {
            let (_, on_node) = hits.picks.iter().find(|(entity, _)| *entity == node.0)?;
            let ray = rays.map.get(&bevy::picking::backend::ray::RayId::new(on_node.camera, hits.pointer))?;
            let (entity, hit) = cast(*ray, on_node.camera, target)?;
            Some((target.1.translation().z, (entity, HitData { depth: on_node.depth, ..hit })))
        });
        let mut picks: Vec<_> = picks.collect();
        picks.sort_by(|(one, _), (other, _)| one.total_cmp(other));
        hits.picks.splice(..0, picks.into_iter().rev().map(|(_, pick)| pick));
    }
}

fn cast(ray: Ray3d, camera: Entity, (entity, global, aabb, art): Target) -> Option<(Entity, HitData)> {
    let (point, depth) = space::meet_plane(ray, global.affine()).filter(|&(_, depth)| depth >= 0.0)?;
    let drawn = Rect { min: aabb.min().xy(), max: aabb.max().xy() };
    let hit = hit(art, drawn, point)?;
    Some((entity, HitData::new_with_extra(camera, depth, Some(ray.get_point(depth)), Some(*global.back()), hit)))
}

/// `point`, and the rectangle around what is drawn, are in the entity's space.
fn hit((spine, geometry, placement, area): Art, drawn: Rect, point: Vec2) -> Option<SpineHit> {
    let in_art = placement.get().to_art(point.to_array())?;
    let slot = match area.copied().unwrap_or_default() {
        SpineHitArea::Triangles if !drawn.contains(point) => None,
        SpineHitArea::Triangles => spine.skeleton().ok()?.slot_at(geometry.hit(in_art, HitTest::Triangles)?.slot),
        SpineHitArea::BoundingBoxes => spine.hit(in_art, HitTest::BoundingBoxes),
        SpineHitArea::TouchArea => return placement.touch_area()?.contains(point).then_some(SpineHit { slot: None }),
    };
    slot.map(|slot| SpineHit { slot: Some(slot.name().to_owned()) })
}
