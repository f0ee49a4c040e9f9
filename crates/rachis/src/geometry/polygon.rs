//! Splits a clipping polygon into convex pieces.

use glam::{Vec2, Vec4, Vec4Swizzles};

/// The line through an edge. The piece lies on its right.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Edge {
    pub start: Vec2,
    /// Points into the piece. Not of unit length.
    pub normal: Vec2,
}

impl Edge {
    /// Positive inside.
    #[inline]
    pub fn depth(&self, point: Vec2) -> f32 {
        (point - self.start).dot(self.normal)
    }
}

/// Convex polygons that tile a polygon.
#[derive(Clone, Debug, Default)]
pub(super) struct Pieces {
    edges: Vec<Edge>,
    /// Where each piece's edges end, and a box that holds it.
    ends: Vec<(usize, Vec4)>,
    corners: Vec<Vec2>,
    /// The corners of the remaining polygon that turn left.
    notches: Vec<Vec2>,
}

/// Positive if the way through three points turns right.
#[inline]
fn turn(from: Vec2, via: Vec2, to: Vec2) -> f32 {
    (to - via).perp_dot(via - from)
}

/// The least x and y of some points, then the greatest negated.
#[inline]
pub(super) fn box_around(points: &[Vec2]) -> Vec4 {
    let corners = points.iter().map(|&point| Vec4::from((point, point)) * Vec4::new(1.0, 1.0, -1.0, -1.0));
    corners.fold(Vec4::INFINITY, Vec4::min)
}

/// Positive for a clockwise polygon.
#[inline]
fn twice_area(polygon: &[Vec2]) -> f32 {
    polygon.windows(2).map(|edge| turn(polygon[0], edge[0], edge[1])).sum()
}

impl Pieces {
    /// The pieces whose boxes overlap a box, which is given as by [`box_around`].
    #[inline]
    pub fn near(&self, other: Vec4) -> impl Iterator<Item = &[Edge]> {
        let (mut start, reach) = (0, -other.zwxy());
        self.ends.iter().filter_map(move |&(end, bounds)| {
            let edges = std::mem::replace(&mut start, end)..end;
            bounds.cmple(reach).all().then(|| &self.edges[edges])
        })
    }

    /// Tiles a polygon of either winding, or takes its convex hull. The polygon is used up.
    pub fn rebuild(&mut self, polygon: &mut Vec<Vec2>, hull: bool) {
        self.edges.clear();
        self.ends.clear();
        if polygon.len() < 3 || self.add_if_convex(polygon) {
            return;
        }
        self.edges.clear();
        polygon.dedup();
        if polygon.first() == polygon.last() {
            polygon.pop();
        }
        if twice_area(polygon) < 0.0 {
            polygon.reverse();
        }
        if hull { self.add_hull(polygon) } else { self.add_ears(polygon) }
    }

    /// Most polygons are convex, and take just this one pass. One without area counts, and adds no piece.
    fn add_if_convex(&mut self, polygon: &[Vec2]) -> bool {
        self.edges.resize(polygon.len(), Edge::default());
        let (mut count, mut before) = (0, Vec2::ZERO);
        let (mut least, mut greatest) = (0.0, 0.0);
        let mut turn_to = |normal: Vec2| {
            let turn = normal.perp_dot(std::mem::replace(&mut before, normal));
            (least, greatest) =
                (if turn < least { turn } else { least }, if turn > greatest { turn } else { greatest });
        };
        let ends = polygon.windows(2).map(|edge| (edge[0], edge[1])).chain([(polygon[polygon.len() - 1], polygon[0])]);
        ends.filter(|(start, end)| start != end).for_each(|(start, end)| {
            let normal = (start - end).perp();
            self.edges[count] = Edge { start, normal };
            turn_to(normal);
            count += 1;
        });
        self.edges.truncate(count);
        self.edges.first().into_iter().for_each(|first| turn_to(first.normal));
        let (left, right) = (least < 0.0, greatest > 0.0);
        if left {
            self.edges.iter_mut().for_each(|edge| edge.normal = -edge.normal);
        }
        self.ends.extend((left != right).then_some((count, Vec4::NEG_INFINITY)));
        !(left && right)
    }

    #[inline]
    fn neighbourhood(polygon: &[Vec2], corner: usize) -> [Vec2; 3] {
        let last = polygon.len() - 1;
        [
            polygon[corner.checked_sub(1).unwrap_or(last)],
            polygon[corner],
            polygon[if corner == last { 0 } else { corner + 1 }],
        ]
    }

    #[inline]
    fn turn_at(polygon: &[Vec2], corner: usize) -> f32 {
        let [before, at, after] = Self::neighbourhood(polygon, corner);
        turn(before, at, after)
    }

