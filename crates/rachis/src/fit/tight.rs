//! Finds the opaque pixels of drawn triangles.

use super::bounds::Hull;
use super::{AlphaMask, AlphaMasks, Bounds};
use crate::{Batch, Geometry};
use glam::{IVec2, Mat2, Vec2};

/// One drawn triangle.
pub(super) struct Facet {
    pub positions: [Vec2; 3],
    uvs: [Vec2; 3],
    /// The alpha of its tint, from 0 to 1.
    opacity: f32,
}

/// A place in a triangle.
#[derive(Clone, Copy)]
struct Spot {
    texel: Vec2,
    position: Vec2,
}

impl Geometry {
    /// The rectangle around the pixels that are more opaque than the masks' threshold.
    pub fn tight_bounds(&self, masks: &AlphaMasks) -> Option<Bounds> {
        let mut hull = Hull::EMPTY;
        self.add_opaque(masks, &mut hull);
        hull.bounds()
    }

    pub(super) fn add_opaque(&self, masks: &AlphaMasks, hull: &mut Hull) {
        for batch in self.batches() {
            let mask = masks.get(&batch.texture);
            for facet in Self::first_indices(batch).map(|index| self.facet(index)) {
                if !facet.positions.iter().all(|&corner| hull.contains(corner)) {
                    facet.add_opaque(mask, masks.threshold(), hull);
                }
            }
        }
    }

    /// Where each of a batch's triangles starts among the indices.
    pub(super) fn first_indices(batch: &Batch) -> impl DoubleEndedIterator<Item = usize> {
        (batch.indices.start as usize / 3..batch.indices.end as usize / 3).map(|triangle| triangle * 3)
    }

    pub(super) fn facet(&self, first_index: usize) -> Facet {
        let corners = [0, 1, 2].map(|corner| self.indices()[first_index + corner] as usize);
        Facet {
            positions: corners.map(|vertex| self.positions()[vertex].into()),
            uvs: corners.map(|vertex| self.uvs()[vertex].into()),
            opacity: f32::from(self.light()[corners[0]][3]) / 255.0,
        }
    }
}

impl Facet {
    /// The UV at a point, if the triangle covers it.
    pub fn uv_at(&self, point: Vec2) -> Option<Vec2> {
        let edges = |[first, second, third]: [Vec2; 3]| Mat2::from_cols(second - first, third - first);
        let (sides, arm) = (edges(self.positions), point - self.positions[0]);
        let shares = Vec2::new(arm.perp_dot(sides.y_axis), sides.x_axis.perp_dot(arm)) / sides.determinant();
        // The slack closes the cracks that rounding leaves between neighbours.
        let inside = shares.x >= -1e-6 && shares.y >= -1e-6 && shares.element_sum() <= 1.0 + 1e-6;
        inside.then(|| self.uvs[0] + edges(self.uvs) * shares)
    }

    pub fn is_opaque_at(&self, uv: Vec2, mask: Option<&AlphaMask>, threshold: u8) -> bool {
        mask.map_or(255.0, |mask| mask.sample(mask.texel(uv))) * self.opacity > f32::from(threshold)
    }

    /// Filtered alpha is linear along rows and columns of texels, so the extremes lie on those, or at a corner.
    fn add_opaque(&self, mask: Option<&AlphaMask>, threshold: u8, hull: &mut Hull) {
        for corner in (0..3).filter(|&corner| self.is_opaque_at(self.uvs[corner], mask, threshold)) {
            hull.add(self.positions[corner]);
        }
        let Some(mask) = mask else { return };
        let corners =
            [0, 1, 2].map(|corner| Spot { texel: mask.texel(self.uvs[corner]), position: self.positions[corner] });
        let least_alpha = f32::from(threshold) / self.opacity;
        for across in 0..2 {
            let [first, second, third] = corners.map(|corner| corner.texel[across]);
            let (low, high) = (first.min(second).min(third), first.max(second).max(third));
            for line in (low as i32).max(0)..=(high as i32).min(mask.last()[across]) {
                let Some([start, end]) = chord(corners, across, line as f32) else { continue };
                for (from, to) in [(start, end), (end, start)] {
                    if !hull.contains(from.position) || !hull.contains(to.position) {
                        let Some(edge) = first_opaque(mask, least_alpha, 1 - across, from, to) else { break };
                        hull.add(edge);
                    }
                }
            }
        }
    }
}

/// Where a row or column of texels enters and leaves a triangle.
fn chord(corners: [Spot; 3], across: usize, line: f32) -> Option<[Spot; 2]> {
    let mut ends = [(0, 1), (1, 2), (2, 0)].into_iter().filter_map(|(from, to)| {
        let (from, to) = (corners[from], corners[to]);
        let crosses = (from.texel[across] < line) != (to.texel[across] < line);
        let share = (line - from.texel[across]) / (to.texel[across] - from.texel[across]);
        crosses
            .then(|| Spot { texel: from.texel.lerp(to.texel, share), position: from.position.lerp(to.position, share) })
    });
    Some([ends.next()?, ends.next()?])
}

/// The position at which alpha first rises above `least_alpha`, on the way along a row or column of texels.
fn first_opaque(mask: &AlphaMask, least_alpha: f32, along: usize, from: Spot, to: Spot) -> Option<Vec2> {
    let (start, end) = (from.texel[along], to.texel[along]);
    let (mut before, mut alpha_before) = (start, mask.sample(from.texel));
    if alpha_before > least_alpha {
        return Some(from.position);
    }
    let (step, mut texel) = (if end > start { 1 } else { -1 }, (from.texel + 0.5).as_ivec2());
    texel = texel.min(mask.last()).max(IVec2::ZERO);
    loop {
        let place = texel[along] as f32;
        let ends = (place - end) * step as f32 >= 0.0 || !(0..=mask.last()[along]).contains(&texel[along]);
        let (place, alpha) = if ends { (end, mask.sample(to.texel)) } else { (place, mask.at(texel)) };
        if (place - start) * step as f32 > 0.0 {
            if alpha > least_alpha {
                let crossing = before + (place - before) * (least_alpha - alpha_before) / (alpha - alpha_before);
                return Some(from.position.lerp(to.position, (crossing - start) / (end - start)));
            }
            (before, alpha_before) = (place, alpha);
        }
        if ends {
            return None;
        }
        texel[along] += step;
    }
}
