//! Finds the references in elements, styles, settings and data. The table of properties says what a value is,
//! wherever it stands: in an element, an override, a state or the key of an animation.

use serde_json::Value;

use super::{Holder, NameKind, Reference, Rewrite};
use crate::{
    Bindings, Element, Font, Instance, Manifest, Part, Project, Style, TextStyle,
    art::{is_image, split_name},
    formula, limits,
    property::{Property, PropertyPath, ValueKind, bound_path},
    sounds::sound_file,
};

pub(super) struct Visitor<'a, 'b> {
    project: &'a Project,
    holder: Holder<'a>,
    rewrite: &'a mut Rewrite<'b>,
    /// Whether tags in `text` count. They do unless the element is known to show them as they are.
    may_be_rich: bool,
    has_changed: bool,
}

/// Whether a kind of value can hold a reference other than a token.
fn can_refer(kind: ValueKind) -> bool {
    use ValueKind::{Actions, Animations, Any, Conditional, Message, Options, Overrides, Reference};
    matches!(kind, Reference(_) | Message | Actions | Animations | Options | Overrides | Conditional | Any)
}

impl<'a, 'b> Visitor<'a, 'b> {
    pub(super) fn new(project: &'a Project, holder: Holder<'a>, rewrite: &'a mut Rewrite<'b>) -> Self {
        Self { project, holder, rewrite, may_be_rich: true, has_changed: false }
    }

    /// Visits a copy of a document, and returns that if a name in it was replaced.
    pub(super) fn changed<T: Clone>(
        &mut self,
        document: &T,
        visit: impl FnOnce(&mut Self, &mut T),
    ) -> Option<T> {
        let mut copy = document.clone();
        visit(self, &mut copy);
        std::mem::take(&mut self.has_changed).then_some(copy)
    }

    /// Shows a reference that a rename cannot follow.
    pub(super) fn mention(&mut self, reference: Reference<'_>) {
        (self.rewrite)(self.holder, reference);
    }

    pub(super) fn name(&mut self, kind: NameKind, name: &mut String) {
        // A region or a flipbook refers to its file.
        let length = if kind == NameKind::Image { split_name(name).0.len() } else { name.len() };
        if let Some(new) = (self.rewrite)(self.holder, Reference::Name(kind, &name[..length])) {
            name.replace_range(..length, &new);
            self.has_changed = true;
        }
    }

    /// Returns whether the text is a token.
    pub(super) fn token(&mut self, text: &mut String) -> bool {
        let Some(mut name) = text.strip_prefix('$').map(str::to_owned) else { return false };
        self.name(NameKind::Token, &mut name);
        *text = format!("${name}");
        true
    }

    /// A sound's name, or a token for one.
    fn sound(&mut self, text: &mut String) {
        if !self.token(text) {
            self.name(NameKind::Sound, text);
        }
    }

    /// Returns a copy of the element if a name in its own fields was replaced.
    pub(super) fn element(&mut self, element: &Element) -> Option<Element> {
        let is_in_component = matches!(self.holder, Holder::Element(tree, _) if tree.is_component());
        self.may_be_rich = element.rich
            || is_in_component
            || element.instance.is_some()
            || element.bind.contains_key("rich");
        let mut copy = None;
        let fields = Property::fields().filter(|field| field.is_set(element));
        for property in fields.flat_map(Property::with_descendants) {
            if !can_refer(property.kind) || !property.is_set(element) {
                continue;
            }
            let value = property.read(element).to_json();
            if let Some(new) = self.changed(&value, |visitor, value| visitor.property(property.path, value)) {
                let path = PropertyPath::from(property);
                // Only a path that leaves the project is refused, and no file can be renamed to that.
                _ = path.write(copy.get_or_insert_with(|| element.clone()), &path.value_from_json(&new));
            }
        }
        let component = element.instance.as_ref().map(|instance| instance.of.as_str());
        if let Some(new) = self.changed(&*element.bind, |visitor, bind| visitor.bindings(bind, component)) {
            *copy.get_or_insert_with(|| element.clone()).bind = new;
        }
        if let Some(instance) = &element.instance
            && let Some(new) = self.changed(&**instance, Self::exposed_values)
            && let Some(instance) = &mut copy.get_or_insert_with(|| element.clone()).instance
        {
            instance.properties = new.properties;
        }
        copy
    }

