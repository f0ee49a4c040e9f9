//! What a batch is drawn with: a texture, a material and blend factors.
//!
//! The library never looks inside images or materials. It keeps them alive, and tells them apart by identity.

use crate::atlas::Page;
use crate::rig::export::BlendMode;
use crate::{Error, LoadError, Result};
use std::any::Any;
use std::fmt;
use std::sync::{Arc, Weak};

/// A shared handle to an atlas page and a renderer's image of it. Clones are equal; separate textures never are.
#[derive(Clone)]
pub struct Texture(Arc<TextureData>);

struct TextureData {
    page: Page,
    image: Box<dyn Any + Send + Sync>,
}

impl Texture {
    /// Pairs a page with its image, in whatever type the renderer takes. `()` stands for no image.
    pub fn new(page: Page, image: impl Any + Send + Sync) -> Self {
        Self(Arc::new(TextureData { page, image: Box::new(image) }))
    }

    /// The page's name, size and sampling.
    pub fn page(&self) -> &Page {
        &self.0.page
    }

    /// The image, for a renderer that draws images of type `T`.
    ///
    /// # Errors
    /// The page is premultiplied (as only a geometry-only load allows), or it has no image of that type.
    pub fn image<T: Any>(&self) -> Result<&T> {
        let page = || self.0.page.name.clone();
        if self.0.page.premultiplied {
            return Err(LoadError::PremultipliedPage { page: page() }.into());
        }
        self.0.image.downcast_ref().ok_or_else(|| Error::NoImage { page: page() })
    }

    /// A key for a renderer's cache that does not keep the texture alive.
    pub fn downgrade(&self) -> WeakHandle {
        WeakHandle(Arc::downgrade(&self.0) as Weak<_>)
    }
}

/// A shared handle to a renderer's material. Clones are equal; separate materials never are.
#[derive(Clone)]
pub struct Material(Arc<dyn Any + Send + Sync>);

impl Material {
    /// Wraps a renderer's material. `()` stands for the renderer's own shader.
    pub fn new(data: impl Any + Send + Sync) -> Self {
        Self(Arc::new(data))
    }

    /// What it wraps, if that is a `T`.
    pub fn data<T: Any>(&self) -> Option<&T> {
        self.0.downcast_ref()
    }

    /// A key for a renderer's cache that does not keep the material alive.
    pub fn downgrade(&self) -> WeakHandle {
        WeakHandle(Arc::downgrade(&self.0))
    }
}

/// Names a texture or material without keeping it alive. While it exists, it equals no other's handle.
#[derive(Clone, Debug)]
pub struct WeakHandle(Weak<dyn Any + Send + Sync>);

impl WeakHandle {
    /// Whether anything still uses the texture or material.
    pub fn is_alive(&self) -> bool {
        self.0.strong_count() > 0
    }
}

macro_rules! compare_by_identity {
    ($($handle:ty: $pointer:path),*) => {$(
        impl PartialEq for $handle {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                std::ptr::addr_eq($pointer(&self.0), $pointer(&other.0))
            }
        }

        impl Eq for $handle {}

        impl std::hash::Hash for $handle {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                $pointer(&self.0).addr().hash(state);
            }
        }
    )*};
}

compare_by_identity!(Texture: Arc::as_ptr, Material: Arc::as_ptr, WeakHandle: Weak::as_ptr);

impl fmt::Debug for Texture {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Texture({:?})", self.0.page.name)
    }
}

impl fmt::Debug for Material {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Material({:p})", Arc::as_ptr(&self.0).cast::<()>())
    }
}

/// What a colour is multiplied by when a fragment is blended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BlendFactor {
    /// 1.
    One,
    /// The colour beneath.
    DestinationColor,
    /// 1 minus the fragment's colour.
    OneMinusSourceColor,
    /// 1 minus the fragment's alpha.
    OneMinusSourceAlpha,
}

/// The factors that blend a premultiplied fragment into a premultiplied target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BlendFactors {
    /// For the fragment's colour.
    pub source_color: BlendFactor,
    /// For the colour beneath.
    pub destination_color: BlendFactor,
    /// For the fragment's alpha.
    pub source_alpha: BlendFactor,
    /// For the alpha beneath.
    pub destination_alpha: BlendFactor,
}

impl BlendMode {
    /// The factors that every renderer blends this mode with.
    pub fn factors(self) -> BlendFactors {
        use BlendFactor::*;
        let (source_color, destination_color, destination_alpha) = match self {
            Self::Normal => (One, OneMinusSourceAlpha, OneMinusSourceAlpha),
            Self::Additive => (One, One, One),
            Self::Multiply => (DestinationColor, OneMinusSourceAlpha, OneMinusSourceAlpha),
            Self::Screen => (One, OneMinusSourceColor, OneMinusSourceAlpha),
        };
        BlendFactors { source_color, destination_color, source_alpha: One, destination_alpha }
    }
}
