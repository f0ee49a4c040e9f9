//! Compiles an animation's timelines into a clip.

use super::clip::{Clip, Kind, Link, OtherProperty, Strand, property_count};
use super::deform::Deform;
use super::discrete::{DrawOrder, Sequence};
use super::lanes::{lane_order, lane_value};
use super::pieces::{LinearMap, Pieces};

use super::table::Table;
use crate::rig::export::{ALL_PHYSICS, AnimationData, ConstraintKind, Key, Property, Timeline};
use crate::rig::layout::{Channel, Layout};
use crate::rig::{Crossfade, NONE, Rig};
use glam::Vec2;

/// Compiles an animation, or the empty one.
pub(super) fn compile(rig: &Rig, animation: Option<&AnimationData>) -> Clip {
    let (duration, timelines) = animation.map_or((0.0, &[][..]), |data| (data.duration, &data.timelines[..]));
    let mut compiler = Compiler {
        rig,
        pieces: Pieces::with_capacity(timelines.len() * 2, timelines.len() * 32),
        deforms: Vec::new(),
        strands: Vec::with_capacity(timelines.len()),
        links: Vec::with_capacity(timelines.len() * 2),
        properties: Vec::with_capacity(timelines.len() * 2),
    };
    let (mut events, mut resets) = (Vec::new(), Vec::new());
    for timeline in timelines {
        compiler.add(timeline);
        match timeline {
            Timeline::Events(keys) => events.extend_from_slice(keys),
            Timeline::PhysicsReset { target, times } => resets.push((*target, rig.export.floats[*times].to_vec())),
            _ => {}
        }
    }
    Clip { events, resets, ..compiler.finish(duration) }
}

/// Until `finish`, a link's lane is its own position in `links`.
struct Compiler<'a> {
    rig: &'a Rig,
    pieces: Pieces,
    strands: Vec<Strand>,
    deforms: Vec<Deform>,
    links: Vec<Link>,
    properties: Vec<u32>,
}

