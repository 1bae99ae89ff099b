//! One frame as the properties of an element, each by its path.

use std::collections::BTreeMap;

use quoin_formats::{Color, Edge};
use serde_json::{Map, Value, json};

use super::{
    animations, fonts,
    frames::{Frame, Frames},
    markup,
    output::{LENGTHS, Output},
    scripts::Handlers,
    visual::{self, Renderer},
    vocabulary,
};

/// The properties that become the element's own. Any other goes into its data.
const NATIVE: [&str; 8] =
    ["text", "color", "visible", "enabled", "clippedbyparent", "checked", "masked", "progress"];
/// What a text field leaves free around its text.
const FIELD_PADDING: u8 = 10;

pub type Fields = BTreeMap<String, Value>;

pub struct Describer<'a> {
    pub frames: &'a Frames,
    pub output: &'a mut Output,
    pub handlers: &'a Handlers,
    /// Each frame's element.
    pub ids: Vec<String>,
}

/// Whether the alpha of a frame's `Color` counts. A renderer puts the frame's opacity in its place.
pub fn heeds_alpha(frame: &Frame) -> bool {
    ["line", "progressbar"].contains(&frame.kind.as_str())
}

pub fn tint(frame: &Frame, output: &mut Output) -> Option<Color> {
    let Color([red, green, blue, alpha]) = output.color_property(frame, "color")?;
    Some(Color([red, green, blue, if heeds_alpha(frame) { alpha } else { u8::MAX }]))
}

/// What draws a frame: its renderer, or else its type.
fn renderer(frame: &Frame) -> Option<Renderer> {
    Some(match (frame.renderer.as_str(), frame.kind.as_str()) {
        ("checkboxrenderer", _) => Renderer::Checkbox,
        ("buttonrenderer", _) | ("", "button" | "thumb") => Renderer::Button,
        (_, "textfield") => Renderer::TextField,
        ("comboboxrenderer", _) | ("", "combobox") => Renderer::ComboBox,
        ("", "progressbar") => Renderer::ProgressBar,
        ("", "line") => Renderer::Line,
        ("", "frame") => return None,
        _ => Renderer::Plain,
    })
}

/// The triggers by which the layer hears of what Quoin's own input, a screen reader or the game does to a frame.
fn triggers(frame: &Frame) -> Vec<&'static str> {
    let mut triggers = match frame.kind.as_str() {
        "button" | "combobox" => vec!["click"],
        "textfield" => vec!["focus"],
        _ => Vec::new(),
    };
    if ["OnShow", "OnHide", "OnUpdate"].iter().any(|handler| frame.handlers.contains_key(*handler)) {
        triggers.extend(["show", "hide"]);
    }
    triggers
}

