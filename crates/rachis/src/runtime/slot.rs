//! Reading and editing an instance's slots.

use super::handles::Handle;
use super::skeleton::clamped;
use super::{Bone, Lookup, Skeleton, SlotId};
use crate::math::{direction, rotation};
use crate::rig::NONE;
use crate::rig::export::{AttachmentData, Shape, SlotData};
use crate::{Error, Result};
use glam::{Affine2, Vec2};

/// A view of one slot of one instance.
#[derive(Clone, Copy, Debug)]
pub struct Slot<'a> {
    skeleton: &'a Skeleton,
    index: usize,
}

/// A view of the attachment that a slot shows.
#[derive(Clone, Copy, Debug)]
pub struct Attachment<'a> {
    slot: Slot<'a>,
    index: usize,
}

/// The kinds of attachment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttachmentKind {
    /// An image on a rectangle.
    Region,
    /// An image on triangles.
    Mesh,
    /// A polygon for hit tests.
    BoundingBox,
    /// Curves for path constraints.
    Path,
    /// A position and a direction.
    Point,
    /// A polygon that cuts other slots.
    Clipping,
}

impl Skeleton {
    /// The slots, in setup order.
    pub fn slots(&self) -> impl ExactSizeIterator<Item = Slot<'_>> + Clone {
        (0..self.pose.slots.states.len()).map(|index| Slot { skeleton: self, index })
    }

    /// The slots, in the order that they are drawn.
    pub fn draw_order(&self) -> impl ExactSizeIterator<Item = Slot<'_>> + DoubleEndedIterator {
        let order = self.shown().slots.draw_order(&self.resource.0.rig);
        order.iter().map(|&slot| Slot { skeleton: self, index: slot as usize })
    }

    /// The slot at a position in [`Skeleton::slots`].
    pub fn slot_at(&self, index: usize) -> Option<Slot<'_>> {
        (index < self.pose.slots.states.len()).then_some(Slot { skeleton: self, index })
    }

    /// Finds a slot.
    pub fn slot<'a>(&self, slot: impl Into<Lookup<'a, SlotId>>) -> Option<Slot<'_>> {
        self.slot_at(slot.into().find(self.owner, self.slots().map(Slot::name))?)
    }

    pub(crate) fn slot_index(&self, slot: Lookup<'_, SlotId>) -> Result<usize> {
        slot.require(self.owner, self.slots().map(Slot::name))
    }

    /// The attachment filed under a name in the current skin, or else the default one.
    pub(crate) fn attachment_index(&self, slot: usize, name: &str) -> Result<u32> {
        let (rig, outfit) = (self.model().rig, self.model().outfit);
        match outfit.shown(rig.placeholders.find(&rig.export, slot as u32, name)) {
            NONE => {
                let attachments = (0..).zip(&rig.export.attachments);
                let offered =
                    attachments.filter(|&(index, data)| data.slot == slot as u32 && outfit.offers(rig, index));
                Err(Error::not_found(
                    "attachment",
                    name,
                    &mut offered.map(|(_, data)| &rig.export.text[data.placeholder]),
                ))
            }
            attachment => Ok(attachment),
        }
    }

    /// Shows the attachment that the current skin, or else the default one, has under a name.
    pub fn set_attachment<'a>(&mut self, slot: impl Into<Lookup<'a, SlotId>>, name: &str) -> Result<()> {
        let slot = self.slot_index(slot.into())?;
        let attachment = self.attachment_index(slot, name)?;
        self.edit_pose(|pose, model| pose.slots.show(model.rig, slot, attachment));
        Ok(())
    }

    /// Shows nothing in a slot.
    pub fn hide_slot<'a>(&mut self, slot: impl Into<Lookup<'a, SlotId>>) -> Result<()> {
        let slot = self.slot_index(slot.into())?;
        self.edit_pose(|pose, _| pose.slots.replace(slot, NONE));
        Ok(())
    }

    /// Returns a slot to its setup colour and attachment, under the current skin.
    pub fn set_slot_to_setup_pose<'a>(&mut self, slot: impl Into<Lookup<'a, SlotId>>) -> Result<()> {
        let slot = self.slot_index(slot.into())?;
        self.edit_pose(|pose, model| pose.reset_slot(model.rig, model.outfit, slot));
        Ok(())
    }

    /// Sets a slot's colour, as straight-alpha sRGB. Channels are clamped between 0 and 1.
    pub fn set_slot_color<'a>(&mut self, slot: impl Into<Lookup<'a, SlotId>>, color: [f32; 4]) -> Result<()> {
        let (slot, color) = (self.slot_index(slot.into())?, clamped(color)?);
        self.edit_pose(|pose, model| pose.values[model.rig.layout.slots + slot][..4].copy_from_slice(&color));
        Ok(())
    }

    /// Sets the colour that a slot's black is drawn in, or with none turns its tint black off.
    pub fn set_slot_dark_color<'a>(
        &mut self,
        slot: impl Into<Lookup<'a, SlotId>>,
        color: Option<[f32; 3]>,
    ) -> Result<()> {
        let (slot, [red, green, blue]) = (self.slot_index(slot.into())?, clamped(color.unwrap_or_default())?);
        let dark = [red, green, blue, f32::from(color.is_some())];
        self.edit_pose(|pose, model| pose.values[model.rig.layout.slots + slot][4..].copy_from_slice(&dark));
        Ok(())
    }
}

