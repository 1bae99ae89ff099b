//! An image, border or text component, as a part of a style.

use quoin_formats::Color;
use serde_json::{Map, Value, json};

use super::{
    fonts,
    frames::{Frame, property_key},
    output::{LENGTHS, Output, SIZES},
    textures,
    xml::Node,
};

const HORIZONTAL: [(&str, &str); 3] = [("LEFT", "left"), ("CENTER", "center"), ("RIGHT", "right")];
const VERTICAL: [(&str, &str); 3] = [("TOP", "top"), ("CENTER", "center"), ("BOTTOM", "bottom")];
const TILINGS: [(&str, &str); 4] =
    [("NONE", "stretch"), ("HORZ", "tile_x"), ("VERT", "tile_y"), ("BOTH", "tile")];
/// The engine's caret is a line with no width, so its parts reach out from that.
const CARET_INSET: [f64; 4] = [0.0, -2.0, 0.0, -2.0];

pub struct Parts<'a> {
    pub frame: &'a Frame,
    pub output: &'a mut Output,
    /// The element's data that the parts are bound to: `colors`, `images` and `alignments`, each by a property's name.
    pub data: Map<String, Value>,
    /// Whether a text has a font without the frame's.
    pub has_font: bool,
}

impl<'a> Parts<'a> {
    pub fn new(frame: &'a Frame, output: &'a mut Output) -> Self {
        Self { frame, output, data: Map::new(), has_font: false }
    }

    /// Returns the part, and the area that it is drawn in.
    pub fn of<'b>(&mut self, node: &Node, area: Option<&'b str>) -> (Value, Option<&'b str>) {
        let inset = node
            .at(&["Area", "Inset"])
            .pop()
            .map_or([0.0; 4], |inset| self.sides(inset, "all", ["top", "right", "bottom", "left"]));
        if node.tag == "TextComponent" {
            return (json!({ "text": self.text(node, inset) }), area);
        }
        let mut part = json!({ "inset": if area == Some("caret") { CARET_INSET } else { inset } });
        self.color(&mut part, "tint", node);
        let mut file =
            textures::copy(self.output, node.get("texture").unwrap_or_default(), |cause| node.problem(cause));
        part["file"] = file.as_str().into();
        if let Some(property) = node.all("PropertyValue").filter_map(|value| value.name("property")).last() {
            file = self.texture(property).unwrap_or(file);
            part["bind"]["file"] = self.follow("images", property, file.as_str().into()).into();
        }
        if let Some(fit) = self.output.choice(node, "tiling", &TILINGS) {
            part["fit"] = fit.into();
        }
        if node.tag == "BorderComponent" {
            let sides = self.sides(node, "borderSize", ["topSize", "rightSize", "bottomSize", "leftSize"]);
            part["slice"] = json!(sides.map(|side| side.max(0.0)));
        }
        let size = node.at(&["Area", "Size", "AbsDimension"]).pop();
        let size =
            size.map(|size| ["x", "y"].map(|axis| self.output.number(size, axis, SIZES).unwrap_or(0.0)));
        let Some(size) = size.filter(|size| *size != [0.0; 2] && area != Some("caret")) else {
            return (json!({ "image": part }), area);
        };
        // Where one side is 0, the image has its texture's.
        let own = textures::size(self.output, &file);
        let [width, height] = [0, 1].map(|axis| if size[axis] > 0.0 { size[axis] } else { own[axis].into() });
        let [top, _, _, left] = inset;
        part["inset"] = json!([top, -left - width, -top - height, left]);
        (json!({ "image": part }), Some("corner"))
    }

    /// The stroke of a `Line`, in an area that is one unit square.
    pub fn line(&mut self) -> Value {
        let blank = textures::blank(self.output);
        let file = self.texture("Texture").unwrap_or_else(|| blank.clone());
        let mut number = |property: &str| {
            let (node, value) = self.frame.properties.get(property)?;
            self.output.number(node, value, LENGTHS)
        };
        let points = [["startx", "starty"], ["endx", "endy"]]
            .map(|point| point.map(|axis| number(axis).unwrap_or(0.0)));
        let width = number("thickness").unwrap_or(4.0).max(1.0);
        self.data.insert("line".into(), json!({ "points": points, "width": width }));
        json!({ "line": {
            "points": [[0, 0], [0, 0]], "width": 1, "color": Color::WHITE, "file": blank, "inset": [0, -1, -1, 0],
            "bind": {
                "points": "@data.line.points", "width": "@data.line.width", "file": self.follow("images", "Texture", file.into()),
            },
        } })
    }

    fn text(&mut self, node: &Node, inset: [f64; 4]) -> Value {
        let mut part = json!({ "inset": inset });
        self.color(&mut part, "color", node);
        self.alignment(&mut part, "align", node, "horzAlign", &HORIZONTAL);
        self.alignment(&mut part, "vertical_align", node, "vertAlign", &VERTICAL);
        if node.name("font").is_some() {
            part["text_style"] = fonts::text_style(self.output, Some(node)).into();
            self.has_font = true;
        }
        part
    }

    /// The attribute for all four sides wins over those for each.
    fn sides(&mut self, node: &Node, all: &str, each: [&str; 4]) -> [f64; 4] {
        let all = self.output.number(node, all, LENGTHS);
        each.map(|side| all.or_else(|| self.output.number(node, side, LENGTHS)).unwrap_or(0.0))
    }

    /// The texture that a property names, if the frame has that property.
    fn texture(&mut self, property: &str) -> Option<String> {
        let (node, value) = self.frame.properties.get(&property_key(property))?;
        Some(textures::copy(self.output, node.get(value).unwrap_or_default(), |cause| node.problem(cause)))
    }

    /// Keeps a property's value in one of the data's tables, and returns the source that binds to it.
    fn follow(&mut self, table: &str, property: &str, value: Value) -> String {
        let key = property_key(property);
        self.data.entry(table).or_insert(Value::Null)[&key] = value;
        format!("@data.{table}.{key}")
    }

    /// The same for a colour.
    pub fn follow_color(&mut self, property: &str, default: Color) -> String {
        let color = self.output.color_property(self.frame, &property_key(property));
        self.follow("colors", property, json!(color.unwrap_or(default)))
    }

    fn color(&mut self, part: &mut Value, field: &str, node: &Node) {
        if let Some(property) = node.name(field).and_then(|text| text.strip_prefix('$')) {
            part["bind"][field] = self.follow_color(property, Color::WHITE).into();
        } else if let Some(color) = self.output.color(node, field) {
            part[field] = json!(color);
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
        let default = choices[0].1;
        part[field] = default.into();
        if let Some(property) = node.name(attribute).and_then(|text| text.strip_prefix('$')) {
            let setting = self.frame.properties.get(&property_key(property));
            let value = setting.and_then(|(node, value)| self.output.choice(node, value, choices));
            part["bind"][field] = self.follow("alignments", property, value.unwrap_or(default).into()).into();
        } else if let Some(value) = self.output.choice(node, attribute, choices) {
            part[field] = value.into();
        }
    }
}
