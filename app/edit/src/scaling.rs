//! Scales elements with all that is inside them: sizes, gaps, corners, strokes, shadows and text.

use quoin_formats::{
    Element, Length,
    internal::{Property, if_set, number_value, paths_overlap, scaled_effects, set_property},
};
use quoin_ui::{
    Rect,
    internal::{details, text_look_of},
};
use serde_json::Value;

use crate::{EditError, draft::Draft, geometry};

/// The properties whose numbers are all pixels.
const LENGTHS: &[&str] = &[
    "layout.x",
    "layout.y",
    "layout.width",
    "layout.height",
    "layout.min_width",
    "layout.max_width",
    "layout.min_height",
    "layout.max_height",
    "layout.margin",
    "layout.anchors",
    "layout.gap",
    "layout.line_gap",
    "layout.padding",
    "transform.translate",
    "transform.perspective",
    "blur",
    "shadow",
    "radius",
    "border",
    "font.size",
    "font.min_size",
    "font.letter_spacing",
    "widget.particles.speed",
    "widget.particles.gravity",
    "widget.particles.size",
];

/// `origin` is the point of the root's space that stays where it is.
pub(crate) fn scale(
    draft: &mut Draft<'_>,
    ids: &[String],
    factor: f32,
    origin: [f32; 2],
) -> Result<(), EditError> {
    if !(0.001..=1000.0).contains(&factor) {
        return Err(EditError::Factor(factor));
    }
    let (document, outline) = (draft.before, draft.before.outline());
    let root = outline.root().filter(|root| document.is_component() && ids.contains(&root.id));
    for top in root.map_or_else(|| outline.outermost(ids), |root| vec![root.id.clone()]) {
        let Some(first) = outline.position(&top) else { continue };
        for row in &outline.rows()[first..outline.rows()[first].end] {
            let (old, in_flow) = (document.rect(&row.id), document.flows(&row.id) || row.depth == 0);
            let label =
                document.placed(&row.id).and_then(|placed| details(&document.engine, placed.id).label);
            draft.change(&row.id, |element| {
                let mut layout = element.layout.clone();
                if element.text.is_some() || label.is_some() {
                    // What its styles give it has to become its own.
                    let look = text_look_of(&document.project().manifest, element, label);
                    let (size, spacing) = (look.size, look.letter_spacing);
                    element.font.effects = look.effects.map(|effects| scaled_effects(effects, factor).into());
                    element.font.size = Some(size);
                    element.font.letter_spacing = (spacing != 0.0).then_some(spacing);
                }
                scale_fields(element, factor)?;
                if row.id == top {
                    let origin = [0, 1].map(|axis| origin[axis] + (old.origin[axis] - origin[axis]) * factor);
                    geometry::place(
                        &mut layout,
                        in_flow,
                        old,
                        Rect { origin, size: old.size.map(|side| side * factor) },
                    );
                    let own = &mut element.layout;
                    (own.x, own.y, own.anchors) = (layout.x, layout.y, layout.anchors);
                    for (own, placed) in [(&mut own.width, layout.width), (&mut own.height, layout.height)] {
                        *own = if *own == Length::Hug { Length::Hug } else { placed };
                    }
                }
                Ok(())
            })?;
        }
    }
    Ok(())
}

fn scale_fields(element: &mut Element, factor: f32) -> Result<(), EditError> {
    for property in LENGTHS.iter().filter_map(|path| Property::named(path)) {
        if property.is_set(element) {
            let mut value = property.read(element).to_json();
            scale_value(property.path, &mut value, factor);
            set_property(element, property.path, &value).map_err(EditError::at(property.path))?;
        }
    }
    for (path, value) in if_set(&mut element.when).into_iter().flat_map(|when| when.values_mut().flatten()) {
        scale_value(path, value, factor);
    }
    let animations = if_set(&mut element.animations).into_iter().flat_map(|all| all.values_mut());
    for track in animations.flat_map(|animation| &mut animation.tracks) {
        for value in track.keys.iter_mut().filter_map(|key| key.value.as_mut()) {
            scale_value(&track.property, value, factor);
        }
    }
    Ok(())
}

/// Scales the lengths in the value of the property at a path, within that property's range.
fn scale_value(path: &str, value: &mut Value, factor: f32) {
    match value {
        Value::Object(fields) => {
            fields.iter_mut().for_each(|(name, field)| scale_value(&format!("{path}.{name}"), field, factor))
        }
        Value::Array(items) => items.iter_mut().for_each(|item| scale_value(path, item, factor)),
        Value::Number(number)
            if LENGTHS.iter().any(|length| length.len() <= path.len() && paths_overlap(length, path)) =>
        {
            let scaled = geometry::tidy(number.as_f64().unwrap_or_default() as f32 * factor);
            let range = Property::containing(path).and_then(|(property, _)| property.kind.range());
            *value =
                number_value(range.map_or(scaled, |range| scaled.clamp(range.min as f32, range.max as f32)));
        }
        _ => {}
    }
}
