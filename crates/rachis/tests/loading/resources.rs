//! Skeletons loaded together with their atlases.

use crate::fixture::*;
use crate::play::play;
use rachis::atlas::Atlas;
use rachis::{Error, Geometry, LoadError, Resource, Runtime};
use serde_json::json;

/// The positions and UVs of each frame of a fixed performance.
fn frames(resource: &Resource) -> Vec<[Vec<[f32; 2]>; 2]> {
    let mut frames = Vec::new();
    play(resource, &mut |geometry| frames.push([geometry.positions().to_vec(), geometry.uvs().to_vec()]));
    frames
}

#[test]
fn both_encodings_resolve_their_regions_and_play_alike() {
    for fixture in ALL {
        let [json, binary] =
            [fixture.json.as_bytes(), fixture.binary].map(|file| Runtime::all().load(file, ATLAS).unwrap());
        assert!(frames(&json).iter().all(|[positions, _]| !positions.is_empty()));
        assert_eq!(frames(&json), frames(&binary));
    }
}

#[test]
fn a_missing_region_is_the_same_error_in_both_encodings() {
    let atlas = ATLAS.replace("头\nbounds: 66, 2, 16, 16\n", "");
    let expected = Error::Load(LoadError::MissingRegion { region: "头".to_owned(), attachment: "头".to_owned() });
    for fixture in ALL {
        for file in [fixture.json.as_bytes(), fixture.binary] {
            assert_eq!(Runtime::all().load(file, &atlas).unwrap_err(), expected);
        }
    }
}

#[test]
fn a_page_without_a_size_is_refused_until_the_size_is_supplied() {
    let (runtime, text) = (Runtime::all(), ATLAS.replace("size: 32, 16\n", ""));
    let expected = Error::Load(LoadError::UnsizedPage { page: "flames.png".to_owned() });
    assert_eq!(runtime.load(V4_2.binary, &text).unwrap_err(), expected);
    let mut atlas = Atlas::parse(&text).unwrap();
    atlas.set_page_size(1, [32, 16]);
    let supplied = runtime.loader().load_with_atlas(V4_2.binary, &atlas).unwrap();
    assert_eq!(frames(&supplied), frames(&runtime.load(V4_2.binary, ATLAS).unwrap()));
}

#[test]
fn a_load_scale_scales_what_is_drawn() {
    for fixture in ALL {
        let [plain, doubled] =
            [1.0, 2.0].map(|scale| Runtime::all().loader().scale(scale).load(fixture.binary, ATLAS).unwrap());
        for ([plain, _], [doubled, _]) in frames(&plain).iter().zip(&frames(&doubled)) {
            assert_eq!(plain.len(), doubled.len());
            for (plain, doubled) in plain.as_flattened().iter().zip(doubled.as_flattened()) {
                assert!((2.0 * plain - doubled).abs() < 0.01, "{plain} became {doubled}");
            }
        }
    }
}

#[test]
fn a_trimmed_mesh_image_is_found_at_every_rotation() {
    // The image is 20 by 10, less 1 on the left, 2 below, 7 on the right and 4 above. The mesh's corners are the top
    // left, top right and bottom right of what remains.
    let mesh = json!({"type": "mesh", "uvs": [0.05, 0.4, 0.65, 0.4, 0.65, 0.8], "vertices": [0, 4, 12, 4, 12, 0], "triangles": [0, 1, 2]});
    let slots = json!([{"name": "slot", "bone": "root", "attachment": "m"}]);
    let text = skeleton(
        "4.2.43",
        json!({"slots": slots, "skins": [{"name": "default", "attachments": {"slot": {"m": mesh}}}]}),
    );
    for (degrees, texels) in [
        (0, [[30, 40], [42, 40], [42, 44]]),
        (90, [[30, 52], [30, 40], [34, 40]]),
        (180, [[42, 44], [30, 44], [30, 40]]),
        (270, [[34, 40], [34, 52], [30, 52]]),
    ] {
        let atlas = format!("p.png\nsize: 128, 64\nm\nbounds: 30, 40, 12, 4\noffsets: 1, 2, 20, 10\nrotate: {degrees}");
        let (mut instance, mut geometry) =
            (Runtime::all().load(text.as_bytes(), &atlas).unwrap().instantiate(), Geometry::default());
        instance.update(0.0).unwrap();
        instance.draw(&mut geometry);
        let found = geometry.uvs().iter().map(|[u, v]| [u * 128.0, v * 64.0].map(|texel| texel.round() as i32));
        assert_eq!(Vec::from_iter(found), texels, "{degrees}");
    }
}
