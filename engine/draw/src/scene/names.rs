//! Small numbers for the names of materials and slots.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

/// After this many new names, those that are no longer in use give up their numbers.
const NAMES_PER_SWEEP: usize = 1024;

#[derive(Default)]
pub(super) struct Names {
    /// Each stands one before its number, since 0 means "none".
    list: Vec<Arc<str>>,
    numbers: FxHashMap<Arc<str>, u16>,
    vacant: Vec<u16>,
    since_sweep: usize,
}

impl Names {
    pub(super) fn get(&self, number: u16) -> Option<Arc<str>> {
        self.list.get(usize::from(number.checked_sub(1)?)).cloned()
    }

    /// Any number that is not `in_use` may pass to another name.
    pub(super) fn number(&mut self, name: &str, in_use: impl Iterator<Item = u16>) -> u16 {
        if let Some(number) = self.numbers.get(name) {
            return *number;
        }
        self.since_sweep += 1;
        if self.since_sweep == NAMES_PER_SWEEP {
            self.since_sweep = 0;
            let in_use: FxHashSet<u16> = in_use.collect();
            let unused = self.numbers.extract_if(|_, number| !in_use.contains(number));
            self.vacant.extend(unused.map(|(_, number)| number));
        }
        let name = Arc::<str>::from(name);
        let number = if let Some(number) = self.vacant.pop() {
            self.list[usize::from(number) - 1] = name.clone();
            number
        } else if let Ok(number) = u16::try_from(self.list.len() + 1) {
            self.list.push(name.clone());
            number
        } else {
            // Every number is in use at once, so further names share the last.
            return u16::MAX;
        };
        self.numbers.insert(name, number);
        number
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_names_in_use_keep_their_numbers() {
        let mut names = Names::default();
        let kept = names.number("kept", std::iter::empty());
        for name in (0..100_000).map(|index: u32| index.to_string()) {
            let number = names.number(&name, std::iter::once(kept));
            assert_eq!(names.get(number).as_deref(), Some(name.as_str()));
        }
        assert_eq!(names.get(kept).as_deref(), Some("kept"));
        assert!(names.list.len() <= 2 * NAMES_PER_SWEEP);
    }
}
