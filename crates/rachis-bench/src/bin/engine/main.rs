//! Times what games do beyond playing one instance: signals, fitting, hit tests, pools, skins and crowds.
//!
//! Usage: `engine SKELETON ATLAS ANIMATION [single | crowd]`

mod crowd;
mod single;

use anyhow::bail;
use rachis::{AnimationId, Instance, Resource, Runtime};

const FRAME: f32 = 1.0 / 60.0;

/// The skeleton and the animation being timed.
struct Subject {
    resource: Resource,
    animation: AnimationId,
}

impl Subject {
    /// An instance in the largest skin that has looped the animation for some time.
    fn playing(&self, seconds: f32) -> rachis::Result<Instance> {
        let mut player = self.resource.instantiate();
        let skins = self.resource.skins().zip(&self.resource.export().skins);
        if let Some((skin, _)) = skins.max_by_key(|(_, data)| data.attachments.len()) {
            player.skeleton_mut()?.change_skin(skin)?;
        }
        player.set_animation(0, self.animation, true)?;
        player.update(seconds).map(|()| player)
    }
}

fn main() -> anyhow::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [skeleton, atlas, animation, only @ ..] = &arguments[..] else {
        bail!("usage: engine SKELETON ATLAS ANIMATION [single | crowd]")
    };
    let resource = Runtime::all().load_geometry_only(&std::fs::read(skeleton)?, &std::fs::read_to_string(atlas)?)?;
    let subject = Subject { animation: resource.animation(animation)?.id, resource };
    match only.first().map(String::as_str) {
        Some("single") => single::report(&subject),
        Some("crowd") => crowd::report(&subject),
        Some(other) => bail!("there is no part \"{other}\": choose single or crowd"),
        None => single::report(&subject).and_then(|()| crowd::report(&subject)),
    }
}
