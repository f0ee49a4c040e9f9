//! Typed handles, and look-ups that take either a handle or a name.

use crate::{Error, Result};
use std::sync::atomic::{AtomicU64, Ordering};

/// Tells one resource or binding from all others, so that a handle cannot reach into the wrong one.
/// Later ones are greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Owner(u64);

impl Owner {
    pub fn unique() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Handle {
    pub owner: Owner,
    pub index: u32,
}

/// A name or a handle. Functions take anything that converts into it: `"head"`, `&name` or an id.
#[derive(Clone, Copy, Debug)]
pub enum Lookup<'a, Id> {
    /// By name, which searches.
    Name(&'a str),
    /// By handle, which does not.
    Id(Id),
}

impl<'a, Id> From<&'a str> for Lookup<'a, Id> {
    fn from(name: &'a str) -> Self {
        Self::Name(name)
    }
}

impl<'a, Id> From<&'a String> for Lookup<'a, Id> {
    fn from(name: &'a String) -> Self {
        Self::Name(name)
    }
}

macro_rules! handles {
    ($($(#[$doc:meta])* $name:ident $kind:literal;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name(pub(crate) Handle);

        impl $name {
            /// Its position in the export's list.
            pub fn index(self) -> usize {
                self.0.index as usize
            }
        }

        impl From<$name> for Lookup<'_, $name> {
            fn from(id: $name) -> Self {
                Self::Id(id)
            }
        }

        impl Lookup<'_, $name> {
            /// The position of the first match among `names`, which belong to `owner`.
            #[inline]
            pub(crate) fn find<'n>(self, owner: Owner, mut names: impl Iterator<Item = &'n str>) -> Option<usize> {
                match self {
                    Self::Name(name) => names.position(|known| known == name),
                    Self::Id(id) => (id.0.owner == owner).then_some(id.index()),
                }
            }

            /// The same, with an error that says what is wrong.
            #[inline]
            pub(crate) fn require<'n>(self, owner: Owner, mut names: impl Iterator<Item = &'n str> + Clone) -> Result<usize> {
                self.find(owner, names.clone()).ok_or_else(|| match self {
                    Self::Name(name) => Error::not_found($kind, name, &mut names),
                    Self::Id(_) => Error::Foreign { kind: $kind },
                })
            }
        }
    )*};
}

handles! {
    /// An animation of one resource.
    AnimationId "animation";
    /// A bone of one resource. It serves for all of that resource's instances.
    BoneId "bone";
    /// A constraint of one resource. It serves for all of that resource's instances.
    ConstraintId "constraint";
    /// A slot of one instance, valid until that is bound anew.
    SlotId "slot";
}

/// One playing or queued animation of one instance. Once that is disposed, the handle refers to nothing for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EntryId(pub(crate) Handle);

/// A listener of one instance, by which it can be removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ListenerId(pub(crate) Owner);
