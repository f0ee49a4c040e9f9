//! Carries over what a game has changed in a pose. All else comes from the new load, so that edits to the file show.

use rachis::{BonePose, Instance, Result, Skeleton};
use std::mem::discriminant;

/// An edit is whatever differs from the setup pose under the same animations. One that has lost its place is dropped.
pub(super) fn carry_edits(old: &Instance, new: &mut Instance) -> Result<()> {
    let mut unedited = old.clone();
    unedited.skeleton_mut()?.set_to_setup_pose();
    unedited.apply();
    // Sliders show in a slot's values only once it has been solved.
    unedited.solve_preliminary();
    let (unedited, old, new) = (unedited.skeleton()?, old.skeleton()?, new.skeleton_mut()?);
    carry_bones(unedited, old, new);
    carry_slots(unedited, old, new);
    carry_constraints(unedited, old, new);
    Ok(())
}

fn carry_bones(unedited: &Skeleton, old: &Skeleton, new: &mut Skeleton) {
    for (unedited, bone) in unedited.bones().zip(old.bones()).filter(|(a, b)| a.local() != b.local()) {
        let (mut unedited, mut edited) = (unedited.local(), bone.local());
        _ = new.edit_bone(bone.name(), |pose| {
            carry(&unedited.inherit, &edited.inherit, &mut pose.inherit);
            for ((unedited, edited), new) in numbers(&mut unedited).zip(numbers(&mut edited)).zip(numbers(pose)) {
                carry(unedited, edited, new);
            }
        });
    }
}

fn numbers(pose: &mut BonePose) -> impl Iterator<Item = &mut f32> {
    let BonePose { x, y, rotation, scale_x, scale_y, shear_x, shear_y, inherit: _ } = pose;
    [x, y, rotation, scale_x, scale_y, shear_x, shear_y].into_iter()
}

fn carry_slots(unedited: &Skeleton, old: &Skeleton, new: &mut Skeleton) {
    for (unedited, slot) in unedited.slots().zip(old.slots()) {
        if slot.color() != unedited.color() {
            _ = new.set_slot_color(slot.name(), slot.color());
        }
        if slot.dark_color() != unedited.dark_color() {
            _ = new.set_slot_dark_color(slot.name(), slot.dark_color());
        }
        _ = match [unedited, slot].map(|slot| slot.attachment().map(|attachment| attachment.placeholder())) {
            [unedited, shown] if unedited == shown => Ok(()),
            [_, Some(shown)] => new.set_attachment(slot.name(), shown),
            [_, None] => new.hide_slot(slot.name()),
        };
    }
}

fn carry_constraints(unedited: &Skeleton, old: &Skeleton, new: &mut Skeleton) {
    for (unedited, constraint) in unedited.constraints().zip(old.constraints()) {
        // Kinds can share a name.
        let same = |other: &rachis::Constraint| {
            other.name() == constraint.name()
                && discriminant(&other.data().kind) == discriminant(&constraint.data().kind)
        };
        let Some((id, mut numbers)) = new.constraints().find(same).map(|new| (new.id(), new.numbers())) else {
            continue;
        };
        for ((unedited, edited), new) in unedited.numbers().iter().zip(&constraint.numbers()).zip(&mut numbers) {
            carry(unedited, edited, new);
        }
        _ = new.set_constraint_numbers(id, numbers);
    }
}

fn carry<T: Copy + PartialEq>(unedited: &T, edited: &T, new: &mut T) {
    if edited != unedited {
        *new = *edited;
    }
}
