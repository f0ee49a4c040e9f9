//! The crowd with rachis: one item for each instance, so each is culled and placed by itself.

use crate::speed::{ANIMATION, COUNT, Contender, SIZE, STEP, ZOOM, start};
use anyhow::Result;
use rachis::Instance;
use rachis::glam::Affine2;
use rachis_wgpu::{Camera, Item, Renderer, Target, clearing_pass, request_device, wgpu};

pub struct Ours {
    device: wgpu::Device,
    queue: wgpu::Queue,
    view: wgpu::TextureView,
    renderer: Renderer,
    crowd: Vec<(Instance, Affine2)>,
}

impl Ours {
    pub fn new(skeleton: &str, atlas: &str) -> Result<Self> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let (adapter, device, queue) = request_device(&instance, None)?;
        println!("{}", adapter.get_info().name);
        let (resource, format) = (crate::load(skeleton, atlas)?, wgpu::TextureFormat::Rgba8UnormSrgb);
        let target = device.create_texture(&wgpu::TextureDescriptor {
            texture_binding_view_dimension: None,
            label: None,
            size: wgpu::Extent3d { width: SIZE[0], height: SIZE[1], depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
        });
        let spawn = |(place, time): ([f32; 2], f32)| {
            let mut instance = resource.instantiate();
            instance.set_animation(0, ANIMATION, true)?;
            instance.update(time).map(|()| (instance, Affine2::from_translation(place.into())))
        };
        let crowd = (0..COUNT).map(start).map(spawn).collect::<Result<_, _>>()?;
        let renderer = Renderer::new(&device, &queue, Target::new(format))?;
        Ok(Self { view: target.create_view(&Default::default()), device, queue, renderer, crowd })
    }
}

impl Contender for Ours {
    fn animate(&mut self) -> Result<()> {
        Ok(self.crowd.iter_mut().try_for_each(|(instance, _)| instance.update(STEP))?)
    }

    fn submit(&mut self) -> Result<()> {
        let items = self.crowd.iter().map(|(instance, place)| Item::new(instance).placed(*place));
        self.renderer.prepare(&Camera::centered(SIZE, [0.0; 2], ZOOM), items)?;
        let mut encoder = self.device.create_command_encoder(&Default::default());
        self.renderer.render(&mut clearing_pass(&mut encoder, &self.view, None, wgpu::Color::BLACK));
        self.queue.submit([encoder.finish()]);
        Ok(())
    }

    fn finish(&mut self) -> Result<String> {
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        Ok(format!("{:?}", self.renderer.stats()))
    }
}
