//! Writes an export in the binary layout of its version, to make fixtures from JSON ones.
//!
//! The official runtimes read the `.skel` fixtures as they read their JSON twins, and a test holds this writer to
//! those bytes. A linked mesh must come after its source, which must be in the default skin.

mod animations;
mod attachments;
mod constraints;

use rachis::formats::Version;
use rachis::rig::export::*;

struct Writer<'a> {
    export: &'a Export,
    /// 38, 40, 41, 42 or 43.
    version: u8,
    nonessential: bool,
    strings: Vec<&'a str>,
    bytes: Vec<u8>,
}

/// The export as a binary file, with or without the data that only the editor needs.
pub fn write_binary(export: &Export, nonessential: bool) -> Vec<u8> {
    let Version { major, minor } = Version::of_tag(&export.text[export.header.version]).unwrap();
    let mut w = Writer { export, version: 10 * major + minor, nonessential, strings: Vec::new(), bytes: Vec::new() };
    w.list(&export.bones, Writer::bone);
    w.list(&export.slots, Writer::slot);
    w.constraints();
    w.skins();
    w.list(&export.events, Writer::event);
    w.list(&export.animations, Writer::animation);
    for constraint in &export.constraints {
        if let ConstraintKind::Slider(slider) = &constraint.kind {
            w.varint(slider.animation);
        }
    }
    // The string table comes first in the file, but is complete only now.
    let body = std::mem::take(&mut w.bytes);
    w.header();
    [w.bytes, body].concat()
}

impl<'a> Writer<'a> {
    fn header(&mut self) {
        let header = &self.export.header;
        // A hash may well start as JSON does.
        if self.version < 40 {
            self.string(Some("{hash"))
        } else {
            self.bytes.extend(b"{\"hash\":")
        }
        self.name(header.version);
        self.floats(&header.bounds);
        self.float_if(self.version >= 42, header.reference_scale);
        self.flags(&[self.nonessential]);
        if self.nonessential {
            self.floats(&[header.fps.unwrap_or(30.0)]);
            self.string(Some("./images/"));
            self.string(None);
        }
        self.list(self.strings.clone(), |w, string| w.string(Some(string)));
    }

    fn bone(&mut self, bone: &BoneData) {
        let BonePose { x, y, rotation, scale_x, scale_y, shear_x, shear_y, inherit } = bone.setup;
        self.name(bone.name);
        bone.parent.into_iter().for_each(|parent| self.varint(parent));
        self.floats(&[rotation, x, y, scale_x, scale_y, shear_x, shear_y]);
        self.bytes.extend((self.version == 43).then_some(inherit as u8));
        self.floats(&[bone.length]);
        self.bytes.extend((self.version < 43).then_some(inherit as u8));
        self.flags(&[bone.skin_required]);
        self.editor_bytes(38, b"\x9b\x9b\x9b\xff");
        self.editor_bytes(42, b"\x05icon");
        self.editor_bytes(43, &[0; 8]);
        self.editor_bytes(42, &[1]);
    }

    fn slot(&mut self, slot: &SlotData) {
        self.name(slot.name);
        self.varint(slot.bone);
        self.color(&slot.color);
        self.color(&slot.dark.map_or([1.0; 4], |[red, green, blue]| [0.0, red, green, blue]));
        self.name_ref(slot.attachment);
        self.bytes.push(slot.blend as u8);
        self.editor_bytes(42, &[1]);
    }

    fn event(&mut self, event: &EventData) {
        self.skin_or_event_name(event.name);
        self.event_numbers(event.defaults);
        self.name(event.defaults.string);
        self.string(event.audio.map(|audio| &self.export.text[audio]));
        self.event_sound(event, event.defaults);
    }

    fn event_numbers(&mut self, values: EventValues) {
        self.varint((values.int << 1 ^ values.int >> 31) as u32);
        self.floats(&[values.float]);
    }

    fn event_sound(&mut self, event: &EventData, values: EventValues) {
        if event.audio.is_some() {
            self.floats(&[values.volume, values.balance]);
        }
    }

    fn skin_or_event_name(&mut self, name: Name) {
        if self.version < 42 { self.name_ref(Some(name)) } else { self.name(name) }
    }

    /// Writes bytes that only the editor needs, from a version on.
    fn editor_bytes(&mut self, since: u8, bytes: &[u8]) {
        if self.nonessential && self.version >= since {
            self.bytes.extend(bytes);
        }
    }

    fn varint(&mut self, mut value: u32) {
        while value >= 0x80 {
            self.bytes.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.bytes.push(value as u8);
    }

    /// Writes one byte, with the first flag in its lowest bit.
    fn flags(&mut self, flags: &[bool]) {
        self.flags_over(0, flags);
    }

    fn flags_over(&mut self, other_bits: u8, flags: &[bool]) {
        self.bytes.push(other_bits | flags.iter().rev().fold(0, |byte, &flag| byte << 1 | u8::from(flag)));
    }

    fn floats(&mut self, floats: &[f32]) {
        self.bytes.extend(floats.iter().flat_map(|float| float.to_be_bytes()));
    }

    fn float_if(&mut self, present: bool, float: f32) {
        self.floats(&[float][..present.into()]);
    }

    fn color(&mut self, channels: &[f32]) {
        self.bytes.extend(channels.iter().map(|channel| (channel * 255.0).round() as u8));
    }

    fn list<T>(&mut self, items: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut Self, T)) {
        let items = Vec::from_iter(items);
        self.varint(items.len() as u32);
        items.into_iter().for_each(|item| write(self, item));
    }

    fn indices(&mut self, indices: Span<u32>) {
        self.list(&self.export.indices[indices], |w, &index| w.varint(index));
    }

    /// Writes a string as Java does, with four-byte characters as two surrogates.
    fn string(&mut self, string: Option<&str>) {
        let bytes = string.map(cesu8::to_cesu8);
        self.varint(bytes.as_ref().map_or(0, |bytes| bytes.len() as u32 + 1));
        self.bytes.extend(bytes.unwrap_or_default().iter());
    }

    fn name(&mut self, name: Name) {
        self.string(Some(&self.export.text[name]));
    }

    fn name_ref(&mut self, name: Option<Name>) {
        let Some(name) = name.map(|name| &self.export.text[name]) else { return self.varint(0) };
        if !self.strings.contains(&name) {
            self.strings.push(name);
        }
        self.varint(self.strings.iter().position(|&known| known == name).unwrap() as u32 + 1);
    }
}

/// Runs of neighbours that have the same key.
fn runs<T, K: PartialEq>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<(K, Vec<T>)> {
    let mut runs: Vec<(K, Vec<T>)> = Vec::new();
    for item in items {
        match runs.last_mut() {
            Some((last, run)) if *last == key(&item) => run.push(item),
            _ => runs.push((key(&item), vec![item])),
        }
    }
    runs
}
