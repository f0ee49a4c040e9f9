//! Shows how load time, memory and frame time grow with the size of a rig and the length of an animation.

use rachis::{Geometry, Runtime};
use rachis_bench::{heap_bytes, least_ns};
use serde_json::{Map, Value, json};

const ATLAS: &str = "page.png\nsize: 8, 8\nimage\nbounds: 0, 0, 8, 8\n";
/// A limb is a chain of bones with a weighted mesh and an IK constraint. Ten are about the size of Spine's raptor.
const LIMB_BONES: usize = 8;
const LIMB_VERTICES: usize = 70;

fn mesh(first_bone: usize) -> Value {
    let vertices = (0..LIMB_VERTICES).flat_map(|vertex| {
        let (bone, x) = (first_bone + vertex * (LIMB_BONES - 1) / LIMB_VERTICES, vertex as f32);
        [2.0, bone as f32, x, 1.0, 0.5, bone as f32 + 1.0, x - 10.0, 1.0, 0.5]
    });
    let triangles = (2..LIMB_VERTICES).flat_map(|vertex| [vertex - 2, vertex - 1, vertex]);
    json!({"type": "mesh", "uvs": vec![0.5; LIMB_VERTICES * 2], "vertices": Vec::from_iter(vertices), "triangles": Vec::from_iter(triangles)})
}

/// Six curved keys a second, at times that differ from bone to bone.
fn keys(bone: usize, seconds: usize) -> Value {
    let time = |key: usize| (key as f32 + (bone * 7 % 10) as f32 / 10.0 * f32::from(key > 0)) / 6.0;
    let value = |key: usize| ((key * 31 + bone * 17) % 40) as f32;
    let key = |key| json!({"time": time(key), "value": value(key), "curve": [time(key) + 0.05, value(key), time(key + 1) - 0.05, value(key + 1)]});
    (0..=seconds * 6).map(key).collect()
}

fn rig(limbs: usize, seconds: usize) -> String {
    let (mut bones, mut slots, mut iks) = (vec![json!({"name": "0"})], Vec::new(), Vec::new());
    let (mut attachments, mut timelines) = (Map::new(), Map::new());
    for limb in 0..limbs {
        let first = bones.len();
        for bone in first..first + LIMB_BONES {
            let parent = if bone == first { 0 } else { bone - 1 };
            bones.push(json!({"name": bone.to_string(), "parent": parent.to_string(), "x": 10, "length": 10}));
            timelines.insert(bone.to_string(), json!({"rotate": keys(bone, seconds)}));
        }
        slots.push(json!({"name": limb.to_string(), "bone": "0", "attachment": "image"}));
        attachments.insert(limb.to_string(), json!({"image": mesh(first)}));
        iks.push(json!({"name": limb.to_string(), "order": limb, "target": "0", "bones": [(first + 4).to_string(), (first + 5).to_string()]}));
    }
    let skins = json!([{"name": "default", "attachments": attachments}]);
    json!({"skeleton": {"spine": "4.2.43"}, "bones": bones, "slots": slots, "ik": iks, "skins": skins, "animations": {"wave": {"bones": timelines}}}).to_string()
}

fn main() -> anyhow::Result<()> {
    let runtime = Runtime::all();
    println!("  bones vertices seconds   load µs  shared KB  instance KB  frame µs");
    for (limbs, seconds) in [(10, 1), (100, 1), (1000, 1), (10, 10), (10, 100)] {
        let (text, mut geometry) = (rig(limbs, seconds), Geometry::default());
        let load_ns = least_ns(5, || runtime.load(text.as_bytes(), ATLAS));
        let mut play = |resource: &rachis::Resource| -> rachis::Result<_> {
            let mut player = resource.instantiate();
            player.set_animation(0, "wave", true)?;
            let frames =
                || (0..60).try_for_each(|_| player.update(seconds as f32 / 60.0).map(|()| player.draw(&mut geometry)));
            Ok((least_ns(9, frames) / 60.0, player))
        };
        // The first play grows the buffers that belong to the thread and the caller.
        play(&runtime.load(text.as_bytes(), ATLAS)?)?;
        let heap_before = heap_bytes();
        let resource = runtime.load(text.as_bytes(), ATLAS)?;
        let (frame_ns, player) = play(&resource)?;
        let heap_with_player = heap_bytes();
        drop(player);
        let [shared, instance] =
            [heap_bytes() - heap_before, heap_with_player - heap_bytes()].map(|bytes| bytes as f64 / 1e3);
        let (bones, vertices) = (resource.export().bones.len(), geometry.positions().len());
        println!(
            "{bones:7} {vertices:8} {seconds:7} {:9.0} {shared:10.0} {instance:12.1} {:9.2}",
            load_ns / 1e3,
            frame_ns / 1e3
        );
    }
    Ok(())
}
