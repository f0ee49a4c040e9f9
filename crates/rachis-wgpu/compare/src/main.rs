//! `speed SKELETON ATLAS` times a crowd against spine2d-wgpu. `pixels` compares CPU and GPU pictures of the exports
//! on standard input, one a line: a skeleton's path, a tab and its atlas's.

mod ours;
mod peer;
mod pixels;
mod speed;

use anyhow::{Result, bail};
use rachis::files::{File, atlas_files, page_path};
use rachis::{Resource, Runtime, atlas::Atlas};
use rachis_raster::Pages;
use std::fs;

fn main() -> Result<()> {
    match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [command, skeleton, atlas] if command == "speed" => speed::run(skeleton, atlas),
        [command] if command == "pixels" => pixels::run(),
        _ => bail!("usage: speed SKELETON ATLAS, or pixels < LIST"),
    }
}

/// Loads an export with straight-alpha, bled pages.
fn load(skeleton: &str, atlas: &str) -> Result<Resource> {
    let text = fs::read_to_string(atlas)?;
    let mut contents = vec![(atlas.to_owned(), text.clone().into_bytes())];
    for page in Atlas::parse(&text)?.pages() {
        let path = page_path(atlas, &page.name)?;
        contents.push((path.clone(), fs::read(path)?));
    }
    let files: Vec<_> = contents.iter().map(|(name, bytes)| File { name, bytes }).collect();
    let mut pages = Pages::decode(&atlas_files(atlas, &files)?)?;
    pages.straighten()?;
    Ok(pages.load(&Runtime::all(), &fs::read(skeleton)?)?)
}
