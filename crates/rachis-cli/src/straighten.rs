//! `rachis straighten`.

use crate::input::{FileSet, Supplied};
use crate::output::{self, Outputs};
use anyhow::{Context, Result, ensure};
use rachis::files;
use rachis_raster::Repair;
use rayon::prelude::*;
use serde::Serialize;
use std::borrow::Cow;
use std::fmt;
use std::path::{Path, PathBuf};

/// Converts an atlas's pages to straight alpha with bleed
///
/// It writes the atlas and every page to another folder, under their own names, and never overwrites its input.
/// Skeleton files need no change.
#[derive(clap::Args)]
pub struct Straighten {
    /// The .atlas file
    atlas: String,
    /// The folder to write to
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    atlas: PathBuf,
    pages: Vec<WrittenPage>,
}

#[derive(Serialize)]
struct WrittenPage {
    file: PathBuf,
    repair: Repair,
}

impl Straighten {
    /// Runs the command.
    pub fn run(self) -> Result<()> {
        let mut inputs = FileSet::default();
        let mut pages = inputs.decode_pages(&self.atlas, &Supplied::new())?;
        ensure!(pages.iter().len() > 0, "{} has no pages; pack the atlas again", self.atlas);
        let repairs = pages.straighten().context(self.atlas.clone())?;
        let originals = files::atlas_files(&self.atlas, &inputs.files())?.pages;
        let work: Vec<_> = pages.iter().zip(originals).zip(repairs).collect();
        let encoded = work.into_par_iter().map(|(((page, image), original), repair)| {
            let original = original?.bytes;
            let bytes = if repair == Repair::None { Cow::from(original) } else { image.encode_like(original).into() };
            Ok((WrittenPage { file: self.output.join(files::relative_page_path(&page.name)?), repair }, bytes))
        });
        let (written, contents): (Vec<_>, Vec<_>) = encoded.collect::<Result<_>>()?;

        let mut outputs = Outputs::sparing(&inputs);
        for (page, bytes) in written.iter().zip(contents) {
            outputs.add(&page.file, &bytes)?;
        }
        let atlas = self.output.join(Path::new(&self.atlas).file_name().unwrap_or_default());
        outputs.add(&atlas, pages.text().as_bytes())?;
        outputs.commit()?;
        output::print(&Report { atlas, pages: written }, self.json)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for page in &self.pages {
            let repair = match page.repair {
                Repair::None => "copied unchanged",
                Repair::Bled => "straight already, bleed added",
                Repair::Straightened => "straightened, bleed added",
            };
            writeln!(out, "{}: {repair}", page.file.display())?;
        }
        writeln!(out, "{}: written", self.atlas.display())
    }
}
