//! One problem, and the rules.

use std::{
    collections::{BTreeMap, btree_map::Entry},
    fmt,
};

use quoin_formats::{Checks, Display, FileError};
use quoin_ui::Rule;
use serde::{Deserialize, Serialize};

use self::Severity::{Error, Warning};

/// How bad a problem is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Severity {
    /// A player would see it, or be stopped by it.
    Error,
    /// It deserves a look.
    Warning,
}

/// Each rule's name and severity, and whether each locale may break it in its own way.
pub(super) const RULES: &[(&str, Severity, bool)] = &[
    ("overflow", Error, true),
    ("missing-glyph", Error, true),
    ("missing-string", Error, true),
    ("reference", Error, false),
    ("binding", Error, false),
    ("markup", Error, true),
    ("damaged-string", Error, true),
    ("licence", Error, false),
    ("unreachable", Error, false),
    ("focus-trap", Error, false),
    ("draw-calls", Error, false),
    ("texture-memory", Error, false),
    ("ellipsis", Warning, true),
    ("safe-area", Warning, false),
    ("small-text", Warning, false),
    ("contrast", Warning, false),
    ("no-label", Warning, false),
    ("damaged-font", Warning, false),
    ("look", Warning, false),
    ("simple-host", Warning, false),
    ("unknown-kind", Warning, false),
    ("plural-forms", Warning, true),
    ("placeholders", Warning, true),
    ("stale-translation", Warning, true),
    ("sample-data", Warning, false),
    ("start-value", Warning, false),
    ("unused", Warning, false),
];

pub(super) fn name_of(rule: Rule) -> &'static str {
    match rule {
        Rule::MissingGlyph => "missing-glyph",
        Rule::MissingString => "missing-string",
        Rule::Binding => "binding",
        Rule::Markup => "markup",
        Rule::Effect | Rule::Look => "look",
        Rule::UnknownKind => "unknown-kind",
        _ => "reference",
    }
}

/// A problem, and the case that shows it at its worst.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// The rule's name.
    pub rule: &'static str,
    /// How bad it is.
    pub severity: Severity,
    /// The file that it lies in.
    pub file: String,
    /// The screen, unless it is the project's.
    pub screen: Option<String>,
    /// The element's id, which is a path inside instances.
    pub element: Option<String>,
    /// The locale.
    pub locale: Option<String>,
    /// The display.
    pub display: Option<Display>,
    /// The theme, unless it shows with none.
    pub theme: Option<String>,
    /// The set of data, unless it shows with the sample values. `default` stands for the start values alone.
    pub data: Option<String>,
    /// What is wrong.
    pub message: String,
    pub(super) amount: f32,
}

impl Finding {
    pub(super) fn is_silenced(&self, checks: &Checks) -> bool {
        let own = || checks.silenced.get(self.screen.as_ref()?)?.get(self.element.as_ref()?);
        checks.off.iter().chain(own().into_iter().flatten()).any(|rule| rule == self.rule)
    }

    /// The same for the same problem in another case. One that is measured has its measure in its message.
    fn identity(&self) -> Identity {
        let is_by_locale = RULES.iter().any(|(name, _, is_by_locale)| *name == self.rule && *is_by_locale);
        let (locale, message) = (
            self.locale.clone().filter(|_| is_by_locale),
            (self.amount == 0.0).then(|| self.message.clone()),
        );
        (self.screen.is_none(), self.file.clone(), self.element.clone(), self.rule, locale, message)
    }
}

/// A finding of a screen, as a cache keeps it.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredFinding {
    rule: String,
    file: String,
    message: String,
    /// The screen, the element, the locale, the theme and the set of data.
    case: [Option<String>; 5],
    display: Option<Display>,
    amount: f32,
}

impl From<Finding> for StoredFinding {
    fn from(
        Finding { rule, file, screen, element, locale, display, theme, data, message, amount, .. }: Finding,
    ) -> Self {
        Self {
            rule: rule.into(),
            file,
            message,
            case: [screen, element, locale, theme, data],
            display,
            amount,
        }
    }
}

