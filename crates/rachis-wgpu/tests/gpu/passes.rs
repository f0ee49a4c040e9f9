//! Sharing a game's pass: its samples, its depth, its camera and its own draws.

use crate::art::*;
use crate::stage::*;
use rachis::glam::{Affine2, Mat4, Vec3, Vec4};
use rachis_raster::{Image, Stroke};
use rachis_wgpu::{Camera, ColorSpace, Depth, Error, Item, Renderer, Sprite, Target};
use wgpu::TextureFormat::{Depth32Float, Rgba8UnormSrgb};
use wgpu::TextureUsages;

const WITH_DEPTH: Target = Target {
    format: Rgba8UnormSrgb,
    samples: 1,
    depth: Some(Depth { format: Depth32Float, compare: wgpu::CompareFunction::Less }),
    color_space: ColorSpace::Linear,
};

/// Looks down -z with a right angle of view. Depth is 0 at a distance of 16, and 0.5 at 32, where a unit is a pixel.
fn perspective() -> Camera {
    Camera::new([SIDE; 2], Mat4::from_cols(Vec4::X, Vec4::Y, Vec4::new(0.0, 0.0, -1.0, -1.0), Vec4::Z * -16.0))
}

fn away(distance: f32) -> Mat4 {
    Mat4::from_translation(Vec3::Z * -distance)
}

/// Runs a pass of [`WITH_DEPTH`] that starts black at one depth, and returns its picture.
fn game_pass(stage: &mut Stage, depth: f32, record: impl FnOnce(&mut wgpu::RenderPass)) -> Image {
    let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
    let textures = [Rgba8UnormSrgb, Depth32Float].map(|format| stage.texture(SIDE, format, usage));
    let [view, depth_view] = &textures.each_ref().map(|texture| texture.create_view(&Default::default()));
    let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store: wgpu::StoreOp::Store };
    let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear(depth), store: wgpu::StoreOp::Store });
    let mut encoder = stage.device.create_command_encoder(&Default::default());
    record(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops,
        })],
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: depth_view,
            depth_ops,
            stencil_ops: None,
        }),
        ..Default::default()
    }));
    stage.queue.submit([encoder.finish()]);
    let whole = rachis::atlas::Region { size: [SIDE as f32; 2], offset: [SIDE as f32 / -2.0; 2], ..Default::default() };
    let sprite = Sprite::frame(&rachis::Texture::new(Default::default(), textures[0].clone()), &whole).unwrap();
    stage.draw(CLEAR, [Item::new(&sprite)])
}

#[test]
fn a_multisampled_target_smooths_edges_and_takes_effects() {
    let instance = squares(&[square(0.0, WHITE)]);
    let turned = Item::new(&instance).placed(Affine2::from_angle(0.3));
    let greys = |picture: Image| picture.pixels().len() - count(&picture, BLACK) - count(&picture, WHITE);
    assert_eq!(greys(stage!().draw(BLACK, [turned])), 0);
    let mut stage = stage!().with(ColorSpace::Linear, 4);
    assert!(greys(stage.draw(BLACK, [turned])) > 30);
    let picture = stage.draw(BLACK, [Item::new(&instance).stroked(Stroke { width: 2.0, color: RED }).faded(0.5)]);
    assert_near(pixel_at(&picture, [9, 0]), [encode(0.5), 0, 0, 255]);
}

#[test]
fn a_target_that_the_device_cannot_draw_to_is_an_error() {
    let stage = stage!();
    let made = Renderer::new(&stage.device, &stage.queue, Target { samples: 3, ..WITH_DEPTH });
    assert!(matches!(made, Err(Error::Refused { .. })));
}

#[test]
fn a_3d_camera_shrinks_far_art_with_its_outline_and_culls_what_is_behind_it() {
    let (mut stage, instance) = (stage!(), squares(&[square(0.0, RED)]));
    let outline = rachis::Outline { relative_width: 0.25, ..Default::default() };
    let item = Item::new(&instance).outlined(outline, instance.setup_bounds().unwrap());
    let mut draw = |distance| stage.offscreen.draw(&perspective(), CLEAR, [item.transformed(away(distance))]).unwrap();
    let (near, far) = (draw(32.0), draw(64.0));
    assert_eq!([7, 8, 11, 12].map(|x| pixel_at(&near, [x, 0])), [RED, WHITE, WHITE, CLEAR]);
    assert_eq!([3, 4, 5, 6].map(|x| pixel_at(&far, [x, 0])), [RED, WHITE, WHITE, CLEAR]);
    assert_eq!(count(&draw(-32.0), RED), 0);
    assert_eq!(stage.stats().culled, 1);
}

#[test]
fn the_games_depth_hides_art_outlines_and_fades_alike() {
    let (mut stage, instance) = (stage!(), squares(&[square(0.0, RED)]));
    let mut renderer = Renderer::new(&stage.device, &stage.queue, WITH_DEPTH).unwrap();
    // Turned so that its right half is behind a wall.
    let item = Item::new(&instance).transformed(away(32.0) * Mat4::from_rotation_y(0.5));
    let outlined = item.stroked(Stroke { width: 3.0, color: GREEN });
    for (item, point) in [(item, [3, 0]), (outlined, [3, 9]), (item.faded(0.5), [3, 0])] {
        renderer.prepare(&perspective(), [item]).unwrap();
        let picture = game_pass(&mut stage, 0.5, |pass| renderer.render(pass));
        assert_eq!(pixel_at(&picture, point), BLACK);
        assert_ne!(pixel_at(&picture, [-point[0], point[1]]), BLACK);
    }
}

#[test]
fn the_game_draws_between_slots() {
    let mut stage = stage!();
    let [mut renderer, mut game] = [(); 2].map(|()| Renderer::new(&stage.device, &stage.queue, WITH_DEPTH).unwrap());
    let (mut instance, held) = (squares(&[square(-10.0, RED), square(10.0, BLUE)]), squares(&[square(0.0, GREEN)]));
    instance.set_marker("0", true).unwrap();
    game.prepare(&camera(), [Item::new(&held)]).unwrap();
    renderer.prepare(&camera(), [Item::new(&held).placed(at(500.0, 0.0)), Item::new(&instance)]).unwrap();
    let mut reached = Vec::new();
    let picture = game_pass(&mut stage, 1.0, |pass| {
        renderer.render_with(pass, |pass, item, marker| {
            reached.push((item, marker.slot));
            game.render(pass);
        });
    });
    assert_eq!(reached, [(1, 0)]);
    assert_eq!([-12, -5, 0, 5].map(|x| pixel_at(&picture, [x, 0])), [RED, GREEN, GREEN, BLUE]);
}
