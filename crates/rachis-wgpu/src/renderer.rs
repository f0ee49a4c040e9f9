//! Turns a frame's items into uploads and draw calls.

use crate::footprint::Footprint;
use crate::gpu::Gpu;
use crate::item::Mesh;
use crate::layers::Layers;
use crate::pages::Pages;
use crate::plan::{Bindings, Plan};
use crate::programs::{Programs, Usage};
use crate::streams::Streams;
use crate::{Camera, Item, Result, Target};
use rachis::{Batch, Geometry, Marker, Material, Resource};

/// Draws items into the caller's render passes.
///
/// It holds only copies, which it frees in the first frame after their textures or materials have gone. When the
/// device is lost, make a new renderer and draw the same items.
pub struct Renderer {
    pub(crate) gpu: Gpu,
    streams: Streams,
    paints: Paints,
    /// Made when the first outline or fade is drawn.
    layers: Option<Layers>,
    plan: Plan,
    scratch: Geometry,
    stats: Stats,
}

/// What the last [`Renderer::prepare`] did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The draw calls that [`Renderer::render`] records.
    pub draw_calls: usize,
    /// The items of which nothing shows.
    pub culled: usize,
    /// The vertices of the other items.
    pub vertices: u32,
    /// The bytes of vertices, indices, cameras and effects that differed from the frame before.
    pub uploaded_bytes: u64,
    /// The buffers, textures, samplers, bind groups, layouts, shaders and pipelines made.
    pub objects_created: u32,
    /// The pages held on the GPU.
    pub pages: usize,
    /// The custom materials held on the GPU.
    pub materials: usize,
    /// The sets of textures held for outlines and fades.
    pub layers: usize,
}

/// What batches are drawn with.
struct Paints {
    pages: Pages,
    programs: Programs,
}

/// The offset of the frame's camera, which is the first block of uniforms.
const CAMERA: u32 = 0;

