//! Animations, as keyed.

use super::{EventValues, Name, Span};

/// An animation.
#[derive(Clone, Debug)]
pub struct AnimationData {
    /// Its name.
    pub name: Name,
    /// The time of its last key.
    pub duration: f32,
    /// Its timelines, with those of slots before deform and sequence ones, and the whole draw order before folders.
    /// Each has at least one key, and its keys' times never decrease.
    pub timelines: Vec<Timeline>,
}

/// The keys of one property of one thing.
#[derive(Clone, Debug)]
pub enum Timeline {
    /// Numbers.
    Curves {
        /// What is keyed.
        property: Property,
        /// The bone, slot or constraint. For physics properties it may be [`ALL_PHYSICS`].
        target: u32,
        /// For each key time, one key per channel of the property.
        keys: Span<Key>,
    },
    /// What a slot shows.
    Attachment {
        /// The slot.
        slot: u32,
        /// Times, and placeholders or nothing.
        keys: Vec<(f32, Option<Name>)>,
    },
    /// Offsets of an attachment's vertices.
    Deform {
        /// The attachment, which has vertices.
        attachment: u32,
        /// The times and eases. Values are 0, and each ease runs from 0 at its key to 1 at the next.
        keys: Span<Key>,
        /// The offsets at each key.
        shapes: Vec<DeformKey>,
    },
    /// The frame that a sequence shows.
    Sequence {
        /// The attachment, which is a region or a mesh.
        attachment: u32,
        /// The keys.
        keys: Vec<SequenceKey>,
    },
    /// The order of slots.
    DrawOrder {
        /// The distinct slots that are reordered among themselves, or none for all.
        folder: Option<Span<u32>>,
        /// The keys.
        keys: Vec<DrawOrderKey>,
    },
    /// Events.
    Events(Vec<EventKey>),
    /// Resets of the simulation.
    PhysicsReset {
        /// The physics constraint, or [`ALL_PHYSICS`].
        target: u32,
        /// When.
        times: Span<f32>,
    },
}

/// The target of a timeline that keys every physics constraint that allows it.
pub const ALL_PHYSICS: u32 = u32::MAX;

/// What a [`Timeline::Curves`] keys, and its channels. Bone values are relative to the setup pose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Property {
    /// A bone's rotation.
    Rotate,
    /// A bone's x and y.
    Translate,
    /// A bone's x.
    TranslateX,
    /// A bone's y.
    TranslateY,
    /// A bone's x and y scale.
    Scale,
    /// A bone's x scale.
    ScaleX,
    /// A bone's y scale.
    ScaleY,
    /// A bone's x and y shear.
    Shear,
    /// A bone's x shear.
    ShearX,
    /// A bone's y shear.
    ShearY,
    /// A bone's [`Inherit`](super::Inherit) as a number, stepped.
    Inherit,
    /// A slot's red, green, blue and alpha.
    Rgba,
    /// A slot's red, green and blue.
    Rgb,
    /// A slot's alpha.
    Alpha,
    /// A slot's red, green, blue and alpha, then its dark red, green and blue.
    Rgba2,
    /// A slot's red, green and blue, then its dark red, green and blue.
    Rgb2,
    /// The fields of [`IkPose`](super::IkPose); the last three are stepped.
    Ik,
    /// The fields of [`TransformPose`](super::TransformPose).
    Transform,
    /// A path constraint's position.
    PathPosition,
    /// A path constraint's spacing.
    PathSpacing,
    /// A path constraint's strength for rotation, x and y.
    PathMix,
    /// One field of [`PhysicsPose`](super::PhysicsPose), by its position.
    Physics(u8),
    /// A slider's time.
    SliderTime,
    /// A slider's strength.
    SliderMix,
}

impl Property {
    /// How many numbers each key holds.
    pub fn channels(self) -> usize {
        match self {
            Self::Translate | Self::Scale | Self::Shear => 2,
            Self::Rgb | Self::PathMix => 3,
            Self::Rgba => 4,
            Self::Ik => 5,
            Self::Rgb2 | Self::Transform => 6,
            Self::Rgba2 => 7,
            _ => 1,
        }
    }
}

/// One channel's value at one time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Key {
    /// When.
    pub time: f32,
    /// The value.
    pub value: f32,
    /// The way to the next key.
    pub ease: Ease,
}

/// The way from one key to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ease {
    /// A straight line.
    Linear,
    /// The value holds.
    Stepped,
    /// A curve, by the time and value of its two handles.
    Bezier([f32; 4]),
    /// A curve whose handles are fractions of the way to the next key, as in 3.8.
    UnitBezier([f32; 4]),
}

/// The offsets of a run of coordinates from their setup values. There is a pair of coordinates per vertex or, in
/// weighted attachments, per influence. The run lies within them.
#[derive(Clone, Copy, Debug)]
pub struct DeformKey {
    /// The first coordinate that moves.
    pub start: u32,
    /// The offsets.
    pub offsets: Span<f32>,
}

/// Starts a sequence playing.
#[derive(Clone, Copy, Debug)]
pub struct SequenceKey {
    /// When.
    pub time: f32,
    /// How the frames follow.
    pub mode: SequenceMode,
    /// The frame to start at.
    pub index: u32,
    /// The seconds per frame.
    pub delay: f32,
}

/// How a sequence's frames follow each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SequenceMode {
    /// One frame stays.
    Hold,
    /// Forward, stopping at the end.
    Once,
    /// Forward, over and over.
    Loop,
    /// Forward and back.
    PingPong,
    /// Backward, stopping at the start.
    OnceReverse,
    /// Backward, over and over.
    LoopReverse,
    /// Back and forward.
    PingPongReverse,
}

/// An order of slots.
#[derive(Clone, Copy, Debug)]
pub struct DrawOrderKey {
    /// When.
    pub time: f32,
    /// Pairs of a setup position and the position that it moves to, both within the folder if there is one. No two
    /// pairs share either. The slots that do not move fill the gaps in setup order.
    pub moves: Span<u32>,
}

/// One firing of an event.
#[derive(Clone, Copy, Debug)]
pub struct EventKey {
    /// When.
    pub time: f32,
    /// The event.
    pub event: u32,
    /// What it carries.
    pub values: EventValues,
}
