//! A project's references, found once and kept by the file that holds them.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::{
    Holder, Mentions, NameKind, Reference, for_each_reference, image_files, lies_in, with_linked_images,
};
use crate::{Project, art::is_image};

/// What each part of a project mentions.
#[derive(Debug, Default)]
pub struct References {
    /// Of each screen, component, style, script and string.
    by_document: FxHashMap<NameKind, FxHashMap<String, Mentions>>,
    /// Of all the sets of data.
    pub of_data: Mentions,
    /// Of the tokens and themes.
    pub of_tokens: Mentions,
    /// Of the other settings.
    pub of_settings: Mentions,
}

impl References {
    /// Visits all of a project. A file that names itself is not counted as doing so.
    pub fn new(project: &Project) -> Self {
        let mut found = Self::default();
        for_each_reference(project, |holder, reference| {
            let (kind, name) = match holder {
                Holder::Element(tree, _) => (tree.kind(), tree.name()),
                Holder::Style(name) => (NameKind::Style, name),
                Holder::Script(path, _) => (NameKind::Script, path),
                Holder::String(key) => (NameKind::String, key),
                Holder::Data(_) => return found.of_data.add(reference),
                Holder::Tokens => return found.of_tokens.add(reference),
                Holder::Settings => return found.of_settings.add(reference),
            };
            if reference == Reference::Name(kind, name)
                || (kind == NameKind::Script && reference == Reference::Word(name))
            {
                return;
            }
            let documents = found.by_document.entry(kind).or_default();
            match documents.get_mut(name) {
                Some(mentions) => mentions.add(reference),
                None => documents.entry(name.to_owned()).or_default().add(reference),
            }
        });
        found
    }

    /// Those of one screen, component, style, script or string, if it has any.
    pub fn of(&self, kind: NameKind, name: &str) -> Option<&Mentions> {
        self.by_document.get(&kind)?.get(name)
    }

    /// Each of those, with its kind and its name.
    pub fn documents(&self) -> impl Iterator<Item = (NameKind, &str, &Mentions)> {
        let all = self.by_document.iter();
        all.flat_map(|(kind, documents)| documents.iter().map(|(name, own)| (*kind, name.as_str(), own)))
    }

    /// All but those of the settings, which also name the images of glyphs.
    pub fn together(&self) -> Mentions {
        let mut all = Mentions::default();
        for mentions in self.documents().map(|(.., own)| own).chain([&self.of_data, &self.of_tokens]) {
            all.extend(mentions.clone());
        }
        all
    }

    /// The images that may come to be drawn: those that elements, styles, tokens, strings, data and scripts name, those
    /// that fit a pattern such as `images/{item.icon}.png`, and those that `keep_images` lists.
    pub fn images<'a>(&self, project: &'a Project) -> BTreeSet<&'a str> {
        let mentions = self.together();
        let is_kept = |path: &str| project.manifest.keep_images.iter().any(|kept| lies_in(path, kept));
        let images = project.assets.keys().map(String::as_str).filter(|path| is_image(path));
        let mentioned = images.filter(|path| is_kept(path) || mentions.may_name(NameKind::Image, path));
        with_linked_images(project, image_files(project).into_iter().chain(mentioned))
    }
}
