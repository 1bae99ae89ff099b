//! Makes the rows that are in view, and keeps the view on them while their sizes and their items change.

use std::{collections::BTreeMap, ops::Range};

use quoin_formats::{Justify, Snap};
use rustc_hash::FxHashSet;

use super::{
    super::scroll::{Moved, Scrolling, Stops, View, displacement},
    grid::{Grid, room_of},
    ruler::Ruler,
};
use crate::{ElementId, Error, Ui};

/// Rows are laid out from a base that stays within this many pixels of the view, where `f32` is exact enough.
const REBASING: f64 = 16_384.0;
/// Rows that are built at most, however small they are.
const MOST_ROWS: usize = 4096;
/// What a line counts as while no row that takes room has been measured.
const FIRST_GUESS: f64 = 32.0;

/// Where the view has been asked to go. It holds until the rows there have been measured.
#[derive(Clone, Copy)]
pub(super) enum Goal {
    Item(usize),
    /// An evened offset.
    Offset(f64),
}

#[derive(Default)]
pub(super) struct Rows {
    pub scrolling: Scrolling,
    pub goal: Option<Goal>,
    /// The room across of the widest row, since the list last changed.
    pub widest: f32,
    /// The rows that have not been through layout yet.
    pub unmeasured: Vec<ElementId>,
    /// The rows that it has put in their places. A game may ask for others, which have no true size until then.
    placed: FxHashSet<ElementId>,
    /// The pitch of a usual line. It follows the rows for as long as those are all alike.
    pub usual: Option<f64>,
    has_uneven_rows: bool,
    /// The rows in view, each with where it started and its size, and the same for the first line in view.
    seen: Vec<(ElementId, f64, f64)>,
    top: (usize, f64),
}

/// What the rows that a list has say of its lines.
struct Measured {
    ruler: Ruler,
    /// The size of each line with a measured row, and how many rows are collapsed.
    sizes: BTreeMap<usize, f64>,
    collapsed: usize,
    /// Each row that is leaving, with the line that it stands before, and by how much.
    leaving: Vec<(ElementId, usize, f64)>,
}

/// The index of the item whose row in a list holds an element.
pub(super) fn item_around(ui: &Ui, list: ElementId, element: ElementId) -> Option<usize> {
    let row =
        ui.lineage(element).find(|row| ui.parent(*row) == Some(list) && ui.pattern_of(*row).is_some())?;
    ui.item(row)
}

impl Rows {
    /// Makes and removes rows, and puts each in its place. Returns any page that it has come to.
    pub(super) fn arrange(&mut self, ui: &mut Ui, id: ElementId) -> Result<Option<usize>, Error> {
        self.unmeasured.extend(ui.rows(id).map(|(_, row)| row).filter(|row| !self.placed.contains(row)));
        let mut rooms = Vec::new();
        for (index, row) in ui.rows(id).filter(|(_, row)| !self.unmeasured.contains(row)) {
            let room = room_of(ui, row)?;
            self.widest = self.widest.max(room.map_or(0.0, |room| room[0]));
            rooms.push((index, room));
        }
        let grid = Grid::new(ui, id, self.widest)?;
        // One that is collapsed has no size, and keeps its place for when it has again.
        if grid.view() <= 0.0 {
            // The editor and the checks see its pattern through a row.
            if grid.count > 0 && ui.rows(id).next().is_none() {
                ui.row(id, 0)?;
            }
            return Ok(None);
        }
        let measured = self.measure(ui, id, &grid, &rooms)?;
        let (ruler, axis) = (&measured.ruler, grid.axis);
        self.keep_view(ui, id, &grid, ruler)?;
        self.approach_goal(&grid, &measured);
        let page = self.snap(ui, id, &grid, ruler)?;

        let (offset, base) = (self.scrolling.offset[axis], &mut self.scrolling.base[axis]);
        if offset - *base > REBASING || (*base != 0.0 && offset - *base < REBASING / 8.0) {
            *base = (offset - REBASING / 2.0).max(0.0).round();
        }
        let wanted = self.wanted_items(ui, id, &grid, &measured)?;
        self.place_rows(ui, id, &grid, &measured, &wanted)?;
        self.goal.take_if(|_| self.unmeasured.is_empty());

        let mut position = self.scrolling.position();
        if self.scrolling.range[axis] > 0.0 {
            let below = ruler.lines as f64 * ruler.usual - ruler.evened(offset + grid.view() + grid.gap());
            position.offset[axis] = ruler.evened(offset);
            position.range[axis] = position.offset[axis]
                + if offset < self.scrolling.range[axis] { below.max(1.0) } else { 0.0 };
        }
        position.first_item = (grid.count > 0).then(|| self.top.0 * grid.per_line);
        self.scrolling.show(ui, id, position)?;
        Ok(page)
    }

