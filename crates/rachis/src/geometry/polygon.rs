//! Splits a clipping polygon into convex pieces.

use glam::Vec2;

/// The line through an edge. The piece lies on its left.
#[derive(Clone, Copy, Debug)]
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
    /// Where each piece's edges end.
    ends: Vec<usize>,
    corners: Vec<Vec2>,
}

/// Positive if the way through three points turns left.
#[inline]
fn turn(from: Vec2, via: Vec2, to: Vec2) -> f32 {
    (via - from).perp_dot(to - via)
}

impl Pieces {
    pub fn iter(&self) -> impl Iterator<Item = &[Edge]> {
        let mut start = 0;
        self.ends.iter().map(move |&end| &self.edges[std::mem::replace(&mut start, end)..end])
    }

    /// Tiles a polygon of either winding, or takes its convex hull. The polygon is used up.
    pub fn rebuild(&mut self, polygon: &mut Vec<Vec2>, hull: bool) {
        self.edges.clear();
        self.ends.clear();
        polygon.dedup();
        if polygon.first() == polygon.last() {
            polygon.pop();
        }
        if polygon.len() < 3 {
            return;
        }
        if polygon.windows(2).map(|edge| turn(polygon[0], edge[0], edge[1])).sum::<f32>() < 0.0 {
            polygon.reverse();
        }
        if (0..polygon.len()).all(|corner| Self::turn_at(polygon, corner) >= 0.0) {
            self.corners.clone_from(polygon);
            self.end_piece();
        } else if hull {
            self.add_hull(polygon);
        } else {
            self.add_ears(polygon);
        }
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
    fn is_ear(polygon: &[Vec2], corner: usize) -> bool {
        let [before, at, after] = Self::neighbourhood(polygon, corner);
        let inside = |&point: &Vec2| {
            (turn(after, before, point) >= 0.0) & (turn(before, at, point) >= 0.0) & (turn(at, after, point) >= 0.0)
                && ![before, at, after].contains(&point)
        };
        turn(before, at, after) >= 0.0 && !polygon.iter().any(inside)
    }

    /// Cuts off ears, and joins each run of them into one piece for as long as that stays convex.
    fn add_ears(&mut self, polygon: &mut Vec<Vec2>) {
        let mut corner = 0;
        while polygon.len() >= 3 {
            // A polygon that crosses itself may have no ear. Any corner then serves, so that this ends.
            let mut candidates = (corner..polygon.len()).chain(0..corner);
            corner = candidates.find(|&corner| Self::is_ear(polygon, corner)).unwrap_or(corner);
            self.corners.clear();
            self.corners.extend(Self::neighbourhood(polygon, corner));
            loop {
                polygon.remove(corner);
                corner %= polygon.len();
                let ([first, second], [.., before, last]) = ([self.corners[0], self.corners[1]], &self.corners[..])
                else {
                    break;
                };
                let next = Self::neighbourhood(polygon, corner)[2];
                let stays_convex = turn(*before, *last, next) >= 0.0 && turn(next, first, second) >= 0.0;
                if polygon.len() < 3 || !stays_convex || !Self::is_ear(polygon, corner) {
                    break;
                }
                self.corners.push(next);
            }
            self.end_piece();
        }
    }

    fn add_hull(&mut self, points: &mut [Vec2]) {
        points.sort_unstable_by(|left, right| left.x.total_cmp(&right.x).then(left.y.total_cmp(&right.y)));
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
        if corners.windows(2).map(|edge| turn(corners[0], edge[0], edge[1])).sum::<f32>() > 0.0 {
            let ends = corners[1..].iter().chain(&corners[..1]);
            self.edges
                .extend(corners.iter().zip(ends).map(|(&start, &end)| Edge { start, normal: (end - start).perp() }));
            self.ends.push(self.edges.len());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn areas(points: &[[f32; 2]], hull: bool) -> Vec<f32> {
        let mut pieces = Pieces::default();
        pieces.rebuild(&mut points.iter().map(|&point| point.into()).collect(), hull);
        pieces.iter().map(|edges| edges.iter().map(|edge| -edge.start.dot(edge.normal) / 2.0).sum()).collect()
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
