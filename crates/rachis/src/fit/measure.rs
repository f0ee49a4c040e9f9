//! What to measure, and the one call that falls back until something shows.

use super::bounds::Hull;
use super::{AlphaMasks, Bounds, probe};
use crate::{AnimationId, Geometry, Instance, Lookup, Result, Skeleton, Skin, SkinLookup};
use glam::Vec2;

/// What [`Instance::bounds`] and [`Instance::measure`] look at. The default is the setup pose in the skin being worn.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Measure<'a> {
    subject: Subject<'a>,
    skins: Skins<'a>,
    masks: Option<&'a AlphaMasks>,
    fallback: Fallback<'a>,
    header: bool,
}

#[derive(Clone, Copy, Debug, Default)]
enum Subject<'a> {
    #[default]
    Setup,
    Pose,
    Animation(Lookup<'a, AnimationId>),
    AllAnimations,
}

#[derive(Clone, Copy, Debug, Default)]
enum Skins<'a> {
    #[default]
    Worn,
    One(SkinLookup<'a>),
    Every,
}

#[derive(Clone, Copy, Debug, Default)]
enum Fallback<'a> {
    #[default]
    None,
    Animation(Lookup<'a, AnimationId>),
    AnyAnimation,
}

/// Bounds, and what gave them.
#[derive(Clone, Debug, PartialEq)]
pub struct Measured {
    /// The bounds, in skeleton space.
    pub bounds: Bounds,
    /// Which kind of pose answered.
    pub source: Source,
    /// The skin that they were measured in; none for the default skin alone.
    pub skin: Option<Skin>,
    /// The animation, if a single one answered.
    pub animation: Option<AnimationId>,
}

/// What gave the bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// The setup pose.
    Setup,
    /// One animation, or all of them, from start to end.
    Animation,
    /// The geometry that the instance draws in its current pose.
    Drawn,
    /// The box in the export's header, which is often stale.
    Header,
}

impl Source {
    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        ["setup", "animation", "drawn", "header"][self as usize]
    }
}

impl<'a> Measure<'a> {
    /// The setup pose, whatever is playing.
    pub fn setup() -> Self {
        Self::default()
    }

    /// The current pose. It is always measured in the skin being worn.
    pub fn pose() -> Self {
        Self { subject: Subject::Pose, ..Self::default() }
    }

    /// All of an animation, played once from the setup pose and sampled 120 times a second.
    pub fn animation(animation: impl Into<Lookup<'a, AnimationId>>) -> Self {
        Self { subject: Subject::Animation(animation.into()), ..Self::default() }
    }

    /// The setup pose and all of every animation.
    pub fn all_animations() -> Self {
        Self { subject: Subject::AllAnimations, ..Self::default() }
    }

    /// In this skin, and no other.
    pub fn skin(self, skin: impl Into<SkinLookup<'a>>) -> Self {
        Self { skins: Skins::One(skin.into()), ..self }
    }

    /// In the skin being worn and every skin of the export, so that the bounds hold any of them.
    pub fn every_skin(self) -> Self {
        Self { skins: Skins::Every, ..self }
    }

    /// Around opaque pixels, in place of whole triangles.
    pub fn tight(self, masks: &'a AlphaMasks) -> Self {
        Self { masks: Some(masks), ..self }
    }

    /// Lets [`Instance::measure`] fall back to an animation.
    pub fn or_animation(self, animation: impl Into<Lookup<'a, AnimationId>>) -> Self {
        Self { fallback: Fallback::Animation(animation.into()), ..self }
    }

    /// Lets it fall back to the first animation that shows something.
    pub fn or_any_animation(self) -> Self {
        Self { fallback: Fallback::AnyAnimation, ..self }
    }

    /// Lets it fall back, last of all, to the box in the export's header.
    pub fn or_header(self) -> Self {
        Self { header: true, ..self }
    }

