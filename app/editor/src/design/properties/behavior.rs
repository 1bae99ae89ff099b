//! Bindings, actions, the focus, the tooltip and the script.

use egui::Ui;
use quoin_edit::{Edit, NameKind, scripts, uses};
use quoin_formats::{
    Action, Element, Trigger,
    internal::{Property, ValueKind, number_value},
};
use serde_json::{Value, json};

use crate::{
    form::{Form, data_path, property_title, section},
    values,
    widgets::{self, Entry, Number, icon, read, spell},
};

/// Each action's name in files, and in the panel.
const VERBS: [(&str, &str); 13] = [
    ("open", "Open screen"),
    ("push", "Push screen"),
    ("close", "Back or close"),
    ("show", "Show"),
    ("hide", "Hide"),
    ("focus", "Focus"),
    ("play", "Play animation"),
    ("set", "Set data"),
    ("call", "Call function"),
    ("wait", "Wait"),
    ("sound", "Play sound"),
    ("skip", "Skip typing"),
    ("burst", "Emit burst"),
];

/// A row for each binding, and for the one that is being added.
pub fn bindings(ui: &mut Ui, form: &mut Form<'_>) -> bool {
    let id = ui.scope_id().with("new binding");
    let mut added = None;
    section(ui, "Data bindings", |ui| {
        let button = widgets::icon_button(ui, icon::PLUS, "Bind a property", false);
        let choices = || {
            let is_bindable = |row: &&Property| {
                row.is_animatable && row.kind != ValueKind::Group && row.has_holder_in(form.first)
            };
            let usual = ["text", "visible", "image", "value", "sweep.amount", "items", "drag.kind"];
            let others = Property::all()
                .iter()
                .filter(is_bindable)
                .map(|row| row.path)
                .filter(|path| !usual.contains(path));
            usual.into_iter().chain(others).map(|path| (path, property_title(path))).collect()
        };
        added = widgets::Picker::default().show_from(ui, &button, None, choices, |_, _, _| {});
    });
    let pending: Option<String> = ui.data(|data| data.get_temp(id)).filter(|_| egui::Popup::is_any_open(ui));
    let pending = added.map(str::to_owned).or(pending);
    ui.data_mut(|data| match &pending {
        Some(path) => _ = data.insert_temp(id, path.clone()),
        None => data.remove::<String>(id),
    });
    let bound = form.first.bind.iter().filter(|(_, source)| !source.starts_with('$')).map(|(path, _)| path);
    let paths: std::collections::BTreeSet<_> = bound.chain(&pending).collect();
    for &path in &paths {
        ui.push_id(path, |ui| {
            let (mut cell, mut remove) =
                widgets::split(&mut widgets::row::<1>(ui, &property_title(path))[0], crate::theme::ROW);
            if added == Some(path) {
                form.opens = Some(path.clone());
            }
            form.link(&mut cell, path, true);
            if widgets::icon_button(&mut remove, icon::MINUS, &format!("Unbind {path}"), false).clicked() {
                form.actions.push(form.target().bind(path, None));
            }
        });
    }
    !paths.is_empty()
}

pub fn script(ui: &mut Ui, form: &mut Form<'_>) -> bool {
    section(ui, "Script", |ui| {
        if widgets::icon_button(ui, icon::PLUS, "New script", false).clicked() {
            let is_root = form.document.outline().parent(&form.first.id).is_none();
            let name = form.document.tree().filter(|_| is_root).map_or(form.first.name(), |tree| tree.name());
            let path = scripts::free_path(form.document.project(), name);
            let add = Edit::SetScript { path: path.clone(), code: scripts::FIRST_CODE.into() };
            form.actions.push(add.and(form.target().set("script", path.as_str())).named("Add script"));
            form.actions.push(crate::action::Action::ShowScript(path, None));
        }
        if let Some(path) = &*form.first.script
            && widgets::icon_button(ui, icon::PENCIL, "Edit the script", false).clicked()
        {
            form.actions.push(crate::action::Action::ShowScript(path.clone(), None));
        }
    });
    let has_any =
        form.first.script.is_some() || !uses::names(form.document.project(), NameKind::Script).is_empty();
    if has_any {
        form.control(&mut widgets::row::<1>(ui, "File")[0], "script", "");
    }
    has_any
}

