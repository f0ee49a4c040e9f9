//! Custom materials.

use bevy::asset::UntypedAssetId;
use bevy::ecs::system::SystemParamItem;
use bevy::ecs::system::lifetimeless::{SRes, SResMut};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::render_asset::{PrepareAssetError, RenderAsset, RenderAssetPlugin};
use bevy::render::render_resource::{
    AsBindGroup, AsBindGroupError, BindGroup, BindGroupLayoutDescriptor, BlendState, PipelineCache,
};
use bevy::render::renderer::RenderDevice;
use bevy::render::texture::GpuImage;
use bevy::shader::ShaderRef;
use std::marker::PhantomData;

/// A custom shader with its own values, which it finds in bind group 2. Add a [`SpineMaterialPlugin`] for it.
///
/// One material serves any page and blend mode. Shaders import what they need from the module `rachis`.
pub trait SpineMaterial: Asset + AsBindGroup + Clone {
    /// A shader with an entry point `vertex`, from `rachis::Vertex` to `rachis::Fragment`.
    fn vertex_shader() -> ShaderRef {
        ShaderRef::Default
    }

    /// A shader with an entry point `fragment`, which takes a `rachis::Fragment`.
    fn fragment_shader() -> ShaderRef {
        ShaderRef::Default
    }

    /// A blend state for everything that it draws. None follows each slot's blend mode.
    fn blend_state(&self) -> Option<BlendState> {
        None
    }
}

/// Wraps a material for [`rachis::Instance::set_material`] and [`crate::Spine::set_slot_material`], which keep it alive.
///
/// The wrapper's [`data`](rachis::Material::data) is an `UntypedHandle`.
pub fn material(handle: Handle<impl SpineMaterial>) -> rachis::Material {
    rachis::Material::new(handle.untyped())
}

/// Makes a [`SpineMaterial`] an asset that characters can be drawn with.
pub struct SpineMaterialPlugin<M>(PhantomData<M>);

impl<M> Default for SpineMaterialPlugin<M> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<M: SpineMaterial> Plugin for SpineMaterialPlugin<M> {
    fn build(&self, app: &mut App) {
        app.init_asset::<M>().add_plugins(RenderAssetPlugin::<Prepared<M>, GpuImage>::default());
    }
}

/// What a material asks of its pipeline. A shader that is none is the built-in one.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Shading {
    pub layout: BindGroupLayoutDescriptor,
    pub vertex: Option<Handle<Shader>>,
    pub fragment: Option<Handle<Shader>>,
    pub blend: Option<BlendState>,
}

/// The prepared materials of all types, since one character can mix them.
#[derive(Resource, Default, Deref, DerefMut)]
pub(super) struct Materials(HashMap<UntypedAssetId, (Shading, BindGroup)>);

/// Has Bevy keep one type's entries in [`Materials`] up to date.
struct Prepared<M>(PhantomData<M>);

impl<M: SpineMaterial> RenderAsset for Prepared<M> {
    type SourceAsset = M;
    type Param = (SResMut<Materials>, SRes<RenderDevice>, SRes<PipelineCache>, SRes<AssetServer>, M::Param);

    fn prepare_asset(
        material: M,
        id: AssetId<M>,
        (materials, device, cache, server, param): &mut SystemParamItem<Self::Param>,
        _: Option<&Self>,
    ) -> Result<Self, PrepareAssetError<M>> {
        let layout = M::bind_group_layout_descriptor(device);
        let bind_group = match material.as_bind_group(&layout, device, cache, param) {
            Ok(prepared) => prepared.bind_group,
            Err(AsBindGroupError::RetryNextUpdate) => return Err(PrepareAssetError::RetryNextUpdate(material)),
            Err(error) => return Err(PrepareAssetError::AsBindGroupError(error)),
        };
        let [vertex, fragment] = [M::vertex_shader(), M::fragment_shader()].map(|shader| match shader {
            ShaderRef::Default => None,
            ShaderRef::Handle(handle) => Some(handle),
            ShaderRef::Path(path) => Some(server.load(path)),
        });
        materials
            .insert(id.untyped(), (Shading { layout, vertex, fragment, blend: material.blend_state() }, bind_group));
        Ok(Self(PhantomData))
    }

    fn unload_asset(id: AssetId<M>, (materials, ..): &mut SystemParamItem<Self::Param>) {
        materials.remove(&id.untyped());
    }
}
