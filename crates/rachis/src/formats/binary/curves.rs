//! Timelines of numbers.
//!
//! In 3.8 a key's ease follows its values. From 4.0 it follows those of the next key.

use super::Decoder;
use super::input::Items;
use super::packed_constraints::packed_mix;
use super::plain_constraints::{ik_switches, path_mixes_3_8, transform_mixes_3_8};
use crate::formats::builder::{Channels, INHERITS, channels, eased_channels, ik_pose};
use crate::rig::export::{Ease, Property, Timeline};

const LINEAR: u8 = 0;
const STEPPED: u8 = 1;
const BEZIER: u8 = 2;

/// Reads one timeline of a property for a target, from its count of keys on.
pub type ReadCurves = fn(&mut Decoder, Property, u32);

/// Reads the keys with `read_keys`, and adds the timeline.
#[inline]
fn timeline(d: &mut Decoder, property: Property, target: u32, read_keys: impl FnOnce(&mut Decoder, Items)) {
    let start = d.out.export.keys.0.len();
    read_keys(d, d.items());
    d.out.add_timeline(Timeline::Curves { property, target, keys: d.out.export.keys.since(start) });
}

pub fn timeline_3_8(d: &mut Decoder, property: Property, target: u32) {
    timeline(d, property, target, |d, mut keys| {
        while let Some(()) = keys.next() {
            let (time, values) = (d.float(), values_3_8(d, property));
            let ease = if keys.left() > 0 { ease_3_8(d) } else { Ease::Linear };
            d.out.add_key(property, time, &values).iter_mut().for_each(|key| key.ease = ease);
        }
    });
}

fn values_3_8(d: &Decoder, property: Property) -> Channels {
    match property {
        Property::Rgba2 => {
            let [red, green, blue, alpha, _, dark_red, dark_green, dark_blue] = d.color();
            [red, green, blue, alpha, dark_red, dark_green, dark_blue]
        }
        Property::Ik => ik_channels(d.floats(), ik_switches(d)),
        Property::Transform => channels(transform_mixes_3_8(d)),
        Property::PathMix => channels(path_mixes_3_8(d)),
        _ => values(d, property),
    }
}

pub fn ease_3_8(d: &Decoder) -> Ease {
    match d.byte() {
        STEPPED => Ease::Stepped,
        BEZIER => Ease::UnitBezier(d.floats()),
        _ => Ease::Linear,
    }
}

/// Reads a byte per channel of a colour, or else a float per channel.
#[inline]
fn values(d: &Decoder, property: Property) -> Channels {
    use Property::*;
    let mut values = Channels::default();
    let wanted = &mut values[..property.channels()];
    if matches!(property, Rgba | Rgb | Alpha | Rgba2 | Rgb2) {
        wanted.fill_with(|| d.color::<1>()[0]);
    } else {
        wanted.fill_with(|| d.float());
    }
    values
}

fn ik_channels([mix, softness]: [f32; 2], switches: [bool; 3]) -> Channels {
    channels::<5>(bytemuck::cast(ik_pose(mix, softness, switches)))
}

/// Sets how the key that was added last leads on, reading a curve per channel if `code` says so.
#[inline]
pub fn ease_last_key(d: &mut Decoder, property: Property, code: u8) {
    let first = d.out.export.keys.0.len() - property.channels();
    for channel in first..first + if code == LINEAR { 0 } else { eased_channels(property) } {
        d.out.export.keys.0[channel].ease = match code {
            STEPPED => Ease::Stepped,
            BEZIER => Ease::Bezier(d.floats()),
            _ => Ease::Linear,
        };
    }
}

/// Skips the number of Bézier curves in a timeline, and tells for each key whether one came before it.
pub fn eased_keys<'a>(d: &Decoder, keys: Items<'a>) -> impl Iterator<Item = bool> + use<'a> {
    d.varint();
    keys.enumerate().map(|(key, ())| key > 0)
}

pub fn timeline_4(d: &mut Decoder, property: Property, target: u32) {
    timeline(d, property, target, |d, keys| {
        for follows in eased_keys(d, keys) {
            let (time, values) = (d.float(), values(d, property));
            if follows {
                ease_last_key(d, property, d.byte());
            }
            d.out.add_key(property, time, &values);
        }
    });
}

pub fn plain_ik(d: &mut Decoder, property: Property, target: u32) {
    timeline(d, property, target, |d, keys| {
        for follows in eased_keys(d, keys) {
            let (time, amounts) = (d.float(), d.floats());
            if follows {
                ease_last_key(d, property, d.byte());
            }
            d.out.add_key(property, time, &ik_channels(amounts, ik_switches(d)));
        }
    });
}

pub fn packed_ik(d: &mut Decoder, property: Property, target: u32) {
    timeline(d, property, target, |d, keys| {
        for follows in eased_keys(d, keys) {
            let (flags, time) = (d.flags(), d.float());
            let amounts = [packed_mix(d, flags, 0), d.float_if(flags.has(2), 0.0)];
            if follows {
                ease_last_key(d, property, if flags.has(6) { STEPPED } else { flags.0 >> 6 });
            }
            d.out.add_key(property, time, &ik_channels(amounts, [flags.has(3), flags.has(4), flags.has(5)]));
        }
    });
}

pub fn inherit(d: &mut Decoder, bone: u32) {
    timeline(d, Property::Inherit, bone, |d, keys| {
        for () in keys {
            let (time, inherit) = (d.float(), d.choice(&INHERITS, d.byte()));
            d.out.add_key(Property::Inherit, time, &channels([(inherit as u8).into()]));
        }
    });
}
