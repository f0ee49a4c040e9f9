//! Backends, and loading from any source of bytes.

use crate::fixture::*;
use rachis::atlas::Page;
use rachis::files::{File, find_skeletons};
use rachis::{Error, LoadError, Locations, Resource, Runtime, Spine38, Spine42, Texture};

fn bytes(version: &str) -> Vec<u8> {
    toy_json(version).to_string().into_bytes()
}

fn keep_file(page: &Page, file: &[u8]) -> Result<Texture, String> {
    Ok(Texture::new(page.clone(), file.to_vec()))
}

/// Loads from a source that has everything, and returns the locations that it was asked for.
fn load_noting(locations: Locations<'_>, version: &str, atlas: &str) -> (rachis::Result<Resource>, Vec<String>) {
    let mut asked = Vec::new();
    let resource = Runtime::all().loader().images(keep_file).load_from(&locations, |location| {
        asked.push(location.to_owned());
        Ok::<_, String>(match asked.len() {
            1 => bytes(version),
            2 => atlas.into(),
            _ => location.into(),
        })
    });
    (resource, asked)
}

#[test]
fn two_runtimes_do_not_affect_each_other() {
    let (old, new) = (Runtime::new([Spine38::backend()]), Runtime::new([Spine42::backend()]));
    let loads = |runtime: &Runtime| ["3.8.99", "4.2.43"].map(|version| runtime.load(&bytes(version), ATLAS).is_ok());
    assert_eq!([loads(&old), loads(&new), loads(&Runtime::new([]))], [[true, false], [false, true], [false, false]]);
    assert_ne!(old.default_material(), new.default_material());
}

#[test]
fn a_version_without_a_backend_is_named_with_the_registered_ones() {
    let runtime = Runtime::new([Spine38::backend(), Spine42::backend()]);
    for version in ["3.5.35", "4.1.24", "4.3.75"] {
        let message = runtime.load(&bytes(version), ATLAS).unwrap_err().to_string();
        assert!(message.contains(version) && message.contains("3.8, 4.2"), "{message}");
    }
}

#[test]
fn content_picks_the_backend_whatever_the_extension() {
    for version in VERSIONS {
        let (resource, _) = load_noting(Locations::path("toy.skel"), version, ATLAS);
        assert_eq!(resource.unwrap().version().to_string(), version[..3]);
    }
}

#[test]
fn instances_and_clones_have_their_own_pose_and_playback() {
    for resource in toys() {
        let (mut first, mut second) = (playing(&resource, "slide", false), resource.instantiate());
        run(&mut first, 0.25);
        let mut clone = first.clone();
        run(&mut clone, 0.5);
        run(&mut second, 1.0);
        assert_eq!([&first, &second, &clone].map(|player| position(player, "arm").x), [125.0, 100.0, 175.0]);
        assert_eq!(clone.resource(), Some(&resource));
    }
}

#[test]
fn binding_another_version_rebuilds_pose_and_playback() {
    for (from, to) in [("3.8.99", "4.2.43"), ("4.2.43", "3.8.99")] {
        let mut player = playing(&toy(from), "slide", true);
        run(&mut player, 0.5);
        player.bind(&toy(to));
        assert_eq!((position(&player, "arm").x, player.current(0)), (100.0, Ok(None)));
        assert_eq!(player.physics().unwrap().supported().is_some(), to == "4.2.43");
    }
}

#[test]
fn a_premultiplied_page_loads_only_for_geometry() {
    let atlas = ATLAS.replace("far.png\n", "far.png\npma: true\n");
    for version in VERSIONS {
        let refusal = Runtime::all().load(&bytes(version), &atlas).unwrap_err();
        let message = refusal.to_string();
        assert!(["far.png", "Premultiply alpha", "Bleed"].iter().all(|part| message.contains(part)), "{message}");
        let resource = Runtime::all().load_geometry_only(&bytes(version), &atlas).unwrap();
        assert!(resource.instantiate().setup_bounds().is_some());
        assert_eq!(resource.textures()[1].image::<()>(), Err(refusal));
        assert_eq!(load_noting(Locations::path("toy.json"), version, &atlas).1.len(), 2, "no page is read");
    }
}

#[test]
fn derived_urls_drop_the_query_and_encode_page_names() {
    let atlas = ATLAS.replace("far.png", "far away.png");
    for version in VERSIONS {
        let (resource, asked) = load_noting(Locations::url("/art/toy.json?v=2#top"), version, &atlas);
        assert_eq!(asked, ["/art/toy.json?v=2#top", "/art/toy.atlas", "/art/toy.png", "/art/far%20away.png"]);
        assert_eq!(resource.unwrap().textures()[0].image::<Vec<u8>>().unwrap(), b"/art/toy.png");
    }
}

#[test]
fn given_locations_win_and_keep_their_query() {
    let locations = Locations::url("/art/toy.json").atlas("/packs/all.atlas?key=1").page("far.png", "/cdn/f.webp?x");
    let (_, asked) = load_noting(locations, "4.2.43", ATLAS);
    assert_eq!(asked[1..], ["/packs/all.atlas?key=1", "/packs/toy.png", "/cdn/f.webp?x"]);
}

#[test]
fn a_page_outside_the_atlas_folder_is_read_only_if_the_caller_gives_it() {
    for name in ["../toy.png", "/toy.png", "data:toy.png"] {
        let atlas = ATLAS.replace("toy.png", name);
        let (refused, asked) = load_noting(Locations::path("art/toy.json"), "3.8.99", &atlas);
        assert_eq!((refused, asked.len()), (Err(LoadError::UnsafePageName { page: name.into() }.into()), 2));
        assert!(load_noting(Locations::path("art/toy.json").page(name, "mine.png"), "3.8.99", &atlas).0.is_ok());
    }
}

#[test]
fn a_failing_source_is_reported_with_the_location() {
    let error = Runtime::all().loader().load_from(&Locations::path("gone.json"), |_| Err::<Vec<u8>, _>("no such file"));
    assert_eq!(error.unwrap_err().to_string(), "\"gone.json\" could not be read: no such file");
}

#[test]
fn an_upload_loads_from_memory() {
    for version in VERSIONS {
        let (runtime, skeleton) = (Runtime::all(), bytes(version));
        let files =
            [("toy-pro.bin", &skeleton[..]), ("toy.atlas", ATLAS.as_bytes()), ("toy.png", b"1"), ("far.png", b"2")];
        let files = files.map(|(name, bytes)| File { name, bytes });
        let resource = runtime.loader().images(keep_file).load_found(&find_skeletons(&files)[0]).unwrap();
        assert_eq!(resource.textures()[1].image::<Vec<u8>>().unwrap(), b"2");

        let incomplete = &find_skeletons(&files[..3])[0];
        let missing = Error::from(LoadError::MissingPage { page: "far.png".into() });
        assert_eq!(runtime.loader().images(keep_file).load_found(incomplete), Err(missing));
        assert!(runtime.loader().load_found(incomplete).is_ok(), "without a decoder no image is needed");
    }
}
