//! Drawing to images, with no window.

use crate::gpu::{Gpu, clearing_pass, texture_descriptor};
use crate::{Camera, ColorSpace, Error, Item, Renderer, Result, Target};
use rachis_raster::{Image, Rgba};
use wgpu::TextureFormat::{Rgba8Unorm, Rgba8UnormSrgb, Rgba16Unorm};

/// What blending into `Rgba16Unorm` takes. A float format would need nothing, but lets additive light pass 1.
const DEEP_COLOR: wgpu::Features =
    wgpu::Features::TEXTURE_FORMAT_16BIT_NORM.union(wgpu::Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES);

/// Opens the best adapter with all its limits, one that can present to `surface` if that is given.
/// It follows wgpu's environment variables, such as `WGPU_BACKEND` and `WGPU_POWER_PREF`.
///
/// # Errors
/// There is no such adapter, or it gives no device.
pub fn request_device(
    instance: &wgpu::Instance,
    surface: Option<&wgpu::Surface>,
) -> Result<(wgpu::Adapter, wgpu::Device, wgpu::Queue)> {
    open(instance, surface, wgpu::Features::empty())
}

/// Also asks for those of some features that the adapter has.
fn open(
    instance: &wgpu::Instance,
    surface: Option<&wgpu::Surface>,
    wanted: wgpu::Features,
) -> Result<(wgpu::Adapter, wgpu::Device, wgpu::Queue)> {
    let power_preference = wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
    let options = wgpu::RequestAdapterOptions { power_preference, compatible_surface: surface, ..Default::default() };
    let missing = |error: &dyn std::fmt::Display| Error::NoAdapter(error.to_string());
    let adapter = pollster::block_on(instance.request_adapter(&options)).map_err(|error| missing(&error))?;
    let (required_features, required_limits) = (adapter.features() & wanted, adapter.limits());
    let descriptor = wgpu::DeviceDescriptor { required_features, required_limits, ..Default::default() };
    let (device, queue) = pollster::block_on(adapter.request_device(&descriptor)).map_err(|error| missing(&error))?;
    Ok((adapter, device, queue))
}

/// A renderer whose frames come back as images, for thumbnails and tests.
#[derive(Debug)]
pub struct Offscreen {
    renderer: Renderer,
}

impl Offscreen {
    /// Opens a device of its own, and draws with one sample a pixel. It blends in 16 bits where the adapter can,
    /// since 8 leave almost nothing of a faint pixel's colour once that is divided by its alpha.
    ///
    /// # Errors
    /// There is no adapter.
    pub fn new(color_space: ColorSpace) -> Result<Self> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let (_, device, queue) = open(&instance, None, DEEP_COLOR)?;
        match Renderer::new(&device, &queue, Target { color_space, ..Target::new(Rgba16Unorm) }) {
            Ok(renderer) => Ok(Self { renderer }),
            Err(_) => Self::with_device(&device, &queue, color_space, 1),
        }
    }

    /// Draws on the caller's device, into 8 bits a channel as a game does.
    ///
    /// # Errors
    /// The device does not offer that many samples a pixel.
    pub fn with_device(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        color_space: ColorSpace,
        samples: u32,
    ) -> Result<Self> {
        let format = if color_space == ColorSpace::Linear { Rgba8UnormSrgb } else { Rgba8Unorm };
        Ok(Self { renderer: Renderer::new(device, queue, Target { format, samples, depth: None, color_space })? })
    }

    /// The renderer inside.
    pub fn renderer(&mut self) -> &mut Renderer {
        &mut self.renderer
    }

    /// Draws items over a background and waits for the picture, which is as large as the camera's viewport.
    ///
    /// # Errors
    /// As for [`Renderer::prepare`], or the device cannot make a picture of that size.
    pub fn draw<'a>(
        &mut self,
        camera: &Camera,
        background: Rgba,
        items: impl IntoIterator<Item = Item<'a>>,
    ) -> Result<Image> {
        self.renderer.gpu.check_size("the picture", camera.size)?;
        self.renderer.prepare(camera, items)?;
        let gpu = &self.renderer.gpu;
        let picture = gpu.checked("the picture", || self.render(camera.size, background))?;
        read_back(gpu, &picture)
    }

    fn render(&self, size: [u32; 2], background: Rgba) -> wgpu::Texture {
        let gpu = &self.renderer.gpu;
        let mut descriptor = texture_descriptor("picture", size, gpu.target.format);
        let multisampled = wgpu::TextureDescriptor { sample_count: gpu.target.samples, ..descriptor.clone() };
        descriptor.usage |= wgpu::TextureUsages::COPY_SRC;
        let picture = gpu.maker().create_texture(&descriptor);
        let view = picture.create_view(&Default::default());
        let (view, resolved) = match gpu.target.samples {
            1 => (view, None),
            _ => (gpu.maker().create_texture(&multisampled).create_view(&Default::default()), Some(view)),
        };
        let mut encoder = gpu.encoder();
        self.renderer.render(&mut clearing_pass(
            &mut encoder,
            &view,
            resolved.as_ref(),
            gpu.target.clear_color(background),
        ));
        gpu.queue.submit([encoder.finish()]);
        picture
    }
}

fn read_back(gpu: &Gpu, picture: &wgpu::Texture) -> Result<Image> {
    let pixel_bytes = if picture.format() == Rgba16Unorm { 8 } else { 4 };
    let row_bytes = (pixel_bytes * picture.width()).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let usage = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
    let buffer = gpu.buffer("picture", u64::from(row_bytes) * u64::from(picture.height()), usage)?;
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes), ..Default::default() };
    let (mut encoder, destination) = (gpu.encoder(), wgpu::TexelCopyBufferInfo { buffer: &buffer, layout });
    encoder.copy_texture_to_buffer(picture.as_image_copy(), destination, picture.size());
    let (sender, mapped) = std::sync::mpsc::channel();
    encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., move |result| drop(sender.send(result)));
    gpu.checked("the picture", || gpu.queue.submit([encoder.finish()]))?;
    gpu.poll(wgpu::PollType::wait_indefinitely())?;
    // Another thread that polls the device may be the one that runs the callback.
    mapped.recv().ok().and_then(Result::ok).ok_or(Error::DeviceLost)?;
    let bytes = buffer.get_mapped_range(..).map_err(|_| Error::DeviceLost)?;
    let pixel = |x, y| &bytes[y as usize * row_bytes as usize + (x * pixel_bytes) as usize..][..pixel_bytes as usize];
    Ok(Image::from_fn([picture.width(), picture.height()], |x, y| straight(pixel(x, y), gpu.target)))
}

/// Divides a pixel of the target by its alpha, in the space that it was multiplied in.
fn straight(pixel: &[u8], target: Target) -> Rgba {
    let [red, green, blue, alpha] = std::array::from_fn(|channel| match target.format {
        Rgba16Unorm => f32::from(u16::from_le_bytes([pixel[2 * channel], pixel[2 * channel + 1]])) / 65535.0,
        Rgba8UnormSrgb if channel < 3 => fast_srgb8::srgb8_to_f32(pixel[channel]),
        _ => f32::from(pixel[channel]) / 255.0,
    });
    let to_byte = |value: f32| (value * 255.0 + 0.5) as u8;
    let encode = if target.color_space == ColorSpace::Linear { fast_srgb8::f32_to_srgb8 } else { to_byte };
    match to_byte(alpha) {
        0 => [0; 4],
        byte => [encode(red / alpha), encode(green / alpha), encode(blue / alpha), byte],
    }
}
