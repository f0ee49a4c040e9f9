//! The bones of a solve in progress, and what keeps their local values and world transforms in step.

use super::kernels::{Locals, compose, local_transforms};
use super::plan::{Joint, Plan};
use super::{Model, Surroundings, inherit, recover};
use crate::math::{Lanes, axes};
use crate::rig::export::{BonePose, Inherit};
use crate::rig::layout::{read_bone, write_bone};
use crate::rig::skinning::World;
use crate::rig::{Rules, Stacking};
use fearless_simd::prelude::*;

use glam::{Affine2, Mat2, Vec2};

/// Its inherit mode is not the normal one.
pub(super) const UNUSUAL: u8 = 1;
/// Under lazy stacking: its world transform is up to date.
const SOLVED: u8 = 2;
/// A constraint changed its world transform, and its local values have yet to follow.
const LOCALS_STALE: u8 = 4;
/// Its local values are in `constrained`, not in the pose.
const CONSTRAINED: u8 = 8;

#[derive(Debug, Default)]
pub(super) struct Scratch {
    matrices: Vec<[f32; 4]>,
    offsets: Vec<[f32; 2]>,
    flags: Vec<u8>,
    constrained: Vec<BonePose>,
}

impl Scratch {
    #[cold]
    fn new(count: usize, filler: BonePose) -> Self {
        Self {
            matrices: vec![[0.0; 4]; count],
            offsets: vec![[0.0; 2]; count],
            flags: vec![0; count],
            constrained: vec![filler; count],
        }
    }
}

pub(super) struct Bones<'a> {
    pub rules: &'a Rules,
    pub surroundings: &'a Surroundings,
    plan: &'a Plan,
    /// That of the stage in progress.
    pub level: u32,
    /// The pose as animations and sliders have left it. Other constraints leave it alone.
    pub values: &'a mut [Lanes],
    pub world: &'a mut [World],
    locals: Locals<'a>,
    /// The transform that roots hang from.
    skeleton: World,
    constrained: &'a mut [BonePose],
}

impl<'a> Bones<'a> {
    #[inline(always)]
    pub fn new<S: Simd>(
        simd: S,
        model: Model<'a>,
        surroundings: &'a Surroundings,
        (values, world): (&'a mut [Lanes], &'a mut [World]),
        scratch: &'a mut Scratch,
    ) -> Self {
        let padded = model.rig.layout.slots;
        if scratch.flags.len() < padded {
            *scratch = Scratch::new(padded, read_bone(values, 0));
        }
        let Scratch { matrices, offsets, flags, constrained } = scratch;
        local_transforms(simd, &values[..padded], Locals { matrices, offsets, flags });
        let (locals, Surroundings { position, scale, .. }) = (Locals { matrices, offsets, flags }, *surroundings);
        let skeleton = Affine2::from_mat2_translation(Mat2::from_diagonal(scale), position).to_cols_array();
        Self {
            rules: &model.rig.rules,
            surroundings,
            plan: model.plan,
            level: 0,
            values,
            world,
            locals,
            skeleton,
            constrained,
        }
    }

    /// Updates bones from their parents, in order.
    #[inline(always)]
    pub fn update_all<S: Simd>(&mut self, simd: S, joints: &[Joint]) {
        let mut joints = joints.iter();
        while let Some(unusual) = self.update_plain(simd, &mut joints) {
            self.update_any(unusual);
        }
    }

    /// The tight loop. It stops at a bone that needs more care, and returns that.
    #[inline(always)]
    fn update_plain<S: Simd>(&mut self, simd: S, joints: &mut std::slice::Iter<'_, Joint>) -> Option<usize> {
        let (count, Locals { matrices, offsets, flags }) = (self.world.len(), &mut self.locals);
        let (matrices, offsets, flags, world) =
            (&matrices[..count], &offsets[..count], &mut flags[..count], &mut *self.world);
        let done = if self.rules.stacking == Stacking::Lazy { SOLVED } else { 0 };
        let special = if self.rules.stacking == Stacking::Undone { u8::MAX } else { !CONSTRAINED };
        for joint in joints {
            let bone = joint.bone as usize;
            let state = flags[bone];
            let parent = match world.get(joint.parent as usize) {
                Some(parent) if state & special == 0 => parent,
                None if state & special == 0 => &self.skeleton,
                _ if state & SOLVED != 0 => continue,
                _ => return Some(bone),
            };
            let (matrix, origin) = compose(simd, parent, &matrices[bone], &offsets[bone]);
            matrix.store_slice(&mut world[bone][..4]);
            world[bone][4..].copy_from_slice(&origin.as_slice()[..2]);
            flags[bone] = state | done;
        }
        None
    }

