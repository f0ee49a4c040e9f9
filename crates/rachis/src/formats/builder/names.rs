//! Resolving references: by name in JSON, by position in binary files.

use super::Builder;
use crate::rig::export::{ConstraintKind, Name, Text};
use hashbrown::{DefaultHashBuilder, HashTable};
use std::hash::{BuildHasher, Hasher};

/// What a reference can point at. Each kind has its own names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Ik,
    Transform,
    Path,
    Physics,
    Slider,
    /// A constraint of any kind. These are referred to only by position.
    Constraint,
    Bone,
    Slot,
    Skin,
    Event,
    Animation,
}

impl Kind {
    pub fn of(constraint: &ConstraintKind) -> Self {
        match constraint {
            ConstraintKind::Ik(_) => Self::Ik,
            ConstraintKind::Transform(_) => Self::Transform,
            ConstraintKind::Path(_) => Self::Path,
            ConstraintKind::Physics(_) => Self::Physics,
            ConstraintKind::Slider(_) => Self::Slider,
        }
    }

    fn label(self) -> &'static str {
        match self {
            Self::Ik => "IK constraint",
            Self::Transform => "transform constraint",
            Self::Path => "path constraint",
            Self::Physics => "physics constraint",
            Self::Slider => "slider",
            Self::Constraint => "constraint",
            Self::Bone => "bone",
            Self::Slot => "slot",
            Self::Skin => "skin",
            Self::Event => "event",
            Self::Animation => "animation",
        }
    }
}

/// Positions by scope and name. A scope is a [`Kind`], or one slot of one skin.
pub(super) struct Names {
    table: HashTable<Entry>,
    hasher: DefaultHashBuilder,
}

struct Entry {
    hash: u64,
    scope: u32,
    name: Name,
    index: u32,
}

/// The scope of the placeholders in one slot of one skin. The limits keep both numbers within 15 bits.
pub(super) fn placeholder_scope(skin: u32, slot: u32) -> u32 {
    1 << 31 | skin << 16 | slot
}

impl Names {
    pub(super) fn with_capacity(count: usize) -> Self {
        Self { table: HashTable::with_capacity(count), hasher: DefaultHashBuilder::default() }
    }

    #[inline(never)]
    fn hash(&self, scope: u32, name: &str) -> u64 {
        let mut hasher = self.hasher.build_hasher();
        hasher.write_u32(scope);
        hasher.write(name.as_bytes());
        hasher.finish()
    }

    /// Adds a name unless the scope has it, and tells whether it did.
    pub(super) fn insert(&mut self, text: &Text, scope: u32, name: Name, index: u32) -> bool {
        let hash = self.hash(scope, &text[name]);
        let same = |entry: &Entry| entry.scope == scope && text[entry.name] == text[name];
        let entry = self.table.entry(hash, same, |entry| entry.hash).or_insert(Entry { hash, scope, name, index });
        entry.get().index == index
    }

    pub(super) fn get(&self, text: &Text, scope: u32, name: &str) -> Option<u32> {
        let same = |entry: &Entry| entry.scope == scope && &text[entry.name] == name;
        Some(self.table.find(self.hash(scope, name), same)?.index)
    }
}

impl Builder<'_> {
    /// Lets [`find`](Self::find) resolve a name to the next thing of its kind that is added. The first of equal names
    /// wins.
    #[inline(never)]
    pub fn name_next(&mut self, kind: Kind, name: Name) {
        let index = self.count(kind) as u32;
        self.names.insert(&self.export.text, kind as u32, name, index);
    }

    #[inline(never)]
    pub fn try_find(&self, kind: Kind, name: &str) -> Option<u32> {
        self.names.get(&self.export.text, kind as u32, name)
    }

    #[inline(never)]
    pub fn find(&self, kind: Kind, name: &str) -> u32 {
        self.try_find(kind, name).unwrap_or_else(|| {
            self.source.fail(format_args!("there is no {} \"{name}\"", kind.label()));
            0
        })
    }

    #[inline(never)]
    pub fn find_attachment(&self, skin: u32, slot: u32, placeholder: &str) -> u32 {
        self.names.get(&self.export.text, placeholder_scope(skin, slot), placeholder).unwrap_or_else(|| {
            self.source.fail(format_args!("there is no attachment \"{placeholder}\" in that skin and slot"));
            0
        })
    }

    /// Passes on a position if something of the kind has been added there.
    #[inline]
    pub fn check(&self, kind: Kind, index: u32) -> u32 {
        let exists = match kind {
            Kind::Ik | Kind::Transform | Kind::Path | Kind::Physics | Kind::Slider => {
                self.export.constraints.get(index as usize).is_some_and(|found| Kind::of(&found.kind) == kind)
            }
            _ => (index as usize) < self.count(kind),
        };
        if exists { index } else { self.refuse_index(kind, index) }
    }

    #[cold]
    fn refuse_index(&self, kind: Kind, index: u32) -> u32 {
        self.source.fail(format_args!("there is no {} number {index}", kind.label()));
        0
    }

    /// The length of the list that holds a kind.
    #[inline]
    fn count(&self, kind: Kind) -> usize {
        match kind {
            Kind::Bone => self.export.bones.len(),
            Kind::Slot => self.export.slots.len(),
            Kind::Skin => self.export.skins.len(),
            Kind::Event => self.export.events.len(),
            Kind::Animation => self.export.animations.len(),
            _ => self.export.constraints.len(),
        }
    }
}
