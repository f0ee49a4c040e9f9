//! Uses the viewer as a user does, with no window: input goes to egui, and text is read from its shapes.

use super::app::App;
use crate::input::Source;
use egui::{Event, Modifiers, PointerButton, Pos2, RawInput, Rect, Shape, pos2};
use rachis::glam::Vec2;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const ON_CANVAS: Pos2 = pos2(700.0, 300.0);

struct Viewer {
    app: App,
    context: egui::Context,
    /// A copy of the sample's files.
    folder: tempfile::TempDir,
    time: f64,
    shapes: Vec<Shape>,
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}

impl Viewer {
    fn empty() -> Self {
        let folder = tempfile::tempdir().unwrap();
        for name in ["pip.json", "pip.atlas", "pip.png"] {
            fs::copy(format!("{}/../../assets/pip/{name}", env!("CARGO_MANIFEST_DIR")), folder.path().join(name))
                .unwrap();
        }
        Self { app: App::default(), context: egui::Context::default(), folder, time: 0.0, shapes: Vec::new() }
    }

    fn with_pip() -> Self {
        let mut viewer = Self::empty();
        viewer.app.open(Source { skeleton: viewer.path("pip.json").to_str().unwrap().into(), ..Source::default() });
        viewer.wait(3);
        viewer
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// A tenth of a second.
    fn frame(&mut self, input: RawInput) {
        self.time += 0.1;
        let screen_rect = Some(Rect::from_min_max(Pos2::ZERO, pos2(1100.0, 900.0)));
        let input = RawInput { time: Some(self.time), screen_rect, ..input };
        let mut output = self.context.run_ui(input, |ui| self.app.show(ui));
        output.textures_delta.clear();
        self.shapes = output.shapes.into_iter().map(|clipped| clipped.shape).collect();
    }

    fn wait(&mut self, frames: usize) {
        (0..frames).for_each(|_| self.frame(RawInput::default()));
    }

    fn drop_files(&mut self, names: &[&str]) {
        let dropped_files = names.iter().map(|name| Arc::new(Dropped(self.path(name))) as _).collect();
        self.frame(RawInput { dropped_files, ..RawInput::default() });
        self.wait(2);
    }

    fn drag(&mut self, button: PointerButton, from: Pos2, to: Pos2) {
        let press = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE };
        for event in [Event::PointerMoved(from), press(from, true), Event::PointerMoved(to), press(to, false)] {
            self.frame(RawInput { events: vec![event], ..RawInput::default() });
        }
    }

    /// Where the last text that has these words is shown.
    fn find(&self, words: &str) -> Option<Pos2> {
        self.shapes.iter().rev().find_map(|shape| match shape {
            Shape::Text(text) if text.galley.text().contains(words) => Some(text.visual_bounding_rect().center()),
            _ => None,
        })
    }

    fn click(&mut self, words: &str) {
        let place = self.find(words).unwrap_or_else(|| panic!("\"{words}\" is not shown"));
        self.drag(PointerButton::Primary, place, place);
        self.wait(2);
    }

    fn player(&self) -> &super::player::Player {
        self.app.player.as_ref().unwrap()
    }

    fn animations(&self) -> [Option<String>; 2] {
        [0, 1].map(|number| self.player().track(number).map(|track| track.animation))
    }
}

#[test]
fn a_dropped_skeleton_is_found_among_other_files_and_played() {
    let mut viewer = Viewer::empty();
    viewer.wait(2);
    assert!(viewer.find("Drop a skeleton").is_some());
    viewer.drop_files(&["pip.png", "pip.atlas", "pip.json"]);
    assert_eq!(viewer.animations(), [Some("idle".into()), None]);
    assert!(viewer.player().track(0).unwrap().time > 0.0);
}

#[test]
fn a_bad_file_shows_its_error_until_a_good_one_is_dropped() {
    let mut viewer = Viewer::with_pip();
    viewer.drop_files(&["pip.png"]);
    assert!(viewer.find("cannot load").is_some() && viewer.app.scene().is_none());
    viewer.drop_files(&["pip.json"]);
    assert!(viewer.find("cannot load").is_none() && viewer.app.scene().is_some());
}

