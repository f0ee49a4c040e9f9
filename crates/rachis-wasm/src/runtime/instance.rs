//! An instance's life, and the stages of its frame.

use super::{Flag, known, on_player};
use crate::call::{Call, call};
use crate::reply::Address;
use rachis::{EntryId, Instance, Notice};
use slab::Slab;

/// An instance, bound to one resource for all of its life.
pub struct Player {
    pub instance: Instance,
    /// The handle of that resource.
    pub resource: usize,
    /// The entries that TypeScript has met and that are not disposed.
    pub entries: Slab<EntryId>,
    /// The notice whose listeners are running.
    pub delivering: Option<Notice>,
}

impl Player {
    fn new(mut instance: Instance, resource: usize) -> Self {
        instance.hold_notices();
        Self { instance, resource, entries: Slab::new(), delivering: None }
    }
}

/// Replies with a new instance's handle.
#[unsafe(no_mangle)]
extern "C" fn instantiate(resource: usize) -> Address {
    call(&|Call { reply, store, .. }| {
        let instance = known(store.resources.get(resource))?.resource.instantiate();
        reply.index(store.players.insert(Player::new(instance, resource)));
        Ok(())
    })
}

/// Replies with a copy's handle.
#[unsafe(no_mangle)]
extern "C" fn instance_clone(instance: usize) -> Address {
    call(&|Call { reply, store, .. }| {
        let original = known(store.players.get(instance))?;
        reply.index(store.players.insert(Player::new(original.instance.clone(), original.resource)));
        Ok(())
    })
}

/// Ends its entries, which stay readable while their last notices are delivered.
#[unsafe(no_mangle)]
extern "C" fn instance_unbind(instance: usize) -> Address {
    on_player(instance, &|player, _, _| {
        player.instance.unbind();
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn instance_drop(instance: usize) -> Address {
    call(&|call| known(call.store.players.try_remove(instance)).map(drop))
}

#[unsafe(no_mangle)]
extern "C" fn instance_configure(instance: usize, time_scale: f32, tint_black: Flag) -> Address {
    on_player(instance, &|Player { instance, .. }, _, _| {
        instance.set_tint_black(tint_black.is_set());
        Ok(instance.set_time_scale(time_scale)?)
    })
}

/// Runs the stages from `first` to `last`: advancing (1), applying (2), solving (3). It stops after one that leaves
/// notices, and replies with that one's number. So most frames are one call with an empty reply.
#[unsafe(no_mangle)]
extern "C" fn run(instance: usize, first: usize, last: usize, seconds: f32) -> Address {
    call(&|Call { reply, store, .. }| {
        let instance = &mut known(store.players.get_mut(instance))?.instance;
        for stage in first..last + 1 {
            match stage {
                1 => instance.advance(seconds)?,
                2 => instance.apply(),
                _ => instance.solve(),
            }
            if instance.has_notices() {
                reply.index(stage);
                break;
            }
        }
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn solve_preliminary(instance: usize) -> Address {
    on_player(instance, &|player, _, _| {
        player.instance.solve_preliminary();
        Ok(())
    })
}
