//! The Strings workspace: every key in every locale, typed in the engine's own text field.

mod details;
mod table;

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use egui::{Align, Layout, Panel, Ui, vec2};
use quoin_edit::{Document, Edit, NameKind, unused_name, uses};
use quoin_formats::{
    Project,
    internal::{Translations, count, nearest_text},
};
use quoin_ui::internal::{PSEUDO_LOCALES, placeholders};

use self::table::Table;
use super::{
    action::Actions,
    command::Command,
    memo::Memo,
    stage::Draw,
    theme::{self, Palette},
    widgets::{self, Entry, ListRow, Side, icon},
};
use crate::design::set_locales;

#[derive(Clone, Default, PartialEq)]
enum Filter {
    #[default]
    All,
    /// In a locale, or in any.
    Missing(Option<String>),
    Mismatched,
    Stale,
    Unused,
}

/// What is known about the table as a whole.
#[derive(Default)]
struct Survey {
    uses: HashMap<String, usize>,
    /// Texts that have no key yet.
    untranslated: usize,
    /// The keys that elements name, and the table lacks.
    absent: BTreeSet<String>,
    /// By locale. A file of them that cannot be read is listed among the problems.
    translations: HashMap<String, Translations>,
}

#[derive(Default)]
pub struct StringsWorkspace {
    words: String,
    pub wants_search: bool,
    filter: Filter,
    shows_pseudo: bool,
    survey: Memo<u64, Arc<Survey>>,
    /// How many keys pass each filter in the list.
    counts: Memo<u64, Vec<usize>>,
    /// The keys on show. While a cell is being typed in, none comes or goes.
    rows: Memo<(u64, String, Filter), Arc<[String]>>,
    revision: u64,
    table: Table,
}

/// Whether a translation has other placeholders than the default locale's words.
fn is_mismatched(project: &Project, key: &str, locale: &str) -> bool {
    let [own, first] =
        [locale, project.manifest.default_locale()].map(|locale| project.strings.get(key, locale));
    own.zip(first).is_some_and(|(own, first)| placeholders(own) != placeholders(first))
}

impl Filter {
    fn passes(&self, project: &Project, survey: &Survey, key: &str) -> bool {
        let mut locales = project.manifest.locales.iter();
        match self {
            Self::All => true,
            Self::Missing(only) => locales.any(|locale| {
                only.as_ref().is_none_or(|only| only == locale)
                    && nearest_text(&project.strings, key, locale).is_none()
            }),
            Self::Mismatched => locales.any(|locale| is_mismatched(project, key, locale)),
            Self::Stale => locales.any(|locale| survey.stale_source(project, key, locale).is_some()),
            Self::Unused => !survey.uses.contains_key(key),
        }
    }
}

impl Survey {
    fn of(project: &Project) -> Self {
        let uses: HashMap<_, _> =
            uses::all(project, NameKind::String).into_iter().map(|(key, uses)| (key, uses.len())).collect();
        let absent = uses.keys().filter(|key| !project.strings.contains(key)).cloned().collect();
        let read = |locale: &String| Some((locale.clone(), Translations::read(project, locale).ok()?));
        let translations = project.manifest.locales.iter().skip(1).filter_map(read).collect();
        Self { uses, absent, translations, untranslated: quoin_edit::strings::untranslated(project) }
    }

    /// What the source read when a translation was made, if it has changed since.
    fn stale_source(&self, project: &Project, key: &str, locale: &str) -> Option<&str> {
        self.translations.get(locale)?.stale_source(project, key)
    }

    fn keys<'a>(&'a self, project: &'a Project) -> impl Iterator<Item = &'a str> {
        project.strings.keys().chain(self.absent.iter().map(String::as_str))
    }
}

impl StringsWorkspace {
    pub fn show(&mut self, ui: &mut Ui, document: &Document, actions: &mut Actions) {
        let project = document.project();
        self.revision = if self.table.is_typing() { self.revision } else { document.revision() };
        let survey = self.survey.get(document.revision(), || Arc::new(Survey::of(project))).clone();
        widgets::dock(ui, Side::Left, "string filters", 220.0, 180.0..=400.0, |ui| {
            self.filters(ui, document, &survey, actions)
        });
        widgets::panel(ui, Panel::top("string tools").exact_size(theme::BAR).resizable(false), |ui| {
            self.tools(ui, project, &survey, actions)
        });
        if let Some(key) = self.table.current.as_deref().filter(|key| project.strings.contains(key)) {
            widgets::panel(ui, Panel::bottom("string details").resizable(false), |ui| {
                details::show(ui, project, &survey, key, actions)
            });
        }
        let is_listed = |key: &&str| {
            let cells = project.manifest.locales.iter().filter_map(|locale| project.strings.get(key, locale));
            self.filter.passes(project, &survey, key)
                && [*key].into_iter().chain(cells).any(|text| widgets::matches(&self.words, text))
        };
        let rows = self
            .rows
            .get((self.revision, self.words.clone(), self.filter.clone()), || {
                survey.keys(project).filter(is_listed).map(str::to_owned).collect()
            })
            .clone();
        ui.painter().rect_filled(ui.available_rect_before_wrap(), 0, Palette::of(ui).canvas);
        let pseudo = PSEUDO_LOCALES.into_iter().take(self.shows_pseudo.into());
        let locales: Vec<_> = project.manifest.locales.iter().map(String::as_str).chain(pseudo).collect();
        let room = ui.available_rect_before_wrap();
        self.table.show(ui, document, &rows, &locales, &survey, actions);
        let mut ui = ui.new_child(egui::UiBuilder::new().max_rect(room));
        match survey.keys(project).next() {
            None => widgets::empty_state(
                &mut ui,
                "No strings yet",
                "Extracting gives a key to every text in the screens and components.",
                |_| {},
            ),
            Some(_) if rows.is_empty() => widgets::empty_state(
                &mut ui,
                "Nothing here",
                "No key passes the filter and the search.",
                |_| {},
            ),
            Some(_) => {}
        }
    }