    fn exposed_values(&mut self, instance: &mut Instance) {
        for (name, value) in &mut instance.properties {
            self.property(exposed_property(self.project, &instance.of, name), value);
        }
    }

    /// An instance's bindings may name what its component exposes.
    fn bindings(&mut self, bind: &mut Bindings, component: Option<&str>) {
        for (key, source) in bind {
            let path =
                component.map_or(key.as_str(), |component| exposed_property(self.project, component, key));
            self.binding(path, source);
        }
    }

    fn binding(&mut self, path: &str, source: &mut String) {
        if self.token(source) {
            return;
        }
        if !source.contains('{') {
            self.mention(Reference::DataSource(source));
            return self.formula_texts(path, source);
        }
        self.message(source, path == "text" && self.may_be_rich);
        match Property::containing(bound_path(path)).map(|(property, rest)| (property.kind, rest)) {
            Some((ValueKind::Reference(kind), _)) => self.template(kind, source),
            Some((ValueKind::Message, "key")) => self.template(NameKind::String, source),
            // It may be for a painter's own `data`, or for what a nested instance exposes.
            None | Some((ValueKind::Any, _)) if is_image(split_name(source).0) => {
                self.template(NameKind::Image, source)
            }
            _ => {}
        }
    }

    /// The texts that a formula may come to, as in `hull < 20 ? 'images/wreck.png' : 'images/ship.png'`.
    fn formula_texts(&mut self, path: &str, source: &mut String) {
        let kind = match Property::containing(bound_path(path)).map(|(property, rest)| (property.kind, rest))
        {
            Some((ValueKind::Reference(kind), _)) => Some(kind),
            Some((ValueKind::Message, "key")) => Some(NameKind::String),
            _ => None,
        };
        // From the end, so that a longer name moves nothing that is still to come.
        for (place, is_result) in formula::texts(source).into_iter().rev() {
            let mut text = source[place.clone()].to_owned();
            match kind {
                _ if text.is_empty() => {}
                Some(kind) if is_result => self.name(kind, &mut text),
                Some(_) => self.mention(Reference::Prefix(&text)),
                None => self.word(&mut text),
            }
            source.replace_range(place, &text);
        }
    }

    /// The value for the property at a path.
    fn property(&mut self, path: &str, value: &mut Value) {
        let Some((property, rest)) = Property::containing(path) else { return self.untyped(value) };
        let last = rest.rsplit('.').next().unwrap_or(rest);
        match (property.kind, value) {
            (ValueKind::Any, value) => self.any_value(value),
            (ValueKind::ExposedValues, value) => self.untyped(value),
            (ValueKind::Actions | ValueKind::Options, value) if last == "value" => self.any_value(value),
            (ValueKind::Overrides | ValueKind::Conditional, Value::Object(elements)) if rest.is_empty() => {
                for (path, value) in elements.values_mut().filter_map(Value::as_object_mut).flatten() {
                    self.property(path, value);
                }
            }
            (ValueKind::Animations, track) if track["property"].is_string() => self.track(track),
            (_, Value::Object(fields)) => {
                for (name, field) in fields {
                    self.property(&format!("{path}.{name}"), field);
                }
            }
            (_, Value::Array(items)) => {
                for (index, item) in items.iter_mut().enumerate() {
                    self.property(&format!("{path}.{index}"), item);
                }
            }
            (_, Value::String(text)) => self.string(property, rest, text),
            _ => {}
        }
    }

