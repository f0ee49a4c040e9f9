//! Many instances: draw calls, uploads and culling.

use crate::art::*;
use crate::materials::solid;
use crate::stage::*;
use rachis::glam::{Mat4, Vec3};
use rachis::{Crowd, Geometry, Texture};
use rachis_raster::Stroke;
use rachis_wgpu::Item;

#[test]
fn instances_that_share_page_material_and_blend_mode_take_one_draw_call() {
    let (mut stage, texture) = (stage!(), Texture::new(page(), flat(WHITE)));
    let [red, blue] = [RED, BLUE].map(|color| load(&skeleton(&[square(0.0, color)]), &texture).instantiate());
    let items = (0..2000).map(|number| {
        let place = Vec3::new(if number % 2 == 0 { -20.0 } else { 20.0 }, 0.0, number as f32);
        Item::new(if number % 2 == 0 { &red } else { &blue }).transformed(Mat4::from_translation(place))
    });
    let picture = stage.draw(CLEAR, items);
    assert_eq!([-20, 0, 20].map(|x| pixel_at(&picture, [x, 0])), [RED, CLEAR, BLUE]);
    assert_eq!((stage.stats().draw_calls, stage.stats().vertices, stage.stats().pages), (1, 8000, 1));
}

#[test]
fn another_page_material_or_blend_mode_starts_a_draw_call() {
    let (mut stage, texture) = (stage!(), Texture::new(page(), flat(WHITE)));
    let [plain, additive] = ["normal", "additive"]
        .map(|blend| load(&skeleton(&[Square { blend, ..square(0.0, WHITE) }]), &texture).instantiate());
    let mut shaded = plain.clone();
    shaded.set_material(Some(solid(RED).handle()));
    for other in [additive, shaded, squares(&[square(0.0, WHITE)])] {
        stage.draw(CLEAR, [&plain, &plain, &other, &other, &plain].map(Item::new));
        assert_eq!(stage.stats().draw_calls, 3);
    }
}

#[test]
fn a_crowd_takes_one_draw_call_as_members_or_as_one_geometry() {
    let (mut stage, instance, mut crowd) = (stage!(), squares(&[square(0.0, [255, 0, 0, 9])]), Crowd::default());
    for number in 0..600u16 {
        crowd.add(instance.clone(), at(f32::from(number % 50) - 25.0, f32::from(number / 12) - 25.0)).unwrap();
    }
    crowd.iter_mut().step_by(3).for_each(|member| member.on_screen = false);
    let members = stage.draw(BLACK, Item::members(&crowd));
    assert_eq!((stage.stats().draw_calls, stage.stats().vertices), (1, 400 * 4));
    assert_ne!(pixel_at(&members, [0, 0]), BLACK);
    let mut geometry = Geometry::default();
    crowd.draw(&mut geometry);
    assert!(members == stage.draw(BLACK, [Item::new(&geometry)]));
    assert_eq!(stage.stats().draw_calls, 1);
}

#[test]
fn only_what_changed_is_uploaded() {
    let (mut stage, instance) = (stage!(), squares(&[square(0.0, RED)]));
    let mut frame = |last_x| {
        let items =
            (0..1000).map(|number| Item::new(&instance).placed(at(if number == 999 { last_x } else { 0.0 }, 0.0)));
        (pixel_at(&stage.draw(CLEAR, items), [20, 0]), stage.stats().uploaded_bytes)
    };
    assert!(frame(0.0).1 > 4000 * 28);
    assert_eq!(frame(0.0), (CLEAR, 0));
    assert_eq!(frame(20.0), (RED, 4 * 12));
}

#[test]
fn a_frame_is_right_after_larger_and_smaller_ones() {
    let (mut stage, pip, red) = (stage!(), pip("walk"), squares(&[square(0.0, RED)]));
    let frame = |reds| (0..reds).map(|_| Item::new(&red)).chain([Item::new(&pip).placed(at(0.0, -150.0))]);
    for reds in [0, 300, 1, 3000, 300] {
        assert!(stage.draw(CLEAR, frame(reds)) == stage!().draw(CLEAR, frame(reds)), "after {reds}");
    }
}

#[test]
fn a_steady_frame_creates_no_gpu_objects() {
    let (mut stage, mut pip, material) = (stage!(), pip("walk"), solid(RED));
    pip.set_slot_material("head", Some(material.handle())).unwrap();
    let mut created = Vec::new();
    for frame in 0..12u8 {
        pip.update(0.1).unwrap();
        material.set_uniforms([f32::from(frame) / 12.0; 4]);
        let item = Item::new(&pip).placed(at(0.0, -150.0));
        stage.draw(CLEAR, [item, item.faded(0.5), item.stroked(Stroke { width: 2.0, color: WHITE })]);
        created.push(stage.stats().objects_created);
    }
    assert!(created[0] > 0 && created[1..] == [0; 11], "{created:?}");
}

#[test]
fn culling_goes_by_the_art_and_not_its_origin() {
    let (mut stage, instance) = (stage!(), squares(&[square(-100.0, RED)]));
    let picture = stage.draw(CLEAR, [0.0, 132.0, 150.0].map(|x| Item::new(&instance).placed(at(x, 0.0))));
    assert_eq!(count(&picture, RED), 8 * 16);
    assert_eq!((stage.stats().culled, stage.stats().vertices), (2, 4));
}

#[test]
fn art_that_is_empty_or_not_finite_draws_nothing() {
    let (mut stage, instance, empty) = (stage!(), squares(&[square(0.0, RED)]), Geometry::default());
    let item = Item::new(&instance).stroked(Stroke { width: f32::NAN, color: WHITE });
    let flattened = item.transformed(Mat4::ZERO).faded(0.5);
    let items = [Item::new(&empty), item.placed(at(f32::NAN, 0.0)), item.faded(f32::NAN), item.faded(0.0), flattened];
    assert_eq!(count(&stage.draw(BLUE, items), BLUE), (SIDE * SIDE) as usize);
}