impl StoredFinding {
    pub(super) fn restored(self) -> Option<Finding> {
        let Self { rule, file, message, case: [screen, element, locale, theme, data], display, amount } =
            self;
        let &(rule, severity, _) = RULES.iter().find(|(name, ..)| *name == rule)?;
        Some(Finding { rule, severity, file, screen, element, locale, display, theme, data, message, amount })
    }
}

/// Whether it may be there only because the checks did not see a file that could not be read.
pub fn is_unfounded(finding: &Finding, broken: &[FileError]) -> bool {
    let is_named = |error: &FileError| {
        let name = error.file.split_once('/').and_then(|(_, name)| name.strip_suffix(".json"));
        finding.message.contains(&format!("{:?}", name.unwrap_or(&error.file)))
    };
    match finding.rule {
        "reference" => broken.iter().any(is_named),
        "binding" | "start-value" => broken.iter().any(|error| error.file.starts_with("data/")),
        "missing-string" => broken.iter().any(|error| error.file.eq_ignore_ascii_case("strings.csv")),
        "unused" => !broken.is_empty(),
        _ => false,
    }
}

/// A problem of a whole file. It is an error unless its rule is a known one that warns.
pub fn finding_of_file(rule: &'static str, error: FileError) -> Finding {
    let severity = RULES.iter().find(|(name, ..)| *name == rule).map_or(Error, |(_, severity, _)| *severity);
    let whole = error.to_string();
    let message =
        whole.strip_prefix(&error.file).unwrap_or(&whole).trim_start_matches([':', ',', ' ']).to_owned();
    Finding {
        rule,
        severity,
        file: error.file,
        screen: None,
        element: None,
        locale: None,
        display: None,
        theme: None,
        data: None,
        message,
        amount: 0.0,
    }
}

/// Its locale, display, data and theme, in words.
pub fn finding_case(finding: &Finding) -> String {
    let size =
        finding.display.as_ref().map(|Display { size: [width, height], .. }| format!("{width}x{height}"));
    let [data, theme] = [("data", &finding.data), ("theme", &finding.theme)]
        .map(|(kind, name)| name.as_ref().map(|name| format!("{kind} {name}")));
    [finding.locale.clone(), size, data, theme].into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// Whether it is the project's own, and its file, element, rule, locale and message.
type Identity = (bool, String, Option<String>, &'static str, Option<String>, Option<String>);

/// Each problem once, in the case that shows it at its worst.
#[derive(Default)]
pub(super) struct Worst(BTreeMap<Identity, Finding>);

impl Worst {
    pub(super) fn add(&mut self, findings: impl IntoIterator<Item = Finding>) {
        for finding in findings {
            match self.0.entry(finding.identity()) {
                Entry::Vacant(place) => _ = place.insert(finding),
                Entry::Occupied(mut known) if finding.amount > known.get().amount + 0.01 => {
                    _ = known.insert(finding)
                }
                Entry::Occupied(_) => {}
            }
        }
    }

    pub(super) fn into_findings(self) -> Vec<Finding> {
        self.0.into_values().collect()
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(if *self == Error { "error" } else { "warning" })
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.file)?;
        self.element.iter().try_for_each(|element| write!(formatter, ", element {element:?}"))?;
        write!(formatter, ": {}", self.message)?;
        Some(finding_case(self))
            .filter(|case| !case.is_empty())
            .iter()
            .try_for_each(|case| write!(formatter, " ({case})"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_broken_file_hides_only_the_findings_that_it_may_cause() {
        let hidden = |file: &str| {
            ["missing-string", "unused", "reference"].map(|rule| {
                let finding = finding_of_file(rule, FileError::new("quoin.json", "is wrong"));
                is_unfounded(&finding, &[FileError::new(file, "is broken")])
            })
        };
        assert_eq!(hidden("strings.csv"), [true, true, false]);
        assert_eq!(hidden("screens/hud.json"), [false, true, false]);
    }
}
