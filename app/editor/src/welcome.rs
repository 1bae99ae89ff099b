//! The start screen: templates, recent projects and the importers.

use std::path::PathBuf;

use egui::{Context, Rect, Sense, StrokeKind, Ui, emath::GuiRounding, vec2};
use quoin_formats::Display;
use quoin_import::{IMPORTERS, Template};

use crate::{
    action::{Action, Actions, Request},
    command::Command,
    stage::{Draw, Extras, Slot},
    theme::{self, Palette},
    thumbnail::Thumbnail,
    widgets::{self, ListRow, icon},
};

const PICTURE: egui::Vec2 = vec2(256.0, 144.0);
const MOST_RECENT: usize = 5;

pub struct Welcome {
    thumbnails: [Thumbnail; Template::ALL.len()],
}

impl Welcome {
    pub fn new() -> Self {
        let thumbnail = |template: Template| {
            let (project, mut thumbnail) = (template.project(), Thumbnail::default());
            let data = project.preview_data(None).unwrap_or_default();
            thumbnail.open(project, data, template.cover_screen());
            thumbnail
        };
        Self { thumbnails: Template::ALL.map(thumbnail) }
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, context: &Context, recent: &[PathBuf], actions: &mut Actions) -> bool {
        let shown = widgets::modal(context, "welcome").show(context, |ui| {
            let count = Template::ALL.len() as f32;
            ui.set_width(count * PICTURE.x + (count - 1.0) * theme::MARGIN);
            ui.spacing_mut().item_spacing = vec2(theme::MARGIN, theme::GAP);
            ui.horizontal(|ui| {
                ui.heading("Start from a template");
                ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                    if widgets::icon_button(ui, icon::CROSS, "Close", false).clicked() {
                        ui.close();
                    }
                });
            });
            let template = ui.horizontal(|ui| self.templates(ui)).inner;
            ui.spacing_mut().item_spacing.y = 0.0;
            let (project, other) =
                ui.columns_const(|[left, right]| (recent_projects(left, recent), other_ways(right)));
            template.or(project).or(other)
        });
        let stays = !shown.should_close() && shown.inner.is_none();
        actions.extend(shown.inner);
        if !stays {
            context.request_repaint();
        }
        stays
    }

    fn templates(&mut self, ui: &mut Ui) -> Option<Action> {
        let (palette, mut chosen) = (Palette::of(ui), None);
        for (index, (template, thumbnail)) in Template::ALL.into_iter().zip(&mut self.thumbnails).enumerate()
        {
            let (card, response) = ui.allocate_exact_size(PICTURE + vec2(0.0, 62.0), Sense::click());
            response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, template.title()));
            let picture = Rect::from_min_size(card.min, PICTURE).round_to_pixels(ui.pixels_per_point());
            let display = Display::of(thumbnail.engine.project().manifest.reference_size);
            thumbnail.paint(ui, Slot::Template(index), picture, &display);
            let edge = if response.hovered() || response.has_focus() {
                (2.0, palette.accent)
            } else {
                (1.0, palette.line)
            };
            ui.painter().rect_stroke(picture, 0, edge, StrokeKind::Outside);
            let title = Rect::from_min_size(
                picture.left_bottom() + vec2(0.0, theme::TIGHT),
                vec2(PICTURE.x, theme::ROW),
            );
            widgets::text_in(ui.painter(), title, template.title(), theme::strong(13.0), palette.text);
            let about = ui.painter().layout(template.about().into(), theme::small(), palette.weak, PICTURE.x);
            ui.painter().galley(title.left_bottom(), about, palette.weak);
            chosen = chosen.or(response.clicked().then(|| Request::OpenTemplate(template).into()));
        }
        chosen
    }

    pub fn draw(&mut self, draw: &mut Draw<'_>) {
        for (index, thumbnail) in self.thumbnails.iter_mut().enumerate() {
            thumbnail.draw(Slot::Template(index), Extras::default(), draw);
        }
    }
}

fn recent_projects(ui: &mut Ui, recent: &[PathBuf]) -> Option<Action> {
    widgets::subheading(ui, "Recent projects");
    if recent.is_empty() {
        widgets::note(ui, "Projects that you save or open will be here.");
    }
    let mut is_clicked = |folder: &&PathBuf| {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        ListRow::new(&name).icon(icon::FOLDER).show(ui).on_hover_text(folder.display().to_string()).clicked()
    };
    recent
        .iter()
        .take(MOST_RECENT)
        .filter(|folder| is_clicked(folder))
        .last()
        .map(|folder| Request::OpenRecent(folder.clone()).into())
}

fn other_ways(ui: &mut Ui) -> Option<Action> {
    widgets::subheading(ui, "Open or import");
    let commands = [Command::New, Command::Open].into_iter().chain((0..IMPORTERS.len()).map(Command::Import));
    let is_clicked = |command: &Command| {
        let icon = match command {
            Command::New => icon::PLUS,
            Command::Open => icon::FOLDER,
            _ => icon::SAVE,
        };
        ListRow { detail: &command.shortcut_text(ui), ..ListRow::new(command.label()).icon(icon) }
            .show(ui)
            .clicked()
    };
    commands.filter(is_clicked).last().map(Action::from)
}
