//! The plugin in real headless apps. Those that use a `Screen` need a Vulkan device; software will do.

mod attached;
mod drawing;
mod fitting;
mod game;
mod lifetime;
mod loading;
mod materials;
mod movement;
mod nodes;
mod picking;
mod playback;
mod reloading;
mod screen;
mod signals;
