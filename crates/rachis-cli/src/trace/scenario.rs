//! The steps of a scenario, and what each does.

use rachis::{BonePose, EntrySettings, Instance, MixCurve, PhysicsSupport, Resource};
use serde::Deserialize;
use std::path::PathBuf;

#[derive(Deserialize)]
pub struct Scenario {
    pub skeleton: PathBuf,
    pub atlas: PathBuf,
    pub scale: Option<f32>,
    pub steps: Vec<Step>,
}

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
pub enum Step {
    SetSkin { names: Vec<String> },
    SetAttachment { slot: String, attachment: Option<String> },
    SetupPose { part: Option<Part> },
    SetSkeleton { x: Option<f32>, y: Option<f32>, scale_x: Option<f32>, scale_y: Option<f32>, color: Option<[f32; 4]> },
    SetDefaultMix { duration: f32 },
    SetMix { from: String, to: String, duration: f32 },
    SetTimeScale { time_scale: f32 },
    SetAnimation(Play),
    AddAnimation(Play),
    SetEmptyAnimation { track: usize, mix_duration: f32 },
    AddEmptyAnimation { track: usize, mix_duration: f32, delay: f32 },
    ClearTrack { track: usize },
    PhysicsTranslate { x: f32, y: f32 },
    PhysicsRotate { x: f32, y: f32, degrees: f32 },
    Advance { dt: f32, frames: Option<u32>, edits: Option<Vec<Edit>> },
    Sample,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    All,
    Bones,
    Slots,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Play {
    track: usize,
    animation: String,
    r#loop: bool,
    #[serde(default)]
    delay: f32,
    alpha: Option<f32>,
    time_scale: Option<f32>,
    track_time: Option<f64>,
    mix_duration: Option<f32>,
    #[serde(default, with = "Curve")]
    mix_curve: MixCurve,
    additive: Option<bool>,
    event_threshold: Option<f32>,
    attachment_threshold: Option<f32>,
    draw_order_threshold: Option<f32>,
    alpha_attachment_threshold: Option<f32>,
    hold_previous: Option<bool>,
    reverse: Option<bool>,
    shortest_rotation: Option<bool>,
}

#[derive(Deserialize)]
#[serde(remote = "MixCurve", rename_all = "snake_case")]
enum Curve {
    Linear,
    Smooth,
    SlowFast,
    FastSlow,
    Circle,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Edit {
    bone: String,
    x: Option<f32>,
    y: Option<f32>,
    rotation: Option<f32>,
    scale_x: Option<f32>,
    scale_y: Option<f32>,
}

impl Step {
    pub fn play(&self, resource: &Resource, instance: &mut Instance) -> anyhow::Result<()> {
        let skeleton = instance.skeleton_mut()?;
        match self {
            Self::SetSkin { names } => match &names[..] {
                [] => skeleton.clear_skin(),
                [name] => skeleton.set_skin(name)?,
                names => skeleton.set_skin(&resource.compose_skin("composed", names)?)?,
            },
            Self::SetAttachment { slot, attachment: Some(name) } => skeleton.set_attachment(slot, name)?,
            Self::SetAttachment { slot, attachment: None } => skeleton.hide_slot(slot)?,
            Self::SetupPose { part: None | Some(Part::All) } => skeleton.set_to_setup_pose(),
            Self::SetupPose { part: Some(Part::Bones) } => skeleton.set_bones_to_setup_pose(),
            Self::SetupPose { part: Some(Part::Slots) } => skeleton.set_slots_to_setup_pose(),
            Self::SetSkeleton { x, y, scale_x, scale_y, color } => {
                let (position, scale) = (skeleton.position(), skeleton.scale());
                skeleton.set_position([x.unwrap_or(position.x), y.unwrap_or(position.y)])?;
                skeleton.set_scale([scale_x.unwrap_or(scale.x), scale_y.unwrap_or(scale.y)])?;
                skeleton.set_color(color.unwrap_or(skeleton.color()))?;
            }
            Self::SetDefaultMix { duration } => resource.set_default_mix(*duration)?,
            Self::SetMix { from, to, duration } => resource.set_mix(from, to, *duration)?,
            Self::SetTimeScale { time_scale } => instance.set_state_time_scale(*time_scale)?,
            Self::SetAnimation(play) | Self::AddAnimation(play) => {
                let entry = match self {
                    Self::SetAnimation(_) => instance.set_animation(play.track, &play.animation, play.r#loop)?,
                    _ => instance.add_animation(play.track, &play.animation, play.r#loop, play.delay)?,
                };
                instance.edit_entry(entry, |settings| play.configure(settings))?;
            }
            &Self::SetEmptyAnimation { track, mix_duration } => {
                _ = instance.set_empty_animation(track, mix_duration)?
            }
            &Self::AddEmptyAnimation { track, mix_duration, delay } => {
                _ = instance.add_empty_animation(track, mix_duration, delay)?
            }
            Self::ClearTrack { track } => instance.clear_track(*track)?,
            &Self::PhysicsTranslate { x, y } => physics(instance)?.translate([x, y])?,
            &Self::PhysicsRotate { x, y, degrees } => physics(instance)?.rotate([x, y], degrees)?,
            Self::Advance { dt, frames, edits } => {
                for _ in 0..frames.unwrap_or(1) {
                    instance.advance(*dt)?;
                    instance.apply();
                    for edit in edits.iter().flatten() {
                        instance.skeleton_mut()?.edit_bone(&edit.bone, |pose| edit.apply(pose))?;
                    }
                    instance.solve();
                }
            }
            Self::Sample => {}
        }
        Ok(())
    }
}

fn physics(instance: &mut Instance) -> anyhow::Result<rachis::Physics<'_>> {
    match instance.physics().ok_or(rachis::Error::Unbound)? {
        PhysicsSupport::Supported(physics) => Ok(physics),
        PhysicsSupport::Unsupported { reason } => Err(anyhow::anyhow!(reason)),
    }
}

fn overwrite<T: Copy>(value: &mut T, given: Option<T>) {
    *value = given.unwrap_or(*value);
}

impl Play {
    fn configure(&self, entry: &mut EntrySettings) {
        entry.mix_curve = self.mix_curve;
        overwrite(&mut entry.alpha, self.alpha);
        overwrite(&mut entry.time_scale, self.time_scale);
        overwrite(&mut entry.track_time, self.track_time);
        overwrite(&mut entry.mix_duration, self.mix_duration);
        overwrite(&mut entry.additive, self.additive);
        overwrite(&mut entry.event_threshold, self.event_threshold);
        overwrite(&mut entry.mix_attachment_threshold, self.attachment_threshold);
        overwrite(&mut entry.mix_draw_order_threshold, self.draw_order_threshold);
        overwrite(&mut entry.alpha_attachment_threshold, self.alpha_attachment_threshold);
        overwrite(&mut entry.hold_previous, self.hold_previous);
        overwrite(&mut entry.reverse, self.reverse);
        overwrite(&mut entry.shortest_rotation, self.shortest_rotation);
    }
}

impl Edit {
    fn apply(&self, pose: &mut BonePose) {
        overwrite(&mut pose.x, self.x);
        overwrite(&mut pose.y, self.y);
        overwrite(&mut pose.rotation, self.rotation);
        overwrite(&mut pose.scale_x, self.scale_x);
        overwrite(&mut pose.scale_y, self.scale_y);
    }
}
