//! Where each silhouette lies in the mask, and how large.

use bevy::prelude::*;

/// The room that one outline of one view takes in the mask.
pub(super) struct Tile {
    /// In skeleton space: the outline, and around it as far as its shader looks.
    pub area: Rect,
    /// Texels to a unit of skeleton space.
    pub density: f32,
    /// Where `area.min` lies in the mask, in texels.
    pub corner: Vec2,
}

/// Keeps neighbours out of the reach of filtering.
const GAP: f32 = 1.0;

impl Tile {
    /// From skeleton space to the mask's texels.
    pub fn texel(&self, point: Vec2) -> Vec2 {
        self.corner + (point - self.area.min) * self.density
    }
}

/// Puts the tiles in rows within a square, making the largest coarser if need be. Returns the height that they take.
pub(super) fn pack<T>(items: &mut [T], tile_of: impl Fn(&mut T) -> &mut Tile, side: u32) -> Option<u32> {
    let side = side as f32;
    let limits = std::iter::successors(Some(side - 2.0 * GAP), |longest| Some(longest * 0.8));
    limits.take_while(|&longest| longest >= 1.0).find_map(|longest| {
        let (mut next, mut height) = (Vec2::ZERO, 0.0f32);
        for tile in items.iter_mut().map(&tile_of) {
            tile.density = tile.density.min(longest / tile.area.size().max_element());
            let size = (tile.area.size() * tile.density).ceil() + GAP;
            if next.x + size.x > side {
                next = Vec2::new(0.0, height);
            }
            (tile.corner, height) = (next, height.max(next.y + size.y));
            next.x += size.x;
        }
        (height <= side).then_some(height as u32)
    })
}
