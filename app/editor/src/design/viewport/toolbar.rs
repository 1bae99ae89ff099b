//! The bar over the viewport: the tools, and what the screen is seen with.

use egui::{Align, Layout, Panel, Popup, Ui, vec2};
use quoin_edit::{Document, data_sets};
use quoin_formats::{Display, Project};
use quoin_ui::internal::PSEUDO_LOCALES;

use super::Viewport;
use crate::{
    action::{Action, Actions},
    command::Command,
    design::catalog,
    theme,
    tool::Tool,
    widgets::{self, Picker, icon},
};

impl Viewport {
    /// `other_camera` is that of what takes the viewport's place.
    pub fn show_toolbar(
        &mut self,
        ui: &mut Ui,
        document: &Document,
        other_camera: Option<&mut widgets::PanZoom>,
        actions: &mut Actions,
    ) {
        widgets::panel(
            ui,
            Panel::top("tools").exact_size(theme::BAR - theme::TIGHT).resizable(false),
            |ui| {
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.spacing_mut().item_spacing.x = 0.0;
                    ui.add_space(theme::GAP);
                    for tool in Tool::ALL {
                        let (command, is_on) = (Command::Use(tool), self.tool == tool && self.play.is_none());
                        actions.extend(
                            widgets::icon_button(ui, tool.icon(), &command.tooltip(ui), is_on)
                                .clicked()
                                .then_some(command),
                        );
                    }
                    Popup::menu(&widgets::icon_button(ui, icon::WIDGET, "Add a widget", false))
                        .show(|ui| catalog::menu(ui, document, actions));
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        ui.spacing_mut().item_spacing.x = theme::TIGHT;
                        ui.add_space(theme::GAP);
                        let play = widgets::icon_button(
                            ui,
                            icon::PLAY,
                            &Command::Play.tooltip(ui),
                            self.play.is_some(),
                        );
                        actions.extend(play.clicked().then_some(Command::Play));
                        other_camera.unwrap_or(&mut self.camera).menu(ui);
                        previews(ui, document, actions);
                    });
                });
            },
        );
    }
}

pub fn display_name(Display { size: [width, height], margin, .. }: &Display) -> String {
    format!(
        "{width} × {height}{}",
        if *margin > 0.0 { format!(", {margin}% safe margin") } else { String::new() }
    )
}

fn pick<T: Clone + PartialEq>(
    ui: &mut Ui,
    name: &str,
    width: f32,
    current: T,
    choices: Vec<(T, String)>,
) -> Option<T> {
    let shown = choices
        .iter()
        .find(|(choice, _)| *choice == current)
        .map_or("", |(_, label)| label.split(',').next().unwrap_or_default());
    let picker = Picker { shown, name, ..Picker::default() };
    let show = |ui: &mut Ui| picker.show(ui, Some(&current), || choices.clone(), |_, _, _| {});
    let width = width.min(ui.available_width() - theme::TIGHT);
    let shown = (choices.len() > 1 && width > 44.0)
        .then(|| ui.allocate_ui(vec2(width, theme::ROW), |ui| ui.push_id(name, show).inner))?;
    shown.response.on_hover_text(format!("{name}. Choosing one changes no file."));
    shown.inner
}

fn previews(ui: &mut Ui, document: &Document, actions: &mut Actions) {
    let (project, engine) = (document.project(), &document.engine);
    // In a narrow window each gives up the same share of its width.
    let wanted = 52.0 + 104.0 + 104.0 + if project.manifest.themes.is_empty() { 0.0 } else { 92.0 };
    let share = ((ui.available_width() - 4.0 * theme::TIGHT) / wanted).clamp(0.76, 1.0);
    let named = |name: &String| (Some(name.clone()), name.clone());
    let pseudo = PSEUDO_LOCALES.into_iter().zip(["accented and longer", "right to left"]);
    let locales = project
        .manifest
        .locales
        .iter()
        .map(|name| (name.clone(), name.clone()))
        .chain(pseudo.map(|(name, purpose)| (name.into(), format!("{name}, {purpose}"))));
    actions.extend(
        pick(ui, "Locale", (52.0 * share).max(48.0), engine.locale().to_owned(), locales.collect())
            .map(Action::ShowLocale),
    );

    let reference = Display::of(project.manifest.reference_size);
    let others = project.manifest.displays().into_iter().filter(|display| *display != reference);
    let displays = [reference.clone()]
        .into_iter()
        .chain(others)
        .map(|display| (display.clone(), display_name(&display)));
    let display = pick(ui, "Display", 104.0 * share, document.display(), displays.collect());
    actions.extend(
        display.map(|display| Action::ShowDisplay(Some(display).filter(|display| *display != reference))),
    );

    let usual = [(None, "Sample data".into()), (Some(Project::DEFAULT_DATA.into()), "Start values".into())];
    let others = project.data.keys().filter(|name| !data_sets::is_built_in(name)).map(named);
    let sets = usual.into_iter().chain(others).collect();
    actions.extend(
        pick(ui, "Sample data", 104.0 * share, document.data_set().map(str::to_owned), sets)
            .map(Action::ShowData),
    );
    let themes =
        [(None, "No theme".into())].into_iter().chain(project.manifest.themes.keys().map(named)).collect();
    actions.extend(
        pick(ui, "Theme", 92.0 * share, engine.theme().map(str::to_owned), themes).map(Action::ShowTheme),
    );
}
