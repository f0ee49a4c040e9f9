//! A region or mesh joined with one atlas region: all that drawing needs but the pose.

use super::Rig;
use super::export::{BlendMode, Shape};
use super::skinning::Skinning;
use crate::atlas::Region;
use crate::math::{Lanes, direction};
use glam::Vec2;
use std::sync::Arc;

/// What a slot draws for one frame of one attachment.
#[derive(Debug)]
pub(crate) struct Picture {
    /// The attachment's tint, then ones for the dark colour.
    pub color: Lanes,
    pub page: u32,
    /// Those of its slot.
    pub bone: u32,
    pub blend: BlendMode,
    pub vertex_count: u32,
    pub index_count: u32,
    pub form: Form,
}

#[derive(Debug)]
pub(crate) enum Form {
    Quad(Quad),
    Mesh(Mesh),
}

#[derive(Debug)]
pub(crate) struct Quad {
    /// Each corner's x in bone space, twice, so that one multiplication gives finished pairs.
    pub xs: Lanes,
    pub ys: Lanes,
    pub uvs: Lanes,
}

#[derive(Debug)]
pub(crate) struct Mesh {
    pub skinning: Arc<Skinning>,
    /// Pairs, in two rows per block of vertices.
    pub uvs: Vec<Lanes>,
    pub indices: Vec<[u32; 8]>,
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
        let (vertex_count, index_count) = match *shape {
            Shape::Mesh { vertices, triangles, .. } => (vertices.count() as u32, triangles.len() as u32),
            _ => (4, 6),
        };
        let form = match *shape {
            Shape::Region { position, rotation, scale, size: full_size, .. } => {
                let rotor = direction(rotation);
                let from_bottom = [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X].map(|corner| corner * size);
                let corners = from_bottom.map(|texel| {
                    let from_centre = (texel + Vec2::from(region.offset)) / original_size - 0.5;
                    rotor.rotate(from_centre * Vec2::from(full_size) * Vec2::from(scale)) + Vec2::from(position)
                });
                let uvs = from_bottom.map(|texel| on_page(region, Vec2::new(texel.x, size.y - texel.y)) / page_size);
                let twice = |axis: usize| std::array::from_fn(|lane| corners[lane / 2][axis]);
                Form::Quad(Quad { xs: twice(0), ys: twice(1), uvs: bytemuck::cast(uvs) })
            }
            Shape::Mesh { uvs, triangles, .. } if !triangles.is_empty() => {
                let stripped = Vec2::new(region.offset[0], original_size.y - region.offset[1] - size.y);
                let mut uvs = in_rows(&export.floats[uvs], 2);
                for uv in bytemuck::cast_slice_mut::<_, Vec2>(&mut uvs) {
                    *uv = on_page(region, *uv * original_size - stripped) / page_size;
                }
                let indices = in_rows(&export.indices[triangles], 1);
                Form::Mesh(Mesh { skinning: rig.skinning(attachment)?.clone(), uvs, indices })
            }
            _ => return None,
        };
        let slot = &export.slots[export.attachments[attachment].slot as usize];
        Some(Self {
            color: [red, green, blue, alpha, 1.0, 1.0, 1.0, 1.0],
            page: region.page,
            bone: slot.bone,
            blend: slot.blend,
            vertex_count,
            index_count,
            form,
        })
    }
}

/// Packs items into rows of eight, padding with zeros to a multiple of some rows.
fn in_rows<T: bytemuck::Pod>(items: &[T], multiple: usize) -> Vec<[T; 8]> {
    let mut rows = vec![[T::zeroed(); 8]; items.len().div_ceil(8).next_multiple_of(multiple)];
    rows.as_flattened_mut()[..items.len()].copy_from_slice(items);
    rows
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
