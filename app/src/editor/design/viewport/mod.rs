//! The live view of the open screen. Our engine draws the screen, and egui only the handles over it.

mod drag;
mod overlay;
mod pick;
mod resize;
mod space;

use egui::{Align, Key, Layout, Panel, PointerButton, Pos2, Response, Sense, Ui, vec2};
use quoin_ui::{Camera, Event, Input};

use self::{drag::Drag, space::Space};
use super::{Tool, tree};
use crate::editor::{
    action::{Action, Actions},
    command::Command,
    document::Document,
    edit::{self, geometry},
    notice::Notice,
    theme::{self, Palette},
    widgets::{self, PanZoom, Picker, icon},
};

#[derive(Default)]
pub struct Viewport {
    camera: PanZoom,
    tool: Tool,
    /// Whether the pointer goes to the screen's own buttons, as in a game.
    is_playing: bool,
    drag: Option<Drag>,
    /// What a click would select.
    hovered: Option<String>,
    space: Space,
}

impl Viewport {
    pub fn is_selecting(&self) -> bool {
        self.tool == Tool::Select && !self.is_playing
    }

    pub fn run(&mut self, command: Command, document: &Document) {
        match command {
            Command::Use(tool) => (self.tool, self.is_playing) = (tool, false),
            Command::Deselect => (self.tool, self.is_playing) = (Tool::Select, false),
            Command::Play => (self.tool, self.is_playing) = (Tool::Select, !self.is_playing),
            Command::ZoomToSelection => {
                let corners = document.selection().iter().filter_map(|id| document.placed(id));
                let corners = corners.flat_map(|placed| self.space.corners(&placed));
                let points: Vec<_> = corners.map(|corner| self.camera.to_picture(corner)).collect();
                self.camera.frame(egui::Rect::from_points(&points).expand(16.0));
            }
            zoom => self.camera.run(zoom),
        }
    }

