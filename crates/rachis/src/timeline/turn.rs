//! Remembers which way a mixed rotation is turning.

use crate::math::sign;
use crate::rig::Rules;

/// One rotation's history within one entry.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn {
    /// The whole way to the keyed angle when last mixed, in degrees.
    total: f32,
    /// The short way at that time.
    gap: f32,
}

impl Turn {
    pub fn new(rules: &Rules) -> Self {
        // A gap that is not a number is never taken for a crossing.
        Self { total: 0.0, gap: if rules.short_rotation { 0.0 } else { f32::NAN } }
    }

    /// Turns the short way to the keyed angle into the way that continues the earlier frames.
    #[inline]
    pub fn follow(&mut self, rules: &Rules, gap: f32, first_frame: bool) -> f32 {
        let previous_gap = std::mem::replace(&mut self.gap, gap);
        let previous_gap = if first_frame { gap } else { previous_gap };
        if gap == 0.0 {
            return self.total;
        }
        // Most frames go on as before, within the first turn.
        if gap * previous_gap > 0.0 && (gap > 0.0) == (self.total >= 0.0) && self.total.abs() < 360.0 {
            self.total = gap;
            return gap;
        }
        let lap = 360.0 * sign(self.total);
        let laps = (self.total / 360.0) as i32 as f32 * 360.0;
        let reversed = (gap > 0.0) != (self.total >= 0.0);
        let crossed_zero = previous_gap.abs() <= 90.0 && sign(previous_gap) != sign(gap);
        let correction = match () {
            () if !crossed_zero => {
                if reversed {
                    lap
                } else {
                    0.0
                }
            }
            () if !rules.counts_turns => {
                if self.total.abs() > 180.0 {
                    lap
                } else {
                    0.0
                }
            }
            () if (self.total - laps).abs() > 180.0 => lap,
            () if laps != 0.0 && !reversed => -lap,
            () => 0.0,
        };
        self.total = gap + laps + correction;
        self.total
    }
}
