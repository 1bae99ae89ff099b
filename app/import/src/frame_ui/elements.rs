//! Writes a screen's templates as components, and its frames as a tree of elements and instances.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::{
    fields::{Describer, Fields},
    fonts,
    frames::{Frames, TOP},
    output::Output,
    scripts::{self, Handlers, Known, Template},
    toc::Screen,
};
use crate::names::Names;

/// Components inside components, well within what the engine expands.
const DEEPEST: usize = 32;

struct Component {
    name: String,
    /// The levels of components that it comes to.
    depth: usize,
}

struct Writer<'a> {
    describer: Describer<'a>,
    frames: &'a Frames,
    names: Names,
    /// Those that have been written, by their templates.
    components: HashMap<usize, Component>,
    /// The template of each frame that is written as an instance.
    instances: HashMap<usize, usize>,
    /// What the frames of templates were written with.
    written: HashMap<usize, Fields>,
}

pub fn write(screen: &Screen, frames: &Frames, output: &mut Output) {
    let handlers = Handlers::of(screen, output);
    let mut declared: Vec<_> = frames.fonts.iter().collect();
    declared.sort_by_key(|(name, font)| (&font.file, font.line, *name));
    let fonts = declared
        .into_iter()
        .map(|(name, font)| (name.as_str(), fonts::text_style(output, Some(font))))
        .collect();
    let first_font = frames.first_font.as_ref().map(|font| fonts::text_style(output, Some(font)));
    let ids = vec![String::new(); frames.all.len()];
    let mut writer = Writer {
        describer: Describer { frames, output, handlers: &handlers, ids },
        frames,
        names: Names::default(),
        components: HashMap::new(),
        instances: HashMap::new(),
        written: HashMap::new(),
    };
    let mut templates = Vec::new();
    for template in frames.templates() {
        let depth = writer.name(template) + 1;
        let (root, own_name) = (writer.element(template), &frames.all[template].name);
        let name = writer.describer.output.project.document("components", own_name, &root);
        let names = frames.below(template).into_iter().map(|inner| frames.all[inner].name.as_str()).collect();
        templates.push(Template { component: name.clone(), names });
        let mut anchors =
            frames.below(template).into_iter().skip(1).flat_map(|inner| frames.all[inner].anchors).flatten();
        if depth < DEEPEST && anchors.all(|anchor| anchor.to.is_none_or(|to| frames.top_of(to) == template)) {
            writer.components.insert(template, Component { name, depth });
        }
    }
    writer.name(TOP);
    let children: Vec<_> = frames.all[TOP].children.iter().map(|child| writer.element(*child)).collect();
    // Keys are the game's, and every frame is hit by its box.
    let mut root = json!({
        "id": writer.describer.ids[TOP], "mirror": "never", "focus": { "skip": true }, "pointer": { "hits_boxes": true },
        "children": children,
    });
    let name = output.project.unused_name("screens", screen.name());
    let known = Known {
        templates,
        fonts,
        first_font,
        frames: frames.all.iter().map(|frame| frame.name.as_str()).collect(),
    };
    root["script"] = scripts::write(screen, &name, &known, &handlers, output).into();
    output.project.put(format!("screens/{name}.json"), root.to_string());
}

