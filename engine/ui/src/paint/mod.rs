//! Painters turn elements into geometry. The built-in ones use only what is public here.

mod boxes;
mod builtin;
mod canvas;
mod context;
mod glyphs;
mod images;
mod look;
mod shapes;
mod text;

pub(crate) use self::canvas::Site;
pub use self::{
    canvas::Canvas,
    context::Context,
    images::{ImageLook, Pooled},
    look::TextLook,
    shapes::Corner,
    text::{GlyphBox, TextLayout},
};

/// What the pointer is doing to an element.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Interaction {
    /// Nothing.
    #[default]
    Idle,
    /// It is over the element.
    Hovered,
    /// It was pressed on the element and is still over it.
    Pushed,
    /// The element or an ancestor is disabled.
    Disabled,
}

impl Interaction {
    /// Every value.
    pub const ALL: &[Self] = &[Self::Idle, Self::Hovered, Self::Pushed, Self::Disabled];
}

/// Measures and draws one kind of element.
pub trait Painter: Send {
    /// The names of the style states to look for, best first.
    fn states(&self, interaction: Interaction) -> &'static [&'static str] {
        if interaction == Interaction::Disabled { &["Disabled", "Enabled"] } else { &["Enabled"] }
    }

    /// Whether the element is hovered, pushed and clicked.
    fn is_interactive(&self) -> bool {
        false
    }

    /// The size of the element's own content, without padding or children.
    ///
    /// `room` is infinite along an axis that is not decided yet. A width of 0 asks for the least. Given
    /// the width that it chose freely, it has to give the same height.
    fn measure(&self, _context: &mut Context<'_>, _room: [f32; 2]) -> [f32; 2] {
        [0.0; 2]
    }

    /// Draws the element. It is called again only when the element, its size or its state changes, or
    /// something else that it asked the canvas for.
    fn paint(&self, canvas: &mut Canvas<'_>);
}

/// Painters by kind. There are few, so a search beats a hash.
pub(crate) struct Painters(Vec<(String, Box<dyn Painter>)>);

impl Default for Painters {
    fn default() -> Self {
        let mut painters = Self(Vec::new());
        painters.register("box", Box::new(builtin::Plain));
        painters.register("text", Box::new(builtin::Plain));
        painters.register("image", Box::new(builtin::Image));
        painters.register("button", Box::new(builtin::Button));
        painters.register("polygon", Box::new(builtin::Path { is_closed: true }));
        painters.register("line", Box::new(builtin::Path { is_closed: false }));
        painters
    }
}

impl Painters {
    pub(crate) fn register(&mut self, kind: &str, painter: Box<dyn Painter>) {
        match self.0.iter_mut().find(|(known, _)| known == kind) {
            Some((_, old)) => *old = painter,
            None => self.0.push((kind.to_owned(), painter)),
        }
    }

    pub(crate) fn get(&self, kind: &str) -> Option<&dyn Painter> {
        self.0.iter().find(|(known, _)| known == kind).map(|(_, painter)| &**painter)
    }

    /// What draws a kind that has no painter of its own.
    pub(crate) fn plain(&self) -> &dyn Painter {
        &*self.0[0].1
    }

    pub(crate) fn kinds(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(kind, _)| kind.as_str())
    }
}
