use crate::game::*;
use crate::screen::*;
use bevy::camera::visibility::RenderLayers;
use bevy::camera::{CompositingSpace, Hdr, ScalingMode};
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use rachis_bevy::*;
use rachis_raster::{ColorSpace, Stroke};

/// Pip at about one texel in a pixel, with the origin below the view.
const CLOSE_UP: Transform = Transform::from_xyz(0.0, -190.0, 0.0);

/// Four overlapping gems in the four blend modes, with translucent colours and a dark tint.
const BLENDS: &str = r#"{
    "skeleton": {"spine": "4.2.00"}, "bones": [{"name": "root"}],
    "slots": [
        {"name": "a", "bone": "root", "attachment": "gem", "color": "ffc080e0", "dark": "2040c0"},
        {"name": "b", "bone": "root", "attachment": "gem", "color": "80ff80c0", "blend": "additive"},
        {"name": "c", "bone": "root", "attachment": "gem", "color": "ffffffd0", "blend": "multiply"},
        {"name": "d", "bone": "root", "attachment": "gem", "color": "ff80ffb0", "blend": "screen"}
    ],
    "skins": [{"name": "default", "attachments": {
        "a": {"gem": {"x": -35, "y": 35, "width": 150, "height": 150}},
        "b": {"gem": {"x": 35, "y": 35, "width": 150, "height": 150}},
        "c": {"gem": {"x": -35, "y": -35, "width": 150, "height": 150}},
        "d": {"gem": {"x": 35, "y": -35, "width": 150, "height": 150}}
    }}]
}"#;

fn mid_attack(instance: &mut rachis::Instance) -> rachis::Result<()> {
    instance.skeleton_mut()?.set_skin("knight")?;
    let entry = instance.set_animation(0, "attack", false)?;
    instance.edit_entry(entry, |entry| entry.track_time = 0.35)?;
    instance.update(0.0)
}

fn assert_draws_pip(mut screen: Screen) {
    let pip = screen.character(PIP).with(mid_attack);
    screen.spawn((pip, CLOSE_UP));
    let mut expected = cpu_instance(&sample(PIP), "pip/pip");
    mid_attack(&mut expected).unwrap();
    assert_alike(&screen.picture(), &cpu_picture(&expected, CLOSE_UP, ColorSpace::Linear, None));
}

fn camera_3d(from: Vec3) -> impl Bundle {
    (Camera3d::default(), Tonemapping::None, Transform::from_translation(from).looking_at(Vec3::ZERO, Vec3::Y))
}

#[test]
fn a_2d_camera_matches_the_cpu_renderer() {
    assert_draws_pip(Screen::new());
}

#[test]
fn a_3d_hdr_camera_matches_the_cpu_renderer() {
    let scaling_mode = ScalingMode::WindowSize;
    let projection = Projection::from(OrthographicProjection { scaling_mode, ..OrthographicProjection::default_3d() });
    assert_draws_pip(Screen::with((camera_3d(Vec3::Z * 100.0), projection, Hdr, Msaa::Off), |_| {}));
}

#[test]
fn blend_modes_and_tint_black_match_the_cpu_renderer_in_both_colour_spaces() {
    let mut screen = Screen::new();
    screen.write("gem/gem.json", BLENDS);
    let spine = screen.character(GEM);
    let gems = screen.spawn(spine);
    let mut expected = cpu_instance(BLENDS.as_bytes(), "gem/gem");
    let tinted = screen.picture();
    assert_alike(&tinted, &cpu_picture(&expected, default(), ColorSpace::Linear, None));
    assert_eq!(screen.draw_calls(), 4);

    screen.spine(gems).set_tint_black(false);
    expected.set_tint_black(false);
    let untinted = screen.picture();
    assert_alike(&untinted, &cpu_picture(&expected, default(), ColorSpace::Linear, None));
    assert!(tinted != untinted);

    // Bevy's sRGB compositing tints in linear light, so only untinted art can match the editor's arithmetic.
    for slot in ["a", "b", "c", "d"] {
        for instance in [&mut **screen.spine(gems), &mut expected] {
            instance.skeleton_mut().unwrap().set_slot_color(slot, [1.0, 1.0, 1.0, 0.7]).unwrap();
        }
    }
    let camera = screen.camera;
    screen.entity(camera).insert(CompositingSpace::Srgb);
    assert_alike(&screen.picture(), &cpu_picture(&expected, default(), ColorSpace::Gamma, None));
}

#[test]
fn an_outline_matches_the_cpu_renderer_and_belongs_to_one_character() {
    let mut screen = Screen::new();
    let (spine, at) = (screen.character(GEM), Transform::from_xyz(-120.0, 90.0, 0.0).with_scale(Vec3::splat(5.0)));
    let outline = SpineOutline { relative_width: 0.05, color: Srgba::GREEN.into() };
    screen.spawn((spine.clone(), at, SpineOutline { relative_width: 0.01, color: Srgba::RED.into() }));
    screen.spawn((spine, at.with_translation(at.translation + Vec3::Z), outline));

    let expected = cpu_instance(&sample(GEM), "gem/gem");
    let width = expected.setup_bounds().unwrap().size().element_sum() / 2.0 * 0.05 * 5.0;
    assert_alike(
        &screen.picture(),
        &cpu_picture(&expected, at, ColorSpace::Linear, Some(Stroke { width, color: GREEN })),
    );
}

