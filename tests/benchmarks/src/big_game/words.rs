//! Made-up words in six languages, of which a few are common and most are rare.

use super::Random;

pub const LOCALES: [&str; 6] = ["en", "de", "fr", "ru", "ja", "ar"];
const VOCABULARY: usize = 6000;

pub struct Words {
    by_locale: [Vec<String>; 6],
    random: Random,
}

fn word(locale: &str, random: &mut Random) -> String {
    let mut letters = |alphabet: Vec<char>, [least, most]: [usize; 2]| -> String {
        (0..least + random.below(most - least + 1)).map(|_| alphabet[random.below(alphabet.len())]).collect()
    };
    let latin = |accented: &str| ('a'..='z').chain(accented.chars()).collect();
    match locale {
        "de" => letters(latin("äöüß"), [3, 8]),
        "fr" => letters(latin("àçèéô"), [3, 8]),
        "ru" => letters(('а'..='я').collect(), [3, 8]),
        "ar" => letters(('\u{627}'..='\u{63a}').chain('\u{641}'..='\u{648}').collect(), [3, 8]),
        "ja" => {
            let ideographs = ('\u{4e00}'..).step_by(9).take(2100).collect();
            letters(ideographs, [1, 2]) + &letters(('あ'..='ん').collect(), [0, 2])
        }
        _ => letters(latin(""), [3, 8]),
    }
}

impl Words {
    pub fn new() -> Self {
        let mut random = Random(1);
        Self {
            by_locale: LOCALES.map(|locale| (0..VOCABULARY).map(|_| word(locale, &mut random)).collect()),
            random,
        }
    }

    /// A text of this many words, in each locale.
    pub fn phrase(&mut self, length: usize) -> Vec<String> {
        // A rank whose logarithm is uniform follows Zipf's law.
        let mut rank =
            || (VOCABULARY as f64).powf(self.random.below(1 << 20) as f64 / f64::from(1 << 20)) as usize - 1;
        let texts = LOCALES.iter().zip(&self.by_locale).map(|(locale, words)| {
            let chosen: Vec<_> = (0..length).map(|_| words[rank()].as_str()).collect();
            chosen.join(if *locale == "ja" { "" } else { " " })
        });
        texts.collect()
    }
}
