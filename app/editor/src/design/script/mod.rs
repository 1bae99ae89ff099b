//! The panel in which the project's scripts are written.

mod highlight;

use egui::{
    Align, Align2, Event, FontId, Key, Layout, Rect, TextBuffer, TextEdit, Ui, pos2,
    text::{CCursor, CCursorRange},
    vec2,
};
use quoin_edit::{Document, Edit, scripts};
use quoin_formats::{Bytes, FileError, internal::is_script};

use crate::{
    action::Actions,
    memo::Memo,
    theme::{self, Palette},
    widgets::{self, ListRow, Side, icon},
};

/// The width of the column of line numbers.
const GUTTER: f32 = 44.0;

#[derive(Default)]
pub struct ScriptPanel {
    pub is_open: bool,
    path: String,
    /// Where the caret goes in the next frame.
    wanted_line: Option<usize>,
    mistake: Memo<(String, Bytes), Option<FileError>>,
}

/// The line that a message about a script names.
pub fn line_of(message: &str) -> Option<usize> {
    message
        .split("line ")
        .skip(1)
        .find_map(|rest| rest.split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok())
}

fn editor_id(path: &str) -> egui::Id {
    egui::Id::unique("script").with(path)
}

impl ScriptPanel {
    pub fn open(&mut self, path: String, line: Option<usize>) {
        (self.is_open, self.path, self.wanted_line) = (true, path, line);
    }

    /// It opens on the selection's script, if that has one.
    pub fn toggle(&mut self, document: &Document) {
        self.is_open ^= true;
        if let Some(path) = document.selected().and_then(|element| element.script.as_ref()) {
            self.path.clone_from(path);
        }
    }

    /// `failures` are those of the scripts that are playing.
    pub fn show(&mut self, ui: &mut Ui, document: &Document, failures: &[FileError], actions: &mut Actions) {
        if !self.is_open {
            return;
        }
        let project = document.project();
        let paths: Vec<_> = project.assets.keys().filter(|path| is_script(path)).collect();
        let path = paths.iter().find(|path| ***path == self.path).or(paths.first()).copied();
        widgets::dock(ui, Side::Bottom, "script", 280.0, 120.0..=640.0, |ui| {
            self.heading(ui, document, &paths, path, actions);
            widgets::rule(ui);
            let Some(path) = path else {
                let help = "Most screens need none: actions and bindings do the usual things.";
                return widgets::empty_state(ui, "No script yet", help, |_| {});
            };
            let check = || quoin_script::internal::check_syntax(path, &project.assets[path]).err();
            let mistake = self.mistake.get((path.clone(), project.assets[path].clone()), check).clone();
            let errors: Vec<_> = mistake
                .iter()
                .chain(failures.iter().filter(|error| error.file == *path && mistake.is_none()))
                .collect();
            if let Some(error) = errors.last() {
                widgets::panel(
                    ui,
                    egui::Panel::bottom("script error").exact_size(theme::ROW).resizable(false),
                    |ui| {
                        let words = [error.place.as_str(), &error.cause].join(": ");
                        let row = ListRow {
                            icon_color: Some(Palette::of(ui).error),
                            ..ListRow::new(words.trim_start_matches(": "))
                        };
                        if row.icon(icon::WARNING).show(ui).on_hover_text(&words).clicked() {
                            self.wanted_line = line_of(&error.place);
                        }
                    },
                );
            }
            if let Ok(code) = scripts::code(project, path) {
                actions.extend(
                    self.editor(ui, path, code, &errors)
                        .map(|code| Edit::SetScript { path: path.clone(), code }),
                );
            }
        });
    }

