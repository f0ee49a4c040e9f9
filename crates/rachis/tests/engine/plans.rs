//! Drawing by a shared plan gives what drawing slot by slot does.

use crate::fixture::*;
use proptest::prelude::*;
use rachis::glam::{Affine2, Vec2};
use rachis::{Geometry, Instance, Resource};

/// Any dressing, even one that changes nothing, makes an instance draw slot by slot.
fn unplanned(player: &Instance) -> Instance {
    let mut twin = player.clone();
    let slot = twin.skeleton().unwrap().slots().next().unwrap().name().to_owned();
    twin.set_marker(&slot, false).unwrap();
    twin
}

fn edit(player: &mut Instance, resource: &Resource, (kind, choice): (u8, usize)) {
    let pick = |count: usize| choice % count;
    let color = [[1.0; 4], [1.0, 0.5, 0.25, 0.5], [1.0, 1.0, 1.0, 0.0]][choice / 7 % 3];
    let animations: Vec<_> = resource.animations().collect();
    let skins: Vec<_> = resource.skins().collect();
    let skeleton = player.skeleton_mut().unwrap();
    let slot = skeleton.slots().nth(pick(skeleton.slots().len())).unwrap().name().to_owned();
    match kind {
        0 => skeleton.set_color(color).unwrap(),
        1 | 2 => skeleton.set_slot_color(&slot, color).unwrap(),
        3 => skeleton.hide_slot(&slot).unwrap(),
        4 => skeleton.change_skin(skins[pick(skins.len())]).unwrap(),
        5 => skeleton.set_to_setup_pose(),
        6 => player.set_tint_black(choice % 2 == 0),
        _ => drop(player.set_animation(0, animations[pick(animations.len())].id, true).unwrap()),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), cases: 12, ..Default::default() })]

    #[test]
    fn edits_show_as_they_do_without_a_plan(edits in prop::collection::vec((0..9u8, 0..1000usize), 30)) {
        for resource in samples().into_iter().chain([toy("4.2.43")]) {
            let (mut player, neighbour) = (resource.instantiate(), unplanned(&toy("4.3.75").instantiate()));
            let mut geometries = [Geometry::default(), Geometry::default()];
            for &change in &edits {
                edit(&mut player, &resource, change);
                for frame in 0..8 {
                    player.update(0.02).unwrap();
                    for (player, geometry) in [&player, &unplanned(&player)].into_iter().zip(&mut geometries) {
                        geometry.clear();
                        (0..frame % 3).for_each(|_| neighbour.append_to(geometry, Affine2::IDENTITY));
                        player.append_to(geometry, Affine2::from_translation(Vec2::X * (frame % 2) as f32));
                    }
                    assert_same_geometry(&geometries[0], &geometries[1]);
                }
            }
        }
    }
}

#[test]
fn a_skin_that_only_activates_a_bone_gets_its_own_plan() {
    for resource in edited_toys(|toy| {
        toy["bones"][2]["skin"] = true.into();
        toy["skins"].as_array_mut().unwrap().push(serde_json::json!({"name": "handy", "bones": ["hand"]}));
    }) {
        let (bare, mut handy) = (resource.instantiate(), resource.instantiate());
        (0..9).for_each(|_| assert_eq!([drawn(&bare).parts().len(), drawn(&handy).parts().len()], [2, 2]));
        handy.skeleton_mut().unwrap().set_skin("handy").unwrap();
        (0..9).for_each(|_| assert_eq!([drawn(&bare).parts().len(), drawn(&handy).parts().len()], [2, 3]));
    }
}

#[test]
fn a_plan_for_nothing_takes_nothing_from_its_neighbours() {
    let (resource, mut crowded) = (toy("4.2.43"), Geometry::default());
    let (seen, mut hidden) = (resource.instantiate(), resource.instantiate());
    hidden.skeleton_mut().unwrap().set_color([0.0; 4]).unwrap();
    (0..500).for_each(|_| seen.append_to(&mut crowded, Affine2::IDENTITY));
    (0..9).for_each(|_| hidden.append_to(&mut crowded, Affine2::IDENTITY));
    assert_eq!(crowded.parts().len(), 500 * 3);
    assert!(drawn(&hidden).positions().is_empty());
}