impl Compiler<'_> {
    fn add(&mut self, timeline: &Timeline) {
        let rig = self.rig;
        let (kind, start, property) = match timeline {
            Timeline::Curves { property, target, keys } => {
                return self.add_curves(*property, *target, &rig.export.keys[*keys]);
            }
            Timeline::Attachment { slot, keys } => {
                let find = |name| rig.placeholders.find(&rig.export, *slot, &rig.export.text[name]);
                // A name that no skin has shows nothing, like an empty key, but fades out differently.
                let placeholder = |name: Option<_>| name.map_or(NONE, |name| find(name).min(1 << 22));
                let setup = rig.placeholders.setup[*slot as usize].min(1 << 22);
                self.add_steps(setup, keys.iter().map(|&(time, name)| (time, placeholder(name))));
                (Kind::Attachment { slot: *slot }, keys[0].0, OtherProperty::Attachment { slot: *slot })
            }
            Timeline::Deform { attachment, keys, shapes } => {
                let keys = &rig.export.keys[*keys];
                self.add_key_numbers(keys.iter().map(|key| key.time));
                self.begin_lane(NONE, keys[0].time, 0.0);
                for (index, &key) in keys.iter().enumerate() {
                    self.pieces.add_span(
                        key,
                        keys.get(index + 1).map(|next| Vec2::new(next.time, 1.0)),
                        LinearMap::IDENTITY,
                    );
                }
                self.deforms.push(Deform::new(rig, (self.strands.len() as u32, keys[0].time), *attachment, shapes));
                (Kind::Deform, keys[0].time, OtherProperty::Deform { attachment: *attachment })
            }
            Timeline::Sequence { attachment, keys } => {
                self.add_key_numbers(keys.iter().map(|key| key.time));
                let sequence = Sequence::new(rig, *attachment, keys);
                (Kind::Sequence(Box::new(sequence)), keys[0].time, OtherProperty::Sequence { attachment: *attachment })
            }
            Timeline::DrawOrder { folder, keys } => {
                self.add_key_numbers(keys.iter().map(|key| key.time));
                let kind = Kind::DrawOrder(Box::new(DrawOrder::new(rig, *folder, keys)));
                if let Some(folder) = folder {
                    let ids = rig.export.indices[*folder].iter().map(|&slot| OtherProperty::Folder { slot }.id(rig));
                    self.properties.extend(ids);
                    return self.end_strand(kind, keys[0].time);
                }
                (kind, keys[0].time, OtherProperty::WholeOrder)
            }
            Timeline::Events(_) => (Kind::Events, 0.0, OtherProperty::Events),
            Timeline::PhysicsReset { .. } => (Kind::PhysicsReset, 0.0, OtherProperty::PhysicsReset),
        };
        self.properties.push(property.id(rig));
        self.end_strand(kind, start);
    }

    fn add_curves(&mut self, property: Property, target: u32, keys: &[Key]) {
        let rig = self.rig;
        let (kind, row) = kind_of(property, keys[keys.len() - 1].time);
        match (row, property) {
            (Row::Bone(channel), _) => {
                for number in 0..property.channels() {
                    let value = Layout::bone_value(target as usize, channel) + number * 8;
                    self.properties.push(value as u32);
                    self.add_curve(&kind, value, keys, number, property.channels());
                }
            }
            (Row::Slot(columns), _) => {
                let slot_row = (rig.layout.slots + target as usize) * 8;
                let has_dark = rig.export.slots[target as usize].dark.is_some();
                for (number, &column) in columns.iter().enumerate().filter(|&(_, &column)| has_dark || column < 4) {
                    self.add_curve(&kind, slot_row + column, keys, number, columns.len());
                }
                let only_dark = rig.rules.separate_two_color && property == Property::Rgba2;
                let firsts = columns.iter().filter(|&&column| column == 4 || !only_dark && matches!(column, 0 | 3));
                self.properties.extend(firsts.map(|column| (slot_row + column) as u32));
            }
            (Row::Constraint(column), Property::Physics(field)) if target == ALL_PHYSICS => {
                self.properties.push(OtherProperty::AllPhysics(field).id(rig));
                for (index, constraint) in rig.export.constraints.iter().enumerate() {
                    if matches!(&constraint.kind, ConstraintKind::Physics(data) if data.global[column]) {
                        self.add_curve(&kind, (rig.layout.constraints + index) * 8 + column, keys, 0, 1);
                    }
                }
            }
            (Row::Constraint(column), _) => {
                let first = (rig.layout.constraints + target as usize) * 8 + column;
                self.properties.push(first as u32);
                for number in 0..property.channels() {
                    self.add_curve(&kind, first + number, keys, number, property.channels());
                }
            }
        }
        self.end_strand(kind, keys[0].time);
        if let (Crossfade::ComputedHolds, Some(strand)) = (rig.rules.crossfade, self.strands.last_mut()) {
            use Property::*;
            strand.adds_without_holds |= matches!(property, Transform | PathPosition | Physics(4 | 5) | SliderMix);
            strand.adds = strand.adds_without_holds || matches!(property, PathMix | SliderTime);
        }
    }

    /// Adds the lane for one of the `channels` that are interleaved in `keys`.
    fn add_curve(&mut self, kind: &Kind, target: usize, keys: &[Key], channel: usize, channels: usize) {
        let setup = self.rig.setup_values.as_flattened()[target];
        let map = match kind {
            Kind::Rotate { .. } | Kind::Relative => LinearMap { offset: setup, factor: 1.0 },
            Kind::Scale => LinearMap { offset: 0.0, factor: setup },
            _ => LinearMap::IDENTITY,
        };
        let short_way = self.rig.rules.short_rotation && matches!(kind, Kind::Rotate { .. });
        self.begin_lane(target as u32, keys[0].time, setup);
        for index in (channel..keys.len()).step_by(channels) {
            let key = keys[index];
            let next = keys.get(index + channels).map(|next| {
                Vec2::new(
                    next.time,
                    if short_way { key.value + self.rig.wrap(next.value - key.value) } else { next.value },
                )
            });
            self.pieces.add_span(key, next, map);
        }
    }

    fn add_key_numbers(&mut self, times: impl Iterator<Item = f32>) {
        self.add_steps(0, times.zip(0..));
    }

    fn add_steps(&mut self, before: u32, steps: impl Iterator<Item = (f32, u32)>) {
        let mut steps = steps.peekable();
        self.begin_lane(NONE, steps.peek().map_or(0.0, |step| step.0), lane_value(before));
        steps.for_each(|(time, number)| self.pieces.hold(time, lane_value(number)));
    }

    fn begin_lane(&mut self, target: u32, first_key: f32, before: f32) {
        self.links.push(Link { lane: self.links.len() as u32, target });
        self.pieces.begin(first_key, before);
    }

    /// Makes a strand of the links and properties added since the last one.
    fn end_strand(&mut self, kind: Kind, start: f32) {
        let (links, properties) = self.strands.last().map_or((0, 0), |last| (last.links.end, last.properties.end));
        let adds = matches!(kind, Kind::Rotate { .. } | Kind::Relative | Kind::Scale | Kind::Deform);
        let instant = match kind {
            Kind::Attachment { .. } | Kind::DrawOrder(_) | Kind::Events => true,
            Kind::Inherit | Kind::Sequence(_) | Kind::PhysicsReset => {
                self.rig.rules.crossfade == Crossfade::ComputedHolds
            }
            _ => false,
        };
        let (links, properties) = (links..self.links.len() as u32, properties..self.properties.len() as u32);
        self.strands.push(Strand { kind, start, adds, adds_without_holds: adds, instant, links, properties });
    }

    fn finish(mut self, duration: f32) -> Clip {
        let (order, [rotation_count, blended_count, target_count]) =
            lane_order(self.rig, &self.strands, &self.links, &self.pieces);
        for (place, &position) in (0..).zip(&order) {
            self.links[position as usize].lane = place;
        }
        for deform in &mut self.deforms {
            let first = self.strands[deform.strand as usize].links.start as usize;
            deform.lanes = [self.links[first].lane, self.links[first + 1].lane];
        }
        let mut keyed = vec![0; property_count(self.rig).div_ceil(64)];
        self.properties.iter().for_each(|&property| keyed[property as usize / 64] |= 1 << (property % 64));
        let (mut overshooting, mut attachments, mut discrete, mut stepped) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for (number, strand) in (0..).zip(&self.strands) {
            let positions = strand.links.start as usize..strand.links.end as usize;
            match strand.kind {
                Kind::Attachment { slot } => attachments.push(Link { target: slot, ..self.links[positions.start] }),
                Kind::Sequence(_) | Kind::DrawOrder(_) => discrete.push(number),
                Kind::Ik | Kind::Inherit => {}
                Kind::Color => {
                    let leaves_range = |&position: &usize| {
                        self.pieces.lane(position).iter().any(|piece| !(0.0..=1.0).contains(&piece.value))
                    };
                    overshooting.extend(positions.filter(leaves_range).map(|position| self.links[position].target));
                    continue;
                }
                _ => continue,
            }
            stepped.push(number);
        }
        Clip {
            duration,
            table: Table::new(&self.pieces, &order, duration),
            targets: order[..target_count].iter().map(|&position| self.links[position as usize].target).collect(),
            rotation_count,
            blended_count,
            strands: self.strands,
            deforms: self.deforms,
            links: self.links,
            properties: self.properties,
            keyed,
            overshooting,
            attachments,
            discrete,
            stepped,
            bands: Default::default(),
            events: Vec::new(),
            resets: Vec::new(),
        }
    }
}

