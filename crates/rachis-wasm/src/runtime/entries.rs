//! Naming, reading and editing track entries.

use super::instance::Player;
use super::{choose, known, on_player};
use crate::call::Outcome;
use crate::reply::{Address, Reply};
use rachis::{Entry, EntryId, EntrySettings, MixCurve};

const CURVES: [MixCurve; 5] =
    [MixCurve::Linear, MixCurve::Smooth, MixCurve::SlowFast, MixCurve::FastSlow, MixCurve::Circle];

/// The first twelve fields.
fn numbers(it: &mut EntrySettings) -> [&mut f32; 12] {
    [
        &mut it.track_end,
        &mut it.delay,
        &mut it.animation_start,
        &mut it.animation_end,
        &mut it.time_scale,
        &mut it.alpha,
        &mut it.mix_duration,
        &mut it.mix_time,
        &mut it.event_threshold,
        &mut it.mix_attachment_threshold,
        &mut it.mix_draw_order_threshold,
        &mut it.alpha_attachment_threshold,
    ]
}

/// The next five.
fn flags(it: &mut EntrySettings) -> [&mut bool; 5] {
    [&mut it.looping, &mut it.reverse, &mut it.additive, &mut it.hold_previous, &mut it.shortest_rotation]
}

impl Player {
    /// Adds an entry's handle, track and animation to a reply. The empty animation is -1.
    pub fn name_entry(&mut self, id: EntryId, reply: &mut Reply) -> Outcome {
        let met = self.entries.iter().find(|&(_, &entry)| entry == id).map(|(handle, _)| handle);
        reply.index(met.unwrap_or_else(|| self.entries.insert(id))).index(known(self.instance.entry(id))?.track());
        reply.number(self.instance.entry_animation(id).map_or(-1.0, |animation| animation.id.index() as f64));
        Ok(())
    }

    fn entry(&self, handle: usize) -> Outcome<(EntryId, &Entry)> {
        let id = *known(self.entries.get(handle))?;
        Ok((id, known(self.instance.entry(id))?))
    }
}

/// Replies with its numbers, its flags, its track time and mix curve, and then what can only be read.
#[unsafe(no_mangle)]
extern "C" fn entry_get(instance: usize, entry: usize) -> Address {
    on_player(instance, &|player, _, reply| {
        let (_, entry) = player.entry(entry)?;
        let mut settings = *entry.settings();
        numbers(&mut settings).iter().for_each(|number| _ = reply.number(f64::from(**number)));
        flags(&mut settings).iter().for_each(|flag| _ = reply.index(usize::from(**flag)));
        reply.number(settings.track_time).index(settings.mix_curve as usize);
        reply.row(&[entry.mix(), entry.animation_time(), entry.is_complete().into(), entry.was_applied().into()]);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn entry_set(instance: usize, entry: usize, field: usize, value: f64) -> Address {
    on_player(instance, &|player, _, _| {
        let (id, entry) = player.entry(entry)?;
        let mut settings = *entry.settings();
        match field {
            0..12 => *numbers(&mut settings)[field] = value as f32,
            12..17 => *flags(&mut settings)[field - 12] = value != 0.0,
            17 => settings.track_time = value,
            _ => settings.mix_curve = choose(if field == 18 { &CURVES } else { &[] }, value as f32)?,
        }
        Ok(player.instance.edit_entry(id, |old| *old = settings)?)
    })
}

/// Replies with the entry that is queued after one (a step of 1) or that it fades in from (-1), if there is one.
#[unsafe(no_mangle)]
extern "C" fn entry_neighbour(instance: usize, entry: usize, step: isize) -> Address {
    on_player(instance, &|player, _, reply| {
        let (id, entry) = player.entry(entry)?;
        let Ok(current) = player.instance.current(entry.track()) else { return Ok(()) };
        let entries: Vec<EntryId> = player.instance.entries(entry.track())?.collect();
        let [own, current] = [Some(id), current].map(|id| entries.iter().position(|&entry| Some(entry) == id));
        // A track lists those that fade out, then the current entry, then the queue.
        let own = own.filter(|_| if step > 0 { own >= current } else { own <= current });
        let neighbour = own.and_then(|own| entries.get(own.wrapping_add_signed(step)));
        neighbour.map_or(Ok(()), |&neighbour| player.name_entry(neighbour, reply))
    })
}
