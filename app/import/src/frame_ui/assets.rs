//! Copies textures and fonts into the project, with placeholders for those that are missing.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use quoin_formats::{
    Bytes, Channels, FileError, Picture,
    internal::{decode_size, limits},
};
use quoin_text::{
    FontFile,
    internal::{Face, open_face},
};
use serde_json::{Map, Value, json};

use super::{
    Dialect,
    files::{absence, has_extension, steps},
    output::Output,
    xml::Node,
};
use crate::{
    names::{file_name, path_step},
    templates::showcase_file,
};

const FALLBACK: &str = "fonts/Inter-Regular.otf";
const FALLBACK_LICENCE: &str = "fonts/OFL.txt";
/// What a part draws while the property that names its texture is empty.
const BLANK: &str = "images/blank.png";
/// A font's size is in points.
const PIXELS_PER_POINT: f64 = 4.0 / 3.0;
/// What a page needs around an image.
const GUTTERS: u32 = 64;
const PLACEHOLDER_SIDE: u32 = 128;

#[derive(Default)]
pub struct Assets {
    /// The group of each font file, by its path as it was written.
    groups: HashMap<String, String>,
    faces: BTreeMap<String, (String, Option<Face>)>,
    text_styles: Map<String, Value>,
    longest_side: u32,
    /// All that the interface's texts hold.
    pub characters: BTreeSet<char>,
    /// Those that only scripts name.
    pub kept_images: BTreeSet<String>,
    /// The copies that are not at their texture's path, by that path as `layer.lua` spells it.
    pub moved_images: BTreeMap<String, String>,
}

fn with_extension(path: &str, extension: &str) -> String {
    let stem =
        path.rsplit_once('.').filter(|(_, old)| !old.contains(['/', '\\'])).map_or(path, |(stem, _)| stem);
    format!("{stem}.{extension}")
}

/// Returns the texture's path in the project. That is in lower case, so that scripts can work it out.
pub fn texture(output: &mut Output, path: &str, problem: impl FnOnce(String) -> FileError) -> String {
    if path.trim().is_empty() {
        if output.project.file(BLANK).is_none() {
            output.project.put(BLANK.into(), Picture::blank([1, 1], Channels::Four).to_png());
        }
        return BLANK.into();
    }
    let png = with_extension(path.trim(), "png");
    let loose = png[..png.len() - ".png".len()].to_ascii_lowercase();
    let inside = steps("", &loose).unwrap_or_else(|| loose.rsplit(['/', '\\']).take(1).collect());
    let own = format!("images/{}.png", inside.into_iter().map(path_step).collect::<Vec<_>>().join("/"));
    let spelled = loose.split(['/', '\\']).filter(|step| !step.is_empty()).collect::<Vec<_>>().join("/");
    if own != format!("images/{spelled}.png") {
        output.assets.moved_images.insert(spelled, own.clone());
    }
    if output.project.file(&own).is_some() {
        return own;
    }
    let as_it_is = || output.files.find("", path).filter(|file| !has_extension(file, "htex"));
    let read = match output.files.find("", &png).or_else(as_it_is) {
        Some(file) => png_of(output, &file).map_err(|error| error.to_string()),
        None if output.files.find("", path).is_some() => {
            Err(format!("the texture \"{path}\" is in the game's own format, and has no PNG beside it"))
        }
        None => Err(absence("texture", "", path)),
    };
    let bytes = read.unwrap_or_else(|cause| {
        output.project.warn(problem(format!("{cause}; {own} is a placeholder")));
        Bytes::new(placeholder().to_png())
    });
    output.project.put(own.clone(), bytes);
    own
}

fn png_of(output: &mut Output, file: &str) -> Result<Bytes, FileError> {
    let bytes = output.files.read(file)?;
    let side = decode_size(file, &bytes)?.into_iter().max().unwrap_or_default();
    if side + GUTTERS > limits::PAGE_SIDE {
        let cause = format!("is {side} pixels on a side; the limit is {}", limits::PAGE_SIDE - GUTTERS);
        return Err(FileError::new(file, cause));
    }
    let picture = Picture::decode(file, &bytes)?;
    output.assets.longest_side = output.assets.longest_side.max(side);
    Ok(if has_extension(file, "png") { bytes } else { Bytes::new(picture.to_png()) })
}

/// Dark and translucent, so that text and frames over and under it still read.
fn placeholder() -> Picture {
    let (side, mut picture) = (PLACEHOLDER_SIDE, Picture::blank([PLACEHOLDER_SIDE; 2], Channels::Four));
    picture.fill([0, 0], [side; 2], [214, 92, 214, 200]);
    picture.fill([1, 1], [side - 2; 2], [52, 40, 62, 170]);
    picture.fill([1, 1], [side / 2 - 1; 2], [70, 52, 84, 170]);
    picture.fill([side / 2; 2], [side / 2 - 1; 2], [70, 52, 84, 170]);
    picture
}