/// Where a property's channels lie in a pose.
enum Row {
    Bone(Channel),
    Slot(&'static [usize]),
    Constraint(usize),
}

fn kind_of(property: Property, end: f32) -> (Kind, Row) {
    use Property::*;
    if let Some(channel) = Layout::bone_channel(property) {
        let kind = match channel {
            Channel::Rotation => Kind::Rotate { end },
            Channel::ScaleX | Channel::ScaleY => Kind::Scale,
            Channel::Inherit => Kind::Inherit,
            _ => Kind::Relative,
        };
        return (kind, Row::Bone(channel));
    }
    match property {
        Rgba => (Kind::Color, Row::Slot(&[0, 1, 2, 3])),
        Rgb => (Kind::Color, Row::Slot(&[0, 1, 2])),
        Alpha => (Kind::Color, Row::Slot(&[3])),
        Rgba2 => (Kind::Color, Row::Slot(&[0, 1, 2, 3, 4, 5, 6])),
        Rgb2 => (Kind::Color, Row::Slot(&[0, 1, 2, 4, 5, 6])),
        Ik => (Kind::Ik, Row::Constraint(0)),
        PathSpacing | SliderMix => (Kind::Absolute, Row::Constraint(1)),
        PathMix => (Kind::Absolute, Row::Constraint(2)),
        Physics(field) => (Kind::Absolute, Row::Constraint(field.into())),
        _ => (Kind::Absolute, Row::Constraint(0)),
    }
}
