//! A backend for `bevy_picking`. As with sprites, only characters with `Pickable` are picked.

use crate::{Spine, SpineGeometry, SpinePlacement, space};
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
    app.add_systems(PreUpdate, pick.in_set(PickingSystems::Backend).run_if(resource_exists::<RayMap>));
}

type Target<'a> = (&'a Spine, &'a SpineGeometry, &'a SpinePlacement, Option<&'a SpineHitArea>);

fn pick(
    rays: Res<RayMap>,
    cameras: Query<(&Camera, &VisibleEntities)>,
    characters: Query<(Entity, &GlobalTransform, Target), With<Pickable>>,
    mut hits: MessageWriter<PointerHits>,
) {
    for (id, &ray) in rays.iter() {
        let Ok((camera, visible)) = cameras.get(id.camera) else { continue };
        let picks = characters.iter_many(visible.iter(TypeId::of::<Spine>())).filter_map(|(entity, global, target)| {
            let (point, depth) = space::meet_plane(ray, global.affine()).filter(|&(_, depth)| depth >= 0.0)?;
            let (position, normal) = (Some(ray.get_point(depth)), Some(*global.back()));
            Some((entity, HitData::new_with_extra(id.camera, depth, position, normal, hit(target, point)?)))
        });
        // Of those at one depth, Bevy prefers the first, and the last is drawn on top.
        let mut picks: Vec<_> = picks.collect();
        picks.reverse();
        hits.write(PointerHits::new(id.pointer, picks, camera.order as f32));
    }
}

/// `point` is in the entity's space.
fn hit((spine, geometry, placement, area): Target, point: Vec2) -> Option<SpineHit> {
    let in_art = placement.get().to_art(point.to_array())?;
    let slot = match area.copied().unwrap_or_default() {
        SpineHitArea::Triangles => spine.skeleton().ok()?.slot_at(geometry.hit(in_art, HitTest::Triangles)?.slot),
        SpineHitArea::BoundingBoxes => spine.hit(in_art, HitTest::BoundingBoxes),
        SpineHitArea::TouchArea => return placement.touch_area()?.contains(point).then_some(SpineHit { slot: None }),
    };
    slot.map(|slot| SpineHit { slot: Some(slot.name().to_owned()) })
}
