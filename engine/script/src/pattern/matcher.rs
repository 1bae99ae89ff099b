//! Matches a pattern by backtracking, and counts the steps that it takes.

use std::ops::Range;

use super::syntax::{Item, Pattern};

/// A step looks at one byte or one item. This many take about a fifth of a second.
const MOST_STEPS: usize = 50_000_000;

/// A repeat that can still take another length.
struct Choice {
    item: usize,
    start: usize,
    end: usize,
}

pub(super) struct Matcher<'a> {
    pub pattern: &'a Pattern,
    pub text: &'a [u8],
    /// Those of the last match.
    pub captures: Vec<Range<usize>>,
    pub steps: usize,
    choices: Vec<Choice>,
}

impl<'a> Matcher<'a> {
    pub(super) fn new(pattern: &'a Pattern, text: &'a [u8]) -> Self {
        let captures = vec![0..0; pattern.captures.len()];
        Self { pattern, text, captures, steps: 0, choices: Vec::new() }
    }

    /// The first match from `from` on that does not end where the one before it did.
    pub(super) fn find(
        &mut self,
        from: usize,
        last_end: Option<usize>,
    ) -> Result<Option<Range<usize>>, &'static str> {
        let last_start = if self.pattern.is_anchored { from.min(self.text.len()) } else { self.text.len() };
        for start in from..=last_start {
            match self.match_at(start)? {
                Some(end) if Some(end) != last_end => return Ok(Some(start..end)),
                _ => {}
            }
        }
        Ok(None)
    }

    fn match_at(&mut self, start: usize) -> Result<Option<usize>, &'static str> {
        self.choices.clear();
        let mut next = Some((0, start));
        while let Some((item, at)) = next {
            self.steps += 1;
            if self.steps > MOST_STEPS {
                return Err("this pattern takes too many steps on this text");
            }
            if item == self.pattern.items.len() {
                return Ok(Some(at));
            }
            next = self.advance(item, at)?.map(|end| (item + 1, end)).or_else(|| self.backtrack());
        }
        Ok(None)
    }

    /// Where one item ends, if it matches at this place.
    fn advance(&mut self, item: usize, at: usize) -> Result<Option<usize>, &'static str> {
        let rest = &self.text[at..];
        let length = match &self.pattern.items[item] {
            Item::One(class) => rest.first().is_some_and(|byte| class.contains(*byte)).then_some(1),
            Item::Greedy(class, most) => {
                let length = rest.iter().take(*most).take_while(|byte| class.contains(**byte)).count();
                self.steps += length;
                self.choices.push(Choice { item, start: at, end: at + length });
                Some(length)
            }
            Item::Lazy(_) => {
                self.choices.push(Choice { item, start: at, end: at });
                Some(0)
            }
            Item::Open(capture) => {
                self.captures[*capture].start = at;
                Some(0)
            }
            Item::Close(capture) => {
                self.captures[*capture].end = at;
                Some(0)
            }
            Item::BackReference(capture) => {
                let captured = &self.text[self.captures[*capture].clone()];
                let same = rest.iter().zip(captured).take_while(|(one, other)| one == other).count();
                self.steps += same;
                (same == captured.len()).then_some(same)
            }
            Item::Balanced { open, close } => self.balanced(rest, *open, *close),
            Item::Frontier(class) => {
                let before = self.text[..at].last().copied().unwrap_or(0);
                let after = rest.first().copied().unwrap_or(0);
                (!class.contains(before) && class.contains(after)).then_some(0)
            }
            Item::End => rest.is_empty().then_some(0),
            Item::Mistake(cause) => return Err(cause),
        };
        Ok(length.map(|length| at + length))
    }

    fn balanced(&mut self, text: &[u8], open: u8, close: u8) -> Option<usize> {
        let mut depth = 1;
        for (index, byte) in text.strip_prefix(&[open])?.iter().enumerate() {
            self.steps += 1;
            depth += if *byte == close { -1 } else { isize::from(*byte == open) };
            if depth == 0 {
                return Some(index + 2);
            }
        }
        None
    }

    /// Gives the latest repeat its next length, and returns the item and the place to go on from.
    fn backtrack(&mut self) -> Option<(usize, usize)> {
        loop {
            let choice = self.choices.last_mut()?;
            match (&self.pattern.items[choice.item], self.text.get(choice.end)) {
                (Item::Greedy(..), _) if choice.end > choice.start => choice.end -= 1,
                (Item::Lazy(class), Some(byte)) if class.contains(*byte) => choice.end += 1,
                _ => {
                    self.choices.pop();
                    continue;
                }
            }
            return Some((choice.item + 1, choice.end));
        }
    }
}
