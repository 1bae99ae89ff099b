//! Puts glyphs on pages by the locales that need them, and images on pages of their own.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    sync::Arc,
};

use quoin_formats::{
    Channels, FileError, Manifest, Picture, Project,
    internal::{
        Atlas, AtlasPage, BakedFace, BakedImage, Region, Svg, decode_to_draw, paste, reachable_images,
    },
};
use rayon::prelude::*;

use super::{Needs, Reason, needs::Need};

/// A dozen locales that share some letters could otherwise make hundreds of tiny pages.
const MOST_SETS: usize = 32;

/// Each with the file to blame for it, and the place for its region.
type Pieces<'a> = Vec<(&'a str, &'a Picture, &'a mut Option<Region>)>;
type Image<'a> = (&'a str, Picture, Option<Region>);
type Locales = BTreeSet<String>;
type Reasons = HashMap<Region, Vec<Arc<Reason>>>;

pub(super) fn pack(project: &Project, mut needs: Needs) -> Result<(Atlas, Reasons), FileError> {
    let mut sets = BTreeMap::<Locales, Pieces<'_>>::new();
    for ((file, ..), (_, glyphs)) in &mut needs.glyphs {
        for Need { glyph, picture, reasons } in glyphs.values_mut() {
            if let Some(Some(picture)) = picture {
                sets.entry(reasons.iter().map(|reason| reason.locale.clone()).collect()).or_default().push((
                    file,
                    picture,
                    &mut glyph.region,
                ));
            }
        }
    }
    merge_the_least(&mut sets);
    let (mut sets, mut pages): (Vec<_>, _) = (sets.into_iter().collect(), Vec::new());
    sets.sort_by_key(|(locales, _)| std::cmp::Reverse(locales.len()));
    for (locales, pieces) in sets {
        let is_for_all = project.manifest.locales.iter().all(|locale| locales.contains(locale));
        place(
            pieces,
            &locales.into_iter().filter(|_| !is_for_all).collect::<Vec<_>>(),
            &project.manifest,
            &mut pages,
        )?;
    }
    let mut images = images(project)?;
    place(
        images.iter_mut().map(|(file, picture, region)| (*file, &*picture, region)).collect(),
        &[],
        &project.manifest,
        &mut pages,
    )?;

    let mut reasons = Reasons::new();
    let faces = needs.glyphs.into_iter().map(|((file, index, axes), (_, glyphs))| {
        let glyphs = glyphs.into_values().map(|need| {
            reasons.extend(need.glyph.region.map(|region| (region, need.reasons)));
            need.glyph
        });
        BakedFace {
            file,
            index,
            axes: axes.into_iter().map(|(tag, bits)| (tag, f32::from_bits(bits))).collect(),
            glyphs: glyphs.collect(),
        }
    });
    let atlas = Atlas {
        faces: faces.collect(),
        images: images
            .into_iter()
            .filter_map(|(file, _, region)| Some(BakedImage { file: file.into(), region: region? }))
            .collect(),
        pages: pages
            .into_par_iter()
            .enumerate()
            .map(|(index, (picture, locales))| AtlasPage::new(index, &picture, locales))
            .collect(),
    };
    Ok((atlas, reasons))
}

/// The smallest set joins whichever has the fewest locales load what they do not need.
fn merge_the_least(sets: &mut BTreeMap<Locales, Pieces<'_>>) {
    while sets.len() > MOST_SETS {
        let smallest = sets.iter().min_by_key(|(_, pieces)| pieces.len()).map(|(locales, _)| locales.clone());
        let Some((own, mut pieces)) = smallest.and_then(|locales| sets.remove_entry(&locales)) else {
            return;
        };
        let waste = |(other, others): &(&Locales, &Pieces<'_>)| {
            other.difference(&own).count() * pieces.len() + own.difference(other).count() * others.len()
        };
        let nearest = sets.iter().min_by_key(waste).map(|(locales, _)| locales.clone()).unwrap_or_default();
        pieces.extend(sets.remove(&nearest).into_iter().flatten());
        sets.entry(&own | &nearest).or_default().extend(pieces);
    }
}

fn images(project: &Project) -> Result<Vec<Image<'_>>, FileError> {
    let mut images = Vec::new();
    for file in reachable_images(project) {
        let missing = || FileError::new(file, "a style names this image, but there is no such file");
        let bytes = project.assets.get(file).ok_or_else(missing)?;
        images.extend(read_image(project, file, bytes)?.map(|picture| (file, picture, None)));
    }
    Ok(images)
}

/// The picture that goes on a page. It goes in whole, since the engine makes the reduced copies that a screen size
/// calls for. A vector image has none, and is drawn from its file.
pub(crate) fn read_image(project: &Project, file: &str, bytes: &[u8]) -> Result<Option<Picture>, FileError> {
    if Svg::is_named(file) {
        Svg::read(file, bytes).map(|_| None)
    } else {
        decode_to_draw(file, bytes, project.manifest.page_size()).map(Some)
    }
}

fn place(
    pieces: Pieces<'_>,
    locales: &[String],
    manifest: &Manifest,
    pages: &mut Vec<(Picture, Vec<String>)>,
) -> Result<(), FileError> {
    let (single, colored) =
        pieces.into_iter().partition::<Vec<_>, _>(|(_, picture, _)| picture.channels() == Channels::One);
    for (pieces, channels) in [(single, Channels::One), (colored, Channels::Four)] {
        let sizes: Vec<_> = pieces.iter().map(|(_, picture, _)| picture.size()).collect();
        let packing = quoin_atlas::pack_with(manifest.packer, &sizes, manifest.page_size())
            .map_err(|error| FileError::new(pieces[error.index].0, error))?;
        let first = pages.len() as u32;
        pages.extend(
            packing.extents.iter().map(|extent| (Picture::blank(*extent, channels), locales.to_vec())),
        );
        for (region, (_, picture, place)) in packing.regions.iter().zip(pieces) {
            let region = place.insert(Region { page: first + region.page, ..*region });
            paste(&mut pages[region.page as usize].0, region.origin, picture);
        }
    }
    Ok(())
}
