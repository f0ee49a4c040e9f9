//! The stages of a frame, each over all characters in parallel.

use crate::Spine;
use bevy::prelude::*;
use rachis::Signal;

/// The places in `PostUpdate` where a game's systems can read and edit poses, in the order that they run.
///
/// All run in every frame, also while time stands still. World values are in skeleton space.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SpineSystems {
    /// The plugin binds assets. Order a `PostUpdate` system before this to have its commands show in the same frame.
    Bind,
    /// Time has advanced, and animations are about to be applied.
    BeforeApply,
    /// Animations have been applied: edit local values here.
    UpdateLocal,
    /// Characters with [`PreliminarySolve`] have been solved: read world values, edit local ones.
    UpdateWorld,
    /// The final solve has run: read world values. Edits cause no further solve.
    UpdateComplete,
    /// The plugin builds geometry and bounds, after transforms have been propagated.
    Draw,
}

/// Asks for a solve before [`SpineSystems::UpdateWorld`]. It holds physics as it was, which advances once a frame.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default, Clone)]
pub struct PreliminarySolve;

pub(crate) fn advance(time: Res<Time<Virtual>>, mut spines: Query<&mut Spine>) {
    spines.par_iter_mut().for_each(|mut spine| match spine.advance(time.delta_secs()) {
        Ok(()) => spine.fire(Signal::BeforeApply),
        Err(rachis::Error::Unbound) => {}
        Err(error) => error_once!("a skeleton cannot advance: {error}"),
    });
}

pub(crate) fn apply(mut spines: Query<&mut Spine>) {
    spines.par_iter_mut().for_each(|mut spine| {
        if spine.is_ready() {
            spine.apply();
            spine.fire(Signal::UpdateLocal);
        }
    });
}

pub(crate) fn solve_preliminary(mut spines: Query<(&mut Spine, Has<PreliminarySolve>)>) {
    spines.par_iter_mut().for_each(|(mut spine, asked)| {
        if spine.is_ready() && (asked || spine.has_listeners(Signal::UpdateWorld)) {
            spine.solve_preliminary();
            spine.fire(Signal::UpdateWorld);
        }
    });
}

pub(crate) fn solve(mut spines: Query<&mut Spine>) {
    spines.par_iter_mut().for_each(|mut spine| {
        if spine.is_ready() {
            spine.solve();
            spine.fire(Signal::UpdateComplete);
        }
    });
}
