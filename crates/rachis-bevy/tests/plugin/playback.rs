use crate::game::*;
use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use rachis::{Error, NoticeKind};
use rachis_bevy::*;

#[test]
fn commands_and_mixes_given_before_the_asset_is_ready_play_as_in_the_library() {
    let mut game = Game::new();
    let mut spine = Spine::new(game.server().load(PIP)).with_animation("walk").with_skin("scout");
    assert_eq!((spine.skeleton().err(), spine.current(0)), (Some(Error::Unbound), Err(Error::Unbound)));
    spine.set_default_mix(0.2).unwrap();
    spine.set_mix("walk", "attack", 0.3).unwrap();
    assert_eq!(spine.add_animation(0, "attack", false, 0.1), Ok(None));
    spine.add_empty_animation(0, 0.2, 0.0).unwrap();
    let pip = game.world_mut().spawn(spine).id();
    game.until(|game| game.spine(pip).is_ready());

    let (mut bare, mut geometry) = (bare_pip(), rachis::Geometry::default());
    bare.resource().unwrap().set_mix("walk", "attack", 0.3).unwrap();
    bare.skeleton_mut().unwrap().set_skin("scout").unwrap();
    bare.set_animation(0, "walk", true).unwrap();
    bare.add_animation(0, "attack", false, 0.1).unwrap();
    bare.add_empty_animation(0, 0.2, 0.0).unwrap();
    for _ in 0..60 {
        bare.update(game.world().resource::<Time>().delta_secs()).unwrap();
        bare.draw(&mut geometry);
        assert_eq!(game.positions(pip), geometry.positions());
        game.update();
    }
    assert_eq!(game.skeleton(pip).resource().default_mix(), 0.2);
    assert_eq!(game.heard::<SpineReady>().len(), 1);
}

#[test]
fn a_wrong_name_is_an_event_when_kept_and_an_error_when_ready() {
    let mut game = Game::new();
    let spine = game.character(PIP).with_animation("wlak").with_skin("scout");
    let pip = game.spawn(spine);
    assert!(game.failures()[0].contains("no animation \"wlak\""));
    assert_eq!(game.skeleton(pip).skin().unwrap().name(), "scout");
    assert!(matches!(game.spine(pip).set_animation(0, "wlak", true), Err(Error::NotFound { .. })));
}

#[test]
fn a_command_never_overtakes_one_that_waits() {
    let mut game = Game::new();
    let pip = game.spawn_sample(PIP, "idle", ());
    let mut clone = game.spine(pip).clone().with_animation("walk");
    clone.set_animation(0, "hop", false).unwrap();
    let clone = game.spawn(clone);
    assert_eq!(game.playing(clone, 0).0, "hop");
}

#[test]
fn kept_commands_are_limited() {
    let mut spine = Spine::new(default());
    assert_eq!((0..5000).map_while(|_| spine.clear_track(0).ok()).count(), 4096);
}

#[test]
fn systems_find_and_dress_slots() {
    let mut game = Game::new();
    let pip = game.spawn_sample(PIP, "walk", ());
    let shown =
        |game: &Game| game.skeleton(pip).slot("near-eye").unwrap().attachment().map(|it| it.placeholder().to_owned());
    let eye = game.skeleton(pip).slot("near-eye").unwrap().id();
    let dress = move |mut spine: Single<&mut Spine>| {
        spine.set_skin("knight").unwrap();
        spine.skeleton_mut().unwrap().set_attachment(eye, "happy").unwrap();
    };
    game.world_mut().run_system_once(dress).unwrap();
    game.update();
    assert_eq!(shown(&game).unwrap(), "happy");
    assert_eq!(game.skeleton(pip).slot("near-eye").unwrap().id(), eye);
    assert!(game.skeleton(pip).slot("none").is_none() && game.skeleton(pip).bone("none").is_none());

    game.spine(pip).skeleton_mut().unwrap().hide_slot(eye).unwrap();
    game.update();
    assert_eq!(shown(&game), None);
    game.spine(pip).skeleton_mut().unwrap().set_slot_to_setup_pose(eye).unwrap();
    assert_eq!(shown(&game).unwrap(), "near-eye");
}

