//! What of a project a game needs, and the mistakes that keep that from shipping.

use std::{collections::BTreeSet, sync::Arc};

use quoin_formats::{Checks, DeclaredPaths, FileError, Project, kit, locale, no_such};
use quoin_ui::{Ui, Value, json};
use rustc_hash::FxHashSet;

/// The project without its drafts and what only they use, without scripts that nothing names, and with only the
/// text that its locales show. It still has its sets of data, which show what a game may come to draw.
pub(crate) fn needed(project: &Project) -> Project {
    let mut needed = project.clone();
    let mut strings = project.strings.shown_in(&project.manifest.locales);
    let mut drafted = Uses::default();
    for name in &project.manifest.drafts {
        needed.screens.remove(name).inspect(|root| drafted.add(&json!(root)));
    }
    loop {
        let names = Names::in_use(&needed);
        Arc::make_mut(&mut needed.assets).retain(|path, _| !Project::is_script(path) || names.contains(path));
        let is_unused = |name: &&String| !names.contains(name);
        let components =
            drafted.components.iter().filter(is_unused).filter_map(|name| needed.components.remove(name));
        let mut removed: Vec<_> = components.map(|root| json!(root)).collect();
        // A style with a widget's name is that widget's.
        let styles = drafted
            .styles
            .iter()
            .filter(is_unused)
            .filter(|name| !kit::styles().contains_key(&format!("@{name}")));
        removed.extend(styles.filter_map(|name| needed.styles.remove(name)).map(|style| json!(style)));
        if removed.is_empty() {
            drafted.keys.iter().filter(is_unused).for_each(|key| strings.remove(key));
            break;
        }
        removed.iter().for_each(|document| drafted.add(document));
    }
    needed.strings = Arc::new(strings);
    needed
}

/// Takes out what was needed only while exporting.
pub(super) fn strip(project: &mut Project) {
    let declared = DeclaredPaths::of(project);
    project.data.retain(|name, _| name == Project::DEFAULT_DATA);
    let has_lost_paths = declared != DeclaredPaths::of(project);
    let manifest = Arc::make_mut(&mut project.manifest);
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

/// What documents refer to in their own fields.
#[derive(Default)]
struct Uses {
    components: BTreeSet<String>,
    styles: BTreeSet<String>,
    keys: BTreeSet<String>,
    screens: BTreeSet<String>,
}

impl Uses {
    fn add(&mut self, value: &Value) {
        value.as_array().into_iter().flatten().for_each(|item| self.add(item));
        for (field, value) in value.as_object().into_iter().flatten() {
            let name = value.as_str().map(str::to_owned);
            match field.as_str() {
                "of" => self.components.extend(name),
                "style" | "extends" => self.styles.extend(name),
                "key" => self.keys.extend(name),
                "open" | "push" => self.screens.extend(name),
                _ => {}
            }
            self.add(value);
        }
    }
}

/// Whatever stands in quotes in the documents, and in the scripts that they lead to. A script or the data may
/// hold a name as well as an element can.
struct Names(FxHashSet<String>);

impl Names {
    fn in_use(project: &Project) -> Self {
        let mut names = Self(FxHashSet::default());
        let manifest = &project.manifest;
        names.add_values(&json!([project.screens, project.components, project.styles, project.data]));
        names.add_values(&json!([manifest.tokens, manifest.themes]));
        let mut unread: Vec<_> = project.assets.iter().filter(|(path, _)| Project::is_script(path)).collect();
        let is_kept = |path: &str| manifest.keep_scripts.iter().any(|kept| Project::lies_in(path, kept));
        while let Some(next) = unread.iter().position(|(path, _)| names.contains(path) || is_kept(path)) {
            let (path, code) = unread.swap_remove(next);
            names.0.insert(path.clone());
            let code = quoin_formats::decode_text(path, code).unwrap_or_default();
            for line in code.lines().filter(|line| !line.trim_start().starts_with("--")) {
                let pieces = line.split('"').chain(line.split('\'')).chain(line.split(['[', ']']));
                names.0.extend(pieces.map(str::to_owned));
            }
        }
        names
    }

    fn add_values(&mut self, value: &Value) {
        match value {
            Value::String(text) => _ = self.0.insert(text.clone()),
            Value::Array(items) => items.iter().for_each(|item| self.add_values(item)),
            Value::Object(fields) => fields.values().for_each(|field| self.add_values(field)),
            _ => {}
        }
    }

    fn contains(&self, name: &str) -> bool {
        self.0.contains(name)
    }
}

/// What the settings ask for and a bundle cannot hold. `needed` is what [`needed`] gives for `project`.
pub(crate) fn mistakes(project: &Project, needed: &Project) -> Vec<FileError> {
    let manifest = &project.manifest;
    let in_manifest = |place: &str, cause: String| FileError::new("quoin.json", cause).at(place);
    let files_in = |kept| project.assets.keys().filter(move |path| Project::lies_in(path, kept));
    let mut errors = Vec::new();
    for kept in &manifest.keep_images {
        let pictures: Vec<_> = files_in(kept).filter(|path| Project::is_picture(path)).collect();
        if pictures.is_empty() {
            let cause = format!("there is no PNG, JPEG or SVG image at {kept:?}, in that letter case");
            errors.push(in_manifest("keep_images", cause));
        }
        let unread = pictures.into_iter().filter(|path| !Project::is_image(path));
        errors.extend(
            unread.map(|path| FileError::new(path, "is kept by keep_images; save it as PNG, JPEG or SVG")),
        );
    }
    for kept in
        manifest.keep_scripts.iter().filter(|kept| !files_in(kept).any(|path| Project::is_script(path)))
    {
        errors.push(in_manifest(
            "keep_scripts",
            format!("there is no script at {kept:?}, in that letter case"),
        ));
    }
    // A draft that was renamed by hand would otherwise ship.
    for draft in manifest.drafts.iter().filter(|draft| !project.screens.contains_key(*draft)) {
        errors.push(in_manifest(
            "drafts",
            no_such("screen", draft, project.screens.keys().map(String::as_str)),
        ));
    }
    for (folder, trees) in [("screens", &needed.screens), ("components", &needed.components)] {
        for (name, root) in trees.iter().filter(|_| !manifest.drafts.is_empty()) {
            let mut uses = Uses::default();
            uses.add(&json!(root));
            errors.extend(manifest.drafts.iter().filter(|draft| uses.screens.contains(*draft)).map(
                |draft| {
                    let cause = format!(
                        "opens the draft {draft:?}, which does not ship; finish it, or remove the action"
                    );
                    FileError::new(format!("{folder}/{name}.json"), cause)
                },
            ));
        }
    }
    errors
}

/// The fonts whose makers forbid embedding, in groups that record no licence.
pub(crate) fn unlicensed_fonts(ui: &Ui) -> BTreeSet<FileError> {
    let mut errors = BTreeSet::new();
    for (name, group) in
        ui.font_groups().iter().filter(|(name, _)| !ui.project().manifest.fonts[*name].bundle.licensed)
    {
        let cause = format!(
            "its maker restricts embedding. If your licence lets you ship it, record that in the Fonts workspace, \
             or with \"bundle\": {{ \"licensed\": true }} in the font group {name:?}"
        );
        let restricted = group.styles().filter(|(_, face)| face.is_restricted);
        errors.extend(restricted.map(|(file, _)| FileError::new(file.name(), &cause)));
    }
    errors
}
