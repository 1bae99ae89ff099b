use std::sync::Arc;

use quoin_atlas::EntryId;
use quoin_draw::internal::{Entries, EntryContent, PoolError};
use quoin_formats::{
    Bytes, FileError, Picture, Project,
    internal::{NoSuch, Svg, decode_to_draw, halved, no_such},
};
use rustc_hash::FxHashMap;

/// Past this many texels a side, vector images come in steps of a quarter octave, so that zooming redraws few.
const LARGEST_EXACT_VECTOR: f32 = 512.0;

/// Why an image cannot be drawn.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum ImageError {
    #[error(transparent)]
    Unknown(#[from] NoSuch),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Pool(#[from] PoolError),
}

enum Origin {
    File(Bytes),
    Vector(Bytes, Svg),
    Baked(EntryId),
}

struct Image {
    file: Arc<str>,
    origin: Origin,
    size: Result<[u32; 2], ImageError>,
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
                Origin::File(bytes) | Origin::Vector(bytes, _) => project.assets.get(&**file) == Some(bytes),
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

    pub(crate) fn size(&mut self, project: &Project, file: &str) -> Result<[u32; 2], ImageError> {
        if let Some(image) = self.known.get(file) {
            return image.size.clone();
        }
        let Some(bytes) = project.assets.get(file) else {
            return Err(no_such("image", file, project.assets.keys().map(String::as_str)).into());
        };
        let (file, page_size): (Arc<str>, _) = (file.into(), project.manifest.page_size());
        if Svg::is_named(&file) {
            let (origin, size) = match Svg::read(&file, bytes).map(|svg| (svg.size(), svg)) {
                Ok((size, svg)) => (Origin::Vector(bytes.clone(), svg), Ok(size)),
                Err(error) => (Origin::File(bytes.clone()), Err(error.into())),
            };
            self.known.insert(file.clone(), Image { file, origin, size: size.clone() });
            return size;
        }
        let size = decode_to_draw(&file, bytes, page_size).map_err(ImageError::File).map(|picture| {
            let size = picture.size();
            self.decoded.insert(file.clone(), picture);
            size
        });
        self.known
            .insert(file.clone(), Image { file, origin: Origin::File(bytes.clone()), size: size.clone() });
        size
    }

    /// The spec of an image whose size is known, held for one quad. It will be drawn at `scale` pixels a texel.
    pub(crate) fn hold(
        &mut self,
        file: &str,
        scale: [f32; 2],
        entries: &mut Entries,
    ) -> Result<u32, ImageError> {
        let image = &self.known[file];
        let own_size = image.size.clone()?;
        let content = EntryContent::Image { file: image.file.clone(), own_size };
        if let Origin::Vector(_, svg) = &image.origin {
            let size = [0, 1].map(|axis| match own_size[axis] as f32 * scale[axis] {
                side if side <= LARGEST_EXACT_VECTOR => side.round() as u32,
                side => ((side.log2() * 4.0).ceil() / 4.0).exp2() as u32,
            });
            let size = size.map(|side| side.clamp(1, entries.pool().page_size()));
            return Ok(entries.hold_picture(content, size, |_| Ok(svg.draw(size)))?);
        }
        // Filtering reads four texels, so anything drawn at half size or less needs a reduced copy.
        let halvings =
            (1.001 / scale[0].max(scale[1])).min(own_size[0].max(own_size[1]) as f32).log2() as u32;
        let spec = entries.hold_picture(content, own_size.map(|side| side.div_ceil(1 << halvings)), |pool| {
            let whole = match (self.decoded.remove(file), &image.origin) {
                (Some(picture), _) => picture,
                (None, Origin::Baked(entry)) => pool.picture(*entry),
                (None, Origin::File(bytes) | Origin::Vector(bytes, _)) => {
                    decode_to_draw(file, bytes, pool.page_size())?
                }
            };
            Ok((0..halvings).fold(whole, |picture, _| halved(&picture)))
        });
        Ok(spec?)
    }
}
