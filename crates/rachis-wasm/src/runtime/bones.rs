//! Reading and editing bones.

use super::{choose, known, on_player, on_skeleton};
use crate::call::peek;
use crate::reply::Address;
use rachis::{BonePose, Inherit, RootAxes};

const INHERITS: [Inherit; 5] = {
    use Inherit::*;
    [Normal, OnlyTranslation, NoRotationOrReflection, NoScale, NoScaleOrReflection]
};

fn numbers(pose: &mut BonePose) -> [&mut f32; 7] {
    let BonePose { x, y, rotation, scale_x, scale_y, shear_x, shear_y, .. } = pose;
    [x, y, rotation, scale_x, scale_y, shear_x, shear_y]
}

/// One of its seven local numbers, what it inherits, its world matrix by columns, and whether it is active.
/// Games read many of these in a frame, so it returns the number itself: NaN if the instance is unbound.
#[unsafe(no_mangle)]
extern "C" fn bone_get(instance: usize, bone: usize, field: usize) -> f32 {
    let number = peek(|store| {
        let bone = store.players.get(instance)?.instance.skeleton().ok()?.bone_at(bone)?;
        Some(match field {
            0..7 => *numbers(&mut bone.local())[field],
            7 => (bone.local().inherit as u8).into(),
            8..14 => bone.world().to_cols_array()[field - 8],
            _ => bone.is_active().into(),
        })
    });
    number.unwrap_or(f32::NAN)
}

#[unsafe(no_mangle)]
extern "C" fn bone_set(instance: usize, bone: usize, field: usize, value: f32) -> Address {
    on_skeleton(instance, &|skeleton, _, _| {
        let bone = known(skeleton.bone_at(bone))?;
        let (id, mut local) = (bone.id(), bone.local());
        match field {
            7 => local.inherit = choose(&INHERITS, value)?,
            _ => **known(numbers(&mut local).get_mut(field))? = value,
        }
        Ok(skeleton.edit_bone(id, |pose| *pose = local)?)
    })
}

/// Replies with a point converted from local to world (0), from world to local (1), or from world to parent (2).
#[unsafe(no_mangle)]
extern "C" fn bone_convert(instance: usize, bone: usize, conversion: u32, x: f32, y: f32) -> Address {
    on_skeleton(instance, &|skeleton, _, reply| {
        let bone = known(skeleton.bone_at(bone))?;
        let point = match conversion {
            0 => bone.local_to_world([x, y]),
            1 => bone.world_to_local([x, y]),
            _ => bone.world_to_parent([x, y]),
        };
        reply.row(&point.to_array());
        Ok(())
    })
}

/// Turns a bone's movement along x (0), y (1) or both (2) into root motion. A bone of -1 ends that.
#[unsafe(no_mangle)]
extern "C" fn set_root_motion(instance: usize, bone: usize, axes: f32) -> Address {
    on_player(instance, &|player, _, _| {
        let axes = choose(&[RootAxes::X, RootAxes::Y, RootAxes::Both], axes)?;
        match player.instance.skeleton()?.bone_at(bone) {
            Some(bone) => player.instance.set_root_motion(bone.id(), axes)?,
            None => player.instance.clear_root_motion(),
        }
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn root_motion(instance: usize) -> Address {
    on_player(instance, &|player, _, reply| {
        reply.row(&player.instance.root_motion().to_array());
        Ok(())
    })
}
