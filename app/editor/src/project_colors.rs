//! The colours that a project has, for the pickers to offer.

use std::{collections::HashMap, sync::Arc};

use quoin_edit::Document;
use quoin_formats::{Color, Paint, Part, internal::Tokens};

use crate::widgets::{self, Swatch};

/// Its tokens, as the theme on show has them, and then the other colours of its elements and styles, the most used first.
pub fn of(document: &Document) -> Arc<[Swatch]> {
    let project = document.project();
    let tokens = Tokens::of(&project.manifest, document.engine.theme());
    let token = |name: String| {
        Some(Swatch { color: widgets::color_of(&tokens.get(&name).ok()?)?, token: Some(name) })
    };
    let mut swatches: Vec<_> = crate::links::token_names(document).into_iter().filter_map(token).collect();

    let mut uses = HashMap::<Color, usize>::new();
    let mut count = |paint: Option<&Paint>, others: &[Option<Color>]| {
        let painted = match paint {
            Some(Paint::Solid(color)) => vec![*color],
            Some(Paint::Gradient(gradient)) => {
                gradient.stops.iter().map(|stop| stop.color).chain([gradient.from, gradient.to]).collect()
            }
            _ => Vec::new(),
        };
        painted.iter().chain(others.iter().flatten()).for_each(|color| *uses.entry(*color).or_default() += 1);
    };
    for element in project.elements() {
        count(
            element.fill.as_ref(),
            &[element.color, element.tint, element.border.as_ref().map(|border| border.color)],
        );
    }
    for part in project.styles.values().flat_map(|style| style.sections.values().flatten()) {
        if let Part::Fill(fill) = part {
            count(Some(&fill.color), &[fill.border.as_ref().map(|border| border.color)]);
        }
    }
    uses.retain(|color, _| color.0[3] > 0 && swatches.iter().all(|swatch| swatch.color != *color));
    let mut used: Vec<_> = uses.into_iter().collect();
    used.sort_by_key(|(color, uses)| (std::cmp::Reverse(*uses), color.0));
    swatches.extend(used.into_iter().map(|(color, _)| Swatch::from(color)));
    swatches.into()
}
