//! How far GPU pictures are from CPU ones, with one sample a pixel and the art at full size.

use anyhow::{Context, Result};
use rachis::glam::{Affine2, UVec2, Vec2};
use rachis::{Geometry, Measure, Resource};
use rachis_raster::{Canvas, ColorSpace, Image, Style};
use rachis_wgpu::{Camera, Item, Offscreen};

/// Larger art is cropped to its middle.
const LONGEST_SIDE: f32 = 1024.0;

pub fn run() -> Result<()> {
    let (mut offscreen, mut differences) = (Offscreen::new(ColorSpace::Linear)?, Vec::new());
    for line in std::io::stdin().lines() {
        let line = line?;
        let (skeleton, atlas) = line.split_once('\t').context("a line has no tab")?;
        let geometry = pose(&crate::load(skeleton, atlas).context(line.clone())?)?;
        match compare(&mut offscreen, &geometry)? {
            Some(difference) => {
                println!("{difference:.3}\t{skeleton}");
                differences.push(difference);
            }
            None => println!("empty\t{skeleton}"),
        }
    }
    let (count, worst) = (differences.len(), differences.iter().copied().fold(0.0, f64::max));
    println!("{count} pictures: median {:.3}, worst {worst:.3} of 255", crate::speed::median(differences));
    Ok(())
}

/// The middle of the first animation that shows something there, or else the setup pose.
fn pose(resource: &Resource) -> Result<Geometry> {
    let (mut dressed, mut geometry) = (resource.instantiate(), Geometry::default());
    if let Some(skin) = dressed.measure(Measure::setup().or_any_animation())?.and_then(|measured| measured.skin) {
        dressed.skeleton_mut()?.set_skin(&skin)?;
    }
    for animation in resource.animations().map(Some).chain([None]) {
        let mut instance = dressed.clone();
        animation.map(|animation| instance.set_animation(0, animation.id, false)).transpose()?;
        instance.update(animation.map_or(0.0, |animation| animation.duration / 2.0))?;
        instance.draw(&mut geometry);
        if geometry.bounds().is_some() {
            break;
        }
    }
    Ok(geometry)
}

/// The mean difference of a straight-alpha sRGB channel, over the pixels that either picture covers.
fn compare(offscreen: &mut Offscreen, geometry: &Geometry) -> Result<Option<f64>> {
    let Some(bounds) = geometry.bounds() else { return Ok(None) };
    let scale = texels_per_unit(geometry)?;
    let size = (bounds.size() * scale + 2.0).min(Vec2::splat(LONGEST_SIDE)).as_uvec2();
    let transform = Affine2::from_scale_angle_translation(Vec2::new(scale, -scale), 0.0, size.as_vec2() / 2.0)
        * Affine2::from_translation(-bounds.center());
    let mut canvas = Canvas::new(size.into(), ColorSpace::Linear)?;
    canvas.draw(geometry, &Style { samples: Some(1), ..Style::new(transform) })?;
    let gpu = offscreen.draw(&Camera::pixels(size.into()), [0; 4], [Item::new(geometry).placed(transform)])?;
    let (mut sum, mut channels) = (0.0, 0.0);
    for (cpu, gpu) in canvas.to_image().pixels().iter().zip(gpu.pixels()).filter(|(cpu, gpu)| cpu[3].max(gpu[3]) > 0) {
        sum += cpu.iter().zip(gpu).map(|(cpu, &gpu)| f64::from(cpu.abs_diff(gpu))).sum::<f64>();
        channels += 4.0;
    }
    Ok((channels > 0.0).then(|| sum / channels))
}

/// Of the most shrunk slot, up to four times the median: a slot may be squashed to nothing.
fn texels_per_unit(geometry: &Geometry) -> Result<f32> {
    let mut densities = Vec::new();
    for part in geometry.parts() {
        let batch = geometry.batches().iter().find(|batch| batch.indices.contains(&(part.indices.start as u32)));
        let page = UVec2::from(batch.context("a part has no batch")?.texture.image::<Image>()?.size()).as_vec2();
        let edge = |points: &[[f32; 2]], ends: &[u32]| {
            Vec2::from(points[ends[1] as usize]) - Vec2::from(points[ends[0] as usize])
        };
        let edges = || geometry.indices()[part.indices.clone()].chunks_exact(3);
        let texels: f32 = edges().map(|ends| (edge(geometry.uvs(), ends) * page).length()).sum();
        let units: f32 = edges().map(|ends| edge(geometry.positions(), ends).length()).sum();
        densities.push(f64::from(texels / units.max(1e-3)));
    }
    let most = densities.iter().copied().fold(0.0, f64::max);
    Ok(most.min(4.0 * crate::speed::median(densities)) as f32)
}
