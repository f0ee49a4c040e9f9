//! A region or mesh joined with one atlas region: all that drawing needs but the pose.

use super::Rig;
use super::export::{BlendMode, Shape};
use super::skinning::Skinning;
use crate::atlas::Region;
use crate::math::{Lanes, Line, direction};
use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use std::sync::Arc;

/// What one frame of one attachment adds to a drawing.
#[derive(Debug)]
pub(crate) enum Look {
    Nothing,
    Clip,
    Picture(Box<Picture>),
}

/// A quad or a mesh.
#[derive(Debug, Default)]
pub(crate) struct Picture {
    /// The attachment's tint, then ones for the dark colour.
    pub color: Lanes,
    /// These two are for a quad.
    pub corners: Corners,
    pub uvs: Lanes,
    pub paint: Paint,
    pub vertex_count: u32,
    pub index_count: u32,
    pub mesh: Option<Mesh>,
}

/// A quad's place on its bone. Each coordinate stands twice, so that one multiplication gives finished pairs.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Corners {
    pub xs: Lanes,
    pub ys: Lanes,
    pub bone: u32,
}

#[derive(Debug)]
pub(crate) struct Mesh {
    pub skinning: Arc<Skinning>,
    /// Pairs, in a line per block of vertices.
    pub uvs: Box<[Line<f32>]>,
    pub indices: Box<[Line<u32>]>,
}

/// A page and a blend mode, in one number that is quick to compare.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Paint(u32);

impl Paint {
    fn new(page: u32, blend: BlendMode) -> Self {
        Self(page << 2 | blend as u32)
    }

    pub fn page(self) -> usize {
        self.0 as usize >> 2
    }

    pub fn blend(self) -> BlendMode {
        [BlendMode::Normal, BlendMode::Additive, BlendMode::Multiply, BlendMode::Screen][self.0 as usize & 3]
    }
}

/// The triangles of a quad, padded to a row.
pub(crate) const QUAD_INDICES: [u32; 8] = [0, 1, 2, 2, 3, 0, 0, 0];

impl Picture {
    /// The picture of a region or mesh attachment, with its image at `region` on a page of `page_size`.
    pub fn new(rig: &Rig, attachment: usize, region: &Region, page_size: [u32; 2]) -> Option<Self> {
        let export = &rig.export;
        let shape = &export.attachments[attachment].shape;
        let [red, green, blue, alpha] = shape.image()?.color;
        let page_size = glam::UVec2::from(page_size).as_vec2();
        let size = Vec2::from(region.size);
        let original_size = Vec2::from(region.original_size).max(Vec2::splat(f32::MIN_POSITIVE));
        let slot = &export.slots[export.attachments[attachment].slot as usize];
        let (color, paint) = ([red, green, blue, alpha, 1.0, 1.0, 1.0, 1.0], Paint::new(region.page, slot.blend));
        let blank = Self { color, paint, ..Self::default() };
        Some(match *shape {
            Shape::Region { position, rotation, scale, size: full_size, .. } => {
                let rotor = direction(rotation);
                let from_bottom = [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X].map(|corner| corner * size);
                let corners = from_bottom.map(|texel| {
                    let from_centre = (texel + Vec2::from(region.offset)) / original_size - 0.5;
                    rotor.rotate(from_centre * Vec2::from(full_size) * Vec2::from(scale)) + Vec2::from(position)
                });
                let uvs = from_bottom.map(|texel| on_page(region, Vec2::new(texel.x, size.y - texel.y)) / page_size);
                let twice = |axis: usize| std::array::from_fn(|lane| corners[lane / 2][axis]);
                let corners = Corners { xs: twice(0), ys: twice(1), bone: slot.bone };
                Self { corners, uvs: bytemuck::cast(uvs), vertex_count: 4, index_count: 6, ..blank }
            }
            Shape::Mesh { vertices, uvs, triangles, .. } if !triangles.is_empty() => {
                let stripped = Vec2::new(region.offset[0], original_size.y - region.offset[1] - size.y);
                let mut uvs = in_lines(&export.floats[uvs]);
                for uv in uvs.iter_mut().flat_map(|line| bytemuck::cast_mut::<_, [Vec2; 8]>(&mut line.0)) {
                    *uv = on_page(region, *uv * original_size - stripped) / page_size;
                }
                let (skinning, indices) = (rig.skinning(attachment)?.clone(), in_lines(&export.indices[triangles]));
                let (vertex_count, index_count) = (vertices.count() as u32, triangles.len() as u32);
                Self { mesh: Some(Mesh { skinning, uvs, indices }), vertex_count, index_count, ..blank }
            }
            _ => return None,
        })
    }
}

/// Packs items into lines, padding the last with zeros.
fn in_lines<T: Copy + Default>(items: &[T]) -> Box<[Line<T>]> {
    let (whole, rest) = items.as_chunks();
    let last = (!rest.is_empty()).then(|| std::array::from_fn(|lane| rest.get(lane).copied().unwrap_or_default()));
    whole.iter().copied().chain(last).map(Line).collect()
}

/// Where a texel, measured from the stripped image's top left, lies on the page.
fn on_page(region: &Region, texel: Vec2) -> Vec2 {
    let opposite = Vec2::from(region.size) - texel;
    Vec2::from(region.origin)
        + match region.degrees {
            90 => Vec2::new(texel.y, opposite.x),
            180 => opposite,
            270 => Vec2::new(opposite.y, texel.x),
            _ => texel,
        }
}
