use crate::fixture::*;
use crate::write_binary::write_binary;
use rachis::formats::limits::*;
use serde_json::{Value, json};

fn many(count: usize, make: impl Fn(String) -> Value) -> Value {
    (0..count).map(|number| make(number.to_string())).collect()
}

fn mesh(vertices: usize) -> Value {
    json!({"type": "mesh", "uvs": vec![0; 2 * vertices], "vertices": vec![0; 2 * vertices], "triangles": [0, 1, vertices - 1]})
}

fn skins(attachments: Value) -> Value {
    json!([{"name": "default", "attachments": {"slot": attachments}}])
}

#[track_caller]
fn assert_beyond(limit: usize, sections: Value) {
    let message = refusal(skeleton("4.2.43", sections));
    assert!(message.starts_with(&format!("the limit of {limit} ")), "{message}");
}

#[test]
fn a_rig_far_larger_than_real_ones_loads() {
    let bone = |index: usize| json!({"name": index.to_string(), "parent": index.checked_sub(1).map(|parent| parent.to_string())});
    let bones = Vec::from_iter((0..5000).map(bone));
    let sections = json!({"bones": bones, "slots": [{"name": "slot", "bone": "4999"}], "skins": skins(json!({"m": mesh(70_000)}))});
    let from_json = read(skeleton("4.2.43", sections)).unwrap();
    for export in [read(write_binary(&from_json, false)).unwrap(), from_json] {
        assert_eq!((export.bones[4999].parent, export.slots[0].bone), (Some(4998), 4999));
        assert_eq!(export.indices.0, [0, 1, 69_999]);
    }
}

#[test]
fn the_numbers_of_things_are_limited() {
    assert_beyond(MAX_BONES, json!({"bones": many(MAX_BONES + 1, |name| json!({"name": name}))}));
    assert_beyond(MAX_SLOTS, json!({"slots": many(MAX_SLOTS + 1, |name| json!({"name": name, "bone": "root"}))}));
    assert_beyond(MAX_SKINS, json!({"skins": many(MAX_SKINS + 1, |name| json!({"name": name}))}));
    let physics = many(MAX_CONSTRAINTS + 1, |name| json!({"name": name, "bone": "root"}));
    assert_beyond(MAX_CONSTRAINTS, json!({"physics": physics}));
    let transform = json!([{"name": "t", "target": "root", "bones": vec!["root"; MAX_CONSTRAINED_BONES + 1]}]);
    assert_beyond(MAX_CONSTRAINED_BONES, json!({"transform": transform}));
    let corners = MAX_CLIP_VERTICES + 1;
    let clip = json!({"type": "clipping", "vertexCount": corners, "vertices": vec![0; 2 * corners]});
    assert_beyond(MAX_CLIP_VERTICES, json!({"skins": skins(json!({"clip": clip}))}));
    assert_beyond(MAX_NAME_BYTES, json!({"skins": skins(json!({"a".repeat(MAX_NAME_BYTES + 1): {"type": "point"}}))}));
    assert_beyond(MAX_SECONDS, json!({"animations": {"a": {"drawOrder": [{"time": 1e30}]}}}));
}

#[test]
fn the_work_of_solving_a_pose_is_limited() {
    let bones = many(10_000, |name| json!({"name": name}));
    let physics = many(2000, |name| json!({"name": name, "bone": "0"}));
    assert_beyond(MAX_SOLVE_WORK, json!({"bones": bones, "slots": [], "physics": physics}));

    let sliders = many(2000, |name| json!({"type": "slider", "name": name, "animation": "a"}));
    let deform = json!({"a": {"attachments": {"default": {"slot": {"m": {"deform": [{}]}}}}}});
    let sections = json!({"constraints": sliders, "skins": skins(json!({"m": mesh(5000)})), "animations": deform});
    assert!(refusal(skeleton("4.3.08", sections)).starts_with(&format!("the limit of {MAX_SOLVE_WORK} ")));

    let weights = [vec![MAX_VERTEX_BONES + 1], vec![0; 4 * (MAX_VERTEX_BONES + 1)]].concat();
    let hit = json!({"type": "boundingbox", "vertexCount": 1, "vertices": weights});
    assert_beyond(MAX_VERTEX_BONES, json!({"skins": skins(json!({"hit": hit}))}));
}

#[test]
fn deep_nesting_is_refused() {
    let message = refusal(V4_2.with("\"bones\"", &format!("\"extra\": {}", "[".repeat(100_000))));
    assert!(message.starts_with(&format!("the limit of {MAX_NESTING} levels")) && message.len() < 200, "{message}");
}

#[test]
fn short_entries_cannot_claim_much_memory() {
    let fields = V4_2.with("\"length\"", &format!("{}\"length\"", "\"\":0,".repeat(MAX_FIELDS)));
    assert!(refusal(fields).starts_with(&format!("the limit of {MAX_FIELDS} fields")));
    // The header's numbers are zeros, and then comes a count of 2^21 absent strings.
    let strings = [&V4_2.binary[..15], &[0; 21], &[0x80, 0x80, 0x80, 1], &vec![0; 1 << 21]].concat();
    assert!(refusal(strings).starts_with(&format!("the limit of {MAX_STRINGS} strings")));
}

#[test]
fn physics_rates_are_limited() {
    for fps in ["0", "-60", "1001"] {
        assert!(refusal(V4_2.with("\"fps\": 30", &format!("\"fps\": {fps}"))).contains("must be from 1 to 1000"));
    }
}

#[test]
fn what_sequences_and_linked_meshes_expand_to_is_limited() {
    let region = |sequence| skins(json!({"r": {"width": 1, "height": 1, "sequence": sequence}}));
    assert_beyond(MAX_GEOMETRY, json!({"skins": region(json!({"count": 2_000_000_000}))}));
    assert_beyond(MAX_SEQUENCE_DIGITS, json!({"skins": region(json!({"count": 1, "digits": 2_000_000_000}))}));
    let links = (0..MAX_GEOMETRY / 10_000).map(|name| (name.to_string(), json!({"type": "linkedmesh", "parent": "m"})));
    assert_beyond(MAX_GEOMETRY, json!({"skins": skins(links.chain([("m".to_owned(), mesh(10_000))]).collect())}));
}

#[test]
fn what_keys_expand_to_is_limited() {
    let keys = many(MAX_KEYED_VALUES / 10_000 + 1, |_| json!({}));
    let deform = json!({"a": {"attachments": {"default": {"slot": {"m": {"deform": keys}}}}}});
    assert_beyond(MAX_KEYED_VALUES, json!({"skins": skins(json!({"m": mesh(5000)})), "animations": deform}));
    let slots = many(10_000, |name| json!({"name": name, "bone": "root"}));
    assert_beyond(MAX_KEYED_VALUES, json!({"slots": slots, "animations": {"a": {"drawOrder": keys}}}));
    let physics = many(2000, |name| json!({"name": name, "bone": "root"}));
    assert_beyond(MAX_KEYS, json!({"physics": physics, "animations": {"a": {"physics": {"": {"wind": keys}}}}}));
}
