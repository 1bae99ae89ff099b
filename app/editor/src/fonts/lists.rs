//! The left panel: font groups, the chosen group's styles, and text styles.

use egui::{Panel, Ui};
use quoin_edit::{Document, Edit, NameKind};
use quoin_formats::internal::count;
use quoin_text::{
    FaceInfo, FontFile,
    internal::{chain_faces, open_face, same_name},
};
use quoin_ui::internal::font_groups;

use super::subject::{Shown, Subject};
use crate::{
    action::{Action, Actions},
    text_style, theme,
    widgets::{self, ListRow, Renaming, Specimens, icon},
};

/// The short lists scroll past this many rows.
const MOST_ROWS: f32 = 6.5;

#[derive(Default)]
pub struct Lists {
    renamed_group: Renaming,
    pub renamed_style: Renaming,
    search: String,
}

enum Asked {
    Choose,
    Rename(String),
    Uses,
    Delete,
}

impl Lists {
    /// Returns whether a style or a text style was clicked.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        document: &Document,
        subject: &mut Subject,
        specimens: &mut Specimens,
        actions: &mut Actions,
    ) -> bool {
        ui.spacing_mut().item_spacing.y = 0.0;
        self.groups(ui, document, subject, actions);
        widgets::rule(ui);
        let rows = (document.project().manifest.text_styles.len() as f32).clamp(2.0, MOST_ROWS);
        let (shown, mut chose) = (subject.shown(document), false);
        let below = Panel::bottom("text styles")
            .exact_size(theme::BAR + theme::ROW * rows + theme::TIGHT)
            .resizable(false);
        widgets::panel(ui, below, |ui| {
            chose = self.text_styles(ui, document, shown.as_ref(), subject, actions)
        });
        self.styles(ui, shown.as_ref(), subject, specimens) || chose
    }

    fn groups(&mut self, ui: &mut Ui, document: &Document, subject: &mut Subject, actions: &mut Actions) {
        let shown = subject.group(document);
        widgets::heading(ui, "Font groups", |ui| {
            if widgets::icon_button(ui, icon::PLUS, "Add a group: a font and its fallbacks", false).clicked()
            {
                let name = quoin_edit::unused_name("fonts", |name| {
                    document.project().manifest.fonts.contains_key(name)
                });
                self.renamed_group.start(&name);
                subject.choose_group(name.clone());
                actions.push(Edit::AddFontGroup { name });
            }
        });
        egui::ScrollArea::vertical().id_salt("groups").max_height(MOST_ROWS * theme::ROW).show(ui, |ui| {
            for (name, group) in font_groups(&document.engine) {
                let detail = match group.only_pictures() {
                    Some(face) => count(face.characters().len(), "picture"),
                    None => count(text_style::styles_of(group).len(), "style"),
                };
                let row = ListRow {
                    is_selected: *name == shown,
                    detail: &detail,
                    ..ListRow::new(name).icon(icon::FOLDER)
                };
                match named_row(ui, &row, &mut self.renamed_group) {
                    Some(Asked::Choose) => subject.choose_group(name.clone()),
                    Some(Asked::Rename(new)) => {
                        subject.choose_group(new.clone());
                        actions.push(Edit::Rename { kind: NameKind::FontGroup, old: name.clone(), new });
                    }
                    Some(Asked::Uses) => actions.push(Action::ShowUses(NameKind::FontGroup, name.clone())),
                    Some(Asked::Delete) => {
                        actions.push(Edit::DeleteNamed { kind: NameKind::FontGroup, name: name.clone() })
                    }
                    None => {}
                }
            }
        });
        ui.add_space(theme::GAP);
    }

    fn text_styles(
        &mut self,
        ui: &mut Ui,
        document: &Document,
        shown: Option<&Shown<'_>>,
        subject: &mut Subject,
        actions: &mut Actions,
    ) -> bool {
        let (styles, mut chose) = (&document.project().manifest.text_styles, false);
        let named = shown.and_then(|shown| shown.named.as_ref());
        widgets::heading(ui, "Text styles", |ui| {
            if let Some(shown) = shown
                && widgets::icon_button(ui, icon::PLUS, "Save as a text style", false).clicked()
            {
                self.renamed_style.start(&subject.save(shown, actions));
                chose = true;
            }
        });
        if styles.is_empty() {
            widgets::note(ui, "A font, a colour and effects that many elements share.");
        }
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for name in styles.keys() {
                let row = ListRow { is_selected: named == Some(name), ..ListRow::new(name).icon(icon::FONT) };
                match named_row(ui, &row, &mut self.renamed_style) {
                    Some(Asked::Choose) => {
                        subject.choose_named(name.clone());
                        chose = true;
                    }
                    Some(Asked::Rename(new)) => {
                        subject.choose_named(new.clone());
                        actions.push(Edit::Rename { kind: NameKind::TextStyle, old: name.clone(), new });
                    }
                    Some(Asked::Uses) => actions.push(Action::ShowUses(NameKind::TextStyle, name.clone())),
                    Some(Asked::Delete) => {
                        actions.push(Edit::DeleteNamed { kind: NameKind::TextStyle, name: name.clone() })
                    }
                    None => {}
                }
            }
        });
        chose
    }

    fn styles(
        &mut self,
        ui: &mut Ui,
        shown: Option<&Shown<'_>>,
        subject: &mut Subject,
        specimens: &mut Specimens,
    ) -> bool {
        widgets::heading(ui, "Styles", |_| {});
        let Some(shown) = shown else {
            widgets::note(ui, "The group's fonts are listed here.");
            return false;
        };
        let group = &font_groups(&shown.document.engine)[&shown.group];
        if group.only_pictures().is_some() {
            widgets::note(ui, "A group of pictures has one style.");
            return false;
        }
        widgets::inset(ui, |ui| {
            widgets::live_text(ui, &mut self.search, "Search styles", Some(icon::SEARCH))
        });
        ui.add_space(theme::TIGHT);
        let mut styles = text_style::styles_of(group);
        styles.retain(|(_, info)| widgets::matches(&self.search, &format!("{} {}", info.family, info.style)));
        // A family's first style comes twice, and is its heading the first time.
        let families = styles.chunk_by(|a, b| same_name(&a.1.family, &b.1.family));
        let rows: Vec<_> = families
            .flat_map(|family| {
                [(true, family[0])].into_iter().chain(family.iter().map(|style| (false, *style)))
            })
            .collect();
        if rows.is_empty() {
            ListRow { is_faded: true, ..ListRow::new("Nothing matches") }.show(ui);
        }
        let mut chose = false;
        egui::ScrollArea::vertical().id_salt(&shown.group).auto_shrink(false).show_rows(
            ui,
            theme::ROW,
            rows.len(),
            |ui, range| {
                for &(is_heading, (file, info)) in &rows[range] {
                    if is_heading {
                        widgets::subheading(ui, &info.family);
                        continue;
                    }
                    let leads = |chain: &quoin_text::Chain| {
                        let lead = chain_faces(chain)[0].info();
                        (&lead.family, &lead.style) == (&info.family, &info.style)
                    };
                    if style_row(ui, file, info, shown.chains.iter().any(leads), specimens) {
                        let face = text_style::naming(&shown.group, group, info);
                        match ui.input(|input| input.modifiers.command || input.modifiers.shift) {
                            true if leads(shown.chain()) => {}
                            true => subject.toggle_other(shown, face),
                            false => subject.choose_face(face),
                        }
                        chose = true;
                    }
                }
            },
        );
        chose
    }
}

