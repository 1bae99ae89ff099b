//! From an image's name to its frames.

use std::sync::Arc;

use super::{ALL_FRAMES, Cut, ImageContents, is_image, split_name};
use crate::{
    FileError, Filter, Flipbook, ImageSettings, Manifest, Repeat, Scaling, Sides, error::no_such, limits,
    locale::nearest_fallback, project::MANIFEST,
};

/// What a name shows in one locale.
#[derive(Clone, Debug, PartialEq)]
pub struct Shown {
    /// A still image has one.
    pub frames: Vec<Frame>,
    /// Whether the first frame follows the last.
    pub loops: bool,
    /// Texels for each reference pixel.
    pub density: f32,
    /// Whether its texels keep hard edges when it is enlarged.
    pub is_nearest: bool,
}

/// One picture of what a name shows.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    /// The file that it lies in.
    pub file: Arc<str>,
    /// Where it lies there.
    pub cut: Cut,
    /// Its own nine-slice, in texels.
    pub slice: Sides,
    /// When it gives way to the next, in seconds from the start.
    pub end: f32,
}

/// A setting of an image: its own, or else that of its file or the nearest folder that has one.
pub fn image_setting<T>(
    manifest: &Manifest,
    name: &str,
    get: impl Fn(&ImageSettings) -> Option<T>,
) -> Option<T> {
    let file = split_name(name).0;
    let folders = file.rmatch_indices('/').map(|(at, _)| &file[..at]);
    [name, file].into_iter().chain(folders).find_map(|path| get(manifest.images.get(path)?))
}

/// Whether an image, or the pictures of a font, keep hard texels when they are enlarged.
pub fn is_nearest(manifest: &Manifest, name: &str) -> bool {
    let filter = image_setting(manifest, name, |settings| settings.filter);
    filter.map_or(manifest.scaling == Scaling::Whole, |filter| filter == Filter::Nearest)
}

/// The frames of a name. `contents_of` gives what a file holds.
pub fn resolve<E: From<FileError>>(
    manifest: &Manifest,
    name: &str,
    locale: &str,
    contents_of: &mut dyn FnMut(&str) -> Result<Arc<ImageContents>, E>,
) -> Result<Shown, E> {
    let local = localized(manifest, name, locale);
    let (file, part) = split_name(&local);
    let sheet = Sheet::new(manifest, file, contents_of(file)?);
    let part = part.or((sheet.contents.pictures > 1).then_some(ALL_FRAMES));
    let (frames, loops) = match part.and_then(|part| Some((part, sheet.flipbook(part)?))) {
        Some((part, flipbook)) => {
            (sheet.frames_of(manifest, part, flipbook, contents_of)?, flipbook.repeat() != Repeat::Once)
        }
        None => (vec![sheet.still(part)?], false),
    };
    // An image that stands in for another takes over the density that it does not have itself.
    let density = [&local, name].into_iter().find_map(|name| {
        let own = |path: &str| manifest.images.get(path)?.density;
        own(name).or_else(|| own(split_name(name).0))
    });
    let density = density.or_else(|| image_setting(manifest, &local, |settings| settings.density));
    Ok(Shown { frames, loops, density: density.unwrap_or(1.0), is_nearest: is_nearest(manifest, &local) })
}

fn localized(manifest: &Manifest, name: &str, locale: &str) -> String {
    let stand_in = |path: &str| {
        let locales = &manifest.images.get(path)?.locales;
        let tags: Vec<_> = locales.keys().map(String::as_str).collect();
        locales.get(nearest_fallback(locale, &tags)?).cloned()
    };
    let of_the_file = || match split_name(name) {
        (file, Some(part)) => Some(format!("{}#{part}", stand_in(file)?)),
        _ => None,
    };
    stand_in(name).or_else(of_the_file).unwrap_or_else(|| name.to_owned())
}

