//! What keeps resources, textures and materials alive, and that nothing else does.

use crate::fixture::*;
use rachis::{Frame, HitTest, Instance, Material, Measure, Pool, Resource, Signal};

#[test]
fn instances_keep_every_texture_alive_until_the_last_one_goes() {
    for resource in toys() {
        let undrawn_page = resource.textures()[1].downgrade();
        let (drawn_page, mut first) = (resource.textures()[0].downgrade(), playing(&resource, "slide", true));
        let second = first.clone();
        drop(resource);
        run(&mut first, 0.5);
        assert!(first.setup_bounds().is_some() && first.hit([0.0, 0.0], HitTest::Triangles).is_some());
        first.unbind();
        assert!(undrawn_page.is_alive() && drawn_page.is_alive());
        drop(second);
        assert!(!undrawn_page.is_alive() && !drawn_page.is_alive());
    }
}

#[test]
fn a_material_lives_while_any_instance_uses_it() {
    for resource in toys() {
        let (mut first, mut second, glow) = (resource.instantiate(), resource.instantiate(), Material::new("glow"));
        let handle = glow.downgrade();
        first.set_material(Some(glow.clone()));
        second.set_slot_material("held", Some(glow)).unwrap();
        drop(first);
        assert!(second.pose_bounds().is_some() && handle.is_alive());
        second.bind(&resource);
        assert!(!handle.is_alive());
    }
}

#[test]
fn a_pool_keeps_no_resource_alive() {
    let (mut pool, resource) = (Pool::default(), toy("4.2.43"));
    let page = resource.textures()[0].downgrade();
    let object = pool.spawn(&resource, Frame::square(1.0), Measure::setup()).unwrap();
    pool.recycle(object);
    drop(resource);
    assert_eq!((page.is_alive(), pool.spare()), (false, 1));
}

#[test]
fn a_hundred_thousand_lives_leave_the_heap_where_it_began() {
    let resources = [toy("3.8.99"), springy(), toy("4.3.75")];
    let mut geometry = rachis::Geometry::default();
    let mut live = |cycle: usize| {
        let mut player = playing(&resources[cycle % 3], "slide", true);
        let _log = log_notices(&mut player);
        player.on_signal(Signal::UpdateLocal, |_| {});
        player.set_slot_material("held", Some(Material::new(cycle))).unwrap();
        player.update(0.6).unwrap();
        player.draw(&mut geometry);
        player.bind(&resources[(cycle + 1) % 3]);
        player.set_animation(1, "swap", false).and_then(|_| player.update(0.1)).unwrap();
    };
    (0..6).for_each(&mut live);
    let before = rachis_bench::heap_bytes();
    (0..100_002).for_each(&mut live);
    assert_eq!(rachis_bench::heap_bytes(), before);
}

#[test]
fn resources_and_instances_can_cross_threads() {
    let resource: Resource = toy("4.2.43");
    let spawn = || playing(&resource, "slide", false);
    let mut player: Instance = std::thread::scope(|scope| scope.spawn(spawn).join().unwrap());
    run(&mut player, 0.5);
    assert_eq!(position(&player, "arm").x, 150.0);
}
