use crate::fixture::*;
use serde_json::{Value, json};

/// The area left of an image under a clip.
fn area(version: &str, image: Value, mut clip: Value) -> f32 {
    clip["type"] = json!("clipping");
    clip["vertexCount"] = json!(clip["vertices"].as_array().unwrap().len() / 2);
    let slot = |name: &str| json!({"name": name, "bone": "root", "attachment": name});
    let skin = json!({"name": "default", "attachments": {"clip": {"clip": clip}, "image": {"image": image}}});
    let bones = json!([{"name": "root", "rotation": 31}]);
    let geometry =
        drawn(&spawn(version, json!({"bones": bones, "slots": [slot("clip"), slot("image")], "skins": [skin]})));
    assert!(geometry.positions().iter().chain(geometry.uvs()).flatten().all(|number| number.is_finite()));
    assert!(
        (0..geometry.positions().len() as u32).all(|vertex| geometry.indices().contains(&vertex)),
        "a vertex is unused"
    );
    (summary(&geometry)[0] * 100.0).round() / 100.0
}

fn mesh(corners: [i32; 8]) -> Value {
    json!({"type": "mesh", "hull": 4, "vertices": corners, "uvs": [0, 0, 1, 0, 1, 1, 0, 1], "triangles": [0, 1, 2, 2, 3, 0]})
}

/// Covers three quarters of a square of side 4 around the origin.
const NOTCHED: [i32; 12] = [-2, -2, -2, 2, 0, 2, 0, 0, 2, 0, 2, -2];

#[test]
fn a_clip_on_the_hull_of_a_mesh_keeps_all_of_it() {
    let hull = [0, 0, 7, 0, 7, 3, 0, 3];
    VERSIONS.into_iter().for_each(|version| assert_eq!(area(version, mesh(hull), json!({"vertices": hull})), 21.0));
}

#[test]
fn concave_convex_and_inverse_clips_keep_their_own_areas() {
    for image in [square(10.0), mesh([-5, -5, 5, -5, 5, 5, -5, 5])] {
        assert_eq!(area("4.2.43", image.clone(), json!({"vertices": NOTCHED})), 12.0);
        assert_eq!(area("4.3.75", image.clone(), json!({"vertices": NOTCHED, "convex": true})), 14.0);
        assert_eq!(area("4.3.75", image, json!({"vertices": NOTCHED, "inverse": true})), 86.0);
    }
}

#[test]
fn a_clip_with_many_edges_cuts_along_all_of_them() {
    let circle = (0..100).map(|corner| (corner as f32 * std::f32::consts::TAU / 100.0).sin_cos());
    let vertices = Vec::from_iter(circle.flat_map(|(y, x)| [x, y]));
    assert_eq!(area("4.2.43", mesh([-5, -5, 5, -5, 5, 5, -5, 5]), json!({"vertices": vertices})), 314.0 / 100.0);
}

#[test]
fn a_clip_without_area_hides_everything() {
    assert_eq!(area("4.2.43", square(10.0), json!({"vertices": [0, 0, 0, 0, 0, 0]})), 0.0);
}
