//! A gradient's colours along a bar. A click adds a stop, and a drag moves one.

use egui::{Color32, Rect, Sense, Shape, StrokeKind, Ui, pos2, vec2};
use quoin_formats::{Color, Gradient, GradientStop, make};

use super::{Number, checkerboard, full_row, icon, icon_button, paint, row, split};
use crate::theme::{self, Palette};

/// Points from a stop within which a press takes it.
const REACH: f32 = 7.0;

/// A gradient's stops as a designer sees them: in order, with its ends among them.
#[derive(Clone, Debug, PartialEq)]
pub struct Stops(pub Vec<(f32, Color)>);

impl Stops {
    /// An end that has been moved inward is stored as a stop of the same colour.
    pub fn of(gradient: &Gradient) -> Self {
        let mut stops: Vec<_> = gradient.stops.iter().map(|stop| (stop.at, stop.color)).collect();
        stops.sort_by(|a, b| a.0.total_cmp(&b.0));
        if stops.first().is_none_or(|first| first.1 != gradient.from) {
            stops.insert(0, (0.0, gradient.from));
        }
        if stops.len() == 1 || stops.last().is_some_and(|last| last.1 != gradient.to) {
            stops.push((1.0, gradient.to));
        }
        Self(stops)
    }

    /// A gradient with these colours.
    pub fn applied_to(&self, gradient: &Gradient) -> Gradient {
        let last = self.0.len() - 1;
        let is_between =
            |(index, (at, _)): &(usize, &(f32, Color))| ![(0, 0.0), (last, 1.0)].contains(&(*index, *at));
        let stop = |(_, &(at, color)): (usize, &(f32, Color))| {
            make!(GradientStop { at, color, ..GradientStop::default() })
        };
        let stops = self.0.iter().enumerate().filter(is_between).map(stop).collect();
        make!(Gradient { from: self.0[0].1, to: self.0[last].1, stops, ..gradient.clone() })
    }

    /// Returns the stop's index afterwards.
    pub fn move_to(&mut self, index: usize, at: f32) -> usize {
        let (_, color) = self.0.remove(index.min(self.0.len() - 1));
        self.insert(at, color, index)
    }

    /// Adds a stop that changes nothing yet, and returns its index.
    pub fn add(&mut self, at: f32) -> usize {
        self.insert(at, self.color_at(at), self.0.len())
    }

    /// Among stops at the same place, it goes as near to `index` as it can.
    fn insert(&mut self, at: f32, color: Color, index: usize) -> usize {
        let at = (at.clamp(0.0, 1.0) * 100.0).round() / 100.0;
        let index = index
            .clamp(self.0.partition_point(|stop| stop.0 < at), self.0.partition_point(|stop| stop.0 <= at));
        self.0.insert(index, (at, color));
        index
    }

    fn color_at(&self, at: f32) -> Color {
        let next = self.0.partition_point(|stop| stop.0 <= at).clamp(1, self.0.len() - 1);
        let [(start, from), (end, to)] = [self.0[next - 1], self.0[next]];
        from.mixed(to, (at - start) / (end - start).max(1e-6))
    }
}

/// The stop that the ramp and the canvas have picked.
pub fn picked_stop(context: &egui::Context) -> usize {
    context.data(|data| data.get_temp(egui::Id::unique("picked stop"))).unwrap_or(0)
}

pub fn pick_stop(context: &egui::Context, index: usize) {
    context.data_mut(|data| data.insert_temp(egui::Id::unique("picked stop"), index));
}

pub struct RampOutput {
    pub changed: Option<Gradient>,
    pub was_pressed: bool,
}

