//! The table of everything that versions of Spine do differently after loading.

/// How one version of Spine plays and solves. Nothing outside a backend asks for a version number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rules {
    /// Rotation takes the short way between keys and in every blend.
    pub short_rotation: bool,
    /// Two-colour keys and one-colour keys of a slot do not hold each other in a crossfade.
    pub separate_two_color: bool,
    /// An added scale is a plain difference. Otherwise it first takes the key's sign, unless it has full weight.
    pub adds_scale_linearly: bool,
    /// A slot returns to its setup attachment when its keys do not apply, even if none ever has.
    pub restores_unkeyed_slots: bool,
    /// A deform stays when the slot changes to a mesh that shares its keys.
    pub deform_survives_swap: bool,
    /// A sequence returns to its setup frame as soon as its entry fades out.
    pub sequences_mix_out: bool,

    /// How entries are weighted.
    pub crossfade: Crossfade,
    /// How a queued entry's delay follows from the entry before it.
    pub queue_delay: QueueDelay,
    /// A crossfade can end once its entry has been applied, not only once time has passed.
    pub mix_ends_when_applied: bool,
    /// A loop completes when its cycle count rises, not when its time wraps.
    pub counts_cycles: bool,
    /// A rotation that is being mixed counts whole turns, and takes a half turn counter-clockwise.
    pub counts_turns: bool,
    /// Events fire in reverse play.
    pub reverse_events: bool,

    /// What becomes of a constraint's result when a later one moves an ancestor.
    pub stacking: Stacking,
    /// How local values are recovered from a world transform.
    pub recovery: Recovery,
    /// A bone that inherits no rotation measures its parent without the skeleton's scale.
    pub no_rotation_ignores_skeleton_scale: bool,
    /// The length below which IK treats a bone as having none.
    pub epsilon: f32,

    /// IK is skipped at mix 0.
    pub ik_skips_zero_mix: bool,
    /// A stretching chain puts its child on the parent's axis, and can change the parent's y scale.
    pub ik_stretch_aligns_child: bool,
    /// IK gives up under a nearly flat parent, and mirrors with the skeleton where only translation is inherited.
    pub ik_guards_parent: bool,
    /// A chain is skipped unless both of its bones inherit normally.
    pub ik_needs_normal_inherit: bool,
    /// A chain's parent keeps its shear.
    pub ik_keeps_shear: bool,

    /// Negative transform and path mixes, and negative local scales, take effect.
    pub signed_mixes: bool,
    /// A local transform constraint turns and shears the short way.
    pub transform_wraps_local: bool,
    /// A path gives a bone of no length no space, and stretches a fixed position with the path.
    pub path_uses_setup_lengths: bool,
    /// Spacing on a path never runs backward by a bone's length, and each lap of a closed path is searched afresh.
    pub path_runs_forward: bool,
    /// Physics is drawn between its last two steps.
    pub physics_interpolates: bool,
    /// A clipping attachment in the end slot of another ends that one and starts.
    pub clip_ends_at_clip: bool,
}

impl Rules {
    /// The sign that exactly half a turn takes.
    #[inline]
    pub(crate) fn half_turn_side(&self) -> f32 {
        if self.counts_turns { 1.0 } else { -1.0 }
    }
}

/// The policies that weight the entries of a track.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crossfade {
    /// Each entry has a blend mode, and can hold the one before it. Only bones and deforms add.
    BlendModes,
    /// Holds are weighted so that the total never dips. Constraints add too.
    ComputedHolds,
}

/// How a delay of zero or less is measured from the end of the entry before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QueueDelay {
    /// As `Signed`, but after an animation of no length the entry starts at once.
    SkipsEmpty,
    /// The crossfade ends with that entry, even if it then starts in the past.
    Signed,
    /// As `Signed`, but never below zero.
    Clamped,
}

/// What becomes of a constraint's result when the bone is solved again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stacking {
    /// It is lost: the bone starts from its animated values.
    Undone,
    /// It is kept, in local values that are recovered at once.
    Eager,
    /// It is kept, in local values that are recovered just before an ancestor moves.
    Lazy,
}

/// How local values are recovered from a world transform.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recovery {
    /// As if every bone inherited normally. Shear comes back negated.
    Plain,
    /// With an estimate for each inherit mode.
    Estimated,
    /// So that solving the bone again gives the same transform.
    Exact,
}
