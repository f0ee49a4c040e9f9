use crate::game::*;
use crate::materials::Flat;
use bevy::asset::AssetLoadFailedEvent;
use bevy::prelude::*;
use rachis_bevy::*;

/// Edits a file and waits until a character has been bound anew.
fn reload(game: &mut Game, path: &str, text: String) {
    game.heard::<SpineReady>();
    game.edit(path, text);
    game.until(|game| !game.heard::<SpineReady>().is_empty());
}

#[test]
fn a_reload_keeps_tracks_queue_skins_mixes_and_materials_and_repeats_no_event() {
    let mut game = Game::new();
    let (pip, custom) = (game.spawn_sample(PIP, "walk", ()), material(Handle::<Flat>::default()));
    let spine = game.spine(pip);
    spine.set_skins(["scout", "knight"]).unwrap();
    spine.set_default_mix(0.1).unwrap();
    spine.set_mix("walk", "attack", 0.3).unwrap();
    spine.set_slot_material("head", Some(custom.clone())).unwrap();
    spine.set_animation(1, "aim", false).unwrap();
    spine.add_animation(0, "attack", false, 1.0).unwrap();
    game.run(24);
    game.pause();
    let head = game.bone(pip, "head");
    game.heard::<SpineEvent>();

    reload(&mut game, PIP, sample_text(PIP).replacen(r#"{"name": "root""#, r#"{"name": "root", "y": 50"#, 1));
    assert_near(game.bone(pip, "head"), head + Vec2::Y * 50.0);
    assert_eq!((game.playing(pip, 0), game.playing(pip, 1).0), (("walk", 0.5), "aim"));
    let skeleton = game.skeleton(pip);
    assert!(["bag", "shield"].iter().all(|&slot| skeleton.slot(slot).unwrap().attachment().is_some()));
    assert_eq!((skeleton.resource().default_mix(), skeleton.resource().mix("walk", "attack")), (0.1, Ok(0.3)));
    assert_eq!(game.spine(pip).slot_material("head"), Ok(Some(&custom)));
    assert!(game.heard::<SpineEvent>().is_empty() && game.failures().is_empty());

    game.world_mut().resource_mut::<Time<Virtual>>().unpause();
    game.run(20);
    assert_eq!(game.playing(pip, 0).0, "walk");
    game.run(10);
    assert_eq!(game.playing(pip, 0).0, "attack");
}

#[test]
fn an_edited_atlas_reloads_its_skeleton() {
    let mut game = Game::new();
    let gem = game.spawn_sample(GEM, "idle", ());
    let u = game.get::<SpineGeometry>(gem).uvs()[0][0];
    reload(&mut game, "gem/gem.atlas", sample_text("gem/gem.atlas").replace("size: 256,128", "size: 512,128"));
    assert_eq!(game.get::<SpineGeometry>(gem).uvs()[0][0], u / 2.0);
}

#[test]
fn a_broken_edit_leaves_the_old_skeleton_playing_and_a_lost_animation_is_reported() {
    let mut game = Game::new();
    let gem = game.spawn_sample(GEM, "idle", ());
    game.edit(GEM, &sample(GEM)[..200]);
    game.until(|game| !game.heard::<AssetLoadFailedEvent<SpineAsset>>().is_empty());
    assert_eq!(game.playing(gem, 0).0, "idle");

    reload(&mut game, GEM, sample_text(GEM).replace("\"idle\"", "\"rest\""));
    assert!(game.failures()[0].contains("no animation \"idle\""));
    assert!(!game.positions(gem).is_empty());
}

#[test]
fn a_reload_in_a_crossfade_plays_on_as_if_there_had_been_none() {
    let mut game = Game::new();
    let pip = game.spawn_sample(PIP, "walk", ());
    game.spine(pip).set_default_mix(0.5).unwrap();
    game.run(7);
    game.spine(pip).set_animation(0, "attack", false).unwrap();
    game.run(9);
    game.pause();
    let mut twin = (**game.spine(pip)).clone();
    game.heard::<SpineEvent>();

    reload(&mut game, PIP, sample_text(PIP));
    assert_eq!(game.spine(pip).entries(0).unwrap().count(), 2);
    assert!(game.heard::<SpineEvent>().is_empty());
    game.world_mut().resource_mut::<Time<Virtual>>().unpause();
    for _ in 0..20 {
        game.update();
        twin.update(STEP).unwrap();
        for bone in ["near-foot", "weapon"] {
            assert_near(game.bone(pip, bone), to_bevy(twin.skeleton().unwrap().bone(bone).unwrap().world_position()));
        }
    }
    assert_eq!(game.spine(pip).entries(0).unwrap().count(), 1);
}

#[test]
fn a_reload_keeps_the_games_edits_but_nothing_of_deleted_keys() {
    let mut game = Game::new();
    let pip = game.spawn_sample(PIP, "walk", ());
    let skeleton = game.spine(pip).skeleton_mut().unwrap();
    skeleton.edit_bone("jaw", |pose| pose.scale_x = 3.0).unwrap();
    skeleton.set_slot_color("beak", [1.0, 0.0, 0.0, 1.0]).unwrap();
    skeleton.set_attachment("near-eye", "happy").unwrap();
    skeleton.hide_slot("tail").unwrap();
    skeleton.edit_constraint("aim-wing", |ik: &mut rachis::IkPose| ik.mix = 0.25).unwrap();
    game.run(5);
    let foot =
        |game: &Game| game.skeleton(pip).bone("near-foot").map(|foot| (foot.local(), foot.data().setup)).unwrap();
    assert_ne!(foot(&game).0, foot(&game).1);

    let text = sample_text(PIP).replace(r#""jaw", "parent": "head", "x": 28"#, r#""jaw", "parent": "head", "x": 40"#);
    let walk = text.find("\"walk\"").unwrap();
    reload(&mut game, PIP, text[..walk].to_owned() + &text[walk..].replacen("near-foot", "shadow", 1));
    let skeleton = game.skeleton(pip);
    let (jaw, slot) = (skeleton.bone("jaw").unwrap().local(), |name| skeleton.slot(name).unwrap());
    assert_eq!((jaw.x, jaw.scale_x, slot("beak").color()), (40.0, 3.0, [1.0, 0.0, 0.0, 1.0]));
    assert_eq!(
        ["near-eye", "tail"].map(|name| slot(name).attachment().map(|it| it.placeholder())),
        [Some("happy"), None]
    );
    assert_eq!(skeleton.constraint("aim-wing").unwrap().pose::<rachis::IkPose>().unwrap().mix, 0.25);
    assert_eq!(foot(&game).0, foot(&game).1);
}
