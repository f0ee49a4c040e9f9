//! Crowds.

use crate::fixture::*;
use rachis::glam::{Affine2, Vec2};
use rachis::{Crowd, Geometry, Instance, Material, MemberId, NoticeKind, Resource, Runtime};
use serde_json::json;

fn at(x: f32) -> Affine2 {
    Affine2::from_translation(Vec2::X * x)
}

fn gathered(instances: impl IntoIterator<Item = Instance>) -> (Crowd, Vec<MemberId>) {
    let mut crowd = Crowd::default();
    let add = |(instance, place): (Instance, u16)| crowd.add(instance, at(f32::from(place) * 1000.0)).unwrap();
    let ids = instances.into_iter().zip(0..).map(add).collect();
    (crowd, ids)
}

fn drawn_crowd(crowd: &mut Crowd) -> Geometry {
    let mut geometry = Geometry::default();
    crowd.draw(&mut geometry);
    geometry
}

/// Plays two equal crowds, on one thread and on four, and compares every frame.
fn assert_parallel_equals_serial(make: impl Fn() -> Crowd) {
    let pools = [1, 4].map(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap());
    let mut sides = [(); 2].map(|()| (make(), Geometry::default()));
    for frame in 0..12 {
        for (pool, (crowd, geometry)) in pools.iter().zip(&mut sides) {
            for (member, place) in crowd.iter_mut().zip(0..) {
                // More come on screen in every frame, so that the buffers must grow on the way.
                member.on_screen = place % 10 <= frame;
                member.set_transform(at((place * frame) as f32)).unwrap();
            }
            pool.install(|| match frame % 2 {
                0 => crowd.update_and_draw(0.19, geometry).unwrap(),
                _ => crowd.update(0.19).map(|()| crowd.draw(geometry)).unwrap(),
            });
        }
        assert!(!sides[0].1.indices().is_empty());
        assert_same_geometry(&sides[0].1, &sides[1].1);
    }
}

#[test]
fn a_mixed_crowd_is_the_same_on_any_number_of_threads() {
    let (resources, glow) = (samples(), Material::new("glow"));
    let member = |place: usize| {
        let mut player = playing(&resources[place / 3 % 5], "idle", true);
        player.update(place as f32 * 0.07).unwrap();
        let slots: Vec<_> = player.skeleton().unwrap().slots().map(|slot| slot.id()).collect();
        player.set_marker(slots[slots.len() - 1], place.is_multiple_of(7)).unwrap();
        player.set_slot_material(slots[0], place.is_multiple_of(11).then(|| glow.clone())).unwrap();
        player
    };
    assert_parallel_equals_serial(|| gathered((0..300).map(member)).0);
}

#[test]
fn sequences_at_different_times_are_the_same_in_parallel() {
    let mut toy = toy_json("4.2.43");
    toy["skins"][0]["attachments"]["body"]["body"] =
        json!({"path": "f", "width": 9, "height": 9, "sequence": {"count": 3, "start": 1}});
    let keys = json!([{"mode": "loop", "delay": 0.1}, {"time": 3, "mode": "loop"}]);
    toy["animations"]["flicker"] = json!({"attachments": {"default": {"body": {"body": {"sequence": keys}}}}});
    let atlas = format!("{ATLAS}f1\nbounds: 0, 0, 4, 4\nf2\nbounds: 4, 0, 4, 4\nf3\nbounds: 8, 0, 4, 4\n");
    let resource: Resource = Runtime::all().load(toy.to_string().as_bytes(), &atlas).unwrap();
    let member = |place: u8| {
        let mut player = playing(&resource, "flicker", true);
        player.update(f32::from(place) * 0.03).map(|()| player).unwrap()
    };
    assert_ne!(drawn(&member(0)).uvs(), drawn(&member(5)).uvs());
    assert_parallel_equals_serial(|| gathered((0..100).map(member)).0);
}

#[test]
fn neighbours_share_a_batch_and_markers_name_their_member() {
    let resource = toy("3.8.99");
    let (mut crowd, ids) = gathered((0..40).map(|_| resource.instantiate()));
    assert_eq!(drawn_crowd(&mut crowd).batches().len(), 1);
    crowd.get_mut(ids[25]).unwrap().instance.set_marker("held", true).unwrap();
    let geometry = drawn_crowd(&mut crowd);
    assert_eq!(geometry.batches().len(), 2);
    assert!(crowd.markers(&geometry).map(|(id, marker)| (id, marker.transform.translation.x)).eq([(ids[25], 25150.0)]));
}

#[test]
fn off_screen_and_unbound_members_draw_nothing_and_stop_nobody() {
    let resource = toy("4.2.43");
    let players = [Runtime::all().instance(), playing(&resource, "lift", false), playing(&resource, "lift", false)];
    let (mut crowd, ids) = gathered(players);
    let unseen = crowd.get_mut(ids[1]).unwrap();
    unseen.on_screen = false;
    let log = log_notices(&mut unseen.instance);
    crowd.update(1.0).unwrap();
    assert_bounds(drawn_crowd(&mut crowd).bounds(), [1960.0, -10.0, 2155.0, 105.0]);
    assert_notices(&log, &[(NoticeKind::Complete, "lift")]);
}

#[test]
fn handles_follow_members_through_removing_and_sorting() {
    let resource = toy("4.2.43");
    let (mut crowd, ids) = gathered((0..8).map(|_| resource.instantiate()));
    for &id in &ids[1..6] {
        assert!(crowd.remove(id).is_some() && crowd.remove(id).is_none() && crowd.get(id).is_none());
    }
    crowd.sort_by_depth(|member| -member.transform().translation.x);
    assert!(crowd.iter().map(|member| member.id()).eq([ids[7], ids[6], ids[0]]));
    crowd.retain(|member| member.id() != ids[7]);
    assert_eq!((crowd.len(), crowd.get(ids[6]).unwrap().transform()), (2, at(6000.0)));
    assert_near(drawn_crowd(&mut crowd).positions()[0], [5990.0, -10.0]);
    assert!(crowd.update(f32::NAN).is_err() && crowd.add(resource.instantiate(), Affine2::NAN).is_err());
}

#[test]
fn moving_a_member_swings_its_bones_and_teleporting_does_not() {
    let (mut crowd, ids) = gathered([springy().instantiate(), springy().instantiate()]);
    crowd.update(0.1).unwrap();
    crowd.get_mut(ids[0]).unwrap().set_transform(at(20.0)).unwrap();
    crowd.get_mut(ids[1]).unwrap().teleport(at(9000.0)).unwrap();
    crowd.update(1.0 / 60.0).unwrap();
    let [moved, teleported] = [0, 1].map(|member| position(&crowd.get(ids[member]).unwrap().instance, "hand"));
    assert!(moved.x < 145.0);
    assert_near(teleported, [150.0, 0.0]);
}
