//! The glyphs of an `SVG ` table, through read-fonts.

use std::sync::{Arc, Mutex, PoisonError};

use quoin_formats::{
    Color, FileError,
    internal::{Svg, SvgGlyphs},
};
use read_fonts::{FontRef, TableProvider, tables::svg};

/// Documents that one face keeps read. Emoji fonts put most of their glyphs in a few large ones.
const MOST_DOCUMENTS: usize = 8;

type Document = Result<Arc<SvgGlyphs>, FileError>;

pub(crate) struct SvgFace<'a> {
    table: Option<svg::Svg<'a>>,
    /// Each by the address of its bytes, the most recent last.
    documents: Mutex<Vec<(usize, Document)>>,
}

impl<'a> SvgFace<'a> {
    pub(crate) fn new(font: &FontRef<'a>) -> Self {
        Self { table: font.svg().ok(), documents: Mutex::default() }
    }

    pub(crate) fn has(&self, glyph: u16) -> bool {
        self.bytes(glyph).is_some()
    }

    /// A glyph as an image one em square, and whether any of it takes the text's colour. `None` if it is not SVG.
    pub(crate) fn glyph(
        &self,
        glyph: u16,
        em: u16,
        palette: &[Color],
        text: Color,
    ) -> Option<Result<(Svg, bool), FileError>> {
        let document = self.document(self.bytes(glyph)?);
        Some(document.and_then(|document| {
            Ok((document.glyph("", glyph, em, palette, text)?, document.takes_text_color(glyph)))
        }))
    }

    fn bytes(&self, glyph: u16) -> Option<&'a [u8]> {
        self.table.as_ref()?.glyph_data(glyph.into())
    }

    fn document(&self, bytes: &[u8]) -> Document {
        let mut documents = self.documents.lock().unwrap_or_else(PoisonError::into_inner);
        let address = bytes.as_ptr().addr();
        let document = match documents.iter().position(|(known, _)| *known == address) {
            Some(index) => documents.remove(index).1,
            None => SvgGlyphs::read("", bytes).map(Arc::new),
        };
        if documents.len() == MOST_DOCUMENTS {
            drop(documents.remove(0));
        }
        documents.push((address, document.clone()));
        document
    }
}
