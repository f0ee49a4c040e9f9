//! The bones of a solve in progress, and what keeps their local values and world transforms in step.

use super::plan::{Joint, Plan};
use super::{Model, Surroundings, inherit, recover};
use crate::math::{Lanes, axes, sine_cosine};
use crate::rig::export::BonePose;
use crate::rig::layout::read_bone;
use crate::rig::skinning::World;
use crate::rig::{Rules, Stacking};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, f32x16, u32x16};
use glam::{Affine2, Mat2, Vec2};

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

pub(super) struct Bones<'a> {
    pub rules: &'a Rules,
    pub surroundings: &'a Surroundings,
    plan: &'a Plan,
    /// That of the stage in progress.
    pub level: u32,
    /// The pose as animations and sliders have left it. Other constraints leave it alone.
    pub values: &'a mut [Lanes],
    pub world: &'a mut [World],
    /// Each bone's local transform, which follows its local values.
    matrices: &'a mut [[f32; 4]],
    offsets: &'a mut [[f32; 2]],
    flags: &'a mut [u8],
    constrained: &'a mut [BonePose],
}

impl<'a> Bones<'a> {
    #[inline]
    pub fn new(
        model: Model<'a>,
        surroundings: &'a Surroundings,
        values: &'a mut [Lanes],
        world: &'a mut [World],
        scratch: &'a mut Scratch,
    ) -> Self {
        let padded = model.rig.layout.slots;
        if scratch.flags.len() < padded {
            *scratch = Scratch {
                matrices: vec![[0.0; 4]; padded],
                offsets: vec![[0.0; 2]; padded],
                flags: vec![0; padded],
                constrained: vec![read_bone(values, 0); padded],
            };
        }
        dispatch!(Level::new(), simd => local_transforms(simd, &values[..padded], scratch));
        let Scratch { matrices, offsets, flags, constrained } = scratch;
        Self {
            rules: &model.rig.rules,
            surroundings,
            plan: model.plan,
            level: 0,
            values,
            world,
            matrices,
            offsets,
            flags,
            constrained,
        }
    }

    /// Updates bones from their parents, in order.
    #[inline]
    pub fn update_all(&mut self, mut joints: &[Joint]) {
        while let Some((unusual, rest)) = self.update_plain(joints).split_first() {
            self.update_any(unusual.bone as usize);
            joints = rest;
        }
    }

    /// The tight loop. Returns the joints from the first that needs more care.
    #[inline]
    fn update_plain<'j>(&mut self, joints: &'j [Joint]) -> &'j [Joint] {
        let count = self.world.len();
        let (matrices, offsets, flags) = (&self.matrices[..count], &self.offsets[..count], &mut self.flags[..count]);
        let done = if self.rules.stacking == Stacking::Lazy { SOLVED } else { 0 };
        let special = if self.rules.stacking == Stacking::Undone { u8::MAX } else { !CONSTRAINED };
        for (position, joint) in joints.iter().enumerate() {
            let bone = joint.bone as usize;
            match self.world.get(joint.parent as usize) {
                Some(parent) if flags[bone] & special == 0 => {
                    let local =
                        Affine2::from_mat2_translation(Mat2::from_cols_array(&matrices[bone]), offsets[bone].into());
                    self.world[bone] = (Affine2::from_cols_array(parent) * local).to_cols_array();
                    flags[bone] |= done;
                }
                _ if flags[bone] & SOLVED != 0 => {}
                _ => return &joints[position..],
            }
        }
        &[]
    }

    /// Updates one bone of any kind from its parent.
    pub fn update_any(&mut self, bone: usize) {
        if self.rules.stacking == Stacking::Undone && self.flags[bone] & (CONSTRAINED | LOCALS_STALE) != 0 {
            self.store_local(bone, &read_bone(self.values, bone));
            self.flags[bone] &= UNUSUAL;
        }
        let local =
            Affine2::from_mat2_translation(Mat2::from_cols_array(&self.matrices[bone]), self.offsets[bone].into());
        self.place(bone, local);
    }

    /// Sets a bone's world transform from its local one.
    #[inline(always)]
    fn place(&mut self, bone: usize, local: Affine2) {
        let parent = self.parent_world(bone);
        let mut world = parent * local;
        if self.flags[bone] & UNUSUAL != 0 && self.has_parent(bone) {
            let pose = self.stored_local(bone);
            world.matrix2 = inherit::matrix(self.rules, self.surroundings.scale, parent.matrix2, &pose, local.matrix2);
        }
        self.world[bone] = world.to_cols_array();
        if self.rules.stacking == Stacking::Lazy {
            self.flags[bone] |= SOLVED;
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
        let Surroundings { position, scale, .. } = *self.surroundings;
        let skeleton = || Affine2::from_mat2_translation(Mat2::from_diagonal(scale), position);
        self.world.get(self.plan.family.parents[bone] as usize).map_or_else(skeleton, Affine2::from_cols_array)
    }

    /// A bone's local values, with all constraints so far.
    #[inline(always)]
    pub fn local(&mut self, bone: usize) -> BonePose {
        self.refresh_local(bone);
        self.stored_local(bone)
    }

    /// The same, even if its world transform has changed since.
    #[inline(always)]
    pub fn stored_local(&self, bone: usize) -> BonePose {
        if self.flags[bone] & CONSTRAINED == 0 { read_bone(self.values, bone) } else { self.constrained[bone] }
    }

    #[inline]
    fn refresh_local(&mut self, bone: usize) {
        if self.flags[bone] & LOCALS_STALE != 0 {
            self.recover_local(bone);
        }
    }

    #[inline(never)]
    fn recover_local(&mut self, bone: usize) {
        let (pose, flags) = (recover::local(self, bone), self.flags[bone]);
        self.store_local(bone, &pose);
        self.flags[bone] |= flags & SOLVED;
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

    /// Returns the local transform.
    #[inline(always)]
    fn store_local(&mut self, bone: usize, pose: &BonePose) -> Affine2 {
        self.constrained[bone] = *pose;
        let scale = Vec2::new(pose.scale_x, pose.scale_y);
        let matrix = axes(pose.rotation + pose.shear_x, pose.rotation + 90.0 + pose.shear_y, scale);
        self.matrices[bone] = matrix.to_cols_array();
        self.offsets[bone] = [pose.x, pose.y];
        self.flags[bone] = if pose.inherit == Default::default() { CONSTRAINED } else { CONSTRAINED | UNUSUAL };
        Affine2::from_mat2_translation(matrix, Vec2::new(pose.x, pose.y))
    }

    /// Gives a bone a new world transform.
    #[inline(always)]
    pub fn set_world(&mut self, bone: usize, world: Affine2) {
        self.invalidate_descendants(bone);
        self.world[bone] = world.to_cols_array();
        match self.rules.stacking {
            Stacking::Lazy => self.flags[bone] |= LOCALS_STALE | SOLVED,
            Stacking::Undone => self.flags[bone] |= LOCALS_STALE,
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
            let solved = self.flags[bone] & SOLVED != 0;
            if solved {
                self.refresh_local(bone);
                self.flags[bone] &= !SOLVED;
            }
            solved
        });
    }
}

