//! What JavaScript needs beside the C interface: memory for its arguments, a way to be called, and a panic's words.

use std::{
    alloc::{Layout, alloc, dealloc},
    ffi::{c_char, c_void},
};

use crate::{QuoinUi, guard::c_string, scripts::quoin_on_call};

#[link(wasm_import_module = "quoin")]
unsafe extern "C" {
    fn answer_call(name: *const c_char, arguments: *const c_char) -> *const c_char;
    fn note_panic(message: *const c_char);
}

fn layout(size: usize) -> Option<Layout> {
    Layout::from_size_align(size.max(1), align_of::<f64>()).ok()
}

/// NULL if there is no room.
#[unsafe(no_mangle)]
extern "C" fn quoin_web_allocate(size: usize) -> *mut u8 {
    layout(size).map_or(std::ptr::null_mut(), |layout| unsafe { alloc(layout) })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn quoin_web_free(bytes: *mut u8, size: usize) {
    if let Some(layout) = layout(size) {
        unsafe { dealloc(bytes, layout) };
    }
}

/// A panic stops the instance, and would otherwise say no more than "unreachable".
#[unsafe(no_mangle)]
extern "C" fn quoin_web_start() {
    std::panic::set_hook(Box::new(|panic| unsafe { note_panic(c_string(&panic.to_string()).as_ptr()) }));
}

/// JavaScript cannot make a function pointer, so scripts' calls go to an import.
#[unsafe(no_mangle)]
unsafe extern "C" fn quoin_web_answer_calls(ui: *mut QuoinUi) -> bool {
    unsafe extern "C" fn forward(
        _: *mut c_void,
        name: *const c_char,
        arguments: *const c_char,
    ) -> *const c_char {
        unsafe { answer_call(name, arguments) }
    }
    unsafe { quoin_on_call(ui, Some(forward), std::ptr::null_mut()) }
}

/// Lua brings the C library, whose allocator takes the whole heap for its own. So Rust has to use that one too.
#[cfg(feature = "lua")]
mod allocator {
    use std::alloc::{GlobalAlloc, Layout};

    unsafe extern "C" {
        fn aligned_alloc(alignment: usize, size: usize) -> *mut u8;
        fn realloc(bytes: *mut u8, size: usize) -> *mut u8;
        fn free(bytes: *mut u8);
    }

    /// That of `max_align_t`, which is all that `realloc` keeps.
    const USUAL_ALIGNMENT: usize = 16;

    struct Malloc;

    #[global_allocator]
    static ALLOCATOR: Malloc = Malloc;

    unsafe impl GlobalAlloc for Malloc {
        unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
            unsafe { aligned_alloc(layout.align(), layout.pad_to_align().size()) }
        }

        unsafe fn dealloc(&self, bytes: *mut u8, _: Layout) {
            unsafe { free(bytes) }
        }

        unsafe fn realloc(&self, bytes: *mut u8, layout: Layout, size: usize) -> *mut u8 {
            if layout.align() <= USUAL_ALIGNMENT {
                return unsafe { realloc(bytes, size) };
            }
            unsafe {
                let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
                if !moved.is_null() {
                    moved.copy_from_nonoverlapping(bytes, size.min(layout.size()));
                    free(bytes);
                }
                moved
            }
        }
    }
}
