//! Finds the paths that a game has set and that nothing reads, which are usually typing mistakes.

use std::{collections::BTreeSet, sync::OnceLock};

use quoin_formats::{DeclaredPaths, FileError, Project, nearest_name, paths_overlap};
use serde_json::Value;

use crate::{Problem, Rule, Ui};

/// A game that makes paths up as it runs must not fill its memory with them.
const MOST_NOTED: usize = 4096;

#[derive(Default)]
pub(crate) struct Usage {
    set_by_game: BTreeSet<Box<str>>,
    read_by_scripts: BTreeSet<Box<str>>,
    /// Made when it is first needed.
    known: OnceLock<Known>,
}

struct Known {
    bound: BTreeSet<String>,
    declared: DeclaredPaths,
}

/// The items of a list are one value, so its path stands for theirs.
fn up_to_list(path: &str) -> &str {
    let index = path
        .match_indices('.')
        .find(|(at, _)| path[at + 1..].starts_with(|next: char| next.is_ascii_digit()));
    index.map_or(path, |(at, _)| &path[..at])
}

fn note(paths: &mut BTreeSet<Box<str>>, path: &str) {
    let path = up_to_list(path);
    if paths.len() < MOST_NOTED && !paths.contains(path) {
        paths.insert(path.into());
    }
}

impl Usage {
    pub(super) fn note_set(&mut self, path: &str) {
        if !path.is_empty() && !path.starts_with('@') {
            note(&mut self.set_by_game, path);
        }
    }

    pub(crate) fn forget_project(&mut self) {
        self.known.take();
    }
}

impl Known {
    fn of(project: &Project) -> Self {
        let mut bound = BTreeSet::new();
        let trees = project.screens.values().chain(project.components.values()).map(serde_json::to_value);
        for document in trees.chain(project.styles.values().map(serde_json::to_value)).flatten() {
            add_bound(&document, false, &mut bound);
        }
        for key in project.strings.keys() {
            for text in project.strings.columns().filter_map(|column| project.strings.get(key, column)) {
                add_placeholders(text, &mut bound);
            }
        }
        Self { bound, declared: DeclaredPaths::of(project) }
    }
}

/// Looks through a document as JSON, since bindings also lie in overrides, states and properties.
fn add_bound(value: &Value, is_source: bool, bound: &mut BTreeSet<String>) {
    match value {
        Value::Object(fields) => {
            for (name, field) in fields {
                let holds_sources = name.split('.').any(|step| matches!(step, "bind" | "values" | "path"));
                add_bound(field, is_source || holds_sources, bound);
            }
        }
        Value::Array(items) => items.iter().for_each(|item| add_bound(item, is_source, bound)),
        Value::String(source) if source.contains('{') => add_placeholders(source, bound),
        Value::String(source) if is_source => add_operands(source, bound),
        _ => {}
    }
}

fn add_placeholders(message: &str, bound: &mut BTreeSet<String>) {
    let sources = message.split('{').skip(1).filter_map(|rest| rest.split([',', '}']).next());
    sources.for_each(|source| add_operands(source, bound));
}

fn add_operands(source: &str, bound: &mut BTreeSet<String>) {
    let paths =
        source.split(['<', '>', '=', '!']).map(|path| up_to_list(path.trim()).trim_end_matches(".length"));
    bound.extend(paths.filter(|path| !path.is_empty()).map(str::to_owned));
}

impl Ui {
    /// Notes that a script has read a path, so that a game which sets it is not told that nothing does.
    #[doc(hidden)]
    pub fn note_data_read(&mut self, path: &str) {
        note(&mut self.store.usage.read_by_scripts, path.trim_end_matches(".length"));
    }

    pub(crate) fn unread_data(&self) -> impl Iterator<Item = Problem> {
        let usage = &self.store.usage;
        usage.set_by_game.iter().filter_map(move |path| {
            let known = usage.known.get_or_init(|| Known::of(&self.project));
            let mut read = known
                .bound
                .iter()
                .map(String::as_str)
                .chain(usage.read_by_scripts.iter().map(|path| &**path));
            // Elements that were made in code are among the watchers.
            let is_used = known.declared.contains(path)
                || read.any(|read| read.is_empty() || paths_overlap(read, path))
                || !self.store.watchers_of(path).is_empty();
            (!is_used).then(|| {
                let meant = nearest_name(path, known.bound.iter().map(String::as_str));
                let hint = meant.map(|meant| format!("; did you mean {meant:?}?")).unwrap_or_default();
                let cause = format!("{path:?} was set, and no screen, set of data or script knows it{hint}");
                Problem::new(Rule::UnreadData, None, FileError::new("the game's data", cause))
            })
        })
    }
}
