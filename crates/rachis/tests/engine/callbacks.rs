//! Listeners, and commands given from inside them.

use crate::fixture::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rachis::NoticeKind::{self, *};
use rachis::{EntryId, Error, Instance, ListenerId, Resource, Signal};
use std::collections::HashMap;
use std::sync::{Arc, Mutex};

#[test]
fn a_start_listener_runs_inside_the_command_and_sees_the_finished_entry() {
    for resource in toys() {
        let (mut player, log) = (playing(&resource, "slide", true), Log::new());
        player.update(0.1).unwrap();
        let writer = log.clone();
        let listening = player.on_notice(move |player, notice| {
            let settings = player.entry(notice.entry).unwrap().settings();
            writer.push((notice.kind, notice.entry, settings.mix_duration, settings.track_end));
        });
        let entry = listening.and_then(|_| player.set_empty_animation(0, 0.75)).unwrap();
        assert_eq!(log.take().last(), Some(&(Start, entry, 0.75, 0.75)));
    }
}

#[test]
fn an_entrys_listener_hears_only_that_entry_and_before_the_states() {
    for resource in toys() {
        let mut player = playing(&resource, "lift", false);
        let (log, entry) = (log_notices(&mut player), player.set_animation(1, "wave", false).unwrap());
        let writer = log.clone();
        player.on_entry_notice(entry, move |_, notice| writer.push((notice.kind, "own".into()))).unwrap();
        run(&mut player, 1.0);
        assert_notices(&log, &[(Start, "wave"), (Complete, "lift"), (Complete, "own"), (Complete, "wave")]);
    }
}

/// Plays `lift` to its end, where `react` is called.
fn after_completion(resource: &Resource, react: impl Fn(&mut Instance) + Send + Sync + 'static) -> Instance {
    let mut player = resource.instantiate();
    let entry = player.set_animation(0, "lift", false).unwrap();
    player
        .on_entry_notice(entry, move |player, notice| {
            if notice.kind == Complete {
                react(player)
            }
        })
        .unwrap();
    run(&mut player, 1.0);
    player
}

#[test]
fn a_completion_listener_can_replace_and_queue_animations() {
    for resource in toys() {
        let mut player = after_completion(&resource, |player| {
            player.set_animation(0, "slide", false).and_then(|_| player.add_animation(0, "wave", true, 0.0)).unwrap();
        });
        let log = log_notices(&mut player);
        run(&mut player, 1.25);
        assert!(log.take().contains(&(Complete, "slide".into())));
        assert_near(position(&player, "hand"), [150.0, 10.0]);
    }
}

#[test]
fn a_binding_that_ends_in_a_listener_draws_none_of_its_geometry() {
    for resource in toys() {
        assert!(drawn(&after_completion(&resource, Instance::unbind)).indices().is_empty());
        let gem = sample("gem/gem");
        let expected = drawn(&gem.instantiate());
        let rebound = drawn(&after_completion(&resource, move |player| player.bind(&gem)));
        assert_eq!(
            (rebound.positions(), &rebound.batches()[0].texture),
            (expected.positions(), &expected.batches()[0].texture)
        );
    }
}

#[test]
fn a_listener_can_destroy_its_instance_by_replacing_it() {
    for resource in toys() {
        let log = Log::new();
        let writer = log.clone();
        let player = after_completion(&resource, move |player| {
            *player = rachis::Runtime::all().instance();
            writer.push(());
        });
        assert!(player.resource().is_none() && log.take().len() == 1 && !log.is_shared());
    }
}

#[test]
fn listeners_can_be_added_and_removed_during_dispatch() {
    for resource in toys() {
        let (mut player, log, ids) = (resource.instantiate(), Log::new(), Log::<ListenerId>::new());
        let note = |name: &'static str| {
            let log = log.clone();
            move |_: &mut Instance, _: &rachis::Notice| log.push(name)
        };
        let (doomed, added) = (ids.clone(), note("added"));
        let first = player.on_notice(move |player, _| {
            doomed.take().into_iter().for_each(|id| assert!(player.remove_listener(id)));
            player.on_notice(added.clone()).unwrap();
        });
        ids.push(first.unwrap());
        ids.push(player.on_notice(note("removed")).unwrap());
        player.on_notice(note("kept")).unwrap();
        (0..2).for_each(|track| _ = player.set_animation(track, "lift", true).unwrap());
        assert_eq!(log.take(), ["kept", "kept", "added"]);
    }
}

#[test]
fn an_entry_is_readable_while_it_is_disposed_and_stale_afterwards() {
    for resource in toys() {
        for end in [Instance::unbind, |player: &mut Instance| player.clear_tracks().unwrap()] {
            let (mut player, log) = (resource.instantiate(), Log::new());
            let (entry, writer) = (player.set_animation(0, "lift", true).unwrap(), log.clone());
            let listening = player.on_notice(move |player, notice| {
                writer.push((notice.kind, player.entry(notice.entry).map(|entry| entry.settings().track_time)));
            });
            listening.and_then(|_| player.update(0.25)).unwrap();
            end(&mut player);
            assert_eq!(log.take(), [(End, Some(0.25)), (Dispose, Some(0.25))]);
            assert!(player.entry(entry).is_none());
            assert_eq!(player.edit_entry(entry, |_| {}), Err(Error::StaleEntry));
        }
    }
}

