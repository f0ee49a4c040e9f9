//! Features of rachis-bevy that the others lack.

use bevy::camera::RenderTarget;
use bevy::picking::pointer::{Location, PointerId, PointerLocation};
use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use rachis_bevy::*;

pub enum Extra {
    /// Systems turn this bone in `UpdateLocal` and, after a preliminary solve, in `UpdateWorld`.
    Signals(String),
    /// A child follows this bone.
    Follow(String),
    /// A child drives it.
    Drive(String),
    /// Each composes and wears these skins in every frame, in another order each time.
    Outfits(Vec<String>),
    /// A pointer rests on the first character, and all are picked by their triangles.
    Pick,
    /// Each is fitted by all of its animation.
    Fit,
    Outline,
}

#[derive(Component)]
struct Turned(String);

#[derive(Component)]
struct Outfit(Vec<String>);

impl Extra {
    /// Its systems and its pointer stay for later scenes, where they have nothing to act on.
    pub fn prepare(&self, app: &mut App) {
        match self {
            Self::Signals(_) => {
                app.add_systems(
                    PostUpdate,
                    (turn.in_set(SpineSystems::UpdateLocal), turn.in_set(SpineSystems::UpdateWorld)),
                );
            }
            Self::Outfits(_) => _ = app.add_systems(Update, change_outfits),
            Self::Pick => app.world_mut().run_system_cached(add_pointer).expect("there is a camera"),
            _ => {}
        }
    }

    pub fn add_to(&self, mut entity: EntityWorldMut, animation: &str) {
        let character = entity.id();
        match self {
            Self::Signals(bone) => entity.insert((Turned(bone.clone()), PreliminarySolve)),
            Self::Follow(bone) => entity.with_child(FollowBone::new(bone)),
            Self::Drive(bone) => {
                entity.with_child((DriveBone::new(character, bone), Transform::from_xyz(300.0, 400.0, 0.0)))
            }
            Self::Outfits(skins) => entity.insert(Outfit(skins.clone())),
            Self::Pick => entity.insert(SpineHitArea::Triangles),
            Self::Fit => {
                entity.insert(SpineFit { measure: FitMeasure::Animation(animation.into()), ..SpineFit::square(700.0) })
            }
            Self::Outline => entity.insert(SpineOutline::default()),
        };
    }
}

fn turn(mut characters: Query<(&mut Spine, &Turned)>) -> Result {
    for (mut spine, Turned(bone)) in &mut characters {
        spine.skeleton_mut()?.edit_bone(bone, |pose| pose.rotation += 1.0)?;
    }
    Ok(())
}

fn change_outfits(mut characters: Query<(&mut Spine, &mut Outfit)>) -> Result {
    for (mut spine, mut outfit) in &mut characters {
        outfit.0.rotate_left(1);
        spine.set_skins(&outfit.0)?;
    }
    Ok(())
}

/// Bevy casts no rays without a primary window, even into an image.
fn add_pointer(mut commands: Commands, target: Single<&RenderTarget>, mut added: Local<bool>) {
    if let Some(target) = target.normalize(None).filter(|_| !std::mem::replace(&mut *added, true)) {
        commands.spawn(PrimaryWindow);
        commands
            .spawn((PointerId::Touch(0), PointerLocation::new(Location { target, position: Vec2::new(22.0, 33.0) })));
    }
}
