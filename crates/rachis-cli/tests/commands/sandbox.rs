//! A temporary folder to run commands in.

use rachis_raster::Image;
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

/// It starts with the folders `gem` and `pip` of the samples.
pub struct Sandbox(tempfile::TempDir);

impl Sandbox {
    pub fn new() -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets");
        for name in
            ["gem", "pip"].iter().flat_map(|art| ["json", "atlas", "png"].map(|end| format!("{art}/{art}.{end}")))
        {
            sandbox.write(&name, fs::read(assets.join(&name)).unwrap());
        }
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn image(&self, name: &str) -> Image {
        Image::decode(&self.read(name)).unwrap()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn rename(&self, from: &str, to: &str) {
        self.write(to, self.read(from));
        fs::remove_file(self.path(from)).unwrap();
    }

    pub fn replace_text(&self, name: &str, from: &str, to: &str) {
        let text = String::from_utf8(self.read(name)).unwrap();
        assert!(text.contains(from), "{name} has no {from}");
        self.write(name, text.replacen(from, to, 1));
    }

    pub fn edit_json(&self, name: &str, edit: impl FnOnce(&mut Value)) {
        let mut json = serde_json::from_slice(&self.read(name)).unwrap();
        edit(&mut json);
        self.write(name, json.to_string());
    }

    /// Premultiplies the gem's page, and leaves its atlas unmarked as 3.8 does.
    pub fn premultiply_gem(&self) {
        let page = self.image("gem/gem.png");
        let premultiplied = Image::from_fn(page.size(), |x, y| {
            let pixel = page.pixel(x, y).map(u16::from);
            [pixel[0], pixel[1], pixel[2], 255].map(|channel| ((channel * pixel[3] + 127) / 255) as u8)
        });
        self.write("gem/gem.png", premultiplied.encode_png());
    }

    /// Every file, with its content.
    pub fn snapshot(&self) -> Vec<(PathBuf, Vec<u8>)> {
        let entries = walkdir::WalkDir::new(self.0.path()).sort_by_file_name().into_iter().flatten();
        entries.filter_map(|entry| Some((entry.path().to_owned(), fs::read(entry.path()).ok()?))).collect()
    }

    /// Runs a command line whose arguments hold no spaces.
    pub fn run(&self, line: &str) -> Output {
        Command::new(env!("CARGO_BIN_EXE_rachis")).args(line.split(' ')).current_dir(&self.0).output().unwrap()
    }

    /// Runs one that must succeed, and gives its standard output followed by its notes.
    #[track_caller]
    pub fn ok(&self, line: &str) -> String {
        let output = self.run(line);
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(output.status.success(), "{line}: {text}");
        text
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        serde_json::from_slice(&self.run(&format!("{line} --json")).stdout).unwrap()
    }

    /// Runs one that must exit with 1, say why, and change no file.
    #[track_caller]
    pub fn fails(&self, line: &str, reason: &str) {
        let before = self.snapshot();
        let output = self.run(line);
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(output.status.code() == Some(1) && text.contains(reason), "{line}: {text}");
        assert!(self.snapshot() == before, "{line} changed files");
    }
}

/// The largest difference between two pictures in any channel, weighted by alpha.
pub fn difference(first: &Image, second: &Image) -> u32 {
    assert_eq!(first.size(), second.size());
    let weighted =
        |pixel: &[u8; 4]| [pixel[0], pixel[1], pixel[2], 255].map(|it| u32::from(it) * u32::from(pixel[3]) / 255);
    let channels = |image: &Image| image.pixels().iter().flat_map(weighted).collect::<Vec<_>>();
    channels(first).into_iter().zip(channels(second)).map(|(a, b)| a.abs_diff(b)).max().unwrap()
}
