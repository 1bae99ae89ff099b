//! Makes macOS ask the editor before it ends the program.
//!
//! Cmd+Q, the Dock's Quit and logging out all send `terminate:`, which ends the program at once unless the
//! application's delegate objects. winit's delegate never does, so this gives it the method that can.

#![expect(unsafe_code, reason = "winit has no hook for this, so it takes the Objective-C runtime")]

use std::sync::{
    OnceLock,
    atomic::{AtomicBool, Ordering},
};

use objc2::{
    MainThreadMarker, ffi,
    runtime::{AnyObject, Imp, Sel},
    sel,
};
use objc2_app_kit::{NSApplication, NSApplicationTerminateReply};

static ASK: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();
static MUST_ASK: AtomicBool = AtomicBool::new(false);

type ShouldTerminate = extern "C-unwind" fn(&AnyObject, Sel, *mut AnyObject) -> NSApplicationTerminateReply;

extern "C-unwind" fn should_terminate(
    _: &AnyObject,
    _: Sel,
    _: *mut AnyObject,
) -> NSApplicationTerminateReply {
    match ASK.get() {
        Some(ask) if MUST_ASK.load(Ordering::Relaxed) => {
            ask();
            NSApplicationTerminateReply::TerminateCancel
        }
        _ => NSApplicationTerminateReply::TerminateNow,
    }
}

/// While this is false, quitting goes ahead, so that the editor never holds up a logout for nothing.
pub fn set_must_ask(must_ask: bool) {
    MUST_ASK.store(must_ask, Ordering::Relaxed);
}

/// Has `ask` called in place of quitting. The event loop must exist, since that makes the delegate.
pub fn intercept_quit(ask: impl Fn() + Send + Sync + 'static) {
    let Some(application) = MainThreadMarker::new().map(NSApplication::sharedApplication) else { return };
    let Some(delegate) = application.delegate() else { return };
    _ = ASK.set(Box::new(ask));
    let object: &AnyObject = delegate.as_ref();
    // SAFETY: the function has the signature of `applicationShouldTerminate:`, which "Q@:@" encodes: it returns an
    // NSUInteger, and takes the receiver, the selector and the application.
    unsafe {
        ffi::class_addMethod(
            std::ptr::from_ref(object.class()).cast_mut(),
            sel!(applicationShouldTerminate:),
            std::mem::transmute::<ShouldTerminate, Imp>(should_terminate),
            c"Q@:@".as_ptr(),
        );
    }
    // AppKit may remember which methods a delegate had when it was set.
    application.setDelegate(None);
    application.setDelegate(Some(&delegate));
}
