//! Position and size, and how an element arranges its children.

use egui::Ui;
use quoin_edit::{Edit, geometry};
use quoin_formats::{Align, Columns, Element, Flow, Justify, Length, internal::limits};

use crate::{
    form::{Field, Form, section},
    widgets::{self, Face, Number, Picker, icon},
};

const SIZES: [&str; 2] = ["layout.width", "layout.height"];

pub fn frame(ui: &mut Ui, form: &mut Form<'_>) {
    let document = form.document;
    let first = form.first;
    let outline = document.outline();
    let rect = |element: &Element| document.rect(&element.id);
    let parent = outline.parent(&first.id);
    for (axis, mut cell) in widgets::row::<2>(ui, "Position").into_iter().enumerate() {
        let position = |element: &Element| {
            rect(element).origin[axis]
                - outline.parent(&element.id).map_or(0.0, |parent| rect(parent).origin[axis])
        };
        if document.flows(&first.id) {
            cell.disable();
        }
        if let Some(position) =
            Number::new(["X", "Y"][axis]).or_mixed().show(&mut cell, form.shared(position))
        {
            form.actions.push(geometry::reshaped(document, form.ids(), move |mut rect| {
                rect.origin[axis] = position;
                rect
            }));
        }
        if !document.flows(&first.id) && !geometry::is_anchored_along(&first.layout, axis) {
            form.link(&mut cell, ["layout.x", "layout.y"][axis], true);
        }
    }
    for (axis, mut cell) in widgets::row::<2>(ui, "Size").into_iter().enumerate() {
        let number = Number::size(["W", "H"][axis]).or_mixed();
        let percent = form
            .shared(|element| length(element, axis))
            .and_then(|length| if let Length::Percent(percent) = length { Some(percent) } else { None });
        let shown = percent.or_else(|| form.shared(|element| rect(element).size[axis]));
        let new =
            match number.unit(if percent.is_some() { "%" } else { "" }).show_with_words(&mut cell, shown) {
                Some(Ok(size)) if percent.is_none() => {
                    form.actions.push(
                        geometry::reshaped(document, form.ids(), move |mut rect| {
                            rect.size[axis] = size;
                            rect
                        })
                        .named("Resize"),
                    );
                    None
                }
                Some(Ok(percent)) => Some(Length::Percent(percent)),
                Some(Err(words)) => words.to_lowercase().parse().ok(),
                None => None,
            };
        if let Some(new) = new.filter(
            |new| !matches!(new, Length::Percent(percent) if !(0.0..=limits::COORDINATE).contains(percent)),
        ) {
            form.set(SIZES[axis], new);
        }
        form.link(&mut cell, SIZES[axis], true);
    }
    for (axis, mut cell) in widgets::row::<2>(ui, "Sizing").into_iter().enumerate() {
        sizing(&mut cell, form, axis);
    }
    if parent.is_some_and(|parent| parent.layout.flow == Flow::Grid) {
        let [mut cell, _] = widgets::row(ui, "Span");
        form.number(&mut cell, Number::new(""), Field::over("layout.span", 1));
    }
    if let Some(parent) = parent.filter(|_| document.flows(&first.id)) {
        in_flow(ui, form, parent.layout.flow);
    }
    bounds(ui, form);
}

/// What a child says of its own place in a row, a column or a grid.
fn in_flow(ui: &mut Ui, form: &mut Form<'_>, flow: Flow) {
    let along = usize::from(flow == Flow::Column);
    form.sides(ui, "Margin", ["T", "R", "B", "L"], "layout.margin");
    let [start, end] = [["Top", "Bottom"], ["Left", "Right"]][along];
    let choices = [
        (None, "Inherit"),
        (Some(Align::Start), start),
        (Some(Align::Center), "Centre"),
        (Some(Align::End), end),
    ];
    form.dropdown(&mut widgets::row::<1>(ui, "Align self")[0], &choices, "layout.align_self");
    if flow != Flow::Grid && length(form.first, along) == Length::Fill {
        let [mut cell, _] = widgets::row(ui, "Fill weight");
        form.number(&mut cell, Number::new("").step(0.1), "layout.weight");
    }
}

fn length(element: &Element, axis: usize) -> Length {
    [element.layout.width, element.layout.height][axis]
}

/// Changes how a size is decided. A fixed or percent size starts from what it is now.
fn sizing(ui: &mut Ui, form: &mut Form<'_>, axis: usize) {
    if geometry::is_stretched(&form.first.layout, axis) {
        ui.disable();
        Picker { shown: "Anchored", ..Picker::default() }.show::<()>(ui, None, Vec::new, |_, _, _| {});
        return;
    }
    let (fixed, percent) = (Length::Pixels(0.0), Length::Percent(0.0));
    let current = form.shared(|element| match length(element, axis) {
        Length::Pixels(_) => fixed,
        Length::Percent(_) => percent,
        other => other,
    });
    let choices = [(fixed, "Fixed"), (Length::Hug, "Hug"), (Length::Fill, "Fill"), (percent, "Percent")];
    let Some(mode) = widgets::dropdown(ui, current.as_ref(), &choices) else { return };
    let document = form.document;
    form.set_each(SIZES[axis], |id, _| {
        let size = document.rect(id).size[axis];
        let whole = document.outline().parent(id).map_or(size, |parent| document.rect(&parent.id).size[axis]);
        Some(serde_json::json!(match mode {
            Length::Pixels(_) => Length::Pixels(geometry::tidy(size)),
            Length::Percent(_) => Length::Percent(geometry::tidy(100.0 * size / whole)),
            other => other,
        }))
    });
}

