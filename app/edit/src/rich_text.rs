//! Text with markup, as letters that each have their tags, so that it can be edited and styled with no tag in sight.

use std::ops::Range;

use quoin_ui::internal::MARKUP_TAGS;

/// The tags that stand alone, and are never closed.
const LONE_TAGS: [&str; 2] = ["img", "pause"];
/// What stands for an image among the letters.
const OBJECT: &str = "▣";

/// A letter, a placeholder or a lone tag. Styling never cuts one in two.
#[derive(Clone, Debug, PartialEq)]
struct Piece {
    /// As markup spells it, and as the designer sees it.
    source: String,
    shown: String,
    /// The tags around it, outermost first, such as `color=#ff0000`.
    tags: Vec<String>,
}

/// A text whose styles are kept apart from its letters.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RichText(Vec<Piece>);

fn name_of(tag: &str) -> &str {
    tag.split_once('=').map_or(tag, |(name, _)| name)
}

/// The length of the placeholder that a text starts with, if it starts with a whole one.
fn placeholder_length(text: &str) -> Option<usize> {
    let mut depth = 0;
    let end = text.strip_prefix('{')?.find(|letter| {
        depth += i32::from(letter == '{') - i32::from(letter == '}');
        depth < 0
    })?;
    Some(end + 2)
}

impl RichText {
    /// Reads a text. Unless it `is_rich`, its brackets are plain letters.
    pub fn read(text: &str, is_rich: bool) -> Self {
        let (mut pieces, mut tags, mut rest) = (Vec::new(), Vec::<String>::new(), text);
        while let Some(letter) = rest.chars().next() {
            let mut add = |source: &str, shown: &str| {
                pieces.push(Piece { source: source.into(), shown: shown.into(), tags: tags.clone() })
            };
            let tag =
                rest.strip_prefix('[').filter(|_| is_rich).and_then(|inner| Some(inner.split_once(']')?.0));
            let closes = |tag: &str| {
                tag.strip_prefix('/')
                    .zip(tags.last())
                    .is_some_and(|(name, open)| name.is_empty() || name == name_of(open))
            };
            let length = match (letter, tag) {
                ('[', _) if is_rich && rest.starts_with("[[") => {
                    add("[[", "[");
                    2
                }
                (_, Some(tag)) if LONE_TAGS.contains(&name_of(tag)) => {
                    add(&rest[..tag.len() + 2], if name_of(tag) == "img" { OBJECT } else { "" });
                    tag.len() + 2
                }
                (_, Some(tag)) if MARKUP_TAGS.contains(&name_of(tag)) => {
                    tags.push(tag.to_owned());
                    tag.len() + 2
                }
                (_, Some(tag)) if closes(tag) => {
                    tags.pop();
                    tag.len() + 2
                }
                ('[', _) => {
                    add("[[", "[");
                    1
                }
                _ => {
                    let length = placeholder_length(rest).unwrap_or(letter.len_utf8());
                    add(&rest[..length], &rest[..length]);
                    length
                }
            };
            rest = &rest[length..];
        }
        Self(pieces)
    }

    /// The letters, with no tags.
    pub fn plain(&self) -> String {
        self.0.iter().map(|piece| piece.shown.as_str()).collect()
    }

    /// Whether it needs markup.
    pub fn has_tags(&self) -> bool {
        self.0
            .iter()
            .any(|piece| !piece.tags.is_empty() || (piece.source != piece.shown && piece.source != "[["))
    }

    /// Whether its tags move any letter from where it would be without them.
    pub fn moves_letters(&self) -> bool {
        let moves = |tag: &String| ["b", "i", "style", "text", "size"].contains(&name_of(tag));
        self.0.iter().any(|piece| piece.shown == OBJECT || piece.tags.iter().any(moves))
    }

    /// The text with its tags.
    pub fn markup(&self) -> String {
        let (mut markup, mut open) = (String::new(), &[][..]);
        let end = Piece { source: String::new(), shown: String::new(), tags: Vec::new() };
        for piece in self.0.iter().chain([&end]) {
            let kept = open.iter().zip(&piece.tags).take_while(|(open, own)| open == own).count();
            markup.extend(open[kept..].iter().rev().map(|tag: &String| format!("[/{}]", name_of(tag))));
            markup.extend(piece.tags[kept..].iter().map(|tag| format!("[{tag}]")));
            markup += &piece.source;
            open = &piece.tags;
        }
        markup
    }

    /// The pieces that some bytes of the plain text reach into.
    fn pieces_in(&self, bytes: &Range<usize>) -> Range<usize> {
        let ends = self.0.iter().scan(0, |end, piece| {
            *end += piece.shown.len();
            Some((*end - piece.shown.len(), *end))
        });
        let first = ends.clone().take_while(|(_, end)| *end <= bytes.start).count();
        first..ends.take_while(|(start, _)| *start < bytes.end).count().max(first)
    }

