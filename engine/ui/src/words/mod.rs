//! From a key or a binding to the words on screen: translation, placeholders, plurals and markup.

mod conventions;
mod isolate;
mod markup;
mod message;
pub(crate) mod proofing;
mod pseudo;
mod syntax;

use std::borrow::Cow;

use quoin_formats::{Color, Project, StringKey, Text, Tokens, nearest_name};
use serde_json::Value;

pub(crate) use self::{conventions::Conventions, pseudo::PSEUDO_LOCALES};
use crate::{Rule, data::Reader, problem::Fault};

/// Keys that a missing one is compared with, for a hint.
const MOST_COMPARED: usize = 200;

/// These two noncharacters stand around a value from the data, in which nothing is markup.
const GUARDS: [char; 2] = ['\u{fdd0}', '\u{fdd1}'];

/// A text that is ready to be set.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Words {
    pub text: String,
    /// They cover the text, unless it is plain and there are none.
    pub spans: Vec<Marked>,
}

/// A stretch of rich text, and what the tags around it say.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Marked {
    pub end: usize,
    pub text_style: Option<String>,
    pub style: Option<String>,
    pub is_bold: bool,
    pub color: Option<Color>,
    pub size: Option<Size>,
    pub image: Option<String>,
    pub link: Option<String>,
    pub is_underlined: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Size {
    Pixels(f32),
    Share(f32),
}

/// Texts among which each case of a message's choices shows. With tokens, they are read as markup, whose images are left out.
pub(crate) fn forms(message: &str, value: &str, tokens: Option<Tokens<'_>>) -> Vec<String> {
    let forms = syntax::forms(message, value, 0).into_iter();
    forms
        .map(|form| {
            tokens.map_or(form.clone(), |tokens| {
                markup::read(&form, tokens, &mut Vec::new()).text.replace('\u{fffc}', "")
            })
        })
        .collect()
}

/// Puts one element's texts into words.
pub(crate) struct Speaker<'a, 'b> {
    pub project: &'a Project,
    pub tokens: Tokens<'a>,
    pub locale: &'a str,
    pub conventions: &'a Conventions,
    pub reader: &'a mut Reader<'b>,
    pub faults: &'a mut Vec<Fault>,
    /// How many placeholders are being filled in, one inside another.
    pub depth: usize,
    /// How many strings the data has named so far.
    pub named: usize,
}

impl<'a> Speaker<'a, '_> {
    /// None for a text that is shown as it is.
    pub(crate) fn say(&mut self, text: &Text, is_rich: bool) -> Option<Words> {
        match text {
            Text::Literal(text) => is_rich.then(|| self.finish(text, true)),
            Text::Key(key) => {
                let message = self.translate(key);
                Some(self.finish(&message, is_rich))
            }
            _ => None,
        }
    }

    /// What a binding says, unless the data lacks it.
    pub(crate) fn say_bound(&mut self, source: &str, is_rich: bool) -> Option<Words> {
        let message = self.bound(source)?;
        Some(self.finish(&message, is_rich))
    }

    /// The value that a binding gives to any other property, unless the data lacks it.
    pub(crate) fn value(&mut self, source: &str) -> Option<Value> {
        if source.contains('{') {
            let known = self.faults.len();
            let message = self.fill_in(source, None, false);
            (self.faults.len() == known).then(|| message.replace(GUARDS, "").into())
        } else {
            self.reader
                .evaluate(source)
                .map_err(|cause| self.faults.push((Rule::Binding, cause)))
                .ok()
                .map(Cow::into_owned)
        }
    }

    fn bound(&mut self, source: &str) -> Option<String> {
        if source.contains('{') {
            let known = self.faults.len();
            let message = self.fill_in(source, None, true);
            return self.faults[known..].iter().all(|fault| fault.0 != Rule::Binding).then_some(message);
        }
        let value = self.value(source)?;
        Some(self.spell(&value, false))
    }

    fn translate(&mut self, key: &StringKey) -> String {
        let (strings, default) = (&self.project.strings, self.project.manifest.default_locale());
        let pseudo = PSEUDO_LOCALES.iter().position(|pseudo| *pseudo == self.locale);
        let locale = if pseudo.is_some() { default } else { self.locale };
        let pattern = strings.get_nearest(&key.key, locale).unwrap_or_else(|| {
            // This runs in games too, so only a few keys of about the same length are compared.
            let alike =
                strings.keys().filter(|name| name.len().abs_diff(key.key.len()) <= 2).take(MOST_COMPARED);
            let meant = if strings.contains(&key.key) { None } else { nearest_name(&key.key, alike) };
            let hint = meant.map(|name| format!("; did you mean {name:?}?")).unwrap_or_default();
            self.faults.push((
                Rule::MissingString,
                format!("strings.csv has no text for {:?} in {locale:?}{hint}", key.key),
            ));
            strings.get_nearest(&key.key, default).unwrap_or(&key.key)
        });
        let message = self.fill_in(pattern, Some(key), true);
        match pseudo {
            Some(index) => pseudo::disguise(&message, index == 1),
            None => message,
        }
    }

    fn finish(&mut self, message: &str, is_rich: bool) -> Words {
        if is_rich {
            markup::read(message, self.tokens, self.faults)
        } else {
            Words { text: message.replace(GUARDS, ""), spans: Vec::new() }
        }
    }
}
