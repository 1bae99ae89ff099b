//! Rows of the string table.

use std::{collections::HashMap, sync::Arc};

use quoin_formats::{Element, Project, Strings, Text};
use quoin_ui::Value;

use super::{
    Edit, change_where,
    names::{self, Kind},
    unused_name,
};

/// Longer words make a key from their start.
const KEY_WORDS: usize = 4;

/// Everything that shows it follows.
pub fn rename(old: String, new: String) -> Edit {
    Edit::project("Rename key", move |project| {
        if !Arc::make_mut(&mut project.strings).rename(&old, &new) {
            return Err(format!("The key {new:?} is taken"));
        }
        names::follow(project, Kind::Key, &old, &new);
        Ok(())
    })
}

pub fn delete(key: String) -> Edit {
    Edit::project("Delete key", move |project| {
        names::require_unused(project, Kind::Key, &key)?;
        Arc::make_mut(&mut project.strings).remove(&key);
        Ok(())
    })
}

/// The cells of `other` that hold words, where they differ from the table's. Each is a key, a column and the words.
pub fn news<'a>(table: &'a Strings, other: &'a Strings) -> impl Iterator<Item = [&'a str; 3]> {
    let cells = other.keys().flat_map(move |key| {
        other.column_tags().filter_map(move |(name, tag)| Some([key, tag, other.get(key, name)?]))
    });
    cells.filter(|[key, column, words]| table.get(key, column) != Some(words))
}

/// Takes in a translator's table. An empty cell there deletes nothing.
pub fn merge(other: Strings) -> Edit {
    Edit::project("Import strings", move |project| {
        let before = project.strings.clone();
        news(&before, &other)
            .for_each(|[key, column, words]| Arc::make_mut(&mut project.strings).set(key, column, words));
        Ok(())
    })
}

/// Whether there is anything in it to translate.
fn has_words(text: &str) -> bool {
    text.contains(char::is_alphabetic)
}

/// Lets `change` at the words of an element that a player reads, and that no key or binding gives.
fn literals(project: &Project, element: &mut Element, change: &mut dyn FnMut(&str) -> Option<String>) {
    let shown = element.text.as_mut().filter(|_| !element.bind.contains_key("text"));
    let widget = element.widget.if_set().into_iter();
    let labels = widget.flat_map(|widget| {
        widget.options.iter_mut().map(|choice| &mut choice.text).chain(&mut widget.placeholder)
    });
    for text in shown.into_iter().chain(element.tooltip.if_set().into_iter().flatten()).chain(labels) {
        if let Text::Literal(words) = text
            && let Some(key) = has_words(words).then(|| change(words)).flatten()
        {
            *text = Text::key(key);
        }
    }
    let Some(instance) = &mut element.instance else { return };
    let is_text = |path: &str| ["text", "tooltip", "widget.placeholder"].contains(&path);
    let exposed = project.components.get(&instance.of).map(|root| &root.exposes.properties);
    let stands_for_text = |name: &str| {
        exposed
            .and_then(|all| all.get(name))
            .is_some_and(|targets| targets.iter().all(|target| is_text(&target.property)))
    };
    let properties = instance.properties.iter_mut().filter(|(name, _)| stands_for_text(name));
    for (_, value) in
        instance.overrides.values_mut().flatten().filter(|(path, _)| is_text(path)).chain(properties)
    {
        if let Some(key) = value.as_str().filter(|words| has_words(words)).and_then(&mut *change) {
            *value = Value::from_iter([("key", key)]);
        }
    }
}

fn count_in(project: &Project, element: &Element) -> usize {
    let mut count = 0;
    if element.text.is_some()
        || element.instance.is_some()
        || !element.tooltip.is_unset()
        || !element.widget.is_unset()
    {
        literals(project, &mut element.clone(), &mut |_| {
            count += 1;
            None
        });
    }
    count
}

/// How many texts have no key yet.
pub fn untranslated(project: &Project) -> usize {
    project.elements().map(|element| count_in(project, element)).sum()
}

/// Gives every such text a key. The same words share one.
pub fn extract() -> Edit {
    Edit::project("Extract strings", |project| {
        let (before, locale) = (project.clone(), project.manifest.default_locale().to_owned());
        let known = before
            .strings
            .keys()
            .filter_map(|key| Some((before.strings.get(key, &locale)?.to_owned(), key.to_owned())));
        let (mut key_of, strings): (HashMap<_, _>, _) =
            (known.collect(), Arc::make_mut(&mut project.strings));
        let mut key = |words: &str| {
            // A string reads braces as placeholders, and plain words do not.
            let words = words.replace('{', "\\{").replace('}', "\\}");
            let key = key_of.entry(words.clone()).or_insert_with(|| {
                let stem =
                    words.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
                let stem = stem.take(KEY_WORDS).collect::<Vec<_>>().join("_").to_lowercase();
                let key = unused_name(&stem, |key| strings.contains(key));
                strings.set(&key, &locale, &words);
                key
            });
            Some(key.clone())
        };
        for root in project.screens.values_mut().chain(project.components.values_mut()) {
            change_where(root, &|element| count_in(&before, element) > 0, &mut |element| {
                literals(&before, element, &mut key)
            });
        }
        Ok(())
    })
}
