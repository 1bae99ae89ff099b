//! A frame's sections and states, as a style.

use std::{collections::BTreeMap, rc::Rc};

use quoin_formats::{Color, internal::same_style_name};
use serde_json::{Map, Value, json};

use super::{frames::Frame, output::Output, parts::Parts, vocabulary, xml::Node};

const BUTTON: [&str; 4] = ["Normal", "Hovered", "Pushed", "Disabled"];
/// The sections that the importer adds. No section of the input keeps such a name.
const NO_TEXT: &str = "(no text)";
const TEXT: &str = "(text)";
const SELECTION: &str = "(selection)";
const CARET: &str = "(caret)";
const LINE: &str = "(line)";
/// What a layer's colours are multiplied by: the frame's `Color`, or a bar's `ProgressColor`.
const FRAME_COLOR: &str = "@tint";
const PROGRESS_COLOR: &str = "@data.colors.progresscolor";

/// Sections and states, by their names in lower case.
#[derive(Clone, Default)]
pub struct Visual {
    name: String,
    sections: BTreeMap<String, Rc<Node>>,
    states: BTreeMap<String, Rc<Node>>,
}

impl Visual {
    pub fn is_empty(&self) -> bool {
        self.states.is_empty()
    }

    /// A copy with what a `Visual` or a `Style` adds. A name that it has already keeps its meaning, as in the game.
    pub fn with(&self, name: &str, node: &Node, output: &mut Output) -> Self {
        let mut visual = Self { name: name.to_owned(), ..self.clone() };
        for child in &node.children {
            let is_state = child.tag == "StateImagery";
            if is_state {
                vocabulary::check_state(child, output);
            }
            let own = if is_state { &mut visual.states } else { &mut visual.sections };
            let name = child.name("name").unwrap_or_default();
            if !Rc::ptr_eq(own.entry(name.to_lowercase()).or_insert_with(|| child.clone()), child) {
                let cause =
                    format!("the frame already has a {} named {name:?}, so this one is ignored", child.tag);
                output.project.warn(child.problem(cause));
            }
        }
        visual
    }
}

/// Which states a frame draws.
#[derive(Clone, Copy, PartialEq)]
pub enum Renderer {
    Plain,
    Button,
    Checkbox,
    TextField,
    ComboBox,
    ProgressBar,
    Line,
}

impl Renderer {
    /// Each of the engine's states, with the game's states that may stand for it. The first that the frame has does.
    fn states(self) -> Vec<(String, Vec<String>)> {
        let state = |own: &str, theirs: &[&str]| {
            (own.to_owned(), theirs.iter().map(|name| (*name).to_owned()).collect())
        };
        match self {
            // A script can hold a button down while the pointer is on it.
            Self::Button => {
                let held = state("HoveredPushed", &["Pushed", "Normal"]);
                BUTTON.iter().map(|name| state(name, &[name, "Normal"])).chain([held]).collect()
            }
            // In place of a state that is missing, the game draws the box at rest with the other mark.
            Self::Checkbox => {
                let unchecked = BUTTON.map(|name| state(name, &[name, "NormalChecked", "Normal"]));
                let checked = BUTTON.map(|name| format!("{name}Checked"));
                let checked = checked.map(|name| state(&name.replace("Normal", ""), &[&name, "Normal"]));
                [unchecked, checked].concat()
            }
            Self::ComboBox => {
                let closed = ["Normal", "Hovered", "Disabled"].map(|name| state(name, &[name, "Normal"]));
                let open = ["Open", "HoveredOpen", "PushedOpen"].map(|name| state(name, &["Open", "Normal"]));
                [&closed[..], &[state("Pushed", &["Hovered", "Normal"])], &open].concat()
            }
            _ => ["Enabled", "Disabled"].map(|name| state(name, &[name, "Enabled"])).into(),
        }
    }
}

#[derive(Default)]
pub struct Styled {
    pub style: String,
    pub has_text: bool,
    /// Whether that text has a font without the frame's.
    pub has_font: bool,
    /// The element's data that the style's parts are bound to.
    pub data: Map<String, Value>,
}

struct Builder<'a> {
    parts: Parts<'a>,
    renderer: Renderer,
    sections: Map<String, Value>,
}

pub fn style(frame: &Frame, renderer: Renderer, output: &mut Output) -> Styled {
    let mut builder = Builder { parts: Parts::new(frame, output), renderer, sections: Map::new() };
    let mut states = builder.states();
    let has_text = states.iter().any(|(_, layers)| builder.has_text(layers));
    for (_, layers) in &mut states {
        // The engine draws an element's text in white where no part does.
        if has_text && !builder.has_text(layers) {
            layers.push(builder.added(NO_TEXT, json!({ "text": { "color": Color([0; 4]) } })));
        }
    }
    let Builder { parts: Parts { data, has_font, .. }, sections, .. } = builder;
    let states: Map<_, _> = states.into_iter().map(|(name, layers)| (name, layers.into())).collect();
    let name = if frame.visual.name.is_empty() { &frame.own_name } else { &frame.visual.name };
    let style = output.project.document("styles", name, &json!({ "sections": sections, "states": states }));
    Styled { style, has_text, has_font, data }
}

