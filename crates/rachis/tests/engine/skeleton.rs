//! Bones, slots and skins.

use crate::fixture::*;
use rachis::glam::{Affine2, Vec2};
use rachis::{Error, Runtime, Skeleton};

fn held_width(skeleton: &Skeleton) -> Option<f32> {
    match skeleton.slot("held")?.attachment()?.data().shape {
        rachis::rig::export::Shape::Region { size, .. } => Some(size[0]),
        _ => None,
    }
}

#[test]
fn an_instance_without_a_resource_says_so() {
    let unbound = toys().map(|resource| {
        let mut player = playing(&resource, "slide", true);
        player.unbind();
        player
    });
    for mut player in unbound.chain([Runtime::all().instance()]) {
        assert!(player.skeleton().unwrap_err().to_string().contains("no resource"));
        assert_eq!(player.current(0), Err(Error::Unbound));
        assert_eq!(player.set_animation(0, "slide", true), Err(Error::Unbound));
        assert_eq!(player.update(0.1), Err(Error::Unbound));
        assert!(drawn(&player).positions().is_empty() && player.setup_bounds().is_none());
    }
}

#[test]
fn slots_list_in_setup_order_and_keep_their_handles() {
    for resource in toys() {
        let mut player = playing(&resource, "swap", true);
        let held = player.skeleton().unwrap().slot("held").unwrap().id();
        run(&mut player, 0.5);
        let skeleton = player.skeleton_mut().unwrap();
        skeleton.set_skin("armed").unwrap();
        assert!(skeleton.slot("missing").is_none() && skeleton.bone("missing").is_none());
        assert_eq!(skeleton.slot("held").unwrap().id(), held);
        assert!(skeleton.slots().map(|slot| slot.name()).eq(["body", "held", "flag", "zone", "tip"]));
        assert!(skeleton.draw_order().map(|slot| slot.name()).eq(["held", "flag", "body", "zone", "tip"]));
        assert_eq!(skeleton.slot(held).unwrap().bone().id(), skeleton.bones().nth(2).unwrap().id());
    }
}

#[test]
fn a_slot_shows_hides_and_returns_to_setup_under_the_current_skin() {
    for resource in toys() {
        let mut player = resource.instantiate();
        let skeleton = player.skeleton_mut().unwrap();
        skeleton.set_skin("armed").unwrap();
        skeleton.set_attachment("held", "axe").unwrap();
        assert_eq!(held_width(skeleton), Some(12.0), "the default skin fills in");
        skeleton.set_attachment("held", "sword").unwrap();
        assert_eq!(held_width(skeleton), Some(50.0), "the current skin wins");
        skeleton.hide_slot("held").unwrap();
        assert_eq!(held_width(skeleton), None);
        skeleton.set_slot_color("held", [1.0, 0.0, 0.0, 0.5]).unwrap();
        skeleton.set_slot_to_setup_pose("held").unwrap();
        assert_eq!((held_width(skeleton), skeleton.slot("held").unwrap().color()), (Some(50.0), [1.0; 4]));
    }
}

#[test]
fn changing_skin_leaves_nothing_of_the_old_one() {
    for resource in toys() {
        let mut player = resource.instantiate();
        ["giant", "armed"].into_iter().for_each(|skin| player.skeleton_mut().unwrap().change_skin(skin).unwrap());
        assert_bounds(player.pose_bounds(), [-40.0, -25.0, 175.0, 30.0]);
    }
}

#[test]
fn a_composed_skin_serves_every_instance_of_its_resource_and_no_other() {
    for (resource, other) in toys().zip(toys()) {
        let champion = resource.compose_skin("champion", ["giant", "armed"]).unwrap();
        for mut player in [resource.instantiate(), resource.instantiate()] {
            player.skeleton_mut().unwrap().set_skin(&champion).unwrap();
            assert_bounds(player.pose_bounds(), [-100.0, -100.0, 175.0, 100.0]);
        }
        let foreign = Error::Foreign { kind: "skin" };
        assert_eq!(other.compose_skin("thief", [&champion]), Err(foreign.clone()));
        assert_eq!(other.instantiate().skeleton_mut().unwrap().set_skin(&champion), Err(foreign));
    }
}

#[test]
fn mix_durations_reach_instances_that_already_exist() {
    for resource in toys() {
        let mut player = playing(&resource, "slide", true);
        resource.set_default_mix(0.25).unwrap();
        resource.set_mix("lift", "wave", 0.5).unwrap();
        for (animation, duration) in [("lift", 0.25), ("wave", 0.5)] {
            run(&mut player, 1.0);
            let entry = player.set_animation(0, animation, true).unwrap();
            assert_eq!(player.entry(entry).unwrap().settings().mix_duration, duration);
        }
    }
}

#[test]
fn points_convert_between_bone_and_skeleton_space() {
    for resource in toys() {
        let mut player = resource.instantiate();
        player.skeleton_mut().unwrap().edit_bone("arm", |arm| (arm.rotation, arm.scale_x) = (90.0, 2.0)).unwrap();
        player.update(0.0).unwrap();
        let hand = player.skeleton().unwrap().bone("hand").unwrap();
        assert_near(hand.local_to_world([10.0, 5.0]), [95.0, 120.0]);
        assert_near(hand.world_to_local([95.0, 120.0]), [10.0, 5.0]);
    }
}

#[test]
fn followers_get_bones_and_points_in_world_space() {
    let mirrored = Affine2::from_translation(Vec2::new(1000.0, 5.0)) * Affine2::from_scale(Vec2::new(-2.0, 2.0));
    for resource in toys() {
        let mut player = playing(&resource, "lift", false);
        run(&mut player, 0.5);
        let skeleton = player.skeleton().unwrap();
        let hand = skeleton.follow_bone("hand", mirrored).unwrap();
        assert_near(hand.position(), [700.0, 105.0]);
        assert_near(hand.scale(), [2.0, -2.0]);
        let tip = skeleton.follow_point("tip", mirrored).unwrap().unwrap();
        assert_near(tip.position(), [-700.0, 105.0]);
        assert!((tip.rotation() - 90.0).abs() < 1e-3 && tip.active);
        assert_eq!(skeleton.follow_point("body", mirrored), Ok(None));
    }
}

#[test]
fn moving_an_ik_target_moves_the_limb() {
    for name in ["pip/pip-3.8", "pip/pip", "pip/pip-4.3"] {
        let mut player = sample(name).instantiate();
        let target = position(&player, "near-foot") + Vec2::new(12.0, 15.0);
        player.skeleton_mut().unwrap().move_bone_to("near-foot", target).unwrap();
        player.update(0.0).unwrap();
        let shin = player.skeleton().unwrap().bone("near-shin").unwrap();
        assert!(shin.local_to_world([shin.data().length, 0.0]).distance(target) < 0.05);
    }
}
