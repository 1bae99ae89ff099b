use std::sync::Arc;

use quoin_atlas::EntryId;
use quoin_formats::{Bytes, Picture, Project};
use rustc_hash::FxHashMap;

use super::{Content, Entries};
use crate::problem::no_such;

enum Origin {
    File(Bytes),
    Baked(EntryId),
}

struct Image {
    file: Arc<str>,
    origin: Origin,
    size: Result<[u32; 2], String>,
}

/// The images that elements have asked for.
#[derive(Default)]
pub(crate) struct Images {
    known: FxHashMap<Arc<str>, Image>,
    /// Decoded for measuring, and kept only until this update has painted.
    decoded: FxHashMap<Arc<str>, Picture>,
}

impl Images {
    pub(super) fn add_baked(&mut self, file: &str, entry: EntryId, size: [u32; 2]) {
        self.known
            .insert(file.into(), Image { file: file.into(), origin: Origin::Baked(entry), size: Ok(size) });
    }

    /// Forgets the images whose files have changed or gone.
    pub(crate) fn reload(&mut self, project: &Project, entries: &mut Entries) {
        self.known.retain(|file, image| {
            let is_current = match &image.origin {
                Origin::File(bytes) => project.assets.get(&**file) == Some(bytes),
                Origin::Baked(_) => !project.assets.contains_key(&**file),
            };
            if !is_current {
                entries.forget_image(file);
            }
            is_current
        });
    }

    pub(crate) fn end_update(&mut self) {
        self.decoded.clear();
    }

    pub(crate) fn size(&mut self, project: &Project, file: &str) -> Result<[u32; 2], String> {
        if let Some(image) = self.known.get(file) {
            return image.size.clone();
        }
        let Some(bytes) = project.assets.get(file) else {
            return Err(no_such("image", file, project.assets.keys().map(String::as_str)));
        };
        let (file, page_size): (Arc<str>, _) = (file.into(), project.manifest.page_size());
        let size = decode(&file, bytes).and_then(|picture| {
            let [width, height] = picture.size();
            if width.max(height) > page_size {
                return Err(format!(
                    "{file} is {width} x {height} pixels, larger than a page of {page_size}; \
                     shrink it, or raise \"page_size\" in quoin.json"
                ));
            }
            self.decoded.insert(file.clone(), picture);
            Ok([width, height])
        });
        self.known
            .insert(file.clone(), Image { file, origin: Origin::File(bytes.clone()), size: size.clone() });
        size
    }

    /// The spec of an image whose size is known, halved this many times, held for one quad.
    pub(crate) fn hold(&mut self, file: &str, halvings: u8, entries: &mut Entries) -> Result<u32, String> {
        let image = &self.known[file];
        if let Some(spec) = entries.hold_image(&image.file, halvings) {
            return Ok(spec);
        }
        let whole = match (self.decoded.remove(file), &image.origin) {
            (Some(picture), _) => picture,
            (None, Origin::File(bytes)) => decode(file, bytes)?,
            (None, Origin::Baked(entry)) => entries.pool().picture(*entry),
        };
        let picture = (0..halvings).fold(whole, |picture, _| picture.halved());
        let content = Content::Image { file: image.file.clone(), halvings };
        let entry = entries.add(&picture, content).map_err(|error| format!("{file} {error}"))?;
        Ok(entries.hold(entry))
    }
}

fn decode(file: &str, bytes: &[u8]) -> Result<Picture, String> {
    Picture::decode(file, bytes).map(Picture::premultiplied).map_err(|error| error.to_string())
}
