use crate::game::*;
use crate::screen::*;
use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, BlendState};
use bevy::shader::ShaderRef;
use rachis_bevy::*;

/// Paints the art's shape in one colour.
#[derive(Asset, TypePath, AsBindGroup, Clone, Default)]
pub struct Flat {
    #[uniform(0)]
    color: LinearRgba,
    blend: Option<BlendState>,
}

const FLAT: &str = "
#import rachis::{Fragment, finish, tinted}
@group(2) @binding(0) var<uniform> color: vec4<f32>;
@fragment fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    return finish(vec4(color.rgb, color.a * tinted(in).a));
}";

impl SpineMaterial for Flat {
    fn fragment_shader() -> ShaderRef {
        "flat.wgsl".into()
    }

    fn blend_state(&self) -> Option<BlendState> {
        self.blend
    }
}

fn screen() -> Screen {
    let screen = Screen::with(Camera2d, |app| _ = app.add_plugins(SpineMaterialPlugin::<Flat>::default()));
    screen.write("flat.wgsl", FLAT);
    screen
}

fn flat(game: &mut Game, color: LinearRgba, blend: Option<BlendState>) -> Handle<Flat> {
    game.world_mut().resource_mut::<Assets<Flat>>().add(Flat { color, blend })
}

#[test]
fn materials_apply_to_a_character_or_a_slot_and_follow_their_assets() {
    let mut screen = screen();
    let [red, blue] = [LinearRgba::RED, LinearRgba::BLUE].map(|color| flat(&mut screen, color, None));
    let mut spine = screen.character(GEM).with_material(red.clone());
    spine.set_slot_material("glint", Some(material(blue))).unwrap();
    let gem = screen.spawn((spine, Transform::from_xyz(-310.0, 100.0, 0.0).with_scale(Vec3::splat(10.0))));
    let colors = |screen: &mut Screen| [Vec2::new(-70.0, -80.0), Vec2::ZERO].map(|point| screen.color_at(point));
    assert_eq!((colors(&mut screen), screen.draw_calls()), ([[255, 0, 0, 255], [0, 0, 255, 255]], 2));

    screen.world_mut().resource_mut::<Assets<Flat>>().get_mut(&red).unwrap().color = LinearRgba::GREEN;
    screen.spine(gem).set_slot_material("glint", Some(material(red))).unwrap();
    assert_eq!((colors(&mut screen), screen.draw_calls()), ([[0, 255, 0, 255]; 2], 1));

    screen.spine(gem).set_material(None);
    assert_eq!(colors(&mut screen), [BACKGROUND, [0, 255, 0, 255]]);
}

#[test]
fn a_fixed_blend_state_replaces_the_slots() {
    let mut screen = screen();
    let clear = LinearRgba::NONE;
    let [blended, replacing] = [None, Some(BlendState::REPLACE)].map(|blend| flat(&mut screen, clear, blend));
    for (material, x) in [(blended, -64.0), (replacing, 64.0)] {
        let spine = screen.character(GEM).with_material(material);
        screen.spawn((spine, SpineFit::square(100.0), Transform::from_xyz(x, 0.0, 0.0)));
    }
    assert_eq!([-64.0, 64.0].map(|x| screen.color_at(Vec2::X * x)), [BACKGROUND, [0; 4]]);
}

#[test]
fn characters_start_with_the_apps_default_material() {
    let default = material(Handle::<Flat>::default());
    let mut game = Game::with(SpinePlugin { runtime: rachis::Runtime::all().with_default_material(default.clone()) });
    for character in [PIP, GEM].map(|path| game.spawn_sample(path, "idle", ())) {
        assert_eq!(game.spine(character).material(), Some(&default));
    }
}

/// Moves the art, and leaves its colours to the built-in fragment stage.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
struct Shifted {
    #[uniform(0)]
    offset: Vec4,
}

const SHIFTED: &str = "
#import rachis::{Fragment, Vertex, project}
@group(2) @binding(0) var<uniform> offset: vec4<f32>;
@vertex fn vertex(in: Vertex) -> Fragment {
    return project(Vertex(in.world_position + offset.xyz, in.uv, in.light, in.dark));
}";

impl SpineMaterial for Shifted {
    fn vertex_shader() -> ShaderRef {
        "shifted.wgsl".into()
    }
}

#[test]
fn a_vertex_shader_moves_the_art_in_the_world() {
    let mut screen = Screen::with(Camera2d, |app| _ = app.add_plugins(SpineMaterialPlugin::<Shifted>::default()));
    screen.write("shifted.wgsl", SHIFTED);
    let shifted = screen.world_mut().resource_mut::<Assets<Shifted>>().add(Shifted { offset: Vec4::X * 40.0 });
    let (spine, at) = (screen.character(GEM).with_material(shifted), Transform::from_xyz(-120.0, 90.0, 0.0));
    screen.spawn((spine, at.with_scale(Vec3::splat(4.0))));
    let moved = Transform::from_xyz(-80.0, 90.0, 0.0).with_scale(Vec3::splat(4.0));
    let expected = cpu_picture(&cpu_instance(&sample(GEM), "gem/gem"), moved, rachis_raster::ColorSpace::Linear, None);
    assert_alike(&screen.picture(), &expected);
}
