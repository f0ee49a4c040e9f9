//! Which files belong to a skeleton, and where they are.
//!
//! These functions only look at names and bytes. Every interface calls them, and does its own reading or fetching.
//!
//! ```
//! use rachis::files;
//!
//! let atlas = files::sibling_atlas_url("https://example.com/art/hero.skel?v=3");
//! assert_eq!(atlas, "https://example.com/art/hero.atlas");
//! assert_eq!(files::page_url(&atlas, "hero 2.png")?, "https://example.com/art/hero%202.png");
//! assert!(files::page_url(&atlas, "../secret.png").is_err());
//! # Ok::<(), rachis::LoadError>(())
//! ```

mod locations;
mod names;
mod pairing;

pub use locations::{page_path, page_url, relative_page_path, sibling_atlas_path, sibling_atlas_url};
pub use names::{is_atlas_name, is_skeleton_name, stem};
pub use pairing::{AtlasFiles, File, FoundSkeleton, atlas_files, atlas_text, choose_atlas, find_skeletons};
