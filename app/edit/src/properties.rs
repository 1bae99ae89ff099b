//! Setting and binding the properties of elements.

use quoin_formats::{
    Element,
    internal::{
        DefaultValue, PropertyError, PropertyPath, PropertyValue, Tokens, assign, bound_path, paths_overlap,
        takes_tokens,
    },
};
use serde_json::Value;

use crate::{EditError, components, draft::Draft};

/// Sets a property as a designer does. Bindings to the data stay, and null takes the property away.
pub fn set_value(
    element: &mut Element,
    path: &str,
    value: &Value,
    tokens: Tokens<'_>,
) -> Result<(), PropertyError> {
    if paths_overlap(path, "bind") {
        return assign(element, path, value, tokens);
    }
    // A token inside the new value stays too, for as long as its field has its value.
    let mut kept = (*element.bind).clone();
    kept.retain(|bound, source| {
        !source.starts_with('$') || bound.len() > path.len() || !paths_overlap(bound, path)
    });
    match assign(element, path, value, tokens) {
        // A field that is never absent goes back to its default.
        Err(_) if value.is_null() => {
            let default = PropertyPath::parse(path)?.read(&Element::default());
            assign(element, path, &default.to_json(), tokens)?;
        }
        outcome => outcome?,
    }
    drop_default_numbers(element, path)?;
    for (bound, source) in kept {
        element.bind.entry(bound).or_insert(source);
    }
    Ok(())
}

/// Keeps `"opacity": 1` and the like out of files.
fn drop_default_numbers(element: &mut Element, path: &str) -> Result<(), PropertyError> {
    let property = PropertyPath::parse(path)?.property();
    let has_default_numbers =
        property.kind.range().is_some() && matches!(property.default, DefaultValue::Fixed(_));
    let has_token = element.bind.keys().any(|bound| paths_overlap(bound, property.path));
    if has_default_numbers && property.is_optional() && !has_token {
        let whole = PropertyPath::from(property);
        if property.read(element) == whole.value_from_json(&property.default_json()) {
            whole.write(element, &PropertyValue::Unset)?;
        }
    }
    Ok(())
}

pub(crate) fn set(
    draft: &mut Draft<'_>,
    ids: &[String],
    values: &[(String, Value)],
) -> Result<(), EditError> {
    let manifest = draft.state.project.manifest.clone();
    for id in ids {
        draft.change(id, |element| {
            for (path, value) in values {
                set_value(element, path, value, Tokens::of(&manifest, None)).map_err(EditError::at(path))?;
            }
            Ok(())
        })?;
    }
    Ok(())
}

pub(crate) fn bind(
    draft: &mut Draft<'_>,
    ids: &[String],
    key: &str,
    source: Option<&str>,
) -> Result<(), EditError> {
    let source = source.filter(|source| !source.is_empty());
    if let Some(token) = source.filter(|source| source.starts_with('$')) {
        if !takes_tokens(key) {
            return Err(EditError::TakesNoToken(key.to_owned()));
        }
        return set(draft, ids, &[(key.to_owned(), token.into())]);
    }
    for id in ids {
        let is_exposed = components::exposed_by(draft.before, id).any(|(name, _)| name == key);
        if source.is_some() && key != "items" && !is_exposed {
            PropertyPath::parse(bound_path(key)).map_err(EditError::at(key))?;
        }
        draft.set(id, |element| match source {
            Some(source) => _ = element.bind.insert(key.to_owned(), source.to_owned()),
            None => _ = element.bind.remove(key),
        })?;
    }
    Ok(())
}
