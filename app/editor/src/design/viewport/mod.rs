//! The live view of the open screen. Our engine draws the screen, and egui only the handles over it.

mod arrows;
mod backdrop;
mod drag;
mod handles;
mod in_place;
mod landing;
mod local;
mod overlay;
mod pen;
mod pick;
mod points;
mod rulers;
mod snap;
mod space;
mod text_bar;
mod toolbar;
mod tools;

use egui::{
    CursorIcon, DragAndDrop, Key, PointerButton, Pos2, Rect, Response, Sense, Ui, Vec2, emath::GuiRounding,
    vec2,
};
use quoin_edit::{Document, geometry};
use quoin_ui::{
    ElementId,
    internal::{Camera, FocusGraph, focus_graph, set_camera},
};

use self::{
    backdrop::Backdrop,
    drag::{Drag, Scene},
    handles::{Frame, Handle},
    in_place::InPlace,
    landing::{Landing, Landings},
    pen::Pen,
    points::Points,
};
pub use self::{
    landing::{is_frame, is_scroll_area},
    overlay::safe_area,
    rulers::round_step,
    space::Space,
    toolbar::display_name,
};
use super::{
    catalog::Piece,
    play::{Play, Testing},
    tree,
};
use crate::{
    action::{Action, Actions},
    command::Command,
    memo::Memo,
    notice::Notice,
    preferences::View,
    stage::{Draw, Slot},
    theme::Palette,
    tool::Tool,
    widgets::{self, PanZoom},
};

#[derive(Default)]
pub struct Viewport {
    camera: PanZoom,
    tool: Tool,
    /// The screen as it runs in a game, while Play is on.
    pub play: Option<Play>,
    pub testing: Testing,
    drag: Option<Drag>,
    in_place: Option<InPlace>,
    pen: Pen,
    points: Option<Points>,
    /// The frames that an asset may land in, by the revision and the camera.
    landings: Option<((u64, Space), Landings)>,
    /// What a click would select or grab, and where an asset would land.
    hovered: Option<String>,
    handle: Option<Handle>,
    landing: Option<Landing>,
    space: Space,
    /// The screen that the camera was last fitted to.
    framed: Option<(quoin_edit::TreeName, [u32; 2])>,
    pub backdrop: Backdrop,
    /// The last revision outside a drag.
    settled: u64,
    left_to_the_game: Memo<u64, Vec<ElementId>>,
    /// By the revision and the first of the selection, which may have opened a dialog.
    focus_graph: Memo<(u64, Option<String>), FocusGraph>,
}

impl Viewport {
    pub fn is_selecting(&self) -> bool {
        self.tool == Tool::Select && self.play.is_none()
    }

    #[cfg(any(test, feature = "benchmark"))]
    pub fn space(&self) -> Space {
        self.space
    }

    pub fn edit_text(&mut self, document: &Document, id: &str, actions: &mut Actions) {
        self.in_place = InPlace::new(document, id).unwrap_or_else(|reason| {
            actions.push(Notice::failure(reason));
            None
        });
    }

    pub fn run(&mut self, command: Command, document: &Document) {
        match command {
            Command::Use(tool) => (self.tool, self.play, self.points) = (tool, None, None),
            Command::Deselect => (self.tool, self.play) = (Tool::Select, None),
            Command::Play => {
                (self.tool, self.in_place, self.play) =
                    (Tool::Select, None, self.play.is_none().then(|| Play::new(document)))
            }
            Command::Record | Command::Expect => {
                if self.play.is_none() {
                    self.run(Command::Play, document);
                }
                self.testing.record(document).is_pointing ^= command == Command::Expect;
            }
            Command::ZoomToSelection => {
                let bounds = self.space.around(document, document.selection());
                bounds
                    .into_iter()
                    .for_each(|bounds| self.camera.frame(bounds.expand(16.0) * units(document)));
            }
            zoom => self.camera.run(zoom),
        }
    }

    /// A screen is seen whole when it opens, and a component close up.
    fn frame(&mut self, document: &Document) {
        let shown = document.tree().map(|tree| (tree.clone(), document.display().size));
        if std::mem::replace(&mut self.framed, shown) != self.framed {
            self.camera.run(Command::ZoomToFit);
            self.pen = Pen::default();
            if let Some(root) = document
                .outline()
                .root()
                .filter(|_| document.is_component())
                .and_then(|root| document.placed(&root.id))
            {
                let rect = space::rect_of(root.rect).expand(48.0) * units(document);
                self.camera.frame(rect.union(Rect::from_center_size(rect.center(), vec2(420.0, 240.0))));
            }
        }
    }

