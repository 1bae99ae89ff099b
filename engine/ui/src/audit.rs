//! What exporting and checking need to know about a frame. It is private between this crate and `quoin-bake`.

use std::sync::Arc;

use quoin_formats::{Blend, Color, GlyphRecipe, Paint, Part};
use quoin_text::{Face, Paragraph};

use crate::{ElementId, Rect, Ui, tree::NodeId, words};

/// A text that an element drew. Lengths are the element's own.
#[derive(Clone, Debug)]
pub struct Lettering {
    /// All of it, before any ellipsis.
    pub paragraph: Arc<Paragraph>,
    /// One for each span.
    pub inks: Vec<Ink>,
    /// Around the letters that were drawn.
    pub bounds: Rect,
    /// How much too wide and too high the whole text is for its box.
    pub excess: [f32; 2],
    /// How much too wide its widest word is, if that was split between lines.
    pub split: f32,
    /// Whether it ends in an ellipsis, and whether it would if it had to.
    pub is_cut: bool,
    pub gives_way: bool,
}

/// How one span is drawn.
#[derive(Clone, Debug)]
pub struct Ink {
    pub group: String,
    /// The em's height.
    pub size: f32,
    pub color: Color,
    pub layers: Vec<Stroke>,
}

/// What one layer of the effects makes its glyphs with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stroke {
    pub(crate) recipe: GlyphRecipe,
    /// For a glyph in colour.
    pub(crate) picture: GlyphRecipe,
    /// Places between two pixels at which a bitmap may start.
    pub(crate) phases: u8,
    /// The text's colour, in the layer of the letters themselves.
    pub(crate) fill: Option<Color>,
}

impl Stroke {
    /// A glyph's recipe when it starts on a whole pixel, and the number of places at which it may start.
    #[inline]
    pub(crate) fn recipe(&self, face: &Face, glyph: u16) -> (GlyphRecipe, u8) {
        match (self.fill.filter(|_| face.draws_in_color(glyph)), face.native_recipe()) {
            (Some(color), _) => {
                let mut recipe = self.picture;
                recipe.text_color = face.is_colored(glyph).then(|| face.text_color(glyph, color)).flatten();
                (recipe, 1)
            }
            (None, Some(native)) => (native, 1),
            (None, None) => (self.recipe, if face.is_pixel_art() { 1 } else { self.phases }),
        }
    }

    /// Every recipe that a glyph may be wanted in.
    pub fn recipes(&self, face: &Face, glyph: u16) -> impl Iterator<Item = GlyphRecipe> + use<> {
        let (mut recipe, phases) = self.recipe(face, glyph);
        (0..phases).map(move |phase| {
            recipe.phase = phase * (4 / phases);
            recipe
        })
    }
}

impl Ui {
    /// Has every text that is painted from now on recorded.
    #[doc(hidden)]
    pub fn record_letterings(&mut self) {
        self.resources.letterings = Some(Vec::new());
    }

    /// What an element's last painting recorded.
    #[doc(hidden)]
    pub fn letterings(&self, element: ElementId) -> &[Lettering] {
        self.tree.resolve(element).and_then(|node| self.letterings.get(&node)).map_or(&[], Vec::as_slice)
    }

    /// Texts among which each case of a message's choices shows, with `value` for every value.
    #[doc(hidden)]
    pub fn forms(&self, message: &str, value: &str, is_rich: bool) -> Vec<String> {
        words::forms(message, value, is_rich.then(|| self.project.manifest.tokens_in(self.theme())))
    }

    /// Why a message cannot be filled in, whatever its values are.
    #[doc(hidden)]
    pub fn mistake_in(message: &str) -> Option<String> {
        words::proofing::mistake_in(message)
    }

    /// Gives, for a message, the plural forms that a locale needs where the message has only those of English.
    #[doc(hidden)]
    pub fn lacking_plural_forms(locale: &str) -> impl Fn(&str) -> Vec<&'static str> + use<> {
        let forms = words::proofing::forms_by_count(locale);
        move |message| words::proofing::lacking_plural_forms(message, &forms)
    }

    /// The names of the values that a message takes.
    #[doc(hidden)]
    pub fn placeholders(message: &str) -> std::collections::BTreeSet<&str> {
        words::proofing::placeholders(message)
    }

    /// What the locale writes numbers with.
    #[doc(hidden)]
    pub fn numerals(&self) -> String {
        self.conventions.numerals()
    }

    /// The colour of a text in an element's opacity, and the colour behind it at a pixel, if plain fills alone make that.
    #[doc(hidden)]
    pub fn colors_at(&self, element: ElementId, text: Color, pixel: [f32; 2]) -> Option<[[f32; 3]; 2]> {
        let own = self.tree.resolve(element).filter(|node| !self.tree[*node].disabled)?;
        let channels = |Color(color): Color, node: NodeId| {
            let color = glam::Vec4::from(color.map(f32::from)) / 255.0;
            (color.truncate() * color.w).extend(color.w) * self.tree[node].opacity
        };
        let mut behind = glam::Vec4::ZERO;
        for node in self.nodes_at(pixel.into()).skip_while(|node| *node != own) {
            for fill in self.fills(node).into_iter().rev() {
                behind += channels(fill?, node) * (1.0 - behind.w);
                if behind.w > 0.98 {
                    let text = Some(channels(text, own)).filter(|text| text.w > 0.0)?;
                    return Some(
                        [text + behind * (1.0 - text.w), behind].map(|color| color.truncate().into()),
                    );
                }
            }
        }
        None
    }

    /// What covers a whole element, back to front: a colour, or `None` for anything else.
    fn fills(&self, node: NodeId) -> Vec<Option<Color>> {
        let (element, look) =
            (&self.tree[node].element, self.tree[node].live.as_ref().and_then(|live| live.look.as_ref()));
        let solid = |paint: &Paint| if let Paint::Solid(color) = paint { Some(*color) } else { None };
        let parts = look.iter().flat_map(|look| &look.parts).filter(|drawn| drawn.area.is_none());
        let styled = parts.filter_map(|drawn| match &drawn.part {
            Part::Fill(fill) => Some(solid(&fill.color).map(|color| color.tinted(drawn.tint))),
            Part::Image(_) => Some(None),
            _ => None,
        });
        let is_plain = element.image.is_none()
            && element.texture.is_none()
            && element.material.is_none()
            && element.points.is_empty()
            && self.tree[node].blend == Blend::Normal
            && !["progress", "radial"].contains(&element.kind())
            && self.painters.get(element.kind()).is_some();
        styled.chain(element.fill.as_ref().map(solid)).chain((!is_plain).then_some(None)).collect()
    }
}
