//! A skeleton as a whole: its placement, colour, skin and setup pose.

use super::{Flag, known, on_player, on_skeleton};
use crate::call::{Call, Input, Outcome, call};
use crate::reply::Address;
use rachis::Instance;

/// x, y, scale x, scale y, y down, red, green, blue, alpha, and the time scale of its playback.
fn fields(instance: &Instance) -> Outcome<[f32; 10]> {
    let skeleton = instance.skeleton()?;
    let (position, scale, [red, green, blue, alpha]) = (skeleton.position(), skeleton.scale(), skeleton.color());
    let (y_down, time_scale) = (skeleton.y_down().into(), instance.state_time_scale()?);
    Ok([position.x, position.y, scale.x, scale.y, y_down, red, green, blue, alpha, time_scale])
}

#[unsafe(no_mangle)]
extern "C" fn skeleton_get(instance: usize) -> Address {
    on_player(instance, &|player, _, reply| fields(&player.instance).map(|fields| _ = reply.row(&fields)))
}

#[unsafe(no_mangle)]
extern "C" fn skeleton_set(instance: usize, field: usize, value: f32) -> Address {
    on_player(instance, &|player, _, _| {
        let mut fields = fields(&player.instance)?;
        *known(fields.get_mut(field))? = value;
        let [x, y, scale_x, scale_y, y_down, color @ .., time_scale] = fields;
        player.instance.set_state_time_scale(time_scale)?;
        let skeleton = player.instance.skeleton_mut()?;
        skeleton.set_y_down(y_down != 0.0);
        skeleton.set_position([x, y])?;
        skeleton.set_scale([scale_x, scale_y])?;
        Ok(skeleton.set_color(color)?)
    })
}

/// Wears the skin that consists of some exported ones, or none.
#[unsafe(no_mangle)]
extern "C" fn set_skin(instance: usize, parts: Input) -> Address {
    call(&|Call { inputs, store, .. }| {
        let player = known(store.players.get_mut(instance))?;
        let skeleton = player.instance.skeleton_mut()?;
        match inputs.numbers(parts) {
            Some(parts) => skeleton.set_skin(&known(store.resources.get_mut(player.resource))?.skin(parts)?)?,
            None => skeleton.clear_skin(),
        }
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn to_setup_pose(instance: usize, bones: Flag, slots: Flag) -> Address {
    on_skeleton(instance, &|skeleton, _, _| {
        if bones.is_set() {
            skeleton.set_bones_to_setup_pose();
        }
        if slots.is_set() {
            skeleton.set_slots_to_setup_pose();
        }
        Ok(())
    })
}

/// Replies with a list of slot positions.
#[unsafe(no_mangle)]
extern "C" fn draw_order(instance: usize) -> Address {
    on_skeleton(instance, &|skeleton, _, reply| {
        skeleton.draw_order().fold(reply.index(skeleton.slots().len()), |reply, slot| reply.index(slot.id().index()));
        Ok(())
    })
}
