//! Where each keyable number lies in a pose's one flat array.
//!
//! Bones come first, in blocks of eight with one row per channel, so that a block's matrices are computed together.
//! Then each slot has a row for its colours, and each constraint a row for its values.

use super::export::{BonePose, ConstraintKind, Export, Inherit, Property};
use crate::math::Lanes;

/// The rows of a block of bones.
#[derive(Clone, Copy)]
pub(crate) enum Channel {
    X,
    Y,
    Rotation,
    ScaleX,
    ScaleY,
    ShearX,
    ShearY,
    Inherit,
}

/// The first row of each part of a pose.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub slots: usize,
    pub constraints: usize,
    pub rows: usize,
}

impl Layout {
    pub fn of(export: &Export) -> Self {
        let slots = export.bones.len().next_multiple_of(8);
        let constraints = slots + export.slots.len();
        Self { slots, constraints, rows: constraints + export.constraints.len() }
    }

    /// The position of one of a bone's numbers in the flattened rows.
    pub fn bone_value(bone: usize, channel: Channel) -> usize {
        bone / 8 * 64 + channel as usize * 8 + bone % 8
    }

    /// The first channel that a property keys, if it is a bone's.
    pub fn bone_channel(property: Property) -> Option<Channel> {
        Some(match property {
            Property::Rotate => Channel::Rotation,
            Property::Translate | Property::TranslateX => Channel::X,
            Property::TranslateY => Channel::Y,
            Property::Scale | Property::ScaleX => Channel::ScaleX,
            Property::ScaleY => Channel::ScaleY,
            Property::Shear | Property::ShearX => Channel::ShearX,
            Property::ShearY => Channel::ShearY,
            Property::Inherit => Channel::Inherit,
            _ => return None,
        })
    }

    pub fn setup_values(self, export: &Export) -> Vec<Lanes> {
        let mut values = vec![[0.0; 8]; self.rows];
        for (index, bone) in export.bones.iter().enumerate() {
            write_bone(&mut values, index, &bone.setup);
        }
        for (row, slot) in values[self.slots..].iter_mut().zip(&export.slots) {
            row[..4].copy_from_slice(&slot.color);
            if let Some([red, green, blue]) = slot.dark {
                row[4..].copy_from_slice(&[red, green, blue, 1.0]);
            }
        }
        for (row, constraint) in values[self.constraints..].iter_mut().zip(&export.constraints) {
            match &constraint.kind {
                ConstraintKind::Ik(data) => write_row(row, data.setup),
                ConstraintKind::Transform(data) => write_row(row, data.setup),
                ConstraintKind::Path(data) => write_row(row, data.setup),
                ConstraintKind::Physics(data) => write_row(row, data.setup),
                ConstraintKind::Slider(data) => write_row(row, data.setup),
            }
        }
        values
    }
}

#[inline]
pub(crate) fn read_bone(values: &[Lanes], bone: usize) -> BonePose {
    let block = &values.as_chunks::<8>().0[bone / 8];
    let [x, y, rotation, scale_x, scale_y, shear_x, shear_y, inherit] = std::array::from_fn(|row| block[row][bone % 8]);
    let inherit = match inherit {
        ..0.5 => Inherit::Normal,
        ..1.5 => Inherit::OnlyTranslation,
        ..2.5 => Inherit::NoRotationOrReflection,
        ..3.5 => Inherit::NoScale,
        _ => Inherit::NoScaleOrReflection,
    };
    BonePose { x, y, rotation, scale_x, scale_y, shear_x, shear_y, inherit }
}

#[inline]
pub(crate) fn write_bone(values: &mut [Lanes], bone: usize, pose: &BonePose) {
    let block = &mut values.as_chunks_mut::<8>().0[bone / 8];
    for (row, value) in block.iter_mut().zip(pose.numbers()) {
        row[bone % 8] = value;
    }
}

/// Reads a constraint's values from its row.
#[inline]
pub(crate) fn read_row<T: bytemuck::Pod>(row: &Lanes) -> T {
    bytemuck::pod_read_unaligned(&bytemuck::bytes_of(row)[..size_of::<T>()])
}

pub(crate) fn write_row<T: bytemuck::Pod>(row: &mut Lanes, values: T) {
    bytemuck::bytes_of_mut(row)[..size_of::<T>()].copy_from_slice(bytemuck::bytes_of(&values));
}

impl BonePose {
    /// Its fields, in the order of [`Channel`].
    #[inline]
    pub(crate) fn numbers(&self) -> Lanes {
        let inherit = f32::from(self.inherit as u8);
        [self.x, self.y, self.rotation, self.scale_x, self.scale_y, self.shear_x, self.shear_y, inherit]
    }
}
