//! Placing bounds in frames, and the widths of outlines.

use crate::fixture::*;
use rachis::glam::Vec2;
use rachis::{AlphaMask, Bounds, FitMode, Frame, Outline};

/// 200 by 100, far from its origin.
fn art() -> Bounds {
    Bounds::new([300.0, -150.0], [500.0, -50.0]).unwrap()
}

fn placed(frame: Frame) -> Option<Bounds> {
    art().transformed(art().fit(frame).transform())
}

#[test]
fn the_offset_is_minus_the_centre_times_the_signed_scale() {
    let placement = art().fit(Frame::square(100.0).flip_x(true));
    assert_eq!((placement.scale, placement.offset), (Vec2::new(-0.5, 0.5), Vec2::new(200.0, 50.0)));
    assert_eq!(placement.size_in_parent(art().size()), Vec2::new(100.0, 50.0));
    assert_eq!(placement.to_art(placement.to_parent([310.0, -60.0])), Some(Vec2::new(310.0, -60.0)));
    assert_bounds(placed(Frame::square(100.0).flip_x(true).flip_y(true)), [-50.0, -25.0, 50.0, 25.0]);
}

#[test]
fn each_mode_scales_by_its_sides() {
    let modes = [FitMode::Contain, FitMode::Cover, FitMode::Width, FitMode::Height, FitMode::Authored];
    let scales = |size: [f32; 2]| modes.map(|mode| art().fit(Frame::new(size).mode(mode)).scale.x);
    assert_eq!(scales([100.0, 200.0]), [0.5, 2.0, 0.5, 2.0, 1.0]);
    assert_eq!(scales([800.0, 25.0]), [0.25, 4.0, 4.0, 0.25, 1.0]);
}

#[test]
fn alignment_and_padding_hold_however_the_art_is_flipped() {
    for flip in [false, true] {
        let frame = Frame::square(120.0).at([1000.0, 0.0]).padding(10.0).align([0.5, 0.0]).flip_y(flip);
        assert_bounds(placed(frame), [950.0, -50.0, 1050.0, 0.0]);
        assert_bounds(placed(frame.mode(FitMode::Cover).align([1.0, 0.5])), [850.0, -50.0, 1050.0, 50.0]);
    }
}

#[test]
fn a_frame_without_room_fails_its_check_and_shows_nothing() {
    let square = Frame::square(10.0);
    for frame in [Frame::square(0.0), Frame::square(f32::NAN), square.padding(6.0), square.at([f32::INFINITY, 0.0])] {
        assert!(frame.check().is_err());
        assert_eq!((art().fit(frame).scale, art().fit(frame).offset), (Vec2::ZERO, Vec2::ZERO));
    }
}

#[test]
fn a_trimmed_sprite_fills_a_measured_box() {
    let mut alpha = vec![3; 10 * 10];
    (alpha[2 * 10 + 5], alpha[3 * 10 + 8]) = (255, 40);
    let mask = AlphaMask::new([10, 10], alpha).unwrap();
    let opaque = mask.opaque_bounds(16).unwrap();
    assert_eq!((opaque.to_array(), mask.opaque_bounds(255)), ([5.0, 2.0, 9.0, 4.0], None));
    assert_bounds(opaque.transformed(opaque.fit(art().into()).transform()), art().to_array());
    assert!(AlphaMask::new([2, 2], [0; 3]).is_none() && AlphaMask::from_rgba([0, 0], &[]).is_none());
}

#[test]
fn an_outline_is_a_share_of_the_mean_side() {
    assert!((Outline::default().width(art()) - 3.75).abs() < 1e-5);
    assert_bounds(
        Some(Outline { relative_width: 0.1, ..Outline::default() }.around(art())),
        [285.0, -165.0, 515.0, -35.0],
    );
}

#[test]
fn a_sprites_outline_is_even_on_wide_and_rotated_frames() {
    // The art takes 100 by 50 texels of a page of 1000 by 500, so the outline is 1.875 texels wide either way.
    let page = Vec2::new(1000.0, 500.0);
    for (rotated, texels) in [(false, Vec2::new(100.0, 50.0)), (true, Vec2::new(50.0, 100.0))] {
        let frame_uvs = Bounds::new([0.5, 0.5], 0.5 + texels / page).unwrap();
        let outline = Outline::default().for_sprite(art(), frame_uvs, rotated);
        assert_eq!((outline.width, outline.frame_uvs), (Outline::default().width(art()), frame_uvs));
        assert_near(outline.uv_width * page, [1.875; 2]);
        assert_near(outline.quad_uvs.size() * page, texels + 3.75);
        assert_near(outline.quad.size(), [207.5, 107.5]);
    }
}