#[test]
fn ten_rounds_complete_ten_times_and_old_handles_touch_nothing() {
    for resource in toys() {
        let (mut player, log, mut old) = (resource.instantiate(), Log::new(), Vec::new());
        for _ in 0..10 {
            player.clear_tracks().unwrap();
            let (entry, writer) = (player.set_animation(0, "lift", false).unwrap(), log.clone());
            player.on_entry_notice(entry, move |_, notice| writer.push(notice.kind)).unwrap();
            assert!(old.iter().all(|&old| player.edit_entry(old, |entry| entry.time_scale = 0.0).is_err()));
            run(&mut player, 2.0);
            old.push(entry);
        }
        assert_eq!(log.take().iter().filter(|&&kind| kind == Complete).count(), 10);
    }
}

/// Commands that listeners take one after another, and what became of every entry.
struct Script {
    resources: Vec<Resource>,
    commands: Mutex<Vec<[u8; 3]>>,
    made: Log<EntryId>,
    heard: Log<(EntryId, NoticeKind)>,
}

impl Script {
    fn listen(self: &Arc<Self>, player: &mut Instance) {
        let script = self.clone();
        let listening = player.on_notice(move |player, notice| {
            assert!(player.entry(notice.entry).is_some(), "{notice:?} is about a readable entry");
            script.heard.push((notice.entry, notice.kind));
            script.step(player);
        });
        listening.unwrap();
    }

    fn step(self: &Arc<Self>, player: &mut Instance) {
        let Some([command, choice, amount]) = self.commands.lock().unwrap().pop() else { return };
        let (track, seconds) = (usize::from(choice % 3), f32::from(amount % 8) / 8.0);
        let animation = ["slide", "lift", "swap", "stride"][usize::from(choice / 3 % 4)];
        match command % 12 {
            0..3 => self.made.push(player.set_animation(track, animation, amount > 127).unwrap()),
            3 | 4 => self.made.push(player.add_animation(track, animation, amount > 127, seconds - 0.25).unwrap()),
            5 => self.made.push(player.set_empty_animation(track, seconds).unwrap()),
            6 => self.made.push(player.add_empty_animation(track, seconds, 0.0).unwrap()),
            7 => player.clear_track(track).unwrap(),
            8 => player.update(seconds).unwrap(),
            9 if amount < 64 => self.rebind(player, &self.resources[usize::from(choice) % self.resources.len()]),
            10 => player.current(track).unwrap().into_iter().for_each(|entry| {
                player
                    .edit_entry(entry, |entry| (entry.reverse, entry.mix_duration) = (amount > 127, seconds))
                    .unwrap();
            }),
            _ => {}
        }
    }

    /// The old entries' last notices may come before the new binding has a listener, so no command runs meanwhile.
    fn rebind(self: &Arc<Self>, player: &mut Instance, resource: &Resource) {
        let commands = std::mem::take(&mut *self.commands.lock().unwrap());
        player.bind(resource);
        self.listen(player);
        *self.commands.lock().unwrap() = commands;
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn random_commands_from_listeners_lose_no_notice(commands in prop::collection::vec(any::<[u8; 3]>(), 0..300)) {
        static RESOURCES: std::sync::LazyLock<Vec<Resource>> = std::sync::LazyLock::new(|| toys().collect());
        RESOURCES.iter().for_each(|resource| resource.set_default_mix(0.3).unwrap());
        let mut player = RESOURCES[commands.len() % 5].instantiate();
        let script = Arc::new(Script { resources: RESOURCES.clone(), commands: commands.into(), made: Log::new(), heard: Log::new() });
        script.listen(&mut player);
        for signal in [Signal::BeforeApply, Signal::UpdateWorld] {
            let script = script.clone();
            player.on_signal(signal, move |player| script.step(player));
        }
        while !script.commands.lock().unwrap().is_empty() {
            player.update(0.2).unwrap();
            prop_assert!(drawn(&player).bounds().is_some());
        }
        player.unbind();

        let mut lives: HashMap<_, Vec<_>> = script.made.take().into_iter().map(|entry| (entry, Vec::new())).collect();
        script.heard.take().into_iter().for_each(|(entry, kind)| lives.get_mut(&entry).unwrap().push(kind));
        for life in lives.values() {
            let whole = match &life[..] {
                [Dispose] => true,
                [Start, between @ .., End, Dispose] => between.iter().all(|kind| matches!(kind, Interrupt | Complete | Event)),
                _ => false,
            };
            prop_assert!(whole, "{life:?}");
        }
    }
}
