//! Atlas pages for people to look at, from a live pool or from a bundle.

use std::{
    collections::{BTreeSet, HashMap},
    fmt,
    path::Path,
    sync::Arc,
};

use quoin_atlas::{Area, PageFormat, Survey, Texels};
use quoin_formats::{
    Bundle, Bytes, Channels, FileError, Picture, Project,
    internal::{
        AtlasPage, BakedGlyph, Output, PageKind, Region, Svg, atlas_of, check_no_sources, cropped,
        decode_pictures, paste, write_together,
    },
};
use quoin_text::internal::Face;
use quoin_ui::{
    Ui,
    internal::{EntryContent, baked_face, live_pool, pool_entries, pool_entries_of},
};

/// The colour of an entry on a page's map, in the editor and in `quoin atlas`.
pub const USED: [u8; 4] = [77, 148, 255, 255];
/// Room that an entry could take.
pub const FREE: [u8; 4] = [52, 168, 120, 255];
/// Room that is too small for any.
pub const WASTE: [u8; 4] = [232, 84, 84, 255];
/// The largest free rectangle.
pub const LARGEST_FREE: [u8; 4] = [255, 196, 77, 255];
const GUTTERS: [u8; 4] = [20, 21, 25, 255];

/// What an entry holds. Naming a glyph searches its font, so that waits until the name is shown.
#[derive(Clone)]
pub enum Subject {
    /// A glyph of a face.
    Glyph(Face, BakedGlyph),
    /// What kind of picture, and its name.
    Picture(&'static str, Arc<str>),
}

impl From<&EntryContent> for Subject {
    fn from(content: &EntryContent) -> Self {
        match content {
            EntryContent::Glyph { face, glyph, .. } => Self::Glyph(face.clone(), glyph.clone()),
            EntryContent::Image { file, .. } => Self::Picture("image", file.clone()),
            EntryContent::Gradient { stops, .. } => Self::Picture("gradient", stops.clone()),
            EntryContent::Painted { name, .. } => Self::Picture("painted", name.clone()),
        }
    }
}

impl Subject {
    /// Such as `image` or `msdf`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Glyph(_, glyph) if glyph.recipe.band != [0.0; 3] => "effect",
            Self::Glyph(_, glyph) => glyph.recipe.kind.name(),
            Self::Picture(kind, _) => kind,
        }
    }

    /// A glyph's pixels per em.
    pub fn size(&self) -> Option<f32> {
        let Self::Glyph(_, glyph) = self else { return None };
        Some((glyph.recipe.size[1] * 100.0).round() / 100.0)
    }

    /// Its character, or its file.
    pub fn name(&self) -> String {
        match self {
            Self::Glyph(face, glyph) => face.describe(glyph.id),
            Self::Picture(_, name) => name.trim_start_matches("images/").to_owned(),
        }
    }

    /// The same for the same thing in any engine.
    fn key(&self) -> (String, u16, [u32; 9]) {
        match self {
            Self::Glyph(face, glyph) => (format!("{} {face:?}", face.file()), glyph.id, glyph.recipe.key()),
            Self::Picture(_, name) => (name.to_string(), 0, [0; 9]),
        }
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self, self.size()) {
            (Self::Glyph(face, _), Some(size)) => {
                write!(formatter, "{}, {face:?}, {size} px {}", self.name(), self.kind())
            }
            _ => formatter.write_str(&self.name()),
        }
    }
}

/// An element, by its screen and its id.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct User {
    /// The name of its screen.
    pub screen: Arc<str>,
    /// Its id.
    pub element: Arc<str>,
}

/// One glyph or picture on a page.
#[derive(Clone)]
pub struct Entry {
    /// Where it lies.
    pub area: Area,
    /// What it is.
    pub subject: Subject,
    /// In a live pool: the frames that did work since it was made, and since it was last drawn.
    pub ages: Option<[u32; 2]>,
    /// The elements that draw it.
    pub users: Vec<User>,
    /// In an export: why the glyph is there.
    pub reasons: Vec<quoin_bake::internal::Reason>,
    /// In a bundle: the other images that have the same texels, and so share its place.
    pub twins: Vec<Arc<str>>,
    /// Of a compressed image in an export: how near it is to its source, as a peak signal-to-noise ratio in dB.
    pub fidelity: Option<f64>,
}

impl Entry {
    fn new(region: Region, subject: Subject) -> Self {
        let (users, reasons, twins) = Default::default();
        Self { area: region.into(), subject, ages: None, users, reasons, twins, fidelity: None }
    }
}

/// A bundle's pages stay encoded, since all of them together may not fit in memory.
enum Contents {
    Live(Texels),
    Stored(AtlasPage),
}

/// One page of an atlas.
pub struct Page {
    contents: Contents,
    /// What lies on it.
    pub entries: Vec<Entry>,
    /// Its used and free room.
    pub survey: Survey,
    /// Those that load it. None stands for all.
    pub locales: Vec<String>,
}

