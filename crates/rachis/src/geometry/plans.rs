//! The draw plans that a resource's instances share. Only an arrangement that outlasts a frame gets one.

use super::draw::Scene;
use super::plan::DrawPlan;
use super::{Geometry, Material};
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicUsize};

/// The most that one resource spends on plans. Further arrangements are drawn slot by slot.
const BUDGET_BYTES: usize = 1 << 19;
const PLACES: usize = 64;
/// The places from that of its hash on in which a plan can lie.
const PROBES: usize = 4;
/// How often in a row an instance draws an arrangement before that gets a plan. Sightings are not added up over time,
/// so that an animation which has played once allocates no more.
const STREAK: u32 = 2;

/// Plans are never replaced, so that threads read them without locks.
pub(crate) struct DrawPlans {
    /// Each with the hash of its arrangement.
    places: [OnceLock<(u32, Box<DrawPlan>)>; PLACES],
    spent: AtomicUsize,
}

/// How an instance was last drawn: the place of its plan, which saves hashing, or else the hash of its arrangement
/// plus its streak. Any value gives a correct drawing.
#[derive(Debug, Default)]
pub(crate) struct Hint(AtomicU32);

impl Clone for Hint {
    fn clone(&self) -> Self {
        Self(self.0.load(Relaxed).into())
    }
}

impl Default for DrawPlans {
    fn default() -> Self {
        Self { places: [const { OnceLock::new() }; PLACES], spent: 0.into() }
    }
}

impl DrawPlans {
    /// Draws a scene that has no dressings.
    #[inline]
    pub(super) fn draw(&self, scene: &Scene<'_>, material: &Material, geometry: &mut Geometry) {
        if !self.draw_by(scene.hint.0.load(Relaxed) as usize, scene, material, geometry) {
            self.look_up_and_draw(scene, material, geometry);
        }
    }

    #[inline]
    fn draw_by(&self, place: usize, scene: &Scene<'_>, material: &Material, geometry: &mut Geometry) -> bool {
        self.places.get(place).and_then(OnceLock::get).is_some_and(|(_, plan)| plan.draw(scene, material, geometry))
    }

    #[inline(never)]
    fn look_up_and_draw(&self, scene: &Scene<'_>, material: &Material, geometry: &mut Geometry) {
        let hash = hash(scene);
        let mut probes = (0..PROBES).map(|probe| ((hash >> 26) as usize + probe) % PLACES);
        let place = probes.find(|&place| self.places[place].get().is_none_or(|plan| plan.0 == hash));
        if let Some(place) = place.filter(|&place| self.draw_by(place, scene, material, geometry)) {
            return scene.hint.0.store(place as u32, Relaxed);
        }
        let streak =
            Some(scene.hint.0.load(Relaxed).wrapping_sub(hash)).filter(|&streak| streak < STREAK).unwrap_or(0) + 1;
        scene.hint.0.store(hash.wrapping_add(streak), Relaxed);
        let first_part = geometry.streams.part_count;
        let clipped = scene.draw_slots(geometry);
        let Some(place) = place.filter(|_| streak == STREAK && !clipped) else { return };
        let size = DrawPlan::size(scene, &geometry.streams, first_part);
        if self.spent.load(Relaxed) + size <= BUDGET_BYTES {
            self.places[place].get_or_init(|| {
                self.spent.fetch_add(size, Relaxed);
                (hash, Box::new(DrawPlan::new(scene, &geometry.streams, first_part)))
            });
        }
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
