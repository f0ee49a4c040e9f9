//! The order in which bones and constraints are solved under one outfit.

use crate::rig::export::{ConstraintKind, Shape, Timeline, Vertices};
use crate::rig::layout::Layout;
use crate::rig::{NONE, Outfit, Rig, Stacking};

#[derive(Debug, Default)]
pub(crate) struct Plan {
    /// The bones to update, in order. One appears again after a constraint has moved an ancestor.
    pub(super) bones: Vec<Joint>,
    pub(super) stages: Vec<Stage>,
    pub(super) has_sliders: bool,
    pub(super) family: Family,
    /// For each bone, the last stage before which or in which its local values are used.
    pub(super) last_local_use: Vec<u32>,
}

/// A bone and its parent, or [`NONE`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Joint {
    pub bone: u32,
    pub parent: u32,
}

/// One constraint's turn.
#[derive(Debug)]
pub(super) struct Stage {
    /// Its own position among the stages.
    pub number: u32,
    pub constraint: usize,
    /// The bones that it moves.
    pub bones: Box<[u32]>,
    /// How many of the plan's bones are updated before it.
    pub bones_before: usize,
    /// For a physics constraint, the position of its state.
    pub body: usize,
}

/// The hierarchy, as lists threaded through the bones. [`NONE`] ends each.
#[derive(Debug, Default)]
pub(super) struct Family {
    pub parents: Vec<u32>,
    first_children: Vec<u32>,
    next_siblings: Vec<u32>,
}

impl Family {
    fn of(rig: &Rig) -> Self {
        let parents: Vec<u32> = rig.export.bones.iter().map(|bone| bone.parent.unwrap_or(NONE)).collect();
        let (mut first_children, mut next_siblings) = (vec![NONE; parents.len()], vec![NONE; parents.len()]);
        for (bone, &parent) in parents.iter().enumerate().rev() {
            if let Some(first) = first_children.get_mut(parent as usize) {
                next_siblings[bone] = std::mem::replace(first, bone as u32);
            }
        }
        Self { parents, first_children, next_siblings }
    }

    #[inline]
    pub fn has_children(&self, bone: usize) -> bool {
        self.first_children[bone] != NONE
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

impl Plan {
    pub fn new(rig: &Rig, outfit: &Outfit) -> Self {
        let export = &rig.export;
        let plan = Self { family: Family::of(rig), last_local_use: vec![0; export.bones.len()], ..Self::default() };
        let mut planner = Planner { rig, outfit, plan, ready: vec![false; export.bones.len()] };
        let is_physics =
            |constraint: &usize| matches!(export.constraints[*constraint].kind, ConstraintKind::Physics(_));
        let physics: Vec<usize> = (0..export.constraints.len()).filter(is_physics).collect();
        for &constraint in &outfit.solved_constraints {
            planner.add_constraint(constraint as usize, physics.binary_search(&(constraint as usize)).unwrap_or(0));
        }
        (0..export.bones.len() as u32).for_each(|bone| planner.require(bone));
        planner.plan
    }
}

struct Planner<'a> {
    rig: &'a Rig,
    outfit: &'a Outfit,
    plan: Plan,
    /// For each bone, whether its world transform counts as up to date at the end of the plan so far.
    ready: Vec<bool>,
}

impl Planner<'_> {
    fn add_constraint(&mut self, constraint: usize, body: usize) {
        let (export, stacking) = (&self.rig.export, self.rig.rules.stacking);
        let mut bones = export.indices[export.constraints[constraint].bones].to_vec();
        // A lazy solver leaves bones whose local values it changed to be updated afterwards.
        let mut leaves_ready = true;
        let mut moved_tops = bones.len();
        match &export.constraints[constraint].kind {
            ConstraintKind::Ik(data) => {
                self.require(data.target);
                self.require_all(&bones[..if stacking == Stacking::Eager { bones.len() } else { 1 }]);
                self.use_locals(&bones);
                (leaves_ready, moved_tops) = (stacking != Stacking::Lazy, 1);
            }
            ConstraintKind::Transform(data) if data.local_source || data.local_target => {
                if !(data.local_source && stacking == Stacking::Lazy) {
                    self.require(data.source);
                }
                match stacking {
                    Stacking::Undone => {
                        bones.iter().for_each(|&bone| self.require(self.plan.family.parents[bone as usize]))
                    }
                    Stacking::Lazy if data.local_target => leaves_ready = false,
                    Stacking::Eager | Stacking::Lazy => self.require_all(&bones),
                }
                self.use_locals(&bones);
                self.use_locals(&[data.source]);
            }
            ConstraintKind::Transform(data) => {
                self.require(data.source);
                self.require_all(&bones);
            }
            ConstraintKind::Path(data) => {
                self.require_paths(data.slot);
                self.require_all(&bones);
            }
            ConstraintKind::Physics(_) => self.require_all(&bones),
            ConstraintKind::Slider(data) => {
                data.driver.iter().filter(|driver| !driver.local).for_each(|driver| self.require(driver.bone));
                bones = keyed_bones(&export.animations[data.animation as usize].timelines);
                (leaves_ready, moved_tops) = (false, bones.len());
                self.plan.has_sliders = true;
            }
        }
        for &top in &bones[..moved_tops] {
            let active = &self.outfit.active_bones;
            self.plan.family.descend(top as usize, |child| active[child] && std::mem::take(&mut self.ready[child]));
        }
        bones.iter().for_each(|&bone| self.ready[bone as usize] = leaves_ready);
        let (number, bones_before) = (self.plan.stages.len() as u32, self.plan.bones.len());
        self.plan.stages.push(Stage { number, constraint, bones: bones.into(), bones_before, body });
    }

    /// Requires the bones of every path that a slot might hold.
    fn require_paths(&mut self, slot: u32) {
        let export = &self.rig.export;
        for (index, attachment) in (0..).zip(&export.attachments).filter(|(_, attachment)| attachment.slot == slot) {
            if self.rig.rules.stacking == Stacking::Lazy && !self.outfit.offers(self.rig, index) {
                continue;
            }
            match attachment.shape {
                Shape::Path { vertices: Vertices::Weighted { influences, .. }, .. } => {
                    export.influences[influences].iter().for_each(|influence| self.require(influence.bone));
                }
                Shape::Path { .. } => self.require(export.slots[slot as usize].bone),
                _ => {}
            }
        }
    }

    fn require_all(&mut self, bones: &[u32]) {
        bones.iter().for_each(|&bone| self.require(bone));
    }

    /// Schedules a bone, after those of its ancestors that are out of date.
    fn require(&mut self, mut bone: u32) {
        let first = self.plan.bones.len();
        while self.ready.get(bone as usize) == Some(&false) && self.outfit.active_bones[bone as usize] {
            self.ready[bone as usize] = true;
            self.use_locals(&[bone]);
            let parent = self.plan.family.parents[bone as usize];
            self.plan.bones.push(Joint { bone, parent });
            bone = parent;
        }
        self.plan.bones[first..].reverse();
    }

    fn use_locals(&mut self, bones: &[u32]) {
        bones.iter().for_each(|&bone| self.plan.last_local_use[bone as usize] = self.plan.stages.len() as u32);
    }
}

fn keyed_bones(timelines: &[Timeline]) -> Vec<u32> {
    let keyed = timelines.iter().filter_map(|timeline| match timeline {
        Timeline::Curves { property, target, .. } => Layout::bone_channel(*property).map(|_| *target),
        _ => None,
    });
    let mut bones: Vec<u32> = keyed.collect();
    bones.dedup();
    bones
}