impl Renderer {
    /// A renderer for passes with the given attachments. It needs no optional features of the device.
    ///
    /// # Errors
    /// The target's format does not suit its colour space, or the device cannot blend into such a target.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, target: Target) -> Result<Self> {
        target.check()?;
        let gpu = Gpu::new(device, queue, target);
        let (streams, pages) = (Streams::new(&gpu)?, Pages::new(&gpu));
        let programs = Programs::new(&gpu, [streams.uniform_layout.clone(), pages.layout.clone()])?;
        let (paints, plan, scratch, stats) =
            (Paints { pages, programs }, Plan::default(), Geometry::default(), Stats::default());
        Ok(Self { gpu, streams, paints, layers: None, plan, scratch, stats })
    }

    /// Uploads all of a resource's pages now, where otherwise each is uploaded when it is first drawn.
    ///
    /// # Errors
    /// A page is premultiplied, has no image, is not sRGB or is too large for the device.
    pub fn upload(&mut self, resource: &Resource) -> Result<()> {
        resource.textures().iter().try_for_each(|texture| self.paints.pages.get(&self.gpu, texture).map(drop))
    }

    /// Compiles a material now, where otherwise it is compiled when it is first drawn.
    ///
    /// # Errors
    /// Its shader does not compile, or reads more uniforms than the material has.
    pub fn compile(&mut self, material: &Material) -> Result<()> {
        self.paints.programs.get(&self.gpu, material, Usage::default()).map(drop)
    }

    /// Readies a frame of items, back to front, and submits its uploads and layers to the queue.
    ///
    /// This replaces the frame before, so submit the passes that rendered that one first.
    ///
    /// # Errors
    /// As for [`upload`](Self::upload) and [`compile`](Self::compile), or the device is lost. The frame is then empty.
    pub fn prepare<'a>(&mut self, camera: &Camera, items: impl IntoIterator<Item = Item<'a>>) -> Result<()> {
        self.begin();
        let result = self.add_all(camera, &mut items.into_iter()).and_then(|()| self.submit());
        if result.is_err() {
            self.plan.clear();
        }
        self.end();
        result
    }

    /// Records the prepared frame. It leaves its own pipeline, buffers and bind groups set.
    pub fn render(&self, pass: &mut wgpu::RenderPass) {
        self.render_with(pass, |_, _, _| {});
    }

    /// The same, and calls `at_marker` after each slot marked with [`rachis::Instance::set_marker`], with the item's
    /// position in the frame. The marker's transform leaves out the item's. The callback may draw
    /// anything. It is called for culled items too; for a faded item,
    /// it is called after all slots.
    pub fn render_with<'pass>(
        &self,
        pass: &mut wgpu::RenderPass<'pass>,
        at_marker: impl FnMut(&mut wgpu::RenderPass<'pass>, usize, &Marker),
    ) {
        self.plan.record(pass, &self.streams, at_marker);
    }

    /// The figures of the last frame.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    fn begin(&mut self) {
        self.stats = Stats::default();
        self.gpu.created.set(0);
        self.plan.clear();
        self.streams.rewind();
        self.layers.iter_mut().for_each(Layers::rewind);
        self.paints.pages.collect();
        self.paints.programs.collect();
    }

    fn add_all(&mut self, camera: &Camera, items: &mut dyn Iterator<Item = Item>) -> Result<()> {
        if camera.size.contains(&0) {
            return Ok(());
        }
        self.gpu.check_size("the camera's viewport", camera.size)?;
        self.streams.push_uniforms(&camera.clip_from_world);
        let pixel_from_world = camera.pixel_from_clip() * camera.clip_from_world;
        let mut scratch = std::mem::take(&mut self.scratch);
        for (position, item) in items.enumerate() {
            let mesh = item.art.mesh(&mut scratch);
            let footprint = mesh.bounds.and_then(|bounds| Footprint::of(&item, bounds, &pixel_from_world, camera));
            let mut markers = mesh.markers;
            match footprint {
                Some(footprint) => self.add(camera, (position, &item), &mesh, &footprint, &mut markers)?,
                None => self.stats.culled += 1,
            }
            markers.iter().for_each(|&marker| self.plan.marker(position, marker));
        }
        // Only a second clearing lets go of the last instance's textures and materials.
        scratch.clear();
        scratch.clear();
        self.scratch = scratch;
        Ok(())
    }

    /// Takes from `markers` those that it puts between batches.
    fn add(
        &mut self,
        camera: &Camera,
        (position, item): (usize, &Item),
        mesh: &Mesh,
        footprint: &Footprint,
        markers: &mut &[Marker],
    ) -> Result<()> {
        let Self { gpu, streams, paints, plan, .. } = self;
        let first_index = streams.push_mesh(mesh, &item.transform);
        let indices = |batch: &Batch| first_index + batch.indices.start..first_index + batch.indices.end;
        if let Some((effect, layer_from_world)) = footprint.effect(gpu, item, camera) {
            let layers = match &mut self.layers {
                Some(layers) => layers,
                none => none.insert(Layers::new(gpu, streams)?),
            };
            let layer = layers.add(gpu, streams, effect, plan)?;
            let layer_camera = streams.push_uniforms(&layer_from_world);
            for batch in mesh.batches {
                layer.plan.triangles(paints.bindings(gpu, mesh, batch, layer_camera)?, indices(batch));
            }
        }
        for (drawn, batch) in mesh.batches.iter().enumerate().filter(|_| item.opacity >= 1.0) {
            while let Some((&marker, later)) = markers.split_first().filter(|(next, _)| next.batches_before <= drawn) {
                plan.marker(position, marker);
                *markers = later;
            }
            plan.triangles(paints.bindings(gpu, mesh, batch, CAMERA)?, indices(batch));
        }
        Ok(())
    }

    fn submit(&mut self) -> Result<()> {
        let mut encoder = self.gpu.encoder();
        self.stats.uploaded_bytes = self.streams.upload(&self.gpu, &mut encoder)?;
        self.layers.iter().for_each(|layers| layers.record(&mut encoder, &self.streams));
        self.gpu.checked("the frame", || self.gpu.queue.submit([encoder.finish()])).map(drop)
    }

    fn end(&mut self) {
        self.stats = Stats {
            draw_calls: self.plan.draw_calls(),
            vertices: self.streams.vertex_count(),
            objects_created: self.gpu.created.get(),
            pages: self.paints.pages.count(),
            materials: self.paints.programs.material_count(),
            layers: self.layers.as_ref().map_or(0, Layers::count),
            ..self.stats
        };
    }
}

impl Paints {
    /// Any camera but the frame's is a layer's.
    fn bindings(&mut self, gpu: &Gpu, mesh: &Mesh, batch: &Batch, camera: u32) -> Result<Bindings> {
        let page = self.pages.get(gpu, &batch.texture)?;
        let usage = Usage { blend: batch.blend, in_layer: camera != CAMERA, encode_page: page.needs_encoding };
        let (pipeline, material) = self.programs.get(gpu, &batch.material, usage)?;
        let textures = if mesh.mipmaps { &page.group } else { &page.base_level }.clone();
        Ok(Bindings { pipeline: pipeline.clone(), uniforms: camera, textures, material: material.cloned() })
    }
}

impl std::fmt::Debug for Renderer {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Renderer").field("target", &self.gpu.target).finish_non_exhaustive()
    }
}
