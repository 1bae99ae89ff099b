//! Chooses how far a view moves when the rows in it have, so that the player sees no jump.

use crate::{ElementId, Ui};

/// A row that was in view, with where it started along the content and where it does now.
pub(crate) struct Moved {
    pub row: ElementId,
    pub before: f64,
    pub after: f64,
    pub size: f64,
}

impl Moved {
    fn by(&self) -> f64 {
        self.after - self.before
    }
}

/// The view as it was before the change.
pub(crate) struct View {
    pub offset: f64,
    pub length: f64,
    /// A view that has not been scrolled stays so, and shows what is put in at its start.
    pub is_at_start: bool,
    /// How far it moves if no row says.
    pub otherwise: f64,
}

/// `rows` are in their old order.
pub(crate) fn displacement(ui: &Ui, rows: &[Moved], view: &View) -> f64 {
    if rows.iter().all(|row| row.by() == view.otherwise) {
        return view.otherwise;
    }
    let around = |element: ElementId| {
        ui.lineage(element).find_map(|holder| rows.iter().find(|moved| moved.row == holder))
    };
    if let Some(held) = ui.in_hand().find_map(around) {
        return held.by();
    }
    // The first row is followed, unless it has left its neighbours, as one does that climbs a leaderboard.
    let is_with_next = |pair: &&[Moved]| {
        (0.0..=view.length.max(pair[1].before - pair[0].before)).contains(&(pair[1].after - pair[0].after))
    };
    let steady = match rows.first() {
        Some(first) if !view.is_at_start && first.by() != view.otherwise => {
            rows.windows(2).find(is_with_next).map_or(first.by(), |pair| pair[0].by())
        }
        _ => view.otherwise,
    };
    // The focus stays in sight.
    let is_lost = |row: &&Moved| {
        let start = row.after - view.offset - steady;
        row.by() != steady && (start < 0.0 || start + row.size > view.length)
    };
    ui.focused().filter(|_| ui.shows_focus()).and_then(around).filter(is_lost).map_or(steady, Moved::by)
}
