//! `rachis inspect`.

use crate::input::{Export, Source};
use crate::output;
use anyhow::Result;
use rachis::Resource;
use rachis::formats::{Encoding, sniff};
use rachis::rig::export::{ConstraintKind, Shape};
use rachis_raster::{Cost, Costs};
use serde::Serialize;
use std::collections::BTreeMap;
use std::fmt;

/// Lists what a skeleton holds, and what it costs to draw
///
/// It opens no images. An animation's cost is the most of any frame, under the skin with the most vertices.
#[derive(clap::Args)]
#[command(mut_arg("pages", |pages| pages.hide(true)))]
pub struct Inspect {
    #[command(flatten)]
    source: Source,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    skeleton: &'a str,
    atlas: &'a str,
    version: &'a str,
    format: &'static str,
    counts: BTreeMap<&'static str, usize>,
    pages: Vec<Page<'a>>,
    events: Vec<&'a str>,
    skins: Vec<Entry<'a>>,
    animations: Vec<Entry<'a>>,
    setup_cost: Cost,
    peak_cost: Cost,
}

#[derive(Serialize)]
struct Page<'a> {
    name: &'a str,
    size: [u32; 2],
    pma: bool,
}

/// A skin, or with a duration an animation.
#[derive(Serialize)]
struct Entry<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    duration: Option<f32>,
    cost: Cost,
}

impl Inspect {
    /// Runs the command.
    pub fn run(self) -> Result<()> {
        let export = self.source.read()?;
        output::print(&Report::new(&export, &export.load_geometry_only(1.0)?)?, self.json)
    }
}

impl<'a> Report<'a> {
    fn new(files: &'a Export, resource: &'a Resource) -> Result<Self> {
        let (export, costs) = (resource.export(), Costs::measure(resource)?);
        let pages = resource.textures().iter().map(|texture| texture.page());
        let skins = resource.skin_names().zip(&costs.skins);
        let animations = resource.animations().zip(&costs.animations);
        Ok(Self {
            skeleton: &files.skeleton,
            atlas: &files.atlas,
            version: &export.text[export.header.version],
            format: if sniff(files.files.bytes(&files.skeleton))?.encoding == Encoding::Json {
                "json"
            } else {
                "binary"
            },
            counts: counts(resource),
            pages: pages.map(|page| Page { name: &page.name, size: page.size, pma: page.premultiplied }).collect(),
            events: export.events.iter().map(|event| &export.text[event.name]).collect(),
            skins: skins.map(|(name, &cost)| Entry { name, duration: None, cost }).collect(),
            animations: animations
                .map(|(it, &cost)| Entry { name: it.name, duration: Some(it.duration), cost })
                .collect(),
            setup_cost: costs.setup,
            peak_cost: costs.peak(),
        })
    }
}

/// How many there are of each kind of thing. Kinds of attachment or constraint that do not occur are left out.
fn counts(resource: &Resource) -> BTreeMap<&'static str, usize> {
    let export = resource.export();
    let attachments = export.attachments.iter().map(|attachment| match attachment.shape {
        Shape::Region { .. } => "regions",
        Shape::Mesh { .. } => "meshes",
        Shape::BoundingBox { .. } => "bounding_boxes",
        Shape::Path { .. } => "paths",
        Shape::Point { .. } => "points",
        Shape::Clipping { .. } => "clipping_polygons",
    });
    let constraints = export.constraints.iter().map(|constraint| match constraint.kind {
        ConstraintKind::Ik(_) => "ik_constraints",
        ConstraintKind::Transform(_) => "transform_constraints",
        ConstraintKind::Path(_) => "path_constraints",
        ConstraintKind::Physics(_) => "physics_constraints",
        ConstraintKind::Slider(_) => "sliders",
    });
    let mut counts = BTreeMap::from([("bones", export.bones.len()), ("slots", export.slots.len())]);
    attachments.chain(constraints).for_each(|kind| *counts.entry(kind).or_default() += 1);
    counts
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "skeleton  {} (Spine {}, {})", self.skeleton, self.version, self.format)?;
        writeln!(out, "atlas     {}", self.atlas)?;
        for Page { name, size: [width, height], pma } in &self.pages {
            writeln!(out, "page      {name}, {width}x{height}{}", if *pma { ", premultiplied" } else { "" })?;
        }
        let counts: Vec<_> =
            self.counts.iter().map(|(kind, count)| format!("{} {count}", kind.replace('_', " "))).collect();
        writeln!(out, "counts    {}", counts.join(", "))?;
        writeln!(out, "events    {}", if self.events.is_empty() { "none".to_owned() } else { self.events.join(", ") })?;

        let whole = [("setup", self.setup_cost), ("peak", self.peak_cost)].map(|(name, cost)| Entry {
            name,
            duration: None,
            cost,
        });
        let width =
            self.skins.iter().chain(&self.animations).map(|entry| entry.name.chars().count()).fold(8, usize::max);
        writeln!(out, "\n{:width$}    seconds  batches  vertices  triangles  clip vertices", "")?;
        for (heading, entries) in [("skins", &self.skins[..]), ("animations", &self.animations), ("overall", &whole)] {
            writeln!(out, "{heading}")?;
            for Entry { name, duration, cost: Cost { batches, vertices, triangles, clip_vertices } } in entries {
                let seconds = duration.map_or(String::new(), |seconds| format!("{seconds:.3}"));
                writeln!(
                    out,
                    "  {name:width$}  {seconds:>7}  {batches:7}  {vertices:8}  {triangles:9}  {clip_vertices:13}"
                )?;
            }
        }
        Ok(())
    }
}
