//! The plugin, and the order of a frame.

use crate::asset::SpineLoader;
use crate::{SpineAsset, SpineDrawCalls, SpineEvent, SpineFailed, SpineReady, SpineSystems};
use crate::{bind, drive, events, fit, follow, geometry, movement, render, update};
use bevy::camera::visibility::VisibilitySystems;
use bevy::prelude::*;
use rachis::{Backend, Runtime};

/// Loads, plays and draws Spine skeletons. The default takes every version from 3.8 to 4.3.
///
/// It needs Bevy's asset and image plugins. Without a renderer, as on a server, it does all but draw.
pub struct SpinePlugin {
    /// The backends that this app loads with, and the material that its characters start with.
    pub runtime: Runtime,
}

/// The app's runtime, for loading skeletons from memory.
#[derive(Resource, Clone, Debug, Deref)]
pub struct SpineRuntime(Runtime);

impl SpinePlugin {
    /// Takes the given versions. The program links no others.
    pub fn new(backends: impl IntoIterator<Item = Backend>) -> Self {
        Self { runtime: Runtime::new(backends) }
    }
}

impl Default for SpinePlugin {
    fn default() -> Self {
        Self { runtime: Runtime::all() }
    }
}

impl Plugin for SpinePlugin {
    fn build(&self, app: &mut App) {
        app.init_asset::<SpineAsset>()
            .register_asset_loader(SpineLoader(self.runtime.clone()))
            .insert_resource(SpineRuntime(self.runtime.clone()))
            .init_resource::<SpineDrawCalls>()
            .add_message::<SpineEvent>()
            .add_message::<SpineReady>()
            .add_message::<SpineFailed>()
            .add_observer(movement::restart_root_motion)
            .add_observer(movement::stop_root_motion)
            .add_observer(geometry::forget);
        schedule_poses(app);
        schedule_drawing(app);
        #[cfg(feature = "ui")]
        app.add_systems(
            PostUpdate,
            fit::follow_nodes.after(bevy::ui::UiSystems::Layout).after(SpineSystems::Bind).before(fit::place),
        );
        #[cfg(feature = "picking")]
        crate::picking::build(app);
    }

    fn finish(&self, app: &mut App) {
        render::finish(app);
    }
}

/// Poses are final before transforms are propagated, so that followers match them in the same frame.
fn schedule_poses(app: &mut App) {
    use SpineSystems::*;
    app.configure_sets(
        PostUpdate,
        (Bind, BeforeApply, UpdateLocal, UpdateWorld, UpdateComplete).chain().before(TransformSystems::Propagate),
    );
    let start = (fit::place, movement::start_root_motion, update::advance);
    let apply = (update::apply, movement::apply_root_motion, events::announce_all_notices);
    let prepare = (drive::drive_bones, update::solve_preliminary);
    let solve = (movement::feed_physics, update::solve, follow::follow_bones);
    app.add_systems(
        PostUpdate,
        (
            bind::bind_assets.in_set(Bind),
            start.chain().after(Bind).before(BeforeApply),
            apply.chain().after(BeforeApply).before(UpdateLocal),
            prepare.chain().after(UpdateLocal).before(UpdateWorld),
            solve.chain().after(UpdateWorld).before(UpdateComplete),
        ),
    );
}

fn schedule_drawing(app: &mut App) {
    let draw = SpineSystems::Draw.after(SpineSystems::UpdateComplete).after(VisibilitySystems::VisibilityPropagate);
    app.configure_sets(PostUpdate, draw.in_set(VisibilitySystems::CalculateBounds))
        .add_systems(PostUpdate, geometry::draw.in_set(SpineSystems::Draw));
}
