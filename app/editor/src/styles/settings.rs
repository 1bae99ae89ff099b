//! What a state does besides changing parts, and what holds for the whole style.

use egui::Ui;
use quoin_edit::{
    Edit,
    styles::{NORMAL, StyleState},
};
use quoin_formats::internal::{kit, number_value};
use serde_json::Value;

use super::Sheet;
use crate::{
    action::Action,
    form::section,
    links::{self, Link},
    values,
    widgets::{self, Number, icon},
};

/// What a state can do to the element: the label, the property, its usual value, and what it is multiplied by to be shown.
const CHANGES: [(&str, &str, f32, f32, &str); 5] = [
    ("Scale", "transform.scale", 1.0, 100.0, "%"),
    ("Offset X", "transform.translate.0", 0.0, 1.0, ""),
    ("Offset Y", "transform.translate.1", 0.0, 1.0, ""),
    ("Rotation", "transform.rotate", 0.0, 1.0, "°"),
    ("Opacity", "opacity", 1.0, 100.0, "%"),
];

impl Sheet<'_> {
    pub(super) fn state(&mut self, ui: &mut Ui) -> bool {
        let (focus, own, whole) =
            (self.focus, self.own.state(&self.focus.state), self.whole.state(&self.focus.state));
        let project = self.document.project();
        section(ui, &format!("Whole element in {}", focus.state), |ui| {
            if own.is_some()
                && !focus.is_normal()
                && widgets::icon_button(ui, icon::RESET, "Remove what this state changes", false).clicked()
            {
                self.actions.push(Edit::SetState { state: focus.clone(), value: None });
                self.actions.extend(
                    (!super::is_automatic(&focus.state))
                        .then(|| Action::ShowStyle(StyleState { state: NORMAL.into(), ..focus.clone() })),
                );
            }
        });
        let [mut cell] = widgets::row(ui, "Tint");
        self.actions.extend(widgets::color(&mut cell, whole.and_then(|state| state.tint), "None").map(
            |tint| focus.changed(project, |state| (state.tint, state.bind) = (tint, Default::default())),
        ));
        for (label, path, usual, factor, unit) in CHANGES {
            let value = whole
                .and_then(|state| state.element.get(path))
                .and_then(|value| value.as_f64().or(value[0].as_f64()))
                .map(|value| value as f32 * factor);
            let (hint, [mut cell, _]) = (format!("{}{unit}", usual * factor), widgets::row(ui, label));
            let most = if path == "opacity" { 100.0 } else { 10_000.0 };
            let number = Number::new("")
                .range(if factor > 1.0 { 0.0 } else { -most }..=most)
                .unit(unit)
                .absent(&hint, usual * factor);
            let set = |value: Option<Value>| {
                focus.changed(project, |state| {
                    state.element.remove(path);
                    state.element.extend(value.map(|value| (path.to_owned(), value)));
                })
            };
            self.actions.extend(
                number
                    .show_optional(&mut cell, value)
                    .map(|value| set(value.map(|value| number_value(value / factor)))),
            );
            if own.is_some_and(|own| own.element.contains_key(path)) {
                let reset = |ui: &mut Ui| {
                    self.actions.extend(links::item(ui, icon::RESET, "Reset to inherited").then(|| set(None)))
                };
                Link { is_overridden: true, ..Link::default() }.show(&mut cell, reset);
            }
        }
        if !focus.is_normal() {
            let sound = whole.and_then(|state| state.sound.as_deref()).unwrap_or_default();
            let typed = values::sound(&mut widgets::row::<1>(ui, "Sound")[0], project, sound);
            self.actions.extend(typed.map(|name| {
                focus.changed(project, |state| {
                    state.sound = Some(name.trim().to_owned()).filter(|name| !name.is_empty())
                })
            }));
        }
        let inherited = whole.and_then(|state| state.transition.as_ref()).or(self.whole.transition.as_ref());
        let new = widgets::transition(ui, own.and_then(|own| own.transition.as_ref()), inherited);
        self.actions.extend(new.map(|new| focus.changed(project, |state| state.transition = new)));
        true
    }

    pub(super) fn style(&mut self, ui: &mut Ui) -> bool {
        section(ui, "All states", |_| {});
        let others = self
            .document
            .project()
            .styles
            .keys()
            .chain(kit::styles().keys())
            .filter(|name| **name != self.focus.style);
        let choices: Vec<_> = [(None, "Nothing")]
            .into_iter()
            .chain(others.map(|name| (Some(name.clone()), name.as_str())))
            .collect();
        if let Some(parent) =
            widgets::dropdown(&mut widgets::row::<1>(ui, "Extends")[0], Some(&self.own.extends), &choices)
        {
            self.actions.push(Edit::SetParentStyle { style: self.focus.style.clone(), extends: parent });
        }
        if let Some(new) =
            widgets::transition(ui, self.own.transition.as_ref(), self.whole.transition.as_ref())
        {
            self.actions.push(Edit::SetTransition { style: self.focus.style.clone(), transition: new });
        }
        true
    }
}
