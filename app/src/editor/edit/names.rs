//! Where a project names its tokens, styles, fonts, images, components, screens and strings: to find uses, and to
//! rename safely.

use std::{collections::HashMap, iter::successors, sync::Arc};

use quoin_formats::{Action, Bindings, Changes, Element, Part, Project, Style, Text, kit};
use quoin_ui::Value;

use super::change_where;
use crate::editor::trees::{self, Trees};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Token,
    Style,
    TextStyle,
    FontGroup,
    Image,
    Component,
    Screen,
    Key,
}

/// What holds a name.
#[derive(Clone, Debug, PartialEq)]
pub enum Use {
    Element {
        tree: String,
        id: String,
        name: String,
    },
    Style(String),
    /// Any other file, by its path.
    File(String),
}

/// Is shown each name of one kind, and may change it. The components say what an instance's properties stand for.
struct Visitor<'a>(Kind, &'a Trees, &'a mut dyn FnMut(&mut String));

impl Visitor<'_> {
    fn name<'n>(&mut self, kind: Kind, names: impl IntoIterator<Item = &'n mut String>) {
        names.into_iter().filter(|_| kind == self.0).for_each(&mut *self.2);
    }

    fn token(&mut self, source: &mut String) {
        if let Some(mut name) = source.strip_prefix('$').filter(|_| self.0 == Kind::Token).map(str::to_owned)
        {
            (self.2)(&mut name);
            *source = format!("${name}");
        }
    }

    fn bindings(&mut self, bind: &mut Bindings) {
        bind.values_mut().for_each(|source| self.token(source));
    }

    /// `field` is the property or field that has the value.
    fn value(&mut self, field: &str, value: &mut Value) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| self.value(field, item)),
            // Among other fields, a `key` is the game's own.
            Value::Object(fields)
                if fields.contains_key("key")
                    && fields.keys().all(|field| ["key", "values"].contains(&field.as_str())) =>
            {
                self.name(
                    Kind::Key,
                    if let Some(Value::String(key)) = fields.get_mut("key") { Some(key) } else { None },
                )
            }
            Value::Object(fields) if field == "font" => {
                fields.iter_mut().for_each(|(inner, value)| self.value(&format!("font.{inner}"), value))
            }
            Value::Object(fields) => fields.iter_mut().for_each(|(field, value)| self.value(field, value)),
            Value::String(text) => match field.rsplit('.').next().unwrap_or(field) {
                "text" | "tooltip" | "placeholder" => {}
                _ if text.starts_with('$') => self.token(text),
                "key" if field.ends_with("text.key") => self.name(Kind::Key, [text]),
                "style" if !field.contains('.') => self.name(Kind::Style, [text]),
                "text_style" if field == "text_style" => self.name(Kind::TextStyle, [text]),
                "group" if field == "font.group" => self.name(Kind::FontGroup, [text]),
                "open" | "push" => self.name(Kind::Screen, [text]),
                _ if Project::is_image(&*text) => self.name(Kind::Image, [text]),
                _ => {}
            },
            _ => {}
        }
    }

    fn changes<'c>(&mut self, all: impl IntoIterator<Item = &'c mut Changes>) {
        all.into_iter().flatten().for_each(|(path, value)| self.value(path, value));
    }

    fn element(&mut self, element: &mut Element) {
        element.bind.if_set().into_iter().for_each(|bind| self.bindings(bind));
        self.name(Kind::Style, &mut element.style);
        self.name(Kind::TextStyle, element.text_style.if_set().into_iter().flatten());
        self.name(Kind::FontGroup, element.font.if_set().and_then(|font| font.group.as_mut()));
        self.name(Kind::Image, element.image.iter_mut().chain(element.mask.if_set().into_iter().flatten()));
        let widget = element.widget.if_set().into_iter();
        let labels = widget.flat_map(|widget| {
            widget.options.iter_mut().map(|choice| &mut choice.text).chain(&mut widget.placeholder)
        });
        for text in labels.chain(&mut element.text).chain(element.tooltip.if_set().into_iter().flatten()) {
            if let Text::Key(key) = text {
                self.name(Kind::Key, [&mut key.key]);
            }
        }
        if let Some(instance) = &mut element.instance {
            self.name(Kind::Component, [&mut instance.of]);
            self.changes(instance.overrides.values_mut());
            let components = self.1;
            for (name, value) in &mut instance.properties {
                self.value(stands_for(components, &instance.of, name).unwrap_or(name.as_str()), value);
            }
        }
        for action in element.on.if_set().into_iter().flat_map(|on| on.values_mut().flatten()) {
            match action {
                Action::Open(name) | Action::Push(name) => self.name(Kind::Screen, [name]),
                Action::Set { value, .. } => self.value("", value),
                _ => {}
            }
        }
        let animations = element.animations.if_set().into_iter().flat_map(|all| all.values_mut());
        for track in animations.flat_map(|animation| &mut animation.tracks) {
            track
                .keys
                .iter_mut()
                .flat_map(|key| &mut key.value)
                .for_each(|value| self.value(&track.property, value));
        }
    }

    fn style(&mut self, style: &mut Style) {
        self.name(Kind::Style, &mut style.extends);
        for part in style.sections.values_mut().flatten() {
            self.bindings(part.bind_mut());
            if let Part::Image(image) = part {
                self.name(Kind::Image, [&mut image.file]);
            } else if let Part::Text(text) = part {
                self.name(Kind::TextStyle, &mut text.text_style);
                self.name(Kind::FontGroup, &mut text.font.group);
            }
        }
        for state in style.states.values_mut() {
            self.bindings(&mut state.bind);
            state
                .layers
                .iter_mut()
                .flatten()
                .chain(&mut state.add)
                .for_each(|layer| self.bindings(&mut layer.bind));
            self.changes(state.set.values_mut().chain([&mut state.element]));
        }
    }

    fn manifest(&mut self, manifest: &mut quoin_formats::Manifest) {
        self.changes(manifest.themes.values_mut().chain([&mut manifest.tokens]));
        for style in manifest.text_styles.values_mut() {
            self.bindings(&mut style.bind);
            self.name(Kind::FontGroup, &mut style.font.group);
        }
        self.name(Kind::TextStyle, manifest.fonts.values_mut().flat_map(|group| &mut group.bake.text_style));
        let glyphs = manifest.fonts.values_mut().flat_map(|group| group.glyphs.values_mut());
        self.name(Kind::Image, glyphs.flat_map(|glyph| &mut glyph.image).chain(&mut manifest.keep_images));
    }

    fn data(&mut self, data: &mut Value) {
        if matches!(self.0, Kind::Key | Kind::Image) {
            self.value("", data);
        }
    }
}

