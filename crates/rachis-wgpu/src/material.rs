//! Materials with shaders of their own. They hold no GPU objects, so they serve any renderer on any device.

use bytemuck::Pod;
use rachis::Material;
use std::any::TypeId;
use std::marker::PhantomData;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// WGSL that shades batches in place of the default shader.
///
/// Its source defines `@fragment fn fragment(in: Fragment) -> @location(0) vec4f`, and may declare its uniforms at
/// `@group(2) @binding(0)`. These declarations are added after it:
///
/// ```wgsl
#[doc = include_str!("shaders/prelude.wgsl")]
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Shader {
    /// Its name in errors and GPU debuggers.
    pub name: String,
    /// Its WGSL.
    pub source: String,
    /// A blend state for all its batches. With none, each is blended as its slot says.
    pub blend: Option<wgpu::BlendState>,
    /// The name of its own vertex entry point, if it has one. See [`Item::margin`](crate::Item::margin).
    pub vertex_entry: Option<String>,
}

impl Shader {
    /// A fragment shader that keeps the slots' blend modes.
    pub fn new(name: impl Into<String>, source: impl Into<String>) -> Self {
        Self { name: name.into(), source: source.into(), blend: None, vertex_entry: None }
    }
}

/// A shader with values for its uniforms. Clones are the same material; [`duplicate`](Self::duplicate) makes another.
///
/// `U` is laid out as the shader's uniforms are, or is `()` if there are none.
#[derive(Clone, Debug)]
pub struct CustomMaterial<U>(Material, PhantomData<U>);

/// What the [`Material`] of a custom material holds.
pub(crate) struct Shading {
    /// Shared by duplicates, so that they share pipelines.
    pub shader: Arc<Shader>,
    uniforms: Mutex<Vec<u8>>,
    uniform_type: TypeId,
}

impl Shading {
    pub fn uniforms(&self) -> MutexGuard<'_, Vec<u8>> {
        self.uniforms.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<U: Pod> CustomMaterial<U> {
    /// Makes a material. Its shader is compiled when it is first drawn, or by
    /// [`Renderer::compile`](crate::Renderer::compile).
    pub fn new(shader: Shader, uniforms: U) -> Self {
        Self::sharing(Arc::new(shader), uniforms)
    }

    /// The custom material behind a handle, if it has one with uniforms of type `U`.
    pub fn from_handle(material: &Material) -> Option<Self> {
        let matches = material.data::<Shading>()?.uniform_type == TypeId::of::<U>();
        matches.then(|| Self(material.clone(), PhantomData))
    }

    /// The handle that instances, slots and sprites take.
    pub fn handle(&self) -> Material {
        self.0.clone()
    }

    /// A separate material with the same shader, whose uniforms start as this one's are now.
    pub fn duplicate(&self) -> Self {
        Self::sharing(self.shading().shader.clone(), self.uniforms())
    }

    /// Its shader.
    pub fn shader(&self) -> &Shader {
        &self.shading().shader
    }

    /// Its uniforms.
    pub fn uniforms(&self) -> U {
        bytemuck::pod_read_unaligned(&self.shading().uniforms())
    }

    /// Sets them for everything that uses this material, from the next frame on.
    pub fn set_uniforms(&self, uniforms: U) {
        self.shading().uniforms().copy_from_slice(bytemuck::bytes_of(&uniforms));
    }

    fn sharing(shader: Arc<Shader>, uniforms: U) -> Self {
        let uniforms = Mutex::new(bytemuck::bytes_of(&uniforms).to_vec());
        Self(Material::new(Shading { shader, uniforms, uniform_type: TypeId::of::<U>() }), PhantomData)
    }

    fn shading(&self) -> &Shading {
        self.0.data().expect("a custom material is only made around a Shading")
    }
}
