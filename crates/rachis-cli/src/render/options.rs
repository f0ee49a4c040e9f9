//! The options of `rachis render`.

use crate::input::Source;
use crate::values::{self, Size, within};
use anyhow::{Result, bail, ensure};
use rachis::{Bounds, Outline};
use rachis_raster::{ColorSpace, Rgba};
use std::path::PathBuf;

/// Draws a still, an animation, a sprite sheet or a contact sheet
///
/// It frames the art by itself. The output's extension chooses the format: .png is a still, and .gif or .apng the
/// whole animation. Premultiplied atlases are straightened in memory.
#[derive(clap::Args)]
pub struct Render {
    #[command(flatten)]
    pub(super) source: Source,
    /// The .png, .gif or .apng file to write
    #[arg(short, long, value_name = "FILE")]
    pub(super) output: PathBuf,
    /// Print what was written, and how it was framed, as JSON
    #[arg(long)]
    pub(super) json: bool,
    #[command(flatten)]
    pub(super) subject: Subject,
    #[command(flatten)]
    layout: Layout,
    #[command(flatten)]
    pub(super) look: Look,
}

/// What is drawn.
#[derive(clap::Args)]
#[command(next_help_heading = "Subject")]
pub struct Subject {
    /// The animation [default: the setup pose for a still, else the first animation]
    #[arg(long, value_name = "NAME")]
    pub animation: Option<String>,
    /// A skin to wear; several are combined, and later ones win
    #[arg(long = "skin", value_name = "NAME")]
    pub skins: Vec<String>,
    /// The time of a still or of the first frame; past its end, the animation loops [default: 0]
    #[arg(long, value_name = "SECONDS", value_parser = within(0.0..=3600.0), allow_negative_numbers = true)]
    pub time: Option<f32>,
    /// Frames a second
    #[arg(long, default_value_t = 30.0, value_parser = within(1.0..=240.0))]
    pub fps: f32,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Several frames as PNG")]
#[group(multiple = false)]
struct Layout {
    /// Pack the animation's frames into one image, with a .json index beside it
    #[arg(long)]
    sheet: bool,
    /// Write one file a frame: walk.png becomes walk-0000.png, walk-0001.png and so on
    #[arg(long)]
    sequence: bool,
    /// Draw a labelled still of each animation or skin
    #[arg(long, value_name = "OF")]
    contact: Option<Contact>,
}

/// How it is drawn.
#[derive(clap::Args)]
#[command(next_help_heading = "Look")]
pub struct Look {
    /// The pixels of one frame, such as 640x480 or 512 [default: 512, or 256 on a sheet]
    #[arg(long, value_name = "WxH", value_parser = values::picture_size)]
    pub size: Option<Size<u32>>,
    /// A CSS colour, such as white or 203040
    #[arg(long, value_name = "COLOUR", default_value = "transparent", value_parser = values::color)]
    pub background: Rgba,
    /// The margin around the art [default: 3% of the shorter side]
    #[arg(long, value_name = "PIXELS", value_parser = within(0.0..=4096.0), conflicts_with = "view")]
    pub padding: Option<f32>,
    /// Show this rectangle of skeleton space instead of framing the art
    #[arg(long, value_name = "MIN_X,MIN_Y,MAX_X,MAX_Y", value_parser = values::rectangle, allow_hyphen_values = true)]
    pub view: Option<Bounds>,
    /// Draw an outline around the whole silhouette
    #[arg(long)]
    outline: bool,
    /// The outline's colour [default: white]
    #[arg(long, value_name = "COLOUR", value_parser = values::color, alias = "outline-colour")]
    outline_color: Option<Rgba>,
    /// The outline's width, as a share of the mean of the art's width and height [default: 0.025]
    #[arg(long, value_name = "SHARE", value_parser = within(0.0..=0.25))]
    outline_width: Option<f32>,
    /// Fade the whole character, with no part showing through another
    #[arg(long, default_value_t = 1.0, value_parser = within(0.0..=1.0))]
    pub opacity: f32,
    /// Blend sRGB values, as the Spine editor's preview does, instead of linear light
    #[arg(long)]
    pub gamma: bool,
    /// Samples along each side of a pixel [default: about one a texel]
    #[arg(long, value_name = "COUNT", value_parser = clap::value_parser!(u32).range(1..=16))]
    pub samples: Option<u32>,
    /// What draws the pixels
    #[arg(long, value_enum, default_value_t)]
    pub renderer: super::renderer::Choice,
    /// Draw bones (orange), the frame's bounds (green), the touch area (blue) and bounding boxes (magenta)
    #[arg(long)]
    pub debug: bool,
}

/// What a contact sheet shows one of each of.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Contact {
    Animations,
    Skins,
}

/// What kind of file is written.
#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Still,
    Contact(Contact),
    Gif,
    Apng,
    Sheet,
    Sequence,
}

impl Render {
    pub(super) fn format(&self) -> Result<Format> {
        let Layout { sheet, sequence, contact } = self.layout;
        let layout =
            contact.map(Format::Contact).or(sheet.then_some(Format::Sheet)).or(sequence.then_some(Format::Sequence));
        let extension = self.output.extension().unwrap_or_default().to_ascii_lowercase();
        let format = match (extension.to_str(), layout) {
            (Some("png"), _) => layout.unwrap_or(Format::Still),
            (_, Some(_)) => bail!("--sheet, --sequence and --contact write PNG, so the output must end in .png"),
            (Some("gif"), _) => Format::Gif,
            (Some("apng"), _) => Format::Apng,
            _ => bail!("cannot tell the format of {}: it must end in .png, .gif or .apng", self.output.display()),
        };
        let max_fps = super::formats::gif::MAX_FPS;
        ensure!(
            format != Format::Gif || self.subject.fps <= max_fps,
            "a GIF cannot have over {max_fps} fps; use .apng"
        );
        Ok(format)
    }
}

impl Look {
    /// Where colours are blended.
    pub fn space(&self) -> ColorSpace {
        if self.gamma { ColorSpace::Gamma } else { ColorSpace::Linear }
    }

    /// Giving its colour or width also turns the outline on.
    pub fn outline(&self) -> Option<Outline> {
        let default = Outline::default();
        (self.outline || self.outline_color.is_some() || self.outline_width.is_some()).then(|| Outline {
            relative_width: self.outline_width.unwrap_or(default.relative_width),
            color: self.outline_color.map_or(default.color, |color| color.map(|channel| f32::from(channel) / 255.0)),
        })
    }
}
