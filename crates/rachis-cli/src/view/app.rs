//! The viewer's state and layout. It knows nothing of windows or GPUs.

use super::canvas::{Canvas, Scene};
use super::controls;
use super::document::{Document, dropped_source};
use super::player::Player;
use crate::input::{Source, folder_of};
use anyhow::Result;
use egui::{CentralPanel, CollapsingHeader, Panel, ScrollArea, Ui};
use std::time::Duration;

/// How often the files are looked at.
const POLL: Duration = Duration::from_millis(250);
/// A longer pause between frames, in seconds, is a stall and not time to be played.
const LONGEST_FRAME: f32 = 0.25;

#[derive(Default)]
pub struct App {
    document: Option<Document>,
    pub player: Option<Player>,
    /// Why the last load or frame failed.
    pub error: Option<String>,
    canvas: Canvas,
    /// In egui's time.
    next_poll: f64,
}

impl App {
    pub fn open(&mut self, source: Source) {
        (self.document, self.player, self.canvas.fit) = (Some(Document::new(source)), None, true);
        self.load();
    }

    /// If it fails, the last good version stays on view.
    fn load(&mut self) {
        let Some(document) = &mut self.document else { return };
        let loaded = document.load().and_then(|resource| match &self.player {
            Some(player) => Ok(player.reloaded(resource)?),
            None => Ok(Player::new(resource)?),
        });
        self.error = None;
        self.player = self.report(loaded).or(self.player.take());
    }

    /// Keeps an error to show.
    pub fn report<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.error = Some(format!("{error:#}"))).ok()
    }

    /// What the last call of [`show`](Self::show) needs drawn.
    pub fn scene(&self) -> Option<Scene<'_>> {
        self.player.as_ref().map(|player| self.canvas.scene(player))
    }

    /// Runs one frame.
    pub fn show(&mut self, ui: &mut Ui) {
        self.follow_files(ui);
        let steered = Panel::left("controls")
            .default_size(250.0)
            .show(ui, |ui| ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.controls(ui)).inner);
        if let Some(error) = &self.error {
            Panel::top("error").show(ui, |ui| ui.colored_label(egui::Color32::LIGHT_RED, error));
        }
        if let Some(player) = &self.player {
            Panel::bottom("log").resizable(true).default_size(100.0).show(ui, |ui| controls::log(ui, player));
        }
        let played = CentralPanel::no_frame().show(ui, |ui| self.stage(ui));
        self.report(steered.inner.and(played.inner));
        let moving = self.player.as_ref().is_some_and(|player| player.playing);
        ui.request_repaint_after(if moving { Duration::ZERO } else { POLL });
    }

    fn follow_files(&mut self, ui: &Ui) {
        let (now, dropped) = ui.input(|input| {
            let paths = input.raw.dropped_files.iter().map(|file| file.path().to_string_lossy().into_owned());
            (input.time, paths.collect::<Vec<_>>())
        });
        if let Some(source) = dropped_source(&dropped) {
            self.open(source);
        } else if now >= self.next_poll {
            self.next_poll = now + POLL.as_secs_f64();
            if self.document.as_mut().is_some_and(Document::is_ready_to_reload) {
                self.load();
            }
        }
    }

    fn controls(&mut self, ui: &mut Ui) -> Result<()> {
        let path = self.document.as_ref().map_or("rachis", |document| &document.source.skeleton);
        ui.heading(&path[folder_of(path).len()..]).on_hover_text(path);
        let Some(player) = &mut self.player else { return Ok(()) };
        let export = player.resource.export();
        ui.weak(format!(
            "Spine {}, {} bones, {} slots",
            player.resource.version(),
            export.bones.len(),
            export.slots.len()
        ));
        section(ui, "Playback", |ui| controls::playback(ui, player));
        section(ui, "Tracks", |ui| controls::tracks(ui, player)).transpose()?;
        section(ui, "Look", |ui| self.canvas.choose_look(ui));
        section(ui, "Overlays", |ui| self.canvas.overlays.choose(ui));
        if player.resource.skin_names().any(|name| name != "default") {
            section(ui, "Skins", |ui| controls::skins(ui, player)).transpose()?;
        }
        ui.separator();
        ui.weak("Drag to move the skeleton, right-drag to pan, scroll to zoom.");
        Ok(())
    }

    fn stage(&mut self, ui: &mut Ui) -> Result<()> {
        let Some(player) = &mut self.player else {
            ui.centered_and_justified(|ui| ui.heading("Drop a skeleton here (.json or .skel)"));
            return Ok(());
        };
        self.canvas.show(ui, player, ui.input(|input| input.unstable_dt).clamp(0.0, LONGEST_FRAME))
    }
}

/// None while it is folded away.
fn section<T>(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui) -> T) -> Option<T> {
    CollapsingHeader::new(title).default_open(true).show_unindented(ui, contents).body_returned
}
