//! What the renderer holds, when it lets go, and the loss of its device.

use crate::art::*;
use crate::materials::solid;
use crate::stage::*;
use rachis_raster::Stroke;
use rachis_wgpu::{Error, Item};

#[test]
fn a_page_is_held_until_its_last_user_goes() {
    let (mut stage, first) = (stage!(), squares(&[square(0.0, RED)]));
    let (second, texture) = (first.clone(), first.resource().unwrap().textures()[0].downgrade());
    stage.draw(CLEAR, [Item::new(&first)]);
    drop(first);
    stage.draw(CLEAR, []);
    assert_eq!(stage.stats().pages, 1);
    assert_eq!((stage.middle(CLEAR, &second), stage.stats().objects_created), (RED, 0));
    drop(second);
    assert!(!texture.is_alive());
    stage.draw(CLEAR, []);
    assert_eq!(stage.stats().pages, 0);
}

#[test]
fn a_material_is_held_until_its_last_user_goes() {
    let (mut stage, mut first) = (stage!(), squares(&[square(0.0, WHITE)]));
    first.set_material(Some(solid(RED).handle()));
    let (second, material) = (first.clone(), first.material().unwrap().downgrade());
    stage.draw(CLEAR, [Item::new(&first)]);
    drop(first);
    assert_eq!((stage.middle(CLEAR, &second), stage.stats().materials), (RED, 1));
    drop(second);
    assert!(!material.is_alive());
    stage.draw(CLEAR, []);
    assert_eq!(stage.stats().materials, 0);
}

#[test]
fn an_outlines_layer_serves_the_next_object_and_is_freed_when_idle() {
    let (mut stage, instance) = (stage!(), squares(&[square(0.0, RED)]));
    for color in [GREEN, BLUE] {
        let picture = stage.draw(CLEAR, [Item::new(&instance.clone()).stroked(Stroke { width: 2.0, color })]);
        assert_eq!((pixel_at(&picture, [9, 0]), stage.stats().layers), (color, 1));
    }
    assert_eq!(stage.stats().objects_created, 0);
    (0..=300).for_each(|_| stage.offscreen.renderer().prepare(&camera(), []).unwrap());
    assert_eq!(stage.stats().layers, 0);
}

#[test]
fn a_lost_device_is_an_error_and_a_new_one_draws_the_same_picture() {
    let (mut stage, mut pip) = (stage!(), pip("idle"));
    pip.set_slot_material("scarf", Some(solid(GREEN).handle())).unwrap();
    let item = Item::new(&pip).placed(at(0.0, -150.0)).faded(0.9);
    let before = stage.draw(CLEAR, [item]);
    stage.device.destroy();
    for item in [item, item.placed(at(1.0, -100.0)), Item::new(&squares(&[square(0.0, RED)]))] {
        assert_eq!(stage.try_draw(CLEAR, [item]), Err(Error::DeviceLost));
    }
    assert_eq!(mean_difference(&stage!().draw(CLEAR, [item]), &before, CLEAR), 0.0);
}

#[test]
fn a_texture_of_a_lost_device_is_refused_by_name() {
    let old = stage!();
    let instance = textured(&[square(0.0, WHITE)], page(), old.texel(RED, wgpu::TextureFormat::Rgba8UnormSrgb));
    old.device.destroy();
    let error = stage!().try_draw(CLEAR, [Item::new(&instance)]).unwrap_err();
    assert!(error.to_string().contains("page.png"), "{error}");
}
