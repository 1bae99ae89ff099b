//! Two versions of a screen or a script, side by side.

use egui::{Align2, Pos2, Rect, Sense, StrokeKind, Ui, Vec2, emath::GuiRounding, vec2};
use quoin_edit::{staged_name, staged_project};
use quoin_formats::{
    Project,
    internal::{decode_text, is_script},
};
use quoin_merge::Place;
use quoin_review::{View, first_changed_view};
use quoin_ui::internal::Camera;

use crate::{
    job::Job,
    stage::{Draw, Extras, Slot},
    theme::{self, Palette},
    thumbnail::Thumbnail,
    widgets,
};

const TITLE: f32 = 22.0;
/// The least share of a screen that shows around an element.
const LEAST_SHARE: f32 = 0.4;

/// The width of a dialog that holds one.
pub fn dialog_width(context: &egui::Context) -> f32 {
    (context.content_rect().width() - 96.0).clamp(480.0, 1040.0)
}

/// What there is to show. Making it lays screens out, so that is done on a worker.
pub enum Compared {
    Pictures(Box<Pair>),
    /// The part of a script that differs, in each version.
    Lines([String; 2]),
}

impl Compared {
    pub fn of_view(projects: [Project; 2], view: View) -> Self {
        Self::Pictures(Box::new(Pair { projects, view, outlines: [None; 2] }))
    }

    pub fn of_place(projects: [Project; 2], place: &Place) -> Result<Self, String> {
        if !is_script(&place.file) {
            return Ok(Self::Pictures(Box::new(Pair::of_place(projects, place)?)));
        }
        let text = |project: &Project| {
            let bytes = project.assets.get(&place.file).map_or(&[][..], |bytes| bytes);
            decode_text(&place.file, bytes).map(String::from).map_err(|error| error.to_string())
        };
        Ok(Self::Lines(differing_lines([&text(&projects[0])?, &text(&projects[1])?])))
    }
}

/// The lines of each text from the first that differs to the last, with their numbers.
fn differing_lines(texts: [&str; 2]) -> [String; 2] {
    let [one, other] = texts.map(|text| Vec::from_iter(text.lines()));
    let is_alike = |(one, other): &(&&str, &&str)| one == other;
    let start = one.iter().zip(&other).take_while(is_alike).count();
    let end = one[start..].iter().rev().zip(other[start..].iter().rev()).take_while(is_alike).count();
    [one, other].map(|lines| {
        let numbered = (start + 1..).zip(&lines[start..lines.len() - end]);
        numbered.map(|(number, line)| format!("{number}  {line}\n")).collect()
    })
}

pub struct Pair {
    projects: [Project; 2],
    view: View,
    /// Where the element in question lies in each, in the display's pixels.
    outlines: [Option<Rect>; 2],
}

impl Pair {
    /// The tree that a place lies in, or else the first screen that looks different.
    fn of_place(projects: [Project; 2], place: &Place) -> Result<Self, String> {
        let Some(tree) = place.tree() else {
            let view =
                first_changed_view(&projects[0], &projects[1]).ok_or("This changes no screen's picture.")?;
            return Ok(Self { projects, view, outlines: [None; 2] });
        };
        let projects = projects.map(|project| staged_project(&project, Some(&tree)));
        let view = View::of(&projects[1], &staged_name(&tree));
        let outline = |project: &Project| {
            let ((id, _), ui) = (place.element.as_ref()?, view.show(project)?);
            // A list shows its child as rows, whose ids end in the child's.
            let in_row = || ui.elements().find(|placed| placed.element.id.ends_with(&format!("/{id}")));
            let bounds = ui
                .by_id(id)
                .and_then(|element| ui.placed(element))
                .or_else(in_row)
                .filter(|placed| placed.shown)?
                .bounds();
            Some(Rect::from_min_size(bounds.origin.into(), bounds.size.into()))
        };
        Ok(Self { outlines: projects.each_ref().map(outline), projects, view })
    }

    /// The part of the display to show, in its shape: all of it, or that around the element.
    fn part(&self) -> Rect {
        let whole = Rect::from_min_size(Pos2::ZERO, self.view.display.size.map(|side| side as f32).into());
        let Some(around) = self.outlines.iter().flatten().copied().reduce(Rect::union) else { return whole };
        let size = whole.size() * (1.5 * (around.size() / whole.size()).max_elem()).clamp(LEAST_SHARE, 1.0);
        Rect::from_center_size(around.center().clamp(whole.min + size / 2.0, whole.max - size / 2.0), size)
    }
}

#[derive(Default)]
pub struct Comparison {
    job: Option<Job<Result<Compared, String>>>,
    /// Or why there is nothing to show.
    compared: Option<Result<Compared, String>>,
    /// A version that lacks the screen has none.
    thumbnails: [Option<Thumbnail>; 2],
}

impl Comparison {
    /// The last pair stays until the next is ready.
    pub fn start(
        &mut self,
        context: &egui::Context,
        work: impl FnOnce() -> Result<Compared, String> + Send + 'static,
    ) {
        self.job = Some(Job::spawn(context, work));
    }

    fn pair(&self) -> Option<&Pair> {
        match &self.compared {
            Some(Ok(Compared::Pictures(pair))) => Some(pair),
            _ => None,
        }
    }

