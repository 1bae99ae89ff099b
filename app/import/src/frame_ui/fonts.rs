//! Copies fonts into the project, each locale's own too, and makes a text style of each `Font`.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use quoin_formats::{Bytes, FileError, internal::limits};
use quoin_text::{
    FontFile,
    internal::{Face, open_face},
};
use serde_json::{Map, Value, json};

use super::{Dialect, files::absence, output::Output, xml::Node};
use crate::{names::file_name, templates::showcase_file};

const FALLBACK: &str = "fonts/Inter-Regular.otf";
const FALLBACK_LICENCE: &str = "fonts/OFL.txt";
/// A font's size is in points.
const PIXELS_PER_POINT: f64 = 4.0 / 3.0;

/// A font file in the project.
struct Copied {
    path: String,
    face: Face,
}

#[derive(Default)]
struct Group {
    /// The first locale's comes first.
    files: Vec<Copied>,
    /// The file of each locale that has another.
    locales: BTreeMap<String, String>,
}

#[derive(Default)]
pub struct Fonts {
    /// The group of each font file, by its path in the input.
    group_names: HashMap<String, String>,
    groups: BTreeMap<String, Group>,
    text_styles: Map<String, Value>,
    /// All that the interface's texts hold.
    pub characters: BTreeSet<char>,
}

fn first_face(name: &str, bytes: Bytes) -> Result<Face, FileError> {
    let font = FontFile::read(name, bytes)?;
    open_face(&font, font.faces().first().ok_or_else(|| FileError::new(name, "has no face"))?)
}

fn fallback_group(output: &mut Output) -> String {
    if let Some(name) = output.fonts.group_names.get("") {
        return name.clone();
    }
    for path in [FALLBACK, FALLBACK_LICENCE] {
        output.project.put(path.into(), showcase_file(path).contents());
    }
    let name = output.project.unused_name("groups", "fallback");
    let face = first_face(FALLBACK, Bytes::new(showcase_file(FALLBACK).contents()));
    let files = Vec::from_iter(face.ok().map(|face| Copied { path: FALLBACK.into(), face }));
    output.fonts.groups.insert(name.clone(), Group { files, ..Group::default() });
    output.fonts.group_names.insert(String::new(), name.clone());
    name
}

/// Adds a file to a group, unless that has its like, and returns its path in the project.
fn add_file(output: &mut Output, group: &mut Group, file: &str, stem: &str) -> Result<String, FileError> {
    let bytes = output.files.read(file)?;
    if let Some(same) = group.files.iter().find(|own| output.project.file(&own.path) == Some(&bytes)) {
        return Ok(same.path.clone());
    }
    let face = first_face(file, bytes.clone())?;
    let extension =
        file.rsplit('/').next().and_then(|name| name.rsplit_once('.')).map_or("ttf", |(_, end)| end);
    let path = format!("fonts/{stem}.{}", file_name(extension).to_lowercase());
    output.project.put(path.clone(), bytes);
    group.files.push(Copied { path: path.clone(), face });
    Ok(path)
}

/// The name of the group for a font's path.
fn group(output: &mut Output, node: &Node, path: &str) -> Result<String, String> {
    let found = output.find_asset(&[path]);
    let usual = found.usual.ok_or_else(|| absence("font", "", path))?;
    if let Some(name) = output.fonts.group_names.get(&usual) {
        return Ok(name.clone());
    }
    let last_step = usual.rsplit('/').next().unwrap_or_default();
    let name =
        output.project.unused_name("groups", last_step.rsplit_once('.').map_or(last_step, |(stem, _)| stem));
    let mut group = Group::default();
    let first = add_file(output, &mut group, &usual, &name).map_err(|error| error.to_string())?;
    for (locale, file) in found.others {
        let stem = output.project.unused_name("groups", &format!("{name}_{locale}"));
        match add_file(output, &mut group, &file, &stem) {
            Ok(own) if own == first => {}
            Ok(own) => _ = group.locales.insert(locale, own),
            Err(error) => output.project.warn(node.problem(format!("{error}; {first} stands in for it"))),
        }
    }
    // Files of one family would otherwise be chosen by their styles.
    if !group.locales.is_empty() {
        for locale in &output.locales {
            group.locales.entry(locale.tag.clone()).or_insert_with(|| first.clone());
        }
    }
    output.fonts.groups.insert(name.clone(), group);
    output.fonts.group_names.insert(usual, name.clone());
    Ok(name)
}

