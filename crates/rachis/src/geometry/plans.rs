//! The draw plans that a resource's instances share. Only arrangements that keep coming back get one.

use super::Geometry;
use super::draw::Scene;
use super::plan::Plan;

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU32, AtomicUsize};

/// The most that one resource spends on plans. Further arrangements are drawn slot by slot.
const BUDGET_BYTES: usize = 1 << 19;
const PLACES: usize = 64;
/// The places from that of its hash on in which a plan can lie.
const PROBES: usize = 4;
/// How often an arrangement is drawn slot by slot before it gets a plan.
const SIGHTINGS: u32 = 4;

/// Plans are never replaced, so that threads read them without locks.
pub(crate) struct Plans {
    places: [Place; PLACES],
    spent: AtomicUsize,
}

#[derive(Default)]
struct Place {
    /// The plan, with the hash of its arrangement.
    plan: OnceLock<(u32, Box<Plan>)>,
    /// The hash of the arrangement that last asked for this place, plus how often it has.
    sightings: AtomicU32,
}

/// The place of the plan that an instance was last drawn by, which saves hashing. Any value is correct.
#[derive(Debug, Default)]
pub(crate) struct Hint(AtomicU8);

impl Clone for Hint {
    fn clone(&self) -> Self {
        Self(self.0.load(Relaxed).into())
    }
}

impl Default for Plans {
    fn default() -> Self {
        Self { places: std::array::from_fn(|_| Place::default()), spent: 0.into() }
    }
}

impl Plans {
    /// Draws a scene that has no dressings.
    #[inline]
    pub(super) fn draw(&self, scene: &Scene<'_>, material: &super::Material, geometry: &mut Geometry) {
        let hinted = self.places.get(usize::from(scene.hint.0.load(Relaxed))).and_then(|place| place.plan.get());
        if !hinted.is_some_and(|(_, plan)| plan.draw(scene, material, geometry)) {
            self.look_up_and_draw(scene, material, geometry);
        }
    }

    fn look_up_and_draw(&self, scene: &Scene<'_>, material: &super::Material, geometry: &mut Geometry) {
        let hash = hash(scene);
        let mut probes = (0..PROBES).map(|probe| ((hash >> 26) as usize + probe) % PLACES);
        let found = probes.find(|&place| self.places[place].plan.get().is_none_or(|plan| plan.0 == hash));
        let place = found.map(|place| &self.places[place]);
        let drawn =
            place.and_then(|place| place.plan.get()).is_some_and(|(_, plan)| plan.draw(scene, material, geometry));
        scene.hint.0.store(found.filter(|_| drawn).map_or(u8::MAX, |place| place as u8), Relaxed);
        if drawn {
            return;
        }
        let before = (geometry.streams.part_count, geometry.streams.vertex_count, geometry.streams.index_count);
        let clipped = scene.draw_slots(geometry);
        let streams = &geometry.streams;
        let size =
            Plan::size(scene.pose.slots.states.len(), streams.vertex_count - before.1, streams.index_count - before.2);
        if let Some(place) = place.filter(|_| !clipped && self.spent.load(Relaxed) + size <= BUDGET_BYTES)
            && place.is_earned_by(hash)
        {
            place.plan.get_or_init(|| {
                self.spent.fetch_add(size, Relaxed);
                (hash, Box::new(Plan::new(scene, streams, before.0)))
            });
        }
    }
}

impl Place {
    /// Counts a sighting. A race between threads can only lose one.
    fn is_earned_by(&self, hash: u32) -> bool {
        let count =
            Some(self.sightings.load(Relaxed).wrapping_sub(hash)).filter(|&count| count < SIGHTINGS).unwrap_or(0) + 1;
        self.sightings.store(hash.wrapping_add(count), Relaxed);
        count == SIGHTINGS
    }
}

/// Of what the slots show, in which order, and which of them are transparent or inactive.
fn hash(scene: &Scene<'_>) -> u32 {
    let slots = scene.pose.slots.states.iter().zip(scene.colors()).zip(&scene.outfit.active_slots);
    let words = slots.map(|((state, color), &active)| {
        state.attachment ^ state.frame << 18 ^ u32::from(active & (color[3] > 0.0)) << 31
    });
    // Each word's product is independent of the others', so that only one rotation and one addition are in line.
    let mix = |hash: u64, word: u32| hash.rotate_left(7).wrapping_add(u64::from(word).wrapping_mul(ODD));
    let hash = scene.pose.slots.order.iter().copied().fold(words.fold(u64::from(scene.color[3] > 0.0), mix), mix);
    ((hash ^ hash >> 32).wrapping_mul(ODD) >> 32) as u32
}

const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
