//! What a bundle's bytes go to.

use std::{collections::BTreeMap, io::Write};

use quoin_formats::{
    Bundle,
    internal::{LARGEST_DEFLATED_ASSET, Region, atlas_of, is_image},
};
use quoin_text::internal::is_font;

/// Bytes of a bundle's file, largest first. A page is shared out among what lies on it, by area.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Sizes {
    /// The pages of glyphs that each locale loads. One that several load counts for each.
    pub locales: Vec<(String, u64)>,
    /// Each font file, with its glyphs.
    pub fonts: Vec<(String, u64)>,
    /// Each image.
    pub images: Vec<(String, u64)>,
}

fn deflated(bytes: &[u8]) -> u64 {
    if bytes.len() > LARGEST_DEFLATED_ASSET {
        return bytes.len() as u64;
    }
    let mut encoder = flate2::write::DeflateEncoder::new(Vec::new(), flate2::Compression::new(3));
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("writing to memory cannot fail").len()
        as u64
}

fn largest_first(sizes: impl IntoIterator<Item = (impl Into<String>, u64)>) -> Vec<(String, u64)> {
    let mut sizes: Vec<_> = sizes.into_iter().map(|(name, bytes)| (name.into(), bytes)).collect();
    sizes.sort_by_key(|(_, bytes)| std::cmp::Reverse(*bytes));
    sizes
}

impl Sizes {
    /// It compresses the fonts to find out.
    pub fn of(bundle: &Bundle) -> Self {
        let project = &bundle.project;
        let atlas = atlas_of(bundle);
        let glyphs = || {
            atlas.faces.iter().flat_map(|face| {
                face.glyphs.iter().filter_map(|glyph| Some((face.file.as_str(), glyph.region?)))
            })
        };
        let images = || atlas.images.iter().map(|image| (image.file.as_str(), image.region));
        let (area, mut used) = (
            |region: Region| f64::from(region.size[0]) * f64::from(region.size[1]),
            vec![0.0; atlas.pages.len()],
        );
        glyphs().chain(images()).for_each(|(_, region)| used[region.page as usize] += area(region));
        let share = |region: Region| {
            atlas.pages[region.page as usize].stored_size() as f64 * area(region) / used[region.page as usize]
        };
        let add_up = |pieces: &mut dyn Iterator<Item = (&str, Region)>, is_own: fn(&str) -> bool| {
            let files = project.assets.iter().filter(|(path, _)| is_own(path));
            let mut sizes: BTreeMap<_, _> =
                files.map(|(path, bytes)| (path.clone(), deflated(bytes) as f64)).collect();
            pieces.for_each(|(file, region)| *sizes.entry(file.to_owned()).or_default() += share(region));
            largest_first(sizes.into_iter().map(|(file, bytes)| (file, bytes.round() as u64)))
        };
        let loaded_by = |locale: &String| {
            let is_loaded = |region: &Region| {
                Some(atlas.pages[region.page as usize].locales())
                    .is_some_and(|own| own.is_empty() || own.contains(locale))
            };
            glyphs().map(|(_, region)| region).filter(is_loaded).map(share).sum::<f64>().round() as u64
        };
        Self {
            locales: largest_first(project.manifest.locales.iter().map(|locale| (locale, loaded_by(locale)))),
            fonts: add_up(&mut glyphs(), |path| is_font(path)),
            images: add_up(&mut images(), |path| is_image(path)),
        }
    }
}
