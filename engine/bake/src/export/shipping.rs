//! The files that a bundle carries beside its pages: fonts, whole, cut or without their outlines, vector images, scripts and sounds.

use std::collections::{BTreeMap, BTreeSet};

use quoin_formats::{
    Bytes, FileError, FontGroup, Picture,
    internal::{Svg, font_files, glyph_images, is_image, is_script, path_beside, sound_name},
};
use quoin_text::{
    FontFile,
    internal::{
        Face, Lines, Setting, Shaper, Shaping, cut_to_characters, is_font, new_chain, open_face, page_files,
        without_outlines,
    },
};
use quoin_ui::{Ui, internal::font_groups};
use rayon::prelude::*;

use super::{Declared, Job, scripts};
use crate::{Error, cache::Digest, faces::FaceName, images::Facts};

/// Texts are compared in this many lots, so that a change to one has few shaped again.
const LOTS: usize = 32;

/// What the screens draw.
pub(super) struct Drawn<'a> {
    pub faces: Vec<Face>,
    pub texts: &'a BTreeSet<String>,
    pub declared: &'a Declared,
    pub images: &'a [(&'a str, Facts)],
}

/// A font file, with the groups that have it and the faces that they take from it.
struct Use<'a> {
    file: &'a FontFile,
    groups: BTreeMap<&'a str, &'a FontGroup>,
    indices: BTreeSet<u32>,
}

pub(super) fn assets(job: &Job<'_>, ui: &Ui, drawn: &Drawn<'_>) -> Result<BTreeMap<String, Bytes>, Error> {
    let project = job.project;
    let is_shipped = |path: &str| {
        is_script(path) || sound_name(path).is_some() || (path.starts_with("fonts/") && is_licence(path))
    };
    let fonts = font_files(project);
    let mut assets = (*project.assets).clone();
    assets.retain(|path, _| fonts.contains(path.as_str()) || is_shipped(path));
    for (file, facts) in drawn.images {
        if let Facts::Vector { outlines } = facts {
            assets.insert(
                (*file).to_owned(),
                outlines.clone().map_or_else(|| project.assets[*file].clone(), Bytes::new),
            );
        }
    }

    let mut pictures: BTreeSet<_> = glyph_images(project).into_iter().map(str::to_owned).collect();
    let mut uses = BTreeMap::new();
    for (name, group) in font_groups(ui) {
        for (file, info) in group.styles() {
            pictures.extend(page_files(file).iter().map(|page| path_beside(file.name(), page)));
            let own = uses.entry(file.name()).or_insert(Use {
                file,
                groups: BTreeMap::new(),
                indices: BTreeSet::new(),
            });
            own.groups.insert(name, &project.manifest.fonts[name]);
            own.indices.insert(info.index);
        }
    }
    for (path, bytes) in pictures.iter().filter_map(|path| project.assets.get_key_value(path)) {
        assets.insert(path.clone(), in_a_runtime_format(job, path, bytes)?);
    }
    let smaller = uses.par_iter().map(|(path, own)| Ok((*path, smaller(job, own, drawn)?)));
    for (path, bytes) in smaller.collect::<Result<Vec<_>, Error>>()? {
        assets.extend(bytes.map(|bytes| (path.to_owned(), bytes)));
    }
    Ok(assets)
}

/// A font's picture keeps its name, since a loader goes by the contents.
fn in_a_runtime_format(job: &Job<'_>, path: &str, bytes: &Bytes) -> Result<Bytes, FileError> {
    if Svg::is_named(path) {
        let svg = Svg::read_in(job.project, path, bytes)?;
        return Ok(if svg.has_text() { Bytes::new(svg.to_outlines()) } else { bytes.clone() });
    }
    if bytes.starts_with(b"\x89PNG") || bytes.starts_with(b"\xff\xd8") {
        return Ok(bytes.clone());
    }
    Picture::decode(path, bytes).map(|picture| Bytes::new(picture.to_png()))
}

/// `None` for a file that ships as it is.
fn smaller(job: &Job<'_>, own: &Use<'_>, drawn: &Drawn<'_>) -> Result<Option<Bytes>, Error> {
    let mut whole = own.groups.values().filter(|group| !group.bundle.shaping_only).peekable();
    if whole.peek().is_none() {
        stripped(job, own, drawn)
    } else if whole.all(|group| !group.bundle.scripts.is_empty()) {
        cut(job, own, drawn)
    } else {
        Ok(None)
    }
}

