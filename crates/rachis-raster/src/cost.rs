//! What a skeleton asks of a renderer, found by playing it.

use rachis::{AttachmentKind, Geometry, Instance, Resource};
use serde::Serialize;

/// Frames looked at per second of an animation.
const FRAME_RATE: f32 = 30.0;
/// The most frames looked at in one animation.
const MAX_FRAMES: f32 = 60.0;

/// The size of a frame, or the most of each figure in several frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Cost {
    /// Draw calls.
    pub batches: usize,
    /// Vertices, after clipping.
    pub vertices: usize,
    /// Triangles, after clipping.
    pub triangles: usize,
    /// Vertices of the clipping polygons in use.
    pub clip_vertices: usize,
}

/// The costs of a whole skeleton.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Costs {
    /// The setup pose with no skin.
    pub setup: Cost,
    /// The setup pose under each skin, in the export's order.
    pub skins: Vec<Cost>,
    /// Each animation, in the export's order, under the skin that has the most vertices.
    pub animations: Vec<Cost>,
}

impl Cost {
    fn of_frame(instance: &Instance, geometry: &mut Geometry) -> rachis::Result<Self> {
        instance.draw(geometry);
        let shown =
            instance.skeleton()?.slots().filter(|slot| slot.bone().is_active()).filter_map(|slot| slot.attachment());
        let clips = shown.filter(|attachment| attachment.kind() == AttachmentKind::Clipping);
        Ok(Self {
            batches: geometry.batches().len(),
            vertices: geometry.positions().len(),
            triangles: geometry.indices().len() / 3,
            clip_vertices: clips.filter_map(|clip| clip.data().shape.vertices()).map(|polygon| polygon.count()).sum(),
        })
    }

    fn max(self, other: Self) -> Self {
        Self {
            batches: self.batches.max(other.batches),
            vertices: self.vertices.max(other.vertices),
            triangles: self.triangles.max(other.triangles),
            clip_vertices: self.clip_vertices.max(other.clip_vertices),
        }
    }
}

impl Costs {
    /// Wears every skin, and plays every animation from end to end in at most 60 steps.
    ///
    /// # Errors
    /// The runtime refuses to play one of them.
    pub fn measure(resource: &Resource) -> rachis::Result<Self> {
        let geometry = &mut Geometry::default();
        let mut fullest = resource.instantiate();
        let setup = Cost::of_frame(&fullest, geometry)?;
        let (mut skins, mut most) = (Vec::new(), (setup.vertices, 0));
        for (name, data) in resource.skin_names().zip(&resource.export().skins) {
            let mut dressed = resource.instantiate();
            dressed.skeleton_mut()?.set_skin(name)?;
            dressed.update(0.0)?;
            let cost = Cost::of_frame(&dressed, geometry)?;
            // Counting attachments as well favours a skin that only animations show.
            let fullness = (cost.vertices, if name == "default" { 0 } else { data.attachments.len() });
            if fullness > most {
                (fullest, most) = (dressed, fullness);
            }
            skins.push(cost);
        }
        let animations = resource.animations().map(|animation| Self::play(fullest.clone(), animation, geometry));
        Ok(Self { setup, skins, animations: animations.collect::<Result<_, _>>()? })
    }

    fn play(mut instance: Instance, animation: rachis::Animation, geometry: &mut Geometry) -> rachis::Result<Cost> {
        let steps = (animation.duration * FRAME_RATE).ceil().clamp(1.0, MAX_FRAMES);
        instance.set_animation(0, animation.id, false)?;
        (0..=steps as u32).try_fold(Cost::default(), |peak, step| {
            instance.update(if step == 0 { 0.0 } else { animation.duration / steps })?;
            Ok(peak.max(Cost::of_frame(&instance, geometry)?))
        })
    }

    /// The most of each figure anywhere.
    pub fn peak(&self) -> Cost {
        self.skins.iter().chain(&self.animations).copied().fold(self.setup, Cost::max)
    }
}
