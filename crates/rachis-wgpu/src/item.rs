//! What a frame is made of.

use crate::Sprite;
use rachis::glam::{Affine2, Mat4, Vec2, Vec4};
use rachis::{Batch, Bounds, Crowd, Fitted, Geometry, Instance, Marker, Outline};
use rachis_raster::{Rgba, Stroke};

/// One thing to draw, with its place and effects. It is plain data: make it anew each frame.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Item<'a> {
    /// What is drawn.
    pub art: Art<'a>,
    /// From the art's plane, at z = 0, to the world.
    pub transform: Mat4,
    /// From 0 to 1. It fades the finished picture, outline included, so no part shows through another.
    pub opacity: f32,
    /// An outline around the whole silhouette: everything drawn at half alpha or more.
    pub outline: Option<Band>,
    /// How far a custom vertex shader moves vertices, in the art's units, for culling and effects to allow for.
    pub margin: f32,
}

/// Something that can be drawn.
#[derive(Clone, Copy, Debug)]
pub enum Art<'a> {
    /// A character in its current pose.
    Instance(&'a Instance),
    /// A character placed in its frame. Nothing is drawn while it is hidden.
    Fitted(&'a Fitted),
    /// Triangles that are built already. They are culled, outlined and faded as one.
    Geometry(&'a Geometry),
    /// A still image.
    Sprite(&'a Sprite),
}

/// A band of flat colour around a silhouette, even on all sides.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Band {
    /// How far it reaches beyond the silhouette, up to [`Stroke::MAX_WIDTH`] pixels.
    pub width: Width,
    /// Straight-alpha sRGB.
    pub color: Rgba,
}

/// The width of an outline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Width {
    /// In the art's own units, so that it grows and shrinks with the art.
    Art(f32),
    /// In pixels of the target.
    Pixels(f32),
}

impl<'a> Item<'a> {
    /// Opaque art at the world's origin. A [`Fitted`] object brings its outline; other art starts with none.
    pub fn new(art: impl Into<Art<'a>>) -> Self {
        let item = Self { art: art.into(), transform: Mat4::IDENTITY, opacity: 1.0, outline: None, margin: 0.0 };
        let Art::Fitted(fitted) = item.art else { return item };
        fitted.outline().zip(fitted.touch_area()).map_or(item, |(outline, bounds)| item.outlined(outline, bounds))
    }

    /// An item for each member of a crowd that is on screen, back to front. Each is culled by itself.
    pub fn members(crowd: &'a Crowd) -> impl Iterator<Item = Self> {
        let shown = crowd.iter().filter(|member| member.on_screen);
        shown.map(|member| Self::new(&member.instance).placed(member.transform()))
    }

    /// Places it with a 2D transform.
    pub fn placed(self, transform: Affine2) -> Self {
        let Affine2 { matrix2, translation } = transform;
        let column = |axis: Vec2, w| Vec4::new(axis.x, axis.y, 0.0, w);
        let (x, y) = (column(matrix2.x_axis, 0.0), column(matrix2.y_axis, 0.0));
        self.transformed(Mat4::from_cols(x, y, Vec4::Z, column(translation, 1.0)))
    }

    /// Places it with an affine 3D transform.
    pub fn transformed(self, transform: Mat4) -> Self {
        Self { transform, ..self }
    }

    /// Sets its opacity.
    pub fn faded(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    /// Gives it an outline in proportion to `bounds`, such as [`Instance::setup_bounds`] or [`Sprite::bounds`].
    pub fn outlined(self, outline: Outline, bounds: Bounds) -> Self {
        let Stroke { width, color } = Stroke::of(outline, outline.width(bounds));
        Self { outline: Some(Band { width: Width::Art(width), color }), ..self }
    }

    /// Gives it an outline of so many pixels.
    pub fn stroked(self, Stroke { width, color }: Stroke) -> Self {
        Self { outline: Some(Band { width: Width::Pixels(width), color }), ..self }
    }
}

impl<'a> From<&'a Instance> for Art<'a> {
    fn from(instance: &'a Instance) -> Self {
        Self::Instance(instance)
    }
}

impl<'a> From<&'a Fitted> for Art<'a> {
    fn from(fitted: &'a Fitted) -> Self {
        Self::Fitted(fitted)
    }
}

impl<'a> From<&'a Geometry> for Art<'a> {
    fn from(geometry: &'a Geometry) -> Self {
        Self::Geometry(geometry)
    }
}

impl<'a> From<&'a Sprite> for Art<'a> {
    fn from(sprite: &'a Sprite) -> Self {
        Self::Sprite(sprite)
    }
}

/// The triangles of any art, laid out as in a [`Geometry`].
pub(crate) struct Mesh<'a> {
    pub positions: &'a [[f32; 2]],
    pub uvs: &'a [[f32; 2]],
    pub light: &'a [Rgba],
    pub dark: &'a [Rgba],
    pub indices: &'a [u32],
    pub batches: &'a [Batch],
    pub markers: &'a [Marker],
    pub bounds: Option<Bounds>,
    /// Whether the pages' mipmaps may be sampled.
    pub mipmaps: bool,
}

impl<'a> Art<'a> {
    /// An instance is drawn into `scratch`, which is small enough to stay in the processor's cache.
    pub(crate) fn mesh(self, scratch: &'a mut Geometry) -> Mesh<'a> {
        let geometry = match self {
            Self::Sprite(sprite) => return sprite.mesh(),
            Self::Geometry(geometry) => geometry,
            Self::Instance(instance) => {
                instance.draw(scratch);
                scratch
            }
            Self::Fitted(fitted) => {
                fitted.draw(scratch);
                scratch
            }
        };
        Mesh {
            positions: geometry.positions(),
            uvs: geometry.uvs(),
            light: geometry.light(),
            dark: geometry.dark(),
            indices: geometry.indices(),
            batches: geometry.batches(),
            markers: geometry.markers(),
            bounds: geometry.bounds(),
            mipmaps: true,
        }
    }
}
