//! Transform constraints that drive any property from any other.

use super::bones::Bones;
use super::{Solver, Stage};
use crate::math::{angle, direction, rotation, unwind};
use crate::rig::export::{BonePose, BoneProperty, PropertyLink, TransformData};
use glam::{Affine2, Mat2, Vec2};

pub(super) fn solve(solver: &mut Solver<'_>, stage: &Stage, data: &TransformData) {
    let mixes: [f32; 6] = solver.values(stage);
    if mixes == [0.0; 6] {
        return;
    }
    let bones = &mut solver.bones;
    let (scale, unscale) = (bones.surroundings.scale, bones.surroundings.scale.recip());
    let source = Source::of(bones, data.source as usize, data.local_source);
    let writes = &mut *solver.writes;
    writes.clear();
    for (link, mix) in data.links.iter().map(|link| (link, mixes[link.to as usize])).filter(|&(_, mix)| mix != 0.0) {
        writes.push(Write {
            property: link.to,
            value: map(link, source.read(link.from, &data.offsets), data.clamp),
            mix,
        });
    }
    for bone in stage.bones.iter().map(|&bone| bone as usize) {
        if data.local_target {
            let mut pose = bones.local(bone);
            writes.iter().for_each(|&write| write_local(&mut pose, write, data.additive));
            bones.set_local(bone, &pose);
        } else {
            let mut world = rescale(bones.world(bone), unscale);
            for &write in &*writes {
                write_world(&mut world, write, data.additive);
            }
            bones.set_world(bone, rescale(world, scale));
        }
    }
}

/// What one link gives each bone in this frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct Write {
    property: BoneProperty,
    value: f32,
    mix: f32,
}

#[inline]
fn rescale(world: Affine2, scale: Vec2) -> Affine2 {
    Affine2::from_cols(world.x_axis * scale, world.y_axis * scale, world.translation * scale)
}

/// A bone that properties are read from.
pub(super) enum Source {
    Local(BonePose),
    /// Without the skeleton's scale.
    World(Affine2),
}

impl Source {
    #[inline]
    pub fn of(bones: &mut Bones<'_>, bone: usize, local: bool) -> Self {
        if local {
            Self::Local(bones.local(bone))
        } else {
            Self::World(rescale(bones.world(bone), bones.surroundings.scale.recip()))
        }
    }

    /// `offsets` is indexed by property.
    #[inline]
    pub fn read(&self, property: BoneProperty, offsets: &[f32; 6]) -> f32 {
        let offset = offsets[property as usize];
        let world = match self {
            Self::Local(pose) => return *field(&mut { *pose }, property) + offset,
            Self::World(world) => world,
        };
        let position =
            || world.transform_point2(Vec2::new(offsets[BoneProperty::X as usize], offsets[BoneProperty::Y as usize]));
        match property {
            BoneProperty::Rotate => {
                let degrees = angle(world.x_axis) + if world.matrix2.determinant() > 0.0 { offset } else { -offset };
                if degrees < 0.0 { degrees + 360.0 } else { degrees }
            }
            BoneProperty::X => position().x,
            BoneProperty::Y => position().y,
            BoneProperty::ScaleX => world.x_axis.length() + offset,
            BoneProperty::ScaleY => world.y_axis.length() + offset,
            BoneProperty::ShearY => angle(world.y_axis) - angle(world.x_axis) - 90.0 + offset,
        }
    }
}

#[inline]
fn map(link: &PropertyLink, read: f32, clamp: bool) -> f32 {
    let value = link.to_offset + (read - link.from_offset) * link.scale;
    if clamp { value.max(link.to_offset.min(link.to_max)).min(link.to_offset.max(link.to_max)) } else { value }
}

#[inline]
fn field(pose: &mut BonePose, property: BoneProperty) -> &mut f32 {
    match property {
        BoneProperty::Rotate => &mut pose.rotation,
        BoneProperty::X => &mut pose.x,
        BoneProperty::Y => &mut pose.y,
        BoneProperty::ScaleX => &mut pose.scale_x,
        BoneProperty::ScaleY => &mut pose.scale_y,
        BoneProperty::ShearY => &mut pose.shear_y,
    }
}

fn write_local(pose: &mut BonePose, Write { property, value, mix }: Write, additive: bool) {
    let own = field(pose, property);
    match property {
        BoneProperty::ScaleX | BoneProperty::ScaleY if additive || *own == 0.0 => *own *= 1.0 + (value - 1.0) * mix,
        _ => *own += (value - if additive { 0.0 } else { *own }) * mix,
    }
}

#[inline(always)]
fn write_world(world: &mut Affine2, Write { property, value, mix }: Write, additive: bool) {
    let change = |own: f32| if additive { value } else { value - own };
    let scaled = |axis: Vec2| match if additive { 1.0 } else { axis.length() } {
        0.0 => axis,
        length => axis * (1.0 + (value - length) * mix / length),
    };
    let (x_axis, y_axis) = (world.x_axis, world.y_axis);
    match property {
        BoneProperty::Rotate => {
            world.matrix2 = rotation(direction(unwind(change(angle(x_axis))) * mix)) * world.matrix2
        }
        BoneProperty::X => world.translation.x += change(world.translation.x) * mix,
        BoneProperty::Y => world.translation.y += change(world.translation.y) * mix,
        BoneProperty::ScaleX => world.matrix2 = Mat2::from_cols(scaled(x_axis), y_axis),
        BoneProperty::ScaleY => world.matrix2 = Mat2::from_cols(x_axis, scaled(y_axis)),
        BoneProperty::ShearY => {
            let turn = if additive { value } else { unwind(change(angle(y_axis) - angle(x_axis) - 90.0)) };
            world.matrix2 = Mat2::from_cols(x_axis, direction(turn * mix).rotate(y_axis));
        }
    }
}
