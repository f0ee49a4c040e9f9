//! What each version's fields and defaults come to.

use crate::fixture::*;
use rachis::rig::export::*;
use serde_json::json;

fn constraint<'a>(export: &'a Export, name: &str) -> &'a ConstraintKind {
    &export.constraints.iter().find(|constraint| &export.text[constraint.name] == name).unwrap().kind
}

fn transform_mixes(export: &Export) -> [f32; 6] {
    let ConstraintKind::Transform(transform) = constraint(export, "copy") else { panic!() };
    bytemuck::cast(transform.setup)
}

#[test]
fn bones_and_slots_have_their_values_in_every_version() {
    for export in ALL.map(|fixture| fixture.export()) {
        let BonePose { x, y, rotation, scale_x, scale_y, shear_x, shear_y, .. } = export.bones[1].setup;
        assert_eq!([x, y, rotation, scale_x, scale_y, shear_x, shear_y], [3.0, 30.0, 10.0, 1.25, 0.75, 2.0, -4.0]);
        assert_eq!((export.bones[5].parent, export.bones[5].setup.inherit), (Some(1), Inherit::NoScale));
        assert_eq!(export.slots[0].color, [255.0, 128.0, 64.0, 192.0].map(|byte| byte / 255.0));
        assert_eq!(export.slots[1].dark, Some([16.0, 32.0, 48.0].map(|byte| byte / 255.0)));
        assert_eq!(export.animations[0].duration, 1.5);
    }
}

#[test]
fn mixes_follow_each_versions_defaults() {
    assert_eq!(transform_mixes(&V3_8.export()), [0.5, 0.25, 0.25, 0.125, 0.125, 0.75]);
    assert_eq!(transform_mixes(&V4_2.export()), [0.5, 0.25, 0.375, 0.125, 0.125, 0.75]);
    // In 4.3, only properties that are driven have a mix.
    assert_eq!(transform_mixes(&V4_3.export()), [0.5, 0.25, 0.375, 0.0, 0.0, 0.0]);
    assert_eq!(values(&V3_8.export(), Property::Transform)[..6], [1.0, 0.5, 0.5, 0.25, 0.25, 1.0]);
    assert_eq!(values(&V4_2.export(), Property::Transform)[..6], [1.0, 0.5, 0.5, 0.25, 0.25, 1.0]);
    assert_eq!(values(&V4_3.export(), Property::Transform)[..6], [1.0, 0.5, 0.5, 0.25, 1.0, 1.0]);
}

