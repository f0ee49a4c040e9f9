// An outline: the mask's silhouette, grown by a radius, in a flat colour.
#import rachis::{finish, page, page_sampler, to_clip}

struct Band {
    @builtin(position) position: vec4<f32>,
    @location(0) texel: vec2<f32>,
    @location(1) color: vec4<f32>,
    @location(2) radius: f32,
}

@vertex
fn vertex(
    @location(0) world_position: vec3<f32>,
    @location(1) texel: vec2<f32>,
    @location(2) color: vec4<f32>,
    @location(3) radius: f32,
) -> Band {
    return Band(to_clip(world_position), texel, color, radius);
}

fn mask(texel: vec2<f32>) -> f32 {
    return textureSampleLevel(page, page_sampler, texel / vec2<f32>(textureDimensions(page)), 0.0).r;
}

// The most that is covered on a circle, if that is more than `so_far`.
fn ring(centre: vec2<f32>, radius: f32, taps: f32, so_far: f32) -> f32 {
    let angle = radians(360.0) / taps;
    let turn = mat2x2(cos(angle), sin(angle), -sin(angle), cos(angle));
    var arm = vec2(radius, 0.0);
    var coverage = so_far;
    for (var tap = 0.0; tap < taps && coverage < 1.0; tap += 1.0) {
        coverage = max(coverage, mask(centre + arm));
        arm = turn * arm;
    }
    return coverage;
}

// The inner ring fills in around thin parts.
@fragment
fn fragment(in: Band) -> @location(0) vec4<f32> {
    let inner_taps = clamp(ceil(in.radius), 2.0, 12.0);
    let inner = ring(in.texel, in.radius / 2.0, inner_taps, mask(in.texel));
    return finish(vec4(in.color.rgb, in.color.a * ring(in.texel, in.radius, inner_taps * 4.0, inner)));
}
