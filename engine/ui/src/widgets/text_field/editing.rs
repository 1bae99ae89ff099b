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

impl Editing {
    /// Starts afresh, unless this is the text that it has.
    pub(super) fn reset(&mut self, text: &str) {
        if self.text != text {
            *self = Self { text: text.to_owned(), revision: self.revision, ..Self::default() };
            self.select(text.len()..text.len());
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

    /// Replaces the selection with as much of a text as the field takes.
    pub(super) fn insert(&mut self, text: &str, widget: &Widget) {
        let mut text = text.replace("\r\n", "\n").replace('\t', " ");
        if !widget.multiline {
            text = text.trim_matches('\n').replace('\n', " ");
        }
        text.retain(|character| character == '\n' || !character.is_control());
        let (selection, most) = (self.selection(), widget.max_length.map_or(LONGEST, |most| most as usize));
        // Counted with what it follows, since a mark adds no letter.
        let (head, tail) = (
            format!("{}{text}", &self.text[..selection.start]),
            graphemes(&self.text[selection.end..]).count() - 1,
        );
        let end = graphemes(&head).nth(most.saturating_sub(tail)).unwrap_or(head.len());
        let text = &text[..end.saturating_sub(selection.start)];
        if !text.is_empty() {
            let is_letter = text.chars().count() == 1 && !text.contains(char::is_whitespace);
            self.is_typing &= is_letter;
            self.replace(selection, text);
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
