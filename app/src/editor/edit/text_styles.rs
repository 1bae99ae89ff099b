//! Text styles, and which elements have them.

use std::sync::Arc;

use quoin_formats::{Element, Font, Part, Project, TextStyle, make};

use super::{
    Edit, change_where,
    names::{self, Kind},
};

pub fn add(name: String, style: TextStyle) -> Edit {
    Edit::settings("Add text style", |manifest| _ = manifest.text_styles.insert(name, style))
}

/// Gives elements a style in place of all that they set themselves. With none, they keep their look.
pub fn apply(name: Option<String>, ids: &[String]) -> Edit {
    let ids = ids.to_vec();
    Edit::new("Change text style", move |draft| {
        let project = draft.before.project();
        ids.iter().try_for_each(|id| {
            draft.set(id, |element| {
                if name.is_some() { follow(element, name.clone()) } else { detach(element, project) }
            })
        })
    })
}

/// Makes or updates a style from the first element's look, and gives it to them all.
pub fn take_from(name: String, ids: &[String]) -> Edit {
    let ids = ids.to_vec();
    Edit::new("Define text style", move |draft| {
        let project = draft.before.project();
        let mut first =
            ids.first().and_then(|id| draft.before.editable(id)).ok_or("Select some text first")?;
        detach(&mut first, project);
        let (font, color) = (first.font.clone(), first.color);
        let style = draft.manifest().text_styles.entry(name.clone()).or_default();
        (style.font, style.color) = (Font::clone(&font), color);
        ids.iter().try_for_each(|id| draft.set(id, |element| follow(element, Some(name.clone()))))
    })
}

pub fn rename(old: String, new: String) -> Edit {
    Edit::new("Rename text style", move |draft| {
        let styles = &mut draft.manifest().text_styles;
        if new.is_empty() || new != old && styles.contains_key(&new) {
            return Err(format!("A text style needs a name of its own, and {new:?} is not one"));
        }
        styles.remove(&old).into_iter().for_each(|style| _ = styles.insert(new.clone(), style));
        names::follow(&mut draft.state.project, Kind::TextStyle, &old, &new);
        Ok(())
    })
}

/// Its text keeps its look.
pub fn delete(name: String) -> Edit {
    Edit::new("Delete text style", move |draft| {
        let manifest = draft.manifest();
        manifest.text_styles.remove(&name);
        manifest
            .fonts
            .values_mut()
            .for_each(|group| _ = group.bake.text_style.take_if(|baked| *baked == name));
        change_users(&mut draft.state.project, &name, |element| detach(element, draft.before.project()));
        Ok(())
    })
}

fn follow(element: &mut Element, name: Option<String>) {
    let unknown = std::mem::take(&mut element.font.unknown);
    (*element.text_style, *element.font, element.color) =
        (name, make!(Font { unknown, ..Font::default() }), None);
}

/// Writes into an element what its text style gave it.
fn detach(element: &mut Element, project: &Project) {
    let Some(style) = element.text_style.take().and_then(|name| project.manifest.text_styles.get(&name))
    else {
        return;
    };
    let (own, under) = (std::mem::take(&mut *element.font), style.font.clone());
    element.color = element.color.or(style.color);
    *element.font = make!(Font {
        group: own.group.or(under.group),
        family: own.family.or(under.family),
        style: own.style.or(under.style),
        size: own.size.or(under.size),
        min_size: own.min_size.or(under.min_size),
        raster: own.raster.or(under.raster),
        line_height: own.line_height.or(under.line_height),
        letter_spacing: own.letter_spacing.or(under.letter_spacing),
        scale: own.scale.or(under.scale),
        axes: if own.axes.is_empty() { under.axes } else { own.axes },
        features: if own.features.is_empty() { under.features } else { own.features },
        effects: own.effects.or(under.effects),
        unknown: own.unknown,
        ..Font::default()
    });
}

/// A style's text part is changed as an element with the same fields.
fn change_users(project: &mut Project, name: &str, mut change: impl FnMut(&mut Element)) {
    let is_it = |style: &Option<String>| style.as_deref() == Some(name);
    for root in project.screens.values_mut().chain(project.components.values_mut()) {
        change_where(root, &|element| is_it(&element.text_style), &mut change);
    }
    let uses = |part: &Part| matches!(part, Part::Text(text) if is_it(&text.text_style));
    for style in project.styles.values_mut().filter(|style| style.sections.values().flatten().any(uses)) {
        for part in Arc::make_mut(style).sections.values_mut().flatten().filter(|part| uses(part)) {
            let Part::Text(text) = part else { continue };
            let mut element = make!(Element {
                text_style: text.text_style.take().into(),
                font: text.font.clone().into(),
                color: text.color,
                ..Element::default()
            });
            change(&mut element);
            (text.text_style, text.font, text.color) =
                (Option::clone(&element.text_style), Font::clone(&element.font), element.color);
        }
    }
}
