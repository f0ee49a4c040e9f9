// A silhouette: what is drawn at half alpha or more. Its edge is smoothed over one texel.

@group(0) @binding(0) var page: texture_2d<f32>;
@group(0) @binding(1) var page_sampler: sampler;

struct Fragment {
    @builtin(position) position: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) alpha: f32,
}

@vertex
fn vertex(@location(0) position: vec3<f32>, @location(1) uv: vec2<f32>, @location(2) light: vec4<f32>) -> Fragment {
    return Fragment(vec4(position.xy, 0.0, 1.0), uv, light.a);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let alpha = textureSample(page, page_sampler, in.uv).a * in.alpha;
    return vec4(saturate((alpha - 0.5) / clamp(fwidth(alpha), 1e-4, 1.0) + 0.5));
}
