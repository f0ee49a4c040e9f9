//! Feeding a game's movement to physics constraints.

use super::{Constraint, ConstraintId, Instance, Lookup, Skeleton};
use crate::Result;
use crate::error::finite;
use crate::rig::export::{ALL_PHYSICS, PhysicsPose};
use glam::Vec2;

/// Whether an instance's version has physics.
#[derive(Debug)]
pub enum PhysicsSupport<'a> {
    /// It has none.
    Unsupported {
        /// Why.
        reason: String,
    },
    /// It has, even if this skeleton has no physics constraints.
    Supported(Physics<'a>),
}

impl<'a> PhysicsSupport<'a> {
    /// The controls, if there are any.
    pub fn supported(self) -> Option<Physics<'a>> {
        if let Self::Supported(physics) = self { Some(physics) } else { None }
    }
}

/// The controls of an instance's physics. Vectors and angles are in skeleton space.
#[derive(Debug)]
pub struct Physics<'a>(&'a mut Skeleton);

impl Instance {
    /// Its physics; none without a resource.
    pub fn physics(&mut self) -> Option<PhysicsSupport<'_>> {
        let skeleton = self.skeleton_mut().ok()?;
        Some(if skeleton.resource.0.solvers.has_physics() {
            PhysicsSupport::Supported(Physics(skeleton))
        } else {
            let reason =
                format!("Spine {} has no physics constraints: they came with 4.2", skeleton.resource.version());
            PhysicsSupport::Unsupported { reason }
        })
    }
}

impl Physics<'_> {
    /// The physics constraints.
    pub fn constraints(&self) -> impl Iterator<Item = Constraint<'_>> {
        self.0.constraints().filter(|constraint| constraint.pose::<PhysicsPose>().is_some())
    }

    /// Makes the bones react as if the skeleton had moved, as when the game moves what it is drawn with.
    pub fn translate(&mut self, movement: impl Into<Vec2>) -> Result<()> {
        let movement = self.upward(movement.into())?;
        self.0.motion.translate(movement);
        Ok(())
    }

    /// Makes the bones react as if the skeleton had turned around a point.
    pub fn rotate(&mut self, centre: impl Into<Vec2>, degrees: f32) -> Result<()> {
        finite("the angle", &[degrees])?;
        let (centre, degrees) = (self.upward(centre.into())?, degrees * self.0.mirror().y);
        self.0.motion.rotate(centre, degrees);
        Ok(())
    }

    /// Moves the skeleton without the bones noticing: they swing on as they were.
    pub fn teleport(&mut self, position: impl Into<Vec2>) -> Result<()> {
        let from = self.0.position();
        self.0.set_position(position)?;
        self.translate(from - self.0.position())
    }

    /// Brings one constraint to rest.
    pub fn reset<'a>(&mut self, constraint: impl Into<Lookup<'a, ConstraintId>>) -> Result<()> {
        let constraint = self.0.constraint_index::<PhysicsPose>(constraint.into())?;
        self.0.motion.reset(constraint as u32, |_| true);
        Ok(())
    }

    /// Brings all constraints to rest.
    pub fn reset_all(&mut self) {
        self.0.motion.reset(ALL_PHYSICS, |_| true);
    }

    /// Sets where a constraint's wind pushes, and how hard. By default that is 1 along x.
    pub fn set_wind_direction(&mut self, direction: impl Into<Vec2>) -> Result<()> {
        self.0.surroundings.wind = self.upward(direction.into())? * Vec2::new(1.0, -1.0);
        Ok(())
    }

    /// Sets where a constraint's gravity pulls, and how hard. By default that is 1 toward the art's feet.
    pub fn set_gravity_direction(&mut self, direction: impl Into<Vec2>) -> Result<()> {
        self.0.surroundings.gravity = self.upward(direction.into())? * Vec2::new(1.0, -1.0);
        Ok(())
    }

    fn upward(&self, vector: Vec2) -> Result<Vec2> {
        finite("the vector", &vector.to_array()).map(|()| vector * self.0.mirror())
    }
}
