//! Measuring.

use crate::fixture::*;
use rachis::glam::Affine2;
use rachis::{AlphaMask, AlphaMasks, Bounds, Measure, Resource, Source};
use serde_json::json;

const SETUP: [f32; 4] = [-40.0, -10.0, 155.0, 30.0];

/// Masks in which only the texels in `columns` and `rows` of the first page are opaque.
pub fn masks(resource: &Resource, columns: std::ops::Range<usize>, rows: std::ops::Range<usize>) -> AlphaMasks {
    let alpha = (0..32 * 16).map(|at| if columns.contains(&(at % 32)) && rows.contains(&(at / 32)) { 254 } else { 0 });
    // At half the alpha, filtered edges lie exactly between texels.
    let mut masks = AlphaMasks::default().with_threshold(127);
    masks.insert(&resource.textures()[0], AlphaMask::new([32, 16], alpha.collect::<Vec<_>>()).unwrap());
    masks
}

#[test]
fn bounds_cannot_be_empty_or_undefined() {
    for max in [[0.0, 1.0], [1.0, -1.0], [f32::NAN, 1.0], [1.0, f32::INFINITY]] {
        assert_eq!(Bounds::new([0.0, 0.0], max), None);
    }
    assert_eq!(Bounds::new([-f32::MAX; 2], [f32::MAX; 2]), None);
    assert_eq!(Bounds::centered([2.0, 2.0]).unwrap().transformed(Affine2::ZERO), None);
}

#[test]
fn every_point_counts_wherever_it_is_in_the_list() {
    for (length, far) in (1..20).flat_map(|length| (0..length).map(move |far| (length + 1, far))) {
        let mut points = vec![[1.0, 2.0]; length];
        points[far] = [-3.0, 7.0];
        assert_bounds(Bounds::around(&points), [-3.0, 2.0, 1.0, 7.0]);
    }
}

#[test]
fn only_regions_and_meshes_count_and_before_any_update() {
    for resource in edited_toys(|toy| {
        let path = json!({"type": "path", "vertexCount": 6, "lengths": [1, 2], "vertices": vec![999; 12]});
        toy["skins"][0]["attachments"]["rail"] = json!({"rail": path});
        toy["slots"].as_array_mut().unwrap().push(json!({"name": "rail", "bone": "root", "attachment": "rail"}));
    }) {
        assert_bounds(resource.instantiate().setup_bounds(), SETUP);
    }
}

#[test]
fn clipped_and_transparent_art_is_left_out() {
    for resource in edited_toys(|toy| {
        let window = [-30, -900, 900, -900, 900, 900, -30, 900];
        let clip = json!({"type": "clipping", "end": "flag", "vertexCount": 4, "vertices": window});
        toy["skins"][0]["attachments"]["clip"] = json!({"clip": clip});
        toy["slots"][1]["color"] = json!("ffffff00");
        toy["slots"].as_array_mut().unwrap().insert(0, json!({"name": "clip", "bone": "root", "attachment": "clip"}));
    }) {
        assert_bounds(resource.instantiate().setup_bounds(), [-30.0, -10.0, 10.0, 15.0]);
    }
}

#[test]
fn setup_bounds_take_the_current_skin_whatever_is_playing() {
    for resource in toys() {
        let mut player = playing(&resource, "lift", false);
        player.skeleton_mut().unwrap().set_skin("armed").unwrap();
        player.skeleton_mut().unwrap().hide_slot("flag").unwrap();
        run(&mut player, 1.0);
        assert_bounds(player.setup_bounds(), [-40.0, -25.0, 175.0, 30.0]);
        assert_bounds(player.pose_bounds(), [-10.0, -10.0, 175.0, 125.0]);
        assert_eq!(player.pose_bounds(), drawn(&player).bounds());
    }
}

#[test]
fn measuring_disturbs_neither_pose_nor_physics_nor_listeners() {
    for resource in samples() {
        let [mut measured, mut plain] = [(); 2].map(|()| playing(&resource, "idle", true));
        let (log, fresh) = (log_notices(&mut measured), drawn(&plain).bounds());
        for _ in 0..3 {
            [&mut measured, &mut plain].into_iter().for_each(|player| run(player, 0.125));
            assert_eq!(measured.setup_bounds(), fresh);
            measured.animation_bounds("idle").unwrap();
            assert_same_geometry(&drawn(&measured), &drawn(&plain));
        }
        assert_notices(&log, &[]);
    }
}

#[test]
fn measuring_the_setup_pose_allocates_nothing_once_warm() {
    let players = samples().map(|resource| resource.instantiate());
    let first = players.each_ref().map(|player| player.setup_bounds());
    let before = rachis_bench::allocations();
    assert_eq!(players.each_ref().map(|player| player.setup_bounds()), first);
    assert_eq!(rachis_bench::allocations(), before);
}

