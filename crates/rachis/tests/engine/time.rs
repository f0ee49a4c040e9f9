//! Tracks, queues, crossfades and the three time scales.

use crate::fixture::*;
use rachis::NoticeKind::*;

#[test]
fn higher_tracks_layer_over_lower_ones() {
    for resource in toys() {
        let mut player = playing(&resource, "slide", false);
        player.set_animation(1, "wave", false).unwrap();
        let lift = player.set_animation(2, "lift", false).unwrap();
        player.edit_entry(lift, |entry| entry.alpha = 0.25).unwrap();
        run(&mut player, 1.0);
        assert_near(position(&player, "hand"), [225.0, 65.0]);
    }
}

#[test]
fn a_queued_animation_starts_when_the_one_before_completes() {
    for resource in toys() {
        let mut player = resource.instantiate();
        let log = log_notices(&mut player);
        player.set_animation(0, "slide", false).unwrap();
        player.add_animation(0, "lift", false, 0.0).unwrap();
        run(&mut player, 1.0);
        assert_notices(&log, &[(Start, "slide"), (Event, "slide"), (Complete, "slide")]);
        run(&mut player, 0.5);
        assert_notices(&log, &[(Interrupt, "slide"), (Start, "lift"), (End, "slide"), (Dispose, "slide")]);
        assert_near(position(&player, "arm"), [100.0, 50.0]);
    }
}

#[test]
fn a_crossfade_mixes_both_poses() {
    for resource in toys() {
        resource.set_default_mix(1.0).unwrap();
        let mut player = playing(&resource, "slide", false);
        run(&mut player, 1.0);
        player.set_animation(0, "lift", false).unwrap();
        run(&mut player, 0.5);
        assert_near(position(&player, "arm"), [150.0, 25.0]);
    }
}

#[test]
fn an_empty_animation_fades_to_setup_and_clears_the_track() {
    for resource in toys() {
        let mut player = playing(&resource, "slide", false);
        run(&mut player, 1.0);
        player.set_empty_animation(0, 0.5).unwrap();
        run(&mut player, 0.25);
        assert_near(position(&player, "arm"), [150.0, 0.0]);
        run(&mut player, 0.5);
        assert_eq!((position(&player, "arm").x, player.current(0)), (100.0, Ok(None)));
    }
}

#[test]
fn at_time_scale_zero_skin_changes_and_seeks_still_show() {
    for resource in toys() {
        let mut player = playing(&resource, "slide", false);
        assert_eq!(player.time_scale(), 1.0);
        player.set_time_scale(0.0).unwrap();
        player.edit_entry(player.current(0).unwrap().unwrap(), |entry| entry.track_time = 0.75).unwrap();
        assert_eq!(position(&player, "arm").x, 100.0, "a seek waits for the update");
        player.skeleton_mut().unwrap().set_skin("giant").unwrap();
        run(&mut player, 1.0);
        assert_bounds(drawn(&player).bounds(), [-100.0, -100.0, 230.0, 100.0]);
    }
}

#[test]
fn tracks_take_three_time_scales_and_crossfades_two() {
    for resource in toys() {
        resource.set_default_mix(10.0).unwrap();
        let mut player = playing(&resource, "slide", true);
        player.update(0.0).unwrap();
        let entry = player.set_animation(0, "lift", true).unwrap();
        player.set_time_scale(2.0).unwrap();
        player.set_state_time_scale(3.0).unwrap();
        player.edit_entry(entry, |entry| entry.time_scale = 5.0).unwrap();
        player.update(0.125).unwrap();
        let settings = player.entry(entry).unwrap().settings();
        assert_eq!((settings.track_time, settings.mix_time), (3.75, 0.75));
    }
}

#[test]
fn events_carry_their_values_and_can_be_polled() {
    for resource in toys() {
        let mut player = playing(&resource, "slide", false);
        player.record_notices(true);
        run(&mut player, 0.75);
        let notices: Vec<_> = player.take_notices().collect();
        let events = notices.iter().map(|notice| notice.event().map(|event| (event.name, event.time, event.int)));
        assert!(events.eq([Some(("half", 0.5, 7))]));
        assert_eq!(player.take_notices().count(), 0);
    }
}

#[test]
fn an_off_screen_instance_keeps_time_and_notices_but_no_pose() {
    for resource in toys() {
        let [(mut seen, seen_log), (mut unseen, unseen_log)] = [(); 2].map(|()| {
            let mut player = playing(&resource, "slide", false);
            player.add_animation(0, "lift", true, 0.0).unwrap();
            let log = log_notices(&mut player);
            (player, log)
        });
        for _ in 0..40 {
            seen.update(1.0 / 16.0).unwrap();
            unseen.update_off_screen(1.0 / 16.0).unwrap();
        }
        assert_eq!(unseen_log.take(), seen_log.take());
        assert_near(position(&unseen, "arm"), [100.0, 0.0]);
        unseen.update(0.0).unwrap();
        assert_same_geometry(&drawn(&unseen), &drawn(&seen));
    }
}
