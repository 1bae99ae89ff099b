//! The left panel: the pages, and then the entries that a search finds or the elements that use any.

use std::collections::{HashMap, HashSet};

use egui::{ScrollArea, Sense, Ui, vec2};
use quoin_common::atlas_pages::Page;
use quoin_edit::Document;
use quoin_formats::internal::count;

use super::{Place, canvas::USED, figures::percent, search};
use crate::{
    action::{Action, Actions},
    theme::{self, Palette},
    tool::icon_of,
    widgets::{self, ListRow, icon},
};

const PAGE_ROW: f32 = 46.0;

pub enum Pick {
    Page(usize),
    Entry(Place),
}

#[derive(Default)]
pub struct Lists {
    pub query: String,
    found: Option<Found>,
}

/// What is lit, with the query, the screen and the selection that lit it.
struct Found {
    query: String,
    screen: Option<String>,
    selection: Vec<String>,
    listed: Vec<Place>,
    lit: Option<HashSet<Place>>,
    /// The open screen's elements that use entries, with how many.
    elements: Vec<(String, usize)>,
}

impl Found {
    fn new(pages: &[Page], query: &str, document: &Document) -> Self {
        let mut by_element = HashMap::<&str, Vec<Place>>::new();
        for (number, page) in pages.iter().enumerate() {
            for (index, entry) in page.entries.iter().enumerate() {
                let here = entry.users.iter().filter(|user| Some(&*user.screen) == document.engine.screen());
                here.for_each(|user| by_element.entry(&user.element).or_default().push((number, index)));
            }
        }
        let is_searching = !query.trim().is_empty();
        let selected = document
            .selection()
            .iter()
            .filter_map(|id| document.outline().element(id))
            .flat_map(|element| element.descendants());
        let listed = if is_searching {
            search::find(pages, query)
        } else {
            selected.filter_map(|element| by_element.get(&*element.id)).flatten().copied().collect()
        };
        let all = document.outline().root().into_iter().flat_map(|root| root.descendants());
        Self {
            query: query.to_owned(),
            screen: document.engine.screen().map(str::to_owned),
            selection: document.selection().to_vec(),
            lit: (is_searching || !listed.is_empty()).then(|| listed.iter().copied().collect()),
            listed,
            elements: all
                .filter_map(|element| Some((element.id.clone(), by_element.get(&*element.id)?.len())))
                .collect(),
        }
    }
}

impl Lists {
    pub fn forget_pages(&mut self) {
        self.found = None;
    }

    pub fn lit(&self) -> Option<&HashSet<Place>> {
        self.found.as_ref()?.lit.as_ref()
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        pages: &[Page],
        selected: Option<Place>,
        document: &Document,
        actions: &mut Actions,
    ) -> Option<Pick> {
        let mut pick = None;
        ui.spacing_mut().item_spacing.y = 0.0;
        let list =
            ScrollArea::vertical().id_salt("pages").auto_shrink([false, true]).max_height(4.5 * PAGE_ROW);
        list.show(ui, |ui| {
            pick = (0..pages.len())
                .filter(|number| page_row(ui, *number, &pages[*number]))
                .last()
                .map(Pick::Page)
        });
        if pages.is_empty() {
            return None;
        }
        ui.add_space(theme::GAP);
        widgets::rule(ui);
        ui.add_space(theme::GAP);
        widgets::inset(ui, |ui| {
            widgets::live_text(ui, &mut self.query, "A character, font or file", Some(icon::SEARCH))
        });
        self.found.take_if(|found| {
            found.query != self.query
                || found.screen.as_deref() != document.engine.screen()
                || found.selection != document.selection()
        });
        let found = self.found.get_or_insert_with(|| Found::new(pages, &self.query, document));
        let list = ScrollArea::vertical().id_salt("found").auto_shrink(false);

        if !self.query.trim().is_empty() {
            widgets::subheading(
                ui,
                &if found.listed.len() == 1 {
                    "1 entry".into()
                } else {
                    format!("{} entries", found.listed.len())
                },
            );
            list.show_rows(ui, theme::ROW, found.listed.len(), |ui, range| {
                for &(page, entry) in &found.listed[range] {
                    let (subject, [width, height]) =
                        (&pages[page].entries[entry].subject, pages[page].entries[entry].area.size);
                    let detail = subject.size().map_or(format!("{width} × {height}"), |size| {
                        format!("{size} px {}", subject.kind())
                    });
                    let row = ListRow {
                        detail: &detail,
                        is_selected: selected == Some((page, entry)),
                        label: &subject.name(),
                        ..ListRow::default()
                    };
                    if row.show(ui).on_hover_text(subject.to_string()).clicked() {
                        pick = Some(Pick::Entry((page, entry)));
                    }
                }
            });
        } else if !found.elements.is_empty() {
            widgets::subheading(
                ui,
                &format!(
                    "{} of {}",
                    count(found.elements.len(), "element"),
                    document.engine.screen().unwrap_or_default()
                ),
            );
            list.show_rows(ui, theme::ROW, found.elements.len(), |ui, range| {
                for (element, entries) in found.elements[range]
                    .iter()
                    .filter_map(|(id, entries)| Some((document.outline().element(id)?, entries)))
                {
                    let is_selected = document.selection().contains(&element.id);
                    let row = ListRow {
                        detail: &entries.to_string(),
                        is_selected,
                        ..ListRow::new(element.name()).icon(icon_of(element))
                    };
                    if row.show(ui).clicked() {
                        actions
                            .push(Action::Select(Vec::from_iter((!is_selected).then(|| element.id.clone()))));
                    }
                }
            });
        }
        pick
    }
}

/// Returns whether it was clicked.
fn page_row(ui: &mut Ui, number: usize, page: &Page) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), PAGE_ROW), Sense::CLICK);
    let (palette, painter, [width, height]) = (Palette::of(ui), ui.painter(), page.survey.size);
    if response.hovered() {
        painter.rect_filled(rect.shrink2(vec2(6.0, 0.0)), theme::RADIUS, palette.field);
    }
    let line = |top: f32, height: f32| {
        egui::Rect::from_min_size(
            rect.min + vec2(theme::MARGIN, top),
            vec2(rect.width() - 2.0 * theme::MARGIN, height),
        )
    };
    let (title, detail) = (format!("Page {number}"), format!("{width} × {height} {}", page.format_name()));
    widgets::text_in(painter, line(4.0, 16.0), &title, theme::body(), palette.text);
    painter.text(
        line(4.0, 16.0).right_center(),
        egui::Align2::RIGHT_CENTER,
        detail,
        theme::small(),
        palette.weak,
    );
    let figures = format!(
        "{} used  ·  {} fragmented",
        percent(page.survey.occupancy()),
        percent(page.survey.fragmentation())
    );
    widgets::text_in(painter, line(20.0, 16.0), &figures, theme::small(), palette.weak);
    widgets::meter(painter, line(38.0, 3.0), page.survey.occupancy() as f32, USED);
    response.on_hover_text("Zoom to contents").clicked()
}