    fn measure(
        &mut self,
        ui: &Ui,
        id: ElementId,
        grid: &Grid,
        rooms: &[(usize, Option<[f32; 2]>)],
    ) -> Result<Measured, Error> {
        let pitch_of = |room: Option<[f32; 2]>| {
            room.map_or(0.0, |room| (f64::from(room[grid.axis]) + grid.gap()).max(1.0))
        };
        let mut pitches = BTreeMap::new();
        for (index, room) in rooms {
            let pitch = pitches.entry(index / grid.per_line).or_insert(0.0_f64);
            *pitch = pitch.max(pitch_of(*room));
        }
        let real = || pitches.values().copied().filter(|pitch| *pitch > 0.0);
        if let Some(first) = real().next().filter(|_| !self.has_uneven_rows) {
            self.has_uneven_rows = real().any(|pitch| (pitch - first).abs() > 0.01);
            self.usual =
                Some(if self.has_uneven_rows { real().sum::<f64>() / real().count() as f64 } else { first });
        }
        let usual = self.usual.unwrap_or(FIRST_GUESS);
        let sizes = pitches.iter().map(|(line, pitch)| (*line, (pitch - grid.gap()).max(0.0))).collect();

        // In a grid, the next item takes the place of one that is leaving at once.
        let mut before_line = BTreeMap::<usize, f64>::new();
        let mut leaving = Vec::new();
        for (line, row) in
            ui.leaving_rows(id).filter(|_| grid.per_line == 1).collect::<Vec<_>>().into_iter().rev()
        {
            let room = before_line.entry(line.min(grid.count)).or_default();
            *room += pitch_of(room_of(ui, row)?);
            leaving.push((row, line.min(grid.count), *room));
        }
        let lead = before_line.remove(&0).unwrap_or(0.0);
        for (line, room) in before_line {
            *pitches.entry(line - 1).or_insert(usual) += room;
        }
        let collapsed = rooms.iter().filter(|(_, room)| room.is_none()).count();
        Ok(Measured { ruler: Ruler::new(grid.lines(), usual, lead, &pitches), sizes, collapsed, leaving })
    }

    /// Carries the offset over to a new ruler.
    fn keep_view(&mut self, ui: &Ui, id: ElementId, grid: &Grid, ruler: &Ruler) -> Result<(), Error> {
        let (axis, sticks) = (grid.axis, ui.element(id)?.widget.stick_to_end);
        let moved = |&(row, before, size): &(ElementId, f64, f64)| {
            Some(Moved { row, before, after: ruler.start(ui.item(row)? / grid.per_line), size })
        };
        let rows: Vec<_> = self.seen.iter().filter_map(moved).collect();
        let offset = self.scrolling.offset[axis];
        let is_at_start = offset == 0.0 && !sticks;
        let otherwise =
            if rows.is_empty() && !is_at_start { ruler.start(self.top.0) - self.top.1 } else { 0.0 };
        let (mut by, mut range) = ([0.0; 2], [0.0; 2]);
        by[axis] = displacement(ui, &rows, &View { offset, length: grid.view(), is_at_start, otherwise });
        range[axis] = ruler.start(ruler.lines) - grid.gap() - grid.view();
        // The rows then keep their places in layout, which spares that all work.
        self.scrolling.base[axis] += by[axis];
        self.scrolling.refit(by, range, [0, 1].map(|other| sticks && other == axis));
        Ok(())
    }

    fn approach_goal(&mut self, grid: &Grid, Measured { ruler, sizes, .. }: &Measured) {
        let (axis, mut offset) = (grid.axis, [0.0; 2]);
        match self.goal {
            Some(Goal::Offset(evened)) => {
                offset[axis] = if evened > 0.0 { ruler.unevened(evened) } else { 0.0 };
                self.scrolling.jump_to(offset);
            }
            Some(Goal::Item(index)) => {
                let line = (index / grid.per_line).min(ruler.lines.saturating_sub(1));
                let (mut start, mut size) = (grid.frame.origin.map(f64::from), [0.0; 2]);
                start[axis] += ruler.start(line);
                size[axis] = sizes.get(&line).copied().unwrap_or(ruler.usual - grid.gap()) as f32;
                self.scrolling.reveal(start, size, grid.frame, 0.0);
            }
            None => {}
        }
    }

