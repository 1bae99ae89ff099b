//! The files that were decoded lately, since one sheet or page serves many entries.

use std::sync::Arc;

use quoin_formats::{FileError, Picture, internal::Blocks};

/// Bytes that are kept while one update loads what it shows, and from one update to the next.
const KEPT_WHILE_LOADING: usize = 96 << 20;
const KEPT_BETWEEN_UPDATES: usize = 8 << 20;

/// A file or a page.
pub enum Decoded {
    /// With premultiplied colour.
    Pictures(Vec<Picture>),
    Blocks(Blocks),
}

impl Decoded {
    fn bytes(&self) -> usize {
        match self {
            Self::Pictures(pictures) => pictures.iter().map(|picture| picture.pixels().len()).sum(),
            Self::Blocks(blocks) => blocks.bytes().len(),
        }
    }
}

/// The most recently used comes last. One that somebody else still holds is never dropped.
pub struct DecodedFiles<Key>(Vec<(Key, Result<Arc<Decoded>, FileError>)>);

impl<Key> Default for DecodedFiles<Key> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<Key: PartialEq> DecodedFiles<Key> {
    /// A failure is remembered too.
    pub fn get(
        &mut self,
        key: Key,
        decode: impl FnOnce() -> Result<Decoded, FileError>,
    ) -> Result<Arc<Decoded>, FileError> {
        let found = match self.0.iter().rposition(|(known, _)| *known == key) {
            Some(index) => self.0.remove(index).1,
            None => {
                self.keep(KEPT_WHILE_LOADING);
                decode().map(Arc::new)
            }
        };
        self.0.push((key, found.clone()));
        found
    }

    pub fn end_update(&mut self) {
        self.keep(KEPT_BETWEEN_UPDATES);
    }

    pub fn retain(&mut self, is_kept: impl Fn(&Key) -> bool) {
        self.0.retain(|(key, _)| is_kept(key));
    }

    fn keep(&mut self, most: usize) {
        let spare_bytes = |found: &Result<Arc<Decoded>, _>| {
            found.as_ref().ok().filter(|decoded| Arc::strong_count(decoded) == 1).map_or(0, |own| own.bytes())
        };
        let mut total: usize = self.0.iter().map(|(_, found)| spare_bytes(found)).sum();
        self.0.retain(|(_, found)| {
            let freed = if total > most { spare_bytes(found) } else { 0 };
            total -= freed;
            freed == 0
        });
    }
}