/// Computes the local transforms of eight bones at a time.
#[inline(always)]
fn local_transforms<S: Simd>(simd: S, values: &[Lanes], out: &mut Scratch) {
    let matrices = bytemuck::cast_slice_mut::<_, [[f32; 16]; 2]>(&mut out.matrices);
    let offsets = bytemuck::cast_slice_mut::<_, [f32; 16]>(&mut out.offsets);
    let outputs = matrices.iter_mut().zip(offsets).zip(out.flags.as_chunks_mut::<8>().0);
    for (block, ((matrices, offsets), flags)) in values.as_chunks::<8>().0.iter().zip(outputs) {
        let [x, y, rotation, scale_x, scale_y, shear_x, shear_y, inherit] = block.each_ref().map(
            #[inline(always)]
            |row| f32x8::load_array_ref(simd, row),
        );
        // The first half of each is for the x axis, and the second for the y axis.
        let (sines, cosines) = if S::f32s::LEN < 16 && shear_x.simd_eq(shear_y).all_true() {
            let (sines, cosines) = sine_cosine(rotation + shear_x);
            (sines.combine(sines), cosines.combine(cosines))
        } else {
            sine_cosine(rotation.combine(rotation) + shear_x.combine(shear_y))
        };
        let (a, d) = (cosines * scale_x.combine(scale_y)).split();
        let (c, b) = (sines * scale_x.combine(-scale_y)).split();
        let (across, up) = a.combine(c).interleave(b.combine(d));
        let (low, high) = across.interleave(up);
        *matrices = [low.to_array(), high.to_array()];
        let (low, high) = x.interleave(y);
        low.combine(high).store_array(offsets);
        for (flags, inherit) in flags.iter_mut().zip(inherit.to_array()) {
            *flags = u8::from(inherit != 0.0) * UNUSUAL;
        }
    }
}

/// Leaves room to multiply by a vertex.
const LARGEST: f32 = 1e15;

/// Collapses every transform that degenerate input made infinite or undefined. Returns whether all were sound.
#[inline]
pub(super) fn keep_finite(world: &mut [World]) -> bool {
    let all_sound = dispatch!(Level::new(), simd => is_sound(simd, world.as_flattened()));
    if !all_sound {
        let unsound = |transform: &&mut World| !transform.iter().all(|number| number.abs() < LARGEST);
        world.iter_mut().filter(unsound).for_each(|transform| *transform = [0.0; 6]);
    }
    all_sound
}

/// Without their signs, the bits of floats sort as the floats do, and those of NaN come last.
#[inline(always)]
fn is_sound<S: Simd>(simd: S, numbers: &[f32]) -> bool {
    let Some(last) = numbers.last_chunk() else { return numbers.iter().all(|number| number.abs() < LARGEST) };
    let mut greatest = u32x16::splat(simd, 0);
    for line in numbers.as_chunks().0 {
        greatest = greatest.max(f32x16::load_array_ref(simd, line).abs().to_bits());
    }
    greatest.max(f32x16::load_array_ref(simd, last).abs().to_bits()).simd_lt(LARGEST.to_bits()).all_true()
}