    pub fn show_toolbar(&mut self, ui: &mut Ui, document: &Document, actions: &mut Actions) {
        widgets::panel(
            ui,
            Panel::top("tools").exact_size(theme::BAR - theme::TIGHT).resizable(false),
            |ui| {
                let mut button = |ui: &mut Ui, command: Command, icon, is_on| {
                    if widgets::icon_button(ui, icon, &command.tooltip(ui), is_on).clicked() {
                        actions.push(command);
                    }
                };
                let locale = ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.spacing_mut().item_spacing.x = theme::TIGHT;
                    ui.add_space(theme::GAP);
                    for tool in Tool::ALL {
                        button(ui, Command::Use(tool), tool.icon(), self.tool == tool && !self.is_playing);
                    }
                    let right = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        ui.add_space(theme::GAP);
                        button(ui, Command::Play, icon::PLAY, self.is_playing);
                        self.camera.menu(ui);
                        ui.allocate_ui(vec2(72.0, theme::ROW), |ui| locale_picker(ui, document)).inner
                    });
                    right.inner
                });
                locale.inner.into_iter().for_each(|locale| actions.push(Action::ShowLocale(locale)));
            },
        );
    }

    /// Takes the room that the panels left, and turns input over it into actions.
    pub fn interact(&mut self, ui: &mut Ui, document: &mut Document, actions: &mut Actions) {
        let rect =
            egui::emath::GuiRounding::round_to_pixels(ui.available_rect_before_wrap(), ui.pixels_per_point());
        let response = ui.interact(rect, egui::Id::unique("viewport"), Sense::CLICK | Sense::DRAG);
        let is_panning = self.camera.interact(ui, &response, screen_size(document)) && self.drag.is_none();
        self.space = Space { stage: rect, scale: ui.pixels_per_point() };
        document.engine.set_camera(Some(Camera {
            target: self.space.pixel(rect.max).map(|side| side.round().max(1.0) as u32),
            offset: self.space.pixel(self.camera.to_window(Pos2::ZERO)).map(f32::round),
            zoom: self.camera.zoom() * self.space.scale,
        }));
        document.update_engine();

        self.hovered = None;
        let pointer = response.hover_pos().or(response.interact_pointer_pos()).filter(|_| !is_panning);
        if self.is_playing {
            return self.play(ui, pointer, document);
        }
        document.engine.input(Input::PointerLeft);
        response.context_menu(|ui| tree::context_menu(ui, document, actions));
        if !ui.egui_wants_keyboard_input() && !egui::Popup::is_any_open(ui) && self.drag.is_none() {
            nudge(ui, document, actions);
        }
        if let Some(pointer) = pointer.filter(|_| self.drag.is_none()) {
            self.point(ui, &response, pointer, document, actions);
        }
        if let Some(drag) = &mut self.drag
            && !drag.advance(ui, self.space, document, actions)
        {
            (self.drag, self.tool) = (None, Tool::Select);
        }
    }

    /// Hovering, clicks, and the start of a drag.
    fn point(
        &mut self,
        ui: &Ui,
        response: &Response,
        pointer: Pos2,
        document: &Document,
        actions: &mut Actions,
    ) {
        let (press, modifiers) =
            ui.input(|input| (pressed_at(input).filter(|at| response.rect.contains(*at)), input.modifiers));
        let pointer = press.unwrap_or(pointer);
        if self.tool != Tool::Select {
            ui.set_cursor_icon(egui::CursorIcon::Crosshair);
            self.drag = press.and_then(|press| Drag::draw(self.tool, press, self.space, document));
            return;
        }
        if let Some((id, handle)) = resize::handle_at(pointer, self.space, document) {
            ui.set_cursor_icon(handle.cursor);
            self.drag = press.and_then(|press| Drag::resize(id, handle, press, self.space, document));
            return;
        }
        self.hovered = pick::target(document, self.space.pixel(pointer), modifiers.command);
        let selection = document.selection();
        if response.secondary_clicked() && !self.hovered.as_ref().is_some_and(|id| selection.contains(id)) {
            actions.push(Action::Select(self.hovered.clone().into_iter().collect()));
        }
        self.drag =
            press.map(|press| Drag::press(self.hovered.clone(), press, modifiers.shift, document, actions));
    }

    fn play(&self, ui: &Ui, pointer: Option<Pos2>, document: &mut Document) {
        let engine = &mut document.engine;
        engine.input(
            pointer.map_or(Input::PointerLeft, |pointer| Input::PointerMoved(self.space.pixel(pointer))),
        );
        let (pressed, released) =
            ui.input(|input| (input.pointer.primary_pressed(), input.pointer.primary_released()));
        for (input, happened) in [(Input::PointerDown, pressed), (Input::PointerUp, released)] {
            _ = happened && engine.input(input);
        }
    }

    pub fn paint(
        &mut self,
        ui: &mut Ui,
        document: &mut Document,
        stage: egui::TextureId,
        shows_rebuilt: bool,
        actions: &mut Actions,
    ) {
        for event in document.update_engine() {
            if let Event::Clicked { name, .. } = event {
                actions.push(Notice::done(format!("Clicked {name}")));
            }
        }
        let rect = self.space.stage;
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 0, Palette::of(ui).canvas);
        if document.screen().is_none() {
            return widgets::empty_state(
                ui,
                "No screen yet",
                "A screen is a menu, a HUD or a dialog.",
                |ui| {
                    if widgets::primary_button(ui, "Add a screen").clicked() {
                        actions.push(edit::screens::add(None));
                    }
                },
            );
        }
        let [min, max] =
            [Pos2::ZERO, screen_size(document).to_pos2()].map(|corner| self.camera.to_window(corner));
        widgets::checkerboard(&painter, egui::Rect { min, max }.intersect(rect), 8.0);
        widgets::picture(&painter, stage, rect);
        painter.rect_stroke(
            egui::Rect { min, max },
            0,
            (1.0, Palette::of(ui).line),
            egui::StrokeKind::Outside,
        );
        overlay::screen_label(&painter, min, document, self.is_playing);
        overlay::placeholders(&painter, self.space, document);
        if shows_rebuilt {
            overlay::rebuilt(&painter, self.space, document);
        }
        if !self.is_playing {
            overlay::selection(&painter, self.space, document, self.hovered.as_deref());
            self.drag.iter().for_each(|drag| drag.paint(&painter));
        }
    }
}

fn screen_size(document: &Document) -> egui::Vec2 {
    document.project().manifest.reference_size.map(|side| side as f32).into()
}

/// Where the primary button went down, if it did in this frame. The pointer may have moved on since.
fn pressed_at(input: &egui::InputState) -> Option<Pos2> {
    input.events.iter().find_map(|event| match event {
        egui::Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. } => Some(*pos),
        _ => None,
    })
}

fn locale_picker(ui: &mut Ui, document: &Document) -> Option<String> {
    let current = document.engine.locale().to_owned();
    let locales = || {
        document.project().manifest.locales.iter().map(|locale| (locale.clone(), locale.clone())).collect()
    };
    Picker { shown: &current, ..Picker::default() }.show(ui, Some(&current), locales, |_, _, _| {})
}

/// The arrow keys move the selection by a pixel, or by ten with Shift.
fn nudge(ui: &Ui, document: &Document, actions: &mut Actions) {
    let step = |event: &egui::Event| {
        let egui::Event::Key { key, pressed: true, modifiers, .. } = event else { return None };
        let direction = match key {
            Key::ArrowLeft => egui::Vec2::LEFT,
            Key::ArrowRight => egui::Vec2::RIGHT,
            Key::ArrowUp => egui::Vec2::UP,
            Key::ArrowDown => egui::Vec2::DOWN,
            _ => return None,
        };
        Some(direction * if modifiers.shift { 10.0 } else { 1.0 })
    };
    if let Some(by) = ui.input(|input| input.events.iter().filter_map(step).reduce(|sum, step| sum + step)) {
        actions.push(geometry::reshape("Move", document.selection(), move |rect| space::moved(rect, by)));
    }
}
