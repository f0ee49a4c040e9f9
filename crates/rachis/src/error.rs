//! The library's error type.

use crate::LoadError;

/// The result of a call that can fail. A call that fails changes nothing.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call failed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be loaded.
    #[error(transparent)]
    Load(#[from] LoadError),
    /// A source of bytes failed, or an image could not be decoded.
    #[error("\"{location}\" could not be read: {reason}")]
    Unreadable {
        /// The path, the URL or the page's name.
        location: String,
        /// What the source or decoder said.
        reason: String,
    },
    /// A renderer met a texture without an image that it can draw.
    #[error("page \"{page}\" has no image that this renderer can draw: load the resource with its images")]
    NoImage {
        /// The page's name.
        page: String,
    },
    /// Nothing has this name.
    #[error("there is no {kind} \"{name}\"{}", suggest(nearest))]
    NotFound {
        /// What was looked for, such as `animation`.
        kind: &'static str,
        /// The name given.
        name: String,
        /// The most similar names that exist, best first.
        nearest: Vec<String>,
    },
    /// A handle came from another resource, another instance or an earlier binding.
    #[error("this {kind} belongs to another resource, another instance or an earlier binding")]
    Foreign {
        /// What it is a handle to, such as `slot`.
        kind: &'static str,
    },
    /// An entry has been disposed, or belongs to another instance.
    #[error("this entry has been disposed, or belongs to another instance")]
    StaleEntry,
    /// The instance has no skeleton or playback state.
    #[error("this instance has no resource: bind one first")]
    Unbound,
    /// A value is not finite, or is out of range.
    #[error("{what} is not a number in its allowed range")]
    OutOfRange {
        /// The value's name.
        what: &'static str,
    },
    /// A track number is too high.
    #[error("track {track} is past the last one, {}", crate::MAX_TRACK)]
    NoSuchTrack {
        /// The number given.
        track: usize,
    },
}

impl Error {
    /// Lists the names with the most pairs of letters in common with the wanted one.
    pub(crate) fn not_found(kind: &'static str, name: &str, known: &mut dyn Iterator<Item = &str>) -> Self {
        let wanted = name.as_bytes().get(..64).unwrap_or(name.as_bytes());
        let likeness = |other: &str| {
            let shared = |pair: &&[u8]| other.as_bytes().windows(2).any(|own| own.eq_ignore_ascii_case(pair));
            1000 * wanted.windows(2).filter(shared).count() / (wanted.len() + other.len()).max(1)
        };
        let mut nearest: Vec<(usize, &str)> = Vec::new();
        for other in known {
            let score = likeness(other);
            nearest.insert(nearest.partition_point(|&(better, _)| better >= score), (score, other));
            nearest.truncate(5);
        }
        Self::NotFound {
            kind,
            name: name.to_owned(),
            nearest: nearest.iter().map(|&(_, name)| name.to_owned()).collect(),
        }
    }
}

fn suggest(nearest: &[String]) -> String {
    if nearest.is_empty() {
        ", nor any other".to_owned()
    } else {
        ["; the nearest are \"", &nearest.join("\", \""), "\""].concat()
    }
}

/// Refuses numbers that are infinite or undefined.
pub(crate) fn finite(what: &'static str, numbers: &[f32]) -> Result<()> {
    numbers.iter().all(|number| number.is_finite()).then_some(()).ok_or(Error::OutOfRange { what })
}

/// Refuses anything but a finite number of zero or more.
#[inline]
pub(crate) fn not_negative(what: &'static str, number: f32) -> Result<()> {
    if (0.0..f32::INFINITY).contains(&number) { Ok(()) } else { Err(Error::OutOfRange { what }) }
}