#[test]
fn animations_play_on_several_tracks_and_their_events_are_logged() {
    let mut viewer = Viewer::with_pip();
    ["(none)", "attack"].into_iter().for_each(|words| viewer.click(words));
    viewer.wait(3);
    assert_eq!(viewer.animations(), [Some("idle".into()), Some("attack".into())]);
    assert!(viewer.find("track 1  attack: event hit").is_some());
}

#[test]
fn scrubbing_pauses_at_the_chosen_time() {
    let mut viewer = Viewer::with_pip();
    let on_slider = pos2(58.0, viewer.find("time (s)").unwrap().y);
    viewer.drag(PointerButton::Primary, on_slider, on_slider);
    viewer.wait(5);
    assert!(!viewer.player().playing);
    assert!((viewer.player().track(0).unwrap().time - 1.6).abs() < 0.2);
}

#[test]
fn a_changed_file_is_reloaded_with_the_same_choices_and_a_broken_one_leaves_the_last_on_view() {
    let mut viewer = Viewer::with_pip();
    ["knight", "(none)", "walk"].into_iter().for_each(|words| viewer.click(words));
    let (path, text) = (viewer.path("pip.json"), fs::read_to_string(viewer.path("pip.json")).unwrap());
    fs::write(&path, &text[..text.len() / 2]).unwrap();
    viewer.wait(8);
    assert!(viewer.find("cannot load").is_some() && viewer.app.scene().is_some());
    fs::write(&path, text.replace("\"hop\"", "\"jump\"")).unwrap();
    viewer.wait(8);
    assert!(viewer.app.error.is_none() && viewer.player().resource.animation("jump").is_ok());
    assert_eq!(viewer.player().skins, ["knight"]);
    assert_eq!(viewer.animations(), [Some("idle".into()), Some("walk".into())]);
}

#[test]
fn a_missing_page_or_atlas_is_picked_up_when_it_arrives() {
    for name in ["pip.png", "pip.atlas"] {
        let mut viewer = Viewer::empty();
        fs::rename(viewer.path(name), viewer.path("elsewhere")).unwrap();
        viewer.drop_files(&["pip.json"]);
        assert!(viewer.app.error.is_some());
        fs::rename(viewer.path("elsewhere"), viewer.path(name)).unwrap();
        viewer.wait(8);
        assert!(viewer.app.error.is_none() && viewer.app.player.is_some(), "{name}");
    }
}

#[test]
fn dragging_swings_the_physics_and_panning_moves_only_the_camera() {
    let [still, dragged, panned] =
        [(PointerButton::Primary, 0.0), (PointerButton::Primary, 150.0), (PointerButton::Secondary, 150.0)].map(
            |(button, distance)| {
                let mut viewer = Viewer::with_pip();
                viewer.drag(button, ON_CANVAS, ON_CANVAS + egui::vec2(distance, 0.0));
                let skeleton = viewer.player().instance.skeleton().unwrap();
                let crest: Vec2 = skeleton.bone("crest-2").unwrap().world_position() - skeleton.position();
                (crest, viewer.app.scene().unwrap().camera)
            },
        );
    assert!(dragged.0.distance(still.0) > 1.0 && dragged.1 == still.1);
    assert!(panned.0 == still.0 && panned.1 != still.1);
}

#[test]
fn each_overlay_adds_its_lines() {
    let mut viewer = Viewer::with_pip();
    let lines =
        |viewer: &Viewer| viewer.shapes.iter().filter(|shape| matches!(shape, Shape::LineSegment { .. })).count();
    for overlay in ["touch area", "bounds", "bounding boxes", "meshes", "bones"] {
        let before = lines(&viewer);
        viewer.click(overlay);
        assert!(lines(&viewer) >= before + 4, "{overlay}");
    }
}
