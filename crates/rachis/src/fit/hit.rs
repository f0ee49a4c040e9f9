//! Which slot lies under a point or across a segment.

use super::{AlphaMasks, Bounds, probe};
use crate::{AttachmentKind, Geometry, Instance, Part, Skeleton, Slot};
use glam::Vec2;
use std::cell::RefCell;

/// What a point must lie in to hit a slot.
#[derive(Clone, Copy, Debug)]
pub enum HitTest<'a> {
    /// The upright rectangle around what the slot draws.
    Box,
    /// A bounding-box attachment, which an artist has drawn for the purpose.
    BoundingBoxes,
    /// A drawn triangle, after clipping.
    Triangles,
    /// A drawn pixel that is more opaque than the masks' threshold.
    Pixels(&'a AlphaMasks),
}

impl Instance {
    /// The frontmost slot at a point in skeleton space, in the current pose.
    /// As in measuring, the skeleton's own colour and the materials make no difference.
    pub fn hit(&self, point: impl Into<Vec2>, test: HitTest<'_>) -> Option<Slot<'_>> {
        self.skeleton().ok()?.hit(point.into(), test)
    }

    /// The frontmost slot whose bounding-box attachment a segment crosses or lies in.
    pub fn hit_segment(&self, start: impl Into<Vec2>, end: impl Into<Vec2>) -> Option<Slot<'_>> {
        self.skeleton().ok()?.hit_segment(start.into(), end.into())
    }
}

impl Skeleton {
    fn hit(&self, point: Vec2, test: HitTest<'_>) -> Option<Slot<'_>> {
        if let HitTest::BoundingBoxes = test {
            return self.hit_segment(point, point);
        }
        let mut part = None;
        probe::pose(self, &mut |geometry| part = geometry.hit(point, test));
        self.slot_at(part?.slot)
    }

    fn hit_segment(&self, start: Vec2, end: Vec2) -> Option<Slot<'_>> {
        thread_local!(static POLYGON: RefCell<Vec<Vec2>> = RefCell::default());
        self.draw_order().rev().find(|slot| {
            let attachment = slot.attachment().filter(|attachment| attachment.kind() == AttachmentKind::BoundingBox);
            attachment.filter(|_| slot.bone().is_active()).is_some_and(|attachment| {
                POLYGON.with_borrow_mut(|polygon| {
                    attachment.world_vertices(polygon);
                    meets(polygon, start, end)
                })
            })
        })
    }
}

impl Geometry {
    /// The frontmost part at a point. This spares drawing again; bounding boxes are not drawn, and so never hit.
    pub fn hit(&self, point: Vec2, test: HitTest<'_>) -> Option<Part> {
        self.parts().rev().find(|part| {
            let mut covering = part.indices.clone().step_by(3).filter_map(|index| {
                let facet = self.facet(index);
                facet.uv_at(point).map(|uv| (facet, uv))
            });
            Bounds::around(&self.positions()[part.vertices.clone()]).is_some_and(|bounds| bounds.contains(point))
                && match test {
                    HitTest::Box => true,
                    HitTest::BoundingBoxes => false,
                    HitTest::Triangles => covering.next().is_some(),
                    HitTest::Pixels(masks) => {
                        let batch = self.batches().partition_point(|it| it.indices.end as usize <= part.indices.start);
                        let mask = masks.get(&self.batches()[batch].texture);
                        covering.any(|(facet, uv)| facet.is_opaque_at(uv, mask, masks.threshold()))
                    }
                }
        })
    }
}

/// Whether a segment starts inside a polygon, by the even-odd rule, or crosses an edge.
fn meets(polygon: &[Vec2], start: Vec2, end: Vec2) -> bool {
    let left_of = |from: Vec2, to: Vec2, point: Vec2| (to - from).perp_dot(point - from) > 0.0;
    let mut inside = false;
    for (&from, &to) in polygon.last().into_iter().chain(polygon).zip(polygon) {
        if left_of(from, to, start) != left_of(from, to, end) && left_of(start, end, from) != left_of(start, end, to) {
            return true;
        }
        inside ^= (from.y > start.y) != (to.y > start.y) && left_of(from, to, start) == (to.y > from.y);
    }
    inside && start.is_finite() && end.is_finite()
}
