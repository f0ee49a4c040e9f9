//! Materials, slot overrides and batches.

use crate::fixture::*;
use rachis::{BlendMode, Error, Instance, Material, Runtime};
use serde_json::json;

/// The material of each batch.
fn materials(player: &Instance) -> Vec<Material> {
    drawn(player).batches().iter().map(|batch| batch.material.clone()).collect()
}

#[test]
fn instances_of_a_runtime_share_its_default_material() {
    let runtime = Runtime::all();
    for version in VERSIONS {
        let player = runtime.load(toy_json(version).to_string().as_bytes(), ATLAS).unwrap().instantiate();
        assert_eq!(materials(&player), [runtime.default_material().clone()]);
    }
    assert_eq!(runtime.instance().material(), Some(runtime.default_material()));
}

#[test]
fn an_instances_material_stays_through_updates_skins_and_rebinding() {
    for resource in toys() {
        let (mut player, glow) = (playing(&resource, "slide", true), Material::new("glow"));
        player.set_material(Some(glow.clone()));
        player.skeleton_mut().unwrap().set_skin("giant").unwrap();
        run(&mut player, 0.5);
        player.bind(&toy("4.2.43"));
        assert_eq!(materials(&player), [glow]);
        assert_eq!(resource.instantiate().material(), Some(resource.default_material()));
    }
}

#[test]
fn a_slot_overrides_the_material_until_that_is_removed() {
    for resource in toys() {
        let (mut player, plain, glow) = (resource.instantiate(), resource.default_material(), Material::new("glow"));
        player.set_slot_material("held", Some(glow.clone())).unwrap();
        assert_eq!(materials(&player), [plain, &glow, plain].map(Material::clone));
        assert_eq!(["held", "body"].map(|slot| player.slot_material(slot).unwrap()), [Some(&glow), Some(plain)]);
        player.set_slot_material("held", None).unwrap();
        assert_eq!((player.slot_material("held").unwrap(), materials(&player).len()), (Some(plain), 1));
    }
}

#[test]
fn without_a_default_material_only_overridden_slots_draw() {
    for resource in toys() {
        let mut player = resource.instantiate();
        player.set_material(None);
        player.set_slot_material("held", Some(Material::new("glow"))).unwrap();
        assert_bounds(drawn(&player).bounds(), [145.0, -5.0, 155.0, 5.0]);
    }
}

#[test]
fn overrides_survive_skins_attachments_draw_order_and_cloning_but_not_rebinding() {
    for resource in toys() {
        let (mut player, plain, glow) =
            (playing(&resource, "swap", true), resource.default_material(), Material::new(1));
        player.set_slot_material("held", Some(glow.clone())).unwrap();
        player.skeleton_mut().unwrap().set_skin("armed").unwrap();
        run(&mut player, 0.5);
        let mut clone = player.clone();
        assert_eq!(materials(&clone), [&glow, plain].map(Material::clone));
        clone.set_slot_material("held", None).unwrap();
        assert_eq!(player.slot_material("held").unwrap(), Some(&glow));
        player.bind(&resource);
        assert_eq!(player.slot_material("held").unwrap(), Some(plain));
    }
}

#[test]
fn a_slot_of_another_instance_or_an_earlier_binding_is_refused() {
    for resource in toys() {
        let mut player = resource.instantiate();
        let slot = player.skeleton().unwrap().slot("held").unwrap().id();
        let clone = player.clone();
        player.bind(&resource);
        for mut other in [player, clone, resource.instantiate()] {
            assert_eq!(other.set_slot_material(slot, Some(Material::new(1))), Err(Error::Foreign { kind: "slot" }));
            assert_eq!(materials(&other).len(), 1);
        }
    }
}

#[test]
fn a_change_of_texture_or_blend_mode_splits_a_batch() {
    for resource in edited_toys(|toy| toy["slots"][2]["blend"] = json!("additive")) {
        let mut player = resource.instantiate();
        let batches = |player: &Instance| -> Vec<_> {
            drawn(player).batches().iter().map(|it| (it.texture.clone(), it.blend, it.indices.clone())).collect()
        };
        let [near, far] = [0, 1].map(|page| resource.textures()[page].clone());
        let flag = (near.clone(), BlendMode::Additive, 12..15);
        assert_eq!(batches(&player), [(near.clone(), BlendMode::Normal, 0..12), flag.clone()]);
        player.skeleton_mut().unwrap().set_attachment("held", "axe").unwrap();
        assert_eq!(batches(&player), [(near, BlendMode::Normal, 0..6), (far, BlendMode::Normal, 6..12), flag]);
    }
}