    /// Takes up a change to the letters. New ones have the style of what they replace, or else of the one before them.
    pub fn set_plain(&mut self, new: &str) {
        let old = self.plain();
        let shared = |pairs: &mut dyn Iterator<Item = (char, char)>| -> usize {
            pairs.take_while(|(old, new)| old == new).map(|(letter, _)| letter.len_utf8()).sum()
        };
        let start = shared(&mut old.chars().zip(new.chars()));
        let tail = shared(&mut old[start..].chars().rev().zip(new[start..].chars().rev()));
        let replaced = self.pieces_in(&(start..old.len() - tail));
        let length = |pieces: &[Piece]| pieces.iter().map(|piece| piece.shown.len()).sum::<usize>();
        let typed = &new[length(&self.0[..replaced.start])..new.len() - length(&self.0[replaced.end..])];
        let model = if replaced.is_empty() { replaced.start.saturating_sub(1) } else { replaced.start };
        let tags = self.0.get(model).map(|piece| piece.tags.clone()).unwrap_or_default();
        let pieces =
            Self::read(typed, false).0.into_iter().map(|piece| Piece { tags: tags.clone(), ..piece });
        self.0.splice(replaced, pieces);
    }

    /// The tag of a name that all the letters in some bytes of the plain text have, such as `color=#ff0000`.
    pub fn shared_tag(&self, bytes: &Range<usize>, name: &str) -> Option<&str> {
        let mut tags = self.0[self.pieces_in(bytes)]
            .iter()
            .map(|piece| piece.tags.iter().rfind(|tag| name_of(tag) == name));
        let first = tags.next()??;
        tags.all(|tag| tag == Some(first)).then_some(first)
    }

    /// Gives those letters a tag in place of any of its name.
    pub fn add_tag(&mut self, bytes: &Range<usize>, tag: &str) {
        self.remove_tags(bytes, |name| name == name_of(tag));
        let pieces = self.pieces_in(bytes);
        for piece in &mut self.0[pieces] {
            // A text style replaces the size and the colour around it, so it goes outside the others.
            let index = if name_of(tag) == "text" { 0 } else { piece.tags.len() };
            piece.tags.insert(index, tag.to_owned());
        }
    }

    /// Takes the tags of some names from those letters.
    pub fn remove_tags(&mut self, bytes: &Range<usize>, is_removed: impl Fn(&str) -> bool) {
        let pieces = self.pieces_in(bytes);
        self.0[pieces].iter_mut().for_each(|piece| piece.tags.retain(|tag| !is_removed(name_of(tag))));
    }
}

#[cfg(test)]
mod tests {
    use super::RichText;

    #[test]
    fn markup_comes_back_as_it_was_read() {
        let markup = "Ünd [[1] [color=#ff0000]a [shake]b[/shake][/color][pause=0.5] {n, plural, one {# [b]x[/b]} other {y}}[img=images/a.png]";
        let text = RichText::read(markup, true);
        assert_eq!(text.plain(), "Ünd [1] a b {n, plural, one {# [b]x[/b]} other {y}}▣");
        assert_eq!(text.markup(), markup);
    }

    #[test]
    fn styles_that_overlap_nest_and_plain_brackets_stay_text() {
        let mut text = RichText::read("[b] one two three", false);
        text.add_tag(&(4..11), "color=#00ff00");
        text.add_tag(&(8..17), "wave");
        assert_eq!(text.markup(), "[[b] [color=#00ff00]one [wave]two[/wave][/color][wave] three[/wave]");
        assert_eq!(
            (text.shared_tag(&(4..11), "color"), text.shared_tag(&(4..12), "color")),
            (Some("color=#00ff00"), None)
        );
        text.remove_tags(&(0..17), |_| true);
        assert!(!text.has_tags());
    }

    #[test]
    fn typing_keeps_the_styles_around_it() {
        let mut text = RichText::read("a [b]bold[/b][pause] {hp} end", true);
        for (plain, markup) in [
            ("a boéld {hp} end", "a [b]boéld[/b][pause] {hp} end"),
            ("a boéld {hp_max} end", "a [b]boéld[/b][pause] {hp_max} end"),
            ("a boéld {hp_max} [end", "a [b]boéld[/b][pause] {hp_max} [[end"),
            ("a ", "a "),
            ("", ""),
        ] {
            text.set_plain(plain);
            assert_eq!((text.plain().as_str(), text.markup().as_str()), (plain, markup));
        }
    }

    #[test]
    fn a_placeholder_is_styled_whole() {
        let mut text = RichText::read("Hi {name}!", false);
        text.add_tag(&(5..7), "b");
        assert_eq!(text.markup(), "Hi [b]{name}[/b]!");
    }
}
