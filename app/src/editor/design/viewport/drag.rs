//! One press of the pointer in the viewport, from button down to button up.

use egui::{Key, Modifiers, Painter, Pos2, StrokeKind, Ui, Vec2};
use quoin_formats::{Element, Flow, Layout, Length};
use quoin_ui::Rect;

use super::{
    pick,
    resize::{Handle, resized},
    space::{Basis, Space, moved},
};
use crate::editor::{
    action::{Action, Actions},
    command::Command,
    design::{Tool, tree::toggled},
    document::Document,
    edit::{self, Edit, geometry, tree::Slot},
    theme::Palette,
};

/// Points that the pointer has to travel before a press becomes a drag.
const THRESHOLD: f32 = 4.0;

pub struct Drag {
    start: Pos2,
    /// Where the pointer was last seen, with the keys held then, once it has left the start.
    latest: Option<(Pos2, Modifiers)>,
    has_edited: bool,
    kind: Kind,
}

enum Kind {
    /// On an element: a click, until it moves.
    Press {
        id: String,
        extends: bool,
        was_selected: bool,
    },
    Move(Vec<Grabbed>),
    /// Among the siblings in a flow, with the line that marks the gap.
    Reorder {
        parent: String,
        gap: Option<(usize, [Pos2; 2])>,
    },
    Resize {
        grabbed: Box<Grabbed>,
        side: Vec2,
        own: Basis,
        pivot: Vec2,
    },
    /// With what was selected before.
    Marquee(Vec<String>),
    Draw {
        tool: Tool,
        parent: String,
    },
}

/// An element as the drag found it. Each step starts from this, so that rounding does not add up.
#[derive(Clone)]
struct Grabbed {
    id: String,
    layout: Layout,
    rect: Rect,
    in_flow: bool,
    parent: Basis,
}

impl Grabbed {
    fn new(id: &str, at: Pos2, space: Space, document: &Document) -> Option<Self> {
        let (placed, parent) = (document.placed(id)?, document.outline().parent(id)?);
        Some(Self {
            id: id.to_owned(),
            layout: placed.element.layout.clone(),
            rect: placed.rect,
            in_flow: geometry::flows(&placed.element.layout, Some(parent)),
            parent: space.basis(&document.placed(&parent.id)?, at)?,
        })
    }

    fn layout_at(&self, rect: Rect) -> (String, Layout) {
        let mut layout = self.layout.clone();
        geometry::place(&mut layout, self.in_flow, self.rect, rect);
        (self.id.clone(), layout)
    }
}

fn set_layouts(label: &'static str, layouts: Vec<(String, Layout)>) -> Edit {
    Edit::new(label, |draft| {
        layouts
            .into_iter()
            .try_for_each(|(id, layout)| draft.element(&id).map(|element| element.layout = layout))
    })
}

impl Drag {
    fn new(start: Pos2, kind: Kind) -> Self {
        Self { start, latest: None, has_edited: false, kind }
    }

    /// A press on an element, which selects it at once, or on nothing.
    pub fn press(
        target: Option<String>,
        at: Pos2,
        extends: bool,
        document: &Document,
        actions: &mut Actions,
    ) -> Self {
        let mut kept = if extends { document.selection().to_vec() } else { Vec::new() };
        let Some(id) = target else {
            actions.push(Action::Select(kept.clone()));
            return Self::new(at, Kind::Marquee(kept));
        };
        let was_selected = document.selection().contains(&id);
        if !was_selected {
            kept.push(id.clone());
            actions.push(Action::Select(kept));
        }
        Self::new(at, Kind::Press { id, extends, was_selected })
    }

    pub fn resize(id: &str, handle: Handle, at: Pos2, space: Space, document: &Document) -> Option<Self> {
        let (placed, grabbed) = (document.placed(id)?, Box::new(Grabbed::new(id, at, space, document)?));
        let pivot = placed.element.transform.pivot.unwrap_or([0.5; 2]).into();
        Some(Self::new(
            at,
            Kind::Resize { grabbed, side: handle.side, own: space.basis(&placed, at)?, pivot },
        ))
    }

    pub fn draw(tool: Tool, at: Pos2, space: Space, document: &Document) -> Option<Self> {
        Some(Self::new(
            at,
            Kind::Draw { tool, parent: pick::container(document, space.pixel(at))?.id.clone() },
        ))
    }

