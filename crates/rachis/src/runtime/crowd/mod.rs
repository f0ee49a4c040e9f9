//! Many instances, updated together and drawn into one geometry.

mod member;
#[cfg(feature = "rayon")]
mod parallel;

pub use member::{Member, MemberId};

use crate::error::not_negative;
use crate::{Geometry, Instance, Marker, Result};
use glam::Affine2;
use hashbrown::HashMap;
use member::{GROUP, draw_group, update_group};

/// Instances of any resources and versions, each with a transform, in the order that they are drawn.
///
/// With the `rayon` feature the work is spread over the current thread pool, whose threads then run the listeners.
/// The geometry is the same, bit for bit, on any number of threads.
#[derive(Debug, Default)]
pub struct Crowd {
    /// Removing leaves a gap, until half are gaps.
    members: Vec<Option<Member>>,
    positions: HashMap<MemberId, usize>,
    /// What threads draw a few members at a time into.
    #[cfg(feature = "rayon")]
    pieces: Vec<Geometry>,
}

impl Crowd {
    /// Adds an instance in front of the others.
    ///
    /// # Errors
    /// The transform is not finite.
    pub fn add(&mut self, instance: Instance, transform: Affine2) -> Result<MemberId> {
        let member = Member::new(instance, transform)?;
        let id = member.id();
        self.positions.insert(id, self.members.len());
        self.members.push(Some(member));
        Ok(id)
    }

    /// Takes a member out, and gives its instance back. The others keep their order.
    pub fn remove(&mut self, id: MemberId) -> Option<Instance> {
        let member = self.members[self.positions.remove(&id)?].take()?;
        if self.members.len() > 2 * self.len() {
            self.close_gaps();
        }
        Some(member.instance)
    }

    /// Drops the members that `keep` refuses.
    pub fn retain(&mut self, mut keep: impl FnMut(&mut Member) -> bool) {
        self.members.retain_mut(|member| member.as_mut().is_some_and(&mut keep));
        self.close_gaps();
    }

    /// Puts the members in order of a depth, the least drawn first. Equals keep their order.
    pub fn sort_by_depth(&mut self, mut depth: impl FnMut(&Member) -> f32) {
        let mut depth = |member: &Option<Member>| member.as_ref().map_or(0.0, &mut depth);
        self.members.sort_by(|first, second| depth(first).total_cmp(&depth(second)));
        self.close_gaps();
    }

    fn close_gaps(&mut self) {
        self.members.retain(Option::is_some);
        self.positions.clear();
        self.positions.extend(self.members.iter().flatten().map(Member::id).zip(0..));
    }

    /// How many members it has.
    pub fn len(&self) -> usize {
        self.positions.len()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.positions.is_empty()
    }

    /// A member, unless it has been removed.
    pub fn get(&self, id: MemberId) -> Option<&Member> {
        self.members[*self.positions.get(&id)?].as_ref()
    }

    /// The same, for editing.
    pub fn get_mut(&mut self, id: MemberId) -> Option<&mut Member> {
        self.members[*self.positions.get(&id)?].as_mut()
    }

    /// The members, back to front.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Member> {
        self.members.iter().flatten()
    }

    /// The same, for editing.
    pub fn iter_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut Member> {
        self.members.iter_mut().flatten()
    }

    /// Plays one frame of every member that has a resource.
    ///
    /// # Errors
    /// The time step is negative or not finite.
    pub fn update(&mut self, seconds: f32) -> Result<()> {
        not_negative("the time step", seconds)?;
        #[cfg(feature = "rayon")]
        if parallel::pays(&self.members) {
            parallel::update(&mut self.members, seconds);
            return Ok(());
        }
        self.members.chunks_mut(GROUP).for_each(|group| update_group(group, seconds));
        Ok(())
    }

    /// Replaces the geometry's contents with the members on screen. Matching batches of neighbours are merged.
    pub fn draw(&mut self, geometry: &mut Geometry) {
        self.draw_after(None, geometry);
    }

    /// Does both, which is faster for a large crowd: each member is drawn while it is still in the cache.
    pub fn update_and_draw(&mut self, seconds: f32, geometry: &mut Geometry) -> Result<()> {
        not_negative("the time step", seconds).map(|()| self.draw_after(Some(seconds), geometry))
    }

    fn draw_after(&mut self, step: Option<f32>, geometry: &mut Geometry) {
        geometry.clear();
        #[cfg(feature = "rayon")]
        if parallel::pays(&self.members) {
            return parallel::draw(&mut self.members, step, &mut self.pieces, geometry);
        }
        self.members.chunks_mut(GROUP).for_each(|group| draw_group(group, step, geometry));
    }

    /// The markers of the geometry just drawn, each with its member. Ask before adding, removing or sorting.
    pub fn markers<'a>(&'a self, geometry: &'a Geometry) -> impl Iterator<Item = (MemberId, &'a Marker)> {
        self.iter().flat_map(|member| std::iter::repeat_n(member.id(), member.markers)).zip(geometry.markers())
    }
}
