//! One line of a trace.

use anyhow::Result;
use rachis::{Geometry, Instance, Notice, Part, Skeleton};
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Serialize)]
struct Sample<'a> {
    bones: BTreeMap<&'a str, [f32; 6]>,
    draws: Vec<Draw<'a>>,
    bounds: Option<[f32; 4]>,
    callbacks: Vec<Callback<'a>>,
}

#[derive(Serialize)]
struct Draw<'a> {
    slot: &'a str,
    attachment: &'a str,
    page: &'a str,
    blend: String,
    light: [f32; 4],
    dark: Option<[f32; 3]>,
    positions: &'a [f32],
    uvs: &'a [f32],
    triangles: Vec<u32>,
}

#[derive(Serialize)]
struct Callback<'a> {
    r#type: String,
    track: usize,
    animation: Option<&'a str>,
    #[serde(flatten)]
    event: Option<Event<'a>>,
}

#[derive(Serialize)]
struct Event<'a> {
    name: &'a str,
    int: i32,
    float: f32,
    string: &'a str,
}

/// Writes the instance's pose, and the notices recorded since the last sample.
pub fn write(instance: &mut Instance, geometry: &mut Geometry, out: &mut Vec<u8>) -> Result<()> {
    let notices: Vec<Notice> = instance.take_notices().collect();
    instance.draw(geometry);
    let skeleton = instance.skeleton()?;
    let bones = skeleton.bones().filter(|bone| bone.is_active()).map(|bone| {
        let [a, c, b, d, x, y] = bone.world().to_cols_array();
        (bone.name(), [a, b, c, d, x, y])
    });
    let corners = geometry.positions().iter().map(|&[x, y]| [x, y, x, y]);
    let sample = Sample {
        bones: bones.collect(),
        draws: geometry.parts().filter_map(|part| draw(skeleton, geometry, part)).collect(),
        bounds: corners
            .reduce(|all, one| [all[0].min(one[0]), all[1].min(one[1]), all[2].max(one[2]), all[3].max(one[3])]),
        callbacks: notices.iter().map(callback).collect(),
    };
    serde_json::to_writer(&mut *out, &sample)?;
    out.push(b'\n');
    Ok(())
}

fn draw<'a>(skeleton: &'a Skeleton, geometry: &'a Geometry, part: Part) -> Option<Draw<'a>> {
    let (slot, first) = (skeleton.slot_at(part.slot)?, part.vertices.start);
    let batch = geometry.batches().iter().find(|batch| batch.indices.contains(&(part.indices.start as u32)))?;
    let fractions = |color: [u8; 4]| color.map(|channel| f32::from(channel) / 255.0);
    let [red, green, blue, tinted] = fractions(geometry.dark()[first]);
    Some(Draw {
        slot: slot.name(),
        attachment: slot.attachment()?.name(),
        page: &batch.texture.page().name,
        blend: format!("{:?}", batch.blend).to_lowercase(),
        light: fractions(geometry.light()[first]),
        dark: (tinted > 0.0).then_some([red, green, blue]),
        positions: geometry.positions()[part.vertices.clone()].as_flattened(),
        uvs: geometry.uvs()[part.vertices].as_flattened(),
        triangles: geometry.indices()[part.indices].iter().map(|index| index - first as u32).collect(),
    })
}

fn callback(notice: &Notice) -> Callback<'_> {
    Callback {
        r#type: format!("{:?}", notice.kind).to_lowercase(),
        track: notice.track,
        animation: notice.animation().map(|animation| animation.name),
        event: notice.event().map(|event| Event {
            name: event.name,
            int: event.int,
            float: event.float,
            string: event.string,
        }),
    }
}
