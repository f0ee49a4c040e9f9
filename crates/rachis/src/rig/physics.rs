//! Seats physics constraints in packs of four that can be simulated together.

use super::NONE;
use super::export::{ConstraintKind, Export, PhysicsData};

/// Where a physics constraint's state lies.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Seat {
    /// How many physics constraints have to go before it, one after another. Those of one rank are independent.
    pub rank: u32,
    pub pack: u32,
    pub lane: u32,
}

#[derive(Debug, Default)]
pub(crate) struct Seating {
    /// One per constraint of any kind; empty without physics.
    pub seats: Vec<Seat>,
    /// The constraints in each pack, padded with [`NONE`].
    pub packs: Vec<[u32; 4]>,
}

impl Seating {
    pub fn new(export: &Export) -> Self {
        let mut ranked = ranked(export);
        if ranked.is_empty() {
            return Self::default();
        }
        crate::sort::sort(&mut ranked);
        let (mut seats, mut taken) = (vec![Seat::default(); export.constraints.len()], Vec::new());
        for alike in ranked.chunk_by(|left, right| left >> 32 == right >> 32) {
            // A rank shares a pack with the one before, unless that would spread it over more packs.
            if (taken.len() % 4 + alike.len()).div_ceil(4) > alike.len().div_ceil(4) {
                taken.resize(taken.len().next_multiple_of(4), NONE);
            }
            for &key in alike {
                let (constraint, place) = (u32::from(key as u16), taken.len() as u32);
                seats[constraint as usize] = Seat { rank: (key >> 32) as u32, pack: place / 4, lane: place % 4 };
                taken.push(constraint);
            }
        }
        taken.resize(taken.len().next_multiple_of(4), NONE);
        Self { seats, packs: taken.as_chunks().0.to_vec() }
    }
}

/// A sort key for each physics constraint: its rank from bit 32, whether it swings in bit 16, and its number.
fn ranked(export: &Export) -> Vec<u64> {
    let physics = (0..).zip(&export.constraints).filter_map(|(number, constraint)| match &constraint.kind {
        ConstraintKind::Physics(data) => Some((number, data, *export.indices[constraint.bones].first()?)),
        _ => None,
    });
    let lineage = |bone| std::iter::successors(Some(bone), |&bone: &u32| export.bones[bone as usize].parent);
    // For each bone, the ranks used so far by constraints on it, and on it or below it.
    let mut used = Vec::<(u64, u64)>::new();
    let key = |(number, data, bone): (u64, &PhysicsData, u32)| {
        used.resize(export.bones.len(), (0, 0));
        let rank = lineage(bone).map(|above| used[above as usize].0).fold(used[bone as usize].1, u64::max);
        used[bone as usize].0 = rank + 1;
        lineage(bone).for_each(|above| used[above as usize].1 = used[above as usize].1.max(rank + 1));
        rank << 32 | u64::from(data.rotate > 0.0 || data.shear_x > 0.0) << 16 | number
    };
    physics.map(key).collect()
}
