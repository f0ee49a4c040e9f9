//! Hit tests.

use crate::fixture::*;
use rachis::glam::Vec2;
use rachis::{Bounds, HitTest, Instance};

fn hit<'a>(player: &'a Instance, point: [f32; 2], test: HitTest<'_>) -> Option<&'a str> {
    player.hit(point, test).map(|slot| slot.name())
}

#[test]
fn boxes_triangles_and_pixels_are_each_stricter() {
    for resource in toys() {
        let (player, masks) = (resource.instantiate(), crate::bounds::masks(&resource, 0..16, 8..16));
        let hits =
            |point| [HitTest::Box, HitTest::Triangles, HitTest::Pixels(&masks)].map(|test| hit(&player, point, test));
        assert_eq!(hits([-38.0, 5.0]), [Some("flag"); 3]);
        assert_eq!(hits([-38.0, 20.0]), [Some("flag"), Some("flag"), None]);
        assert_eq!(hits([-22.0, 25.0]), [Some("flag"), None, None]);
        assert_eq!(hits([70.0, 0.0]), [None; 3]);
        assert_eq!(hits([f32::NAN, 0.0]), [None; 3]);
    }
}

#[test]
fn tight_bounds_of_a_skewed_mesh_agree_with_pixel_hits() {
    let resource = toy("4.2.43");
    let mut player = resource.instantiate();
    let skeleton = player.skeleton_mut().unwrap();
    skeleton.hide_slot("body").and(skeleton.hide_slot("held")).unwrap();
    skeleton.edit_bone("root", |root| (root.rotation, root.shear_y) = (33.0, 20.0)).unwrap();
    player.update(0.0).unwrap();
    // The mesh's long edge cuts through the opaque rectangle.
    let (geometry, masks) = (drawn(&player), crate::bounds::masks(&resource, 3..12, 6..13));
    let corner = geometry.bounds().unwrap().min();
    let grid = (0..250 * 250).map(|at| corner + Vec2::new((at % 250) as f32, (at / 250) as f32) * 0.2);
    let hits: Vec<_> =
        grid.filter(|&point| geometry.hit(point, HitTest::Pixels(&masks)).is_some()).map(Into::into).collect();
    let (probed, tight) = (Bounds::around(&hits).unwrap(), geometry.tight_bounds(&masks).unwrap());
    assert!(
        probed.min().abs_diff_eq(tight.min(), 0.6) && probed.max().abs_diff_eq(tight.max(), 0.6),
        "{probed:?} {tight:?}"
    );
}

#[test]
fn the_frontmost_slot_wins_unless_it_is_transparent_there() {
    for resource in toys() {
        let mut player = resource.instantiate();
        player.skeleton_mut().unwrap().move_bone_to("hand", [0.0, 0.0]).unwrap();
        player.update(0.0).unwrap();
        assert_eq!(hit(&player, [1.0, 1.0], HitTest::Triangles), Some("held"));
        assert_eq!(
            hit(&player, [1.0, 1.0], HitTest::Pixels(&crate::bounds::masks(&resource, 0..16, 0..16))),
            Some("body")
        );
        player.set_animation(0, "swap", true).and_then(|_| player.update(0.1)).unwrap();
        assert_eq!(hit(&player, [1.0, 1.0], HitTest::Triangles), Some("body"));
    }
}

#[test]
fn a_concave_bounding_box_is_hit_by_points_and_segments() {
    for resource in toys() {
        let mut player = resource.instantiate();
        let points = [[0.0, 90.0], [0.0, 110.0], [450.0, 400.0], [501.0, 0.0], [f32::NAN, 0.0]];
        assert_eq!(
            points.map(|point| hit(&player, point, HitTest::BoundingBoxes).is_some()),
            [true, false, true, false, false]
        );
        let crosses = |player: &Instance, start, end| player.hit_segment(start, end).map(|slot| slot.name().to_owned());
        assert_eq!(crosses(&player, [-900.0, 0.0], [900.0, 0.0]).as_deref(), Some("zone"));
        assert_eq!(crosses(&player, [-1.0, 0.0], [1.0, 0.0]).as_deref(), Some("zone"));
        assert_eq!(crosses(&player, [0.0, 900.0], [0.0, 110.0]), None);
        player.skeleton_mut().unwrap().set_y_down(true);
        assert_eq!(crosses(&player, [0.0, 900.0], [0.0, 110.0]).as_deref(), Some("zone"));
        player.skeleton_mut().unwrap().hide_slot("zone").unwrap();
        assert_eq!(crosses(&player, [-1.0, 0.0], [1.0, 0.0]), None);
    }
}
