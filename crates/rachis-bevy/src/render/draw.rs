//! Records a group's draw calls.

use super::batch::{Batches, Work};
use super::outline::Outlines;
use super::triangles::Triangles;
use bevy::prelude::*;
use bevy::render::render_phase::{Draw, DrawError, PhaseItem, TrackedRenderPass};
use bevy::render::render_resource::IndexFormat;

pub(super) struct DrawSpines;

impl<P: PhaseItem> Draw<P> for DrawSpines {
    fn draw<'w>(
        &mut self,
        world: &'w World,
        pass: &mut TrackedRenderPass<'w>,
        _: Entity,
        item: &P,
    ) -> Result<(), DrawError> {
        let (batches, outlines) = (world.resource::<Batches>(), world.resource::<Outlines>().bindings());
        let group = batches.groups.get(item.batch_range().start as usize);
        let Some((group, (vertices, all_indices))) = group.zip(world.resource::<Triangles>().buffers()) else {
            return Ok(());
        };
        pass.set_index_buffer(all_indices.slice(..), IndexFormat::Uint32);
        pass.set_bind_group(0, &group.view, &[group.view_offset]);
        for call in &batches.calls[group.calls.clone()] {
            if let Some(clip) = call.clip {
                let [min, max] = [clip.min, clip.max].map(|at| group.viewport.min + at.min(group.viewport.size()));
                set_scissor(pass, URect { min, max });
            }
            match &call.work {
                Work::Art { brush, indices, .. } => {
                    pass.set_render_pipeline(&brush.pipeline);
                    pass.set_vertex_buffer(0, vertices.slice(..));
                    pass.set_bind_group(1, &brush.page, &[]);
                    brush.material.iter().for_each(|material| pass.set_bind_group(2, material, &[]));
                    pass.draw_indexed(indices.clone(), 0, 0..1);
                }
                Work::Outline { pipeline, corners } => {
                    if let Some((all_corners, mask)) = outlines {
                        pass.set_render_pipeline(pipeline);
                        pass.set_vertex_buffer(0, all_corners.slice(..));
                        pass.set_bind_group(1, mask, &[]);
                        pass.draw(corners.clone(), 0..1);
                    }
                }
            }
            if call.clip.is_some() {
                set_scissor(pass, group.viewport);
            }
        }
        Ok(())
    }
}

fn set_scissor(pass: &mut TrackedRenderPass, pixels: URect) {
    pass.set_scissor_rect(pixels.min.x, pixels.min.y, pixels.width(), pixels.height());
}
