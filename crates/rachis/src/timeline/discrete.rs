//! The timelines that change slots other than through a pose's numbers: deforms, sequences and draw order.

use super::{Base, Weight};
use crate::math::Line;
use crate::pose::Slots;
use crate::rig::export::{DeformKey, DrawOrderKey, SequenceKey, SequenceMode, Span};
use crate::rig::{NONE, Outfit, Rig};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

/// The slots whose attachments can follow one attachment's keys.
#[derive(Debug)]
pub(super) struct Followers {
    attachment: u32,
    pub slots: Vec<u32>,
}

impl Followers {
    fn new(rig: &Rig, attachment: u32) -> Self {
        let own_slot = rig.export.attachments[attachment as usize].slot;
        let mut slots: Vec<u32> = rig.linked_slots(attachment).chain([own_slot]).collect();
        crate::sort::sort_by(&mut slots, Ord::cmp);
        slots.dedup();
        Self { attachment, slots }
    }

    /// Whether one of its slots follows the keys now.
    #[inline]
    pub fn follows(&self, rig: &Rig, outfit: &Outfit, slots: &Slots, slot: usize) -> bool {
        let shown = rig.export.attachments.get(slots.states[slot].attachment as usize);
        shown.is_some_and(|shown| shown.timeline_source == self.attachment) && outfit.active_slots[slot]
    }
}

/// Each key's offsets, laid out as the attachment's skinning adds them.
#[derive(Debug)]
pub(crate) struct Deform {
    pub(super) followers: Followers,
    lines_per_key: usize,
    lines: Vec<Line<f32>>,
}

impl Deform {
    pub(super) fn new(rig: &Rig, attachment: u32, keys: &[DeformKey]) -> Self {
        let export = &rig.export;
        let mut deform = Self { followers: Followers::new(rig, attachment), lines_per_key: 0, lines: Vec::new() };
        let vertices = export.attachments[attachment as usize].shape.vertices();
        if let Some((skinning, vertices)) = rig.skinning(attachment as usize).zip(vertices) {
            deform.lines_per_key = skinning.line_count();
            deform.lines = vec![Line::default(); deform.lines_per_key * keys.len()];
            for (key, lines) in keys.iter().zip(deform.lines.chunks_mut(deform.lines_per_key.max(1))) {
                skinning.spread(export, vertices, key.start as usize, &export.floats[key.offsets], lines);
            }
        }
        deform
    }

    /// Blends in the offsets at a share of the way from one key to the next.
    pub(super) fn blend(&self, key: usize, share: f32, weight: Weight, offsets: &mut Vec<Line<f32>>) {
        let from = &self.lines[key * self.lines_per_key..][..self.lines_per_key];
        let to = self.lines.get((key + 1) * self.lines_per_key..(key + 2) * self.lines_per_key).unwrap_or(from);
        offsets.resize(self.lines_per_key, Line::default());
        let kept = match weight.base {
            Base::Setup => 0.0,
            _ if weight.additive => 1.0,
            _ => 1.0 - weight.alpha,
        };
        let weights = [kept, (1.0 - share) * weight.alpha, share * weight.alpha];
        dispatch!(Level::new(), simd => weighted_sum(simd, offsets, from, to, weights));
    }

    /// Before the first key, only a way back to the setup pose remains.
    pub(super) fn fade(weight: Weight, offsets: &mut Vec<Line<f32>>) {
        match weight.base {
            Base::Current => {}
            Base::First if weight.alpha != 1.0 => {
                offsets.iter_mut().flat_map(|line| &mut line.0).for_each(|offset| *offset *= 1.0 - weight.alpha)
            }
            Base::First | Base::Setup => offsets.clear(),
        }
    }
}

#[inline(always)]
fn weighted_sum<S: Simd>(simd: S, current: &mut [Line<f32>], from: &[Line<f32>], to: &[Line<f32>], weights: [f32; 3]) {
    for ((current, from), to) in current.iter_mut().zip(from).zip(to) {
        let keyed = from.load(simd).mul_add(weights[1], to.load(simd) * weights[2]);
        let sum = if weights[0] == 0.0 { keyed } else { current.load(simd).mul_add(weights[0], keyed) };
        sum.store_array(&mut current.0);
    }
}

