#import rachis::{Fragment, finish, tinted}

struct Metal {
    color: vec4<f32>,
    seconds: f32,
}

@group(2) @binding(0) var<uniform> metal: Metal;

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let art = tinted(in);
    let brightness = dot(art.rgb, vec3(0.2126, 0.7152, 0.0722));
    let band = smoothstep(0.85, 1.0, sin((in.world_position.x + in.world_position.y) * 0.02 - metal.seconds * 3.0));
    return finish(vec4(brightness * (1.6 * metal.color.rgb + band), art.a));
}