/// What may follow `#` after a file's name: its flipbooks, its regions, and then its cells.
pub fn part_names(manifest: &Manifest, file: &str, contents: Arc<ImageContents>) -> Vec<String> {
    let sheet = Sheet::new(manifest, file, contents);
    let has_numbers = sheet.grid().is_some() || sheet.contents.pictures > 1;
    let cells = if has_numbers { sheet.cell_count().min(limits::FRAMES as u32) } else { 0 };
    sheet.names().into_iter().map(str::to_owned).chain((0..cells).map(|cell| cell.to_string())).collect()
}

/// A file's contents with its settings laid over them.
struct Sheet<'a> {
    file: Arc<str>,
    contents: Arc<ImageContents>,
    settings: Option<&'a ImageSettings>,
}

impl<'a> Sheet<'a> {
    fn new(manifest: &'a Manifest, file: &str, contents: Arc<ImageContents>) -> Self {
        Self { file: file.into(), contents, settings: manifest.images.get(file) }
    }

    fn flipbook(&self, name: &str) -> Option<&Flipbook> {
        let own = self.settings.and_then(|settings| settings.flipbooks.get(name));
        own.or_else(|| self.contents.flipbooks.get(name))
    }

    fn names(&self) -> Vec<&str> {
        let settings = || self.settings.into_iter();
        let flipbooks = settings().flat_map(|own| own.flipbooks.keys()).chain(self.contents.flipbooks.keys());
        let regions = settings().flat_map(|own| own.regions.keys()).chain(self.contents.regions.keys());
        let mut seen = rustc_hash::FxHashSet::default();
        flipbooks.chain(regions).map(String::as_str).filter(|name| seen.insert(*name)).collect()
    }

    fn grid(&self) -> Option<[u32; 2]> {
        self.settings?.grid.map(|cell| cell.map(|side| side.max(1)))
    }

    fn cell_count(&self) -> u32 {
        match self.grid() {
            Some([width, height]) => (self.contents.size[0] / width) * (self.contents.size[1] / height),
            None => self.contents.frames.len() as u32,
        }
    }

    fn cell(&self, number: u32) -> Option<Cut> {
        let Some(size) = self.grid() else { return self.contents.frames.get(number as usize).copied() };
        let columns = self.contents.size[0] / size[0];
        (number < self.cell_count()).then(|| Cut {
            origin: [number % columns * size[0], number / columns * size[1]],
            ..Cut::whole(size)
        })
    }

    /// A region or a cell.
    fn find(&self, name: &str) -> Option<(Cut, Sides)> {
        if let Some(region) = self.settings.and_then(|settings| settings.regions.get(name)) {
            let [x, y, width, height] = region.rect;
            return Some((Cut { origin: [x, y], ..Cut::whole([width, height]) }, region.slice));
        }
        let cell = || Some((self.cell(name.parse().ok()?)?, Sides::default()));
        self.contents.regions.get(name).copied().or_else(cell)
    }

    /// With no part, the whole of the first picture.
    fn still(&self, part: Option<&str>) -> Result<Frame, FileError> {
        let size @ [width, height] = self.contents.size;
        let frame = |(cut, slice)| Frame { file: self.file.clone(), cut, slice, end: 0.0 };
        let Some(part) = part else { return Ok(frame((Cut::whole(size), Sides::default()))) };
        let found = self.find(part).ok_or_else(|| self.lacks(part))?;
        if !found.0.fits(size) || found.0.picture >= self.contents.pictures {
            let cause = format!("its region {part:?} reaches outside its {width} x {height} texels");
            return Err(FileError::new(&*self.file, cause));
        }
        Ok(frame(found))
    }

    fn lacks(&self, part: &str) -> FileError {
        let cause = match (part.parse::<u32>(), self.cell_count()) {
            (Ok(_), 0) if self.grid().is_some() => {
                let [width, height] = self.contents.size;
                format!(
                    "has no cell {part}, since a cell of its \"grid\" is larger than its {width} x {height} texels"
                )
            }
            (Ok(_), 0) => format!("has no cell {part}; give it a \"grid\" under \"images\" in {MANIFEST}"),
            (Ok(_), count) => format!("has no cell {part}; its last is {}", count - 1),
            (Err(_), _) => no_such("region or flipbook", part, self.names()).to_string(),
        };
        self.contents.description_error.clone().unwrap_or_else(|| FileError::new(&*self.file, cause))
    }

