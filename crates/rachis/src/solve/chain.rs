//! The geometry of two bones that reach for a point. The upper one starts at the origin.

use crate::math::relative;
use glam::Vec2;

pub(super) struct Chain {
    /// The distance to the joint.
    pub upper: f32,
    /// The lower bone's length, before the upper one's scale.
    pub lower: f32,
    /// The upper bone's scale, without signs. It makes the lower one's tip travel on an ellipse.
    pub scale: Vec2,
    /// The side to bend to: 1 or -1.
    pub bend: f32,
}

impl Chain {
    pub fn full_length(&self) -> f32 {
        self.upper + self.lower * self.scale.x
    }

    /// Draws a target in as it nears full reach, so that the chain straightens gently.
    #[inline]
    pub fn soften(&self, target: Vec2, softness: f32) -> Vec2 {
        if softness == 0.0 {
            return target;
        }
        let distance = target.length();
        let excess = distance - self.full_length() + softness;
        if excess <= 0.0 || distance == 0.0 {
            return target;
        }
        let slack = 1.0 - (excess / (2.0 * softness)).min(1.0);
        target * (1.0 - (excess - softness * (1.0 - slack * slack)) / distance)
    }

    /// The upper bone's heading and the lower one's relative to it, under an even scale. Neither is of unit length.
    #[inline]
    pub fn headings_on_circle(&self, target: Vec2) -> (Vec2, Vec2) {
        let lower = self.lower * self.scale.x;
        let cosine = (target.length_squared() - self.upper * self.upper - lower * lower) / (2.0 * self.upper * lower);
        let cosine = if cosine.is_nan() { 1.0 } else { cosine.clamp(-1.0, 1.0) };
        let elbow = Vec2::new(cosine, ((1.0 - cosine) * (1.0 + cosine)).sqrt() * self.bend);
        let tip = Vec2::new(self.upper, 0.0) + elbow * lower;
        (relative(tip, target), elbow)
    }

    /// The same under an uneven scale. The terms are fourth powers that nearly cancel, so they are taken in `f64`.
    pub fn headings_on_ellipse(&self, target: Vec2) -> (Vec2, Vec2) {
        let radii = (self.scale * self.lower).as_dvec2();
        let (upper, squares, reach) = (f64::from(self.upper), radii * radii, target.as_dvec2().length_squared());
        // Where the ellipse meets the circle through the target, as a quadratic in x along the upper bone.
        let (quadratic, linear) = (squares.y - squares.x, -2.0 * squares.y * upper);
        let constant = squares.y * upper * upper + squares.x * (reach - squares.y);
        let stable = -(linear + (linear * linear - 4.0 * quadratic * constant).sqrt().copysign(linear)) / 2.0;
        let roots = [stable / quadratic, constant / stable];
        let along = if roots[0].abs() < roots[1].abs() { roots[0] } else { roots[1] };
        let (tip, elbow) = if reach >= along * along {
            let tip = Vec2::new(along as f32, (reach - along * along).sqrt() as f32);
            (tip, Vec2::new((along - upper) as f32, tip.y) / self.scale)
        } else {
            self.nearest_extreme(target)
        };
        let side = Vec2::new(1.0, self.bend);
        (relative(tip * side, target), elbow * side)
    }

    /// For a target out of reach: the tip and the elbow's direction at the least or the greatest reach.
    fn nearest_extreme(&self, target: Vec2) -> (Vec2, Vec2) {
        let radii = self.scale * self.lower;
        let tip = |elbow: Vec2| Vec2::new(self.upper, 0.0) + elbow * radii;
        let reach = |elbow: Vec2| tip(elbow).length_squared();
        let (mut nearest, mut farthest) = (Vec2::new(-1.0, 0.0), Vec2::X);
        let cosine = radii.x * self.upper / (radii.y * radii.y - radii.x * radii.x);
        if cosine.abs() <= 1.0 {
            let between = Vec2::new(cosine, (1.0 - cosine * cosine).sqrt());
            nearest = if reach(between) < reach(nearest) { between } else { nearest };
            farthest = if reach(between) > reach(farthest) { between } else { farthest };
        }
        let elbow =
            if target.length_squared() <= (reach(nearest) + reach(farthest)) / 2.0 { nearest } else { farthest };
        (tip(elbow), elbow)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::angle;

    fn tip(chain: &Chain, (shoulder, elbow): (Vec2, Vec2)) -> Vec2 {
        shoulder.normalize().rotate(Vec2::new(chain.upper, 0.0) + elbow.normalize() * chain.lower * chain.scale)
    }

    #[test]
    fn the_tip_lands_on_a_target_in_reach_on_either_side() {
        for bend in [1.0, -1.0] {
            let (target, chain) = (Vec2::new(3.0, 4.0), Chain { upper: 4.0, lower: 3.0, scale: Vec2::ONE, bend });
            assert!((angle(chain.headings_on_circle(target).1) - 90.0 * bend).abs() < 1e-3);
            assert!(tip(&chain, chain.headings_on_circle(target)).distance(target) < 1e-4);
            let chain = Chain { scale: Vec2::new(1.0, 0.6), ..chain };
            assert!(tip(&chain, chain.headings_on_ellipse(target)).distance(target) < 1e-4);
        }
    }

    #[test]
    fn a_far_target_straightens_the_chain_and_a_near_one_folds_it() {
        let chain = Chain { upper: 4.0, lower: 3.0, scale: Vec2::new(1.0, 0.9), bend: 1.0 };
        for solve in [Chain::headings_on_circle, Chain::headings_on_ellipse] {
            assert!(tip(&chain, solve(&chain, Vec2::new(0.0, 50.0))).distance(Vec2::new(0.0, 7.0)) < 1e-4);
            assert!(tip(&chain, solve(&chain, Vec2::new(0.0, 0.1))).distance(Vec2::new(0.0, 1.0)) < 1e-4);
        }
    }

    #[test]
    fn degenerate_chains_give_finite_headings() {
        for (lower, target) in [(0.0, Vec2::new(4.0, 0.0)), (0.0, Vec2::ZERO), (4.0, Vec2::ZERO)] {
            let chain = Chain { upper: 4.0, lower, scale: Vec2::new(1.0, 2.0), bend: -1.0 };
            let target = chain.soften(target, 10.0);
            for (shoulder, elbow) in [chain.headings_on_circle(target), chain.headings_on_ellipse(target)] {
                assert!(shoulder.is_finite() && elbow.is_finite(), "lower {lower}, target {target}");
            }
        }
    }
}
