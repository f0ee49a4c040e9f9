//! The calls of the upload module, which holds one set of files.

use crate::call::{Call, Failure, Input, Outcome, call};
use crate::reply::Address;
use rachis::files::{self, File};
use rachis::formats::Version;
use rachis_raster::{Limits, Pages, Repair};
use serde::Deserialize;

/// TypeScript's `Limits`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct GivenLimits {
    versions: Option<Vec<String>>,
    max_bytes: Option<usize>,
    max_page_side: Option<u32>,
    max_vertices: Option<usize>,
    max_batches: Option<usize>,
}

/// A file's name, what was done to its pixels if it is a page, and its new content.
type Change = (String, &'static str, Vec<u8>);

#[unsafe(no_mangle)]
extern "C" fn upload_add(name: Input, bytes: Input) -> Address {
    call(&|Call { inputs, files, .. }| {
        files.push((inputs.text(name).to_owned(), inputs.bytes(bytes).to_vec()));
        Ok(())
    })
}

/// Takes limits and replies with the report, both as JSON.
#[unsafe(no_mangle)]
extern "C" fn upload_check(limits: Input) -> Address {
    call(&|Call { inputs, reply, files, .. }| {
        let report = rachis_raster::check(&views(files), &limits_of(serde_json::from_str(inputs.text(limits))?)?);
        reply.text(&serde_json::to_string(&report)?);
        Ok(())
    })
}

/// Replies with the file names of a skeleton (by default the first) and its atlas, then with each page's name and file.
#[unsafe(no_mangle)]
extern "C" fn upload_pair(skeleton: Input) -> Address {
    call(&|Call { inputs, reply, files, .. }| {
        let (wanted, mut found) = (inputs.optional_text(skeleton), files::find_skeletons(&views(files)).into_iter());
        let skeleton = found.find(|found| wanted.is_none_or(|name| name == found.file.name));
        let skeleton = skeleton.ok_or("there is no such Spine skeleton among the files")?;
        let atlas = skeleton.atlas?;
        reply.text(skeleton.file.name).text(atlas.name);
        for (page, file) in rachis::atlas::Atlas::parse(atlas.text)?.pages().iter().zip(atlas.pages) {
            reply.text(&page.name).text(file.map_err(|error| within(atlas.name, error))?.name);
        }
        Ok(())
    })
}

/// Straightens every atlas, or if one fails, none. Replies with the name of each file that changed, and its repair.
#[unsafe(no_mangle)]
extern "C" fn upload_straighten() -> Address {
    call(&|Call { reply, files, .. }| {
        let (originals, mut changes) = (views(files), Vec::new());
        for atlas in originals.iter().filter(|file| files::is_atlas_name(file.name)) {
            straighten(atlas.name, &originals, &mut changes).map_err(|Failure(error)| within(atlas.name, error))?;
        }
        for (name, repair, bytes) in changes {
            files.iter_mut().filter(|file| file.0 == name).for_each(|file| file.1.clone_from(&bytes));
            reply.text(&name).text(repair);
        }
        Ok(())
    })
}

/// Replies with the content of the file at a position.
#[unsafe(no_mangle)]
extern "C" fn upload_file(position: usize) -> Address {
    call(&|Call { reply, files, .. }| {
        reply.bytes(&files.get(position).ok_or("there is no such file")?.1);
        Ok(())
    })
}

fn straighten(atlas: &str, originals: &[File], changes: &mut Vec<Change>) -> Outcome {
    let files = files::atlas_files(atlas, originals)?;
    let mut pages = Pages::decode(&files)?;
    let repairs = pages.straighten()?;
    for (((_, image), file), repair) in pages.iter().zip(files.pages.iter().flatten()).zip(repairs) {
        let repair = match repair {
            Repair::None => continue,
            Repair::Bled => "bled",
            Repair::Straightened => "straightened",
        };
        changes.push((file.name.to_owned(), repair, image.encode_like(file.bytes)));
    }
    changes.push((atlas.to_owned(), "", pages.text().into()));
    Ok(())
}

fn limits_of(given: GivenLimits) -> Outcome<Limits> {
    let default = Limits::default();
    let version = |tag: &String| Version::of_tag(tag).ok_or_else(|| format!("\"{tag}\" is not a Spine version"));
    Ok(Limits {
        versions: given.versions.map_or(Ok(default.versions), |tags| tags.iter().map(version).collect())?,
        max_bytes: given.max_bytes.unwrap_or(default.max_bytes),
        max_page_side: given.max_page_side.unwrap_or(default.max_page_side),
        max_vertices: given.max_vertices.unwrap_or(default.max_vertices),
        max_batches: given.max_batches.unwrap_or(default.max_batches),
    })
}

fn views(files: &[(String, Vec<u8>)]) -> Vec<File<'_>> {
    files.iter().map(|(name, bytes)| File { name, bytes }).collect()
}

fn within(file: &str, error: impl std::fmt::Display) -> Failure {
    Failure(format!("{file}: {error}"))
}
