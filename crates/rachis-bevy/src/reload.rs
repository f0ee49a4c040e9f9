//! Carries a character over to a new load of its asset. Everything is matched by name.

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

/// Binds a character anew, with its look and its playback. Returns what the new load had no place for.
pub(crate) fn carry_on(spine: &mut Spine, resource: &Resource) -> Vec<Error> {
    let old = spine.instance.clone();
    spine.bind(resource);
    let new = &mut spine.instance;
    let mut outcomes = vec![carry_skin(&old, new, &spine.skin_parts), carry_look(&old, new)];
    for track in old.tracks().into_iter().flatten() {
        outcomes.push(carry_track(&old, new, track));
    }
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

/// Carries the current entry and the queue. A crossfade in progress is cut short.
fn carry_track(old: &Instance, new: &mut Instance, track: usize) -> Result<()> {
    let current = old.current(track)?;
    old.entries(track)?.skip_while(|&entry| Some(entry) != current).try_for_each(|entry| carry_entry(old, new, entry))
}

fn carry_entry(old: &Instance, new: &mut Instance, id: EntryId) -> Result<()> {
    let entry = old.entry(id).ok_or(Error::StaleEntry)?;
    let (mut settings, animation) = (*entry.settings(), old.entry_animation(id));
    let carried = match animation {
        Some(animation) => new.add_animation(entry.track(), animation.name, settings.looping, 0.0)?,
        None => new.add_empty_animation(entry.track(), settings.mix_duration, 0.0)?,
    };
    new.edit_entry(carried, |fresh| {
        // An entry that played to its animation's end still does, though that may have moved.
        if animation.is_some_and(|animation| animation.duration == settings.animation_end) {
            settings.animation_end = fresh.animation_end.max(settings.animation_start);
        }
        *fresh = settings;
    })
}
