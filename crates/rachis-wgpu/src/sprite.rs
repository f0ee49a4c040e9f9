//! Still images, alone or as frames of a sheet.

use crate::Result;
use crate::item::Mesh;
use crate::pages::Source;
use rachis::atlas::{Page, Region};
use rachis::glam::{UVec2, Vec2};
use rachis::{Batch, BlendMode, Bounds, Material, Texture};
use rachis_raster::{Image, Rgba};

/// A still image that is drawn, outlined and faded as skeletons are.
///
/// Its units are its pixels, with y up from the bottom left corner of the untrimmed image. It never shows anything
/// from outside its frame, and so uses no mipmaps.
#[derive(Clone, Debug)]
pub struct Sprite {
    /// A grid of 4 by 4. Its border is half a texel wide, and repeats the frame's edge in place of the neighbour.
    positions: [[f32; 2]; 16],
    uvs: [[f32; 2]; 16],
    light: [Rgba; 16],
    batch: Batch,
}

/// Two triangles for each of the grid's nine cells.
const INDICES: [u32; 54] = {
    let (mut indices, mut at) = ([0; 54], 0);
    while at < indices.len() {
        let cell = at as u32 / 6;
        indices[at] = cell + cell / 3 + [0, 1, 4, 1, 5, 4][at % 6];
        at += 1;
    }
    indices
};

impl Sprite {
    /// A whole image.
    pub fn new(image: Image) -> Self {
        let (page, size) = (Page { name: "sprite".into(), ..Page::default() }, UVec2::from(image.size()).as_vec2());
        let region = Region { size: size.into(), ..Region::default() };
        Self::grid(Texture::new(page, image), &region, size, Vec2::ONE)
    }

    /// One frame of a sheet, which may be trimmed and rotated.
    ///
    /// # Errors
    /// The texture is premultiplied or has no image.
    pub fn frame(texture: &Texture, region: &Region) -> Result<Self> {
        let texels = UVec2::from(Source::of(texture)?.size()).as_vec2();
        let stated = texture.page().size;
        let page_size = if stated.contains(&0) { texels } else { UVec2::from(stated).as_vec2() };
        Ok(Self::grid(texture.clone(), region, page_size, page_size / texels))
    }

    /// Multiplies it by a straight-alpha sRGB colour.
    pub fn with_color(self, color: Rgba) -> Self {
        Self { light: [color; 16], ..self }
    }

    /// Shades it with a material.
    pub fn with_material(self, material: Material) -> Self {
        Self { batch: Batch { material, ..self.batch }, ..self }
    }

    /// The trimmed frame, for fitting and for the outline's width. None if it has no area.
    pub fn bounds(&self) -> Option<Bounds> {
        Bounds::new(self.positions[0], self.positions[15])
    }

    /// `texel` is the size of one of the image's texels in the region's units: an image may have been resized.
    fn grid(texture: Texture, region: &Region, page_size: Vec2, texel: Vec2) -> Self {
        let size = Vec2::from(region.size);
        let inset = (Vec2::splat(texel.max_element()) / 2.0).min(size / 2.0);
        let lines = [Vec2::ZERO, inset, size - inset, size];
        let points: [Vec2; 16] = std::array::from_fn(|at| Vec2::new(lines[at % 4].x, lines[at / 4].y));
        let uv = |point: Vec2| {
            let Vec2 { x, y } = point.max(inset).min(size - inset);
            let packed = match region.degrees {
                90 => [size.y - y, size.x - x],
                180 => [size.x - x, y],
                270 => [y, x],
                _ => [x, size.y - y],
            };
            ((Vec2::from(region.origin) + Vec2::from(packed)) / page_size).into()
        };
        let indices = 0..INDICES.len() as u32;
        Self {
            positions: points.map(|point| (point + Vec2::from(region.offset)).into()),
            uvs: points.map(uv),
            light: [[255; 4]; 16],
            batch: Batch { texture, material: Material::new(()), blend: BlendMode::Normal, indices },
        }
    }

    pub(crate) fn mesh(&self) -> Mesh<'_> {
        Mesh {
            positions: &self.positions,
            uvs: &self.uvs,
            light: &self.light,
            dark: &[[0; 4]; 16],
            indices: &INDICES,
            batches: std::slice::from_ref(&self.batch),
            markers: &[],
            bounds: self.bounds(),
            mipmaps: false,
        }
    }
}