#[test]
fn outlines_keep_their_width_and_alpha_when_their_silhouettes_overfill_the_mask() {
    let mut screen = Screen::new();
    let outline = |color: Srgba| SpineOutline { relative_width: 0.1, color: color.into() };
    let gem = screen.flat_gem([0.0, 0.0, 1.0], Vec3::Z);
    screen.spawn((gem, outline(Srgba::GREEN)));
    let alone = screen.picture();

    // These take 2,000 pixels each, and the mask has 2,048 to a side. Neither art nor outline shows.
    let large = screen.character(GEM).with_material(Handle::<crate::materials::Flat>::default());
    let others = (large, SpineFit::square(2000.0), outline(Srgba::NONE));
    screen.world_mut().spawn_batch(std::iter::repeat_n(others, 3));
    assert_alike(&screen.picture(), &alone);
    assert_eq!(screen.draw_calls(), 6, "four outlines, one gem, and one call for all silhouettes");
}

#[test]
fn characters_and_sprites_are_sorted_by_z_and_obey_layers_and_visibility() {
    let mut screen = Screen::new();
    let gems = [([1.0, 0.0, 0.0], 3.0), ([0.0, 0.0, 1.0], 1.0)].map(|(color, z)| screen.flat_gem(color, Vec3::Z * z));
    let [front, back] = gems.map(|gem| screen.spawn(gem));
    let sprite =
        screen.spawn((Sprite::from_color(Srgba::GREEN, Vec2::splat(20.0)), Transform::from_xyz(0.0, 0.0, 2.0)));
    assert_eq!((screen.color_at(Vec2::ZERO), screen.draw_calls()), (RED, 2));

    screen.entity(front).insert(RenderLayers::layer(1));
    assert_eq!([Vec2::ZERO, Vec2::X * 20.0].map(|point| screen.color_at(point)), [GREEN, BLUE]);
    screen.entity(sprite).despawn();
    screen.entity(back).insert(Visibility::Hidden);
    assert_eq!((screen.color_at(Vec2::ZERO), screen.draw_calls()), (BACKGROUND, 0));
    let camera = screen.camera;
    screen.entity(camera).insert(RenderLayers::layer(1));
    assert_eq!(screen.color_at(Vec2::ZERO), RED);
}

#[test]
fn a_3d_camera_sorts_by_distance_from_either_side_and_tone_maps() {
    let mut screen = Screen::with(camera_3d(Vec3::Z * 300.0), |_| {});
    for (color, z) in [([1.0, 0.0, 0.0], 10.0), ([0.0, 0.0, 1.0], -10.0)] {
        let gem = screen.flat_gem(color, Vec3::Z * z);
        screen.spawn(gem);
    }
    assert_eq!(screen.color_at(Vec2::ZERO), RED);
    let camera = screen.camera;
    screen.entity(camera).insert(camera_3d(Vec3::new(50.0, 0.0, -300.0)));
    assert_eq!(screen.color_at(Vec2::ZERO), BLUE);

    // Reinhard's curve takes 1 to a half, which is 188 in sRGB.
    screen.entity(camera).insert(Tonemapping::Reinhard);
    assert!(screen.color_at(Vec2::ZERO)[2].abs_diff(188) <= 1);
}

#[test]
fn an_entity_in_a_slot_is_drawn_between_that_slot_and_the_next() {
    let mut screen = Screen::new();
    let (spine, at) = (screen.character(GEM), Transform::from_xyz(-310.0, 100.0, 5.0).with_scale(Vec3::splat(10.0)));
    let gem = screen.spawn((spine, at));
    let (on_glint, on_gem) = (Vec2::ZERO, Vec2::new(-70.0, -80.0));
    let glint = screen.color_at(on_glint);

    // Its own z would put it behind everything.
    let sheet = (Sprite::from_color(Srgba::GREEN, Vec2::splat(100.0)), Transform::from_xyz(0.0, 0.0, -1.0));
    let guest = screen.spawn((InSlot::new("gem"), ChildOf(gem), children![sheet]));
    assert_eq!(screen.color_at(on_gem), GREEN);
    assert!(screen.color_at(on_glint)[0] > 200 && glint[0] > 200, "the glint is in front");
    screen.entity(guest).insert(InSlot::new("glint"));
    assert_eq!(screen.color_at(on_glint), GREEN);

    let cover = screen.flat_gem([0.0, 0.0, 1.0], Vec3::Z * 6.0);
    screen.spawn(cover);
    assert_eq!(screen.color_at(on_glint), BLUE);
    screen.entity(guest).despawn();
    screen.picture();
    assert_eq!(screen.draw_calls(), 1);
}

#[test]
fn a_crowd_takes_one_draw_call_for_each_change_of_page() {
    let mut screen = Screen::new();
    let at =
        |number: usize| Transform::from_xyz(number as f32 - 50.0, 0.0, number as f32).with_scale(Vec3::splat(0.05));
    screen.write("pip/old.json", sample("pip/pip-3.8.json"));
    let old = screen.server().load_with_atlas("pip/old.json", "pip.atlas");
    screen.outcome(&old).unwrap();
    let pips = [screen.character(PIP), Spine::new(old)];
    screen.world_mut().spawn_batch((0..100).map(|number| (pips[number % 2].clone(), at(number * 2))));
    screen.picture();
    assert_eq!(screen.draw_calls(), 1);

    screen.spawn_sample(GEM, "idle", at(51));
    screen.picture();
    assert_eq!(screen.draw_calls(), 3);
}

#[test]
fn an_edited_page_shows_without_a_restart() {
    let mut screen = Screen::new();
    screen.spawn_sample(GEM, "idle", SpineFit::square(120.0));
    assert_ne!(screen.color_at(Vec2::ZERO), GREEN);
    let page = screen.server().get_handle::<Image>("gem/gem.png").unwrap();
    screen.edit("gem/gem.png", rachis_raster::Image::from_fn([4, 4], |_, _| GREEN).encode_png());
    screen.until(|game| game.world().resource::<Assets<Image>>().get(&page).unwrap().width() == 4);
    assert_eq!(screen.color_at(Vec2::ZERO), GREEN);
}