fn first_face(name: &str, bytes: Bytes) -> Result<Face, FileError> {
    let font = FontFile::read(name, bytes)?;
    open_face(&font, font.faces().first().ok_or_else(|| FileError::new(name, "has no face"))?)
}

fn fallback_group(output: &mut Output) -> String {
    if !output.assets.groups.contains_key("") {
        [FALLBACK, FALLBACK_LICENCE]
            .into_iter()
            .for_each(|path| output.project.put(path.into(), showcase_file(path).contents()));
        let (group, face) = (
            output.project.unused_name("groups", "fallback"),
            first_face(FALLBACK, Bytes::new(showcase_file(FALLBACK).contents())),
        );
        output.assets.faces.insert(group.clone(), (FALLBACK.into(), face.ok()));
        output.assets.groups.insert(String::new(), group);
    }
    output.assets.groups[""].clone()
}

fn group(output: &mut Output, node: &Node, path: &str) -> String {
    let file = output.files.find("", path).ok_or_else(|| absence("font", "", path));
    let group = file.and_then(|file| {
        if !output.assets.groups.contains_key(&file) {
            let read =
                output.files.read(&file).and_then(|bytes| Ok((first_face(&file, bytes.clone())?, bytes)));
            let (face, bytes) = read.map_err(|error| error.to_string())?;
            let name = file.rsplit('/').next().unwrap_or_default();
            let (stem, extension) = name.rsplit_once('.').unwrap_or((name, "ttf"));
            let group = output.project.unused_name("groups", stem);
            let own = format!("fonts/{group}.{}", file_name(extension).to_lowercase());
            output.project.put(own.clone(), bytes);
            output.assets.faces.insert(group.clone(), (own, Some(face)));
            output.assets.groups.insert(file.clone(), group);
        }
        Ok(output.assets.groups[&file].clone())
    });
    group.unwrap_or_else(|cause| {
        output.project.warn(node.problem(format!("{cause}; Inter stands in for it")));
        fallback_group(output)
    })
}

/// The text style of a `Font`, or of a `TextComponent` that names its own file. With no node, that of text which has no font.
pub fn text_style(output: &mut Output, node: Option<&Node>) -> String {
    let usual_size = if output.dialect == Dialect::Early { 12.0 } else { 24.0 };
    let Some(node) = node else {
        let font = json!({ "group": fallback_group(output), "size": usual_size * PIXELS_PER_POINT });
        return named(output, "Default", font);
    };
    let group = group(output, node, node.get("file").or(node.get("font")).unwrap_or_default());
    let points = output
        .number(node, "size", 1.0..=f64::from(limits::FONT_SIZE) / PIXELS_PER_POINT)
        .unwrap_or(usual_size);
    let reach = f64::from(limits::EFFECT) / 2.0;
    let mut font = json!({ "group": group, "size": points * PIXELS_PER_POINT });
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
    let mut known = output.assets.text_styles.iter();
    if let Some((name, _)) = known.find(|(name, known)| **known == style && name.starts_with(&wanted)) {
        return name.clone();
    }
    let name = output.project.unused_name("text_styles", &wanted);
    output.assets.text_styles.insert(name.clone(), style);
    name
}

/// Adds what the manifest has to say about fonts and images.
pub fn finish(output: &mut Output) {
    if output.assets.faces.is_empty() {
        fallback_group(output);
    }
    let Assets { faces, text_styles, longest_side, characters, kept_images, .. } =
        std::mem::take(&mut output.assets);
    for (group, (file, face)) in faces {
        let lacks = |letter: &&char| {
            !letter.is_control() && face.as_ref().is_some_and(|face| face.glyph(**letter).is_none())
        };
        let lacking: Vec<_> = characters.iter().filter(lacks).collect();
        if !lacking.is_empty() {
            let (count, some) = (lacking.len(), String::from_iter(lacking.into_iter().take(8)));
            let cause = format!(
                "lacks {count} of the interface's characters, such as {some:?}, so the missing-glyph rule is off; add a font to the group {group:?}, and turn it on"
            );
            output.project.warn(FileError::new(&file, cause));
            output.project.manifest["checks"]["off"] = json!(["missing-glyph"]);
        }
        output.project.manifest["fonts"][group] = json!({ "files": [file] });
    }
    output.project.manifest["page_size"] = (longest_side + GUTTERS).next_power_of_two().max(2048).into();
    output.project.manifest["text_styles"] = text_styles.into();
    output.project.manifest["keep_images"] = json!(kept_images);
}
