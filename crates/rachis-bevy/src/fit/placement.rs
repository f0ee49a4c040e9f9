//! Measures a character, and places its art within its entity.

use super::{FitMeasure, SpineFit};
use crate::events::report;
use crate::{Spine, SpineOutline, space};
use bevy::math::Affine3A;
use bevy::prelude::*;
use rachis::{AnimationId, Instance, Measure, Measured, Placement, Skin, Source};

/// Where a character's art lies within its entity. Without a [`SpineFit`], skeleton space is the entity's own.
#[derive(Component, Debug, Default)]
pub struct SpinePlacement {
    placement: Placement,
    measured: Option<Measured>,
    subject: Option<Subject>,
}

/// All that a measurement depends on.
#[derive(Clone, Debug, PartialEq)]
struct Subject {
    resource: rachis::Resource,
    skin: Option<Skin>,
    scale: rachis::glam::Vec2,
    measure: Option<FitMeasure>,
}

/// This frame's latest measurements of whole animations, which are slow: a crowd that is spawned together shares one.
#[derive(Default)]
struct Recent(Vec<(Circumstances, Measured)>);

/// A subject, and what else may differ between its characters: position, whether y is down, and what plays.
type Circumstances = (Option<Subject>, rachis::glam::Vec2, bool, Option<AnimationId>);

impl SpinePlacement {
    /// From skeleton space to the entity's.
    pub fn get(&self) -> Placement {
        self.placement
    }

    /// From skeleton space to the world's, given the entity's transform.
    pub fn world_from_skeleton(&self, global: &GlobalTransform) -> Affine3A {
        global.affine() * space::lift(self.placement.transform())
    }

    /// What was measured for a fit or an outline, and which pose and skin answered. None if nothing shows.
    pub fn measured(&self) -> Option<&Measured> {
        self.measured.as_ref()
    }

    /// The rectangle that the measured art takes, in the entity's space.
    pub fn touch_area(&self) -> Option<Rect> {
        self.measured()?.bounds.transformed(self.placement.transform()).map(space::rect)
    }

    /// Measures unless it already has. A fitted character puts on the skin that answered.
    fn refresh(&mut self, instance: &mut Instance, fit: Option<&SpineFit>, recent: &mut Recent) -> rachis::Result<()> {
        if self.subject == Subject::of(instance, fit) {
            return Ok(());
        }
        (self.subject, self.measured) = (Subject::of(instance, fit), None);
        self.measured = recent.measure(instance, fit)?;
        let skeleton = instance.skeleton_mut()?;
        let skin = self.measured().and_then(|measured| measured.skin.as_ref());
        if let Some(skin) = skin.filter(|&skin| fit.is_some() && skeleton.skin() != Some(skin)) {
            skeleton.change_skin(skin)?;
            self.subject = Subject::of(instance, fit);
        }
        Ok(())
    }

    /// Art and outline fit together. Art that shows nothing keeps its size.
    fn fit(&self, fit: &SpineFit, outline: Option<&SpineOutline>) -> Placement {
        let art =
            self.measured().and_then(|art| art.bounds.expanded(outline.map_or(0.0, |outline| outline.width(self))));
        art.map_or(Placement { offset: fit.rect.center().to_array().into(), ..default() }, |art| art.fit(fit.frame()))
    }
}

impl Subject {
    fn of(instance: &Instance, fit: Option<&SpineFit>) -> Option<Self> {
        let skeleton = instance.skeleton().ok()?;
        Some(Self {
            resource: skeleton.resource().clone(),
            skin: skeleton.skin().cloned(),
            scale: skeleton.scale(),
            measure: fit.map(|fit| fit.measure.clone()),
        })
    }
}

impl Recent {
    /// How many are searched.
    const REACH: usize = 64;

    fn measure(&mut self, instance: &Instance, fit: Option<&SpineFit>) -> rachis::Result<Option<Measured>> {
        let skeleton = instance.skeleton()?;
        let playing = instance.current(0)?.and_then(|entry| instance.entry_animation(entry)).map(|playing| playing.id);
        let key = (Subject::of(instance, fit), skeleton.position(), skeleton.y_down(), playing);
        if let Some((_, measured)) = self.0.iter().rev().take(Self::REACH).find(|(known, _)| *known == key) {
            return Ok(Some(measured.clone()));
        }
        let measure = match fit.map(|fit| &fit.measure) {
            None | Some(FitMeasure::Setup) => Measure::setup(),
            Some(FitMeasure::Animation(animation)) => Measure::animation(animation),
            Some(FitMeasure::AllAnimations) => Measure::all_animations(),
        };
        let measured = instance.measure(playing.map_or(measure.or_any_animation(), |id| measure.or_animation(id)))?;
        self.0.extend(measured.clone().filter(|it| it.source == Source::Animation).map(|measured| (key, measured)));
        Ok(measured)
    }
}

type Placed<'a> =
    (Entity, &'a mut Spine, &'a mut SpinePlacement, Option<Ref<'a, SpineFit>>, Option<Ref<'a, SpineOutline>>);

pub(crate) fn place(mut commands: Commands, mut spines: Query<Placed>) {
    let mut recent = Recent::default();
    for (entity, mut spine, mut placement, fit, outline) in &mut spines {
        let checks = [
            fit.as_ref().filter(|fit| fit.is_changed()).map(|fit| fit.frame().check()),
            outline.as_ref().filter(|outline| outline.is_changed()).map(|outline| outline.checked().map(drop)),
        ];
        let (fit, outline) = (fit.as_deref(), outline.as_deref());
        let mut outcome = checks.into_iter().flatten().collect::<rachis::Result<()>>();
        if spine.is_ready() && (fit.is_some() || outline.is_some()) {
            outcome = outcome.and(placement.refresh(&mut spine, fit, &mut recent));
            placement.placement = fit.map(|fit| placement.fit(fit, outline)).unwrap_or_default();
        } else if placement.subject.is_some() {
            *placement = default();
        }
        outcome.unwrap_or_else(|error| report(&mut commands, entity, error));
    }
}
