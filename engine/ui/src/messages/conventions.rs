//! How a locale writes numbers, which plural forms they take, and which way it reads. The rules are CLDR's.

use fixed_decimal::Decimal;
use icu_decimal::{CompactDecimalFormatter, DecimalFormatter, options::GroupingStrategy};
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

    /// With at least this many digits before the point, and no groups: 7 as 007.
    pub(super) fn padded(&self, number: f64, digits: usize, places: usize) -> String {
        let mut decimal = decimal(number, Some(places));
        decimal.absolute.pad_start(digits as i16);
        self.ungrouped(&decimal)
    }

    fn ungrouped(&self, decimal: &Decimal) -> String {
        let formatter = DecimalFormatter::try_new((&self.locale).into(), GroupingStrategy::Never.into());
        formatter.map_or_else(|_| decimal.to_string(), |formatter| formatter.format(decimal).to_string())
    }

    /// 1,234,567 as 1.2M.
    pub(super) fn compact(&self, number: f64) -> String {
        match CompactDecimalFormatter::try_new_short((&self.locale).into(), Default::default()) {
            Ok(formatter) => formatter.format(&decimal(number, None)).to_string(),
            Err(_) => self.write(number, None),
        }
    }

    /// 185 seconds as 3:05, and with hours from 3,600 on. What is left after `places` decimals is dropped.
    pub(super) fn duration(&self, seconds: f64, places: usize) -> String {
        // CLDR's patterns for a duration have a full stop in these languages.
        let separator =
            if ["da", "fi", "id", "si"].contains(&self.locale.id.language.as_str()) { "." } else { ":" };
        let scale = 10_f64.powi(places as i32);
        // 1.15 times 100 is a hair under 115.
        let length = (seconds.abs() * scale + 1e-6).floor() / scale;
        let (hours, minutes) = ((length / 3600.0).floor(), (length / 60.0).floor() % 60.0);
        let mut fields = Vec::from_iter((hours > 0.0).then(|| self.padded(hours, 1, 0)));
        fields.push(self.padded(minutes, fields.len() + 1, 0));
        fields.push(self.padded(length % 60.0, 2, places));
        let minus = if seconds < 0.0 && length > 0.0 {
            self.padded(-1.0, 1, 0).replace(&self.padded(1.0, 1, 0), "")
        } else {
            String::new()
        };
        minus + &fields.join(separator)
    }

    /// The sign before the decimals, and the one between groups of digits.
    pub(crate) fn separators(&self) -> [char; 2] {
        let written = self.write(1_234_567.5, None);
        let mut signs = written.chars().filter(|character| !character.is_numeric());
        [signs.next_back().unwrap_or('.'), signs.next().unwrap_or(',')]
    }

    /// The digits from 0 to 9.
    pub(crate) fn digits(&self) -> Vec<char> {
        self.padded(123_456_789.0, 10, 0).chars().collect()
    }

    /// Every digit and sign that a message's numbers may have.
    pub(crate) fn numerals(&self, message: &str) -> String {
        let mut all = self.write(-1_234_567_890.5, None) + &self.percent(0.0);
        if message.contains("duration") {
            all += &self.duration(0.0, 0);
        }
        if message.contains("compact") {
            all.extend((3..15).map(|power| self.compact(2.0 * 10_f64.powi(power))));
        }
        all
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
