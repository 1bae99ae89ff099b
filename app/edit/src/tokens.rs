//! Adding, changing, renaming and deleting tokens and themes.

use std::sync::Arc;

use quoin_formats::{
    Manifest, Project,
    internal::{Tokens, kit, no_such, refresh_tokens},
};
use serde_json::Value;

use crate::{EditError, names::check_free};

/// Gives each field that follows a token its value again, after the tokens have changed.
pub(crate) fn refresh(project: &mut Project) -> Result<(), EditError> {
    // A circle may close in one theme alone, and a project that has one does not open.
    for (theme, own) in &project.manifest.themes {
        let tokens = Tokens::of(&project.manifest, Some(theme.as_str()));
        for name in own.keys() {
            tokens.get(name).map_err(|cause| EditError::TokenInTheme { theme: theme.clone(), cause })?;
        }
    }
    Ok(refresh_tokens(project)?)
}

fn check_new_name(manifest: &Manifest, name: &str) -> Result<(), EditError> {
    if name.contains(|letter: char| letter.is_whitespace() || "$\"[]{}".contains(letter)) {
        let rule = "use one word, such as accent_dark".into();
        return Err(EditError::BadName { name: name.to_owned(), what: "a token", rule });
    }
    check_free(name, manifest.tokens.contains_key(name) || kit::tokens().contains_key(name))
}

pub(crate) fn add(project: &mut Project, name: String, value: Value) -> Result<(), EditError> {
    check_new_name(&project.manifest, &name)?;
    set(project, None, name, value)
}

pub(crate) fn set(
    project: &mut Project,
    theme: Option<String>,
    name: String,
    value: Value,
) -> Result<(), EditError> {
    let manifest = Arc::make_mut(&mut project.manifest);
    let table = match &theme {
        Some(theme) => manifest.themes.entry(theme.clone()).or_default(),
        None => &mut manifest.tokens,
    };
    if value.is_null() {
        table.remove(&name);
    } else {
        table.insert(name.clone(), value);
    }
    Tokens::of(manifest, theme.as_deref()).get(&name)?;
    refresh(project)
}

pub(crate) fn rename(project: &mut Project, old: &str, new: &str) -> Result<(), EditError> {
    check_new_name(&project.manifest, new)?;
    let manifest = Arc::make_mut(&mut project.manifest);
    for table in manifest.themes.values_mut().chain([&mut manifest.tokens]) {
        if let Some(value) = table.remove(old) {
            table.insert(new.to_owned(), value);
        }
    }
    // The widget kit goes on asking for the old name.
    if let Some(built_in) = kit::tokens().get(old) {
        manifest.tokens.entry(new.to_owned()).or_insert_with(|| built_in.clone());
        manifest.tokens.insert(old.to_owned(), format!("${new}").into());
    }
    refresh(project)
}

/// One of the kit's goes back to the kit's value.
pub(crate) fn delete(project: &mut Project, name: &str) -> Result<(), EditError> {
    let manifest = Arc::make_mut(&mut project.manifest);
    for table in manifest.themes.values_mut().chain([&mut manifest.tokens]) {
        table.remove(name);
    }
    refresh(project)
}

pub(crate) fn rename_theme(
    manifest: &mut Manifest,
    old: Option<String>,
    new: Option<String>,
) -> Result<(), EditError> {
    let themes = &mut manifest.themes;
    let tokens = match old {
        Some(old) => {
            themes.remove(&old).ok_or_else(|| no_such("theme", &old, themes.keys().map(String::as_str)))?
        }
        None => Default::default(),
    };
    if let Some(new) = new {
        check_free(&new, themes.contains_key(&new))?;
        themes.insert(new, tokens);
    }
    Ok(())
}
