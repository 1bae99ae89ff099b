use std::{collections::BTreeMap, sync::Arc};

use quoin_formats::{
    Bytes, FileError, FontSource, Project,
    internal::{
        BakedFace, Emphasis, NoSuch, Svg, check_sides, decode_within, is_nearest, limits, no_such,
        path_beside,
    },
};
use quoin_text::{
    Chain, FontError, FontFile,
    internal::{
        AtlasOptions, Face, FontGroup, Icon, Lettering, Overrides, open_face, page_files, read_with_pages,
        set_axis,
    },
};

use super::{TextLook, letterings};

/// Why a text is not set in the font that it asks for.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum FontChoiceError {
    #[error(transparent)]
    UnknownGroup(NoSuch),
    #[error("the project has no font; add one under \"fonts\" in quoin.json, or with load_font")]
    NoFont,
    #[error("font group {0:?}: {1}")]
    InGroup(String, FontError),
}

/// A file as it was last read.
#[derive(Clone)]
struct Loaded {
    /// Its own bytes, then those of an atlas's pages.
    bytes: Vec<Option<Bytes>>,
    options: AtlasOptions,
    file: Result<FontFile, FileError>,
}

/// A project's font groups.
#[derive(Clone, Default)]
pub(crate) struct Fonts {
    files: BTreeMap<String, Loaded>,
    pub groups: BTreeMap<String, FontGroup>,
    pub letterings: Arc<[Lettering]>,
    /// Files that are left out of their groups.
    pub errors: Vec<FileError>,
    locale: String,
    default_group: Option<String>,
}

pub(super) fn asset<'a>(project: &'a Project, path: &str) -> Result<&'a Bytes, FileError> {
    project
        .assets
        .get(path)
        .ok_or_else(|| FileError::new(path, no_such("file", path, project.assets.keys().map(String::as_str))))
}

fn options_of(project: &Project, source: &FontSource) -> AtlasOptions {
    let is_atlas = quoin_formats::internal::AtlasFont::is_description(source.file());
    AtlasOptions {
        flips: source.is_flipped(),
        is_nearest: is_atlas && is_nearest(&project.manifest, source.file()),
        field_range: source.field_range(),
    }
}

/// The image that stands for a character.
fn icon(project: &Project, path: &str) -> Result<Icon, FileError> {
    let bytes = asset(project, path)?;
    if !Svg::is_named(path) {
        return Ok(Icon::Picture(
            decode_within(path, bytes, limits::PAGE_SIDE)?,
            is_nearest(&project.manifest, path),
        ));
    }
    let svg = Svg::read_in(project, path, bytes)?;
    check_sides(path, svg.size(), limits::PAGE_SIDE).map(|()| Icon::Svg(svg))
}

impl Loaded {
    fn bytes_of(project: &Project, path: &str, file: &Result<FontFile, FileError>) -> Vec<Option<Bytes>> {
        let pages = file.iter().flat_map(page_files).map(|page| path_beside(path, page));
        [path.to_owned()].into_iter().chain(pages).map(|path| project.assets.get(&path).cloned()).collect()
    }

    fn new(project: &Project, source: &FontSource) -> Self {
        let (path, options) = (source.file(), options_of(project, source));
        let page = |page: &str| asset(project, &path_beside(path, page)).cloned();
        let file = asset(project, path).and_then(|bytes| read_with_pages(path, bytes.clone(), options, page));
        Self { bytes: Self::bytes_of(project, path, &file), options, file }
    }

    fn is_current(&self, project: &Project, source: &FontSource) -> bool {
        self.file.is_ok()
            && self.options == options_of(project, source)
            && self.bytes == Self::bytes_of(project, source.file(), &self.file)
    }
}

impl Fonts {
    /// Builds the groups anew. A file that has not changed keeps its faces, and so its glyphs.
    pub(crate) fn load(&mut self, project: &Project) {
        let Self { files: mut old, locale, default_group, .. } = std::mem::take(self);
        self.default_group = default_group.filter(|name| project.manifest.fonts.contains_key(name));
        for (name, sources) in &project.manifest.fonts {
            let mut group = FontGroup::default();
            for source in &sources.files {
                let loaded = self.files.entry(source.file().to_owned()).or_insert_with(|| {
                    old.remove(source.file())
                        .filter(|old| old.is_current(project, source))
                        .unwrap_or_else(|| Loaded::new(project, source))
                });
                let added = loaded.file.clone().and_then(|file| {
                    let in_manifest = |error| {
                        FileError::new("quoin.json", format!("{}: {error}", file.name()))
                            .at(format!("fonts.{name}"))
                    };
                    group.add(&file, source.family()).map_err(in_manifest)
                });
                self.errors.extend(added.err());
            }
            match Overrides::new(&format!("@icons/{name}"), sources, |path| icon(project, path)) {
                Ok(overrides) => group.set_overrides(overrides),
                Err(error) => self.errors.push(error),
            }
            for (locale, family) in sources
                .locales
                .iter()
                .flat_map(|(locale, families)| families.iter().map(move |family| (locale, family)))
            {
                let known = || group.styles().map(|(_, info)| info.family.as_str());
                let is_file = sources.files.iter().any(|source| source.file() == family);
                if !is_file && !known().any(|known| quoin_text::internal::same_name(known, family)) {
                    self.errors.push(
                        FileError::new("quoin.json", no_such("family", family, known()))
                            .at(format!("fonts.{name}.locales.{locale}")),
                    );
                }
            }
            self.groups.insert(name.clone(), group);
        }
        self.letterings = letterings::load(project, &mut self.errors).into();
        self.set_locale(project, &locale);
    }