    /// Updates one bone of any kind from its parent.
    pub fn update_any(&mut self, bone: usize) {
        if self.rules.stacking == Stacking::Undone && self.locals.flags[bone] & (CONSTRAINED | LOCALS_STALE) != 0 {
            self.store_local(bone, &read_bone(self.values, bone));
            self.locals.flags[bone] &= UNUSUAL;
        }
        let local = Affine2::from_mat2_translation(
            Mat2::from_cols_array(&self.locals.matrices[bone]),
            self.locals.offsets[bone].into(),
        );
        self.place(bone, local);
    }

    /// Sets a bone's world transform from its local one.
    #[cfg_attr(not(rachis_small), inline(always))]
    fn place(&mut self, bone: usize, local: Affine2) {
        let parent = self.parent_world(bone);
        let mut world = parent * local;
        if self.locals.flags[bone] & UNUSUAL != 0 && self.has_parent(bone) {
            let pose = self.stored_local(bone);
            world.matrix2 = inherit::matrix(self.rules, self.surroundings.scale, parent.matrix2, &pose, local.matrix2);
        }
        self.world[bone] = world.to_cols_array();
        if self.rules.stacking == Stacking::Lazy {
            self.locals.flags[bone] |= SOLVED;
        }
    }

    #[inline]
    pub fn world(&self, bone: usize) -> Affine2 {
        Affine2::from_cols_array(&self.world[bone])
    }

    pub fn has_parent(&self, bone: usize) -> bool {
        (self.plan.family.parents[bone] as usize) < self.world.len()
    }

    /// The parent's transform or, for a root, the skeleton's.
    #[inline]
    pub fn parent_world(&self, bone: usize) -> Affine2 {
        Affine2::from_cols_array(self.world.get(self.plan.family.parents[bone] as usize).unwrap_or(&self.skeleton))
    }

    /// A bone's local values, with all constraints so far.
    #[cfg_attr(not(rachis_small), inline(always))]
    pub fn local(&mut self, bone: usize) -> BonePose {
        self.refresh_local(bone);
        self.stored_local(bone)
    }

    /// The same, even if its world transform has changed since.
    #[cfg_attr(not(rachis_small), inline(always))]
    pub fn stored_local(&self, bone: usize) -> BonePose {
        if self.locals.flags[bone] & CONSTRAINED == 0 { read_bone(self.values, bone) } else { self.constrained[bone] }
    }

    #[inline]
    fn refresh_local(&mut self, bone: usize) {
        if self.locals.flags[bone] & LOCALS_STALE != 0 {
            self.recover_local(bone);
        }
    }

    #[inline(never)]
    fn recover_local(&mut self, bone: usize) {
        let flags = self.locals.flags[bone];
        let only_transform = self.plan.spans[bone].last_angle_use < self.level && flags & UNUSUAL == 0;
        match only_transform.then(|| recover::transform(self, bone)).flatten() {
            Some(local) => self.store_transform(bone, local, flags & CONSTRAINED),
            None => _ = self.store_local(bone, &recover::local(self, bone)),
        }
        self.locals.flags[bone] |= flags & SOLVED;
    }

    /// Gives a bone new local values. Unless stacking is lazy, its world transform follows at once.
    #[inline]
    pub fn set_local(&mut self, bone: usize, pose: &BonePose) {
        self.invalidate_descendants(bone);
        let local = self.store_local(bone, pose);
        if self.rules.stacking != Stacking::Lazy {
            self.place(bone, local);
        }
    }

    /// Moves a bone's constrained values into the pose, where an animation is about to change them.
    #[inline]
    pub fn commit_local(&mut self, bone: usize) {
        if self.locals.flags[bone] & (CONSTRAINED | LOCALS_STALE) != 0 {
            let constrained = self.local(bone);
            write_bone(self.values, bone, &constrained);
        }
        self.invalidate_descendants(bone);
    }