    fn take_in(&mut self, compared: Result<Compared, String>) {
        self.compared = Some(compared);
        let thumbnail = |Pair { projects, view, .. }: &Pair, side: usize| {
            let project =
                Some(&projects[side]).filter(|project| project.screens.contains_key(&view.screen))?;
            let mut thumbnail = Thumbnail::default();
            thumbnail.open(project.clone(), view.sample_data(project), &view.screen);
            // One version may lack either, and is then drawn without.
            _ = thumbnail.engine.set_locale(&view.locale);
            _ = thumbnail.engine.set_theme(view.theme.as_deref());
            Some(thumbnail)
        };
        self.thumbnails = [0, 1].map(|side| thumbnail(self.pair()?, side));
    }

    /// With `chosen`, the pictures are buttons and that one is lit. Returns the one that was clicked.
    pub fn show(&mut self, ui: &mut Ui, titles: [&str; 2], chosen: Option<Option<usize>>) -> Option<usize> {
        if let Some(compared) = self.job.as_ref().and_then(Job::finished) {
            self.job = None;
            self.take_in(compared.flatten());
        }
        let palette = Palette::of(ui);
        let width = (ui.available_width() - theme::MARGIN) / 2.0;
        let height = (width * 9.0 / 16.0).min(ui.content_rect().height() * 0.36);
        let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), TITLE + height), Sense::hover());
        let mut clicked = None;
        for (side, title) in titles.into_iter().enumerate() {
            let corner = room.min + vec2(side as f32 * (width + theme::MARGIN), TITLE);
            let cell = Rect::from_min_size(corner, vec2(width, height));
            ui.painter().rect_filled(cell, 0, palette.canvas);
            let view = self
                .pair()
                .map(|pair| format!("{}, {}", pair.view.screen.trim_start_matches('/'), pair.view));
            let label = cell.with_min_y(cell.top() - TITLE).with_max_y(cell.top());
            let taken =
                widgets::text_in(ui.painter(), label, title, theme::strong(theme::body().size), palette.text);
            let rest = label.with_min_x(label.left() + taken + theme::GAP);
            widgets::text_in(ui.painter(), rest, &String::from_iter(view), theme::small(), palette.weak);
            self.paint(ui, side, cell);
            let mut edge = (1.0, palette.line);
            if let Some(chosen) = chosen {
                let response = ui.interact(cell, egui::Id::unique("compared").with(side), Sense::CLICK);
                response.widget_info(|| {
                    egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Picture of {title}"))
                });
                clicked = clicked.or(response.clicked().then_some(side));
                if chosen == Some(side) || response.hovered() {
                    edge = (if chosen == Some(side) { 3.0 } else { 1.0 }, palette.accent);
                }
            }
            ui.painter().rect_stroke(cell, 0, edge, StrokeKind::Outside);
        }
        clicked
    }

    fn paint(&mut self, ui: &mut Ui, side: usize, cell: Rect) {
        let (Some(Ok(Compared::Pictures(pair))), Some(thumbnail)) =
            (&self.compared, &mut self.thumbnails[side])
        else {
            let words = match &self.compared {
                Some(Ok(Compared::Lines(lines))) if !lines[side].is_empty() => {
                    let builder = egui::UiBuilder::new().id_salt(side).max_rect(cell.shrink(theme::MARGIN));
                    let text = egui::Label::new(egui::RichText::new(&lines[side]).monospace()).extend();
                    egui::ScrollArea::both()
                        .auto_shrink(false)
                        .show(&mut ui.new_child(builder), |ui| ui.add(text));
                    return;
                }
                Some(Ok(Compared::Lines(_))) => "This version does not have those lines.",
                None => "Drawing…",
                Some(Ok(_)) => "It is not in this version.",
                Some(Err(reason)) => reason,
            };
            let galley = ui.painter().layout(
                words.into(),
                theme::body(),
                Palette::of(ui).weak,
                cell.width() - 2.0 * theme::MARGIN,
            );
            let corner = Align2::CENTER_CENTER.anchor_size(cell.center(), galley.size()).min;
            return ui.painter_at(cell).galley(corner, galley, Palette::of(ui).weak);
        };
        let (part, scale) = (pair.part(), ui.pixels_per_point());
        let zoom = (cell.size() / part.size()).min_elem();
        let rect = Rect::from_center_size(cell.center(), part.size() * zoom).round_to_pixels(scale);
        let camera = Camera {
            target: <[f32; 2]>::from(rect.size() * scale).map(|side| side.round().max(1.0) as u32),
            offset: (-part.min.to_vec2() * zoom * scale).round().into(),
            zoom: zoom * scale,
        };
        thumbnail.paint_through(ui, Slot::Compared(side), rect, &pair.view.display, camera);
        if let Some(outline) = pair.outlines[side] {
            let outline =
                Rect::from_min_size(rect.min + (outline.min - part.min) * zoom, outline.size() * zoom);
            let outline = outline.expand2(Vec2::splat(2.0));
            ui.painter_at(rect).rect_stroke(outline, 2, (1.5, Palette::of(ui).guide), StrokeKind::Outside);
        }
    }

    pub fn draw(&mut self, draw: &mut Draw<'_>) {
        for (side, thumbnail) in self.thumbnails.iter_mut().enumerate() {
            thumbnail
                .iter_mut()
                .for_each(|thumbnail| thumbnail.draw(Slot::Compared(side), Extras::default(), draw));
        }
    }
}
