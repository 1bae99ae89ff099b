//! The library's version, and what a UI is showing.

use std::ffi::c_char;

use quoin_ui::Stats;

use crate::{
    QuoinUi,
    guard::{answer, text, with},
};

/// The version of this header. A library works with a program that was compiled against its own or any earlier one.
pub const QUOIN_VERSION: u32 = 2;

pub const QUOIN_FEATURE_LUA: u32 = 1;
pub const QUOIN_FEATURE_SVG: u32 = 2;
/// Line breaks between the words of Thai, Lao, Khmer and Burmese.
pub const QUOIN_FEATURE_DICTIONARIES: u32 = 4;

/// Later versions may add fields at the end.
#[repr(C)]
#[derive(Default)]
pub struct QuoinStats {
    /// What the last update takes to draw with Quoin's shader.
    pub draw_calls: u32,
    pub quads: u32,
    /// The bytes of the pool's texture arrays, and what they may take.
    pub pool_bytes: u64,
    pub pool_budget: u64,
    /// These are totals since the UI was loaded.
    pub glyphs_rasterised: u64,
    pub entries_evicted: u64,
    pub runs_shaped: u64,
    pub layout_steps: u64,
    pub elements_placed: u64,
    pub elements_painted: u64,
}

/// The QUOIN_VERSION that the library was built with.
#[unsafe(no_mangle)]
pub extern "C" fn quoin_version() -> u32 {
    QUOIN_VERSION
}

/// The sum of the QUOIN_FEATURE_* that it was built with.
#[unsafe(no_mangle)]
pub extern "C" fn quoin_features() -> u32 {
    QUOIN_FEATURE_LUA * u32::from(cfg!(feature = "lua"))
        + QUOIN_FEATURE_SVG * u32::from(cfg!(feature = "svg"))
        + QUOIN_FEATURE_DICTIONARIES * u32::from(cfg!(feature = "dictionaries"))
}

/// What the screen costs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_stats(ui: *mut QuoinUi) -> *const QuoinStats {
    let read = |own: &mut QuoinUi| {
        let stats: Stats = own.ui.stats();
        own.stats = QuoinStats {
            draw_calls: stats.draw_calls,
            quads: stats.quads,
            pool_bytes: own.ui.pool_bytes(),
            pool_budget: own.ui.pool_budget(),
            glyphs_rasterised: stats.glyphs_rasterised,
            entries_evicted: stats.entries_evicted,
            runs_shaped: stats.runs_shaped,
            layout_steps: stats.layout_steps,
            elements_placed: stats.elements_placed,
            elements_painted: stats.elements_painted,
        };
        Ok(&raw const own.stats)
    };
    unsafe { with(ui, read) }.unwrap_or_default()
}

/// The name of the top screen, or "".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_screen(ui: *mut QuoinUi) -> *const c_char {
    unsafe { answer(ui, |own| Ok(own.ui.screen().unwrap_or_default().to_owned())) }
}

/// The present locale.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_locale(ui: *mut QuoinUi) -> *const c_char {
    unsafe { answer(ui, |own| Ok(own.ui.locale().to_owned())) }
}

/// Switches to the bundle's locale that is nearest to a tag such as "de-DE" or "pt_BR". It fails if none is near.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_set_locale(ui: *mut QuoinUi, locale: *const c_char) -> bool {
    unsafe { with(ui, |own| Ok(own.ui.set_locale(text(locale)?)?)) }.is_some()
}

/// What the bundle has, as a JSON object with "name", "reference_size", and lists of "screens", "locales", "themes" and
/// "font_groups".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_contents(ui: *mut QuoinUi) -> *const c_char {
    let list = |own: &mut QuoinUi| {
        let (project, manifest) = (own.ui.project(), &own.ui.project().manifest);
        let contents = quoin_ui::json!({
            "name": manifest.name,
            "reference_size": manifest.reference_size,
            "screens": Vec::from_iter(project.screens.keys()),
            "locales": manifest.locales,
            "themes": Vec::from_iter(manifest.themes.keys()),
            "font_groups": Vec::from_iter(manifest.fonts.keys()),
        });
        Ok(contents.to_string())
    };
    unsafe { answer(ui, list) }
}
