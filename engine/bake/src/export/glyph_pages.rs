//! Draws the glyphs, and puts them on pages by the locales that need them.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    sync::Arc,
};

use quoin_formats::{
    Bytes, Channels, FileError, Picture,
    internal::{AtlasPage, BakedFace, BakedGlyph, GlyphRecipe, PageKind, Region, paste},
};
use quoin_text::internal::{GlyphImage, Lettering, draw_glyph};
use quoin_ui::{Ui, internal::letterings};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Job, Reason, needs::Glyphs};
use crate::{Error, cache::WithFiles, faces::FaceName};

/// A dozen locales that share some letters could otherwise make hundreds of tiny pages.
const MOST_SETS: usize = 32;
/// Glyphs in a set, past which each face and size gets pages of its own. A screen then decodes only the sizes that it
/// shows, and one more glyph does not have all the others drawn again.
const LARGE_SET: usize = 1500;

/// The indices of some of the project's locales.
type Locales = BTreeSet<usize>;
pub(super) type Reasons = HashMap<Region, Vec<Arc<Reason>>>;

struct Need<'a> {
    face: &'a FaceName,
    recipe: GlyphRecipe,
    id: u16,
    locales: Locales,
    reasons: Vec<Arc<Reason>>,
}

/// Some glyphs, packed. Its files are the pages, which its regions count from 0.
#[derive(Serialize, Deserialize)]
struct Packed {
    pages: Vec<(PageKind, [u32; 2])>,
    /// Each glyph's offset, and its region if it has ink.
    glyphs: Vec<([f32; 2], Option<Region>)>,
}

/// `by_locale` has the glyphs of each of the project's locales. `ui` has its fonts.
pub(super) fn pack(
    job: &Job<'_>,
    ui: &Ui,
    by_locale: &[Glyphs],
    pages: &mut Vec<AtlasPage>,
) -> Result<(Vec<BakedFace>, Reasons), Error> {
    let manifest = &job.project.manifest;
    let needs = merged(by_locale);
    let sets = sets(&needs);
    let names: BTreeSet<_> = needs.iter().map(|need| need.face).collect();
    let faces =
        names.into_iter().map(|name| Ok((name, name.open(ui)?))).collect::<Result<Faces<'_>, FileError>>()?;
    let letterings = letterings(ui);
    let packed = sets.par_iter().map(|(_, members)| {
        let members: Vec<_> = members.iter().map(|index| &needs[*index]).collect();
        let runs = members.chunk_by(|a, b| (a.face, a.recipe) == (b.face, b.recipe));
        let listed: Vec<_> = runs
            .map(|run| (run[0].face, run[0].recipe, Vec::from_iter(run.iter().map(|need| need.id))))
            .collect();
        let inputs = (job.inputs.fonts, manifest.packer, manifest.page_size(), listed);
        job.run.get_with_files("glyph pages", &inputs, || draw(job, &faces, letterings, &members))
    });
    let packed: Vec<_> = packed.collect::<Result<_, Error>>()?;

    let mut placed = vec![([0.0; 2], None); needs.len()];
    for ((locales, members), (own, files)) in sets.into_iter().zip(packed) {
        let is_for_all = locales.len() == manifest.locales.len();
        let mut tags: Vec<_> = if is_for_all {
            Vec::new()
        } else {
            locales.iter().map(|index| manifest.locales[*index].clone()).collect()
        };
        tags.sort();
        let first = pages.len() as u32;
        for ((kind, size), bytes) in own.pages.into_iter().zip(files) {
            pages.push(AtlasPage::new(pages.len(), kind, size, bytes, tags.clone()));
        }
        for (index, (offset, region)) in members.into_iter().zip(own.glyphs) {
            placed[index] = (offset, region.map(|region| Region { page: first + region.page, ..region }));
        }
    }

    let (mut baked, mut reasons) = (BTreeMap::new(), Reasons::new());
    for (Need { face, recipe, id, reasons: own, .. }, (offset, region)) in needs.into_iter().zip(placed) {
        baked.entry(face).or_insert_with(|| face.baked()).glyphs.push(BakedGlyph {
            id,
            recipe,
            offset,
            region,
        });
        reasons.extend(region.map(|region| (region, own)));
    }
    Ok((baked.into_values().collect(), reasons))
}

type Faces<'a> = BTreeMap<&'a FaceName, quoin_text::internal::Face>;

