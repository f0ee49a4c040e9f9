//! Reading atlases and skeletons, and finding their files.

mod files;