/// The name in its own face. If that lacks the letters, it stands beside some that it has.
fn style_row(
    ui: &mut Ui,
    file: &FontFile,
    info: &FaceInfo,
    is_selected: bool,
    specimens: &mut Specimens,
) -> bool {
    let face = open_face(file, info).ok();
    let spells_it = face.as_ref().is_some_and(|face| widgets::can_spell(face, &info.style));
    let row = ListRow {
        is_selected,
        indent: theme::GAP,
        reserved: ui.available_width() / 2.0,
        ..ListRow::new(if spells_it { "" } else { &info.style })
    };
    let response = row.show(ui);
    let label = row.label_rect(response.rect);
    let room = label
        .with_min_x(if spells_it { label.left() } else { label.right() })
        .with_max_x(response.rect.right() - theme::MARGIN);
    face.iter().for_each(|face| specimens.paint(ui, room, face, &info.style, 15.0));
    response.widget_info(|| egui::WidgetInfo::selected(egui::Role::ListItem, true, is_selected, &info.style));
    response
        .on_hover_text(format!("{} {}\nCtrl+click to bake it on the same pages", info.family, info.style))
        .clicked()
}

fn named_row(ui: &mut Ui, row: &ListRow<'_>, renaming: &mut Renaming) -> Option<Asked> {
    let response = row.show(ui);
    let mut asked = renaming.show(ui, row.label, row, response.rect).map(Asked::Rename);
    if response.double_clicked() {
        renaming.start(row.label);
    }
    response.context_menu(|ui| {
        widgets::style_menu(ui);
        if ui.button("Rename").clicked() {
            renaming.start(row.label);
        }
        if ui.button("Find uses").clicked() {
            asked = Some(Asked::Uses);
        }
        if ui.button("Delete").clicked() {
            asked = Some(Asked::Delete);
        }
    });
    asked.or(response.clicked().then_some(Asked::Choose))
}
