pub use crate::common::*;
use rachis::glam::Vec2;
use rachis::{Geometry, Instance, Resource, Runtime};
use serde_json::{Value, json};

/// The page is four texels wide: `image`, then the frames `frame1` to `frame3`.
const ATLAS: &str = "page.png\nsize: 4, 1\nimage\nbounds: 0, 0, 1, 1\nframe1\nbounds: 1, 0, 1, 1\n\
                     frame2\nbounds: 2, 0, 1, 1\nframe3\nbounds: 3, 0, 1, 1\n";

pub fn load_scaled(version: &str, mut skeleton: Value, scale: f32) -> Resource {
    skeleton["skeleton"] = json!({"spine": version});
    Runtime::all().loader().scale(scale).load(skeleton.to_string().as_bytes(), ATLAS).unwrap()
}

pub fn spawn(version: &str, skeleton: Value) -> Instance {
    load_scaled(version, skeleton, 1.0).instantiate()
}

pub fn square(side: f32) -> Value {
    json!({"path": "image", "width": side, "height": side})
}

pub fn run(player: &mut Instance, frames: usize, seconds: f32) {
    (0..frames).for_each(|_| player.update(seconds).unwrap());
}

/// The area that the triangles cover, and the means of x, y, u and v over it.
pub fn summary(geometry: &Geometry) -> [f32; 5] {
    let mut sums = [0.0; 5];
    for triangle in geometry.indices().as_chunks::<3>().0 {
        let [a, b, c] = triangle.map(|index| Vec2::from(geometry.positions()[index as usize]));
        let uv = triangle.iter().map(|&index| Vec2::from(geometry.uvs()[index as usize])).sum::<Vec2>() / 3.0;
        let (area, centre) = ((b - a).perp_dot(c - a).abs() / 2.0, (a + b + c) / 3.0);
        sums.iter_mut().zip([1.0, centre.x, centre.y, uv.x, uv.y]).for_each(|(sum, value)| *sum += area * value);
    }
    std::array::from_fn(|index| if index > 0 && sums[0] > 0.0 { sums[index] / sums[0] } else { sums[index] })
}
