//! The calls of a backend's module, and the objects that their handles stand for.

mod bones;
mod constraints;
mod describe;
mod entries;
mod fit;
mod geometry;
mod instance;
mod loading;
mod paint;
mod playback;
mod skeleton;
mod slots;

use crate::call::{Failure, Inputs, Outcome, call};
use crate::reply::{Address, Reply};
use instance::Player;
use rachis::{Geometry, Material, Skeleton, Texture};
use slab::Slab;

/// Any value but 0 is true. A `bool` could not be trusted to be 0 or 1.
#[derive(Clone, Copy)]
#[repr(transparent)]
struct Flag(u32);

impl Flag {
    fn is_set(self) -> bool {
        self.0 != 0
    }
}

/// Everything that TypeScript holds a handle to. It frees each handle itself, and never uses one afterwards.
pub struct Store {
    resources: Slab<loading::Loaded>,
    players: Slab<Player>,
    geometries: Slab<Geometry>,
    textures: Slab<Texture>,
    materials: Slab<Material>,
}

impl Store {
    pub const EMPTY: Self = Self {
        resources: Slab::new(),
        players: Slab::new(),
        geometries: Slab::new(),
        textures: Slab::new(),
        materials: Slab::new(),
    };
}

/// What a handle, a position or a field's number stands for.
#[inline]
fn known<T>(found: Option<T>) -> Outcome<T> {
    found.ok_or_else(unknown)
}

#[cold]
#[inline(never)]
fn unknown() -> Failure {
    "this value is out of range, or cannot be set".into()
}

/// The choice that a number from TypeScript stands for.
fn choose<T: Copy>(choices: &[T], number: f32) -> Outcome<T> {
    known(choices.get(number as usize).copied().filter(|_| number >= 0.0))
}

/// A call on an instance.
#[inline(never)]
fn on_player(handle: usize, work: &dyn Fn(&mut Player, &Inputs, &mut Reply) -> Outcome) -> Address {
    call(&|call| work(known(call.store.players.get_mut(handle))?, &call.inputs, &mut call.reply))
}

/// A call on an instance's skeleton.
#[inline(never)]
fn on_skeleton(handle: usize, work: &dyn Fn(&mut Skeleton, &Inputs, &mut Reply) -> Outcome) -> Address {
    on_player(handle, &|player, inputs, reply| work(player.instance.skeleton_mut()?, inputs, reply))
}
