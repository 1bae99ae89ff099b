//! What showing each screen depends on, as digests.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, Mutex},
};

use quoin_formats::{
    Bytes, Element, Manifest, Project,
    internal::{
        AtlasFont, Mentions, NameKind, References, TreeName, font_files, glyph_images, is_image, is_nearest,
        lies_in, nearest_text, sheet_description, split_name, with_linked_images,
    },
    make,
};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{Digest, Run, lock};
use crate::export::contents::is_widget_style;

/// The digests of the last run's files and trees, by address. Holding each keeps its address from being used again.
#[derive(Debug, Default)]
pub(super) struct Remembered {
    files: Mutex<FxHashMap<usize, (Bytes, Digest)>>,
    trees: Mutex<FxHashMap<usize, (Arc<Element>, Digest)>>,
}

fn digests<'a, K: Ord + Send, T: Clone + Send + Sync + 'a>(
    remembered: &Mutex<FxHashMap<usize, (T, Digest)>>,
    all: Vec<(K, &'a T)>,
    address: impl Fn(&T) -> usize + Sync,
    digest: impl Fn(&T) -> Digest + Sync,
) -> BTreeMap<K, Digest> {
    let known = std::mem::take(&mut *lock(remembered));
    let found = all.into_par_iter().map(|(name, item)| {
        (name, item, known.get(&address(item)).map_or_else(|| digest(item), |(_, digest)| *digest))
    });
    let found: Vec<_> = found.collect();
    *lock(remembered) =
        found.iter().map(|(_, item, digest)| (address(item), ((*item).clone(), *digest))).collect();
    found.into_iter().map(|(name, _, digest)| (name, digest)).collect()
}

/// What some files lead to, through every component, style and string.
#[derive(Default)]
struct Reach {
    /// A name that is written out is here even if there is no such thing.
    names: BTreeSet<(NameKind, String)>,
    reads_data: bool,
}

/// The digest of a reach, less its strings, which each locale has its own of.
struct Summary {
    rest: Digest,
    keys: Vec<String>,
    images: BTreeSet<String>,
    reads_data: bool,
}

pub(crate) struct Inputs<'a> {
    project: &'a Project,
    files: BTreeMap<&'a str, Digest>,
    trees: BTreeMap<TreeName, Digest>,
    styles: BTreeMap<&'a str, Digest>,
    summaries: BTreeMap<TreeName, Summary>,
    /// By locale: what every screen depends on, and what those do that read the data.
    shared: BTreeMap<&'a str, [Digest; 2]>,
    /// The fonts, and all that decides their glyphs.
    pub fonts: Digest,
    /// Every name in the project. A message about a mistaken one may suggest any other.
    pub names: Digest,
}

impl<'a> Inputs<'a> {
    /// `references` are those of this project, or of one that it is a part of.
    pub(crate) fn new(project: &'a Project, references: &References, run: &Run<'_>) -> Self {
        let remembered = &run.cache.remembered;
        let files = project.assets.iter().map(|(path, bytes)| (path.as_str(), bytes)).collect();
        let mut inputs = Self {
            project,
            files: digests(
                &remembered.files,
                files,
                |bytes| bytes.as_ptr().addr(),
                |bytes| Digest::of_bytes(bytes),
            ),
            trees: digests(
                &remembered.trees,
                TreeName::all(project).collect(),
                |root| Arc::as_ptr(root).addr(),
                Digest::of,
            ),
            styles: project.styles.iter().map(|(name, style)| (name.as_str(), Digest::of(style))).collect(),
            summaries: BTreeMap::new(),
            shared: BTreeMap::new(),
            fonts: Digest::default(),
            names: Digest::default(),
        };
        inputs.fonts = inputs.font_digest();
        inputs.names = Digest::of(&(
            inputs.files.keys().collect::<Vec<_>>(),
            inputs.trees.keys().collect::<Vec<_>>(),
            inputs.styles.keys().collect::<Vec<_>>(),
            project.strings.keys().collect::<Vec<_>>(),
            &project.data,
        ));

        let of_tree = |tree: &TreeName| {
            let start = vec![(tree.kind(), tree.name().to_owned())];
            (tree.clone(), inputs.summary(&inputs.reach(references, start, &Mentions::default()), Some(tree)))
        };
        let summaries = inputs.trees.par_iter().map(|(tree, _)| of_tree(tree)).collect();
        let widget_styles = project.styles.keys().filter(|name| is_widget_style(name));
        let widget_styles = widget_styles.map(|name| (NameKind::Style, name.clone())).collect();
        let always = inputs.summary(&inputs.reach(references, widget_styles, &references.of_tokens), None);
        let of_data = inputs.summary(&inputs.reach(references, Vec::new(), &references.of_data), None);
        let (settings, data) = (inputs.settings_digest(), Digest::of(&project.data));
        let shared = project.manifest.locales.iter().map(|locale| {
            let data = Digest::of(&(data, inputs.in_locale(&of_data, locale)));
            let always = (settings, inputs.in_locale(&always, locale), always.reads_data.then_some(data));
            (locale.as_str(), [Digest::of(&always), data])
        });
        Self { summaries, shared: shared.collect(), ..inputs }
    }

