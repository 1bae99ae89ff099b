//! The nine-slice editor: guides to drag over an image, beside that image stretched.

use egui::{CursorIcon, Rect, Sense, Ui, UiBuilder, Vec2, vec2};
use quoin_edit::{Document, Edit};
use quoin_formats::{Element, FileError, Fit, Part, Project, Sides, make};
use serde_json::json;

use super::{
    action::{Action, Actions},
    design::catalog::{self, Piece},
    stage::{Slot, Stage},
    theme::{self, Palette},
    widgets::{self, Face, Number},
};
use crate::action::{Sliced, Slicing};

const PANE: Vec2 = vec2(380.0, 320.0);
const NAMES: [&str; 4] = ["Top", "Right", "Bottom", "Left"];

pub struct Slices {
    image: String,
    size: Vec2,
    slice: Sides,
    fit: Fit,
    /// The size of the stretched preview.
    stretched: Vec2,
    subject: Sliced,
    pub stage: Stage,
}

/// How an image is sliced where it is so.
pub fn in_use(project: &Project, image: &str) -> Option<(Sides, Fit)> {
    let inline = project
        .elements()
        .filter(|element| element.image.as_deref() == Some(image))
        .map(|element| (element.slice, element.fit));
    let parts = project.styles.values().flat_map(|style| style.sections.values().flatten());
    let styled = parts.filter_map(|part| {
        if let Part::Image(part) = part {
            (part.file == image).then_some((part.slice, part.fit))
        } else {
            None
        }
    });
    inline.chain(styled).find(|(slice, _)| *slice != Sides::default())
}

/// Asks for the editor, for every use of an image.
pub fn of_image(project: &Project, image: &str) -> Action {
    let (slice, fit) = in_use(project, image).unwrap_or_default();
    Action::EditSlices(Slicing { image: image.to_owned(), slice, fit, subject: Sliced::Everywhere })
}

impl Slices {
    pub fn new(
        document: &Document,
        Slicing { image, slice, fit, subject }: Slicing,
    ) -> Result<Self, FileError> {
        let first = quoin_edit::images::shown(document.project(), &image)?.frames.swap_remove(0);
        let size = Vec2::from(first.cut.whole.map(|side| side as f32));
        let slice = if slice == Sides::default() { first.slice } else { slice };
        Ok(Self {
            image,
            size,
            slice: if slice == Sides::default() {
                Sides::all((size.min_elem() / 3.0).floor())
            } else {
                slice
            },
            fit: if fit.repeats().contains(&true) { fit } else { Fit::Stretch },
            stretched: PANE * vec2(0.84, 0.6),
            subject,
            stage: Stage::default(),
        })
    }

    fn apply(&self, document: &Document, actions: &mut Actions) {
        let values = [("slice", json!(self.slice)), ("fit", json!(self.fit))];
        let edit = match &self.subject {
            Sliced::Elements(target) => target.clone().set_many(values),
            Sliced::Part(state, part) => {
                let [slice, fit] = values.map(|(field, value)| state.set_field(part, field, value));
                slice.and(fit)
            }
            Sliced::Everywhere => {
                if !quoin_formats::internal::image_files(document.project()).contains(&*self.image) {
                    actions.push(catalog::add(document, &Piece::Image(self.image.clone())));
                }
                Edit::SetSlices { image: self.image.clone(), slice: self.slice, fit: self.fit }
            }
        };
        actions.push(edit.named("Change nine-slice"));
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, context: &egui::Context, document: &Document, actions: &mut Actions) -> bool {
        let was_typing = context.egui_wants_keyboard_input();
        let shown = widgets::modal(context, "slices").show(context, |ui| {
            ui.set_width(2.0 * PANE.x + theme::MARGIN);
            ui.spacing_mut().item_spacing.y = theme::GAP;
            ui.heading(format!("Nine-slice {}", self.image.trim_start_matches("images/")));
            ui.weak("Drag the guides, with Alt in pairs. The corners keep their size. Drag the preview to stretch it.");
            let both = ui.allocate_space(vec2(ui.available_width(), PANE.y)).1;
            let [left, right] = [both.min, both.max - PANE].map(|corner| Rect::from_min_size(corner, PANE));
            [left, right].into_iter().for_each(|pane| widgets::checkerboard(ui.painter(), pane, 8.0));
            let zoom = ((PANE - Vec2::splat(40.0)) / self.size).min_elem();
            let source = Rect::from_center_size(left.center(), self.size * if zoom > 1.0 { zoom.floor() } else { zoom });
            self.pictures(ui, document, source, right);
            (0..4).for_each(|side| self.guide(ui, left, source, side));
            self.numbers(ui);
            widgets::dialog_buttons(ui, &["Apply", "Cancel"])
                .filter(|_| !was_typing || !ui.input(|input| input.key_pressed(egui::Key::Enter)))
        });
        if shown.inner == Some(0) {
            self.apply(document, actions);
        }
        let stays = shown.inner.is_none() && !shown.should_close();
        (!stays).then(|| context.request_repaint());
        stays
    }

