//! Custom shaders, their uniforms, and who is drawn with them.

use crate::art::*;
use crate::stage::*;
use rachis::{Instance, Material};
use rachis_raster::Rgba;
use rachis_wgpu::{CustomMaterial, Error, Item, Shader};

const SOLID: &str = "
    @group(2) @binding(0) var<uniform> color: vec4f;
    @fragment fn fragment(in: Fragment) -> @location(0) vec4f { return color; }";

fn channels(color: Rgba) -> [f32; 4] {
    color.map(|byte| f32::from(byte) / 255.0)
}

pub fn solid(color: Rgba) -> CustomMaterial<[f32; 4]> {
    CustomMaterial::new(Shader::new("solid", SOLID), channels(color))
}

fn returning(expression: &str) -> Shader {
    let source = format!("@fragment fn fragment(in: Fragment) -> @location(0) vec4f {{ return {expression}; }}");
    Shader::new("probe", source)
}

fn shaded(mut instance: Instance, shader: Shader) -> Instance {
    instance.set_material(Some(CustomMaterial::new(shader, ()).handle()));
    instance
}

fn three_squares() -> Instance {
    squares(&[-20.0, 0.0, 20.0].map(|x| square(x, WHITE)))
}

fn three_colors(stage: &mut Stage, instance: &Instance) -> [Rgba; 3] {
    let picture = stage.draw(CLEAR, [Item::new(instance)]);
    [-20, 0, 20].map(|x| pixel_at(&picture, [x, 0]))
}

#[test]
fn an_instance_keeps_its_material_through_updates_and_rebinding() {
    let (mut stage, mut instance) = (stage!(), three_squares());
    let other = instance.clone();
    instance.set_material(Some(solid(RED).handle()));
    instance.update(0.1).unwrap();
    instance.bind(three_squares().resource().unwrap());
    assert_eq!(three_colors(&mut stage, &instance), [RED; 3]);
    assert_eq!(three_colors(&mut stage, &other), [WHITE; 3]);
}

#[test]
fn uniforms_reach_all_users_of_a_material_and_not_its_duplicate() {
    let (mut stage, shared) = (stage!(), solid(RED));
    let mut instance = three_squares();
    instance.set_material(Some(shared.handle()));
    instance.set_slot_material("1", Some(shared.duplicate().handle())).unwrap();
    assert_eq!(three_colors(&mut stage, &instance), [RED; 3]);
    CustomMaterial::from_handle(instance.material().unwrap()).unwrap().set_uniforms(channels(BLUE));
    assert_eq!(three_colors(&mut stage, &instance), [BLUE, RED, BLUE]);
    assert_eq!(shared.uniforms(), channels(BLUE));
    assert!(CustomMaterial::<[u32; 4]>::from_handle(&shared.handle()).is_none());
}

#[test]
fn a_slot_override_draws_until_it_is_removed_and_alone_without_a_default() {
    let (mut stage, mut instance) = (stage!(), three_squares());
    instance.set_slot_material("1", Some(solid(GREEN).handle())).unwrap();
    assert_eq!(three_colors(&mut stage, &instance), [WHITE, GREEN, WHITE]);
    let mut bare = instance.clone();
    bare.set_material(None);
    assert_eq!(three_colors(&mut stage, &bare), [CLEAR, GREEN, CLEAR]);
    instance.set_slot_material("1", None).unwrap();
    assert_eq!(three_colors(&mut stage, &instance), [WHITE; 3]);
}

#[test]
fn a_slot_override_survives_attachment_changes_and_not_rebinding() {
    let (mut stage, mut instance) = (stage!(), three_squares());
    instance.set_slot_material("2", Some(solid(GREEN).handle())).unwrap();
    instance.skeleton_mut().unwrap().hide_slot("2").unwrap();
    assert_eq!(three_colors(&mut stage, &instance), [WHITE, WHITE, CLEAR]);
    instance.skeleton_mut().unwrap().set_attachment("2", "square").unwrap();
    assert_eq!(three_colors(&mut stage, &instance), [WHITE, WHITE, GREEN]);
    instance.bind(three_squares().resource().unwrap());
    assert_eq!(three_colors(&mut stage, &instance), [WHITE; 3]);
}

