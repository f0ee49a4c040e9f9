//! What games program against: runtimes, resources, instances, listeners and materials.

mod bone;
mod constraint;
mod drawing;
mod handles;
mod instance;
mod listeners;
mod loader;
mod memory;
mod physics;
mod resource;
mod skeleton;
mod skin;
mod slot;
mod tracks;
mod update;

pub use bone::Bone;
pub use constraint::{Constraint, ConstraintPose};
pub(crate) use handles::Owner;
pub use handles::{AnimationId, BoneId, ConstraintId, EntryId, ListenerId, Lookup, SlotId};
pub use instance::Instance;
pub use listeners::{Event, Notice, Signal};
pub use loader::{Loader, Runtime};
pub(crate) use memory::Memory;
pub use physics::{Physics, PhysicsSupport};
pub use resource::{Animation, Resource};
pub use skeleton::Skeleton;
pub use skin::{Skin, SkinLookup};
pub use slot::{Attachment, AttachmentKind, Slot};
pub use tracks::MAX_TRACK;