    /// Follows this frame's input, and returns whether the drag goes on.
    pub fn advance(&mut self, ui: &Ui, space: Space, document: &Document, actions: &mut Actions) -> bool {
        let (pointer, modifiers, is_held, is_cancelled, is_double) = ui.input(|input| {
            let pointer = &input.pointer;
            let is_double = pointer.button_double_clicked(egui::PointerButton::Primary)
                || pointer.button_triple_clicked(egui::PointerButton::Primary);
            (
                pointer.latest_pos(),
                input.modifiers,
                pointer.primary_down(),
                input.key_pressed(Key::Escape),
                is_double,
            )
        });
        if is_cancelled {
            self.has_edited.then(|| actions.push(Action::AbandonGesture));
            return false;
        }
        let pointer =
            pointer.filter(|pointer| self.latest.is_some() || pointer.distance(self.start) >= THRESHOLD);
        if let Some(pointer) = pointer.filter(|pointer| self.latest != Some((*pointer, modifiers))) {
            self.latest = Some((pointer, modifiers));
            self.lift(space, document);
            self.follow(pointer, modifiers, space, document, actions);
        }
        if !is_held {
            self.release(is_double, space, document, actions);
        }
        is_held
    }

    /// Turns a press into a move, or into a reordering if the element is in a flow.
    fn lift(&mut self, space: Space, document: &Document) {
        let Kind::Press { id, extends, was_selected } = &self.kind else { return };
        // The press may have selected it in this same frame.
        let others = document.selection().iter().filter(|_| *extends || *was_selected);
        let ids = document.outline().outermost(&others.chain([id]).cloned().collect::<Vec<_>>());
        let grabbed = ids.iter().filter_map(|id| Grabbed::new(id, self.start, space, document));
        let (flowing, free): (Vec<_>, Vec<_>) = grabbed.partition(|grabbed| grabbed.in_flow);
        self.kind =
            match document.outline().parent(id).filter(|_| flowing.iter().any(|grabbed| grabbed.id == *id)) {
                Some(parent) => Kind::Reorder { parent: parent.id.clone(), gap: None },
                None => Kind::Move(free),
            };
    }

    fn follow(
        &mut self,
        pointer: Pos2,
        modifiers: Modifiers,
        space: Space,
        document: &Document,
        actions: &mut Actions,
    ) {
        let mut step = pointer - self.start;
        let edit = match &mut self.kind {
            Kind::Move(all) => {
                if modifiers.shift {
                    let lesser = usize::from(step.x.abs() >= step.y.abs());
                    step[lesser] = 0.0;
                }
                let layout = |one: &Grabbed| one.layout_at(moved(one.rect, one.parent.map(step).round()));
                set_layouts("Move", all.iter().map(layout).collect())
            }
            Kind::Resize { grabbed, side, own, pivot } => {
                let old = Vec2::from(grabbed.rect.size);
                let new = resized(old, *side, own.map(step), modifiers);
                // The transform turns about the pivot, which moves as the size changes.
                let drift = *pivot * (Vec2::from(new.size) - old);
                let shift = grabbed.parent.map(own.unmap(Vec2::from(new.origin) + drift)) - drift;
                set_layouts(
                    "Resize",
                    vec![grabbed.layout_at(Rect { size: new.size, ..moved(grabbed.rect, shift) })],
                )
            }
            Kind::Reorder { parent, gap } => return *gap = nearest_gap(parent, pointer, space, document),
            Kind::Marquee(kept) => {
                let band = egui::Rect::from_two_pos(self.start, pointer);
                return actions
                    .push(Action::Select([kept.clone(), caught(band, kept, space, document)].concat()));
            }
            Kind::Press { .. } | Kind::Draw { .. } => return,
        };
        self.has_edited = true;
        actions.push(edit);
    }

