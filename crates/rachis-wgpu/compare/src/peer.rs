//! The crowd with spine2d, through its public API: one reused draw list for all instances.

use crate::speed::{ANIMATION, COUNT, Contender, SIZE, STEP, ZOOM, start};
use anyhow::Result;
use peer_wgpu::util::DeviceExt;
use peer_wgpu::{self as wgpu, TextureUsages};
use rachis_raster::Image;
use spine2d::{AnimationState, AnimationStateData, Atlas, DrawList, Physics, Skeleton, SkeletonData};
use spine2d_wgpu::{HashMapTextureProvider, SpineRenderer, create_sampler_for_atlas_page, create_texture_bind_group};
use std::fs;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;

pub struct Peer {
    device: wgpu::Device,
    queue: wgpu::Queue,
    view: wgpu::TextureView,
    renderer: SpineRenderer,
    textures: HashMapTextureProvider,
    atlas: Atlas,
    list: DrawList,
    crowd: Vec<(Skeleton, AnimationState)>,
}

impl Peer {
    pub fn new(skeleton: &str, atlas_path: &str) -> Result<Self> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
        println!("{}", adapter.get_info().name);
        let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
        let upload = |image: &Image| {
            let descriptor = wgpu::TextureDescriptor {
                usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING,
                size: wgpu::Extent3d { width: image.width(), height: image.height(), depth_or_array_layers: 1 },
                format: FORMAT,
                dimension: wgpu::TextureDimension::D2,
                sample_count: 1,
                mip_level_count: 1,
                view_formats: &[],
                label: None,
            };
            let texture = device.create_texture_with_data(&queue, &descriptor, Default::default(), image.bytes());
            texture.create_view(&Default::default())
        };
        let (renderer, atlas) =
            (SpineRenderer::new(&device, FORMAT), fs::read_to_string(atlas_path)?.parse::<Atlas>()?);
        let mut textures = HashMapTextureProvider { bind_groups: Default::default() };
        for page in atlas.get_pages() {
            let name = &page.name;
            let view = upload(&Image::decode(&fs::read(rachis::files::page_path(atlas_path, name)?)?)?);
            let sampler = create_sampler_for_atlas_page(&device, page);
            let group = create_texture_bind_group(&device, renderer.texture_bind_group_layout(), &view, &sampler);
            textures.bind_groups.insert(name.clone(), group);
        }
        renderer.update_globals_ortho_centered(&queue, SIZE[0] as f32 / ZOOM, SIZE[1] as f32 / ZOOM);
        let (view, crowd) = (upload(&Image::from_fn(SIZE, |_, _| [0; 4])), spawn(skeleton)?);
        Ok(Self { device, queue, view, renderer, textures, atlas, list: DrawList::default(), crowd })
    }
}

fn spawn(skeleton: &str) -> Result<Vec<(Skeleton, AnimationState)>> {
    let data = SkeletonData::from_skel_bytes(&fs::read(skeleton)?)?;
    let one = |([x, y], time): ([f32; 2], f32)| {
        let mut skeleton = Skeleton::new(data.clone());
        let mut state = AnimationState::new(AnimationStateData::new(data.clone()));
        skeleton.setup_pose();
        skeleton.set_position(x, y);
        state.set_animation(0, ANIMATION, true);
        state.update(time);
        (skeleton, state)
    };
    Ok((0..COUNT).map(start).map(one).collect())
}

impl Contender for Peer {
    fn animate(&mut self) -> Result<()> {
        for (skeleton, state) in &mut self.crowd {
            state.update(STEP);
            state.apply(skeleton);
            skeleton.update(STEP);
            skeleton.update_world_transform_with_physics(Physics::Update);
        }
        Ok(())
    }

    fn submit(&mut self) -> Result<()> {
        self.list.clear();
        for (skeleton, _) in &mut self.crowd {
            spine2d::append_draw_list_with_atlas(&mut self.list, skeleton, &self.atlas);
        }
        self.renderer.upload(&self.device, &self.queue, &self.list);
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let (view, ops) = (&self.view, Default::default());
        let color_attachments =
            &[Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops })];
        let mut pass =
            encoder.begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments, ..Default::default() });
        self.renderer.render(&mut pass, &self.list, &self.textures);
        drop(pass);
        self.queue.submit([encoder.finish()]);
        Ok(())
    }

    fn finish(&mut self) -> Result<String> {
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        Ok(format!("{} draw calls, {} vertices", self.list.draws.len(), self.list.vertices.len()))
    }
}