#[test]
fn a_shader_reads_the_vertex_attributes_the_page_and_the_tint_black_switch() {
    let mut stage = stage!();
    let mut instance = textured(&[square(0.0, RED)], page(), flat(GREEN));
    instance.skeleton_mut().unwrap().set_slot_dark_color("0", Some([0.0, 0.0, 1.0])).unwrap();
    for (expression, expected) in [
        ("in.light", RED),
        ("in.dark", BLUE),
        ("sample_page(in.uv)", GREEN),
        ("vec4f(in.uv, 0.0, 1.0)", [encode(8.5 / 16.0), encode(7.5 / 16.0), 0, 255]),
        ("vec4f(in.position, 1.0)", [encode(0.5), encode(0.5), 0, 255]),
    ] {
        assert_near(stage.middle(CLEAR, &shaded(instance.clone(), returning(expression))), expected);
    }
    let mut switch = shaded(instance, returning("vec4f(f32(has_tint_black(in)))"));
    assert_eq!(stage.middle(CLEAR, &switch), WHITE);
    switch.set_tint_black(false);
    assert_eq!(stage.middle(CLEAR, &switch), CLEAR);
}

#[test]
fn a_shader_with_its_own_blend_state_keeps_it_and_is_told_each_batchs_factors() {
    let probe = returning(
        "vec4f(vec4(SOURCE_COLOR == FACTOR_DESTINATION_COLOR, DESTINATION_COLOR == FACTOR_ONE_MINUS_SOURCE_COLOR,
            DESTINATION_ALPHA == FACTOR_ONE, SOURCE_ALPHA == FACTOR_ONE))",
    );
    let slots = [(-20.0, "multiply"), (0.0, "screen"), (20.0, "additive")];
    let instance = squares(&slots.map(|(x, blend)| Square { x, color: WHITE, blend }));
    let instance = shaded(instance, Shader { blend: Some(wgpu::BlendState::REPLACE), ..probe });
    let picture = stage!().draw([128, 128, 128, 255], [Item::new(&instance)]);
    assert_eq!([-20, 0, 20].map(|x| pixel_at(&picture, [x, 0])), [RED, GREEN, BLUE]);
}

#[test]
fn a_shader_without_a_blend_state_follows_each_slots_mode() {
    let (mut stage, mut instance) =
        (stage!(), squares(&[square(-20.0, WHITE), Square { blend: "additive", ..square(20.0, WHITE) }]));
    instance.set_material(Some(solid(RED).handle()));
    let picture = stage.draw(BLUE, [Item::new(&instance)]);
    assert_eq!([-20, 20].map(|x| pixel_at(&picture, [x, 0])), [RED, [255, 0, 255, 255]]);
    assert_eq!(stage.stats().materials, 1);
}

#[test]
fn a_vertex_shader_can_move_art_into_view_within_the_margin() {
    let mut shader = returning("in.light");
    shader.source += "@vertex fn shift(in: Vertex) -> Fragment {
        return project(Vertex(in.position - vec3f(100.0, 0.0, 0.0), in.uv, in.light, in.dark));
    }";
    let instance = shaded(squares(&[square(100.0, RED)]), Shader { vertex_entry: Some("shift".into()), ..shader });
    assert_eq!(count(&stage!().draw(CLEAR, [Item { margin: 100.0, ..Item::new(&instance) }]), RED), 16 * 16);
}

#[test]
fn a_bad_shader_is_an_error_that_names_it_and_the_renderer_goes_on() {
    let (mut stage, mut instance) = (stage!(), three_squares());
    for (material, cause) in [
        (CustomMaterial::new(Shader::new("broken", "\nfn oops( {"), ()).handle(), ":2:"),
        (CustomMaterial::new(Shader::new("broken", ""), ()).handle(), "fragment"),
        (CustomMaterial::new(Shader::new("broken", SOLID), ()).handle(), "binding"),
        (
            CustomMaterial::new(
                Shader::new("broken", SOLID.replace("color: vec4f", "m: mat4x4f").replace("color", "m[3]")),
                0f32,
            )
            .handle(),
            "64",
        ),
    ] {
        let compiled = stage.offscreen.renderer().compile(&material).unwrap_err().to_string();
        assert!(compiled.contains("shader \"broken\"") && compiled.contains(cause), "{compiled}");
        instance.set_material(Some(material));
        assert!(matches!(stage.try_draw(CLEAR, [Item::new(&instance)]), Err(Error::Refused { .. })));
    }
    instance.set_material(Some(Material::new("another renderer's")));
    assert_eq!(stage.try_draw(CLEAR, [Item::new(&instance)]), Err(Error::ForeignMaterial));
    assert_eq!(three_colors(&mut stage, &three_squares()), [WHITE; 3]);
}
