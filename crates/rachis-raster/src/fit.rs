//! Connects images and canvases to the measuring and fitting of `rachis`.

use crate::{Canvas, Image, Stroke, Style};
use rachis::glam::{UVec2, Vec2};
use rachis::{AlphaMask, AlphaMasks, Bounds, Frame, Outline, Resource};

/// The alpha of a resource's pages, for tight bounds and pixel hit tests.
///
/// # Errors
/// A texture is premultiplied or carries no [`Image`].
pub fn alpha_masks(resource: &Resource) -> rachis::Result<AlphaMasks> {
    let mut masks = AlphaMasks::default();
    for texture in resource.textures() {
        let image: &Image = texture.image()?;
        if let Some(mask) = AlphaMask::from_rgba(image.size(), image.bytes()) {
            masks.insert(texture, mask);
        }
    }
    Ok(masks)
}

impl Image {
    /// The bounds of a sprite's opaque pixels, in the coordinates that [`Canvas::draw_sprite`] gives it.
    pub fn opaque_bounds(&self) -> Option<Bounds> {
        let rect = self.opaque_rect(AlphaMasks::THRESHOLD)?;
        let [origin, size] = [rect.origin, rect.size].map(|pair| UVec2::from(pair).as_vec2());
        Bounds::new(origin, origin + size)
    }
}

impl Style {
    /// Puts art of some bounds, with any outline, in a frame given in canvas pixels.
    ///
    /// The outline's width follows from the bounds, so sprites and skeletons of one size get the same.
    pub fn fitted(art: Bounds, frame: Frame, outline: Option<Outline>) -> Self {
        let placement = outline.map_or(art, |outline| outline.around(art)).fit(frame);
        let outline = outline.map(|outline| Stroke::of(outline, outline.width(art) * placement.scale.x.abs()));
        Self { outline, ..Self::new(placement.transform()) }
    }
}

impl Stroke {
    /// An outline's colour, at a width in pixels such as [`rachis::Fitted::outline_width`].
    pub fn of(outline: Outline, width: f32) -> Self {
        Self { width, color: outline.color.map(|channel| (channel * 255.0).round() as u8) }
    }
}

impl Canvas {
    /// The whole canvas, as a frame to fit art into. Skeletons have y up, so add `flip_y(true)` for them.
    pub fn frame(&self) -> Frame {
        let size: Vec2 = UVec2::from(self.size()).as_vec2();
        Frame::new(size).at(size / 2.0)
    }
}
