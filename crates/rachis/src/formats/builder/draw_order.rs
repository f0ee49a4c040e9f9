//! Checking that draw order keys describe an order, in time that grows with their moves and not with the slots.

use super::Builder;
use crate::rig::export::Span;

/// Notes on each slot, or position in the order.
#[derive(Default)]
pub(super) struct Positions {
    notes: Vec<Notes>,
    /// The number of the key or folder being read, from 1.
    stamp: u32,
}

#[derive(Clone, Default)]
struct Notes {
    /// The last stamps under which it was listed or left, and moved to.
    used: [u32; 2],
    /// Its position in the last folder that listed it.
    in_folder: u32,
}

impl Positions {
    /// Tells whether this is the position's first use in a role, within the current key or folder.
    fn claim(&mut self, position: u32, role: usize) -> bool {
        let notes = self.notes.get_mut(position as usize);
        notes.is_some_and(|notes| std::mem::replace(&mut notes.used[role], self.stamp) != self.stamp)
    }
}

impl Builder<'_> {
    /// Starts a key, and gives the start of its moves in the pool of indices.
    pub fn start_moves(&mut self) -> usize {
        self.positions.notes.resize(self.export.slots.len(), Notes::default());
        self.positions.stamp += 1;
        self.export.indices.0.len()
    }

    /// Adds a move to the key that was started last. Positions are within the folder, if there is one.
    pub fn add_move(&mut self, folder: Option<Span<u32>>, from: u32, offset: i32) {
        let count = folder.map_or(self.export.slots.len(), Span::len);
        let to = from.wrapping_add_signed(offset);
        if from.max(to) as usize >= count {
            self.source.fail(format_args!("the draw order key moves a slot out of the order"));
        } else if !(self.positions.claim(from, 0) && self.positions.claim(to, 1)) {
            self.source.fail(format_args!("the draw order key moves a slot twice, or two slots to one place"));
        }
        self.export.indices.0.extend([from, to]);
    }

    /// Checks a folder's slots, before its keys.
    pub fn start_folder(&mut self, slots: Span<u32>) {
        self.start_moves();
        for (&slot, position) in self.export.indices[slots].iter().zip(0..) {
            if !self.positions.claim(slot, 0) {
                return self.source.fail(format_args!("the draw order folder lists a slot twice"));
            }
            self.positions.notes[slot as usize].in_folder = position;
        }
    }

    /// A slot's position in the folder that was started last.
    pub fn position_in(&self, folder: Span<u32>, slot: u32) -> u32 {
        let position = self.positions.notes.get(slot as usize).map_or(0, |notes| notes.in_folder);
        if self.export.indices[folder].get(position as usize) != Some(&slot) {
            self.source.fail(format_args!("the draw order key moves a slot that is not in its folder"));
        }
        position
    }
}
