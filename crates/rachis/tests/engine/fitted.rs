//! Fitted objects and their pool.

use crate::fixture::*;
use rachis::glam::Vec2;
use rachis::{
    Fitted, Frame, Geometry, HitTest, Material, Measure, Outline, Placement, Pool, Resource, RootAxes, Signal,
};

/// The toy is 195 by 40, so this frame halves it.
fn frame() -> Frame {
    Frame::square(97.5)
}

fn fitted(resource: &Resource) -> Fitted {
    Fitted::new(resource.instantiate(), frame(), Measure::setup()).unwrap()
}

fn placed(object: &Fitted) -> Geometry {
    let mut geometry = Geometry::default();
    object.draw(&mut geometry);
    geometry
}

#[test]
fn art_of_any_size_and_direction_is_centred_in_its_frame_on_the_first_draw() {
    for resource in samples() {
        for (y_down, flip) in [(false, false), (true, false), (false, true), (true, true)] {
            let mut player = resource.instantiate();
            player.skeleton_mut().unwrap().set_y_down(y_down);
            let mut object = Fitted::new(player, Frame::square(120.0).flip_x(flip), Measure::setup()).unwrap();
            let (bounds, placement) = (placed(&object).bounds().unwrap(), object.placement());
            assert!((bounds.size().max_element() - 120.0).abs() < 1e-3);
            assert_near(bounds.center(), [0.0, 0.0]);
            object.instance_mut().set_animation(0, "idle", true).unwrap();
            run(object.instance_mut(), 0.5);
            object.refit(object.frame(), Measure::setup()).unwrap();
            assert_eq!(object.placement(), placement);
        }
    }
}

#[test]
fn a_skeleton_scaled_just_before_fitting_is_drawn_as_it_was_measured() {
    let mut player = toy("4.2.43").instantiate();
    player.skeleton_mut().unwrap().set_scale([-3.0, 3.0]).unwrap();
    assert_bounds(
        placed(&Fitted::new(player, frame(), Measure::setup()).unwrap()).bounds(),
        [-48.75, -10.0, 48.75, 10.0],
    );
}

#[test]
fn the_touch_area_has_the_arts_size_around_the_origin() {
    for resource in toys() {
        let mut object = fitted(&resource);
        assert_bounds(object.touch_area(), [-48.75, -10.0, 48.75, 10.0]);
        assert!(object.touches([48.0, 9.0]) && !object.touches([0.0, 11.0]));
        assert_eq!(object.hit([46.0, -5.0], HitTest::Triangles).map(|slot| slot.name()), Some("held"));
        object.refit(Frame::authored(), Measure::setup()).unwrap();
        assert_bounds(object.touch_area(), [-97.5, -20.0, 97.5, 20.0]);
    }
}

#[test]
fn art_that_shows_nothing_keeps_its_authored_size() {
    for resource in edited_toys(empty_setup) {
        let object = fitted(&resource);
        assert_eq!((object.measured(), object.touch_area(), object.placement()), (None, None, Placement::default()));
    }
}

#[test]
fn an_empty_default_skin_gives_way_to_the_first_that_shows_unless_one_is_named() {
    for resource in edited_toys(|toy| {
        toy["skins"][0]["attachments"] = serde_json::json!({});
        toy["animations"] = serde_json::json!({});
    }) {
        let mut object = fitted(&resource);
        assert_eq!(object.measured().unwrap().skin.as_ref().map(|skin| skin.name()), Some("giant"));
        assert_bounds(placed(&object).bounds(), [-48.75, -48.75, 48.75, 48.75]);
        object.refit(frame(), Measure::setup().skin("default")).unwrap();
        assert_eq!((object.measured(), placed(&object).bounds()), (None, None));
    }
}

#[test]
fn a_hidden_object_is_fitted_but_neither_drawn_nor_touched() {
    let mut object = fitted(&toy("3.8.99"));
    object.set_visible(false);
    object.refit(frame(), Measure::setup().skin("giant")).unwrap();
    assert_eq!(object.measured().unwrap().bounds.size(), Vec2::new(255.0, 200.0));
    assert!(placed(&object).indices().is_empty() && !object.touches([0.0, 0.0]) && object.visible_bounds().is_none());
}

