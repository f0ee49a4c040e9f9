//! A toy skeleton with round numbers, the sample skeletons, and small helpers.

pub use crate::common::*;
use rachis::{Bounds, Geometry, Instance, NoticeKind, Resource, Runtime};
use serde_json::{Value, json};
use std::sync::{Arc, Mutex};

pub type Call<'a> = &'a dyn Fn(&mut Instance) -> rachis::Result<()>;

/// `square` and `disc` are on the first page, `far` on the second.
pub const ATLAS: &str = "toy.png\nsize: 32, 16\nsquare\nbounds: 0, 0, 16, 16\ndisc\nbounds: 16, 0, 16, 16\n\n\
                         far.png\nsize: 16, 16\nfar\nbounds: 0, 0, 16, 16\n";

pub fn region(path: &str, side: f32) -> Value {
    json!({"path": path, "width": side, "height": side})
}

/// A body of 20 at the origin, a sword of 10 at (150, 0), and a triangular flag from (-40, 0) to (-20, 30).
/// Every animation lasts a second.
pub fn toy_json(version: &str) -> Value {
    let moves = |bone: &str, x: f32, y: f32| json!({bone: {"translate": [{}, {"time": 1, "x": x, "y": y}]}});
    let flag = json!({"type": "mesh", "path": "square", "hull": 3, "triangles": [0, 1, 2],
        "uvs": [0, 1, 1, 1, 0, 0], "vertices": [-40, 0, -20, 0, -40, 30]});
    let notched = [-500, -500, 500, -500, 500, 500, 0, 100, -500, 500];
    json!({
        "skeleton": {"spine": version, "x": -900, "y": -800, "width": 1800, "height": 1600},
        "bones": [{"name": "root"}, {"name": "arm", "parent": "root", "x": 100},
            {"name": "hand", "parent": "arm", "x": 50, "length": 40}],
        "slots": [{"name": "body", "bone": "root", "attachment": "body"},
            {"name": "held", "bone": "hand", "attachment": "sword"},
            {"name": "flag", "bone": "root", "attachment": "flag"},
            {"name": "zone", "bone": "root", "attachment": "zone"},
            {"name": "tip", "bone": "hand", "attachment": "tip"}],
        "skins": [
            {"name": "default", "attachments": {
                "body": {"body": region("square", 20.0)},
                "held": {"sword": region("disc", 10.0), "axe": region("far", 12.0)},
                "flag": {"flag": flag},
                "zone": {"zone": {"type": "boundingbox", "vertexCount": 5, "vertices": notched}},
                "tip": {"tip": {"type": "point", "x": 700, "rotation": 90}}}},
            {"name": "giant", "attachments": {"body": {"body": region("square", 200.0)}}},
            {"name": "armed", "attachments": {"held": {"sword": region("square", 50.0)}}}],
        "events": {"half": {"int": 7}},
        "animations": {
            "slide": {"bones": moves("arm", 100.0, 0.0), "events": [{"time": 0.5, "name": "half"}]},
            "lift": {"bones": moves("arm", 0.0, 100.0)},
            "wave": {"bones": moves("hand", 0.0, 40.0)},
            "stride": {"bones": moves("root", 60.0, 8.0)},
            "sprint": {"bones": moves("root", 120.0, 0.0)},
            "swap": {"slots": {"held": {"attachment": [{"name": "axe"}, {"time": 1, "name": "axe"}]}},
                "drawOrder": [{"offsets": [{"slot": "body", "offset": 2}]}]}}
    })
}

pub fn load(skeleton: &Value) -> Resource {
    Runtime::all().load(skeleton.to_string().as_bytes(), ATLAS).unwrap()
}

pub fn toy(version: &str) -> Resource {
    load(&toy_json(version))
}

/// The toy in every version.
pub fn toys() -> impl Iterator<Item = Resource> {
    VERSIONS.into_iter().map(toy)
}

/// The toy in every version, after a change to its JSON.
pub fn edited_toys(edit: impl Fn(&mut Value)) -> impl Iterator<Item = Resource> {
    VERSIONS.into_iter().map(move |version| {
        let mut skeleton = toy_json(version);
        edit(&mut skeleton);
        load(&skeleton)
    })
}