/// In an order that does not depend on when things were found.
fn merged(by_locale: &[Glyphs]) -> Vec<Need<'_>> {
    let mut runs = BTreeMap::<_, BTreeMap<u16, Need<'_>>>::new();
    for (locale, glyphs) in by_locale.iter().enumerate() {
        for (face, recipe, glyphs) in glyphs.runs() {
            let run = runs.entry((face, recipe.key())).or_default();
            for (id, reasons) in glyphs {
                let new = || Need { face, recipe, id, locales: Locales::new(), reasons: Vec::new() };
                let need = run.entry(id).or_insert_with(new);
                need.locales.insert(locale);
                need.reasons.extend(reasons.cloned());
            }
        }
    }
    runs.into_values().flat_map(BTreeMap::into_values).collect()
}

/// The indices of the glyphs that are packed together, with the locales that load them. The most shared come first.
fn sets(needs: &[Need<'_>]) -> Vec<(Locales, Vec<usize>)> {
    let mut sets = BTreeMap::<Locales, Vec<usize>>::new();
    for (index, need) in needs.iter().enumerate() {
        sets.entry(need.locales.clone()).or_default().push(index);
    }
    merge_the_least(&mut sets);
    let mut split = Vec::new();
    for (locales, mut members) in sets {
        members.sort_unstable();
        let look = |index: &usize| (needs[*index].face, needs[*index].recipe.size);
        let mut parts: Vec<Vec<usize>> = Vec::new();
        for index in members.iter().copied() {
            match parts.iter_mut().find(|part| members.len() <= LARGE_SET || look(&part[0]) == look(&index)) {
                Some(part) => part.push(index),
                None => parts.push(vec![index]),
            }
        }
        split.extend(parts.into_iter().map(|part| (locales.clone(), part)));
    }
    split.sort_by_key(|(locales, _)| std::cmp::Reverse(locales.len()));
    split
}

/// The smallest set joins whichever has the fewest locales load what they do not need.
fn merge_the_least(sets: &mut BTreeMap<Locales, Vec<usize>>) {
    while sets.len() > MOST_SETS {
        let smallest = sets.iter().min_by_key(|(_, pieces)| pieces.len()).map(|(locales, _)| locales.clone());
        let Some((own, mut pieces)) = smallest.and_then(|locales| sets.remove_entry(&locales)) else {
            return;
        };
        let waste = |(other, others): &(&Locales, &Vec<usize>)| {
            other.difference(&own).count() * pieces.len() + own.difference(other).count() * others.len()
        };
        let nearest = sets.iter().min_by_key(waste).map(|(locales, _)| locales.clone()).unwrap_or_default();
        pieces.extend(sets.remove(&nearest).into_iter().flatten());
        sets.entry(&own | &nearest).or_default().extend(pieces);
    }
}

fn draw(
    job: &Job<'_>,
    faces: &Faces<'_>,
    letterings: &[Lettering],
    members: &[&Need<'_>],
) -> Result<WithFiles<Packed>, Error> {
    job.progress.check()?;
    let manifest = &job.project.manifest;
    let draw = |need: &&Need<'_>| draw_glyph(&faces[need.face], need.id, &need.recipe, letterings);
    let images: Vec<Option<GlyphImage>> = members.par_iter().map(draw).collect::<Result<_, _>>()?;
    let mut glyphs: Vec<_> =
        images.iter().map(|image| (image.as_ref().map_or([0.0; 2], |image| image.offset), None)).collect();
    let mut pages = Vec::new();
    for (channels, kind) in [(Channels::One, PageKind::Grey), (Channels::Four, PageKind::Color)] {
        let inked =
            images.iter().enumerate().filter_map(|(index, image)| Some((index, &image.as_ref()?.picture)));
        let own: Vec<_> = inked.filter(|(_, picture)| picture.channels() == channels).collect();
        let sizes: Vec<_> = own.iter().map(|(_, picture)| picture.size()).collect();
        let packing =
            quoin_atlas::pack_with(manifest.packer, &sizes, manifest.page_size()).map_err(|error| {
                let need = members[own[error.index].0];
                FileError::new(&need.face.file, format!("{} {error}", faces[need.face].describe(need.id)))
            })?;
        let first = pages.len();
        pages.extend(packing.extents.iter().map(|extent| (kind, Picture::blank(*extent, channels))));
        for (region, (index, picture)) in packing.regions.iter().zip(own) {
            let region = glyphs[index].1.insert(Region { page: first as u32 + region.page, ..*region });
            paste(&mut pages[region.page as usize].1, region.origin, picture);
        }
    }
    let files = pages.par_iter().map(|(_, picture)| Bytes::new(picture.to_png())).collect();
    Ok((
        Packed { pages: pages.iter().map(|(kind, picture)| (*kind, picture.size())).collect(), glyphs },
        files,
    ))
}
