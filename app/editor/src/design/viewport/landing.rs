//! Where in the tree something lands when it is let go over the stage.

use egui::{Painter, Pos2, Rect, StrokeKind};
use quoin_edit::{Document, Slot, kinds};
use quoin_formats::{Element, Flow};
use quoin_ui::Role;

use super::space::{Space, lies_mirrored};
use crate::{memo::Memo, theme::Palette};

#[derive(Clone)]
pub struct Landing {
    pub slot: Slot,
    /// In the root's space: the parent, unless that is the root, and in a flow the gap.
    bounds: Option<Rect>,
    gap: Option<[Pos2; 2]>,
}

impl Landing {
    pub fn paint(&self, painter: &Painter, space: Space) {
        let accent = Palette::of(painter.ctx()).accent;
        self.bounds.map(|bounds| {
            painter.rect_stroke(space.rect_to_window(bounds), 0, (1.5, accent), StrokeKind::Outside)
        });
        self.gap.map(|gap| painter.line_segment(gap.map(|end| space.to_window(end)), (3.0, accent)));
    }
}

/// Whether it takes in what is drawn, dropped or dragged over it: a frame, a button, a panel with a style, or anything drawn
/// that holds others already. A plain rectangle or a group does not.
pub fn takes_in(element: &Element) -> bool {
    let is_drawn = element.fill.is_some()
        || element.border.is_some()
        || element.image.is_some()
        || element.kind.is_some();
    let holds_others = ["box", "image"].contains(&element.kind()) && is_drawn && !element.children.is_empty();
    is_frame(element)
        || element.instance.is_none()
            && (holds_others
                || element.kind() == "button"
                || element.kind() == "box" && element.style.is_some())
}

/// Whether it is made to hold others: it clips, scrolls or arranges them.
pub fn is_frame(element: &Element) -> bool {
    is_scroll_area(element) || element.kind() == "box" && (element.clip || element.layout.flow != Flow::Free)
}

/// The frames of a screen as a drag found them.
#[derive(Default)]
pub struct Landings {
    /// Back to front.
    frames: Vec<(String, Rect)>,
    gaps: Memo<String, Vec<(usize, [Pos2; 2])>>,
}

impl Landings {
    /// `accepts` is asked about each frame.
    pub fn new(document: &Document, space: Space, accepts: impl Fn(&str, Rect) -> bool) -> Self {
        let all = document.outline().root().into_iter().flat_map(Element::descendants).skip(1);
        let frames = all
            .filter(|element| {
                is_frame(element)
                    || document.has_slot(element)
                    || takes_in(element) && !document.outline().is_inner(&element.id)
            })
            .filter_map(|element| {
                let bounds = space.bounds(&document.placed(&element.id).filter(|placed| placed.shown)?);
                (!document.is_locked(&element.id) && accepts(&element.id, bounds))
                    .then(|| (element.id.clone(), bounds))
            });
        Self { frames: frames.collect(), gaps: Memo::default() }
    }

    pub fn frame_at(&self, place: Pos2) -> Option<&str> {
        self.frames.iter().rev().find(|(_, bounds)| bounds.contains(place)).map(|(id, _)| id.as_str())
    }

    /// In the frontmost frame at a place, or else in the root.
    pub fn at(&mut self, place: Pos2, document: &Document, space: Space) -> Option<Landing> {
        let parent = self.frame_at(place).unwrap_or(&document.outline().root()?.id).to_owned();
        Some(self.within(&parent, place, document, space))
    }

    /// At the end of a parent's children, or in a flow at the gap that is nearest a place.
    pub fn within(&mut self, parent: &str, place: Pos2, document: &Document, space: Space) -> Landing {
        let distance = |(_, line): &&(usize, [Pos2; 2])| Rect::from_points(line).distance_sq_to_pos(place);
        let gaps = self.gaps.get(parent.to_owned(), || gaps(parent, document, space));
        let nearest = gaps.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let end = document.outline().element(parent).map_or(0, |parent| parent.children.len());
        let bounds = document
            .outline()
            .parent(parent)
            .and_then(|_| document.placed(parent))
            .map(|placed| space.bounds(&placed));
        Landing {
            slot: Slot { parent: parent.to_owned(), index: nearest.map_or(end, |gap| gap.0) },
            bounds,
            gap: nearest.map(|gap| gap.1),
        }
    }
}

/// Each place among a flow's children, with the edge that stands for it.
fn gaps(parent: &str, document: &Document, space: Space) -> Vec<(usize, [Pos2; 2])> {
    let flow = document.holder(parent).map_or(Flow::Free, |holder| holder.layout.flow);
    let children = document
        .outline()
        .element(parent)
        .filter(|_| flow != Flow::Free)
        .into_iter()
        .flat_map(|parent| &parent.children);
    let gaps =
        children.enumerate().filter(|(_, child)| !child.layout.is_anchored()).filter_map(|(index, child)| {
            let placed = document.placed(&child.id)?;
            // A child that is being dragged has left its place.
            let rect = space.bounds(&placed).translate(-egui::Vec2::from(placed.element.transform.translate));
            let (left, right) =
                ([rect.left_top(), rect.left_bottom()], [rect.right_top(), rect.right_bottom()]);
            Some(match flow {
                Flow::Column => [
                    (index, [rect.left_top(), rect.right_top()]),
                    (index + 1, [rect.left_bottom(), rect.right_bottom()]),
                ],
                _ if lies_mirrored(document, &child.id) => [(index, right), (index + 1, left)],
                _ => [(index, left), (index + 1, right)],
            })
        });
    gaps.flatten().collect()
}

/// Whether it scrolls children that the designer puts there, and not rows that it makes.
pub fn is_scroll_area(element: &Element) -> bool {
    kinds::role(element.kind()) == Role::Scroller && !kinds::info(element.kind()).makes_rows_in_view
}
