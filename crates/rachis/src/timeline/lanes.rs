//! Which lane holds what, and how a lane holds a whole number.

use super::clip::{Kind, Link, Strand};
use super::pieces::Pieces;
use crate::rig::Rig;

/// The links' positions in the order of their lanes, and where rotations, blended numbers and switches end.
///
/// Lanes with alike numbers of pieces are neighbours, which keeps the table dense. Those that key a number again
/// stay in order after the first.
pub(super) fn lane_order(rig: &Rig, strands: &[Strand], links: &[Link], all_pieces: &Pieces) -> (Vec<u32>, [usize; 3]) {
    const MOST_PIECES: u64 = (1 << 28) - 1;
    let (mut keys, mut taken) = (Vec::with_capacity(links.len()), vec![false; rig.layout.rows * 8]);
    for strand in strands {
        for (number, position) in strand.links.clone().enumerate() {
            let group: u64 = match strand.kind {
                Kind::Rotate { .. } => 0,
                Kind::Relative | Kind::Scale | Kind::Color | Kind::Absolute => 1,
                Kind::Ik if number < Kind::IK_NUMBERS => 1,
                Kind::Ik | Kind::Inherit => 2,
                _ => 3,
            };
            let (pieces, target) = (all_pieces.lane(position as usize).len() as u64, links[position as usize].target);
            let again = taken.get_mut(target as usize).is_some_and(|taken| std::mem::replace(taken, true));
            let rank = match group {
                _ if again => MOST_PIECES,
                1 => MOST_PIECES - pieces,
                _ => pieces,
            };
            keys.push(group << 60 | rank << 32 | u64::from(position));
        }
    }
    crate::sort::sort(&mut keys);
    let ends = [1, 2, 3].map(|group| keys.partition_point(|&key| key < group << 60));
    (keys.iter().map(|&key| key as u32).collect(), ends)
}

/// A lane holds a whole number as this much more, so that it can be read from the bits. [`crate::rig::NONE`] counts as -1.
const WHOLE: f32 = 8_388_609.0;

pub(super) fn lane_value(number: u32) -> f32 {
    f32::from_bits(WHOLE.to_bits().wrapping_add(number))
}

#[inline(always)]
pub(super) fn whole_number(lane: f32) -> u32 {
    lane.to_bits().wrapping_sub(WHOLE.to_bits())
}
