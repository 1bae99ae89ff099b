//! The pool's budget, compression and preloading.

use std::ffi::c_char;

use quoin_ui::Preload;

use crate::{
    QuoinUi,
    guard::{Outcome, act, guarded, text, with},
};

/// The images and glyphs of a screen, on their way to the pool. Any one thread at a time may use it.
pub struct QuoinPreload(Preload);

unsafe fn preload_at<'a>(preload: *mut QuoinPreload) -> Outcome<&'a mut Preload> {
    Ok(&mut unsafe { preload.as_mut() }.ok_or("the preload is NULL")?.0)
}

/// Sets the bytes that the texture arrays may take, at first 64 MiB. What is on screen may pass that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_set_pool_budget(ui: *mut QuoinUi, bytes: u64) -> bool {
    unsafe { act(ui, |own| own.ui.set_pool_budget(bytes)) }
}

/// Frees each glyph and image that no element draws, and the pages that this empties.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_free_unused(ui: *mut QuoinUi) -> bool {
    unsafe { act(ui, |own| own.ui.free_unused_entries()) }
}

/// Repacks the pool over the next updates, each of which moves about this many texels.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_defragment(ui: *mut QuoinUi, texels_per_update: u64) -> bool {
    unsafe { act(ui, |own| own.ui.defragment_pool_gradually(texels_per_update)) }
}

/// Says whether the game draws a frame's BC7 pages. At first it does not, and compressed images come decoded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_set_bc7(ui: *mut QuoinUi, is_drawn: bool) -> bool {
    unsafe { act(ui, |own| own.ui.set_bc7(is_drawn)) }
}

/// Loads a screen's images and glyphs over the next updates, one image or a few glyphs in each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_preload_gradually(ui: *mut QuoinUi, screen: *const c_char) -> bool {
    unsafe { with(ui, |own| Ok(own.ui.preload_gradually(text(screen)?)?)) }.is_some()
}

/// Whether that has work left.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_is_preloading(ui: *mut QuoinUi) -> bool {
    unsafe { with(ui, |own| Ok(own.ui.is_preloading())) }.unwrap_or_default()
}

/// Finds what a screen would draw if it opened now. The result is yours, to give to quoin_take_preloaded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_preload(ui: *mut QuoinUi, screen: *const c_char) -> *mut QuoinPreload {
    unsafe { with(ui, |own| Ok(Box::into_raw(Box::new(QuoinPreload(own.ui.preload(text(screen)?)?))))) }
        .unwrap_or_default()
}

/// Decodes one image, or makes a few glyphs, on any thread. Returns whether there is more to do.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_preload_step(preload: *mut QuoinPreload) -> bool {
    guarded(|| Ok(unsafe { preload_at(preload) }?.step())).unwrap_or_default()
}

/// Moves what a preload has made into the pool, and frees the preload. With NULL for the UI, it only frees that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_take_preloaded(ui: *mut QuoinUi, preload: *mut QuoinPreload) -> bool {
    let owned = guarded(|| unsafe { preload_at(preload).map(|_| Box::from_raw(preload)) });
    let Some(mut preload) = owned else { return false };
    let take = |own: &mut QuoinUi| {
        own.ui.take_preloaded(&mut preload.0);
        Ok(())
    };
    unsafe { with(ui, take) }.is_some()
}

#[cfg(test)]
mod tests {
    use std::ffi::CString;

    use quoin_ui::internal::pool_entries;

    use super::*;
    use crate::calls::{quoin_free, quoin_load_file, quoin_open, quoin_reload_file, quoin_update};

    #[test]
    fn a_bundle_in_a_file_is_preloaded_opened_and_reloaded() {
        let path =
            CString::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/format_1/bundle.quoin")).unwrap();
        // SAFETY: each pointer is valid until it is freed.
        unsafe {
            assert!(quoin_load_file(c"absent.quoin".as_ptr()).is_null());
            let ui = quoin_load_file(path.as_ptr());
            assert!(quoin_preload(ui, c"absent".as_ptr()).is_null());
            let preload = quoin_preload(ui, c"drawing".as_ptr());
            while quoin_preload_step(preload) {}
            assert!(quoin_take_preloaded(ui, preload));
            let entries = pool_entries(&(*ui).ui).count();
            let [width, height] = (*ui).ui.project().manifest.reference_size;
            assert!(quoin_open(ui, c"drawing".as_ptr()) && quoin_update(ui, 0.0, width, height));
            assert!(quoin_reload_file(ui, path.as_ptr()) && quoin_update(ui, 0.0, width, height));
            assert!(
                entries > 0 && pool_entries(&(*ui).ui).filter(|entry| entry.users > 0).count() >= entries / 2
            );
            assert!(quoin_preload_gradually(ui, c"text".as_ptr()) && quoin_is_preloading(ui));
            quoin_free(ui);
        }
    }
}