    /// All that a screen or a component depends on in a locale.
    pub(crate) fn view(&self, tree: &TreeName, locale: &str) -> Digest {
        let (summary, [always, data]) = (&self.summaries[tree], self.shared[locale]);
        Digest::of(&(tree, always, summary.reads_data.then_some(data), self.in_locale(summary, locale)))
    }

    /// What every screen depends on in a locale.
    pub(crate) fn settings(&self, locale: &str) -> Digest {
        self.shared[locale][0]
    }

    /// The image files that a screen or a component leads to, other than through the data.
    pub(crate) fn images_of(&self, tree: &TreeName) -> &BTreeSet<String> {
        &self.summaries[tree].images
    }

    pub(crate) fn file(&self, path: &str) -> Option<Digest> {
        self.files.get(path).copied()
    }

    /// An image with the description beside it, and those of the sheets that this leads to.
    pub(crate) fn image_files(&self, file: &str) -> Digest {
        let described = |file: &str| self.file(&sheet_description(self.project, file)?);
        let linked =
            described(file).map(|_| with_linked_images(self.project, [file]).into_iter().map(described));
        Digest::of(&(file, self.file(file), linked.map(Iterator::collect::<Vec<_>>)))
    }

    fn image(&self, file: &str) -> Digest {
        let all = &self.project.manifest.images;
        let folders = file.match_indices('/').filter_map(|(at, _)| all.get_key_value(&file[..at]));
        let own = all.range(file.to_owned()..).take_while(|(name, _)| name.starts_with(file));
        let settings: Vec<_> = folders.chain(own.filter(|(name, _)| split_name(name).0 == file)).collect();
        Digest::of(&(self.image_files(file), settings))
    }

    fn font_digest(&self) -> Digest {
        let Project { manifest, .. } = self.project;
        let mut files = font_files(self.project);
        // An atlas's pages lie beside it.
        let atlases = files.iter().filter(|path| AtlasFont::is_description(path));
        let folders: Vec<_> =
            atlases.map(|path| path.rsplit_once('/').map_or("", |(folder, _)| folder)).collect();
        files.extend(
            self.files
                .keys()
                .filter(|path| is_image(path) && folders.iter().any(|folder| lies_in(path, folder))),
        );
        files.extend(glyph_images(self.project));
        let files: Vec<_> =
            files.into_iter().map(|path| (path, self.file(path), is_nearest(manifest, path))).collect();
        Digest::of(&(files, &manifest.fonts))
    }

    /// The settings, less those that no screen's picture follows, and with the names of the sets of data.
    fn settings_digest(&self) -> Digest {
        let mut settings = make!(Manifest {
            name: String::new(),
            images: BTreeMap::new(),
            keep_images: Vec::new(),
            keep_scripts: Vec::new(),
            drafts: Vec::new(),
            ..Manifest::clone(&self.project.manifest)
        });
        settings.checks.off.clear();
        settings.checks.silenced.clear();
        Digest::of(&(settings, self.fonts, self.project.data.keys().collect::<Vec<_>>()))
    }

