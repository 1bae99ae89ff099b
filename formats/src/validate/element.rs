//! Checks trees and elements. The table of properties gives the ranges, and the rest is checked here by hand.

use std::collections::HashSet;

use schemars::JsonSchema;

use super::{Checked, Mistake, SHARE, Validator};
use crate::{
    limits,
    model::*,
    property::{Property, PropertyValue, Range, ValueKind},
};

impl Validator {
    pub(crate) fn tree(&mut self, root: &Element) -> Checked {
        let mut ids = HashSet::new();
        let mut pending = vec![(root, 1)];
        while let Some((element, depth)) = pending.pop() {
            self.within = format!("element {:?}, ", element.id);
            if element.id.is_empty() || element.id.starts_with('@') || element.id.contains('/') {
                return Err(self.invalid("id", Mistake::Id));
            }
            if !ids.insert(element.id.as_str()) {
                return Err(self.invalid("id", Mistake::RepeatedId));
            }
            if ids.len() > limits::ELEMENTS {
                return Err(self.invalid("", Mistake::TooManyElements));
            }
            if depth > limits::NESTING {
                return Err(self.invalid("", Mistake::TooDeep(depth)));
            }
            self.element(element)?;
            pending.extend(element.children.iter().rev().map(|child| (&**child, depth + 1)));
        }
        Ok(())
    }

    pub(crate) fn element(&mut self, element: &Element) -> Checked {
        self.unknown::<Element>("", &element.unknown);
        self.properties(element)?;
        self.layout(&element.layout)?;
        self.look(element)?;
        self.behavior(element)?;
        self.font_parts(&element.font)
    }

    /// Holds each number to its row's range, and each path of a file inside the project.
    fn properties(&self, element: &Element) -> Checked {
        for field in Property::fields().filter(|field| field.is_set(element)) {
            for property in field.with_descendants() {
                if let Some(range) = property.kind.range()
                    && let Some(number) = property.kind.stray_number(&property.read(element))
                {
                    return Err(self.invalid(property.path, Mistake::OutOfRange { number, range }));
                }
                if matches!(property.kind, ValueKind::Reference(kind) if kind.is_file())
                    && let PropertyValue::Text(path) = property.read(element)
                {
                    self.path(property.path, &path)?;
                }
            }
        }
        Ok(())
    }

    fn layout(&mut self, layout: &Layout) -> Checked {
        let number = |length: &Length| match *length {
            Length::Pixels(value) | Length::Percent(value) => Some(value),
            Length::Hug | Length::Fill => None,
        };
        self.unknown::<Layout>("layout", &layout.unknown);
        self.numbers("layout.width", number(&layout.width), Range::SIZE)?;
        self.numbers("layout.height", number(&layout.height), Range::SIZE)?;
        if let Columns::Widths(widths) = &layout.columns {
            self.numbers(
                "layout.columns",
                [widths.len() as f32],
                Range::new(1.0, limits::GRID_COLUMNS as f32),
            )?;
            self.numbers("layout.columns", widths.iter().filter_map(number), Range::SIZE)?;
        }
        let Some(anchors) = &layout.anchors else { return Ok(()) };
        self.unknown::<Anchors>("layout.anchors", &anchors.unknown);
        for edge in Edge::ALL {
            let Some(anchor) = layout.anchor(edge) else { continue };
            let field = format!("layout.anchors.{}", edge.name());
            self.unknown::<Anchor>(&field, &anchor.unknown);
            if anchor.edge.is_some_and(|target| target.axis() != edge.axis()) {
                return Err(self.invalid(&field, Mistake::AnchorAxis(edge)));
            }
        }
        Ok(())
    }

    fn look(&mut self, element: &Element) -> Checked {
        self.unknown::<Transform>("transform", &element.transform.unknown);
        if let Some(sweep) = &element.sweep {
            self.unknown::<Sweep>("sweep", &sweep.unknown);
        }
        if let Some(material) = &element.material {
            self.unknown::<Material>("material", &material.unknown);
        }
        if let Some(border) = &element.border {
            self.unknown::<Border>("border", &border.unknown);
        }
        if let Some(shadow) = &element.shadow {
            self.unknown::<Shadow>("shadow", &shadow.unknown);
        }
        if let Some(Text::Key(key)) = &element.text {
            self.unknown::<StringKey>("text", &key.unknown);
        }
        self.numbers("points", element.points.iter().flatten().copied(), Range::SIGNED)?;
        self.numbers("handles", element.handles.iter().flatten().copied(), Range::SIGNED)?;
        for (field, count) in [("points", element.points.len()), ("handles", element.handles.len())] {
            if count > limits::POINTS {
                return Err(self.invalid(field, Mistake::TooManyPoints(count)));
            }
        }
        element.fill.iter().try_for_each(|paint| self.paint("fill", paint))
    }

    pub(super) fn paint(&mut self, field: &str, paint: &Paint) -> Checked {
        let Paint::Gradient(gradient) = paint else { return Ok(()) };
        self.unknown::<Gradient>(field, &gradient.unknown);
        for stop in &gradient.stops {
            self.unknown::<GradientStop>(field, &stop.unknown);
        }
        self.numbers(&format!("{field}.stops"), gradient.stops.iter().map(|stop| stop.at), SHARE)?;
        let ends = gradient.start.into_iter().chain(gradient.end).flatten();
        self.numbers(field, ends.chain([gradient.angle]), Range::SIGNED)
    }

    /// A part's border, which has the ranges of an element's.
    pub(super) fn border(&mut self, border: &Border) -> Checked {
        self.element(&Element { border: Some(border.clone()), ..Element::default() })
    }

    /// A part's shadow, likewise. `T` is the type whose fields it was read among.
    pub(super) fn shadow<T: JsonSchema>(&mut self, shadow: &Shadow) -> Checked {
        self.unknown::<T>("shadow", &shadow.unknown);
        self.properties(&Element { shadow: Some(Box::new(shadow.clone())), ..Element::default() })
    }

    /// The font of a part or a text style, likewise.
    pub(super) fn font(&mut self, font: &Font) -> Checked {
        self.element(&Element { font: font.clone().into(), ..Element::default() })
    }

    fn font_parts(&mut self, font: &Font) -> Checked {
        self.unknown::<Font>("font", &font.unknown);
        if let Some(typeface) = &font.typeface {
            self.unknown::<Typeface>("font.typeface", &typeface.unknown);
        }
        self.numbers("font.axes", font.axes.values().copied(), Range::SIGNED)?;
        self.numbers("font.tab_stops", font.tab_stops.iter().copied(), Range::SIZE)?;
        if let Some(tag) = font.features.keys().find(|tag| tag.len() != 4 || !tag.is_ascii()) {
            return Err(self.invalid("font.features", Mistake::FeatureTag(tag.clone())));
        }
        let Some(effects) = &font.effects else { return Ok(()) };
        self.unknown::<Effects>("font.effects", &effects.unknown);
        for band in effects.outline.iter().chain(&effects.glow) {
            self.unknown::<Border>("font.effects", &band.unknown);
        }
        if let Some(shadow) = &effects.shadow {
            self.unknown::<Shadow>("font.effects.shadow", &shadow.unknown);
        }
        if let Some(light) = &effects.light {
            self.unknown::<Light>("font.effects.light", &light.unknown);
        }
        Ok(())
    }
}
