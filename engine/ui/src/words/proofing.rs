//! Finds what is wrong with a message by reading it, with no values at hand.

use std::collections::BTreeSet;

use super::{Conventions, syntax};

/// Why a message cannot be filled in, whatever its values are.
pub(crate) fn mistake_in(message: &str) -> Option<String> {
    syntax::read_all(message, 1, &mut |_, _| {}).err()
}

/// The forms that a locale needs, where a plural has only English's two. A translator who names more of them, or
/// only `other`, has chosen to let some share their words.
pub(crate) fn lacking_plural_forms(message: &str, locale: &str) -> Vec<&'static str> {
    let mut lacking = Vec::new();
    // A message that cannot be read is reported as that.
    _ = syntax::read_all(message, 1, &mut |_, kind| {
        let syntax::Kind::Plural { is_rank: false, cases, .. } = kind else { return };
        let named =
            cases.iter().map(|(name, _)| *name).filter(|name| !name.starts_with('=') && *name != "other");
        if !named.eq(["one"]) {
            return;
        }
        let conventions = Conventions::new(locale, locale);
        let mut served_by_other = Vec::new();
        for count in (2..=111).filter(|count| cases.iter().all(|(name, _)| *name != format!("={count}"))) {
            let form = conventions.category(count.into(), false);
            if form != "one" && !served_by_other.contains(&form) {
                served_by_other.push(form);
            }
        }
        if served_by_other.len() > 1 {
            lacking = served_by_other.into_iter().filter(|form| *form != "other").collect();
        }
    });
    lacking
}

/// A name that only the translation has, and one that only the original has. Either alone may be meant: one
/// language needs a gender, and another no number.
pub(crate) fn renamed_value(original: &str, translation: &str) -> Option<[String; 2]> {
    let [old, new] = [original, translation].map(|message| {
        let mut names = BTreeSet::new();
        _ = syntax::read_all(message, 1, &mut |name, _| _ = names.insert(name.to_owned()));
        names
    });
    Some([new.difference(&old).next()?.clone(), old.difference(&new).next()?.clone()])
}
