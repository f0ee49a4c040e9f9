//! The binary layout of each version, as changes to the one before.

use super::curves::{self, timeline_3_8, timeline_4};
use super::setup::{self, bones, header, slots, strings};
use super::timelines::Code::{self, Curves, Special, Unused};
use super::timelines::{self, animations, draw_order, each_attachment, one_each, several_each};
use super::{Layout, Section, attachments, packed_constraints as packed, plain_constraints as plain};
use crate::formats::Version;
use crate::formats::builder::Kind;
use crate::rig::export::Property::*;

const SLOT_CODES_3_8: &[Code] = &[Special(timelines::attachment), Curves(Rgba), Curves(Rgba2)];
const BONE_CODES_3_8: &[Code] = &[Curves(Rotate), Curves(Translate), Curves(Scale), Curves(Shear)];
const SLOT_CODES: &[Code] =
    &[Special(timelines::attachment), Curves(Rgba), Curves(Rgb), Curves(Rgba2), Curves(Rgb2), Curves(Alpha)];
const BONE_CODES: &[Code] = &[
    Curves(Rotate),
    Curves(Translate),
    Curves(TranslateX),
    Curves(TranslateY),
    Curves(Scale),
    Curves(ScaleX),
    Curves(ScaleY),
    Curves(Shear),
    Curves(ShearX),
    Curves(ShearY),
    Special(curves::inherit),
];
const PATH_CODES: &[Code] = &[Curves(PathPosition), Curves(PathSpacing), Curves(PathMix)];
const PHYSICS_CODES: &[Code] = &[
    Curves(Physics(0)),
    Curves(Physics(1)),
    Curves(Physics(2)),
    Unused,
    Curves(Physics(3)),
    Curves(Physics(4)),
    Curves(Physics(5)),
    Curves(Physics(6)),
    Special(timelines::reset),
];

const PLAIN_SKINS: Section = |d| setup::skins(d, &[Kind::Ik, Kind::Transform, Kind::Path]);

const SLOT_KEYS: Section = |d| several_each(d, Kind::Slot, SLOT_CODES, timeline_4);
const BONE_KEYS: Section = |d| several_each(d, Kind::Bone, BONE_CODES, timeline_4);
const PLAIN_IK_KEYS: Section = |d| one_each(d, Kind::Ik, Ik, curves::plain_ik);
const PACKED_IK_KEYS: Section = |d| one_each(d, Kind::Ik, Ik, curves::packed_ik);
const TRANSFORM_KEYS: Section = |d| one_each(d, Kind::Transform, Transform, timeline_4);
const PATH_KEYS: Section = |d| several_each(d, Kind::Path, PATH_CODES, timeline_4);
const PHYSICS_KEYS: Section = |d| several_each(d, Kind::Physics, PHYSICS_CODES, timeline_4);
const ATTACHMENT_KEYS: Section = |d| each_attachment(d, timelines::deform_or_sequence);

pub const V3_8: Layout = Layout {
    sections: &[
        header,
        strings,
        bones,
        slots,
        plain::iks,
        |d| plain::transforms(d, plain::transform_mixes_3_8),
        |d| plain::paths(d, plain::path_mixes_3_8),
        PLAIN_SKINS,
        setup::events,
        animations,
    ],
    timeline_groups: &[
        |d| several_each(d, Kind::Slot, SLOT_CODES_3_8, timeline_3_8),
        |d| several_each(d, Kind::Bone, BONE_CODES_3_8, timeline_3_8),
        |d| one_each(d, Kind::Ik, Ik, timeline_3_8),
        |d| one_each(d, Kind::Transform, Transform, timeline_3_8),
        |d| several_each(d, Kind::Path, PATH_CODES, timeline_3_8),
        |d| each_attachment(d, timelines::deform_3_8),
        draw_order,
        timelines::events,
    ],
    name: |d| d.name_ref(),
    attachment: attachments::plain,
    version: Version::new(3, 8),
};

pub const V4_0: Layout = Layout {
    sections: &[
        header,
        strings,
        bones,
        slots,
        plain::iks,
        |d| plain::transforms(d, |d| d.floats()),
        |d| plain::paths(d, |d| d.floats()),
        PLAIN_SKINS,
        setup::events,
        animations,
    ],
    timeline_groups: &[
        SLOT_KEYS,
        BONE_KEYS,
        PLAIN_IK_KEYS,
        TRANSFORM_KEYS,
        PATH_KEYS,
        |d| each_attachment(d, timelines::deform),
        draw_order,
        timelines::events,
    ],
    version: Version::new(4, 0),
    ..V3_8
};

pub const V4_1: Layout = Layout {
    timeline_groups: &[
        SLOT_KEYS,
        BONE_KEYS,
        PLAIN_IK_KEYS,
        TRANSFORM_KEYS,
        PATH_KEYS,
        ATTACHMENT_KEYS,
        draw_order,
        timelines::events,
    ],
    version: Version::new(4, 1),
    ..V4_0
};

pub const V4_2: Layout = Layout {
    sections: &[
        header,
        strings,
        bones,
        slots,
        packed::sections_4_2,
        |d| setup::skins(d, &[Kind::Ik, Kind::Transform, Kind::Path, Kind::Physics]),
        setup::events,
        animations,
    ],
    timeline_groups: &[
        SLOT_KEYS,
        BONE_KEYS,
        PACKED_IK_KEYS,
        TRANSFORM_KEYS,
        PATH_KEYS,
        PHYSICS_KEYS,
        ATTACHMENT_KEYS,
        draw_order,
        timelines::events,
    ],
    name: |d| d.name(),
    attachment: attachments::packed,
    version: Version::new(4, 2),
};

pub const V4_3: Layout = Layout {
    sections: &[
        header,
        strings,
        bones,
        slots,
        packed::list_4_3,
        |d| setup::skins(d, &[Kind::Constraint]),
        setup::events,
        animations,
        packed::slider_animations,
    ],
    timeline_groups: &[
        SLOT_KEYS,
        BONE_KEYS,
        PACKED_IK_KEYS,
        TRANSFORM_KEYS,
        PATH_KEYS,
        PHYSICS_KEYS,
        |d| several_each(d, Kind::Slider, &[Curves(SliderTime), Curves(SliderMix)], timeline_4),
        ATTACHMENT_KEYS,
        draw_order,
        timelines::draw_order_folders,
        timelines::events,
        // The colour in which the editor lists the animation.
        |d| d.skip_nonessential(4),
    ],
    version: Version::new(4, 3),
    ..V4_2
};
