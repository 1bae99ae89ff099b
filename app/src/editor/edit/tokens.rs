//! Adding, changing, renaming and deleting tokens and themes.

use std::sync::Arc;

use quoin_formats::{Project, kit};
use quoin_ui::Value;

use super::{
    Edit, Outcome,
    names::{self, Kind},
};

fn edit(label: &'static str, change: impl FnOnce(&mut Project) -> Outcome + Send + 'static) -> Edit {
    Edit::project(label, |project| {
        change(project)?;
        // A circle may close in one theme alone, and a project that has one does not open.
        for (theme, own) in &project.manifest.themes {
            let tokens = project.manifest.tokens_in(Some(theme.as_str()));
            for name in own.keys() {
                tokens.get(name).map_err(|cause| format!("In the theme {theme:?}, {cause}"))?;
            }
        }
        project.refresh_tokens().map_err(|error| error.to_string())
    })
}

pub fn check_name(project: &Project, name: &str) -> Outcome {
    if name.is_empty() || name.contains(|letter: char| letter.is_whitespace() || "$\"".contains(letter)) {
        return Err(format!("{name:?} cannot name a token; use one word, such as accent_dark"));
    }
    match project.manifest.tokens.contains_key(name) || kit::tokens().contains_key(name) {
        true => Err(format!("There is a token {name:?} already")),
        false => Ok(()),
    }
}

/// Sets a token's value in a theme or outside any, or with none takes it out of the theme.
pub fn set(theme: Option<String>, name: String, value: Option<Value>) -> Edit {
    edit("Change token", move |project| {
        let manifest = Arc::make_mut(&mut project.manifest);
        let table =
            theme.clone().map_or(&mut manifest.tokens, |theme| manifest.themes.entry(theme).or_default());
        table.remove(&name);
        table.extend(value.map(|value| (name.clone(), value)));
        manifest.tokens_in(theme.as_deref()).get(&name).map(drop)
    })
}

/// Everything that uses it follows.
pub fn rename(old: String, new: String) -> Edit {
    edit("Rename token", move |project| {
        check_name(project, &new)?;
        names::follow(project, Kind::Token, &old, &new);
        let manifest = Arc::make_mut(&mut project.manifest);
        let built_in = kit::tokens().get(&old);
        manifest.tokens.extend(
            built_in
                .filter(|_| !manifest.tokens.contains_key(&old))
                .map(|value| (old.clone(), value.clone())),
        );
        for table in manifest.themes.values_mut().chain([&mut manifest.tokens]) {
            table.remove(&old).map(|value| table.insert(new.clone(), value));
        }
        // The widget kit goes on asking for the old name.
        manifest.tokens.extend(built_in.map(|_| (old, format!("${new}").into())));
        Ok(())
    })
}

/// One of the kit's goes back to the kit's value. Any other must be unused.
pub fn delete(name: String) -> Edit {
    edit("Delete token", move |project| {
        if !kit::tokens().contains_key(&name) {
            names::require_unused(project, Kind::Token, &name)?;
        }
        let manifest = Arc::make_mut(&mut project.manifest);
        manifest.themes.values_mut().chain([&mut manifest.tokens]).for_each(|table| _ = table.remove(&name));
        Ok(())
    })
}

/// With no old name it adds one, and with no new name it deletes it.
pub fn rename_theme(old: Option<String>, new: Option<String>) -> Edit {
    Edit::new("Change themes", move |draft| {
        let themes = &mut draft.manifest().themes;
        if let Some(name) = new.as_ref().filter(|name| name.is_empty() || themes.contains_key(*name)) {
            return Err(format!("The name {name:?} is taken"));
        }
        let tokens = old.and_then(|old| themes.remove(&old)).unwrap_or_default();
        themes.extend(new.map(|name| (name, tokens)));
        Ok(())
    })
}
