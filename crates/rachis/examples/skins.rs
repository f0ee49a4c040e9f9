//! Changes skins, and composes one.

mod common;

use rachis::{Result, Runtime};

fn main() -> Result<()> {
    let pip = common::load(&Runtime::all(), "pip/pip.json")?;
    let champion = pip.compose_skin("champion", ["scout", "knight"])?;

    let mut player = pip.instantiate();
    for skin in pip.skins().chain([&champion]) {
        let skeleton = player.skeleton_mut()?;
        skeleton.change_skin(skin)?;
        let shown = |name: &&str| skeleton.slot(*name).is_some_and(|slot| slot.attachment().is_some());
        let gear: Vec<_> = ["weapon", "hat", "bag", "shield"].into_iter().filter(shown).collect();
        println!("{} has {gear:?}", skin.name());
    }
    Ok(())
}
