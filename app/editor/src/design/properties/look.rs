//! Style, opacity, image, border and shadow.

use std::collections::BTreeSet;

use egui::Ui;
use quoin_edit::{
    images,
    styles::{NORMAL, StyleState},
};
use quoin_formats::{Fit, Mirror, internal::split_name};
use serde_json::{Value, json};

use crate::{
    action::{Action, Request, Sliced, Slicing},
    form::{Field, Form, section},
    images::ImagePicker,
    styles,
    widgets::{self, Number, Picker},
};

pub fn style(ui: &mut Ui, form: &mut Form<'_>) -> bool {
    let (project, first) = (form.document.project(), form.first);
    let implied = quoin_edit::kinds::style_of(project, form.document.resolved(&first.id).unwrap_or(first));
    section(ui, "Style", |ui| {
        if widgets::icon_button(ui, widgets::icon::PLUS, "Create a style from this element", false).clicked()
        {
            form.actions.extend(styles::from_element(form.document, first));
        }
        if let Some(style) = implied.clone().filter(|_| {
            widgets::icon_button(ui, widgets::icon::PENCIL, "Edit the style and its states", false).clicked()
        }) {
            form.actions.push(Action::ShowStyle(StyleState { style, state: NORMAL.into() }));
        }
    });
    let [mut cell] = widgets::row(ui, "Style");
    let current = form.shared(|element| element.style.clone());
    let shown = current.as_ref().map_or("Mixed", |_| implied.as_deref().unwrap_or("None"));
    let picker = Picker { shown, is_implied: !matches!(current, Some(Some(_))), ..Picker::default() };
    let choices = || {
        let names = project.styles.keys().chain(quoin_formats::internal::kit::styles().keys());
        [(None, "None".into())]
            .into_iter()
            .chain(names.map(|name| (Some(name.clone()), name.clone())))
            .collect()
    };
    if let Some(style) = picker.show(&mut cell, current.as_ref(), choices, |_, _, _| {}) {
        form.set("style", style);
    }
    form.link(&mut cell, "style", false);
    let inherited = implied
        .iter()
        .flat_map(|name| quoin_edit::styles::lineage(project, name))
        .flat_map(|style| style.states.keys());
    let own: BTreeSet<_> =
        inherited.map(String::as_str).filter(|state| !styles::is_automatic(state)).collect();
    if !own.is_empty() || first.state.is_some() || first.bind.contains_key("state") {
        let [mut cell] = widgets::row(ui, "State");
        form.choice(&mut cell, "state", "None", own.into_iter());
    }
    true
}

pub fn general(ui: &mut Ui, form: &mut Form<'_>) -> bool {
    section(ui, "Appearance", |_| {});
    let [mut opacity, visibility] = widgets::row(ui, "Opacity");
    form.number(&mut opacity, Number::new(""), "opacity");
    form.control(&mut widgets::labelled(visibility, "Visibility".into()), "visibility", "");
    form.sides(ui, "Corners", ["TL", "TR", "BR", "BL"], "radius");
    let [mut order, mut clip] = widgets::row(ui, "Order");
    form.number(&mut order, Number::new("Z"), "z");
    form.check(&mut clip, "Clip", "clip");
    form.check(&mut widgets::row::<1>(ui, "Clipping")[0], "Clip to parent", "clip_to_parent");
    form.check(&mut widgets::row::<1>(ui, "Pixels")[0], "Snap to whole pixels", Field::over("snap", true));
    let [mut disabled, mut through] = widgets::row(ui, "Input");
    form.check(&mut disabled, "Disabled", "disabled");
    form.check(&mut through, "Pass clicks", "click_through");
    let mirrors = [
        (Mirror::Layout, "Mirror the layout"),
        (Mirror::Image, "Mirror images too"),
        (Mirror::Never, "Never mirror"),
    ];
    form.dropdown(&mut widgets::row::<1>(ui, "Mirroring")[0], &mirrors, "mirror");
    true
}

