//! Gives each step of a solve the lowest level that keeps it after the steps that it depends on.

/// The levels of one rank of physics constraints. Those all take the last, so that they meet.
const LEVELS_PER_RANK: u32 = 1 << 16;

/// When each bone was last read and last changed. Level 0 is before all steps.
pub(super) struct Levels {
    bones: Vec<Access>,
    /// That of the last step that no other may pass.
    floor: u32,
    highest: u32,
}

#[derive(Clone, Copy, Default)]
struct Access {
    read: u32,
    written: u32,
}

/// What a step's level has to satisfy besides its bones.
#[derive(Clone, Copy)]
pub(super) enum Timing {
    Earliest,
    /// With the other physics constraints of a rank, if it can be.
    Rank(u32),
    /// After all steps so far, and before all that follow.
    Alone,
}

impl Levels {
    pub fn new(bone_count: usize) -> Self {
        Self { bones: vec![Access::default(); bone_count], floor: 0, highest: 0 }
    }

    pub fn was_written(&self, bone: usize) -> bool {
        self.bones[bone].written > 0
    }

    /// Returns the level of the next step. `reads` may hold [`crate::rig::NONE`].
    #[cfg_attr(not(rachis_small), inline)]
    pub fn place(&mut self, reads: &[u32], writes: &[u32], timing: Timing) -> u32 {
        let accesses = |bones: &[u32], level: fn(&Access) -> u32| {
            bones.iter().filter_map(|&bone| self.bones.get(bone as usize)).map(level).fold(self.floor, u32::max)
        };
        let earliest = 1 + accesses(reads, |bone| bone.written).max(accesses(writes, |bone| bone.read));
        let level = match timing {
            Timing::Earliest => earliest,
            Timing::Rank(rank) => earliest.max(rank * LEVELS_PER_RANK) | (LEVELS_PER_RANK - 1),
            Timing::Alone => {
                self.floor = self.highest + 1;
                self.floor
            }
        };
        for &bone in reads {
            self.bones.get_mut(bone as usize).into_iter().for_each(|bone| bone.read = bone.read.max(level));
        }
        writes.iter().for_each(|&bone| self.bones[bone as usize] = Access { read: level, written: level });
        self.highest = self.highest.max(level);
        level
    }
}
