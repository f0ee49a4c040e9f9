//! Animations: their groups of timelines, and the timelines that hold more than numbers.

use super::attachments::floats;
use super::curves::{self, Curve};
use super::record::Record;
use super::setup::carried_values;
use super::{Decoder, references};
use crate::formats::builder::{Kind, ONE_CHANNEL, SEQUENCE_MODES, channels};
use crate::rig::export::*;

/// The name of a timeline that is no curve, and the function that reads it for a target.
type Special = (&'static str, fn(&mut Decoder, u32));

const USUAL_TIMELINES: usize = 64;

pub fn animations(d: &mut Decoder) {
    d.out.expect_keys();
    for name in d.json.members() {
        let name = d.declare(Kind::Animation, name);
        d.out.reserve_timelines(USUAL_TIMELINES);
        for key in d.json.members() {
            match d.dialect.timeline_groups.iter().find(|group| group.0 == key) {
                Some((_, read)) => read(d),
                None => d.json.skip(),
            }
        }
        d.out.add_animation(name);
    }
}

/// Reads an object of targets that have one timeline each.
#[inline(never)]
pub fn one_each(d: &mut Decoder, kind: Kind, curve: &Curve) {
    for target in d.json.members() {
        curves::timeline(d, d.out.find(kind, target), curve);
    }
}

/// Reads an object of targets, each with an object of timelines.
#[inline(never)]
pub fn several_each(d: &mut Decoder, kind: Kind, curves: &[Curve], specials: &[Special]) {
    for target in d.json.members() {
        let target = if kind == Kind::Physics && target.is_empty() { ALL_PHYSICS } else { d.out.find(kind, target) };
        named_timelines(d, target, curves, specials);
    }
}

#[inline(never)]
fn named_timelines(d: &mut Decoder, target: u32, curves: &[Curve], specials: &[Special]) {
    for name in d.json.members() {
        if let Some(curve) = curves.iter().find(|curve| curve.0 == name) {
            curves::timeline(d, target, curve);
        } else if let Some((_, read)) = specials.iter().find(|special| special.0 == name) {
            read(d, target);
        } else {
            d.json.skip();
        }
    }
}

/// Reads the next key into the record, and gives its time.
#[inline(never)]
fn next_key(d: &mut Decoder) -> f32 {
    d.out.key_time(d.record.read().number("time", 0.0))
}

pub const ATTACHMENT: Special = ("attachment", |d, slot| {
    let keys = d.json.elements().map(|()| (next_key(d), d.optional_name("name"))).collect();
    d.out.add_timeline(Timeline::Attachment { slot, keys });
});

pub const RESET: Special = ("reset", |d, target| {
    let start = d.out.export.floats.0.len();
    for () in d.json.elements() {
        let time = next_key(d);
        d.out.export.floats.0.push(time);
    }
    d.out.add_timeline(Timeline::PhysicsReset { target, times: d.out.export.floats.since(start) });
});

/// Before 4.1, attachments have only deform keys.
pub fn deforms(d: &mut Decoder) {
    each_attachment(d, deform);
}

pub fn deforms_and_sequences(d: &mut Decoder) {
    each_attachment(d, |d, attachment| {
        named_timelines(d, attachment, &[], &[("deform", deform), ("sequence", sequence)])
    });
}

fn each_attachment(d: &mut Decoder, read: fn(&mut Decoder, u32)) {
    for skin in d.json.members() {
        let skin = d.out.find(Kind::Skin, skin);
        for slot in d.json.members() {
            let slot = d.out.find(Kind::Slot, slot);
            for placeholder in d.json.members() {
                read(d, d.out.find_attachment(skin, slot, placeholder));
            }
        }
    }
}

fn deform(d: &mut Decoder, attachment: u32) {
    let (start, mut shapes) = (d.out.export.keys.0.len(), Vec::new());
    for () in d.json.elements() {
        let record = d.record.read();
        (d.dialect.read_eases)(record, d.out.add_key(ONE_CHANNEL, record.number("time", 0.0), &channels([])));
        let offsets = floats(d, "vertices");
        shapes.push(DeformKey { start: if offsets.is_empty() { 0 } else { d.record.unsigned("offset", 0) }, offsets });
    }
    let keys = d.out.keys_since(start, ONE_CHANNEL);
    d.out.add_timeline(Timeline::Deform { attachment, keys, shapes });
}

fn sequence(d: &mut Decoder, attachment: u32) {
    let (mut keys, mut delay) = (Vec::new(), 0.0);
    for () in d.json.elements() {
        let time = next_key(d);
        let mode = d.record.choice("mode", &SEQUENCE_MODES, SequenceMode::Hold);
        delay = d.record.number("delay", delay);
        keys.push(SequenceKey { time, mode, index: d.record.unsigned("index", 0), delay });
    }
    d.out.add_timeline(Timeline::Sequence { attachment, keys });
}

pub fn draw_order(d: &mut Decoder) {
    draw_order_keys(d, None);
}

pub fn draw_order_folders(d: &mut Decoder) {
    let mut folder = Record::new(d.json);
    for () in d.json.elements() {
        let slots = references(folder.read(), &mut d.out, &[("slots", Kind::Slot)]);
        d.out.start_folder(slots);
        folder.visit("keys", &mut || draw_order_keys(d, Some(slots)));
    }
}

#[inline(never)]
fn draw_order_keys(d: &mut Decoder, folder: Option<Span<u32>>) {
    let (mut keys, mut change) = (Vec::new(), Record::new(d.json));
    for () in d.json.elements() {
        let (time, start) = (next_key(d), d.out.start_moves());
        d.record.visit("offsets", &mut || {
            for () in d.json.elements() {
                let slot = d.out.find(Kind::Slot, change.read().required_string("slot"));
                let position = folder.map_or(slot, |folder| d.out.position_in(folder, slot));
                d.out.add_move(folder, position, change.integer("offset", 0));
            }
        });
        keys.push(DrawOrderKey { time, moves: d.out.export.indices.since(start) });
    }
    d.out.add_timeline(Timeline::DrawOrder { folder, keys });
}

pub fn events(d: &mut Decoder) {
    let mut keys = Vec::new();
    for () in d.json.elements() {
        let (time, event) = (next_key(d), d.reference("name", Kind::Event));
        if let Some(data) = d.out.export.events.get(event as usize).cloned() {
            keys.push(EventKey { time, event, values: carried_values(&d.record, &mut d.out, &data) });
        }
    }
    d.out.add_timeline(Timeline::Events(keys));
}
