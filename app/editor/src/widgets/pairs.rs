//! Rows of a name and a value, with an empty one at the end to add another.

use egui::{Sense, Ui, UiBuilder, vec2};

use super::{Entry, icon, icon_button, split};
use crate::theme;

/// Past these many bytes, the value gets a line of its own.
const SHORT_NAME: usize = 15;
const SHORT_VALUE: usize = 20;

/// The row with the name `old`, or a new one, is to become `new`, or to go.
pub struct PairChange {
    pub old: Option<String>,
    pub new: Option<(String, String)>,
}

/// A row across the whole panel, less a button at its right that removes it. Returns whether that was clicked.
pub fn removable_row(ui: &mut Ui, is_removable: bool) -> (Ui, bool) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), theme::ROW), Sense::hover());
    let rect = rect.with_min_x(rect.left() + theme::MARGIN).with_max_x(rect.right() - theme::GAP);
    let (row, mut button) =
        split(&mut ui.new_child(UiBuilder::new().id_salt(response.id).max_rect(rect)), theme::ROW);
    (row, is_removable && icon_button(&mut button, icon::MINUS, "Remove", false).clicked())
}

pub fn pairs(
    ui: &mut Ui,
    rows: impl IntoIterator<Item = (String, String)>,
    hints: [&str; 2],
) -> Option<PairChange> {
    let (draft, mut change) = (ui.next_auto_id().with("new pair"), None);
    let drafted: (String, String) = ui.data(|data| data.get_temp(draft)).unwrap_or_default();
    let rows: Vec<_> = rows.into_iter().collect();
    for (row, is_new) in rows.iter().cloned().map(|row| (row, false)).chain([(drafted, true)]) {
        let (mut cells, is_removed) = removable_row(ui, !is_new);
        let is_long = !is_new && (row.0.len() > SHORT_NAME || row.1.len() > SHORT_VALUE);
        let (left, right) = match (is_long, cells.max_rect().width() * 0.52) {
            (true, _) => (cells, removable_row(ui, false).0),
            (false, share) => split(&mut cells, share),
        };
        let [name, value] =
            [(left, &row.0, hints[0], 0.0), (right, &row.1, hints[1], if is_long { 18.0 } else { 0.0 })].map(
                |(mut cell, text, hint, indent)| {
                    let entry =
                        Entry { margins: [indent, 0.0], ..Entry::new(text, if is_new { hint } else { "" }) }
                            .show(&mut cell);
                    (text.len() > SHORT_VALUE).then(|| entry.response.on_hover_text(text));
                    entry.committed
                },
            );
        // Renaming a row must not replace another.
        let name = name.filter(|name| is_new || !rows.iter().any(|(taken, _)| taken == name.trim()));
        let is_edited = name.is_some() || value.is_some();
        let new = (name.map_or(row.0.clone(), |name| name.trim().to_owned()), value.unwrap_or(row.1));
        if is_new && is_edited {
            let is_whole = !new.0.is_empty() && !new.1.is_empty();
            ui.data_mut(|data| {
                data.insert_temp(draft, if is_whole { Default::default() } else { new.clone() })
            });
            change = is_whole.then_some(PairChange { old: None, new: Some(new) });
        } else if is_edited || is_removed {
            change = Some(PairChange {
                old: Some(row.0),
                new: Some(new).filter(|(name, _)| !is_removed && !name.is_empty()),
            });
        }
    }
    change
}
