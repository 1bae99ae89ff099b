//! The state that the selection is edited in, and the variants that a component offers.

use egui::Ui;
use quoin_edit::{
    Edit, kinds,
    styles::{NORMAL, StyleState},
    variants,
};

use crate::{
    action::Action,
    design::states,
    form::{Form, section},
    styles::state_meaning,
    theme,
    widgets::{self, Chip, Entry, icon},
};

pub fn show(ui: &mut Ui, form: &mut Form<'_>) -> bool {
    let document = form.document;
    let control = document.control_around(&form.first.id);
    if control.is_none() && states::offered(document).next().is_none() {
        return false;
    }
    section(ui, "State", |ui| {
        let has_changes = document.changes_on_show(&form.first.id).is_some();
        let tooltip = "Reset this element's changes in this state and variant";
        if ui
            .add_enabled_ui(has_changes, |ui| widgets::icon_button(ui, icon::RESET, tooltip, false))
            .inner
            .clicked()
        {
            form.actions.push(Edit::ResetChanges { target: form.target(), property: None });
        }
    });
    if let Some(control) = control {
        let (names, shown) = (states::states_of(document, control), states::shown_state(document, control));
        let changed = variants::changed_states(document, control);
        let tooltip = |name| {
            let has_changes = changed.contains(&name).then_some("It has changes in this state");
            let lines: Vec<_> = state_meaning(name).into_iter().chain(has_changes).collect();
            (!lines.is_empty()).then(|| lines.join("\n"))
        };
        let chips: Vec<_> = names
            .iter()
            .map(|name| Chip { label: name, is_on: *name == shown, tooltip: tooltip(name) })
            .collect();
        form.actions.extend(
            widgets::chips(ui, &chips).map(|index| states::show_state(document, control, names[index])),
        );
        style_link(ui, form, shown);
    }
    // A component's transition is for its variants too.
    let holder = document
        .outline()
        .root()
        .filter(|_| document.is_component())
        .map(|root| root.id.as_str())
        .or(control);
    if let Some((id, element)) = holder.and_then(|id| Some((id, document.resolved(id)?)))
        && let Some(new) = widgets::transition(ui, element.motion.transition.as_ref(), None)
    {
        form.actions.push(document.target(&[id.to_owned()]).set("motion.transition", serde_json::json!(new)));
    }
    true
}

/// What a style draws is changed in that style, for all that have it.
fn style_link(ui: &mut Ui, form: &mut Form<'_>, state: &str) {
    let Some(style) = form
        .document
        .resolved(&form.first.id)
        .and_then(|element| kinds::style_of(form.document.project(), element))
    else {
        return;
    };
    let label = if state == NORMAL {
        format!("Edit the style “{style}”")
    } else {
        format!("Edit {state} in the style “{style}”")
    };
    if widgets::wide_button(&mut widgets::full_row(ui, ""), &label).clicked() {
        form.actions.push(Action::ShowStyle(StyleState { style, state: state.to_owned() }));
    }
}

/// On a component's root: its variants, to add, rename and delete.
pub fn variants(ui: &mut Ui, form: &mut Form<'_>) -> bool {
    let document = form.document;
    let Some(root) =
        document.outline().root().filter(|root| document.is_component() && root.id == form.first.id)
    else {
        return false;
    };
    section(ui, "Variants", |ui| {
        if widgets::icon_button(ui, icon::PLUS, "Add a variant property, such as rarity or size", false)
            .clicked()
        {
            form.actions.extend(states::add_value(document, None));
        }
    });
    for (index, (variant, values)) in root.exposes.variants.iter().enumerate() {
        ui.push_id(index, |ui| variant_rows(ui, form, variant, values));
    }
    !root.exposes.variants.is_empty()
}

fn variant_rows(ui: &mut Ui, form: &mut Form<'_>, variant: &str, values: &[String]) {
    let document = form.document;
    let shown = document.variation().variants.get(variant);
    let mut row =
        |label: &str, name: &str, value: Option<&String>, is_removable: bool, form: &mut Form<'_>| {
            let (entry, mut remove) = widgets::split(&mut widgets::row::<1>(ui, label)[0], theme::ROW);
            let title = if value.is_some() {
                format!("Variant value {name}")
            } else {
                format!("Variant property {name}")
            };
            let new = Entry::new(name, "")
                .show(&mut widgets::labelled(entry, title))
                .committed
                .map(|new| new.trim().to_owned());
            let is_removed = is_removable
                && widgets::icon_button(&mut remove, icon::MINUS, &format!("Delete {name}"), false).clicked();
            if new.is_none() && !is_removed {
                return;
            }
            // What is on show stays so under its new name.
            let follow = match (value, &new, shown) {
                (Some(value), Some(new), Some(shown)) if value == shown => {
                    Some(states::show_variant(document, variant, new))
                }
                (None, Some(new), Some(shown)) => Some(states::show_variant(document, new, shown)),
                _ => None,
            };
            form.actions.push(Edit::RenameVariant {
                tree: document.scope().tree,
                variant: variant.to_owned(),
                value: value.cloned(),
                new,
            });
            form.actions.extend(follow);
        };
    row("Property", variant, None, true, form);
    for (index, value) in values.iter().enumerate() {
        row(["Default", "Values", ""][index.min(2)], value, Some(value), index > 0, form);
    }
    if widgets::wide_button(&mut widgets::row::<1>(ui, "")[0], "Add a value").clicked() {
        form.actions.extend(states::add_value(document, Some(variant)));
    }
}

/// On an instance: the value that it has for each variant of its component.
pub fn chosen_variants(ui: &mut Ui, form: &mut Form<'_>) {
    let Some(seen) = form.document.resolved(&form.first.id) else { return };
    for (variant, values) in &seen.exposes.variants {
        let (path, [mut cell]) = (format!("variant.{variant}"), widgets::row(ui, variant));
        let current = form.shared(|element| {
            let chosen = element.variant.get(variant);
            chosen
                .and_then(|chosen| {
                    values.iter().position(|value| quoin_formats::internal::names_variant(chosen, value))
                })
                .unwrap_or(0)
        });
        let choices: Vec<_> = values.iter().map(String::as_str).enumerate().collect();
        if let Some(index) = widgets::dropdown(&mut cell, current.as_ref(), &choices) {
            form.set(&path, &values[index]);
        }
        form.link(&mut cell, &path, false);
    }
}