#[derive(Debug)]
pub(crate) struct Sequence {
    pub(super) followers: Followers,
    keys: Vec<SequenceKey>,
}

impl Sequence {
    pub(super) fn new(rig: &Rig, attachment: u32, keys: &[SequenceKey]) -> Self {
        Self { followers: Followers::new(rig, attachment), keys: keys.to_vec() }
    }

    /// The frame that a key shows at a time, of `count` frames.
    pub(super) fn frame(&self, key: usize, time: f32, count: u32) -> u32 {
        let key = self.keys[key];
        let elapsed = f64::from(time - key.time) / f64::from(key.delay) + 1e-5;
        let step = u64::from(key.index) + if elapsed.is_finite() { u64::from(elapsed as u32) } else { 0 };
        let last = u64::from(count.saturating_sub(1));
        let bounce = |step: u64| step.checked_rem(last * 2).map_or(0, |step| last - step.abs_diff(last));
        let frame = match key.mode {
            SequenceMode::Hold => u64::from(key.index).min(last),
            SequenceMode::Once => step.min(last),
            SequenceMode::Loop => step % (last + 1),
            SequenceMode::PingPong => bounce(step),
            SequenceMode::OnceReverse => last.saturating_sub(step),
            SequenceMode::LoopReverse => last - step % (last + 1),
            SequenceMode::PingPongReverse => bounce(step + last),
        };
        frame as u32
    }
}

#[derive(Debug)]
pub(crate) struct DrawOrder {
    folder: Option<Folder>,
    /// The slots in each key's order; empty for the setup order.
    orders: Vec<Vec<u32>>,
}

#[derive(Debug)]
struct Folder {
    slots: Vec<u32>,
    /// For each slot of the rig, whether it is in the folder.
    members: Vec<bool>,
}

impl DrawOrder {
    pub(super) fn new(rig: &Rig, folder: Option<Span<u32>>, keys: &[DrawOrderKey]) -> Self {
        let export = &rig.export;
        let slots =
            folder.map_or_else(|| (0..export.slots.len() as u32).collect(), |folder| export.indices[folder].to_vec());
        let orders = keys.iter().map(|key| reorder(&slots, export.indices[key.moves].as_chunks().0)).collect();
        let folder = folder.map(|_| {
            let mut members = vec![false; export.slots.len()];
            slots.iter().for_each(|&slot| members[slot as usize] = true);
            Folder { slots, members }
        });
        Self { folder, orders }
    }

    /// Whether it orders only some slots.
    pub fn is_folder(&self) -> bool {
        self.folder.is_some()
    }

    /// Sets a key's order, or with none the setup order.
    pub(super) fn set(&self, key: Option<usize>, order: &mut Vec<u32>) {
        let keyed = key.map_or(&[][..], |key| &self.orders[key]);
        let Some(folder) = &self.folder else {
            order.clear();
            return order.extend_from_slice(keyed);
        };
        if order.is_empty() {
            order.extend(0..folder.members.len() as u32);
        }
        let places = order.iter_mut().filter(|slot| folder.members[**slot as usize]);
        for (place, &slot) in places.zip(if keyed.is_empty() { &folder.slots } else { keyed }) {
            *place = slot;
        }
    }
}

fn reorder(slots: &[u32], moves: &[[u32; 2]]) -> Vec<u32> {
    if moves.is_empty() {
        return Vec::new();
    }
    let (mut order, mut unmoved) = (vec![NONE; slots.len()], slots.to_vec());
    for &[from, to] in moves {
        order[to as usize] = std::mem::replace(&mut unmoved[from as usize], NONE);
    }
    let gaps = order.iter_mut().filter(|slot| **slot == NONE);
    gaps.zip(unmoved.into_iter().filter(|&slot| slot != NONE)).for_each(|(gap, slot)| *gap = slot);
    order
}
