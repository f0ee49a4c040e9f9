//! The load scale: one pass that multiplies every length in an export.

use super::attachments::{PendingLink, link_of};
use crate::LoadError;
use crate::rig::export::*;

/// A valid export, in the file's own units.
pub struct Decoded {
    pub(super) export: Export,
    /// The linked meshes, whose vertices are scaled through their sources.
    pub(super) links: Vec<PendingLink>,
}

impl Decoded {
    #[inline(never)]
    pub fn scaled(self, factor: f32) -> Result<Export, LoadError> {
        let Self { mut export, links } = self;
        let mut scale = Scale { factor, finite: true };
        if factor != 1.0 {
            scale.setup(&mut export);
            scale.attachments(&mut export, &links);
            scale.animations(&mut export);
        }
        if factor > 0.0 && scale.finite { Ok(export) } else { Err(LoadError::InvalidScale) }
    }
}

struct Scale {
    factor: f32,
    /// Whether all results so far are finite.
    finite: bool,
}

impl Scale {
    #[inline(never)]
    fn multiply(&mut self, value: &mut f32, factor: f32) {
        *value *= factor;
        self.finite &= value.is_finite();
    }

    fn length(&mut self, length: &mut f32) {
        self.multiply(length, self.factor);
    }

    #[inline(never)]
    fn lengths(&mut self, lengths: &mut [f32]) {
        lengths.iter_mut().for_each(|length| self.length(length));
    }

    /// The factor for values of a bone's property.
    fn factor_of(&self, property: BoneProperty) -> f32 {
        if matches!(property, BoneProperty::X | BoneProperty::Y) { self.factor } else { 1.0 }
    }

    fn setup(&mut self, export: &mut Export) {
        self.lengths(&mut export.header.bounds);
        self.length(&mut export.header.reference_scale);
        for bone in &mut export.bones {
            self.length(&mut bone.length);
            self.length(&mut bone.setup.x);
            self.length(&mut bone.setup.y);
        }
        export.constraints.iter_mut().for_each(|constraint| self.constraint(&mut constraint.kind));
    }

    fn constraint(&mut self, constraint: &mut ConstraintKind) {
        match constraint {
            ConstraintKind::Ik(ik) => self.length(&mut ik.setup.softness),
            ConstraintKind::Transform(transform) => {
                self.lengths(&mut transform.offsets[BoneProperty::X as usize..=BoneProperty::Y as usize]);
                for link in &mut transform.links {
                    let (from, to) = (self.factor_of(link.from), self.factor_of(link.to));
                    self.multiply(&mut link.from_offset, from);
                    self.multiply(&mut link.to_offset, to);
                    self.multiply(&mut link.to_max, to);
                    self.multiply(&mut link.scale, to / from);
                }
            }
            ConstraintKind::Path(path) => {
                if !path.percent_position {
                    self.length(&mut path.setup.position);
                }
                if spaced_by_length(path) {
                    self.length(&mut path.setup.spacing);
                }
            }
            ConstraintKind::Physics(physics) => self.length(&mut physics.limit),
            ConstraintKind::Slider(SliderData { driver: Some(driver), .. }) => {
                let from = self.factor_of(driver.property);
                self.multiply(&mut driver.from_offset, from);
                self.multiply(&mut driver.scale, from.recip());
            }
            ConstraintKind::Slider(_) => {}
        }
    }

    fn attachments(&mut self, export: &mut Export, links: &[PendingLink]) {
        export.influences.0.iter_mut().for_each(|influence| self.lengths(&mut influence.position));
        for (attachment, index) in export.attachments.iter_mut().zip(0..) {
            if let (Some(Vertices::Rigid(coordinates)), None) = (attachment.shape.vertices(), link_of(links, index)) {
                self.lengths(&mut export.floats[coordinates]);
            }
            match &mut attachment.shape {
                Shape::Region { position, size, .. } => {
                    self.lengths(position);
                    self.lengths(size);
                }
                Shape::Point { position, .. } => self.lengths(position),
                Shape::Path { lengths, .. } => self.lengths(&mut export.floats[*lengths]),
                _ => {}
            }
        }
    }

    fn animations(&mut self, export: &mut Export) {
        for timeline in export.animations.iter().flat_map(|animation| &animation.timelines) {
            match *timeline {
                Timeline::Curves { property, target, keys } => {
                    let channels = length_channels(property, export.constraints.get(target as usize));
                    for key in export.keys[keys].chunks_exact_mut(property.channels()) {
                        key[channels.clone()].iter_mut().for_each(|channel| self.key(channel));
                    }
                }
                Timeline::Deform { ref shapes, .. } => {
                    shapes.iter().for_each(|shape| self.lengths(&mut export.floats[shape.offsets]));
                }
                _ => {}
            }
        }
    }

    fn key(&mut self, key: &mut Key) {
        self.length(&mut key.value);
        if let Ease::Bezier([_, first, _, second]) = &mut key.ease {
            self.length(first);
            self.length(second);
        }
    }
}

fn spaced_by_length(path: &PathData) -> bool {
    matches!(path.spacing_mode, SpacingMode::Length | SpacingMode::Fixed)
}

/// The channels of a property that are lengths. `constraint` is the target, if the property is a constraint's.
fn length_channels(property: Property, constraint: Option<&ConstraintData>) -> std::ops::Range<usize> {
    match (property, constraint.map(|constraint| &constraint.kind)) {
        (Property::Translate | Property::TranslateX | Property::TranslateY, _) => 0..property.channels(),
        (Property::Ik, _) => 1..2,
        (Property::PathPosition, Some(ConstraintKind::Path(path))) if !path.percent_position => 0..1,
        (Property::PathSpacing, Some(ConstraintKind::Path(path))) if spaced_by_length(path) => 0..1,
        _ => 0..0,
    }
}