    fn reach(
        &self,
        references: &References,
        mut waiting: Vec<(NameKind, String)>,
        mentions: &Mentions,
    ) -> Reach {
        let mut reach = Reach::default();
        waiting.extend(self.named_by(mentions));
        while let Some(name) = waiting.pop() {
            let own = references.of(name.0, &name.1);
            // A still screen neither opens another nor runs a script.
            let is_shown = reach.names.is_empty() || !matches!(name.0, NameKind::Screen | NameKind::Script);
            if let (true, Some(own)) = (reach.names.insert(name), own.filter(|_| is_shown)) {
                reach.reads_data |= own.reads_data();
                waiting.extend(self.named_by(own));
            }
        }
        reach
    }

    fn named_by(&self, mentions: &Mentions) -> Vec<(NameKind, String)> {
        use NameKind::{Component, Image, Script, String as Key, Style};
        let project = self.project;
        let exists = |kind: NameKind, name: &str| match kind {
            Key => project.strings.contains(name),
            Style => project.styles.contains_key(name),
            Component => project.components.contains_key(name),
            _ => project.assets.contains_key(name) && is_image(name) == (kind == Image),
        };
        let of_words =
            mentions.words().flat_map(|word| [Key, Style, Component, Image, Script].map(|kind| (kind, word)));
        let mut named: Vec<_> =
            mentions.names().chain(of_words.filter(|(kind, word)| exists(*kind, word))).collect();
        if mentions.has_patterns() {
            let keys = project.strings.keys().map(|key| (Key, key));
            let styles = self.styles.keys().map(|name| (Style, *name));
            let components = project.components.keys().map(|name| (Component, name.as_str()));
            let files = self.files.keys().map(|path| (if is_image(path) { Image } else { Script }, *path));
            let all = keys.chain(styles).chain(components).chain(files);
            named.extend(all.filter(|(kind, name)| mentions.may_name(*kind, name)));
        }
        named.into_iter().map(|(kind, name)| (kind, name.to_owned())).collect()
    }

    fn summary(&self, reach: &Reach, tree: Option<&TreeName>) -> Summary {
        let of_kind = |wanted| {
            reach.names.iter().filter(move |(kind, _)| *kind == wanted).map(|(_, name)| name.as_str())
        };
        let images = with_linked_images(self.project, of_kind(NameKind::Image));
        let others = reach.names.iter().filter(|(kind, _)| *kind != NameKind::String).map(|(kind, name)| {
            let contents = match kind {
                NameKind::Component => self.trees.get(&TreeName::Component(name.clone())).copied(),
                NameKind::Style => self.styles.get(name.as_str()).copied(),
                NameKind::Screen => self.project.screens.contains_key(name).then(Digest::default),
                NameKind::Script => self.file(name).map(|_| Digest::default()),
                _ => None,
            };
            (kind, name, contents)
        });
        let image_digests: Vec<_> = images.iter().map(|file| self.image(file)).collect();
        Summary {
            rest: Digest::of(&(tree.map(|tree| self.trees[tree]), others.collect::<Vec<_>>(), image_digests)),
            keys: of_kind(NameKind::String).map(str::to_owned).collect(),
            images: images.into_iter().map(str::to_owned).collect(),
            reads_data: reach.reads_data,
        }
    }

    fn in_locale(&self, summary: &Summary, locale: &str) -> Digest {
        let Project { strings, manifest, .. } = self.project;
        let texts = summary.keys.iter().map(|key| {
            // What stands in for a missing text may come from the first locale.
            let text = nearest_text(strings, key, locale)
                .ok_or_else(|| nearest_text(strings, key, manifest.default_locale()));
            (key, strings.contains(key), text)
        });
        Digest::of(&(summary.rest, locale, texts.collect::<Vec<_>>()))
    }
}
