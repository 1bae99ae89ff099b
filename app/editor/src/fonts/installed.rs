//! The fonts on this machine, by family. They are listed on a worker when first shown.

use std::{
    collections::{BTreeMap, HashSet},
    path::PathBuf,
};

use egui::{Ui, UiBuilder, vec2};
use quoin_common::font_search;
use quoin_formats::internal::count;
use quoin_text::{FaceInfo, FontFile, internal::open_face};

use crate::{
    action::{Actions, Request},
    job::Job,
    theme,
    widgets::{self, ListRow, Specimens, icon},
};

struct Family {
    name: String,
    styles: Vec<(FontFile, FaceInfo)>,
}

#[derive(Default)]
pub struct Installed {
    scan: Option<Job<Vec<Family>>>,
    families: Option<Vec<Family>>,
    search: String,
    expanded: HashSet<String>,
}

/// Leaves out files that Quoin cannot read, such as Type 1 fonts.
fn scan() -> Vec<Family> {
    let mut families = BTreeMap::new();
    for file in font_search::installed(&font_search::system_database())
        .iter()
        .filter_map(|path| font_search::open(path).ok())
    {
        for info in file.faces() {
            let family = families
                .entry(info.family.to_lowercase())
                .or_insert_with(|| Family { name: info.family.clone(), styles: Vec::new() });
            // A family is often installed twice, as static files and as a variable one.
            if !family
                .styles
                .iter()
                .any(|(_, known)| quoin_text::internal::same_name(&known.style, &info.style))
            {
                family.styles.push((file.clone(), info.clone()));
            }
        }
    }
    families
        .values_mut()
        .for_each(|family| family.styles.sort_by_key(|(_, info)| crate::text_style::style_order(info)));
    families.into_values().collect()
}

impl Installed {
    pub fn show(&mut self, ui: &mut Ui, group: &str, specimens: &mut Specimens, actions: &mut Actions) {
        if self.families.is_none() {
            self.families = self
                .scan
                .get_or_insert_with(|| Job::spawn(ui, scan))
                .finished()
                .map(Result::unwrap_or_default);
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        widgets::heading(ui, "Installed", |ui| {
            ui.add_space(theme::TIGHT);
            ui.weak(
                self.families
                    .as_ref()
                    .map_or("Looking…".into(), |families| format!("{} families", families.len())),
            );
        });
        widgets::inset(ui, |ui| {
            widgets::live_text(ui, &mut self.search, "Search families and styles", Some(icon::SEARCH))
        });
        ui.add_space(theme::GAP);
        let Some(families) = &self.families else { return };

        // A search that names a style opens the families that have it.
        let mut rows = Vec::new();
        for family in families {
            let is_named = widgets::matches(&self.search, &family.name);
            let is_found = |(_, info): &&(FontFile, FaceInfo)| match is_named {
                true => self.expanded.contains(&family.name),
                false => widgets::matches(&self.search, &format!("{} {}", family.name, info.style)),
            };
            let styles: Vec<_> = family.styles.iter().filter(is_found).collect();
            rows.extend((is_named || !styles.is_empty()).then_some((family, None)));
            rows.extend(styles.into_iter().map(|style| (family, Some(style))));
        }
        if rows.is_empty() {
            return widgets::empty_state(
                ui,
                "No installed font matches",
                "You can still import a file.",
                |_| {},
            );
        }
        egui::ScrollArea::vertical().auto_shrink(false).show_rows(ui, theme::ROW, rows.len(), |ui, range| {
            for (index, &(family, style)) in range.clone().zip(&rows[range]) {
                let detail = count(family.styles.len(), "style");
                let is_open = rows.get(index + 1).is_some_and(|(_, next)| next.is_some());
                let row = match style {
                    None => ListRow {
                        detail: &detail,
                        reserved: 24.0,
                        ..ListRow::new(&family.name).icon(if is_open { icon::DOWN } else { icon::RIGHT })
                    },
                    Some((_, info)) => ListRow { indent: 24.0, reserved: 150.0, ..ListRow::new(&info.style) },
                };
                let response = row.show(ui);
                let (rest, button) = response
                    .rect
                    .shrink2(vec2(6.0, 0.0))
                    .split_left_right_at_x(response.rect.right() - 6.0 - theme::ROW);
                if let Some((face, info)) =
                    style.and_then(|(file, info)| Some((open_face(file, info).ok()?, info)))
                {
                    specimens.paint(
                        ui,
                        rest.with_min_x(row.label_rect(response.rect).right()),
                        &face,
                        &info.style,
                        16.0,
                    );
                } else if response.clicked() && !self.expanded.remove(&family.name) {
                    self.expanded.insert(family.name.clone());
                }
                let mut button = ui.new_child(UiBuilder::new().id_salt(index).max_rect(button));
                let tooltip = format!(
                    "Add this {} to {group}",
                    if style.is_some() { "style's file" } else { "family" }
                );
                if widgets::icon_button(&mut button, icon::PLUS, &tooltip, false).clicked() {
                    let styles = style.map_or(&family.styles[..], std::slice::from_ref);
                    let paths: std::collections::BTreeSet<_> =
                        styles.iter().map(|(file, _)| PathBuf::from(file.name())).collect();
                    actions.push(Request::AddFonts {
                        group: group.to_owned(),
                        paths: paths.into_iter().collect(),
                        family: Some(family.name.clone()),
                    });
                }
            }
        });
    }
}