    fn pictures(&mut self, ui: &mut Ui, document: &Document, source: Rect, pane: Rect) {
        let grip = ui
            .interact(pane, ui.scope_id().with("preview"), Sense::DRAG)
            .on_hover_cursor(CursorIcon::ResizeNwSe);
        grip.interact_pointer_pos().into_iter().for_each(|pointer| {
            self.stretched = ((pane.clamp(pointer) - pane.center()).abs() * 2.0).round().max(Vec2::splat(8.0))
        });
        let (image, preview) = (
            make!(Element { image: Some(self.image.clone()), ..Element::default() }),
            Rect::from_center_size(pane.center(), self.stretched),
        );
        // Corners that are larger than the preview are shown reduced.
        let [top, right, bottom, left] = self.slice.0;
        let scale = (PANE * 0.5 / vec2(left + right, top + bottom).max(Vec2::splat(1.0))).min_elem().min(1.0);
        let mut sliced = make!(Element { slice: self.slice, fit: self.fit, ..image.clone() });
        sliced.transform.scale = Some([scale; 2]);
        self.stage.put(ui, "source".into(), source, image);
        self.stage.put(
            ui,
            "stretched".into(),
            Rect::from_center_size(preview.center(), preview.size() / scale),
            sliced,
        );
        self.stage.finish(ui, document, Slot::Dialog);
        ui.painter().rect(
            Rect::from_center_size(preview.max, vec2(8.0, 8.0)),
            1,
            egui::Color32::WHITE,
            (1.0, Palette::of(ui).accent),
            egui::StrokeKind::Inside,
        );
    }

    fn set(&mut self, side: usize, value: f32, in_pairs: bool) {
        let (opposite, length) = ((side + 2) % 4, self.size[1 - side % 2]);
        self.slice.0[side] = value.round().clamp(
            0.0,
            (if in_pairs { (length / 2.0).floor() } else { length - self.slice.0[opposite] }).max(0.0),
        );
        in_pairs.then(|| self.slice.0[opposite] = self.slice.0[side]);
    }

    fn guide(&mut self, ui: &Ui, pane: Rect, source: Rect, side: usize) {
        let (axis, zoom) = (1 - side % 2, source.width() / self.size.x);
        let (edge, inward) =
            if side == 0 || side == 3 { (source.min[axis], zoom) } else { (source.max[axis], -zoom) };
        let mut line = pane;
        (line.min[axis], line.max[axis]) =
            (edge + inward * self.slice.0[side], edge + inward * self.slice.0[side]);
        let response = ui.interact(line.expand(5.0), ui.scope_id().with(("guide", side)), Sense::DRAG);
        response.widget_info(|| {
            egui::WidgetInfo::slider(true, self.slice.0[side].into(), format!("{} guide", NAMES[side]))
        });
        let response =
            response.on_hover_cursor([CursorIcon::ResizeHorizontal, CursorIcon::ResizeVertical][axis]);
        ui.painter().line_segment(
            [line.min, line.max],
            (if response.hovered() || response.dragged() { 2.5 } else { 1.0 }, Palette::of(ui).guide),
        );
        if let Some(pointer) = response.interact_pointer_pos() {
            self.set(side, (pointer[axis] - edge) / inward, ui.input(|input| input.modifiers.alt));
            ui.request_repaint();
        }
    }

    fn numbers(&mut self, ui: &mut Ui) {
        let row = ui.allocate_space(vec2(ui.available_width(), theme::ROW)).1;
        let (mut sides, mut fit) = widgets::split(&mut ui.new_child(UiBuilder::new().max_rect(row)), PANE.x);
        let mut sides = widgets::split(&mut sides, theme::TIGHT).0;
        for (side, mut cell) in widgets::columns(&mut sides, 4).into_iter().enumerate() {
            Number::size(NAMES[side])
                .show(&mut cell, Some(self.slice.0[side]))
                .into_iter()
                .for_each(|value| self.set(side, value, false));
        }
        let fits =
            [(Fit::Stretch, Face::Text("Stretch the middle")), (Fit::Tile, Face::Text("Repeat the middle"))];
        self.fit = widgets::segments(&mut fit, Some(&self.fit), &fits).unwrap_or(self.fit);
    }
}
