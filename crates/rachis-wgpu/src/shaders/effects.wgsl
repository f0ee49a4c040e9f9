// Outlines and fades, worked out from layers: pictures of one item alone, pixel for pixel as on the target.

struct Effect {
    // The layer's top left and bottom right corners, in the target's clip space.
    corners: vec4f,
    // Depth is the dot product of this with (x, y, 1), in the layer's pixels.
    depth_plane: vec3f,
    opacity: f32,
    outline_color: vec4f,
    // The part of the layer in use, in pixels.
    size: vec2f,
    outline_width: f32,
}

@group(0) @binding(0) var<uniform> effect: Effect;
@group(1) @binding(0) var over_clear: texture_2d<f32>;
@group(1) @binding(1) var over_white: texture_2d<f32>;
@group(1) @binding(2) var crossings: texture_2d<f32>;

const EDGE_ALPHA = 0.5;
// Further than any outline reaches, and within the range of a half float.
const FAR = 30000.0;

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) pixel: vec2f,
}

fn unit_corner(index: u32) -> vec2f {
    return vec2f(array(vec2(0, 0), vec2(1, 0), vec2(0, 1), vec2(0, 1), vec2(1, 0), vec2(1, 1))[index]);
}

@vertex
fn cover_viewport(@builtin(vertex_index) index: u32) -> Corner {
    let unit = unit_corner(index);
    return Corner(vec4f(mix(vec2f(-1.0, 1.0), vec2f(1.0, -1.0), unit), 0.0, 1.0), unit * effect.size);
}

@vertex
fn cover_item(@builtin(vertex_index) index: u32) -> Corner {
    let unit = unit_corner(index);
    let depth = dot(effect.depth_plane, vec3f(unit * effect.size, 1.0));
    return Corner(vec4f(mix(effect.corners.xy, effect.corners.zw, unit), depth, 1.0), unit * effect.size);
}

fn load(layer: texture_2d<f32>, pixel: vec2i) -> vec4f {
    return textureLoad(layer, clamp(pixel, vec2(0), vec2i(effect.size) - 1), 0);
}

// How far from a pixel, in one direction, alpha first passes the silhouette's edge.
fn crossing_along(pixel: vec2i, direction: vec2i) -> f32 {
    var near = min(load(over_clear, pixel).a, 1.0);
    for (var steps = 0; f32(steps) < effect.outline_width + 0.5; steps++) {
        let far = min(load(over_clear, pixel + direction * (steps + 1)).a, 1.0);
        if (near >= EDGE_ALPHA) != (far >= EDGE_ALPHA) {
            return f32(steps) + (EDGE_ALPHA - near) / (far - near);
        }
        near = far;
    }
    return FAR;
}

// The first half of a separable distance transform: the distances to the contour along the row and the column.
@fragment
fn find_crossings(in: Corner) -> @location(0) vec4f {
    let pixel = vec2i(in.pixel);
    let along_row = min(crossing_along(pixel, vec2(1, 0)), crossing_along(pixel, vec2(-1, 0)));
    let along_column = min(crossing_along(pixel, vec2(0, 1)), crossing_along(pixel, vec2(0, -1)));
    return vec4f(along_row, along_column, 0.0, 0.0);
}

// The second half: the nearest crossing in any row or column within reach.
fn outline_at(pixel: vec2i) -> vec4f {
    if effect.outline_width == 0.0 { return vec4f(0.0); }
    let reach = effect.outline_width + 0.5;
    var nearest = reach;
    for (var steps = 0; f32(steps) < nearest && reach - nearest < 1.0; steps++) {
        let in_rows = min(load(crossings, pixel + vec2(0, steps)).x, load(crossings, pixel - vec2(0, steps)).x);
        let in_columns = min(load(crossings, pixel + vec2(steps, 0)).y, load(crossings, pixel - vec2(steps, 0)).y);
        nearest = min(nearest, length(vec2f(min(in_rows, in_columns), f32(steps))));
    }
    return effect.outline_color * min(reach - nearest, min(2.0 * effect.outline_width, 1.0));
}

@fragment
fn outline(in: Corner) -> @location(0) vec4f {
    return outline_at(vec2i(in.pixel));
}

// Every blend mode turns what is beneath into `added + passed * beneath`, channel by channel, and so does any
// stack of them. Drawing the art over 0 and over 1 gives both terms; a fade scales them toward 0 and 1.
fn passed_at(pixel: vec2i) -> vec4f {
    return load(over_white, pixel) - load(over_clear, pixel);
}

@fragment
fn fade_passed(in: Corner) -> @location(0) vec4f {
    let pixel = vec2i(in.pixel);
    return mix(vec4f(1.0), passed_at(pixel) * (1.0 - outline_at(pixel).a), effect.opacity);
}

@fragment
fn fade_added(in: Corner) -> @location(0) vec4f {
    let pixel = vec2i(in.pixel);
    return min(load(over_clear, pixel) + passed_at(pixel) * outline_at(pixel), vec4f(1.0)) * effect.opacity;
}
