//! Reads a Lua pattern, as section 6.4.1 of the Lua 5.4 manual defines it.

use std::ops::RangeInclusive;

const MOST_CAPTURES: usize = 32;
/// A parsed pattern is held outside Lua, where its memory is not counted.
const LONGEST: usize = 10_000;

/// A set of bytes.
#[derive(Clone, Copy, Default)]
pub(super) struct Class([u128; 2]);

impl Class {
    fn of(ranges: &[RangeInclusive<u8>]) -> Self {
        let mut class = Self::default();
        for range in ranges.iter().filter(|range| !range.is_empty()) {
            let before = Self::below(usize::from(*range.start()));
            let through = Self::below(usize::from(*range.end()) + 1);
            class = class.union(before.union(through.complement()).complement());
        }
        class
    }

    fn below(end: usize) -> Self {
        let lowest_bits = |count: usize| if count >= 128 { u128::MAX } else { (1 << count) - 1 };
        Self([lowest_bits(end), lowest_bits(end.saturating_sub(128))])
    }

    /// What `%` and this byte stand for. Letters are those of ASCII, whatever the game's C locale is.
    fn escaped(name: u8) -> Self {
        let class = match name.to_ascii_lowercase() {
            b'a' => Self::of(&[b'A'..=b'Z', b'a'..=b'z']),
            b'c' => Self::of(&[0..=0x1f, 0x7f..=0x7f]),
            b'd' => Self::of(&[b'0'..=b'9']),
            b'g' => Self::of(&[b'!'..=b'~']),
            b'l' => Self::of(&[b'a'..=b'z']),
            b'p' => Self::of(&[b'!'..=b'/', b':'..=b'@', b'['..=b'`', b'{'..=b'~']),
            b's' => Self::of(&[b'\t'..=b'\r', b' '..=b' ']),
            b'u' => Self::of(&[b'A'..=b'Z']),
            b'w' => Self::of(&[b'0'..=b'9', b'A'..=b'Z', b'a'..=b'z']),
            b'x' => Self::of(&[b'0'..=b'9', b'A'..=b'F', b'a'..=b'f']),
            b'z' => Self::of(&[0..=0]),
            _ => return Self::of(&[name..=name]),
        };
        if name.is_ascii_uppercase() { class.complement() } else { class }
    }

    fn union(self, other: Self) -> Self {
        Self([self.0[0] | other.0[0], self.0[1] | other.0[1]])
    }

    fn complement(self) -> Self {
        Self(self.0.map(|bits| !bits))
    }

    pub(super) fn contains(&self, byte: u8) -> bool {
        self.0[usize::from(byte >> 7)] >> (byte & 0x7f) & 1 == 1
    }
}

pub(super) enum Item {
    One(Class),
    /// As many as there are, up to this number, and then fewer.
    Greedy(Class, usize),
    /// None at first, and then more.
    Lazy(Class),
    Open(usize),
    Close(usize),
    BackReference(usize),
    Balanced {
        open: u8,
        close: u8,
    },
    Frontier(Class),
    End,
    /// As in Lua, a mistake is an error only when a match gets that far.
    Mistake(&'static str),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum CaptureKind {
    Text,
    Position,
    Unfinished,
}

#[derive(Default)]
pub(super) struct Pattern {
    pub is_anchored: bool,
    pub items: Vec<Item>,
    pub captures: Vec<CaptureKind>,
}

impl Pattern {
    pub(super) fn parse(source: &[u8]) -> Self {
        match source.strip_prefix(b"^") {
            Some(rest) => Self { is_anchored: true, ..Self::parse_unanchored(rest) },
            None => Self::parse_unanchored(source),
        }
    }

    /// Takes a first `^` as itself, as `gmatch` does.
    pub(super) fn parse_unanchored(source: &[u8]) -> Self {
        let mut pattern = Self::default();
        if let Err(cause) = pattern.add_items(source) {
            pattern.items.push(Item::Mistake(cause));
        }
        pattern
    }

