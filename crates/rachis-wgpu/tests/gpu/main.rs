//! Draws on a real adapter and checks the pixels.

/// Opens a device, or leaves the test where there is no adapter. Where `CI` is set, that is a failure.
macro_rules! stage {
    () => {
        match crate::stage::Stage::open() {
            Some(stage) => stage,
            None => return,
        }
    };
}

mod art;
mod blending;
mod crowds;
mod effects;
mod lifetime;
mod materials;
mod passes;
mod sprites;
mod stage;
mod textures;
