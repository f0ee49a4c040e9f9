//! JSON as other tools and text editors leave it.

use crate::describe::describe;
use crate::fixture::*;
use serde_json::Value;

#[track_caller]
fn assert_same(variant: &str, clean: &str) {
    assert_eq!(describe(&read(variant).unwrap()), describe(&read(clean).unwrap()));
}

#[test]
fn marks_line_endings_and_white_space_make_no_difference() {
    for Fixture { json, .. } in ALL {
        assert_same(&format!("\u{feff}\n\n{json}\n\n"), json);
        assert_same(&json.replace('\n', "\r\n"), json);
        assert_same(&json.replace(", ", " \t,\n").replace(": ", " :"), json);
        assert_same(&json.replace(", ", ",").replace('\n', ""), json);
    }
}

#[test]
fn escapes_and_other_spellings_of_numbers_make_no_difference() {
    let escaped = V4_2.json.replace('头', r"\u5934").replace('🎉', r"\ud83c\uDF89").replace("\"x\"", r#""\u0078""#);
    assert_same(&escaped, V4_2.json);
    assert_same(&V4_2.json.replace("0.25", "2.5E-1").replace(" 30,", " 30.000000000000000000001,"), V4_2.json);
    let export = read(V4_2.with("\"left\"", r#""a\"b\\c\/d\n""#)).unwrap();
    assert_eq!(&export.text[export.events[0].defaults.string], "a\"b\\c/d\n");
}

#[test]
fn unknown_keys_and_nulls_are_ignored() {
    let extra = r#""extra": {"bones": [1, "]", null, {"a": true}]}, "more": [1, "x"], "dark": null, "#;
    for fixture in ALL {
        let mut text = fixture.json.to_owned();
        for key in ["skeleton", "spine", "name", "time", "width", "drawOrder", "translate"] {
            text = text.replace(&format!("\"{key}\": "), &format!("{extra}\"{key}\": "));
        }
        assert_same(&text, fixture.json);
    }
}

/// Writes objects with their keys in alphabetical order. Where keys are not names, the order can be reversed.
fn spell(value: &Value, reverse: bool, is_element: bool) -> String {
    match value {
        Value::Array(items) => {
            format!("[{}]", Vec::from_iter(items.iter().map(|item| spell(item, reverse, true))).join(","))
        }
        Value::Object(members) => {
            let spell_member = |(key, value): (&String, &Value)| format!("\"{key}\":{}", spell(value, reverse, false));
            let mut spelt = Vec::from_iter(members.iter().map(spell_member));
            spelt.sort();
            let has_fields = members.values().any(|value| !value.is_object() && !value.is_array());
            if reverse && (is_element || has_fields || members.contains_key("drawOrder")) {
                spelt.reverse();
            }
            format!("{{{}}}", spelt.join(","))
        }
        scalar => scalar.to_string(),
    }
}

#[test]
fn the_order_of_keys_makes_no_difference() {
    for fixture in ALL {
        let value = serde_json::from_str(fixture.json).unwrap();
        let sorted = spell(&value, false, true);
        assert_same(&spell(&value, true, true), &sorted);
        assert_eq!(describe(&read(&sorted).unwrap()).len(), describe(&fixture.export()).len());
    }
}

#[test]
fn modes_may_have_any_case_and_colours_a_hash() {
    assert_same(&V3_8.with("noScale", "NOSCALE").replace("\"ff8040c0", "\"#FF8040C0"), V3_8.json);
    assert_same(&V3_8.with("drawOrder", "draworder"), V3_8.json);
}

#[test]
fn what_hand_editing_leaves_behind_is_named() {
    let refusal = |body: &str| {
        let text = format!(r#"{{"skeleton": {{"spine": "4.2.43"}}, {body}}}"#);
        rachis::Runtime::all().load(text.as_bytes(), "").unwrap_err().to_string()
    };
    for (body, cause) in [
        (r#""bones": [{"name": "root", }]"#, "no comma before"),
        (r#""bones": [{"name": "root"},]"#, "no comma before"),
        (r#""bones": [{"name": "root"}], "notes": [1, 2, ]"#, "no comma before"),
        (r#""bones": [ // the root"#, "no comments"),
    ] {
        assert!(refusal(body).contains(cause), "{body}: {}", refusal(body));
    }
}
