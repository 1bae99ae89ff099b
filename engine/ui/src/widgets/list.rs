//! A list or grid that has rows only for the items in view, so that its cost does not depend on their number.

use std::ops::Range;

use quoin_formats::{Flow, Length, make};

use super::{
    is_same,
    scroll::{Scrolling, prepare},
    scroll_bar,
};
use crate::{
    Canvas, ElementId, Error, Key, Painter, Rect, Role, Setting, Signal, Template, Ui, Value, WidgetInfo,
};

/// Rows are laid out from a base that stays within this many pixels of the view, where `f32` is exact enough.
const REBASING: f64 = 16_384.0;
/// Rows that are built at most, however small they are.
const MOST_ROWS: usize = 4096;

#[derive(Default)]
struct State {
    scrolling: Scrolling,
    /// The size of the largest row since the list or its width last changed. All get that much room.
    cell: [f32; 2],
    frame: Rect,
    /// Whether `cell` is to be measured anew.
    is_stale: bool,
    /// The key of each row's item, as it was when the row was last arranged.
    keys: Vec<(usize, Value)>,
}

/// Items fill lines, and lines follow one another along `axis`.
struct Grid {
    count: usize,
    axis: usize,
    per_line: usize,
    frame: Rect,
    gaps: [f32; 2],
    /// The room of one item with the gaps after it.
    pitch: [f32; 2],
    /// The sides of a row that the list sets.
    given: [Option<f32>; 2],
}

impl Grid {
    fn new(ui: &Ui, id: ElementId, cell: [f32; 2]) -> Result<Self, Error> {
        let (element, frame) = (ui.element(id)?, ui.inner_rect(id)?);
        let (layout, pattern) = (&element.layout, element.children.first().map(|pattern| &pattern.layout));
        let axis = usize::from(layout.flow != Flow::Row || layout.wrap);
        let has_columns = axis == 1 && matches!(layout.flow, Flow::Grid | Flow::Row);
        let gaps = [layout.gap, layout.line_gap.filter(|_| has_columns).unwrap_or(layout.gap)];
        let per_line = match layout.flow {
            Flow::Grid => layout.columns.count(),
            _ if has_columns && cell[0] > 0.0 => {
                ((frame.size[0] + gaps[0] + 0.01) / (cell[0] + gaps[0]).max(1.0)) as usize
            }
            _ => 1,
        }
        .max(1);
        let (mut given, mut pitch) = ([None; 2], [0, 1].map(|axis| (cell[axis] + gaps[axis]).max(1.0)));
        if layout.flow != Flow::Row || axis == 0 {
            let across = 1 - axis;
            pitch[across] = (frame.size[across] + gaps[across]) / per_line as f32;
            let is_fixed = pattern
                .is_some_and(|pattern| matches!([pattern.width, pattern.height][across], Length::Pixels(_)));
            given[across] = (!is_fixed).then_some((pitch[across] - gaps[across]).max(0.0));
        }
        Ok(Self {
            count: if pattern.is_some() { ui.items(id).len() } else { 0 },
            axis,
            per_line,
            frame,
            gaps,
            pitch,
            given,
        })
    }

    fn start(&self, index: usize) -> [f64; 2] {
        let (line, place) = (index / self.per_line, index % self.per_line);
        let steps = if self.axis == 1 { [place, line] } else { [line, place] };
        [0, 1]
            .map(|axis| f64::from(self.frame.origin[axis]) + steps[axis] as f64 * f64::from(self.pitch[axis]))
    }

    fn range(&self) -> [f64; 2] {
        let (axis, mut range) = (self.axis, [0.0; 2]);
        let length = self.count.div_ceil(self.per_line) as f64 * f64::from(self.pitch[axis]);
        range[axis] = length - f64::from(self.gaps[axis] + self.frame.size[axis]);
        range
    }

    /// The items of some lines, and of one more at each end for the focus to move to.
    fn around(&self, lines: Range<usize>) -> Range<usize> {
        let [start, end] = [lines.start.saturating_sub(1), lines.end.saturating_add(1)]
            .map(|line| line.saturating_mul(self.per_line).min(self.count));
        start..end.min(start + MOST_ROWS)
    }

    fn in_view(&self, offset: f64) -> Range<usize> {
        let line = |at: f64| (at / f64::from(self.pitch[self.axis])) as usize;
        self.around(line(offset)..line(offset + f64::from(self.frame.size[self.axis])).saturating_add(1))
    }
}

/// The index of the item whose row holds the focus, and the name of the control that has it.
fn focused(ui: &Ui, id: ElementId) -> Option<(usize, String)> {
    let control = ui.focused()?;
    let row = ui
        .lineage(control)
        .find(|row| ui.parent(*row) == Some(id) && ui.rows(id).any(|(_, other)| other == *row))?;
    Some((ui.item(row)?, ui.element(control).ok()?.name().to_owned()))
}

impl State {
    fn measure(&mut self, ui: &Ui, id: ElementId) -> Result<(), Error> {
        let frame = ui.inner_rect(id)?;
        if std::mem::take(&mut self.is_stale) {
            self.cell = [0.0; 2];
        }
        for (_, row) in ui.rows(id) {
            let size = ui.local_rect(row)?.size;
            self.cell = [0, 1].map(|axis| self.cell[axis].max(size[axis]));
        }
        // Rows are about to get another width, which may change their height.
        self.is_stale = std::mem::replace(&mut self.frame, frame).size != frame.size;
        Ok(())
    }

