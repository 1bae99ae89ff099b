//! All the pages side by side, with their used and free rectangles in colour.

use std::{
    collections::{HashMap, HashSet},
    time::{Duration, Instant},
};

use egui::{
    Align2, Color32, Mesh, Painter, Pos2, Rect, Sense, StrokeKind, TextureHandle, Ui, Vec2, pos2, vec2,
};
use quoin_atlas::{Area, GUTTER, PageFormat};
use quoin_common::atlas_pages::{self, Page};
use quoin_formats::{
    Channels, Picture,
    internal::{halved, single_channel},
};

use super::{Place, coloring::Coloring, sources::Snapshot};
use crate::{
    theme::{self, Palette},
    widgets::{self, Face, PanZoom},
};

const fn opaque([red, green, blue, _]: [u8; 4]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub const USED: Color32 = opaque(atlas_pages::USED);
pub const FREE: Color32 = opaque(atlas_pages::FREE);
pub const WASTE: Color32 = opaque(atlas_pages::WASTE);
pub const LARGEST_FREE: Color32 = opaque(atlas_pages::LARGEST_FREE);
const SCANT: Color32 = Color32::from_rgb(250, 170, 40);
pub const GUTTERS: Color32 = Color32::from_rgb(176, 132, 255);

/// For how long one frame may go on decoding pages. The rest follow in later frames.
const DECODING_TIME: Duration = Duration::from_millis(50);
/// A page is reduced for a distant view until it has about this many texels along a side.
const SMALLEST_COPY: u32 = 256;

#[derive(Clone, Copy, Default, PartialEq)]
enum View {
    #[default]
    Color,
    Channel(usize),
    /// Where a field's median passes a half.
    Median,
}

impl View {
    /// A page of one channel has that in every view but the last.
    fn of(self, picture: &Picture) -> Option<Picture> {
        let median = |texel: &[u8]| {
            if let [red, green, blue, _] = *texel {
                red.min(green).max(red.max(green).min(blue))
            } else {
                texel[0]
            }
        };
        match (self, picture.channels()) {
            (Self::Median, _) => {
                Some(single_channel(picture, |texel| if median(texel) > 127 { 255 } else { 0 }))
            }
            (Self::Channel(channel), Channels::Four) => Some(single_channel(picture, |texel| texel[channel])),
            _ => None,
        }
    }
}

/// A page's place among the others.
#[derive(Clone, Copy)]
struct Slot<'a> {
    page: &'a Page,
    index: usize,
    is_before: bool,
    rect: Rect,
}

/// One block of pages, or those before defragmenting beside those after.
fn lay_out(snapshot: &Snapshot) -> Vec<Slot<'_>> {
    let blocks = snapshot.before.iter().map(|pages| (pages, true)).chain([(&snapshot.pages, false)]);
    let size = |page: &Page| Vec2::from(page.survey.size.map(|side| side as f32));
    let gap = blocks
        .clone()
        .flat_map(|(pages, _)| pages.iter())
        .map(|page| size(page).max_elem())
        .fold(0.0, f32::max)
        / 10.0;
    let (mut slots, mut left) = (Vec::<Slot<'_>>::new(), 0.0);
    for (pages, is_before) in blocks {
        let columns =
            (pages.len() as f32 * if snapshot.before.is_some() { 0.5 } else { 1.3 }).sqrt().ceil().max(1.0)
                as usize;
        let (mut corner, mut bottom) = (pos2(left, 0.0), -gap);
        for (index, page) in pages.iter().enumerate() {
            if index % columns == 0 {
                corner = pos2(left, bottom + gap);
            }
            let rect = Rect::from_min_size(corner, size(page));
            (corner.x, bottom) = (rect.right() + gap / 2.0, bottom.max(rect.bottom()));
            slots.push(Slot { page, index, is_before, rect });
        }
        left = slots.iter().map(|slot| slot.rect.right()).fold(0.0, f32::max) + 1.5 * gap;
    }
    slots
}

