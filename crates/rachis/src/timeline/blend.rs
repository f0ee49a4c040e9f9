//! Blends a clip's numbers into a pose, four at a time.

use super::band::Band;
use super::{Applier, Base, Mix, Turns};
use crate::math::{sign_four, wrap_four};
use crate::rig::Rules;
use fearless_simd::{Level, dispatch};
use glam::{BVec4A, Vec4};

/// One band in one frame.
struct Lanes<'a> {
    band: &'a Band,
    keyed: Vec4,
    /// What the keyed values are mixed with.
    base: Vec4,
    alpha: Vec4,
    started: BVec4A,
    /// Those whose base is [`Base::Setup`], and those whose base is [`Base::First`].
    from_setup: BVec4A,
    first: BVec4A,
}

impl Applier<'_> {
    /// Blends all numbers that have values between their keys. With `turns`, which starts empty, each rotation keeps
    /// turning the way that it began to, however the two angles move.
    pub fn blend_numbers(&mut self, mix: &Mix<'_>, mut turns: Option<&mut Vec<Turns>>) {
        let (bands, rules) = (self.clip.bands(self.rig), &self.rig.rules);
        let first_frame = turns.as_ref().is_some_and(|turns| turns.is_empty());
        let turns = turns.as_mut().map_or(&mut [][..], |turns| {
            turns.resize(bands.rotations.len(), Turns::new(rules));
            turns
        });
        // The vectors are glam's; dispatching only gives them the machine's best instructions.
        dispatch!(Level::new(), _ => {
            // Copies, which the compiler knows that no write to the pose can change.
            let (mix, rules, sampled, time) = (&{ *mix }, &{ *rules }, self.sampled, self.time);
            let mut pose = Numbers { sampled, time, frozen: &self.outfit.frozen, values: &mut *self.values };
            for (number, band) in bands.rotations.iter().enumerate() {
                let lanes = pose.read(band, mix);
                let mut blended = if rules.short_rotation { lanes.short_way(mix, pose.time) } else { lanes.linear(mix) };
                if let Some(turns) = turns.get_mut(number) {
                    blended = lanes.steady(blended, !pose.frozen(band), rules, turns, first_frame);
                }
                pose.write(band, blended);
            }
            for band in &bands.others {
                let blended = pose.read(band, mix).of_any_kind(mix, rules);
                pose.write(band, blended);
            }
        });
    }
}

/// The numbers of a pose, and the sampled lanes that go into them.
struct Numbers<'a> {
    values: &'a mut [f32],
    frozen: &'a [bool],
    sampled: &'a [f32],
    time: f32,
}

impl Numbers<'_> {
    #[cfg_attr(not(rachis_small), inline(always))]
    fn read<'a>(&self, band: &'a Band, mix: &Mix<'_>) -> Lanes<'a> {
        let value = |lane: usize| self.values[band.targets[lane] as usize];
        let current = Vec4::new(value(0), value(1), value(2), value(3));
        let (alpha, bases) = mix.weights(&band.strands);
        let from_setup = bases.cmpeq(Base::Setup.in_lanes());
        Lanes {
            band,
            keyed: Vec4::from_slice(&self.sampled[band.first_lane..]),
            base: Vec4::select(from_setup, band.setup, current),
            alpha,
            started: band.starts.cmple(Vec4::splat(self.time)),
            from_setup,
            first: bases.cmpeq(Base::First.in_lanes()),
        }
    }

    #[inline(always)]
    fn frozen(&self, band: &Band) -> BVec4A {
        if self.frozen.is_empty() {
            return BVec4A::FALSE;
        }
        band.targets.map(|target| self.frozen[target as usize]).into()
    }

    #[cfg_attr(not(rachis_small), inline(always))]
    fn write(&mut self, band: &Band, blended: Vec4) {
        let blended = blended.to_array();
        if self.frozen.is_empty() {
            // Backward, so that the last lane is written after its repeats.
            return [3, 2, 1, 0].into_iter().for_each(|lane| self.values[band.targets[lane] as usize] = blended[lane]);
        }
        for (&target, value) in band.targets.iter().zip(blended).take(band.count) {
            if !self.frozen[target as usize] {
                self.values[target as usize] = value;
            }
        }
    }
}

