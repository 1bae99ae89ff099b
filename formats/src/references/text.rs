//! Finds the references inside a text: in its markup, and among its placeholders.

use std::ops::Range;

use super::{NameKind, Pattern, Reference, visitor::Visitor};
use crate::{art::split_name, formula};

/// Choices inside choices, past which the runtime refuses a message.
const DEEPEST: usize = 8;

impl Visitor<'_, '_> {
    /// A text whose placeholders are filled in from the data.
    pub(super) fn message(&mut self, text: &mut String, is_markup: bool) {
        for rest in text.split('{').skip(1) {
            self.mention(Reference::DataSource(
                formula::split_at_comma(rest.split('}').next().unwrap_or(rest)).0,
            ));
        }
        if is_markup {
            self.markup(text);
        }
    }

    /// Tags such as `[img=images/coin.png]` and `[color=$gold]`.
    pub(super) fn markup(&mut self, text: &mut String) {
        // From the end, so that a longer name moves nothing that is still to come.
        for (tag, place) in tags(text).into_iter().rev() {
            let mut argument = text[place.clone()].to_owned();
            match tag {
                Tag::Name(kind) => self.template(kind, &mut argument),
                Tag::Token if argument.starts_with('$') => {
                    argument.remove(0);
                    self.template(NameKind::Token, &mut argument);
                    argument.insert(0, '$');
                }
                Tag::Token => {}
            }
            text.replace_range(place, &argument);
        }
    }

    /// A name that may have placeholders.
    pub(super) fn template(&mut self, kind: NameKind, text: &mut String) {
        self.template_within(kind, text, 0);
    }

    fn template_within(&mut self, kind: NameKind, text: &mut String, depth: usize) {
        let (Some((start, _)), Some((_, end))) = (text.split_once('{'), text.rsplit_once('}')) else {
            return self.name(kind, text);
        };
        if kind == NameKind::Image && split_name(start).1.is_some() {
            return self.name(kind, text);
        }
        // Something such as `{folder}/{file}` may come to any name.
        let is_joined = || cases(text).is_empty() && text.matches('{').count() > 1;
        if !start.is_empty() || !end.is_empty() || is_joined() {
            // In `images/{hero}.aseprite#{pose}`, the file's name ends before the `#`.
            let file = text.rfind('#').filter(|at| kind == NameKind::Image && *at > start.len());
            let end = file.and_then(|at| text[..at].rsplit_once('}')).map_or(end, |(_, end)| end);
            let pattern = Pattern { start: start.to_owned(), end: end.to_owned() };
            return self.mention(Reference::Pattern(kind, &pattern));
        }
        if depth == DEEPEST {
            return;
        }
        // In `{rank, select, gold {images/gold.png} other {images/tin.png}}`, each case is a name.
        for place in cases(text).into_iter().rev() {
            let mut case = text[place.clone()].to_owned();
            self.template_within(kind, &mut case, depth + 1);
            text.replace_range(place, &case);
        }
    }
}

/// What the argument of a tag is.
enum Tag {
    Name(NameKind),
    /// A value, or a token for one.
    Token,
}

/// The tags that can refer to something, each with the bytes of its argument.
fn tags(text: &str) -> Vec<(Tag, Range<usize>)> {
    let mut found = Vec::new();
    let mut from = 0;
    while let Some(bracket) = text[from..].find('[') {
        from += bracket + 1;
        let rest = &text[from..];
        if rest.starts_with('[') {
            from += 1;
            continue;
        }
        let known = [
            ("img=", Tag::Name(NameKind::Image)),
            ("text=", Tag::Name(NameKind::TextStyle)),
            ("color=", Tag::Token),
            ("size=", Tag::Token),
        ];
        let Some((start, tag)) = known.into_iter().find(|(start, _)| rest.starts_with(start)) else {
            continue;
        };
        let Some(length) = rest.find(']') else { break };
        found.push((tag, from + start.len()..from + length));
        from += length;
    }
    found
}

/// The bytes of each case of the choices in a text.
fn cases(text: &str) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    let mut depth = 0_usize;
    let mut start = 0;
    for (at, brace) in text.match_indices(['{', '}']) {
        match (brace, depth) {
            ("{", 1) => start = at + 1,
            ("}", 2) => found.push(start..at),
            _ => {}
        }
        depth = if brace == "{" { depth + 1 } else { depth.saturating_sub(1) };
    }
    found
}