fn within(page: Rect, Area { origin, size }: Area) -> Rect {
    let [origin, size] = [origin, size].map(|pair| Vec2::from(pair.map(|texels| texels as f32)));
    Rect::from_min_size(page.min + origin, size)
}

#[derive(Default)]
pub struct Canvas {
    pub camera: PanZoom,
    /// Of the pages in view, by whether the page is one from before and its index, with how often each is halved.
    textures: HashMap<(bool, usize), (TextureHandle, u32)>,
    view: View,
    hides_used: bool,
    hides_free: bool,
    shows_gutters: bool,
}

impl Canvas {
    pub fn forget_pages(&mut self) {
        self.textures.clear();
    }

    pub fn texture(&self, page: usize) -> Option<egui::TextureId> {
        self.textures.get(&(false, page)).map(|(texture, _)| texture.id())
    }

    pub fn switches(&mut self, ui: &mut Ui) {
        let channel = |index: usize| (View::Channel(index), Face::Text(["R", "G", "B", "A"][index]));
        let views = [
            (View::Color, Face::Text("All")),
            channel(0),
            channel(1),
            channel(2),
            channel(3),
            (View::Median, Face::Text("Edge")),
        ];
        if let Some(view) = ui
            .allocate_ui(vec2(252.0, theme::ROW), |ui| widgets::segments(ui, Some(&self.view), &views))
            .inner
        {
            self.view = view;
            self.forget_pages();
        }
        ui.add_space(theme::TIGHT);
        let switches = [
            ("Used", &mut self.hides_used, true),
            ("Free", &mut self.hides_free, true),
            ("Gutters", &mut self.shows_gutters, false),
        ];
        for (label, flag, is_inverted) in switches {
            let size = vec2(28.0 + 7.0 * label.len() as f32, theme::ROW);
            *flag ^=
                ui.allocate_ui(size, |ui| widgets::check(ui, label, *flag != is_inverted)).inner.is_some();
        }
    }

    /// Fills the view with what a page holds.
    pub fn frame_page(&mut self, snapshot: &Snapshot, page: usize) {
        let slots = lay_out(snapshot);
        for slot in slots.iter().filter(|slot| !slot.is_before && slot.index == page) {
            self.camera.frame(
                slot.page
                    .entries
                    .iter()
                    .map(|entry| within(slot.rect, entry.area))
                    .reduce(Rect::union)
                    .unwrap_or(slot.rect),
            );
        }
    }

    pub fn frame_entry(&mut self, snapshot: &Snapshot, (page, entry): Place) {
        let slots = lay_out(snapshot);
        for slot in slots.iter().filter(|slot| !slot.is_before && slot.index == page) {
            self.camera.frame(within(slot.rect, slot.page.entries[entry].area).expand(48.0));
        }
    }

