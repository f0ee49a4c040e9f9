//! An export as text that does not depend on how its pools are laid out, for comparing two.

use rachis::rig::export::{Export, Timeline};
use std::fmt::Debug;

/// One line per part of the export, with names and lists written out.
pub fn describe(export: &Export) -> Vec<String> {
    let mut parts: Vec<&dyn Debug> = vec![&export.header];
    parts.extend(each(&export.bones).chain(each(&export.slots)).chain(each(&export.constraints)));
    parts.extend(each(&export.skins).chain(each(&export.attachments)).chain(each(&export.events)));
    for animation in &export.animations {
        parts.extend([&animation.name as &dyn Debug, &animation.duration]);
        parts.extend(each::<Timeline>(&animation.timelines));
    }
    parts.into_iter().map(|part| write_out(export, part)).collect()
}

fn each<T: Debug>(items: &[T]) -> impl Iterator<Item = &dyn Debug> {
    items.iter().map(|item| item as &dyn Debug)
}

/// The debug form of a part of an export, with each span replaced by what it covers.
fn write_out(export: &Export, part: &dyn Debug) -> String {
    let debug = format!("{part:?}");
    let mut pieces = debug.split("Span { start: ");
    let mut text = pieces.next().unwrap().to_owned();
    for piece in pieces {
        let (start, piece) = piece.split_once(", end: ").unwrap();
        let (end, piece) = piece.split_once(", item: PhantomData<").unwrap();
        let (item, rest) = piece.split_once("> }").unwrap();
        let range = start.parse::<usize>().unwrap()..end.parse().unwrap();
        text += &match item.rsplit("::").next().unwrap() {
            "u8" => format!("{:?}", &export.text.0[range]),
            "f32" => format!("{:?}", &export.floats.0[range]),
            "u32" => format!("{:?}", &export.indices.0[range]),
            "Influence" => format!("{:?}", &export.influences.0[range]),
            "Key" => format!("{:?}", &export.keys.0[range]),
            other => panic!("no pool holds {other}"),
        };
        text += rest;
    }
    text
}