    fn release(&self, is_double: bool, space: Space, document: &Document, actions: &mut Actions) {
        match &self.kind {
            Kind::Press { was_selected: false, .. } => {}
            Kind::Press { id, extends: true, .. } => {
                actions.push(Action::Select(toggled(document.selection(), id)))
            }
            Kind::Press { id, .. } if is_double => {
                match pick::child_at(document, id, space.pixel(self.start)) {
                    Some(child) => actions.push(Action::Select(vec![child])),
                    None => actions.push(Command::SelectChildren),
                }
            }
            Kind::Press { id, .. } => actions.push(Action::Select(vec![id.clone()])),
            Kind::Reorder { parent, gap: Some((index, _)) } => {
                let is_sibling =
                    |id: &&String| document.outline().parent(id).is_some_and(|own| own.id == *parent);
                let ids: Vec<_> = document.selection().iter().filter(is_sibling).cloned().collect();
                actions.push(edit::tree::relocate(&ids, Slot { parent: parent.clone(), index: *index }));
            }
            Kind::Draw { tool, parent } => {
                let Some(element) = self.drawn(*tool, parent, space, document) else { return };
                let next = match tool {
                    Tool::Text => Some(Command::SelectChildren),
                    Tool::Image if element.image.is_none() => Some(Command::ImportImages),
                    _ => None,
                };
                actions.push(edit::tree::add(Slot { parent: parent.clone(), index: usize::MAX }, element));
                next.into_iter().for_each(|command| actions.push(command));
            }
            _ => {}
        }
    }

    fn drawn(&self, tool: Tool, parent: &str, space: Space, document: &Document) -> Option<Element> {
        let (parent, mut element) = (document.placed(parent)?, tool.element(document.project()));
        let [from, to] =
            [self.start, self.band().unwrap_or(self.start)].map(|point| space.local(&parent, point));
        let rect = egui::Rect::from_two_pos(from?.round().to_pos2(), to?.round().to_pos2());
        let layout = &mut element.layout;
        if parent.element.layout.flow == Flow::Free {
            [layout.x, layout.y] = [rect.left(), rect.top()].map(geometry::tidy);
        }
        if self.latest.is_some() {
            [layout.width, layout.height] =
                [rect.width(), rect.height()].map(|side| Length::Pixels(geometry::tidy(side.max(1.0))));
        }
        Some(element)
    }

    /// The corner opposite the start. Shift makes a drawn element square.
    fn band(&self) -> Option<Pos2> {
        let (pointer, modifiers) = self.latest?;
        let step = pointer - self.start;
        let square = self.start + egui::vec2(step.x.signum(), step.y.signum()) * step.abs().max_elem();
        Some(if modifiers.shift && matches!(self.kind, Kind::Draw { .. }) { square } else { pointer })
    }

    pub fn paint(&self, painter: &Painter) {
        let accent = Palette::of(painter.ctx()).accent;
        match (&self.kind, self.band()) {
            (Kind::Marquee(_) | Kind::Draw { .. }, Some(corner)) => {
                let band = egui::Rect::from_two_pos(self.start, corner);
                painter.rect(band, 0, accent.gamma_multiply(0.12), (1.0, accent), StrokeKind::Inside);
            }
            (Kind::Reorder { gap: Some((_, line)), .. }, _) => _ = painter.line_segment(*line, (3.0, accent)),
            _ => {}
        }
    }
}

/// The root's children that a band touches. One that holds the whole band is only its background.
fn caught(band: egui::Rect, except: &[String], space: Space, document: &Document) -> Vec<String> {
    let children = document.outline().root().into_iter().flat_map(|root| &root.children);
    let is_caught = |id: &String| {
        let bounds = document
            .placed(id)
            .filter(|placed| placed.shown)
            .map(|placed| egui::Rect::from_points(&space.corners(&placed)));
        bounds.is_some_and(|bounds| bounds.intersects(band) && !bounds.contains_rect(band))
            && !except.contains(id)
    };
    children.map(|child| child.id.clone()).filter(is_caught).collect()
}

/// The place among a flow's children whose edge is nearest the pointer, with that edge.
fn nearest_gap(parent: &str, pointer: Pos2, space: Space, document: &Document) -> Option<(usize, [Pos2; 2])> {
    let parent = document.outline().element(parent)?;
    let flowing = parent.children.iter().enumerate().filter(|(_, child)| !child.layout.is_anchored());
    let gaps = flowing.filter_map(|(index, child)| {
        let [top_left, top_right, bottom_right, bottom_left] = space.corners(&document.placed(&child.id)?);
        Some(match parent.layout.flow {
            Flow::Column => [(index, [top_left, top_right]), (index + 1, [bottom_left, bottom_right])],
            _ => [(index, [top_left, bottom_left]), (index + 1, [top_right, bottom_right])],
        })
    });
    let distance = |(_, line): &(usize, [Pos2; 2])| egui::Rect::from_points(line).distance_to_pos(pointer);
    gaps.flatten().min_by(|a, b| distance(a).total_cmp(&distance(b)))
}
