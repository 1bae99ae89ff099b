//! The order of a font group's families for one locale.

use std::sync::Arc;

use egui::Ui;
use quoin_formats::Project;

use super::typed;
use crate::editor::{edit::Edit, form::section, widgets};

pub fn show(ui: &mut Ui, project: &Project) -> Option<Edit> {
    section(ui, "Font order by locale", |_| {});
    let groups = project.manifest.fonts.iter();
    let rows = groups.flat_map(|(name, group)| {
        group.locales.iter().map(move |(locale, families)| (format!("{name}: {locale}"), families.join(", ")))
    });
    let change = widgets::pairs(ui, rows, ["group: locale", "Families, first to last"])?;
    Some(Edit::project("Change font order", move |project| {
        let old = change.old.map(|name| (name, None));
        for (name, families) in
            old.into_iter().chain(change.new.map(|(name, families)| (name, Some(families))))
        {
            let fonts = &mut Arc::make_mut(&mut project.manifest).fonts;
            let found = name
                .rsplit_once(':')
                .and_then(|(group, locale)| Some((fonts.get_mut(group.trim())?, locale.trim())));
            let (group, locale) = found.ok_or("Name a font group and a locale, as in body: ja")?;
            group.locales.remove(locale);
            group.locales.extend(families.map(|families| (locale.to_owned(), typed::list(&families))));
        }
        Ok(())
    }))
}
