//! The colours that every picker offers: the project's, and those that were picked last.

use std::sync::Arc;

use egui::{Context, Id, Sense, StrokeKind, Ui, vec2};
use quoin_formats::Color;

use super::{checkerboard, paint};
use crate::theme::{self, Palette};

const SIDE: f32 = 16.0;
const IN_A_ROW: usize = 11;
const MOST_ROWS: usize = 3;

/// A colour, and the token that has it, if it is one.
#[derive(Clone, Debug, PartialEq)]
pub struct Swatch {
    pub color: Color,
    pub token: Option<String>,
}

impl Swatch {
    /// As files and markup spell it: `$accent`, or else `#rrggbb`.
    pub fn spelled(&self) -> String {
        self.token.as_ref().map_or_else(|| self.color.to_string(), |token| format!("${token}"))
    }
}

impl From<Color> for Swatch {
    fn from(color: Color) -> Self {
        Self { color, token: None }
    }
}

#[derive(Clone, Default)]
struct Offered {
    project: Arc<[Swatch]>,
    recent: Arc<[Swatch]>,
    /// What the open picker has come to. It counts as recent once that closes.
    picked: Option<Color>,
}

fn with_offered<T>(context: &Context, change: impl FnOnce(&mut Offered) -> T) -> T {
    context.data_mut(|data| change(data.get_temp_mut_or_default(Id::unique("swatches"))))
}

/// Keeps the pickers and the list of recent colours up with each other. `project` is asked only while a popup is open.
pub fn offer(context: &Context, recent: &mut Vec<Color>, project: impl FnOnce() -> Arc<[Swatch]>) {
    if egui::Popup::is_any_open(context) {
        let (project, recent) = (project(), recent.iter().copied().map(Swatch::from).collect());
        with_offered(context, |offered| (offered.project, offered.recent) = (project, recent));
    } else if let Some(color) = with_offered(context, |offered| offered.picked.take()) {
        recent.retain(|other| *other != color);
        recent.insert(0, color);
        recent.truncate(IN_A_ROW);
    }
}

pub(super) fn note_picked(context: &Context, color: Color) {
    with_offered(context, |offered| offered.picked = Some(color));
}

pub(super) fn show(ui: &mut Ui) -> Option<Swatch> {
    let Offered { project, recent, .. } = with_offered(ui, |offered| offered.clone());
    let (tokens, used): (Vec<_>, Vec<_>) = project.iter().cloned().partition(|swatch| swatch.token.is_some());
    let mut chosen = None;
    ui.spacing_mut().item_spacing = vec2(theme::TIGHT, theme::TIGHT);
    ui.spacing_mut().interact_size.y = SIDE;
    for (title, swatches) in [("Tokens", &tokens[..]), ("In this project", &used), ("Recent", &recent)] {
        if !swatches.is_empty() {
            ui.label(egui::RichText::new(title).font(theme::small()).weak());
        }
        for row in swatches.chunks(IN_A_ROW).take(MOST_ROWS) {
            ui.horizontal(|ui| {
                chosen =
                    row.iter().filter(|swatch| button(ui, title, swatch)).last().cloned().or(chosen.take())
            });
        }
    }
    chosen
}

fn button(ui: &mut Ui, title: &str, swatch: &Swatch) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(SIDE, SIDE), Sense::CLICK);
    let palette = Palette::of(ui);
    let edge = if response.hovered() { palette.text } else { palette.weak.gamma_multiply(0.4) };
    checkerboard(ui.painter(), rect.shrink(1.0), 4.0);
    ui.painter().rect(rect, 3, paint(swatch.color), (1.0, edge), StrokeKind::Inside);
    let name = swatch.token.clone().unwrap_or_else(|| swatch.color.to_string().to_uppercase());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, format!("{title}: {name}")));
    response.on_hover_text(name).clicked()
}