    /// Makes and removes rows, and puts each in its place.
    fn arrange(&mut self, ui: &mut Ui, id: ElementId) -> Result<(), Error> {
        let (grid, scrolling) = (Grid::new(ui, id, self.cell)?, &mut self.scrolling);
        let (axis, is_measured) = (grid.axis, self.cell[grid.axis] > 0.0);
        if is_measured || grid.count == 0 {
            scrolling.set_range(grid.range());
        }
        if (scrolling.offset[axis] - scrolling.base[axis]).abs() > REBASING {
            scrolling.base[axis] = scrolling.offset[axis].round();
        }
        let in_view = if is_measured { grid.in_view(scrolling.offset[axis]) } else { 0..grid.count.min(1) };
        let held = focused(ui, id)
            .map_or(0..0, |(index, _)| grid.around(index / grid.per_line..index / grid.per_line + 1));
        let gone: Vec<_> =
            ui.rows(id).filter(|(index, _)| !in_view.contains(index) && !held.contains(index)).collect();
        gone.into_iter().try_for_each(|(_, row)| ui.remove(row))?;
        self.keys.clear();
        for index in in_view.clone().chain(held.filter(|index| !in_view.contains(index))) {
            let (row, start) = (ui.row(id, index)?, grid.start(index));
            ui.put(row, [0, 1].map(|axis| (start[axis] - scrolling.base[axis]) as f32), grid.given)?;
            self.keys.extend(
                ui.element(id)?.widget.key.as_ref().map(|key| (index, ui.items(id)[index][key].clone())),
            );
        }
        scrolling.show(ui, id)
    }

    /// Scrolls to an item at once. With a name, the control of that name in its row takes the focus.
    fn go_to(
        &mut self,
        ui: &mut Ui,
        id: ElementId,
        index: usize,
        control: Option<&str>,
    ) -> Result<(), Error> {
        let grid = Grid::new(ui, id, self.cell)?;
        let Some(index) = grid.count.checked_sub(1).map(|last| index.min(last)) else { return Ok(()) };
        self.scrolling.set_range(grid.range());
        self.scrolling.reveal(grid.start(index), self.cell, grid.frame, 0.0);
        self.arrange(ui, id)?;
        let Some(name) = control else { return Ok(()) };
        let row = ui.row(id, index)?;
        ui.set_focus(ui.find_in(row, name).unwrap_or(row))
    }

    /// Where the item that had the focus has gone, if it has moved.
    fn moved(&self, ui: &Ui, id: ElementId, index: usize) -> Option<usize> {
        let (field, items) = (ui.element(id).ok()?.widget.key.as_ref()?, ui.items(id));
        let (_, key) = self.keys.iter().find(|(kept, key)| *kept == index && !key.is_null())?;
        items
            .get(index)
            .is_none_or(|item| !is_same(&item[field], key))
            .then(|| items.iter().position(|item| is_same(&item[field], key)))?
    }

    fn respond(&mut self, ui: &mut Ui, id: ElementId, signal: Signal<'_>) -> Result<bool, Error> {
        let (focus, grid) = (focused(ui, id), Grid::new(ui, id, self.cell)?);
        let page = ((grid.frame.size[grid.axis] / grid.pitch[grid.axis]) as usize)
            .max(1)
            .saturating_mul(grid.per_line);
        let (index, name) = focus.as_ref().map(|(index, name)| (*index, name.as_str())).unzip();
        let wanted = match (signal, index) {
            (Signal::Changed, _) => {
                prepare(ui, id)?;
                self.is_stale = true;
                index.and_then(|index| self.moved(ui, id, index))
            }
            (Signal::LaidOut, _) => self.measure(ui, id).map(|()| None)?,
            (Signal::ShowItem(index), _) => return self.go_to(ui, id, index, None).map(|()| true),
            (Signal::Key(Key::Home, _), _) => Some(0),
            (Signal::Key(Key::End, _), _) => Some(usize::MAX),
            (Signal::Key(Key::PageUp, _), Some(index)) => {
                Some(index.checked_sub(page).unwrap_or(index % grid.per_line))
            }
            (Signal::Key(Key::PageDown, _), Some(index)) => Some(index.saturating_add(page)),
            _ if self.scrolling.follow(ui, id, signal)? => None,
            _ => return Ok(false),
        };
        match wanted {
            Some(index) => self.go_to(ui, id, index, name)?,
            None => self.arrange(ui, id)?,
        }
        if signal == Signal::LaidOut {
            scroll_bar::offer_focus(ui, id)?;
        }
        Ok(true)
    }
}

/// Its flow makes it a column, a row, a grid of `columns`, or with `wrap` a grid of as many as fit.
pub(super) struct List;

impl Painter for List {
    fn info(&self) -> &WidgetInfo {
        const SETTINGS: &[Setting] = &[
            Setting::new("bind.items").or("A list in the data"),
            Setting::new("widget.key").or("A field, such as id"),
        ];
        const TEMPLATES: &[Template] = &[
            Template::new("List", include_str!("templates/list.json")),
            Template::new("Item grid", include_str!("templates/grid.json")),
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
        if element.children.is_empty() || !element.bind.contains_key("items") {
            canvas.warn("a list needs a binding of \"items\", and a first child to repeat for each");
        }
        if canvas.padded().size.contains(&0.0)
            && [element.layout.width, element.layout.height].contains(&Length::Hug)
        {
            canvas.warn("a list does not hug its rows; give it a width and a height");
        }
        canvas.draw_look();
    }

    fn handle(&self, ui: &mut Ui, id: ElementId, signal: Signal<'_>) -> bool {
        let Ok(mut state) = ui.memory::<State>(id).map(std::mem::take) else { return false };
        let is_taken = state.respond(ui, id, signal).unwrap_or(false);
        ui.memory(id).map(|kept| *kept = state).is_ok() && is_taken
    }
}
