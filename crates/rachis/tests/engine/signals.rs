//! The four pose signals.

use crate::fixture::*;
use rachis::Signal::{self, *};
use rachis::{Instance, glam::Vec2};

/// Logs each signal with the track time, and the arm's local and world x.
fn log_signals(player: &mut Instance, signals: &[Signal]) -> Log<(Signal, f64, f32, f32)> {
    let log = Log::new();
    for &signal in signals {
        let log = log.clone();
        player.on_signal(signal, move |player| {
            let time = player.current(0).unwrap().map_or(0.0, |id| player.entry(id).unwrap().settings().track_time);
            let arm = player.skeleton().unwrap().bone("arm").unwrap();
            log.push((signal, time, arm.local().x, arm.world_position().x));
        });
    }
    log
}

#[test]
fn signals_fire_in_order_at_their_stages_even_when_paused() {
    for resource in toys() {
        let mut player = playing(&resource, "slide", false);
        let log = log_signals(&mut player, &[UpdateComplete, UpdateWorld, UpdateLocal, BeforeApply]);
        player.update(0.5).unwrap();
        let stages = [
            (BeforeApply, 0.5, 100.0, 100.0),
            (UpdateLocal, 0.5, 150.0, 100.0),
            (UpdateWorld, 0.5, 150.0, 150.0),
            (UpdateComplete, 0.5, 150.0, 150.0),
        ];
        assert_eq!(log.take(), stages);
        player.set_time_scale(0.0).unwrap();
        player.update(0.5).unwrap();
        assert_eq!(log.take(), stages.map(|stage| (stage.0, 0.5, 150.0, 150.0)));
    }
}

#[test]
fn the_preliminary_solve_holds_physics_and_the_final_one_steps_it_once() {
    let [mut plain, mut listened] = [(); 2].map(|()| playing(&springy(), "lift", false));
    let preliminary = Log::new();
    let log = preliminary.clone();
    listened.on_signal(UpdateWorld, move |player| log.push(position(player, "hand") - position(player, "arm")));
    let mut offsets = vec![Vec2::new(50.0, 0.0)];
    for _ in 0..12 {
        [&mut plain, &mut listened].into_iter().for_each(|player| run(player, 1.0 / 16.0));
        assert_eq!(position(&plain, "hand"), position(&listened, "hand"));
        offsets.push(position(&plain, "hand") - position(&plain, "arm"));
    }
    assert!(offsets.iter().any(|offset| offset.y < -0.5), "the hand lags");
    preliminary.take().into_iter().zip(offsets).for_each(|(held, before)| assert_near(held, before));
}

#[test]
fn edits_are_solved_unless_made_after_the_final_solve() {
    for resource in toys() {
        for (signal, expected_y) in [(UpdateLocal, 37.0), (UpdateWorld, 37.0), (UpdateComplete, 7.0)] {
            let mut player = playing(&resource, "slide", false);
            player.skeleton_mut().unwrap().set_position([5.0, 7.0]).unwrap();
            player.on_signal(signal, |player| {
                player.skeleton_mut().unwrap().edit_bone("arm", |arm| arm.y = 30.0).unwrap()
            });
            player.update(0.5).unwrap();
            assert_near(position(&player, "hand"), [205.0, expected_y]);
        }
    }
}

#[test]
fn signals_survive_rebinding_skip_clones_and_go_with_the_instance() {
    for (resource, other) in toys().zip(toys().skip(3).chain(toys())) {
        let mut player = resource.instantiate();
        let log = log_signals(&mut player, &[UpdateLocal]);
        player.bind(&other);
        player.update(0.1).unwrap();
        player.clone().update(0.1).unwrap();
        assert_eq!(log.take().len(), 1);
        drop(player);
        assert!(!log.is_shared());
    }
}
