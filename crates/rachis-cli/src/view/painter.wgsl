// egui's triangles. Its colours and textures are premultiplied sRGB, and are blended as they are.

@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var image_sampler: sampler;

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) color: vec4f,
}

@vertex
fn vertex(@location(0) clip: vec2f, @location(1) uv: vec2f, @location(2) color: vec4f) -> Fragment {
    return Fragment(vec4f(clip, 0.0, 1.0), uv, color);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    return in.color * textureSample(image, image_sampler, in.uv);
}
