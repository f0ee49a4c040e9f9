//! Carries a character over to a new load of its asset. Everything is matched by name.

mod edits;

use crate::Spine;
use crate::commands::{composed_name, wear};
use rachis::{EntryId, Error, Instance, Resource, Result};

/// Copies the mix durations between animations that are still there.
pub(crate) fn carry_mixes(old: &Resource, new: &Resource) {
    _ = new.set_default_mix(old.default_mix());
    for (from, to) in old.animations().flat_map(|from| old.animations().map(move |to| (from, to))) {
        if let Some(seconds) = old.mix(from.id, to.id).ok().filter(|&seconds| seconds != old.default_mix()) {
            _ = new.set_mix(from.name, to.name, seconds);
        }
    }
}

/// Binds a character anew, with its look, its playback and its edits. Returns what the new load had no place for.
pub(crate) fn carry_on(spine: &mut Spine, resource: &Resource) -> Vec<Error> {
    let old = spine.instance.clone();
    spine.bind(resource);
    let new = &mut spine.instance;
    let mut outcomes = vec![carry_skin(&old, new, &spine.skin_parts), carry_look(&old, new)];
    for track in old.tracks().into_iter().flatten() {
        outcomes.push(carry_track(&old, new, track));
    }
    // Entries that fade out have been posed on the way, at other weights than now.
    new.skeleton_mut().into_iter().for_each(|skeleton| skeleton.set_to_setup_pose());
    outcomes.push(edits::carry_edits(&old, new));
    // The new entries pass all their earlier keys in their first frame. The game has heard of those already.
    new.apply();
    new.take_notices().for_each(drop);
    outcomes.into_iter().filter_map(Result::err).collect()
}

fn carry_skin(old: &Instance, new: &mut Instance, parts: &[String]) -> Result<()> {
    match old.skeleton()?.skin().map(|skin| skin.name()) {
        Some(name) if name == composed_name(parts) => wear(parts.to_vec())(new),
        Some(name) => wear(vec![name.to_owned()])(new),
        None => Ok(()),
    }
}

fn carry_look(old: &Instance, new: &mut Instance) -> Result<()> {
    let (from, to) = (old.skeleton()?, new.skeleton_mut()?);
    to.set_color(from.color())?;
    to.set_scale(from.scale())?;
    to.set_y_down(from.y_down());
    to.set_position(from.position())?;
    new.set_state_time_scale(old.state_time_scale()?)?;
    for slot in from.slots() {
        let material = old.slot_material(slot.id())?;
        if material != old.material() {
            new.set_slot_material(slot.name(), material.cloned())?;
        }
    }
    Ok(())
}

/// Carries the entries that fade out, the current one and the queue.
fn carry_track(old: &Instance, new: &mut Instance, track: usize) -> Result<()> {
    let (current, mut queued, mut outcome) = (old.current(track)?, false, Ok(()));
    for entry in old.entries(track)? {
        outcome = outcome.and(carry_entry(old, new, entry, queued));
        queued |= Some(entry) == current;
    }
    outcome
}

fn carry_entry(old: &Instance, new: &mut Instance, id: EntryId, queued: bool) -> Result<()> {
    let entry = old.entry(id).ok_or(Error::StaleEntry)?;
    let (track, mut settings, animation) = (entry.track(), *entry.settings(), old.entry_animation(id));
    if !queued && new.current(track)?.is_some() {
        // Only an entry that has shown is faded from.
        new.apply();
    }
    let carried = match (animation, queued) {
        (Some(animation), false) => new.set_animation(track, animation.name, settings.looping)?,
        (Some(animation), true) => new.add_animation(track, animation.name, settings.looping, 0.0)?,
        (None, false) => new.set_empty_animation(track, settings.mix_duration)?,
        (None, true) => new.add_empty_animation(track, settings.mix_duration, 0.0)?,
    };
    new.edit_entry(carried, |fresh| {
        // An entry that played to its animation's end still does, though that may have moved.
        if animation.is_some_and(|animation| animation.duration == settings.animation_end) {
            settings.animation_end = fresh.animation_end.max(settings.animation_start);
        }
        *fresh = settings;
    })
}
