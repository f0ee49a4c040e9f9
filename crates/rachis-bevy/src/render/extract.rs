//! Copies the visible characters into the render world.

use super::frame::{Frame, Ink, Layer, PageKey, Paint, Run, Seat, Stamp, Vertex};
use crate::{InSlot, SpineGeometry, SpineOutline, SpinePlacement};
use bevy::math::Affine3A;
use bevy::prelude::*;
use bevy::render::Extract;
use rachis::atlas::Page;
use rachis::{Batch, Geometry};
use std::f32::consts::TAU;
use std::ops::Range;

/// The rings of an outline's stamps: a share of its width, and a count. The inner one fills in around thin parts.
const RINGS: [(f32, u16); 2] = [(1.0, 24), (0.5, 8)];

type Character<'a> =
    (Entity, &'a ViewVisibility, &'a GlobalTransform, &'a SpinePlacement, &'a SpineGeometry, Option<&'a SpineOutline>);

pub(super) fn extract_spines(
    mut frame: ResMut<Frame>,
    characters: Extract<Query<Character>>,
    children: Extract<Query<&Children>>,
    in_slots: Extract<Query<(), With<InSlot>>>,
) {
    frame.clear();
    for (entity, _, global, placement, geometry, outline) in characters.iter().filter(|(_, visible, ..)| visible.get())
    {
        let world_from_skeleton = placement.world_from_skeleton(global);
        let (first_layer, mut first_run) = (frame.layers.len(), frame.runs.len());
        let first_index = frame.add_triangles(geometry, world_from_skeleton);
        let width = outline.map_or(0.0, |outline| outline.width(placement));
        if let Some(outline) = outline.filter(|_| width > 0.0) {
            let stamps = frame.add_stamps(world_from_skeleton, width, outline.color.into());
            frame.add_runs(geometry.batches(), first_index, |_| Ink::Outline { stamps: stamps.clone() });
        }
        let first_art = frame.runs.len();
        frame.add_runs(geometry.batches(), first_index, ink_of);

        let cuts = geometry.markers().iter().map(|marker| marker.batches_before).chain([geometry.batches().len()]);
        for end in cuts.map(|batches| first_art + batches) {
            frame.layers.push(Layer { runs: first_run..end, origin: global.translation() });
            first_run = end;
        }
        let layers = first_layer..frame.layers.len();
        frame.characters.insert(entity.into(), layers);
        for (guest, marker) in geometry.guests() {
            frame.seat(guest, Seat { host: entity.into(), layer: first_layer + marker }, &children, &in_slots);
        }
    }
}

fn ink_of(batch: &Batch) -> Ink {
    Ink::Art { material: batch.material.data::<UntypedHandle>().map(UntypedHandle::id), blend: batch.blend }
}

impl Frame {
    /// Returns where the geometry's indices start.
    fn add_triangles(&mut self, geometry: &Geometry, world_from_skeleton: Affine3A) -> usize {
        let (first_vertex, first_index) = (self.vertices.len() as u32, self.indices.len());
        let (across, up, origin) =
            (world_from_skeleton.x_axis, world_from_skeleton.y_axis, world_from_skeleton.translation);
        let streams = geometry.positions().iter().zip(geometry.uvs()).zip(geometry.light()).zip(geometry.dark());
        self.vertices.values_mut().extend(streams.map(|(((&[x, y], &uv), &light), &dark)| Vertex {
            world_position: (origin + across * x + up * y).to_array(),
            uv,
            light,
            dark,
        }));
        self.indices.extend(geometry.indices().iter().map(|index| first_vertex + index));
        first_index
    }

    /// Adds one run for each batch.
    fn add_runs(&mut self, batches: &[Batch], first_index: usize, ink: impl Fn(&Batch) -> Ink) {
        self.runs.extend(batches.iter().map(|batch| {
            let &Page { min_filter, mag_filter, repeat, .. } = batch.texture.page();
            let image = batch.texture.image::<Handle<Image>>().inspect_err(|error| error_once!("{error}"));
            let page = PageKey { image: image.map_or(AssetId::invalid(), Handle::id), min_filter, mag_filter, repeat };
            let indices = first_index + batch.indices.start as usize..first_index + batch.indices.end as usize;
            Run { paint: Paint { page, ink: ink(batch) }, indices }
        }));
    }

    fn add_stamps(&mut self, world_from_skeleton: Affine3A, width: f32, color: LinearRgba) -> Range<usize> {
        let first = self.stamps.len();
        for (share, count) in RINGS {
            self.stamps.values_mut().extend((0..count).map(|step| {
                let offset = Vec2::from_angle(TAU * f32::from(step) / f32::from(count)) * share * width;
                let world_offset = world_from_skeleton.transform_vector3(offset.extend(0.0)).to_array();
                Stamp { world_offset, color: color.to_f32_array_no_alpha() }
            }));
        }
        first..self.stamps.len()
    }

    /// Seats an entity and its descendants, except those that a character among them seats itself.
    fn seat(&mut self, guest: Entity, seat: Seat, children: &Query<&Children>, in_slots: &Query<(), With<InSlot>>) {
        self.guests.insert(guest.into(), seat);
        for &child in children.get(guest).into_iter().flatten().filter(|&&child| !in_slots.contains(child)) {
            self.seat(child, seat, children, in_slots);
        }
    }
}
