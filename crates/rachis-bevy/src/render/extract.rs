//! Tells the render world of the visible characters. Their triangles are shared, not copied.

use super::frame::{Character, Frame, Layer, Seat, Stroke};
use crate::{InSlot, SpineGeometry, SpineOutline, SpinePlacement};
use bevy::prelude::*;
use bevy::render::Extract;

type Drawn<'a> =
    (Entity, &'a ViewVisibility, &'a GlobalTransform, &'a SpinePlacement, &'a SpineGeometry, Option<&'a SpineOutline>);

pub(super) fn extract_spines(
    mut frame: ResMut<Frame>,
    characters: Extract<Query<Drawn>>,
    children: Extract<Query<&Children>>,
    in_slots: Extract<Query<(), With<InSlot>>>,
) {
    let frame = &mut *frame;
    frame.clear();
    for (entity, _, global, placement, geometry, outline) in characters.iter().filter(|(_, visible, ..)| visible.get())
    {
        let (character, first_layer) = (frame.characters.len(), frame.layers.len());
        let stroke = outline.map(|outline| Stroke { width: outline.width(placement), color: outline.color.into() });
        frame.characters.push(Character {
            geometry: geometry.share(),
            world_from_skeleton: placement.world_from_skeleton(global),
            origin: global.translation(),
            outline: stroke.filter(|stroke| stroke.width > 0.0),
            clip: None,
            first_vertex: None,
        });
        let mut start = 0;
        for end in geometry.markers().iter().map(|marker| marker.batches_before).chain([geometry.batches().len()]) {
            frame.layers.push(Layer { character, batches: start..end, first: frame.layers.len() == first_layer });
            start = end;
        }
        frame.in_world.insert(entity.into(), first_layer..frame.layers.len());
        for (guest, marker) in geometry.guests() {
            frame.seat(guest, Seat { host: entity.into(), layer: first_layer + marker }, &children, &in_slots);
        }
    }
}

impl Frame {
    /// Seats an entity and its descendants, except those that a character among them seats itself.
    fn seat(&mut self, guest: Entity, seat: Seat, children: &Query<&Children>, in_slots: &Query<(), With<InSlot>>) {
        self.guests.insert(guest.into(), seat);
        for &child in children.get(guest).into_iter().flatten().filter(|&&child| !in_slots.contains(child)) {
            self.seat(child, seat, children, in_slots);
        }
    }
}
