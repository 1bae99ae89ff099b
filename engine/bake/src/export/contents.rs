//! What of a project a game needs.

use std::{collections::BTreeSet, sync::Arc};

use quoin_formats::{Checks, DeclaredPaths, Element, Project, decode_text, kit, locale};
use quoin_ui::{Value, json};
use rustc_hash::FxHashSet;

use crate::lua_literals::literals;

/// The project without its drafts and what only they use, without scripts that nothing names, and with only the
/// text that its locales show. It still has its sets of data, which show what a game may come to draw.
pub(crate) fn needed(project: &Project) -> Project {
    let manifest = &project.manifest;
    let mut needed = project.clone();
    let mut drafted = Names { is_strict: true, ..Names::default() };
    for root in manifest.drafts.iter().filter_map(|name| needed.screens.remove(name)) {
        drafted.add_document(&json!(root));
    }
    drafted.follow(project);

    // What no draft leads to stays, since the game's own code may ask for it.
    let components = project.components.keys().filter(|name| !drafted.contains(name));
    let styles = project.styles.keys().filter(|name| !drafted.contains(name) || is_widget_style(name));
    let scripts = project.assets.keys().filter(|path| is_kept_script(project, path));
    let mut used = Names::default();
    used.whole.extend(components.chain(styles).chain(scripts).cloned());
    used.add_document(&json!(needed.screens.values().collect::<Vec<_>>()));
    used.add_values(&json!([project.data, manifest.tokens, manifest.themes]));
    used.follow(project);

    needed.components.retain(|name, _| used.may_name(name));
    needed.styles.retain(|name, _| used.may_name(name));
    Arc::make_mut(&mut needed.assets).retain(|path, _| !Project::is_script(path) || used.contains(path));
    let mut strings = project.strings.shown_in(&manifest.locales);
    drafted.whole.iter().filter(|key| !used.may_name(key)).for_each(|key| strings.remove(key));
    needed.strings = Arc::new(strings);
    needed
}

/// A style with a widget's name is that widget's, though nothing names it.
pub(crate) fn is_widget_style(name: &str) -> bool {
    kit::styles().contains_key(&format!("@{name}"))
}

pub(crate) fn is_kept_script(project: &Project, path: &str) -> bool {
    project.manifest.keep_scripts.iter().any(|kept| Project::lies_in(path, kept))
}

/// Takes out what was needed only while exporting.
pub(super) fn strip(project: &mut Project) {
    let declared = DeclaredPaths::of(project);
    project.data.retain(|name, _| name == Project::DEFAULT_DATA);
    let has_lost_paths = declared != DeclaredPaths::of(project);
    // Fields that Quoin does not know are somebody's notes.
    project.screens.values_mut().chain(project.components.values_mut()).for_each(drop_unknown_fields);
    project.styles.values_mut().for_each(|style| Arc::make_mut(style).unknown = Default::default());
    let manifest = Arc::make_mut(&mut project.manifest);
    manifest.unknown = Default::default();
    if has_lost_paths {
        manifest.declared_paths = declared;
    }
    manifest.drafts.clear();
    manifest.checks = Checks::default();
    for group in manifest.fonts.values_mut() {
        let tags: Vec<_> = group.locales.keys().map(String::as_str).collect();
        let nearest = manifest.locales.iter().filter_map(|listed| locale::nearest_fallback(listed, &tags));
        let used: Vec<_> = nearest.map(str::to_owned).collect();
        group.locales.retain(|tag, _| used.contains(tag));
    }
}

fn drop_unknown_fields(root: &mut Arc<Element>) {
    if root.descendants().any(|element| element.unknown != Default::default()) {
        let root = Arc::make_mut(root);
        root.unknown = Default::default();
        root.children.iter_mut().for_each(drop_unknown_fields);
    }
}

/// `path` is a field's name, or an override's path to it.
fn is_reference(path: &str) -> bool {
    matches!(path.rsplit('.').next(), Some("of" | "style" | "extends" | "key" | "script"))
}

/// Whatever stands in quotes in some documents and scripts. A script or the data may hold a name as well as an
/// element can.
#[derive(Default)]
struct Names {
    /// Whether a document's fields count only if they are references. What drafts name is left out of the bundle,
    /// and `"align": "start"` must not take the string `start` with it.
    is_strict: bool,
    whole: FxHashSet<String>,
    /// The starts of names that scripts put together.
    prefixes: BTreeSet<String>,
}

impl Names {
    /// Adds what the components, styles and scripts among the names hold, and so on.
    fn follow(&mut self, project: &Project) {
        let mut components: Vec<_> = project.components.iter().collect();
        let mut styles: Vec<_> = project.styles.iter().collect();
        let mut scripts: Vec<_> =
            project.assets.iter().filter(|(path, _)| Project::is_script(path)).collect();
        loop {
            let mut documents: Vec<_> = components
                .extract_if(.., |(name, _)| self.may_name(name))
                .map(|(_, root)| json!(root))
                .collect();
            documents.extend(
                styles.extract_if(.., |(name, _)| self.may_name(name)).map(|(_, style)| json!(style)),
            );
            let named: Vec<_> = scripts.extract_if(.., |(path, _)| self.contains(path)).collect();
            if documents.is_empty() && named.is_empty() {
                return;
            }
            documents.iter().for_each(|document| self.add_document(document));
            for (path, code) in named {
                for literal in literals(&decode_text(path, code).unwrap_or_default()) {
                    self.whole.insert(literal.text.to_owned());
                    self.prefixes.extend(literal.prefix().map(str::to_owned));
                }
            }
        }
    }

    /// What an element is called names nothing else, though it is often its key's or its component's name too.
    fn add_document(&mut self, value: &Value) {
        match value {
            Value::Array(items) => items.iter().for_each(|item| self.add_document(item)),
            Value::Object(fields) => {
                for (name, field) in fields {
                    match name.as_str() {
                        "id" | "name" | "element" if field.is_string() => {}
                        path if field.is_string() && is_reference(path) => self.add_values(field),
                        "data" | "properties" | "value" => self.add_values(field),
                        _ => self.add_document(field),
                    }
                }
            }
            _ if self.is_strict => {}
            _ => self.add_values(value),
        }
    }

    fn add_values(&mut self, value: &Value) {
        match value {
            Value::String(text) => _ = self.whole.insert(text.clone()),
            Value::Array(items) => items.iter().for_each(|item| self.add_values(item)),
            Value::Object(fields) => fields.values().for_each(|field| self.add_values(field)),
            _ => {}
        }
    }

    fn contains(&self, name: &str) -> bool {
        self.whole.contains(name)
    }

    fn may_name(&self, name: &str) -> bool {
        self.contains(name) || self.prefixes.iter().any(|prefix| name.starts_with(prefix))
    }
}
