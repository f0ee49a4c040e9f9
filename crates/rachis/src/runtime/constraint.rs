//! Reading and editing the keyable values of an instance's constraints.

use super::{ConstraintId, Lookup, Skeleton};
use crate::error::finite;
use crate::rig::export::{ConstraintData, ConstraintKind, IkPose, PathPose, PhysicsPose, SliderPose, TransformPose};
use crate::rig::layout::{read_row, write_row};
use crate::{Error, Result};

/// A view of one constraint of one instance.
#[derive(Clone, Copy, Debug)]
pub struct Constraint<'a> {
    skeleton: &'a Skeleton,
    index: usize,
}

/// The keyable values of one kind of constraint: [`IkPose`], [`TransformPose`], [`PathPose`], [`PhysicsPose`] or
/// [`SliderPose`]. The type also picks the constraint, since kinds can share a name.
pub trait ConstraintPose: bytemuck::Pod {
    /// What messages call such a constraint.
    const KIND: &'static str;

    /// Whether a constraint has such values.
    fn belongs_to(kind: &ConstraintKind) -> bool;
}

macro_rules! constraint_poses {
    ($($pose:ident $variant:ident $kind:literal),*) => {$(
        impl ConstraintPose for $pose {
            const KIND: &'static str = $kind;

            fn belongs_to(kind: &ConstraintKind) -> bool {
                matches!(kind, ConstraintKind::$variant(_))
            }
        }
    )*};
}

constraint_poses!(
    IkPose Ik "IK constraint",
    TransformPose Transform "transform constraint",
    PathPose Path "path constraint",
    PhysicsPose Physics "physics constraint",
    SliderPose Slider "slider"
);

impl Skeleton {
    /// The constraints of all kinds.
    pub fn constraints(&self) -> impl ExactSizeIterator<Item = Constraint<'_>> + Clone {
        (0..self.resource.export().constraints.len()).map(|index| Constraint { skeleton: self, index })
    }

    /// Finds the first constraint of any kind with a name.
    pub fn constraint<'a>(&self, constraint: impl Into<Lookup<'a, ConstraintId>>) -> Option<Constraint<'_>> {
        let index = constraint.into().find(self.resource.0.owner, self.constraints().map(Constraint::name))?;
        Some(Constraint { skeleton: self, index })
    }

    pub(super) fn constraint_index<T: ConstraintPose>(&self, constraint: Lookup<'_, ConstraintId>) -> Result<usize> {
        let name = match constraint {
            Lookup::Name(name) => name,
            Lookup::Id(_) => {
                let index = constraint.require(self.resource.0.owner, std::iter::empty())?;
                let constraint = Constraint { skeleton: self, index };
                if T::belongs_to(&constraint.data().kind) {
                    return Ok(index);
                }
                constraint.name()
            }
        };
        let of_kind = self.constraints().filter(|constraint| T::belongs_to(&constraint.data().kind));
        let found = of_kind.clone().find(|constraint| constraint.name() == name);
        found
            .map(|constraint| constraint.index)
            .ok_or_else(|| Error::not_found(T::KIND, name, &mut of_kind.map(Constraint::name)))
    }

    /// Changes a constraint's values, as in `edit_constraint("aim", |ik: &mut IkPose| ik.mix = 1.0)`.
    ///
    /// # Errors
    /// There is no such constraint of that kind, or a value is not finite.
    pub fn edit_constraint<'a, T: ConstraintPose>(
        &mut self,
        constraint: impl Into<Lookup<'a, ConstraintId>>,
        edit: impl FnOnce(&mut T),
    ) -> Result<()> {
        let row = self.resource.0.rig.layout.constraints + self.constraint_index::<T>(constraint.into())?;
        let mut values = read_row(&self.pose.values[row]);
        edit(&mut values);
        finite("a constraint's value", bytemuck::cast_slice(&[values]))?;
        write_row(&mut self.pose.values[row], values);
        Ok(())
    }

    /// Replaces the [numbers](Constraint::numbers) of a constraint of any kind.
    pub fn set_constraint_numbers(&mut self, constraint: ConstraintId, numbers: [f32; 8]) -> Result<()> {
        let index = Lookup::from(constraint).require(self.resource.0.owner, std::iter::empty())?;
        finite("a constraint's value", &numbers)?;
        self.pose.values[self.resource.0.rig.layout.constraints + index] = numbers;
        Ok(())
    }
}

impl<'a> Constraint<'a> {
    /// Its handle.
    pub fn id(self) -> ConstraintId {
        ConstraintId(self.skeleton.resource.handle(self.index))
    }

    /// Its name.
    pub fn name(self) -> &'a str {
        &self.skeleton.resource.export().text[self.data().name]
    }

    /// Its kind and setup.
    pub fn data(self) -> &'a ConstraintData {
        &self.skeleton.resource.export().constraints[self.index]
    }

    /// Whether it is solved under the current skin.
    pub fn is_active(self) -> bool {
        self.skeleton.model().outfit.solved_constraints.contains(&(self.index as u32))
    }

    /// The fields of its kind's pose, in their order, and then padding: for bindings to other languages.
    pub fn numbers(self) -> [f32; 8] {
        self.skeleton.pose.values[self.skeleton.resource.0.rig.layout.constraints + self.index]
    }

    /// Its values as animations and edits left them, if it is of that kind.
    pub fn pose<T: ConstraintPose>(self) -> Option<T> {
        let row = self.skeleton.resource.0.rig.layout.constraints + self.index;
        T::belongs_to(&self.data().kind).then(|| read_row(&self.skeleton.pose.values[row]))
    }
}
