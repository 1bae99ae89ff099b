//! Bindings, actions, the focus, the tooltip and the script.

use egui::Ui;
use quoin_edit::{Edit, NameKind, uses};
use quoin_formats::{Action, Element, Trigger, internal::number_value};
use serde_json::{Value, json};

use crate::{
    form::{Form, section},
    widgets::{self, Entry, Number, icon, read, spell},
};

/// Each action's name in files, and in the panel.
const VERBS: [(&str, &str); 13] = [
    ("open", "Open screen"),
    ("push", "Push screen"),
    ("close", "Close"),
    ("show", "Show"),
    ("hide", "Hide"),
    ("focus", "Focus"),
    ("play", "Play"),
    ("set", "Set data"),
    ("call", "Call"),
    ("wait", "Wait"),
    ("sound", "Sound"),
    ("skip", "Skip typing"),
    ("burst", "Burst"),
];

pub fn bindings(ui: &mut Ui, form: &mut Form<'_>) -> bool {
    section(ui, "Bindings", |_| {});
    let rows = form
        .first
        .bind
        .iter()
        .filter(|(_, source)| !source.starts_with('$'))
        .map(|(property, source)| (property.clone(), source.clone()));
    let Some(change) = widgets::pairs(ui, rows, ["text, visible, fill…", "Path or formula"]) else {
        return true;
    };
    let unbind = change.old.map(|old| form.target().bind(&old, None));
    let bind = change.new.map(|(property, source)| form.target().bind(&property, Some(source)));
    form.actions.push(Edit::Batch { label: None, edits: unbind.into_iter().chain(bind).collect() });
    true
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
        "sound" => json!({ verb: uses::names(form.document.project(), NameKind::Sound).first().unwrap_or(&"click") }),
        "call" => json!({ verb: form.first.name() }),
        _ => json!({ verb: arguments(form, verb).and_then(|names| names.into_iter().next()).unwrap_or_default() }),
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
            let new_path = Entry::new(path, "A path")
                .show(&mut left)
                .committed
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
        (None, Action::Sound(_)) => {
            Entry::new(text, "A sound's name").show(&mut cell).committed.map(Value::from)
        }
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
    let triggers: Vec<_> = Trigger::ALL
        .iter()
        .map(|trigger| (*trigger, format!("On {}", trigger.name().replace('_', " "))))
        .collect();
    let triggers: Vec<_> = triggers.iter().map(|(trigger, label)| (*trigger, label.as_str())).collect();
    let mut removed = None;
    for (index, (trigger, action)) in pairs.enumerate() {
        let (mut row, is_removed) = widgets::removable_row(ui, true);
        let (mut when, mut what) = widgets::split(&mut row, 130.0);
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
    form.flag(&mut first, "At first", "focus.first");
    form.flag(&mut skip, "Skip", "focus.skip");
    form.flag(&mut widgets::row::<1>(ui, "")[0], "Wrap around inside it", "focus.wrap");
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
