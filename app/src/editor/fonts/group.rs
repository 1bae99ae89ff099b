//! One group: its families in fallback order, each with its styles.

use egui::{Align, Layout, Panel, Sense, Ui, vec2};
use quoin_text::{FaceInfo, FontFile};

use crate::editor::{
    action::Actions,
    command::Command,
    document::Document,
    edit::fonts,
    files::count,
    theme::{self, Palette},
    widgets::{self, Specimens, icon},
};

const STYLE_ROW: f32 = 40.0;
const NAME_WIDTH: f32 = 170.0;
const SAMPLE: &str = "Hazy fjords vex a quick nymph 0123";

type Style<'a> = (&'a FontFile, &'a FaceInfo);

pub struct View<'a> {
    pub name: &'a str,
    pub document: &'a Document,
    pub sample: &'a mut String,
    pub specimens: &'a mut Specimens,
}

impl View<'_> {
    pub fn show(&mut self, ui: &mut Ui, actions: &mut Actions) {
        widgets::panel(
            ui,
            Panel::top("group").exact_size(theme::BAR - theme::TIGHT).resizable(false),
            |ui| {
                widgets::heading(ui, self.name, |ui| {
                    ui.spacing_mut().item_spacing.x = theme::GAP;
                    import_button(ui, actions);
                    let width = (ui.available_width() - 120.0).clamp(80.0, 280.0);
                    ui.allocate_ui(vec2(width, theme::ROW), |ui| {
                        widgets::live_text(ui, self.sample, "Type your own sample", None)
                    });
                });
            },
        );
        ui.painter().rect_filled(ui.available_rect_before_wrap(), 0, Palette::of(ui).canvas);
        let document = self.document;
        let styles: Vec<_> = document
            .engine
            .font_groups()
            .get(self.name)
            .into_iter()
            .flat_map(|group| group.styles())
            .collect();
        let sources =
            document.project().manifest.fonts.get(self.name).into_iter().flat_map(|group| &group.files);
        let unread: Vec<_> = sources
            .map(|source| source.file())
            .filter(|path| !styles.iter().any(|(file, _)| file.name() == *path))
            .collect();
        if styles.is_empty() && unread.is_empty() {
            let help =
                "Drop font files on this window, import them, or add an installed family from the right.";
            return widgets::empty_state(ui, "This group has no fonts", help, |ui| {
                import_button(ui, actions)
            });
        }
        let families: Vec<_> =
            styles.chunk_by(|a, b| quoin_text::same_name(&a.1.family, &b.1.family)).collect();
        egui::ScrollArea::vertical().id_salt(self.name).auto_shrink(false).show(ui, |ui| {
            egui::Frame::NONE.inner_margin(theme::MARGIN + theme::GAP).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = theme::MARGIN;
                unread.into_iter().for_each(|path| card(ui, |ui| self.unread(ui, path, actions)));
                (0..families.len())
                    .for_each(|index| card(ui, |ui| self.family(ui, &families, index, actions)));
            });
        });
    }

    fn unread(&self, ui: &mut Ui, path: &str, actions: &mut Actions) {
        widgets::heading(ui, path, |ui| {
            if widgets::icon_button(ui, icon::MINUS, "Remove from the group", false).clicked() {
                actions.push(fonts::remove_file(self.name.to_owned(), path.to_owned()));
            }
        });
        let problems = self.document.engine.problems();
        let problem = problems.iter().map(ToString::to_string).find(|problem| problem.contains(path));
        widgets::inset(ui, |ui| {
            ui.colored_label(Palette::of(ui).error, problem.unwrap_or("It could not be read.".into()))
        });
        ui.add_space(theme::MARGIN);
    }

    fn family(&mut self, ui: &mut Ui, families: &[&[Style<'_>]], index: usize, actions: &mut Actions) {
        let mut styles = families[index].to_vec();
        let mut order: Vec<_> = families.iter().map(|styles| styles[0].1.family.clone()).collect();
        let before = order.clone();
        widgets::heading(ui, &styles[0].1.family, |ui| {
            let mut button = |icon, tooltip, is_enabled| {
                ui.add_enabled_ui(is_enabled, |ui| widgets::icon_button(ui, icon, tooltip, false))
                    .inner
                    .clicked()
            };
            if button(icon::MINUS, "Remove from the group", true) {
                order.remove(index);
            }
            if button(icon::LOWER, "Try later", index + 1 < families.len()) {
                order.swap(index, index + 1);
            }
            if button(icon::RAISE, "Try earlier", index > 0) {
                order.swap(index, index - 1);
            }
            ui.add_space(theme::GAP);
            let role = if index == 0 { "Tried first".into() } else { format!("Fallback {index}") };
            ui.weak(format!("{role}  ·  {}", count(styles.len(), "style")));
        });
        if order != before {
            actions.push(fonts::arrange(self.name.to_owned(), order));
        }
        styles.sort_by_key(|(_, info)| super::style_order(info));
        styles.into_iter().for_each(|style| self.style(ui, style));
    }

    fn style(&mut self, ui: &mut Ui, (file, info): Style<'_>) {
        widgets::rule(ui);
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), STYLE_ROW), Sense::hover());
        if !ui.is_rect_visible(rect) {
            return;
        }
        let (palette, rect) = (Palette::of(ui), rect.shrink2(vec2(theme::MARGIN, 0.0)));
        let (name, sample) = rect.split_left_right_at_x(rect.left() + NAME_WIDTH);
        widgets::text_in(ui.painter(), name, &info.style, theme::body(), palette.text);
        match file.open(info) {
            Ok(face) => self.specimens.paint(
                ui,
                sample,
                &face,
                if self.sample.is_empty() { SAMPLE } else { self.sample },
                22.0,
            ),
            Err(error) => {
                _ = widgets::text_in(ui.painter(), sample, &error.cause, theme::body(), palette.error)
            }
        }
        response.on_hover_text_at_pointer(format!(
            "{}\nWeight {}, width {}%",
            file.name(),
            info.weight,
            info.width
        ));
    }
}

fn import_button(ui: &mut Ui, actions: &mut Actions) {
    if ui.button(Command::ImportFonts.label()).on_hover_text(Command::ImportFonts.tooltip(ui)).clicked() {
        actions.push(Command::ImportFonts);
    }
}

fn card(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let palette = Palette::of(ui);
    egui::Frame::NONE.fill(palette.panel).stroke((1.0, palette.line)).corner_radius(8).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.with_layout(Layout::top_down(Align::Min), contents);
    });
}
