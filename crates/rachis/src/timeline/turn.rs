//! Remembers which way mixed rotations are turning.

use crate::math::sign;
use crate::rig::Rules;
use glam::{BVec4A, Vec4};

/// The history of four rotations within one entry.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Turns {
    /// The whole way to the keyed angle when last mixed, in degrees.
    totals: Vec4,
    /// The short way at that time.
    gaps: Vec4,
}

impl Turns {
    pub(super) fn new(rules: &Rules) -> Self {
        // A gap that is not a number is never taken for a crossing.
        Self { totals: Vec4::ZERO, gaps: if rules.short_rotation { Vec4::ZERO } else { Vec4::NAN } }
    }

    /// In the chosen lanes, turns the short ways to the keyed angles into the ways that continue the earlier frames.
    #[inline(always)]
    pub(super) fn follow(&mut self, rules: &Rules, lanes: BVec4A, gaps: Vec4, first_frame: bool) -> Vec4 {
        let (totals, previous_gaps) = (self.totals, if first_frame { gaps } else { self.gaps });
        let moving = lanes & gaps.cmpne(Vec4::ZERO);
        *self = Self { totals: Vec4::select(moving, gaps, totals), gaps: Vec4::select(lanes, gaps, self.gaps) };
        // Most frames go on as before, within the first turn.
        let same_way = (gaps * previous_gaps).cmpgt(Vec4::ZERO) & (gaps * totals).cmpgt(Vec4::ZERO);
        let unusual = moving & !(same_way & totals.abs().cmplt(Vec4::splat(360.0)));
        if unusual.any() {
            for lane in (0..4).filter(|&lane| unusual.test(lane)) {
                self.totals[lane] = next_total(rules, totals[lane], previous_gaps[lane], gaps[lane]);
            }
        }
        self.totals
    }
}

#[inline(never)]
fn next_total(rules: &Rules, total: f32, previous_gap: f32, gap: f32) -> f32 {
    let lap = 360.0 * sign(total);
    let laps = (total / 360.0) as i32 as f32 * 360.0;
    let reversed = (gap > 0.0) != (total >= 0.0);
    let crossed_zero = previous_gap.abs() <= 90.0 && sign(previous_gap) != sign(gap);
    let correction = match (crossed_zero, rules.counts_turns) {
        (false, _) if reversed => lap,
        (true, false) if total.abs() > 180.0 => lap,
        (true, true) if (total - laps).abs() > 180.0 => lap,
        (true, true) if laps != 0.0 && !reversed => -lap,
        _ => 0.0,
    };
    gap + laps + correction
}
