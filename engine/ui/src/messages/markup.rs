//! Tags in rich text, such as `[color=#ff8800]hot[/color]`.

use quoin_formats::{
    Color,
    internal::{Tokens, limits, no_such},
};
use quoin_text::internal::Span;
use serde::Deserialize;
use serde_json::Value;

use super::{Cue, CueKind, FormattedText, GUARDS, Marked, Size, TextError, error::MarkupError};

/// The name of every tag.
pub const MARKUP_TAGS: [&str; 12] =
    ["b", "i", "u", "style", "text", "color", "size", "img", "link", "pause", "wave", "shake"];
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
}

/// A tag that cannot be read is shown as it is, and reported.
pub(super) fn read(message: &str, tokens: Tokens<'_>, errors: &mut Vec<TextError>) -> FormattedText {
    let mut parser =
        Parser { formatted: FormattedText::default(), open: Vec::new(), cues: Vec::new(), tokens };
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
        self.add(&text.replace(GUARDS, ""), self.current());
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
        let mut marked = self.current();
        match name {
            "b" => (marked.style, marked.is_bold) = (None, true),
            "i" => marked.style = Some("Italic".into()),
            "u" => marked.is_underlined = true,
            "pause" => return self.cue(CueKind::Pause, &argument),
            "wave" => self.cue(CueKind::Wave, &argument)?,
            "shake" => self.cue(CueKind::Shake, &argument)?,
            _ if !MARKUP_TAGS.contains(&name) => return Err(no_such("tag", name, MARKUP_TAGS).into()),
            _ if argument.is_empty() => return Err(MarkupError::NoValue(name.to_owned())),
            "style" => marked.style = Some(argument),
            "text" => {
                marked = Marked { text_style: Some(argument), style: None, color: None, size: None, ..marked }
            }
            "color" => {
                marked.color =
                    Some(Color::deserialize(value()?).map_err(|_| MarkupError::NotAColor(argument.clone()))?)
            }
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

fn size(value: &Value) -> Option<Size> {
    let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let number: f32 = text
        .trim_end_matches('%')
        .parse()
        .ok()
        .filter(|number| (1.0..=limits::FONT_SIZE).contains(number))?;
    Some(if text.ends_with('%') { Size::Share(number / 100.0) } else { Size::Pixels(number) })
}
