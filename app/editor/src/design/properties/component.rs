//! An instance's properties and overrides, and what the open component exposes.

use egui::Ui;
use quoin_edit::{Edit, NameKind, components, uses};
use quoin_formats::{
    Instance, Target,
    internal::{Property, ValueKind, takes_tokens},
};
use quoin_ui::Value;

use crate::{
    action::Action,
    command::{Command, Workspace},
    design::viewport::is_scroll_area,
    form::{Form, Formula, property_title, section},
    images::ImagePicker,
    links::{self, Link},
    theme::{self, Palette},
    widgets::{self, Entry, icon},
};

fn targets<'a>(form: &Form<'a>) -> impl Iterator<Item = (&'a String, &'a Vec<Target>)> + use<'a> {
    components::exposed_by(form.document, &form.first.id)
}

pub fn instance(ui: &mut Ui, form: &mut Form<'_>) -> bool {
    let (document, first) = (form.document, form.first);
    let holder = document
        .outline()
        .parent(&first.id)
        .filter(|parent| parent.instance.is_some() && !document.outline().is_inner(&first.id));
    if let Some(holder) = holder.and_then(|parent| document.placed(&parent.id)) {
        let prefix = format!("{}/", holder.element.id);
        let slots =
            holder.element.exposes.slots.iter().map(|slot| slot.strip_prefix(&prefix).unwrap_or(slot));
        form.choice(&mut widgets::row::<1>(ui, "Slot")[0], "slot", "Default", slots);
        ui.add_space(theme::GAP);
    }
    let Some((owner, instance)) =
        document.outline().owner(&first.id).and_then(|owner| Some((owner, owner.instance.as_deref()?)))
    else {
        return false;
    };
    section(
        ui,
        &if owner.id == first.id { "Instance".to_owned() } else { format!("Part of {}", instance.of) },
        |ui| {
            for (command, icon) in [
                (Command::EditComponent, icon::COMPONENT),
                (Command::Detach, icon::FREE),
                (Command::ResetOverrides, icon::RESET),
            ] {
                let button = ui.add_enabled_ui(command.is_available(document, Workspace::Design), |ui| {
                    widgets::icon_button(ui, icon, &command.tooltip(ui), false)
                });
                form.actions.extend(button.inner.clicked().then_some(command));
            }
        },
    );
    let shown = if owner.id == first.id {
        Some(instance.of.clone())
    } else {
        components::swappable(document, &first.id)
    };
    if let Some(shown) = shown {
        let choices: Vec<_> =
            document.project().components.keys().map(|name| (name.clone(), name.as_str())).collect();
        if let Some(name) =
            widgets::dropdown(&mut widgets::row::<1>(ui, "Component")[0], Some(&shown), &choices)
        {
            form.actions.push(Edit::SwapComponent { target: form.target(), of: name });
        }
    }
    if owner.id == first.id {
        super::states::chosen_variants(ui, form);
        targets(form).for_each(|(name, targets)| {
            ui.push_id(name, |ui| property(ui, form, instance, name, targets)).inner
        });
        strays(ui, form, instance);
    }
    owner.id == first.id
}

/// What sets an instance, or an element inside one, apart from its component.
pub fn overrides(ui: &mut Ui, form: &mut Form<'_>) -> bool {
    let (document, first) = (form.document, form.first);
    let title = |path: &str| property_title(path.trim_start_matches("bind."));
    let mut changed: Vec<_> =
        form.overridden.iter().map(|path| (first.id.clone(), path.clone(), title(path))).collect();
    for (key, changes) in first.instance.iter().flat_map(|instance| &instance.overrides) {
        let id = format!("{}/{key}", first.id);
        if let Some(inner) = document.outline().element(&id) {
            changed.extend(
                changes
                    .keys()
                    .map(|path| (id.clone(), path.clone(), format!("{}: {}", inner.name(), title(path)))),
            );
        }
    }
    if changed.is_empty() {
        return false;
    }
    section(ui, "Overrides", |_| {});
    for (id, path, label) in changed {
        let is_reset = listed(ui, &label, Palette::of(ui).component, icon::RESET, "Reset override");
        if is_reset {
            let property = Some(path.trim_start_matches("bind.").to_owned());
            form.actions.push(Edit::ResetOverrides { target: document.target(&[id]), property });
        }
    }
    true
}

/// A row with a dot, and a button. Returns whether that was clicked.
fn listed(ui: &mut Ui, label: &str, color: egui::Color32, icon: widgets::Icon, verb: &str) -> bool {
    let (words, mut button) = widgets::split(&mut widgets::full_row(ui, ""), theme::ROW - theme::TIGHT);
    let rect = words.max_rect();
    ui.painter().circle_filled(rect.left_center() + egui::vec2(4.0, 0.0), 3.0, color);
    widgets::text_in(
        ui.painter(),
        rect.with_min_x(rect.left() + 14.0),
        label,
        theme::body(),
        Palette::of(ui).text,
    );
    widgets::icon_button(&mut button, icon, verb, false).clicked()
}

/// Overrides and properties whose targets are gone. They are kept until they are removed here.
fn strays(ui: &mut Ui, form: &mut Form<'_>, instance: &Instance) {
    let document = form.document;
    let mut offers_removal = |name: &str| {
        let label = format!("{name} is gone from the component");
        listed(ui, &label, Palette::of(ui).warning, icon::MINUS, "Remove")
    };
    let root = document.project().components.get(&instance.of).map(|root| &root.id);
    for inner in instance.overrides.keys() {
        let is_gone =
            Some(inner) != root && document.outline().row(&format!("{}/{inner}", form.first.id)).is_none();
        if is_gone && offers_removal(inner) {
            form.actions.push(Edit::RemoveOverrides { target: form.target(), inner: inner.clone() });
        }
    }
    for name in instance.properties.keys() {
        if !targets(form).any(|(exposed, _)| exposed == name) && offers_removal(name) {
            form.actions.push(Edit::ResetExposedValue { target: form.target(), name: name.clone() });
        }
    }
}

