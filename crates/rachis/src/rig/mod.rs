//! The shared, immutable model of a skeleton: its export, joined with its atlas and arranged for speed.

pub mod export;
pub(crate) mod layout;
mod outfit;
mod physics;
pub(crate) mod picture;
mod placeholders;
mod rules;
pub(crate) mod skinning;

pub(crate) use outfit::Outfit;
pub use rules::{Crossfade, QueueDelay, Recovery, Rules, Stacking};

use crate::LoadError;
use crate::atlas::{Atlas, Region};
use crate::math::Lanes;
use crate::pose::SlotState;
use export::{Export, ImageRef, Shape};
use layout::Layout;
use physics::Seating;
use picture::{Look, Picture};
use placeholders::Placeholders;
use skinning::Skinning;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// Stands for no attachment, placeholder or bone. Being out of every range, it fails any look-up by itself.
pub(crate) const NONE: u32 = u32::MAX;

/// What all instances of a skeleton share. Attachments are compiled when first shown.
#[derive(Debug)]
pub(crate) struct Rig {
    pub export: Export,
    pub rules: Rules,
    /// The factor that lengths were multiplied by at load.
    pub load_scale: f32,
    pub layout: Layout,
    pub setup_values: Vec<Lanes>,
    pub placeholders: Placeholders,
    pub seating: Seating,
    /// The slots, in setup order.
    pub setup_order: Vec<u32>,
    attachments: Vec<Compiled>,
    /// One for each attachment's setup frame, then one for each of `regions`.
    looks: Vec<OnceLock<Look>>,
    /// The atlas regions of all frames of all attachments.
    regions: Vec<Region>,
    page_sizes: Vec<[u32; 2]>,
    /// Sorted pairs of an attachment, in the upper half, and another slot in which a linked mesh follows its keys.
    linked: Vec<u64>,
}

#[derive(Debug)]
struct Compiled {
    /// The places of its frames in `regions`.
    regions: Range<u32>,
    skinning: OnceLock<Arc<Skinning>>,
}

impl Compiled {
    /// The place in the rig's regions of a frame, or of the last one.
    #[inline]
    fn region(&self, frame: u32) -> usize {
        self.regions.start.saturating_add(frame).min(self.regions.end - 1) as usize
    }
}

impl Rig {
    pub fn new(export: Export, atlas: &Atlas, rules: Rules, load_scale: f32) -> Result<Self, LoadError> {
        let mut regions = Vec::with_capacity(export.attachments.len());
        let mut attachments = Vec::with_capacity(export.attachments.len());
        for attachment in &export.attachments {
            let image = attachment.shape.image();
            let sequence = image.and_then(|image| image.sequence);
            let frame_count = sequence.map_or(u32::from(image.is_some()), |sequence| sequence.count);
            let first = regions.len() as u32;
            for (frame, image) in (0..frame_count).zip(image.into_iter().cycle()) {
                let name = region_name(&export, image, frame);
                let region = *atlas.region(&name).ok_or_else(|| LoadError::MissingRegion {
                    region: name.to_string(),
                    attachment: export.text[attachment.name].to_owned(),
                })?;
                regions.push(region);
            }

            attachments.push(Compiled { regions: first..first + frame_count, skinning: OnceLock::new() });
        }
        let mut linked: Vec<_> = (export.attachments.iter())
            .map(|attachment| (attachment.timeline_source, attachment.slot))
            .filter(|&(source, slot)| export.attachments[source as usize].slot != slot)
            .map(|(source, slot)| u64::from(source) << 32 | u64::from(slot))
            .collect();
        crate::sort::sort(&mut linked);
        linked.dedup();
        let layout = Layout::of(&export);
        Ok(Self {
            linked,
            rules,
            load_scale,
            layout,
            setup_values: layout.setup_values(&export),
            placeholders: Placeholders::new(&export),
            seating: Seating::new(&export),
            setup_order: (0..export.slots.len() as u32).collect(),
            looks: (0..attachments.len() + regions.len()).map(|_| OnceLock::new()).collect(),
            attachments,
            regions,
            page_sizes: atlas.pages().iter().map(|page| page.size).collect(),
            export,
        })
    }

    /// The looks, some of which are not compiled yet.
    #[inline]
    pub fn looks(&self) -> &[OnceLock<Look>] {
        &self.looks
    }

    /// The place among them of what a slot shows; out of range for an empty slot.
    #[inline]
    pub fn look_index(&self, state: &SlotState) -> usize {
        let sequence = || self.attachments.get(state.attachment as usize).filter(|it| !it.regions.is_empty());
        match (state.frame != NONE).then(sequence).flatten() {
            Some(compiled) => self.attachments.len() + compiled.region(state.frame),
            None => state.attachment as usize,
        }
    }

    /// What a slot shows.
    #[inline]
    pub fn look(&self, state: &SlotState) -> &Look {
        let look = self.looks.get(self.look_index(state));
        look.map_or(&Look::Nothing, |look| {
            look.get_or_init(|| self.compile_look(state.attachment as usize, state.frame))
        })
    }

    #[cold]
    fn compile_look(&self, attachment: usize, frame: u32) -> Look {
        let shape = &self.export.attachments[attachment].shape;
        let Some(image) = shape.image() else {
            return if matches!(shape, Shape::Clipping { .. }) { Look::Clip } else { Look::Nothing };
        };
        let frame = if frame == NONE { image.sequence.map_or(0, |sequence| sequence.setup) } else { frame };
        let region = &self.regions[self.attachments[attachment].region(frame)];
        let picture = Picture::new(self, attachment, region, self.page_sizes[region.page as usize]);
        picture.map_or(Look::Nothing, |picture| Look::Picture(Box::new(picture)))
    }

    /// The number of frames of a region or mesh; 0 for other attachments.
    pub fn frame_count(&self, attachment: u32) -> u32 {
        self.attachments[attachment as usize].regions.len() as u32
    }

    /// The vertices of an attachment that has some.
    pub fn skinning(&self, attachment: usize) -> Option<&Arc<Skinning>> {
        let data = &self.export.attachments[attachment];
        let (vertices, bone) = (data.shape.vertices()?, || self.export.slots[data.slot as usize].bone);
        Some(
            self.attachments[attachment]
                .skinning
                .get_or_init(|| Arc::new(Skinning::new(&self.export, vertices, bone()))),
        )
    }

    /// The other slots in which linked meshes follow an attachment's keys.
    pub fn linked_slots(&self, attachment: u32) -> impl Iterator<Item = u32> {
        let source = |pair: &u64| (pair >> 32) as u32;
        let first = self.linked.partition_point(|pair| source(pair) < attachment);
        self.linked[first..].iter().take_while(move |pair| source(pair) == attachment).map(|&pair| pair as u32)
    }

    /// The same angle within half a turn of zero, with this version's choice at exactly half a turn.
    #[inline]
    pub fn wrap(&self, degrees: f32) -> f32 {
        let side = self.rules.half_turn_side();
        crate::math::wrap(degrees * side) * side
    }
}

fn region_name<'a>(export: &'a Export, image: &ImageRef, frame: u32) -> std::borrow::Cow<'a, str> {
    let path = &export.text[image.path];
    let Some(sequence) = image.sequence else { return path.into() };
    let number = (u64::from(sequence.start) + u64::from(frame)).to_string();
    let padding = (sequence.digits as usize).min(64).saturating_sub(number.len());
    [path, &"0".repeat(padding), &number].concat().into()
}
