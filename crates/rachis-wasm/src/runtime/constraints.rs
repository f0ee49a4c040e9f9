//! Reading and editing constraints, and driving physics.

use super::{known, on_player, on_skeleton};
use crate::call::Outcome;
use crate::reply::Address;
use rachis::{Instance, Physics, PhysicsSupport};

/// Replies with whether it is active, then with the fields of its kind's pose.
#[unsafe(no_mangle)]
extern "C" fn constraint_get(instance: usize, constraint: usize) -> Address {
    on_skeleton(instance, &|skeleton, _, reply| {
        let constraint = known(skeleton.constraints().nth(constraint))?;
        reply.index(constraint.is_active().into()).row(&constraint.numbers());
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn constraint_set(instance: usize, constraint: usize, field: usize, value: f32) -> Address {
    on_skeleton(instance, &|skeleton, _, _| {
        let constraint = known(skeleton.constraints().nth(constraint))?;
        let (id, mut numbers) = (constraint.id(), constraint.numbers());
        *known(numbers.get_mut(field.wrapping_sub(1)))? = value;
        Ok(skeleton.set_constraint_numbers(id, numbers)?)
    })
}

/// Replies with the reason why its version has no physics, or with nothing.
#[unsafe(no_mangle)]
extern "C" fn physics_support(instance: usize) -> Address {
    on_player(instance, &|player, _, reply| {
        if let Some(PhysicsSupport::Unsupported { reason }) = player.instance.physics() {
            reply.text(&reason);
        }
        Ok(())
    })
}

/// Translates (0), rotates (1) or teleports (2), or sets the direction of wind (3) or gravity (4).
#[unsafe(no_mangle)]
extern "C" fn physics_move(instance: usize, movement: u32, x: f32, y: f32, degrees: f32) -> Address {
    on_player(instance, &|player, _, _| {
        let mut physics = physics(&mut player.instance)?;
        Ok(match movement {
            0 => physics.translate([x, y]),
            1 => physics.rotate([x, y], degrees),
            2 => physics.teleport([x, y]),
            3 => physics.set_wind_direction([x, y]),
            _ => physics.set_gravity_direction([x, y]),
        }?)
    })
}

#[unsafe(no_mangle)]
extern "C" fn physics_reset(instance: usize, constraint: usize) -> Address {
    on_player(instance, &|player, _, _| {
        let id = known(player.instance.skeleton()?.constraints().nth(constraint))?.id();
        Ok(physics(&mut player.instance)?.reset(id)?)
    })
}

fn physics(instance: &mut Instance) -> Outcome<Physics<'_>> {
    Ok(instance.physics().and_then(PhysicsSupport::supported).ok_or(rachis::Error::Unbound)?)
}
