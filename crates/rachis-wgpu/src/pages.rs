//! The GPU's copies of atlas pages, kept while their textures live.

use crate::gpu::{Gpu, TEXTURE_BINDING, texture_descriptor};
use crate::{ColorSpace, Error, Result};
use rachis::Texture;
use rachis::atlas::{Page, Sampling};
use rachis::geometry::WeakHandle;
use rachis_raster::Image;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use wgpu::BindingResource::{Sampler, TextureView};

/// The kinds of image that a texture may carry.
pub(crate) enum Source<'a> {
    Pixels(&'a Image),
    Uploaded(&'a wgpu::Texture),
}

impl<'a> Source<'a> {
    pub fn of(texture: &'a Texture) -> Result<Self> {
        Ok(texture.image().map(Self::Pixels).or_else(|_| texture.image().map(Self::Uploaded))?)
    }

    pub fn size(&self) -> [u32; 2] {
        match self {
            Self::Pixels(image) => image.size(),
            Self::Uploaded(texture) => [texture.width(), texture.height()],
        }
    }
}

pub(crate) struct Pages {
    pub layout: wgpu::BindGroupLayout,
    bound: HashMap<WeakHandle, BoundPage>,
}

pub(crate) struct BoundPage {
    /// Sampled as the atlas says.
    pub group: wgpu::BindGroup,
    /// The same, without mipmaps.
    pub base_level: wgpu::BindGroup,
    /// Whether sampling gives linear colours to a target that blends in gamma space.
    pub needs_encoding: bool,
}

impl Pages {
    pub fn new(gpu: &Gpu) -> Self {
        let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        Self { layout: gpu.bind_group_layout("page", &[TEXTURE_BINDING, sampler]), bound: HashMap::new() }
    }

    /// Uploads the texture the first time that it is asked for.
    pub fn get(&mut self, gpu: &Gpu, texture: &Texture) -> Result<&BoundPage> {
        Ok(match self.bound.entry(texture.downgrade()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(bind(gpu, &self.layout, texture)?),
        })
    }

    /// Frees the copies of textures that nothing uses any more.
    pub fn collect(&mut self) {
        self.bound.retain(|texture, _| texture.is_alive());
    }

    pub fn count(&self) -> usize {
        self.bound.len()
    }
}

fn bind(gpu: &Gpu, layout: &wgpu::BindGroupLayout, texture: &Texture) -> Result<BoundPage> {
    let (page, source) = (texture.page(), Source::of(texture)?);
    let what = format!("page \"{}\"", page.name);
    gpu.check_size(&what, source.size())?;
    let texture = match source {
        Source::Pixels(image) => gpu.checked(&what, || upload(gpu, page, image))?,
        Source::Uploaded(texture) if texture.format().has_srgb_suffix() => texture.clone(),
        Source::Uploaded(texture) => return Err(Error::NotSrgb { page: page.name.clone(), format: texture.format() }),
    };
    gpu.checked(&what, || {
        let view = texture.create_view(&Default::default());
        let with = |mipmap| gpu.bind_group(layout, [TextureView(&view), Sampler(&sampler(gpu, page, mipmap))]);
        let base_level = with(None);
        BoundPage {
            group: page.min_filter.mipmap.map_or_else(|| base_level.clone(), |mipmap| with(Some(mipmap))),
            base_level,
            needs_encoding: gpu.target.color_space == ColorSpace::Gamma && texture.format().has_srgb_suffix(),
        }
    })
}

/// Copies the image's bytes as they are. The format decides whether sampling decodes them.
fn upload(gpu: &Gpu, page: &Page, image: &Image) -> wgpu::Texture {
    let format = match gpu.target.color_space {
        ColorSpace::Linear => wgpu::TextureFormat::Rgba8UnormSrgb,
        ColorSpace::Gamma => wgpu::TextureFormat::Rgba8Unorm,
    };
    let mut descriptor = texture_descriptor(&page.name, image.size(), format);
    descriptor.usage |= wgpu::TextureUsages::COPY_DST;
    if page.min_filter.mipmap.is_some() {
        descriptor.mip_level_count = descriptor.size.max_mips(descriptor.dimension);
    }
    let texture = gpu.maker().create_texture(&descriptor);
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * image.width()), ..Default::default() };
    gpu.queue.write_texture(texture.as_image_copy(), image.bytes(), layout, descriptor.size);
    if descriptor.mip_level_count > 1 {
        fill_mipmaps(gpu, &texture);
    }
    texture
}

fn fill_mipmaps(gpu: &Gpu, texture: &wgpu::Texture) {
    let blitter = wgpu::util::TextureBlitterBuilder::new(gpu.maker(), texture.format());
    let (blitter, mut encoder) = (blitter.sample_type(wgpu::FilterMode::Linear).build(), gpu.encoder());
    let view = |base_mip_level| {
        texture.create_view(&wgpu::TextureViewDescriptor {
            base_mip_level,
            mip_level_count: Some(1),
            ..Default::default()
        })
    };
    for level in 1..texture.mip_level_count() {
        blitter.copy(gpu.maker(), &mut encoder, &view(level - 1), &view(level));
    }
    gpu.queue.submit([encoder.finish()]);
}

fn sampler(gpu: &Gpu, page: &Page, mipmap: Option<Sampling>) -> wgpu::Sampler {
    let [address_mode_u, address_mode_v] =
        page.repeat.map(|repeats| if repeats { wgpu::AddressMode::Repeat } else { wgpu::AddressMode::ClampToEdge });
    let [min_filter, mag_filter] = [page.min_filter, page.mag_filter].map(|filter| match filter.texel {
        Sampling::Nearest => wgpu::FilterMode::Nearest,
        Sampling::Linear => wgpu::FilterMode::Linear,
    });
    let (mipmap_filter, lod_max_clamp) = match mipmap {
        // A limit of 0 would turn the filter for shrinking off as well.
        None => (wgpu::MipmapFilterMode::Nearest, 0.25),
        Some(Sampling::Nearest) => (wgpu::MipmapFilterMode::Nearest, 32.0),
        Some(Sampling::Linear) => (wgpu::MipmapFilterMode::Linear, 32.0),
    };
    gpu.maker().create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u,
        address_mode_v,
        min_filter,
        mag_filter,
        mipmap_filter,
        lod_max_clamp,
        ..Default::default()
    })
}
