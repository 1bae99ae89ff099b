//! Text in runs, as plain text or markup, and the room that it takes.

use std::{fmt::Write, rc::Rc};

use quoin_formats::internal::limits;
use quoin_text::internal::{Lines, Setting, Shaper, Shaping, Span};
use serde_json::{Value, json};

use super::{Fonts, Node, Typeface, offset, pixels};
use crate::{ProjectBuilder, names::snake_case};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Capitals {
    #[default]
    AsWritten,
    All,
    Small,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Script {
    #[default]
    Normal,
    Super,
    Sub,
}

/// Letters that look alike.
#[derive(Clone)]
pub struct Run {
    pub text: String,
    pub typeface: Rc<Typeface>,
    pub size: f32,
    /// A colour, or a token for one.
    pub color: Value,
    pub letter_spacing: f32,
    pub capitals: Capitals,
    pub script: Script,
    /// Whether weight or slant is added to the face's own.
    pub is_emboldened: bool,
    pub is_slanted: bool,
    pub is_underlined: bool,
    pub is_struck: bool,
    pub link: Option<String>,
}

impl Run {
    pub fn new(typeface: Rc<Typeface>, size: f32, color: Value) -> Self {
        Self {
            text: String::new(),
            typeface,
            size: if size.is_nan() { 1.0 } else { size.clamp(1.0, limits::FONT_SIZE) },
            color,
            letter_spacing: 0.0,
            capitals: Capitals::default(),
            script: Script::default(),
            is_emboldened: false,
            is_slanted: false,
            is_underlined: false,
            is_struck: false,
            link: None,
        }
    }

    fn style(&self) -> &str {
        &self.typeface.face.info().style
    }

    /// The tags that set it apart from `base`.
    fn tags(&self, base: &Self, project: &mut ProjectBuilder) -> Vec<String> {
        let mut tags = Vec::new();
        if self.typeface.group != base.typeface.group {
            // Markup reaches another group only through a text style.
            let name = snake_case(&format!("{} {}", self.typeface.group, self.style()));
            project.manifest["text_styles"][&name] =
                json!({ "font": { "group": self.typeface.group, "style": self.style() } });
            tags.push(format!("text={name}"));
        } else if self.style() != base.style() {
            tags.push(format!("style={}", self.style()));
        }
        if self.size != base.size {
            tags.push(format!("size={}", pixels(self.size)));
        }
        if self.color != base.color {
            tags.push(format!("color={}", self.color.as_str().unwrap_or_default()));
        }
        if self.letter_spacing != base.letter_spacing {
            tags.push(format!(
                "spacing={}",
                offset(self.letter_spacing.clamp(-limits::FONT_SIZE, limits::FONT_SIZE))
            ));
        }
        if let Some(link) = &self.link {
            tags.push(format!("link={}", link.replace('[', "%5B").replace(']', "%5D")));
        }
        let switches = [
            ("caps", self.capitals == Capitals::All),
            ("smallcaps", self.capitals == Capitals::Small),
            ("sup", self.script == Script::Super),
            ("sub", self.script == Script::Sub),
            ("b", self.is_emboldened),
            ("i", self.is_slanted),
            ("u", self.is_underlined && self.link.is_none()),
            ("u=none", !self.is_underlined && self.link.is_some()),
            ("s", self.is_struck),
        ];
        tags.extend(switches.into_iter().filter(|(_, is_on)| *is_on).map(|(tag, _)| tag.to_owned()));
        tags
    }
}

/// The runs of one text. There is at least one.
pub struct Paragraph(Vec<Run>);

impl Paragraph {
    pub fn new(first: Run, rest: impl IntoIterator<Item = Run>) -> Self {
        Self([first].into_iter().chain(rest).collect())
    }

    /// The run that the element's own font and colour are taken from: the longest.
    pub fn base(&self) -> &Run {
        self.0.iter().rev().max_by_key(|run| run.text.chars().count()).unwrap_or(&self.0[0])
    }

    pub fn runs(&self) -> &[Run] {
        &self.0
    }

    pub fn is_missing_a_font(&self) -> bool {
        self.0.iter().any(|run| run.typeface.is_missing)
    }

    /// How many of its characters are icons that their font does not have.
    pub fn unknown_icons(&self) -> usize {
        self.0
            .iter()
            .map(|run| run.text.chars().filter(|letter| run.typeface.lacks_icon(*letter)).count())
            .sum()
    }

    pub fn drop_unknown_icons(&mut self) {
        for Run { text, typeface, .. } in &mut self.0 {
            text.retain(|letter| !typeface.lacks_icon(letter));
        }
    }

    pub fn add_letter_spacing(&mut self, pixels: f32) {
        for run in &mut self.0 {
            run.letter_spacing += pixels;
        }
    }

    /// Makes a node a text element that says this.
    pub fn write(&self, node: &mut Node, fonts: &mut Fonts<'_>, project: &mut ProjectBuilder) {
        let base = self.base();
        // Neighbours may differ only in what Quoin does not keep.
        let mut pieces = Vec::<(Vec<String>, String)>::new();
        for run in self.0.iter().filter(|run| !run.text.is_empty()) {
            fonts.note_text(&run.typeface, &run.text);
            let tags = run.tags(base, project);
            match pieces.last_mut() {
                Some((last, text)) if *last == tags => *text += &run.text,
                _ => pieces.push((tags, run.text.clone())),
            }
        }
        let is_rich = pieces.iter().any(|(tags, _)| !tags.is_empty());
        let mut text = String::new();
        for (tags, words) in &pieces {
            for tag in tags {
                _ = write!(text, "[{tag}]");
            }
            text += &if is_rich { words.replace('[', "[[") } else { words.clone() };
            text += &"[/]".repeat(tags.len());
        }
        node.set("kind", "text");
        node.set("text", text);
        if is_rich {
            node.set("rich", true);
        }
        node.set("font.group", base.typeface.group.as_str());
        node.set("font.style", base.style());
        node.set("font.size", pixels(base.size));
        node.set_unless_zero("font.letter_spacing", offset(base.letter_spacing));
        node.set("color", base.color.clone());
    }

    /// The lines that the engine sets it in at a width, which may be infinite.
    pub fn lines(&self, shaper: &mut Shaper, width: f32) -> Lines {
        let base = self.base();
        let mut text = String::new();
        let mut spans = Vec::new();
        for run in &self.0 {
            text += &if run.capitals == Capitals::All { run.text.to_uppercase() } else { run.text.clone() };
            let mut span = Span::new(text.len(), run.typeface.chain.clone());
            span.scale = run.size / base.size;
            span.letter_spacing = (run.letter_spacing - base.letter_spacing) / base.size;
            spans.push(span);
        }
        let mut shaping = Shaping::default();
        shaping.letter_spaced = base.letter_spacing != 0.0;
        let mut setting = Setting::new(base.size).within(width);
        setting.letter_spacing = base.letter_spacing;
        let mut lines = Lines::default();
        if let Some(paragraph) = shaper.shape_spans(&text, &spans, &shaping) {
            shaper.break_lines(&paragraph, &setting, &mut lines);
        }
        lines
    }
}
