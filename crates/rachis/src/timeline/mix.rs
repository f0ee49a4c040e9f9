//! How strongly, and over what, each strand of a clip is applied.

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
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(4))]
pub(crate) struct Hold {
    pub base: Base,
    /// Whether it keeps its weight while its entry fades out.
    pub held: bool,
    /// The later entry that no longer keys a held strand and whose fade releases it, counted from this one; or 0.
    pub release: u16,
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
    pub released: &'a dyn Fn(u16) -> f32,
}

impl Mix<'_> {
    pub fn even(weight: Weight) -> Self {
        Self { plain: weight, holds: &[], held_alpha: weight.alpha, released: &|_| 0.0 }
    }

    #[inline(always)]
    pub fn hold(&self, strand: u32) -> Hold {
        self.holds.get(strand as usize).copied().unwrap_or(Hold { base: Base::Current, held: false, release: 0 })
    }

    #[inline]
    pub fn weight(&self, hold: Hold) -> Weight {
        let alpha = match hold {
            Hold { held: false, .. } => self.plain.alpha,
            Hold { release: 0, .. } => self.held_alpha,
            Hold { release, .. } => self.held_alpha * (1.0 - (self.released)(release)),
        };
        Weight { alpha, base: if hold.base == Base::Current { self.plain.base } else { hold.base }, ..self.plain }
    }
}