#[test]
fn an_assets_mixes_and_skins_reach_its_characters_and_no_others() {
    let mut game = Game::new();
    let [pip, gem] = [PIP, GEM].map(|path| game.spawn_sample(path, "idle", ()));
    let asset = game.world().resource::<Assets<SpineAsset>>().get(game.get::<Spine>(pip).asset()).unwrap().clone();
    asset.set_default_mix(0.4).unwrap();
    let entry = game.spine(pip).set_animation(0, "walk", true).unwrap().unwrap();
    assert_eq!(game.spine(pip).entry(entry).unwrap().settings().mix_duration, 0.4);

    let skin = asset.compose_skin("both", ["scout", "knight"]).unwrap();
    let worn = [pip, gem].map(|entity| game.spine(entity).skeleton_mut().unwrap().set_skin(&skin));
    assert_eq!(worn, [Ok(()), Err(Error::Foreign { kind: "skin" })]);
}

#[test]
fn a_track_advances_by_virtual_time_and_all_three_scales() {
    let mut game = Game::new();
    let pip = game.spawn_sample(PIP, "idle", ());
    game.world_mut().resource_mut::<Time<Virtual>>().set_relative_speed(2.0);
    let spine = game.spine(pip);
    let entry = spine.current(0).unwrap().unwrap();
    spine.set_time_scale(3.0).unwrap();
    spine.set_state_time_scale(0.5).unwrap();
    spine.edit_entry(entry, |entry| entry.time_scale = 5.0).unwrap();
    game.update();
    assert!((game.playing(pip, 0).1 - STEP * (1.0 + 2.0 * 3.0 * 0.5 * 5.0)).abs() < 1e-5);
}

#[test]
fn while_time_stands_still_seeks_and_skins_still_show() {
    let mut game = Game::new();
    // Physics rounds anew in each solve, and this version has none.
    game.write(PIP, sample("pip/pip-3.8.json"));
    let pip = game.spawn_sample(PIP, "walk", ());
    game.pause();
    game.update();
    let still = game.positions(pip);
    game.run(3);
    assert_eq!(game.positions(pip), still);

    let entry = game.spine(pip).current(0).unwrap().unwrap();
    game.spine(pip).edit_entry(entry, |entry| entry.track_time = 0.25).unwrap();
    game.update();
    assert!(game.positions(pip) != still && game.playing(pip, 0).1 == 0.25);
    game.spine(pip).set_skin("scout").unwrap();
    game.update();
    assert!(game.positions(pip).len() > still.len());
}

#[test]
fn notices_arrive_in_order_with_the_commands_entry_which_is_then_stale() {
    let mut game = Game::new();
    let spine = game.character(PIP);
    let pip = game.spawn(spine);
    let entry = game.spine(pip).set_animation(0, "attack", false).unwrap().unwrap();
    game.spine(pip).add_animation(0, "idle", true, 1.0).unwrap();
    let (sender, readable) = std::sync::mpsc::channel();
    let check = move |instance: &mut rachis::Instance, notice: &rachis::Notice| {
        _ = sender.send(instance.entry(notice.entry).is_some())
    };
    game.spine(pip).on_entry_notice(entry, check).unwrap();
    game.run(60);

    let events = game.heard::<SpineEvent>();
    let own: Vec<_> = events.iter().filter(|event| event.entity == pip && event.entry == entry).collect();
    use NoticeKind::*;
    assert_eq!(
        own.iter().map(|event| event.kind).collect::<Vec<_>>(),
        [Start, Event, Complete, Interrupt, End, Dispose]
    );
    assert_eq!((own[1].event().unwrap().name, own[1].animation().unwrap().name), ("hit", "attack"));
    assert_eq!(readable.try_iter().collect::<Vec<_>>(), [true; 5]);
    assert_eq!(game.spine(pip).edit_entry(entry, |_| {}), Err(Error::StaleEntry));
}

#[test]
fn a_completion_observer_may_replace_rebind_or_despawn() {
    let mut game = Game::new();
    let blob = game.load(BLOB);
    let [replaced, rebound, despawned] = [(); 3].map(|()| game.spawn_sample(GEM, "idle", ()));
    game.add_observer(move |on: On<SpineEvent>, mut spines: Query<&mut Spine>, mut commands: Commands| {
        let mut spine = spines.get_mut(on.entity).unwrap();
        match on.entity {
            _ if on.kind != NoticeKind::Complete => {}
            entity if entity == replaced => _ = spine.set_animation(0, "pop", false).unwrap(),
            entity if entity == rebound => spine.set_asset(blob.clone()),
            entity => commands.entity(entity).despawn(),
        }
    });
    game.until(|game| !game.spine(rebound).is_ready());
    assert!(game.positions(rebound).is_empty(), "the old binding draws nothing more");
    game.update();
    assert_eq!(game.playing(replaced, 0).0, "pop");
    assert!(game.skeleton(rebound).bone("blob").is_some() && game.world().get_entity(despawned).is_err());
}
