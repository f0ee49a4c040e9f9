//! Reading atlases and skeletons, and finding their files.

mod atlas;
mod binary;
mod describe;
mod files;
mod fixture;
mod header;
mod invalid;
mod json_spelling;
mod json_values;
mod limits;
mod mutation;
mod play;
mod resources;
mod scale;
mod write_binary;
