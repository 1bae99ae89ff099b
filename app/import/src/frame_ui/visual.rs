//! A frame's sections and states, as a style.

use std::{collections::BTreeMap, rc::Rc};

use quoin_formats::Color;
use serde_json::{Map, Value, json};

use super::{
    assets,
    frames::{Frame, property_key},
    output::{LENGTHS, Output, SIZES},
    xml::Node,
};

const BUTTON: [&str; 4] = ["Normal", "Hovered", "Pushed", "Disabled"];
const HORIZONTAL: [(&str, &str); 3] = [("LEFT", "left"), ("CENTER", "center"), ("RIGHT", "right")];
const VERTICAL: [(&str, &str); 3] = [("TOP", "top"), ("CENTER", "center"), ("BOTTOM", "bottom")];
/// The sections that the importer adds. No section of the input keeps such a name.
const TEXT: &str = "(text)";
const SELECTION: &str = "(selection)";
const CARET: &str = "(caret)";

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

    /// A copy with what a `Visual` or a `Style` adds.
    pub fn with(&self, name: &str, node: &Node) -> Self {
        let mut visual = Self { name: name.to_owned(), ..self.clone() };
        let named = |child: &Rc<Node>| (child.name("name").unwrap_or_default().to_lowercase(), child.clone());
        visual.sections.extend(node.all("ImagerySection").map(named));
        visual.states.extend(node.all("StateImagery").map(named));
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
    frame: &'a Frame,
    output: &'a mut Output,
    /// The frame's `Color`.
    tint: Color,
    sections: Map<String, Value>,
    styled: Styled,
}

/// `shows_text` is for frames whose text shows with no `TextComponent`.
pub fn style(
    frame: &Frame,
    renderer: Renderer,
    tint: Color,
    shows_text: bool,
    output: &mut Output,
) -> Styled {
    let mut builder = Builder { frame, output, tint, sections: Map::new(), styled: Styled::default() };
    let mut states = builder.states(renderer);
    let Builder { mut sections, styled, .. } = builder;
    let is_text = |sections: &Map<String, Value>, layer: &Value| {
        let parts = layer["sections"][0].as_str().and_then(|name| sections[name].as_array());
        parts.into_iter().flatten().any(|part| part.get("text").is_some())
    };
    let has_text =
        shows_text || states.iter().flat_map(|(_, layers)| layers).any(|layer| is_text(&sections, layer));
    for (_, layers) in &mut states {
        // The engine draws an element's text in white where no part does.
        if has_text && !layers.iter().any(|layer| is_text(&sections, layer)) {
            let part = match renderer {
                _ if !shows_text => json!({ "color": Color([0; 4]) }),
                Renderer::Plain => json!({ "align": "left", "vertical_align": "bottom" }),
                _ => json!({ "align": "left", "vertical_align": "center" }),
            };
            sections.insert(TEXT.into(), json!([{ "text": part }]));
            layers.push(json!({ "sections": [TEXT] }));
        }
        if renderer == Renderer::TextField {
            sections.insert(SELECTION.into(), json!([{ "fill": { "color": "#6699ff66" } }]));
            layers.push(json!({ "sections": [SELECTION], "area": "selection" }));
        }
    }
    let mut states: Map<_, _> = states.into_iter().map(|(name, layers)| (name, layers.into())).collect();
    if let Some(color) =
        frame.properties.get("disabledtextcolor").and_then(|(node, value)| output.color(node, value))
    {
        let layers = states.remove("Disabled");
        states.insert("Disabled".into(), json!({ "layers": layers, "element": { "color": color } }));
    }
    let name = if frame.visual.name.is_empty() { &frame.own_name } else { &frame.visual.name };
    let style = output.project.document("styles", name, &json!({ "sections": sections, "states": states }));
    Styled { style, has_text, ..styled }
}