/// The text style of a `Font`, or of a `TextComponent` that names its own file. With no node, that of text which has no font.
pub fn text_style(output: &mut Output, node: Option<&Node>) -> String {
    let usual_size = if output.dialect == Dialect::Early { 12.0 } else { 24.0 };
    let Some(node) = node else {
        let font = json!({ "group": fallback_group(output), "size": usual_size * PIXELS_PER_POINT });
        return named(output, "Default", font);
    };
    let path = node.get("file").or(node.get("font")).unwrap_or_default();
    let group = group(output, node, path).unwrap_or_else(|cause| {
        output.project.warn(node.problem(format!("{cause}; Inter stands in for it")));
        fallback_group(output)
    });
    let points = output
        .number(node, "size", 1.0..=f64::from(limits::FONT_SIZE) / PIXELS_PER_POINT)
        .unwrap_or(usual_size);
    // The game sets each letter by itself, and leaves out the font's gap between lines.
    let mut font =
        json!({ "group": group, "size": points * PIXELS_PER_POINT, "features": { "kern": 0, "liga": 0 } });
    if let Some(metrics) = output.fonts.groups[&group].files.first().map(|file| file.face.metrics()) {
        font["line_height"] =
            ((f64::from(metrics.ascent + metrics.descent) * 1e4).round() / 1e4).clamp(0.1, 100.0).into();
    }
    let reach = f64::from(limits::EFFECT) / 2.0;
    if let Some(width) = output.number(node, "outline", 0.0..=reach).filter(|width| *width > 0.0) {
        font["effects"]["outline"] = json!({ "width": width, "color": "#000000" });
    }
    let offset = ["shadowX", "shadowY"]
        .map(|axis| output.number(node, axis, -reach / 2.0..=reach / 2.0).unwrap_or(0.0));
    if offset != [0.0; 2] {
        font["effects"]["shadow"] = json!({ "offset": offset, "color": "#000000" });
    }
    named(output, &node.name("name").map_or_else(|| format!("{group} {points}"), str::to_owned), font)
}

fn named(output: &mut Output, wanted: &str, font: Value) -> String {
    let (style, wanted) = (json!({ "font": font }), file_name(wanted));
    let is_twin = |name: &str| {
        name.strip_prefix(&wanted)
            .is_some_and(|rest| rest.bytes().all(|end| end == b'_' || end.is_ascii_digit()))
    };
    if let Some((name, _)) =
        output.fonts.text_styles.iter().find(|(name, known)| **known == style && is_twin(name))
    {
        return name.clone();
    }
    let name = output.project.unused_name("text_styles", &wanted);
    output.fonts.text_styles.insert(name.clone(), style);
    name
}

/// Adds what the manifest has to say about fonts.
pub fn finish(output: &mut Output) {
    if output.fonts.groups.is_empty() {
        fallback_group(output);
    }
    let Fonts { groups, text_styles, characters, .. } = std::mem::take(&mut output.fonts);
    for (name, Group { files, locales }) in groups {
        let lacks = |letter: &&char| {
            !letter.is_control() && files.iter().all(|file| file.face.glyph(**letter).is_none())
        };
        let lacking: Vec<_> = characters.iter().filter(lacks).collect();
        if let Some(first) = files.first().filter(|_| !lacking.is_empty()) {
            let (count, some) = (lacking.len(), String::from_iter(lacking.into_iter().take(8)));
            let cause = format!(
                "lacks {count} of the interface's characters, such as {some:?}, so the missing-glyph rule is off; add a font to the group {name:?}, and turn it on"
            );
            output.project.warn(FileError::new(&first.path, cause));
            output.project.manifest["checks"]["off"] = json!(["missing-glyph"]);
        }
        let files: Vec<_> = files.into_iter().map(|file| file.path).collect();
        let locales: BTreeMap<_, _> = locales.into_iter().map(|(locale, file)| (locale, [file])).collect();
        output.project.manifest["fonts"][name] = json!({ "files": files, "locales": locales });
    }
    output.project.manifest["text_styles"] = text_styles.into();
}
