//! Writes a command's results: files all at once or not at all, and reports as text or JSON.

use crate::input::FileSet;
use anyhow::{Context, Result, ensure};
use serde::Serialize;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use tempfile::TempPath;

/// Prints a report on standard output.
pub fn print(report: &(impl Serialize + Display), json: bool) -> Result<()> {
    let text = if json { serde_json::to_string_pretty(report)? + "\n" } else { printable(&report.to_string()) };
    print_bytes(text.as_bytes())
}

/// Writes to standard output. A reader that stops early, as `head` does, is no failure.
pub fn print_bytes(bytes: &[u8]) -> Result<()> {
    match io::stdout().write_all(bytes) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => Ok(written?),
    }
}

/// Tells the user, on standard error, of a choice made for them.
pub fn note(text: &str) {
    eprintln!("note: {}", printable(text));
}

/// Text without the control characters by which a name in a file could steer a terminal.
pub fn printable(text: &str) -> String {
    text.replace(|character: char| character.is_control() && character != '\n', "\u{fffd}")
}

/// Files written under temporary names. Dropping it before [`commit`](Self::commit) removes them.
pub struct Outputs {
    /// Canonical paths that must not be replaced.
    inputs: Vec<PathBuf>,
    staged: Vec<(TempPath, PathBuf)>,
}

impl Outputs {
    /// Starts a set of files that may replace anything but `inputs`.
    pub fn sparing(inputs: &FileSet) -> Self {
        let inputs = inputs.files().iter().filter_map(|file| fs::canonicalize(file.name).ok()).collect();
        Self { inputs, staged: Vec::new() }
    }

    /// Adds a file with these contents.
    pub fn add(&mut self, path: &Path, bytes: &[u8]) -> Result<()> {
        self.add_with(path, |file| Ok(file.write_all(bytes)?))
    }

    /// Adds a file that `write` fills. Missing folders are made.
    pub fn add_with(&mut self, path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let temporary = self.stage(path, write).with_context(|| format!("cannot write {}", path.display()))?;
        self.staged.push((temporary, path.to_owned()));
        Ok(())
    }

    fn stage(&self, path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<TempPath> {
        let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        if let Ok(existing) = path.canonicalize() {
            ensure!(!self.inputs.contains(&existing), "it is one of the input files; choose another output");
            ensure!(existing.is_file(), "it exists, and is not a file");
        }
        // Made by `File`, so that it gets the usual permissions and not a temporary file's private ones.
        let temporary = tempfile::Builder::new().prefix(".rachis-").make_in(folder, |path| File::create_new(path))?;
        let (file, temporary) = temporary.into_parts();
        let mut file = BufWriter::new(file);
        write(&mut file)?;
        file.flush()?;
        Ok(temporary)
    }

    /// Gives every file its real name, and returns those names.
    pub fn commit(self) -> Result<Vec<PathBuf>> {
        let rename = |(temporary, path): (TempPath, PathBuf)| {
            temporary.persist(&path).with_context(|| format!("cannot write {}", path.display()))?;
            Ok(path)
        };
        self.staged.into_iter().map(rename).collect()
    }
}