    /// The skin to try first.
    pub(super) fn first_skin(&self, skeleton: &'a Skeleton) -> Result<Option<&'a Skin>> {
        let Skins::One(skin) = self.skins else { return Ok(skeleton.skin()) };
        skeleton.resource.skin(skin).map(Some)
    }

    fn bounds(&self, skeleton: &Skeleton, subject: Subject<'_>, skin: Option<&Skin>) -> Result<Option<Bounds>> {
        let (resource, mut hull) = (&skeleton.resource, Hull::EMPTY);
        let look = &mut |geometry: &Geometry| match self.masks {
            Some(masks) => geometry.add_opaque(masks, &mut hull),
            None => hull.add_all(geometry.positions()),
        };
        subject.show(skeleton, skin, look)?;
        if matches!(self.skins, Skins::Every) {
            resource.skins().try_for_each(|skin| subject.show(skeleton, Some(skin), look))?;
        }
        Ok(hull.bounds())
    }

    /// Tries the first skin, and if nobody chose any, each of the export's.
    fn in_some_skin(&self, skeleton: &Skeleton, subject: Subject<'_>) -> Result<Option<Measured>> {
        let (source, animation) = match subject {
            Subject::Setup => (Source::Setup, None),
            Subject::Pose => (Source::Drawn, None),
            Subject::Animation(animation) => (Source::Animation, Some(skeleton.resource.animation(animation)?.id)),
            Subject::AllAnimations => (Source::Animation, None),
        };
        let first = if source == Source::Drawn { skeleton.skin() } else { self.first_skin(skeleton)? };
        let searches = first.is_none() && source != Source::Drawn && matches!(self.skins, Skins::Worn);
        let others = skeleton.resource.skins().take(if searches { usize::MAX } else { 0 });
        for skin in [first].into_iter().chain(others.map(Some)) {
            if let Some(bounds) = self.bounds(skeleton, subject, skin)? {
                return Ok(Some(Measured { bounds, source, skin: skin.cloned(), animation }));
            }
        }
        Ok(None)
    }

    fn header_box(&self, skeleton: &Skeleton) -> Option<Measured> {
        let [x, y, width, height] = skeleton.resource.export().header.bounds;
        let authored = Bounds::new([x, y], Vec2::new(x + width, y + height)).filter(|_| self.header)?;
        let bounds = authored.transformed(skeleton.root_frame())?;
        Some(Measured {
            bounds,
            source: Source::Header,
            skin: self.first_skin(skeleton).ok()?.cloned(),
            animation: None,
        })
    }
}

impl Subject<'_> {
    fn show(self, skeleton: &Skeleton, skin: Option<&Skin>, look: &mut dyn FnMut(&Geometry)) -> Result<()> {
        let resource = &skeleton.resource;
        match self {
            Self::Setup => probe::setup(skeleton, skin, look),
            Self::Pose => probe::pose(skeleton, look),
            Self::Animation(animation) => probe::animation(skeleton, skin, resource.animation(animation)?.id, look)?,
            Self::AllAnimations => {
                probe::setup(skeleton, skin, look);
                resource.animations().try_for_each(|animation| probe::animation(skeleton, skin, animation.id, look))?;
            }
        }
        Ok(())
    }
}

/// Bounds are in skeleton space. They hold what regions and meshes draw, after clipping, without slots that are fully
/// transparent. The skeleton's own colour and the materials make no difference, and measuring changes nothing.
impl Instance {
    /// The bounds of the setup pose in the current skin, whatever is playing. None if it shows nothing.
    pub fn setup_bounds(&self) -> Option<Bounds> {
        self.bounds(Measure::setup()).ok()?
    }

    /// The bounds of the current pose.
    pub fn pose_bounds(&self) -> Option<Bounds> {
        self.bounds(Measure::pose()).ok()?
    }

    /// The bounds that a whole animation stays within.
    pub fn animation_bounds<'a>(&self, animation: impl Into<Lookup<'a, AnimationId>>) -> Result<Option<Bounds>> {
        self.bounds(Measure::animation(animation))
    }

    /// The bounds of exactly what is asked for, with no fallback.
    ///
    /// # Errors
    /// There is no resource, or no such skin or animation.
    pub fn bounds(&self, measure: Measure<'_>) -> Result<Option<Bounds>> {
        let skeleton = self.skeleton()?;
        measure.bounds(skeleton, measure.subject, measure.first_skin(skeleton)?)
    }

    /// The first of these that shows something: what is asked for, the fallback animation, the current pose, and on
    /// request the header's box. If no skin is given or worn, the first two try each skin after the default one.
    ///
    /// # Errors
    /// There is no resource, or no such skin or animation, even one that is not needed.
    pub fn measure(&self, measure: Measure<'_>) -> Result<Option<Measured>> {
        let skeleton = self.skeleton()?;
        let resource = &skeleton.resource;
        // What is drawn in one skin says nothing about another.
        let drawn = (measure.first_skin(skeleton)? == skeleton.skin()).then_some(Subject::Pose);
        let animations = match measure.fallback {
            Fallback::None => 0..0,
            Fallback::Animation(animation) => {
                resource.animation(animation).map(|it| it.id.index()..it.id.index() + 1)?
            }
            Fallback::AnyAnimation => 0..resource.animations().len(),
        };
        let animations = animations.map(|index| Subject::Animation(AnimationId(resource.handle(index)).into()));
        for subject in [measure.subject].into_iter().chain(animations).chain(drawn) {
            if let Some(measured) = measure.in_some_skin(skeleton, subject)? {
                return Ok(Some(measured));
            }
        }
        Ok(measure.header_box(skeleton))
    }
}
