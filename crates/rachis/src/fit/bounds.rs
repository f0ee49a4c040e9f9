//! A rectangle that is safe to divide by.

use crate::Geometry;
use glam::{Affine2, Vec2, Vec2Swizzles, Vec4, Vec4Swizzles};

/// An upright rectangle with a finite width and height above zero. Where there may be nothing, it comes in an `Option`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    min: Vec2,
    max: Vec2,
}

impl Bounds {
    /// The rectangle from its least corner to its greatest. None if it is empty or not finite.
    pub fn new(min: impl Into<Vec2>, max: impl Into<Vec2>) -> Option<Self> {
        let (min, max) = (min.into(), max.into());
        let size = max - min;
        (size.is_finite() && size.min_element() >= f32::MIN_POSITIVE).then_some(Self { min, max })
    }

    /// The rectangle of a size, centred on the origin.
    pub fn centered(size: impl Into<Vec2>) -> Option<Self> {
        let half = size.into() / 2.0;
        Self::new(-half, half)
    }

    /// The smallest rectangle around some points.
    pub fn around(points: &[[f32; 2]]) -> Option<Self> {
        let mut hull = Hull::EMPTY;
        hull.add_all(points);
        hull.bounds()
    }

    /// The corner with the least x and y.
    pub fn min(self) -> Vec2 {
        self.min
    }

    /// The corner with the greatest x and y.
    pub fn max(self) -> Vec2 {
        self.max
    }

    /// Its width and height.
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// Its middle.
    pub fn center(self) -> Vec2 {
        self.min + self.size() / 2.0
    }

    /// The least x and y, then the greatest.
    pub fn to_array(self) -> [f32; 4] {
        [self.min.x, self.min.y, self.max.x, self.max.y]
    }

    /// Its corners, in order around it, starting at the least.
    pub fn corners(self) -> [Vec2; 4] {
        [self.min, Vec2::new(self.max.x, self.min.y), self.max, Vec2::new(self.min.x, self.max.y)]
    }

    /// Whether a point lies inside or on its edge.
    pub fn contains(self, point: impl Into<Vec2>) -> bool {
        Hull { min: self.min, max: self.max }.contains(point.into())
    }

    /// Whether it overlaps or touches another, as art must overlap the view to be seen.
    pub fn intersects(self, other: Self) -> bool {
        (other.max.cmpge(self.min) & other.min.cmple(self.max)).all()
    }

    /// The smallest rectangle around both.
    pub fn union(self, other: Self) -> Option<Self> {
        Self::new(self.min.min(other.min), self.max.max(other.max))
    }

    /// The same with a margin on every side. A negative margin shrinks it.
    pub fn expanded(self, margin: f32) -> Option<Self> {
        Self::new(self.min - margin, self.max + margin)
    }

    /// The smallest upright rectangle around its transformed corners.
    pub fn transformed(self, transform: Affine2) -> Option<Self> {
        let corners = self.corners().map(|corner| transform.transform_point2(corner).to_array());
        Self::around(&corners).filter(|_| transform.is_finite())
    }
}

impl Geometry {
    /// The rectangle around everything drawn into it; none if that is nothing.
    pub fn bounds(&self) -> Option<Bounds> {
        Bounds::around(self.positions())
    }
}

/// Bounds in the making, which may still be empty.
#[derive(Clone, Copy)]
pub(super) struct Hull {
    min: Vec2,
    max: Vec2,
}

impl Hull {
    pub const EMPTY: Self = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };

    pub fn add(&mut self, point: Vec2) {
        (self.min, self.max) = (self.min.min(point), self.max.max(point));
    }

    /// Takes eight points at a time, in four pairs that do not wait for each other.
    pub fn add_all(&mut self, points: &[[f32; 2]]) {
        let (rows, rest) = points.as_chunks::<8>();
        let (mut least, mut greatest) = ([self.min.xyxy(); 4], [self.max.xyxy(); 4]);
        for row in rows {
            let pairs = bytemuck::cast::<_, [[f32; 4]; 4]>(*row).map(Vec4::from_array);
            least = std::array::from_fn(|pair| least[pair].min(pairs[pair]));
            greatest = std::array::from_fn(|pair| greatest[pair].max(pairs[pair]));
        }
        let least = least.into_iter().fold(Vec4::INFINITY, Vec4::min);
        let greatest = greatest.into_iter().fold(Vec4::NEG_INFINITY, Vec4::max);
        (self.min, self.max) = (least.xy().min(least.zw()), greatest.xy().max(greatest.zw()));
        rest.iter().for_each(|&point| self.add(point.into()));
    }

    pub fn contains(&self, point: Vec2) -> bool {
        (point.cmpge(self.min) & point.cmple(self.max)).all()
    }

    pub fn bounds(self) -> Option<Bounds> {
        Bounds::new(self.min, self.max)
    }
}
