//! What follows from the string table alone, which takes long for a large one and stays while screens are edited.

use std::sync::{Arc, Mutex};

use quoin_formats::{Project, Strings, internal::shown_in};

use super::{Cache, lock};
use crate::strings::{Flaw, flaws};

/// The last result, with the table and the locales that it was made from.
type Latest<T> = Mutex<Option<(Arc<Strings>, Vec<String>, Arc<T>)>>;

#[derive(Debug, Default)]
pub(super) struct ByStrings {
    shown: Latest<Strings>,
    flaws: Latest<Vec<Flaw>>,
}

fn remembered<T>(latest: &Latest<T>, project: &Project, make: impl FnOnce() -> T) -> Arc<T> {
    let Project { strings, manifest, .. } = project;
    let known = lock(latest)
        .clone()
        .filter(|(table, locales, _)| Arc::ptr_eq(table, strings) && *locales == manifest.locales);
    let result = known.map_or_else(|| Arc::new(make()), |(.., result)| result);
    *lock(latest) = Some((strings.clone(), manifest.locales.clone(), result.clone()));
    result
}

impl Cache {
    /// A project's table with only the text that its locales show.
    pub(crate) fn shown_strings(&self, project: &Project) -> Arc<Strings> {
        remembered(&self.0.by_strings.shown, project, || {
            shown_in(&project.strings, &project.manifest.locales)
        })
    }

    pub(crate) fn flaws(&self, project: &Project) -> Arc<Vec<Flaw>> {
        remembered(&self.0.by_strings.flaws, project, || flaws(project))
    }
}
