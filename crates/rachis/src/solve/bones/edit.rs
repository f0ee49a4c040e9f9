//! How constraints read and change bones, which keeps their local values and world transforms in step.

use super::kernels::{Locals, local_transforms};
use super::{Bones, CONSTRAINED, LOCALS_STALE, SOLVED, UNUSUAL};
use crate::math::axes;
use crate::rig::Stacking;
use crate::rig::export::{BonePose, Inherit};
use crate::rig::layout::{read_bone, write_bone};
use crate::solve::recover;
use fearless_simd::Simd;
use glam::{Affine2, Vec2};

impl Bones<'_> {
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
    pub(super) fn store_local(&mut self, bone: usize, pose: &BonePose) -> Affine2 {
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
