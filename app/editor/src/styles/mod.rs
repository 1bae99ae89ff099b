//! The Styles workspace: styles at the left, every state side by side, and one state's layers and parts at the right.

mod layers;
mod parts;
mod samples;
mod settings;

use egui::{Rect, Ui, vec2};
use quoin_edit::{
    Document, Edit, NameKind,
    styles::{self, NORMAL, PartId, StyleState},
};
use quoin_formats::{
    Style,
    internal::{find_style, kit, whole_style},
};

pub use self::samples::{from_element, ground, is_automatic, state_card, state_meaning};
use super::{
    action::{Action, Actions},
    memo::Memo,
    stage::{Slot, Stage},
    theme::{self, Palette},
    widgets::{self, Entry, ListRow, Renaming, Side, icon},
};

/// The kit's styles that only others extend.
const BASES: [&str; 3] = ["@control", "@ring", "@field"];
const CARD: egui::Vec2 = vec2(230.0, 170.0);

#[derive(Default)]
pub struct StylesWorkspace {
    pub focus: Option<StyleState>,
    part: Option<PartId>,
    /// The style with all that it inherits, and an element that shows it.
    whole: Memo<(u64, String), Result<(Style, quoin_formats::Element), quoin_formats::internal::StyleError>>,
    renaming: Renaming,
    pub stage: Stage,
}

/// One state of one style, as the right panel edits it.
struct Sheet<'a> {
    document: &'a Document,
    focus: &'a StyleState,
    own: &'a Style,
    whole: &'a Style,
    actions: &'a mut Actions,
}

