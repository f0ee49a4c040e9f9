//! Root motion. The toy's `stride` moves its root by (60, 8) a second, and `sprint` by (120, 0).

use crate::fixture::*;
use rachis::glam::Vec2;
use rachis::{EntrySettings, Instance, Resource, RootAxes};

fn striding(resource: &Resource, edit: impl FnOnce(&mut EntrySettings)) -> Instance {
    let mut player = resource.instantiate();
    player.set_root_motion("root", RootAxes::Both).unwrap();
    player.set_animation(0, "stride", true).and_then(|entry| player.edit_entry(entry, edit)).unwrap();
    player
}

fn travel(player: &mut Instance, frames: u32, step: f32) -> Vec2 {
    (0..frames).map(|_| player.update(step).map(|()| player.root_motion()).unwrap()).sum()
}

#[test]
fn every_frame_of_a_loop_moves_evenly_and_the_root_stays_put() {
    for resource in toys() {
        for (reverse, direction) in [(false, 1.0), (true, -1.0)] {
            let mut player = striding(&resource, |entry| entry.reverse = reverse);
            for step in [0.3, 0.3, 0.4, 0.7, 0.5, 3.25, 0.0] {
                assert_near(travel(&mut player, 1, step), Vec2::new(60.0, 8.0) * step * direction);
                assert_eq!(position(&player, "root"), Vec2::ZERO);
            }
        }
    }
}

#[test]
fn a_loop_over_part_of_an_animation_moves_by_that_part() {
    for resource in toys() {
        let mut player = striding(&resource, |entry| (entry.animation_start, entry.animation_end) = (0.25, 0.5));
        assert_near(travel(&mut player, 10, 0.1), [60.0, 8.0]);
    }
}

#[test]
fn queued_hops_add_up_exactly() {
    for name in ["pip/pip-3.8", "pip/pip", "pip/pip-4.3"] {
        let mut player = playing(&sample(name), "hop", false);
        player.add_animation(0, "hop", false, 0.0).unwrap();
        player.set_root_motion("root", RootAxes::X).unwrap();
        assert_near(travel(&mut player, 100, 0.023), [320.0, 0.0]);
    }
}

#[test]
fn a_crossfade_mixes_the_speeds() {
    for resource in toys() {
        resource.set_default_mix(0.5).unwrap();
        let mut player = striding(&resource, |_| {});
        travel(&mut player, 7, 0.125);
        player.set_animation(0, "sprint", true).unwrap();
        for speed in [75.0, 90.0, 105.0, 120.0, 120.0] {
            assert!((travel(&mut player, 1, 0.125).x * 8.0 - speed).abs() < 1e-2, "{speed}");
        }
        player.set_animation(0, "wave", true).unwrap();
        for speed in [90.0, 60.0, 30.0, 0.0, 0.0] {
            assert!((travel(&mut player, 1, 0.125).x * 8.0 - speed).abs() < 1e-2, "{speed}");
        }
    }
}

#[test]
fn higher_tracks_replace_or_add_only_if_they_key_the_root() {
    for resource in toys() {
        for (animation, additive, speed) in [("wave", false, 60.0), ("sprint", false, 90.0), ("sprint", true, 120.0)] {
            let mut player = striding(&resource, |_| {});
            let entry = player.set_animation(1, animation, true).unwrap();
            player.edit_entry(entry, |entry| (entry.alpha, entry.additive) = (0.5, additive)).unwrap();
            assert!((travel(&mut player, 4, 0.25).x - speed).abs() < 1e-2, "{animation}, additive: {additive}");
        }
    }
}

#[test]
fn seeking_moves_nothing() {
    for resource in toys() {
        let mut player = striding(&resource, |entry| entry.track_time = 0.5);
        assert_near(travel(&mut player, 1, 0.25), [15.0, 2.0]);
        player.edit_entry(player.current(0).unwrap().unwrap(), |entry| entry.track_time = 0.125).unwrap();
        assert_near(travel(&mut player, 1, 0.25), [15.0, 2.0]);
    }
}

#[test]
fn it_is_in_skeleton_space_and_goes_on_off_screen() {
    for resource in toys() {
        let mut player = striding(&resource, |_| {});
        player.skeleton_mut().unwrap().set_scale([-2.0, 1.0]).unwrap();
        player.skeleton_mut().unwrap().set_y_down(true);
        player.update_off_screen(0.5).unwrap();
        assert_near(player.root_motion(), [-60.0, -4.0]);
    }
}

#[test]
fn an_axis_that_is_not_taken_stays_in_the_pose() {
    for resource in toys() {
        let mut player = playing(&resource, "stride", true);
        player.set_root_motion("root", RootAxes::X).unwrap();
        assert_near(travel(&mut player, 1, 0.5), [30.0, 0.0]);
        assert_near(position(&player, "root"), [0.0, 4.0]);
        player.clear_root_motion();
        assert_near(travel(&mut player, 1, 0.25), [0.0, 0.0]);
        assert_near(position(&player, "root"), [45.0, 6.0]);
    }
}
