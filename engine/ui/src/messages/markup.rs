//! Tags in rich text, such as `[color=#ff8800]hot[/color]`.

use quoin_formats::{
    Color,
    internal::{Tokens, limits, no_such},
};
use quoin_text::internal::Span;
use serde::Deserialize;
use serde_json::Value;

use super::{
    Capitals, Cue, CueKind, FormattedText, GUARDS, Marked, Reading, Size, TextError, error::MarkupError,
};

/// The name of every tag.
pub const MARKUP_TAGS: [&str; 20] = [
    "b",
    "i",
    "u",
    "s",
    "sup",
    "sub",
    "caps",
    "smallcaps",
    "highlight",
    "spacing",
    "ruby",
    "style",
    "text",
    "color",
    "size",
    "img",
    "link",
    "pause",
    "wave",
    "shake",
];
/// The colour of a highlight that names none.
const HIGHLIGHT: Color = Color([255, 214, 10, 110]);
/// The ems by which a superscript and a subscript are raised.
const SUPERSCRIPT: f32 = 0.36;
const SUBSCRIPT: f32 = -0.16;
/// The end of a cue whose tag has not been closed.
const OPEN: usize = usize::MAX;
/// Each may read and quote all that follows it, so after this many the rest is shown as it is.
const MOST_MISTAKES: usize = 32;

struct Parser<'a> {
    formatted: FormattedText,
    /// Each open tag's name, and all that holds inside it.
    open: Vec<(String, Marked)>,
    cues: Vec<Cue>,
    tokens: Tokens<'a>,
    /// Whether the capital of i has a dot, as in Turkish.
    has_dotted_capital: bool,
}

/// A tag that cannot be read is shown as it is, and reported.
pub(super) fn read(
    message: &str,
    tokens: Tokens<'_>,
    locale: &str,
    errors: &mut Vec<TextError>,
) -> FormattedText {
    let has_dotted_capital = matches!(locale.split(['-', '_']).next(), Some("tr" | "az"));
    let mut parser = Parser {
        formatted: FormattedText::default(),
        open: Vec::new(),
        cues: Vec::new(),
        tokens,
        has_dotted_capital,
    };
    let (mut rest, mut mistakes) = (message, 0);
    while mistakes < MOST_MISTAKES
        && parser.formatted.spans.len() <= Span::MOST
        && let Some(at) = unguarded(rest, '[')
    {
        parser.text(&rest[..at]);
        rest = &rest[at + 1..];
        if let Some(after) = rest.strip_prefix('[') {
            parser.text("[");
            rest = after;
            continue;
        }
        let end = unguarded(rest, ']').ok_or(MarkupError::Unclosed);
        match end.and_then(|end| parser.tag(&rest[..end]).map(|()| end)) {
            Ok(end) => rest = &rest[end + 1..],
            Err(error) => {
                errors.push(TextError::Markup(error));
                mistakes += 1;
                parser.text("[");
            }
        }
    }
    parser.text(rest);
    let mut formatted = FormattedText { cues: parser.cues.into(), ..parser.formatted };
    if formatted.spans.len() > Span::MOST {
        errors.push(TextError::TooManySpans);
        formatted.spans.truncate(Span::MOST - 1);
        formatted.spans.push(Marked { end: formatted.text.len(), ..Marked::default() });
    }
    if matches!(&formatted.spans[..], [only] if *only == Marked { end: only.end, ..Marked::default() }) {
        formatted.spans.clear();
    }
    formatted
}

/// Where a sign first stands outside any value.
fn unguarded(text: &str, sign: char) -> Option<usize> {
    let mut is_guarded = false;
    text.find(|character| {
        is_guarded = character == GUARDS[0] || (is_guarded && character != GUARDS[1]);
        character == sign && !is_guarded
    })
}

