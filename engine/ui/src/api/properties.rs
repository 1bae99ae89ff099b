//! Changing the properties of an element, and playing its animations.

use std::{convert::Infallible, sync::LazyLock};

use quoin_formats::{
    Element, Layout, Text, Transform, Visibility,
    internal::{
        Mistake, Property, PropertyPath, PropertyValue, Range, Tokens, assign, differing_properties,
        is_unset, limits, validate_element,
    },
    make,
};
use serde::Serialize;
use serde_json::Value;

use crate::{
    error::Error,
    handle::{ElementId, NodeId},
    passes::{animate, bind},
    tree::{Beside, Override, Source, Unresolved},
    ui::Ui,
};

/// The rows of the properties that have a setter of their own, looked up once.
struct Rows {
    text: &'static Property,
    layout: &'static Property,
    transform: &'static Property,
    /// The ranges of `translate`, `scale`, `rotate`, `tilt`, `pivot` and `perspective`.
    transform_ranges: [(&'static str, Range); 6],
    opacity: &'static Property,
    sweep: &'static Property,
    sweep_amount: &'static Property,
    visibility: &'static Property,
    disabled: &'static Property,
    value: &'static Property,
    bind: &'static Property,
}

static ROWS: LazyLock<Rows> = LazyLock::new(|| {
    let row = |path: &str| Property::named(path).expect("the table has a row for each field");
    let range = |name: &str| {
        let row = row(&format!("transform.{name}"));
        (row.path, row.kind.range().expect("a transform is made of numbers"))
    };
    Rows {
        text: row("text"),
        layout: row("layout"),
        transform: row("transform"),
        transform_ranges: ["translate", "scale", "rotate", "tilt", "pivot", "perspective"].map(range),
        opacity: row("opacity"),
        sweep: row("sweep"),
        sweep_amount: row("sweep.amount"),
        visibility: row("visibility"),
        disabled: row("disabled"),
        value: row("value"),
        bind: row("bind"),
    }
});

impl Ui {
    /// Sets a property by its path, such as `layout.gap`, to a value that is spelled as in a file and may be a token.
    /// Whatever was bound to it no longer is, and an animation of it stops.
    pub fn set(&mut self, id: ElementId, property: &str, value: impl Serialize) -> Result<(), Error> {
        let node = self.node(id)?;
        let value = serde_json::to_value(value).map_err(|error| Error::invalid_at(property, error))?;
        let mut new = Element::clone(self.tree[node].element.whole());
        // The element holds a token's value outside any theme. The theme's lies over that, as a binding.
        let tokens = Tokens::of(&self.content.project.manifest, None);
        assign(&mut new, property, &value, tokens).map_err(|error| Error::invalid_at(property, error))?;

        let mut written = vec![PropertyPath::from(ROWS.bind)];
        if !property.starts_with("bind.") {
            written.push(PropertyPath::parse(property).map_err(Error::invalid)?);
        }
        // An animation that moved more than what is set leaves the rest where it is, and a pulse where it began.
        let is_stopped = |over: &Override| written.iter().any(|path| over.path.overlaps(path));
        self.tree.commit_overrides(node, |over| over.source == Source::Animation && is_stopped(over));
        self.tree.replace_element(node, new, &written);
        self.tree
            .release_overrides(node, |over| over.source == Source::ReturningAnimation && is_stopped(over));
        if self.content.theme.is_some() && !is_unset(&self.tree[node].element.bind) {
            bind::parse_bindings(&mut self.tree, &self.data, &self.content, &mut self.problems, node);
            bind::write_values(&mut self.tree, &mut self.data, &self.content, &mut self.problems, node);
        }
        Ok(())
    }

    /// Sets a widget's value, and the data that this is bound to.
    pub fn set_value(&mut self, id: ElementId, value: impl Into<Value>) -> Result<(), Error> {
        let value = value.into();
        let own = PropertyValue::from_json(&value, ROWS.value.kind);
        self.set_with_data(self.node(id)?, ("value", value), ROWS.value, own)
    }

    /// Shows or collapses an element, and sets the data that its `visible` is bound to.
    pub fn set_visible(&mut self, id: ElementId, is_visible: bool) -> Result<(), Error> {
        let node = self.node(id)?;
        if self.tree[node].element.bind.contains_key("visible") {
            let own = PropertyValue::Text(if is_visible { "visible" } else { "collapsed" }.into());
            return self.set_with_data(node, ("visible", is_visible.into()), ROWS.visibility, own);
        }
        self.set_visibility(id, if is_visible { Visibility::Visible } else { Visibility::Collapsed })
    }

    /// Sets a property. If a key of the element's `bind` has a plain path, the data there is set too.
    fn set_with_data(
        &mut self,
        node: NodeId,
        (key, data): (&str, Value),
        property: &'static Property,
        value: PropertyValue,
    ) -> Result<(), Error> {
        let path = PropertyPath::from(property);
        let element = self.tree.handle(node);
        self.match_rows();
        if self.tree[self.node(element)?].is_frozen() {
            return Err(Error::Gone);
        }
        let source = self.tree[node].element.bind.get(key);
        if let Some(data_path) =
            source.and_then(|source| self.data.writable_path(source, self.tree.item_ref(node)))
        {
            self.put_data_from(element, &data_path, data)?;
            return self
                .tree
                .put_override(node, Override::new(path, Source::Binding, value))
                .map_err(Error::invalid);
        }
        self.tree
            .write(node, property.invalidates, |element| path.write(element, &value))
            .map_err(Error::invalid)?;
        self.tree.keep_beneath(node, &[path]);
        Ok(())
    }

    /// Sets what an element says, in place of any binding. If the element is `rich`, this is markup: bind what a player
    /// has typed instead.
    pub fn set_text(&mut self, id: ElementId, text: impl Into<String>) -> Result<(), Error> {
        let node = self.node(id)?;
        let text = text.into();
        if self.tree[node].element.bind.contains_key("text") {
            self.write_field(node, ROWS.bind, false, |element| _ = element.bind.remove("text"));
            self.tree.mark_unresolved(node, Unresolved::TEXT);
        }
        let is_change = self.tree[node].element.literal_text() != Some(&text);
        if is_change && let Some(beside) = self.beside_element(node) {
            beside.text = Some(text.into());
            self.tree.invalidate(node, ROWS.text.invalidates);
        } else {
            self.set_field(node, ROWS.text, is_change, |element| element.text = Some(Text::Literal(text)));
        }
        Ok(())
    }

    /// Changes an element's layout. One that a file could not hold is refused.
    pub fn edit_layout(&mut self, id: ElementId, edit: impl FnOnce(&mut Layout)) -> Result<(), Error> {
        let node = self.node(id)?;
        let mut layout = self.tree[node].element.layout.clone();
        edit(&mut layout);
        if layout == self.tree[node].element.layout {
            return Ok(());
        }
        let trial = make!(Element { layout, ..Element::default() });
        validate_element(&trial).map_err(Error::invalid)?;
        self.put_layout(node, trial.layout);
        Ok(())
    }

    pub(super) fn put_layout(&mut self, node: NodeId, layout: Layout) {
        if layout == self.tree[node].element.layout {
            return;
        }
        if self.tree.overrides(node).is_empty() {
            self.set_field(node, ROWS.layout, true, |element| element.layout = layout);
        } else {
            self.put_element(
                node,
                make!(Element { layout, ..Element::clone(self.tree[node].element.whole()) }),
            );
        }
    }

    /// Changes any of an element's fields but its id and its children. What a file could not hold is refused.
    pub fn edit(&mut self, id: ElementId, edit: impl FnOnce(&mut Element)) -> Result<(), Error> {
        let node = self.node(id)?;
        let old = self.tree[node].element.whole();
        let mut new = Element::clone(old);
        edit(&mut new);
        new.id.clone_from(&old.id);
        new.children.clone_from(&old.children);
        validate_element(&new).map_err(Error::invalid)?;
        self.put_element(node, new);
        Ok(())
    }

    /// Only the properties that differ count as set, so that a state or a binding keeps its hold on the others.
    fn put_element(&mut self, node: NodeId, new: Element) {
        let mut written = Vec::new();
        if !self.tree.overrides(node).is_empty() {
            written.extend(
                differing_properties(&self.tree[node].element, &new).into_iter().map(PropertyPath::from),
            );
        }
        self.tree.replace_element(node, new, &written);
    }

    /// Sets the share of a turn that an element's sweep shows, from -1 to 1. That causes no layout and no painting.
    pub fn set_sweep(&mut self, id: ElementId, amount: f32) -> Result<(), Error> {
        let node = self.node(id)?;
        let amount = clamped(ROWS.sweep_amount, amount)?;
        let old = self.tree[node].element.sweep.as_ref().map(|sweep| sweep.amount);
        let property = if old.is_some() { ROWS.sweep_amount } else { ROWS.sweep };
        self.set_field(node, property, old != Some(amount), |element| {
            element.sweep.get_or_insert_default().amount = amount;
        });
        Ok(())
    }

    /// Sets an element's transform. That causes no layout, and no painting but of images whose scale it changes.
    pub fn set_transform(&mut self, id: ElementId, mut transform: Transform) -> Result<(), Error> {
        // Something that spins for an hour passes the limit, and has done no wrong.
        if transform.rotate.abs() > limits::COORDINATE {
            transform.rotate %= 360.0;
        }
        let rows = &*ROWS;
        check_transform(&transform, &rows.transform_ranges)?;
        let node = self.node(id)?;
        let is_change = *self.tree[node].element.transform() != transform;
        if is_change && let Some(beside) = self.beside_element(node) {
            beside.set_transform(transform);
            self.tree.invalidate(node, rows.transform.invalidates);
        } else {
            self.set_field(node, rows.transform, is_change, |element| *element.transform = transform);
        }
        Ok(())
    }

    /// Sets an element's opacity, from 0 to 1. That causes no layout and no painting.
    pub fn set_opacity(&mut self, id: ElementId, opacity: f32) -> Result<(), Error> {
        let opacity = Some(clamped(ROWS.opacity, opacity)?);
        let node = self.node(id)?;
        let is_change = self.tree[node].element.opacity() != opacity;
        if is_change && let Some(beside) = self.beside_element(node) {
            beside.opacity = opacity;
            self.tree.invalidate(node, ROWS.opacity.invalidates);
        } else {
            self.set_field(node, ROWS.opacity, is_change, |element| element.opacity = opacity);
        }
        Ok(())
    }

    /// Shows, hides or collapses an element.
    pub fn set_visibility(&mut self, id: ElementId, visibility: Visibility) -> Result<(), Error> {
        let node = self.node(id)?;
        let is_change = self.tree[node].element.visibility != visibility;
        self.set_field(node, ROWS.visibility, is_change, |element| element.visibility = visibility);
        Ok(())
    }

    /// Disables or enables an element and all inside it.
    pub fn set_disabled(&mut self, id: ElementId, disabled: bool) -> Result<(), Error> {
        let node = self.node(id)?;
        let is_change = self.tree[node].element.disabled != disabled;
        self.set_field(node, ROWS.disabled, is_change, |element| element.disabled = disabled);
        Ok(())
    }

    /// The place for changes that spare a plain element its copy. A game's own painter reads the element itself.
    #[inline]
    fn beside_element(&mut self, node: NodeId) -> Option<&mut Beside> {
        let own = &mut self.tree[node];
        if own.state.is_some() || self.content.painters.has_replaced_built_in() {
            return None;
        }
        own.element.beside_mut()
    }

    /// Sets one property by its Rust type. A value that is no change may still be new to the element beneath.
    #[inline]
    fn set_field(
        &mut self,
        node: NodeId,
        property: &'static Property,
        is_change: bool,
        set: impl FnOnce(&mut Element),
    ) {
        if is_change {
            self.write_field(node, property, true, set);
        } else if !self.tree.overrides(node).is_empty() {
            self.tree.keep_beneath(node, &[property.into()]);
        }
    }

    fn write_field(
        &mut self,
        node: NodeId,
        property: &'static Property,
        marks_work: bool,
        set: impl FnOnce(&mut Element),
    ) {
        let Ok(()) = self.tree.write::<Infallible>(node, property.invalidates, |element| {
            set(element);
            Ok(marks_work)
        });
        self.tree.keep_beneath(node, &[property.into()]);
    }

    /// Plays the animation of this name that an element holds, or else its nearest ancestor, or else any element of its
    /// screen. It takes over each property that another was moving, from the value that this has reached.
    ///
    /// If there is none, it plays the flipbook of this name on the nearest element whose image has one.
    pub fn play(&mut self, element: ElementId, name: &str) -> Result<(), Error> {
        let node = self.node(element)?;
        if animate::find_owner(&self.tree, node, name).is_err()
            && let Some(outcome) = self.play_flipbook(node, name)
        {
            return outcome;
        }
        animate::play(&mut self.tree, &mut self.animations, &self.content, node, name).map_err(Error::invalid)
    }

    /// Stops an animation of an element's screen where it is. With several of this name, only those around the element or inside it stop.
    pub fn stop(&mut self, element: ElementId, name: &str) {
        if let Some(node) = self.tree.resolve(element) {
            animate::stop(&mut self.tree, &mut self.animations, node, name);
            if animate::find_owner(&self.tree, node, name).is_err() {
                self.stop_flipbook(node, name);
            }
        }
    }
}

/// A number brought into a property's range. One that is not finite is refused.
fn clamped(property: &Property, number: f32) -> Result<f32, Error> {
    match property.kind.range() {
        Some(range) if number.is_finite() => Ok(number.clamp(range.min as f32, range.max as f32)),
        _ => Err(Error::invalid_at(property.path, format_args!("{number} is not finite"))),
    }
}

/// Validating a whole element is too slow for what may be set on every element in every frame.
#[inline]
fn check_transform(transform: &Transform, ranges: &[(&str, Range); 6]) -> Result<(), Error> {
    let check = |index: usize, numbers: &[f32]| {
        let (path, range) = ranges[index];
        match numbers.iter().copied().map(f64::from).find(|number| !range.contains(*number)) {
            Some(number) => Err(Error::invalid_at(path, Mistake::OutOfRange { number, range })),
            None => Ok(()),
        }
    };
    check(0, &transform.translate)?;
    check(1, transform.scale.as_slice().as_flattened())?;
    check(2, &[transform.rotate])?;
    check(3, &transform.tilt)?;
    check(4, transform.pivot.as_slice().as_flattened())?;
    check(5, transform.perspective.as_slice())
}
