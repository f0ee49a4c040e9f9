@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    return premultiply(tinted(in));
}