    /// With `lit`, all other entries are dimmed. Returns what a click landed on.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        snapshot: &Snapshot,
        coloring: &Coloring,
        lit: Option<&HashSet<Place>>,
        selected: Option<Place>,
    ) -> Option<Option<Place>> {
        let (view, slots) = (
            ui.allocate_rect(ui.available_rect_before_wrap(), Sense::CLICK | Sense::DRAG),
            lay_out(snapshot),
        );
        let whole = slots.iter().fold(Vec2::ZERO, |size, slot| size.max(slot.rect.max.to_vec2()));
        if !self.camera.interact(ui, &view, whole) && view.dragged() {
            self.camera.pan(view.drag_delta());
        }
        let painter = ui.painter_at(view.rect);
        let deadline = Instant::now() + DECODING_TIME;
        for slot in &slots {
            let is_selected = selected.is_some_and(|(page, _)| page == slot.index);
            if is_selected || self.to_window(slot.rect).expand(theme::ROW).intersects(view.rect) {
                self.load(ui, slot, is_selected, deadline);
                self.paint_page(&painter, slot, snapshot.before.is_some());
                painter.add(self.marks(slot, coloring, lit.filter(|_| !slot.is_before), view.rect));
            } else {
                self.textures.remove(&(slot.is_before, slot.index));
            }
            if let Some((_, entry)) =
                selected.filter(|(page, _)| (*page, false) == (slot.index, slot.is_before))
            {
                let rect = self.to_window(within(slot.rect, slot.page.entries[entry].area)).expand(1.0);
                painter.rect_stroke(rect, 0, (2.0, Color32::WHITE), StrokeKind::Outside);
            }
        }
        let hovered = view
            .hover_pos()
            .filter(|_| !view.dragged())
            .and_then(|pointer| self.hover(ui, &painter, &slots, pointer));
        view.clicked().then_some(hovered)
    }

    fn to_window(&self, rect: Rect) -> Rect {
        Rect { min: self.camera.to_window(rect.min), max: self.camera.to_window(rect.max) }
    }

    /// Makes a page's texture, with no more detail than the view shows, unless it `needs_all`.
    fn load(&mut self, context: &egui::Context, slot: &Slot<'_>, needs_all: bool, deadline: Instant) {
        let side = slot.page.survey.size.into_iter().max().unwrap_or(1);
        let shown = self.to_window(slot.rect).size().max_elem() * context.pixels_per_point();
        let halvings = if needs_all { 0 } else { (side / (shown as u32).max(SMALLEST_COPY)).max(1).ilog2() };
        let key = (slot.is_before, slot.index);
        if self.textures.get(&key).is_some_and(|(_, held)| *held <= halvings) {
            return;
        }
        if Instant::now() > deadline {
            return context.request_repaint();
        }
        let picture = slot.page.picture().expect("the editor's own export has no damaged page");
        let picture = self.view.of(&picture).unwrap_or(picture);
        let reduced = (0..halvings).fold(picture, |picture, _| halved(&picture, [true; 2]));
        let texture = widgets::page_texture(context, widgets::page_image(context, &reduced));
        self.textures.insert(key, (texture, halvings));
    }

    fn paint_page(&self, painter: &Painter, slot: &Slot<'_>, is_compared: bool) {
        let (rect, context, Slot { index, is_before, .. }) =
            (self.to_window(slot.rect), painter.ctx(), *slot);
        widgets::checkerboard(painter, rect.intersect(painter.clip_rect()), 8.0);
        if let Some((texture, _)) = self.textures.get(&(is_before, index)) {
            widgets::picture(painter, texture.id(), rect);
        }
        let when = match (is_compared, is_before) {
            (false, _) => "Page",
            (true, true) => "Before: page",
            (true, false) => "After: page",
        };
        let above = Align2::LEFT_BOTTOM.anchor_size(rect.min, vec2(rect.width(), 20.0));
        widgets::text_in(
            painter,
            above,
            &format!("{when} {index}"),
            theme::small(),
            Palette::of(context).weak,
        );
    }

    /// One mesh, since a page may have tens of thousands of rectangles.
    fn marks(&self, slot: &Slot<'_>, coloring: &Coloring, lit: Option<&HashSet<Place>>, view: Rect) -> Mesh {
        let (Slot { page, index, .. }, mut mesh) = (*slot, Mesh::default());
        let place = |area| self.to_window(within(slot.rect, area));
        let mut mark = |rect: Rect, fill: Color32, edge: Color32| {
            if rect.intersects(view) {
                mesh.add_colored_rect(rect, fill);
                // The outlines of tiny rectangles would hide what they hold.
                let sides = [
                    rect.with_max_y(rect.top() + 1.0),
                    rect.with_min_y(rect.bottom() - 1.0),
                    rect.with_max_x(rect.left() + 1.0),
                    rect.with_min_x(rect.right() - 1.0),
                ];
                sides
                    .into_iter()
                    .filter(|_| rect.size().min_elem() > 7.0 && edge != Color32::TRANSPARENT)
                    .for_each(|side| mesh.add_colored_rect(side, edge));
            }
        };
        if !self.hides_free {
            for (area, usability) in &page.survey.free_areas {
                let color = if *usability == 0.0 {
                    WASTE.gamma_multiply(0.6)
                } else {
                    SCANT.lerp_to_gamma(FREE, *usability).gamma_multiply(0.62 - 0.4 * usability)
                };
                mark(
                    place(*area),
                    color.gamma_multiply(if lit.is_some() { 0.3 } else { 1.0 }),
                    Color32::TRANSPARENT,
                );
            }
            mark(place(page.survey.largest_free), Color32::TRANSPARENT, LARGEST_FREE);
        }
        for (number, entry) in page.entries.iter().enumerate() {
            let (rect, Area { origin: [x, y], size: [width, height] }) = (place(entry.area), entry.area);
            if self.shows_gutters {
                let gutters = [
                    Area { origin: [x + width, y], size: [GUTTER, height + GUTTER] },
                    Area { origin: [x, y + height], size: [width, GUTTER] },
                ];
                gutters.into_iter().for_each(|gutter| {
                    mark(place(gutter).intersect(self.to_window(slot.rect)), GUTTERS, Color32::TRANSPARENT)
                });
            }
            let color = coloring.color(slot.is_before, (index, number));
            let strength = match page.format() {
                _ if !coloring.is_plain() => 0.5,
                PageFormat::Single => 0.28,
                PageFormat::Color | PageFormat::Blocks => 0.08,
            };
            match lit.map(|lit| lit.contains(&(index, number))) {
                Some(false) => mark(rect, Color32::from_black_alpha(200), Color32::TRANSPARENT),
                // However far away the view is, a lit entry can be seen.
                Some(true) => mark(
                    rect.union(Rect::from_center_size(rect.center(), Vec2::splat(7.5))),
                    color.gamma_multiply(strength),
                    Color32::WHITE,
                ),
                None if self.hides_used => {}
                None => mark(rect, color.gamma_multiply(strength), color.gamma_multiply(0.7)),
            }
        }
        mesh
    }

    /// Names what is under the pointer, and returns it if it is an entry.
    fn hover(&self, ui: &Ui, painter: &Painter, slots: &[Slot<'_>], pointer: Pos2) -> Option<Place> {
        let point = self.camera.to_picture(pointer);
        let Slot { page, index, is_before, rect } = *slots.iter().find(|slot| slot.rect.contains(point))?;
        let texel = <[f32; 2]>::from(point - rect.min).map(|coordinate| coordinate as u32);
        let entry = page.entries.iter().position(|entry| entry.area.contains(texel));
        let (area, label) = match entry {
            Some(entry) => (page.entries[entry].area, page.entries[entry].subject.to_string()),
            None => {
                let (area, usability) =
                    page.survey.free_areas.iter().find(|(area, _)| area.contains(texel))?;
                let meanings = [
                    "Waste: too small for most entries",
                    "Free, for the smallest quarter of entries",
                    "Free, for half of the entries",
                    "Free, for three quarters of the entries",
                    "Free, for any entry",
                ];
                (*area, meanings[(usability * 4.0) as usize].to_owned())
            }
        };
        painter.rect_stroke(
            self.to_window(within(rect, area)),
            0,
            (1.5, Color32::WHITE),
            StrokeKind::Outside,
        );
        let Area { origin: [x, y], size: [width, height] } = area;
        egui::Tooltip::always_open(
            ui.ctx().clone(),
            ui.layer_id(),
            ui.scope_id().with(&label),
            egui::PopupAnchor::Pointer,
        )
        .gap(theme::MARGIN)
        .show(|ui| {
            ui.label(label);
            ui.weak(format!("{width} × {height} at {x}, {y}"));
        });
        entry.filter(|_| !is_before).map(|entry| (index, entry))
    }
}