    fn filters(&mut self, ui: &mut Ui, document: &Document, survey: &Survey, actions: &mut Actions) {
        let (project, palette) = (document.project(), Palette::of(ui));
        let locales = &project.manifest.locales;
        let named = [
            (Filter::All, "All keys"),
            (Filter::Missing(None), "Missing a translation"),
            (Filter::Mismatched, "Placeholders differ"),
            (Filter::Stale, "Stale"),
            (Filter::Unused, "Unused"),
        ];
        let all: Vec<_> = named
            .into_iter()
            .chain(locales.iter().map(|locale| (Filter::Missing(Some(locale.clone())), locale.as_str())))
            .collect();
        let passing = |(filter, _): &(Filter, &str)| {
            survey.keys(project).filter(|key| filter.passes(project, survey, key)).count()
        };
        let counts = self.counts.get(document.revision(), || all.iter().map(passing).collect()).clone();
        ui.spacing_mut().item_spacing.y = 0.0;
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            widgets::heading(ui, "Show", |_| {});
            for ((filter, label), number) in all.iter().zip(&counts) {
                let row = ListRow { is_selected: *filter == self.filter, ..ListRow::new(label) };
                let Filter::Missing(Some(locale)) = filter else {
                    ListRow { detail: &number.to_string(), ..row }
                        .show(ui)
                        .clicked()
                        .then(|| self.filter = filter.clone());
                    continue;
                };
                (*locale == locales[0]).then(|| crate::form::section(ui, "Locales", |_| {}));
                let response = widgets::share_row(
                    ui,
                    row,
                    [counts[0] - number, counts[0]],
                    if *number == 0 { palette.data } else { palette.warning },
                );
                response.clicked().then(|| self.filter = filter.clone());
                response.on_hover_text("Show missing keys").context_menu(|ui| {
                    widgets::style_menu(ui);
                    let others = locales
                        .iter()
                        .filter(|other| *other != locale)
                        .cloned()
                        .collect::<Vec<_>>()
                        .join(",");
                    actions.extend(
                        ui.button("Make it the default")
                            .clicked()
                            .then(|| set_locales(&format!("{locale},{others}"))),
                    );
                    actions.extend(
                        ui.button("Remove, keeping its column in the file")
                            .clicked()
                            .then(|| set_locales(&others)),
                    );
                });
            }
            ui.add_space(theme::GAP);
            let typed = Entry::new("", "Add a locale, such as ja")
                .show(&mut widgets::full_row(ui, "Add a locale"))
                .committed;
            actions.extend(typed.map(|tags| set_locales(&format!("{},{tags}", locales.join(",")))));
            ui.add_space(theme::GAP);
            self.shows_pseudo =
                widgets::check(&mut widgets::full_row(ui, ""), "Pseudo-locale column", self.shows_pseudo)
                    .unwrap_or(self.shows_pseudo);
        });
    }

    fn tools(&mut self, ui: &mut Ui, project: &Project, survey: &Survey, actions: &mut Actions) {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = theme::TIGHT;
            ui.add_space(theme::GAP);
            for (command, label) in [
                (Command::ExportTranslations, "Export PO or XLIFF…"),
                (Command::ExportStrings, "Export CSV…"),
                (Command::ImportTranslations, "Import PO or XLIFF…"),
                (Command::ImportStrings, "Import CSV…"),
            ] {
                actions.extend(ui.button(label).clicked().then_some(command));
            }
            if survey.untranslated > 0 {
                let extract =
                    widgets::primary_button(ui, &format!("Extract {}", count(survey.untranslated, "text")));
                actions.extend(
                    extract
                        .on_hover_text("Give a key to each text that has none")
                        .clicked()
                        .then_some(Command::ExtractStrings),
                );
            }
            if widgets::labelled_button(ui, icon::PLUS, "Add a key", false).clicked() {
                let key = unused_name("new_key", |key| project.strings.contains(key));
                (self.filter, self.words) = Default::default();
                self.table.renaming.start(&key);
                actions.push(Edit::SetString {
                    key,
                    locale: project.manifest.default_locale().into(),
                    text: String::new(),
                });
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add_space(theme::GAP);
                let width = (ui.available_width() - theme::GAP).min(300.0);
                let search = ui
                    .allocate_ui(vec2(width, theme::ROW), |ui| {
                        widgets::live_text(ui, &mut self.words, "Search keys and text", Some(icon::SEARCH))
                    })
                    .inner;
                std::mem::take(&mut self.wants_search)
                    .then(|| widgets::focus_and_select(ui, search.id, &self.words));
            });
        });
    }

    pub fn draw(&mut self, draw: &mut Draw<'_>) {
        self.table.draw(draw);
    }
}