pub fn image(ui: &mut Ui, form: &mut Form<'_>) -> bool {
    let files = images::files(form.document.project());
    let is_shown = form.first.image.is_some() || form.first.kind() == "image";
    let (icon, tooltip) = if form.first.image.is_some() {
        (widgets::icon::MINUS, "Remove image")
    } else {
        (widgets::icon::PLUS, "Add image")
    };
    section(ui, "Image", |ui| {
        if widgets::icon_button(ui, icon, tooltip, false).clicked() {
            match (&form.first.image, files.clone().next().cloned()) {
                (None, None) => form.actions.push(Request::AskForImages(Some(form.target()))),
                (None, first) => form.set("image", first),
                (Some(_), _) => form.set("image", Value::Null),
            }
        }
    });
    if !is_shown {
        return false;
    }
    let (current, [mut cell]) = (form.shared(|element| element.image.clone()), widgets::row(ui, "File"));
    let current = current.as_ref().map(|name| name.as_deref().unwrap_or_default());
    match (ImagePicker { project: form.document.project(), other: Some("Import…"), current }).show(&mut cell)
    {
        Some(None) => form.actions.push(Request::AskForImages(Some(form.target()))),
        Some(file) => form.set("image", file),
        None => {}
    }
    form.link(&mut cell, "image", false);
    let fits = [
        (Fit::Stretch, "Stretch"),
        (Fit::Tile, "Tile"),
        (Fit::TileX, "Tile across"),
        (Fit::TileY, "Tile down"),
        (Fit::Contain, "Contain"),
        (Fit::Cover, "Cover"),
    ];
    let [mut cell] = widgets::row(ui, "Fit");
    // A sliced image is stretched unless it is tiled.
    let is_sliced = form.first.slice != Default::default();
    if is_sliced && !form.first.fit.repeats().contains(&true) {
        if let Some(fit) = widgets::dropdown(&mut cell, Some(&Fit::Stretch), &fits[..4]) {
            form.set("fit", fit);
        }
    } else {
        form.dropdown(&mut cell, if is_sliced { &fits[..4] } else { &fits }, "fit");
    }
    ui.push_id("slice", |ui| form.sides(ui, "Nine-slice", ["T", "R", "B", "L"], "slice"));
    let Some(image) = form.first.image.clone() else { return true };
    // Only a part, or a file of several pictures, can be a flipbook.
    let has_frames = split_name(&image).1.is_some()
        || [".gif", ".webp", ".ase", ".aseprite"].iter().any(|end| image.to_lowercase().ends_with(end));
    if has_frames {
        let [mut frame, mut playing] = widgets::row(ui, "Flipbook");
        form.optional_number(&mut frame, Number::new("").absent("Auto", 0.0), "frame");
        form.check(&mut playing, "Playing", "playing");
    }
    let [mut slices, mut settings] = widgets::row(ui, "");
    if widgets::wide_button(&mut settings, "Settings…").clicked() {
        form.actions.push(Action::EditImage(image.clone()));
    }
    if widgets::wide_button(&mut slices, "Slices…").clicked() {
        let subject = Sliced::Elements(form.target());
        form.actions.push(Action::EditSlices(Slicing {
            image,
            slice: form.first.slice,
            fit: form.first.fit,
            subject,
        }));
    }
    true
}

pub fn first_border() -> Value {
    json!({ "width": 2, "color": "#ffffff" })
}

pub fn border(ui: &mut Ui, form: &mut Form<'_>) -> bool {
    form.optional_section(ui, "Border", "border", first_border)
}

pub fn shadow(ui: &mut Ui, form: &mut Form<'_>) -> bool {
    form.optional_section(
        ui,
        "Shadow",
        "shadow",
        || json!({ "color": "#00000080", "blur": 16, "offset": [0, 6] }),
    )
}
