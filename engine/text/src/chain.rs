use std::sync::Arc;

use crate::{Face, Overrides, itemize::first_covering};

/// Faces in the order in which they are tried. There is at least one.
#[derive(Clone, Debug)]
pub struct Chain {
    faces: Arc<[Face]>,
    overrides: Arc<Overrides>,
}

impl Chain {
    /// `first`, then its fallbacks.
    #[doc(hidden)]
    pub fn new(first: Face, fallbacks: impl IntoIterator<Item = Face>) -> Self {
        Self { faces: [first].into_iter().chain(fallbacks).collect(), overrides: Arc::default() }
    }

    /// The same with a designer's changes. Their icons come last in the list, and yet are tried first.
    #[must_use]
    #[doc(hidden)]
    pub fn with_overrides(&self, overrides: Arc<Overrides>) -> Self {
        let fonts = self.faces.iter().filter(|face| !face.is_icons());
        Self { faces: fonts.chain(&overrides.icons).cloned().collect(), overrides }
    }

    /// The faces.
    #[doc(hidden)]
    pub fn faces(&self) -> &[Face] {
        &self.faces
    }

    /// The designer's changes.
    #[doc(hidden)]
    pub fn overrides(&self) -> &Overrides {
        &self.overrides
    }

    /// The index of the face that draws a character on its own, and the glyph there.
    #[doc(hidden)]
    pub fn find(&self, character: char) -> Option<(usize, u16)> {
        let icon = self.overrides.icons().filter(|icons| icons.has(character)).map(|_| self.faces.len() - 1);
        let index = icon.unwrap_or_else(|| first_covering(character.encode_utf8(&mut [0; 4]), &self.faces));
        Some((index, self.faces[index].glyph(character)?))
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.faces, &other.faces)
    }
}
