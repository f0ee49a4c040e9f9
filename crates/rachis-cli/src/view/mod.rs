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
pub struct View {
    /// The exported skeleton, JSON or binary
    skeleton: Option<String>,
    /// Its atlas [default: chosen from those beside it]
    #[arg(long, requires = "skeleton")]
    atlas: Option<String>,
}

impl View {
    /// Runs until the window is closed.
    pub fn run(self) -> Result<()> {
        let mut app = app::App::default();
        if let Some(skeleton) = self.skeleton {
            app.open(Source { skeleton, atlas: self.atlas });
        }
        window::run(app)
    }
}
