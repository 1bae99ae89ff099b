//! Atlas pages for people to look at, from a live pool or from a bundle.

use std::{
    collections::{BTreeSet, HashMap},
    fmt,
    path::Path,
    sync::Arc,
};

use quoin_atlas::{Area, Survey};
use quoin_formats::{
    Bundle, Bytes, Channels, FileError, Picture, Project,
    internal::{BakedGlyph, Output, Region, Svg, atlas_of, check_no_sources, cropped, paste, write_together},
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
    fn key(&self) -> (String, u16, [u32; 8]) {
        match self {
            Self::Glyph(face, glyph) => (format!("{} {face:?}", face.file()), glyph.id, glyph.recipe.key()),
            Self::Picture(_, name) => (name.to_string(), 0, [0; 8]),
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
}

/// One page of an atlas.
pub struct Page {
    /// Colour is premultiplied.
    pub picture: Picture,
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
            (
                entry.region.page,
                Entry {
                    area: entry.region.into(),
                    subject: entry.content.into(),
                    ages: Some([entry.age, entry.idle]),
                    users,
                    reasons: Vec::new(),
                },
            )
        });
        Self::gather(
            live_pool(engine).pages().iter().map(|page| (page.picture().clone(), Vec::new())),
            entries,
        )
    }

    /// The pages of a bundle.
    pub fn all_in_bundle(bundle: &Bundle) -> Result<Vec<Self>, FileError> {
        let images = atlas_of(bundle)
            .images
            .iter()
            .map(|image| (image.region, Subject::Picture("image", image.file.as_str().into())));
        let engine = Ui::from_project(bundle.project.clone());
        let glyphs = atlas_of(bundle).faces.iter().flat_map(|baked| {
            let face = baked_face(&engine, baked);
            baked.glyphs.iter().filter_map(move |glyph| {
                let subject = match &face {
                    Some(face) => Subject::Glyph(face.clone(), glyph.clone()),
                    None => Subject::Picture("glyph", baked.file.as_str().into()),
                };
                Some((glyph.region?, subject))
            })
        });
        let entry = |(region, subject): (Region, _)| {
            (
                region.page,
                Entry { area: region.into(), subject, ages: None, users: Vec::new(), reasons: Vec::new() },
            )
        };
        let pictures =
            atlas_of(bundle).pages.iter().map(|page| Ok((page.picture()?, page.locales().to_vec())));
        Ok(Self::gather(
            pictures.collect::<Result<Vec<_>, FileError>>()?.into_iter(),
            images.chain(glyphs).map(entry),
        ))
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
            entry.users = found.remove(&entry.subject.key()).unwrap_or_default();
            entry.users.sort();
            entry.users.dedup();
        }
        vectors.into_iter().map(|(_, size)| size).collect()
    }

    fn gather(
        pictures: impl Iterator<Item = (Picture, Vec<String>)>,
        entries: impl Iterator<Item = (u32, Entry)>,
    ) -> Vec<Self> {
        let empty =
            |(picture, locales)| Self { picture, locales, entries: vec![], survey: Survey::default() };
        let mut pages: Vec<_> = pictures.map(empty).collect();
        entries.for_each(|(page, entry)| pages[page as usize].entries.push(entry));
        for page in &mut pages {
            page.survey = Survey::new(page.picture.size(), page.entries.iter().map(|entry| entry.area));
        }
        pages
    }

    /// The texture format.
    pub fn format(&self) -> &'static str {
        if self.picture.channels() == Channels::One { "R8" } else { "RGBA8" }
    }

    /// Writes `page_N.png` and `page_N_map.png` for each page.
    pub fn write_all(pages: &[Self], folder: &Path) -> Result<(), FileError> {
        let mut files = Vec::new();
        for (index, page) in pages.iter().enumerate() {
            // A field's channels are distances, which alpha does not multiply.
            let (mut texels, is_field) = (
                page.picture.clone(),
                |entry: &&Entry| matches!(&entry.subject, Subject::Glyph(_, glyph) if glyph.recipe.kind.is_field()),
            );
            for Area { origin, size } in
                page.entries.iter().filter(|entry| !is_field(entry)).map(|entry| entry.area)
            {
                paste(&mut texels, origin, &cropped(&page.picture, origin, size).unpremultiplied());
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
