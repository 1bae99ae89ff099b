//! The fonts on this machine, by family. They are listed on a worker when first shown.

use std::{
    collections::{BTreeMap, BTreeSet, HashSet},
    path::PathBuf,
    sync::Arc,
};

use egui::{Ui, UiBuilder, mutex::Mutex, vec2};
use quoin_common::font_search;
use quoin_edit::Target;
use quoin_formats::{FileError, internal::count};
use quoin_text::{
    FaceInfo, FontFile,
    internal::{Face, open_face},
};

use crate::{
    action::{Actions, Request},
    job::Job,
    theme,
    widgets::{self, ListRow, Specimens, icon},
};

pub struct Family {
    pub name: String,
    styles: Vec<(FontFile, FaceInfo)>,
}

impl Family {
    pub fn regular_face(&self) -> Result<Face, FileError> {
        let regular = self.styles.iter().min_by_key(|(_, info)| distance_from_regular(info));
        let (file, info) = regular.expect("a family is made for its first style");
        open_face(file, info)
    }

    /// Copies all of it into a group, or the file of one style.
    pub fn request(
        &self,
        group: &str,
        only: Option<&(FontFile, FaceInfo)>,
        then_set: Option<Target>,
    ) -> Request {
        let styles = only.map_or(&self.styles[..], std::slice::from_ref);
        let paths: BTreeSet<_> = styles.iter().map(|(file, _)| PathBuf::from(file.name())).collect();
        Request::AddFonts {
            group: group.to_owned(),
            paths: paths.into_iter().collect(),
            family: Some(self.name.clone()),
            then_set,
        }
    }
}

/// The least is the most regular style.
pub fn distance_from_regular(info: &FaceInfo) -> impl Ord + use<> {
    (info.italic, (info.width - 100.0).abs() as u32, (info.weight - 400.0).abs() as u32)
}

/// The families, once the worker that the first call starts has listed them.
pub fn families(context: &egui::Context) -> Option<Arc<[Family]>> {
    type Scan = Arc<Mutex<(Option<Job<Vec<Family>>>, Option<Arc<[Family]>>)>>;
    let shared = context
        .data_mut(|data| data.get_temp_mut_or_default::<Scan>(egui::Id::unique("installed fonts")).clone());
    let (job, found) = &mut *shared.lock();
    if found.is_none() {
        let finished = job.get_or_insert_with(|| Job::spawn(context, scan)).finished();
        *found = finished.map(|families| families.unwrap_or_default().into());
    }
    found.clone()
}

#[derive(Default)]
pub struct Installed {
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
        let families = families(ui);
        ui.spacing_mut().item_spacing.y = 0.0;
        widgets::heading(ui, "Installed", |ui| {
            ui.add_space(theme::TIGHT);
            ui.weak(
                families
                    .as_ref()
                    .map_or("Looking…".into(), |families| format!("{} families", families.len())),
            );
        });
        widgets::inset(ui, |ui| {
            widgets::live_text(ui, &mut self.search, "Search families and styles", Some(icon::SEARCH))
        });
        ui.add_space(theme::GAP);
        let Some(families) = families.as_deref() else { return };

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
                    actions.push(family.request(group, style, None));
                }
            }
        });
    }
}