/// The names that an action of some kind can take, or none if it takes any.
fn arguments(form: &Form<'_>, verb: &str) -> Option<Vec<String>> {
    let outline = form.document.outline();
    Some(match verb {
        "open" | "push" => form.document.project().screens.keys().cloned().collect(),
        "show" | "hide" | "focus" => outline.rows().iter().map(|row| row.id.clone()).collect(),
        "skip" => ids_of(form, |element| element.motion.typing_speed.is_some()),
        "burst" => ids_of(form, |element| element.kind() == "particles"),
        "play" => outline
            .root()
            .into_iter()
            .flat_map(Element::descendants)
            .flat_map(|element| element.animations.keys().cloned().chain(flipbooks(form, element)))
            .collect(),
        _ => return None,
    })
}

fn ids_of(form: &Form<'_>, test: impl Fn(&Element) -> bool) -> Vec<String> {
    let outline = form.document.outline();
    let ids = outline.rows().iter().map(|row| &row.id);
    ids.filter(|id| outline.element(id).is_some_and(&test)).cloned().collect()
}

/// The flipbooks in the file that an element shows.
fn flipbooks(form: &Form<'_>, element: &Element) -> Vec<String> {
    let Some((file, _)) = element.image.as_deref().map(quoin_formats::internal::split_name) else {
        return Vec::new();
    };
    let project = form.document.project();
    let own =
        project.manifest.images.get(file).into_iter().flat_map(|settings| settings.flipbooks.keys().cloned());
    let contents = quoin_edit::images::contents(project, file).unwrap_or_default();
    own.chain(contents.flipbooks.keys().cloned()).collect()
}

/// Returns the action as it is to be, if it was changed.
fn action_rows(ui: &mut Ui, form: &Form<'_>, verb_cell: &mut Ui, action: &Action) -> Option<Value> {
    let spelled = json!(action);
    let (verb, argument) = spelled
        .as_object()
        .and_then(|fields| fields.iter().next())
        .map_or(("close", &Value::Null), |(verb, argument)| (verb, argument));
    let chosen = widgets::dropdown(verb_cell, Some(&verb), &VERBS).map(|verb| match verb {
        "close" => json!(verb),
        "set" => json!({ verb: { "path": "path", "value": true } }),
        "wait" => json!({ verb: 0.5 }),
        "sound" => {
            json!({ verb: uses::names(form.document.project(), NameKind::Sound).first().unwrap_or(&"click") })
        }
        "call" => json!({ verb: form.first.name() }),
        _ => {
            // What it named stays if that suits, and otherwise a screen leads to another.
            let names = arguments(form, verb).unwrap_or_default();
            let kept = names.iter().find(|name| argument == name.as_str());
            let other = names.iter().find(|name| Some(name.as_str()) != form.document.screen());
            json!({ verb: kept.or(other).or(names.first()).cloned().unwrap_or_default() })
        }
    });
    if verb == "close" {
        return chosen;
    }
    let ((mut cell, _), text) = (widgets::removable_row(ui, false), argument.as_str().unwrap_or_default());
    let argument = match (arguments(form, verb), action) {
        (Some(names), _) => {
            let choices = || names.iter().map(|name| (name.as_str(), name.clone())).collect();
            widgets::Picker { shown: text, ..Default::default() }
                .show(&mut cell, Some(&text), choices, |_, _, _| {})
                .map(Value::from)
        }
        (None, Action::Set { path, value }) => {
            let (mut left, mut right) = widgets::split(&mut cell, 90.0);
            let new_path = data_path(&mut left, form.document, &form.first.id, path, "A field")
                .map(|path| json!({ "path": path, "value": value }));
            Entry::new(&spell(value), "A value")
                .show(&mut right)
                .committed
                .map(|typed| json!({ "path": path, "value": read(&typed) }))
                .or(new_path)
        }
        (None, Action::Wait(seconds)) => Number::new("")
            .range(0.0..=3600.0)
            .step(0.05)
            .unit(" s")
            .show(&mut cell, Some(*seconds))
            .map(number_value),
        (None, Action::Sound(_)) => values::sound(&mut cell, form.document.project(), text).map(Value::from),
        (None, _) => Entry::new(text, "A function of the script or the game")
            .show(&mut cell)
            .committed
            .map(Value::from),
    };
    chosen.or(argument.map(|argument| json!({ verb: argument })))
}