#[test]
fn every_transform_key_has_its_own_shear_mix() {
    let export = read(V4_1.with(r#""mixRotate": 0,"#, r#""mixShearY": 0.5,"#)).unwrap();
    let mixes = values(&export, Property::Transform);
    assert_eq!([mixes[5], mixes[11]], [1.0, 0.5]);
}

#[test]
fn physics_follows_each_versions_defaults() {
    let (old, new) =
        (json!([{"name": "sway", "bone": "root"}]), json!([{"type": "physics", "name": "sway", "bone": "root"}]));
    let sections = json!({"physics": old, "constraints": new, "animations": {"a": {"physics": {"": {"mix": [{}]}}}}});
    for (tag, inertia, damping, keyed_mix) in [("4.2.43", 1.0, 1.0, 0.0), ("4.3.08", 0.5, 0.85, 1.0)] {
        let export = read(skeleton(tag, sections.clone())).unwrap();
        let ConstraintKind::Physics(physics) = constraint(&export, "sway") else { panic!() };
        let expected = PhysicsPose { inertia, strength: 100.0, damping, mass: 1.0, wind: 0.0, gravity: 0.0, mix: 1.0 };
        assert_eq!((physics.setup, physics.limit, physics.fps), (expected, 5000.0, 60.0));
        assert_eq!(values(&export, Property::Physics(6)), [keyed_mix]);
    }
}

#[test]
fn curves_are_shared_fractions_in_3_8_and_per_channel_later() {
    let eases =
        |fixture: Fixture| Vec::from_iter(keys(&fixture.export(), Property::Ik)[..3].iter().map(|key| key.ease));
    let unit = Ease::UnitBezier([0.25, 0.125, 0.75, 1.0]);
    assert_eq!(eases(V3_8), [unit, unit, Ease::Stepped]);
    let [mix, softness] = [[0.125, 0.25, 0.375, 0.75], [0.125, 0.3125, 0.375, 0.6875]].map(Ease::Bezier);
    assert_eq!(eases(V4_0), [mix, softness, Ease::Stepped]);
}

#[test]
fn property_links_keep_the_files_order() {
    use BoneProperty::{Rotate, X, Y};
    let export = V4_3.export();
    let ConstraintKind::Transform(transform) = constraint(&export, "copy") else { panic!() };
    let links = transform.links.iter().map(|link| (link.from, link.to, link.from_offset, link.to_max, link.scale));
    assert_eq!(Vec::from_iter(links), [(Y, Rotate, 10., 40., 0.5), (Y, X, 10., 9., 1.), (Rotate, Y, 3., 20., 2.)]);
}

#[test]
fn a_linked_mesh_shares_its_sources_vertices_and_by_default_its_timelines() {
    for export in ALL.map(|fixture| fixture.export()) {
        let [sleeve, face] = [&export.attachments[8], &export.attachments[9]];
        assert_eq!([sleeve.timeline_source, face.timeline_source], [8, 3]);
        let Some(Vertices::Rigid(coordinates)) = face.shape.vertices() else { panic!() };
        assert_eq!(export.floats[coordinates], [-8.0, 8.0, 8.0, 8.0, 8.0, -8.0, -8.0, -8.0]);
        assert_eq!(&export.text[face.shape.image().unwrap().path], "𩸽");
    }
}

#[test]
fn a_mesh_may_link_to_a_later_linked_mesh() {
    let attachments = json!({"slot": {
        "a": {"type": "linkedmesh", "parent": "b"},
        "b": {"type": "linkedmesh", "parent": "c"},
        "c": {"type": "mesh", "uvs": [0, 0, 1, 0, 0, 1], "vertices": [0, 0, 1, 0, 0, 1], "triangles": [0, 1, 2]},
    }});
    let export = read(skeleton("4.2.43", json!({"skins": [{"name": "default", "attachments": attachments}]}))).unwrap();
    assert_eq!(export.attachments[0].shape.vertices().unwrap().count(), 3);
}

#[test]
fn event_keys_fall_back_on_their_events_values() {
    for export in ALL.map(|fixture| fixture.export()) {
        let Some(Timeline::Events(keys)) = export.animations[0].timelines.last() else { panic!() };
        let carried = keys.iter().map(|key| (key.values.int, &export.text[key.values.string], key.values.volume));
        assert_eq!(Vec::from_iter(carried), [(-3, "left", 0.0), (70000, "", 0.0), (0, "", 0.75)]);
    }
}

#[test]
fn slots_that_differ_by_a_space_stay_distinct_and_moves_may_come_in_any_order() {
    let (first, second) = (r#"{"slot": "a", "offset": 4}"#, r#"{"slot": "a ", "offset": -1}"#);
    let descending = V4_2.with(&format!("{first}, {second}"), &format!("{second}, {first}"));
    for (text, moves) in [(V4_2.json, [0, 4, 1, 0]), (&descending, [1, 0, 0, 4])] {
        let export = read(text).unwrap();
        let [.., Timeline::DrawOrder { keys, .. }, _] = &export.animations[0].timelines[..] else { panic!() };
        assert_eq!(export.indices[keys[0].moves], moves);
    }
}

#[test]
fn timelines_without_keys_are_dropped() {
    let animations = json!({"a": {"bones": {"root": {"rotate": []}}, "drawOrder": [], "events": null}});
    let export = read(skeleton("4.2.43", json!({"animations": animations}))).unwrap();
    assert!(export.animations[0].timelines.is_empty());
}
