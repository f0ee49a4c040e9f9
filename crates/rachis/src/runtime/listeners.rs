//! Listeners for playback notices and pose signals.
//!
//! A listener gets the whole instance. While it runs it is taken out of its place, so that it can add and remove
//! listeners, itself included. Notices that it causes are delivered after the current one, in order.

use super::handles::{Handle, Owner};
use super::instance::Binding;
use super::{EntryId, Instance, ListenerId, Notice};
use crate::playback::{NoticeKind, Pending};
use crate::{Error, Result};

/// The stages of an update at which a game can read or edit the pose, in the order that they come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signal {
    /// Time has advanced, and animations are about to be applied.
    BeforeApply,
    /// Animations have been applied: edit local values here.
    UpdateLocal,
    /// A preliminary solve has run, as it does only for this signal's listeners: read world values, edit local ones.
    UpdateWorld,
    /// The final solve has run: read world values. Edits cause no further solve.
    UpdateComplete,
}

type Callback = Box<dyn FnMut(&mut Instance, Option<&Notice>) + Send + Sync>;

#[derive(Default)]
pub(super) struct Listeners {
    /// By rising id, which is the order that they were added in.
    all: Vec<Listener>,
    dispatching: bool,
    /// Earlier bindings whose last notices are still to be delivered, oldest first.
    ended: Vec<Binding>,
    /// The notices kept for [`Instance::take_notices`], if any are.
    recorded: Option<Vec<Notice>>,
}

struct Listener {
    id: ListenerId,
    topic: Topic,
    /// None while it runs.
    callback: Option<Callback>,
}

#[derive(Clone, Copy, PartialEq)]
enum Topic {
    Signal(Signal),
    /// All entries of one binding.
    State(Owner),
    Entry(EntryId),
}

impl Listeners {
    pub fn see_off(&mut self, binding: Binding) {
        self.ended.push(binding);
    }
}

impl Instance {
    /// Listens to a pose signal, until the listener is removed or the instance dropped. It survives rebinding.
    pub fn on_signal(
        &mut self,
        signal: Signal,
        mut listener: impl FnMut(&mut Self) + Send + Sync + 'static,
    ) -> ListenerId {
        self.listen(Topic::Signal(signal), Box::new(move |instance, _| listener(instance)))
    }

    /// Listens to all entries, until the listener is removed or the instance is bound anew.
    pub fn on_notice(
        &mut self,
        listener: impl FnMut(&mut Self, &Notice) + Send + Sync + 'static,
    ) -> Result<ListenerId> {
        Ok(self.listen_to_notices(Topic::State(self.skeleton()?.owner), listener))
    }

    /// Listens to one entry, until it is disposed. Such listeners run before those for all entries.
    pub fn on_entry_notice(
        &mut self,
        entry: EntryId,
        listener: impl FnMut(&mut Self, &Notice) + Send + Sync + 'static,
    ) -> Result<ListenerId> {
        self.entry(entry).ok_or(Error::StaleEntry)?;
        Ok(self.listen_to_notices(Topic::Entry(entry), listener))
    }

    /// Removes a listener, which is not called again. Returns whether this instance had it.
    pub fn remove_listener(&mut self, id: ListenerId) -> bool {
        let Some(Listeners { all, .. }) = self.listeners.as_deref_mut() else { return false };
        all.iter().position(|listener| listener.id == id).map(|position| all.remove(position)).is_some()
    }

    /// Starts or stops keeping notices for [`Instance::take_notices`], for games that would rather poll than listen.
    pub fn record_notices(&mut self, record: bool) {
        let recorded = &mut self.listeners.get_or_insert_default().recorded;
        *recorded = record.then(|| recorded.take().unwrap_or_default());
        self.sync_outbox();
    }

    /// Takes the notices recorded since the last call, oldest first.
    pub fn take_notices(&mut self) -> impl Iterator<Item = Notice> {
        self.listeners.iter_mut().flat_map(|listeners| &mut listeners.recorded).flat_map(|recorded| recorded.drain(..))
    }

    fn listen_to_notices(
        &mut self,
        topic: Topic,
        mut listener: impl FnMut(&mut Self, &Notice) + Send + Sync + 'static,
    ) -> ListenerId {
        self.listen(
            topic,
            Box::new(move |instance, notice| notice.into_iter().for_each(|notice| listener(instance, notice))),
        )
    }

    fn listen(&mut self, topic: Topic, callback: Callback) -> ListenerId {
        let id = ListenerId(Owner::unique());
        self.listeners.get_or_insert_default().all.push(Listener { id, topic, callback: Some(callback) });
        self.sync_outbox();
        id
    }

    /// Playback queues notices only for an instance that has had a listener.
    pub(super) fn sync_outbox(&mut self) {
        self.binding.iter_mut().for_each(|binding| binding.playback.outbox.open = self.listeners.is_some());
    }

