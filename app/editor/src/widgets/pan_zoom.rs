//! Looking around a picture: the wheel, Space or the middle button pans, and Ctrl with the wheel zooms.

use egui::{CursorIcon, Key, PointerButton, Pos2, Rect, Response, Ui, Vec2, emath::GuiRounding, vec2};

use crate::{command::Command, theme};

const ZOOMS: std::ops::RangeInclusive<f32> = 0.02..=64.0;
const FIT_MARGIN: f32 = 28.0;

pub struct PanZoom {
    /// The part of the window that shows the picture.
    view: Rect,
    /// From the view's corner to the picture's.
    offset: Vec2,
    /// Points for each unit of the picture.
    zoom: f32,
    /// Until it is moved, it fits the picture to the view.
    is_fitted: bool,
}

impl Default for PanZoom {
    fn default() -> Self {
        Self { view: Rect::ZERO, offset: Vec2::ZERO, zoom: 1.0, is_fitted: true }
    }
}

impl PanZoom {
    pub fn zoom(&self) -> f32 {
        self.zoom
    }

    pub fn to_window(&self, point: Pos2) -> Pos2 {
        self.view.min + self.offset + point.to_vec2() * self.zoom
    }

    pub fn to_picture(&self, point: Pos2) -> Pos2 {
        ((point - self.view.min - self.offset) / self.zoom).to_pos2()
    }

    /// Follows this frame's input over a view of a picture, and returns whether the pointer is panning.
    pub fn interact(&mut self, ui: &Ui, view: &Response, picture: Vec2) -> bool {
        self.view = view.rect;
        let holds_space = !ui.egui_wants_keyboard_input() && ui.input(|input| input.key_down(Key::Space));
        let is_panning = holds_space || view.dragged_by(PointerButton::Middle);
        if is_panning && (view.hovered() || view.dragged()) {
            ui.set_cursor_icon(if view.dragged() { CursorIcon::Grabbing } else { CursorIcon::Grab });
            self.pan(view.drag_delta());
        }
        if let Some(pointer) = ui.pointer_hover_pos().filter(|_| view.contains_pointer()) {
            let (scroll, factor) = ui.input(|input| (input.smooth_scroll_delta(), input.zoom_delta()));
            self.pan(scroll);
            if factor != 1.0 {
                self.zoom_about(pointer, self.zoom * factor);
            }
        }
        self.settle(ui, picture);
        is_panning
    }

    /// What is in the middle of the view stays there as panels come and go.
    pub fn set_view(&mut self, view: Rect) {
        self.offset += (view.size() - self.view.size()) / 2.0;
        self.view = view;
    }

    /// Keeps a fitted picture fitted.
    pub fn settle(&mut self, ui: &Ui, picture: Vec2) {
        if self.is_fitted {
            self.frame(Rect::from_min_size(Pos2::ZERO, picture));
            self.is_fitted = true;
        }
        self.offset = self.offset.round_to_pixels(ui.pixels_per_point());
    }

    /// Fills the view with a part of the picture.
    pub fn frame(&mut self, part: Rect) {
        let room = (self.view.size() - Vec2::splat(2.0 * FIT_MARGIN)).max(Vec2::splat(1.0));
        self.zoom = (room / part.size().max(Vec2::splat(1.0))).min_elem().clamp(*ZOOMS.start(), *ZOOMS.end());
        self.offset = self.view.size() / 2.0 - part.center().to_vec2() * self.zoom;
        self.is_fitted = false;
    }

    /// Carries out a zoom command, and ignores any other.
    pub fn run(&mut self, command: Command) {
        let level = self.zoom.log2();
        match command {
            Command::ZoomIn => self.zoom_about(self.view.center(), (level + 1.01).floor().exp2()),
            Command::ZoomOut => self.zoom_about(self.view.center(), (level - 1.01).ceil().exp2()),
            Command::ActualSize => self.zoom_about(self.view.center(), 1.0),
            Command::ZoomToFit => self.is_fitted = true,
            _ => {}
        }
    }

    /// The zoom in percent, which opens a list of zooms.
    pub fn menu(&mut self, ui: &mut Ui) {
        let commands = [Command::ZoomIn, Command::ZoomOut, Command::ActualSize, Command::ZoomToFit];
        let choices = || commands.map(|command| (command, command.label().to_owned())).into();
        let picker = super::Picker { shown: &format!("{:.0}%", 100.0 * self.zoom), ..Default::default() };
        let chosen =
            ui.allocate_ui(vec2(66.0, theme::ROW), |ui| picker.show(ui, None, choices, |_, _, _| {}));
        chosen.inner.into_iter().for_each(|command| self.run(command));
    }

    pub fn pan(&mut self, by: Vec2) {
        self.offset += by;
        self.is_fitted &= by == Vec2::ZERO;
    }

    fn zoom_about(&mut self, point: Pos2, zoom: f32) {
        let fixed = self.to_picture(point);
        self.zoom = zoom.clamp(*ZOOMS.start(), *ZOOMS.end());
        self.offset = point - self.view.min - fixed.to_vec2() * self.zoom;
        self.is_fitted = false;
    }
}
