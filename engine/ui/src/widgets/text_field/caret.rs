//! The caret among the letters as they are seen. Where directions meet, or a line wraps, one place in the text
//! is two on the screen, so a caret says which of its neighbours it clings to.

use std::ops::Range;

use crate::{Cell, Direction};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Caret {
    /// In bytes.
    pub at: usize,
    follows_letter: bool,
}

/// The bytes of a line.
pub(super) fn line_text(cells: &[Cell], line: usize) -> Range<usize> {
    let texts = cells.iter().filter(|cell| cell.line == line).map(|cell| cell.text.clone());
    texts.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or_default()
}

impl Caret {
    pub(super) fn before(at: usize) -> Self {
        Self { at, follows_letter: false }
    }

    pub(super) fn after(at: usize) -> Self {
        Self { at, follows_letter: true }
    }

    fn at_edge(cell: &Cell, is_right: bool) -> Self {
        if is_right == cell.right_to_left {
            Self::before(cell.text.start)
        } else {
            Self::after(cell.text.end)
        }
    }

    /// The index of the cell that it clings to, and whether that is at the right edge.
    fn edge(self, cells: &[Cell]) -> Option<(usize, bool)> {
        let find = |follows: bool| {
            let index = cells.iter().position(|cell| {
                if follows { cell.text.end == self.at } else { cell.text.contains(&self.at) }
            })?;
            Some((index, follows != cells[index].right_to_left))
        };
        find(self.follows_letter).or_else(|| find(!self.follows_letter))
    }

    pub(super) fn place(self, cells: &[Cell]) -> Option<(&Cell, f32)> {
        self.edge(cells).map(|(index, is_right)| (&cells[index], cells[index].across[usize::from(is_right)]))
    }

    pub(super) fn nearest(cells: &[Cell], [x, y]: [f32; 2]) -> Self {
        let line = cells.iter().find(|cell| y < cell.down[1]).or(cells.last()).map(|cell| cell.line);
        let on_line = || cells.iter().filter(|cell| Some(cell.line) == line);
        let cell = on_line().find(|cell| x < cell.across[1]).or_else(|| on_line().next_back());
        cell.map_or_else(Self::default, |cell| {
            Self::at_edge(cell, x > cell.across[0].midpoint(cell.across[1]))
        })
    }

    /// One letter or one line further, unless it is at the end that way.
    pub(super) fn stepped(self, cells: &[Cell], direction: Direction) -> Option<Self> {
        let (index, is_right) = self.edge(cells)?;
        let (own, rightward) = (&cells[index], direction == Direction::Right);
        let line =
            |step: isize| cells.iter().find(|cell| Some(cell.line) == own.line.checked_add_signed(step));
        if direction.axis() == 1 {
            return line(direction.sign() as isize)
                .map(|cell| Self::nearest(cells, [own.across[usize::from(is_right)], cell.down[0]]));
        }
        let crossed = if is_right == rightward {
            index.checked_add_signed(direction.sign() as isize)
        } else {
            Some(index)
        };
        match crossed
            .and_then(|index| cells.get(index))
            .filter(|cell| cell.line == own.line && !cell.text.is_empty())
        {
            Some(cell) => Some(Self::at_edge(cell, rightward)),
            None if rightward == own.right_to_left => {
                line(-1).map(|cell| Self::after(line_text(cells, cell.line).end))
            }
            None => line(1).map(|cell| Self::before(line_text(cells, cell.line).start)),
        }
    }
}
