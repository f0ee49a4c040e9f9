//! The fixtures, damaged at random: each is refused or plays, and nothing panics.

use crate::fixture::{ALL, ATLAS, V4_2};
use crate::play::{load_and_play, play};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{RngSeed, TestRunner};
use rachis::Runtime;
use serde_json::{Value, json};
use std::cell::Cell;

const CASES: u32 = 600;

/// Runs a check that tells whether its case loaded. Cases that all fail to load would prove little about playing.
fn run<S: Strategy>(strategy: S, check: impl Fn(S::Value) -> bool) {
    let config =
        ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: CASES, failure_persistence: None, ..Default::default() };
    let loaded = Cell::new(0);
    let outcome = TestRunner::new(config).run(&strategy, |case| {
        loaded.set(loaded.get() + u32::from(check(case)));
        Ok(())
    });
    outcome.unwrap();
    assert!(loaded.get() > CASES / 20, "only {} cases loaded", loaded.get());
}

/// Places in a file, how many bytes to take out at each, and what to put in.
type Splices = Vec<(Index, usize, Vec<u8>)>;

fn splices(byte: impl Strategy<Value = u8> + Clone) -> impl Strategy<Value = Splices> {
    let overwrite = (any::<Index>(), Just(1), prop::collection::vec(byte.clone(), 1));
    let resize = (any::<Index>(), 0..6usize, prop::collection::vec(byte, 0..4));
    prop::collection::vec(prop_oneof![4 => overwrite, 1 => resize], 1..4)
}

fn spliced(original: &[u8], splices: Splices) -> Vec<u8> {
    let mut bytes = original.to_vec();
    for (place, removed, inserted) in splices {
        let start = place.index(bytes.len());
        bytes.splice(start..bytes.len().min(start + removed), inserted);
    }
    bytes
}

/// Every value that is not an array or an object.
fn leaves<'a>(value: &'a mut Value, found: &mut Vec<&'a mut Value>) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| leaves(item, found)),
        Value::Object(members) => members.values_mut().for_each(|member| leaves(member, found)),
        leaf => found.push(leaf),
    }
}

/// A JSON fixture with some of its numbers replaced, and some of its other values copied over others of their type.
fn with_values(fixture: usize, edits: Vec<(Index, Index, f64)>) -> String {
    let (mut whole, mut found) = (serde_json::from_str(ALL[fixture].json).unwrap(), Vec::new());
    leaves(&mut whole, &mut found);
    for (target, source, number) in edits {
        let target = target.index(found.len());
        *found[target] = match &*found[target] {
            Value::Number(_) => json!(number),
            Value::Bool(flag) => json!(!flag),
            _ => json!(source.get(&Vec::from_iter(found.iter().filter_map(|leaf| leaf.as_str())))),
        };
    }
    whole.to_string()
}

fn edits(numbers: &'static [f64]) -> impl Strategy<Value = Vec<(Index, Index, f64)>> {
    prop::collection::vec((any::<Index>(), any::<Index>(), select(numbers)), 1..8)
}

#[test]
fn damaged_binary_files_are_refused_or_play() {
    let byte = prop_oneof![any::<u8>(), select(&[0, 1, 2, 0x7f, 0x80, 0xff][..])];
    run((0..ALL.len(), splices(byte)), |(fixture, splices)| {
        load_and_play(&spliced(ALL[fixture].binary, splices), ATLAS)
    });
}

#[test]
fn damaged_json_text_is_refused_or_plays() {
    run((0..ALL.len(), splices(select(&b"0123456789-e.,:\"\\[]{} x\xe5"[..]))), |(fixture, splices)| {
        load_and_play(&spliced(ALL[fixture].json.as_bytes(), splices), ATLAS)
    });
}

#[test]
fn damaged_atlases_are_refused_or_play() {
    run(splices(select(&b"0123456789-,: \r\nx\xe5"[..])), |splices| {
        load_and_play(V4_2.binary, &String::from_utf8_lossy(&spliced(ATLAS.as_bytes(), splices)))
    });
}

#[test]
fn extreme_values_are_refused_or_play() {
    let numbers = &[0.0, -1.0, 1.0, 3.0, 1e-40, 1e-9, 1e9, 3e38, -3e38, 2147483647.0];
    run((0..ALL.len(), edits(numbers)), |(fixture, edits)| {
        load_and_play(with_values(fixture, edits).as_bytes(), ATLAS)
    });
}

#[test]
fn degenerate_values_give_finite_geometry() {
    run((0..ALL.len(), edits(&[0.0, 0.0, -1.0, 1.0, 2.0, 180.0])), |(fixture, edits)| {
        let Ok(resource) = Runtime::all().load(with_values(fixture, edits).as_bytes(), ATLAS) else { return false };
        play(&resource, &mut |geometry| {
            assert!(
                [geometry.positions(), geometry.uvs()].concat().as_flattened().iter().all(|number| number.is_finite())
            );
        });
        true
    });
}
