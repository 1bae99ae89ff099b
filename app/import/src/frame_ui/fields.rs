//! One frame as the properties of an element, each by its path.

use std::collections::BTreeMap;

use quoin_formats::{Color, Edge};
use serde_json::{Map, Value, json};

use super::{
    animations, assets,
    frames::{Frame, Frames},
    markup,
    output::Output,
    scripts::{self, Handlers},
    visual::{self, Renderer},
};

/// The types that the game does not draw itself.
const TYPES: [&str; 9] = [
    "frame",
    "button",
    "thumb",
    "scrollbar",
    "textfield",
    "progressbar",
    "scrollingmessageframe",
    "combobox",
    "line",
];
/// The properties that become the element's own. Any other goes into its data.
const NATIVE: [&str; 11] = [
    "text",
    "font",
    "color",
    "visible",
    "enabled",
    "clickable",
    "clippedbyparent",
    "checked",
    "masked",
    "progress",
    "orientation",
];

pub type Fields = BTreeMap<String, Value>;

pub struct Describer<'a> {
    pub frames: &'a Frames,
    pub output: &'a mut Output,
    pub handlers: &'a Handlers,
    /// Each frame's element.
    pub ids: Vec<String>,
}

pub fn tint(frame: &Frame, output: &mut Output) -> Option<Color> {
    frame.properties.get("color").and_then(|(node, value)| output.color(node, value))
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
        let is_clipped: Vec<_> = frame
            .children
            .iter()
            .map(|child| self.switch(&self.frames.all[*child], "clippedbyparent") == Some(true))
            .collect();
        if let Some(child) = is_clipped.iter().position(|is| *is).filter(|_| is_clipped.contains(&false)) {
            let (node, _) = &self.frames.all[frame.children[child]].properties["clippedbyparent"];
            self.output.project.warn(node.problem(
                "an element clips all its children or none, so this frame's siblings are clipped too",
            ));
        }
        let switches = [
            ("clip", is_clipped.contains(&true) || frame.kind == "scrollingmessageframe"),
            ("disabled", self.switch(frame, "enabled") == Some(false)),
            ("click_through", self.switch(frame, "clickable") == Some(false) || frame.kind == "thumb"),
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
        let mut handlers = Map::new();
        for (name, key) in
            frame.handlers.iter().filter_map(|(name, node)| Some((name, self.handlers.key(node)?)))
        {
            handlers.insert(name.clone(), key.into());
            let needed = [("OnDrag", "dragenabled"), ("OnDrop", "dropenabled")]
                .into_iter()
                .find(|(handler, _)| handler == name);
            if needed.is_none_or(|(_, property)| self.switch(frame, property) == Some(true)) {
                fields.extend(scripts::wiring(name));
            }
        }
        let custom = frame.properties.iter().filter(|(name, _)| !NATIVE.contains(&name.as_str()));
        let custom = custom
            .map(|(name, (node, value))| (name.clone(), node.get(value).unwrap_or_default().into()))
            .collect();
        for (name, table) in [("data.handlers", handlers), ("data.properties", custom)] {
            fields.extend((!table.is_empty()).then(|| (name.into(), table.into())));
        }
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

    /// Returns the states that it draws, and its element's kind.
    fn kind(&mut self, frame: &Frame) -> (Option<Renderer>, Option<&'static str>) {
        let named = frame.renderer.strip_suffix("renderer").filter(|name| *name != "default");
        let renderer = match named.filter(|_| frame.kind != "progressbar").unwrap_or(&frame.kind) {
            "button" | "thumb" => Renderer::Button,
            "checkbox" => Renderer::Checkbox,
            "textfield" => Renderer::TextField,
            "combobox" => Renderer::ComboBox,
            "progressbar" => Renderer::ProgressBar,
            "frame" if frame.renderer.is_empty() => return (None, None),
            _ => Renderer::Plain,
        };
        let is_default = frame.renderer == "defaultrenderer" && renderer == Renderer::Button;
        let kind = match (frame.kind.as_str(), renderer) {
            ("thumb", _) => None,
            ("scrollbar", _) => Some("slider"),
            (_, Renderer::Checkbox) => Some("checkbox"),
            (_, Renderer::Button) if self.switch(frame, "checkable") == Some(true) => Some("checkbox"),
            (_, Renderer::Button) => Some("button"),
            (_, Renderer::TextField) => Some("text_field"),
            (_, Renderer::ComboBox) => Some("dropdown"),
            (_, Renderer::ProgressBar) => Some("progress"),
            (_, Renderer::Plain) => None,
        };
        (Some(if is_default { Renderer::Plain } else { renderer }), kind)
    }

    fn look(&mut self, index: usize, fields: &mut Fields) {
        let frame = &self.frames.all[index];
        let mut set = |path: &str, value: Value| _ = fields.insert(path.to_owned(), value);
        let (tint, (renderer, kind)) = (tint(frame, self.output), self.kind(frame));
        let text = frame.properties.get("text").and_then(|(node, value)| node.get(value)).unwrap_or_default();
        tint.into_iter().for_each(|tint| set("tint", json!(tint)));
        if !TYPES.contains(&frame.kind.as_str()) && kind.is_none() {
            set("texture", frame.name.clone().into());
        }
        let shows_text =
            matches!(kind, Some("text_field" | "dropdown")) || frame.kind == "scrollingmessageframe";
        let is_bare = kind.is_none() && !shows_text && frame.visual.is_empty();
        let styled = match renderer.filter(|_| !is_bare) {
            Some(renderer) => {
                visual::style(frame, renderer, tint.unwrap_or(Color::WHITE), shows_text, self.output)
            }
            None => visual::Styled::default(),
        };
        if frame.kind == "line" && is_bare {
            set("fill", json!(tint.unwrap_or(Color::WHITE)));
        }
        (!styled.style.is_empty()).then(|| set("style", styled.style.into()));
        styled.data.into_iter().for_each(|(table, values)| set(&format!("data.{table}"), values));

        let wording = self.output.wordings.get(text).map_or(text, String::as_str).to_owned();
        let is_key = self.output.project.strings.contains(text);
        let shown = if is_key { json!({ "key": text }) } else { markup::rich(text).into() };
        if styled.has_text {
            self.output.assets.characters.extend(text.chars());
            self.text_style(index, styled.has_font)
                .into_iter()
                .for_each(|name| set("text_style", name.into()));
        }
        kind.into_iter().for_each(|kind| set("kind", kind.into()));
        let property = |name: &str| frame.properties.get(name);
        match kind {
            Some("checkbox") => set("value", self.switch(frame, "checked").unwrap_or(false).into()),
            Some("progress") => {
                let share =
                    property("progress").and_then(|(node, value)| self.output.number(node, value, 0.0..=1.0));
                set("value", share.unwrap_or(0.0).into());
            }
            Some("slider") => {
                let ways = [("VERTICAL", true), ("HORIZONTAL", false)];
                let is_vertical = property("orientation")
                    .and_then(|(node, value)| self.output.choice(node, value, &ways))
                    != Some(false);
                // A scroll bar starts at its top, and a slider at its bottom.
                is_vertical.then(|| set("widget.vertical", true.into()));
                set("value", u8::from(is_vertical).into());
            }
            Some("text_field") => {
                set("value", markup::plain(&wording).into());
                (self.switch(frame, "masked") == Some(true)).then(|| set("widget.password", true.into()));
                let color =
                    property("enabledtextcolor").and_then(|(node, value)| self.output.color(node, value));
                color.into_iter().for_each(|color| set("color", json!(color)));
                return;
            }
            Some("dropdown") => {
                // An option is never rich, so a translation with markup cannot serve.
                let words = if is_key && markup::rich(&wording) == wording {
                    shown
                } else {
                    markup::plain(&wording).into()
                };
                set("widget.options", json!([{ "value": text, "text": words }]));
                return set("value", text.into());
            }
            _ => {}
        }
        match styled.has_text {
            true => [("text", shown), ("rich", true.into())]
                .into_iter()
                .for_each(|(path, value)| set(path, value)),
            false if text.is_empty() => {}
            false => set("data.text", text.into()),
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
        (font.is_some() || !has_font).then(|| assets::text_style(self.output, font.map(|node| &**node)))
    }
}
