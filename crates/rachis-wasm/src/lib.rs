//! The WebAssembly boundary of the packages in `web/`, whose side of it is `packages/core/src/wasm`.
//!
//! Functions take numbers. Objects are handles, and text, bytes or a list is a `call::Input`. Nearly every
//! function returns the address of a `reply::Reply`. The module imports nothing, so no call starts within another.
#![allow(
    unsafe_code,
    reason = "`no_mangle` is the only unsafe thing here, and these names are all that a module exports"
)]

mod call;
mod reply;
#[cfg(feature = "runtime")]
mod runtime;
#[cfg(feature = "upload")]
mod upload;

/// Smaller and faster than the standard one.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();