/// The property that a component, or one that it inherits from, exposes under a name.
fn stands_for<'a>(components: &'a Trees, component: &str, name: &str) -> Option<&'a str> {
    let lineage = successors(components.get(component), |root| components.get(&root.instance.as_ref()?.of));
    // A file may close a circle.
    let target =
        lineage.take(components.len()).find_map(|root| root.exposes.properties.get(name)?.first())?;
    Some(target.property.as_str())
}

fn without_children(element: &Element) -> Element {
    let mut copy = element.clone();
    copy.children.clear();
    copy
}

/// Every use of every name of a kind.
pub fn census(project: &Project, kind: Kind) -> HashMap<String, Vec<Use>> {
    let mut uses = HashMap::<_, Vec<_>>::new();
    let mut count = |user: &dyn Fn() -> Use, visit: &mut dyn FnMut(&mut Visitor<'_>)| {
        visit(&mut Visitor(kind, &project.components, &mut |name| {
            let (users, user) = (uses.entry(name.clone()).or_default(), user());
            users.extend((users.last() != Some(&user)).then_some(user));
        }));
    };
    let components = project.components.iter().map(|(name, root)| (trees::of_component(name), root));
    for (tree, root) in project.screens.iter().map(|(name, root)| (name.clone(), root)).chain(components) {
        for element in root.descendants() {
            let user = || Use::Element {
                tree: tree.clone(),
                id: element.id.clone(),
                name: element.name().to_owned(),
            };
            let mut copy = without_children(element);
            // A widget with no style takes the one that is named after its kind.
            copy.style = copy.style.or(copy.kind.clone());
            count(&user, &mut |visitor| visitor.element(&mut copy));
        }
    }
    for (name, style) in project.styles.iter().map(|(name, style)| (name, &**style)).chain(kit::styles()) {
        count(&|| Use::Style(name.clone()), &mut |visitor| visitor.style(&mut style.clone()));
    }
    for (name, set) in &project.data {
        count(&|| Use::File(format!("data/{name}.json")), &mut |visitor| {
            visitor.data(&mut Value::clone(set))
        });
    }
    count(&|| Use::File("quoin.json".into()), &mut |visitor| {
        visitor.manifest(&mut (*project.manifest).clone())
    });
    if kind == Kind::Key {
        for (path, script) in project.assets.iter().filter(|(path, _)| Project::is_script(path)) {
            let script = String::from_utf8_lossy(script);
            for key in script.split(['"', '\'']).filter(|quoted| project.strings.contains(quoted)) {
                uses.entry(key.to_owned()).or_default().push(Use::File(path.clone()));
            }
        }
    }
    uses
}

/// Makes everything that names `old` name `new`. Files that do not are left as they are.
pub fn follow(project: &mut Project, kind: Kind, old: &str, new: &str) {
    fn update<T: Clone + PartialEq>(shared: &mut Arc<T>, change: impl FnOnce(&mut T)) {
        let mut copy = T::clone(shared);
        change(&mut copy);
        if copy != **shared {
            *shared = Arc::new(copy);
        }
    }
    let components = project.components.clone();
    let rename = |name: &mut String| {
        if name == old {
            new.clone_into(name);
        }
    };
    let is_user = |element: &Element| {
        let mut is_user = false;
        Visitor(kind, &components, &mut |name| is_user |= name == old)
            .element(&mut without_children(element));
        is_user
    };
    for root in project.screens.values_mut().chain(project.components.values_mut()) {
        change_where(root, &is_user, &mut |element| {
            Visitor(kind, &components, &mut { rename }).element(element)
        });
    }
    project
        .styles
        .values_mut()
        .for_each(|style| update(style, |style| Visitor(kind, &components, &mut { rename }).style(style)));
    project
        .data
        .values_mut()
        .for_each(|set| update(set, |set| Visitor(kind, &components, &mut { rename }).data(set)));
    update(&mut project.manifest, |manifest| Visitor(kind, &components, &mut { rename }).manifest(manifest));
}

/// Fails while something names it.
pub fn require_unused(project: &Project, kind: Kind, name: &str) -> super::Outcome {
    let user = match census(project, kind).remove(name).unwrap_or_default().first() {
        None => return Ok(()),
        Some(Use::Element { tree, name, .. }) => format!("{name:?} in {}", trees::title(tree)),
        Some(Use::Style(style)) => format!("The style {style:?}"),
        Some(Use::File(path)) => path.clone(),
    };
    Err(format!("{user} uses {name:?}. Find uses lists them all."))
}
