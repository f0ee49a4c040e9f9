//! Binds pages with the atlas's sampling, so that the shared images stay as they are.

use super::pipeline::SpinePipeline;
use bevy::ecs::system::SystemParam;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::*;
use bevy::render::renderer::RenderDevice;
use bevy::render::texture::GpuImage;
use rachis::atlas::{Filter, Page, Sampling};

/// An image, and how its atlas wants it sampled.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct PageKey {
    image: AssetId<Image>,
    min_filter: Filter,
    mag_filter: Filter,
    repeat: [bool; 2],
}

impl PageKey {
    pub fn of(texture: &rachis::Texture) -> Self {
        let &Page { min_filter, mag_filter, repeat, .. } = texture.page();
        let image = texture.image::<Handle<Image>>().inspect_err(|error| error_once!("{error}"));
        Self { image: image.map_or(AssetId::invalid(), Handle::id), min_filter, mag_filter, repeat }
    }
}

/// Bind groups, each with the texture that it was made for.
#[derive(Resource, Default)]
pub(super) struct Pages(HashMap<PageKey, (TextureViewId, BindGroup)>);

#[derive(SystemParam)]
pub(super) struct PageBindings<'w> {
    pages: ResMut<'w, Pages>,
    images: Res<'w, RenderAssets<GpuImage>>,
    device: Res<'w, RenderDevice>,
    cache: Res<'w, PipelineCache>,
    pipeline: Res<'w, SpinePipeline>,
}

impl PageBindings<'_> {
    /// Lets go of images that have been replaced or unloaded.
    pub fn forget_stale(&mut self) {
        let current = |key: &PageKey| self.images.get(key.image).map(|image| image.texture_view.id());
        self.pages.0.retain(|key, (bound, _)| current(key) == Some(*bound));
    }

    pub fn layout(&self) -> BindGroupLayout {
        self.cache.get_bind_group_layout(&self.pipeline.page_layout)
    }

    pub fn get(&mut self, key: PageKey) -> Option<BindGroup> {
        let image = self.images.get(key.image)?;
        // Binding checks this too, but an image can be replaced afterwards.
        if !image.texture_descriptor.format.is_srgb() {
            error_once!("{} is not sRGB, so the slots that show it are not drawn", key.image);
            return None;
        }
        if !self.pages.0.contains_key(&key) {
            let sampler = self.device.create_sampler(&sampler(key));
            let entries = BindGroupEntries::sequential((&image.texture_view, &sampler));
            let bind_group = self.device.create_bind_group("spine_page", &self.layout(), &entries);
            self.pages.0.insert(key, (image.texture_view.id(), bind_group));
        }
        Some(self.pages.0[&key].1.clone())
    }
}

fn sampler(key: PageKey) -> SamplerDescriptor<'static> {
    let filter = |sampling| if sampling == Sampling::Linear { FilterMode::Linear } else { FilterMode::Nearest };
    let [address_mode_u, address_mode_v] =
        key.repeat.map(|repeats| if repeats { AddressMode::Repeat } else { AddressMode::ClampToEdge });
    let (mipmap_filter, lod_max_clamp) = match key.min_filter.mipmap {
        Some(Sampling::Linear) => (MipmapFilterMode::Linear, 32.0),
        Some(Sampling::Nearest) => (MipmapFilterMode::Nearest, 32.0),
        // Above 0, so that shrinking still selects its own filter, and too low to reach the next level.
        None => (MipmapFilterMode::Nearest, 0.25),
    };
    SamplerDescriptor {
        label: Some("spine_page"),
        address_mode_u,
        address_mode_v,
        mag_filter: filter(key.mag_filter.texel),
        min_filter: filter(key.min_filter.texel),
        mipmap_filter,
        lod_max_clamp,
        ..default()
    }
}
