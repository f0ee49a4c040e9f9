//! Frames the takes, and turns them into pictures on all cores.

use super::options::Look;
use super::overlay::{self, Line};
use super::renderer::{Renderer, Shot};
use super::take::Take;
use crate::output::note;
use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressFinish};
use rachis::glam::{Affine2, UVec2};
use rachis::{AlphaMasks, Bounds, Frame, Geometry};
use rachis_raster::{Image, Stroke, Style};
use rayon::prelude::*;

/// The default margin, as a share of the picture's shorter side.
const PADDING: f32 = 0.03;
/// About how many pixels are drawn before the pictures are handed on, which bounds memory.
const BATCH_PIXELS: usize = 1 << 22;
/// Poses are measured together up to about so many vertices: a triangle inside the bounds so far costs nothing.
const MEASURED_VERTICES: usize = 1 << 18;

/// The pictures of an output, not yet drawn. All have one size.
pub struct Film<'a> {
    /// At least one.
    pub scenes: Vec<Scene>,
    renderer: &'a dyn Renderer,
    debug: bool,
    /// It shows only on a terminal, and only for several pictures.
    progress: ProgressBar,
}

/// A take, with the one framing that holds all its poses.
pub struct Scene {
    /// The poses.
    pub take: Take,
    /// The bounds of their opaque pixels, in skeleton space.
    pub art: Option<Bounds>,
    /// How they are drawn.
    pub shot: Shot,
}

/// All that it takes to draw one picture, on any thread.
struct Exposure {
    number: usize,
    geometry: Geometry,
    shot: Shot,
    lines: Vec<Line>,
}

impl Scene {
    fn frame(take: Take, size: [u32; 2], look: &Look, masks: &AlphaMasks) -> Result<Self> {
        let (mut art, mut boxes, mut geometry) = (None, take.instance.setup_bounds(), Geometry::default());
        take.play(|frame, pose| {
            pose.append_to(&mut geometry, Affine2::IDENTITY);
            if frame + 1 == take.frames || geometry.positions().len() > MEASURED_VERTICES {
                (art, boxes) = (union(art, geometry.tight_bounds(masks)), union(boxes, geometry.bounds()));
                geometry.clear();
            }
            Ok(())
        })?;
        let pixels = UVec2::from(size).as_vec2();
        let padding = look.padding.unwrap_or(if look.view.is_some() { 0.0 } else { PADDING * pixels.min_element() });
        ensure!(2.0 * padding < pixels.min_element(), "--padding {padding} leaves no room for the art");
        let frame = Frame::new(pixels).at(pixels / 2.0).padding(padding).flip_y(true);

        let outline = look.outline().zip(art);
        let outlined = outline.map(|(outline, art)| outline.around(art)).or(art);
        let shown = look.view.or(union(outlined, boxes.filter(|_| look.debug)));
        let placement = shown.map(|shown| shown.fit(frame)).unwrap_or_default();
        let outline = outline.map(|(outline, art)| Stroke::of(outline, outline.width(art) * placement.scale.x));
        let style = Style { transform: placement.transform(), opacity: look.opacity, outline, samples: look.samples };
        let space = look.space();
        Ok(Self { take, art, shot: Shot { size, background: look.background, space, style } })
    }
}

fn union(first: Option<Bounds>, second: Option<Bounds>) -> Option<Bounds> {
    first.zip(second).and_then(|(first, second)| first.union(second)).or(first).or(second)
}

impl<'a> Film<'a> {
    /// Frames each take by itself.
    pub fn new(
        takes: Vec<Take>,
        size: [u32; 2],
        look: &Look,
        masks: &AlphaMasks,
        renderer: &'a dyn Renderer,
    ) -> Result<Self> {
        let scenes: Vec<_> =
            takes.into_iter().map(|take| Scene::frame(take, size, look, masks)).collect::<Result<_>>()?;
        if scenes.iter().all(|scene| scene.art.is_none()) {
            note("nothing is visible, so the picture is empty");
        }
        let progress = match scenes.iter().map(|scene| scene.take.frames as u64).sum() {
            1 => ProgressBar::hidden(),
            pictures => ProgressBar::new(pictures).with_finish(ProgressFinish::AndClear),
        };
        Ok(Self { scenes, renderer, debug: look.debug, progress })
    }

    /// The number of pictures.
    pub fn len(&self) -> usize {
        self.scenes.iter().map(|scene| scene.take.frames).sum()
    }

    /// How the first picture is drawn.
    pub fn shot(&self) -> &Shot {
        &self.scenes[0].shot
    }

    /// How many ticks a frame of an animation lasts. The rounding does not add up from frame to frame.
    pub fn delay(&self, frame: usize, ticks_per_second: f64) -> u16 {
        let start = |frame: usize| (frame as f64 * f64::from(self.scenes[0].take.interval) * ticks_per_second).round();
        (start(frame + 1) - start(frame)) as u16
    }

    /// Draws every picture and passes it through `convert`, in parallel, and then to `keep`, in order.
    pub fn develop<T: Send>(
        &self,
        convert: impl Fn(Image) -> T + Sync,
        keep: impl FnMut(usize, T) -> Result<()>,
    ) -> Result<()> {
        self.develop_some(|_| true, convert, keep)
    }

    /// The same for the pictures whose numbers are `wanted`.
    pub fn develop_some<T: Send>(
        &self,
        wanted: impl Fn(usize) -> bool,
        convert: impl Fn(Image) -> T + Sync,
        mut keep: impl FnMut(usize, T) -> Result<()>,
    ) -> Result<()> {
        let renderer = self.renderer;
        let progress = &self.progress;
        let draw = |exposure: Exposure| {
            let picture = convert(exposure.draw(renderer)?);
            progress.inc(1);
            Ok((exposure.number, picture))
        };
        let mut flush = |batch: Vec<Exposure>| {
            // A single picture is not worth starting threads for.
            let drawn: Result<Vec<_>> = if batch.len() > 1 {
                batch.into_par_iter().map(draw).collect()
            } else {
                batch.into_iter().map(draw).collect()
            };
            drawn?.into_iter().try_for_each(|(number, picture)| keep(number, picture))
        };
        let (mut batch, mut first) = (Vec::new(), 0);
        for scene in &self.scenes {
            scene.take.play(|frame, pose| {
                if wanted(first + frame) {
                    batch.push(Exposure::of(first + frame, pose, scene.shot, self.debug)?);
                }
                if batch.len() < self.batch_size() { Ok(()) } else { flush(std::mem::take(&mut batch)) }
            })?;
            first += scene.take.frames;
        }
        flush(batch)?;
        if progress.position() == self.len() as u64 {
            progress.finish_and_clear();
        }
        Ok(())
    }

    /// How many pictures are worked on at once.
    pub fn batch_size(&self) -> usize {
        let [width, height] = self.shot().size.map(|side| side as usize);
        (BATCH_PIXELS / (width * height)).clamp(2, 64)
    }
}

impl Exposure {
    fn of(number: usize, pose: &rachis::Instance, shot: Shot, debug: bool) -> Result<Self> {
        let mut geometry = Geometry::default();
        pose.draw(&mut geometry);
        Ok(Self { number, geometry, shot, lines: if debug { overlay::lines(pose)? } else { Vec::new() } })
    }

    fn draw(&self, renderer: &dyn Renderer) -> Result<Image> {
        let picture = renderer.draw(&self.geometry, &self.shot)?;
        if self.lines.is_empty() { Ok(picture) } else { overlay::draw(&picture, &self.lines, &self.shot) }
    }
}
