//! Choosing the state and the variants to edit, and the strip that shows the open component in each.

use egui::{Rect, Ui, vec2};
use quoin_edit::{
    ControlState, Document, Edit, TreeName, Variation, kinds, styles::NORMAL, unused_name, variants,
};
use quoin_formats::{Element, Instance, make};

use crate::{
    action::{Action, Actions},
    stage::Stage,
    styles, theme,
    widgets::{self, icon},
};

/// The control whose states can be chosen: the one around the selection, or else a component's first.
pub fn control(document: &Document) -> Option<&str> {
    let selected = document.selection().first().and_then(|id| document.control_around(id));
    let shown = document.variation().state.as_ref().map(|state| state.control.as_str());
    let first = || document.outline().rows().iter().find_map(|row| document.control_around(&row.id));
    selected.or_else(|| document.is_component().then(|| shown.or_else(first)).flatten())
}

/// The states that a control can be in, starting with Normal.
pub fn states_of<'a>(document: &'a Document, control: &str) -> Vec<&'a str> {
    let mut states = vec![NORMAL, "Hovered", "Pushed", "Focused", "Disabled"];
    if let Some(element) = document.resolved(control) {
        states.extend(kinds::info(element.kind()).marks);
        if element.drag.kind.is_some() || element.bind.contains_key("drag.kind") {
            states.push("Dragged");
        }
        if !element.drag.accepts.is_empty() {
            states.extend(["Accepting", "DropTarget"]);
        }
    }
    let others: Vec<_> = variants::changed_states(document, control)
        .into_iter()
        .filter(|name| !states.contains(name))
        .collect();
    states.extend(others);
    states
}

pub fn shown_state<'a>(document: &'a Document, control: &str) -> &'a str {
    document
        .variation()
        .state
        .as_ref()
        .filter(|state| state.control == control)
        .map_or(NORMAL, |state| &state.name)
}

pub fn show_state(document: &Document, control: &str, name: &str) -> Action {
    let state = (name != NORMAL).then(|| ControlState { control: control.to_owned(), name: name.to_owned() });
    Action::ShowVariation(Variation { state, ..document.variation().clone() })
}

pub fn show_variant(document: &Document, variant: &str, value: &str) -> Action {
    let mut variation = document.variation().clone();
    variation.variants.insert(variant.to_owned(), value.to_owned());
    Action::ShowVariation(variation)
}

/// The open component's variants, each with its values.
pub fn offered(document: &Document) -> impl Iterator<Item = (&String, &Vec<String>)> {
    let root = document
        .outline()
        .root()
        .filter(|_| document.is_component())
        .and_then(|root| document.resolved(&root.id));
    root.into_iter().flat_map(|root| &root.exposes.variants)
}

/// Gives a variant another value and shows that. With no variant, it makes one with two values.
pub fn add_value(document: &Document, variant: Option<&str>) -> [Action; 2] {
    let known = offered(document).find(|(name, _)| Some(name.as_str()) == variant);
    let free = || unused_name("variant", |name| offered(document).any(|(known, _)| known == name));
    let variant = known.map_or_else(free, |(name, _)| name.clone());
    let is_free = |name: &String| known.is_none_or(|(_, values)| !values.contains(name));
    let value =
        (2..).map(|number| format!("Variant {number}")).find(is_free).expect("the numbers do not end");
    let add = |value: &str| Edit::AddVariant {
        tree: document.scope().tree,
        variant: variant.clone(),
        value: value.to_owned(),
    };
    let edit = if known.is_some() { add(&value) } else { add("Default").and(add(&value)) };
    [edit.into(), show_variant(document, &variant, &value)]
}

/// On a screen, a state is edited only while the selection lies in its control.
pub fn leave_when_deselected(document: &Document, actions: &mut Actions) {
    if let Some(state) = document.variation().state.as_ref().filter(|_| !document.is_component())
        && !document.selection().iter().any(|id| document.outline().is_within(id, &state.control))
    {
        actions.push(Action::ShowVariation(Variation::default()));
    }
}

/// Under the viewport: the open component in each state of the variants on show.
pub fn strip(ui: &mut Ui, document: &Document, stage: &mut Stage, actions: &mut Actions) {
    let Some(TreeName::Component(component)) = document.tree() else { return };
    widgets::dock(ui, widgets::Side::Bottom, "states", 168.0, 132.0..=360.0, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        widgets::heading(ui, "States and variants", |ui| variant_bar(ui, document, actions));
        let Some(control) = control(document) else { return offer_states(ui, document, actions) };
        let (room, states) =
            (ui.available_rect_before_wrap().shrink2(vec2(theme::MARGIN, 0.0)), states_of(document, control));
        let step = (room.width() + theme::GAP) / states.len() as f32;
        let variant: quoin_formats::Variant = document
            .variation()
            .variants
            .iter()
            .map(|(name, value)| (name.clone(), value.as_str().into()))
            .collect();
        for (index, state) in states.into_iter().enumerate() {
            let rect = Rect::from_min_size(
                room.min + vec2(step * index as f32, 0.0),
                vec2(step - theme::GAP, room.height() - theme::GAP),
            );
            let instance = Some(Box::new(Instance::of(component)));
            let element = make!(Element { instance, variant: variant.clone().into(), ..Element::default() });
            let card = styles::state_card(
                ui,
                document,
                stage,
                rect,
                state,
                element,
                state == shown_state(document, control),
            );
            actions.extend(
                card.on_hover_text("Edit the component in this state")
                    .clicked()
                    .then(|| show_state(document, control, state)),
            );
        }
    });
}

/// From right to left.
fn variant_bar(ui: &mut Ui, document: &Document, actions: &mut Actions) {
    ui.spacing_mut().item_spacing.x = theme::TIGHT;
    if widgets::labelled_button(ui, icon::PLUS, "Add variant", false).clicked() {
        actions.extend(add_value(document, offered(document).next().map(|(name, _)| name.as_str())));
    }
    for (variant, values) in offered(document).collect::<Vec<_>>().into_iter().rev() {
        ui.add_space(theme::GAP);
        let shown = document.variation().variants.get(variant).or(values.first());
        for value in values.iter().rev() {
            let is_clicked = ui.selectable_label(Some(value) == shown, value).clicked();
            actions.extend(is_clicked.then(|| show_variant(document, variant, value)));
        }
        ui.weak(variant);
    }
}

fn offer_states(ui: &mut Ui, document: &Document, actions: &mut Actions) {
    widgets::note(ui, "Only a control can be hovered, pushed or focused, and this component has none.");
    ui.add_space(theme::GAP);
    if let Some(root) = document.outline().root()
        && widgets::inset(ui, |ui| ui.button("Make it a button").clicked())
    {
        actions.push(document.target(std::slice::from_ref(&root.id)).set("kind", "button"));
    }
}
