//! How strongly, and over what, each strand of a clip is applied.

use glam::Vec4;

/// What a strand's values are mixed with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]

pub(crate) enum Base {
    /// The setup pose: nothing has keyed this property yet in this frame.
    #[default]
    Setup,
    /// The current pose, which before the first key is drawn toward the setup pose.
    First,
    /// The current pose, which before the first key is left alone.
    Current,
}

impl Base {
    #[inline(always)]
    pub(super) fn in_lanes(self) -> Vec4 {
        Vec4::splat(f32::from(self as u8))
    }
}

/// How strongly, and in which way, a strand is applied.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Weight {
    pub base: Base,
    pub alpha: f32,
    pub additive: bool,
    /// Whether its entry is being mixed out.
    pub fading: bool,
}

/// A strand's standing among the entries that key the same property.
///
/// It is the number of its base, plus [`Hold::HELD`] if it is held, plus its release times [`Hold::RELEASE`]: a float,
/// so that four are told apart in one vector.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hold(f32);

impl Hold {
    const HELD: u32 = 4;
    const RELEASE: u32 = 8;

    /// `release` is the later entry that no longer keys a held strand and whose fade releases it, counted from the
    /// strand's own; or 0.
    #[inline]
    pub fn new(base: Base, held: bool, release: u16) -> Self {
        Self((base as u32 + if held { Self::HELD + u32::from(release) * Self::RELEASE } else { 0 }) as f32)
    }

    #[inline]
    pub fn base(self) -> Base {
        [Base::Setup, Base::First, Base::Current, Base::Current][(self.code() % Self::HELD) as usize]
    }

    /// Whether it keeps its weight while its entry fades out.
    #[inline]
    pub fn is_held(self) -> bool {
        self.0 >= Self::HELD as f32
    }

    #[inline]
    fn code(self) -> u32 {
        self.0 as i32 as u32
    }
}

/// The weights of all strands of a clip.
#[derive(Clone, Copy)]
pub(crate) struct Mix<'a> {
    /// That of a strand which is not held, and whose property something else has keyed before it.
    pub plain: Weight,
    /// One per strand, or none if all are plain.
    pub holds: &'a [Hold],
    pub held_alpha: f32,
    /// How far the entry that releases a strand has faded in.
    pub released: &'a dyn Fn(usize) -> f32,
}

impl Mix<'_> {
    pub fn even(weight: Weight) -> Self {
        Self { plain: weight, holds: &[], held_alpha: weight.alpha, released: &|_| 0.0 }
    }

    #[inline(always)]
    pub fn hold(&self, strand: u32) -> Hold {
        self.holds.get(strand as usize).copied().unwrap_or(Hold::new(Base::Current, false, 0))
    }

    #[inline(always)]
    pub fn weight(&self, strand: u32) -> Weight {
        let Some(&hold) = self.holds.get(strand as usize) else { return self.plain };
        let alpha = match hold.code() / Hold::RELEASE {
            _ if !hold.is_held() => self.plain.alpha,
            0 => self.held_alpha,
            release => self.held_alpha * (1.0 - (self.released)(release as usize)),
        };
        Weight { alpha, base: if hold.base() == Base::Current { self.plain.base } else { hold.base() }, ..self.plain }
    }

    /// [`Mix::weight`] for four strands: their alphas, and the numbers of their bases.
    #[inline(always)]
    pub(super) fn weights(&self, strands: &[u32; 4]) -> (Vec4, Vec4) {
        let (plain_alpha, plain_base) = (Vec4::splat(self.plain.alpha), self.plain.base.in_lanes());
        if self.holds.is_empty() {
            return (plain_alpha, plain_base);
        }
        let hold = |lane: usize| self.holds[strands[lane] as usize].0;
        let (holds, held) = (Vec4::new(hold(0), hold(1), hold(2), hold(3)), Vec4::splat(Hold::HELD as f32));
        if holds.cmpge(Vec4::splat(Hold::RELEASE as f32)).any() {
            return self.weights_one_by_one(strands);
        }
        let bases = Vec4::select(holds.cmpge(held), holds - held, holds);
        let alphas = Vec4::select(holds.cmpge(held), Vec4::splat(self.held_alpha), plain_alpha);
        (alphas, Vec4::select(bases.cmpeq(Base::Current.in_lanes()), plain_base, bases))
    }

    #[inline(never)]
    fn weights_one_by_one(self, strands: &[u32; 4]) -> (Vec4, Vec4) {
        let weights = strands.map(|strand| self.weight(strand));
        (weights.map(|weight| weight.alpha).into(), weights.map(|weight| f32::from(weight.base as u8)).into())
    }
}
