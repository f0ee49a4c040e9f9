//! One instance in a crowd.

use crate::error::finite;
use crate::runtime::Owner;
use crate::runtime::instance::Binding;
use crate::{Geometry, Instance, Result};
use glam::Affine2;

/// A member of one crowd. Once that is removed, the handle refers to nothing for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MemberId(Owner);

/// An instance, and where its crowd draws it.
#[derive(Debug)]
pub struct Member {
    /// The character.
    pub instance: Instance,
    /// While false, it keeps time and fires notices, and is neither posed nor drawn.
    pub on_screen: bool,
    id: MemberId,
    transform: Affine2,
    /// How many markers it last drew.
    pub(super) markers: usize,
}

impl Member {
    pub(super) fn new(instance: Instance, transform: Affine2) -> Result<Self> {
        let id = MemberId(Owner::unique());
        let mut member = Self { instance, on_screen: true, id, transform, markers: 0 };
        member.teleport(transform).map(|()| member)
    }

    /// Its handle.
    pub fn id(&self) -> MemberId {
        self.id
    }

    /// From its skeleton space to the crowd's.
    pub fn transform(&self) -> Affine2 {
        self.transform
    }

    /// Moves it. Physics reacts, as in [`Instance::move_host`].
    pub fn set_transform(&mut self, transform: Affine2) -> Result<()> {
        finite("the transform", &transform.to_cols_array()).map(|()| self.transform = transform)
    }

    /// Moves it without physics noticing.
    pub fn teleport(&mut self, transform: Affine2) -> Result<()> {
        self.set_transform(transform)?;
        self.instance.skeleton_mut().into_iter().for_each(|skeleton| skeleton.host = None);
        Ok(())
    }

    /// One that has no resource, or whose time scale overflows the step, stands still while the others go on.
    fn update(&mut self, seconds: f32) {
        let Self { instance, .. } = self;
        let _ = if self.on_screen {
            instance.move_host(self.transform).and_then(|()| instance.update_touched(seconds))
        } else {
            instance.update_off_screen(seconds)
        };
    }

    /// Updates it first if there is a time step.
    fn draw(&mut self, step: Option<f32>, geometry: &mut Geometry) {
        step.into_iter().for_each(|seconds| self.update(seconds));
        let markers_before = geometry.markers().len();
        if self.on_screen {
            self.instance.append_to(geometry, self.transform);
        }
        self.markers = geometry.markers().len() - markers_before;
    }

    fn touch(&self) {
        self.instance.binding.iter().filter(|_| self.on_screen).for_each(Binding::touch);
    }
}

/// How many members are worked on together: few enough that they and their vertices stay in a core's cache.
pub(super) const GROUP: usize = 32;

/// A large crowd is not in the cache. Touching a group first lets its misses overlap, which saves a quarter of the time.
fn fetched(group: &mut [Option<Member>]) -> impl Iterator<Item = &mut Member> {
    group.iter().flatten().for_each(Member::touch);
    group.iter_mut().flatten()
}

pub(super) fn update_group(group: &mut [Option<Member>], seconds: f32) {
    fetched(group).for_each(|member| member.update(seconds));
}

pub(super) fn draw_group(group: &mut [Option<Member>], step: Option<f32>, geometry: &mut Geometry) {
    fetched(group).for_each(|member| member.draw(step, geometry));
}
