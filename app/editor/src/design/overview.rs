//! Every screen on one canvas, with arrows for what opens what.

use std::collections::{BTreeMap, HashMap};

use egui::{
    Align2, Color32, Painter, Pos2, Rect, Sense, Shape, StrokeKind, Ui, Vec2, emath::GuiRounding,
    epaint::CubicBezierShape, pos2, vec2,
};
use quoin_edit::{
    Document, TreeName,
    flow::{self, Link},
};

use crate::{
    action::{Action, Actions},
    memo::Memo,
    stage::{Draw, Extras, Slot},
    theme::{self, Palette},
    thumbnail::Thumbnail,
    widgets::{self, PanZoom},
};

/// The room between screens, in shares of their size.
const APART: Vec2 = vec2(0.24, 0.26);

/// The links, and each screen's column and row.
type Map = (Vec<Link>, BTreeMap<String, [usize; 2]>);

#[derive(Default)]
pub struct Overview {
    pub camera: PanZoom,
    map: Memo<u64, Map>,
    /// Those in view, by their place among the screens.
    thumbnails: HashMap<usize, Thumbnail>,
}

impl Overview {
    pub fn show(&mut self, ui: &mut Ui, document: &Document, actions: &mut Actions) {
        let (room, palette, display) = (ui.available_rect_before_wrap(), Palette::of(ui), document.display());
        let (links, places) = self.map.get(document.revision(), || {
            let links = flow::links(document.project());
            let places = flow::arrange(document.project(), &links);
            (links, places)
        });
        let size = Vec2::from(display.size.map(|side| side as f32));
        let corner = |place: &[usize; 2]| Vec2::from(place.map(|index| index as f32)) * (size + size * APART);
        let whole = places.values().map(corner).fold(Vec2::ZERO, Vec2::max) + size;

        let canvas = ui.interact(room, egui::Id::unique("overview"), Sense::DRAG);
        self.camera.set_view(room);
        if !self.camera.interact(ui, &canvas, whole) {
            self.camera.pan(canvas.drag_delta());
        }
        let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(room));
        ui.shrink_clip_rect(room);
        ui.painter().rect_filled(room, 0, palette.canvas);

        let (mut before, mut cards, mut hovered) =
            (std::mem::take(&mut self.thumbnails), HashMap::new(), None);
        for (index, (name, place)) in places.iter().enumerate() {
            let rect = Rect::from_min_size(
                self.camera.to_window(corner(place).to_pos2()),
                size * self.camera.zoom(),
            );
            let rect = rect.round_to_pixels(ui.pixels_per_point());
            cards.insert(name, (index, rect));
            if !ui.is_rect_visible(rect.expand(theme::ROW)) {
                continue;
            }
            let thumbnail =
                self.thumbnails.entry(index).or_insert_with(|| before.remove(&index).unwrap_or_default());
            thumbnail.follow(document, name, document.engine.locale());
            thumbnail.paint(ui, Slot::Cell(index), rect, &display);

            let response = ui.interact(rect, canvas.id.with(index), Sense::CLICK);
            response
                .widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Open {name}")));
            let is_lit = response.hovered() || document.screen() == Some(name);
            let (edge, ink) = if is_lit {
                ((2.0, palette.accent), palette.text)
            } else {
                ((1.0, palette.line), palette.weak)
            };
            ui.painter().rect_stroke(rect, 0, edge, StrokeKind::Outside);
            widgets::text_in(
                ui.painter(),
                rect.with_min_y(rect.top() - 22.0).with_max_y(rect.top()),
                name,
                theme::body(),
                ink,
            );
            hovered = hovered.or(response.hovered().then_some(name));
            actions.extend(response.clicked().then(|| Action::ShowTree(TreeName::Screen(name.clone()))));
        }

        for link in links {
            let ((index, from), (_, to)) = (cards[&link.from], cards[&link.to]);
            let corners =
                self.thumbnails.get(&index).and_then(|thumbnail| thumbnail.corners_of(&link.element));
            let source = corners.map(|corners| {
                Rect::from_points(&corners.map(|corner| from.lerp_inside(corner))).intersect(from)
            });
            let source = source.filter(|source| source.is_positive() && source.area() < from.area() / 2.0);
            let is_faint = hovered.is_some_and(|name| ![&link.from, &link.to].contains(&name));
            let color = if link.is_overlay { palette.component } else { palette.accent };
            arrow(ui.painter(), source, from, to, color.gamma_multiply(if is_faint { 0.2 } else { 1.0 }));
        }
        legend(
            ui.painter(),
            room.left_bottom() + vec2(theme::MARGIN, -theme::MARGIN - 4.0),
            links.is_empty(),
        );
    }

    pub fn draw(&mut self, extras: Extras, draw: &mut Draw<'_>) {
        self.thumbnails
            .iter_mut()
            .for_each(|(index, thumbnail)| thumbnail.draw(Slot::Cell(*index), extras, draw));
    }
}

/// From a control, or else from the side of its screen, to the facing side of another screen. One that leads back
/// lies beside the one that leads there.
fn arrow(painter: &Painter, source: Option<Rect>, from: Rect, to: Rect, color: Color32) {
    let way = match to.center() - from.center() {
        step if step.x.abs() > from.width() / 2.0 => vec2(step.x.signum(), 0.0),
        step => vec2(0.0, step.y.signum()),
    };
    let side = |rect: Rect, way: Vec2, aside: Vec2| rect.center() + (way / 2.0 + aside) * rect.size();
    let aside = way.rot90() * 0.12;
    let start = source.map_or(side(from, way, aside), |source| side(source, way, Vec2::ZERO));
    let end = side(to, -way, aside) - way * 11.0;
    let reach = way * ((end - start).dot(way) / 2.0).max(24.0);
    for stroke in [(4.0, Color32::from_black_alpha(color.a() / 2)), (2.0, color)] {
        let points = [start, start + reach, end - reach, end];
        painter.add(CubicBezierShape::from_points_stroke(
            points,
            false,
            Color32::TRANSPARENT,
            egui::Stroke::from(stroke),
        ));
    }
    source.map(|source| painter.rect_stroke(source, 2, (1.0, color), StrokeKind::Outside));
    painter.circle_filled(start, 3.5, color);
    let head = vec![end + way * 9.0, end + way.rot90() * 5.0, end - way.rot90() * 5.0];
    painter.add(Shape::convex_polygon(head, color, egui::Stroke::NONE));
}

fn legend(painter: &Painter, mut place: Pos2, is_empty: bool) {
    let palette = Palette::of(painter.ctx());
    let entries: &[_] = match is_empty {
        true => &[(palette.weak, "Give a button an Open screen action, and its arrow shows here")],
        false => &[(palette.accent, "Open screen"), (palette.component, "Push screen: Back returns")],
    };
    for (color, meaning) in entries {
        painter.line_segment([place, place + vec2(16.0, 0.0)], (2.0, *color));
        let words =
            painter.text(place + vec2(22.0, 0.0), Align2::LEFT_CENTER, meaning, theme::small(), palette.weak);
        place = pos2(words.right() + theme::MARGIN, place.y);
    }
}
