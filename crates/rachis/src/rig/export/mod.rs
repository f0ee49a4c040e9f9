//! A skeleton file, decoded: what a reader of any version and format hands to the rig.
//!
//! Values are as the file has them, with its defaults filled in and its names resolved to indices. Angles are in
//! degrees, times in seconds and colours straight-alpha sRGB from 0 to 1. Variable-length data lies in a few pools, so
//! that loading allocates little.

mod animation;
mod attachment;
mod constraint;
mod pool;

pub use animation::*;
pub use attachment::*;
pub use constraint::*;
pub use pool::*;

/// A decoded skeleton file.
#[derive(Clone, Debug, Default)]
pub struct Export {
    /// What the file says of itself.
    pub header: Header,
    /// The bones, parents first. There is at least one.
    pub bones: Vec<BoneData>,
    /// The slots, in setup draw order.
    pub slots: Vec<SlotData>,
    /// The constraints. Before 4.3: all IK constraints, then transform, path and physics ones.
    pub constraints: Vec<ConstraintData>,
    /// The skins. The default skin is the one named `default`.
    pub skins: Vec<SkinData>,
    /// The attachments of all skins.
    pub attachments: Vec<AttachmentData>,
    /// The events that animations can fire.
    pub events: Vec<EventData>,
    /// The animations.
    pub animations: Vec<AnimationData>,
    /// All names and other text.
    pub text: Text,
    /// Coordinates, UVs, lengths and times.
    pub floats: Pool<f32>,
    /// Indices and counts.
    pub indices: Pool<u32>,
    /// The bone weights of vertices.
    pub influences: Pool<Influence>,
    /// The keys of curves.
    pub keys: Pool<Key>,
}

/// What a file says of itself.
#[derive(Clone, Debug, Default)]
pub struct Header {
    /// The editor's version tag, such as `4.2.43`.
    pub version: Name,
    /// The box that the editor noted, as x, y, width and height. It is often stale or zero.
    pub bounds: [f32; 4],
    /// The length that wind and gravity are measured in; 100 if the file has none.
    pub reference_scale: f32,
    /// The editor's frame rate, if the file has it.
    pub fps: Option<f32>,
}

/// A bone in its setup pose.
#[derive(Clone, Debug)]
pub struct BoneData {
    /// Its name.
    pub name: Name,
    /// Its parent, which comes before it.
    pub parent: Option<u32>,
    /// Its length along its own x axis.
    pub length: f32,
    /// Its transform relative to its parent.
    pub setup: BonePose,
    /// Whether it is active only under a skin that lists it.
    pub skin_required: bool,
}

/// A bone's transform relative to its parent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BonePose {
    /// Translation along the parent's x axis.
    pub x: f32,
    /// Translation along the parent's y axis.
    pub y: f32,
    /// Counter-clockwise rotation, in degrees.
    pub rotation: f32,
    /// Scale along its own x axis.
    pub scale_x: f32,
    /// Scale along its own y axis.
    pub scale_y: f32,
    /// Further rotation of its x axis, in degrees.
    pub shear_x: f32,
    /// Further rotation of its y axis, in degrees.
    pub shear_y: f32,
    /// What it takes from its parent.
    pub inherit: Inherit,
}

/// What a bone takes from its parent's transform. Translation is always inherited.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Inherit {
    /// Everything.
    #[default]
    Normal,
    /// Nothing else.
    OnlyTranslation,
    /// Scale only.
    NoRotationOrReflection,
    /// Rotation and reflection.
    NoScale,
    /// Rotation only.
    NoScaleOrReflection,
}

/// A slot in its setup pose.
#[derive(Clone, Debug)]
pub struct SlotData {
    /// Its name.
    pub name: Name,
    /// The bone that carries it.
    pub bone: u32,
    /// Its light colour.
    pub color: [f32; 4],
    /// Its dark colour, if it uses tint black.
    pub dark: Option<[f32; 3]>,
    /// The placeholder that it shows.
    pub attachment: Option<Name>,
    /// How it is blended.
    pub blend: BlendMode,
}

/// How a slot's pixels combine with those beneath.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum BlendMode {
    /// Covers them.
    #[default]
    Normal,
    /// Adds light.
    Additive,
    /// Darkens them.
    Multiply,
    /// Lightens them.
    Screen,
}

/// A skin: attachments by slot and placeholder, and the bones and constraints that it activates.
#[derive(Clone, Debug)]
pub struct SkinData {
    /// Its name.
    pub name: Name,
    /// Its attachments, as positions in [`Export::attachments`].
    pub attachments: std::ops::Range<u32>,
    /// The bones that it activates.
    pub bones: Span<u32>,
    /// The constraints that it activates, as positions in [`Export::constraints`].
    pub constraints: Span<u32>,
}

/// An event that animations can fire.
#[derive(Clone, Debug)]
pub struct EventData {
    /// Its name.
    pub name: Name,
    /// The path of its sound.
    pub audio: Option<Name>,
    /// The values of keys that give none.
    pub defaults: EventValues,
}

/// What an event carries.
#[derive(Clone, Copy, Debug)]
pub struct EventValues {
    /// A whole number.
    pub int: i32,
    /// A number.
    pub float: f32,
    /// A text, empty if there is none.
    pub string: Name,
    /// The sound's volume.
    pub volume: f32,
    /// The sound's balance, from -1 (left) to 1 (right).
    pub balance: f32,
}
