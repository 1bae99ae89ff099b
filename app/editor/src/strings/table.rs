//! The table itself. Each locale's column is drawn by an engine in that locale, with the project's fonts.

use egui::{Align2, Rect, Sense, Ui, vec2};
use quoin_edit::{Document, Edit, NameKind};
use quoin_formats::{
    Element, Layout, Overflow, Sides, Text, TextPart, VerticalAlign, internal::nearest_text, make,
};

use super::{Survey, is_mismatched};
use crate::{
    action::{Action, Actions},
    stage::{Draw, Slot, Stage, fixed},
    theme::{self, Palette},
    typing::{self, End, Place, Typing},
    widgets::{self, Renaming, icon},
};

const ROW: f32 = 34.0;
const KEY_WIDTH: f32 = 210.0;
const LEAST_WIDTH: f32 = 200.0;
const TEXT_SIZE: f32 = 14.0;

/// The cell that is being typed in.
struct Editing {
    key: String,
    column: usize,
    typing: Typing,
    /// Whether it has yet to be scrolled to.
    is_new: bool,
}

#[derive(Default)]
pub struct Table {
    stages: Vec<Stage>,
    editing: Option<Editing>,
    pub renaming: Renaming,
    /// The key that was last clicked or typed in.
    pub current: Option<String>,
}

fn cell_text(ui: &Ui, text: Option<Text>) -> Element {
    let mut element =
        make!(Element { text, color: Some(typing::color(Palette::of(ui).text)), ..Element::default() });
    element.font.size = Some(TEXT_SIZE);
    element
}

/// The mark stands at the side where the text ends.
fn mark_as_stale(ui: &Ui, cell: Rect, locale: &str) {
    let palette = Palette::of(ui);
    ui.painter().rect_filled(cell.shrink(1.0), 0, palette.warning.gamma_multiply(0.12));
    let corner = if quoin_formats::internal::locale::reads_right_to_left(locale) {
        Align2::LEFT_TOP
    } else {
        Align2::RIGHT_TOP
    };
    let at = corner.pos_in_rect(&cell.shrink2(vec2(theme::GAP, 1.0)));
    ui.painter().text(at, corner, "stale", theme::small(), palette.warning);
}

impl Table {
    pub fn is_typing(&self) -> bool {
        self.editing.is_some()
    }

