//! Draws characters in Bevy's transparent phases, from one vertex buffer and one index buffer.
//!
//! A character is cut into layers at the slots that hold entities. Each layer is a phase item, which Bevy sorts among
//! its own. Neighbouring layers then share draw calls wherever their page, material and blend mode match.

mod batch;
mod binder;
mod draw;
mod extract;
mod frame;
mod material;
mod outline;
mod pages;
mod phase;
mod pipeline;
mod triangles;
#[cfg(feature = "ui")]
mod ui;

pub use batch::SpineDrawCalls;
pub use material::{SpineMaterial, SpineMaterialPlugin, material};

use bevy::asset::embedded_asset;
use bevy::core_pipeline::core_2d::Transparent2d;
use bevy::core_pipeline::core_3d::Transparent3d;
use bevy::prelude::*;
use bevy::render::render_phase::{DrawFunctions, sort_phase_system};
use bevy::render::render_resource::SpecializedRenderPipelines;
use bevy::render::{GpuResourceAppExt, Render, RenderApp, RenderSystems};
use bevy::shader::load_shader_library;

/// Making a frame's draw calls.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Step {
    Start,
    Batch,
    Upload,
}

/// An app without a renderer, such as a server, is left as it is.
pub(crate) fn finish(app: &mut App) {
    if app.get_sub_app(RenderApp).is_none() {
        return;
    }
    load_shader_library!(app, "rachis.wgsl");
    embedded_asset!(app, "default.wgsl");
    outline::embed_shaders(app);

    let draw_calls = app.world().resource::<SpineDrawCalls>().clone();
    let upload = (outline::lay_out, triangles::upload, frame::release, outline::draw_mask, batch::count);
    let render_app = app.sub_app_mut(RenderApp);
    render_app
        .insert_resource(draw_calls)
        .init_resource::<pipeline::SpinePipeline>()
        .init_gpu_resource::<SpecializedRenderPipelines<pipeline::SpinePipeline>>()
        .init_resource::<frame::Frame>()
        .init_gpu_resource::<batch::Batches>()
        .init_gpu_resource::<triangles::Triangles>()
        .init_gpu_resource::<outline::Outlines>()
        .init_gpu_resource::<outline::MaskPipeline>()
        .init_gpu_resource::<pages::Pages>()
        .init_gpu_resource::<material::Materials>()
        .configure_sets(
            Render,
            (Step::Start, Step::Batch, Step::Upload).chain().in_set(RenderSystems::PrepareBindGroups),
        )
        .add_systems(ExtractSchedule, extract::extract_spines)
        .add_systems(Render, (batch::start.in_set(Step::Start), upload.chain().in_set(Step::Upload)));
    draw_in::<Transparent2d>(render_app);
    draw_in::<Transparent3d>(render_app);
    #[cfg(feature = "ui")]
    ui::build(render_app);
}

fn draw_in<P: phase::WorldPhase>(render_app: &mut SubApp) {
    render_app.world().resource::<DrawFunctions<P>>().write().add(draw::DrawSpines);
    render_app.add_systems(
        Render,
        (
            phase::queue_layers::<P>.in_set(RenderSystems::Queue),
            phase::seat_guests::<P>.in_set(RenderSystems::PhaseSort).after(sort_phase_system::<P>),
            batch::batch_phase::<P>.in_set(Step::Batch),
        ),
    );
}
