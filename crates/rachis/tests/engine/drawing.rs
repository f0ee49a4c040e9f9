//! The vertex layout, replaced images and markers.

use crate::fixture::*;
use rachis::Texture;
use rachis::atlas::Page;
use rachis::glam::{Affine2, Vec2};
use serde_json::json;

#[test]
fn vertices_carry_light_and_dark_colours_and_indices_are_offset() {
    for resource in edited_toys(|toy| toy["slots"][0]["dark"] = json!("ff0000")) {
        let mut player = resource.instantiate();
        player.skeleton_mut().unwrap().set_color([1.0, 0.2, 1.0, 0.4]).unwrap();
        let mut geometry = drawn(&player);
        player.set_tint_black(false);
        player.append_to(&mut geometry, Affine2::from_translation(Vec2::Y * 500.0));
        assert_eq!(geometry.light(), [[255, 51, 255, 102]; 22]);
        assert_eq!((&geometry.dark()[..4], &geometry.dark()[4..]), (&[[255, 0, 0, 255]; 4][..], &[[0; 4]; 18][..]));
        let (first, second) = geometry.indices().split_at(15);
        assert!(first.iter().map(|index| index + 11).eq(second.iter().copied()));
        assert_eq!((geometry.uvs().len(), geometry.batches().len()), (22, 1));
        assert_bounds(geometry.bounds(), [-40.0, -10.0, 155.0, 530.0]);
    }
}

#[test]
fn a_warm_frame_allocates_nothing() {
    for resource in samples() {
        let mut player = playing(&resource, "idle", true);
        let mut geometry = drawn(&player);
        let mut play = || {
            let before = rachis_bench::allocations();
            for _ in 0..256 {
                run(&mut player, 1.0 / 16.0);
                player.draw(&mut geometry);
            }
            rachis_bench::allocations() - before
        };
        play();
        assert_eq!(play(), 0);
    }
}

#[test]
fn replaced_images_of_a_region_and_a_mesh_show_on_one_instance_only() {
    let photo = Texture::new(Page { size: [8, 8], ..Page::default() }, ());
    for resource in toys() {
        let [mut first, mut second] = [(); 2].map(|()| playing(&resource, "stride", true));
        first.replace_image("body", "body", &photo, None).unwrap();
        first.replace_image("flag", "flag", &photo, None).unwrap();
        [&mut first, &mut second].into_iter().for_each(|player| run(player, 0.5));
        let (replaced, original) = (drawn(&first), drawn(&second));
        assert_eq!(replaced.positions(), original.positions());
        assert!(replaced.batches().iter().map(|batch| batch.texture == photo).eq([true, false, true]));
        assert_eq!(replaced.uvs()[8..], [[0.0, 1.0], [1.0, 1.0], [0.0, 0.0]]);
        assert_eq!((&original.batches()[0].texture, original.uvs()[9]), (&resource.textures()[0], [0.5, 1.0]));

        ["body", "flag"].into_iter().for_each(|slot| first.restore_images(slot).unwrap());
        assert_same_geometry(&drawn(&first), &original);
        assert!(first.replace_image("zone", "zone", &photo, None).is_err());
    }
}

#[test]
fn a_marker_splits_batches_and_gives_its_slots_transform_colour_and_visibility() {
    for resource in toys() {
        let mut player = playing(&resource, "lift", false);
        player.set_marker("held", true).unwrap();
        player.skeleton_mut().unwrap().set_slot_color("held", [0.0, 1.0, 0.0, 0.5]).unwrap();
        run(&mut player, 0.5);
        let geometry = drawn(&player);
        let [marker] = geometry.markers() else { panic!("there is one marker") };
        assert_eq!((marker.slot, marker.batches_before, geometry.batches().len()), (1, 1, 2));
        assert_eq!((marker.color, marker.visible), ([0.0, 1.0, 0.0, 0.5], true));
        assert_near(marker.transform.translation, [150.0, 50.0]);
        player.skeleton_mut().unwrap().set_slot_color("held", [0.0; 4]).unwrap();
        assert!(!drawn(&player).markers()[0].visible);
    }
}
