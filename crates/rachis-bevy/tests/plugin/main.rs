//! The plugin in real headless apps. The `drawing` and `materials` tests need a Vulkan device; software will do.

mod attached;
mod drawing;
mod fitting;
mod game;
mod lifetime;
mod loading;
mod materials;
mod movement;
mod picking;
mod playback;
mod reloading;
mod screen;
mod signals;