    /// Whether a signal has listeners. An engine that runs the stages itself asks this before the preliminary solve.
    #[inline]
    pub fn has_listeners(&self, signal: Signal) -> bool {
        self.listeners
            .iter()
            .flat_map(|listeners| &listeners.all)
            .any(|listener| listener.topic == Topic::Signal(signal))
    }

    /// Calls a signal's listeners. [`Instance::update`] does this; it is for engines that run the stages themselves.
    #[inline]
    pub fn fire(&mut self, signal: Signal) {
        if self.listeners.is_some() {
            self.call(Topic::Signal(signal), None);
        }
    }

    /// Calls the listeners that a topic has now, except those removed on the way.
    fn call(&mut self, topic: Topic, notice: Option<&Notice>) {
        let Some(newest) =
            self.listeners.as_ref().and_then(|listeners| listeners.all.last()).map(|listener| listener.id.0)
        else {
            return;
        };
        let mut done = None;
        while let Some(listener) = self
            .find_listener(|listener| listener.topic == topic && Some(listener.id.0) > done && listener.id.0 <= newest)
        {
            let id = listener.id;
            done = Some(id.0);
            if let Some(mut callback) = listener.callback.take() {
                callback(self, notice);
                if let Some(listener) = self.find_listener(|listener| listener.id == id) {
                    listener.callback = Some(callback);
                }
            }
        }
    }

    fn find_listener(&mut self, wanted: impl Fn(&Listener) -> bool) -> Option<&mut Listener> {
        self.listeners.as_mut()?.all.iter_mut().find(|listener| wanted(listener))
    }

    /// Delivers all queued notices, unless a delivery further up the stack will.
    #[inline]
    pub(super) fn dispatch(&mut self) {
        if self.listeners.as_ref().is_some_and(|listeners| !listeners.dispatching) {
            self.deliver_all();
        }
    }

    fn deliver_all(&mut self) {
        self.listeners.iter_mut().for_each(|listeners| listeners.dispatching = true);
        while let Some(notice) = self.next_notice() {
            self.call(Topic::Entry(notice.entry), Some(&notice));
            self.call(Topic::State(notice.entry.0.owner), Some(&notice));
            self.finish_notice(&notice);
            if let Some(recorded) = self.listeners.as_mut().and_then(|listeners| listeners.recorded.as_mut()) {
                recorded.push(notice);
            }
        }
        self.listeners.iter_mut().for_each(|listeners| listeners.dispatching = false);
    }

    /// Leaves delivery to the caller, for good, as a binding to another language needs. After each command and stage,
    /// take each [`Instance::next_notice`], act on it, and then call [`Instance::finish_notice`].
    pub fn hold_notices(&mut self) {
        self.listeners.get_or_insert_default().dispatching = true;
        self.sync_outbox();
    }

    /// Whether the current binding has notices that wait for delivery.
    #[inline]
    pub fn has_notices(&self) -> bool {
        self.binding.as_ref().is_some_and(|binding| !binding.playback.outbox.pending.is_empty())
    }

    /// Ends the delivery of a notice. After a dispose notice, its entry is stale.
    pub fn finish_notice(&mut self, notice: &Notice) {
        if notice.kind == NoticeKind::Dispose {
            let entry = notice.entry;
            self.binding_of_mut(entry).into_iter().for_each(|binding| binding.playback.outbox.release(entry.0.index));
            self.listeners.iter_mut().for_each(|it| it.all.retain(|listener| listener.topic != Topic::Entry(entry)));
        }
    }

    /// The oldest waiting notice of the oldest binding. An ended binding goes, with its listeners, once it has no more.
    pub fn next_notice(&mut self) -> Option<Notice> {
        let listeners = self.listeners.as_mut()?;
        while listeners.ended.first().is_some_and(|binding| binding.playback.outbox.pending.is_empty()) {
            let owner = listeners.ended.remove(0).skeleton.owner;
            listeners.all.retain(|listener| listener.topic != Topic::State(owner));
        }
        let Binding { skeleton, playback, .. } = listeners.ended.first_mut().or(self.binding.as_mut())?;
        let Pending { kind, serial, track, animation, event } = playback.outbox.pending.pop_front()?;
        let entry = EntryId(Handle { owner: skeleton.owner, index: serial });
        Some(Notice { kind, entry, track: track as usize, resource: skeleton.resource.clone(), animation, event })
    }

    /// The current or ended binding that an entry belongs to.
    pub(super) fn binding_of(&self, entry: EntryId) -> Option<&Binding> {
        let ended = self.listeners.iter().flat_map(|listeners| &listeners.ended);
        self.binding.iter().chain(ended).find(|binding| binding.skeleton.owner == entry.0.owner)
    }

    pub(super) fn binding_of_mut(&mut self, entry: EntryId) -> Option<&mut Binding> {
        let ended = self.listeners.iter_mut().flat_map(|listeners| &mut listeners.ended);
        self.binding.iter_mut().chain(ended).find(|binding| binding.skeleton.owner == entry.0.owner)
    }
}
