//! Which column holds which locale's text, when a header says `English` or `en-US` for `en`.

use std::sync::Arc;

use super::Strings;
use crate::{
    Project,
    locale::{self, fallbacks, is_name_of, same_spelling, standard_form},
};

#[derive(Clone, Debug)]
pub(super) struct Column {
    /// As the header has it.
    pub(super) name: String,
    /// The tag that it holds the text of. It is the name, unless that was matched to a project's locale.
    pub(super) tag: String,
    pub(super) standard_tag: String,
}

impl Column {
    pub(super) fn named(name: &str) -> Self {
        Self::holding(name, name)
    }

    fn holding(name: &str, tag: &str) -> Self {
        Self { name: name.to_owned(), tag: tag.to_owned(), standard_tag: standard_form(tag) }
    }

    /// The tag in a name such as `English(en)`, where the words before it name that tag's language.
    fn tag_in_brackets(&self) -> Option<&str> {
        let (words, tag) = self.name.strip_suffix([')', ']'])?.rsplit_once(['(', '['])?;
        let language = locale::parse(tag)?.id.language;
        let language_name = words.split('(').next().unwrap_or(words);
        (is_name_of(words, tag) || is_name_of(language_name, language.as_str())).then_some(tag.trim())
    }

    fn is_called(&self, tag: &str) -> bool {
        let is_tagged = |own| standard_form(own) == standard_form(tag);
        self.tag_in_brackets().map_or_else(|| is_name_of(&self.name, tag), is_tagged)
    }

    /// Whether it holds one region's form of `tag`.
    fn is_dialect_of(&self, tag: &str) -> bool {
        let own = self.tag_in_brackets().unwrap_or(&self.name);
        fallbacks(own).contains(&standard_form(tag))
            || locale::with_likely_region(tag).is_some_and(|regional| is_name_of(&self.name, &regional))
    }
}

impl Strings {
    fn matched_columns(&self, locales: &[String]) -> Vec<Column> {
        let mut columns: Vec<_> = self.columns.iter().map(|column| Column::named(&column.name)).collect();
        let wanted: Vec<_> = locales.iter().flat_map(|locale| fallbacks(locale)).collect();
        let claim = |columns: &mut [Column], tag: &str, fits: fn(&Column, &str) -> bool| {
            let mut free = columns
                .iter_mut()
                .filter(|column| !wanted.contains(&column.standard_tag) && fits(column, tag));
            if let (Some(only), None) = (free.next(), free.next()) {
                *only = Column::holding(&only.name, tag);
            }
        };
        let has = |columns: &[Column], tag: &str| {
            columns.iter().any(|column| column.standard_tag == standard_form(tag))
        };
        for tag in locales.iter().chain(&wanted) {
            if !has(&columns, tag) {
                claim(&mut columns, tag, Column::is_called);
            }
        }
        for locale in locales {
            if !fallbacks(locale).iter().any(|tag| has(&columns, tag)) {
                claim(&mut columns, locale, Column::is_dialect_of);
            }
        }
        columns
    }

    /// The column with this name, or else the one that holds this locale's own text.
    pub(super) fn column(&self, locale: &str) -> Option<usize> {
        let position = |is_it: &dyn Fn(&Column) -> bool| self.columns.iter().position(is_it);
        position(&|column| same_spelling(&column.name, locale))
            .or_else(|| position(&|column| same_spelling(&column.tag, locale)))
    }

    /// The columns that a locale takes its text from, nearest first.
    pub(super) fn columns_for(&self, locale: &str) -> Vec<usize> {
        let holding = |tag: String| self.columns.iter().position(|column| column.standard_tag == tag);
        self.column(locale).into_iter().chain(fallbacks(locale).into_iter().filter_map(holding)).collect()
    }
}

/// Finds a column for each locale that has none under its tag, where exactly one can be meant.
pub fn match_columns(strings: &mut Strings, locales: &[String]) {
    strings.columns = strings.matched_columns(locales);
}

/// The names of the columns that a locale takes its text from, nearest first.
pub fn column_names_for<'a>(strings: &'a Strings, locale: &str) -> Vec<&'a str> {
    let mut names: Vec<_> =
        strings.columns_for(locale).into_iter().map(|index| &*strings.columns[index].name).collect();
    names.dedup();
    names
}

/// Each column's name, with the tag of the locale that it was matched to or else the name again.
pub fn column_tags(strings: &Strings) -> impl Iterator<Item = (&str, &str)> {
    strings
        .columns
        .iter()
        .filter(|column| !column.name.is_empty())
        .map(|column| (&*column.name, &*column.tag))
}

/// Matches the string table's columns to the locales again, as is needed after a change to either.
pub fn match_string_columns(project: &mut Project) {
    let matched = project.strings.matched_columns(&project.manifest.locales);
    if matched.iter().zip(&project.strings.columns).any(|(new, old)| new.tag != old.tag) {
        Arc::make_mut(&mut project.strings).columns = matched;
    }
}