impl Writer<'_> {
    /// Whether a frame's first children are still just what its template's are.
    fn mirrors(&self, copy: usize, origin: usize, may_have_more: bool) -> bool {
        let (own, theirs) = (&self.frames.all[copy].children, &self.frames.all[origin].children);
        (own.len() == theirs.len() || may_have_more && own.len() > theirs.len())
            && own.iter().zip(theirs).all(|(copy, origin)| {
                self.frames.all[*copy].origin == Some(*origin) && self.mirrors(*copy, *origin, false)
            })
    }

    /// The children that came with an instance's component, and its own.
    fn children(&self, index: usize) -> (&[usize], &[usize]) {
        let inherited =
            self.instances.get(&index).map_or(0, |template| self.frames.all[*template].children.len());
        self.frames.all[index].children.split_at(inherited)
    }

    /// Each frame that came with an instance's component, with the one that it is a copy of.
    fn copies(&self, index: usize) -> Vec<(usize, usize)> {
        let copies = self.children(index).0.iter().flat_map(|child| self.frames.below(*child));
        copies.filter_map(|copy| Some((copy, self.frames.all[copy].origin?))).collect()
    }

    /// Decides which frames of a tree are instances, and gives out ids. Returns its levels of components.
    fn name(&mut self, index: usize) -> usize {
        let frame = &self.frames.all[index];
        let id = self.names.unused(&frame.name.replace(['/', '@'], "_"));
        let template = frame.inherits.filter(|template| {
            let is_alike = || {
                frame.renderer == self.frames.all[*template].renderer && self.mirrors(index, *template, true)
            };
            self.components.contains_key(template) && is_alike()
        });
        self.instances.extend(template.map(|template| (index, template)));
        // What a component inherits keeps its ids.
        let prefix = if frame.parent.is_some() { format!("{id}/") } else { String::new() };
        for (copy, origin) in self.copies(index) {
            self.describer.ids[copy] = format!("{prefix}{}", self.describer.ids[origin]);
        }
        self.describer.ids[index] = id;
        let own = template.map_or(0, |template| self.components[&template].depth);
        self.children(index).1.to_vec().into_iter().map(|child| self.name(child)).fold(own, usize::max)
    }

    fn fields(&mut self, index: usize) -> Fields {
        let fields = self.describer.fields(index);
        if self.frames.top_of(index) != TOP {
            self.written.insert(index, fields.clone());
        }
        fields
    }

    fn element(&mut self, index: usize) -> Value {
        let (frame, mut fields) = (&self.frames.all[index], self.fields(index));
        let mut element = json!({ "id": self.describer.ids[index] });
        if element["id"] != frame.name.as_str() {
            element["name"] = frame.name.as_str().into();
        }
        if let Some(&template) = self.instances.get(&index) {
            element["instance"]["of"] = self.components[&template].name.as_str().into();
            let mut overrides = vec![(template, undone(&self.written[&template], &fields))];
            for (copy, origin) in self.copies(index) {
                let own = self.fields(copy);
                let mut changes = undone(&self.written[&origin], &own);
                changes.extend(changed(&self.written[&origin], own));
                // These differ only by the ids in them, which the engine renames.
                changes.retain(|path, _| !path.starts_with("layout.") && !path.starts_with("animations."));
                // The layer makes the name of a copy of this template from it.
                if self.frames.top_of(index) != TOP {
                    changes.insert("name".into(), self.frames.all[copy].name.as_str().into());
                }
                overrides.push((origin, changes));
            }
            for (origin, changes) in overrides.into_iter().filter(|(_, changes)| !changes.is_empty()) {
                element["instance"]["overrides"][&self.describer.ids[origin]] = json!(changes);
            }
            fields = changed(&self.written[&template], fields);
            let inherited = frame.animations.iter().filter(|(_, animation)| animation.is_inherited);
            inherited.for_each(|(name, _)| _ = fields.remove(&format!("animations.{name}")));
        }
        for (path, value) in fields {
            *path.split('.').fold(&mut element, |place, step| &mut place[step]) = value;
        }
        element["children"] =
            self.children(index).1.to_vec().into_iter().map(|child| self.element(child)).collect();
        element
    }
}

fn changed(base: &Fields, mut own: Fields) -> Fields {
    own.retain(|path, value| base.get(path) != Some(value));
    own
}

/// The default of each property that `base` has and `own` lacks. An instance's own fields cannot say that.
fn undone(base: &Fields, own: &Fields) -> Fields {
    let default = |path: &str, value: &Value| match value {
        _ if path == "visibility" => "visible".into(),
        Value::Bool(_) if path != "value" => false.into(),
        Value::Array(_) => json!([]),
        _ => Value::Null,
    };
    base.iter()
        .filter(|(path, _)| !own.contains_key(*path))
        .map(|(path, value)| (path.clone(), default(path, value)))
        .collect()
}
