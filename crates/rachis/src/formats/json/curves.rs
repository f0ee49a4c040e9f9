//! Timelines of numbers: which fields hold each property's channels, and how keys ease.

use super::Decoder;
use super::record::{Record, Value};
use crate::formats::builder::{Channels, INHERITS, channels, ik_pose};
use crate::rig::export::Property::{self, *};
use crate::rig::export::{Ease, Key, Timeline};

/// A timeline's name, what it keys, and how to get the values of a key.
pub type Curve = (&'static str, Property, fn(&Record) -> Channels);

/// Sets how the channels of a key that can ease do so.
pub type ReadEases = fn(&Record, &mut [Key]);

pub const BONE_3_8: &[Curve] = &[
    ("rotate", Rotate, |key| channels([key.number("angle", 0.0)])),
    ("translate", Translate, pair_or::<0>),
    ("scale", Scale, pair_or::<1>),
    ("shear", Shear, pair_or::<0>),
];

pub const BONE: &[Curve] = &[
    ("rotate", Rotate, value_or::<0>),
    ("translate", Translate, pair_or::<0>),
    ("scale", Scale, pair_or::<1>),
    ("shear", Shear, pair_or::<0>),
    ("translatex", TranslateX, value_or::<0>),
    ("translatey", TranslateY, value_or::<0>),
    ("scalex", ScaleX, value_or::<1>),
    ("scaley", ScaleY, value_or::<1>),
    ("shearx", ShearX, value_or::<0>),
    ("sheary", ShearY, value_or::<0>),
    ("inherit", Inherit, |key| channels([(key.choice("inherit", &INHERITS, Default::default()) as u8).into()])),
];

pub const SLOT_3_8: &[Curve] = &[("color", Rgba, one_color), ("twoColor", Rgba2, two_colors::<4>)];

pub const SLOT: &[Curve] = &[
    ("rgba", Rgba, one_color),
    ("rgb", Rgb, one_color),
    ("alpha", Alpha, value_or::<0>),
    ("rgba2", Rgba2, two_colors::<4>),
    ("rgb2", Rgb2, two_colors::<3>),
];

pub const IK: Curve = ("", Ik, |key| channels(ik_values(key)));

pub const TRANSFORM_3_8: Curve = ("", Transform, |key| channels(transform_mixes_3_8(key)));

pub const TRANSFORM: Curve = ("", Transform, |key| channels(transform_mixes(key)));

/// In 4.3 a key's y scale mix no longer defaults to its x scale mix.
pub const TRANSFORM_4_3: Curve = ("", Transform, |key| {
    let [rotate, x, y, scale_x, _, shear_y] = transform_mixes(key);
    channels([rotate, x, y, scale_x, key.number("mixScaleY", 1.0), shear_y])
});

pub const PATH_3_8: &[Curve] = &[
    ("position", PathPosition, |key| channels([key.number("position", 0.0)])),
    ("spacing", PathSpacing, |key| channels([key.number("spacing", 0.0)])),
    ("mix", PathMix, |key| channels(path_mixes_3_8(key))),
];

pub const PATH: &[Curve] = &[
    ("position", PathPosition, value_or::<0>),
    ("spacing", PathSpacing, value_or::<0>),
    ("mix", PathMix, |key| channels(path_mixes(key))),
];

pub const PHYSICS_4_2: &[Curve] = &physics(value_or::<0>);

pub const PHYSICS_4_3: &[Curve] = &physics(value_or::<1>);

pub const SLIDER: &[Curve] = &[("time", SliderTime, value_or::<1>), ("mix", SliderMix, value_or::<1>)];

const fn physics(mix: fn(&Record) -> Channels) -> [Curve; 7] {
    [
        ("inertia", Physics(0), value_or::<0>),
        ("strength", Physics(1), value_or::<0>),
        ("damping", Physics(2), value_or::<0>),
        ("mass", Physics(3), value_or::<0>),
        ("wind", Physics(4), value_or::<0>),
        ("gravity", Physics(5), value_or::<0>),
        ("mix", Physics(6), mix),
    ]
}

fn value_or<const DEFAULT: u8>(key: &Record) -> Channels {
    channels([key.number("value", DEFAULT.into())])
}

fn pair_or<const DEFAULT: u8>(key: &Record) -> Channels {
    channels([key.number("x", DEFAULT.into()), key.number("y", DEFAULT.into())])
}

fn one_color(key: &Record) -> Channels {
    channels(key.required_color("color"))
}

fn two_colors<const LIGHT_CHANNELS: usize>(key: &Record) -> Channels {
    let mut values = channels(key.required_color("light"));
    values[LIGHT_CHANNELS..][..3].copy_from_slice(&key.required_color("dark")[..3]);
    values
}

pub fn ik_values(record: &Record) -> [f32; 5] {
    let flags = [record.flag("bendPositive", true), record.flag("compress", false), record.flag("stretch", false)];
    bytemuck::cast(ik_pose(record.number("mix", 1.0), record.number("softness", 0.0), flags))
}

pub fn path_mixes_3_8(record: &Record) -> [f32; 3] {
    let translate = record.number("translateMix", 1.0);
    [record.number("rotateMix", 1.0), translate, translate]
}

pub fn path_mixes(record: &Record) -> [f32; 3] {
    let x = record.number("mixX", 1.0);
    [record.number("mixRotate", 1.0), x, record.number("mixY", x)]
}

pub fn transform_mixes_3_8(record: &Record) -> [f32; 6] {
    let ([rotate, x, y], scale) = (path_mixes_3_8(record), record.number("scaleMix", 1.0));
    [rotate, x, y, scale, scale, record.number("shearMix", 1.0)]
}

pub fn transform_mixes(record: &Record) -> [f32; 6] {
    let ([rotate, x, y], scale_x) = (path_mixes(record), record.number("mixScaleX", 1.0));
    [rotate, x, y, scale_x, record.number("mixScaleY", scale_x), record.number("mixShearY", 1.0)]
}

/// One curve for all channels, with its handles in four fields.
pub fn eases_3_8(record: &Record, keys: &mut [Key]) {
    let ease = match record.get("curve").map(|field| &field.value) {
        None | Some(Value::Text("linear")) => return,
        Some(Value::Text("stepped")) => Ease::Stepped,
        Some(&Value::Number(c1)) => {
            Ease::UnitBezier([c1 as f32, record.number("c2", 0.0), record.number("c3", 1.0), record.number("c4", 1.0)])
        }
        Some(_) => return record.refuse("curve", "\"stepped\" or a number"),
    };
    keys.iter_mut().for_each(|key| key.ease = ease);
}

/// A curve per channel, with all handles in one array.
pub fn eases(record: &Record, keys: &mut [Key]) {
    match record.get("curve").map(|field| &field.value) {
        None | Some(Value::Text("linear")) => {}
        Some(Value::Text("stepped")) => keys.iter_mut().for_each(|key| key.ease = Ease::Stepped),
        Some(Value::Numbers(handles)) if handles.len() >= 4 * keys.len() => {
            let handles = record.numbers_in(handles).as_chunks().0;
            keys.iter_mut().zip(handles).for_each(|(key, &handles)| key.ease = Ease::Bezier(handles));
        }
        Some(_) => record.refuse("curve", "\"stepped\" or four numbers per channel"),
    }
}

/// Reads an array of keys.
#[inline(never)]
pub fn timeline(d: &mut Decoder, target: u32, &(_, property, values): &Curve) {
    let start = d.out.export.keys.0.len();
    for () in d.json.elements() {
        let record = d.record.read();
        (d.dialect.read_eases)(record, d.out.add_key(property, record.number("time", 0.0), &values(record)));
    }
    let keys = d.out.keys_since(start, property);
    d.out.add_timeline(Timeline::Curves { property, target, keys });
}
