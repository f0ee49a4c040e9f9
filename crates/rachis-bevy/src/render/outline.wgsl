// One stamp of an outline: the silhouette, shifted, in a flat colour.
#import rachis::{Fragment, Vertex, finish, project, tinted}

@vertex
fn vertex(in: Vertex, @location(4) world_offset: vec3<f32>, @location(5) color: vec3<f32>) -> Fragment {
    var out = project(Vertex(in.world_position + world_offset, in.uv, in.light, in.dark));
    out.light = vec4(color, in.light.a);
    return out;
}

// The silhouette is what is drawn at half alpha or more. Its edge is smoothed over one pixel.
@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let alpha = tinted(in).a;
    let coverage = saturate((alpha - 0.5) / max(fwidth(alpha), 1e-4));
    return finish(vec4(in.light.rgb, coverage));
}
