//! A field's text, its selection and its history.

use std::ops::Range;

use quoin_formats::Widget;

use super::Caret;
use crate::graphemes;

/// The letters that a field with no `max_length` takes.
const LONGEST: usize = 16_384;
const UNDO_STEPS: usize = 100;

#[derive(Default)]
pub(super) struct Editing {
    pub text: String,
    pub caret: Caret,
    /// The selection's other end.
    anchor: usize,
    /// Counts the player's changes to the text.
    pub revision: u64,
    /// Earlier and later texts, each with its selection.
    history: [Vec<(String, Range<usize>)>; 2],
    /// Whether the last change was a letter, so that the next is undone with it.
    is_typing: bool,
}

/// Whether a character is in a list of characters and ranges, such as `a-z0-9_`.
fn is_among(character: char, list: &str) -> bool {
    let list: Vec<_> = list.chars().collect();
    let mut rest = &list[..];
    loop {
        let (range, after) = match rest {
            [first, '-', last, after @ ..] => (*first..=*last, after),
            [only, after @ ..] => (*only..=*only, after),
            [] => return false,
        };
        if range.contains(&character) {
            return true;
        }
        rest = after;
    }
}

/// The place in a text that the game has rewritten which is the one at a byte of the old text. It goes by the letters and
/// digits before it, so it survives another letter case, and spaces or dashes that were put in or taken out.
fn same_place(old: &str, at: usize, new: &str) -> usize {
    let (before, after) = old.split_at(at);
    let place = if new.ends_with(after) {
        new.len() - after.len()
    } else if new.starts_with(before) {
        at
    } else if old.chars().count() == new.chars().count() {
        new.char_indices().nth(before.chars().count()).map_or(new.len(), |(byte, _)| byte)
    } else {
        let letters = before.chars().filter(|character| character.is_alphanumeric()).count();
        let mut ends = new
            .char_indices()
            .filter(|(_, character)| character.is_alphanumeric())
            .map(|(byte, character)| byte + character.len_utf8());
        letters.checked_sub(1).map_or(0, |last| ends.nth(last).unwrap_or(new.len()))
    };
    graphemes(new).find(|bound| *bound >= place).unwrap_or(new.len())
}

impl Editing {
    /// Starts afresh, unless this is the text that it has. With `keeps_caret`, the selection stays among the same letters.
    pub(super) fn reset(&mut self, text: &str, keeps_caret: bool) {
        if self.text != text {
            let [anchor, caret] = [self.anchor, self.caret.at]
                .map(|at| if keeps_caret { same_place(&self.text, at, text) } else { text.len() });
            // A selection of other letters would have the next key type over them.
            let selected = &text[anchor.min(caret)..anchor.max(caret)];
            let is_kept = selected.to_lowercase() == self.text[self.selection()].to_lowercase();
            *self = Self { text: text.to_owned(), revision: self.revision, ..Self::default() };
            self.select(if is_kept { anchor..caret } else { text.len()..text.len() });
        }
    }

    pub(super) fn selection(&self) -> Range<usize> {
        self.anchor.min(self.caret.at)..self.anchor.max(self.caret.at)
    }

    pub(super) fn select(&mut self, range: Range<usize>) {
        (self.anchor, self.caret, self.is_typing) = (range.start, Caret::after(range.end), false);
    }

    pub(super) fn move_to(&mut self, caret: Caret, selects: bool) {
        (self.anchor, self.caret, self.is_typing) =
            (if selects { self.anchor } else { caret.at }, caret, false);
    }

    fn letters(&self) -> Vec<Range<usize>> {
        let bounds: Vec<_> = graphemes(&self.text).collect();
        bounds.windows(2).map(|pair| pair[0]..pair[1]).collect()
    }

    fn is_word(&self, letter: &Range<usize>) -> bool {
        self.text[letter.clone()].starts_with(|first: char| first.is_alphanumeric() || first == '_')
    }

