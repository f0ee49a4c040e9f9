//! The path that most frames take: one clip at full weight, which simply replaces what it keys.

use super::clip::{Clip, Kind, Link};
use super::pieces::Pieces;
use super::{Applier, Base, Weight};
use crate::pose::Mark;
use crate::rig::Rig;

/// Works out the shortest way to apply the clip at full weight. Where two strands key one number, the later wins.
pub(super) fn plan_replacing(rig: &Rig, pieces: &Pieces, clip: &mut Clip) {
    let mut taken = vec![false; rig.layout.rows * 8];
    for (index, strand) in clip.strands.iter().enumerate().rev() {
        if let Kind::Attachment { slot } = strand.kind {
            clip.attachments.push(Link { target: slot, ..clip.links[strand.links.start as usize] });
            continue;
        } else if matches!(strand.kind, Kind::Deform(_) | Kind::Sequence(_) | Kind::DrawOrder(_)) {
            clip.discrete.push(index as u32);
            continue;
        }
        for position in strand.links.clone() {
            let link = clip.links[position as usize];
            if std::mem::replace(&mut taken[link.target as usize], true) {
                continue;
            }
            match strand.kind {
                Kind::Rotate { .. } if rig.rules.short_rotation => clip.short_rotations.push(link),
                _ => clip.targets[link.lane as usize] = link.target,
            }
            let leaves_range =
                || pieces.lane(position as usize).iter().any(|piece| !(0.0..=1.0).contains(&piece.value));
            if matches!(strand.kind, Kind::Color) && leaves_range() {
                clip.overshooting.push(link.target);
            }
        }
    }
    clip.attachments.reverse();
    clip.discrete.reverse();
}

impl Applier<'_> {
    /// Applies every strand at full weight over the setup pose.
    pub fn replace_all(&mut self) {
        let (clip, outfit) = (self.clip, self.outfit);
        let full = Weight { base: Base::Setup, alpha: 1.0, additive: false, fading: false };
        if self.time < 0.0 {
            return clip.strands.iter().for_each(|strand| self.apply_any(strand, full));
        }
        let lanes = clip.targets.iter().zip(self.sampled);
        if outfit.frozen.is_empty() {
            lanes.for_each(|(&target, &sample)| {
                self.values.get_mut(target as usize).into_iter().for_each(|value| *value = sample)
            });
        } else {
            for (&target, &sample) in lanes.filter(|(target, _)| outfit.frozen.get(**target as usize) == Some(&false)) {
                self.values[target as usize] = sample;
            }
        }
        for link in clip.short_rotations.iter().filter(|link| !outfit.is_frozen(link.target as usize)) {
            let rotation = &mut self.values[link.target as usize];
            *rotation += self.rig.wrap(self.sampled[link.lane as usize] - *rotation);
        }
        for &target in &clip.overshooting {
            self.values[target as usize] = self.values[target as usize].clamp(0.0, 1.0);
        }
        for link in clip.attachments.iter().filter(|link| outfit.active_slots[link.target as usize]) {
            self.show(link.target as usize, Some(self.sampled[link.lane as usize] as i32 as u32));
            self.slots.states[link.target as usize].mark = Mark::Keyed;
        }
        for &strand in &clip.discrete {
            self.apply_discrete(&clip.strands[strand as usize], full);
        }
    }
}
