//! Constraints: what never changes about each, and the setup of the values that animations can key.

use super::{Name, Span};
use bytemuck::{Pod, Zeroable};

/// A constraint of any kind.
#[derive(Clone, Debug)]
pub struct ConstraintData {
    /// Its name.
    pub name: Name,
    /// Its turn in solving. From 4.3, its position in the list.
    pub order: u32,
    /// Whether it is active only under a skin that lists it.
    pub skin_required: bool,
    /// The bones that it moves: one or two for IK (a parent and its child), one for physics, none for a slider.
    pub bones: Span<u32>,
    /// The rest.
    pub kind: ConstraintKind,
}

/// The kinds of constraint.
#[derive(Clone, Debug)]
pub enum ConstraintKind {
    /// Turns bones toward a target.
    Ik(IkData),
    /// Copies one bone's properties to others.
    Transform(TransformData),
    /// Lays bones along a path.
    Path(PathData),
    /// Lets a bone swing and lag.
    Physics(PhysicsData),
    /// Applies an animation while solving.
    Slider(SliderData),
}

/// An IK constraint.
#[derive(Clone, Debug)]
pub struct IkData {
    /// The bone to reach for.
    pub target: u32,
    /// How stretching changes the thickness.
    pub scale_y: ScaleY,
    /// Its setup values.
    pub setup: IkPose,
}

/// The keyable values of an IK constraint.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct IkPose {
    /// Its strength, from 0 to 1.
    pub mix: f32,
    /// The distance from full reach at which a chain starts to slow.
    pub softness: f32,
    /// The side that a chain bends to: 1 or -1.
    pub bend: f32,
    /// 1 if a single bone shrinks to a near target, else 0.
    pub compress: f32,
    /// 1 if the bones grow to a far target, else 0.
    pub stretch: f32,
}

/// What happens to a bone's y scale when a constraint changes its x scale.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ScaleY {
    /// Nothing.
    #[default]
    None,
    /// It changes alike.
    Uniform,
    /// It changes the other way.
    Volume,
}

/// A transform constraint.
#[derive(Clone, Debug)]
pub struct TransformData {
    /// The bone to copy from.
    pub source: u32,
    /// Whether the source's local values are read, not its world ones. Before 4.3: `local`.
    pub local_source: bool,
    /// Whether local values are written, not world ones. Before 4.3: `local`.
    pub local_target: bool,
    /// Whether values are added, not matched. Before 4.3: `relative`.
    pub additive: bool,
    /// Whether each link's result stays between its `to_offset` and `to_max`.
    pub clamp: bool,
    /// What is added to the source's values, indexed by [`BoneProperty`].
    pub offsets: [f32; 6],
    /// Which property drives which, in the file's order. Empty before 4.3, where each drives itself.
    pub links: Vec<PropertyLink>,
    /// Its setup values.
    pub setup: TransformPose,
}

/// The keyable values of a transform constraint: its strength for each property.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct TransformPose {
    /// The strength for rotation.
    pub mix_rotate: f32,
    /// The strength for x.
    pub mix_x: f32,
    /// The strength for y.
    pub mix_y: f32,
    /// The strength for the x scale.
    pub mix_scale_x: f32,
    /// The strength for the y scale.
    pub mix_scale_y: f32,
    /// The strength for the y shear.
    pub mix_shear_y: f32,
}

/// A property of a bone that constraints can read and write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoneProperty {
    /// The rotation.
    Rotate,
    /// The x translation.
    X,
    /// The y translation.
    Y,
    /// The x scale.
    ScaleX,
    /// The y scale.
    ScaleY,
    /// The y shear.
    ShearY,
}

/// Drives one property from another: `to = to_offset + (from - from_offset) * scale`.
#[derive(Clone, Copy, Debug)]
pub struct PropertyLink {
    /// The property read.
    pub from: BoneProperty,
    /// The value read that maps to `to_offset`.
    pub from_offset: f32,
    /// The property written.
    pub to: BoneProperty,
    /// The value written for `from_offset`.
    pub to_offset: f32,
    /// The other end of the range, for clamping.
    pub to_max: f32,
    /// The change written per change read.
    pub scale: f32,
}