    /// Where the next word ends, or the one before starts. A secret is one word.
    pub(super) fn word_edge(&self, is_forward: bool, is_secret: bool) -> usize {
        let mut letters = self.letters();
        letters.retain(|letter| (letter.start >= self.caret.at) == is_forward);
        if !is_forward {
            letters.reverse();
        }
        let past = letters
            .iter()
            .skip_while(|letter| !self.is_word(letter))
            .find(|letter| !is_secret && !self.is_word(letter));
        if is_forward {
            past.map_or(self.text.len(), |letter| letter.start)
        } else {
            past.map_or(0, |letter| letter.end)
        }
    }

    pub(super) fn select_word(&mut self, at: usize) {
        let letters = self.letters();
        let runs = letters.chunk_by(|a, b| self.is_word(a) && self.is_word(b));
        let touching = runs
            .filter(|run| run[0].start <= at && at <= run[run.len() - 1].end)
            .max_by_key(|run| self.is_word(&run[0]));
        self.select(touching.map_or(at..at, |run| run[0].start..run[run.len() - 1].end));
    }

    /// As much of a text as the field takes in place of its selection.
    pub(super) fn accepted(&self, text: &str, widget: &Widget) -> String {
        let mut text = text.replace("\r\n", "\n").replace('\t', " ");
        if !widget.multiline {
            text = text.trim_matches('\n').replace('\n', " ");
        }
        text.retain(|character| character == '\n' || !character.is_control());
        if let Some(allowed) = widget.allowed.as_ref().filter(|allowed| !allowed.is_empty()) {
            text.retain(|character| character == '\n' || is_among(character, allowed));
        }
        let (selection, most) = (self.selection(), widget.max_length.map_or(LONGEST, |most| most as usize));
        // Counted with what it follows, since a mark adds no letter.
        let (head, tail) = (
            format!("{}{text}", &self.text[..selection.start]),
            graphemes(&self.text[selection.end..]).count() - 1,
        );
        let end = graphemes(&head).nth(most.saturating_sub(tail)).unwrap_or(head.len());
        text.truncate(end.saturating_sub(selection.start));
        text
    }

    /// The text as it would be with another in place of its selection.
    pub(super) fn with(&self, text: &str) -> String {
        let mut whole = self.text.clone();
        whole.replace_range(self.selection(), text);
        whole
    }

    /// Replaces the selection with a text that the field has accepted.
    pub(super) fn insert(&mut self, text: &str) {
        if !text.is_empty() {
            let is_letter = text.chars().count() == 1 && !text.contains(char::is_whitespace);
            self.is_typing &= is_letter;
            self.replace(self.selection(), text);
            self.is_typing = is_letter;
        }
    }

    /// Deletes the selection, or else the letter or word beside the caret.
    pub(super) fn delete(&mut self, is_forward: bool, by_word: bool, is_secret: bool) {
        let at = self.caret.at;
        let edge = match (self.anchor == at, by_word, is_forward) {
            (false, ..) => self.anchor,
            (_, true, _) => self.word_edge(is_forward, is_secret),
            (.., true) => graphemes(&self.text).find(|bound| *bound > at).unwrap_or(at),
            _ => graphemes(&self.text).take_while(|bound| *bound < at).last().unwrap_or(at),
        };
        if edge != at {
            self.is_typing = false;
            self.replace(edge.min(at)..edge.max(at), "");
        }
    }

    fn replace(&mut self, range: Range<usize>, text: &str) {
        let now = (self.text.clone(), self.selection());
        let [earlier, later] = &mut self.history;
        earlier.extend((!self.is_typing).then_some(now));
        earlier.drain(..earlier.len().saturating_sub(UNDO_STEPS));
        later.clear();
        self.text.replace_range(range.clone(), text);
        let end =
            graphemes(&self.text).find(|bound| *bound >= range.start + text.len()).unwrap_or(self.text.len());
        self.select(end..end);
        self.revision += 1;
    }

    /// Undoes, or redoes.
    pub(super) fn travel(&mut self, is_forward: bool) {
        if let Some((text, selection)) = self.history[usize::from(is_forward)].pop() {
            let now = (std::mem::replace(&mut self.text, text), self.selection());
            self.history[usize::from(!is_forward)].push(now);
            self.select(selection);
            self.revision += 1;
        }
    }
}