    /// Takes the room that the panels left, and turns input over it into actions.
    pub fn interact(&mut self, ui: &mut Ui, document: &mut Document, view: View, actions: &mut Actions) {
        let whole = ui.available_rect_before_wrap().round_to_pixels(ui.pixels_per_point());
        let rulers = ui.interact(whole, egui::Id::unique("rulers"), Sense::DRAG);
        let rect =
            Rect { min: whole.min + Vec2::splat(if view.rulers { rulers::WIDTH } else { 0.0 }), ..whole }
                .round_to_pixels(ui.pixels_per_point());
        let response = ui.interact(rect, egui::Id::unique("viewport"), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Viewport"));
        self.camera.set_view(rect);
        self.frame(document);
        // In Play, the wheel and the space bar are the screen's.
        let is_panning = self.play.is_none()
            && self.camera.interact(ui, &response, screen_size(document))
            && self.drag.is_none();
        self.camera.settle(ui, screen_size(document));
        if self.tool == Tool::Hand && response.hovered() && !is_panning {
            ui.set_cursor_icon(if response.dragged() { CursorIcon::Grabbing } else { CursorIcon::Grab });
            self.camera.pan(response.drag_delta());
        }
        if let Some(pointer) =
            ui.pointer_latest_pos().filter(|_| self.drag.as_ref().is_some_and(|drag| drag.has_moved()))
        {
            // Past an edge, the screen comes to the pointer.
            self.camera
                .pan((whole.clamp(pointer) - pointer).clamp(Vec2::splat(-40.0), Vec2::splat(40.0)) / 4.0);
        }
        let (scale, origin) =
            (ui.pixels_per_point(), self.camera.to_window(Pos2::ZERO).round_to_pixels(ui.pixels_per_point()));
        self.space = Space { stage: rect, scale, origin, zoom: self.camera.zoom() * units(document) };
        let camera = Camera {
            target: self.space.pixel(rect.max).map(|side| side.round().max(1.0) as u32),
            offset: self.space.pixel(origin).map(f32::round),
            zoom: self.camera.zoom() * scale,
        };
        set_camera(&mut document.engine, Some(camera));
        document.update_engine();

        (self.hovered, self.handle, self.landing) = (None, None, None);
        if let Some(play) = &mut self.play {
            return play.run(ui, &response, camera, document, &mut self.testing);
        }
        response.context_menu(|ui| tree::context_menu(ui, document, actions));
        if !ui.egui_wants_keyboard_input()
            && !egui::Popup::is_any_open(ui)
            && self.drag.is_none()
            && ui.memory(|memory| memory.top_modal_layer().is_none())
        {
            actions.extend(
                arrow_step(ui)
                    .map(|by| self.nudged_point(document, by).unwrap_or_else(|| nudged(document, by))),
            );
        }
        self.points.take_if(|points| points.path(document, self.space).is_none());
        if self.tool == Tool::Pen && !is_panning && self.pen.interact(ui, &response, self.space) {
            self.put_pen_down(document, actions);
            return;
        }
        let mut scene = Scene { document, actions, space: self.space, view };
        let pointer = [&response, &rulers]
            .into_iter()
            .find_map(|area| area.hover_pos().or(area.interact_pointer_pos()));
        if let Some(piece) = DragAndDrop::payload::<Piece>(ui) {
            self.receive(ui, &piece, &mut scene);
        } else if let Some(pointer) =
            pointer.filter(|_| self.drag.is_none() && !is_panning && self.tool != Tool::Hand)
        {
            self.point(ui, &response, pointer, &mut scene);
        }
        if self.drag.take_if(|drag| !drag.advance(ui, &mut scene)).is_some() && self.tool.draws_a_box() {
            self.tool = Tool::Select;
        }
    }

    /// An asset is being dragged, perhaps over the stage.
    fn receive(&mut self, ui: &Ui, piece: &Piece, Scene { document, actions, space, .. }: &mut Scene<'_>) {
        let Some(pointer) = ui.pointer_latest_pos().filter(|pointer| space.stage.contains(*pointer)) else {
            return;
        };
        let now = (document.revision(), *space);
        self.landings.take_if(|(then, _)| *then != now);
        let (_, landings) =
            self.landings.get_or_insert_with(|| (now, Landings::new(document, *space, |_, _| true)));
        self.landing = landings.at(space.to_root(pointer), document, *space);
        if ui.input(|input| input.pointer.any_released()) {
            actions.extend(self.drop_at(document, piece, pointer));
        }
    }

    /// Adds a piece to the frame under a point of the window, if that is on the stage.
    pub fn drop_at(&self, document: &Document, piece: &Piece, pointer: Pos2) -> Option<Action> {
        let place = self.space.stage.contains(pointer).then(|| self.space.to_root(pointer))?;
        let Landing { slot, .. } =
            Landings::new(document, self.space, |_, _| true).at(place, document, self.space)?;
        let at = pick::in_parent(document, &slot.parent, Rect::from_pos(place.round()), self.space)?;
        Some(piece.add_at(document, slot, at.min))
    }

    /// Hovering, clicks, and the start of a drag.
    fn point(&mut self, ui: &Ui, response: &Response, pointer: Pos2, scene: &mut Scene<'_>) {
        let (press, modifiers) = ui.input(|input| {
            (
                pressed_at(input).filter(|at| response.rect.expand(rulers::WIDTH).contains(*at)),
                input.modifiers,
            )
        });
        let (pointer, space) = (press.unwrap_or(pointer), scene.space);
        let guide = rulers::guide_at(pointer, space, scene.document).filter(|_| scene.view.rulers);
        let frame = Frame::of(scene.document, space).filter(|_| space.stage.contains(pointer));
        let is_on_stage = space.stage.contains(pointer);
        if is_on_stage
            && (self.point_at_shape(ui, pointer, press, scene)
                || self.point_at_gradient(ui, pointer, press, scene))
        {
            return;
        }
        if is_on_stage && self.tool == Tool::Pen {
            ui.set_cursor_icon(CursorIcon::Crosshair);
        } else if is_on_stage && self.tool.draws_a_box() {
            ui.set_cursor_icon(CursorIcon::Crosshair);
            self.drag =
                press.and_then(|at| Some(Drag::new(drag::Draw::new(self.tool, at, scene)?, at, scene)));
        } else if let Some((frame, (handle, cursor))) =
            frame.as_ref().and_then(|frame| Some((frame, frame.handle_at(pointer)?)))
        {
            ui.set_cursor_icon(cursor);
            (self.handle, self.drag) = (
                Some(handle),
                press.and_then(|at| Drag::of_handle(frame, handle, self.tool == Tool::Scale, at, scene)),
            );
        } else if let Some((axis, index)) = guide {
            ui.set_cursor_icon([CursorIcon::ResizeHorizontal, CursorIcon::ResizeVertical][axis]);
            self.drag = press.map(|at| Drag::new(drag::Guide::new(axis, index, scene), at, scene));
        } else {
            self.hovered = pick::target(scene.document, space.pixel(pointer), modifiers.command);
            if response.secondary_clicked()
                && !self.hovered.as_ref().is_some_and(|id| scene.document.selection().contains(id))
            {
                scene.actions.push(Action::Select(self.hovered.clone().into_iter().collect()));
            }
            let root = scene.document.outline().root().map(|root| root.id.clone()).unwrap_or_default();
            self.drag = press.map(|at| match self.hovered.clone() {
                Some(id) => Drag::new(drag::Move::new(id, modifiers.shift, scene), at, scene),
                None => Drag::new(drag::Marquee::new(&root, modifiers.shift, scene), at, scene),
            });
        }
    }

    pub fn paint(
        &mut self,
        ui: &mut Ui,
        document: &mut Document,
        view: View,
        shows_rebuilt: bool,
        actions: &mut Actions,
    ) {
        document.update_engine();
        let (space, palette, painter) = (self.space, Palette::of(ui), ui.painter_at(self.space.stage));
        ui.painter().rect_filled(ui.available_rect_before_wrap(), 0, palette.canvas);
        if document.tree().is_none() {
            return no_screen(ui, document, actions);
        }
        let screen = Rect::from_min_size(space.origin, screen_size(document) * self.camera.zoom());
        widgets::checkerboard(&painter, screen.intersect(painter.clip_rect()), 8.0);
        self.backdrop.place(screen, space.stage);
        widgets::picture(&painter, Slot::Viewport.texture(), space.stage);
        painter.rect_stroke(screen, 0, (1.0, palette.line), egui::StrokeKind::Outside);
        overlay::screen_label(
            &painter,
            screen.min,
            document,
            self.play.as_ref().map(|play| play.engine.screen().unwrap_or_default()),
        );
        if widgets::eyedropper::is_on(ui) {
            // It must pick the screen's colours, and not those of an outline.
            return;
        }
        if view.rulers {
            rulers::paint(
                ui.painter(),
                space,
                space.around(document, document.selection()).filter(|_| self.play.is_none()),
            );
        }
        if let Some(Play { engine, .. }) = &self.play {
            return overlay::placeholder_outlines(&painter, space, engine);
        }
        // Scrubbing a number makes a revision in every frame, and none of them changes a kind.
        self.settled = if ui.input(|input| input.pointer.is_decidedly_dragging() && input.pointer.any_down())
        {
            self.settled
        } else {
            document.revision()
        };
        let left = self.left_to_the_game.get(self.settled, || overlay::left_to_the_game(&document.engine));
        overlay::placeholders(&painter, space, &document.engine, left);
        view.safe_area.then(|| safe_area(&painter, screen, &document.display()));
        view.pixel_grid.then(|| rulers::pixel_grid(&painter, screen, self.camera.zoom()));
        view.rulers.then(|| rulers::guides(&painter, space, document));
        shows_rebuilt.then(|| overlay::rebuilt(&painter, space, document));
        if view.focus_arrows {
            let graph =
                self.focus_graph.get((document.revision(), document.selection().first().cloned()), || {
                    focus_graph(&mut document.engine)
                });
            arrows::paint(&painter, space, document, graph);
        }
        overlay::selection(&painter, space, document, self.hovered.as_deref());
        self.in_place.take_if(|editing| editing.show(ui, document, space, actions).is_none());
        self.landing.iter().for_each(|landing| landing.paint(&painter, space));
        let is_moving = self.drag.as_ref().is_some_and(|drag| drag.has_moved() && drag.handle.is_none());
        overlay::mode(&painter, space, document);
        if self.paint_tool(ui, &painter, document) {
            return;
        }
        if let Some(distances) = self.measure(ui, document) {
            overlay::marks(&painter, space, &distances);
        } else if let Some(frame) =
            Frame::of(document, space).filter(|_| self.in_place.is_none() && !is_moving)
        {
            frame.paint(
                &painter,
                document,
                space,
                ui.pointer_latest_pos(),
                self.drag.as_ref().map_or(self.handle, |drag| drag.handle),
            );
        }
        self.drag.iter().for_each(|drag| drag.paint(&painter, space));
    }

    /// While Alt is held: from the selection to what is under the pointer, or else to its parent.
    fn measure(&self, ui: &Ui, document: &Document) -> Option<Vec<snap::Mark>> {
        let first = document.selection().first().filter(|_| {
            ui.input(|input| input.modifiers.alt) && self.drag.is_none() && self.handle.is_none()
        })?;
        let other = self
            .hovered
            .as_ref()
            .filter(|id| !document.selection().contains(id))
            .or(document.outline().parent(first).map(|parent| &parent.id));
        let [own, other] =
            [self.space.around(document, document.selection())?, self.space.around(document, other)?];
        ui.rect_contains_pointer(self.space.stage).then(|| snap::distances(own, other))
    }

    pub fn draw_typing(&mut self, draw: &mut Draw<'_>) {
        self.in_place.iter_mut().for_each(|editing| editing.typing.draw(draw));
    }
}

/// Says why there is nothing to draw.
fn no_screen(ui: &mut Ui, document: &Document, actions: &mut Actions) {
    if let Some(error) = document.broken().iter().find(|error| error.file.starts_with("screens/")) {
        return widgets::empty_state(ui, "A screen cannot be read", &error.to_string(), |ui| {
            ui.weak("Nothing in it is lost. It opens as soon as the cause is mended and saved.");
        });
    }
    widgets::empty_state(ui, "No screen yet", "A screen is a menu, a HUD or a dialog.", |ui| {
        if widgets::primary_button(ui, "Add a screen").clicked() {
            actions.push(quoin_edit::Edit::AddScreen { copy_of: None });
        }
    });
}

fn screen_size(document: &Document) -> Vec2 {
    document.display().size.map(|side| side as f32).into()
}

/// Pixels of the display for each unit of the root's space.
fn units(document: &Document) -> f32 {
    screen_size(document).y / document.screen_rect().size[1].max(1.0)
}

/// Where the primary button went down, if it did in this frame. The pointer may have moved on since.
fn pressed_at(input: &egui::InputState) -> Option<Pos2> {
    input.events.iter().find_map(|event| match event {
        egui::Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. } => Some(*pos),
        _ => None,
    })
}

/// The arrow keys move things by a pixel, or by ten with Shift.
fn arrow_step(ui: &Ui) -> Option<Vec2> {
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
    ui.input(|input| input.events.iter().filter_map(step).reduce(|sum, step| sum + step))
}

fn nudged(document: &Document, by: Vec2) -> quoin_edit::Edit {
    let is_mirrored = document.selection().first().is_some_and(|id| space::lies_mirrored(document, id));
    let by = vec2(if is_mirrored { -by.x } else { by.x }, by.y);
    let ids = document.outline().outermost(document.selection());
    let rects = ids.into_iter().map(|id| {
        let rect = geometry::moved(document.rect(&id), by.into());
        (id, rect)
    });
    geometry::dragged_to(document, rects)
}
