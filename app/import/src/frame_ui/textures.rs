//! Copies textures into the project as PNGs, with placeholders for those that are missing.

use std::collections::{BTreeMap, BTreeSet};

use quoin_formats::{Bytes, Channels, FileError, Picture, internal::decode_size};
use serde_json::json;

use super::{
    files::{absence, has_extension, steps},
    htex,
    output::Output,
};
use crate::names::path_step;

/// What a part draws while the property that names its texture is empty.
const BLANK: &str = "images/blank.png";
const PLACEHOLDER_SIDE: u32 = 128;

#[derive(Default)]
pub struct Textures {
    /// Those that only scripts or the game name.
    kept: BTreeSet<String>,
    /// The copies that are not at their texture's path, by that path as the layer spells it.
    pub moved: BTreeMap<String, String>,
}

pub fn is_texture(path: &str) -> bool {
    has_extension(path, "htex") || has_extension(path, "png")
}

fn without_extension(path: &str) -> &str {
    path.rsplit_once('.')
        .filter(|(_, extension)| !extension.contains(['/', '\\']))
        .map_or(path, |(stem, _)| stem)
}

/// What a path becomes under `images/`.
fn own_stem(path: &str) -> String {
    let inside = steps("", path).unwrap_or_else(|| path.rsplit(['/', '\\']).take(1).collect());
    inside.into_iter().map(path_step).collect::<Vec<_>>().join("/")
}

/// Returns the texture's path in the project. That is in lower case, so that scripts can work it out.
pub fn copy(output: &mut Output, path: &str, problem: impl Fn(String) -> FileError) -> String {
    let path = path.trim();
    if path.is_empty() {
        return blank(output);
    }
    let loose = without_extension(path).to_ascii_lowercase();
    let stem = own_stem(&loose);
    let own = format!("images/{stem}.png");
    let spelled = loose.split(['/', '\\']).filter(|step| !step.is_empty()).collect::<Vec<_>>().join("/");
    if stem != spelled {
        output.textures.moved.insert(spelled, own.clone());
    }
    if output.project.file(&own).is_some() {
        return own;
    }

    let png = format!("{}.png", without_extension(path));
    let found = output.find_asset(&[&png, path]);
    let usual = found.usual.as_ref().ok_or_else(|| absence("texture", "", path));
    let bytes = usual.and_then(|file| png_of(output, file).map_err(|error| error.to_string()));
    let bytes = bytes.unwrap_or_else(|cause| {
        output.project.warn(problem(format!("{cause}; {own} is a placeholder")));
        Bytes::new(placeholder().to_png())
    });
    output.project.put(own.clone(), bytes);
    for (locale, file) in found.others {
        match png_of(output, &file) {
            Ok(bytes) => {
                let translated = format!("images/locales/{}/{stem}.png", locale.to_lowercase());
                output.project.manifest["images"][&own]["locales"][locale] = translated.as_str().into();
                output.project.put(translated, bytes);
            }
            Err(error) => output.project.warn(problem(format!("{error}; {own} stands in for it"))),
        }
    }
    own
}

/// The path of an image that draws nothing. It ships, since the layer names it.
pub fn blank(output: &mut Output) -> String {
    if output.project.file(BLANK).is_none() {
        output.project.put(BLANK.into(), Picture::blank([1, 1], Channels::Four).to_png());
    }
    BLANK.into()
}

/// Copies a texture that no frame names, and has it ship.
pub fn keep(output: &mut Output, path: &str, problem: impl Fn(String) -> FileError) {
    let own = copy(output, path, problem);
    output.textures.kept.insert(own);
}

/// Keeps each texture whose path starts so, in any letter case. Returns how many there are.
pub fn keep_all(output: &mut Output, start: &str) -> usize {
    let paths: Vec<_> = output.assets_starting(start).into_iter().filter(|path| is_texture(path)).collect();
    for path in &paths {
        keep(output, path, |cause| FileError::new(path, cause));
    }
    // A folder is listed as one, so that images which are added to it later ship too.
    if !paths.is_empty() && start.ends_with(['/', '\\']) {
        output.textures.kept.insert(format!("images/{}", own_stem(&start.to_ascii_lowercase())));
    }
    paths.len()
}

/// The size of a texture that has been copied.
pub fn size(output: &Output, own: &str) -> [u32; 2] {
    output.project.file(own).and_then(|bytes| decode_size(own, bytes).ok()).unwrap_or_default()
}

fn png_of(output: &Output, file: &str) -> Result<Bytes, FileError> {
    let bytes = output.files.read(file)?;
    let picture = if has_extension(file, "htex") {
        htex::decode(file, &bytes)?
    } else {
        Picture::decode(file, &bytes)?
    };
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

/// Adds what the manifest has to say about images.
pub fn finish(output: &mut Output) {
    blank(output);
    let kept = &output.textures.kept;
    let is_in_kept_folder = |path: &str| path.match_indices('/').any(|(at, _)| kept.contains(&path[..at]));
    output.project.manifest["keep_images"] =
        json!(Vec::from_iter(kept.iter().filter(|path| !is_in_kept_folder(path))));
}
