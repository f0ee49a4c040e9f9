//! The bones of a solve in progress, and how they are updated from their parents.

mod edit;
mod kernels;

pub(super) use kernels::keep_finite;

use super::plan::{Joint, Plan};
use super::{Model, Surroundings, inherit};
use crate::math::Lanes;
use crate::rig::export::BonePose;
use crate::rig::layout::read_bone;
use crate::rig::skinning::World;
use crate::rig::{Rules, Stacking};
use fearless_simd::prelude::*;
use kernels::{Locals, compose, local_transforms};

use glam::{Affine2, Mat2};

/// Its inherit mode is not the normal one.
const UNUSUAL: u8 = 1;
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
}
