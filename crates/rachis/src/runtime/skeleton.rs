//! An instance's pose, and where it stands.

use super::handles::Owner;
use super::{Resource, Skin, SkinLookup};
use crate::Result;
use crate::error::finite;
use crate::geometry::{Dressing, Hint};
use crate::pose::{Motion, Pose};
use crate::solve::{self, Model, Simulation, Solved, Surroundings};
use glam::{Affine2, Vec2};

/// The bones, slots and constraints of one instance.
///
/// Local values can be edited at any time; world values follow in the next update. Skeleton space has y up, or down
/// after [`Skeleton::set_y_down`]; local values are always as the editor shows them.
#[derive(Clone, Debug)]
pub struct Skeleton {
    pub(crate) resource: Resource,
    /// Tells this binding from all others.
    pub(crate) owner: Owner,
    pub(crate) skin: Option<Skin>,
    pub(crate) pose: Pose,
    pub(crate) solved: Solved,
    pub(crate) motion: Motion,
    pub(crate) surroundings: Surroundings,
    pub(crate) color: [f32; 4],
    pub(crate) y_down: bool,
    /// The transform that the game last said it is drawn with.
    pub(crate) host: Option<Affine2>,
    /// One per slot, or none at all.
    pub(crate) dressings: Vec<Dressing>,
    pub(crate) hint: Hint,
}

impl Skeleton {
    /// The resource that it is an instance of.
    pub fn resource(&self) -> &Resource {
        &self.resource
    }

    /// The skin that it wears over the default one.
    pub fn skin(&self) -> Option<&Skin> {
        self.skin.as_ref()
    }

    /// Wears a skin and returns the slots to its setup pose, so that nothing of the old skin is left.
    pub fn change_skin<'a>(&mut self, skin: impl Into<SkinLookup<'a>>) -> Result<()> {
        self.set_skin(skin).map(|()| self.set_slots_to_setup_pose())
    }

    /// Wears a skin. Slots that show an attachment of the old skin change to the new one's; with no old skin, slots
    /// show the new one's setup attachments. The rest stay, unlike in [`Skeleton::change_skin`].
    pub fn set_skin<'a>(&mut self, skin: impl Into<SkinLookup<'a>>) -> Result<()> {
        let skin = match skin.into() {
            SkinLookup::Name(name) => self.resource.skin(name),
            SkinLookup::Id(skin) => self.resource.skin(skin),
        }?;
        if self.skin.as_ref() != Some(skin) {
            let old = self.skin.replace(skin.clone());
            self.edit_pose(|pose, model| {
                pose.slots.change_outfit(model.rig, old.as_ref().map(|old| &old.0.outfit), model.outfit)
            });
        }
        Ok(())
    }

    /// Wears the default skin alone. Slots keep what they show.
    pub fn clear_skin(&mut self) {
        self.skin = None;
    }

    /// Returns bones, constraints, slots and the draw order to the setup pose.
    pub fn set_to_setup_pose(&mut self) {
        self.set_bones_to_setup_pose();
        self.set_slots_to_setup_pose();
    }

    /// Returns bones and constraints to the setup pose.
    pub fn set_bones_to_setup_pose(&mut self) {
        self.pose.reset_bones(&self.resource.0.rig);
    }

    /// Returns slots and the draw order to the setup pose, under the current skin.
    pub fn set_slots_to_setup_pose(&mut self) {
        self.edit_pose(|pose, model| pose.reset_slots(model.rig, model.outfit));
    }

    /// Where the root's parent lies in skeleton space.
    pub fn position(&self) -> Vec2 {
        self.surroundings.position * self.mirror()
    }

    /// Moves it. Physics reacts, as it does not to a transform given when drawing.
    pub fn set_position(&mut self, position: impl Into<Vec2>) -> Result<()> {
        let position = position.into();
        finite("the position", &position.to_array())?;
        self.surroundings.position = position * self.mirror();
        Ok(())
    }

    /// The scale of the whole skeleton.
    pub fn scale(&self) -> Vec2 {
        self.surroundings.scale
    }

    /// Scales all bones, even those that inherit no scale. A negative factor flips.
    pub fn set_scale(&mut self, scale: impl Into<Vec2>) -> Result<()> {
        let scale = scale.into();
        finite("the scale", &scale.to_array())?;
        self.surroundings.scale = scale;
        Ok(())
    }

    /// The colour that multiplies every slot's.
    pub fn color(&self) -> [f32; 4] {
        self.color
    }

    /// Sets it, as straight-alpha sRGB. Channels are clamped between 0 and 1.
    pub fn set_color(&mut self, color: [f32; 4]) -> Result<()> {
        self.color = clamped(color)?;
        Ok(())
    }

    /// Whether y points down in skeleton space.
    pub fn y_down(&self) -> bool {
        self.y_down
    }

    /// Makes y point down in all world values and geometry. The pose is the exact mirror image, physics included.
    pub fn set_y_down(&mut self, y_down: bool) {
        let position = self.position();
        self.y_down = y_down;
        self.surroundings.position = position * self.mirror();
    }

    /// Converts between skeleton space and the y-up space that solving uses, either way.
    #[inline]
    pub(crate) fn mirror(&self) -> Vec2 {
        Vec2::new(1.0, if self.y_down { -1.0 } else { 1.0 })
    }

    /// From the space that the root's `x` and `y` are in to skeleton space.
    pub(crate) fn root_frame(&self) -> Affine2 {
        Affine2::from_translation(self.position()) * Affine2::from_scale(self.scale() * self.mirror())
    }

    /// The same for any bone.
    pub(super) fn parent_frame(&self, bone: usize) -> Affine2 {
        self.resource.export().bones[bone]
            .parent
            .map_or_else(|| self.root_frame(), |parent| self.world(parent as usize))
    }

    /// A bone's transform in skeleton space.
    pub(crate) fn world(&self, bone: usize) -> Affine2 {
        Affine2::from_scale(self.mirror()) * Affine2::from_cols_array(&self.solved.world[bone])
    }

    #[inline]
    pub(crate) fn model(&self) -> Model<'_> {
        self.resource.model(self.skin.as_ref())
    }

    /// The pose that is drawn.
    #[inline]
    pub(crate) fn shown(&self) -> &Pose {
        self.solved.slid.as_deref().unwrap_or(&self.pose)
    }

    /// Edits the animated pose, and the copy that sliders made of it, so that the edit shows before the next solve.
    pub(crate) fn edit_pose(&mut self, edit: impl Fn(&mut Pose, Model<'_>)) {
        let model = self.resource.model(self.skin.as_ref());
        [&mut self.pose].into_iter().chain(self.solved.slid.as_deref_mut()).for_each(|pose| edit(pose, model));
    }

    #[inline]
    pub(crate) fn solve(&mut self, simulation: Simulation, scratch: &mut solve::Scratch) {
        let model = self.resource.model(self.skin.as_ref());
        solve::solve(
            model,
            (&mut self.pose, &self.surroundings),
            (&mut self.motion, simulation),
            &mut self.solved,
            scratch,
        );
    }
}

pub(super) fn clamped<const N: usize>(color: [f32; N]) -> Result<[f32; N]> {
    finite("the colour", &color).map(|()| color.map(|channel| channel.clamp(0.0, 1.0)))
}
