//! Records a group's draw calls.

use super::batch::Batches;
use super::frame::{Frame, Ink, Stamp};
use bevy::prelude::*;
use bevy::render::render_phase::{Draw, DrawError, PhaseItem, TrackedRenderPass};
use bevy::render::render_resource::IndexFormat;
use bevy::render::view::ViewUniformOffset;

pub(super) struct DrawSpines;

impl<P: PhaseItem> Draw<P> for DrawSpines {
    fn draw<'w>(
        &mut self,
        world: &'w World,
        pass: &mut TrackedRenderPass<'w>,
        view: Entity,
        item: &P,
    ) -> Result<(), DrawError> {
        let (frame, batches) = (world.resource::<Frame>(), world.resource::<Batches>());
        let group = batches.groups.get(item.batch_range().start as usize);
        let buffers = (frame.vertices.buffer(), frame.stamps.buffer(), batches.indices.buffer());
        let (Some(group), (Some(vertices), Some(all_stamps), Some(indices))) = (group, buffers) else { return Ok(()) };
        let view = world.get::<ViewUniformOffset>(view).ok_or(DrawError::InvalidViewQuery)?;

        pass.set_vertex_buffer(0, vertices.slice(..));
        pass.set_index_buffer(indices.slice(..), IndexFormat::Uint32);
        for call in &batches.calls[group.calls.clone()] {
            pass.set_render_pipeline(&call.pipeline);
            pass.set_bind_group(0, &group.view, &[view.offset]);
            pass.set_bind_group(1, &call.page, &[]);
            if let Some(material) = &call.material {
                pass.set_bind_group(2, material, &[]);
            }
            let copies = match &call.paint.ink {
                Ink::Art { .. } => 1,
                Ink::Outline { stamps } => {
                    // WebGL2 has no first instance, so the buffer is bound from there on.
                    pass.set_vertex_buffer(1, all_stamps.slice((stamps.start * size_of::<Stamp>()) as u64..));
                    stamps.len() as u32
                }
            };
            pass.draw_indexed(call.indices.clone(), 0, 0..copies);
        }
        Ok(())
    }
}