    /// Puts each group's families in the order that it has for a locale, or else for its language.
    pub(crate) fn set_locale(&mut self, project: &Project, locale: &str) {
        for (name, group) in &mut self.groups {
            let orders = || project.manifest.fonts.get(name).into_iter().flat_map(|group| &group.locales);
            let tags: Vec<_> = orders().map(|(tag, _)| tag.as_str()).collect();
            let nearest = quoin_formats::internal::locale::nearest_fallback(locale, &tags);
            let order = orders().find(|(tag, _)| Some(tag.as_str()) == nearest);
            group.set_order(order.map_or(&[], |(_, families)| families));
        }
        locale.clone_into(&mut self.locale);
    }

    /// Loads a project that has gained a font. If that cannot be read, nothing has changed.
    pub(crate) fn load_more(&mut self, larger: &Project) -> Result<(), FileError> {
        let mut fonts = self.clone();
        fonts.load(larger);
        if let Some(error) = fonts.errors.iter().find(|error| !self.errors.contains(error)) {
            return Err(error.clone());
        }
        // A face is otherwise opened for its first text, where a damaged one would fail its whole group.
        let added = fonts
            .files
            .iter()
            .filter(|(path, new)| self.files.get(*path).is_none_or(|old| old.bytes != new.bytes));
        for file in added.flat_map(|(_, new)| &new.file) {
            for instances in file.faces().chunk_by(|a, b| a.index == b.index) {
                open_face(file, &instances[0])?;
            }
        }
        *self = fonts;
        Ok(())
    }

    /// Text that names no group goes on using a bundle's first, whatever groups are added beside it.
    pub(crate) fn keep_default_group(&mut self, project: &Project) {
        self.default_group = project.manifest.fonts.keys().next().cloned();
    }

    /// The faces for a text, and what was wrong with the request. Text is drawn in whatever comes
    /// closest, so that a mistake is seen.
    pub(crate) fn chain(&mut self, look: &TextLook<'_>) -> (Option<Chain>, Option<FontChoiceError>) {
        let mut error = None;
        let mut wanted = look.group;
        if let Some(name) = wanted.take_if(|name| !self.groups.contains_key(*name)) {
            let known = self.groups.keys().map(String::as_str);
            error = Some(FontChoiceError::UnknownGroup(no_such("font group", name, known)));
        }
        let wanted = wanted.or(self.default_group.as_deref());
        let Some((name, group)) =
            self.groups.iter_mut().find(|(name, _)| wanted.is_none_or(|wanted| wanted == *name))
        else {
            return (None, Some(FontChoiceError::NoFont));
        };
        let chain = group.chain(look.family, look.style, look.moved_axes()).or_else(|in_group| {
            error.get_or_insert(FontChoiceError::InGroup(name.clone(), in_group));
            group.chain(look.family, look.style, []).or_else(|_| group.chain(None, None, []))
        });
        let is_plain = look.emphasis == Emphasis::default();
        (
            chain.ok().map(|chain| if is_plain { chain } else { group.emphasised(&chain, look.emphasis) }),
            error,
        )
    }

    pub(crate) fn baked_face(&self, baked: &BakedFace) -> Result<Face, FileError> {
        let mut icons = self.groups.values().filter_map(|group| group.overrides().icons());
        if let Some(icons) = icons.find(|icons| icons.file() == baked.file) {
            return Ok(icons.clone());
        }
        let missing =
            || FileError::new(&baked.file, "the bundle has glyphs for a face that it lacks; export again");
        let file = self.files.get(&baked.file).ok_or_else(missing)?.file.clone()?;
        let mut info =
            file.faces().iter().find(|info| info.index == baked.index).ok_or_else(missing)?.clone();
        baked.axes.iter().for_each(|(tag, value)| _ = set_axis(&mut info, tag, *value));
        Ok(open_face(&file, &info)?.synthesised(baked.synthesis))
    }
}
