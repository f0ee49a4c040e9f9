//! Fitting bounds into a rectangle.

use super::{Bounds, Outline};
use crate::error::{finite, not_negative};
use crate::{Error, Result};
use glam::{Affine2, BVec2, Vec2};

/// Which of a frame's sides decide the scale. Art always keeps its proportions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FitMode {
    /// All of the art is inside the frame.
    #[default]
    Contain,
    /// All of the frame is covered by the art's bounds.
    Cover,
    /// The art is as wide as the frame.
    Width,
    /// The art is as tall as the frame.
    Height,
    /// The art keeps its size, and is only aligned.
    Authored,
}

/// A rectangle in the parent's space, and how art is to sit in it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    size: Vec2,
    center: Vec2,
    mode: FitMode,
    align: Vec2,
    padding: f32,
    flip: BVec2,
}

/// Where art goes in its parent's space: a point of the art lands at point x `scale` + `offset`.
///
/// The default leaves art as it was authored.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// The same size on both axes, and negative where flipped.
    pub scale: Vec2,
    /// Where the art's origin goes.
    pub offset: Vec2,
}

impl Frame {
    /// A rectangle centred on the origin, which contains the art in its middle.
    pub fn new(size: impl Into<Vec2>) -> Self {
        let (size, align) = (size.into(), Vec2::splat(0.5));
        Self { size, center: Vec2::ZERO, mode: FitMode::Contain, align, padding: 0.0, flip: BVec2::FALSE }
    }

    /// The same, as wide as it is tall.
    pub fn square(side: f32) -> Self {
        Self::new([side; 2])
    }

    /// Centres art on the origin at its own size.
    pub fn authored() -> Self {
        Self::square(0.0).mode(FitMode::Authored)
    }

    /// Moves its centre.
    pub fn at(self, center: impl Into<Vec2>) -> Self {
        Self { center: center.into(), ..self }
    }

    /// Chooses which sides decide the scale.
    pub fn mode(self, mode: FitMode) -> Self {
        Self { mode, ..self }
    }

    /// Per axis: 0 puts the art against the side with the least coordinate, 1 against the other, 0.5 in the middle.
    pub fn align(self, align: impl Into<Vec2>) -> Self {
        Self { align: align.into(), ..self }
    }

    /// Keeps this much of the frame free on every side.
    pub fn padding(self, padding: f32) -> Self {
        Self { padding, ..self }
    }

    /// Mirrors the art left to right.
    pub fn flip_x(self, flip: bool) -> Self {
        Self { flip: BVec2::new(flip, self.flip.y), ..self }
    }

    /// Mirrors the art top to bottom, as y-up art needs in a y-down frame.
    pub fn flip_y(self, flip: bool) -> Self {
        Self { flip: BVec2::new(self.flip.x, flip), ..self }
    }

    /// Checks that its numbers are finite, and that it has room on the sides that decide the scale.
    pub fn check(&self) -> Result<()> {
        finite("the frame", [self.size, self.center, self.align].map(<[f32; 2]>::from).as_flattened())?;
        not_negative("the frame's padding", self.padding)?;
        let has_room = self.room().min_element() >= 0.0 && self.scale_for(Vec2::ONE) > 0.0;
        has_room.then_some(()).ok_or(Error::OutOfRange { what: "the frame's size, less its padding," })
    }

    /// Where art goes, so that it and its outline together fit. Art that has no bounds keeps its own size, with its
    /// origin where its middle would be.
    pub fn place(&self, art: Option<Bounds>, outline: Option<Outline>) -> Placement {
        let Some(art) = art else { return Placement { scale: self.signs(), offset: self.center } };
        outline.map_or(art, |outline| outline.around(art)).fit(*self)
    }

    fn room(&self) -> Vec2 {
        self.size - 2.0 * self.padding
    }

    fn signs(&self) -> Vec2 {
        Vec2::select(self.flip, Vec2::NEG_ONE, Vec2::ONE)
    }

    fn scale_for(&self, art_size: Vec2) -> f32 {
        let ratios = self.room() / art_size;
        match self.mode {
            FitMode::Contain => ratios.min_element(),
            FitMode::Cover => ratios.max_element(),
            FitMode::Width => ratios.x,
            FitMode::Height => ratios.y,
            FitMode::Authored => 1.0,
        }
    }
}

impl From<Bounds> for Frame {
    /// The frame that covers a measured rectangle.
    fn from(bounds: Bounds) -> Self {
        Self::new(bounds.size()).at(bounds.center())
    }
}

impl Bounds {
    /// The placement that puts these bounds in a frame. It is always finite: a frame that fails [`Frame::check`] gives
    /// a scale of zero.
    pub fn fit(self, frame: Frame) -> Placement {
        let factor = frame.scale_for(self.size());
        let center = frame.center + (frame.room() - self.size() * factor) * (frame.align - 0.5);
        let scale = frame.signs() * factor;
        let offset = center - self.center() * scale;
        if offset.is_finite() && frame.check().is_ok() {
            Placement { scale, offset }
        } else {
            Placement { scale: Vec2::ZERO, offset: Vec2::ZERO }
        }
    }
}

impl Placement {
    /// From the art's space to the parent's, as [`Instance::append_to`](crate::Instance::append_to) takes it.
    pub fn transform(self) -> Affine2 {
        Affine2::from_mat2_translation(glam::Mat2::from_diagonal(self.scale), self.offset)
    }

    /// Converts a point from the art's space to the parent's.
    pub fn to_parent(self, point: impl Into<Vec2>) -> Vec2 {
        point.into() * self.scale + self.offset
    }

    /// Converts a point from the parent's space to the art's. None if the scale is zero.
    pub fn to_art(self, point: impl Into<Vec2>) -> Option<Vec2> {
        Some((point.into() - self.offset) / self.scale).filter(|point| point.is_finite())
    }

    /// Converts a width and height to the parent's space. Flipping leaves them positive.
    pub fn size_in_parent(self, size: impl Into<Vec2>) -> Vec2 {
        size.into() * self.scale.abs()
    }
}

impl Default for Placement {
    fn default() -> Self {
        Self { scale: Vec2::ONE, offset: Vec2::ZERO }
    }
}
