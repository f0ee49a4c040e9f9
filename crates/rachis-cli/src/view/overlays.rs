//! Lines over the art.

use crate::render::overlay::{self, BONE, BOUNDING_BOX, BOUNDS, JOINT, Line, TOUCH_AREA};
use anyhow::Result;
use egui::{Color32, Painter, Pos2, Ui};
use rachis::glam::Vec2;
use rachis::{Geometry, Instance};
use rachis_raster::Stroke;

const MESH: Stroke = Stroke { width: 0.75, color: [255, 255, 255, 170] };

/// Each overlay's name, and the strokes that its lines have.
const OVERLAYS: [(&str, &[Stroke]); 5] = [
    ("bones", &[BONE, JOINT]),
    ("meshes", &[MESH]),
    ("bounds", &[BOUNDS]),
    ("touch area", &[TOUCH_AREA]),
    ("bounding boxes", &[BOUNDING_BOX]),
];

/// Which overlays show.
#[derive(Default)]
pub struct Overlays([bool; OVERLAYS.len()]);

impl Overlays {
    pub fn choose(&mut self, ui: &mut Ui) {
        for (shown, (name, strokes)) in self.0.iter_mut().zip(OVERLAYS) {
            ui.checkbox(shown, egui::RichText::new(name).color(color_of(strokes[0])));
        }
    }

    pub fn paint(&self, painter: &Painter, instance: &Instance, to_screen: impl Fn(Vec2) -> Pos2) -> Result<()> {
        if !self.0.contains(&true) {
            return Ok(());
        }
        let shows =
            |stroke| self.0.iter().zip(OVERLAYS).any(|(&shown, (_, strokes))| shown && strokes.contains(&stroke));
        let edges = if shows(MESH) { triangle_edges(instance) } else { Vec::new() };
        for Line { ends, stroke } in
            edges.into_iter().chain(overlay::lines(instance)?).filter(|line| shows(line.stroke))
        {
            if ends[0] == ends[1] {
                painter.circle_filled(to_screen(ends[0]), stroke.width / 2.0, color_of(stroke));
            } else {
                painter.line_segment(ends.map(&to_screen), (stroke.width, color_of(stroke)));
            }
        }
        Ok(())
    }
}

fn color_of(Stroke { color: [red, green, blue, alpha], .. }: Stroke) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

/// The edges of the triangles as they are drawn, after clipping.
fn triangle_edges(instance: &Instance) -> Vec<Line> {
    let mut geometry = Geometry::default();
    instance.draw(&mut geometry);
    let edges = geometry.indices().as_chunks().0.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
    edges.map(|ends| Line { ends: ends.map(|end| geometry.positions()[end as usize].into()), stroke: MESH }).collect()
}
