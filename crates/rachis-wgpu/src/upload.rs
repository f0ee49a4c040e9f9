//! Buffers that upload only what differs from the frame before, through staging memory that is reused.

use crate::gpu::Gpu;
use crate::{Error, Result};
use bytemuck::Pod;
use std::ops::Range;
use std::sync::mpsc::{Receiver, Sender, channel};
use wgpu::BufferUsages;

/// The bytes compared at a time, and the widest gap between two changes that one copy spans.
const BLOCK: usize = 4096;

/// A GPU buffer that is written from its start every frame, in multiples of 4 bytes.
pub(crate) struct Stream {
    label: &'static str,
    usage: BufferUsages,
    /// What the buffer holds once `changed` has been uploaded. It outlasts `length`, for later frames to match.
    mirror: Vec<u8>,
    length: usize,
    changed: Vec<Range<usize>>,
    pub buffer: wgpu::Buffer,
}

impl Stream {
    pub fn new(gpu: &Gpu, label: &'static str, usage: BufferUsages) -> Result<Self> {
        let usage = usage | BufferUsages::COPY_DST;
        let buffer = gpu.buffer(label, BLOCK as u64, usage)?;
        Ok(Self { label, usage, mirror: Vec::new(), length: 0, changed: Vec::new(), buffer })
    }

    pub fn rewind(&mut self) {
        self.length = 0;
    }

    /// The bytes written in this frame.
    pub fn length(&self) -> usize {
        self.length
    }

    pub fn push<T: Pod>(&mut self, values: &[T]) {
        for block in bytemuck::cast_slice::<T, u8>(values).chunks(BLOCK) {
            let place = self.length..self.length + block.len();
            self.length = place.end;
            if self.mirror.get(place.clone()) == Some(block) {
                continue;
            }
            self.mirror.resize(self.mirror.len().max(place.end), 0);
            self.mirror[place.clone()].copy_from_slice(block);
            match self.changed.last_mut() {
                Some(last) if (last.end..last.end + BLOCK).contains(&place.start) => last.end = place.end,
                _ => self.changed.push(place),
            }
        }
    }

    /// Replaces the buffer if it is too small, and returns the bytes that wait for upload.
    fn reserve(&mut self, gpu: &Gpu) -> Result<usize> {
        let needed = self.mirror.len() as u64;
        if needed > self.buffer.size() {
            // Forgotten first, so that one frame that is too large does not fail the frames after it.
            let (mirror, whole) = (std::mem::take(&mut self.mirror), 0..needed as usize);
            self.changed.clear();
            self.buffer = gpu.buffer(self.label, with_headroom(gpu, needed), self.usage)?;
            self.mirror = mirror;
            self.changed.push(whole);
        }
        Ok(self.changed.iter().map(Range::len).sum())
    }
}

/// Room to grow, where the device allows it.
fn with_headroom(gpu: &Gpu, size: u64) -> u64 {
    size.next_power_of_two().min(gpu.limits.max_buffer_size).max(size)
}

/// Staging buffers, which come back mapped once the GPU has copied from them.
///
/// `Queue::write_buffer` would make a new one for each call, and wgpu's staging belt panics on a lost device.
pub(crate) struct Staging {
    finished: Sender<wgpu::Buffer>,
    free: Receiver<wgpu::Buffer>,
}

impl Staging {
    pub fn new() -> Self {
        let (finished, free) = channel();
        Self { finished, free }
    }

    /// Records the copies of all that has changed in some streams, and returns their size in bytes.
    pub fn upload(&self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, streams: &mut [&mut Stream]) -> Result<u64> {
        let total = streams.iter_mut().map(|stream| stream.reserve(gpu)).sum::<Result<usize>>()? as u64;
        if total == 0 {
            return Ok(0);
        }
        let (staging, mut offset) = (self.take(gpu, total)?, 0);
        let mut mapped = staging.get_mapped_range_mut(..total).map_err(|_| Error::DeviceLost)?;
        for stream in streams {
            for place in stream.changed.drain(..) {
                let (start, length) = (place.start as u64, place.len());
                mapped.slice(offset..offset + length).copy_from_slice(&stream.mirror[place]);
                encoder.copy_buffer_to_buffer(&staging, offset as u64, &stream.buffer, start, length as u64);
                offset += length;
            }
        }
        drop(mapped);
        staging.unmap();
        let (finished, returning) = (self.finished.clone(), staging.clone());
        encoder.map_buffer_on_submit(&staging, wgpu::MapMode::Write, .., move |mapped| {
            // Sending fails only when the renderer has gone, and then the buffer should go too.
            drop(mapped.map(|()| finished.send(returning)));
        });
        Ok(total)
    }

    /// Free buffers that are too small are dropped, so the pool settles at one for each frame in flight.
    fn take(&self, gpu: &Gpu, size: u64) -> Result<wgpu::Buffer> {
        gpu.poll(wgpu::PollType::Poll)?;
        match self.free.try_iter().find(|buffer| buffer.size() >= size) {
            Some(buffer) => Ok(buffer),
            None => gpu.buffer("staging", with_headroom(gpu, size), BufferUsages::MAP_WRITE | BufferUsages::COPY_SRC),
        }
    }
}
