//! What a rig shows and moves under one choice of skins.

use super::export::{ConstraintKind, SkinData};
use super::layout::{Channel, Layout};
use super::{NONE, Rig};

/// The attachments, bones and constraints that a list of skins makes available.
#[derive(Debug)]
pub(crate) struct Outfit {
    /// For each placeholder, the attachment of the chosen skins, or [`NONE`].
    own: Vec<u32>,
    /// The same, falling back to the default skin.
    shown: Vec<u32>,
    /// The attachments of the default skin.
    default: std::ops::Range<u32>,
    pub active_bones: Vec<bool>,
    /// For each slot, whether its bone is active.
    pub active_slots: Vec<bool>,
    /// The constraints that are solved, in order.
    pub solved_constraints: Vec<u32>,
    /// For each number of a pose, whether animations must leave it alone. Empty if everything is active.
    pub frozen: Vec<bool>,
}

impl Outfit {
    /// Later skins win.
    pub fn new(rig: &Rig, skins: &[u32]) -> Self {
        let export = &rig.export;
        let skins = || skins.iter().map(|&skin| &export.skins[skin as usize]);
        let default = export.skins.iter().rfind(|skin| &export.text[skin.name] == "default");
        let own = attachments(rig, skins());
        let shown = attachments(rig, default.into_iter().chain(skins()));

        let mut listed = vec![false; export.bones.len()];
        for &bone in skins().flat_map(|skin| &export.indices[skin.bones]) {
            listed[bone as usize] = true;
        }
        for (index, bone) in export.bones.iter().enumerate().rev() {
            if let Some(parent) = bone.parent {
                listed[parent as usize] |= listed[index];
            }
        }
        let active_bones: Vec<bool> =
            export.bones.iter().zip(listed).map(|(bone, listed)| listed || !bone.skin_required).collect();
        let active_slots = export.slots.iter().map(|slot| active_bones[slot.bone as usize]).collect();

        let mut outfit = Self {
            own,
            shown,
            default: default.map_or(0..0, |skin| skin.attachments.clone()),
            active_bones,
            active_slots,
            solved_constraints: Vec::new(),
            frozen: Vec::new(),
        };
        outfit.choose_constraints(rig, skins().flat_map(|skin| &export.indices[skin.constraints]));
        outfit.freeze_inactive(rig);
        outfit
    }

    /// Each turn goes to the first constraint that asks for it; a turn past the last is never reached.
    fn choose_constraints<'a>(&mut self, rig: &Rig, listed: impl Iterator<Item = &'a u32>) {
        let export = &rig.export;
        let mut allowed: Vec<bool> = export.constraints.iter().map(|constraint| !constraint.skin_required).collect();
        listed.for_each(|&constraint| allowed[constraint as usize] = true);
        let mut turns = vec![NONE; export.constraints.len()];
        for (index, constraint) in export.constraints.iter().enumerate().rev() {
            if let Some(turn) = turns.get_mut(constraint.order as usize) {
                *turn = index as u32;
            }
        }
        turns.retain(|&index| {
            let Some(constraint) = export.constraints.get(index as usize) else { return false };
            let source = match &constraint.kind {
                ConstraintKind::Ik(data) => Some(data.target),
                ConstraintKind::Transform(data) => Some(data.source),
                ConstraintKind::Path(data) => Some(export.slots[data.slot as usize].bone),
                ConstraintKind::Physics(_) => export.indices[constraint.bones].first().copied(),
                ConstraintKind::Slider(_) => None,
            };
            allowed[index as usize] && source.is_none_or(|bone| self.active_bones[bone as usize])
        });
        self.solved_constraints = turns;
    }

    fn freeze_inactive(&mut self, rig: &Rig) {
        if !self.active_bones.contains(&false) && self.solved_constraints.len() == rig.export.constraints.len() {
            return;
        }
        let mut rows = vec![[true; 8]; rig.layout.rows];
        for (bone, &active) in self.active_bones.iter().enumerate() {
            let values = &mut rows.as_flattened_mut()[Layout::bone_value(bone, Channel::X)..];
            values.iter_mut().step_by(8).take(8).for_each(|frozen| *frozen = !active);
        }
        for (row, &active) in rows[rig.layout.slots..].iter_mut().zip(&self.active_slots) {
            *row = [!active; 8];
        }
        for &constraint in &self.solved_constraints {
            rows[rig.layout.constraints + constraint as usize] = [false; 8];
        }
        self.frozen = rows.into_flattened();
    }

    /// The attachment that the chosen skins file under a placeholder, or [`NONE`].
    pub fn own(&self, placeholder: u32) -> u32 {
        self.own.get(placeholder as usize).copied().unwrap_or(NONE)
    }

    /// Whether an attachment is in the chosen skins or the default one.
    pub fn offers(&self, rig: &Rig, attachment: u32) -> bool {
        self.default.contains(&attachment)
            || self.own(rig.placeholders.of_attachment[attachment as usize]) == attachment
    }

    /// The attachment that a placeholder shows, or [`NONE`].
    #[inline]
    pub fn shown(&self, placeholder: u32) -> u32 {
        self.shown.get(placeholder as usize).copied().unwrap_or(NONE)
    }

    /// Whether the number at this position in a pose belongs to something inactive.
    #[inline]
    pub fn is_frozen(&self, value: usize) -> bool {
        self.frozen.get(value).is_some_and(|&frozen| frozen)
    }
}

fn attachments<'a>(rig: &Rig, skins: impl Iterator<Item = &'a SkinData>) -> Vec<u32> {
    let mut table = vec![NONE; rig.placeholders.count()];
    for attachment in skins.flat_map(|skin| skin.attachments.clone()) {
        table[rig.placeholders.of_attachment[attachment as usize] as usize] = attachment;
    }
    table
}
