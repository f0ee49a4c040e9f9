//! Chooses what to show, and plays it.

use super::options::{Contact, Format, Subject};
use crate::input::dressed;
use crate::output::note;
use anyhow::{Context, Result, ensure};
use rachis::{Animation, Geometry, Instance, Measure, Resource};

/// The most frames in one output.
pub const MAX_FRAMES: usize = 10_000;
/// Time passes in steps no longer than a game's, so that physics moves as it would there.
const STEP_SECONDS: f64 = 1.0 / 60.0;

/// One pose, or a run of evenly spaced ones.
pub struct Take {
    /// What a contact sheet calls it.
    pub label: String,
    /// The animation's name; none for the setup pose.
    pub animation: Option<String>,
    /// The time of the first pose, in seconds.
    pub start: f32,
    /// How many poses there are.
    pub frames: usize,
    /// The seconds from one to the next.
    pub interval: f32,
    /// In the first pose.
    pub instance: Instance,
}

/// The takes that the options ask for: one, or one for each cell of a contact sheet.
pub fn plan(resource: &Resource, subject: &Subject, format: Format) -> Result<Vec<Take>> {
    let named = subject.animation.as_ref().map(|name| resource.animation(name)).transpose()?;
    let takes = match format {
        Format::Contact(Contact::Skins) => {
            let wearing = |skin: &str| {
                let instance = dressed(resource, &[&subject.skins[..], &[skin.to_owned()]].concat())?;
                Ok(Take { label: skin.to_owned(), ..Take::telling(instance, named, subject.time)? })
            };
            resource.skin_names().map(wearing).collect::<Result<_>>()?
        }
        Format::Contact(Contact::Animations) => {
            ensure!(named.is_none(), "--contact animations shows every animation, so leave out --animation");
            let (instance, _) = cast(resource, subject, None)?;
            let playing = |animation| Take::telling(instance.clone(), Some(animation), subject.time);
            resource.animations().map(playing).collect::<Result<_>>()?
        }
        Format::Still => vec![still(resource, subject, named)?],
        _ => vec![moving(resource, subject, named)?],
    };
    ensure!(!takes.is_empty(), "the skeleton has none of those to put on a contact sheet");
    Ok(takes)
}

fn still(resource: &Resource, subject: &Subject, named: Option<Animation>) -> Result<Take> {
    let (instance, showing) = cast(resource, subject, named)?;
    if let (None, Some(animation)) = (named, showing) {
        let take = Take::telling(instance, showing, subject.time)?;
        note(&format!("the setup pose shows nothing, so this is \"{}\" at {:.2} s", animation.name, take.start));
        return Ok(take);
    }
    if named.is_none() && subject.time.is_some_and(|time| time > 0.0) {
        note("without --animation this is the setup pose, in which --time moves only physics");
    }
    Take::at(instance, named, subject.time.unwrap_or(0.0), false)
}

fn moving(resource: &Resource, subject: &Subject, named: Option<Animation>) -> Result<Take> {
    let (instance, showing) = cast(resource, subject, named)?;
    let first = resource.animations().find(|animation| animation.duration > 0.0).or(resource.animations().next());
    let animation = named.or(showing).or(first).context("the skeleton has no animations; draw a still .png instead")?;
    if named.is_none() {
        note(&format!("no --animation was given, so this is \"{}\"", animation.name));
    }
    let frames = ((animation.duration * subject.fps).round() as usize).max(1);
    ensure!(frames <= MAX_FRAMES, "that is {frames} frames, over the limit of {MAX_FRAMES}; lower --fps");
    // The frames divide the animation exactly, so that it loops without a jolt.
    let interval = if frames > 1 { animation.duration / frames as f32 } else { subject.fps.recip() };
    Ok(Take { frames, interval, ..Take::at(instance, Some(animation), subject.time.unwrap_or(0.0), true)? })
}

