//! Each frame's triangles, and the bounds that they are culled by.

use crate::{InSlot, Spine, SpinePlacement, space};
use bevy::camera::primitives::Aabb;
use bevy::prelude::*;
use rachis::{Geometry, Outline};
use std::sync::Arc;

/// The triangles that a character drew in this frame, in skeleton space. They are empty while it is hidden.
#[derive(Component, Debug, Default)]
pub struct SpineGeometry {
    /// The renderer shares it until it is on the GPU.
    geometry: Arc<Geometry>,
    /// That of the frame before, if the renderer runs beside the next frame. The two then take turns.
    spare: Option<Arc<Geometry>>,
    /// The children with [`InSlot`], each with its slot's position in the setup order.
    guests: Vec<(Entity, usize)>,
}

/// A band of colour around a character's whole silhouette: what it draws at half alpha or more.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Default, Clone)]
pub struct SpineOutline {
    /// Its width, as a share of the mean of the art's width and height. By default 0.025.
    pub relative_width: f32,
    /// Its colour. By default white.
    pub color: Color,
}

impl Default for SpineOutline {
    fn default() -> Self {
        Self { relative_width: Outline::default().relative_width, color: Color::WHITE }
    }
}

impl SpineOutline {
    pub(crate) fn checked(&self) -> rachis::Result<Outline> {
        let outline = Outline { relative_width: self.relative_width, color: self.color.to_srgba().to_f32_array() };
        outline.check().map(|()| outline)
    }

    /// In skeleton space; zero if there is nothing to draw.
    pub(crate) fn width(&self, placement: &SpinePlacement) -> f32 {
        self.checked().ok().zip(placement.measured()).map_or(0.0, |(outline, art)| outline.width(art.bounds))
    }
}

impl std::ops::Deref for SpineGeometry {
    type Target = Geometry;

    fn deref(&self) -> &Geometry {
        &self.geometry
    }
}

impl SpineGeometry {
    pub(crate) fn share(&self) -> Arc<Geometry> {
        self.geometry.clone()
    }

    /// Starts a frame, in memory that the renderer has finished with.
    fn next(&mut self) -> &mut Geometry {
        if self.spare.is_some() || Arc::strong_count(&self.geometry) > 1 {
            std::mem::swap(&mut self.geometry, self.spare.get_or_insert_default());
        }
        self.guests.clear();
        Arc::make_mut(&mut self.geometry)
    }

    /// Each guest with the position of the marker that it follows.
    pub(crate) fn guests(&self) -> impl Iterator<Item = (Entity, usize)> {
        let marker = |slot| self.markers().iter().position(|marker| marker.slot == slot);
        self.guests.iter().filter_map(move |&(guest, slot)| Some((guest, marker(slot)?)))
    }

    /// The guests' slots are marked only meanwhile, so that nothing has to be undone when a guest leaves.
    fn draw<'a>(&mut self, spine: &mut Spine, guests: impl Iterator<Item = (Entity, &'a InSlot)>) {
        let slot = |name: &String| Some(spine.skeleton().ok()?.slot(name)?.id());
        let guests: Vec<_> = guests.filter_map(|(guest, InSlot(name))| Some((guest, slot(name)?))).collect();
        let mark = |spine: &mut Spine, marked| guests.iter().for_each(|&(_, slot)| _ = spine.set_marker(slot, marked));
        mark(spine, true);
        spine.draw(self.next());
        mark(spine, false);
        self.guests.extend(guests.iter().map(|&(guest, slot)| (guest, slot.index())));
    }
}

type Extent<'a> = (&'a mut Aabb, &'a SpinePlacement, Option<&'a SpineOutline>);
type Drawn<'a> = (&'a mut Spine, &'a mut SpineGeometry, &'a InheritedVisibility, Option<&'a Children>, Extent<'a>);

/// Bounds are taken in the same pass, while the positions are in the cache.
pub(crate) fn draw(mut spines: Query<Drawn>, in_slots: Query<(Entity, &InSlot)>) {
    spines.par_iter_mut().for_each(|(mut spine, mut geometry, visible, children, (mut aabb, placement, outline))| {
        if visible.get() {
            geometry.draw(&mut spine, in_slots.iter_many(children.into_iter().flatten()));
        } else {
            geometry.next().clear();
        }
        aabb.set_if_neq(bounds(&geometry, placement, outline));
    });
}

fn bounds(geometry: &Geometry, placement: &SpinePlacement, outline: Option<&SpineOutline>) -> Aabb {
    let margin = outline.map_or(0.0, |outline| outline.width(placement));
    let placed = geometry.bounds().and_then(|bounds| bounds.expanded(margin)?.transformed(placement.get().transform()));
    let Rect { min, max } = placed.map(space::rect).unwrap_or_default();
    Aabb::from_min_max(min.extend(0.0), max.extend(0.0))
}

/// What a character drew goes with it, so that a pooled entity holds no textures and shows no earlier occupant.
pub(crate) fn forget(removal: On<Remove, Spine>, mut spines: Query<(&mut SpineGeometry, &mut SpinePlacement)>) {
    if let Ok((mut geometry, mut placement)) = spines.get_mut(removal.entity) {
        (*geometry, *placement) = default();
    }
}
