//! Text styles, and which elements have them.

use std::sync::Arc;

use quoin_formats::{
    Changes, Element, Font, Manifest, Part, Project, TextStyle,
    internal::{Property, Tokens, no_such, paths_overlap},
    make,
};

use crate::{
    EditError,
    draft::{Draft, change_everywhere},
    names::check_free,
};

/// A text style is edited as an element that has nothing but its font and colour.
pub fn stand_in(style: &TextStyle) -> Element {
    let bind = style.bind.clone().into();
    make!(Element { font: style.font.clone().into(), color: style.color, bind, ..Element::default() })
}

/// Gives a text style the font and the colour of an element.
pub fn take_look(style: &mut TextStyle, element: &Element) {
    style.font = Font::clone(&element.font);
    style.color = element.color;
    style.bind.clone_from(&element.bind);
    style
        .bind
        .retain(|path, source| source.starts_with('$') && (path == "color" || paths_overlap(path, "font")));
}

pub(crate) fn set(draft: &mut Draft<'_>, name: String, style: TextStyle) -> Result<(), EditError> {
    check_free(&name, false)?;
    draft.manifest().text_styles.insert(name, style);
    Ok(())
}

/// A text style with some of its stand-in's properties set.
pub fn changed(style: &TextStyle, values: &Changes, manifest: &Manifest) -> Result<TextStyle, EditError> {
    let (mut element, mut style) = (stand_in(style), style.clone());
    for (path, value) in values {
        if path != "color" && !paths_overlap(path, "font") {
            return Err(EditError::NoField(path.clone()));
        }
        crate::set_value(&mut element, path, value, Tokens::of(manifest, None))
            .map_err(EditError::at(path))?;
    }
    take_look(&mut style, &element);
    Ok(style)
}

pub(crate) fn change(manifest: &mut Manifest, name: &str, values: &Changes) -> Result<(), EditError> {
    let unknown = || no_such("text style", name, manifest.text_styles.keys().map(String::as_str));
    let style = changed(manifest.text_styles.get(name).ok_or_else(unknown)?, values, manifest)?;
    manifest.text_styles.insert(name.to_owned(), style);
    Ok(())
}

pub(crate) fn apply(draft: &mut Draft<'_>, ids: &[String], name: Option<&str>) -> Result<(), EditError> {
    let manifest = draft.state.project.manifest.clone();
    if let Some(name) = name.filter(|name| !manifest.text_styles.contains_key(*name)) {
        return Err(no_such("text style", name, manifest.text_styles.keys().map(String::as_str)).into());
    }
    for id in ids {
        draft.set(id, |element| match name {
            Some(name) => follow(element, name),
            None => detach(element, &manifest),
        })?;
    }
    Ok(())
}

pub(crate) fn define(draft: &mut Draft<'_>, ids: &[String], name: &str) -> Result<(), EditError> {
    check_free(name, false)?;
    let mut first = ids.first().and_then(|id| draft.before.editable(id)).ok_or(EditError::NoElement)?;
    let earlier =
        first.text_style.as_ref().and_then(|earlier| draft.state.project.manifest.text_styles.get(earlier));
    let lettering = earlier.filter(|_| first.font.effects.is_none()).map(|earlier| earlier.lettering.clone());
    detach(&mut first, draft.manifest());
    let style = draft.manifest().text_styles.entry(name.to_owned()).or_default();
    take_look(style, &first);
    style.lettering = lettering.unwrap_or_default();
    apply(draft, ids, Some(name))
}

pub(crate) fn rename(manifest: &mut Manifest, old: &str, new: &str) -> Result<(), EditError> {
    check_free(new, manifest.text_styles.contains_key(new))?;
    if let Some(style) = manifest.text_styles.remove(old) {
        manifest.text_styles.insert(new.to_owned(), style);
    }
    Ok(())
}

/// Writes a text style's look into the elements and parts that have it, ahead of its deletion.
pub(crate) fn detach_users(project: &mut Project, name: &str) {
    let manifest = project.manifest.clone();
    let is_it = |style: &Option<String>| style.as_deref() == Some(name);
    for group in Arc::make_mut(&mut project.manifest).fonts.values_mut() {
        group.bake.text_style.take_if(|baked| baked == name);
    }
    change_everywhere(project, &|element| is_it(&element.text_style), &mut |element| {
        detach(element, &manifest)
    });
    let has_it = |part: &Part| matches!(part, Part::Text(text) if is_it(&text.text_style));
    for style in project.styles.values_mut().filter(|style| style.sections.values().flatten().any(has_it)) {
        for part in Arc::make_mut(style).sections.values_mut().flatten().filter(|part| has_it(part)) {
            let Part::Text(text) = part else { continue };
            let mut element = make!(Element {
                text_style: text.text_style.take().into(),
                font: text.font.clone().into(),
                color: text.color,
                ..Element::default()
            });
            detach(&mut element, &manifest);
            text.font = Font::clone(&element.font);
            text.color = element.color;
        }
    }
}

/// Gives an element a text style in place of all that it sets itself.
fn follow(element: &mut Element, name: &str) {
    let unknown = std::mem::take(&mut element.font.unknown);
    *element.text_style = Some(name.to_owned());
    *element.font = make!(Font { unknown, ..Font::default() });
    element.color = None;
}

/// Writes into an element what its text style gave it.
fn detach(element: &mut Element, manifest: &Manifest) {
    let Some(style) = element.text_style.take().and_then(|name| manifest.text_styles.get(&name)) else {
        return;
    };
    let given = stand_in(style);
    element.color = element.color.or(given.color);
    for property in Property::named("font").into_iter().flat_map(Property::children) {
        if !property.is_set(element) {
            property.copy(&given, element);
        }
    }
}
