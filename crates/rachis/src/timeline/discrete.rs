//! Sequence and draw order keys.

use crate::pose::Slots;
use crate::rig::export::{DrawOrderKey, SequenceKey, SequenceMode, Span};
use crate::rig::{NONE, Outfit, Rig};

/// The slots whose attachments can follow one attachment's keys.
#[derive(Debug)]
pub(super) struct Followers {
    attachment: u32,
    pub slots: Vec<u32>,
}

impl Followers {
    pub fn new(rig: &Rig, attachment: u32) -> Self {
        let own_slot = rig.export.attachments[attachment as usize].slot;
        Self { attachment, slots: rig.linked_slots(attachment).chain([own_slot]).collect() }
    }

    /// Whether one of its slots follows the keys now.
    #[inline]
    pub fn follows(&self, rig: &Rig, outfit: &Outfit, slots: &Slots, slot: usize) -> bool {
        let shown = rig.export.attachments.get(slots.states[slot].attachment as usize);
        shown.is_some_and(|shown| shown.timeline_source == self.attachment) && outfit.active_slots[slot]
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
