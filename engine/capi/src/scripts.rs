//! A bundle's Lua, which a build may leave out.

use std::ffi::{c_char, c_void};

use quoin_ui::{Event, Ui, Value};

use crate::{
    QuoinUi,
    calls::json,
    guard::{act, c_string, text, with},
};

/// Answers a script's `game.call(name, ...)`. `arguments` is a JSON array. It returns JSON, or NULL for nil, which is
/// read at once. It must call no function of Quoin's on the same UI, or on one that shares its pages.
pub type QuoinCall = Option<
    unsafe extern "C" fn(user: *mut c_void, name: *const c_char, arguments: *const c_char) -> *const c_char,
>;

#[derive(Default)]
pub(crate) struct Scripts {
    #[cfg(feature = "lua")]
    running: quoin_script::Scripts,
}

#[cfg(feature = "lua")]
impl Scripts {
    /// Updates the UI too. Returns its events, and the lines of the log.
    pub(crate) fn update(&mut self, ui: &mut Ui, size: [u32; 2]) -> (Vec<Event>, Vec<String>) {
        let events = self.running.update(ui, size);
        (events, self.running.take_messages().iter().map(ToString::to_string).collect())
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.running.is_busy()
    }

    fn send(&mut self, event: &str, value: Value) {
        self.running.send(event, value);
    }

    fn answer_with(&mut self, function: impl FnMut(&str, &[Value]) -> Result<Value, String> + 'static) {
        quoin_script::internal::register_fallback(&mut self.running, function);
    }
}

#[cfg(not(feature = "lua"))]
impl Scripts {
    pub(crate) fn update(&mut self, ui: &mut Ui, size: [u32; 2]) -> (Vec<Event>, Vec<String>) {
        let events = ui.update(size);
        let refusal = |event: &Event| {
            let Event::Script { file, .. } = event else { return None };
            let cause = if cfg!(target_family = "wasm") {
                "the small runtime has no Lua; use the full one"
            } else {
                "this Quoin was built without its `lua` feature"
            };
            Some(format!("{file}: does not run, since {cause}"))
        };
        let log = events.iter().filter_map(refusal).collect();
        (events, log)
    }

    pub(crate) fn is_busy(&self) -> bool {
        false
    }

    fn send(&mut self, _: &str, _: Value) {}

    fn answer_with(&mut self, _: impl FnMut(&str, &[Value]) -> Result<Value, String>) {}
}

/// Sets what answers scripts' calls. With NULL they return nil.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_on_call(ui: *mut QuoinUi, call: QuoinCall, user: *mut c_void) -> bool {
    let answer = move |name: &str, arguments: &[Value]| {
        let [name, arguments] = [name, &Value::from(arguments).to_string()].map(c_string);
        let answer =
            call.map_or(std::ptr::null(), |call| unsafe { call(user, name.as_ptr(), arguments.as_ptr()) });
        if answer.is_null() {
            Ok(Value::Null)
        } else {
            unsafe { json(answer) }.map_err(|error| error.to_string())
        }
    };
    unsafe { act(ui, |own| own.scripts.answer_with(answer)) }
}

/// Hands some JSON to each script's `game.on(event, ...)` at the next update.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_send(ui: *mut QuoinUi, event: *const c_char, value: *const c_char) -> bool {
    let send = |own: &mut QuoinUi| {
        own.scripts.send(unsafe { text(event) }?, unsafe { json(value) }?);
        Ok(())
    };
    unsafe { with(ui, send) }.is_some()
}