/// `color_field` shows the picked stop's colour. It is given the path of that inside the gradient, if there is only
/// one, and may then store a change itself.
pub fn ramp(
    ui: &mut Ui,
    gradient: &Gradient,
    color_field: impl FnOnce(&mut Ui, Color, Option<String>) -> Option<Color>,
) -> RampOutput {
    let before = Stops::of(gradient);
    let (mut stops, mut picked) = (before.clone(), picked_stop(ui).min(before.0.len() - 1));
    let cell = full_row(ui, "Gradient");
    let bar = cell.max_rect().shrink2(vec2(REACH, 4.0));
    let response = cell.interact(cell.max_rect(), ui.scope_id().with("ramp"), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Slider, true, "Gradient ramp"));
    let x_of = |at: f32| egui::lerp(bar.x_range(), at);
    let was_pressed =
        response.is_pointer_button_down_on() && ui.input(|input| input.pointer.primary_pressed());
    if let Some(pointer) = response.interact_pointer_pos() {
        let at = (pointer.x - bar.left()) / bar.width();
        let distance = |index: &usize| (x_of(stops.0[*index].0) - pointer.x).abs();
        if was_pressed || response.clicked() {
            let nearest = (0..stops.0.len())
                .min_by(|a, b| distance(a).total_cmp(&distance(b)))
                .filter(|index| distance(index) <= REACH);
            picked = nearest.unwrap_or_else(|| stops.add(at));
        } else if response.drag_delta().x != 0.0 {
            picked = stops.move_to(picked, at);
        }
    }
    paint_bar(&cell, bar, &stops, picked);
    response.on_hover_text("Click to add a stop, and drag one to move it");

    let (at, color) = stops.0[picked];
    let [mut cell] = row(ui, "Stop colour");
    let path = match gradient.stops.iter().position(|stop| (stop.at, stop.color) == (at, color)) {
        None => Some(if picked == 0 { "from" } else { "to" }.to_owned()),
        Some(index) => (picked > 0 && picked + 1 < stops.0.len()).then(|| format!("stops.{index}.color")),
    };
    stops.0[picked].1 = color_field(&mut cell, color, path.filter(|_| stops == before)).unwrap_or(color);
    let (mut place, mut remove) = split(&mut row::<1>(ui, "Stop position")[0], theme::ROW);
    if let Some(percent) = Number::new("").range(0.0..=100.0).unit("%").show(&mut place, Some(100.0 * at)) {
        picked = stops.move_to(picked, percent / 100.0);
    }
    if stops.0.len() <= 2 {
        remove.disable();
    }
    if icon_button(&mut remove, icon::MINUS, "Remove stop", false).clicked() {
        stops.0.remove(picked);
    }
    pick_stop(ui, picked);
    RampOutput { changed: (stops != before).then(|| stops.applied_to(gradient)), was_pressed }
}

fn paint_bar(ui: &Ui, bar: Rect, stops: &Stops, picked: usize) {
    const STEPS: u32 = 96;
    let mut mesh = egui::Mesh::default();
    for step in 0..=STEPS {
        let at = step as f32 / STEPS as f32;
        for side in [0.0, 1.0] {
            mesh.colored_vertex(bar.lerp_inside([at, side]), paint(stops.color_at(at)));
        }
        if step > 0 {
            let top = 2 * step;
            mesh.add_triangle(top - 2, top - 1, top);
            mesh.add_triangle(top - 1, top, top + 1);
        }
    }
    checkerboard(ui.painter(), bar, 6.0);
    ui.painter().add(Shape::mesh(mesh));
    for (index, (at, color)) in stops.0.iter().enumerate() {
        let knob = Rect::from_center_size(
            pos2(egui::lerp(bar.x_range(), *at), bar.center().y),
            vec2(10.0, bar.height() + 4.0),
        );
        let edge = if index == picked { Palette::of(ui).accent } else { Color32::WHITE };
        ui.painter().rect(knob, 3, paint(*color).to_opaque(), (2.0, edge), StrokeKind::Middle);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_end_that_is_moved_inward_stays_one_stop() {
        let (red, blue) = (Color([255, 0, 0, 255]), Color([0, 0, 255, 255]));
        let plain = make!(Gradient { from: red, to: blue, ..Gradient::default() });
        let mut stops = Stops::of(&plain);
        assert_eq!(stops.applied_to(&plain), plain);
        assert_eq!((stops.move_to(0, 0.25), stops.move_to(1, 0.1)), (0, 0));
        let moved = stops.applied_to(&plain);
        assert_eq!((moved.from, moved.to, moved.stops.len()), (blue, red, 2));
        assert_eq!(Stops::of(&moved), Stops(vec![(0.1, blue), (0.25, red)]));
    }
}
