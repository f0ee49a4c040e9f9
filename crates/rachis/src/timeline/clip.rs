//! A compiled animation.

use super::band::Bands;
use super::deform::Deform;
use super::discrete::{DrawOrder, Sequence};
use super::table::Table;
use crate::rig::Rig;
use crate::rig::export::EventKey;
use std::ops::Range;
use std::sync::OnceLock;

/// A rig's animations, each compiled when first asked for.
#[derive(Debug)]
pub(crate) struct Clips(Vec<OnceLock<Box<Clip>>>);

impl Clips {
    pub fn new(rig: &Rig) -> Self {
        // The one past the last is the empty animation.
        Self((0..=rig.export.animations.len()).map(|_| OnceLock::new()).collect())
    }

    /// [`crate::rig::NONE`] gives the empty animation.
    #[inline]
    pub fn get(&self, rig: &Rig, animation: u32) -> &Clip {
        let index = (animation as usize).min(self.0.len() - 1);
        self.0[index].get_or_init(|| Box::new(super::compile::compile(rig, rig.export.animations.get(index))))
    }
}

#[derive(Debug)]
pub(crate) struct Clip {
    pub duration: f32,
    /// The timelines, in the order that they are applied.
    pub strands: Vec<Strand>,

    pub events: Vec<EventKey>,
    /// Physics constraints and the times that they are reset at.
    pub resets: Vec<(u32, Vec<f32>)>,
    pub(super) table: Table,
    pub(super) links: Vec<Link>,
    /// The pose numbers that the first lanes key: rotations, then other blended numbers, then switches.
    pub(super) targets: Vec<u32>,
    /// Where the first two of those groups end.
    pub(super) rotation_count: usize,
    pub(super) blended_count: usize,
    /// The colour numbers whose curves leave the range from 0 to 1.
    pub(super) overshooting: Vec<u32>,
    /// The lanes of attachment strands, with their slots as targets.
    pub(super) attachments: Vec<Link>,
    pub(super) deforms: Vec<Deform>,
    /// The strands of sequences and draw orders.
    pub(super) discrete: Vec<u32>,
    /// Those, and all others that have a part with no values between its keys.
    pub(super) stepped: Vec<u32>,
    /// Made when it is first mixed.
    pub(super) bands: OnceLock<Bands>,
    /// The property ids of all strands.
    pub(super) properties: Vec<u32>,
    /// A bit for each property id that it keys.
    pub(super) keyed: Vec<u64>,
}

/// Joins a sampled lane to a number of the pose.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub lane: u32,
    pub target: u32,
}

/// A compiled timeline.
#[derive(Debug)]
pub(crate) struct Strand {
    pub kind: Kind,
    /// The time of its first key.
    pub start: f32,
    /// Whether an additive entry adds it. The others replace even then.
    pub adds: bool,
    /// Whether adding it also spares it from holding, and from being held by, its neighbours in a crossfade.
    pub adds_without_holds: bool,
    /// Whether it has no values between its keys, so that a crossfade cannot hold it.
    pub instant: bool,
    pub(super) links: Range<u32>,
    pub(super) properties: Range<u32>,
}

/// How a strand's lanes reach the pose.
#[derive(Debug)]
pub(crate) enum Kind {
    /// An angle, which ends at the given time.
    Rotate {
        end: f32,
    },
    /// Offsets from the setup pose.
    Relative,
    Scale,
    Color,
    Absolute,
    /// Two numbers, then three switches.
    Ik,
    Inherit,
    /// One lane: the placeholder.
    Attachment {
        slot: u32,
    },
    /// Two lanes: the key, and the way to the next.
    Deform,
    /// One lane: the key.
    Sequence(Box<Sequence>),
    /// One lane: the key.
    DrawOrder(Box<DrawOrder>),
    Events,
    PhysicsReset,
}

impl Kind {
    /// How many of an IK strand's lanes are blended.
    pub(super) const IK_NUMBERS: usize = 2;
}

impl Clip {
    #[inline]
    pub(super) fn bands(&self, rig: &Rig) -> &Bands {
        self.bands.get_or_init(|| Bands::new(rig, self))
    }

    /// The strands that have a part with no values between its keys, in order, with their numbers.
    #[inline]
    pub fn stepped_strands(&self) -> impl Iterator<Item = (u32, &Strand)> {
        self.stepped.iter().map(|&number| (number, &self.strands[number as usize]))
    }

    /// What a strand keys, as ids below [`property_count`]. Strands that share an id compete in a crossfade.
    pub fn properties(&self, strand: &Strand) -> &[u32] {
        &self.properties[strand.properties.start as usize..strand.properties.end as usize]
    }

    /// What it sets one number of a pose to at a time; none if it does not key that. Not for rotations.
    pub fn value_at(&self, value: usize, time: f32, buffer: &mut Vec<crate::math::Lanes>) -> Option<f32> {
        let lane = self.targets.iter().rposition(|&target| target as usize == value)?;
        Some(self.table.sample(time, buffer)[lane])
    }

    pub fn keys_any(&self, properties: &[u32]) -> bool {
        properties.iter().any(|&property| self.keyed[property as usize / 64] >> (property % 64) & 1 == 1)
    }

    #[inline]
    pub(super) fn links(&self, strand: &Strand) -> &[Link] {
        &self.links[strand.links.start as usize..strand.links.end as usize]
    }
}

/// What can be keyed besides a pose's numbers, which are their own property ids.
#[derive(Clone, Copy)]
pub(super) enum OtherProperty {
    Events,
    WholeOrder,
    PhysicsReset,
    AllPhysics(u8),
    Attachment { slot: u32 },
    Folder { slot: u32 },
    Deform { attachment: u32 },
    Sequence { attachment: u32 },
}

impl OtherProperty {
    const SINGLE_IDS: u32 = 10;

    pub fn id(self, rig: &Rig) -> u32 {
        let per_item = |item: u32, kind: u32| Self::SINGLE_IDS + item * 4 + kind;
        rig.layout.rows as u32 * 8
            + match self {
                Self::Events => 0,
                Self::WholeOrder => 1,
                Self::PhysicsReset => 2,
                Self::AllPhysics(field) => 3 + u32::from(field),
                Self::Attachment { slot } => per_item(slot, 0),
                Self::Folder { slot } => per_item(slot, 1),
                Self::Deform { attachment } => per_item(attachment, 2),
                Self::Sequence { attachment } => per_item(attachment, 3),
            }
    }
}

/// The number of property ids.
pub(crate) fn property_count(rig: &Rig) -> usize {
    let items = rig.export.slots.len().max(rig.export.attachments.len());
    OtherProperty::Attachment { slot: items as u32 }.id(rig) as usize
}

/// The id of the whole draw order.
pub(crate) fn whole_order_property(rig: &Rig) -> u32 {
    OtherProperty::WholeOrder.id(rig)
}
