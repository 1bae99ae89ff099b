//! Numbers as a locale writes them, and the plural forms that they take. The rules are CLDR's.

use fixed_decimal::Decimal;
use icu_decimal::DecimalFormatter;
use icu_locale_core::Locale;
use icu_plurals::{PluralCategory, PluralRules};

/// Places that a number shows at most, unless its placeholder says how many.
const PLACES: usize = 3;

/// ICU's formatters cannot move between threads, and are only a look-up in its tables, so none is kept.
pub(crate) struct Numbers(Locale);

fn decimal(number: f64, places: Option<usize>) -> Decimal {
    let digits = format!("{number:.0$}", places.unwrap_or(PLACES));
    let digits = if places.is_some() { &digits } else { digits.trim_end_matches('0').trim_end_matches('.') };
    let is_zero = digits.bytes().all(|byte| matches!(byte, b'-' | b'0' | b'.'));
    digits.strip_prefix('-').filter(|_| is_zero).unwrap_or(digits).parse().unwrap_or_default()
}

impl Numbers {
    pub(crate) fn new(locale: &str) -> Self {
        Self(Locale::try_from_str(&locale.replace('_', "-")).unwrap_or(Locale::UNKNOWN))
    }

    pub(super) fn write(&self, number: f64, places: Option<usize>) -> String {
        let (decimal, formatter) =
            (decimal(number, places), DecimalFormatter::try_new((&self.0).into(), Default::default()));
        formatter.map_or_else(|_| decimal.to_string(), |formatter| formatter.format(&decimal).to_string())
    }

    /// Every digit and sign.
    pub(crate) fn numerals(&self) -> String {
        self.write(-1_234_567_890.5, None) + "%"
    }

    pub(super) fn category(&self, number: f64, is_rank: bool) -> &'static str {
        let rules = if is_rank { PluralRules::try_new_ordinal } else { PluralRules::try_new_cardinal };
        match rules((&self.0).into()).ok().map(|rules| rules.category_for(&decimal(number, None))) {
            Some(PluralCategory::Zero) => "zero",
            Some(PluralCategory::One) => "one",
            Some(PluralCategory::Two) => "two",
            Some(PluralCategory::Few) => "few",
            Some(PluralCategory::Many) => "many",
            Some(PluralCategory::Other) | None => "other",
        }
    }
}
