//! Art from 30 to 2,000 units wide, fitted into the cells of a UI grid. Hovering outlines a piece; a tap plays it.

mod common;

use bevy::prelude::*;
use rachis_bevy::{FitNode, Spine, SpineHitArea, SpineOutline};

/// Each skeleton, and the animation that a tap plays.
const PIECES: [(&str, &str); 3] = [("gem/gem.json", "pop"), ("blob/blob.json", "pop"), ("pip/pip.json", "attack")];

fn main() -> AppExit {
    common::app().add_systems(Startup, spawn).run()
}

fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
    let grid = Node {
        display: Display::Grid,
        width: percent(100),
        height: percent(100),
        grid_template_columns: RepeatedGridTrack::flex(5, 1.0),
        grid_template_rows: RepeatedGridTrack::flex(3, 1.0),
        ..default()
    };
    // Nodes lie in front of the world, so they must let the pointer through.
    let grid = commands.spawn((grid, Pickable::IGNORE)).id();
    for (skeleton, reaction) in PIECES.into_iter().cycle().take(15) {
        let cell = commands.spawn((Node { padding: px(24).all(), ..default() }, Pickable::IGNORE, ChildOf(grid))).id();
        commands
            .spawn((Spine::new(assets.load(skeleton)).with_animation("idle"), FitNode(cell), SpineHitArea::TouchArea))
            .observe(|over: On<Pointer<Over>>, mut commands: Commands| {
                commands.entity(over.entity).insert(SpineOutline::default());
            })
            .observe(|out: On<Pointer<Out>>, mut commands: Commands| {
                commands.entity(out.entity).remove::<SpineOutline>();
            })
            .observe(move |click: On<Pointer<Click>>, mut pieces: Query<&mut Spine>| -> Result {
                let mut piece = pieces.get_mut(click.entity)?;
                piece.set_animation(0, reaction, false)?;
                piece.add_animation(0, "idle", true, 0.0)?;
                Ok(())
            });
    }
}
