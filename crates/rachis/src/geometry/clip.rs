//! Cuts a slot's triangles to a clipping polygon.
//!
//! Most meshes lie wholly on one side, which their box shows. Within the rest, most triangles do, which a bit per edge
//! and vertex shows. Only the few that remain are cut, and those that are kept whole go on sharing their vertices.

use super::buffers::{PartStart, Streams};
use super::polygon::{Edge, Pieces, box_around};
use crate::math::inverse_or_zero;
use crate::rig::NONE;
use glam::{Mat2, Vec2, Vec4, Vec4Swizzles};

#[derive(Clone, Debug, Default)]
pub(super) struct Clipper {
    /// The polygon, until a mesh first needs its pieces.
    corners: Vec<Vec2>,
    pieces: Pieces,
    pieces_stale: bool,
    hull: bool,
    inverse: bool,
    cutter: Cutter,
}

/// Builds the clipped mesh. A vertex is its position and its UV.
#[derive(Clone, Debug, Default)]
struct Cutter {
    /// The edges of the current piece that pass through the mesh's box.
    edges: Vec<Edge>,
    /// For each vertex, a bit for each of the first 32 edges that it lies outside of.
    outside: Vec<u32>,
    /// For each vertex, its number in `vertices`, or [`NONE`].
    renumbered: Vec<u32>,
    vertices: Vec<Vec4>,
    indices: Vec<u32>,
    /// Room for a polygon before and after a trim.
    polygons: Vec<Vec4>,
}

/// A slot's triangles, at the end of the streams.
#[derive(Clone, Copy)]
struct Mesh<'a> {
    positions: &'a [Vec2],
    uvs: &'a [Vec2],
    triangles: &'a [[u32; 3]],
    first_vertex: u32,
}

impl Mesh<'_> {
    #[inline]
    fn vertex(&self, index: usize) -> Vec4 {
        Vec4::from((self.positions[index], self.uvs[index]))
    }
}

impl Clipper {
    /// Starts a clip. The caller fills in the polygon's corners.
    pub fn start(&mut self, convex: bool, inverse: bool) -> &mut Vec<Vec2> {
        (self.hull, self.inverse, self.pieces_stale) = (convex || inverse, inverse, true);
        &mut self.corners
    }

    /// Clips what the streams hold from the start of a part on. A quad is cut as one polygon.
    pub fn cut(&mut self, streams: &mut Streams, start: PartStart, is_quad: bool) {
        let (first_vertex, first_index) = (start.vertex as usize, start.index as usize);
        if std::mem::take(&mut self.pieces_stale) {
            self.pieces.rebuild(&mut self.corners, self.hull);
        }
        let mesh = Mesh {
            positions: bytemuck::cast_slice(&streams.positions[first_vertex..streams.vertex_count]),
            uvs: bytemuck::cast_slice(&streams.uvs[first_vertex..streams.vertex_count]),
            triangles: streams.indices[first_index..streams.index_count].as_chunks().0,
            first_vertex: first_vertex as u32,
        };
        let (cutter, bounds) = (&mut self.cutter, box_around(mesh.positions));
        cutter.vertices.clear();
        cutter.indices.clear();
        cutter.renumbered.clear();
        let mut touched = false;
        for piece in self.pieces.near(bounds) {
            match cutter.classify(piece, mesh.positions, bounds) {
                Overlap::None => continue,
                Overlap::Whole if !self.inverse => return,
                Overlap::Whole => {}
                Overlap::Partial if is_quad => {
                    let crossed = cutter.outside.iter().fold(0, |crossed, outside| crossed | outside);
                    cutter.cut_polygon(&[0, 1, 2, 3].map(|corner| mesh.vertex(corner)), piece, crossed, self.inverse);
                }
                Overlap::Partial => cutter.add_triangles(mesh, piece, self.inverse),
            }
            touched = true;
        }
        if touched || !self.inverse {
            (streams.vertex_count, streams.index_count) = (first_vertex, first_index);
            cutter.write(streams);
        }
    }
}

/// How much of a mesh lies within a piece.
enum Overlap {
    None,
    Partial,
    Whole,
}

impl Cutter {
    #[inline]
    fn classify(&mut self, piece: &[Edge], positions: &[Vec2], bounds: Vec4) -> Overlap {
        let (centre, extent) = ((bounds.xy() - bounds.zw()) / 2.0, -(bounds.xy() + bounds.zw()) / 2.0);
        self.edges.clear();
        for edge in piece {
            let (depth, reach) = (edge.depth(centre), edge.normal.abs().dot(extent));
            if depth < -reach {
                return Overlap::None;
            } else if depth < reach {
                self.edges.push(*edge);
            }
        }
        if self.edges.is_empty() {
            return Overlap::Whole;
        }
        self.outside.clear();
        for points in positions.chunks(4) {
            let point = |lane: usize| points[lane.min(points.len() - 1)];
            let (xs, ys) = (
                Vec4::new(point(0).x, point(1).x, point(2).x, point(3).x),
                Vec4::new(point(0).y, point(1).y, point(2).y, point(3).y),
            );
            let mut outside = [0; 4];
            for edge in self.edges.iter().take(32).rev() {
                let depths = ((xs - edge.start.x) * edge.normal.x + (ys - edge.start.y) * edge.normal.y).to_array();
                outside = std::array::from_fn(|lane| outside[lane] << 1 | u32::from(depths[lane] < 0.0));
            }
            self.outside.extend_from_slice(&outside);
        }
        match self.outside.iter().fold((0, u32::MAX), |(any, all), outside| (any | outside, all & outside)) {
            (0, _) if self.edges.len() <= 32 => Overlap::Whole,
            (_, 0) => Overlap::Partial,
            _ => Overlap::None,
        }
    }

