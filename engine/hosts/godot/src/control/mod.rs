//! The control, and its part in Godot's frame.

mod events;
mod focus;
mod platform;

use std::{cell::RefCell, collections::HashMap, rc::Rc};

use godot::{
    classes::{
        Control, Engine, IControl, InputEvent, Os, RenderingServer, TranslationServer,
        control::{FocusMode, LayoutPreset},
        notify::ControlNotification,
    },
    prelude::*,
    register::info::{PropertyHint, PropertyInfo},
};
use quoin_ui::{Input, Ui, Value, formats::internal::limits};

use crate::{
    input::Translator,
    render::{Renderer, Target},
    runtime::{Outcome, Runtime},
    variants::{to_value, to_variant},
};

/// Shows a bundle that was exported from Quoin.
///
/// Give it a `bundle` and a `screen`, connect its signals, and call `set_data` with the game's values. A click on an
/// empty part of it goes on to what lies behind. A call that fails logs an error, and returns false or null.
#[derive(GodotClass)]
#[class(tool, base = Control)]
pub struct QuoinControl {
    /// The `.quoin` file. In the editor and in a debug build, the control follows each new export of it.
    #[export]
    #[var(set)]
    bundle: Option<Gd<Resource>>,
    /// The screen that it opens. Setting it shows that in place of all that are open.
    #[export]
    #[var(set)]
    screen: GString,
    /// Values by path, which are set when the bundle is loaded.
    #[export]
    #[var(set)]
    start_data: VarDictionary,
    /// Whether it shows the bundle's nearest locale to that of the TranslationServer.
    #[export]
    follows_locale: bool,
    /// Whether it takes Godot's focus when it appears, and gives that back when it goes. If not, as for a HUD, it gets
    /// the keys and buttons that no other control has used.
    #[export]
    takes_focus: bool,
    /// The bus that plays the bundle's sounds. With none, they are only reported.
    #[export]
    sound_bus: StringName,

    /// It is borrowed while its scripts run, and those may call the game.
    runtime: Rc<RefCell<Runtime>>,
    functions: Rc<RefCell<HashMap<String, Callable>>>,
    /// For the scripts, at the next frame.
    sent: Vec<(String, Value)>,
    renderer: Option<Renderer>,
    translator: Translator,
    platform: platform::State,
    /// The UI's pixels for each unit of the control.
    density: Vector2,
    /// The control that had Godot's focus before this one took it.
    focus_before: Option<InstanceId>,
    /// Why the bundle or the screen could not be shown.
    failure: Option<String>,
    base: Base<Control>,
}

// It needs macros that the class defines, and so comes after that.
mod methods;

fn is_in_editor() -> bool {
    Engine::singleton().is_editor_hint()
}

#[godot_api]
impl IControl for QuoinControl {
    fn init(base: Base<Control>) -> Self {
        let mut control = base.to_init_gd();
        control.set_focus_mode(FocusMode::ALL);
        control.set_anchors_preset(LayoutPreset::FULL_RECT);
        Self {
            bundle: None,
            screen: GString::new(),
            start_data: VarDictionary::new(),
            follows_locale: true,
            takes_focus: true,
            sound_bus: "Master".into(),
            runtime: Rc::default(),
            functions: Rc::default(),
            sent: Vec::new(),
            renderer: None,
            translator: Translator::default(),
            platform: platform::State::default(),
            density: Vector2::ONE,
            focus_before: None,
            failure: None,
            base,
        }
    }

    // A script that extends the control would replace `process` and `ready`, but every class gets notifications.
    fn on_notification(&mut self, what: ControlNotification) {
        match what {
            ControlNotification::READY => {
                self.base_mut().set_process_internal(true);
                self.take_focus();
            }
            ControlNotification::INTERNAL_PROCESS if self.base().is_visible_in_tree() => {
                self.watch_file();
                self.update(self.base().get_process_delta_time());
            }
            ControlNotification::VISIBILITY_CHANGED if self.base().is_visible_in_tree() => self.take_focus(),
            ControlNotification::VISIBILITY_CHANGED | ControlNotification::EXIT_TREE => {
                self.give_focus_back()
            }
            ControlNotification::TRANSLATION_CHANGED => self.follow_locale(),
            ControlNotification::MOUSE_EXIT_SELF => self.feed(Input::PointerLeft),
            ControlNotification::FOCUS_EXIT | ControlNotification::WM_WINDOW_FOCUS_OUT => {
                self.feed(Input::Interrupted);
                self.follow_caret(None);
            }
            ControlNotification::OS_IME_UPDATE => self.follow_composition(),
            _ => {}
        }
    }