    fn track(&mut self, track: &mut Value) {
        let path = track["property"].as_str().unwrap_or_default().to_owned();
        for key in track.get_mut("keys").and_then(Value::as_array_mut).into_iter().flatten() {
            if let Some(value) = key.get_mut("value") {
                self.property(&path, value);
            }
        }
    }

    /// A string that lies at the path `rest` inside a property.
    fn string(&mut self, property: &Property, rest: &str, text: &mut String) {
        if property.takes_tokens && self.token(text) {
            return;
        }
        let last = rest.rsplit('.').next().unwrap_or(rest);
        match (property.kind, last) {
            (ValueKind::Reference(kind), _) => self.name(kind, text),
            (ValueKind::Sources, _) => self.binding(rest, text),
            (ValueKind::Message | ValueKind::Options, _) if rest.contains("values.") => {
                self.mention(Reference::DataSource(text));
            }
            (ValueKind::Message | ValueKind::Options, "key") => self.name(NameKind::String, text),
            (ValueKind::Message, "") if property.path == "text" && self.may_be_rich => self.markup(text),
            (ValueKind::Actions, "open" | "push") => self.name(NameKind::Screen, text),
            (ValueKind::Actions, "sound") => self.sound(text),
            (ValueKind::Actions, "path") => self.mention(Reference::DataSource(text)),
            _ => {}
        }
    }

    /// A value that the game's data may come to hold.
    pub(super) fn any_value(&mut self, value: &mut Value) {
        match value {
            // Among other fields, a `key` is the game's own.
            Value::Object(fields)
                if fields.get("key").is_some_and(Value::is_string)
                    && fields.keys().all(|name| name == "key" || name == "values") =>
            {
                self.property("text", value);
            }
            Value::Object(fields) => fields.values_mut().for_each(|field| self.any_value(field)),
            Value::Array(items) => items.iter_mut().for_each(|item| self.any_value(item)),
            Value::String(text) => self.word(text),
            Value::Number(number) => self.mention(Reference::Word(&number.to_string())),
            _ => {}
        }
    }

    /// A text that may be anything. One that is the path of an image is taken to be that.
    pub(super) fn word(&mut self, text: &mut String) {
        self.mention(Reference::Word(text));
        self.message(text, true);
        if is_image(split_name(text).0) {
            self.name(NameKind::Image, text);
        }
    }

    /// A value whose property is not known, and may take tokens.
    fn untyped(&mut self, value: &mut Value) {
        self.any_value(value);
        self.tokens_in(value);
    }

    fn tokens_in(&mut self, value: &mut Value) {
        match value {
            Value::Object(fields) => fields.values_mut().for_each(|field| self.tokens_in(field)),
            Value::Array(items) => items.iter_mut().for_each(|item| self.tokens_in(item)),
            Value::String(text) => _ = self.token(text),
            _ => {}
        }
    }