#[test]
fn hidden_art_is_measured_without_being_drawn() {
    for resource in toys() {
        let mut player = resource.instantiate();
        player.set_material(None);
        player.skeleton_mut().unwrap().set_color([1.0, 1.0, 1.0, 0.0]).unwrap();
        assert_bounds(player.setup_bounds(), SETUP);
        assert_eq!(drawn(&player).bounds(), None);
    }
}

#[test]
fn an_animations_bounds_hold_every_frame() {
    assert_bounds(toy("3.8.99").instantiate().animation_bounds("lift").unwrap(), [-40.0, -10.0, 155.0, 105.0]);
    let mut player = playing(&sample("pip/pip-3.8"), "attack", false);
    let whole = player.animation_bounds("attack").unwrap().and_then(|bounds| bounds.expanded(0.5)).unwrap();
    for _ in 0..130 {
        player.update(0.007).unwrap();
        assert_eq!(player.pose_bounds().unwrap().union(whole), Some(whole));
    }
}

#[test]
fn bounds_can_span_skins_and_animations() {
    for resource in toys() {
        let bounds = |measure| resource.instantiate().bounds(measure).unwrap();
        assert_bounds(bounds(Measure::setup().skin("giant")), [-100.0, -100.0, 155.0, 100.0]);
        assert_bounds(bounds(Measure::setup().every_skin()), [-100.0, -100.0, 175.0, 100.0]);
        assert_bounds(bounds(Measure::all_animations()), [-40.0, -10.0, 275.0, 105.0]);
    }
}

#[test]
fn tight_bounds_go_around_opaque_pixels() {
    for resource in toys() {
        let mut player = resource.instantiate();
        let tight = |player: &rachis::Instance, columns, rows| {
            player.bounds(Measure::pose().tight(&masks(&resource, columns, rows))).unwrap()
        };
        assert_bounds(tight(&player, 20..28, 2..4), [147.5, 2.5, 152.5, 3.75]);
        assert_bounds(tight(&player, 12..14, 2..4), [5.0, 5.0, 7.5, 7.5]);
        assert_bounds(tight(&player, 0..32, 0..16), SETUP);
        assert_eq!(tight(&player, 0..0, 0..0), None);
        player.skeleton_mut().unwrap().set_slot_color("held", [1.0, 1.0, 1.0, 0.4]).unwrap();
        assert_eq!(tight(&player, 20..28, 2..4), None, "the tint's alpha counts");
        player.skeleton_mut().unwrap().set_attachment("held", "axe").unwrap();
        player.skeleton_mut().unwrap().set_slot_color("held", [1.0; 4]).unwrap();
        assert_bounds(tight(&player, 0..0, 0..0), [144.0, -6.0, 156.0, 6.0]);
    }
}

#[test]
fn the_one_call_falls_back_in_order_and_says_what_answered() {
    for (full, empty) in toys().zip(edited_toys(empty_setup)) {
        let answer = |player: &rachis::Instance, measure| {
            player.measure(measure).unwrap().map(|it| (it.source, it.bounds.size().x))
        };
        let (everything, mut player) = (Measure::setup().or_animation("swap").or_header(), empty.instantiate());
        assert_eq!((player.setup_bounds(), answer(&player, Measure::setup())), (None, None));
        assert_eq!(answer(&player, Measure::setup().or_header()), Some((Source::Header, 1800.0)));
        player.skeleton_mut().unwrap().set_attachment("body", "body").unwrap();
        assert_eq!(answer(&player, Measure::setup().or_animation("lift").or_header()), Some((Source::Drawn, 20.0)));
        assert_eq!(answer(&player, everything), Some((Source::Animation, 12.0)));
        assert_eq!(answer(&full.instantiate(), everything), Some((Source::Setup, 195.0)));

        let any = player.measure(Measure::setup().or_any_animation()).unwrap().unwrap();
        assert_eq!(any.animation, Some(empty.animation("swap").unwrap().id));
        assert!(full.instantiate().measure(Measure::setup().or_animation("missing")).is_err());
    }
}

#[test]
fn art_whose_origin_is_out_of_view_still_overlaps_it() {
    let view = Bounds::new([20.0, -100.0], [500.0, 100.0]).unwrap();
    let art = drawn(&toy("4.2.43").instantiate()).bounds().unwrap();
    assert!(!view.contains([0.0, 0.0]) && view.intersects(art));
    assert!(!view.intersects(art.transformed(Affine2::from_translation([-140.0, 0.0].into())).unwrap()));
}
