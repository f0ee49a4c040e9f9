//! Replays what `record.mjs` recorded: every feature of each version, with frames exactly on keys, at two load scales.

use crate::fixture::{drawn, summary};
use rachis::{AttachmentKind, Instance, MixCurve, Runtime};

const FRAMES: usize = 10;

fn read(file: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn numbers(player: &Instance) -> Vec<f32> {
    let skeleton = player.skeleton().unwrap();
    let mut numbers = Vec::new();
    for bone in skeleton.bones().filter(|bone| bone.is_active()) {
        let [a, c, b, d, x, y] = bone.world().to_cols_array();
        numbers.extend([a, b, c, d, x, y]);
    }
    for attachment in skeleton.slots().filter_map(|slot| slot.attachment()) {
        let mut points = Vec::from_iter(attachment.point_transform().map(|point| point.translation));
        if attachment.kind() == AttachmentKind::BoundingBox {
            attachment.world_vertices(&mut points);
        }
        numbers.extend(points.iter().flat_map(|point| point.to_array()));
    }
    numbers.extend(summary(&drawn(player)));
    numbers
}

fn play(file: &str, scale: f32) -> Vec<Vec<f32>> {
    let atlas = String::from_utf8(read("loading/fixtures/parts.atlas")).unwrap();
    let resource = Runtime::all().loader().scale(scale).load_geometry_only(&read(file), &atlas).unwrap();
    let (mut player, is_latest) = (resource.instantiate(), file.contains("4.3"));
    if scale != 1.0 {
        player.skeleton_mut().unwrap().set_skin(resource.skin_names().last().unwrap()).unwrap();
    }
    if let Some(mut physics) = player.physics().unwrap().supported().filter(|_| is_latest) {
        physics.set_wind_direction([0.5, -1.0]).unwrap();
        physics.set_gravity_direction([-0.25, -2.0]).unwrap();
    }
    player.set_animation(0, resource.animations().next().unwrap().id, true).unwrap();
    let frame = |frame| {
        if frame == 6 {
            let entry = player.set_animation(0, resource.animations().last().unwrap().id, true).unwrap();
            let curve = if scale == 1.0 { MixCurve::Smooth } else { MixCurve::Circle };
            let curve = if is_latest { curve } else { MixCurve::Linear };
            player.edit_entry(entry, |entry| (entry.mix_duration, entry.mix_curve) = (0.45, curve)).unwrap();
        }
        // Only physics gets the extra time.
        player.set_state_time_scale(1.0).unwrap();
        player.advance(0.125).unwrap();
        player.apply();
        player.set_state_time_scale(0.0).unwrap();
        player.advance(1.0 / 4096.0).unwrap();
        player.solve();
        numbers(&player)
    };
    (0..FRAMES).map(frame).collect()
}

#[test]
fn json_and_binary_of_every_version_play_as_the_official_runtime_does() {
    for version in ["3.8", "4.0", "4.1", "4.2", "4.3"] {
        let recorded = String::from_utf8(read(&format!("poses/recorded/{version}.txt"))).unwrap();
        assert_eq!(recorded.lines().count(), 2 * FRAMES);
        for encoding in ["json", "skel"] {
            let file = format!("loading/fixtures/{version}.{encoding}");
            let played = [1.0, 0.5].into_iter().flat_map(|scale| play(&file, scale));
            for (frame, (line, actual)) in recorded.lines().zip(played).enumerate() {
                let expected = Vec::from_iter(line.split(' ').map(|number| number.parse::<f32>().unwrap()));
                let close =
                    |(expected, actual): (&f32, &f32)| (expected - actual).abs() <= 0.003 + 1e-4 * expected.abs();
                let agrees = expected.len() == actual.len() && expected.iter().zip(&actual).all(close);
                assert!(agrees, "{file}, frame {frame}:\nexpected {expected:?}\nactual {actual:.3?}");
            }
        }
    }
}
