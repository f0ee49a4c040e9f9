//! What the examples share.

use bevy::prelude::*;
use rachis_bevy::SpinePlugin;

/// An app whose assets are the repository's samples.
pub fn app() -> App {
    let assets = AssetPlugin { file_path: concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets").into(), ..default() };
    let mut app = App::new();
    app.add_plugins((DefaultPlugins.set(assets), SpinePlugin::default()));
    app.insert_resource(ClearColor(Color::srgb(0.36, 0.46, 0.56))).world_mut().spawn(Camera2d);
    app
}
