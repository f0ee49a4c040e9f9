//! `rachis view`: a window shows the app, whose player plays a document on a canvas.

mod app;
mod canvas;
mod controls;
mod document;
mod overlays;
mod painter;
mod player;
mod stage;
#[cfg(test)]
mod tests;
mod window;

use crate::input::Source;
use anyhow::Result;

/// Opens a window to play a skeleton and look into it
///
/// Files can also be dropped on the window, and are reloaded when they change.
#[derive(clap::Args)]
#[command(mut_arg("skeleton", |skeleton| skeleton.required(false)))]
pub struct View {
    #[command(flatten)]
    source: Option<Source>,
}

impl View {
    /// Runs until the window is closed.
    pub fn run(self) -> Result<()> {
        let mut app = app::App::default();
        if let Some(source) = self.source {
            app.open(source);
        }
        window::run(app)
    }
}