    fn add_items(&mut self, mut source: &[u8]) -> Result<(), &'static str> {
        if source.len() > LONGEST {
            return Err("pattern too complex");
        }
        loop {
            let (item, rest) = match source {
                [] => return Ok(()),
                [b'$', rest @ ..] if rest.is_empty() => (Item::End, rest),
                [b'(', b')', rest @ ..] => (self.open(CaptureKind::Position)?, rest),
                [b'(', rest @ ..] => (self.open(CaptureKind::Unfinished)?, rest),
                [b')', rest @ ..] => (self.close()?, rest),
                [b'%', b'b', open, close, rest @ ..] => (Item::Balanced { open: *open, close: *close }, rest),
                [b'%', b'b', ..] => return Err("malformed pattern (missing arguments to '%b')"),
                [b'%', b'f', b'[', rest @ ..] => set(rest).map(|(set, rest)| (Item::Frontier(set), rest))?,
                [b'%', b'f', ..] => return Err("missing '[' after '%f' in pattern"),
                [b'%', digit @ b'0'..=b'9', rest @ ..] => (self.back_reference(*digit)?, rest),
                [b'%', name, rest @ ..] => self.repeated(Class::escaped(*name), rest),
                [b'%'] => return Err("malformed pattern (ends with '%')"),
                [b'[', rest @ ..] => set(rest).map(|(set, rest)| self.repeated(set, rest))?,
                [b'.', rest @ ..] => self.repeated(Class::default().complement(), rest),
                [byte, rest @ ..] => self.repeated(Class::of(&[*byte..=*byte]), rest),
            };
            self.items.push(item);
            source = rest;
        }
    }

    fn repeated<'a>(&mut self, class: Class, source: &'a [u8]) -> (Item, &'a [u8]) {
        match source {
            [b'*', rest @ ..] => (Item::Greedy(class, usize::MAX), rest),
            [b'?', rest @ ..] => (Item::Greedy(class, 1), rest),
            [b'-', rest @ ..] => (Item::Lazy(class), rest),
            [b'+', rest @ ..] => {
                self.items.push(Item::One(class));
                (Item::Greedy(class, usize::MAX), rest)
            }
            rest => (Item::One(class), rest),
        }
    }

    fn open(&mut self, kind: CaptureKind) -> Result<Item, &'static str> {
        if self.captures.len() == MOST_CAPTURES {
            return Err("too many captures");
        }
        self.captures.push(kind);
        Ok(Item::Open(self.captures.len() - 1))
    }

    fn close(&mut self) -> Result<Item, &'static str> {
        let innermost = self.captures.iter().rposition(|kind| *kind == CaptureKind::Unfinished);
        let index = innermost.ok_or("invalid pattern capture")?;
        self.captures[index] = CaptureKind::Text;
        Ok(Item::Close(index))
    }

    fn back_reference(&self, digit: u8) -> Result<Item, &'static str> {
        let index = usize::from(digit.wrapping_sub(b'1'));
        match self.captures.get(index) {
            Some(CaptureKind::Text) => Ok(Item::BackReference(index)),
            // A position has no text, so nothing repeats it.
            Some(CaptureKind::Position) => Ok(Item::One(Class::default())),
            Some(CaptureKind::Unfinished) | None => Err("invalid capture index in pattern"),
        }
    }
}

/// Reads what follows a `[`, and returns what follows its `]`.
fn set(source: &[u8]) -> Result<(Class, &[u8]), &'static str> {
    let start = usize::from(source.starts_with(b"^"));
    let mut end = start;
    // A `]` that comes first is a member.
    while end == start || *source.get(end).ok_or("malformed pattern (missing ']')")? != b']' {
        end += if source.get(end) == Some(&b'%') { 2 } else { 1 };
    }
    let mut class = Class::default();
    let mut members = &source[start..end];
    loop {
        let (member, rest) = match members {
            [] => break,
            [b'%', name, rest @ ..] => (Class::escaped(*name), rest),
            // A range took the first `%` of a pair, so this one escapes the bracket.
            [b'%', rest @ ..] => (Class::escaped(b']'), rest),
            [low, b'-', high, rest @ ..] => (Class::of(&[*low..=*high]), rest),
            [byte, rest @ ..] => (Class::of(&[*byte..=*byte]), rest),
        };
        class = class.union(member);
        members = rest;
    }
    Ok((if start == 1 { class.complement() } else { class }, &source[end + 1..]))
}