#[test]
fn framing_and_culling_include_an_outline_which_is_the_objects_own() {
    let [mut small, mut large] = ["gem/gem", "blob/blob"].map(|name| fitted(&sample(name)));
    small.set_outline(Some(Outline::default())).unwrap();
    assert_eq!(large.outline_width(), 0.0);
    large.set_outline(Some(Outline { relative_width: 0.1, color: [0.0; 4] })).unwrap();
    for (object, relative_width) in [(&small, 0.025), (&large, 0.1)] {
        let art = placed(object).bounds().unwrap();
        assert!((object.outline_width() - art.size().element_sum() / 2.0 * relative_width).abs() < 1e-3);
        assert!((object.visible_bounds().unwrap().size().max_element() - 97.5).abs() < 1e-3);
    }
    assert!(small.set_outline(Some(Outline { relative_width: f32::NAN, color: [0.0; 4] })).is_err());
    assert_eq!(small.outline(), Some(Outline::default()));
}

#[test]
fn refitting_rebinding_and_recycling_each_end_a_token() {
    let (mut pool, resource) = (Pool::default(), toy("4.2.43"));
    let mut object = pool.spawn(&resource, frame(), Measure::setup()).unwrap();
    let first = object.token();
    assert!(object.refit(Frame::square(-1.0), Measure::setup()).is_err() && object.if_current(first).is_some());
    let second = object.refit(frame(), Measure::setup()).unwrap();
    assert!(object.if_current(first).is_none() && object.if_current(second).is_some());
    object.instance_mut().bind(&resource);
    assert!(object.if_current(second).is_none());
    let third = object.token();
    pool.recycle(object);
    assert!(pool.spawn(&resource, frame(), Measure::setup()).unwrap().if_current(third).is_none());
}

/// Changes everything that an object has.
fn wear_out(object: &mut Fitted, log: &Log<()>) -> rachis::Result<()> {
    object.set_outline(Some(Outline::default()))?;
    object.set_visible(false);
    let (player, log) = (object.instance_mut(), log.clone());
    player.on_signal(Signal::UpdateLocal, move |_| log.push(()));
    player.set_slot_material("head", Some(Material::new(1)))?;
    player.set_root_motion("root", RootAxes::X)?;
    player.set_time_scale(3.0)?;
    player.set_animation(2, "attack", true)?;
    let skeleton = player.skeleton_mut()?;
    skeleton.set_skin("knight").and(skeleton.set_color([0.5; 4])).and(skeleton.set_position([70.0, 9.0]))?;
    run(player, 0.125);
    Ok(())
}

#[test]
fn a_recycled_object_spawns_equal_to_a_new_one() {
    let (mut pool, pip, log) = (Pool::default(), sample("pip/pip"), Log::new());
    for resource in samples().into_iter().chain([pip.clone()]) {
        let mut used = pool.spawn(&pip, Frame::square(9.0).flip_x(true), Measure::setup()).unwrap();
        wear_out(&mut used, &log).unwrap();
        pool.recycle(used);
        assert!(!log.is_shared());

        let mut objects = [pool.spawn(&resource, frame(), Measure::setup()).unwrap(), fitted(&resource)];
        assert_eq!(pool.spare(), 0);
        assert_eq!((objects[0].measured(), objects[0].outline()), (objects[1].measured(), None));
        for _ in 0..3 {
            assert_same_geometry(&placed(&objects[0]), &placed(&objects[1]));
            for object in &mut objects {
                object.instance_mut().set_animation(0, "idle", true).unwrap();
                run(object.instance_mut(), 0.25);
            }
        }
    }
}

#[test]
fn a_warm_pool_spawns_without_allocating() {
    let (mut pool, pip) = (Pool::default(), sample("pip/pip"));
    let mut cycle = || {
        let before = rachis_bench::allocations();
        pool.spawn(&pip, frame(), Measure::setup()).map(|object| pool.recycle(object)).unwrap();
        rachis_bench::allocations() - before
    };
    assert!(cycle() > 0);
    assert_eq!(cycle(), 0);
}
