//! What slots can show.

use super::{Name, Span};

/// One entry of a skin.
#[derive(Clone, Debug)]
pub struct AttachmentData {
    /// The slot that can show it.
    pub slot: u32,
    /// The name that the skin files it under, and that keys refer to.
    pub placeholder: Name,
    /// Its own name.
    pub name: Name,
    /// The attachment whose deform and sequence keys it follows: itself, or a linked mesh's source.
    pub timeline_source: u32,
    /// What it is.
    pub shape: Shape,
}

/// The kinds of attachment. A linked mesh is a mesh with the spans of its source.
#[derive(Clone, Debug)]
pub enum Shape {
    /// An image on a rectangle.
    Region {
        /// The image.
        image: ImageRef,
        /// The rectangle's centre, in bone space.
        position: [f32; 2],
        /// The rectangle's rotation.
        rotation: f32,
        /// The rectangle's scale.
        scale: [f32; 2],
        /// The rectangle's size before scaling.
        size: [f32; 2],
    },
    /// An image on triangles.
    Mesh {
        /// The image.
        image: ImageRef,
        /// The triangles' corners.
        vertices: Vertices,
        /// A pair per vertex, from 0 to 1 across the unstripped image, with v down.
        uvs: Span<f32>,
        /// Three vertex numbers per triangle.
        triangles: Span<u32>,
    },
    /// A polygon for hit tests.
    BoundingBox {
        /// The polygon's corners.
        vertices: Vertices,
    },
    /// Cubic curves for path constraints.
    Path {
        /// Per anchor: the handle before it, the anchor, the handle after it. There are at least two anchors.
        vertices: Vertices,
        /// Per anchor: the path's setup length up to the end of the curve that starts there.
        lengths: Span<f32>,
        /// Whether a curve joins the last anchor to the first.
        closed: bool,
        /// Whether lengths are measured afresh in each pose.
        constant_speed: bool,
    },
    /// A position and a direction.
    Point {
        /// The position, in bone space.
        position: [f32; 2],
        /// The direction, in bone space.
        rotation: f32,
    },
    /// A polygon that cuts the slots drawn after it.
    Clipping {
        /// The polygon's corners.
        vertices: Vertices,
        /// The last slot that it cuts.
        end_slot: Option<u32>,
        /// Whether the polygon's convex hull stands in for it.
        convex: bool,
        /// Whether the outside of the convex hull is kept, not the inside.
        inverse: bool,
    },
}

/// The atlas image or images of a region or mesh.
#[derive(Clone, Copy, Debug)]
pub struct ImageRef {
    /// The atlas region's name or, with a sequence, the part before the number.
    pub path: Name,
    /// The tint.
    pub color: [f32; 4],
    /// The numbering of its frames, if it has several.
    pub sequence: Option<Sequence>,
}

/// A numbered run of atlas regions.
#[derive(Clone, Copy, Debug)]
pub struct Sequence {
    /// The number of frames, at least 1.
    pub count: u32,
    /// The first frame's number.
    pub start: u32,
    /// The width that numbers are padded to with zeros.
    pub digits: u32,
    /// The frame shown in the setup pose, counted from 0.
    pub setup: u32,
}

/// The vertices of a mesh, polygon or path.
#[derive(Clone, Copy, Debug)]
pub enum Vertices {
    /// A pair per vertex, in the space of the slot's bone.
    Rigid(Span<f32>),
    /// Each vertex follows several bones.
    Weighted {
        /// Per vertex: how many influences it has.
        counts: Span<u32>,
        /// The influences of all vertices, in order.
        influences: Span<Influence>,
    },
}

/// One bone's share in a vertex.
#[derive(Clone, Copy, Debug)]
pub struct Influence {
    /// The bone.
    pub bone: u32,
    /// The vertex in that bone's space.
    pub position: [f32; 2],
    /// The share.
    pub weight: f32,
}

impl Shape {
    /// Its vertices, unless it is a region or a point.
    pub fn vertices(&self) -> Option<Vertices> {
        match *self {
            Self::Mesh { vertices, .. }
            | Self::BoundingBox { vertices }
            | Self::Path { vertices, .. }
            | Self::Clipping { vertices, .. } => Some(vertices),
            Self::Region { .. } | Self::Point { .. } => None,
        }
    }

    /// Its image, if it is a region or a mesh.
    pub fn image(&self) -> Option<&ImageRef> {
        match self {
            Self::Region { image, .. } | Self::Mesh { image, .. } => Some(image),
            _ => None,
        }
    }
}

impl Vertices {
    /// The number of vertices.
    pub fn count(self) -> usize {
        match self {
            Self::Rigid(coordinates) => coordinates.len() / 2,
            Self::Weighted { counts, .. } => counts.len(),
        }
    }
}
