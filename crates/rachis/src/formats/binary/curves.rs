//! Timelines of numbers.
//!
//! In 3.8 a key's ease follows its values. From 4.0 it follows those of the next key.

use super::Decoder;
use super::bytes::{Bytes, Flaw};
use super::input::{Items, scan};
use super::packed_constraints::packed_mix;
use super::plain_constraints::{ik_switches, path_mixes_3_8, transform_mixes_3_8};
use crate::formats::builder::{Builder, Channels, INHERITS, channels, color, eased_channels, ik_pose};
use crate::formats::limits::MAX_TIMELINE_KEYS;
use crate::rig::export::{Ease, Key, Property, Timeline};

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
        Property::Rgba => channels::<4>(d.color()),
        _ if property.channels() == 2 => channels::<2>(d.floats()),
        _ => channels([d.float()]),
    }
}

pub fn ease_3_8(d: &Decoder) -> Ease {
    match d.byte() {
        STEPPED => Ease::Stepped,
        BEZIER => Ease::UnitBezier(d.floats()),
        _ => Ease::Linear,
    }
}

fn ik_channels([mix, softness]: [f32; 2], switches: [bool; 3]) -> Channels {
    channels::<5>(bytemuck::cast(ik_pose(mix, softness, switches)))
}

/// Reads the ease of one channel.
#[inline]
fn ease(bytes: &mut Bytes, code: u8) -> Result<Ease, Flaw> {
    Ok(match code {
        STEPPED => Ease::Stepped,
        BEZIER => Ease::Bezier(bytes.floats()?),
        _ => Ease::Linear,
    })
}

/// Reads how the key that was added last leads on.
#[inline(never)]
pub fn ease_last_key(d: &mut Decoder, property: Property, code: u8) {
    for key in d.out.export.keys.0.rchunks_exact_mut(property.channels()).take(1) {
        for channel in &mut key[..eased_channels(property)] {
            channel.ease = scan(d.source, |bytes| ease(bytes, code)).unwrap_or(Ease::Linear);
        }
    }
}

/// Skips the number of Bézier curves in a timeline, and tells for each key whether one came before it.
pub fn eased_keys<'a>(d: &Decoder, keys: Items<'a>) -> impl Iterator<Item = bool> + use<'a> {
    d.varint();
    keys.enumerate().map(|(key, ())| key > 0)
}

pub fn timeline_4(d: &mut Decoder, property: Property, target: u32) {
    timeline(d, property, target, |d, keys| {
        scan(d.source, |bytes| keys_4(bytes, &mut d.out, property, keys.left()));
    });
}

/// Most of a file is read here. A channel takes a byte in a colour, and a float otherwise.
#[inline]
fn keys_4(bytes: &mut Bytes, out: &mut Builder, property: Property, count: usize) -> Result<(), Flaw> {
    use Property::*;
    let is_color = matches!(property, Rgba | Rgb | Alpha | Rgba2 | Rgb2);
    let key_size = 4 + property.channels() * if is_color { 1 } else { 4 };
    let _curve_count = bytes.varint()?;
    let mut next = bytes.take(key_size * count.min(1))?;
    for left in (0..count.min(MAX_TIMELINE_KEYS + 1)).rev() {
        let (mut key, mut code) = (Bytes(next), LINEAR);
        if left > 0 {
            (next, code) = (bytes.take(key_size)?, bytes.byte()?);
        }
        let time = out.key_time(key.float()?);
        while !key.0.is_empty() {
            let value = if is_color { color([key.byte()?])[0] } else { key.float()? };
            out.export.keys.0.push(Key { time, value, ease: ease(bytes, code)? });
        }
    }
    Ok(())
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