impl Builder<'_> {
    /// Each of the engine's states that would not draw the right layers from those under it.
    fn states(&mut self, renderer: Renderer) -> Vec<(String, Vec<Value>)> {
        let own = |name: &str| (name.to_owned(), name.to_owned());
        let (first, wanted): (_, Vec<(String, String)>) = match renderer {
            Renderer::Button => ("Normal", BUTTON.map(own).into()),
            Renderer::Checkbox => {
                let checked = BUTTON
                    .map(|name| (format!("{name}Checked").replace("Normal", ""), format!("{name}Checked")));
                ("Normal", [BUTTON.map(own), checked].concat())
            }
            Renderer::ComboBox => {
                let open =
                    ["Open", "HoveredOpen", "PushedOpen"].map(|name| (name.to_owned(), "Open".to_owned()));
                ("Normal", [["Normal", "Hovered", "Disabled"].map(own), open].concat())
            }
            _ => ("Enabled", ["Enabled", "Disabled"].map(own).into()),
        };
        let mut states: Vec<(String, Vec<Value>)> = Vec::new();
        for (state, source) in wanted {
            let mut layers =
                self.layers(&source, None).or_else(|| self.layers(first, None)).unwrap_or_default();
            if renderer == Renderer::ProgressBar {
                layers.extend(self.layers("Progress", Some("level")).unwrap_or_default());
                let faded = (state == "Disabled").then(|| self.layers("OverlayDisabled", None)).flatten();
                layers.extend(faded.or_else(|| self.layers("Overlay", None)).unwrap_or_default());
            }
            if renderer == Renderer::TextField {
                layers.extend(self.caret());
            }
            if state.contains("Checked") || states.first().is_none_or(|(_, first)| *first != layers) {
                states.push((state, layers));
            }
        }
        states
    }

    /// The engine's caret is a line with no width, so its parts reach out from that.
    fn caret(&mut self) -> Vec<Value> {
        let Some(layers) = self.layers("Caret", Some("caret")).filter(|layers| !layers.is_empty()) else {
            self.sections
                .insert(CARET.into(), json!([{ "fill": { "color": "#ffffff", "inset": [0, -1, 0, -1] } }]));
            return vec![json!({ "sections": [CARET], "area": "caret" })];
        };
        for name in layers.iter().filter_map(|layer| layer["sections"][0].as_str()) {
            let images = self.sections[name]
                .as_array_mut()
                .into_iter()
                .flatten()
                .filter_map(|part| part.get_mut("image"));
            images.for_each(|image| image["inset"] = json!([0, -2, 0, -2]));
        }
        layers
    }

    /// A state's layers, if the frame has that state.
    fn layers(&mut self, state: &str, area: Option<&str>) -> Option<Vec<Value>> {
        let (visual, mut layers) = (&self.frame.visual, Vec::new());
        for reference in visual.states.get(&state.to_lowercase())?.at(&["Layer", "Section"]) {
            let name = reference.name("section").unwrap_or_default();
            let Some(section) = visual.sections.get(&name.to_lowercase()) else {
                self.output
                    .project
                    .warn(reference.problem(format!("there is no ImagerySection named {name:?}")));
                continue;
            };
            let parts: Vec<_> = section
                .children
                .iter()
                .map(|component| self.part(component, area == Some("level")))
                .collect();
            // An area belongs to a layer, so an image with a size of its own starts a new section.
            for run in parts.chunk_by(|a, b| a.1 == b.1) {
                let mut layer = json!({ "sections": [self.section(section, run.iter().map(|(part, _)| part.clone()).collect())] });
                area.or(run[0].1.then_some("corner"))
                    .into_iter()
                    .for_each(|area| layer["area"] = area.into());
                layers.push(layer);
            }
        }
        Some(layers)
    }

    fn section(&mut self, node: &Node, parts: Value) -> String {
        let wanted = node.name("name").unwrap_or("Section").replace(['(', '/'], "_");
        let mut names =
            (1..).map(|count| if count == 1 { wanted.clone() } else { format!("{wanted}_{count}") });
        let is_free = |name: &String| {
            let mut same = self
                .sections
                .iter()
                .filter(|(known, _)| quoin_formats::internal::same_style_name(known, name));
            same.all(|(known, theirs)| known == name && *theirs == parts)
        };
        let name = names.find(is_free).unwrap_or_default();
        self.sections.insert(name.clone(), parts);
        name
    }

    /// Returns the part, and whether it is measured from the frame's corner.
    fn part(&mut self, node: &Node, is_level: bool) -> (Value, bool) {
        let (mut part, mut inset) = (json!({}), [0.0; 4]);
        for node in node.at(&["Area", "Inset"]) {
            let all = self.output.number(node, "all", LENGTHS).unwrap_or(0.0);
            inset = ["top", "right", "bottom", "left"]
                .map(|side| self.output.number(node, side, LENGTHS).unwrap_or(all));
        }
        if node.tag == "TextComponent" {
            self.color(&mut part, "color", node, false);
            self.alignment(&mut part, "align", node, "horzAlign", &HORIZONTAL);
            self.alignment(&mut part, "vertical_align", node, "vertAlign", &VERTICAL);
            if node.name("font").is_some() {
                (part["text_style"], self.styled.has_font) =
                    (assets::text_style(self.output, Some(node)).into(), true);
            }
            part["inset"] = json!(inset);
            return (json!({ "text": part }), false);
        }
        self.color(&mut part, "tint", node, is_level);
        part["file"] = assets::texture(self.output, node.get("texture").unwrap_or_default(), |cause| {
            node.problem(cause)
        })
        .into();
        for name in node.all("PropertyValue").filter_map(|value| value.name("property")) {
            let setting = self.frame.properties.get(&property_key(name));
            let path = setting.and_then(|(node, value)| Some((node, node.name(value)?)));
            let file =
                path.map(|(node, path)| assets::texture(self.output, path, |cause| node.problem(cause)));
            self.bind(&mut part, "file", "images", name, json!(file));
        }
        let tilings = [("NONE", false), ("HORZ", true), ("VERT", true), ("BOTH", true)];
        if self.output.choice(node, "tiling", &tilings) == Some(true) {
            part["fit"] = "tile".into();
        }
        if node.tag == "BorderComponent" {
            let all = self.output.number(node, "borderSize", SIZES).unwrap_or(0.0);
            let sides = ["topSize", "rightSize", "bottomSize", "leftSize"];
            part["slice"] = json!(sides.map(|side| self.output.number(node, side, SIZES).unwrap_or(all)));
        }
        let size = node.at(&["Area", "Size", "AbsDimension"]).pop();
        let size =
            size.map(|size| ["x", "y"].map(|axis| self.output.number(size, axis, SIZES).unwrap_or(0.0)));
        let (size, [top, _, _, left]) = (size.filter(|size| !is_level && !size.contains(&0.0)), inset);
        part["inset"] =
            json!(size.map_or(inset, |[width, height]| [top, -left - width, -top - height, left]));
        (json!({ "image": part }), size.is_some())
    }

    /// Has a part's field follow a property, which the element keeps in one of its data's tables.
    fn bind(&mut self, part: &mut Value, field: &str, table: &str, property: &str, value: Value) {
        let key = property_key(property);
        part["bind"][field] = format!("@data.{table}.{key}").into();
        if !value.is_null() {
            self.styled.data.entry(table).or_insert(Value::Null)[key] = value;
        }
    }

    /// A colour of the part's own is multiplied by the frame's once. Any other follows a property.
    fn color(&mut self, part: &mut Value, field: &str, node: &Node, is_level: bool) {
        let named = node.name(field).and_then(|text| text.strip_prefix('$'));
        let own = named
            .is_none()
            .then(|| self.output.color(node, field))
            .flatten()
            .filter(|own| *own != Color::WHITE);
        let property = named.unwrap_or(if is_level { "ProgressColor" } else { "Color" });
        let value = self
            .frame
            .properties
            .get(&property_key(property))
            .and_then(|(node, value)| self.output.color(node, value));
        match own {
            Some(own) => part[field] = json!(own.tinted(value.unwrap_or(self.tint))),
            None if property.eq_ignore_ascii_case("Color") => part["bind"][field] = "@tint".into(),
            None => self.bind(part, field, "colors", property, json!(value)),
        }
    }

    fn alignment(
        &mut self,
        part: &mut Value,
        field: &str,
        node: &Node,
        attribute: &str,
        choices: &[(&str, &str)],
    ) {
        part[field] = choices[0].1.into();
        if let Some(property) = node.name(attribute).and_then(|text| text.strip_prefix('$')) {
            let setting = self.frame.properties.get(&property_key(property));
            let value = setting.and_then(|(node, value)| self.output.choice(node, value, choices));
            self.bind(part, field, "alignments", property, json!(value));
        } else if let Some(value) = self.output.choice(node, attribute, choices) {
            part[field] = value.into();
        }
    }
}
