//! Where imported images came from. The paths are of one machine, so they are kept with the user's preferences.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
    time::SystemTime,
};

use quoin_formats::{Project, internal::Fingerprint};
use serde::{Deserialize, Serialize};

/// What an import made of one file.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Link {
    /// The copy's path in the project.
    pub path: String,
    /// The copy's contents, as they were imported.
    pub contents: Fingerprint,
    /// When the source and its description had last changed then.
    pub modified: Option<SystemTime>,
}

impl Link {
    /// The copy's path now. One that was renamed is known by its contents.
    pub fn find<'a>(&self, project: &'a Project) -> Option<&'a str> {
        let renamed = || project.assets.iter().find(|(_, bytes)| Fingerprint::of(bytes) == self.contents);
        project.assets.get_key_value(&self.path).or_else(renamed).map(|(path, _)| path.as_str())
    }
}

/// By the absolute path of each source.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Sources(Arc<BTreeMap<PathBuf, Link>>);

impl Sources {
    pub fn get(&self, source: &Path) -> Option<&Link> {
        self.0.get(source)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&PathBuf, &Link)> {
        self.0.iter()
    }

    /// A folder may come more than once.
    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        self.0.keys().filter_map(|source| source.parent())
    }

    /// An image follows only the source that it came from last.
    pub fn link(&mut self, links: Vec<(PathBuf, Link)>) {
        let paths: std::collections::HashSet<_> = links.iter().map(|(_, link)| link.path.clone()).collect();
        let all = Arc::make_mut(&mut self.0);
        all.retain(|_, link| !paths.contains(&link.path));
        // JSON has no spelling for a path that is not Unicode.
        all.extend(links.into_iter().filter(|(source, _)| source.to_str().is_some()));
    }
}
