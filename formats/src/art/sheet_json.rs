//! The JSON that TexturePacker and Aseprite write beside a sheet, with its frames as an object or as a list.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use serde_json::Value;

use super::{
    ALL_FRAMES, Cut, ImageContents,
    resolve::{slice_around, tag_flipbook},
};
use crate::{FileError, Flipbook, Project, Sides, json, project::path_beside};

#[derive(Deserialize)]
struct Description {
    frames: Value,
    #[serde(default)]
    animations: BTreeMap<String, Vec<String>>,
    #[serde(default)]
    meta: Meta,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Meta {
    image: Option<String>,
    #[serde(rename = "frameTags")]
    tags: Vec<Tag>,
    slices: Vec<Slice>,
    related_multi_packs: Vec<String>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
struct Rect {
    x: i32,
    y: i32,
    w: u32,
    h: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct SheetFrame {
    #[serde(default)]
    filename: String,
    /// Its width and height are those of the upright image.
    frame: Rect,
    #[serde(default)]
    rotated: bool,
    #[serde(default)]
    sprite_source_size: Rect,
    source_size: Option<Rect>,
    /// In milliseconds.
    duration: Option<f32>,
    borders: Option<Borders>,
    /// The middle of a nine-slice.
    scale9_borders: Option<Rect>,
}

#[derive(Deserialize)]
struct Borders {
    top: f32,
    right: f32,
    bottom: f32,
    left: f32,
}

#[derive(Deserialize)]
struct Tag {
    name: String,
    from: usize,
    to: usize,
    #[serde(default)]
    direction: String,
    /// A number in quotes.
    #[serde(default)]
    repeat: Value,
}

#[derive(Deserialize)]
struct Slice {
    name: String,
    keys: Vec<SliceKey>,
}

#[derive(Deserialize)]
struct SliceKey {
    frame: usize,
    bounds: Rect,
    center: Option<Rect>,
}

impl Rect {
    fn as_middle_of(self, size: [u32; 2]) -> Sides {
        slice_around([self.x.into(), self.y.into(), self.w.into(), self.h.into()], size)
    }
}

/// Where the description of a sheet may lie: `hero.json` or `hero.png.json`, for `hero.png`.
pub(crate) fn description_paths(image: &str) -> [String; 2] {
    [format!("{}.json", image.rsplit_once('.').map_or(image, |(stem, _)| stem)), format!("{image}.json")]
}

/// The path of the JSON file that lies beside an image of a project, if there is one.
pub fn sheet_description(project: &Project, image: &str) -> Option<String> {
    description_paths(image).into_iter().find(|path| project.assets.contains_key(path))
}

/// The image that a file describes, from the file's folder. `None` if it is not the description of a sheet.
pub fn sheet_image(file: &str, bytes: &[u8]) -> Option<String> {
    json::read::<Description>(file, bytes).ok()?.meta.image
}

fn read(file: &str, bytes: &[u8]) -> Result<(Description, Vec<SheetFrame>), FileError> {
    let mut description: Description = json::read(file, bytes)?;
    let listed: Vec<_> = match description.frames.take() {
        Value::Object(frames) => frames.into_iter().map(|(name, frame)| (Some(name), frame)).collect(),
        Value::Array(frames) => frames.into_iter().map(|frame| (None, frame)).collect(),
        _ => return Err(FileError::new(file, "is neither an object nor a list").at("frames")),
    };
    let frames = listed.into_iter().enumerate().map(|(index, (name, frame))| {
        let place = format!("frame {}", name.clone().unwrap_or_else(|| index.to_string()));
        let frame = SheetFrame::deserialize(frame).map_err(|error| FileError::new(file, error).at(place))?;
        Ok(SheetFrame { filename: name.unwrap_or_else(|| frame.filename.clone()), ..frame })
    });
    Ok((description, frames.collect::<Result<_, FileError>>()?))
}

impl SheetFrame {
    fn cut(&self) -> Cut {
        let Rect { x, y, w, h } = self.frame;
        Cut {
            picture: 0,
            // A corner outside the sheet is reported when the frame is used.
            origin: [x, y].map(|at| at.try_into().unwrap_or(u32::MAX)),
            size: [w, h],
            is_turned: self.rotated,
            offset: [self.sprite_source_size.x, self.sprite_source_size.y],
            whole: self.source_size.map_or([w, h], |size| [size.w, size.h]),
        }
    }

    fn slice(&self) -> Sides {
        match (&self.borders, self.scale9_borders) {
            (Some(Borders { top, right, bottom, left }), _) => {
                Sides([top, right, bottom, left].map(|side| side.max(0.0)))
            }
            (None, Some(middle)) => middle.as_middle_of(self.cut().whole),
            (None, None) => Sides::default(),
        }
    }
}

/// The contents of an image that has a description.
pub(super) fn describe(
    project: &Project,
    image: &str,
    size: [u32; 2],
) -> Result<Option<ImageContents>, FileError> {
    let Some(file) = sheet_description(project, image) else { return Ok(None) };
    let (description, frames) = read(&file, &project.assets[&file])?;
    let mut contents = ImageContents::still(size);
    contents.frames = frames.iter().map(SheetFrame::cut).collect();
    contents.regions =
        frames.iter().map(|frame| (frame.filename.clone(), (frame.cut(), frame.slice()))).collect();

    for Slice { name, keys } in description.meta.slices {
        let Some((key, frame)) = keys.first().and_then(|key| Some((key, frames.get(key.frame)?))) else {
            continue;
        };
        let Rect { x, y, w, h } = key.bounds;
        let slice = key.center.map(|middle| middle.as_middle_of([w, h])).unwrap_or_default();
        contents.regions.insert(name, (frame.cut().part([x, y], [w, h]), slice));
    }

    let seconds: Vec<_> = frames.iter().map(|frame| frame.duration.unwrap_or(100.0) / 1000.0).collect();
    if frames.len() > 1 && frames.iter().all(|frame| frame.duration.is_some()) {
        let all = Flipbook { seconds: seconds.clone(), ..Flipbook::default() };
        contents.flipbooks.insert(ALL_FRAMES.into(), all);
    }
    for Tag { name, from, to, direction, repeat } in description.meta.tags {
        let passes = repeat.as_u64().or_else(|| repeat.as_str()?.parse().ok()).unwrap_or(0) as usize;
        let way = (direction.ends_with("reverse"), direction.starts_with("pingpong"));
        contents.flipbooks.insert(name, tag_flipbook([from, to], way, passes, &seconds));
    }

    let elsewhere = frames_of_related_packs(project, &file, &description.meta.related_multi_packs);
    for (name, frames) in description.animations {
        let is_own = |frame: &String| contents.regions.contains_key(frame);
        let frames = frames.into_iter().map(|frame| match elsewhere.get(&frame) {
            Some(image) if !is_own(&frame) => format!("{image}#{frame}"),
            _ => frame,
        });
        let flipbook = Flipbook { frames: frames.collect(), ..Flipbook::default() };
        contents.flipbooks.insert(name, flipbook);
    }
    Ok(Some(contents))
}

/// An animation may run over several sheets. This gives the image of each frame of the others.
fn frames_of_related_packs(project: &Project, file: &str, packs: &[String]) -> BTreeMap<String, String> {
    let mut images = BTreeMap::new();
    for pack in packs.iter().map(|pack| path_beside(file, pack)) {
        let Some(Ok((description, frames))) = project.assets.get(&pack).map(|bytes| read(&pack, bytes))
        else {
            continue;
        };
        let Some(image) = description.meta.image.map(|image| path_beside(&pack, &image)) else { continue };
        images.extend(frames.into_iter().map(|frame| (frame.filename, image.clone())));
    }
    images
}

/// The other sheets that the animations of an image's description may run over.
pub(crate) fn related_sheets(project: &Project, image: &str) -> BTreeSet<String> {
    let Some(file) = sheet_description(project, image) else { return BTreeSet::new() };
    match json::read::<Description>(&file, &project.assets[&file]) {
        Ok(Description { animations, meta, .. }) if !animations.is_empty() => {
            frames_of_related_packs(project, &file, &meta.related_multi_packs).into_values().collect()
        }
        _ => BTreeSet::new(),
    }
}
