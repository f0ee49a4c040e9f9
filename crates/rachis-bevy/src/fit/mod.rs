//! Fitting art of unknown size into a rectangle.

#[cfg(feature = "ui")]
mod node;
mod placement;

#[cfg(feature = "ui")]
pub use node::FitNode;
#[cfg(feature = "ui")]
pub(crate) use node::follow_nodes;
pub use placement::SpinePlacement;
pub(crate) use placement::place;

use bevy::prelude::*;
use rachis::{FitMode, Frame};

/// Scales and moves a character's art into a rectangle, from its first frame on. The `Transform` is left alone.
///
/// The art is measured again when its asset or skin changes, but never because it moves.
#[derive(Component, Clone, Debug, PartialEq)]
pub struct SpineFit {
    /// The rectangle, in the entity's own space.
    pub rect: Rect,
    /// Which of its sides decide the scale.
    pub mode: FitMode,
    /// Per axis: 0 puts the art at the left or bottom, 1 at the right or top, 0.5 in the middle.
    pub align: Vec2,
    /// How much of the rectangle stays free on every side.
    pub padding: f32,
    /// What must fit.
    pub measure: FitMeasure,
}

/// What is measured for a fit. If that shows nothing, the first skin or animation that does is taken.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum FitMeasure {
    /// The setup pose, whatever is playing.
    #[default]
    Setup,
    /// All of the animation of this name.
    Animation(String),
    /// The setup pose and all of every animation.
    AllAnimations,
}

impl SpineFit {
    /// Contains the setup pose in the middle of a rectangle.
    pub fn new(rect: Rect) -> Self {
        Self { rect, mode: FitMode::Contain, align: Vec2::splat(0.5), padding: 0.0, measure: FitMeasure::Setup }
    }

    /// The same for a square around the entity's origin.
    pub fn square(side: f32) -> Self {
        Self::new(Rect::from_center_half_size(Vec2::ZERO, Vec2::splat(side / 2.0)))
    }

    fn frame(&self) -> Frame {
        let frame = Frame::new(self.rect.size().to_array()).at(self.rect.center().to_array());
        frame.mode(self.mode).align(self.align.to_array()).padding(self.padding)
    }
}

impl Default for SpineFit {
    /// A square of 100 units.
    fn default() -> Self {
        Self::square(100.0)
    }
}
