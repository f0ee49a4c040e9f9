// What the built-in shaders and custom materials share.
#define_import_path rachis

#import bevy_render::view::View
#import bevy_render::color_operations::{linear_rgb_to_oklab, linear_to_srgb, srgb_to_linear}
#ifdef TONEMAP_IN_SHADER
#import bevy_core_pipeline::tonemapping::tone_mapping
#endif

@group(0) @binding(0) var<uniform> view: View;
@group(1) @binding(0) var page: texture_2d<f32>;
@group(1) @binding(1) var page_sampler: sampler;

// Colours are straight-alpha sRGB. The dark colour's alpha is 1 with tint black; without, all of it is 0.
struct Vertex {
    @location(0) world_position: vec3<f32>,
    @location(1) uv: vec2<f32>,
    @location(2) light: vec4<f32>,
    @location(3) dark: vec4<f32>,
}

// The same, with the colours decoded to linear.
struct Fragment {
    @builtin(position) position: vec4<f32>,
    @location(0) world_position: vec3<f32>,
    @location(1) uv: vec2<f32>,
    @location(2) light: vec4<f32>,
    @location(3) dark: vec4<f32>,
}

// The UI is drawn after temporal anti-aliasing, so nothing would even out the camera's jitter there.
fn to_clip(world_position: vec3<f32>) -> vec4<f32> {
#ifdef IN_UI
    return view.unjittered_clip_from_world * vec4(world_position, 1.0);
#else
    return view.clip_from_world * vec4(world_position, 1.0);
#endif
}

// The whole of the built-in vertex stage.
fn project(in: Vertex) -> Fragment {
    return Fragment(
        to_clip(in.world_position),
        in.world_position,
        in.uv,
        vec4(srgb_to_linear(in.light.rgb), in.light.a),
        vec4(srgb_to_linear(in.dark.rgb), in.dark.a),
    );
}

// The page's colour with the slot's tint: linear, with straight alpha.
fn tinted(in: Fragment) -> vec4<f32> {
    let texel = textureSample(page, page_sampler, in.uv);
    return vec4(mix(in.dark.rgb, in.light.rgb, texel.rgb), texel.a * in.light.a);
}

// Prepares such a colour for the camera, and premultiplies it as the slots' blend modes expect.
fn finish(straight: vec4<f32>) -> vec4<f32> {
    var color = straight.rgb;
#ifdef TONEMAP_IN_SHADER
    color = tone_mapping(straight, view.color_grading).rgb;
#endif
#ifdef SRGB_OUTPUT
    color = linear_to_srgb(color);
#endif
#ifdef OKLAB_OUTPUT
    color = linear_rgb_to_oklab(color);
#endif
    return vec4(color * straight.a, straight.a);
}