/// A path constraint.
#[derive(Clone, Debug)]
pub struct PathData {
    /// The slot that holds the path.
    pub slot: u32,
    /// Whether the position is a fraction of the path's length, not a distance.
    pub percent_position: bool,
    /// What the spacing means.
    pub spacing_mode: SpacingMode,
    /// How the bones turn.
    pub rotate_mode: RotateMode,
    /// What is added to the bones' rotation.
    pub offset_rotation: f32,
    /// Its setup values.
    pub setup: PathPose,
}

/// The keyable values of a path constraint.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct PathPose {
    /// Where on the path the first bone lies.
    pub position: f32,
    /// How far apart the bones lie.
    pub spacing: f32,
    /// The strength for rotation.
    pub mix_rotate: f32,
    /// The strength for x.
    pub mix_x: f32,
    /// The strength for y.
    pub mix_y: f32,
}

/// What a path constraint's spacing means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpacingMode {
    /// A distance added to each bone's length.
    Length,
    /// A distance.
    Fixed,
    /// A fraction of the path's length.
    Percent,
    /// The fraction of the path that the bones share by their lengths.
    Proportional,
}

/// How a path constraint turns its bones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RotateMode {
    /// Along the path.
    Tangent,
    /// Toward the next bone, which starts at this one's tip.
    Chain,
    /// Toward the next bone, stretched to reach it.
    ChainScale,
}

/// A physics constraint.
#[derive(Clone, Debug)]
pub struct PhysicsData {
    /// How much of the simulated x movement the bone takes.
    pub x: f32,
    /// How much of the simulated y movement the bone takes.
    pub y: f32,
    /// How much of the simulated swing turns the bone.
    pub rotate: f32,
    /// How much of the simulated stretch the bone takes.
    pub scale_x: f32,
    /// How stretching changes the thickness.
    pub scale_y: ScaleY,
    /// How much of the simulated swing shears the bone.
    pub shear_x: f32,
    /// The greatest speed that the simulation reacts to, per second.
    pub limit: f32,
    /// Simulation steps per second, above 0.
    pub fps: f32,
    /// For each field of [`PhysicsPose`], in order: whether keys for all constraints reach this one.
    pub global: [bool; 7],
    /// Its setup values.
    pub setup: PhysicsPose,
}

/// The keyable values of a physics constraint.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct PhysicsPose {
    /// How much the bone stays behind when moved, from 0 to 1.
    pub inertia: f32,
    /// The pull back to the animated pose.
    pub strength: f32,
    /// The share of speed left after a sixtieth of a second.
    pub damping: f32,
    /// The mass (not its inverse, which binary files store).
    pub mass: f32,
    /// The sideways force.
    pub wind: f32,
    /// The downward force.
    pub gravity: f32,
    /// Its strength, from 0 to 1.
    pub mix: f32,
}

/// A slider.
#[derive(Clone, Debug)]
pub struct SliderData {
    /// The animation that it applies.
    pub animation: u32,
    /// Whether the animation is added to the pose.
    pub additive: bool,
    /// Whether the time wraps.
    pub looping: bool,
    /// The bone property that sets the time, if one does.
    pub driver: Option<SliderDriver>,
    /// Its setup values.
    pub setup: SliderPose,
}

/// Sets a slider's time from a bone: `time = to_offset + (property - from_offset) * scale`.
#[derive(Clone, Copy, Debug)]
pub struct SliderDriver {
    /// The bone read.
    pub bone: u32,
    /// The property read.
    pub property: BoneProperty,
    /// Whether its local value is read, not its world one.
    pub local: bool,
    /// The value that maps to `to_offset`.
    pub from_offset: f32,
    /// The time for `from_offset`.
    pub to_offset: f32,
    /// The seconds per change read.
    pub scale: f32,
}

/// The keyable values of a slider.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct SliderPose {
    /// The time in its animation, unless a bone drives it.
    pub time: f32,
    /// Its strength, from 0 to 1.
    pub mix: f32,
}