impl StylesWorkspace {
    pub fn show(&mut self, ui: &mut Ui, document: &Document, actions: &mut Actions) {
        let project = document.project();
        let first = || StyleState {
            style: project.styles.keys().next().map_or("@button", String::as_str).into(),
            state: NORMAL.into(),
        };
        let focus = self
            .focus
            .clone()
            .filter(|focus| find_style(project, &focus.style).is_ok())
            .unwrap_or_else(first);
        widgets::dock(ui, Side::Left, "styles", 220.0, 180.0..=400.0, |ui| {
            self.list(ui, document, &focus, actions)
        });
        let make = || {
            Ok((
                whole_style(project, &focus.style, document.engine.theme())?,
                samples::sample(project, &focus.style),
            ))
        };
        let found = self.whole.get((document.revision(), focus.style.clone()), make).clone();
        let (whole, sample) = found.clone().unwrap_or_default();
        widgets::dock(ui, Side::Right, "style", 304.0, 288.0..=480.0, |ui| {
            let Ok(own) = find_style(project, &focus.style) else { return };
            banner(ui, document, &focus, actions);
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                focus.style.starts_with('@').then(|| ui.disable());
                let mut sheet = Sheet { document, focus: &focus, own, whole: &whole, actions };
                widgets::rows(ui, "layers", |ui| sheet.layers(ui, &mut self.part));
                widgets::rows(ui, "part", |ui| self.part.as_ref().is_some_and(|part| sheet.part(ui, part)));
                widgets::rows(ui, "state", |ui| sheet.state(ui));
                widgets::rows(ui, "style", |ui| sheet.style(ui));
            });
        });
        ui.painter().rect_filled(ui.available_rect_before_wrap(), 0, Palette::of(ui).canvas);
        match found {
            Ok(_) => self.cards(ui, document, &focus, &whole, &sample, actions),
            Err(cause) => widgets::empty_state(ui, "This style cannot be drawn", &cause.to_string(), |_| {}),
        }
        self.stage.finish(ui, document, Slot::Panels);
    }

    fn list(&mut self, ui: &mut Ui, document: &Document, focus: &StyleState, actions: &mut Actions) {
        let (project, open) = (document.project(), |style: &str| {
            Action::ShowStyle(StyleState { style: style.into(), state: NORMAL.into() })
        });
        let add = |wanted: &str, style: Style, renaming: &mut Renaming, actions: &mut Actions| {
            let name = styles::fresh_name(project, wanted);
            renaming.start(&name);
            actions
                .extend([Edit::AddStyle { name: name.clone(), style: Box::new(style) }.into(), open(&name)]);
        };
        ui.spacing_mut().item_spacing.y = 0.0;
        widgets::heading(ui, "Styles", |ui| {
            widgets::icon_button(ui, icon::PLUS, "Add a style", false)
                .clicked()
                .then(|| add("style", styles::extending("@button"), &mut self.renaming, actions));
        });
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let built_in =
                kit::styles().keys().filter(|name| !BASES.contains(&name.as_str()) || **name == focus.style);
            for (index, name) in project.styles.keys().chain(built_in).enumerate() {
                (index == project.styles.len()).then(|| widgets::subheading(ui, "The widget kit"));
                let row =
                    ListRow { is_selected: *name == focus.style, ..ListRow::new(name).icon(icon::STYLE) };
                let (response, is_own) = (row.show(ui), index < project.styles.len());
                if let Some(new) = self.renaming.show(ui, name, &row, response.rect) {
                    actions.extend([
                        Edit::Rename { kind: NameKind::Style, old: name.clone(), new: new.clone() }.into(),
                        open(&new),
                    ]);
                }
                actions.extend(response.clicked().then(|| open(name)));
                (response.double_clicked() && is_own).then(|| self.renaming.start(name));
                response.context_menu(|ui| {
                    widgets::style_menu(ui);
                    ui.button("New style that extends this")
                        .clicked()
                        .then(|| add(name, styles::extending(name), &mut self.renaming, actions));
                    actions.extend(
                        ui.button("Find uses")
                            .clicked()
                            .then(|| Action::ShowUses(NameKind::Style, name.clone())),
                    );
                    if let Some(own) = project.styles.get(name) {
                        ui.button("Duplicate")
                            .clicked()
                            .then(|| add(name, Style::clone(own), &mut self.renaming, actions));
                        ui.button("Rename").clicked().then(|| self.renaming.start(name));
                        actions.extend(
                            ui.button("Delete")
                                .clicked()
                                .then(|| Edit::DeleteNamed { kind: NameKind::Style, name: name.clone() }),
                        );
                    }
                });
            }
        });
    }

    fn cards(
        &mut self,
        ui: &mut Ui,
        document: &Document,
        focus: &StyleState,
        whole: &Style,
        sample: &quoin_formats::Element,
        actions: &mut Actions,
    ) {
        let open = |state: &str| Action::ShowStyle(StyleState { state: state.into(), ..focus.clone() });
        widgets::panel(
            ui,
            egui::Panel::top("style bar").exact_size(theme::BAR - theme::TIGHT).resizable(false),
            |ui| {
                widgets::heading(ui, &format!("The states of {}", focus.style), |ui| {
                    let entry = |ui: &mut Ui| {
                        Entry::new("", "Add a state, such as Warning")
                            .show(ui)
                            .committed
                            .filter(|name| !name.trim().is_empty())
                    };
                    let typed = ui
                        .add_enabled_ui(!focus.style.starts_with('@'), |ui| {
                            ui.allocate_ui(vec2(180.0, theme::ROW), entry).inner
                        })
                        .inner;
                    if let Some(state) = typed.map(|name| name.trim().to_owned()) {
                        actions.extend([
                            StyleState { state: state.clone(), ..focus.clone() }
                                .changed(document.project(), |_| {})
                                .named("Add state")
                                .into(),
                            open(&state),
                        ]);
                    }
                });
            },
        );
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let (states, room) = (samples::states(whole, sample), ui.available_width() - theme::MARGIN);
            let columns = ((room / CARD.x) as usize).clamp(1, states.len());
            let step = vec2((room / columns as f32).floor(), CARD.y + theme::MARGIN);
            let corner = ui
                .allocate_space(vec2(room, step.y * states.len().div_ceil(columns) as f32 + theme::MARGIN))
                .1
                .min
                + vec2(theme::MARGIN, theme::MARGIN);
            for (index, state) in states.iter().enumerate() {
                let rect = Rect::from_min_size(
                    corner + step * vec2((index % columns) as f32, (index / columns) as f32),
                    vec2(step.x - theme::MARGIN, CARD.y),
                );
                let is_current = quoin_formats::internal::same_style_name(state, &focus.state);
                actions.extend(
                    state_card(ui, document, &mut self.stage, rect, state, sample.clone(), is_current)
                        .clicked()
                        .then(|| open(state)),
                );
            }
        });
    }
}

/// Says which state the panel changes, or why it changes none.
fn banner(ui: &mut Ui, document: &Document, focus: &StyleState, actions: &mut Actions) {
    let palette = Palette::of(ui);
    let (color, title, help) = match focus.style.strip_prefix('@') {
        Some(_) => (
            palette.weak,
            format!("{} is the kit's", focus.style),
            "Customise it to change it throughout this project.",
        ),
        None if focus.is_normal() => {
            (palette.accent, format!("Editing {}", focus.state), "Every other state builds on this one.")
        }
        None => (
            palette.warning,
            format!("Editing {}", focus.state),
            "Changes apply in this state alone. A dot marks each.",
        ),
    };
    egui::Frame::NONE.fill(color.gamma_multiply(0.2)).inner_margin(vec2(theme::MARGIN, theme::GAP)).show(
        ui,
        |ui| {
            ui.take_available_width();
            ui.label(egui::RichText::new(title).font(theme::strong(13.5)));
            ui.label(help);
            if let Some(name) =
                focus.style.strip_prefix('@').filter(|_| widgets::primary_button(ui, "Customise").clicked())
            {
                if !document.project().styles.contains_key(name) {
                    actions.push(Edit::CustomiseStyle { name: focus.style.clone() });
                }
                actions.push(Action::ShowStyle(StyleState { style: name.into(), ..focus.clone() }));
            }
        },
    );
}
