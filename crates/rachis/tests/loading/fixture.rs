//! A rig that uses every feature of each version, and short ways to read and vary it.

use rachis::LoadError;
use rachis::formats::{Reader, sniff};
use rachis::rig::export::{Export, Key, Property, Timeline};
use serde_json::{Value, json};

pub const ATLAS: &str = include_str!("fixtures/parts.atlas");

/// One version's rig in both encodings.
pub struct Fixture {
    pub json: &'static str,
    pub binary: &'static [u8],
}

macro_rules! fixture {
    ($version:literal) => {
        Fixture {
            json: include_str!(concat!("fixtures/", $version, ".json")),
            binary: include_bytes!(concat!("fixtures/", $version, ".skel")),
        }
    };
}

pub const V3_8: Fixture = fixture!("3.8");
pub const V4_0: Fixture = fixture!("4.0");
pub const V4_1: Fixture = fixture!("4.1");
pub const V4_2: Fixture = fixture!("4.2");
pub const V4_3: Fixture = fixture!("4.3");
pub const ALL: [Fixture; 5] = [V3_8, V4_0, V4_1, V4_2, V4_3];

impl Fixture {
    pub fn export(&self) -> Export {
        read(self.json).unwrap()
    }

    /// Its JSON, with the first occurrence of some text replaced.
    #[track_caller]
    pub fn with(&self, old: &str, new: &str) -> String {
        assert!(self.json.contains(old), "the fixture has no {old}");
        self.json.replacen(old, new, 1)
    }
}

pub fn read(file: impl AsRef<[u8]>) -> Result<Export, LoadError> {
    read_scaled(file, 1.0)
}

pub fn read_scaled(file: impl AsRef<[u8]>, scale: f32) -> Result<Export, LoadError> {
    let header = sniff(file.as_ref())?;
    let readers = [Reader::V3_8, Reader::V4_0, Reader::V4_1, Reader::V4_2, Reader::V4_3];
    let Some(reader) = readers.iter().find(|reader| reader.version() == header.version) else {
        let registered = readers.iter().map(Reader::version).collect();
        return Err(LoadError::UnsupportedVersion { tag: header.tag, registered });
    };
    reader.read(file.as_ref(), header.encoding, scale)
}

/// The message with which a file is refused.
#[track_caller]
pub fn refusal(file: impl AsRef<[u8]>) -> String {
    read(file).map(drop).unwrap_err().to_string()
}

/// A skeleton with a bone `root` and a slot `slot`, unless the sections given replace them.
pub fn skeleton(tag: &str, sections: Value) -> String {
    let mut whole = json!({
        "skeleton": {"spine": tag},
        "bones": [{"name": "root"}],
        "slots": [{"name": "slot", "bone": "root"}],
    });
    whole.as_object_mut().unwrap().extend(sections.as_object().unwrap().clone());
    whole.to_string()
}

/// The keys of the first timeline of a property.
#[track_caller]
pub fn keys(export: &Export, wanted: Property) -> &[Key] {
    let found = export.animations[0].timelines.iter().find_map(|timeline| match *timeline {
        Timeline::Curves { property, keys, .. } if property == wanted => Some(keys),
        _ => None,
    });
    &export.keys[found.unwrap()]
}

#[track_caller]
pub fn values(export: &Export, property: Property) -> Vec<f32> {
    keys(export, property).iter().map(|key| key.value).collect()
}
