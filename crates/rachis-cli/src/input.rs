//! Finds and reads an export's files. Which files belong together is for `rachis::files` to say.

use crate::output::note;
use anyhow::{Context, Result, ensure};
use rachis::atlas::Atlas;
use rachis::files::{self, AtlasFiles, File};
use rachis::formats::{limits::MAX_FILE_BYTES, sniff};
use rachis::{Instance, Resource, Runtime};
use rachis_raster::{Pages, Repair};
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

/// A skeleton and its atlas, as named on the command line.
#[derive(Default, clap::Args)]
pub struct Source {
    /// The exported skeleton, JSON or binary
    pub skeleton: String,
    /// Its atlas [default: the one beside it of the same name, else of the longest prefix, else the only one]
    #[arg(long)]
    pub atlas: Option<String>,
    /// The image for one of the atlas's pages, in place of the file that it names; may be repeated
    #[arg(long = "page", num_args = 2, value_names = ["NAME", "FILE"])]
    pub pages: Vec<String>,
}

/// A skeleton and its atlas, read.
pub struct Export {
    /// The skeleton's path.
    pub skeleton: String,
    /// The atlas's path.
    pub atlas: String,
    /// The paths given for pages, by their names.
    pub supplied: Supplied,
    /// Every file read so far.
    pub files: FileSet,
}

impl Source {
    /// Reads both files.
    pub fn read(&self) -> Result<Export> {
        let mut files = FileSet::default();
        sniff(files.read(&self.skeleton)?).with_context(|| format!("cannot load {}", self.skeleton))?;
        let atlas = match &self.atlas {
            Some(atlas) => atlas.clone(),
            None => {
                let beside = atlases_beside(&self.skeleton)?;
                let chosen = files::choose_atlas(&self.skeleton, &Vec::from_iter(beside.iter().map(String::as_str)));
                chosen.context("cannot choose an atlas without --atlas")?.to_owned()
            }
        };
        files.read(&atlas)?;
        let supplied = self.pages.as_chunks().0.iter().cloned().map(|[name, path]| (name, path)).collect();
        Ok(Export { skeleton: self.skeleton.clone(), atlas, supplied, files })
    }
}

impl Export {
    /// Loads it without opening any image. `scale` multiplies its lengths.
    pub fn load_geometry_only(&self, scale: f32) -> Result<Resource> {
        let atlas = files::atlas_text(self.files.bytes(&self.atlas)).with_context(|| self.failure())?;
        let skeleton = self.files.bytes(&self.skeleton);
        Runtime::all().loader().scale(scale).load_geometry_only(skeleton, atlas).with_context(|| self.failure())
    }

    /// Loads it with its images. Premultiplied ones are straightened in memory, with bleed if asked.
    pub fn load_with_images(&mut self, bleed: bool) -> Result<Resource> {
        let mut pages = self.files.decode_pages(&self.atlas, &self.supplied)?;
        let repairs = if bleed { pages.straighten() } else { pages.unpremultiply() }.with_context(|| self.failure())?;
        if repairs.contains(&Repair::Straightened) {
            let atlas = &self.atlas;
            note(&format!("{atlas} is premultiplied and was straightened in memory; games need `rachis straighten`"));
        }
        pages.load(&Runtime::all(), self.files.bytes(&self.skeleton)).with_context(|| self.failure())
    }

    fn failure(&self) -> String {
        format!("cannot load {} with {}", self.skeleton, self.atlas)
    }
}

/// A new instance in the setup pose, wearing some skins together.
pub fn dressed(resource: &Resource, skins: &[String]) -> Result<Instance> {
    let mut instance = resource.instantiate();
    if !skins.is_empty() {
        instance.skeleton_mut()?.set_skin(&resource.compose_skin(&skins.join(" + "), skins)?)?;
        instance.update(0.0)?;
    }
    Ok(instance)
}

/// The paths that the user gives for pages, by their names in the atlas.
pub type Supplied = BTreeMap<String, String>;

/// Files in memory, by path.
#[derive(Default)]
pub struct FileSet(BTreeMap<String, Vec<u8>>);

impl FileSet {
    /// Adds a file unless it is there already, and returns its content.
    pub fn read(&mut self, path: &str) -> Result<&[u8]> {
        if !self.0.contains_key(path) {
            self.0.insert(path.to_owned(), read_limited(path).with_context(|| format!("cannot read {path}"))?);
        }
        Ok(self.bytes(path))
    }

    /// Takes a file out.
    pub fn remove(&mut self, path: &str) {
        self.0.remove(path);
    }

    /// The content of a file, or nothing if it has not been read.
    pub fn bytes(&self, path: &str) -> &[u8] {
        self.0.get(path).map_or(&[], Vec::as_slice)
    }

    /// All of them, in the order of their paths.
    pub fn files(&self) -> Vec<File<'_>> {
        self.0.iter().map(|(name, bytes)| File { name, bytes }).collect()
    }

    /// Reads an atlas and gives the path of each of its pages, unless the name is one that must not be opened.
    pub fn page_paths(&mut self, atlas: &str, supplied: &Supplied) -> Result<Vec<Result<String, rachis::LoadError>>> {
        let parsed = files::atlas_text(self.read(atlas)?).and_then(Atlas::parse).context(atlas.to_owned())?;
        let names = Vec::from_iter(parsed.pages().iter().map(|page| page.name.as_str()));
        for name in supplied.keys() {
            ensure!(names.contains(&name.as_str()), "--page {name:?} is not among the pages of {atlas}: {names:?}");
        }
        Ok(names
            .iter()
            .map(|&name| supplied.get(name).cloned().map_or_else(|| files::page_path(atlas, name), Ok))
            .collect())
    }

    /// Reads an atlas and its pages, and decodes them.
    pub fn decode_pages(&mut self, atlas: &str, supplied: &Supplied) -> Result<Pages> {
        let paths: Vec<_> =
            self.page_paths(atlas, supplied)?.into_iter().collect::<Result<_, _>>().map_err(|refusal| {
                anyhow::anyhow!("{atlas}: {refusal}, as `--page NAME FILE` does for render, bounds and view")
            })?;
        for path in &paths {
            self.read(path).with_context(|| format!("a page of {atlas}"))?;
        }
        let pages = paths.iter().map(|path| Ok(File { name: path, bytes: self.bytes(path) })).collect();
        let files = AtlasFiles { name: atlas, text: files::atlas_text(self.bytes(atlas))?, pages };
        Pages::decode(&files).context(atlas.to_owned())
    }
}

fn read_limited(path: &str) -> Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    ensure!(metadata.is_file(), "it is not a file");
    ensure!(
        metadata.len() <= MAX_FILE_BYTES as u64,
        "it has {} bytes, over the limit of {MAX_FILE_BYTES}",
        metadata.len()
    );
    Ok(fs::read(path)?)
}

/// The folder of a path, as spelt there: empty for a bare name, else with its last slash.
pub fn folder_of(path: &str) -> &str {
    path.trim_end_matches(|character| !std::path::is_separator(character))
}

/// The atlases in a file's folder, sorted, with that folder spelt as in the file's path.
pub fn atlases_beside(path: &str) -> Result<Vec<String>> {
    let folder = folder_of(path);
    let entries =
        fs::read_dir(Path::new(".").join(folder)).with_context(|| format!("cannot list the folder of {path}"))?;
    let names = entries.flatten().map(|entry| format!("{folder}{}", entry.file_name().to_string_lossy()));
    let mut atlases: Vec<String> = names.filter(|name| files::is_atlas_name(name)).collect();
    atlases.sort();
    Ok(atlases)
}
