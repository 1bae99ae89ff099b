//! Puts images on pages: trimmed, each different picture once, and beside those that are shown with it.

use std::collections::{BTreeMap, HashMap};

use quoin_formats::{
    Bytes, Channels, Compression, Picture,
    internal::{
        Atlas, AtlasPage, BakedImage, Blocks, ImageContents, PageKind, Region, TreeName, cropped,
        image_setting, paste, split_name, without_metadata,
    },
};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::Job;
use crate::{
    Error,
    cache::{Digest, WithFiles},
    images::{Facts, PictureFacts, premultiplied_pictures},
};

/// Texels from which a picture has a page of its own, and up to which a page is filled with what is shown elsewhere.
const LARGE: u64 = 512 * 512;
/// Texels on a page of pictures that are shown together. A game decodes all of a page for any one of them.
const FULL: u64 = 1024 * 1024;
/// Rows of texels that one thread compresses at a time.
const STRIP: u32 = 64;

/// One picture of a file, as it goes on a page.
#[derive(Clone, Copy)]
struct Member<'a> {
    file: &'a str,
    picture: u32,
    /// The part of it that is kept.
    origin: [u32; 2],
    size: [u32; 2],
    /// The same for members whose texels are.
    digest: Digest,
    is_compressed: bool,
}

fn texels(size: [u32; 2]) -> u64 {
    u64::from(size[0]) * u64::from(size[1])
}

/// What gives one or a few pages.
enum Batch<'a> {
    /// A PNG or a JPEG that is a page as it is.
    File(Member<'a>, Bytes),
    Packed(Vec<Member<'a>>),
}

/// Its files are the pages, which its regions count from 0.
#[derive(Serialize, Deserialize)]
struct Packed {
    pages: Vec<(PageKind, [u32; 2])>,
    regions: Vec<Region>,
}

pub(super) fn pack(job: &Job<'_>, facts: &[(&str, Facts)], atlas: &mut Atlas) -> Result<(), Error> {
    let (mut members, mut batches, mut loose) = (Vec::new(), Vec::new(), Vec::new());
    let mut seen = std::collections::HashSet::new();
    for (file, facts) in facts {
        let Facts::Raster { contents, pictures } = facts else { continue };
        if *contents
            != (ImageContents {
                description_error: contents.description_error.clone(),
                ..ImageContents::still(contents.size)
            })
        {
            atlas
                .contents
                .insert((*file).to_owned(), ImageContents { description_error: None, ..contents.clone() });
        }
        for (picture, own) in (0..).zip(pictures) {
            let (member, stored) = member(job, file, picture, contents, own);
            members.push((member, contents.size));
            match stored {
                _ if !seen.insert(member.digest) => {}
                Some(bytes) => batches.push(Batch::File(member, bytes)),
                None => loose.push(member),
            }
        }
    }
    batches.extend(grouped(job, loose).into_iter().map(Batch::Packed));

    let manifest = &job.project.manifest;
    let packed = batches.par_iter().map(|batch| match batch {
        Batch::File(member, bytes) => {
            let regions = vec![Region { page: 0, origin: [0; 2], size: member.size }];
            Ok((Packed { pages: vec![(PageKind::Image, member.size)], regions }, vec![bytes.clone()]))
        }
        Batch::Packed(members) => {
            let digests: Vec<_> = members.iter().map(|member| member.digest).collect();
            job.run.get_with_files("image pages", &(digests, manifest.packer, manifest.page_size()), || {
                draw(job, members)
            })
        }
    });
    let mut regions = HashMap::new();
    for (batch, (own, files)) in batches.iter().zip(packed.collect::<Result<Vec<_>, Error>>()?) {
        let first = atlas.pages.len() as u32;
        for ((kind, size), bytes) in own.pages.into_iter().zip(files) {
            atlas.pages.push(AtlasPage::new(atlas.pages.len(), kind, size, bytes, Vec::new()));
        }
        let members = match batch {
            Batch::File(member, _) => std::slice::from_ref(member),
            Batch::Packed(members) => members,
        };
        let placed = members.iter().zip(own.regions);
        regions.extend(
            placed.map(|(member, region)| (member.digest, Region { page: first + region.page, ..region })),
        );
    }
    atlas.images.extend(members.into_iter().map(|(member, whole)| BakedImage {
        file: member.file.to_owned(),
        picture: member.picture,
        region: regions[&member.digest],
        offset: member.origin,
        size: (member.size != whole).then_some(whole),
    }));
    Ok(())
}

/// Also gives the file that stands as its page, if it needs no other.
fn member<'a>(
    job: &Job<'_>,
    file: &'a str,
    picture: u32,
    contents: &ImageContents,
    &PictureFacts { origin, size, digest }: &PictureFacts,
) -> (Member<'a>, Option<Bytes>) {
    let whole = contents.size;
    let compression = image_setting(&job.project.manifest, file, |settings| settings.compression);
    let is_compressed = compression == Some(Compression::Bc7);
    let keeping = |start: [u32; 2], kept: [u32; 2]| {
        let inside = [0, 1].map(|axis| origin[axis] - start[axis]);
        let digest = Digest::of(&(digest, inside, kept, is_compressed));
        Member { file, picture, origin: start, size: kept, digest, is_compressed }
    };
    if is_compressed {
        let start = origin.map(|at| at / Blocks::SIDE * Blocks::SIDE);
        let end = Blocks::padded([0, 1].map(|axis| origin[axis] + size[axis]));
        return (keeping(start, [0, 1].map(|axis| end[axis].min(whole[axis]) - start[axis])), None);
    }
    let bytes = &job.project.assets[file];
    let is_jpeg = bytes.starts_with(b"\xff\xd8");
    // Encoding a large PNG again takes long, and gains little unless it has a wide border or was hardly compressed.
    let is_good = texels(size) >= LARGE
        && texels(size) * 10 >= texels(whole) * 9
        && (bytes.len() as u64) < 3 * texels(whole);
    match (is_jpeg || is_good).then(|| without_metadata(bytes)).flatten() {
        Some(stored) => (keeping([0; 2], whole), Some(stored)),
        None => (keeping(origin, size), None),
    }
}

