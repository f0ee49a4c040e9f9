//! The problems that a check can find.

use rachis::LoadError;
use serde::Serialize;
use std::fmt;

/// One problem with one file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Finding {
    /// The kind of problem.
    pub code: Code,
    /// How bad that kind is.
    pub severity: Severity,
    /// The name of the file at fault.
    pub file: String,
    /// What is wrong, and where. The wording may change.
    pub message: String,
    /// What to do about it.
    pub remedy: &'static str,
}

/// How bad a finding is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The art loads, but may not look as it should.
    Warning,
    /// The art cannot be used, or is past a limit.
    Error,
}

macro_rules! codes {
    ($($(#[$doc:meta])* $code:ident = $name:literal, $severity:ident, $remedy:literal;)*) => {
        /// The kind of a finding. Its [name](Code::name) is stable.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
        #[non_exhaustive]
        pub enum Code {
            $($(#[$doc])* #[serde(rename = $name)] $code,)*
        }

        impl Code {
            /// Every code.
            pub const ALL: &[Self] = &[$(Self::$code),*];

            fn describe(self) -> (&'static str, Severity, &'static str) {
                match self {
                    $(Self::$code => ($name, Severity::$severity, $remedy),)*
                }
            }
        }
    };
}

codes! {
    /// A file could not be read. Only callers that read files report this.
    Unreadable = "unreadable", Error, "Check the path and its permissions.";
    /// There is neither a skeleton nor an atlas among the files.
    NoSkeleton = "no-skeleton", Error, "Supply the exported .json or .skel, with its .atlas and page images.";
    /// The skeleton's version has no backend, or is not allowed.
    UnsupportedVersion = "unsupported-version", Error, "Export it again from an editor of an allowed version.";
    /// The skeleton is damaged.
    DamagedSkeleton = "damaged-skeleton", Error, "Export the skeleton again, and copy it unchanged.";
    /// No atlas belongs to the skeleton.
    MissingAtlas = "missing-atlas", Error, "Export with \"Pack\" on, and put the .atlas beside the skeleton.";
    /// Several atlases suit the skeleton equally.
    AmbiguousAtlas = "ambiguous-atlas", Error, "Name the atlas after the skeleton, or leave the others out.";
    /// The atlas is damaged.
    DamagedAtlas = "damaged-atlas", Error, "Pack the atlas again, and copy it unchanged.";
    /// The atlas lacks an image that the skeleton shows.
    MissingRegion = "missing-region", Error, "Export the skeleton and pack its atlas together.";
    /// A page's name is absolute, has a scheme or leaves the atlas's folder.
    UnsafePageName = "unsafe-page-name", Error, "Name the page by its path within the atlas's folder.";
    /// A page's image is not there.
    MissingPage = "missing-page", Error, "Put the image beside the atlas, under exactly that name.";
    /// A page's image cannot be decoded.
    DamagedPage = "damaged-page", Error, "Save the page again as PNG, JPEG or WebP.";
    /// A page is marked as premultiplied, or its pixels show that it is.
    Premultiplied = "premultiplied", Error,
        "Pack again with \"Premultiply alpha\" off and \"Bleed\" on, or run `rachis straighten`.";
    /// A side of a page's image is over the limit.
    PageTooLarge = "page-too-large", Error, "Pack again with a smaller maximum page size.";
    /// An export's files are over the limit.
    TooManyBytes = "too-many-bytes", Error, "Pack at a smaller scale, compress the pages, or export as binary.";
    /// A frame has more vertices than the limit.
    TooManyVertices = "too-many-vertices", Error, "Simplify the meshes, and clip fewer of them.";
    /// A frame has more batches than the limit.
    TooManyBatches = "too-many-batches", Error, "Use fewer pages, and keep slots of one blend mode together.";
    /// No skin or animation draws anything.
    NothingVisible = "nothing-visible", Error, "Make an image visible in the setup pose, and export again.";
    /// The setup pose draws nothing without a skin, but some skin or animation does.
    EmptySetupPose = "empty-setup-pose", Warning, "Have the game set that skin or animation, or show the art in setup.";
    /// A page's clear pixels will draw a fringe on a GPU.
    MissingBleed = "missing-bleed", Warning, "Pack again with \"Bleed\" on, or run `rachis straighten`.";
    /// A page's image is not the size that the atlas states.
    PageResized = "page-resized", Warning, "Unless it was resized on purpose, use the image packed with this atlas.";
    /// A region reaches beyond its page.
    RegionOutsidePage = "region-outside-page", Warning, "Restore the page's size line, or pack the atlas again.";
}

impl Code {
    /// The code as it is in JSON, such as `missing-page`.
    pub fn name(self) -> &'static str {
        self.describe().0
    }
}

impl Finding {
    /// A finding with its code's severity and remedy.
    pub fn new(code: Code, file: &str, message: impl fmt::Display) -> Self {
        let (_, severity, remedy) = code.describe();
        Self { code, severity, file: file.to_owned(), message: message.to_string(), remedy }
    }

    /// `damaged` is the code for an error that has none of its own.
    pub(super) fn of_load_error(error: &LoadError, file: &str, damaged: Code) -> Self {
        let code = match error {
            LoadError::UnsupportedVersion { .. } | LoadError::InvalidBeta { .. } => Code::UnsupportedVersion,
            LoadError::NoAtlas { .. } => Code::MissingAtlas,
            LoadError::SeveralAtlases { .. } => Code::AmbiguousAtlas,
            LoadError::UnsizedPage { .. } => Code::DamagedAtlas,
            LoadError::UnsafePageName { .. } => Code::UnsafePageName,
            LoadError::MissingPage { .. } => Code::MissingPage,
            LoadError::MissingRegion { .. } => Code::MissingRegion,
            _ => damaged,
        };
        Self::new(code, file, error)
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let severity = if self.severity == Severity::Error { "error" } else { "warning" };
        write!(formatter, "{severity}[{}] {}: {}\n  {}", self.code.name(), self.file, self.message, self.remedy)
    }
}
