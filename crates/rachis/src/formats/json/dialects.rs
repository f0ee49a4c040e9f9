//! The JSON of each version, as changes to the one before.

use super::curves::{self, *};
use super::timelines::{self, ATTACHMENT, RESET, one_each, several_each};
use super::{Dialect, Section, attachments, constraints, setup};
use crate::formats::builder::Kind;

const HEADER: Section = ("skeleton", setup::header);
const BONES: Section = ("bones", setup::bones);
const SLOTS: Section = ("slots", setup::slots);
const IKS: Section = ("ik", constraints::iks);
const TRANSFORMS: Section = ("transform", constraints::transforms);
const PATHS: Section = ("path", constraints::paths);
const SKINS: Section = ("skins", attachments::skins);
const EVENTS: Section = ("events", setup::events);
const ANIMATIONS: Section = ("animations", timelines::animations);

const SLOT_KEYS: Section = ("slots", |d| several_each(d, Kind::Slot, SLOT, &[ATTACHMENT]));
const BONE_KEYS: Section = ("bones", |d| several_each(d, Kind::Bone, BONE, &[]));
const IK_KEYS: Section = ("ik", |d| one_each(d, Kind::Ik, &IK));
const TRANSFORM_KEYS: Section = ("transform", |d| one_each(d, Kind::Transform, &TRANSFORM));
const PATH_KEYS: Section = ("path", |d| several_each(d, Kind::Path, PATH, &[]));
const DEFORM_KEYS: Section = ("deform", timelines::deforms);
const ATTACHMENT_KEYS: Section = ("attachments", timelines::deforms_and_sequences);
const ORDER_KEYS: Section = ("drawOrder", timelines::draw_order);
const EVENT_KEYS: Section = ("events", timelines::events);

pub const V3_8: Dialect = Dialect {
    sections: &[
        HEADER,
        BONES,
        SLOTS,
        IKS,
        ("transform", constraints::transforms_3_8),
        ("path", constraints::paths_3_8),
        SKINS,
        EVENTS,
        ANIMATIONS,
    ],
    timeline_groups: &[
        ("slots", |d| several_each(d, Kind::Slot, SLOT_3_8, &[ATTACHMENT])),
        ("bones", |d| several_each(d, Kind::Bone, BONE_3_8, &[])),
        IK_KEYS,
        ("transform", |d| one_each(d, Kind::Transform, &TRANSFORM_3_8)),
        ("path", |d| several_each(d, Kind::Path, PATH_3_8, &[])),
        DEFORM_KEYS,
        ORDER_KEYS,
        ("draworder", timelines::draw_order),
        EVENT_KEYS,
    ],
    inherit: "transform",
    link_source: "parent",
    link_timelines: "deform",
    read_eases: curves::eases_3_8,
    finish: |_| {},
};

pub const V4_0: Dialect = Dialect {
    sections: &[HEADER, BONES, SLOTS, IKS, TRANSFORMS, PATHS, SKINS, EVENTS, ANIMATIONS],
    timeline_groups: &[SLOT_KEYS, BONE_KEYS, IK_KEYS, TRANSFORM_KEYS, PATH_KEYS, DEFORM_KEYS, ORDER_KEYS, EVENT_KEYS],
    read_eases: curves::eases,
    ..V3_8
};

pub const V4_1: Dialect = Dialect {
    timeline_groups: &[
        SLOT_KEYS,
        BONE_KEYS,
        IK_KEYS,
        TRANSFORM_KEYS,
        PATH_KEYS,
        ATTACHMENT_KEYS,
        ORDER_KEYS,
        EVENT_KEYS,
    ],
    link_timelines: "timelines",
    ..V4_0
};

pub const V4_2: Dialect = Dialect {
    sections: &[
        HEADER,
        BONES,
        SLOTS,
        IKS,
        TRANSFORMS,
        PATHS,
        ("physics", constraints::physics_4_2),
        SKINS,
        EVENTS,
        ANIMATIONS,
    ],
    timeline_groups: &[
        SLOT_KEYS,
        BONE_KEYS,
        IK_KEYS,
        TRANSFORM_KEYS,
        PATH_KEYS,
        ("physics", |d| several_each(d, Kind::Physics, PHYSICS_4_2, &[RESET])),
        ATTACHMENT_KEYS,
        ORDER_KEYS,
        EVENT_KEYS,
    ],
    inherit: "inherit",
    ..V4_1
};

pub const V4_3: Dialect = Dialect {
    sections: &[HEADER, BONES, SLOTS, ("constraints", constraints::list_4_3), SKINS, EVENTS, ANIMATIONS],
    timeline_groups: &[
        SLOT_KEYS,
        BONE_KEYS,
        IK_KEYS,
        ("transform", |d| one_each(d, Kind::Transform, &TRANSFORM_4_3)),
        PATH_KEYS,
        ("physics", |d| several_each(d, Kind::Physics, PHYSICS_4_3, &[RESET])),
        ("slider", |d| several_each(d, Kind::Slider, SLIDER, &[])),
        ATTACHMENT_KEYS,
        ORDER_KEYS,
        ("drawOrderFolder", timelines::draw_order_folders),
        EVENT_KEYS,
    ],
    link_source: "source",
    finish: constraints::resolve_sliders,
    ..V4_2
};
