//! The window, its surface and its events.

use super::app::App;
use super::canvas::PICTURE;
use super::painter::Painter;
use super::stage::Stage;
use anyhow::{Context, Result, anyhow, bail};
use egui::ViewportId;
use rachis_wgpu::wgpu::{self, CurrentSurfaceTexture, TextureFormat};
use std::sync::Arc;
use std::time::{Duration, Instant};
use winit::application::ApplicationHandler;
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

/// Keeps a hidden window, or a display that does not pace its frames, from taking a whole core.
const SHORTEST_FRAME: Duration = Duration::from_millis(7);

/// Shows the app until its window is closed.
pub fn run(app: App) -> Result<()> {
    let events = EventLoop::new().map_err(|error| {
        // winit's own words start with a place in its source.
        let cause = error.to_string();
        let cause = cause.rsplit_once(": ").map_or(&*cause, |(_, cause)| cause);
        anyhow!("there is no display to open a window on ({cause}); `rachis render` draws without one")
    })?;
    let mut handler = Handler { app, screen: None, outcome: Ok(()) };
    events.run_app(&mut handler)?;
    handler.outcome
}

struct Handler {
    app: App,
    screen: Option<Screen>,
    outcome: Result<()>,
}

struct Screen {
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    configuration: wgpu::SurfaceConfiguration,
    device: wgpu::Device,
    queue: wgpu::Queue,
    input: egui_winit::State,
    painter: Painter,
    stage: Stage,
}

impl Handler {
    fn exit_on_error(&mut self, events: &ActiveEventLoop, result: Result<()>) {
        if result.is_err() {
            self.outcome = result;
            events.exit();
        }
    }
}

impl ApplicationHandler for Handler {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let opened = Screen::open(events).map(|screen| self.screen = Some(screen));
        self.exit_on_error(events, opened.context("cannot open the viewer"));
    }

    fn new_events(&mut self, _: &ActiveEventLoop, cause: StartCause) {
        if let (StartCause::ResumeTimeReached { .. }, Some(screen)) = (cause, &self.screen) {
            screen.window.request_redraw();
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(screen) = &mut self.screen else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::RedrawRequested if !events.exiting() => {
                let start = Instant::now();
                let wait = |pause: Duration| events.set_control_flow(ControlFlow::WaitUntil(start + pause));
                let drawn = screen.draw(&mut self.app).map(|pause| wait(pause.max(SHORTEST_FRAME)));
                self.exit_on_error(events, drawn);
            }
            _ if screen.input.on_window_event(&screen.window, &event).repaint => screen.window.request_redraw(),
            _ => {}
        }
    }

    /// The surface must go while its display is still open.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.screen = None;
    }
}

impl Screen {
    fn open(events: &ActiveEventLoop) -> Result<Self> {
        let size = winit::dpi::LogicalSize::new(1100, 720);
        let window =
            Arc::new(events.create_window(Window::default_attributes().with_title("rachis").with_inner_size(size))?);
        let display = Box::new(events.owned_display_handle());
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(display));
        let surface = instance.create_surface(window.clone()).context("no GPU adapter can draw to a window")?;
        let (adapter, device, queue) = rachis_wgpu::request_device(&instance, Some(&surface))?;
        let plain = |format: &TextureFormat| matches!(format, TextureFormat::Bgra8Unorm | TextureFormat::Rgba8Unorm);
        let format = surface.get_capabilities(&adapter).formats.into_iter().find(plain);
        let (format, defaults) =
            format.zip(surface.get_default_config(&adapter, 0, 0)).context("the window takes no 8-bit colour")?;
        let (context, scale) = (egui::Context::default(), Some(window.scale_factor() as f32));
        context.set_theme(egui::Theme::Dark);
        let longest_side = Some(device.limits().max_texture_dimension_2d as usize);
        Ok(Self {
            input: egui_winit::State::new(context, ViewportId::ROOT, &window, scale, None, longest_side),
            configuration: wgpu::SurfaceConfiguration {
                format,
                present_mode: wgpu::PresentMode::AutoVsync,
                ..defaults
            },
            painter: Painter::new(&device, &queue, format),
            stage: Stage::new(&device, &queue),
            window,
            surface,
            device,
            queue,
        })
    }

    /// Runs a frame of the app, and returns how long it can wait for the next.
    fn draw(&mut self, app: &mut App) -> Result<Duration> {
        let Some(frame) = self.next_frame()? else { return Ok(Duration::from_millis(50)) };
        let context = self.input.egui_ctx().clone();
        let mut output = context.run_ui(self.input.take_egui_input(&self.window), |ui| app.show(ui));
        self.input.handle_platform_output(&self.window, output.platform_output);
        let staged = app.scene().map_or(Ok(()), |scene| self.stage.draw(scene));
        app.report(staged);
        self.painter.set_image(PICTURE, self.stage.picture());
        for (id, deltas) in output.textures_delta.set.drain() {
            deltas.iter().for_each(|delta| self.painter.update_image(id, delta));
        }
        let primitives = context.tessellate(output.shapes, output.pixels_per_point);
        self.painter.paint(&frame.texture, primitives, output.pixels_per_point);
        output.textures_delta.free.drain().for_each(|id| self.painter.free_image(id));
        self.window.pre_present_notify();
        self.queue.present(frame);
        Ok(output.viewport_output[&ViewportId::ROOT].repaint_delay.min(Duration::from_secs(1)))
    }

    /// None while the window cannot be drawn to.
    fn next_frame(&mut self) -> Result<Option<wgpu::SurfaceTexture>> {
        let (size, limit) = (self.window.inner_size(), self.device.limits().max_texture_dimension_2d);
        let (width, height) = (size.width.clamp(1, limit), size.height.clamp(1, limit));
        if (width, height) != (self.configuration.width, self.configuration.height) {
            (self.configuration.width, self.configuration.height) = (width, height);
            self.surface.configure(&self.device, &self.configuration);
        }
        match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(frame) | CurrentSurfaceTexture::Suboptimal(frame) => return Ok(Some(frame)),
            CurrentSurfaceTexture::Outdated => self.surface.configure(&self.device, &self.configuration),
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => {}
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => bail!("the window's surface was lost"),
        }
        Ok(None)
    }
}
