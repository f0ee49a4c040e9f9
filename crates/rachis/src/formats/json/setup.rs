//! The header, bones, slots and events.

use super::Decoder;
use super::record::{Record, Value};
use crate::formats::builder::{BLEND_MODES, Builder, INHERITS, Kind, event_values};
use crate::formats::source::Source;
use crate::rig::export::*;

pub fn header(d: &mut Decoder) {
    let record = d.record.read();
    // Tools leave all sorts of things in these fields, and nothing depends on them.
    let noted = |key| match record.get(key)?.value {
        Value::Number(number) => Some(number as f32),
        _ => None,
    };
    d.out.export.header = Header {
        version: d.out.text(record.string("spine").unwrap_or_default()),
        bounds: ["x", "y", "width", "height"].map(|key| noted(key).unwrap_or_default()),
        reference_scale: record.number("referenceScale", d.out.export.header.reference_scale),
        fps: noted("fps"),
    };
}

pub fn bones(d: &mut Decoder) {
    for () in d.json.elements() {
        let record = d.record.read();
        let parent = record.name("parent").and_then(|name| parent(d.json.source, &d.out, name));
        let setup = BonePose {
            x: record.number("x", 0.0),
            y: record.number("y", 0.0),
            rotation: record.number("rotation", 0.0),
            scale_x: record.number("scaleX", 1.0),
            scale_y: record.number("scaleY", 1.0),
            shear_x: record.number("shearX", 0.0),
            shear_y: record.number("shearY", 0.0),
            inherit: record.choice(d.dialect.inherit, &INHERITS, Inherit::Normal),
        };
        let (length, skin_required) = (record.number("length", 0.0), record.flag("skin", false));
        let name = d.declare(Kind::Bone, d.record.required_string("name"));
        d.out.add_bone(BoneData { name, parent, length, setup, skin_required });
    }
}

fn parent(source: &Source, out: &Builder, name: &str) -> Option<u32> {
    let found = out.try_find(Kind::Bone, name);
    if found.is_none() {
        source.fail(format_args!("there is no bone \"{name}\" before its child"));
    }
    found
}

pub fn slots(d: &mut Decoder) {
    for () in d.json.elements() {
        d.record.read();
        let slot = SlotData {
            name: d.declare(Kind::Slot, d.record.required_string("name")),
            bone: d.reference("bone", Kind::Bone),
            color: d.record.color("color").unwrap_or([1.0; 4]),
            dark: d.record.color("dark").map(|[red, green, blue, _]| [red, green, blue]),
            attachment: d.optional_name("attachment"),
            blend: d.record.choice("blend", &BLEND_MODES, BlendMode::Normal),
        };
        d.out.add_slot(slot);
    }
}

pub fn events(d: &mut Decoder) {
    for name in d.json.members() {
        d.record.read();
        let (name, audio) = (d.declare(Kind::Event, name), d.optional_name("audio"));
        let blank = EventData { name, audio, defaults: event_values(0, 0.0, Name::default(), Some([1.0, 0.0])) };
        let defaults = carried_values(&d.record, &mut d.out, &blank);
        d.out.add_event(EventData { defaults, ..blank });
    }
}

/// The values that a record gives an event, or else the event's defaults.
pub fn carried_values(record: &Record, out: &mut Builder, event: &EventData) -> EventValues {
    let defaults = event.defaults;
    event_values(
        record.integer("int", defaults.int),
        record.number("float", defaults.float),
        record.string("string").map_or(defaults.string, |string| out.text(string)),
        event.audio.map(|_| [record.number("volume", defaults.volume), record.number("balance", defaults.balance)]),
    )
}
