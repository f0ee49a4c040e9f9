//! Bad input gives an error and changes nothing.

use crate::fixture::*;
use rachis::glam::Affine2;
use rachis::{Error, RootAxes};

#[test]
fn bad_calls_fail_and_change_nothing() {
    const NAN: f32 = f32::NAN;
    for (resource, other) in toys().zip(toys()) {
        let mut player = playing(&resource, "slide", true);
        run(&mut player, 0.25);
        let (entry, mut untouched) = (player.current(0).unwrap().unwrap(), player.clone());
        let (stranger, log) = (playing(&other, "lift", true), log_notices(&mut player));
        let foreign = stranger.skeleton().unwrap();
        let calls: [Call<'_>; _] = [
            &|player| player.update(NAN),
            &|player| player.update(-0.1),
            &|player| player.update_off_screen(f32::INFINITY),
            &|player| player.set_time_scale(-1.0),
            &|player| player.set_state_time_scale(NAN),
            &|player| player.set_animation(usize::MAX, "lift", true).map(drop),
            &|player| player.set_animation(0, "missing", true).map(drop),
            &|player| player.set_animation(0, other.animation("lift")?.id, true).map(drop),
            &|player| player.add_animation(0, "lift", true, NAN).map(drop),
            &|player| player.set_empty_animation(0, -1.0).map(drop),
            &|player| player.clear_track(1 << 20),
            &|player| player.edit_entry(entry, |entry| (entry.alpha, entry.time_scale) = (0.5, -1.0)),
            &|player| player.edit_entry(stranger.current(0)?.unwrap(), |entry| entry.alpha = 0.5),
            &|player| player.move_host(Affine2::NAN),
            &|player| player.set_root_motion("missing", RootAxes::X),
            &|player| player.set_marker(foreign.slot("held").unwrap().id(), true),
            &|player| player.skeleton_mut()?.set_skin(other.skin("giant")?),
            &|player| player.skeleton_mut()?.set_attachment("held", "missing"),
            &|player| player.skeleton_mut()?.set_color([0.5, NAN, 1.0, 1.0]),
            &|player| player.skeleton_mut()?.set_position([NAN, 0.0]),
            &|player| player.skeleton_mut()?.edit_bone("hand", |hand| (hand.x, hand.y) = (9.0, NAN)),
            &|player| player.skeleton_mut()?.move_bone_to(foreign.bone("hand").unwrap().id(), [1.0, 1.0]),
            &|_| resource.set_default_mix(NAN),
        ];
        for (number, call) in calls.iter().enumerate() {
            assert!(call(&mut player).is_err(), "call {number}");
        }
        [&mut player, &mut untouched].into_iter().for_each(|player| run(player, 0.125));
        assert_same_geometry(&drawn(&player), &drawn(&untouched));
        assert_notices(&log, &[]);
    }
}

#[test]
fn a_wrong_name_lists_the_nearest_first() {
    let error = toy("4.2.43").instantiate().set_animation(0, "strid", true).unwrap_err();
    assert!(matches!(&error, Error::NotFound { nearest, .. } if nearest[0] == "stride"), "{error}");
}
