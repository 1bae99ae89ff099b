use std::sync::Arc;

use crate::{
    internal::{Face, Overrides},
    itemize::first_covering,
};

/// Faces in the order in which they are tried. There is at least one.
#[derive(Clone, Debug)]
pub struct Chain {
    faces: Arc<[Face]>,
    overrides: Arc<Overrides>,
}

impl Chain {
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.faces, &other.faces)
    }
}

/// `first`, then its fallbacks.
pub fn new_chain(first: Face, fallbacks: impl IntoIterator<Item = Face>) -> Chain {
    Chain { faces: [first].into_iter().chain(fallbacks).collect(), overrides: Arc::default() }
}

/// The same with a designer's changes. Their icons come last in the list, and yet are tried first.
#[must_use]
pub fn chain_with_overrides(chain: &Chain, overrides: Arc<Overrides>) -> Chain {
    let fonts = chain.faces.iter().filter(|face| !face.is_icons());
    Chain { faces: fonts.chain(&overrides.icons).cloned().collect(), overrides }
}

/// The faces.
pub fn chain_faces(chain: &Chain) -> &[Face] {
    &chain.faces
}

/// The designer's changes.
pub fn chain_overrides(chain: &Chain) -> &Overrides {
    &chain.overrides
}

/// The index of the face that draws a character on its own, and the glyph there.
pub fn face_for(chain: &Chain, character: char) -> Option<(usize, u16)> {
    let icon = chain.overrides.icons().filter(|icons| icons.has(character)).map(|_| chain.faces.len() - 1);
    let only = (chain.faces.len() == 1).then_some(0);
    let index =
        icon.or(only).unwrap_or_else(|| first_covering(character.encode_utf8(&mut [0; 4]), &chain.faces));
    let face = &chain.faces[index];
    Some((index, face.glyph(character).filter(|glyph| !face.has_damaged_picture(*glyph))?))
}

/// The size that a pixel font, a sheet or a folder of pictures was drawn at.
pub fn natural_size(chain: &Chain) -> Option<f32> {
    let lead = &chain_faces(chain)[0];
    lead.native_size()
        .filter(|size| *size > 1.0 && !quoin_formats::internal::AtlasFont::is_description(lead.file()))
}
