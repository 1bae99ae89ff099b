//! How a locale writes numbers, which plural forms they take, and which way it reads. The rules are CLDR's.

use fixed_decimal::Decimal;
use icu_decimal::DecimalFormatter;
use icu_experimental::dimension::percent::formatter::PercentFormatter;
use icu_locale::Locale;
use icu_plurals::{PluralCategory, PluralRules};
use quoin_formats::internal::locale;

/// Places that a number shows at most, unless its placeholder says how many.
const PLACES: usize = 3;

/// ICU's formatters cannot move between threads, and are only a look-up in its tables, so none is kept.
pub(crate) struct Conventions {
    locale: Locale,
    /// Plural rules go by language, and ICU finds none for a language in its second script.
    plural_locale: Locale,
    pub(crate) reads_right_to_left: bool,
}

fn decimal(number: f64, places: Option<usize>) -> Decimal {
    let digits = format!("{number:.0$}", places.unwrap_or(PLACES));
    let digits = if places.is_some() { &digits } else { digits.trim_end_matches('0').trim_end_matches('.') };
    let is_zero = digits.bytes().all(|byte| matches!(byte, b'-' | b'0' | b'.'));
    digits.strip_prefix('-').filter(|_| is_zero).unwrap_or(digits).parse().unwrap_or_default()
}

impl Conventions {
    /// `shown` is the locale on screen, and `spoken` the one whose texts it has: they differ for a pseudo-locale.
    pub(crate) fn new(shown: &str, spoken: &str) -> Self {
        let locale = locale::parse(spoken).unwrap_or(Locale::UNKNOWN);
        let language = locale.id.language;
        let reaches_language = locale::fallbacks(spoken).iter().any(|tag| tag == language.as_str());
        let plural_locale = if reaches_language { locale.clone() } else { language.into() };
        Self { locale, plural_locale, reads_right_to_left: locale::reads_right_to_left(shown) }
    }

    /// 0.5 as 50%.
    pub(super) fn percent(&self, share: f64) -> String {
        let decimal = decimal(share * 100.0, Some(0));
        match PercentFormatter::try_new((&self.locale).into(), Default::default()) {
            Ok(formatter) => formatter.format(&decimal).to_string(),
            Err(_) => format!("{decimal}%"),
        }
    }

    pub(super) fn write(&self, number: f64, places: Option<usize>) -> String {
        let (decimal, formatter) =
            (decimal(number, places), DecimalFormatter::try_new((&self.locale).into(), Default::default()));
        formatter.map_or_else(|_| decimal.to_string(), |formatter| formatter.format(&decimal).to_string())
    }

    /// Every digit and sign.
    pub(crate) fn numerals(&self) -> String {
        self.write(-1_234_567_890.5, None) + &self.percent(0.0)
    }

    pub(super) fn category(&self, number: f64, is_rank: bool) -> &'static str {
        let rules = if is_rank { PluralRules::try_new_ordinal } else { PluralRules::try_new_cardinal };
        match rules((&self.plural_locale).into()).ok().map(|rules| rules.category_for(&decimal(number, None)))
        {
            Some(PluralCategory::Zero) => "zero",
            Some(PluralCategory::One) => "one",
            Some(PluralCategory::Two) => "two",
            Some(PluralCategory::Few) => "few",
            Some(PluralCategory::Many) => "many",
            Some(PluralCategory::Other) | None => "other",
        }
    }
}