/// Pictures go together by the screens that show them. Those that only the game's data names go by their folders.
fn grouped<'a>(job: &Job<'_>, members: Vec<Member<'a>>) -> Vec<Vec<Member<'a>>> {
    let project = job.project;
    let mut screens = HashMap::<&str, Vec<&str>>::new();
    for screen in project.screens.keys() {
        for file in job.inputs.images_of(&TreeName::Screen(screen.clone())) {
            screens.entry(file).or_default().push(screen);
        }
    }
    let stand_ins = project.manifest.images.values().flat_map(|settings| &settings.locales);
    let locales: HashMap<_, _> = stand_ins.map(|(locale, image)| (split_name(image).0, locale)).collect();

    let (mut batches, mut groups) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    for member in members {
        if texels(member.size) >= LARGE
            || member.size.iter().any(|side| *side > project.manifest.page_size() / 4 * 4)
        {
            batches.push(vec![member]);
            continue;
        }
        let folder = || member.file.rsplit_once('/').map(|(folder, _)| folder);
        let shown_in = screens.get(member.file).ok_or_else(folder);
        groups.entry(((member.is_compressed, locales.get(member.file)), shown_in)).or_default().push(member);
    }
    // The last page, how full it is, and whose pictures it takes.
    let mut last = None;
    for ((kind, _), group) in groups {
        let wanted: u64 = group.iter().map(|member| texels(member.size)).sum();
        let mut filled = last
            .filter(|(own, filled): &(_, u64)| *own == kind && filled + wanted <= LARGE)
            .map(|(_, filled)| filled);
        for member in group {
            let own = texels(member.size);
            filled = filled.filter(|filled| filled + own <= FULL);
            match batches.last_mut().filter(|_| filled.is_some()) {
                Some(batch) => batch.push(member),
                None => batches.push(vec![member]),
            }
            filled = Some(filled.unwrap_or(0) + own);
        }
        last = filled.map(|filled| (kind, filled));
    }
    batches
}

/// The members are all compressed, or none is.
fn draw(job: &Job<'_>, members: &[Member<'_>]) -> Result<WithFiles<Packed>, Error> {
    job.progress.check()?;
    let mut pictures = Vec::new();
    for of_file in members.chunk_by(|a, b| a.file == b.file) {
        let decoded = premultiplied_pictures(of_file[0].file, &job.project.assets[of_file[0].file])?;
        pictures.extend(
            of_file
                .iter()
                .map(|member| cropped(&decoded[member.picture as usize], member.origin, member.size)),
        );
    }
    // Blocks are packed as if each were a texel.
    let unit = if members[0].is_compressed { Blocks::SIDE } else { 1 };
    let sizes: Vec<_> = members.iter().map(|member| member.size.map(|side| side.div_ceil(unit))).collect();
    let manifest = &job.project.manifest;
    let side = sizes.iter().flatten().fold(manifest.page_size() / unit, |most, side| most.max(*side));
    let packing =
        quoin_atlas::pack_with(manifest.packer, &sizes, side).expect("a page is as large as any of them");
    let regions: Vec<_> = packing
        .regions
        .iter()
        .zip(members)
        .map(|(region, member)| Region {
            origin: region.origin.map(|at| at * unit),
            size: member.size,
            ..*region
        })
        .collect();

    let (mut pages, mut files) = (Vec::new(), Vec::new());
    for (page, extent) in (0..).zip(packing.extents) {
        let size = extent.map(|side| side * unit);
        let own = regions.iter().zip(&pictures).filter(|(region, _)| region.page == page);
        if members[0].is_compressed {
            let mut blocks = Blocks::transparent(size);
            own.for_each(|(region, picture)| compress_into(&mut blocks, region.origin, picture));
            pages.push((PageKind::Bc7, size));
            files.push(Bytes::new(blocks.to_dds()));
        } else {
            let mut whole = Picture::blank(size, Channels::Four);
            own.for_each(|(region, picture)| paste(&mut whole, region.origin, picture));
            pages.push((PageKind::Color, size));
            files.push(Bytes::new(whole.to_png()));
        }
    }
    Ok((Packed { pages, regions }, files))
}

fn compress_into(page: &mut Blocks, [x, y]: [u32; 2], picture: &Picture) {
    let [width, height] = picture.size();
    let tops: Vec<_> = (0..height).step_by(STRIP as usize).collect();
    let strip = |top: &u32| Blocks::encode(&cropped(picture, [0, *top], [width, STRIP.min(height - top)]));
    for (top, blocks) in tops.iter().zip(tops.par_iter().map(strip).collect::<Vec<_>>()) {
        page.paste([x, y + top], &blocks);
    }
}