    fn names<'n>(&mut self, kind: NameKind, names: impl IntoIterator<Item = &'n mut String>) {
        for name in names {
            self.name(kind, name);
        }
    }

    /// Outside elements, `bind` holds tokens and an element's properties, and never a path into the data.
    fn token_bindings(&mut self, bind: &mut Bindings) {
        for source in bind.values_mut() {
            self.token(source);
        }
    }

    fn font(&mut self, font: &mut Font) {
        let of_typeface = font.typeface.iter_mut().flat_map(|typeface| &mut typeface.group);
        self.names(NameKind::FontGroup, of_typeface.chain(&mut font.group));
    }

    fn textures(&mut self, style: &mut TextStyle) {
        self.names(NameKind::Image, style.lettering.iter_mut().flat_map(|layer| &mut layer.texture));
    }

    pub(super) fn style(&mut self, style: &mut Style) {
        self.names(NameKind::Style, &mut style.extends);
        for part in style.sections.values_mut().flatten() {
            self.token_bindings(crate::model::part_bindings_mut(part));
            if let Part::Image(image) = part {
                self.name(NameKind::Image, &mut image.file);
            } else if let Part::Line(line) = part {
                self.names(NameKind::Image, &mut line.file);
            } else if let Part::Text(text) = part {
                self.names(NameKind::TextStyle, &mut text.text_style);
                self.font(&mut text.font);
            }
        }
        for state in style.states.values_mut() {
            self.token_bindings(&mut state.bind);
            if let Some(sound) = &mut state.sound {
                self.sound(sound);
            }
            for layer in state.layers.iter_mut().flatten().chain(&mut state.add) {
                self.token_bindings(&mut layer.bind);
            }
            for (path, value) in state.set.values_mut().flatten() {
                self.property(if path == "file" { "image" } else { path }, value);
            }
            for (path, value) in &mut state.element {
                self.property(path, value);
            }
        }
    }

    pub(super) fn tokens(&mut self, manifest: &mut Manifest) {
        let named_by = tokens_for_names(self.project);
        for (name, value) in manifest.themes.values_mut().chain([&mut manifest.tokens]).flatten() {
            match named_by.iter().find(|(token, _)| token == name) {
                Some((_, path)) => self.property(path, value),
                None if value.get("group").is_some() => self.property("font", value),
                None => match value {
                    Value::String(name) if sound_file(self.project, name).is_some() => self.sound(name),
                    other => self.untyped(other),
                },
            }
        }
    }

    pub(super) fn settings(&mut self, manifest: &mut Manifest) {
        for style in manifest.text_styles.values_mut() {
            self.token_bindings(&mut style.bind);
            self.font(&mut style.font);
            self.textures(style);
        }
        for group in manifest.fonts.values_mut() {
            self.names(NameKind::TextStyle, &mut group.bake.text_style);
            self.textures(&mut group.bake.look);
            self.names(NameKind::Image, group.glyphs.values_mut().flat_map(|glyph| &mut glyph.image));
        }
        for (mut name, mut settings) in std::mem::take(&mut manifest.images) {
            let frames = settings.flipbooks.values_mut().flat_map(|flipbook| &mut flipbook.frames);
            let others = frames.filter(|frame| frame.contains('/') && is_image(split_name(frame).0));
            self.names(NameKind::Image, others.chain(settings.locales.values_mut()).chain([&mut name]));
            manifest.images.insert(name, settings);
        }
        self.names(NameKind::Image, &mut manifest.keep_images);
        self.names(NameKind::Script, &mut manifest.keep_scripts);
    }
}

/// The tokens that stand where a name belongs, each with that property: `"style": "$heading"` gives
/// `heading` and `style`.
fn tokens_for_names(project: &Project) -> Vec<(&str, &str)> {
    let parts = project.styles.values().flat_map(|style| style.sections.values().flatten()).map(Part::bind);
    let text_styles = project.manifest.text_styles.values().map(|style| &style.bind);
    let mut found = Vec::new();
    for (path, source) in
        project.elements().map(|element| &*element.bind).chain(parts).chain(text_styles).flatten()
    {
        if let Some(token) = source.strip_prefix('$')
            && Property::named(path).is_some_and(|property| matches!(property.kind, ValueKind::Reference(_)))
        {
            found.push((token, path.as_str()));
        }
    }
    found.sort_unstable();
    found.dedup();
    found
}

/// The property that a component exposes under a name, or else the name itself. The component may inherit the name,
/// or pass it on to an instance inside it.
pub(super) fn exposed_property<'a>(project: &'a Project, component: &str, mut name: &'a str) -> &'a str {
    let mut next = project.components.get(component);
    // Files may close a circle.
    for _ in 0..limits::NESTING {
        let Some(root) = next else { break };
        let mut holder = Some(&**root);
        if let Some(target) = root.exposes.properties.get(name).and_then(|targets| targets.first()) {
            name = &target.property;
            holder = root.find(&target.element);
        }
        next = holder.and_then(|holder| project.components.get(&holder.instance.as_ref()?.of));
    }
    name
}
