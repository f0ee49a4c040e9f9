//! Reads and writes image files.

use super::Image;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::codecs::webp::WebPEncoder;
use image::{DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageFormat, ImageReader};
use std::io::Cursor;

/// Why an image could not be read or made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ImageError {
    /// The bytes are in no supported format.
    #[error("not a PNG, JPEG or WebP image")]
    UnknownFormat,
    /// The decoder's account of what is wrong with the file.
    #[error("damaged image: {0}")]
    Damaged(String),
    /// A side is 0 or over the limit.
    #[error("the image is {}x{} pixels, but each side must be from 1 to {max_side}", size[0], size[1])]
    Size {
        /// The width and height.
        size: [u32; 2],
        /// The longest side allowed.
        max_side: u32,
    },
}

impl Image {
    /// The longest side, in pixels, of a canvas and of an image that [`decode`](Self::decode) accepts.
    pub const MAX_SIDE: u32 = 8192;

    /// Decodes a PNG, JPEG or WebP file, told apart by content. Colour profiles are ignored: pixels are sRGB.
    ///
    /// # Errors
    /// The file is damaged or in another format, or its header gives a side over [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn decode(file: &[u8]) -> Result<Self, ImageError> {
        Self::decode_within(file, Self::MAX_SIDE)
    }

    /// Like [`decode`](Self::decode), with the caller's limit.
    ///
    /// # Errors
    /// As for `decode`. The size is checked before any memory is set aside for pixels.
    pub fn decode_within(file: &[u8], max_side: u32) -> Result<Self, ImageError> {
        let decoder = decoder_for(file)?;
        let size = decoder.dimensions().into();
        Self::check_size(size, max_side)?;
        let bytes = DynamicImage::from_decoder(decoder).map_err(damaged)?.into_rgba8().into_raw();
        let pixels = bytemuck::try_cast_vec(bytes).unwrap_or_else(|(_, bytes)| bytes.as_chunks().0.to_vec());
        Ok(Self { size, pixels })
    }

    /// The width and height that a file's header gives.
    ///
    /// # Errors
    /// The header is damaged, or the file is in another format.
    pub fn size_of(file: &[u8]) -> Result<[u32; 2], ImageError> {
        Ok(decoder_for(file)?.dimensions().into())
    }

    pub(crate) fn check_size(size: [u32; 2], max_side: u32) -> Result<(), ImageError> {
        let allowed = size.iter().all(|side| (1..=max_side).contains(side));
        if allowed { Ok(()) } else { Err(ImageError::Size { size, max_side }) }
    }

    /// Encodes a PNG file, favouring speed over size.
    pub fn encode_png(&self) -> Vec<u8> {
        let mut file = Vec::new();
        self.encode_with(PngEncoder::new_with_quality(&mut file, CompressionType::Fast, FilterType::Adaptive));
        file
    }

    /// Encodes a file to ship in place of `original`, without loss: WebP if that is, else a well-compressed PNG.
    pub fn encode_like(&self, original: &[u8]) -> Vec<u8> {
        const WEBP_MAX_SIDE: u32 = 16383;
        let mut file = Vec::new();
        if format_of(original) == Ok(ImageFormat::WebP) && Self::check_size(self.size, WEBP_MAX_SIDE).is_ok() {
            self.encode_with(WebPEncoder::new_lossless(&mut file));
        } else {
            self.encode_with(PngEncoder::new_with_quality(&mut file, CompressionType::Default, FilterType::Adaptive));
        }
        file
    }

    fn encode_with(&self, encoder: impl ImageEncoder) {
        let written = encoder.write_image(self.bytes(), self.width(), self.height(), ExtendedColorType::Rgba8);
        written.expect("a valid image can be written to memory");
    }
}

fn decoder_for(file: &[u8]) -> Result<impl ImageDecoder, ImageError> {
    ImageReader::with_format(Cursor::new(file), format_of(file)?).into_decoder().map_err(damaged)
}

fn damaged(error: image::ImageError) -> ImageError {
    ImageError::Damaged(error.to_string())
}

fn format_of(file: &[u8]) -> Result<ImageFormat, ImageError> {
    match image::guess_format(file) {
        Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::WebP)) => Ok(format),
        _ => Err(ImageError::UnknownFormat),
    }
}