    fn snap(&mut self, ui: &Ui, id: ElementId, grid: &Grid, ruler: &Ruler) -> Result<Option<usize>, Error> {
        if self.usual.is_none() {
            return Ok(None);
        }
        let is_paged = ui.element(id)?.widget.snap == Snap::Pages;
        let lines =
            if is_paged { (((grid.view() + grid.gap()) / ruler.usual + 0.01) as usize).max(1) } else { 1 };
        let stops = Stops {
            axis: grid.axis,
            count: ruler.lines.div_ceil(lines),
            at: &|stop| ruler.start(stop * lines),
        };
        self.scrolling.snap(ui, id, &stops)
    }

    /// The items in view, and those around each that the player is doing something with.
    fn wanted_items(
        &self,
        ui: &Ui,
        id: ElementId,
        grid: &Grid,
        measured: &Measured,
    ) -> Result<Vec<Range<usize>>, Error> {
        // Rows show under the padding too.
        let start = self.scrolling.offset[grid.axis] - f64::from(grid.frame.origin[grid.axis]);
        let mut lines =
            measured.ruler.lines_between(start, start + f64::from(ui.local_rect(id)?.size[grid.axis]));
        if !measured.sizes.contains_key(&lines.end.saturating_sub(1)) {
            // Where most rows are collapsed, each round looks twice as far.
            lines.end += measured.collapsed;
        }
        let mut in_view = grid.around(lines);
        // One row tells how many it takes to fill the view.
        let most = if self.usual.is_none() && measured.collapsed == 0 { 1 } else { MOST_ROWS };
        in_view.end = in_view.end.min(in_view.start + most);
        let held = ui
            .focused()
            .into_iter()
            .chain(ui.in_hand())
            .chain(ui.carried())
            .filter_map(|held| item_around(ui, id, held));
        let around = held.map(|index| grid.around(index / grid.per_line..index / grid.per_line + 1));
        Ok([in_view].into_iter().chain(around).collect())
    }

    fn place_rows(
        &mut self,
        ui: &mut Ui,
        id: ElementId,
        grid: &Grid,
        measured: &Measured,
        wanted: &[Range<usize>],
    ) -> Result<(), Error> {
        let (ruler, axis, element) = (&measured.ruler, grid.axis, ui.element(id)?);
        let is_bottom_up = element.widget.stick_to_end && element.layout.justify == Justify::End;
        let spare =
            if is_bottom_up { (grid.view() + grid.gap() - ruler.start(ruler.lines)).max(0.0) } else { 0.0 };
        let (offset, shift) = (self.scrolling.offset[axis], spare - self.scrolling.base[axis]);

        let (kept, gone): (Vec<_>, Vec<_>) =
            ui.rows(id).partition(|(index, _)| wanted.iter().any(|items| items.contains(index)));
        gone.into_iter().try_for_each(|(_, row)| ui.remove(row))?;
        self.unmeasured.retain(|row| ui.element(*row).is_ok());
        let mut indices: Vec<_> = wanted.iter().cloned().flatten().collect();
        indices.sort_unstable();
        indices.dedup();
        self.seen.clear();
        self.placed.clear();
        for index in indices {
            let (row, line) = (ui.row(id, index)?, index / grid.per_line);
            if kept.binary_search_by_key(&index, |(index, _)| *index).is_err() {
                self.unmeasured.push(row);
            }
            self.placed.insert(row);
            let start = ruler.start(line);
            grid.put(ui, row, index, (start + shift) as f32)?;
            // A row whose size is only a guess is no place to keep the view on.
            if let Some(&size) = measured
                .sizes
                .get(&line)
                .filter(|size| start + *size > offset && start < offset + grid.view() && **size > 0.0)
            {
                self.seen.push((row, start, size));
            }
        }
        for &(row, line, before) in &measured.leaving {
            grid.put(ui, row, 0, (ruler.start(line) - before + shift) as f32)?;
        }
        let top = ruler.line_at(offset);
        self.top = (top, ruler.start(top));
        Ok(())
    }
}
