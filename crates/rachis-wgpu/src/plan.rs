//! Draw calls, worked out ahead of the pass that they are recorded into.

use crate::streams::Streams;
use rachis::Marker;
use std::ops::Range;

/// All that a draw call binds.
#[derive(Clone, PartialEq)]
pub(crate) struct Bindings {
    pub pipeline: wgpu::RenderPipeline,
    /// The offset of a camera's or an effect's uniforms.
    pub uniforms: u32,
    /// A page, or an item's layers.
    pub textures: wgpu::BindGroup,
    pub material: Option<wgpu::BindGroup>,
}

enum Step {
    Triangles(Bindings, Range<u32>),
    /// A rectangle that the vertex shader makes up.
    Rectangle(Bindings),
    /// A marker of the item at this position in the frame.
    Marker(usize, Marker),
}

/// The steps of one pass.
#[derive(Default)]
pub(crate) struct Plan(Vec<Step>);

impl Plan {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Extends the last draw call if it can.
    pub fn triangles(&mut self, bindings: Bindings, indices: Range<u32>) {
        match self.0.last_mut() {
            Some(Step::Triangles(last, run)) if *last == bindings && run.end == indices.start => run.end = indices.end,
            _ => self.0.push(Step::Triangles(bindings, indices)),
        }
    }

    pub fn rectangle(&mut self, bindings: Bindings) {
        self.0.push(Step::Rectangle(bindings));
    }

    pub fn marker(&mut self, item: usize, marker: Marker) {
        self.0.push(Step::Marker(item, marker));
    }

    pub fn draw_calls(&self) -> usize {
        self.0.iter().filter(|step| !matches!(step, Step::Marker(..))).count()
    }

    pub fn record<'pass>(
        &self,
        pass: &mut wgpu::RenderPass<'pass>,
        streams: &Streams,
        mut at_marker: impl FnMut(&mut wgpu::RenderPass<'pass>, usize, &Marker),
    ) {
        // None at the start and after a marker, when the pass may have anything bound.
        let mut bound = None;
        for step in &self.0 {
            match step {
                Step::Triangles(bindings, indices) => {
                    bindings.set(pass, streams, bound.replace(bindings));
                    pass.draw_indexed(indices.clone(), 0, 0..1);
                }
                Step::Rectangle(bindings) => {
                    bindings.set(pass, streams, bound.replace(bindings));
                    pass.draw(0..6, 0..1);
                }
                Step::Marker(item, marker) => {
                    at_marker(pass, *item, marker);
                    bound = None;
                }
            }
        }
    }
}

impl Bindings {
    /// wgpu itself skips a pipeline or a bind group that is set already, unless that has a dynamic offset.
    fn set(&self, pass: &mut wgpu::RenderPass, streams: &Streams, bound: Option<&Self>) {
        if bound.is_none() {
            streams.set_buffers(pass);
        }
        if bound.is_none_or(|bound| bound.uniforms != self.uniforms) {
            streams.set_uniforms(pass, self.uniforms);
        }
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(1, &self.textures, &[]);
        if let Some(material) = &self.material {
            pass.set_bind_group(2, material, &[]);
        }
    }
}
