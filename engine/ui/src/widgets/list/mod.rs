//! A list or grid that has rows only for the items in view, so that its cost does not depend on their number.

mod arranging;
mod grid;
mod ruler;

use quoin_formats::{Length, make};

use self::{
    arranging::{Goal, Rows, item_around},
    grid::Grid,
};
use super::{
    scroll::{SETTINGS, offer_focus, prepare, report_page},
    with_memory,
};
use crate::{Canvas, ElementId, Error, Key, Painter, Role, Signal, Template, Ui, WidgetInfo};

/// The item that a key leads to from the one with the focus, if there is such a one.
fn item_for_key(key: Key, focused: Option<usize>, grid: &Grid, usual: f64) -> Option<usize> {
    let page = ((grid.view() / usual) as usize).max(1).saturating_mul(grid.per_line);
    let index = match key {
        Key::Home => 0,
        Key::End => usize::MAX,
        Key::PageUp => focused?.checked_sub(page).unwrap_or(focused? % grid.per_line),
        Key::PageDown => focused?.saturating_add(page),
        _ => return None,
    };
    Some(index.min(grid.count.checked_sub(1)?))
}

/// Returns whether it took the signal, and any page that it has come to.
fn respond(
    rows: &mut Rows,
    ui: &mut Ui,
    id: ElementId,
    signal: Signal<'_>,
) -> Result<(bool, Option<usize>), Error> {
    match signal {
        Signal::Changed => {
            prepare(ui, id)?;
            rows.widest = 0.0;
        }
        Signal::LaidOut => rows.unmeasured.clear(),
        Signal::ShowItem(index) => rows.goal = Some(Goal::Item(index)),
        Signal::ScrollTo(offset) => {
            rows.goal = Some(Goal::Offset(offset[Grid::new(ui, id, rows.widest)?.axis]))
        }
        Signal::Key(key, _) if let Some(page) = follow_key(rows, ui, id, key)? => return Ok((true, page)),
        _ if rows.scrolling.follow(ui, id, signal)? => {
            _ = rows.goal.take_if(|_| !matches!(signal, Signal::Tick(_)))
        }
        _ => return Ok((false, None)),
    }
    let page = rows.arrange(ui, id)?;
    if signal == Signal::LaidOut {
        offer_focus(ui, id)?;
    }
    Ok((true, page))
}

/// Goes to the item that a key leads to, whose control of the same name takes any focus. `None` if there is no such item.
fn follow_key(rows: &mut Rows, ui: &mut Ui, id: ElementId, key: Key) -> Result<Option<Option<usize>>, Error> {
    let focused = ui.focused().and_then(|control| {
        Some((item_around(ui, id, control)?, ui.element(control).ok()?.name().to_owned()))
    });
    let (index, name) = focused.unzip();
    let Some(index) = item_for_key(key, index, &Grid::new(ui, id, rows.widest)?, rows.usual.unwrap_or(1.0))
    else {
        return Ok(None);
    };
    rows.goal = Some(Goal::Item(index));
    let page = rows.arrange(ui, id)?;
    let row = ui.rows(id).find(|(other, _)| *other == index);
    if let Some((name, (_, row))) = name.zip(row) {
        ui.set_focus(ui.find_in(row, &name).unwrap_or(row))?;
    }
    Ok(Some(page))
}

/// Its flow makes it a column, a row, a grid of `columns`, or with `wrap` a grid of as many as fit.
pub(super) struct List;

impl Painter for List {
    fn info(&self) -> &WidgetInfo {
        const TEMPLATES: &[Template] = &[
            Template::new("List", include_str!("../templates/list.json")),
            Template::new("Chat log", include_str!("../templates/log.json")),
            Template::new("Item grid", include_str!("../templates/grid.json")),
        ];
        static INFO: WidgetInfo = make!(WidgetInfo {
            settings: SETTINGS,
            templates: TEMPLATES,
            makes_rows_in_view: true,
            ..WidgetInfo::titled("List")
        });
        &INFO
    }

    fn role(&self) -> Role {
        Role::Scroller
    }

    fn paint(&self, canvas: &mut Canvas<'_>) {
        let element = canvas.element();
        if !element.bind.contains_key("items") {
            canvas.warn("a list needs a binding of \"items\", and a first child to repeat for each");
        } else if element.children.is_empty() {
            canvas.warn("a list needs a first child to repeat for each item");
        }
        if canvas.padded().size.contains(&0.0)
            && [element.layout.width, element.layout.height].contains(&Length::Hug)
        {
            canvas.warn("a list does not hug its rows; give it a width and a height");
        }
        canvas.draw_look();
    }

    fn handle(&self, ui: &mut Ui, id: ElementId, signal: Signal<'_>) -> bool {
        let outcome = with_memory(ui, id, |rows, ui| respond(rows, ui, id, signal));
        report_page(ui, id, outcome)
    }
}
