//! Copies parts of one project to another, by the files that hold them.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use quoin_formats::{
    Bytes, Project,
    internal::{changed_files, match_string_columns},
};

type Assets = Arc<BTreeMap<String, Bytes>>;

/// Gives projects some files as another project has them.
pub struct FileCopier {
    from: Project,
    paths: BTreeSet<String>,
    /// The last project's assets before and after, so that projects which shared theirs still do.
    last_assets: Option<(Assets, Assets)>,
}

impl FileCopier {
    /// One that copies the files at these paths.
    pub fn new(from: &Project, paths: &BTreeSet<String>) -> Self {
        Self { from: from.clone(), paths: paths.clone(), last_assets: None }
    }

    /// A file that the source lacks is removed.
    pub fn copy_to(&mut self, to: &mut Project) {
        let from = &self.from;
        let assets_before = to.assets.clone();
        if let Some((_, after)) = self.last_assets.take_if(|(before, _)| Arc::ptr_eq(before, &assets_before))
        {
            to.assets = after;
        }
        for path in &self.paths {
            match path.strip_suffix(".json").and_then(|stem| stem.split_once('/')) {
                Some(("screens", name)) => copy(name, &from.screens, &mut to.screens),
                Some(("components", name)) => copy(name, &from.components, &mut to.components),
                Some(("styles", name)) => copy(name, &from.styles, &mut to.styles),
                Some(("data", name)) => copy(name, &from.data, &mut to.data),
                _ if path == "quoin.json" => to.manifest = from.manifest.clone(),
                _ if path == "strings.csv" => to.strings = from.strings.clone(),
                _ if from.assets.get(path) == to.assets.get(path) => {}
                _ => copy(path, &from.assets, Arc::make_mut(&mut to.assets)),
            }
        }
        match_string_columns(to);
        self.last_assets = Some((assets_before, to.assets.clone()));
    }
}

/// Ends the history of some files, in one state after another from the present outward.
///
/// Half a step, such as a key that is renamed in the screens and not in the table, would lose work. So a step that
/// changed one of the files is given up whole, and the history of its other files ends there too.
pub struct HistoryEnder {
    copier: FileCopier,
    /// The state next to this one toward the present, as it was before it was rewritten.
    nearer: Project,
}

impl HistoryEnder {
    /// `before` and `now` are the present without and with the new contents of `paths`.
    pub fn new(before: &Project, now: &Project, paths: &BTreeSet<String>) -> Self {
        Self { copier: FileCopier::new(now, paths), nearer: before.clone() }
    }

    pub fn rewrite(&mut self, state: &mut Project) {
        let mut nearer = std::mem::replace(&mut self.nearer, state.clone());
        let changed: BTreeSet<_> = changed_files(state, Some(&nearer)).into_keys().collect();
        if !changed.is_disjoint(&self.copier.paths) && !changed.is_subset(&self.copier.paths) {
            self.copier.copy_to(&mut nearer);
            self.copier = FileCopier::new(&nearer, &(&self.copier.paths | &changed));
        }
        self.copier.copy_to(state);
    }
}

fn copy<T: Clone>(name: &str, from: &BTreeMap<String, T>, to: &mut BTreeMap<String, T>) {
    match from.get(name) {
        Some(value) => to.insert(name.to_owned(), value.clone()),
        None => to.remove(name),
    };
}
