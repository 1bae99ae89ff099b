//! Builds layers from nodes: fills each instance with its component's layers, and applies overrides and styles.

use std::{cell::Cell, collections::HashMap, rc::Rc};

use quoin_formats::internal::limits;

use super::{
    document::{Document, Guid, variant_values},
    kiwi::Value,
    layer::Layer,
    placement,
    variables::{Modes, Variables},
};

/// Levels of layers. A screen's root, masks and strokes take the rest of what an element may nest.
const DEEPEST: usize = limits::NESTING - 8;
/// Layers in all, with instances written out.
const MOST_LAYERS: usize = 2_000_000;
/// The same in one screen or component, which is all that is in memory at a time.
const MOST_LAYERS_IN_ONE: usize = 200_000;

/// What says where an instance lies, and so does not come from its component.
const PLACING: [&str; 17] = [
    "name",
    "visible",
    "size",
    "transform",
    "mask",
    "horizontalConstraint",
    "verticalConstraint",
    "stackChildAlignSelf",
    "stackChildPrimaryGrow",
    "stackPositioning",
    "gridRowAnchor",
    "gridColumnAnchor",
    "gridRowSpan",
    "gridColumnSpan",
    "overrideKey",
    "componentPropRefs",
    "symbolData",
];
/// Each field of paints or effects, with the two that may name a style for it.
pub const STYLED: [[&str; 3]; 3] = [
    ["fillPaints", "styleIdForFill", "inheritFillStyleID"],
    ["strokePaints", "styleIdForStrokeFill", "inheritFillStyleIDForStroke"],
    ["effects", "styleIdForEffect", "inheritEffectStyleID"],
];
const OF_TEXT_STYLES: [&str; 6] =
    ["fontName", "fontSize", "lineHeight", "letterSpacing", "textCase", "textDecoration"];

/// What an instance changes in a layer inside it.
#[derive(Clone)]
struct Override<'a> {
    /// The keys of the instances on the way to the layer, and then its own.
    path: Vec<Guid>,
    record: Value<'a>,
    /// Whether Figma worked it out, as it does sizes and outlines.
    is_derived: bool,
}

/// What the innermost instance around a layer brings.
#[derive(Default)]
struct Scope<'a> {
    /// By the first key of their paths. Those of outer instances come last, and so count most.
    overrides: HashMap<Guid, Vec<Override<'a>>>,
    /// The assignments of its component properties.
    properties: HashMap<Guid, Value<'a>>,
    /// Whether nothing says where the layers lie, so that their constraints have to.
    lacks_geometry: bool,
}

pub struct Resolver<'a> {
    document: &'a Document<'a>,
    layers: Cell<usize>,
}

struct Walk<'a, 'b> {
    document: &'a Document<'a>,
    variables: &'b Variables<'a>,
    layers: usize,
}

impl<'a> Resolver<'a> {
    pub fn new(document: &'a Document<'a>) -> Self {
        Self { document, layers: Cell::new(0) }
    }

    /// A node with all that it holds. An error is the limit that this passes.
    pub fn layer(&self, node: usize, variables: &Variables<'a>) -> Result<Layer<'a>, String> {
        let mut around = Layer::default();
        around.scale = 1.0;
        let holders = std::iter::successors(self.document.entries[node].parent, |holder| {
            self.document.entries[*holder].parent
        });
        for holder in holders.take(DEEPEST).collect::<Vec<_>>().into_iter().rev() {
            around.modes = with_modes(
                self.document,
                &around.modes,
                self.document.entries[holder].record.get("variableModeBySetMap"),
            );
        }
        let mut walk = Walk { document: self.document, variables, layers: 0 };
        let layer = walk.layer(node, &around, &Scope::default(), 0)?;
        self.layers.set(self.layers.get() + walk.layers);
        if self.layers.get() > MOST_LAYERS {
            return Err(format!(
                "with its instances written out, the design has more than its limit of {MOST_LAYERS} layers"
            ));
        }
        Ok(layer)
    }
}

fn with_modes<'a>(document: &Document<'a>, outer: &Rc<Modes>, chosen: Value<'a>) -> Rc<Modes> {
    let mut modes = outer.clone();
    for entry in chosen.get("entries").items() {
        Rc::make_mut(&mut modes)
            .extend(document.referred(entry.get("variableSetID")).zip(Guid::of(entry.get("variableModeID"))));
    }
    modes
}

