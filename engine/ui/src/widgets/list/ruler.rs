//! Where each line of a list starts. Only the lines that have rows are measured, and every other counts as a usual
//! one, so nothing here grows with the list.

use std::{collections::BTreeMap, ops::Range};

use super::super::scroll::count_while;

pub(super) struct Ruler {
    pub lines: usize,
    /// The pitch of a line that has not been measured: its size, and the gap after it.
    pub usual: f64,
    /// Room before the first line.
    lead: f64,
    /// Each measured line, with how much longer than usual it and all before it are together.
    excess: Vec<(usize, f64)>,
}

impl Ruler {
    pub(super) fn new(lines: usize, usual: f64, lead: f64, pitches: &BTreeMap<usize, f64>) -> Self {
        let summed = pitches.iter().scan(0.0, |sum, (line, pitch)| {
            *sum += pitch - usual;
            Some((*line, *sum))
        });
        Self { lines, usual, lead, excess: summed.collect() }
    }

    /// With the number of lines, that is where the last one's gap ends.
    pub(super) fn start(&self, line: usize) -> f64 {
        let measured = self.excess.partition_point(|(other, _)| *other < line);
        self.lead
            + line as f64 * self.usual
            + self.excess[..measured].last().map_or(0.0, |(_, excess)| *excess)
    }

    /// The last line that starts at or before an offset.
    pub(super) fn line_at(&self, offset: f64) -> usize {
        count_while(self.lines, |line| self.start(line) <= offset + 1e-6).saturating_sub(1)
    }

    /// The lines that reach between two offsets, or touch them.
    pub(super) fn lines_between(&self, from: f64, to: f64) -> Range<usize> {
        count_while(self.lines, |line| self.start(line + 1) < from)..(self.line_at(to) + 1).min(self.lines)
    }

    /// An offset as it would be if every line were a usual one. That does not change as other lines are measured.
    pub(super) fn evened(&self, offset: f64) -> f64 {
        let line = self.line_at(offset);
        let (start, end) = (self.start(line), self.start(line + 1));
        (line as f64 + ((offset - start) / (end - start).max(1e-6)).clamp(0.0, 1.0)) * self.usual
    }

    /// The offset that comes to this when it is evened.
    pub(super) fn unevened(&self, evened: f64) -> f64 {
        let lines = (evened / self.usual).clamp(0.0, self.lines as f64);
        let line = lines as usize;
        self.start(line) + lines.fract() * (self.start(line + 1) - self.start(line))
    }
}
