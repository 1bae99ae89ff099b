//! Looking around a picture: the wheel, Space or the middle button pans, and Ctrl with the wheel zooms.

use egui::{
    ColorImage, CursorIcon, Key, Painter, PointerButton, Pos2, Rect, Response, TextureHandle, TextureOptions,
    Ui, Vec2, emath::GuiRounding, vec2,
};
use quoin_formats::{Channels, Picture};

use crate::editor::{command::Command, theme::Palette};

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
        if let Some(pointer) = view.hover_pos() {
            let (scroll, factor) = ui.input(|input| (input.smooth_scroll_delta(), input.zoom_delta()));
            self.pan(scroll);
            if factor != 1.0 {
                self.zoom_about(pointer, self.zoom * factor);
            }
        }
        if self.is_fitted {
            self.frame(Rect::from_min_size(Pos2::ZERO, picture));
            self.is_fitted = true;
        }
        self.offset = self.offset.round_to_pixels(ui.pixels_per_point());
        is_panning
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
        let chosen = ui.allocate_ui(vec2(72.0, crate::editor::theme::ROW), |ui| {
            picker.show(ui, None, choices, |_, _, _| {})
        });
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

/// The pattern that stands for transparency, in squares of this side.
pub fn checkerboard(painter: &Painter, rect: Rect, side: f32) {
    let (context, [dark, light]) = (painter.ctx(), Palette::of(painter.ctx()).checks);
    let id = egui::Id::unique("checkerboard").with(dark);
    let texture = context.data(|data| data.get_temp::<egui::TextureHandle>(id)).unwrap_or_else(|| {
        let image = egui::ColorImage::new([2, 2], vec![dark, light, light, dark]);
        let texture = context.load_texture("checkerboard", image, egui::TextureOptions::NEAREST_REPEAT);
        context.data_mut(|data| data.insert_temp(id, texture.clone()));
        texture
    });
    let repeats = Rect::from_min_size(Pos2::ZERO, rect.size() / (2.0 * side));
    painter.image(texture.id(), rect, repeats, egui::Color32::WHITE);
}

/// A page larger than the adapter takes is shown reduced.
pub fn page_image(context: &egui::Context, picture: &Picture) -> ColorImage {
    let size = picture.size().map(|side| side as usize);
    if size[0].max(size[1]) > context.input(|input| input.max_texture_side) {
        return page_image(context, &picture.halved());
    }
    match picture.channels() {
        Channels::One => ColorImage::from_gray(size, picture.pixels()),
        Channels::Four => ColorImage::from_rgba_premultiplied(size, picture.pixels()),
    }
}

/// One that shows its texels when magnified.
pub fn page_texture(context: &egui::Context, image: ColorImage) -> TextureHandle {
    let options = TextureOptions { magnification: egui::TextureFilter::Nearest, ..TextureOptions::LINEAR };
    context.load_texture("page", image, options)
}
