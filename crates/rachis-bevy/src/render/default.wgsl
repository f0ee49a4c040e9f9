// The built-in material.
#import rachis::{Fragment, Vertex, finish, project, tinted}

@vertex
fn vertex(in: Vertex) -> Fragment {
    return project(in);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    return finish(tinted(in));
}
