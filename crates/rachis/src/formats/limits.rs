//! The most that a skeleton file may hold. A file beyond a limit is refused as soon as that shows.
//!
//! The limits lie far above real exports. They bound the memory and time that a hostile file can claim, at load and
//! later in play, so they also cover what a few bytes of a file expand to.

/// Bytes in the file.
pub const MAX_FILE_BYTES: usize = 1 << 28;
/// Levels of arrays and objects in one JSON value that the reader does not know.
pub const MAX_NESTING: usize = 64;
/// Fields of one JSON object whose keys are not names, such as a bone or a key.
pub const MAX_FIELDS: usize = 1 << 10;
/// Strings in the table of a binary file.
pub const MAX_STRINGS: usize = 1 << 20;
/// Bytes in the name of an attachment, a placeholder or an image.
pub const MAX_NAME_BYTES: usize = 1 << 10;
/// Bones.
pub const MAX_BONES: usize = 1 << 14;
/// Slots.
pub const MAX_SLOTS: usize = 1 << 14;
/// Constraints of all kinds.
pub const MAX_CONSTRAINTS: usize = 1 << 12;
/// Bones that constraints move, summed over the constraints.
pub const MAX_CONSTRAINED_BONES: usize = 1 << 15;
/// The work of solving one pose. Each constraint counts the skeleton's bones. A slider adds what its animation keys, a
/// transform constraint its links for each bone, and a path constraint the attachments and the geometry of the paths.
pub const MAX_SOLVE_WORK: usize = 1 << 24;
/// Skins.
pub const MAX_SKINS: usize = 1 << 14;
/// Attachments of all skins.
pub const MAX_ATTACHMENTS: usize = 1 << 18;
/// Kinds of event.
pub const MAX_EVENTS: usize = 1 << 14;
/// Animations.
pub const MAX_ANIMATIONS: usize = 1 << 14;
/// Vertices, bone weights and triangles of all attachments. A linked mesh counts those of its source, and a sequence
/// counts them once per frame.
pub const MAX_GEOMETRY: usize = 1 << 23;
/// Bones that one vertex is weighted to.
pub const MAX_VERTEX_BONES: usize = 1 << 8;
/// Vertices of one clipping polygon.
pub const MAX_CLIP_VERTICES: usize = 1 << 10;
/// Linked meshes in a chain of one linking to the next.
pub const MAX_LINK_DEPTH: usize = 32;
/// The width that a sequence's frame numbers are padded to.
pub const MAX_SEQUENCE_DIGITS: usize = 32;
/// Keys of one timeline.
pub const MAX_TIMELINE_KEYS: usize = 1 << 18;
/// Keys of all animations. A key counts once per channel and, if it is for all physics constraints, once for each.
pub const MAX_KEYS: usize = 1 << 22;
/// Deform keys times the coordinates of their attachments, plus draw order keys times slots.
pub const MAX_KEYED_VALUES: usize = 1 << 25;
/// The time of a key, in seconds.
pub const MAX_SECONDS: usize = 100_000;
/// Simulation steps per second of a physics constraint.
pub const MAX_PHYSICS_FPS: usize = 1000;
