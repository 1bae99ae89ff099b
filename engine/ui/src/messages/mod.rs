//! From a key or a binding to the text on screen: translation, placeholders, plurals and markup.

mod conventions;
mod error;
mod isolate;
mod markup;
mod placeholders;
mod proofing;
mod pseudo;
mod syntax;
mod typed_number;

use quoin_formats::{
    Color, Project, StringKey, Text,
    internal::{Emphasis, Tokens, nearest_name, nearest_text},
};

pub use self::markup::MARKUP_TAGS;
pub(crate) use self::{conventions::Conventions, error::TextError};
pub use self::{
    error::MessageError,
    proofing::{MessagePiece, lacking_plural_forms, message_pieces, mistake_in, placeholders, plural_form},
    pseudo::PSEUDO_LOCALES,
};
use crate::data::Reader;

/// Keys that a missing one is compared with, for a hint.
const MOST_COMPARED: usize = 200;

/// These two noncharacters stand around a value from the data, in which nothing is markup.
const GUARDS: [char; 2] = ['\u{fdd0}', '\u{fdd1}'];

/// A text that is ready to be set.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct FormattedText {
    pub text: String,
    /// They cover the text, unless it is plain and there are none.
    pub spans: Vec<Marked>,
    /// They lie beside the spans, so that they split no word for the shaper.
    pub cues: Box<[Cue]>,
}

/// Something that happens to some bytes of a text over time.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Cue {
    pub bytes: std::ops::Range<usize>,
    pub kind: CueKind,
    /// Seconds of a pause, or how many times the usual distance letters move.
    pub amount: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum CueKind {
    Pause,
    Wave,
    Shake,
}

/// A stretch of rich text, and what the tags around it say.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Marked {
    pub end: usize,
    pub text_style: Option<String>,
    pub style: Option<String>,
    pub emphasis: Emphasis,
    pub color: Option<Color>,
    pub size: Option<Size>,
    pub image: Option<String>,
    pub link: Option<String>,
    pub is_underlined: bool,
    pub is_struck: bool,
    pub highlight: Option<Color>,
    /// How many superscripts and subscripts it lies in, and the ems of its unshrunk size by which they raise it.
    pub scripts: u8,
    pub rise: f32,
    /// The pixels that are added between its letters.
    pub spacing: f32,
    pub capitals: Capitals,
    pub reading: Option<Reading>,
}

impl Marked {
    /// What the size of a superscript or a subscript is multiplied by.
    const SCRIPT_SIZE: f32 = 0.65;

    /// What its size is multiplied by for the scripts that it lies in.
    pub(crate) fn script_scale(&self) -> f32 {
        Self::SCRIPT_SIZE.powi(self.scripts.into())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Capitals {
    #[default]
    AsWritten,
    All,
    /// Capitals that stand for small letters.
    Small,
}

/// Ruby: small letters that say how those under them are read.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Reading {
    pub text: String,
    /// Where the letters under it start, in bytes.
    pub start: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Size {
    Pixels(f32),
    Share(f32),
}

/// Texts among which each case of a message's choices shows. With tokens, they are read as markup, whose images are left out.
pub(crate) fn forms(message: &str, value: &str, tokens: Option<Tokens<'_>>, locale: &str) -> Vec<String> {
    let forms = syntax::forms(message, value, 0).into_iter();
    forms
        .map(|form| {
            tokens.map_or(form.clone(), |tokens| {
                markup::read(&form, tokens, locale, &mut Vec::new()).text.replace('\u{fffc}', "")
            })
        })
        .collect()
}

/// Formats one element's texts.
pub(crate) struct MessageFormatter<'a, 'b> {
    project: &'a Project,
    tokens: Tokens<'a>,
    locale: &'a str,
    conventions: &'a Conventions,
    reader: &'a mut Reader<'b>,
    pub errors: Vec<TextError>,
    /// How many placeholders are being filled in, one inside another.
    depth: usize,
    /// How many strings the data has named so far.
    named: usize,
}

impl<'a, 'b> MessageFormatter<'a, 'b> {
    pub(crate) fn new(
        project: &'a Project,
        tokens: Tokens<'a>,
        locale: &'a str,
        conventions: &'a Conventions,
        reader: &'a mut Reader<'b>,
    ) -> Self {
        Self { project, tokens, locale, conventions, reader, errors: Vec::new(), depth: 0, named: 0 }
    }

    /// Gives `None` for a text that is shown as it is.
    pub(crate) fn format(&mut self, text: &Text, is_rich: bool) -> Option<FormattedText> {
        match text {
            Text::Literal(text) => is_rich.then(|| self.finish(text, true)),
            Text::Key(key) => {
                let message = self.translate(key);
                Some(self.finish(&message, is_rich))
            }
            _ => None,
        }
    }

    /// The text of a binding, unless the data lacks it.
    pub(crate) fn format_bound(&mut self, source: &str, is_rich: bool) -> Option<FormattedText> {
        let known = self.errors.len();
        let message = if source.contains('{') {
            let message = self.fill_in(source, None, true);
            if self.errors[known..].iter().any(|error| matches!(error, TextError::Data(_))) {
                return None;
            }
            message
        } else {
            let value = self.reader.read(source).map_err(|error| self.errors.push(error.into())).ok()?;
            self.spell(&value, false)
        };
        Some(self.finish(&message, is_rich))
    }

    /// A name such as `images/{icon}.png` with its placeholders filled in, unless that fails.
    pub(crate) fn format_name(&mut self, template: &str) -> Option<String> {
        let known = self.errors.len();
        let name = self.fill_in(template, None, false);
        (self.errors.len() == known).then(|| name.replace(GUARDS, ""))
    }

    fn translate(&mut self, key: &StringKey) -> String {
        let strings = &self.project.strings;
        let default = self.project.manifest.default_locale();
        let pseudo = PSEUDO_LOCALES.iter().position(|pseudo| *pseudo == self.locale);
        let locale = if pseudo.is_some() { default } else { self.locale };
        let pattern = nearest_text(strings, &key.key, locale).unwrap_or_else(|| {
            // This runs in games too, so only a few keys of about the same length are compared.
            let alike =
                strings.keys().filter(|name| name.len().abs_diff(key.key.len()) <= 2).take(MOST_COMPARED);
            let nearest = if strings.contains(&key.key) { None } else { nearest_name(&key.key, alike) };
            self.errors.push(TextError::MissingString {
                key: key.key.clone(),
                locale: locale.to_owned(),
                nearest: nearest.map(str::to_owned),
            });
            nearest_text(strings, &key.key, default).unwrap_or(&key.key)
        });
        let message = self.fill_in(pattern, Some(key), true);
        match pseudo {
            Some(index) => pseudo::disguise(&message, index == 1),
            None => message,
        }
    }

    fn finish(&mut self, message: &str, is_rich: bool) -> FormattedText {
        if is_rich {
            markup::read(message, self.tokens, self.locale, &mut self.errors)
        } else {
            FormattedText { text: message.replace(GUARDS, ""), ..FormattedText::default() }
        }
    }
}