    fn has_point(&self, point: Vector2) -> bool {
        let is_inside = Rect2::new(Vector2::ZERO, self.base().get_size()).contains_point(point);
        let pixel = (point * self.density).to_array();
        is_inside
            && (is_in_editor()
                || self.runtime.try_borrow().is_ok_and(|runtime| runtime.ui.blocks_pointer_at(pixel)))
    }

    fn gui_input(&mut self, event: Gd<InputEvent>) {
        if self.feed_event(event) {
            self.base_mut().accept_event();
        }
    }

    fn unhandled_input(&mut self, event: Gd<InputEvent>) {
        if !self.base().is_visible_in_tree() {
            return;
        }
        let is_shortcut = event.is_class("InputEventKey") || event.is_class("InputEventJoypadButton");
        if is_shortcut && !self.takes_focus && !self.base().has_focus() {
            self.gui_input(event);
        } else if event.is_class("InputEventMouseButton")
            && let Some(local) = self.base().make_input_local(&event)
        {
            // A click on the game behind closes a list, and takes the caret out of a field.
            let position = local.get("position").to::<Vector2>();
            if !self.has_point(position)
                && Rect2::new(Vector2::ZERO, self.base().get_size()).contains_point(position)
            {
                self.feed_event(local);
            }
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        let (hint, text) = match property.property_name.to_string().as_str() {
            "bundle" => (PropertyHint::RESOURCE_TYPE, "QuoinBundle".to_owned()),
            "screen" if let Ok(runtime) = self.runtime.try_borrow() => (
                PropertyHint::ENUM_SUGGESTION,
                Vec::from_iter(runtime.ui.project().screens.keys().cloned()).join(","),
            ),
            _ => return,
        };
        (property.hint_info.hint, property.hint_info.hint_string) = (hint, text.as_str().into());
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let missing = match &self.bundle {
            None => Some("Drag a .quoin file from the FileSystem dock onto Bundle."),
            Some(_) => self.screen.is_empty().then_some("Choose a Screen, or open one from a script."),
        };
        self.failure.as_deref().or(missing).into_iter().map(GString::from).collect()
    }
}

impl QuoinControl {
    /// Logs a failure.
    fn with_ui<T>(&self, work: impl FnOnce(&mut Ui) -> Outcome<T>) -> Option<T> {
        let outcome = match self.runtime.try_borrow_mut() {
            Ok(runtime) if !runtime.is_loaded() => Err("it has no bundle".into()),
            Ok(mut runtime) => work(&mut runtime.ui),
            Err(_) => {
                Err("a function that its scripts call can only `send`; use call_deferred for the rest".into())
            }
        };
        let log = |error| match self.base().get_name() {
            name if name.is_empty() => godot_error!("QuoinControl: {error}"),
            name => godot_error!("{name}: {error}"),
        };
        outcome.map_err(log).ok()
    }

    fn feed(&mut self, input: Input) {
        if let Ok(mut runtime) = self.runtime.try_borrow_mut() {
            runtime.ui.input(input);
        }
    }

    fn feed_event(&mut self, event: Gd<InputEvent>) -> bool {
        let Ok(mut runtime) = self.runtime.try_borrow_mut() else { return false };
        !is_in_editor() && self.translator.feed(&mut runtime.ui, event, self.density)
    }

    fn renderer(&mut self) -> &mut Renderer {
        let control = self.base().get_canvas_item();
        self.renderer.get_or_insert_with(|| Renderer::new(control))
    }

    fn follow_locale(&mut self) {
        if let (true, Ok(mut runtime)) = (self.follows_locale, self.runtime.try_borrow_mut()) {
            let default = runtime.ui.project().manifest.default_locale().to_owned();
            let wanted = TranslationServer::singleton().get_locale().to_string();
            _ = runtime.ui.set_locale(&wanted).or_else(|_| runtime.ui.set_locale(&default));
        }
    }