/// An instance in the skins asked for, else in one that shows something; and an animation, if it takes one to.
fn cast<'a>(
    resource: &'a Resource,
    subject: &Subject,
    named: Option<Animation>,
) -> Result<(Instance, Option<Animation<'a>>)> {
    let instance = dressed(resource, &subject.skins)?;
    let measure =
        named.map_or(Measure::setup().or_any_animation(), |animation| Measure::setup().or_animation(animation.id));
    let Some(measured) = instance.measure(measure)? else { return Ok((instance, None)) };
    let animation = measured.animation.map(|animation| resource.animation(animation)).transpose()?;
    let Some(skin) = measured.skin.filter(|_| subject.skins.is_empty()) else {
        if subject.skins.is_empty() {
            suggest_fuller_skin(resource)?;
        }
        return Ok((instance, animation));
    };
    note(&format!("the default skin shows nothing, so this is \"{}\"; choose another with --skin", skin.name()));
    Ok((dressed(resource, &[skin.name().to_owned()])?, animation))
}

/// A default skin often holds only props or a shadow, which makes a puzzling picture.
fn suggest_fuller_skin(resource: &Resource) -> Result<()> {
    let mut geometry = Geometry::default();
    let mut parts = |skins: &[String]| {
        dressed(resource, skins)?.draw(&mut geometry);
        anyhow::Ok(geometry.parts().len())
    };
    let bare = parts(&[])?;
    for skin in resource.skin_names() {
        if parts(&[skin.to_owned()])? > 2 * bare {
            note(&format!("the default skin shows only part of the art; try --skin \"{skin}\""));
            break;
        }
    }
    Ok(())
}

impl Take {
    fn at(mut instance: Instance, animation: Option<Animation>, start: f32, looping: bool) -> Result<Self> {
        if let Some(animation) = animation {
            instance.set_animation(0, animation.id, looping || start > animation.duration)?;
        }
        instance.update(0.0)?;
        advance(&mut instance, start)?;
        let animation = animation.map(|animation| animation.name.to_owned());
        Ok(Self { label: animation.clone().unwrap_or_default(), animation, start, frames: 1, interval: 0.0, instance })
    }

    /// A still at the time given, else in the middle of the moments at which the animation shows something.
    fn telling(instance: Instance, animation: Option<Animation>, time: Option<f32>) -> Result<Self> {
        const MOMENTS: usize = 61;
        /// Only the start of a very long animation is searched.
        const MAX_SECONDS: f32 = 60.0;
        let Some(searched) = animation.filter(|_| time.is_none()) else {
            return Self::at(instance, animation, time.unwrap_or(0.0), false);
        };
        let interval = searched.duration.min(MAX_SECONDS) / (MOMENTS - 1) as f32;
        let search = Self { frames: MOMENTS, interval, ..Self::at(instance.clone(), animation, 0.0, false)? };
        let mut visible = Vec::new();
        search.play(|moment, pose| {
            visible.extend(pose.pose_bounds().map(|_| moment));
            Ok(())
        })?;
        let moment = visible.get(visible.len() / 2).copied().unwrap_or(0);
        Self::at(instance, animation, (moment as f32 * interval).min(searched.duration), false)
    }

    /// Shows each pose, with its number, to `look`. Every call gives the same poses.
    pub fn play(&self, mut look: impl FnMut(usize, &Instance) -> Result<()>) -> Result<()> {
        let mut instance = self.instance.clone();
        for frame in 0..self.frames {
            advance(&mut instance, if frame == 0 { 0.0 } else { self.interval })?;
            look(frame, &instance)?;
        }
        Ok(())
    }
}

/// Steps are differences of rounded times, so that they add up exactly and a key at the end is reached.
fn advance(instance: &mut Instance, seconds: f32) -> Result<()> {
    let (mut now, mut step) = (0.0, 0.0);
    while now < seconds {
        step += 1.0;
        let next = ((step * STEP_SECONDS) as f32).min(seconds);
        instance.update(next - now)?;
        now = next;
    }
    Ok(())
}
