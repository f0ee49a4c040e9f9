//! Lists the steps of a solve in Spine's order, with what each reads and changes, and then sorts them by level.

use super::levels::{Levels, Timing};
use super::{Family, Joint, Plan, Span, Stage};
use crate::rig::export::{ConstraintKind, Shape, Timeline, Vertices};
use crate::rig::layout::Layout;
use crate::rig::{NONE, Outfit, Rig, Stacking};
use crate::solve::Solvers;

/// A step is a number that sorts by level, then by its kind, then by its bone or stage.
/// The kind is 0 for most constraints, one more than its pack for physics, and this for the update of a bone.
const BONE: u64 = 0xffff;

fn step(level: u32, kind: u64, item: usize) -> u64 {
    u64::from(level) << 32 | kind << 16 | item as u64
}

impl Plan {
    pub fn new(rig: &Rig, outfit: &Outfit, solvers: &Solvers) -> Self {
        let count = rig.export.bones.len();
        let spans = vec![Span { first_disturbance: NONE, last_local_use: 0, last_angle_use: 0 }; count];
        let mut planner = Planner {
            rig,
            outfit,
            plan: Self { family: Family::of(rig), spans, ..Self::default() },
            ready: vec![false; count],
            levels: Levels::new(count),
            steps: Vec::with_capacity(count + outfit.solved_constraints.len()),
            stages: Vec::with_capacity(outfit.solved_constraints.len()),
            outdated: Vec::new(),
            reads: Vec::new(),
            writes: Vec::new(),
            listed: vec![false; count],
        };
        outfit.solved_constraints.iter().for_each(|&constraint| planner.add_constraint(constraint as usize));
        (0..count as u32).for_each(|bone| planner.require(bone));
        planner.finish(solvers)
    }
}

struct Planner<'a> {
    rig: &'a Rig,
    outfit: &'a Outfit,
    plan: Plan,
    /// For each bone, whether its world transform counts as up to date after the steps so far.
    ready: Vec<bool>,
    levels: Levels,
    steps: Vec<u64>,
    /// Each constraint so far, with the bones that it moves.
    stages: Vec<(u32, Box<[u32]>)>,
    outdated: Vec<u32>,
    /// The bones that the constraint being added reads, and those that it changes in any way.
    reads: Vec<u32>,
    writes: Vec<u32>,
    /// For each bone, whether it is among those that the constraint moves or unsettles.
    listed: Vec<bool>,
}

