//! Reading and editing slots.

use super::{known, on_skeleton};
use crate::call::Input;
use crate::reply::Address;
use rachis::Slot;

/// The light colour, the dark colour, and whether there is one.
fn colors(slot: Slot<'_>) -> [[f32; 4]; 2] {
    [slot.color(), slot.dark_color().map_or([0.0; 4], |[red, green, blue]| [red, green, blue, 1.0])]
}

#[unsafe(no_mangle)]
extern "C" fn slot_get(instance: usize, slot: usize) -> Address {
    on_skeleton(instance, &|skeleton, _, reply| {
        reply.row(colors(known(skeleton.slot_at(slot))?).as_flattened());
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn slot_set(instance: usize, slot: usize, field: usize, value: f32) -> Address {
    on_skeleton(instance, &|skeleton, _, _| {
        let slot = known(skeleton.slot_at(slot))?;
        let (id, mut colors) = (slot.id(), colors(slot));
        *known(colors.as_flattened_mut().get_mut(field))? = value;
        let [light, [dark @ .., has_dark]] = colors;
        Ok(match field {
            0..4 => skeleton.set_slot_color(id, light),
            _ => skeleton.set_slot_dark_color(id, (has_dark != 0.0).then_some(dark)),
        }?)
    })
}

#[unsafe(no_mangle)]
extern "C" fn slot_to_setup_pose(instance: usize, slot: usize) -> Address {
    on_skeleton(instance, &|skeleton, _, _| Ok(skeleton.set_slot_to_setup_pose(known(skeleton.slot_at(slot))?.id())?))
}

/// Shows an attachment, or without a name hides the slot.
#[unsafe(no_mangle)]
extern "C" fn set_attachment(instance: usize, slot: usize, name: Input) -> Address {
    on_skeleton(instance, &|skeleton, inputs, _| {
        let slot = known(skeleton.slot_at(slot))?.id();
        Ok(match inputs.optional_text(name) {
            Some(name) => skeleton.set_attachment(slot, name),
            None => skeleton.hide_slot(slot),
        }?)
    })
}

/// Replies with what a slot shows, if anything: a number that is this attachment's alone, its names and its kind.
#[unsafe(no_mangle)]
extern "C" fn attachment_get(instance: usize, slot: usize) -> Address {
    on_skeleton(instance, &|skeleton, _, reply| {
        if let Some(attachment) = known(skeleton.slot_at(slot))?.attachment() {
            reply.index(std::ptr::from_ref(attachment.data()).addr());
            reply.text(attachment.name()).text(attachment.placeholder()).index(attachment.kind() as usize);
        }
        Ok(())
    })
}

/// Replies with a list of the coordinates of that attachment's vertices, or of its point.
#[unsafe(no_mangle)]
extern "C" fn attachment_vertices(instance: usize, slot: usize) -> Address {
    on_skeleton(instance, &|skeleton, _, reply| {
        let mut vertices = Vec::new();
        if let Some(attachment) = known(skeleton.slot_at(slot))?.attachment() {
            attachment.world_vertices(&mut vertices);
            vertices.extend(attachment.point_transform().map(|point| point.translation));
        }
        reply.list(bytemuck::cast_slice(&vertices));
        Ok(())
    })
}
