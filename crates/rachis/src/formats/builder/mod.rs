//! Assembles an [`Export`] from decoded parts, and enforces its invariants and the limits.
//!
//! Readers check that each index is in range as they resolve it, through [`Builder::find`] or [`Builder::check`].
//! Everything else is checked here, once for all versions and both encodings.

mod attachments;
mod choices;
mod draw_order;
mod names;
mod scale;
mod timelines;

pub use attachments::{Link, LinkedSkin};
pub use choices::*;
pub use names::Kind;
pub use scale::Decoded;
pub use timelines::{Channels, ONE_CHANNEL, channels, eased_channels};

use super::limits::*;
use super::source::{Fault, Source};
use crate::rig::export::*;

/// The speed limit of a physics constraint that states none.
pub const DEFAULT_PHYSICS_LIMIT: f32 = 5000.0;

/// The most bytes of a file that room is made for in advance.
const GUESSED_BYTES: usize = 1 << 21;

/// An export in the making. Faults go to the source, at its position.
pub struct Builder<'a> {
    /// Readers fill the header and the pools directly, and add everything else through the methods.
    pub export: Export,
    source: &'a Source<'a>,
    /// How many of the source's bytes say as much as one of a binary file.
    sparseness: usize,
    names: names::Names,
    links: Vec<attachments::PendingLink>,
    animation: timelines::Draft,
    positions: draw_order::Positions,
    spent: Spent,
}

/// Running totals of what the limits cover.
#[derive(Default)]
struct Spent {
    constrained_bones: usize,
    geometry: usize,
    path_geometry: usize,
    keys: usize,
    keyed_values: usize,
    /// Per animation: how many values applying it sets.
    animation_work: Vec<usize>,
}

impl<'a> Builder<'a> {
    pub fn new(source: &'a Source<'a>, sparseness: usize) -> Self {
        source.within(source.rest().len(), MAX_FILE_BYTES, "bytes");
        let mut builder = Self {
            export: Export { header: Header { reference_scale: 100.0, ..Header::default() }, ..Export::default() },
            sparseness,
            source,
            names: names::Names::with_capacity(source.rest().len().min(GUESSED_BYTES) / 512 + 14),
            links: Vec::new(),
            animation: Default::default(),
            positions: Default::default(),
            spent: Spent::default(),
        };
        builder.export.text.0.reserve(builder.room(8));
        builder.export.floats.0.reserve(builder.room(24));
        builder.export.indices.0.reserve(builder.room(16));
        builder
    }

    /// A guess at how many things the rest of the file holds, if real binary files have one per so many bytes.
    ///
    /// A pool that starts near its final size is seldom copied, and the part that it never uses is never touched.
    #[inline(never)]
    fn room(&self, bytes_each: usize) -> usize {
        self.source.rest().len().min(GUESSED_BYTES) / (self.sparseness * bytes_each)
    }

    /// Makes room for bone weights, which many files have none of.
    pub fn expect_weights(&mut self) {
        if self.export.influences.0.is_empty() {
            self.export.influences.0.reserve(self.room(24));
        }
    }

    /// Makes room for keys, given that the rest of the file is animations.
    pub fn expect_keys(&mut self) {
        self.export.keys.0.reserve(self.room(12));
    }

    /// Stores a string.
    #[inline(never)]
    pub fn text(&mut self, text: &str) -> Name {
        self.export.text.add(text)
    }

    pub fn add_bone(&mut self, bone: BoneData) {
        self.export.bones.push(bone);
        self.source.within(self.export.bones.len(), MAX_BONES, "bones");
    }

    pub fn add_slot(&mut self, slot: SlotData) {
        self.export.slots.push(slot);
        self.source.within(self.export.slots.len(), MAX_SLOTS, "slots");
    }

    pub fn add_event(&mut self, event: EventData) {
        self.export.events.push(event);
        self.source.within(self.export.events.len(), MAX_EVENTS, "events");
    }

    pub fn add_constraint(&mut self, constraint: ConstraintData) {
        let name = &self.export.text[constraint.name];
        match &constraint.kind {
            ConstraintKind::Ik(_) if !self.is_ik_chain(&self.export.indices[constraint.bones]) => self
                .source
                .fail(format_args!("IK constraint \"{name}\" must move one bone, or a bone and its direct child")),
            ConstraintKind::Physics(physics) if !(1.0..=MAX_PHYSICS_FPS as f32).contains(&physics.fps) => {
                self.source.fail(format_args!("the fps of constraint \"{name}\" must be from 1 to {MAX_PHYSICS_FPS}"))
            }
            _ => {}
        }
        self.spent.constrained_bones += constraint.bones.len();
        self.export.constraints.push(constraint);
        self.source.within(self.spent.constrained_bones, MAX_CONSTRAINED_BONES, "constrained bones");
        self.source.within(self.export.constraints.len(), MAX_CONSTRAINTS, "constraints");
    }

    fn is_ik_chain(&self, bones: &[u32]) -> bool {
        match *bones {
            [_] => true,
            [parent, child] => self.export.bones.get(child as usize).is_some_and(|bone| bone.parent == Some(parent)),
            _ => false,
        }
    }

    /// A constraint can move the root, after which every bone is solved again.
    fn solve_work(&self) -> usize {
        let own_work = |constraint: &ConstraintData| match &constraint.kind {
            ConstraintKind::Slider(slider) => {
                self.spent.animation_work.get(slider.animation as usize).map_or(0, |&work| work)
            }
            ConstraintKind::Transform(transform) => transform.links.len().saturating_mul(constraint.bones.len()),
            ConstraintKind::Path(_) => self.export.attachments.len() + self.spent.path_geometry,
            _ => 0,
        };
        let everywhere = self.export.constraints.len() * self.export.bones.len();
        self.export.constraints.iter().map(own_work).fold(everywhere, usize::saturating_add)
    }

    /// The export, unless anything was found wrong.
    pub fn finish(self) -> Result<Decoded, Fault> {
        if self.export.bones.is_empty() {
            self.source.fail(format_args!("the skeleton has no bones"));
        }
        self.source.within(self.solve_work(), MAX_SOLVE_WORK, "steps in solving a pose");
        self.source.check()?;
        Ok(Decoded { export: self.export, links: self.links })
    }
}

/// An event's values. Only events with a sound have a volume and a balance.
pub fn event_values(int: i32, float: f32, string: Name, sound: Option<[f32; 2]>) -> EventValues {
    let [volume, balance] = sound.unwrap_or_default();
    EventValues { int, float, string, volume, balance }
}

/// A colour's channels, from 0 to 1.
pub fn color<const N: usize>(bytes: [u8; N]) -> [f32; N] {
    bytes.map(|byte| f32::from(byte) / 255.0)
}

/// The values of an IK constraint or key.
pub fn ik_pose(mix: f32, softness: f32, [bend_positive, compress, stretch]: [bool; 3]) -> IkPose {
    let bend = if bend_positive { 1.0 } else { -1.0 };
    IkPose { mix, softness, bend, compress: compress.into(), stretch: stretch.into() }
}

/// A transform constraint from before 4.3, where each property drives itself.
pub fn fixed_transform(source: u32, [local, relative]: [bool; 2], offsets: [f32; 6], mixes: [f32; 6]) -> TransformData {
    TransformData {
        source,
        local_source: local,
        local_target: local,
        additive: relative,
        clamp: false,
        offsets,
        links: Vec::new(),
        setup: bytemuck::cast(mixes),
    }
}
