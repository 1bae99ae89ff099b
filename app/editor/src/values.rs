//! Pickers for the values that name something in the project: images, sounds and typefaces.

use egui::Ui;
use quoin_edit::{Document, NameKind, uses};
use quoin_formats::{
    Project, Typeface,
    internal::{Tokens, is_image, sound_file, split_name},
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    images::ImagePicker,
    text_style,
    widgets::{self, Picker},
};

/// What a value is to a designer, where its JSON does not say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Named {
    Image,
    Sound,
    Typeface,
}

impl Named {
    pub fn of(project: &Project, value: &Value) -> Option<Self> {
        match value {
            Value::String(name) if is_image(split_name(name).0) => Some(Self::Image),
            Value::String(name) if sound_file(project, name).is_some() => Some(Self::Sound),
            Value::Object(fields)
                if !fields.is_empty()
                    && fields.keys().all(|name| ["group", "family", "style"].contains(&name.as_str())) =>
            {
                Some(Self::Typeface)
            }
            _ => None,
        }
    }

    /// The project's tokens of this sort, each with its `$` and its value outside any theme.
    pub fn tokens(self, project: &Project) -> impl Iterator<Item = (String, Value)> {
        let tokens = Tokens::of(&project.manifest, None);
        let all = project
            .manifest
            .tokens
            .keys()
            .filter_map(move |name| Some((format!("${name}"), tokens.get(name).ok()?)));
        all.filter(move |(_, value)| Self::of(project, value) == Some(self))
    }

    /// A value of this sort to start with, if the project has any.
    pub fn first(self, document: &Document) -> Option<Value> {
        match self {
            Self::Image => {
                quoin_edit::images::files(document.project()).next().map(|path| path.as_str().into())
            }
            Self::Sound => {
                uses::names(document.project(), NameKind::Sound).first().map(|name| (*name).into())
            }
            Self::Typeface => text_style::first_typeface(document).map(|typeface| json!(typeface)),
        }
    }
}

/// How a list of tokens is shown among other choices.
pub fn token_label(token: &str) -> String {
    format!("Token: {}", token.trim_start_matches('$'))
}

/// As [`widgets::value`], with a picker for an image.
pub fn control(ui: &mut Ui, project: &Project, value: &Value) -> Option<Value> {
    match Named::of(project, value) {
        Some(Named::Image) => {
            ImagePicker { project, other: None, current: value.as_str() }.show(ui).flatten().map(Value::from)
        }
        _ => widgets::value(ui, value),
    }
}

/// The same for a token, which may be a sound or a typeface too.
pub fn token_control(ui: &mut Ui, document: &Document, value: &Value) -> Option<Value> {
    let project = document.project();
    match Named::of(project, value) {
        Some(Named::Sound) => {
            let names: Vec<_> =
                uses::names(project, NameKind::Sound).into_iter().map(|name| (name, name)).collect();
            widgets::dropdown(ui, value.as_str().as_ref(), &names).map(Value::from)
        }
        Some(Named::Typeface) => {
            text_style::pick_typeface(ui, document, &Typeface::deserialize(value).unwrap_or_default())
                .map(|new| json!(new))
        }
        _ => control(ui, project, value),
    }
}

/// A sound's name, typed or picked from the project's files and tokens. An empty one is none.
pub fn sound(cell: &mut Ui, project: &Project, current: &str) -> Option<String> {
    let (mut name, mut list) = widgets::split(cell, crate::theme::ROW);
    let typed =
        widgets::Entry::new(current, "None").show(&mut name).committed.map(|typed| typed.trim().to_owned());
    let choices = || {
        let tokens = Named::Sound.tokens(project).map(|(token, _)| (token.clone(), token_label(&token)));
        let files =
            uses::names(project, NameKind::Sound).into_iter().map(|name| (name.to_owned(), name.to_owned()));
        [(String::new(), "None".to_owned())].into_iter().chain(tokens).chain(files).collect()
    };
    let picker = Picker { name: "Choose a sound", ..Picker::default() };
    picker.show(&mut list, Some(&current.to_owned()), choices, |_, _, _| {}).or(typed)
}
