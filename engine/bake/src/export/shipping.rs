//! Which font files a bundle carries, whole or without their outlines.

use std::collections::{BTreeMap, BTreeSet};

use quoin_formats::{
    Bytes,
    internal::{Svg, font_files, glyph_images, is_image, is_script, path_beside, reachable_images},
};
use quoin_text::{
    FontFile,
    internal::{
        Face, Lines, Setting, Shaper, Shaping, is_font, new_chain, open_face, page_files, without_outlines,
    },
};
use quoin_ui::{Ui, internal::font_groups};

/// The fonts with their pages, images and licences, vector images and scripts. `drawn` is every face that the screens draw `texts` with.
pub(super) fn assets(ui: &Ui, drawn: &[Face], texts: &BTreeSet<String>) -> BTreeMap<String, Bytes> {
    let project = ui.project();
    let vectors = reachable_images(project).into_iter().filter(|file| Svg::is_named(file));
    let mut wanted: BTreeSet<_> = font_files(project)
        .into_iter()
        .chain(glyph_images(project))
        .chain(vectors)
        .map(str::to_owned)
        .collect();
    // Each file, whether a group wants it whole, and the faces that groups take from it.
    let mut files = BTreeMap::new();
    for (name, group) in font_groups(ui) {
        for (file, info) in group.styles() {
            wanted.extend(page_files(file).iter().map(|page| path_beside(file.name(), page)));
            let (_, is_whole, indices) = files.entry(file.name()).or_insert((file, false, BTreeSet::new()));
            *is_whole |= !project.manifest.fonts[name].bundle.shaping_only;
            indices.insert(info.index);
        }
    }
    let shipped = |(path, bytes): (&String, &Bytes)| {
        let stripped = || {
            let (file, _, indices) = files.get(path.as_str()).filter(|(_, is_whole, _)| !is_whole)?;
            let bytes = without_outlines(file, |index| indices.contains(&index))?;
            let copy = FontFile::read(path, bytes.clone()).ok()?;
            let mut faces = drawn.iter().filter(|face| face.file() == path);
            faces
                .all(|face| open_face(&copy, face.info()).is_ok_and(|copy| shape_alike([face, &copy], texts)))
                .then_some(bytes)
        };
        (path.clone(), stripped().unwrap_or_else(|| bytes.clone()))
    };
    let is_shipped = |path: &str| {
        wanted.contains(path) || is_script(path) || (path.starts_with("fonts/") && is_licence(path))
    };
    project.assets.iter().filter(|(path, _)| is_shipped(path)).map(shipped).collect()
}

/// The shaper reads outlines to place marks in a font without GPOS, and to vary advances in one without HVAR.
fn shape_alike(faces: [&Face; 2], texts: &BTreeSet<String>) -> bool {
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
