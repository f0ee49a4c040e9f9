use crate::game::*;
use crate::materials::Flat;
use bevy::camera::visibility::VisibilityClass;
use bevy::prelude::*;
use rachis_bevy::*;

#[test]
fn a_clone_keeps_pose_and_overrides_on_its_own_slots_and_plays_by_itself() {
    let mut game = Game::new();
    let (pip, custom) = (game.spawn_sample(PIP, "walk", SpineFit::square(80.0)), material(Handle::<Flat>::default()));
    game.spine(pip).set_slot_material("head", Some(custom.clone())).unwrap();
    let clone = game.entity(pip).clone_and_spawn();
    game.update();
    assert_eq!(game.positions(clone), game.positions(pip));
    assert_eq!(game.get::<VisibilityClass>(clone).0, game.get::<VisibilityClass>(pip).0);
    assert_eq!(game.spine(clone).slot_material("head"), Ok(Some(&custom)));
    let foreign = game.skeleton(pip).slot("head").unwrap().id();
    assert!(game.spine(clone).slot_material(foreign).is_err());

    game.spine(clone).set_animation(0, "attack", false).unwrap();
    game.update();
    assert_eq!((game.playing(pip, 0).0, game.playing(clone, 0).0), ("walk", "attack"));
    assert!(game.heard::<SpineEvent>().iter().any(|event| event.entity == clone));
}

#[test]
fn setting_the_asset_drops_overrides_but_not_the_characters_material() {
    let mut game = Game::new();
    let pip = game.spawn_sample(PIP, "walk", ());
    let [own, of_head] = [(); 2].map(|()| material(Handle::<Flat>::default()));
    let spine = game.spine(pip);
    spine.set_material(Some(own.clone()));
    spine.set_slot_material("head", Some(of_head)).unwrap();
    spine.set_asset(spine.asset().clone());
    game.update();
    assert_eq!(game.spine(pip).slot_material("head"), Ok(Some(&own)));
    assert_eq!(game.spine(pip).current(0), Ok(None));
}

#[test]
fn asset_pages_and_materials_live_until_their_last_character_goes() {
    let mut game = Game::new();
    game.init_asset::<Flat>();
    let custom = game.world_mut().resource_mut::<Assets<Flat>>().add(Flat::default());
    let (material_id, spine) = (custom.id(), game.character(PIP).with_material(custom));
    let (asset_id, page_id) = (spine.asset().id(), game.server().get_handle::<Image>("pip/pip.png").unwrap().id());
    let alive = |game: &Game| {
        let world = game.world();
        let asset = world.resource::<Assets<SpineAsset>>().contains(asset_id);
        [
            asset,
            world.resource::<Assets<Image>>().contains(page_id),
            world.resource::<Assets<Flat>>().contains(material_id),
        ]
    };
    let [despawned, emptied] = [spine.clone(), spine].map(|spine| game.spawn((spine, SpineFit::square(80.0))));
    game.entity(despawned).despawn();
    game.run(5);
    assert_eq!(alive(&game), [true; 3]);

    game.entity(emptied).remove::<Spine>();
    game.run(5);
    assert_eq!(alive(&game), [false; 3]);
}