/// Beside its groups' scripts, a font keeps every character that the project has or declares.
fn cut(job: &Job<'_>, own: &Use<'_>, drawn: &Drawn<'_>) -> Result<Option<Bytes>, Error> {
    let names: BTreeSet<_> = own.groups.values().flat_map(|group| &group.bundle.scripts).collect();
    let scripts: Vec<_> = names.iter().flat_map(|name| scripts::parse(name).unwrap_or_default()).collect();
    let mut used = crate::Characters::default();
    used.add_project(job.project);
    drawn.texts.iter().for_each(|text| used.add_text(text));
    own.groups.keys().filter_map(|name| drawn.declared.get(*name)).for_each(|declared| used.add(declared));
    let faces = own.file.faces().iter().filter(|info| own.indices.contains(&info.index));
    let mut others = BTreeSet::new();
    for face in faces.filter_map(|info| open_face(own.file, info).ok()) {
        let characters = crate::font::resolve_characters(&used, &new_chain(face, []));
        others.extend(characters.into_iter().filter(|character| !scripts::is_in(*character, &scripts)));
    }
    let inputs = (job.inputs.file(own.file.name()), &own.indices, &names, &others);
    let ((), mut files) = job.run.get_with_files("cut font", &inputs, || {
        let keeps = |character| others.contains(&character) || scripts::is_in(character, &scripts);
        let cut = cut_to_characters(own.file, |index| own.indices.contains(&index), keeps);
        // A font that loses little can come out larger, as its tables are written more plainly.
        let cut = cut.filter(|cut| cut.len() < job.project.assets[own.file.name()].len());
        job.progress.check().map(|()| ((), cut.into_iter().collect()))
    })?;
    Ok(files.pop())
}

/// The shaper reads outlines to place marks in a font without GPOS, and to vary advances in one without HVAR.
fn stripped(job: &Job<'_>, own: &Use<'_>, drawn: &Drawn<'_>) -> Result<Option<Bytes>, Error> {
    let path = own.file.name();
    let Some(bytes) = without_outlines(own.file, |index| own.indices.contains(&index)) else {
        return Ok(None);
    };
    let Ok(copy) = FontFile::read(path, bytes.clone()) else { return Ok(None) };
    let mut lots = vec![Vec::new(); LOTS];
    drawn.texts.iter().for_each(|text| lots[Digest::of_bytes(text.as_bytes()).0 as usize % LOTS].push(text));
    for face in drawn.faces.iter().filter(|face| face.file() == path) {
        let Ok(copy) = open_face(&copy, face.info()) else { return Ok(None) };
        for texts in lots.iter().filter(|texts| !texts.is_empty()) {
            let inputs = (job.inputs.file(path), FaceName::of(face), texts);
            if !job.run.get("shaping", &inputs, || {
                job.progress.check().map(|()| shape_alike([face, &copy], texts))
            })? {
                return Ok(None);
            }
        }
    }
    Ok(Some(bytes))
}

fn shape_alike(faces: [&Face; 2], texts: &[&String]) -> bool {
    let (chains, mut shaper) = (faces.map(|face| new_chain(face.clone(), [])), Shaper::default());
    texts.iter().all(|text| {
        let [whole, copy] = chains.each_ref().map(|chain| {
            let (paragraph, mut lines) = (shaper.shape(text, chain, &Shaping::default()), Lines::default());
            shaper.break_lines(&paragraph, &Setting::new(1.0), &mut lines);
            // Another face draws what this one lacks.
            lines.glyphs.retain(|glyph| glyph.id != 0);
            (lines.glyphs, lines.size)
        });
        whole == copy
    })
}

/// Open fonts may be passed on only with their licences.
fn is_licence(path: &str) -> bool {
    let path = path.to_lowercase();
    let (folder, name) = path.rsplit_once('/').unwrap_or(("", &path));
    let words: Vec<_> = name.split(|letter: char| !letter.is_alphabetic()).collect();
    let has_word =
        |starts: &[&str]| words.iter().any(|word| starts.iter().any(|start| word.starts_with(start)));
    let is_text = name.rsplit_once('.').is_none_or(|(_, extension)| ["txt", "md"].contains(&extension));
    let lies_with_licences =
        folder.split('/').any(|folder| ["licence", "license", "ofl"].contains(&folder.trim_end_matches('s')));
    let is_named =
        name.contains("licen") || has_word(&["ofl", "copying", "copyright"]) || name.ends_with("ofl.txt");
    let is_private = has_word(&["invoice", "receipt", "purchase", "serial"]) || words.contains(&"key");
    let is_backup = [".bak", ".orig", "~"].iter().any(|end| name.ends_with(end));
    (is_named || (lies_with_licences && is_text))
        && !is_private
        && !is_backup
        && !is_font(&path)
        && !is_image(&path)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_licence_is_told_from_what_lies_near_it() {
        for path in
            ["OFL.txt", "Inter-LICENSE", "Noto/LICENCE.pdf", "licenses/Inter.txt", "COPYING", "copyright"]
        {
            assert!(super::is_licence(&format!("fonts/{path}")), "{path}");
        }
        for path in [
            "Licensed/invoice.pdf",
            "Licensed/notes.txt",
            "licence-invoice.pdf",
            "licenses/mail.eml",
            "License key.txt",
            "OFL.txt.bak",
        ] {
            assert!(!super::is_licence(&format!("fonts/{path}")), "{path}");
        }
    }
}