    fn edit(&mut self, document: &Document, key: &str, column: usize) {
        self.current = Some(key.to_owned());
        let project = document.project();
        let words = project
            .manifest
            .locales
            .get(column)
            .map(|locale| project.strings.get(key, locale).unwrap_or_default());
        self.editing = words.map(|words| Editing {
            key: key.to_owned(),
            column,
            typing: Typing::new(words),
            is_new: true,
        });
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        document: &Document,
        keys: &[String],
        locales: &[&str],
        survey: &Survey,
        actions: &mut Actions,
    ) {
        let (palette, width) = (
            Palette::of(ui),
            ((ui.available_width() - KEY_WIDTH) / locales.len() as f32).floor().max(LEAST_WIDTH),
        );
        self.stages.resize_with(locales.len(), Stage::default);
        let (whole, mut clicked, mut open) = (KEY_WIDTH + width * locales.len() as f32, None, None);
        let cell = |row: Rect, column: usize| {
            Rect::from_min_size(
                row.min + vec2(KEY_WIDTH + width * column as f32, 0.0),
                vec2(width, row.height()),
            )
        };
        ui.spacing_mut().item_spacing.y = 0.0;
        egui::ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| {
            let header = ui.allocate_space(vec2(whole, theme::ROW + theme::TIGHT)).1;
            ui.painter().rect_filled(header.with_max_x(ui.clip_rect().right()), 0, palette.panel);
            let titles = locales.iter().enumerate().map(|(column, locale)| (cell(header, column), *locale));
            for (rect, title) in [(header, "Key")].into_iter().chain(titles) {
                widgets::text_in(
                    ui.painter(),
                    rect.shrink2(vec2(theme::MARGIN, 0.0)),
                    title,
                    theme::strong(12.5),
                    palette.text,
                );
            }
            let editing = self.editing.as_mut().and_then(|editing| {
                std::mem::take(&mut editing.is_new).then_some((editing.key.clone(), editing.column))
            });
            egui::ScrollArea::vertical().auto_shrink(false).show_viewport(ui, |ui, view| {
                let body = ui.allocate_space(vec2(whole, ROW * (keys.len() + 2) as f32)).1;
                let row = |index: usize| {
                    Rect::from_min_size(body.min + vec2(0.0, ROW * index as f32), vec2(whole, ROW))
                };
                let sought = keys.iter().position(|key| {
                    self.renaming.is_starting(key) || editing.as_ref().is_some_and(|(own, _)| own == key)
                });
                sought.into_iter().for_each(|index| {
                    ui.scroll_to_rect(
                        cell(row(index), editing.as_ref().map_or(0, |(_, column)| *column)).expand(ROW),
                        None,
                    )
                });
                for (index, key) in keys
                    .iter()
                    .enumerate()
                    .take((view.bottom() / ROW) as usize + 1)
                    .skip((view.top() / ROW) as usize)
                {
                    ui.painter().hline(body.x_range(), row(index).bottom(), (1.0, palette.line));
                    self.key(
                        ui,
                        row(index).with_max_x(body.left() + KEY_WIDTH),
                        key,
                        survey.uses.get(key).copied(),
                        actions,
                    );
                    for (column, locale) in locales.iter().enumerate() {
                        let rect = cell(row(index), column);
                        if survey.stale_source(document.project(), key, locale).is_some() {
                            mark_as_stale(ui, rect, locale);
                        }
                        clicked = clicked.take().or(self
                            .cell(ui, document, rect, key, (column, locale), index)
                            .then_some((key, column)));
                    }
                }
                let editing = self.editing.as_ref().and_then(|editing| {
                    Some(cell(row(keys.iter().position(|key| *key == editing.key)?), editing.column))
                });
                open = editing.map(|rect| (rect, ui.clip_rect()));
            });
        });
        for (column, (stage, locale)) in self.stages.iter_mut().zip(locales).enumerate() {
            stage.finish_in(ui, document, Slot::Cell(column), locale);
        }
        match open {
            Some((rect, clip)) => self.type_in(ui, document, keys, rect, clip, actions),
            None => self.editing = None,
        }
        if let Some((key, column)) = clicked {
            self.edit(document, key, column);
            ui.request_repaint();
        }
    }

    fn key(&mut self, ui: &mut Ui, rect: Rect, key: &str, uses: Option<usize>, actions: &mut Actions) {
        let (palette, inner) = (Palette::of(ui), rect.shrink2(vec2(theme::MARGIN, 0.0)));
        let response = ui.interact(rect, ui.scope_id().with(key), Sense::CLICK);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::RowHeader, true, format!("Key {key}")));
        let count = ui.painter().text(
            inner.right_center(),
            Align2::RIGHT_CENTER,
            uses.map_or("unused".into(), |uses| format!("{uses}×")),
            theme::small(),
            palette.weak,
        );
        widgets::text_in(
            ui.painter(),
            inner.with_max_x(count.left() - theme::GAP),
            key,
            theme::body(),
            palette.text,
        );
        response.clicked().then(|| self.current = Some(key.to_owned()));
        response.double_clicked().then(|| self.renaming.start(key));
        actions.extend(
            self.renaming.cover(ui, key, key, rect.shrink2(vec2(5.0, 4.0))).map(|new| Edit::Rename {
                kind: NameKind::String,
                old: key.into(),
                new,
            }),
        );
        response.on_hover_text("Double-click to rename it everywhere").context_menu(|ui| {
            widgets::style_menu(ui);
            actions.extend(
                ui.button("Find uses").clicked().then(|| Action::ShowUses(NameKind::String, key.into())),
            );
            ui.button("Rename").clicked().then(|| self.renaming.start(key));
            actions.extend(
                ui.button("Delete")
                    .clicked()
                    .then(|| Edit::DeleteNamed { kind: NameKind::String, name: key.into() }),
            );
        });
    }

    /// Returns whether it was clicked.
    fn cell(
        &mut self,
        ui: &Ui,
        document: &Document,
        rect: Rect,
        key: &str,
        (column, locale): (usize, &str),
        row: usize,
    ) -> bool {
        let (project, palette, mut inner) =
            (document.project(), Palette::of(ui), rect.shrink2(vec2(theme::MARGIN, 0.0)));
        let (is_pseudo, words) = (column >= project.manifest.locales.len(), project.strings.get(key, locale));
        let response = ui.interact(
            rect,
            ui.scope_id().with((key, column)),
            if is_pseudo { Sense::hover() } else { Sense::CLICK },
        );
        response.widget_info(|| egui::WidgetInfo {
            current_text_value: words.map(str::to_owned),
            ..egui::WidgetInfo::labeled(egui::Role::Cell, true, format!("{key} in {locale}"))
        });
        (response.hovered() && !is_pseudo)
            .then(|| ui.painter().rect_filled(rect.shrink(1.0), 0, palette.panel));
        ui.painter().vline(rect.left(), rect.y_range(), (1.0, palette.line));
        if is_mismatched(project, key, locale) {
            icon::WARNING.paint(ui.painter(), inner.right_center() - vec2(6.0, 0.0), palette.warning);
            inner.max.x -= 22.0;
            response.clone().on_hover_text("Its placeholders are not those of the default locale");
        }
        let text = if is_pseudo {
            Some(Text::key(key))
        } else {
            words.map(|words| Text::Literal(words.replace('\n', " ¶ ")))
        };
        match (text, nearest_text(&project.strings, key, locale)) {
            (None, None) => {
                _ = widgets::text_in(
                    ui.painter(),
                    inner,
                    "Missing",
                    theme::body(),
                    palette.warning.gamma_multiply(0.8),
                )
            }
            (None, Some(_)) => {
                _ = widgets::text_in(
                    ui.painter(),
                    inner,
                    "Inherited from its language",
                    theme::body(),
                    palette.weak,
                )
            }
            (text, _) => {
                let element = make!(Element {
                    overflow: Overflow::Ellipsis,
                    max_lines: Some(1),
                    vertical_align: Some(VerticalAlign::Center),
                    ..cell_text(ui, text)
                });
                self.stages[column].put(ui, row.to_string(), inner, element);
            }
        }
        response.clicked()
    }

    /// Enter goes on to the next row, and Tab to the next locale.
    fn type_in(
        &mut self,
        ui: &Ui,
        document: &Document,
        keys: &[String],
        cell: Rect,
        clip: Rect,
        actions: &mut Actions,
    ) {
        let (project, Some(Editing { key, column, typing, .. })) = (document.project(), &mut self.editing)
        else {
            return;
        };
        let (locales, key, column) = (&project.manifest.locales, key.clone(), *column);
        let Some(locale) = locales.get(column) else { return self.editing = None };
        let lines = typing
            .text
            .split('\n')
            .map(|line| 1 + (line.chars().count() as f32 * TEXT_SIZE * 0.7 / cell.width()) as usize)
            .sum::<usize>();
        let bounds = cell.with_max_y(cell.top() + ROW + (lines.min(8) - 1) as f32 * TEXT_SIZE * 1.5);
        let layout = make!(Layout {
            padding: Sides([2.0, theme::MARGIN, 2.0, theme::MARGIN]),
            ..fixed(bounds.translate(-clip.min.to_vec2()))
        });
        let element =
            make!(Element { layout, vertical_align: Some(VerticalAlign::Center), ..cell_text(ui, None) });
        let before = typing.text.clone();
        let end = typing.show(
            ui,
            document,
            locale,
            Place { clip, bounds, zoom: 1.0, element, label: TextPart::default(), is_opaque: true },
        );
        ui.painter_at(clip).rect_stroke(bounds, 2, (1.5, Palette::of(ui).accent), egui::StrokeKind::Inside);
        actions.extend((typing.text != before).then(|| Edit::SetString {
            key: key.clone(),
            locale: locale.clone(),
            text: typing.text.clone(),
        }));
        let (Some(end), Some(row)) = (end, keys.iter().position(|own| *own == key)) else { return };
        actions.extend((end == End::Escape).then_some(Action::AbandonGesture));
        let place = row * locales.len() + column;
        let next = match end {
            End::Enter => Some(place + locales.len()),
            End::Tab => Some(place + 1),
            End::BackTab => place.checked_sub(1),
            End::Escape | End::Elsewhere => None,
        };
        self.editing = None;
        if let Some((key, next)) = next.and_then(|next| Some((keys.get(next / locales.len())?, next))) {
            self.edit(document, key, next % locales.len());
        }
    }

    pub fn draw(&mut self, draw: &mut Draw<'_>) {
        self.stages.iter_mut().enumerate().for_each(|(column, stage)| stage.draw(Slot::Cell(column), draw));
        self.editing.iter_mut().for_each(|editing| editing.typing.draw(draw));
    }
}
