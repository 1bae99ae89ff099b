//! Finds the paths that a game has set and that nothing reads, which are usually typing mistakes.

use std::{collections::BTreeSet, sync::OnceLock};

use quoin_formats::{
    Project,
    internal::{DeclaredPaths, Reference, for_each_reference, nearest_name, paths_overlap},
};
use rustc_hash::FxHashSet;

use super::{DataStore, Expression};

/// A game that makes paths up as it runs must not fill its memory with them.
const MOST_NOTED: usize = 4096;

#[derive(Default)]
pub(crate) struct Usage {
    set_by_game: FxHashSet<Box<str>>,
    read_by_scripts: FxHashSet<Box<str>>,
    /// Made when it is first needed.
    known: OnceLock<Known>,
}

struct Known {
    bound: BTreeSet<String>,
    declared: DeclaredPaths,
}

/// The items of a list are one value, so its path stands for theirs.
fn up_to_list(path: &str) -> &str {
    let index = path.as_bytes().windows(2).position(|pair| pair[0] == b'.' && pair[1].is_ascii_digit());
    index.map_or(path, |dot| &path[..dot])
}

fn note(paths: &mut FxHashSet<Box<str>>, path: &str) {
    let path = up_to_list(path);
    if paths.len() < MOST_NOTED && !paths.contains(path) {
        paths.insert(path.into());
    }
}

impl Usage {
    pub(crate) fn note_set_by_game(&mut self, path: &str) {
        if !path.is_empty() && !path.starts_with('@') {
            note(&mut self.set_by_game, path);
        }
    }

    pub(crate) fn note_read_by_script(&mut self, path: &str) {
        note(&mut self.read_by_scripts, path.trim_end_matches(".length"));
    }

    pub(crate) fn forget_project(&mut self) {
        self.known.take();
    }
}

impl Known {
    fn of(project: &Project) -> Self {
        let mut bound = BTreeSet::new();
        for_each_reference(project, |_, reference| {
            let Reference::DataSource(source) = reference else { return };
            let Ok(expression) = Expression::parse(source) else { return };
            expression.for_each(&mut |inner| {
                if let Expression::Path(path) | Expression::InItem(path) = inner
                    && !path.is_empty()
                {
                    bound.insert(up_to_list(path).trim_end_matches(".length").to_owned());
                }
            });
        });
        Self { bound, declared: DeclaredPaths::of(project) }
    }
}

impl DataStore {
    /// Each path that the game has set and nothing knows, with the bound path that may have been meant.
    pub(crate) fn unread_paths<'a>(
        &'a self,
        project: &'a Project,
    ) -> impl Iterator<Item = (&'a str, Option<&'a str>)> {
        self.usage.set_by_game.iter().filter_map(move |path| {
            let known = self.usage.known.get_or_init(|| Known::of(project));
            let bound = || known.bound.iter().map(String::as_str);
            let mut read = bound().chain(self.usage.read_by_scripts.iter().map(|path| &**path));
            let mut is_used = known.declared.contains(path)
                || read.any(|read| read.is_empty() || paths_overlap(read, path));
            // Elements that were made in code are among the watchers.
            self.watchers.for_each(path, |_| is_used = true);
            (!is_used).then(|| (&**path, nearest_name(path, bound())))
        })
    }
}
