//! Ties between an element's edges and other rectangles.

use egui::Ui;
use quoin_formats::{Anchor, Edge, SAFE_AREA};

use crate::editor::form::{Field, Form, section};
use crate::editor::{
    edit::geometry,
    widgets::{self, Icon, Number, Picker, icon},
};

fn face(edge: Edge) -> (Icon, &'static str) {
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
                form.actions.push(geometry::anchor(form.ids(), edge, (!is_tied).then(Anchor::default)));
            }
        }
    });
    for (edge, anchor) in tied.iter().copied().filter_map(|edge| Some((edge, layout.anchor(edge)?))) {
        ui.push_id(edge, |ui| row(ui, form, edge, anchor));
    }
    !tied.is_empty()
}

fn row(ui: &mut Ui, form: &mut Form<'_>, edge: Edge, anchor: &Anchor) {
    let (outline, [mut target, mut offset]) = (form.document.outline(), widgets::row(ui, face(edge).1));
    let label = |to: Option<&str>, at: Edge| {
        let name = match to {
            None => "Parent",
            Some(SAFE_AREA) => "Safe area",
            Some(id) => outline.element(id).map_or(id, |element| element.name()),
        };
        if at == edge { name.to_owned() } else { format!("{name}, {}", face(at).1.to_lowercase()) }
    };
    let choices = || {
        let others = outline.rows().iter().filter(|row| !outline.is_within(&row.id, &form.first.id));
        let targets = [None, Some(SAFE_AREA)].into_iter().chain(others.map(|row| Some(row.id.as_str())));
        let pairs = targets.flat_map(|to| Edge::along(edge.axis()).map(|at| (to, at)));
        pairs.map(|(to, at)| ((to, at), label(to, at))).collect()
    };
    let current = (anchor.to.as_deref(), anchor.edge.unwrap_or(edge));
    let picker = Picker { shown: &label(current.0, current.1), ..Picker::default() };
    if let Some((to, at)) = picker.show(&mut target, Some(&current), choices, |_, _, _| {}) {
        let anchor =
            Anchor { to: to.map(str::to_owned), edge: Some(at).filter(|at| *at != edge), ..anchor.clone() };
        form.actions.push(geometry::anchor(form.ids(), edge, Some(anchor)));
    }
    let field = Field::new(
        "Change anchor",
        move |element| element.layout.anchor(edge).map_or(0.0, |anchor| anchor.offset),
        move |element, offset| {
            let anchor = element.layout.anchor(edge).map(|anchor| Anchor { offset, ..anchor.clone() });
            element.layout.set_anchor(edge, anchor);
        },
    );
    form.number(&mut offset, Number::new("+"), field);
}
