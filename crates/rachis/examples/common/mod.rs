//! What the examples share.

use rachis::{Locations, Resource, Result, Runtime};

/// Loads a skeleton from `assets`, with the atlas in its folder. A renderer would also ask for the images.
pub fn load(runtime: &Runtime, skeleton: &str) -> Result<Resource> {
    let folder = skeleton.split('/').next().unwrap_or_default();
    let atlas = format!("{folder}/{folder}.atlas");
    let read = |path: &str| std::fs::read(format!("{}/../../assets/{path}", env!("CARGO_MANIFEST_DIR")));
    runtime.loader().load_from(&Locations::path(skeleton).atlas(&atlas), read)
}
