use crate::fixture::*;
use rachis::IkPose;
use serde_json::{Value, json};

fn arm(version: &str) -> rachis::Instance {
    let ik = json!({"type": "ik", "name": "reach", "bones": ["upper", "lower"], "target": "target"});
    spawn(
        version,
        json!({
            "bones": [{"name": "root"}, {"name": "upper", "parent": "root", "length": 4},
                {"name": "lower", "parent": "upper", "x": 4, "length": 3}, {"name": "hand", "parent": "lower", "x": 3},
                {"name": "target", "parent": "root", "x": 4, "y": 3}],
            (if version.starts_with("4.3") { "constraints" } else { "ik" }): [ik],
        }),
    )
}

#[test]
fn a_chain_reaches_its_target_on_the_side_that_it_bends_to() {
    for version in VERSIONS {
        let mut player = arm(version);
        assert_near(position(&player, "lower"), [4.0, 0.0]);
        player.skeleton_mut().unwrap().edit_constraint("reach", |ik: &mut IkPose| ik.bend = -1.0).unwrap();
        player.update(0.0).unwrap();
        assert_near(position(&player, "lower"), [1.12, 3.84]);
        assert_near(position(&player, "hand"), [4.0, 3.0]);
    }
}

#[test]
fn zero_and_huge_scales_give_finite_poses_and_leave_no_trace() {
    for version in VERSIONS {
        let mut player = arm(version);
        for scale in [0.0, 1e-30, 1e30, 1.0] {
            player.skeleton_mut().unwrap().set_scale([scale, scale]).unwrap();
            player.skeleton_mut().unwrap().edit_bone("upper", |bone| bone.scale_y = scale).unwrap();
            player.update(0.1).unwrap();
            assert!(player.skeleton().unwrap().bones().all(|bone| bone.world().is_finite()), "{version} at {scale}");
        }
        assert_near(position(&player, "hand"), [4.0, 3.0]);
    }
}

#[test]
fn a_slider_deforms_a_mesh_alike_however_many_meshes_link_to_it() {
    for links in [1, 5] {
        let names = Vec::from_iter((0..=links).map(|number| format!("slot{number}")));
        let link = json!({"mesh": {"type": "linkedmesh", "path": "image", "source": "mesh", "slot": "slot0"}});
        let mut attachments = Value::from_iter(names.iter().map(|name| (name, link.clone())));
        attachments["slot0"]["mesh"] = json!({"type": "mesh", "path": "image", "vertices": [0, 0, 4, 0, 0, 4], "uvs": [0, 0, 1, 0, 0, 1], "triangles": [0, 1, 2]});
        let deform = json!({"default": {"slot0": {"mesh": {"deform": [{}, {"time": 1, "vertices": [-2, -6]}]}}}});
        let mut player = spawn(
            "4.3.75",
            json!({
                "bones": [{"name": "root"}],
                "slots": Vec::from_iter(names.iter().map(|name| json!({"name": name, "bone": "root", "attachment": "mesh"}))),
                "constraints": [{"type": "slider", "name": "pull", "animation": "pull", "time": 0.5, "additive": true}],
                "skins": [{"name": "default", "attachments": attachments}],
                "animations": {"pull": {"attachments": deform}}
            }),
        );
        run(&mut player, 3, 0.1);
        let geometry = drawn(&player);
        assert_eq!(
            Vec::from_iter(geometry.parts().map(|part| geometry.positions()[part.vertices.start])),
            vec![[-1.0, -3.0]; links + 1]
        );
    }
}