pub fn actions(ui: &mut Ui, form: &mut Form<'_>) -> bool {
    let pairs =
        form.first.on.iter().flat_map(|(trigger, actions)| actions.iter().map(|action| (*trigger, action)));
    let before: Vec<_> = pairs.clone().map(|(trigger, action)| (trigger, json!(action))).collect();
    let mut all = before.clone();
    section(ui, "Actions", |ui| {
        all.extend(
            widgets::icon_button(ui, icon::PLUS, "Add an action", false)
                .clicked()
                .then(|| (Trigger::Click, json!({ "call": form.first.name() }))),
        );
    });
    let triggers: Vec<_> = Trigger::ALL.iter().map(|trigger| (*trigger, trigger_label(*trigger))).collect();
    let triggers: Vec<_> = triggers.iter().map(|(trigger, label)| (*trigger, label.as_str())).collect();
    let mut removed = None;
    for (index, (trigger, action)) in pairs.enumerate() {
        let (mut row, is_removed) = widgets::removable_row(ui, true);
        let (mut when, mut what) = widgets::split(&mut row, 136.0);
        all[index].0 = widgets::dropdown(&mut when, Some(&trigger), &triggers).unwrap_or(trigger);
        action_rows(ui, form, &mut what, action).into_iter().for_each(|new| all[index].1 = new);
        removed = removed.or(is_removed.then_some(index));
    }
    removed.map(|index| all.remove(index));
    if all != before {
        let mut on = std::collections::BTreeMap::<_, Vec<_>>::new();
        all.into_iter().for_each(|(trigger, action)| on.entry(trigger.name()).or_default().push(action));
        form.set("on", json!(on));
    }
    !before.is_empty()
}

pub fn input(ui: &mut Ui, form: &mut Form<'_>) -> bool {
    section(ui, "Focus and input", |_| {});
    let [mut first, mut skip] = widgets::row(ui, "Focus");
    form.flag(&mut first, "Initial", "focus.first");
    form.flag(&mut skip, "Skip", "focus.skip");
    form.flag(&mut widgets::row::<1>(ui, "")[0], "Loop navigation", "focus.wrap");
    if form.document.placed(&form.first.id).is_some_and(|placed| {
        matches!(form.document.engine.role_of(placed.id), quoin_ui::Role::Control | quoin_ui::Role::Field)
    }) {
        for (label, paths) in
            [("Up, down", ["focus.up", "focus.down"]), ("Left, right", ["focus.left", "focus.right"])]
        {
            widgets::row::<2>(ui, label)
                .iter_mut()
                .zip(paths)
                .for_each(|(cell, path)| form.reference(cell, path, "Nearest"));
        }
        form.words(&mut widgets::row::<1>(ui, "Shortcuts")[0], "focus.shortcuts", "escape, m, start");
    }
    true
}

pub fn trigger_label(trigger: Trigger) -> String {
    match trigger {
        Trigger::Enter => "On pointer enter".into(),
        Trigger::Leave => "On pointer exit".into(),
        Trigger::Blur => "On focus lost".into(),
        Trigger::SecondaryClick => "On right click".into(),
        Trigger::Add => "On row added".into(),
        Trigger::Remove => "On row removed".into(),
        Trigger::Typed => "On text revealed".into(),
        other => format!("On {}", other.name().replace('_', " ")),
    }
}
