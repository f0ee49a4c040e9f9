//! JSON that is damaged or contradicts itself. Each case is the text replaced, its replacement, and the message.

use crate::fixture::*;
use serde_json::json;

#[track_caller]
fn assert_refused(fixture: &Fixture, cases: &[(&str, &str, &str)]) {
    for (old, new, expected) in cases {
        let message = refusal(fixture.with(old, new));
        assert!(message.contains(expected), "{old} as {new} gave: {message}");
    }
}

#[test]
fn an_error_names_the_cause_the_path_and_the_line() {
    let text = "{\"skeleton\": {\"spine\": \"4.2.1\"},\n\"bones\": [{\"name\": \"a,\\\"\"},\n{\"x\": \"3\", \"name\": \"b\"}]}";
    assert_eq!(refusal(text), "\"x\" must be a number (at $.bones[1].x, line 3)");
}

#[test]
fn bad_syntax_and_values_are_refused() {
    let cases = [
        (r#""x": 3,"#, r#""x": 3"#, "expected a comma or a closing bracket (at $.bones[1].x"),
        (r#""x": 3,"#, r#""x" 3,"#, "expected a colon"),
        (r#""x": 3,"#, r#""x": NaN,"#, "expected a value"),
        (r#""x": 3,"#, r#""x": 1e39,"#, "within the range of a float (at $.bones[1].x"),
        ("[42, 84]", "[42, 84,]", "track.track.lengths[2]"),
        ("[42, 84]", "[42, 1e39]", "track.track.lengths[1]"),
        ("\"left\"", r#""\ud800""#, "expected a valid escape"),
        ("ff8040c0", "orange", "\"color\" must be a colour such as \"ff8000ff\" (at $.slots[0].color"),
        ("screen", "overlay", "one of normal, additive, multiply, screen (at $.slots[1].blend"),
        (r#""int": -3"#, r#""int": 1.5"#, "must be a whole number"),
        (r#""width": 16,"#, "", "\"width\" must be a number (at $.skins[0].attachments.a.body"),
    ];
    ALL.iter().for_each(|fixture| assert_refused(fixture, &cases));
    assert!(refusal(format!("{} {{}}", V4_2.json)).starts_with("expected the end of the file"));
    assert!(refusal([V4_2.json.as_bytes(), b"\xff"].concat()).contains("not UTF-8"));
}

#[test]
fn text_cut_short_anywhere_is_refused() {
    let text = V4_3.json.trim_end().as_bytes();
    for length in (0..text.len()).step_by(7).chain([text.len() - 1]) {
        assert!(read(&text[..length]).is_err(), "{length}");
    }
}

#[test]
fn references_to_nothing_are_refused() {
    let cases = [
        (r#""bone": "hip""#, r#""bone": "hop""#, "there is no bone \"hop\" (at $.slots[0]"),
        (r#""ik": ["tilt"]"#, r#""ik": ["copy"]"#, "there is no IK constraint \"copy\" (at $.skins[1].ik[0]"),
        (r#""name": "shout""#, r#""name": "sing""#, "no event \"sing\" (at $.animations.everything.events[2]"),
        ("[1, 2, 0, 4, 1,", "[1, 9, 0, 4, 1,", "there is no bone number 9 (at $.skins[0].attachments.a .sleeve"),
        ("[1, 2, 0, 4, 1,", "[1, -1, 0, 4, 1,", "there is no bone number"),
    ];
    ALL.iter().for_each(|fixture| assert_refused(fixture, &cases));
    assert_refused(&V4_2, &[(r#""parent": "sleeve""#, r#""parent": "cuff""#, "no attachment \"cuff\"")]);
    assert_refused(
        &V4_3,
        &[(r#""animation": "pose""#, r#""animation": "x""#, "no animation \"x\" (at $.constraints[0]")],
    );
}

#[test]
fn bones_must_come_after_their_parents() {
    let root = r#"{"name": "root"}"#;
    assert_refused(
        &V4_2,
        &[
            (root, r#"{"name": "root", "parent": "root"}"#, "no bone \"root\" before its child"),
            (root, r#"{"name": "root", "parent": "hip"}"#, "no bone \"hip\" before its child"),
        ],
    );
    assert!(refusal(r#"{"skeleton": {"spine": "4.2.1"}}"#).starts_with("the skeleton has no bones"));
}

#[test]
fn ik_needs_one_bone_or_a_bone_and_its_direct_child() {
    let chains = [r#"["hip", "hand"]"#, r#"["hand", "arm"]"#, r#"["hip", "arm", "hand"]"#, "[]"];
    let cases = chains.map(|chain| (r#"["arm", "hand"]"#, chain, "IK constraint \"reach\" must move one bone"));
    ALL.iter().for_each(|fixture| assert_refused(fixture, &cases));
}

#[test]
fn inconsistent_attachments_are_refused() {
    let triangles = "[0, 1, 2, 2, 3, 0]";
    let cases = [
        (triangles, "[0, 1, 4]", "\"sleeve\" has a triangle with a corner beyond its vertices"),
        (triangles, "[0, 1, 0.5]", "a corner beyond its vertices"),
        (triangles, "[0, 1]", "needs three corners per triangle"),
        ("[0, 0, 1, 0, 1, 1, 0, 1]", "[0, 0, 1, 0, 1, 1, 0, 1, 0]", "needs a pair of UVs per vertex"),
        ("[1, 2, 0, 4, 1,", "[99, 2, 0, 4, 1,", "the coordinates or weights of 4 vertices"),
        ("[42, 84]", "[42]", "needs at least two anchors"),
        (r#""count": 3"#, r#""count": 0"#, "a sequence cannot have 0 frames"),
        (r#""fist": "#, r#""muzzle": "#, "attachment \"muzzle\" twice in one slot"),
    ];
    assert_refused(&V4_2, &cases);
}

#[test]
fn linked_meshes_must_lead_to_a_mesh() {
    let link = |parent| json!({"type": "linkedmesh", "parent": parent});
    for attachments in [
        json!({"a": link("a")}),
        json!({"a": link("b"), "b": link("a")}),
        json!({"a": link("b"), "b": {"type": "point"}}),
    ] {
        let text = skeleton("4.1.24", json!({"skins": [{"name": "default", "attachments": {"slot": attachments}}]}));
        assert!(
            refusal(text)
                .starts_with("linked mesh \"a\" leads to a cycle or to no mesh (at $.skins[0].attachments.slot.a")
        );
    }
}

#[test]
fn inconsistent_keys_are_refused() {
    let cases = [
        (r#""time": 1.5"#, r#""time": 0.1"#, "a key is earlier than the one before it"),
        (r#""offset": 7"#, r#""offset": 8"#, "reaches beyond the attachment's 10 coordinates"),
        ("[0.125, 5.0, 0.375, 30.0]", "[0.125, 5.0]", "four numbers per channel"),
        (r#""sequence": [{"#, r#""deform": [{"#, "only attachments with vertices can have deform keys"),
        (r#""a", "offset": 4"#, r#""a", "offset": 7"#, "moves a slot out of the order"),
        (r#""a", "offset": 4"#, r#""a", "offset": -1"#, "moves a slot out of the order"),
        (r#""a", "offset": 4"#, r#""a", "offset": 0"#, "two slots to one place"),
        (r#""a", "offset": 4"#, r#""a ", "offset": 4"#, "moves a slot twice"),
        (r#""marks", "offset": -2"#, r#""marks", "offset": 1"#, "moves a slot out of the order"),
        (r#""marks", "offset": -2"#, r#""mask", "offset": 1"#, "not in its folder"),
        (r#"["face", "flame", "marks"]"#, r#"["face", "marks", "marks"]"#, "lists a slot twice"),
    ];
    assert_refused(&V4_3, &cases);
}
