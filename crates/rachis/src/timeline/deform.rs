//! Deform keys: offsets of an attachment's vertices.

use super::discrete::Followers;
use super::lanes::whole_number;
use super::{Applier, Base, Mix, Weight};
use crate::math::Line;
use crate::rig::Rig;
use crate::rig::export::DeformKey;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

/// Each key's offsets, laid out as the attachment's skinning adds them.
#[derive(Debug)]
pub(super) struct Deform {
    pub strand: u32,
    /// The lanes of its key, and of the share of the way to the next.
    pub lanes: [u32; 2],
    start: f32,
    followers: Followers,
    lines_per_key: usize,
    /// The last key stands twice, so that each has a next.
    lines: Vec<Line<f32>>,
}

impl Deform {
    pub fn new(rig: &Rig, (strand, start): (u32, f32), attachment: u32, keys: &[DeformKey]) -> Self {
        let (export, mut lines) = (&rig.export, Vec::new());
        let vertices = export.attachments[attachment as usize].shape.vertices();
        let skinning = rig.skinning(attachment as usize).zip(vertices);
        let lines_per_key = skinning.map_or(0, |(skinning, _)| skinning.line_count());
        if let Some((skinning, vertices)) = skinning {
            lines = vec![Line::default(); lines_per_key * (keys.len() + 1)];
            for (key, lines) in keys.iter().chain(keys.last()).zip(lines.chunks_mut(lines_per_key.max(1))) {
                skinning.spread(export, vertices, key.start as usize, &export.floats[key.offsets], lines);
            }
        }
        Self { strand, lanes: [0; 2], start, followers: Followers::new(rig, attachment), lines_per_key, lines }
    }

    /// Blends in the offsets at a share of the way from one key to the next.
    #[inline(always)]
    fn blend<S: Simd>(&self, simd: S, key: usize, share: f32, weight: Weight, offsets: &mut Vec<Line<f32>>) {
        let count = self.lines_per_key;
        if offsets.len() != count {
            offsets.reserve_exact(count.saturating_sub(offsets.len()));
            offsets.resize(count, Line::default());
        }
        let kept = match weight.base {
            Base::Setup => 0.0,
            _ if weight.additive => 1.0,
            _ => 1.0 - weight.alpha,
        };
        let (from, to) = self.lines[key * count..][..2 * count].split_at(count);
        for ((current, from), to) in offsets.iter_mut().zip(from).zip(to) {
            let keyed = from.load(simd).mul_add((1.0 - share) * weight.alpha, to.load(simd) * (share * weight.alpha));
            if kept == 0.0 { keyed } else { current.load(simd).mul_add(kept, keyed) }.store_array(&mut current.0);
        }
    }
}

/// Before the first key, only a way back to the setup pose remains.
fn fade(weight: Weight, offsets: &mut Vec<Line<f32>>) {
    match weight.base {
        Base::Current => {}
        Base::First if weight.alpha != 1.0 => {
            offsets.iter_mut().flat_map(|line| &mut line.0).for_each(|offset| *offset *= 1.0 - weight.alpha)
        }
        Base::First | Base::Setup => offsets.clear(),
    }
}

impl Applier<'_> {
    /// Blends all deforms. They follow what slots show, so the attachment keys go first.
    #[inline]
    pub fn blend_deforms(&mut self, mix: &Mix<'_>) {
        if !self.clip.deforms.is_empty() {
            dispatch!(Level::new(), simd => self.blend_each_deform(simd, mix));
        }
    }

    #[inline(always)]
    fn blend_each_deform<S: Simd>(&mut self, simd: S, mix: &Mix<'_>) {
        let Self { rig, outfit, clip, time, sampled, .. } = *self;
        for deform in &clip.deforms {
            for slot in deform.followers.slots.iter().map(|&slot| slot as usize) {
                if !deform.followers.follows(rig, outfit, self.slots, slot) {
                    continue;
                }
                let (weight, offsets) = (mix.weight(deform.strand), self.slots.deform_mut(slot));
                if time >= deform.start {
                    let [key, share] = deform.lanes;
                    deform.blend(
                        simd,
                        whole_number(sampled[key as usize]) as usize,
                        sampled[share as usize],
                        weight,
                        offsets,
                    );
                } else {
                    fade(weight, offsets);
                }
            }
        }
    }
}
