use crate::describe::describe;
use crate::fixture::*;
use rachis::LoadError;
use rachis::rig::export::*;

fn doubled(text: &str) -> Export {
    read_scaled(text, 2.0).unwrap()
}

#[test]
fn both_encodings_scale_alike() {
    for fixture in ALL {
        assert_eq!(describe(&read_scaled(fixture.binary, 2.0).unwrap()), describe(&doubled(fixture.json)));
    }
}

#[test]
fn lengths_in_bones_and_attachments_scale_once() {
    let export = doubled(V4_2.json);
    assert_eq!((export.header.bounds, export.header.reference_scale), ([-80.0, -20.0, 240.0, 180.0], 100.0));
    let hip = &export.bones[1];
    assert_eq!([hip.length, hip.setup.x, hip.setup.y, hip.setup.scale_x], [40.0, 6.0, 60.0, 1.25]);
    let shapes = Vec::from_iter(export.attachments.iter().map(|attachment| &attachment.shape));
    assert!(matches!(shapes[0], Shape::Region { position: [20.0, -4.0], scale: [2.0, 0.5], size: [32.0, 48.0], .. }));
    assert!(matches!(shapes[6], Shape::Point { position: [30.0, 2.0], rotation: 45.0 }));
    assert!(matches!(*shapes[5], Shape::Path { lengths, .. } if export.floats[lengths] == [84.0, 168.0]));
    assert!(matches!(export.influences.0[1], Influence { position: [50.0, 8.0], weight: 0.5, .. }));
    // A linked mesh shares these.
    let Shape::Mesh { vertices: Vertices::Rigid(face), uvs, .. } = *shapes[3] else { panic!() };
    assert_eq!((export.floats[face][1], export.floats[uvs][2]), (16.0, 1.0));
}

#[test]
fn lengths_in_constraints_scale() {
    use ConstraintKind::*;
    let kinds = Vec::from_iter(doubled(V4_3.json).constraints.into_iter().map(|constraint| constraint.kind));
    let [Slider(dial), Ik(ik), Transform(transform), _, Path(path), Physics(physics), _] = &kinds[..] else { panic!() };
    assert!(matches!(dial.driver, Some(SliderDriver { from_offset: 80.0, to_offset: 0.125, scale: 0.015625, .. })));
    assert_eq!([ik.setup.softness, path.setup.position, path.setup.spacing], [8.0, 24.0, 4.0]);
    assert_eq!([physics.limit, physics.setup.gravity], [600.0, 3.0]);
    assert_eq!(transform.offsets, [5.0, 12.0, 14.0, 0.25, 0.125, 8.0]);
    let links = transform.links.iter().map(|link| [link.from_offset, link.to_offset, link.to_max, link.scale]);
    assert_eq!(Vec::from_iter(links), [[20.0, 2.0, 40.0, 0.25], [20.0, 0.0, 18.0, 1.0], [3.0, 2.0, 40.0, 4.0]]);
}

#[test]
fn lengths_in_keys_scale_with_their_handles() {
    let export = doubled(V4_2.json);
    let first = Key { time: 0.0, value: 4.0, ease: Ease::Bezier([0.125, 2.0, 0.375, 6.0]) };
    assert_eq!(keys(&export, Property::Translate)[0], first);
    assert_eq!(keys(&doubled(V3_8.json), Property::Translate)[0].ease, Ease::UnitBezier([0.25, 0.125, 0.75, 1.0]));
    assert_eq!(values(&export, Property::Ik)[..2], [0.5, 4.0]);
    assert_eq!(values(&export, Property::PathPosition), [0.0, 60.0]);
    assert_eq!(values(&export, Property::Rotate)[1], 40.0);
    let deformed = export.animations[0].timelines.iter().find_map(|timeline| match timeline {
        Timeline::Deform { shapes, .. } => Some(&export.floats[shapes[1].offsets]),
        _ => None,
    });
    assert_eq!(deformed.unwrap(), [2.0, 4.0, 6.0]);
}

#[test]
fn fractions_of_a_path_do_not_scale() {
    let export = doubled(&V4_2.with(r#""positionMode": "fixed""#, r#""spacingMode": "percent""#));
    assert_eq!(
        [values(&export, Property::PathPosition), values(&export, Property::PathSpacing)],
        [[0., 30.], [1., 3.]]
    );
}

#[test]
fn a_scale_that_leaves_no_finite_skeleton_is_refused() {
    for scale in [0.0, -1.0, f32::NAN, f32::INFINITY, 1e38] {
        assert_eq!(read_scaled(V4_2.json, scale).map(drop), Err(LoadError::InvalidScale));
    }
}