impl Planner<'_> {
    fn add_constraint(&mut self, constraint: usize) {
        let (export, stacking) = (&self.rig.export, self.rig.rules.stacking);
        let mut bones = export.indices[export.constraints[constraint].bones].to_vec();
        // A lazy solver leaves bones whose local values it changed to be updated afterwards.
        let (mut leaves_ready, mut moved_tops) = (true, bones.len());
        let (mut uses_locals, mut timing, mut kind) = (false, Timing::Earliest, 0);
        match &export.constraints[constraint].kind {
            ConstraintKind::Ik(data) => {
                self.read(data.target);
                self.require_all(&bones[..if stacking == Stacking::Eager { bones.len() } else { 1 }]);
                (uses_locals, leaves_ready, moved_tops) = (true, stacking != Stacking::Lazy, 1);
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
                // Reading the source's local values may first have to recover them.
                self.writes.push(data.source);
                uses_locals = true;
            }
            ConstraintKind::Transform(data) => {
                self.read(data.source);
                self.require_all(&bones);
            }
            ConstraintKind::Path(data) => {
                self.read_paths(data.slot);
                self.require_all(&bones);
            }
            ConstraintKind::Physics(_) => {
                self.require_all(&bones);
                let seat = self.rig.seating.seats[constraint];
                (timing, kind) = (Timing::Rank(seat.rank), u64::from(seat.pack) + 1);
            }
            ConstraintKind::Slider(data) => {
                match &data.driver {
                    Some(driver) if driver.local => self.writes.push(driver.bone),
                    Some(driver) => self.require(driver.bone),
                    None => {}
                }
                bones = keyed_bones(&export.animations[data.animation as usize].timelines);
                (uses_locals, leaves_ready, moved_tops, timing) = (true, false, bones.len(), Timing::Alone);
                self.plan.has_sliders = true;
            }
        }
        let level = self.place_constraint(&bones, timing, uses_locals, leaves_ready);
        for &top in &bones[..moved_tops] {
            let active = &self.outfit.active_bones;
            self.plan.family.descend(top as usize, |child| active[child] && std::mem::take(&mut self.ready[child]));
        }
        bones.iter().for_each(|&bone| self.ready[bone as usize] = leaves_ready);
        self.steps.push(step(level, kind, self.stages.len()));
        self.stages.push((constraint as u32, bones.into()));
    }

    /// Returns the level of a constraint that moves some bones, and maybe leaves them solved.
    fn place_constraint(&mut self, bones: &[u32], timing: Timing, uses_locals: bool, solves_them: bool) -> u32 {
        self.writes.extend_from_slice(bones);
        self.reads.extend(self.writes.iter().map(|&bone| self.plan.family.parents[bone as usize]));
        let direct = self.writes.len();
        let disturbing = if self.rig.rules.stacking == Stacking::Lazy {
            self.unsettle_below(bones, solves_them)
        } else {
            Vec::new()
        };
        let (level, spans) = (self.levels.place(&self.reads, &self.writes, timing), &mut self.plan.spans);
        for bone in disturbing {
            spans[bone].first_disturbance = spans[bone].first_disturbance.min(level);
        }
        for &bone in self.writes[..direct].iter().filter(|_| uses_locals) {
            spans[bone as usize] = Span { last_local_use: level, last_angle_use: level, ..spans[bone as usize] };
        }
        self.reads.clear();
        self.writes.clear();
        level
    }

    /// A lazy solver unsettles the solved bones below those that it moves, which are the last of `writes`. Adds them
    /// to it, and returns the bones that may find a child solved.
    fn unsettle_below(&mut self, moved: &[u32], solves_them: bool) -> Vec<usize> {
        let Self { plan: Plan { family, .. }, levels, writes, listed, .. } = self;
        let first = writes.len() - moved.len();
        moved.iter().for_each(|&top| listed[top as usize] = true);
        for &top in moved {
            family.descend(top as usize, |child| {
                let unsettled = levels.was_written(child) && !std::mem::replace(&mut listed[child], true);
                writes.extend(unsettled.then_some(child as u32));
                unsettled
            });
        }
        let solved = writes[first..].iter().filter(|&&bone| solves_them || levels.was_written(bone as usize));
        let parents = solved.map(|&bone| family.parents[bone as usize] as usize);
        let disturbing = parents.filter(|&parent| listed.get(parent) == Some(&true)).collect();
        writes.iter().for_each(|&bone| listed[bone as usize] = false);
        disturbing
    }

    /// Reads the bones of every path that a slot might hold.
    fn read_paths(&mut self, slot: u32) {
        let export = &self.rig.export;
        let slot_bone = export.slots[slot as usize].bone;
        self.reads.push(slot_bone);
        for (index, attachment) in (0..).zip(&export.attachments).filter(|(_, attachment)| attachment.slot == slot) {
            let required = self.rig.rules.stacking != Stacking::Lazy || self.outfit.offers(self.rig, index);
            let mut read = |bone| if required { self.read(bone) } else { self.reads.push(bone) };
            match attachment.shape {
                Shape::Path { vertices: Vertices::Weighted { influences, .. }, .. } => {
                    export.influences[influences].iter().for_each(|influence| read(influence.bone));
                }
                Shape::Path { .. } => read(slot_bone),
                _ => {}
            }
        }
    }

    fn read(&mut self, bone: u32) {
        self.require(bone);
        self.reads.push(bone);
    }

    fn require_all(&mut self, bones: &[u32]) {
        bones.iter().for_each(|&bone| self.require(bone));
    }

    /// Updates a bone, after those of its ancestors that are out of date.
    #[inline(never)]
    fn require(&mut self, mut bone: u32) {
        let Plan { family, spans, .. } = &mut self.plan;
        while self.ready.get(bone as usize) == Some(&false) && self.outfit.active_bones[bone as usize] {
            self.ready[bone as usize] = true;
            self.outdated.push(bone);
            bone = family.parents[bone as usize];
        }
        while let Some(bone) = self.outdated.pop() {
            let level = self.levels.place(&[family.parents[bone as usize]], &[bone], Timing::Earliest);
            spans[bone as usize].last_local_use = level;
            self.steps.push(step(level, BONE, bone as usize));
        }
    }

    fn finish(mut self, solvers: &Solvers) -> Plan {
        let mut plan = self.plan;
        crate::sort::sort(&mut self.steps);
        plan.bones.reserve_exact(self.steps.len() - self.stages.len());
        let is_wave = |step: u64| !matches!(step >> 16 & 0xffff, 0 | BONE);
        for steps in self.steps.chunk_by(|&left, &right| left >> 16 == right >> 16 && is_wave(left)) {
            let (level, item) = ((steps[0] >> 32) as u32, usize::from(steps[0] as u16));
            if steps[0] >> 16 & 0xffff == BONE {
                plan.bones.push(Joint { bone: item as u32, parent: plan.family.parents[item] });
                continue;
            }
            let constraints = steps.iter().map(|&step| self.stages[usize::from(step as u16)].0);
            let physics = solvers.physics.filter(|_| is_wave(steps[0]));
            let wave = physics.map(|physics| Box::new((physics.prepare)(self.rig, &Vec::from_iter(constraints))));
            let (constraint, bones) = std::mem::take(&mut self.stages[item]);
            plan.stages.push(Stage {
                level,
                bones_before: plan.bones.len(),
                constraint: constraint as usize,
                bones,
                wave,
            });
        }
        plan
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
