use crate::game::*;
use bevy::prelude::*;
use rachis::Signal;
use rachis_bevy::*;
use std::sync::mpsc::{Receiver, channel};

const SETS: [SpineSystems; 4] =
    [SpineSystems::BeforeApply, SpineSystems::UpdateLocal, SpineSystems::UpdateWorld, SpineSystems::UpdateComplete];

fn shift_root(spine: &mut Spine, by: f32) {
    spine.skeleton_mut().unwrap().edit_bone("root", |root| root.y += by).unwrap();
}

/// Has a system in each set tell where the root is in skeleton space, and then raise it by 1, 10, 100 and 1000.
fn raise_in_each_set(game: &mut Game) -> Receiver<f32> {
    let (sender, heights) = channel();
    for (set, by) in SETS.into_iter().zip([1.0, 10.0, 100.0, 1000.0]) {
        let sender = sender.clone();
        let raise = move |mut spine: Single<&mut Spine>| {
            sender.send(spine.skeleton().unwrap().bone("root").unwrap().world_position().y).unwrap();
            shift_root(&mut spine, by);
        };
        game.add_systems(PostUpdate, raise.in_set(set));
    }
    heights
}

#[test]
fn the_sets_run_in_order_after_the_games_update_even_while_paused() {
    for (preliminary, in_update_world) in [(true, 11.5), (false, 0.0)] {
        let mut game = Game::new();
        let gem = game.spawn_sample(GEM, "idle", Transform::from_xyz(0.0, 500.0, 0.0));
        if preliminary {
            game.entity(gem).insert(PreliminarySolve);
        }
        game.pause();
        game.add_systems(Update, |mut spine: Single<&mut Spine>| shift_root(&mut spine, 0.5));
        let (heights, before) = (raise_in_each_set(&mut game), game.positions(gem)[0][1]);
        game.update();
        assert_eq!(heights.try_iter().collect::<Vec<_>>(), [0.0, 0.0, in_update_world, 111.5]);
        assert!((game.positions(gem)[0][1] - before - 111.5).abs() < 1e-3, "the last edit causes no solve");
    }
}

#[test]
fn time_advances_before_the_first_set_and_animations_apply_after_it() {
    let mut game = Game::new();
    let pip = game.spawn_sample(PIP, "hop", ());
    game.run(20);
    let root_x = |spine: &Spine| spine.skeleton().unwrap().bone("root").unwrap().local().x;
    let (sender, seen) = channel();
    for set in [SpineSystems::BeforeApply, SpineSystems::UpdateLocal] {
        let sender = sender.clone();
        let look = move |spine: Single<&Spine>| {
            let time = spine.entry(spine.current(0).unwrap().unwrap()).unwrap().settings().track_time;
            sender.send((time as f32, root_x(&spine))).unwrap();
        };
        game.add_systems(PostUpdate, look.in_set(set));
    }
    let before = root_x(game.spine(pip));
    game.update();
    let (time, after) = (game.playing(pip, 0).1, root_x(game.spine(pip)));
    assert!(after > before);
    assert_eq!(seen.try_iter().collect::<Vec<_>>(), [(time, before), (time, after)]);
}

#[test]
fn a_preliminary_solve_does_not_advance_physics() {
    let mut game = Game::new();
    let spine = game.character(PIP).with_animation("hop");
    let plain = game.world_mut().spawn(spine.clone()).id();
    let solved_twice = game.spawn((spine, PreliminarySolve));
    game.run(30);
    assert_eq!(game.positions(plain), game.positions(solved_twice));
}

#[test]
fn listeners_survive_a_change_of_asset_are_not_cloned_and_go_with_the_entity() {
    let mut game = Game::new();
    let (gem, blob) = (game.spawn_sample(GEM, "idle", ()), game.load(BLOB));
    let (sender, fired) = channel();
    let signals = [Signal::BeforeApply, Signal::UpdateLocal, Signal::UpdateWorld, Signal::UpdateComplete];
    for (signal, sender) in signals.into_iter().zip(vec![sender; 4]) {
        game.spine(gem).on_signal(signal, move |_| sender.send(signal).unwrap());
    }
    game.entity(gem).clone_and_spawn();
    game.spine(gem).set_asset(blob);
    game.update();
    assert_eq!(fired.try_iter().collect::<Vec<_>>(), signals);
    game.entity(gem).despawn();
    assert_eq!(fired.try_recv(), Err(std::sync::mpsc::TryRecvError::Disconnected));
}
