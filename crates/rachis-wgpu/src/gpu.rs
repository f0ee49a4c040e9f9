//! The device, with every object made on it counted and its refusals turned into errors.

use crate::{Error, Result, Target};
use std::cell::Cell;
use std::pin::pin;
use std::task::{Context, Poll, Waker};

pub(crate) struct Gpu {
    device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub limits: wgpu::Limits,
    pub target: Target,
    pub created: Cell<u32>,
}

impl Gpu {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, target: Target) -> Self {
        Self { device: device.clone(), queue: queue.clone(), limits: device.limits(), target, created: Cell::new(0) }
    }

    /// The device, for making one object.
    pub fn maker(&self) -> &wgpu::Device {
        self.created.set(self.created.get() + 1);
        &self.device
    }

    pub fn encoder(&self) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some("rachis") })
    }

    /// Runs the callbacks of finished work, after waiting for it if `poll` says so.
    pub fn poll(&self, poll: wgpu::PollType) -> Result<()> {
        self.device.poll(poll).map(drop).map_err(|_| Error::DeviceLost)
    }

    /// Runs `work`, and reports what the device refuses in it, where wgpu would otherwise panic.
    pub fn checked<T>(&self, what: &str, work: impl FnOnce() -> T) -> Result<T> {
        use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
        let scopes = [Internal, OutOfMemory, Validation].map(|filter| self.device.push_error_scope(filter));
        let mut result = Ok(work());
        for scope in scopes.into_iter().rev() {
            if let Some(error) = answer(scope.pop()).flatten() {
                result = Err(Error::Refused { what: what.into(), message: error.to_string().trim().into() });
            }
        }
        result
    }

    pub fn check_size(&self, what: &str, size: [u32; 2]) -> Result<()> {
        let limit = self.limits.max_texture_dimension_2d;
        let fits = size.iter().all(|side| (1..=limit).contains(side));
        if fits { Ok(()) } else { Err(Error::BadSize { what: what.into(), size, limit }) }
    }

    /// A buffer, which starts mapped if it is for the CPU to write.
    pub fn buffer(&self, label: &str, size: u64, usage: wgpu::BufferUsages) -> Result<wgpu::Buffer> {
        let mapped_at_creation = usage.contains(wgpu::BufferUsages::MAP_WRITE);
        let descriptor = wgpu::BufferDescriptor { label: Some(label), size, usage, mapped_at_creation };
        self.checked(&format!("{size} bytes of {label}"), || self.maker().create_buffer(&descriptor))
    }

    pub fn bind_group_layout(&self, label: &str, types: &[wgpu::BindingType]) -> wgpu::BindGroupLayout {
        let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
        let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
        let entries: Vec<_> = (0..).zip(types).map(entry).collect();
        self.maker()
            .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some(label), entries: &entries })
    }

    pub fn bind_group<const N: usize>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: [wgpu::BindingResource; N],
    ) -> wgpu::BindGroup {
        let entries: Vec<_> =
            (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
        self.maker().create_bind_group(&wgpu::BindGroupDescriptor { label: Some("rachis"), layout, entries: &entries })
    }
}

/// Native backends answer at once. A browser does not, and must not be waited for.
pub(crate) fn answer<T>(question: impl Future<Output = T>) -> Option<T> {
    match pin!(question).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(answer) => Some(answer),
        Poll::Pending => None,
    }
}

/// A 2D texture of one level and one sample, that can be drawn to and sampled.
pub(crate) fn texture_descriptor(
    label: &str,
    [width, height]: [u32; 2],
    format: wgpu::TextureFormat,
) -> wgpu::TextureDescriptor<'_> {
    wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
        texture_binding_view_dimension: None,
    }
}

pub(crate) const TEXTURE_BINDING: wgpu::BindingType = wgpu::BindingType::Texture {
    sample_type: wgpu::TextureSampleType::Float { filterable: true },
    view_dimension: wgpu::TextureViewDimension::D2,
    multisampled: false,
};

/// With its size stated, a shader that reads more is refused when its pipeline is made, not when it is drawn with.
pub(crate) fn uniform_binding(size: usize, has_dynamic_offset: bool) -> wgpu::BindingType {
    let min_binding_size = wgpu::BufferSize::new(size as u64);
    wgpu::BindingType::Buffer { ty: wgpu::BufferBindingType::Uniform, has_dynamic_offset, min_binding_size }
}

/// Begins a pass that starts from one colour and has no depth. A multisampled `view` needs a `resolve_target`.
pub fn clearing_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    resolve_target: Option<&wgpu::TextureView>,
    color: wgpu::Color,
) -> wgpu::RenderPass<'a> {
    let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(color), store: wgpu::StoreOp::Store };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("rachis"),
        color_attachments: &[Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target, ops })],
        ..Default::default()
    })
}
