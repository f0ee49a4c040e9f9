//! The header, the string table, bones, slots, skins and events.

use super::{Decoder, HASH_BYTES};
use crate::formats::builder::{BLEND_MODES, INHERITS, Kind, color, event_values};
use crate::formats::limits::{MAX_NAME_BYTES, MAX_STRINGS};
use crate::rig::export::*;

pub fn header(d: &mut Decoder) {
    if d.since_4(0) {
        d.take(HASH_BYTES);
    } else {
        d.raw_string();
    }
    d.out.export.header.version = d.name();
    // The editor's notes need not be finite: an empty skeleton has no box.
    let noted = |d: &Decoder| Some(f32::from_be_bytes(d.bytes())).filter(|number| number.is_finite());
    d.out.export.header.bounds = std::array::from_fn(|_| noted(d).unwrap_or_default());
    d.out.export.header.reference_scale = d.float_if(d.since_4(2), d.out.export.header.reference_scale);
    d.nonessential = d.boolean();
    if d.nonessential {
        d.out.export.header.fps = noted(d);
        let (_images_folder, _audio_folder) = (d.raw_string(), d.raw_string());
    }
}

pub fn strings(d: &mut Decoder) {
    let strings = d.items();
    d.source.within(strings.left(), MAX_STRINGS, "strings");
    d.strings.reserve(strings.room());
    for () in strings {
        let string = d.string().unwrap_or_default();
        d.source.within(d.out.export.text[string].len(), MAX_NAME_BYTES, "bytes in a name");
        d.strings.push(string);
    }
}

pub fn bones(d: &mut Decoder) {
    let bones = d.items();
    d.out.export.bones.reserve(bones.room());
    for () in bones {
        let name = d.name();
        let parent = (!d.out.export.bones.is_empty()).then(|| d.reference(Kind::Bone));
        let [rotation, x, y, scale_x, scale_y, shear_x, shear_y] = d.floats();
        let early_inherit = d.since_4(3).then(|| d.byte());
        let length = d.float();
        let inherit = d.choice(&INHERITS, early_inherit.unwrap_or_else(|| d.byte()));
        let setup = BonePose { x, y, rotation, scale_x, scale_y, shear_x, shear_y, inherit };
        d.out.add_bone(BoneData { name, parent, length, setup, skin_required: d.boolean() });
        skip_bone_looks(d);
    }
}

/// Skips a bone's colour, its icon from 4.2, the icon's size and rotation from 4.3, and whether it shows.
fn skip_bone_looks(d: &Decoder) {
    d.skip_nonessential(4);
    if d.nonessential && d.since_4(2) {
        d.raw_string();
        d.take(if d.since_4(3) { 9 } else { 1 });
    }
}

pub fn slots(d: &mut Decoder) {
    let slots = d.items();
    d.out.export.slots.reserve(slots.room());
    for () in slots {
        let slot = SlotData {
            name: d.name(),
            bone: d.reference(Kind::Bone),
            color: d.color(),
            dark: Some(d.bytes()).filter(|&bytes| bytes != [0xff; 4]).map(|[_, rgb @ ..]| color(rgb)),
            attachment: d.string_ref(),
            blend: d.choice(&BLEND_MODES, d.byte()),
        };
        d.out.add_slot(slot);
        let visibility_bytes = d.since_4(2).into();
        d.skip_nonessential(visibility_bytes);
    }
}

/// Reads the default skin, which is there if it has attachments, and then the others. Each of those has a list of
/// constraints per kind given.
pub fn skins(d: &mut Decoder, constraint_lists: &[Kind]) {
    if attachments(d) > 0 {
        let name = d.out.text("default");
        d.out.add_skin(name, Span::default(), Span::default());
    }
    for () in d.items() {
        let name = (d.layout.name)(d);
        let color_bytes = if d.since_4(2) { 4 } else { 0 };
        d.skip_nonessential(color_bytes);
        let (bones, constraints) = (d.references(&[Kind::Bone]), d.references(constraint_lists));
        attachments(d);
        d.out.add_skin(name, bones, constraints);
    }
    d.out.resolve_links();
}

/// Gives the number of slots that the skin lists.
fn attachments(d: &mut Decoder) -> usize {
    let slots = d.count();
    d.out.export.attachments.reserve(d.repeat(slots).room());
    for () in d.repeat(slots) {
        let slot = d.reference(Kind::Slot);
        for () in d.items() {
            let placeholder = d.name_ref();
            let (name, shape) = (d.layout.attachment)(d, slot, placeholder);
            d.out.add_attachment(slot, placeholder, name, shape);
        }
    }
    slots
}

pub fn events(d: &mut Decoder) {
    for () in d.items() {
        let (name, int, float) = ((d.layout.name)(d), d.zigzag(), d.float());
        let (string, audio) = (d.string().unwrap_or_default(), d.string());
        let defaults = event_values(int, float, string, audio.map(|_| d.floats()));
        d.out.add_event(EventData { name, audio, defaults });
    }
}