    /// Whether a corner's triangle lies within the polygon.
    #[inline]
    fn is_ear(&self, [before, at, after]: [Vec2; 3]) -> bool {
        let inside = |&point: &Vec2| {
            (turn(after, before, point) >= 0.0) & (turn(before, at, point) >= 0.0) & (turn(at, after, point) >= 0.0)
                && ![before, at, after].contains(&point)
        };
        turn(before, at, after) >= 0.0 && !self.notches.iter().any(inside)
    }

    /// Cuts off ears, and joins each run of them into one piece for as long as that stays convex.
    ///
    /// What a polygon that crosses itself encloses depends on the order. Spine always takes the first ear, or else the
    /// last corner that turns right.
    fn add_ears(&mut self, polygon: &mut Vec<Vec2>) {
        self.corners.clear();
        self.notches.clear();
        self.notches.extend(
            (0..polygon.len()).filter(|&corner| Self::turn_at(polygon, corner) < 0.0).map(|corner| polygon[corner]),
        );
        while polygon.len() >= 3 {
            let ear = (0..polygon.len()).find(|&corner| self.is_ear(Self::neighbourhood(polygon, corner)));
            let corner =
                ear.or_else(|| (0..polygon.len()).rfind(|&corner| Self::turn_at(polygon, corner) >= 0.0)).unwrap_or(0);
            self.add_triangle(Self::neighbourhood(polygon, corner));
            polygon.remove(corner);
            for neighbour in
                [corner.checked_sub(1).unwrap_or(polygon.len() - 1), if corner == polygon.len() { 0 } else { corner }]
            {
                self.notches.retain(|&notch| notch != polygon[neighbour]);
                self.notches.extend((Self::turn_at(polygon, neighbour) < 0.0).then_some(polygon[neighbour]));
            }
        }
        self.end_piece();
    }

    #[inline]
    fn add_triangle(&mut self, [before, at, after]: [Vec2; 3]) {
        let clockwise = turn(before, at, after) >= 0.0;
        if let (true, &[first, second, ..], &[.., previous, last]) = (clockwise, &self.corners[..], &self.corners[..]) {
            let fits = |new: Vec2| turn(previous, last, new) >= 0.0 && turn(new, first, second) >= 0.0;
            if [before, at] == [first, last] && fits(after) {
                return self.corners.push(after);
            } else if [at, after] == [first, last] && fits(before) {
                return self.corners.insert(0, before);
            }
        }
        self.end_piece();
        self.corners.clear();
        self.corners.extend(if clockwise { [before, at, after] } else { [after, at, before] });
    }

    fn add_hull(&mut self, points: &mut [Vec2]) {
        crate::sort::sort_by(points, |left, right| left.x.total_cmp(&right.x).then(left.y.total_cmp(&right.y)));
        self.corners.clear();
        for _side in 0..2 {
            let fixed = self.corners.len();
            for &point in &*points {
                while matches!(self.corners[fixed..], [.., from, via] if turn(from, via, point) <= 0.0) {
                    self.corners.pop();
                }
                self.corners.push(point);
            }
            self.corners.pop();
            points.reverse();
        }
        self.end_piece();
    }

    /// Makes a piece of `corners`, unless they enclose nothing.
    fn end_piece(&mut self) {
        let corners = &self.corners;
        if twice_area(corners) > 0.0 {
            let ends = corners[1..].iter().chain(&corners[..1]);
            self.edges
                .extend(corners.iter().zip(ends).map(|(&start, &end)| Edge { start, normal: (start - end).perp() }));
            self.ends.push((self.edges.len(), box_around(corners)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn areas(points: &[[f32; 2]], hull: bool) -> Vec<f32> {
        let mut pieces = Pieces::default();
        pieces.rebuild(&mut points.iter().map(|&point| point.into()).collect(), hull);
        pieces
            .near(Vec4::NEG_INFINITY)
            .map(|edges| edges.iter().map(|edge| -edge.start.dot(edge.normal) / 2.0).sum())
            .collect()
    }

    const NOTCHED: [[f32; 2]; 6] = [[0.0, 0.0], [0.0, 4.0], [2.0, 4.0], [2.0, 2.0], [4.0, 2.0], [4.0, 0.0]];

    #[test]
    fn pieces_cover_a_concave_polygon_exactly() {
        assert_eq!(areas(&NOTCHED, false).iter().sum::<f32>(), 12.0);
    }

    #[test]
    fn a_hull_is_one_piece() {
        assert_eq!(areas(&NOTCHED, true), [14.0]);
    }

    #[test]
    fn a_polygon_without_area_has_no_pieces() {
        assert!(areas(&[[0.0, 0.0], [1.0, 1.0], [3.0, 3.0]], false).is_empty());
        assert!(areas(&[[1.0, 1.0]; 5], false).is_empty());
    }
}
