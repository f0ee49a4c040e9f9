//! The alpha of pages, which a caller supplies for tight bounds and pixel hit tests.

use super::Bounds;
use super::bounds::Hull;
use crate::Texture;
use crate::geometry::WeakHandle;
use glam::{IVec2, Vec2};
use std::sync::Arc;

/// The alpha of one image, row by row from the top. Clones share it. It need not have its page's size.
#[derive(Clone)]
pub struct AlphaMask {
    size: IVec2,
    alpha: Arc<[u8]>,
}

/// The alpha masks of some textures. A texture without one counts as opaque.
#[derive(Clone, Debug)]
pub struct AlphaMasks {
    masks: Vec<(WeakHandle, AlphaMask)>,
    threshold: u8,
}

impl AlphaMask {
    /// A mask of one byte per pixel. None if there are none, or not width times height of them.
    pub fn new(size: [u32; 2], alpha: impl Into<Arc<[u8]>>) -> Option<Self> {
        let (alpha, count) = (alpha.into(), size[0].checked_mul(size[1])?);
        let fits = i32::try_from(count).is_ok() && count > 0 && alpha.len() == count as usize;
        fits.then(|| Self { size: glam::UVec2::from(size).as_ivec2(), alpha })
    }

    /// The same from four bytes per pixel, alpha last.
    pub fn from_rgba(size: [u32; 2], rgba: &[u8]) -> Option<Self> {
        let (pixels, []) = rgba.as_chunks::<4>() else { return None };
        Self::new(size, pixels.iter().map(|pixel| pixel[3]).collect::<Arc<[u8]>>())
    }

    /// The rectangle around the pixels whose alpha is above a threshold, in pixels from the top left corner.
    /// Fit this, not the whole image, or a sprite's padding is fitted too.
    pub fn opaque_bounds(&self, threshold: u8) -> Option<Bounds> {
        let (mut hull, opaque) = (Hull::EMPTY, |&alpha: &u8| alpha > threshold);
        for (y, row) in self.alpha.chunks_exact(self.size.x as usize).enumerate() {
            if let Some((first, last)) = row.iter().position(opaque).zip(row.iter().rposition(opaque)) {
                hull.add(Vec2::new(first as f32, y as f32));
                hull.add(Vec2::new(last as f32, y as f32) + 1.0);
            }
        }
        hull.bounds()
    }

    /// Converts a UV to coordinates in which texels have their centres at whole numbers.
    pub(super) fn texel(&self, uv: Vec2) -> Vec2 {
        uv * self.size.as_vec2() - 0.5
    }

    /// The coordinates of the last texel.
    pub(super) fn last(&self) -> IVec2 {
        self.size - 1
    }

    /// The alpha of a texel, from 0 to 255. Those past an edge repeat it.
    pub(super) fn at(&self, texel: IVec2) -> f32 {
        let texel = texel.min(self.last()).max(IVec2::ZERO);
        f32::from(self.alpha[(texel.y * self.size.x + texel.x) as usize])
    }

    /// The alpha between texels, filtered as renderers do.
    pub(super) fn sample(&self, texel: Vec2) -> f32 {
        let texel = texel.min(self.last().as_vec2()).max(Vec2::ZERO);
        let corner = texel.as_ivec2();
        let share = texel - corner.as_vec2();
        let column = |top: IVec2| Vec2::new(self.at(top), self.at(top + IVec2::Y));
        let rows = column(corner).lerp(column(corner + IVec2::X), share.x);
        rows.x + (rows.y - rows.x) * share.y
    }
}

impl std::fmt::Debug for AlphaMask {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "AlphaMask({}x{})", self.size.x, self.size.y)
    }
}

impl AlphaMasks {
    /// The default threshold: an alpha of 16 in 255 or less counts as transparent.
    pub const THRESHOLD: u8 = 16;

    /// Sets the alpha, of texel and tint together, above which a pixel counts.
    pub fn with_threshold(self, threshold: u8) -> Self {
        Self { threshold, ..self }
    }

    /// That alpha.
    pub fn threshold(&self) -> u8 {
        self.threshold
    }

    /// Gives a texture its mask. This does not keep the texture alive, and drops the masks of those that have gone.
    pub fn insert(&mut self, texture: &Texture, mask: AlphaMask) {
        let handle = texture.downgrade();
        self.masks.retain(|(other, _)| other.is_alive() && *other != handle);
        self.masks.push((handle, mask));
    }

    /// A texture's mask.
    pub fn get(&self, texture: &Texture) -> Option<&AlphaMask> {
        let handle = texture.downgrade();
        self.masks.iter().find(|(other, _)| *other == handle).map(|(_, mask)| mask)
    }
}

impl Default for AlphaMasks {
    fn default() -> Self {
        Self { masks: Vec::new(), threshold: Self::THRESHOLD }
    }
}
