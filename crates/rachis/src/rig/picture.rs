//! A region or mesh joined with one atlas region: all that drawing needs but the pose.

use super::Rig;
use super::export::Shape;
use super::skinning::{Skinning, in_rows};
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
    pub form: Form,
}

#[derive(Debug)]
pub(crate) enum Form {
    Quad { corners: Lanes, uvs: Lanes },
    Mesh { skinning: Arc<Skinning>, uvs: Vec<Lanes>, indices: Vec<[u32; 8]>, index_count: usize },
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
        let form = match *shape {
            Shape::Region { position, rotation, scale, size: full_size, .. } => {
                let rotor = direction(rotation);
                let from_bottom = [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X].map(|corner| corner * size);
                let corners = from_bottom.map(|texel| {
                    let from_centre = (texel + Vec2::from(region.offset)) / original_size - 0.5;
                    rotor.rotate(from_centre * Vec2::from(full_size) * Vec2::from(scale)) + Vec2::from(position)
                });
                let uvs = from_bottom.map(|texel| on_page(region, Vec2::new(texel.x, size.y - texel.y)) / page_size);
                Form::Quad { corners: bytemuck::cast(corners), uvs: bytemuck::cast(uvs) }
            }
            Shape::Mesh { uvs, triangles, .. } => {
                let stripped = Vec2::new(region.offset[0], original_size.y - region.offset[1] - size.y);
                let mut uvs = in_rows(export.floats[uvs].iter().copied());
                for uv in bytemuck::cast_slice_mut::<_, Vec2>(&mut uvs) {
                    *uv = on_page(region, *uv * original_size - stripped) / page_size;
                }
                let indices = in_rows(export.indices[triangles].iter().copied());
                Form::Mesh { skinning: rig.skinning(attachment)?.clone(), uvs, indices, index_count: triangles.len() }
            }
            _ => return None,
        };
        Some(Self { color: [red, green, blue, alpha, 1.0, 1.0, 1.0, 1.0], page: region.page, form })
    }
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
