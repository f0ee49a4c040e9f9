//! Works out, for each strand of each entry, what it is mixed with and whether it keeps its weight while fading.
//!
//! A strand that the next entry also keys is held: fading it as well would let the pose dip toward the setup pose.

use super::{Entry, Playback};
use crate::rig::{Crossfade, NONE, Rig};
use crate::timeline::{Base, Clip, Clips, Hold, Kind, Strand, property_count, whole_order_property};

impl Playback {
    /// `owners` is scratch memory.
    pub(super) fn refresh_holds(&mut self, rig: &Rig, clips: &Clips, owners: &mut Vec<u32>) {
        self.holds_stale = false;
        owners.clear();
        owners.resize(property_count(rig), NONE);
        for track in &mut self.tracks {
            for position in 0..=track.current {
                let [entry, later @ ..] = &mut track.entries[position..=track.current] else { continue };
                let clip = clips.get(rig, entry.animation);
                let mut holds = std::mem::take(&mut entry.memory.holds);
                holds.resize(clip.strands.len(), Hold::default());
                let mut chain = Chain { rig, clips, clip, entry, later, owners };
                for (strand, hold) in clip.strands.iter().zip(&mut holds) {
                    *hold = match rig.rules.crossfade {
                        // An additive entry that is fading out claims nothing.
                        Crossfade::BlendModes if chain.entry.settings.additive && !chain.later.is_empty() => break,
                        Crossfade::BlendModes => chain.by_blend_modes(strand),
                        Crossfade::ComputedHolds => chain.computed(strand, *hold),
                    };
                }
                entry.memory.holds = holds;
            }
        }
    }
}

/// An entry and those that fade in over it.
struct Chain<'a> {
    rig: &'a Rig,
    clips: &'a Clips,
    clip: &'a Clip,
    entry: &'a Entry,
    later: &'a [Entry],
    /// For each property, the track that keyed it first.
    owners: &'a mut [u32],
}

impl Chain<'_> {
    fn by_blend_modes(&mut self, strand: &Strand) -> Hold {
        let first = self.claim(strand).0;
        let base = if first { Base::Setup } else { Base::Current };
        let keys = |entry: &Entry| self.keys(entry, strand);
        match self.later.first() {
            Some(next) if next.settings.hold_previous => Hold::new(base, true, 0),
            Some(next) if first && !strand.instant && keys(next) => Hold::new(base, true, self.release(keys)),
            _ => Hold::new(base, false, 0),
        }
    }

    fn computed(&mut self, strand: &Strand, old: Hold) -> Hold {
        let mut owner = self.claim(strand).1;
        if matches!(&strand.kind, Kind::DrawOrder(order) if order.is_folder()) {
            let whole = self.owners[whole_order_property(self.rig) as usize];
            owner = if whole == NONE { owner } else { owner.min(whole) };
        }
        let base = match owner {
            NONE => Base::Setup,
            owner if owner == self.entry.track => Base::First,
            _ => Base::Current,
        };
        let adds = |entry: &Entry| entry.settings.additive && strand.adds_without_holds;
        if adds(self.entry) {
            return Hold::new(base, false, 0);
        }
        let replaces = |entry: &Entry| !adds(entry) && self.keys(entry, strand);
        let held = !strand.instant && self.later.first().is_some_and(replaces);
        Hold::new(
            base,
            if self.entry.keeps_holds { old.is_held() } else { held },
            if held { self.release(replaces) } else { 0 },
        )
    }

    /// Claims a strand's properties for this track. Gives whether any was free, and the lowest earlier owner.
    fn claim(&mut self, strand: &Strand) -> (bool, u32) {
        let (mut any_free, mut lowest) = (false, NONE);
        for &property in self.clip.properties(strand) {
            let owner = &mut self.owners[property as usize];
            (any_free, lowest) = (any_free || *owner == NONE, lowest.min(*owner));
            *owner = self.entry.track.min(*owner);
        }
        (any_free, lowest)
    }

    fn keys(&self, entry: &Entry, strand: &Strand) -> bool {
        self.clips.get(self.rig, entry.animation).keys_any(self.clip.properties(strand))
    }

    fn release(&self, keeps: impl Fn(&Entry) -> bool) -> u16 {
        let Some(position) = self.later.iter().position(|entry| !keeps(entry)) else { return 0 };
        // A cut after a crossfade releases at once; a held strand would otherwise stay posed for good.
        let fades = self.later[position].settings.mix_duration > 0.0 || self.later[0].settings.mix_duration > 0.0;
        if fades { u16::try_from(position + 1).unwrap_or(0) } else { 0 }
    }
}
