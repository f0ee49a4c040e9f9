//! Animations: their groups of timelines, and the timelines that hold more than numbers.

use super::Decoder;
use super::curves::{ReadCurves, ease_3_8, ease_last_key, eased_keys};
use crate::formats::builder::{Kind, ONE_CHANNEL, SEQUENCE_MODES, channels, event_values};
use crate::rig::export::*;

/// What a timeline's type code stands for.
#[derive(Clone, Copy)]
pub enum Code {
    Curves(Property),
    /// A timeline that has its own reader, which takes the target.
    Special(fn(&mut Decoder, u32)),
    Unused,
}

pub fn animations(d: &mut Decoder) {
    d.out.expect_keys();
    let animations = d.items();
    d.out.export.animations.reserve(animations.room());
    for () in animations {
        let name = d.name();
        if d.since_4(0) {
            d.out.reserve_timelines(d.repeat(d.varint() as usize).room());
        }
        d.layout.timeline_groups.iter().for_each(|read| read(d));
        d.out.add_animation(name);
    }
}

/// Reads a list of targets that have one timeline each.
#[inline(never)]
pub fn one_each(d: &mut Decoder, kind: Kind, property: Property, read: ReadCurves) {
    for () in d.items() {
        read(d, property, d.reference(kind));
    }
}

/// Reads a list of targets, each with a list of timelines that start with a position in `codes`.
#[inline(never)]
pub fn several_each(d: &mut Decoder, kind: Kind, codes: &[Code], read: ReadCurves) {
    for () in d.items() {
        let target = match kind {
            Kind::Physics => d.varint().checked_sub(1).map_or(ALL_PHYSICS, |number| d.resolve(kind, number)),
            _ => d.reference(kind),
        };
        for () in d.items() {
            let code = d.byte();
            match codes.get(usize::from(code)) {
                Some(&Code::Curves(property)) => read(d, property, target),
                Some(Code::Special(read)) => read(d, target),
                Some(Code::Unused) | None => d.unknown_code(code),
            }
        }
    }
}

#[inline(never)]
fn key_time(d: &mut Decoder) -> f32 {
    d.out.key_time(d.float())
}

/// Reads a counted list of keys.
fn list<T>(d: &mut Decoder, mut read: impl FnMut(&mut Decoder) -> T) -> Vec<T> {
    let items = d.items();
    let mut keys = Vec::with_capacity(items.room());
    items.for_each(|()| keys.push(read(d)));
    keys
}

pub fn attachment(d: &mut Decoder, slot: u32) {
    let keys = list(d, |d| (key_time(d), d.string_ref()));
    d.out.add_timeline(Timeline::Attachment { slot, keys });
}

pub fn reset(d: &mut Decoder, target: u32) {
    let times = list(d, key_time);
    let times = d.out.export.floats.add(times);
    d.out.add_timeline(Timeline::PhysicsReset { target, times });
}

/// Calls `read` for each attachment that has a timeline.
pub fn each_attachment(d: &mut Decoder, read: fn(&mut Decoder, u32)) {
    for () in d.items() {
        let skin = d.reference(Kind::Skin);
        for () in d.items() {
            let slot = d.reference(Kind::Slot);
            for () in d.items() {
                read(d, d.out.find_attachment(skin, slot, &d.out.export.text[d.name_ref()]));
            }
        }
    }
}

pub fn deform_3_8(d: &mut Decoder, attachment: u32) {
    let (start, mut keys) = (d.out.export.keys.0.len(), d.items());
    let mut shapes = Vec::with_capacity(keys.room());
    while let Some(()) = keys.next() {
        let time = d.float();
        shapes.push(deform_shape(d));
        let ease = if keys.left() > 0 { ease_3_8(d) } else { Ease::Linear };
        d.out.add_key(ONE_CHANNEL, time, &channels([]))[0].ease = ease;
    }
    d.out.add_timeline(Timeline::Deform { attachment, keys: d.out.export.keys.since(start), shapes });
}

pub fn deform(d: &mut Decoder, attachment: u32) {
    let (start, keys) = (d.out.export.keys.0.len(), d.items());
    let mut shapes = Vec::with_capacity(keys.room());
    for follows in eased_keys(d, keys) {
        let time = d.float();
        if follows {
            ease_last_key(d, ONE_CHANNEL, d.byte());
        }
        d.out.add_key(ONE_CHANNEL, time, &channels([]));
        shapes.push(deform_shape(d));
    }
    d.out.add_timeline(Timeline::Deform { attachment, keys: d.out.export.keys.since(start), shapes });
}

fn deform_shape(d: &mut Decoder) -> DeformKey {
    let count = d.count();
    DeformKey { start: if count > 0 { d.varint() } else { 0 }, offsets: d.float_run(count) }
}

pub fn deform_or_sequence(d: &mut Decoder, attachment: u32) {
    match d.byte() {
        0 => deform(d, attachment),
        1 => sequence(d, attachment),
        code => d.unknown_code(code),
    }
}

fn sequence(d: &mut Decoder, attachment: u32) {
    let keys = list(d, |d| {
        let (time, index_and_mode) = (key_time(d), u32::from_be_bytes(d.bytes()));
        let mode = d.choice(&SEQUENCE_MODES, index_and_mode as u8 & 15);
        SequenceKey { time, mode, index: index_and_mode >> 4, delay: d.float() }
    });
    d.out.add_timeline(Timeline::Sequence { attachment, keys });
}

pub fn draw_order(d: &mut Decoder) {
    draw_order_keys(d, None);
}

pub fn draw_order_folders(d: &mut Decoder) {
    for () in d.items() {
        let slots = d.references(&[Kind::Slot]);
        d.out.start_folder(slots);
        draw_order_keys(d, Some(slots));
    }
}

#[inline(never)]
fn draw_order_keys(d: &mut Decoder, folder: Option<Span<u32>>) {
    let keys = list(d, |d| {
        let (time, start) = (key_time(d), d.out.start_moves());
        for () in d.items() {
            d.out.add_move(folder, d.varint(), d.varint() as i32);
        }
        DrawOrderKey { time, moves: d.out.export.indices.since(start) }
    });
    d.out.add_timeline(Timeline::DrawOrder { folder, keys });
}

pub fn events(d: &mut Decoder) {
    let keys = list(d, |d| {
        let (time, event, int, float) = (key_time(d), d.reference(Kind::Event), d.zigzag(), d.float());
        let data = d.out.export.events.get(event as usize);
        let (default, audio) = data.map(|data| (data.defaults.string, data.audio)).unwrap_or_default();
        // Before 4.2, a flag says whether the key has a string of its own.
        let string = match d.since_4(2) {
            true => d.string(),
            false => d.boolean().then(|| d.string().unwrap_or_default()),
        };
        EventKey { time, event, values: event_values(int, float, string.unwrap_or(default), audio.map(|_| d.floats())) }
    });
    d.out.add_timeline(Timeline::Events(keys));
}