/// The least and greatest sizes and the aspect ratio, folded away while none is set.
fn bounds(ui: &mut Ui, form: &mut Form<'_>) {
    let (id, layout) = (ui.scope_id().with("bounds"), &form.first.layout);
    let is_set = [layout.min_width, layout.min_height, layout.max_width, layout.max_height, layout.aspect]
        .iter()
        .any(Option::is_some);
    if !is_set && ui.data(|data| data.get_temp::<()>(id)).is_none() {
        let [mut cell] = widgets::row(ui, "");
        let link =
            egui::Button::new(egui::RichText::new("Min, max and aspect…").weak()).frame_when_inactive(false);
        cell.spacing_mut().button_padding.x = 7.0;
        if cell.add(link).clicked() {
            ui.data_mut(|data| data.insert_temp(id, ()));
        }
        return;
    }
    let number = |label| Number::size(label).absent("None", 0.0);
    let [mut width, mut height] = widgets::row(ui, "Min");
    form.optional_number(&mut width, number("W"), "layout.min_width");
    form.optional_number(&mut height, number("H"), "layout.min_height");
    let [mut width, mut height] = widgets::row(ui, "Max");
    form.optional_number(&mut width, number("W"), "layout.max_width");
    form.optional_number(&mut height, number("H"), "layout.max_height");
    let [mut cell, _] = widgets::row(ui, "Aspect");
    let aspect = Number::new("").step(0.05).absent("None", 1.0);
    form.optional_number(&mut cell, aspect, "layout.aspect");
}

pub fn flow(ui: &mut Ui, form: &mut Form<'_>) -> bool {
    section(ui, "Layout", |_| {});
    let flows = [
        (Flow::Free, Face::Icon(icon::FREE, "Absolute: each child at its own position")),
        (Flow::Row, Face::Icon(icon::ROW, "Row")),
        (Flow::Column, Face::Icon(icon::COLUMN, "Column")),
        (Flow::Grid, Face::Icon(icon::GRID, "Grid")),
    ];
    let [mut cell] = widgets::row(ui, "Children");
    if let Some(flow) =
        widgets::segments(&mut cell, form.shared(|element| element.layout.flow).as_ref(), &flows)
    {
        form.actions.push(Edit::SetFlow { target: form.target(), flow });
    }
    let layout = &form.first.layout;
    if layout.flow != Flow::Free {
        arrangement(ui, form);
    }
    if layout.flow != Flow::Free || form.first.text.is_some() {
        form.sides(ui, "Padding", ["T", "R", "B", "L"], "layout.padding");
    }
    true
}

fn arrangement(ui: &mut Ui, form: &mut Form<'_>) {
    let layout = &form.first.layout;
    let across = [(icon::TO_LEFT, "Left"), (icon::TO_CENTER, "Centre"), (icon::TO_RIGHT, "Right")];
    let down = [(icon::TO_TOP, "Top"), (icon::TO_MIDDLE, "Middle"), (icon::TO_BOTTOM, "Bottom")];
    let [along, other] = if layout.flow == Flow::Column { [down, across] } else { [across, down] }
        .map(|faces| faces.map(|(icon, name)| Face::Icon(icon, name)));
    if layout.flow == Flow::Grid {
        columns(ui, form);
    }
    let spread = Face::Icon(icon::SPREAD, "Space between");
    let choices = [
        (Justify::Start, along[0]),
        (Justify::Center, along[1]),
        (Justify::End, along[2]),
        (Justify::SpaceBetween, spread),
    ];
    let [mut cell] = widgets::row(ui, "Justify");
    form.segments(&mut cell, &choices, "layout.justify");
    let [mut cell] = widgets::row(ui, "Align");
    let choices = [(Align::Start, other[0]), (Align::Center, other[1]), (Align::End, other[2])];
    form.segments(&mut cell, &choices, "layout.align");

    let [mut gap, mut wrap] = widgets::row(ui, "Gap");
    form.number(&mut gap, Number::size(""), "layout.gap");
    if layout.flow != Flow::Grid {
        form.check(&mut wrap, "Wrap", "layout.wrap");
    }
    if layout.flow == Flow::Grid || layout.wrap {
        let [mut cell, _] = widgets::row(ui, "Line gap");
        form.optional_number(&mut cell, Number::size("").absent("Same", layout.gap), "layout.line_gap");
    }
}

/// Columns with widths of their own keep them.
fn columns(ui: &mut Ui, form: &mut Form<'_>) {
    let [mut cell, _] = widgets::row(ui, "Columns");
    let number = Number::new("").range(1.0..=limits::GRID_COLUMNS as f32).or_mixed();
    if let Some(count) = number.show(&mut cell, form.shared(|element| element.layout.columns.count() as f32))
    {
        form.set_each("layout.columns", |_, element| {
            let mut columns = element.layout.columns.clone();
            match &mut columns {
                Columns::Widths(widths) => widths.resize(count as usize, Length::Fill),
                other => *other = Columns::Equal(count as u16),
            }
            Some(serde_json::json!(columns))
        });
    }
    form.link(&mut cell, "layout.columns", true);
}
