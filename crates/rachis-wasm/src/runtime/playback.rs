//! Playback commands, and the notices that they leave.

use super::{Flag, on_player};
use crate::call::Input;
use crate::reply::{Address, Reply};
use rachis::{Error, NoticeKind};

/// Sets or queues an animation, or without a name the empty one, which fades for `mix` seconds. Replies with the entry.
#[unsafe(no_mangle)]
extern "C" fn play(
    instance: usize,
    track: usize,
    name: Input,
    repeats: Flag,
    mix: f32,
    queues: Flag,
    delay: f32,
) -> Address {
    on_player(instance, &|player, inputs, reply| {
        let instance = &mut player.instance;
        let entry = match (inputs.optional_text(name), queues.is_set()) {
            (Some(name), false) => instance.set_animation(track, name, repeats.is_set()),
            (Some(name), true) => instance.add_animation(track, name, repeats.is_set(), delay),
            (None, false) => instance.set_empty_animation(track, mix),
            (None, true) => instance.add_empty_animation(track, mix, delay),
        }?;
        player.name_entry(entry, reply)
    })
}

#[unsafe(no_mangle)]
extern "C" fn set_empty_animations(instance: usize, mix: f32) -> Address {
    on_player(instance, &|player, _, _| Ok(player.instance.set_empty_animations(mix)?))
}

#[unsafe(no_mangle)]
extern "C" fn clear_track(instance: usize, track: usize) -> Address {
    on_player(instance, &|player, _, _| Ok(player.instance.clear_track(track)?))
}

#[unsafe(no_mangle)]
extern "C" fn clear_tracks(instance: usize) -> Address {
    on_player(instance, &|player, _, _| Ok(player.instance.clear_tracks()?))
}

/// Replies with a track's current entry, if it has one.
#[unsafe(no_mangle)]
extern "C" fn current_entry(instance: usize, track: usize) -> Address {
    on_player(instance, &|player, _, reply| match player.instance.current(track) {
        Ok(Some(entry)) => player.name_entry(entry, reply),
        Err(error @ Error::Unbound) => Err(error.into()),
        _ => Ok(()),
    })
}

/// Replies with the number of each track that has entries.
#[unsafe(no_mangle)]
extern "C" fn tracks(instance: usize) -> Address {
    on_player(instance, &|player, _, reply| {
        player.instance.tracks()?.fold(reply, Reply::index);
        Ok(())
    })
}

/// Finishes the notice before, and replies with the next, if any: its kind, its entry, and for an event its values.
#[unsafe(no_mangle)]
extern "C" fn next_notice(instance: usize) -> Address {
    on_player(instance, &|player, _, reply| {
        if let Some(delivered) = player.delivering.take() {
            player.instance.finish_notice(&delivered);
            player.entries.retain(|_, entry| delivered.kind != NoticeKind::Dispose || *entry != delivered.entry);
        }
        let Some(notice) = player.instance.next_notice() else { return Ok(()) };
        player.name_entry(notice.entry, reply.index(notice.kind as usize))?;
        if let Some(event) = notice.event() {
            reply.text(event.name).number(event.int.into());
            reply.row(&[event.time, event.float, event.volume, event.balance]).text(event.string);
        }
        player.delivering = Some(notice);
        Ok(())
    })
}
