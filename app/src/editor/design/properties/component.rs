//! An instance's properties and overrides, and what the open component exposes.

use egui::Ui;
use quoin_formats::{Instance, Target};
use quoin_ui::Value;

use super::image_files;
use crate::editor::{
    action::Action,
    command::{Command, Workspace},
    edit::{self, Edit, components, overrides},
    form::{Form, section},
    links::{self, Link},
    theme::{self, Palette},
    widgets::{self, Entry, icon},
};

/// The properties that the selected instance can set, with those that its component inherits.
pub fn exposed(form: &Form<'_>) -> Vec<String> {
    targets(form).map(|(name, _)| name.clone()).collect()
}

fn targets<'a>(form: &Form<'a>) -> impl Iterator<Item = (&'a String, &'a Vec<Target>)> + use<'a> {
    let inherited = form.document.outline().row(&form.first.id).and_then(|row| row.inherited.as_deref());
    inherited
        .filter(|_| form.first.instance.is_some())
        .into_iter()
        .flat_map(|component| &component.exposes.properties)
}

fn change(ids: &[String], change: impl Fn(&mut Instance) + Send + 'static) -> Edit {
    let ids = ids.to_vec();
    Edit::new("Change instance", move |draft| {
        ids.iter().try_for_each(|id| {
            draft.element(id).map(|own| own.instance.iter_mut().for_each(|instance| change(instance)))
        })
    })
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
        form.choice(&mut widgets::row::<1>(ui, "Slot")[0], "slot", "The first", slots);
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
    let mut changed: Vec<_> =
        form.overridden.iter().map(|path| (first.id.clone(), path.clone(), path.clone())).collect();
    if owner.id == first.id {
        let choices: Vec<_> =
            document.project().components.keys().map(|name| (name.clone(), name.as_str())).collect();
        if let Some(name) =
            widgets::dropdown(&mut widgets::row::<1>(ui, "Of")[0], Some(&instance.of), &choices)
        {
            form.actions.push(components::swap(form.ids(), name));
        }
        targets(form).for_each(|(name, targets)| {
            ui.push_id(name, |ui| property(ui, form, instance, name, targets)).inner
        });
        for (key, changes) in &instance.overrides {
            let id = format!("{}/{key}", first.id);
            let inner = document.outline().element(&id);
            changed.extend(inner.into_iter().flat_map(|inner| {
                changes.keys().map(|path| (id.clone(), path.clone(), format!("{}: {path}", inner.name())))
            }));
        }
        strays(ui, form, instance);
    }
    (!changed.is_empty()).then(|| widgets::subheading(ui, "Overrides"));
    for (id, path, label) in changed {
        let is_reset = listed(ui, &label, Palette::of(ui).component, icon::RESET, "Reset to the component's");
        form.actions.extend(
            is_reset.then(|| overrides::reset(&[id], Some(path.trim_start_matches("bind.").to_owned()))),
        );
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
    let (document, exposed) = (form.document, exposed(form));
    let root = document.project().components.get(&instance.of).map(|root| &root.id);
    let is_gone = |key: &&String| {
        Some(*key) != root && document.outline().row(&format!("{}/{key}", form.first.id)).is_none()
    };
    let gone: Vec<_> = instance
        .overrides
        .keys()
        .filter(is_gone)
        .chain(instance.properties.keys().filter(|name| !exposed.contains(name)))
        .cloned()
        .collect();
    for name in gone.into_iter().filter(|name| {
        listed(
            ui,
            &format!("{name} is gone from the component"),
            Palette::of(ui).warning,
            icon::MINUS,
            "Remove",
        )
    }) {
        form.actions.push(change(form.ids(), move |instance| {
            _ = instance.overrides.remove(&name).is_some() || instance.properties.remove(&name).is_some()
        }));
    }
}

/// An exposed property, with the control that suits what it stands for.
fn property(ui: &mut Ui, form: &mut Form<'_>, instance: &Instance, name: &str, targets: &[Target]) {
    let (document, ids, [mut cell]) = (form.document, form.ids(), widgets::row(ui, name));
    let Some(target) = targets.first() else { return };
    let (own, seen) = (instance.properties.get(name), document.seen(&target.element));
    let value = seen.and_then(|seen| seen.get(&target.property).ok()).or(own.cloned()).unwrap_or_default();
    let set = |value: Option<Value>| {
        let name = name.to_owned();
        change(ids, move |instance| {
            instance.properties.remove(&name);
            instance.properties.extend(value.clone().map(|value| (name.clone(), value)));
        })
    };
    let names: Vec<_> = match &*target.property {
        "image" => image_files(document.project())
            .map(|path| (path.as_str(), path.trim_start_matches("images/")))
            .collect(),
        "style" => document.project().styles.keys().map(|name| (name.as_str(), name.as_str())).collect(),
        "visibility" => vec![("visible", "Visible"), ("hidden", "Hidden"), ("collapsed", "Collapsed")],
        _ => Vec::new(),
    };
    let new = if names.is_empty() {
        widgets::value(&mut cell, &value)
    } else {
        widgets::dropdown(&mut cell, value.as_str().as_ref(), &names).map(Value::from)
    };
    form.actions.extend(new.map(|value| set(Some(value))));

    let (bound, takes_tokens) = (
        form.first.bind.get(name).map(String::as_str),
        quoin_formats::Element::takes_tokens(&target.property),
    );
    let source =
        bound.or(own.and_then(Value::as_str).filter(|source| takes_tokens && source.starts_with('$')));
    Link {
        source,
        value: Some(&value),
        is_overridden: own.is_some(),
        has_button: names.is_empty(),
        ..Link::default()
    }
    .show(&mut cell, |ui| {
        form.actions.extend(
            (own.is_some() && links::item(ui, icon::RESET, "Reset to the component's")).then(|| set(None)),
        );
        if takes_tokens && names.is_empty() {
            links::token_menu(ui, document, &value, source, form.actions, |value| set(Some(value)));
        }
        form.actions.extend(
            (bound.is_some() && links::item(ui, icon::CROSS, "Unbind from the data"))
                .then(|| edit::data::bind(ids, name, None)),
        );
        let field = links::choose(
            ui,
            "Bind to the data",
            "Another path",
            &edit::data::fields(document, &form.first.id),
            bound,
        );
        form.actions.extend(field.map(|(Ok(field) | Err(field))| edit::data::bind(ids, name, Some(field))));
    });
}

/// With the root selected, all that the component exposes. With another element, what it has a part in.
pub fn exposes(ui: &mut Ui, form: &mut Form<'_>) -> bool {
    let (outline, first) = (form.document.outline(), form.first);
    let Some(root) = outline.root() else { return false };
    section(ui, "Exposed to instances", |_| {});
    let is_listed =
        |targets: &[Target]| first.id == root.id || targets.iter().any(|target| target.element == first.id);
    for (name, targets) in root.exposes.properties.iter().filter(|(_, targets)| is_listed(targets)) {
        let (mut row, is_removed) = widgets::removable_row(ui, true);
        let (mut entry, mut about) = widgets::split(&mut row, 120.0);
        let renamed = Entry { name: "Exposed name", ..Entry::new(name, "") }
            .show(&mut entry)
            .committed
            .map(|new| new.trim().to_owned());
        form.actions.extend(
            (is_removed || renamed.is_some()).then(|| components::rename_exposed(name.clone(), renamed)),
        );
        for target in targets.iter().take(1) {
            let label = format!(
                "{}: {}",
                outline.element(&target.element).map_or(&*target.element, |element| element.name()),
                target.property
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
                .then(|| components::expose(first, path)),
        );
    }
    if ["box", "scroll"].contains(&first.kind()) && first.instance.is_none() {
        let toggled = widgets::check(
            &mut widgets::full_row(ui, ""),
            "A slot: takes an instance's children",
            root.exposes.slots.contains(&first.id),
        );
        form.actions.extend(toggled.map(|takes| components::set_slot(first.id.clone(), takes)));
    }
    widgets::note(ui, "Right-click any property to expose it.");
    true
}
