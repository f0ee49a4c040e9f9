//! Checks an atlas and its pages.

use super::{Code, Finding, Limits, bytes_of, over_limit};
use crate::{Image, ImageError, parallel};
use rachis::LoadError;
use rachis::atlas::{Atlas, Page, Region};
use rachis::files::{self, File};

pub(super) fn check(name: &str, files: &[File], limits: &Limits) -> Vec<Finding> {
    let refused = |error: &LoadError| Finding::of_load_error(error, name, Code::DamagedAtlas);
    let (files, atlas) = match files::atlas_files(name, files).and_then(|files| Ok((Atlas::parse(files.text)?, files)))
    {
        Ok((atlas, files)) => (files, atlas),
        Err(error) => return vec![refused(&error)],
    };
    if atlas.pages().is_empty() {
        return vec![Finding::new(Code::DamagedAtlas, name, "the atlas has no pages")];
    }
    let what = "bytes in the atlas and its pages";
    if let Some(finding) = over_limit(Code::TooManyBytes, name, what, bytes_of(&files), limits.max_bytes) {
        return vec![finding];
    }
    let pages: Vec<_> = atlas.pages().iter().zip(&files.pages).collect();
    let page_findings = parallel::map(&pages, |&(page, file)| {
        let marked =
            || Finding::new(Code::Premultiplied, name, format_args!("page \"{}\" has \"pma: true\"", page.name));
        let mut findings = Vec::from_iter(page.premultiplied.then(marked));
        match file {
            Ok(file) => findings.extend(check_image(page, file, name, limits)),
            Err(error) => findings.push(refused(error)),
        }
        findings
    });
    page_findings.into_iter().flatten().chain(stray_region(&atlas, name)).collect()
}

fn check_image(page: &Page, file: &File, atlas: &str, limits: &Limits) -> Vec<Finding> {
    let image = match Image::decode_within(file.bytes, limits.max_page_side) {
        Ok(image) => image,
        Err(error @ ImageError::Size { .. }) => return vec![Finding::new(Code::PageTooLarge, file.name, error)],
        Err(error) => return vec![Finding::new(Code::DamagedPage, file.name, error)],
    };
    let mut findings = Vec::new();
    if !page.size.contains(&0) && image.size() != page.size {
        let ([width, height], [stated_width, stated_height]) = (image.size(), page.size);
        let message = format!("the image is {width}x{height}, but the atlas says {stated_width}x{stated_height}");
        findings.push(Finding::new(Code::PageResized, file.name, message));
    }
    if page.premultiplied {
        // That is reported already, and such a page cannot have bleed.
    } else if image.looks_premultiplied() {
        let message = format!("the pixels of page \"{}\" have premultiplied alpha", page.name);
        findings.push(Finding::new(Code::Premultiplied, atlas, message));
    } else if image.lacks_bleed() {
        let message = "the clear pixels around the art lack its colour, so a GPU will draw a fringe";
        findings.push(Finding::new(Code::MissingBleed, file.name, message));
    }
    findings
}

/// The first region that reaches beyond its page's stated size.
fn stray_region(atlas: &Atlas, file: &str) -> Option<Finding> {
    let strays = |region: &Region| {
        let page = atlas.pages()[region.page as usize].size;
        let turned = usize::from(region.degrees % 180 == 90);
        let far_edge = |axis: usize| region.origin[axis] + region.size[axis ^ turned];
        !page.contains(&0) && (0..2).any(|axis| region.origin[axis] < 0.0 || far_edge(axis) > page[axis] as f32)
    };
    let (name, _) = atlas.regions().find(|(_, region)| strays(region))?;
    Some(Finding::new(Code::RegionOutsidePage, file, format_args!("region \"{name}\" reaches beyond its page")))
}
