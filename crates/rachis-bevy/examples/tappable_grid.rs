//! Art from 30 to 2,000 units wide, fitted into the cells of a UI grid. Hovering lights an outline; a tap plays it.

mod common;

use bevy::prelude::*;
use rachis_bevy::{FitNode, Spine, SpineHitArea, SpineOutline};

/// Each skeleton, and the animation that a tap plays.
const PIECES: [(&str, &str); 3] = [("gem/gem.json", "pop"), ("blob/blob.json", "pop"), ("pip/pip.json", "attack")];

const CELL: Color = Color::srgb(0.47, 0.58, 0.68);
const RESTING: Color = Color::srgb(0.25, 0.33, 0.42);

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
    let cell =
        Node { margin: px(6).all(), padding: px(18).all(), border_radius: BorderRadius::all(px(16)), ..default() };
    let grid = commands.spawn(grid).id();
    for (skeleton, reaction) in PIECES.into_iter().cycle().take(15) {
        let cell = commands.spawn((cell.clone(), BackgroundColor(CELL), ChildOf(grid))).id();
        let piece = Spine::new(assets.load(skeleton)).with_animation("idle");
        commands
            .spawn((piece, FitNode(cell), SpineHitArea::TouchArea, SpineOutline { color: RESTING, ..default() }))
            .observe(recolor::<Over>(Color::WHITE))
            .observe(recolor::<Out>(RESTING))
            .observe(move |click: On<Pointer<Click>>, mut pieces: Query<&mut Spine>| -> Result {
                let mut piece = pieces.get_mut(click.entity)?;
                piece.set_animation(0, reaction, false)?;
                piece.add_animation(0, "idle", true, 0.0)?;
                Ok(())
            });
    }
}

fn recolor<E: Reflect + Clone + std::fmt::Debug>(color: Color) -> impl Fn(On<Pointer<E>>, Query<&mut SpineOutline>) {
    move |on, mut outlines| outlines.get_mut(on.entity).into_iter().for_each(|mut outline| outline.color = color)
}
