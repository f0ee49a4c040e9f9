//! Draws the art into a texture, which the interface shows as an image.

use super::canvas::Scene;
use super::painter::{FORMAT, texture};
use anyhow::Result;
use rachis_wgpu::{ColorSpace, Renderer, Target, clearing_pass, wgpu};

pub struct Stage {
    device: wgpu::Device,
    queue: wgpu::Queue,
    renderer: Option<(ColorSpace, Renderer)>,
    picture: wgpu::Texture,
}

impl Stage {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self { device: device.clone(), queue: queue.clone(), renderer: None, picture: texture(device, [1; 2]) }
    }

    /// The last picture drawn. Sampling it gives sRGB values, as the interface expects.
    pub fn picture(&self) -> &wgpu::Texture {
        &self.picture
    }

    /// Art that cannot be drawn leaves the background, and its error is returned.
    pub fn draw(&mut self, scene: Scene) -> Result<()> {
        let Scene { camera, item, background: [red, green, blue], space } = scene;
        let format = if space == ColorSpace::Linear { FORMAT.add_srgb_suffix() } else { FORMAT };
        let target = Target { color_space: space, ..Target::new(format) };
        let renderer = match self.renderer.take().filter(|(made_for, _)| *made_for == space) {
            Some((_, renderer)) => renderer,
            None => Renderer::new(&self.device, &self.queue, target)?,
        };
        let (_, renderer) = self.renderer.insert((space, renderer));
        let prepared = renderer.prepare(&camera, [item]);
        if camera.size != [self.picture.width(), self.picture.height()] {
            self.picture = texture(&self.device, camera.size);
        }
        let view =
            self.picture.create_view(&wgpu::TextureViewDescriptor { format: Some(format), ..Default::default() });
        let mut encoder = self.device.create_command_encoder(&Default::default());
        renderer.render(&mut clearing_pass(&mut encoder, &view, None, target.clear_color([red, green, blue, 255])));
        self.queue.submit([encoder.finish()]);
        Ok(prepared?)
    }
}