/// A change after which the setup pose shows no attachment.
pub fn empty_setup(skeleton: &mut Value) {
    skeleton["slots"].as_array_mut().unwrap().iter_mut().for_each(|slot| slot["attachment"] = json!(""));
}

/// The 4.2 toy with a physics constraint `spring` on its hand.
pub fn springy() -> Resource {
    let mut skeleton = toy_json("4.2.43");
    skeleton["physics"] =
        json!([{"name": "spring", "bone": "hand", "x": 1, "y": 1, "rotate": 1, "inertia": 0.8, "damping": 0.9}]);
    load(&skeleton)
}

/// A skeleton in `assets`, such as `pip/pip-3.8`.
pub fn sample(name: &str) -> Resource {
    let read = |file: &str| std::fs::read_to_string(format!("{}/../../assets/{file}", env!("CARGO_MANIFEST_DIR")));
    let atlas = read(&format!("{}.atlas", name.split('-').next().unwrap())).unwrap();
    Runtime::all().load(read(&format!("{name}.json")).unwrap().as_bytes(), &atlas).unwrap()
}

pub fn samples() -> [Resource; 5] {
    ["pip/pip-3.8", "gem/gem", "blob/blob", "pip/pip", "pip/pip-4.3"].map(sample)
}

pub fn playing(resource: &Resource, animation: &str, looping: bool) -> Instance {
    let mut player = resource.instantiate();
    player.set_animation(0, animation, looping).unwrap();
    player
}

/// Plays frames of a sixteenth of a second, which add up exactly.
pub fn run(player: &mut Instance, seconds: f32) {
    (0..(seconds * 16.0).round() as u32).for_each(|_| player.update(1.0 / 16.0).unwrap());
}

#[track_caller]
pub fn assert_bounds(actual: Option<Bounds>, [left, bottom, right, top]: [f32; 4]) {
    let actual = actual.expect("there are bounds");
    assert_near(actual.min(), [left, bottom]);
    assert_near(actual.max(), [right, top]);
}

/// Compares bit for bit.
#[track_caller]
pub fn assert_same_geometry(first: &Geometry, second: &Geometry) {
    let bits = |pairs: &[[f32; 2]]| pairs.iter().map(|pair| pair.map(f32::to_bits)).collect::<Vec<_>>();
    assert!(bits(first.positions()) == bits(second.positions()), "the positions differ");
    assert!(bits(first.uvs()) == bits(second.uvs()), "the UVs differ");
    assert!((first.light(), first.dark()) == (second.light(), second.dark()), "the colours differ");
    assert!(first.indices() == second.indices(), "the indices differ");
    assert!(first.parts().eq(second.parts()), "the parts differ");
    assert_eq!((first.batches(), first.markers()), (second.batches(), second.markers()));
}

/// A list that listeners write to and a test reads.
pub struct Log<T>(Arc<Mutex<Vec<T>>>);

impl<T> Log<T> {
    pub fn new() -> Self {
        Self(Arc::default())
    }

    pub fn push(&self, item: T) {
        self.0.lock().unwrap().push(item);
    }

    pub fn take(&self) -> Vec<T> {
        std::mem::take(&mut self.0.lock().unwrap())
    }

    /// Whether a listener still holds it.
    pub fn is_shared(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }
}

impl<T> Clone for Log<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

/// Logs every notice with its animation's name.
pub fn log_notices(player: &mut Instance) -> Log<(NoticeKind, String)> {
    let log = Log::new();
    let writer = log.clone();
    let name = |notice: &rachis::Notice| notice.animation().map_or("", |animation| animation.name).to_owned();
    player.on_notice(move |_, notice| writer.push((notice.kind, name(notice)))).unwrap();
    log
}

#[track_caller]
pub fn assert_notices(log: &Log<(NoticeKind, String)>, expected: &[(NoticeKind, &str)]) {
    assert_eq!(log.take().iter().map(|(kind, name)| (*kind, name.as_str())).collect::<Vec<_>>(), expected);
}
