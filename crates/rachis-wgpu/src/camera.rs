//! Cameras, and where art lands in their picture.

use rachis::glam::{Mat3, Mat4, Vec2, Vec3, Vec4, Vec4Swizzles};

/// What is seen of the world, and at what resolution.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Projection times view, into wgpu's clip space: y up, and depth from 0 to 1.
    pub clip_from_world: Mat4,
    /// The width and height of the pass's viewport, in pixels.
    pub size: [u32; 2],
}

impl Camera {
    /// Any 2D or 3D camera.
    pub fn new(size: [u32; 2], clip_from_world: Mat4) -> Self {
        Self { clip_from_world, size }
    }

    /// A 2D camera with y up, that shows `center` in the middle and a world unit as `zoom` pixels.
    pub fn centered(size: [u32; 2], center: impl Into<Vec2>, zoom: f32) -> Self {
        let scale = 2.0 * zoom / Vec2::new(size[0] as f32, size[1] as f32);
        Self::new(size, flat(scale, -center.into() * scale))
    }

    /// A 2D camera whose world is the target's pixels: from the top left corner, with y down.
    pub fn pixels(size: [u32; 2]) -> Self {
        Self::new(size, flat(Vec2::new(2.0 / size[0] as f32, -2.0 / size[1] as f32), Vec2::new(-1.0, 1.0)))
    }

    pub(crate) fn extent(&self) -> Vec2 {
        Vec2::new(self.size[0] as f32, self.size[1] as f32)
    }

    /// From clip space to pixels. Depth and w stay as they are.
    pub(crate) fn pixel_from_clip(&self) -> Mat4 {
        scale_and_shift(self.extent() * Vec2::new(0.5, -0.5), self.extent() * 0.5)
    }
}

/// Scales and shifts x and y, and leaves z and w alone.
pub(crate) fn scale_and_shift(scale: Vec2, shift: Vec2) -> Mat4 {
    Mat4::from_cols(Vec4::X * scale.x, Vec4::Y * scale.y, Vec4::Z, shift.extend(0.0).extend(1.0))
}

/// A projection that puts everything halfway into the depth range.
fn flat(scale: Vec2, shift: Vec2) -> Mat4 {
    Mat4::from_cols(Vec4::X * scale.x, Vec4::Y * scale.y, Vec4::ZERO, shift.extend(0.5).extend(1.0))
}

/// From the plane of one item's art to pixels and depth, before the division by w.
pub(crate) struct Projection(pub Mat4);

impl Projection {
    fn project(&self, point: Vec2) -> Vec4 {
        self.0.x_axis * point.x + self.0.y_axis * point.y + self.0.w_axis
    }

    /// The corners of a rectangle of pixels around a box of the art. None if the box is out of the depth range.
    pub fn pixels_around(&self, min: Vec2, max: Vec2) -> Option<[Vec2; 2]> {
        let corners = [min, max, min.with_x(max.x), min.with_y(max.y)].map(|corner| self.project(corner));
        if corners.iter().all(|corner| corner.z < 0.0) || corners.iter().all(|corner| corner.z > corner.w) {
            return None;
        }
        // A box that passes beside the eye can reach any pixel.
        if corners.iter().any(|corner| corner.w <= 0.0) {
            return Some([Vec2::MIN, Vec2::MAX]);
        }
        let [a, b, c, d] = corners.map(|corner| corner.xy() / corner.w);
        Some([a.min(b).min(c).min(d), a.max(b).max(c).max(d)])
    }

    /// The pixels that a unit of the art covers at a point, as the mean of its two axes.
    pub fn scale_at(&self, point: Vec2) -> f32 {
        let at = self.project(point);
        let length = |axis: Vec4| ((axis.xy() - at.xy() * (axis.w / at.w)) / at.w).length();
        (length(self.0.x_axis) + length(self.0.y_axis)) / 2.0
    }

    /// The art's depth at a pixel is the dot product of this with (x, y, 1).
    pub fn depth_plane(&self) -> Vec3 {
        let columns = [self.0.x_axis, self.0.y_axis, self.0.w_axis];
        let [x, y, w] = columns.map(|column| column.xyw());
        Mat3::from_cols(x, y, w).transpose().inverse() * Vec3::from(columns.map(|column| column.z))
    }
}
