//! A painter gives a kind of element its size, its drawing and its behaviour.

mod info;

use std::sync::Arc;

use quoin_formats::Element;

pub use self::info::{Setting, Template, WidgetInfo};
use crate::{
    event::Signal,
    handle::ElementId,
    paint::{Canvas, Context},
    tree::Role,
    ui::Ui,
};

/// Measures, draws and runs one kind of element.
///
/// ```
/// use quoin_ui::{Canvas, Context, Painter, Ui, formats::{Color, Element, make}};
///
/// struct Cross;
///
/// impl Painter for Cross {
///     fn measure(&self, _: &mut Context<'_>, _room: [f32; 2]) -> [f32; 2] {
///         [24.0, 24.0]
///     }
///
///     fn paint(&self, canvas: &mut Canvas<'_>) {
///         let [width, height] = canvas.bounds().size;
///         canvas.line(&[[0.0, 0.0], [width, height]], false, 2.0, Color::WHITE);
///         canvas.line(&[[width, 0.0], [0.0, height]], false, 2.0, Color::WHITE);
///     }
/// }
///
/// let mut ui = Ui::default();
/// ui.register("cross", Cross);
/// let root = ui.push_tree(Element::new("root"))?;
/// let close = ui.add(root, make!(Element { kind: Some("cross".into()), ..Element::new("close") }))?;
/// ui.update([640, 360]);
/// assert_eq!(ui.placed(close).map(|placed| placed.bounds().size), Some([24.0, 24.0]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Painter: Send + Sync {
    /// What the runtime and the tools need to know of the kind.
    fn info(&self) -> &WidgetInfo {
        &WidgetInfo::PLAIN
    }

    /// The part that it plays in input.
    fn role(&self) -> Role {
        Role::Plain
    }

    /// The style of an element that names none, unless the project has one that is named after the kind.
    fn style(&self, _element: &Element) -> Option<&str> {
        None
    }

    /// The size of the element's own content, without padding or children.
    ///
    /// `room` is infinite along an axis that is not decided yet. A width of 0 asks for the least. Given
    /// the width that it chose freely, it has to give the same height.
    fn measure(&self, context: &mut Context<'_>, room: [f32; 2]) -> [f32; 2] {
        context.measure_look(room[0])
    }

    /// Draws the element. It is called again only when the element, its size or its state changes, or
    /// something else that it asked the canvas for.
    fn paint(&self, canvas: &mut Canvas<'_>) {
        canvas.draw_look();
    }

    /// Whether the pointer hits the element at a point inside its box, which is not mirrored.
    fn is_hit_at(&self, _element: &Element, _size: [f32; 2], _point: [f32; 2]) -> bool {
        true
    }

    /// Acts on a signal, and returns whether it took it. One that it leaves may go on to the element's parent.
    fn handle(&self, _ui: &mut Ui, _element: ElementId, _signal: Signal<'_>) -> bool {
        false
    }
}

/// Painters by kind. There are few, so a search beats a hash.
#[derive(Clone)]
pub(crate) struct Painters {
    by_kind: Vec<(String, Arc<dyn Painter>)>,
    has_replaced_built_in: bool,
}

impl Painters {
    /// The first of the built-in ones draws every kind that has no painter.
    pub(crate) fn new(built_in: Vec<(&str, Arc<dyn Painter>)>) -> Self {
        let by_kind = built_in.into_iter().map(|(kind, painter)| (kind.to_owned(), painter)).collect();
        Self { by_kind, has_replaced_built_in: false }
    }

    pub(crate) fn register(&mut self, kind: &str, painter: Arc<dyn Painter>) {
        match self.by_kind.iter_mut().find(|(known, _)| known == kind) {
            Some((_, old)) => {
                *old = painter;
                self.has_replaced_built_in = true;
            }
            None => self.by_kind.push((kind.to_owned(), painter)),
        }
    }

    /// Whether a kind such as `box` may have a game's painter.
    pub(crate) fn has_replaced_built_in(&self) -> bool {
        self.has_replaced_built_in
    }

    #[inline]
    pub(crate) fn get(&self, kind: &str) -> Option<&Arc<dyn Painter>> {
        self.by_kind.iter().find(|(known, _)| known == kind).map(|(_, painter)| painter)
    }

    pub(crate) fn info(&self, kind: &str) -> &WidgetInfo {
        self.get(kind).map_or(&WidgetInfo::PLAIN, |painter| painter.info())
    }

    /// What draws a kind that has no painter of its own.
    pub(crate) fn plain(&self) -> &Arc<dyn Painter> {
        &self.by_kind[0].1
    }

    pub(crate) fn kinds(&self) -> impl Iterator<Item = &str> {
        self.by_kind.iter().map(|(kind, _)| kind.as_str())
    }
}