/// The elements of the open screen that draw each entry, by the entry's id.
fn users_in(engine: &Ui) -> HashMap<u32, Vec<User>> {
    let (screen, mut users) =
        (Arc::<str>::from(engine.screen().unwrap_or_default()), HashMap::<_, Vec<_>>::new());
    for placed in engine.elements() {
        let user = User { screen: screen.clone(), element: placed.element.id.as_str().into() };
        for entry in pool_entries_of(engine, placed.id) {
            let known = users.entry(entry).or_default();
            known.extend((known.last() != Some(&user)).then(|| user.clone()));
        }
    }
    users
}

impl Page {
    /// The pages of a running UI's pool.
    pub fn all_in_pool(engine: &Ui) -> Vec<Self> {
        let mut users = users_in(engine);
        let entries = pool_entries(engine).map(|entry| {
            let users = users.remove(&entry.id).unwrap_or_default();
            let ages = Some([entry.age, entry.idle]);
            (entry.region.page, Entry { ages, users, ..Entry::new(entry.region, entry.content.into()) })
        });
        let pages = live_pool(engine).pages().iter();
        Self::gather(pages.map(|page| (Contents::Live(page.texels().clone()), Vec::new())), entries)
    }

    /// The pages of a bundle.
    pub fn all_in_bundle(bundle: &Bundle) -> Vec<Self> {
        let atlas = atlas_of(bundle);
        let (mut images, mut places) = (Vec::<(u32, Entry)>::new(), HashMap::new());
        for image in &atlas.images {
            let (index, file) =
                (*places.entry(image.region).or_insert(images.len()), Arc::from(&*image.file));
            match images.get_mut(index) {
                Some((_, first)) => first.twins.push(file),
                None => images
                    .push((image.region.page, Entry::new(image.region, Subject::Picture("image", file)))),
            }
        }
        let engine = Ui::from_project(bundle.project.clone());
        let glyphs = atlas.faces.iter().flat_map(|baked| {
            let face = baked_face(&engine, baked);
            baked.glyphs.iter().filter_map(move |glyph| {
                let subject = match &face {
                    Some(face) => Subject::Glyph(face.clone(), glyph.clone()),
                    None => Subject::Picture("glyph", baked.file.as_str().into()),
                };
                glyph.region.map(|region| (region.page, Entry::new(region, subject)))
            })
        });
        let pages = atlas.pages.iter().map(|page| (Contents::Stored(page.clone()), page.locales().to_vec()));
        Self::gather(pages, images.into_iter().chain(glyphs))
    }

    /// Compares each compressed image of a bundle with its source.
    pub fn measure_fidelity(pages: &mut [Self], bundle: &Bundle, sources: &Project) -> Result<(), FileError> {
        for (number, page) in (0..).zip(pages).filter(|(_, page)| page.format() == PageFormat::Blocks) {
            let picture = page.picture()?;
            let images: Vec<_> =
                atlas_of(bundle).images.iter().filter(|image| image.region.page == number).collect();
            for of_file in images.chunk_by(|a, b| a.file == b.file) {
                let file = &of_file[0].file;
                let originals = decode_pictures(file, &sources.assets[file])?;
                for image in of_file {
                    let Region { origin, size, .. } = image.region;
                    let original =
                        cropped(&originals[image.picture as usize], image.offset, size).premultiplied();
                    if let Some(entry) = page.entries.iter_mut().find(|entry| entry.area.origin == origin) {
                        entry.fidelity = Some(signal_to_noise(&original, &cropped(&picture, origin, size)));
                    }
                }
            }
        }
        Ok(())
    }

    /// Finds the users of a bundle's entries by showing each screen in each locale, as designed. Returns
    /// the sizes at which that drew vector images, which a game makes for itself.
    pub fn find_users(pages: &mut [Self], mut project: Project) -> Vec<[u32; 2]> {
        // A small page would hide how large a vector image wants to be.
        Arc::make_mut(&mut project.manifest).page_size = Some(project.manifest.page_size().max(4096));
        let (mut engine, mut found, mut vectors) =
            (Ui::from_project(project.clone()), HashMap::<_, Vec<User>>::new(), BTreeSet::new());
        engine.set_still(true);
        for (screen, locale) in project
            .screens
            .keys()
            .flat_map(|screen| project.manifest.locales.iter().map(move |locale| (screen, locale)))
        {
            if engine.open(screen).and_then(|()| engine.set_locale(locale)).is_ok() {
                engine.update(project.manifest.reference_size);
                for entry in pool_entries(&engine) {
                    if let EntryContent::Image { file, .. } = entry.content
                        && Svg::is_named(file)
                    {
                        vectors.insert((file.clone(), entry.region.size));
                    }
                }
                let mut users = users_in(&engine);
                for (entry, users) in
                    pool_entries(&engine).filter_map(|entry| Some((entry.content, users.remove(&entry.id)?)))
                {
                    found.entry(Subject::from(entry).key()).or_default().extend(users);
                }
            }
        }
        for entry in pages.iter_mut().flat_map(|page| &mut page.entries) {
            let twins = entry.twins.iter().map(|file| Subject::Picture("image", file.clone()).key());
            let keys = twins.chain([entry.subject.key()]);
            entry.users = keys.filter_map(|key| found.get(&key)).flatten().cloned().collect();
            entry.users.sort();
            entry.users.dedup();
        }
        vectors.into_iter().map(|(_, size)| size).collect()
    }

