//! Who is whose parent.

use crate::rig::{NONE, Rig};

/// The hierarchy, as lists threaded through the bones. [`NONE`] ends each.
#[derive(Debug, Default)]
pub(crate) struct Family {
    pub parents: Vec<u32>,
    first_children: Vec<u32>,
    next_siblings: Vec<u32>,
}

impl Family {
    pub(super) fn of(rig: &Rig) -> Self {
        let parents: Vec<u32> = rig.export.bones.iter().map(|bone| bone.parent.unwrap_or(NONE)).collect();
        let (mut first_children, mut next_siblings) = (vec![NONE; parents.len()], vec![NONE; parents.len()]);
        for (bone, &parent) in parents.iter().enumerate().rev() {
            if let Some(first) = first_children.get_mut(parent as usize) {
                next_siblings[bone] = std::mem::replace(first, bone as u32);
            }
        }
        Self { parents, first_children, next_siblings }
    }

    /// Visits the children of `top`, and below each child for which `enter` returns true.
    #[inline]
    pub fn descend(&self, top: usize, mut enter: impl FnMut(usize) -> bool) {
        let (mut above, mut next) = (top, self.first_children[top]);
        while next != NONE || above != top {
            if next == NONE {
                (above, next) = (self.parents[above] as usize, self.next_siblings[above]);
            } else if enter(next as usize) {
                (above, next) = (next as usize, self.first_children[next as usize]);
            } else {
                next = self.next_siblings[next as usize];
            }
        }
    }
}