    fn note(&mut self, outcome: Outcome) {
        self.failure = outcome.err().map(|error| error.to_string());
        self.failure.iter().for_each(|failure| godot_error!("{failure}"));
        self.base_mut().update_configuration_warnings();
    }

    /// Reads the bundle's file. The first time that this works, it starts the UI.
    fn load(&mut self) {
        let runtime = self.runtime.clone();
        let Ok(mut runtime) = runtime.try_borrow_mut() else { return };
        let (was_loaded, outcome) = (runtime.is_loaded(), runtime.load());
        let is_started = !was_loaded && outcome.is_ok();
        if is_started {
            runtime.ui.set_still(is_in_editor());
            runtime.ui.set_bc7(RenderingServer::singleton().has_os_feature("bptc"));
            let functions = self.functions.clone();
            quoin_script::internal::register_fallback(&mut runtime.scripts, move |name, arguments| {
                let function = functions.borrow().get(name).cloned();
                let result = function
                    .map(|function| function.callv(&arguments.iter().map(to_variant).collect::<VarArray>()));
                result.map_or(Ok(Value::Null), |result| to_value(&result))
            });
        }
        let needs_screen =
            outcome.is_ok() && (is_started || self.failure.is_some()) && runtime.ui.screen().is_none();
        drop(runtime);
        self.note(outcome);
        if is_started {
            self.follow_locale();
            self.set_start_data(self.start_data.clone());
        }
        if needs_screen {
            self.set_screen(self.screen.clone());
        }
        self.base_mut().notify_property_list_changed();
    }

    fn watch_file(&mut self) {
        if Os::singleton().is_debug_build()
            && self.runtime.try_borrow_mut().is_ok_and(|mut runtime| runtime.has_new_file())
        {
            self.load();
            if self.failure.is_none() {
                self.base_mut().emit_signal("reloaded", &[]);
            }
        }
    }

    /// A window that stretches its content has more pixels than units, and the UI is laid out for those.
    fn find_target(&mut self) -> Option<(Target, [u32; 2])> {
        let viewport = self.base().get_viewport()?;
        // The editor's zoom is no stretch.
        let stretch = if is_in_editor() { Transform2D::IDENTITY } else { viewport.get_final_transform() };
        self.density = stretch.scale().abs();
        let size = (self.base().get_size() * self.density)
            .round()
            .to_array()
            .map(|side| (side as u32).min(limits::IMAGE_SIDE));
        // Text is sharp only if the UI's pixels are the window's.
        let corner = (stretch * self.base().get_global_transform_with_canvas()).origin;
        let transform =
            Transform2D::IDENTITY.translated(corner.round() - corner).scaled(Vector2::ONE / self.density);
        Some((
            Target {
                viewport: viewport.get_viewport_rid(),
                transform,
                is_linear: viewport.is_using_hdr_2d(),
            },
            size,
        ))
    }

    fn update(&mut self, seconds: f64) {
        let (runtime, Some((target, size))) = (self.runtime.clone(), self.find_target()) else { return };
        let Ok(mut borrowed) = runtime.try_borrow_mut() else { return };
        let Runtime { ui, scripts, .. } = &mut *borrowed;
        self.sent.drain(..).for_each(|(event, value)| scripts.send(&event, value));
        let events = if is_in_editor() {
            ui.update(size)
        } else {
            ui.advance(seconds as f32);
            // This lets a function that a script calls use the control.
            let _lent = self.base_mut();
            scripts.update(ui, size)
        };
        for message in scripts.take_messages() {
            match message {
                quoin_script::Message::Printed(line) => godot_print!("{line}"),
                failure => godot_error!("{failure}"),
            }
        }
        self.renderer().draw(ui.draw_list(), target);
        let (cursor, caret) = (ui.cursor(), ui.caret());
        drop(borrowed);
        if !is_in_editor() {
            self.follow_cursor(cursor);
            self.follow_caret(caret);
            events.into_iter().for_each(|event| self.report(event));
        }
    }
}