impl<'a> Slot<'a> {
    /// Its handle, which stays the same until the instance is bound anew.
    pub fn id(self) -> SlotId {
        SlotId(Handle { owner: self.skeleton.owner, index: self.index as u32 })
    }

    /// Its name.
    pub fn name(self) -> &'a str {
        &self.skeleton.resource.export().text[self.data().name]
    }

    /// Its setup pose and blend mode.
    pub fn data(self) -> &'a SlotData {
        &self.skeleton.resource.export().slots[self.index]
    }

    /// The bone that carries it.
    pub fn bone(self) -> Bone<'a> {
        Bone { skeleton: self.skeleton, index: self.data().bone as usize }
    }

    /// Its colour.
    pub fn color(self) -> [f32; 4] {
        let [red, green, blue, alpha, ..] = self.colors();
        [red, green, blue, alpha]
    }

    /// Its dark colour, if it uses tint black.
    pub fn dark_color(self) -> Option<[f32; 3]> {
        let [.., red, green, blue, used] = self.colors();
        (used != 0.0).then_some([red, green, blue])
    }

    fn colors(self) -> [f32; 8] {
        self.skeleton.shown().values[self.skeleton.resource.0.rig.layout.slots + self.index]
    }

    /// What it shows.
    pub fn attachment(self) -> Option<Attachment<'a>> {
        let index = self.skeleton.shown().slots.states[self.index].attachment;
        (index != NONE).then_some(Attachment { slot: self, index: index as usize })
    }
}

impl<'a> Attachment<'a> {
    /// Its own name.
    pub fn name(self) -> &'a str {
        &self.slot.skeleton.resource.export().text[self.data().name]
    }

    /// The name that its skin files it under, and that [`Skeleton::set_attachment`] takes.
    pub fn placeholder(self) -> &'a str {
        &self.slot.skeleton.resource.export().text[self.data().placeholder]
    }

    /// Its setup data.
    pub fn data(self) -> &'a AttachmentData {
        &self.slot.skeleton.resource.export().attachments[self.index]
    }

    /// What it is.
    pub fn kind(self) -> AttachmentKind {
        match self.data().shape {
            Shape::Region { .. } => AttachmentKind::Region,
            Shape::Mesh { .. } => AttachmentKind::Mesh,
            Shape::BoundingBox { .. } => AttachmentKind::BoundingBox,
            Shape::Path { .. } => AttachmentKind::Path,
            Shape::Point { .. } => AttachmentKind::Point,
            Shape::Clipping { .. } => AttachmentKind::Clipping,
        }
    }

    /// For a point attachment, the transform that follows it: from the point's space to skeleton space.
    pub fn point_transform(self) -> Option<Affine2> {
        let Shape::Point { position, rotation: degrees } = self.data().shape else { return None };
        Some(self.slot.bone().world() * Affine2::from_mat2_translation(rotation(direction(degrees)), position.into()))
    }

    /// Replaces the contents of `out` with its vertices in skeleton space, unclipped. Regions and points have none.
    pub fn world_vertices(self, out: &mut Vec<Vec2>) {
        let skeleton = self.slot.skeleton;
        out.clear();
        if let Some(skinning) = skeleton.resource.0.rig.skinning(self.index) {
            let deform = skeleton.shown().slots.deform(self.slot.index);
            skinning.collect(&skeleton.solved.world, deform, out);
            out.iter_mut().for_each(|vertex| *vertex *= skeleton.mirror());
        }
    }
}