impl Parser<'_> {
    fn current(&self) -> Marked {
        self.open.last().map(|(_, marked)| marked.clone()).unwrap_or_default()
    }

    fn text(&mut self, text: &str) {
        let (text, marked) = (text.replace(GUARDS, ""), self.current());
        if marked.capitals == Capitals::AsWritten {
            return self.add(&text, marked);
        }
        let ends: Vec<_> = quoin_text::graphemes(&text).collect();
        for letter in ends.windows(2).map(|pair| &text[pair[0]..pair[1]]) {
            let capital = if self.has_dotted_capital && letter == "i" {
                "İ".to_owned()
            } else {
                letter.to_uppercase()
            };
            let capitals = if capital == letter { Capitals::All } else { marked.capitals };
            self.add(&capital, Marked { capitals, ..marked.clone() });
        }
    }

    fn add(&mut self, text: &str, marked: Marked) {
        let FormattedText { text: all, spans, .. } = &mut self.formatted;
        let start = all.len();
        all.push_str(text);
        match spans.last_mut() {
            _ if text.is_empty() => {}
            Some(last) if marked.image.is_none() && *last == (Marked { end: start, ..marked.clone() }) => {
                last.end = all.len()
            }
            _ => spans.push(Marked { end: all.len(), ..marked }),
        }
    }

    fn cue(&mut self, kind: CueKind, argument: &str) -> Result<(), MarkupError> {
        let start = self.formatted.text.len();
        let (usual, end) = if kind == CueKind::Pause { (0.5, start) } else { (1.0, OPEN) };
        let given = argument.parse().ok().filter(|amount| (0.0..=60.0).contains(amount));
        let amount = if argument.is_empty() {
            usual
        } else {
            given.ok_or_else(|| MarkupError::NotAnAmount(argument.into()))?
        };
        self.cues.push(Cue { bytes: start..end, kind, amount });
        Ok(())
    }

    fn tag(&mut self, tag: &str) -> Result<(), MarkupError> {
        if self.open.len() == limits::NESTING && !tag.starts_with('/') {
            return Err(MarkupError::TooDeep);
        }
        if let Some(name) = tag.strip_prefix('/') {
            let closed = self.open.pop_if(|(open, _)| name.is_empty() || open == name);
            let (name, _) = closed.ok_or_else(|| MarkupError::ClosesNothing(tag.to_owned()))?;
            if matches!(name.as_str(), "wave" | "shake")
                && let Some(cue) = self.cues.iter_mut().rfind(|cue| cue.bytes.end == OPEN)
            {
                cue.bytes.end = self.formatted.text.len();
            }
            return Ok(());
        }
        let (name, argument) = tag.split_once('=').unwrap_or((tag, ""));
        let argument = argument.replace([GUARDS[0], GUARDS[1], '\u{2068}', '\u{2069}'], "");
        let value = || {
            argument
                .strip_prefix('$')
                .map_or_else(|| Ok(argument.as_str().into()), |token| self.tokens.get(token))
        };
        let color = || Color::deserialize(value()?).map_err(|_| MarkupError::NotAColor(argument.clone()));
        let mut marked = self.current();
        match name {
            "b" => marked.emphasis.bold = true,
            "i" => marked.emphasis.italic = true,
            "u" => marked.is_underlined = argument != "none",
            "s" => marked.is_struck = true,
            "sup" | "sub" => {
                marked.rise += marked.script_scale() * if name == "sup" { SUPERSCRIPT } else { SUBSCRIPT };
                marked.scripts = (marked.scripts + 1).min(3);
            }
            "caps" => marked.capitals = Capitals::All,
            "smallcaps" => marked.capitals = Capitals::Small,
            "highlight" => marked.highlight = Some(if argument.is_empty() { HIGHLIGHT } else { color()? }),
            "pause" => return self.cue(CueKind::Pause, &argument),
            "wave" => self.cue(CueKind::Wave, &argument)?,
            "shake" => self.cue(CueKind::Shake, &argument)?,
            _ if !MARKUP_TAGS.contains(&name) => return Err(no_such("tag", name, MARKUP_TAGS).into()),
            _ if argument.is_empty() => return Err(MarkupError::NoValue(name.to_owned())),
            "style" => (marked.style, marked.emphasis.bold) = (Some(argument), false),
            "text" => {
                marked = Marked { text_style: Some(argument), style: None, color: None, size: None, ..marked }
            }
            "color" => marked.color = Some(color()?),
            "spacing" => {
                marked.spacing =
                    spacing(&value()?).ok_or_else(|| MarkupError::NotASpacing(argument.clone()))?
            }
            "ruby" => marked.reading = Some(Reading { text: argument, start: self.formatted.text.len() }),
            "size" => {
                marked.size = Some(size(&value()?).ok_or_else(|| MarkupError::NotASize(argument.clone()))?)
            }
            "link" => (marked.link, marked.is_underlined) = (Some(argument), true),
            _ => {
                self.add("\u{fffc}", Marked { image: Some(argument), is_underlined: false, ..marked });
                return Ok(());
            }
        }
        self.open.push((name.to_owned(), marked));
        Ok(())
    }
}

fn spacing(value: &Value) -> Option<f32> {
    let pixels = value.as_f64().or_else(|| value.as_str()?.parse().ok())? as f32;
    (pixels.abs() <= limits::FONT_SIZE).then_some(pixels)
}

fn size(value: &Value) -> Option<Size> {
    let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let number: f32 = text
        .trim_end_matches('%')
        .parse()
        .ok()
        .filter(|number| (1.0..=limits::FONT_SIZE).contains(number))?;
    Some(if text.ends_with('%') { Size::Share(number / 100.0) } else { Size::Pixels(number) })
}