    /// Makes the local transforms of some committed bones follow the pose. Stacking must be lazy.
    #[inline(always)]
    pub fn reload_locals<S: Simd>(&mut self, simd: S, bones: &[u32]) {
        let (mut matrices, mut offsets, mut flags) = ([[0.0; 4]; 8], [[0.0; 2]; 8], [0; 8]);
        for block in bones.chunk_by(|left, right| left / 8 == right / 8) {
            let (values, out) = (
                &self.values[block[0] as usize / 8 * 8..][..8],
                Locals { matrices: &mut matrices, offsets: &mut offsets, flags: &mut flags },
            );
            local_transforms(simd, values, out);
            for bone in block.iter().map(|&bone| bone as usize) {
                (self.locals.matrices[bone], self.locals.offsets[bone]) = (matrices[bone % 8], offsets[bone % 8]);
                self.locals.flags[bone] = flags[bone % 8];
            }
        }
    }

    /// Whether [`Bones::aim`] can stand in for setting a bone's rotation: no angle has to be known then or later.
    #[inline(always)]
    pub fn can_aim(&self, bone: usize, pose: &BonePose) -> bool {
        let plain = pose.shear_x == 0.0 && pose.shear_y == 0.0 && pose.inherit == Inherit::Normal;
        plain && self.plan.spans[bone].last_angle_use <= self.level
    }

    /// Like [`Bones::set_local`], with the rotation that takes the x axis along a unit vector.
    #[cfg_attr(not(rachis_small), inline(always))]
    pub fn aim(&mut self, bone: usize, pose: &BonePose, heading: Vec2) {
        self.invalidate_descendants(bone);
        let across = heading.perp() * if pose.scale_x < 0.0 { -pose.scale_y } else { pose.scale_y };
        let local = Affine2::from_cols(heading * pose.scale_x.abs(), across, Vec2::new(pose.x, pose.y));
        self.constrained[bone] = *pose;
        self.store_transform(bone, local, CONSTRAINED);
        if self.rules.stacking != Stacking::Lazy {
            self.world[bone] = (self.parent_world(bone) * local).to_cols_array();
        }
    }

    /// Returns the local transform.
    #[cfg_attr(not(rachis_small), inline(always))]
    fn store_local(&mut self, bone: usize, pose: &BonePose) -> Affine2 {
        self.constrained[bone] = *pose;
        let scale = Vec2::new(pose.scale_x, pose.scale_y);
        let matrix = axes(pose.rotation + pose.shear_x, pose.rotation + 90.0 + pose.shear_y, scale);
        let local = Affine2::from_mat2_translation(matrix, Vec2::new(pose.x, pose.y));
        self.store_transform(
            bone,
            local,
            if pose.inherit == Inherit::Normal { CONSTRAINED } else { CONSTRAINED | UNUSUAL },
        );
        local
    }

    #[inline(always)]
    fn store_transform(&mut self, bone: usize, local: Affine2, flags: u8) {
        self.locals.matrices[bone] = local.matrix2.to_cols_array();
        self.locals.offsets[bone] = local.translation.into();
        self.locals.flags[bone] = flags;
    }

    /// Gives a bone a new world transform.
    #[cfg_attr(not(rachis_small), inline(always))]
    pub fn set_world(&mut self, bone: usize, world: Affine2) {
        self.invalidate_descendants(bone);
        self.world[bone] = world.to_cols_array();
        match self.rules.stacking {
            Stacking::Lazy => self.locals.flags[bone] |= LOCALS_STALE | SOLVED,
            Stacking::Undone => self.locals.flags[bone] |= LOCALS_STALE,
            Stacking::Eager if self.plan.spans[bone].last_local_use > self.level => self.recover_local(bone),
            Stacking::Eager => {}
        }
    }

    /// Under lazy stacking, makes the solved bones below one that is about to move wait for another update.
    #[inline(always)]
    pub fn invalidate_descendants(&mut self, top: usize) {
        if self.plan.spans[top].first_disturbance <= self.level {
            self.invalidate_solved(top);
        }
    }

    fn invalidate_solved(&mut self, top: usize) {
        let plan = self.plan;
        plan.family.descend(top, |bone| {
            let solved = self.locals.flags[bone] & SOLVED != 0;
            if solved {
                self.refresh_local(bone);
                self.locals.flags[bone] &= !SOLVED;
            }
            solved
        });
    }
}
