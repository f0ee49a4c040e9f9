//! What TypeScript keeps of a skeleton file, in the order that its `SkeletonData` reads it.

use crate::reply::Reply;
use rachis::BonePose;
use rachis::rig::export::{ConstraintKind, Export, Name};

pub fn describe(export: &Export, reply: &mut Reply) {
    let text = |name: Name| &export.text[name];
    reply.text(text(export.header.version)).list(&export.header.bounds);
    reply.index(export.bones.len());
    for bone in &export.bones {
        let BonePose { x, y, rotation, scale_x, scale_y, shear_x, shear_y, .. } = bone.setup;
        let parent = bone.parent.map_or(-1.0, |parent| parent as f32);
        reply.text(text(bone.name)).row(&[parent, bone.length, x, y, rotation, scale_x, scale_y, shear_x, shear_y]);
    }
    reply.index(export.slots.len());
    for slot in &export.slots {
        reply.text(text(slot.name)).number(slot.bone.into()).index(slot.blend as usize);
        reply.text(slot.attachment.map_or("", text));
    }
    reply.index(export.constraints.len());
    for constraint in &export.constraints {
        reply.text(text(constraint.name)).index(match constraint.kind {
            ConstraintKind::Ik(_) => 0,
            ConstraintKind::Transform(_) => 1,
            ConstraintKind::Path(_) => 2,
            ConstraintKind::Physics(_) => 3,
            ConstraintKind::Slider(_) => 4,
        });
    }
    reply.index(export.skins.len());
    for skin in &export.skins {
        reply.text(text(skin.name));
    }
    reply.index(export.events.len());
    for event in &export.events {
        reply.text(text(event.name)).text(event.audio.map_or("", text));
    }
    reply.index(export.animations.len());
    for animation in &export.animations {
        reply.text(text(animation.name)).row(&[animation.duration]);
    }
}
