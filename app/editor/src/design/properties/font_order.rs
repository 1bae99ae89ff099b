//! The order of a font group's families for one locale.

use egui::Ui;
use quoin_edit::Edit;
use quoin_formats::Project;

use crate::{
    action::Action,
    form::{list, section},
    notice::Notice,
    widgets,
};

pub fn show(ui: &mut Ui, project: &Project) -> Option<Action> {
    section(ui, "Font order by locale", |_| {});
    let groups = project.manifest.fonts.iter();
    let rows = groups.flat_map(|(name, group)| {
        group.locales.iter().map(move |(locale, families)| (format!("{name}: {locale}"), families.join(", ")))
    });
    let change = widgets::pairs(ui, rows, ["group: locale", "Families, first to last"])?;
    let removed = change.old.map(|name| (name, None));
    let added = change.new.map(|(name, families)| (name, Some(list(&families))));
    let mut edits = Vec::new();
    for (name, families) in removed.into_iter().chain(added) {
        match name.rsplit_once(':').map(|(group, locale)| (group.trim(), locale.trim())) {
            Some((group, locale)) if project.manifest.fonts.contains_key(group) => {
                edits.push(Edit::setting(&["fonts", group, "locales", locale], families));
            }
            _ => return Some(Notice::failure("Name a font group and a locale, as in body: ja").into()),
        }
    }
    Some(Edit::Batch { label: Some("Change font order".into()), edits }.into())
}