/// An exposed property, with the control that suits what it stands for.
fn property(ui: &mut Ui, form: &mut Form<'_>, instance: &Instance, name: &str, targets: &[Target]) {
    let document = form.document;
    let [mut cell] = widgets::row(ui, name);
    let Some(target) = targets.first() else { return };
    let (own, seen) = (instance.properties.get(name), document.resolved(&target.element));
    let value = seen.and_then(|seen| seen.get(&target.property).ok()).or(own.cloned()).unwrap_or_default();
    let set =
        |value| Edit::SetExposedValue { target: document.selected_target(), name: name.to_owned(), value };
    let choose = |cell: &mut Ui, names: &[&str]| {
        let names: Vec<_> = names.iter().map(|name| (*name, *name)).collect();
        match &names[..] {
            [] => widgets::value(cell, &value),
            _ => widgets::dropdown(cell, value.as_str().as_ref(), &names).map(Value::from),
        }
    };
    let kind = Property::named(&target.property).map(|property| property.kind);
    let is_chosen = matches!(kind, Some(ValueKind::Reference(_) | ValueKind::Choice(_)));
    let new = match kind {
        Some(ValueKind::Reference(NameKind::Image)) => {
            let current = Some(value.as_str().unwrap_or_default());
            ImagePicker { project: document.project(), other: None, current }
                .show_with_tokens(&mut cell)
                .map(Value::from)
        }
        Some(ValueKind::Reference(kind)) => choose(&mut cell, &uses::names(document.project(), kind)),
        Some(ValueKind::Choice(words)) => choose(&mut cell, words),
        _ => widgets::value(&mut cell, &value),
    };
    form.actions.extend(new.map(set));

    let (bound, takes_tokens) =
        (form.first.bind.get(name).map(String::as_str), takes_tokens(&target.property));
    let source =
        bound.or(own.and_then(Value::as_str).filter(|source| takes_tokens && source.starts_with('$')));
    Link {
        source,
        value: Some(&value),
        is_overridden: own.is_some(),
        has_button: !is_chosen,
        ..Link::default()
    }
    .show(&mut cell, |ui| {
        form.actions.extend(
            (own.is_some() && links::item(ui, icon::RESET, "Reset override")).then(|| {
                Edit::ResetExposedValue { target: document.selected_target(), name: name.to_owned() }
            }),
        );
        if takes_tokens && !is_chosen {
            links::token_menu(ui, document, &value, source, form.actions, set);
        }
        let is_text = kind == Some(ValueKind::Message);
        let formula = Formula { document, element: &form.first.id, source: bound, value: &value, is_text };
        form.actions.extend(formula.edit(ui, name));
    });
}

/// With the root selected, all that the component exposes. With another element, what it has a part in.
pub fn exposes(ui: &mut Ui, form: &mut Form<'_>) -> bool {
    let document = form.document;
    let first = form.first;
    let outline = document.outline();
    let tree = || document.scope().tree;
    let Some(root) = outline.root() else { return false };
    section(ui, "Component properties", |_| {});
    let is_listed =
        |targets: &[Target]| first.id == root.id || targets.iter().any(|target| target.element == first.id);
    for (name, targets) in root.exposes.properties.iter().filter(|(_, targets)| is_listed(targets)) {
        let (mut row, is_removed) = widgets::removable_row(ui, true);
        let (mut entry, mut about) = widgets::split(&mut row, 120.0);
        let renamed = Entry { name: "Exposed name", ..Entry::new(name, "") }
            .show(&mut entry)
            .committed
            .map(|new| new.trim().to_owned());
        form.actions.extend((is_removed || renamed.is_some()).then(|| Edit::RenameExposed {
            tree: tree(),
            old: name.clone(),
            new: renamed,
        }));
        for target in targets.iter().take(1) {
            let label = format!(
                "{}: {}",
                outline.element(&target.element).map_or(&*target.element, |element| element.name()),
                property_title(&target.property)
            );
            form.actions.extend(
                widgets::wide_button(&mut about, &label)
                    .on_hover_text("Select it")
                    .clicked()
                    .then(|| Action::Select(vec![target.element.clone()])),
            );
        }
    }
    let is_exposed = |path: &str| {
        root.exposes
            .properties
            .values()
            .flatten()
            .any(|target| target.element == first.id && target.property == path)
    };
    let offers =
        [("text", first.text.is_some()), ("image", first.image.is_some() || first.kind() == "image")];
    for (path, _) in offers.into_iter().filter(|(path, has)| *has && !is_exposed(path)) {
        form.actions.extend(
            widgets::wide_button(&mut widgets::full_row(ui, ""), &format!("Expose its {path}"))
                .clicked()
                .then(|| Edit::Expose { tree: tree(), element: first.id.clone(), property: path.to_owned() }),
        );
    }
    if (first.kind() == "box" || is_scroll_area(first)) && first.instance.is_none() {
        let toggled = widgets::check(
            &mut widgets::full_row(ui, ""),
            "Slot for an instance's children",
            root.exposes.slots.contains(&first.id),
        );
        form.actions.extend(toggled.map(|takes_children| Edit::SetSlot {
            tree: tree(),
            element: first.id.clone(),
            takes_children,
        }));
    }
    widgets::note(ui, "Right-click any property to expose it.");
    true
}
