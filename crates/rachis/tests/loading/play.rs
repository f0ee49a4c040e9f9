//! Plays whatever has loaded, to show that no accepted file breaks later. The fuzz targets share it.

use rachis::{Geometry, Resource, Runtime};

/// Enough of each to mix them, and few enough that a file with thousands still plays quickly.
const MOST_SKINS_AND_ANIMATIONS: usize = 3;

/// A frame, no time at all, a stall, and hours in a background tab.
const TIME_STEPS: [f32; 5] = [1.0 / 60.0, 0.0, 0.26, 0.26, 10_000.0];

/// Loads a skeleton and, unless it is refused, plays it. Tells whether it loaded.
pub fn load_and_play(skeleton: &[u8], atlas: &str) -> bool {
    Runtime::all().load_geometry_only(skeleton, atlas).map(|resource| play(&resource, &mut check_geometry)).is_ok()
}

/// Crossfades through a resource's animations on two tracks, under its skins, and shows each frame to `inspect`.
pub fn play(resource: &Resource, inspect: &mut dyn FnMut(&Geometry)) {
    let (mut instance, mut geometry) = (resource.instantiate(), Geometry::default());
    resource.set_default_mix(0.4).unwrap();
    instance.record_notices(true);
    let mut skins = resource.skin_names().take(MOST_SKINS_AND_ANIMATIONS);
    let mut animations = resource.animations().cycle();
    for round in 0..MOST_SKINS_AND_ANIMATIONS {
        if let Some(skin) = skins.next() {
            instance.skeleton_mut().unwrap().set_skin(skin).unwrap();
        }
        if let Some(animation) = animations.next() {
            instance.set_animation(0, animation.id, true).unwrap();
            instance.add_animation(1, animation.id, round == 0, 0.3).unwrap();
        }
        for seconds in TIME_STEPS {
            instance.update(seconds).unwrap();
            instance.take_notices().for_each(drop);
            instance.draw(&mut geometry);
            inspect(&geometry);
        }
    }
}

fn check_geometry(geometry: &Geometry) {
    let vertices = geometry.positions().len();
    assert!(geometry.indices().iter().all(|&index| (index as usize) < vertices));
    assert_eq!((geometry.uvs().len(), geometry.indices().len() % 3), (vertices, 0));
}
