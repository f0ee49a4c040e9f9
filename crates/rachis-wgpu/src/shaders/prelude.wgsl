// Positions are in world space. Colours are straight-alpha sRGB; dark.a is 1 with tint black, and dark is 0 without.
struct Vertex {
    @location(0) position: vec3f,
    @location(1) uv: vec2f,
    @location(2) light: vec4f,
    @location(3) dark: vec4f,
}

// Colours are straight-alpha, in the target's colour space.
struct Fragment {
    @builtin(position) pixel: vec4f,
    @location(0) position: vec3f,
    @location(1) uv: vec2f,
    @location(2) light: vec4f,
    @location(3) dark: vec4f,
}

@group(0) @binding(0) var<uniform> clip_from_world: mat4x4f;
@group(1) @binding(0) var page: texture_2d<f32>;
@group(1) @binding(1) var page_sampler: sampler;

// The four factors of the batch's blend mode, each one of the constants below.
override SOURCE_COLOR: u32;
override DESTINATION_COLOR: u32;
override SOURCE_ALPHA: u32;
override DESTINATION_ALPHA: u32;
const FACTOR_ONE = 0u;
const FACTOR_DESTINATION_COLOR = 1u;
const FACTOR_ONE_MINUS_SOURCE_COLOR = 2u;
const FACTOR_ONE_MINUS_SOURCE_ALPHA = 3u;

// Whether the target blends in gamma space, and whether the page's texels must be encoded to get there.
override GAMMA: bool;
override ENCODE_PAGE: bool;

// Takes a straight-alpha sRGB colour into the target's colour space.
fn from_srgb(color: vec4f) -> vec4f {
    if GAMMA { return color; }
    let curved = pow((color.rgb + 0.055) / 1.055, vec3f(2.4));
    return vec4f(select(curved, color.rgb / 12.92, color.rgb <= vec3f(0.04045)), color.a);
}

// The page's straight-alpha colour, in the target's colour space.
fn sample_page(uv: vec2f) -> vec4f {
    let texel = textureSample(page, page_sampler, uv);
    if !ENCODE_PAGE { return texel; }
    let curved = 1.055 * pow(texel.rgb, vec3f(1.0 / 2.4)) - 0.055;
    return vec4f(select(curved, texel.rgb * 12.92, texel.rgb <= vec3f(0.0031308)), texel.a);
}

// The tint-black switch.
fn has_tint_black(in: Fragment) -> bool {
    return in.dark.a > 0.5;
}

// The texel, tinted from the dark colour to the light one. Its alpha is straight.
fn tinted(in: Fragment) -> vec4f {
    let texel = sample_page(in.uv);
    return vec4f(mix(in.dark.rgb, in.light.rgb, texel.rgb), texel.a * in.light.a);
}

// What the blend factors expect of a fragment.
fn premultiply(color: vec4f) -> vec4f {
    return vec4f(color.rgb * color.a, color.a);
}

// What the default vertex shader does.
fn project(in: Vertex) -> Fragment {
    let clip = clip_from_world * vec4f(in.position, 1.0);
    return Fragment(clip, in.position, in.uv, from_srgb(in.light), from_srgb(in.dark));
}

@vertex
fn default_vertex(in: Vertex) -> Fragment {
    return project(in);
}
