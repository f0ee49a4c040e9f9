//! The path that most frames take: one clip at full weight, which simply replaces what it keys.

use super::lanes::whole_number;
use super::{Applier, Base, Mix, Weight};

impl Applier<'_> {
    /// Applies every strand at full weight over the setup pose.
    #[inline]
    pub fn replace_all(&mut self) {
        let (clip, outfit) = (self.clip, self.outfit);
        let full = Weight { base: Base::Setup, alpha: 1.0, additive: false, fading: false };
        if self.time < 0.0 {
            return self.apply_all(full);
        }
        let (values, sampled) = (&mut *self.values, &self.sampled[..clip.targets.len()]);
        if outfit.frozen.is_empty() && !self.rig.rules.short_rotation {
            clip.targets.iter().zip(sampled).for_each(|(&target, &sample)| values[target as usize] = sample);
        } else {
            let short_rotations = if self.rig.rules.short_rotation { clip.rotation_count } else { 0 };
            for (lane, (&target, &sample)) in clip.targets.iter().zip(sampled).enumerate() {
                let value = &mut values[target as usize];
                *value = match () {
                    () if outfit.is_frozen(target as usize) => continue,
                    () if lane < short_rotations => *value + self.rig.wrap(sample - *value),
                    () => sample,
                };
            }
        }
        clip.overshooting.iter().for_each(|&target| values[target as usize] = values[target as usize].clamp(0.0, 1.0));
        for link in clip.attachments.iter().filter(|link| outfit.active_slots[link.target as usize]) {
            self.key_attachment(link.target as usize, Some(whole_number(self.sampled[link.lane as usize])));
        }
        for &strand in &clip.discrete {
            self.apply(&clip.strands[strand as usize], full);
        }
        self.blend_deforms(&Mix::even(full));
    }
}
