//! An instance together with its place in a frame.

use super::{Bounds, Frame, HitTest, Measure, Measured, Outline, Placement};
use crate::runtime::Owner;
use crate::{Geometry, Instance, Result, Slot};
use glam::{Affine2, Vec2};

/// An instance that has been measured and placed in a frame, with a touch area and an optional outline.
///
/// Points, sizes and bounds are in the frame's space, whose origin is the object's.
#[derive(Debug)]
pub struct Fitted {
    pub(super) instance: Instance,
    frame: Frame,
    measured: Option<Measured>,
    outline: Option<Outline>,
    visible: bool,
    fitting: Owner,
}

/// Names one configuration of one object. Work that runs later keeps one, and asks [`Fitted::if_current`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Token {
    fitting: Owner,
    binding: Option<Owner>,
}

impl Fitted {
    /// Measures an instance and places it, as [`Fitted::refit`] does.
    pub fn new(instance: Instance, frame: Frame, measure: Measure<'_>) -> Result<Self> {
        let mut fitted =
            Self { instance, frame, measured: None, outline: None, visible: true, fitting: Owner::unique() };
        fitted.refit(frame, measure).map(|_| fitted)
    }

    /// Measures again with [`Instance::measure`], puts on the skin that answered, and returns a new token.
    /// Call it after changing the resource or the skin. Art that shows nothing keeps its authored size.
    ///
    /// # Errors
    /// The frame fails [`Frame::check`], there is no resource, or there is no such skin or animation.
    pub fn refit(&mut self, frame: Frame, measure: Measure<'_>) -> Result<Token> {
        frame.check()?;
        let measured = self.instance.measure(measure)?;
        let skeleton = self.instance.skeleton()?;
        let skin = measured.as_ref().and_then(|measured| measured.skin.as_ref()).or(measure.first_skin(skeleton)?);
        if let Some(skin) = skin.filter(|&skin| skeleton.skin() != Some(skin)).cloned() {
            self.instance.skeleton_mut()?.change_skin(&skin)?;
        }
        // A new skin's bones, or a new scale, must be in place if the next call is a draw.
        self.instance.solve_preliminary();
        (self.frame, self.measured, self.fitting) = (frame, measured, Owner::unique());
        Ok(self.token())
    }

    /// The instance.
    pub fn instance(&self) -> &Instance {
        &self.instance
    }

    /// The same, to play and update. Animating it never changes the placement.
    pub fn instance_mut(&mut self) -> &mut Instance {
        &mut self.instance
    }

    /// Gives the instance back.
    pub fn into_instance(self) -> Instance {
        self.instance
    }

    /// A token that lasts until the object is fitted again, bound to a resource or recycled.
    pub fn token(&self) -> Token {
        Token { fitting: self.fitting, binding: self.instance.skeleton().ok().map(|skeleton| skeleton.owner) }
    }

    /// The object, if it is still as it was when the token was taken.
    pub fn if_current(&mut self, token: Token) -> Option<&mut Self> {
        (self.token() == token).then_some(self)
    }

    /// The frame that it was last fitted into.
    pub fn frame(&self) -> Frame {
        self.frame
    }

    /// What was measured, in skeleton space; none if nothing showed.
    pub fn measured(&self) -> Option<&Measured> {
        self.measured.as_ref()
    }

    /// Where the art goes, so that art and outline together fit the frame.
    pub fn placement(&self) -> Placement {
        self.frame.place(self.art(), self.outline)
    }

    /// The rectangle that the measured art takes. Unless the frame is moved or aligned, it is centred on the origin.
    pub fn touch_area(&self) -> Option<Bounds> {
        self.art()?.transformed(self.placement().transform())
    }

    /// Whether it is visible and a point lies in its touch area.
    pub fn touches(&self, point: impl Into<Vec2>) -> bool {
        self.visible && self.touch_area().is_some_and(|area| area.contains(point))
    }

    /// As [`Instance::hit`]. A hidden object is never hit.
    pub fn hit(&self, point: impl Into<Vec2>, test: HitTest<'_>) -> Option<Slot<'_>> {
        self.instance.hit(self.placement().to_art(point).filter(|_| self.visible)?, test)
    }

    /// The bounds of the current pose and the outline, for culling. None while it is hidden.
    pub fn visible_bounds(&self) -> Option<Bounds> {
        let pose = self.visible.then(|| self.instance.pose_bounds())??;
        pose.transformed(self.placement().transform())?.expanded(self.outline_width())
    }

    /// Its outline.
    pub fn outline(&self) -> Option<Outline> {
        self.outline
    }

    /// Sets or removes it. The placement makes room for it at once.
    pub fn set_outline(&mut self, outline: Option<Outline>) -> Result<()> {
        outline.iter().try_for_each(Outline::check).map(|()| self.outline = outline)
    }

    /// The outline's width in the frame's space; zero without one.
    pub fn outline_width(&self) -> f32 {
        self.outline.zip(self.touch_area()).map_or(0.0, |(outline, art)| outline.width(art))
    }

    /// Whether it is drawn and can be touched.
    pub fn is_visible(&self) -> bool {
        self.visible
    }

    /// Shows or hides it. A hidden object can be fitted all the same.
    pub fn set_visible(&mut self, visible: bool) {
        self.visible = visible;
    }

    /// Replaces the geometry's contents with its placed triangles.
    pub fn draw(&self, geometry: &mut Geometry) {
        geometry.clear();
        self.append_to(geometry, Affine2::IDENTITY);
    }

    /// Adds its placed triangles, transformed, after those in the geometry.
    pub fn append_to(&self, geometry: &mut Geometry, transform: Affine2) {
        if self.visible {
            self.instance.append_to(geometry, transform * self.placement().transform());
        }
    }

    fn art(&self) -> Option<Bounds> {
        self.measured.as_ref().map(|measured| measured.bounds)
    }
}
