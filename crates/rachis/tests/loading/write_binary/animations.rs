use super::{Writer, runs};
use rachis::rig::export::Property::*;
use rachis::rig::export::{ALL_PHYSICS, AnimationData, DeformKey, Ease, Key, Property, Timeline};

/// The lists of an animation, in the file's order.
#[derive(Clone, Copy, PartialEq)]
enum Group {
    Slots,
    Bones,
    Iks,
    Transforms,
    Paths,
    Simulations,
    Sliders,
    Attachments,
    Order,
    Folders,
    Events,
}

use Group::*;

impl Writer<'_> {
    pub(super) fn animation(&mut self, animation: &AnimationData) {
        self.name(animation.name);
        if self.version >= 40 {
            self.varint(animation.timelines.len() as u32);
        }
        for group in [Slots, Bones, Iks, Transforms, Paths, Simulations, Sliders, Attachments, Order, Folders, Events] {
            let timelines =
                Vec::from_iter(animation.timelines.iter().filter(|timeline| self.file(timeline).0 == group));
            match (group, self.version) {
                (Simulations, ..42) | (Sliders | Folders, ..43) => {}
                (Order | Events, _) if timelines.is_empty() => self.varint(0),
                (Order | Events, _) => self.keys(timelines[0]),
                (Folders, _) => self.list(timelines, Self::keys),
                (Attachments, _) => self.attachment_timelines(timelines),
                _ => self.targeted_timelines(group, timelines),
            }
        }
        self.editor_bytes(43, &[0xff; 4]);
    }

    /// Where a timeline is filed: its group, the number of its target, and its type code.
    fn file(&self, timeline: &Timeline) -> (Group, u32, u8) {
        let physics = |target| if target == ALL_PHYSICS { 0 } else { self.constraint_number(target) + 1 };
        match *timeline {
            Timeline::Curves { property: Physics(field), target, .. } => {
                (Simulations, physics(target), field + u8::from(field > 2))
            }
            Timeline::Curves { property, target, .. } => {
                let (group, code) = self.code(property);
                (group, if matches!(group, Slots | Bones) { target } else { self.constraint_number(target) }, code)
            }
            Timeline::Attachment { slot, .. } => (Slots, slot, 0),
            Timeline::PhysicsReset { target, .. } => (Simulations, physics(target), 8),
            Timeline::Deform { attachment, .. } => (Attachments, attachment, 0),
            Timeline::Sequence { attachment, .. } => (Attachments, attachment, 1),
            Timeline::DrawOrder { folder, .. } => (if folder.is_some() { Folders } else { Order }, 0, 0),
            Timeline::Events(_) => (Events, 0, 0),
        }
    }

    fn code(&self, property: Property) -> (Group, u8) {
        let bones = [Rotate, Translate, TranslateX, TranslateY, Scale, ScaleX, ScaleY, Shear, ShearX, ShearY, Inherit];
        let old = self.version < 40;
        let codes: [(Group, u8, &[Property]); 6] = [
            (Slots, 1, if old { &[Rgba, Rgba2] } else { &[Rgba, Rgb, Rgba2, Rgb2, Alpha] }),
            (Bones, 0, if old { &[Rotate, Translate, Scale, Shear] } else { &bones }),
            (Iks, 0, &[Ik]),
            (Transforms, 0, &[Transform]),
            (Paths, 0, &[PathPosition, PathSpacing, PathMix]),
            (Sliders, 0, &[SliderTime, SliderMix]),
        ];
        let find = |&(group, first, listed): &(Group, u8, &[Property])| {
            Some((group, first + listed.iter().position(|&other| other == property)? as u8))
        };
        codes.iter().find_map(find).unwrap()
    }

    fn targeted_timelines(&mut self, group: Group, timelines: Vec<&Timeline>) {
        self.list(runs(timelines, |timeline| self.file(timeline).1), |w, (target, timelines)| {
            w.varint(target);
            if matches!(group, Iks | Transforms) {
                return w.keys(timelines[0]);
            }
            w.list(timelines, |w, timeline| {
                w.bytes.push(w.file(timeline).2);
                w.keys(timeline);
            });
        });
    }

    /// Gives each timeline a skin and a slot of its own, which the format allows.
    fn attachment_timelines(&mut self, timelines: Vec<&Timeline>) {
        self.list(timelines, |w, timeline| {
            let (_, index, code) = w.file(timeline);
            let attachment = &w.export.attachments[index as usize];
            let skin = w.export.skins.iter().position(|skin| skin.attachments.contains(&index)).unwrap();
            [skin as u32, 1, attachment.slot, 1].into_iter().for_each(|number| w.varint(number));
            w.name_ref(Some(attachment.placeholder));
            w.bytes.extend((w.version >= 41).then_some(code));
            w.keys(timeline);
        });
    }

    fn keys(&mut self, timeline: &Timeline) {
        let export = self.export;
        match timeline {
            Timeline::Curves { property, keys, .. } => self.curves(*property, &export.keys[*keys]),
            Timeline::Deform { keys, shapes, .. } => self.deform(&export.keys[*keys], shapes),
            Timeline::PhysicsReset { times, .. } => self.list(&export.floats[*times], |w, &time| w.floats(&[time])),
            Timeline::Attachment { keys, .. } => self.list(keys, |w, &(time, name)| {
                w.floats(&[time]);
                w.name_ref(name);
            }),
            Timeline::Sequence { keys, .. } => self.list(keys, |w, key| {
                w.floats(&[key.time]);
                w.bytes.extend((key.index << 4 | key.mode as u32).to_be_bytes());
                w.floats(&[key.delay]);
            }),
            Timeline::DrawOrder { folder, keys } => {
                folder.iter().for_each(|&slots| self.indices(slots));
                self.list(keys, |w, key| {
                    w.floats(&[key.time]);
                    w.list(export.indices[key.moves].chunks(2), |w, pair| {
                        w.varint(pair[0]);
                        w.varint(pair[1].wrapping_sub(pair[0]));
                    });
                });
            }
            Timeline::Events(keys) => self.list(keys, |w, key| {
                let event = &export.events[key.event as usize];
                let string =
                    Some(&export.text[key.values.string]).filter(|&own| own != &export.text[event.defaults.string]);
                w.floats(&[key.time]);
                w.varint(key.event);
                w.event_numbers(key.values);
                w.bytes.extend((w.version < 42).then_some(u8::from(string.is_some())));
                if w.version >= 42 || string.is_some() {
                    w.string(string);
                }
                w.event_sound(event, key.values);
            }),
        }
    }

    /// Writes the counts that a timeline with eases starts with.
    fn counts(&mut self, property: Property, channels: &[Key]) {
        self.varint((channels.len() / property.channels()) as u32);
        if self.version >= 40 && property != Inherit {
            self.varint(channels.iter().filter(|key| matches!(key.ease, Ease::Bezier(_))).count() as u32);
        }
    }

    fn curves(&mut self, property: Property, channels: &[Key]) {
        self.counts(property, channels);
        let mut previous: &[Key] = &[];
        for key in channels.chunks(property.channels()) {
            let values = Vec::from_iter(key.iter().map(|channel| channel.value));
            if property == Ik && self.version >= 42 {
                self.packed_ik_key(key[0].time, &values, previous);
            } else {
                self.key(property, key[0].time, &values, previous);
            }
            previous = if property == Inherit { &[] } else { key };
        }
    }

    fn key(&mut self, property: Property, time: f32, values: &[f32], previous: &[Key]) {
        self.ease(self.version < 40, previous);
        self.floats(&[time]);
        match property {
            Rgba2 if self.version < 40 => self.color(&[&values[..4], &[0.0], &values[4..]].concat()),
            Rgba | Rgb | Alpha | Rgba2 | Rgb2 => self.color(values),
            Inherit => self.bytes.push(values[0] as u8),
            Ik => self.floats(&values[..2]),
            _ => self.mixes(values),
        }
        self.ease(self.version >= 40, previous);
        if property == Ik {
            self.bytes.extend(values[2..].iter().map(|&switch| switch as i8 as u8));
        }
    }

    fn packed_ik_key(&mut self, time: f32, values: &[f32], previous: &[Key]) {
        let flags = [true, values[0] != 1.0, values[1] != 0.0, values[2] > 0.0, values[3] > 0.0, values[4] > 0.0];
        self.flags_over(previous.first().map_or(0, ease_code) << 6, &flags);
        self.floats(&[time]);
        self.float_if(flags[1], values[0]);
        self.float_if(flags[2], values[1]);
        self.handles(previous);
    }

    fn deform(&mut self, keys: &[Key], shapes: &[DeformKey]) {
        self.counts(Alpha, keys);
        for (at, (key, shape)) in keys.iter().zip(shapes).enumerate() {
            let previous = &keys[at.saturating_sub(1)..at];
            self.ease(self.version < 40, previous);
            self.floats(&[key.time]);
            self.ease(self.version >= 40, previous);
            self.varint(shape.offsets.len() as u32);
            if !shape.offsets.is_empty() {
                self.varint(shape.start);
                self.floats(&self.export.floats[shape.offsets]);
            }
        }
    }

    /// Writes the ease of a key, if there is one and the version has it here.
    fn ease(&mut self, here: bool, channels: &[Key]) {
        if here && let Some(first) = channels.first() {
            self.bytes.push(ease_code(first));
            self.handles(if self.version < 40 { &channels[..1] } else { channels });
        }
    }

    fn handles(&mut self, channels: &[Key]) {
        for channel in channels {
            if let Ease::Bezier(handles) | Ease::UnitBezier(handles) = channel.ease {
                self.floats(&handles);
            }
        }
    }
}

fn ease_code(key: &Key) -> u8 {
    match key.ease {
        Ease::Linear => 0,
        Ease::Stepped => 1,
        Ease::Bezier(_) | Ease::UnitBezier(_) => 2,
    }
}
