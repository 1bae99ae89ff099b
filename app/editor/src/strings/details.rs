//! What else is known of the key that was last clicked: its note, translators' comments, and what has gone stale.

use egui::{RichText, Ui};
use quoin_edit::Edit;
use quoin_formats::Project;

use super::Survey;
use crate::{
    action::Actions,
    theme::{self, Palette},
    widgets::{self, Entry},
};

fn say(cell: &mut Ui, words: impl Into<RichText>) {
    cell.horizontal_centered(|ui| ui.add(egui::Label::new(words.into()).truncate()));
}

pub(super) fn show(ui: &mut Ui, project: &Project, survey: &Survey, key: &str, actions: &mut Actions) {
    ui.spacing_mut().item_spacing.y = theme::TIGHT;
    ui.add_space(theme::GAP);
    let column = quoin_translate::note_columns(project).first().copied().unwrap_or(quoin_translate::NOTES);
    let hint = format!("What a translator should know about {key}");
    let typed = ui.push_id(key, |ui| {
        Entry::new(project.strings.get(key, column).unwrap_or_default(), &hint)
            .show(&mut widgets::row::<1>(ui, "Note")[0])
            .committed
    });
    actions.extend(typed.inner.map(|text| Edit::SetString {
        key: key.to_owned(),
        locale: column.to_owned(),
        text,
    }));

    for locale in &project.manifest.locales {
        let comment = survey.translations.get(locale).map_or("", |translations| translations.comment(key));
        if !comment.is_empty() {
            say(
                &mut widgets::row::<1>(ui, locale)[0],
                format!("The translator says: {}", comment.replace('\n', " ")),
            );
        }
        if let Some(source) = survey.stale_source(project, key, locale) {
            let (mut words, mut button) = widgets::split(&mut widgets::row::<1>(ui, locale)[0], 150.0);
            say(
                &mut words,
                RichText::new(format!("Stale: it was translated from {source:?}"))
                    .color(Palette::of(ui).warning),
            );
            let is_confirmed = button.button("Mark as up to date").clicked();
            actions.extend(
                is_confirmed
                    .then(|| Edit::ConfirmTranslation { key: key.to_owned(), locale: locale.clone() }),
            );
        }
    }
    ui.add_space(theme::GAP);
}