impl Describer<'_> {
    fn switch(&mut self, frame: &Frame, property: &str) -> Option<bool> {
        let (node, attribute) = frame.properties.get(property)?;
        self.output.switch(node, attribute).map(|is_on| is_on != (*attribute == "hidden"))
    }

    pub fn fields(&mut self, index: usize) -> Fields {
        let (frame, mut fields) = (&self.frames.all[index], Fields::new());
        self.layout(index, &mut fields);
        self.look(index, &mut fields);
        let is_clipped =
            self.switch(frame, "clippedbyparent").unwrap_or(frame.kind == "scrollingmessageframe");
        let switches = [
            ("clip_to_parent", is_clipped),
            ("disabled", self.switch(frame, "enabled") == Some(false)),
            // A click on the world is the game's.
            ("click_through", frame.kind == "world"),
        ];
        fields.extend(
            switches.into_iter().filter(|(_, is_on)| *is_on).map(|(name, _)| (name.into(), true.into())),
        );
        if self.switch(frame, "visible") == Some(false) {
            fields.insert("visibility".into(), "hidden".into());
        }
        for (name, animation) in &frame.animations {
            fields.insert(
                format!("animations.{name}"),
                animations::animation(animation, index, self.frames, &self.ids, self.output),
            );
        }
        let handlers = frame
            .handlers
            .iter()
            .filter_map(|(name, node)| Some((name.clone(), self.handlers.key(node)?.into())));
        let handlers: Map<_, _> = handlers.collect();
        for trigger in triggers(frame) {
            fields.insert(format!("on.{trigger}"), json!([{ "call": "frame_event" }]));
        }
        // The layer reads these, and a bad one is told now.
        for property in ["clickable", "focusable", "dragenabled", "dropenabled", "checkable", "acceptstab"] {
            self.switch(frame, property);
        }
        if let Some((node, value)) = frame.properties.get("orientation") {
            self.output.choice(node, value, &[("VERTICAL", ()), ("HORIZONTAL", ())]);
        }
        let custom = frame.properties.iter().filter(|(name, _)| !NATIVE.contains(&name.as_str()));
        let custom = custom
            .map(|(name, (node, value))| (name.clone(), node.get(value).unwrap_or_default().into()))
            .collect();
        for (name, table) in [("data.handlers", handlers), ("data.properties", custom)] {
            fields.extend((!table.is_empty()).then(|| (name.into(), table.into())));
        }
        fields.extend((frame.kind != "frame").then(|| ("data.type".into(), frame.kind.as_str().into())));
        fields.extend((frame.level != 0).then(|| ("data.level".into(), frame.level.into())));
        fields.extend(frame.number.map(|number| ("data.id".into(), (number as i64).into())));
        fields
    }

    fn layout(&self, index: usize, fields: &mut Fields) {
        let frame = &self.frames.all[index];
        for (axis, [position, size]) in
            [["layout.x", "layout.width"], ["layout.y", "layout.height"]].into_iter().enumerate()
        {
            fields.insert(size.into(), frame.size[axis].into());
            let is_free = frame.anchors[axis * 3..][..3].iter().all(Option::is_none);
            if frame.parent.is_some() && is_free && frame.position[axis] != 0.0 {
                fields.insert(position.into(), frame.position[axis].into());
            }
        }
        for (point, anchor) in frame.anchors.iter().enumerate().filter(|_| frame.parent.is_some()) {
            let Some(anchor) = anchor else { continue };
            // A component can name nothing outside itself.
            let to = anchor
                .to
                .filter(|to| self.frames.top_of(*to) == self.frames.top_of(index))
                .map(|to| &self.ids[to]);
            let edge = (anchor.edge != point).then_some(Edge::ALL[anchor.edge]);
            fields.entry("layout.anchors".into()).or_default()[Edge::ALL[point].name()] =
                json!({ "to": to, "edge": edge, "offset": anchor.offset });
        }
    }

    /// Its element's kind.
    fn kind(&mut self, frame: &Frame) -> Option<&'static str> {
        match frame.kind.as_str() {
            "button"
                if frame.renderer == "checkboxrenderer" || self.switch(frame, "checkable") == Some(true) =>
            {
                Some("checkbox")
            }
            "button" | "thumb" | "combobox" => Some("button"),
            "textfield" => Some("text_field"),
            "progressbar" => Some("progress"),
            _ => None,
        }
    }

    fn look(&mut self, index: usize, fields: &mut Fields) {
        let frame = &self.frames.all[index];
        let mut set = |path: &str, value: Value| _ = fields.insert(path.to_owned(), value);
        let kind = self.kind(frame);
        kind.into_iter().for_each(|kind| set("kind", kind.into()));
        tint(frame, self.output).into_iter().for_each(|tint| set("tint", json!(tint)));
        if !vocabulary::is_library_type(&frame.kind) {
            set("texture", frame.name.clone().into());
        }
        // A widget with no style would get the kit's.
        let is_drawn =
            |renderer: &Renderer| kind.is_some() || *renderer == Renderer::Line || !frame.visual.is_empty();
        let styled =
            renderer(frame).filter(is_drawn).map(|renderer| visual::style(frame, renderer, self.output));
        let styled = styled.unwrap_or_default();
        (!styled.style.is_empty()).then(|| set("style", styled.style.into()));
        styled.data.into_iter().for_each(|(table, values)| set(&format!("data.{table}"), values));

        let text = frame.properties.get("text").and_then(|(node, value)| node.get(value)).unwrap_or_default();
        if styled.has_text || frame.kind == "scrollingmessageframe" {
            self.output.fonts.characters.extend(text.chars());
            self.text_style(index, styled.has_font)
                .into_iter()
                .for_each(|name| set("text_style", name.into()));
        }
        match kind {
            Some("checkbox") => {
                let is_on =
                    ["checkable", "checked"].map(|property| self.switch(frame, property)) == [Some(true); 2];
                set("value", is_on.into());
            }
            Some("progress") => {
                let progress = frame.properties.get("progress");
                let share = progress.and_then(|(node, value)| self.output.number(node, value, LENGTHS));
                set("value", share.unwrap_or(0.0).clamp(0.0, 1.0).into());
            }
            Some("text_field") => {
                set(
                    "value",
                    markup::plain(self.output.wordings.get(text).map_or(text, String::as_str)).into(),
                );
                set("layout.padding", FIELD_PADDING.into());
                (self.switch(frame, "masked") == Some(true)).then(|| set("widget.password", true.into()));
                return;
            }
            _ if frame.kind == "combobox" => set("access.role", "dropdown".into()),
            _ => {}
        }
        if styled.has_text {
            let is_key = self.output.project.strings.contains(text);
            set("text", if is_key { json!({ "key": text }) } else { markup::rich(text).into() });
            set("rich", true.into());
        } else if !text.is_empty() {
            set("data.text", text.into());
        }
    }

    /// That of the nearest `Font` property.
    fn text_style(&mut self, index: usize, has_font: bool) -> Option<String> {
        let named = |index: usize| {
            let (node, value) = self.frames.all[index].properties.get("font")?;
            Some((node, node.name(value)?))
        };
        let font = self.frames.lineage(index).filter_map(named).find_map(|(node, name)| {
            let font = self.frames.fonts.get(&name.to_lowercase());
            font.is_none()
                .then(|| self.output.project.warn(node.problem(format!("there is no Font named {name:?}"))));
            font
        });
        if font.is_none() && has_font {
            return None;
        }
        Some(fonts::text_style(self.output, font.or(self.frames.first_font.as_ref()).map(|node| &**node)))
    }
}
