//! Drawing an instance, and what it does differently from the others: materials, images and markers.

use super::{Instance, Lookup, Skeleton, SlotId};
use crate::atlas::Region;
use crate::error::finite;
use crate::geometry::{Dressing, Replacement, Scene};
use crate::rig::picture::Picture;
use crate::{Error, Geometry, Material, Result, Texture};
use glam::Affine2;
use std::sync::Arc;

impl Instance {
    /// Replaces the geometry's contents with this instance's triangles, in skeleton space.
    /// Without a resource, it leaves the geometry empty.
    pub fn draw(&self, geometry: &mut Geometry) {
        geometry.clear();
        self.append(geometry, None);
    }

    /// Adds its triangles, transformed, after those in the geometry. Neighbouring batches that match are merged.
    pub fn append_to(&self, geometry: &mut Geometry, transform: Affine2) {
        self.append(geometry, Some(transform).filter(|&transform| transform != Affine2::IDENTITY));
    }

    #[inline(always)]
    fn append(&self, geometry: &mut Geometry, transform: Option<Affine2>) {
        if let Some(binding) = &self.binding {
            Scene {
                material: self.material.as_ref(),
                tint_black: self.tint_black,
                ..binding.skeleton.scene(transform)
            }
            .append_to(geometry);
        }
    }

    /// The material of the slots that have none of their own.
    pub fn material(&self) -> Option<&Material> {
        self.material.as_ref()
    }

    /// Sets it. With none, only slots with a material of their own are drawn. It stays when the instance is rebound.
    pub fn set_material(&mut self, material: Option<Material>) {
        self.material = material;
    }

    /// The material that a slot is drawn with: its own, or else the instance's.
    pub fn slot_material<'a>(&self, slot: impl Into<Lookup<'a, SlotId>>) -> Result<Option<&Material>> {
        let skeleton = self.skeleton()?;
        let own =
            skeleton.dressings.get(skeleton.slot_index(slot.into())?).and_then(|dressing| dressing.material.as_ref());
        Ok(own.or(self.material.as_ref()))
    }

    /// Gives a slot a material of its own, or with none removes it. It stays until the instance is rebound.
    pub fn set_slot_material<'a>(
        &mut self,
        slot: impl Into<Lookup<'a, SlotId>>,
        material: Option<Material>,
    ) -> Result<()> {
        self.skeleton_mut()?.dressing(slot.into())?.material = material;
        Ok(())
    }

    /// Whether slots' dark colours are drawn.
    pub fn tint_black(&self) -> bool {
        self.tint_black
    }

    /// Turns that on or off. It starts on; off, the geometry's dark colours are all zero.
    pub fn set_tint_black(&mut self, tint_black: bool) {
        self.tint_black = tint_black;
    }

    /// Marks a slot, so that batches are split after it and [`Geometry::markers`] tells where, or unmarks it.
    pub fn set_marker<'a>(&mut self, slot: impl Into<Lookup<'a, SlotId>>, marked: bool) -> Result<()> {
        self.skeleton_mut()?.dressing(slot.into())?.marked = marked;
        Ok(())
    }

    /// Draws a region or mesh with another image, on this instance alone. The image is stretched over the attachment,
    /// which keeps its shape, weights and deforms. `region` is the image's place on the texture; none is all of it.
    ///
    /// # Errors
    /// The slot has no region or mesh of that name under the current skin.
    pub fn replace_image<'a>(
        &mut self,
        slot: impl Into<Lookup<'a, SlotId>>,
        attachment: &str,
        texture: &Texture,
        region: Option<&Region>,
    ) -> Result<()> {
        let (skeleton, slot) = (self.skeleton_mut()?, slot.into());
        let index = skeleton.attachment_index(skeleton.slot_index(slot)?, attachment)?;
        let page_size = texture.page().size.map(|side| side.max(1));
        let size = page_size.map(|side| side as f32);
        let region = region.copied().unwrap_or(Region { size, original_size: size, ..Region::default() });
        finite("the region", [region.origin, region.size, region.offset, region.original_size].as_flattened())?;
        let picture = Picture::new(&skeleton.resource.0.rig, index as usize, &region, page_size);
        let picture = picture.ok_or_else(|| Error::not_found("region or mesh", attachment, &mut std::iter::empty()))?;
        let replacements = &mut skeleton.dressing(slot)?.replacements;
        replacements.retain(|replacement| replacement.attachment != index);
        replacements.push(Replacement { attachment: index, picture: Arc::new(picture), texture: texture.clone() });
        Ok(())
    }

    /// Gives all of a slot's attachments their own images back.
    pub fn restore_images<'a>(&mut self, slot: impl Into<Lookup<'a, SlotId>>) -> Result<()> {
        self.skeleton_mut()?.dressing(slot.into())?.replacements.clear();
        Ok(())
    }
}

impl Skeleton {
    /// Its current pose, drawn with the resource's default material and then transformed.
    #[inline]
    pub(crate) fn scene(&self, transform: Option<Affine2>) -> Scene<'_> {
        let shared = &*self.resource.0;
        Scene {
            rig: &shared.rig,
            outfit: self.model().outfit,
            pose: self.shown(),
            world: &self.solved.world,
            textures: &shared.textures,
            material: Some(self.resource.default_material()),
            dressings: &self.dressings,
            plans: &shared.plans,
            hint: &self.hint,
            color: self.color,
            tint_black: true,
            transform: if self.y_down {
                Some(transform.unwrap_or_default() * Affine2::from_scale(self.mirror()))
            } else {
                transform
            },
        }
    }

    fn dressing(&mut self, slot: Lookup<'_, SlotId>) -> Result<&mut Dressing> {
        let slot = self.slot_index(slot)?;
        self.dressings.resize_with(self.pose.slots.states.len(), Dressing::default);
        Ok(&mut self.dressings[slot])
    }
}