impl Lanes<'_> {
    /// Before its first key, a lane does what its base asks: it moves along `way_back`, or stays.
    #[cfg_attr(not(rachis_small), inline(always))]
    fn once_started(&self, blended: Vec4, way_back: Vec4) -> Vec4 {
        Vec4::select(self.started, blended, Vec4::select(self.first, self.base + way_back * self.alpha, self.base))
    }

    #[cfg_attr(not(rachis_small), inline(always))]
    fn toward_keys(&self, mix: &Mix<'_>) -> Vec4 {
        let from =
            if mix.plain.additive { Vec4::select(self.band.adds, self.band.neutral, self.base) } else { self.base };
        self.base + (self.keyed - from) * self.alpha
    }

    #[inline(always)]
    fn linear(&self, mix: &Mix<'_>) -> Vec4 {
        self.once_started(self.toward_keys(mix), self.band.setup - self.base)
    }

    #[inline(always)]
    fn of_any_kind(&self, mix: &Mix<'_>, rules: &Rules) -> Vec4 {
        let linear = self.toward_keys(mix);
        let mut blended = Vec4::select(self.band.colors, linear.max(Vec4::ZERO).min(Vec4::ONE), linear);
        if self.band.scales.any() && !(mix.plain.additive && rules.adds_scale_linearly) {
            blended = Vec4::select(self.band.scales, self.scaled(mix, linear), blended);
        }
        self.once_started(blended, self.band.setup - self.base)
    }

    /// A scale never passes through zero: it takes the sign of the entry that is coming in.
    #[inline(always)]
    fn scaled(&self, mix: &Mix<'_>, linear: Vec4) -> Vec4 {
        let (base, keyed, setup) = (self.base, self.keyed, self.band.setup);
        let (from, to, neutral) = match mix.plain.fading {
            true => (base, keyed.abs() * sign_four(base), setup),
            false => (base.abs() * sign_four(keyed), keyed, setup.abs() * sign_four(keyed)),
        };
        let (whole, subtracted) = if mix.plain.additive { (linear, neutral) } else { (keyed, from) };
        Vec4::select(self.alpha.cmpeq(Vec4::ONE), whole, from + (to - subtracted) * self.alpha)
    }

    /// A rotation under [`Rules::short_rotation`]. After its last key, one over the setup pose is taken literally.
    #[inline(always)]
    fn short_way(&self, mix: &Mix<'_>, time: f32) -> Vec4 {
        let from_setup = self.from_setup | BVec4A::splat(mix.plain.additive);
        let turn = self.keyed - Vec4::select(from_setup, self.band.setup, self.base);
        let literal = from_setup & self.band.ends.cmple(Vec4::splat(time));
        let blended = self.base + Vec4::select(literal, turn, -wrap_four(-turn)) * self.alpha;
        self.once_started(blended, -wrap_four(self.base - self.band.setup))
    }

    /// Rotations that go on turning as before. The lanes that need no memory keep their `blended` values.
    #[inline(always)]
    fn steady(&self, blended: Vec4, free: BVec4A, rules: &Rules, turns: &mut Turns, first_frame: bool) -> Vec4 {
        let steady = free & self.alpha.cmpne(Vec4::ONE) & (self.started | self.first);
        let side = rules.half_turn_side();
        let gaps = wrap_four((Vec4::select(self.started, self.keyed, self.band.setup) - self.base) * side) * side;
        let mixed = self.base + turns.follow(rules, steady, gaps, first_frame) * self.alpha;
        Vec4::select(steady, if rules.short_rotation { wrap_four(mixed * side) * side } else { mixed }, blended)
    }
}
