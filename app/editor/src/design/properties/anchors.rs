//! Ties between an element's edges and other rectangles.

use egui::{Rect, Ui, vec2};
use quoin_edit::Edit;
use quoin_formats::{Anchor, Edge, SAFE_AREA, internal::edges_along, make};

use crate::{
    form::{Form, section},
    theme::Palette,
    widgets::{self, Icon, Number, Picker, icon},
};

pub fn face(edge: Edge) -> (Icon, &'static str) {
    [
        (icon::TO_LEFT, "Left"),
        (icon::TO_CENTER, "Centre"),
        (icon::TO_RIGHT, "Right"),
        (icon::TO_TOP, "Top"),
        (icon::TO_MIDDLE, "Middle"),
        (icon::TO_BOTTOM, "Bottom"),
    ][edge as usize]
}

pub fn show(ui: &mut Ui, form: &mut Form<'_>) -> bool {
    let shared = |edge| form.shared(|element| element.layout.anchor(edge).is_some()) == Some(true);
    let (layout, tied): (_, Vec<_>) =
        (&form.first.layout, Edge::ALL.into_iter().filter(|edge| shared(*edge)).collect());
    section(ui, "Anchors", |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for edge in Edge::ALL.into_iter().rev() {
            let ((icon, name), is_tied) = (face(edge), tied.contains(&edge));
            let tooltip = format!("{} the {}", if is_tied { "Free" } else { "Anchor" }, name.to_lowercase());
            if widgets::icon_button(ui, icon, &tooltip, is_tied).clicked() {
                form.actions.push(Edit::Anchor {
                    target: form.target(),
                    anchors: vec![(edge, (!is_tied).then(Anchor::default))],
                });
            }
        }
        egui::Popup::menu(&widgets::icon_button(ui, icon::ANCHOR, "Anchor presets", false))
            .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside)
            .show(|ui| presets(ui, form, &tied));
    });
    for (edge, anchor) in tied.iter().copied().filter_map(|edge| Some((edge, layout.anchor(edge)?))) {
        ui.push_id(edge, |ui| row(ui, form, edge, anchor));
    }
    !tied.is_empty()
}

/// A table of the corners, sides and middle that an element can hold to, or stretch between.
fn presets(ui: &mut Ui, form: &mut Form<'_>, tied: &[Edge]) {
    const CELL: f32 = 44.0;
    let (palette, id) = (Palette::of(ui), egui::Id::unique("anchors to the safe area"));
    let mut is_safe = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    ui.set_width(4.0 * CELL);
    let corner = ui.allocate_space(vec2(4.0 * CELL, 4.0 * CELL)).1.min;
    is_safe = widgets::check(ui, "To the safe area", is_safe).unwrap_or(is_safe);
    ui.data_mut(|data| data.insert_temp(id, is_safe));
    let edges = |axis: usize, place: usize| {
        let [start, _, end] = edges_along(axis);
        edges_along(axis).get(place).map_or(vec![start, end], |edge| vec![*edge])
    };
    for places in (0..4).flat_map(|row| (0..4).map(move |column| [column, row])) {
        let (rect, chosen) = (
            Rect::from_min_size(corner + vec2(places[0] as f32, places[1] as f32) * CELL, vec2(CELL, CELL)),
            [edges(0, places[0]), edges(1, places[1])].concat(),
        );
        let name = chosen.iter().map(|edge| face(*edge).1.to_lowercase()).collect::<Vec<_>>().join(", ");
        let response = ui.interact(rect, id.with(places), egui::Sense::click());
        response
            .widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Anchor to {name}")));
        let (frame, fill) = (
            rect.shrink(5.0),
            if chosen == tied {
                palette.selected
            } else if response.hovered() {
                palette.hover
            } else {
                palette.field
            },
        );
        ui.painter().rect_filled(frame, 3, fill);
        let [across, down] = places.map(|place| {
            if place == 3 { [0.1, 0.9] } else { [0.1, 0.36].map(|share| share + 0.27 * place as f32) }
        });
        ui.painter().rect_filled(
            Rect {
                min: frame.lerp_inside([across[0], down[0]]),
                max: frame.lerp_inside([across[1], down[1]]),
            },
            1,
            palette.accent,
        );
        if response.on_hover_text(format!("Anchor to the {name}, keeping its position")).clicked() {
            let anchor = make!(Anchor { to: is_safe.then(|| SAFE_AREA.to_owned()), ..Anchor::default() });
            form.actions.push(Edit::Anchor {
                target: form.target(),
                anchors: Edge::ALL.map(|edge| (edge, chosen.contains(&edge).then(|| anchor.clone()))).into(),
            });
            ui.close();
        }
    }
}

fn row(ui: &mut Ui, form: &mut Form<'_>, edge: Edge, anchor: &Anchor) {
    let (outline, [mut target, mut offset]) = (form.document.outline(), widgets::row(ui, face(edge).1));
    // With no edge, the anchor keeps its share of the way along the target.
    let label = |to: Option<&str>, at: Option<Edge>| {
        let name = match to {
            None => "Parent",
            Some(SAFE_AREA) => "Safe area",
            Some(id) => outline.element(id).map_or(id, |element| element.name()),
        };
        match at {
            Some(at) if at == edge => name.to_owned(),
            Some(at) => format!("{name}, {}", face(at).1.to_lowercase()),
            None => format!("{name}, scale"),
        }
    };
    let choices = || {
        let others = outline.rows().iter().filter(|row| !outline.is_within(&row.id, &form.first.id));
        let targets = [None, Some(SAFE_AREA)].into_iter().chain(others.map(|row| Some(row.id.as_str())));
        let mut pairs: Vec<_> =
            targets.flat_map(|to| edges_along(edge.axis()).map(|at| (to, Some(at)))).collect();
        // After the parent's three edges.
        pairs.insert(3, (None, None));
        pairs.into_iter().map(|(to, at)| ((to, at), label(to, at))).collect()
    };
    let current = (anchor.to.as_deref(), anchor.at.is_none().then(|| anchor.edge.unwrap_or(edge)));
    let picker = Picker { shown: &label(current.0, current.1), ..Picker::default() };
    if let Some((to, at)) = picker.show(&mut target, Some(&current), choices, |_, _, _| {}) {
        let anchor = make!(Anchor {
            to: to.map(str::to_owned),
            edge: at.filter(|at| *at != edge),
            at: at.is_none().then(|| share_of_parent(form, edge)),
            ..anchor.clone()
        });
        form.actions.push(Edit::Anchor { target: form.target(), anchors: vec![(edge, Some(anchor))] });
    }
    let edge = serde_json::json!(edge);
    form.number(
        &mut offset,
        Number::new("+"),
        format!("layout.anchors.{}.offset", edge.as_str().unwrap_or_default()),
    );
}

/// How far along its parent an edge of the first element lies.
fn share_of_parent(form: &Form<'_>, edge: Edge) -> f32 {
    let Some(parent) = form.document.outline().parent(&form.first.id) else { return 0.0 };
    let [own, parent] = [&form.first.id, &parent.id].map(|id| form.document.rect(id));
    let axis = edge.axis();
    let place = own.origin[axis] + own.size[axis] * edge.fraction() - parent.origin[axis];
    (place / parent.size[axis].max(1.0) * 1e4).round() / 1e4
}