impl<'a> Walk<'a, '_> {
    fn layer(
        &mut self,
        node: usize,
        parent: &Layer<'a>,
        scope: &Scope<'a>,
        depth: usize,
    ) -> Result<Layer<'a>, String> {
        self.layers += 1;
        if depth > DEEPEST {
            return Err(format!("its layers nest more than {DEEPEST} deep, which is the limit"));
        }
        if self.layers > MOST_LAYERS_IN_ONE {
            return Err(format!(
                "with its instances written out, it has more than its limit of {MOST_LAYERS_IN_ONE} layers"
            ));
        }
        let entry = &self.document.entries[node];
        let mut layer = Layer::default();
        (layer.id, layer.kind, layer.source, layer.scale) = (entry.id, entry.kind, node, parent.scale);
        layer.lay_over(entry.record);
        let key = Guid::of(layer.get("overrideKey")).unwrap_or(entry.id);
        let overrides = scope.overrides.get(&key).map_or(&[][..], Vec::as_slice);
        self.change(&mut layer, overrides, scope);
        layer.modes = with_modes(self.document, &parent.modes, layer.get("variableModeBySetMap"));

        let inner =
            (layer.kind == "INSTANCE").then(|| self.fill_instance(&mut layer, overrides, scope)).flatten();
        for [field, ..] in STYLED {
            if let Some(style) = layer.style(field, self.document) {
                let own = if field == "effects" { field } else { "fillPaints" };
                layer.set(field, self.document.entries[style].record.get(own).or(layer.get(field)));
            }
        }
        layer.read_geometry();
        if scope.lacks_geometry && !overrides.iter().any(|change| change.record.get("size").is_present()) {
            let designed =
                self.document.entries[parent.main.unwrap_or(parent.source)].record.get("size").numbers();
            placement::follow_constraints(&mut layer, designed.map_or(parent.size, Into::into), parent);
        }
        let mut children = Vec::new();
        for &child in &self.document.entries[layer.main.unwrap_or(node)].children {
            children.push(self.layer(child, &layer, inner.as_ref().unwrap_or(scope), depth + 1)?);
        }
        layer.children = children;
        Ok(layer)
    }

    /// Applies the overrides that end at a layer, and the component properties that it follows.
    fn change(&self, layer: &mut Layer<'a>, overrides: &[Override<'a>], scope: &Scope<'a>) {
        let own = || overrides.iter().filter(|change| change.path.len() == 1);
        own().filter(|change| !change.is_derived).for_each(|change| self.lay_over(layer, change.record));
        for (field, property) in layer.followed_properties(self.document) {
            let Some(assignment) = scope.properties.get(&property) else { continue };
            let [old, new] = [assignment.get("value"), assignment.get("varValue.value")];
            let (field, value) = match field {
                "VISIBLE" => ("visible", new.get("boolValue").or(old.get("boolValue"))),
                "TEXT_DATA" => ("textData", new.get("textDataValue").or(old.get("textValue"))),
                "OVERRIDDEN_SYMBOL_ID" => {
                    ("overriddenSymbolID", new.get("symbolIdValue").or(old.get("guidValue")))
                }
                _ => continue,
            };
            if value.is_present() {
                layer.set(field, value);
            }
        }
        for (field, value) in
            own().filter(|change| change.is_derived).flat_map(|change| change.record.fields())
        {
            layer.set(if field == "textData" { "derivedTextData" } else { field }, value);
        }
    }

    /// Paints of a layer's own end its link to a style, and a new text style brings its font.
    fn lay_over(&self, layer: &mut Layer<'a>, record: Value<'a>) {
        for [field, links @ ..] in STYLED {
            if record.get(field).is_present() || links.iter().any(|link| record.get(link).is_present()) {
                layer.retain(|name| !links.contains(&name));
            }
        }
        if let Some(style) =
            self.document.referred(record.get("styleIdForText").or(record.get("inheritTextStyleID")))
        {
            OF_TEXT_STYLES
                .iter()
                .for_each(|field| layer.set(field, self.document.entries[style].record.get(field)));
        }
        layer.lay_over(record);
    }

    /// The component that an instance shows, which a swap or a variable may have changed.
    fn main_of(&self, layer: &Layer<'a>) -> Option<usize> {
        let entries = &self.document.entries;
        let swapped = self.document.referred(layer.get("overriddenSymbolID"));
        let main = swapped.or_else(|| self.document.referred(layer.get("symbolData").get("symbolID")))?;
        let bound =
            layer.binding("VARIANT_PROPERTIES").get("expressionValue.expressionArguments").items().next();
        let chosen: Vec<_> = (bound.into_iter().flat_map(|map| map.get("value.mapValue.values").items()))
            .filter_map(|pair| {
                Some((pair.get("key").text(), self.variables.words(pair.get("value.value"), &layer.modes)?))
            })
            .collect();
        let is_chosen = |variant: &usize| {
            variant_values(entries[*variant].name).all(|(axis, value)| {
                match chosen.iter().find(|(own, _)| *own == axis) {
                    Some((_, wanted)) => wanted.eq_ignore_ascii_case(value),
                    None => variant_values(entries[main].name).any(|own| own == (axis, value)),
                }
            })
        };
        let set = self.document.set_of(main).filter(|_| !chosen.is_empty());
        let main = set.and_then(|set| self.document.variants(set).find(is_chosen)).unwrap_or(main);
        (entries[main].kind == "SYMBOL").then_some(main)
    }

    /// Gives an instance the fields of its component, under its own, and returns what holds inside it.
    fn fill_instance(
        &self,
        layer: &mut Layer<'a>,
        outer: &[Override<'a>],
        scope: &Scope<'a>,
    ) -> Option<Scope<'a>> {
        let main = self.main_of(layer)?;
        let (own, component) = (self.document.entries[layer.source].record, &self.document.entries[main]);
        let is_swapped = self.document.referred(own.get("symbolData.symbolID")) != Some(main);
        let read = |record: Value<'a>, is_derived| Override {
            path: record.get("guidPath.guids").items().filter_map(Guid::of).collect(),
            record,
            is_derived,
        };
        let mut overrides: Vec<_> =
            own.get("symbolData.symbolOverrides").items().map(|record| read(record, false)).collect();
        overrides.extend(own.get("derivedSymbolData").items().map(|record| read(record, true)));
        let own_count = overrides.len();
        overrides.extend(outer.iter().map(|change| Override { path: change.path[1..].to_vec(), ..*change }));
        let root = Guid::of(component.record.get("overrideKey")).unwrap_or(component.id);
        let is_for_root = |change: &&Override<'_>| change.path.is_empty() || change.path == [root];

        let mut filled = Layer::default();
        filled.lay_over(component.record);
        filled.retain(|name| !PLACING.contains(&name));
        let (own_overrides, outer_overrides) = overrides.split_at(own_count);
        own_overrides.iter().filter(is_for_root).for_each(|change| self.lay_over(&mut filled, change.record));
        if is_swapped {
            PLACING.iter().for_each(|name| filled.set(name, own.get(name)));
        } else {
            self.lay_over(&mut filled, own);
        }
        outer_overrides
            .iter()
            .filter(is_for_root)
            .for_each(|change| self.lay_over(&mut filled, change.record));
        filled.set("visible", layer.get("visible"));
        filled.modes = with_modes(self.document, &layer.modes, filled.get("variableModeBySetMap"));
        filled.scale = layer.scale
            * own.get("symbolData.uniformScaleFactor").number().filter(|scale| *scale > 0.0).unwrap_or(1.0);
        (filled.id, filled.kind, filled.source, filled.main) =
            (layer.id, layer.kind, layer.source, Some(main));
        *layer = filled;

        let mut inner =
            Scope { lacks_geometry: !overrides.iter().any(|change| change.is_derived), ..Scope::default() };
        inner.lacks_geometry |= scope.lacks_geometry;
        let holders =
            [own].into_iter().chain(outer_overrides.iter().filter(is_for_root).map(|change| change.record));
        for assignment in holders.flat_map(|record| record.get("componentPropAssignments").items()) {
            inner.properties.extend(
                self.document.property(assignment.get("defID")).map(|property| (property, assignment)),
            );
        }
        for change in overrides {
            if let Some(first) = change.path.first() {
                inner.overrides.entry(*first).or_default().push(change);
            }
        }
        Some(inner)
    }
}

impl<'a> Layer<'a> {
    /// The style that one of the fields in [`STYLED`] comes from.
    pub fn style(&self, field: &str, document: &Document<'a>) -> Option<usize> {
        let [_, new, old] = STYLED.into_iter().find(|[own, ..]| *own == field)?;
        document.referred(self.get(new).or(self.get(old)))
    }

    /// The fields that follow a property of the component around it, each with that property.
    pub fn followed_properties(&self, document: &Document<'a>) -> Vec<(&'a str, Guid)> {
        let references = self
            .get("componentPropRefs")
            .items()
            .filter(|reference| reference.get("isDeleted").switch() != Some(true));
        let old = references
            .map(|reference| (reference.get("componentPropNodeField").text(), reference.get("defID")));
        let new = self.bindings.iter().map(|(field, value)| (*field, value.get("propRefValue.defId")));
        old.chain(new).filter_map(|(field, id)| Some((field, document.property(id)?))).collect()
    }
}
