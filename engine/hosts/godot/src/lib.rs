//! A Godot 4 extension with one class, `QuoinControl`, which shows a bundle. `docs/hosts/godot.md` says how to use it.

#![expect(unsafe_code, reason = "Godot's entry point has no safe form")]

mod control;
mod input;
mod render;
mod runtime;
mod variants;

use godot::prelude::{ExtensionLibrary, gdextension};

struct Extension;

// SAFETY: all of the extension runs on Godot's main thread.
#[gdextension]
unsafe impl ExtensionLibrary for Extension {}
