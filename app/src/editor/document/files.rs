//! Copies parts of one project to another, by the files that hold them.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use quoin_formats::{Bytes, Project};

type Assets = Arc<BTreeMap<String, Bytes>>;

pub struct FileCopier<'a> {
    from: &'a Project,
    paths: &'a BTreeSet<String>,
    /// The last project's assets before and after, so that projects which shared theirs still do.
    last_assets: Option<(Assets, Assets)>,
}

impl<'a> FileCopier<'a> {
    pub fn new(from: &'a Project, paths: &'a BTreeSet<String>) -> Self {
        Self { from, paths, last_assets: None }
    }

    /// A file that the source lacks is removed.
    pub fn copy_to(&mut self, to: &mut Project) {
        let from = self.from;
        let assets_before = to.assets.clone();
        if let Some((_, after)) = self.last_assets.take_if(|(before, _)| Arc::ptr_eq(before, &assets_before))
        {
            to.assets = after;
        }
        for path in self.paths {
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
        to.match_string_columns();
        self.last_assets = Some((assets_before, to.assets.clone()));
    }
}

fn copy<T: Clone>(name: &str, from: &BTreeMap<String, T>, to: &mut BTreeMap<String, T>) {
    match from.get(name) {
        Some(value) => to.insert(name.to_owned(), value.clone()),
        None => to.remove(name),
    };
}