    /// The names of a flipbook's frames, with its ranges written out.
    fn frame_names(&self, flipbook: &Flipbook) -> impl Iterator<Item = String> {
        let every_cell = if flipbook.frames.is_empty() { 0..self.cell_count() } else { 0..0 };
        let listed = flipbook.frames.iter().flat_map(|name| -> Box<dyn Iterator<Item = String>> {
            let ends = name.split_once('-').filter(|_| self.find(name).is_none());
            match ends.map(|(from, to)| (from.trim().parse::<u32>(), to.trim().parse::<u32>())) {
                Some((Ok(from), Ok(to))) if from <= to => Box::new((from..=to).map(|cell| cell.to_string())),
                Some((Ok(from), Ok(to))) => Box::new((to..=from).rev().map(|cell| cell.to_string())),
                _ => Box::new(std::iter::once(name.clone())),
            }
        });
        every_cell.map(|cell| cell.to_string()).chain(listed)
    }

    fn frames_of<E: From<FileError>>(
        &self,
        manifest: &Manifest,
        name: &str,
        flipbook: &Flipbook,
        contents_of: &mut dyn FnMut(&str) -> Result<Arc<ImageContents>, E>,
    ) -> Result<Vec<Frame>, E> {
        let wrong = |cause: String| FileError::new(&*self.file, format!("its flipbook {name:?} {cause}"));
        let mut timed = Vec::new();
        for (index, name) in self.frame_names(flipbook).enumerate() {
            if index == limits::FRAMES {
                return Err(wrong(format!("has more frames than the limit of {}", limits::FRAMES)).into());
            }
            let (file, part) = split_name(&name);
            let frame = if self.find(&name).is_none() && is_image(file) {
                Sheet::new(manifest, file, contents_of(file)?).still(part)?
            } else {
                self.still(Some(&name))?
            };
            timed.push((frame, flipbook.seconds.get(index).copied().unwrap_or(flipbook.fps().recip())));
        }
        if timed.is_empty() {
            return Err(wrong("has no frames; list them, or give the image a \"grid\"".into()).into());
        }
        if flipbook.repeat() == Repeat::Alternate && timed.len() > 2 {
            let back: Vec<_> = timed[1..timed.len() - 1].iter().rev().cloned().collect();
            timed.extend(back);
        }
        let mut end = 0.0;
        let frames = timed.into_iter().map(|(frame, seconds)| {
            end += seconds.clamp(0.001, 86_400.0);
            Frame { end, ..frame }
        });
        Ok(frames.collect())
    }
}

/// The flipbook for a tag of Aseprite's, which is played `passes` times, or with none for ever.
pub(super) fn tag_flipbook(
    [from, to]: [usize; 2],
    (is_reversed, is_ping_pong): (bool, bool),
    passes: usize,
    seconds: &[f32],
) -> Flipbook {
    let mut pass: Vec<_> = (from..=to.min(seconds.len().saturating_sub(1))).collect();
    if is_reversed {
        pass.reverse();
    }
    let mut order = pass.clone();
    for _ in 1..passes.min(limits::FRAMES / pass.len().max(1)) {
        if is_ping_pong {
            pass.reverse();
        }
        order.extend(pass.iter().skip(usize::from(is_ping_pong)));
    }
    let repeat = match (passes, is_ping_pong) {
        (0, false) => Repeat::Loop,
        (0, true) => Repeat::Alternate,
        _ => Repeat::Once,
    };
    Flipbook {
        frames: order.iter().map(usize::to_string).collect(),
        seconds: order.iter().map(|frame| seconds.get(*frame).copied().unwrap_or(0.1)).collect(),
        repeat: Some(repeat),
        ..Flipbook::default()
    }
}

/// The sides of a nine-slice, from its middle: x, y, width and height.
pub(super) fn slice_around([x, y, width, height]: [i64; 4], size: [u32; 2]) -> Sides {
    let sides = [y, i64::from(size[0]) - x - width, i64::from(size[1]) - y - height, x];
    Sides(sides.map(|side| side.max(0) as f32))
}
