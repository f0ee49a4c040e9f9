//! The crate's error type.

/// The result of a call that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something could not be drawn.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A page is premultiplied or has no image, or a number is out of range.
    #[error(transparent)]
    Runtime(#[from] rachis::Error),
    /// A page's texture would be sampled without sRGB decoding.
    #[error("page \"{page}\" has the format {format:?}, which is not sRGB: create its texture in an sRGB format")]
    NotSrgb {
        /// The page's name.
        page: String,
        /// Its texture's format.
        format: wgpu::TextureFormat,
    },
    /// A page or a picture is larger than the device's textures can be.
    #[error("{what} is {} by {} pixels, and this device allows 1 to {limit} a side", size[0], size[1])]
    BadSize {
        /// What has that size.
        what: String,
        /// Its width and height.
        size: [u32; 2],
        /// The device's longest side.
        limit: u32,
    },
    /// The target's format would show the colour space's values too dark or too light.
    #[error(
        "a {format:?} target cannot blend in {space:?} space: Linear needs an sRGB or float format, and Gamma one \
         that is not sRGB"
    )]
    WrongColorSpace {
        /// The target's format.
        format: wgpu::TextureFormat,
        /// The space asked for.
        space: crate::ColorSpace,
    },
    /// A material was made for another renderer.
    #[error("a material is neither the default one nor a CustomMaterial")]
    ForeignMaterial,
    /// The device refused something, such as a shader that does not compile.
    #[error("the device refused {what}: {message}")]
    Refused {
        /// What it refused, by name.
        what: String,
        /// The device's own words.
        message: String,
    },
    /// The device has stopped working. The resources and materials are unharmed.
    #[error("the device is lost: make a new renderer on a new device")]
    DeviceLost,
    /// The machine offers no device.
    #[error("there is no GPU adapter: {0}")]
    NoAdapter(String),
}