    fn gather(
        contents: impl Iterator<Item = (Contents, Vec<String>)>,
        entries: impl Iterator<Item = (u32, Entry)>,
    ) -> Vec<Self> {
        let empty =
            |(contents, locales)| Self { contents, locales, entries: vec![], survey: Survey::default() };
        let mut pages: Vec<_> = contents.map(empty).collect();
        entries.for_each(|(page, entry)| pages[page as usize].entries.push(entry));
        for page in &mut pages {
            let size = match &page.contents {
                Contents::Live(texels) => texels.size(),
                Contents::Stored(stored) => stored.size(),
            };
            page.survey = Survey::new(size, page.entries.iter().map(|entry| entry.area));
        }
        pages
    }

    /// Its texels as a GPU samples them. Colour is premultiplied.
    pub fn picture(&self) -> Result<Picture, FileError> {
        match &self.contents {
            Contents::Live(texels) => Ok(texels.to_picture()),
            Contents::Stored(page) => page.picture(),
        }
    }

    /// The format of its texels on a GPU.
    pub fn format(&self) -> PageFormat {
        match &self.contents {
            Contents::Live(texels) => texels.format(),
            Contents::Stored(page) => format_of(page),
        }
    }

    /// The usual name of that format.
    pub fn format_name(&self) -> &'static str {
        match self.format() {
            PageFormat::Single => "R8",
            PageFormat::Color => "RGBA8",
            PageFormat::Blocks => "BC7",
        }
    }

    /// What its texels take on a GPU.
    pub fn bytes(&self) -> u64 {
        self.survey.size.map(u64::from).iter().product::<u64>() * self.format().texel_bytes()
    }

    /// Writes `page_N.png` and `page_N_map.png` for each page.
    pub fn write_all(pages: &[Self], folder: &Path) -> Result<(), FileError> {
        let mut files = Vec::new();
        for (index, page) in pages.iter().enumerate() {
            // A field's channels are distances, which alpha does not multiply.
            let picture = page.picture()?;
            let (mut texels, is_field) = (
                picture.clone(),
                |entry: &&Entry| matches!(&entry.subject, Subject::Glyph(_, glyph) if glyph.recipe.kind.is_field()),
            );
            for Area { origin, size } in
                page.entries.iter().filter(|entry| !is_field(entry)).map(|entry| entry.area)
            {
                paste(&mut texels, origin, &cropped(&picture, origin, size).unpremultiplied());
            }
            files.push((folder.join(format!("page_{index}.png")), Some(Bytes::new(texels.to_png()))));
            files.push((folder.join(format!("page_{index}_map.png")), Some(Bytes::new(page.map().to_png()))));
        }
        // A page is known by the map beside it.
        let pair = |index| ["", "_map"].map(|suffix| folder.join(format!("page_{index}{suffix}.png")));
        let stale = (pages.len()..).map(pair).take_while(|pair| pair.iter().all(|file| file.is_file()));
        files.extend(stale.flatten().map(|file| (file, None)));
        check_no_sources(files.iter().map(|(file, _)| file.as_path()))?;
        files.iter().try_for_each(|(file, _)| Output::Picture.check_kind(file))?;
        write_together(files)
    }

    /// Used and free space in colour.
    fn map(&self) -> Picture {
        let mut map = Picture::blank(self.survey.size, Channels::Four);
        map.fill([0; 2], self.survey.size, GUTTERS);
        let used = self.entries.iter().map(|entry| (entry.area, USED));
        let free = self
            .survey
            .free_areas
            .iter()
            .map(|(area, usability)| (*area, if *usability == 0.0 { WASTE } else { FREE }));
        for (area, color) in used.chain(free).chain([(self.survey.largest_free, LARGEST_FREE)]) {
            map.fill(area.origin, area.size, color);
        }
        map
    }
}

/// In dB, and infinite for pictures that are the same.
fn signal_to_noise(original: &Picture, copy: &Picture) -> f64 {
    let errors = original.pixels().iter().zip(copy.pixels()).map(|(a, b)| u64::from(a.abs_diff(*b)).pow(2));
    let mean = errors.sum::<u64>() as f64 / original.pixels().len() as f64;
    10.0 * (255.0 * 255.0 / mean).log10()
}

/// The format that a bundle's page has on a GPU.
pub fn format_of(page: &AtlasPage) -> PageFormat {
    match page.kind() {
        PageKind::Grey => PageFormat::Single,
        PageKind::Color | PageKind::Image => PageFormat::Color,
        PageKind::Bc7 => PageFormat::Blocks,
    }
}
