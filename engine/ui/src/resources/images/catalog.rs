//! What each image's name stands for, found without decoding it.

use std::sync::Arc;

use quoin_formats::{
    Bytes, FileError, Project,
    internal::{
        Atlas, AtlasPage, Cut, Fingerprint, ImageContents, Shown, Svg, no_such, resolve, sheet_description,
        split_name,
    },
};
use rustc_hash::FxHashMap;

use super::ImageError;

/// Where a file's texels come from.
#[derive(Clone)]
pub(super) enum Origin {
    Raster(Bytes),
    Vector(Arc<Svg>),
    /// Each of its pictures, on a page of the bundle.
    Baked(Vec<(AtlasPage, Cut)>),
}

#[derive(Clone)]
pub(super) struct File {
    pub origin: Origin,
    /// Of its bytes, unless it lies on a page.
    pub fingerprint: Option<Fingerprint>,
    pub contents: Arc<ImageContents>,
}

#[derive(Clone)]
struct Known {
    /// The file and the description beside it, as they were read. A bundle's image has neither.
    read_from: [Option<Bytes>; 2],
    file: Result<Arc<File>, ImageError>,
}

#[derive(Clone, Default)]
pub(super) struct Catalog {
    atlas: Arc<Atlas>,
    /// By file, its pictures among the atlas's images.
    baked: Arc<FxHashMap<String, Vec<usize>>>,
    files: FxHashMap<Arc<str>, Known>,
    /// In the present locale.
    names: FxHashMap<Arc<str>, Result<Arc<Shown>, ImageError>>,
}

fn sources_of(project: &Project, file: &str) -> [Option<Bytes>; 2] {
    let description = sheet_description(project, file).and_then(|path| project.assets.get(&path));
    [project.assets.get(file), description].map(Option::<&Bytes>::cloned)
}

impl Catalog {
    pub(super) fn atlas(&self) -> &Arc<Atlas> {
        &self.atlas
    }

    pub(super) fn set_atlas(&mut self, atlas: &Arc<Atlas>) {
        let mut baked = FxHashMap::<_, Vec<_>>::default();
        for (index, image) in atlas.images.iter().enumerate() {
            baked.entry(image.file.clone()).or_default().push(index);
        }
        baked.values_mut().for_each(|pictures| pictures.sort_by_key(|index| atlas.images[*index].picture));
        (self.atlas, self.baked) = (atlas.clone(), Arc::new(baked));
        self.files.retain(|_, known| known.read_from[0].is_some());
        self.forget_names();
    }

    pub(super) fn forget_names(&mut self) {
        self.names.clear();
    }

    /// Forgets the files that have changed or gone, and returns them. An SVG with text follows the fonts.
    pub(super) fn reload(&mut self, project: &Project) -> Vec<Arc<str>> {
        self.forget_names();
        let is_stale = |file: &Arc<str>, known: &mut Known| {
            let has_text = |file: &Arc<File>| matches!(&file.origin, Origin::Vector(svg) if svg.has_text());
            known.read_from != sources_of(project, file) || known.file.as_ref().map_or(true, has_text)
        };
        self.files.extract_if(is_stale).map(|(file, _)| file).collect()
    }

    pub(super) fn shown(
        &mut self,
        project: &Project,
        locale: &str,
        name: &str,
    ) -> Result<Arc<Shown>, ImageError> {
        if let Some(known) = self.names.get(name) {
            return known.clone();
        }
        let mut contents_of = |file: &str| self.file(project, file).map(|file| file.contents.clone());
        let shown = resolve(&project.manifest, name, locale, &mut contents_of).map(Arc::new);
        // Data can name any number of images that do not exist.
        if self.files.contains_key(split_name(name).0) && shown.is_ok() {
            self.names.insert(name.into(), shown.clone());
        }
        shown
    }

    /// A file that has been read already.
    pub(super) fn known(&self, file: &str) -> Option<Arc<File>> {
        self.files.get(file)?.file.clone().ok()
    }

    pub(super) fn file(&mut self, project: &Project, file: &str) -> Result<Arc<File>, ImageError> {
        if let Some(known) = self.files.get(file) {
            return known.file.clone();
        }
        let read = match (project.assets.get(file), self.baked.get(file)) {
            (Some(bytes), _) => read(project, file, bytes),
            (None, Some(pictures)) => self.baked_file(file, pictures),
            (None, None) => {
                let mut known: Vec<_> =
                    project.assets.keys().chain(self.baked.keys()).map(String::as_str).collect();
                known.sort_unstable();
                return Err(no_such("image", file, known).into());
            }
        };
        let known = Known {
            read_from: sources_of(project, file),
            file: read.map(Arc::new).map_err(ImageError::File),
        };
        self.files.entry(file.into()).or_insert(known).file.clone()
    }

    fn baked_file(&self, file: &str, pictures: &[usize]) -> Result<File, FileError> {
        let images = pictures.iter().map(|index| &self.atlas.images[*index]);
        let pictures: Vec<_> =
            images.map(|image| (self.atlas.pages[image.region.page as usize].clone(), image.cut())).collect();
        let contents =
            self.atlas.contents.get(file).cloned().unwrap_or(ImageContents::still(pictures[0].1.whole));
        if contents.pictures as usize != pictures.len()
            || pictures.iter().any(|(_, cut)| cut.whole != contents.size)
        {
            return Err(FileError::new(file, "the bundle lacks some of its pictures; export again"));
        }
        Ok(File { origin: Origin::Baked(pictures), fingerprint: None, contents: Arc::new(contents) })
    }
}

fn read(project: &Project, file: &str, bytes: &Bytes) -> Result<File, FileError> {
    let fingerprint = Some(Fingerprint::of(bytes));
    Ok(if Svg::is_named(file) {
        let svg = Svg::read_in(project, file, bytes)?;
        File {
            contents: Arc::new(ImageContents::still(svg.size())),
            origin: Origin::Vector(Arc::new(svg)),
            fingerprint,
        }
    } else {
        File {
            contents: Arc::new(ImageContents::read(project, file, bytes)?),
            origin: Origin::Raster(bytes.clone()),
            fingerprint,
        }
    })
}