    fn heading(
        &mut self,
        ui: &mut Ui,
        document: &Document,
        paths: &[&String],
        path: Option<&String>,
        actions: &mut Actions,
    ) {
        let size = vec2(ui.available_width(), theme::BAR - theme::TIGHT);
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = theme::TIGHT;
            ui.add_space(theme::GAP);
            if path.is_some() {
                let choices: Vec<_> = paths.iter().map(|path| (*path, path.as_str())).collect();
                let chosen = ui.allocate_ui(vec2(220.0, theme::ROW), |ui| {
                    widgets::dropdown(ui, path.as_ref(), &choices)
                });
                chosen.inner.into_iter().for_each(|path| self.path.clone_from(path));
            }
            // A script runs only on an element, so a new one goes to the selection or the root.
            let owner =
                document.selected().or(document.outline().root()).filter(|owner| owner.script.is_none());
            let tip = owner.map_or("Create a script file".into(), |owner| {
                format!("Create a script, and attach it to {}", owner.name())
            });
            if widgets::labelled_button(ui, icon::PLUS, "New script", false).on_hover_text(tip).clicked() {
                let name = document
                    .selected()
                    .map_or(document.tree().map_or("script", |tree| tree.name()), |element| element.name());
                self.open(scripts::free_path(document.project(), name), Some(4));
                let create = Edit::SetScript { path: self.path.clone(), code: scripts::FIRST_CODE.into() };
                let attach = owner.map(|owner| {
                    document.target(std::slice::from_ref(&owner.id)).set("script", self.path.as_str())
                });
                actions.push(attach.into_iter().fold(create, Edit::and).named("New script"));
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.add_space(theme::GAP);
                self.is_open = !widgets::icon_button(ui, icon::CROSS, "Close the script", false).clicked();
            });
        });
    }

    /// Returns the code if it was changed.
    fn editor(&mut self, ui: &mut Ui, path: &str, mut code: String, errors: &[&FileError]) -> Option<String> {
        let (palette, font, id, room) =
            (Palette::of(ui), FontId::monospace(12.5), editor_id(path), ui.available_rect_before_wrap());
        let wanted_line = self.wanted_line.take_if(|_| self.path == path);
        if let Some(line) = wanted_line {
            let before = code
                .split_inclusive('\n')
                .take(line.saturating_sub(1))
                .map(|line| line.chars().count())
                .sum::<usize>();
            let mut state = TextEdit::load_state(ui, id).unwrap_or_default();
            state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(before))));
            state.store(ui, id);
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        if ui.memory(|memory| memory.has_focus(id)) {
            indent(ui, id, &code);
        }
        ui.painter().rect_filled(room, 0, palette.canvas);
        let mut layouter = |ui: &Ui, code: &dyn TextBuffer, _| {
            ui.painter().layout_job(highlight::job(code.as_str(), &font, palette))
        };
        let is_changed = egui::ScrollArea::both().id_salt(path).auto_shrink(false).show(ui, |ui| {
            let frame =
                egui::Frame::NONE.inner_margin(egui::Margin { left: GUTTER as i8, ..egui::Margin::same(6) });
            let edit =
                TextEdit::multiline(&mut code).id(id).code_editor().frame(frame).layouter(&mut layouter);
            let output = edit.min_size(room.size()).desired_width(room.width()).show(ui);
            ui.ctx().accesskit_node_builder(id, |node| node.set_label("Code"));
            let count = output.galley.rows.len();
            for (number, row) in (1..).zip(&output.galley.rows) {
                let text = row.rect().translate(output.galley_pos.to_vec2());
                let line = Rect::from_x_y_ranges(ui.clip_rect().x_range(), text.y_range());
                if wanted_line == Some(number) {
                    ui.scroll_to_rect(line, Some(Align::Center));
                }
                if !ui.is_rect_visible(line) {
                    continue;
                }
                let error = errors
                    .iter()
                    .find(|error| line_of(&error.place).is_some_and(|line| line.min(count) == number));
                let (place, ink) = (
                    pos2(output.galley_pos.x - 10.0, line.center().y),
                    error.map_or(palette.weak, |_| palette.error),
                );
                ui.painter().text(place, Align2::RIGHT_CENTER, number, font.clone(), ink);
                if let Some(error) = error {
                    ui.painter().rect_filled(line, 0, palette.error.gamma_multiply(0.14));
                    widgets::text_in(
                        ui.painter(),
                        line.with_min_x(text.right() + 24.0),
                        &error.cause,
                        theme::small(),
                        palette.error,
                    );
                }
            }
            output.response.changed()
        });
        is_changed.inner.then_some(code)
    }
}

/// Has Enter keep the indent, and Tab type two spaces.
fn indent(ui: &Ui, id: egui::Id, code: &str) {
    let Some(caret) = TextEdit::load_state(ui, id).and_then(|state| state.cursor.char_range()) else {
        return;
    };
    let before = &code[..code.byte_index_from_char_index(caret.sorted_cursors()[0].index).into()];
    let mut line = before.rsplit('\n').next().unwrap_or_default().to_owned();
    ui.input_mut(|input| {
        for event in &mut input.events {
            match event {
                Event::Text(typed) => line.push_str(typed),
                Event::Key { key: Key::Enter, pressed: true, modifiers, .. } if modifiers.is_none() => {
                    line = highlight::indent_after(&line);
                    *event = Event::Paste(format!("\n{line}"));
                }
                Event::Key { key: Key::Tab, pressed: true, modifiers, .. } if modifiers.is_none() => {
                    *event = Event::Text("  ".into())
                }
                _ => {}
            }
        }
    });
}