impl Builder<'_> {
    /// Each of the engine's states that would not draw the right layers from those under it.
    fn states(&mut self) -> Vec<(String, Vec<Value>)> {
        let frame = self.parts.frame;
        let is_tinted = self.renderer != Renderer::Checkbox && frame.kind != "scrollingmessageframe";
        let mut states: Vec<(String, Vec<Value>)> = Vec::new();
        for (state, sources) in self.renderer.states() {
            let source = sources.iter().find(|name| frame.visual.states.contains_key(&name.to_lowercase()));
            let mut layers =
                self.layers(source.map_or("", String::as_str), None, is_tinted.then_some(FRAME_COLOR));
            let is_disabled = state == "Disabled";
            match self.renderer {
                Renderer::ProgressBar => {
                    self.parts.follow_color("ProgressColor", Color::WHITE);
                    layers.extend(self.layers("Progress", Some("level"), Some(PROGRESS_COLOR)));
                    let overlay = if is_disabled { "OverlayDisabled" } else { "Overlay" };
                    layers.extend(self.layers(overlay, None, Some(FRAME_COLOR)));
                }
                Renderer::TextField => self.add_field(&mut layers, is_disabled),
                Renderer::Line => layers = vec![self.line()],
                _ => {}
            }
            // Where one state lies over another, it has to undo that one's look too.
            let covers_another =
                matches!(self.renderer, Renderer::Checkbox | Renderer::ComboBox) || state == "HoveredPushed";
            if covers_another || states.first().is_none_or(|(_, first)| *first != layers) {
                states.push((state, layers));
            }
        }
        states
    }

    fn has_text(&self, layers: &[Value]) -> bool {
        let sections =
            layers.iter().filter_map(|layer| self.sections[layer["sections"][0].as_str()?].as_array());
        sections.flatten().any(|part| part.get("text").is_some())
    }

    /// A layer of one part that the input does not have.
    fn added(&mut self, name: &str, part: Value) -> Value {
        json!({ "sections": [self.section(name, json!([part]))] })
    }

    fn added_in(&mut self, area: &str, name: &str, part: Value) -> Value {
        let mut layer = self.added(name, part);
        layer["area"] = area.into();
        layer
    }

    /// Its area is one unit square, so that the points are lengths.
    fn line(&mut self) -> Value {
        let part = self.parts.line();
        let mut layer = self.added_in("corner", LINE, part);
        layer["bind"]["tint"] = FRAME_COLOR.into();
        layer
    }

    /// Adds a field's text, its caret and its selection.
    fn add_field(&mut self, layers: &mut Vec<Value>, is_disabled: bool) {
        if !self.has_text(layers) {
            let color = match is_disabled {
                true => self.parts.follow_color("DisabledTextColor", Color([128, 128, 128, 255])),
                false => self.parts.follow_color("EnabledTextColor", Color::WHITE),
            };
            layers.push(self.added(TEXT, json!({ "text": { "align": "left", "bind": { "color": color } } })));
        }
        let caret = self.layers("Caret", Some("caret"), Some(FRAME_COLOR));
        if caret.is_empty() {
            let part = json!({ "fill": { "color": "#ffffff", "inset": [0, -1, 0, -1] } });
            layers.push(self.added_in("caret", CARET, part));
        }
        layers.extend(caret);
        layers.push(self.added_in("selection", SELECTION, json!({ "fill": { "color": "#6699ff66" } })));
    }

    /// A state's layers. It has none if the frame lacks that state.
    fn layers(&mut self, state: &str, area: Option<&str>, tint: Option<&str>) -> Vec<Value> {
        let visual = &self.parts.frame.visual;
        let Some(state) = visual.states.get(&state.to_lowercase()) else { return Vec::new() };
        let mut layers = Vec::new();
        for reference in state.at(&["Layer", "Section"]) {
            let name = reference.name("section").unwrap_or_default();
            let Some(section) = visual.sections.get(&name.to_lowercase()) else {
                self.parts
                    .output
                    .project
                    .warn(reference.problem(format!("there is no ImagerySection named {name:?}")));
                continue;
            };
            let wanted = section.name("name").unwrap_or("Section").replace(['(', '/'], "_");
            let parts: Vec<_> =
                section.children.iter().map(|component| self.parts.of(component, area)).collect();
            // An area belongs to a layer, so an image with a size of its own starts a new section.
            for run in parts.chunk_by(|a, b| a.1 == b.1) {
                let name = self.section(&wanted, run.iter().map(|(part, _)| part.clone()).collect());
                let mut layer = json!({ "sections": [name], "area": run[0].1 });
                if let Some(source) = tint {
                    layer["bind"]["tint"] = source.into();
                }
                layers.push(layer);
            }
        }
        layers
    }

    /// Adds a section unless the style has its like, and returns its name.
    fn section(&mut self, wanted: &str, parts: Value) -> String {
        let mut names =
            (1..).map(|count| if count == 1 { wanted.to_owned() } else { format!("{wanted}_{count}") });
        let is_free = |name: &String| {
            let mut same = self.sections.iter().filter(|(known, _)| same_style_name(known, name));
            same.all(|(known, theirs)| known == name && *theirs == parts)
        };
        let name = names.find(is_free).unwrap_or_default();
        self.sections.insert(name.clone(), parts);
        name
    }
}