    fn add_triangles(&mut self, mesh: Mesh<'_>, piece: &[Edge], inverse: bool) {
        self.renumbered.resize(mesh.positions.len(), NONE);

        for triangle in mesh.triangles {
            let corners = triangle.map(|index| (index - mesh.first_vertex) as usize);
            let [first, second, third] = corners.map(|corner| self.outside[corner]);
            let (beyond, crossed) = (first & second & third != 0, first | second | third);
            if !beyond && (crossed != 0 || self.edges.len() > 32) {
                self.cut_polygon(&corners.map(|corner| mesh.vertex(corner)), piece, crossed, inverse);
            } else if beyond == inverse {
                for corner in corners {
                    if self.renumbered[corner] == NONE {
                        self.renumbered[corner] = self.vertices.len() as u32;
                        self.vertices.push(mesh.vertex(corner));
                    }
                    self.indices.push(self.renumbered[corner]);
                }
            }
        }
    }

    /// Trims a convex polygon edge by edge, and keeps what is left or, for an inverse clip, the trimmings.
    fn cut_polygon(&mut self, corners: &[Vec4], piece: &[Edge], crossed: u32, inverse: bool) {
        let room = corners.len() + piece.len() + 2;
        if self.polygons.len() < room * 2 {
            self.polygons.resize(room * 2, Vec4::ZERO);
        }
        let (mut polygon, mut spare) = self.polygons[..room * 2].split_at_mut(room);
        if !inverse && crossed.count_ones() > 8 {
            return add_fan(trim_piece(piece, corners, polygon, spare), &mut self.vertices, &mut self.indices);
        }
        let mut count = corners.len();
        polygon[..count].copy_from_slice(corners);
        for (_, edge) in self.edges.iter().enumerate().filter(|&(bit, _)| bit >= 32 || crossed >> bit & 1 == 1) {
            if inverse {
                let outside = trim(&polygon[..count], Edge { normal: -edge.normal, ..*edge }, spare);
                add_fan(&spare[..outside], &mut self.vertices, &mut self.indices);
            }
            count = trim(&polygon[..count], *edge, spare);
            std::mem::swap(&mut polygon, &mut spare);
        }
        if !inverse {
            add_fan(&polygon[..count], &mut self.vertices, &mut self.indices);
        }
    }

    fn write(&self, streams: &mut Streams) {
        streams.reserve(self.vertices.len(), self.indices.len(), 0);
        let first = streams.vertex_count;
        for colors in [&mut streams.light, &mut streams.dark] {
            let color = colors[first];
            colors[first..][..self.vertices.len()].fill(color);
        }
        for ((position, uv), vertex) in
            streams.positions[first..].iter_mut().zip(&mut streams.uvs[first..]).zip(&self.vertices)
        {
            (*position, *uv) = (vertex.xy().into(), vertex.zw().into());
        }
        for (out, index) in streams.indices[streams.index_count..].iter_mut().zip(&self.indices) {
            *out = first as u32 + index;
        }
        streams.vertex_count += self.vertices.len();
        streams.index_count += self.indices.len();
    }
}

/// The overlap of a piece and a triangle or parallelogram. With many edges to cross, it is quicker to trim the piece.
fn trim_piece<'a>(
    piece: &[Edge],
    corners: &[Vec4],
    mut polygon: &'a mut [Vec4],
    mut spare: &'a mut [Vec4],
) -> &'a [Vec4] {
    let (first, second) = (corners[1] - corners[0], corners[2] - corners[0]);
    let (span, mut count) = (Mat2::from_cols(first.xy(), second.xy()), piece.len());
    polygon.iter_mut().zip(piece).for_each(|(vertex, edge)| *vertex = Vec4::from((edge.start, Vec2::ZERO)));
    for (start, end) in corners.iter().zip(corners[1..].iter().chain(&corners[..1])) {
        let normal = (end - start).xy().perp() * span.determinant().signum();
        count = trim(&polygon[..count], Edge { start: start.xy(), normal }, spare);
        std::mem::swap(&mut polygon, &mut spare);
    }
    let to_uv = Mat2::from_cols(first.zw(), second.zw()) * inverse_or_zero(span, 0.0);
    for vertex in &mut polygon[..count] {
        *vertex = Vec4::from((vertex.xy(), corners[0].zw() + to_uv * (*vertex - corners[0]).xy()));
    }
    &polygon[..count]
}

/// Writes the part of a convex polygon that lies inside an edge, and returns its number of corners.
#[inline]
fn trim(polygon: &[Vec4], edge: Edge, out: &mut [Vec4]) -> usize {
    let Some(&(mut previous)) = polygon.last() else { return 0 };
    let (mut previous_depth, mut count) = (edge.depth(previous.xy()), 0);
    for &vertex in polygon {
        // Only rounding on a polygon without area could cross the edge more than twice, and so fill the room.
        let Some([first, second]) = out.get_mut(count..count + 2) else { break };
        let depth = edge.depth(vertex.xy());
        if depth * previous_depth < 0.0 {
            (*first, *second) = (previous + (vertex - previous) * (previous_depth / (previous_depth - depth)), vertex);
            count += 1;
        } else {
            *first = vertex;
        }
        count += usize::from(depth >= 0.0);
        (previous, previous_depth) = (vertex, depth);
    }
    count
}

#[inline]
fn add_fan(polygon: &[Vec4], vertices: &mut Vec<Vec4>, indices: &mut Vec<u32>) {
    if polygon.len() >= 3 {
        let first = vertices.len() as u32;
        vertices.extend_from_slice(polygon);
        (first + 2..vertices.len() as u32).for_each(|corner| indices.extend_from_slice(&[first, corner - 1, corner]));
    }
}
