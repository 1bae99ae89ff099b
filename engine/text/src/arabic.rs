//! Arabic's presentation forms, for fonts that have those and no rules for joining.

use unicode_bidi::{BidiClass, bidi_class};

use self::Form::{Final, Initial, Isolated};

/// The shape that a letter takes for its neighbours, in the order in which Unicode lists them.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Form {
    Isolated,
    Final,
    Initial,
    Medial,
}

impl Form {
    fn of(joins_before: bool, joins_after: bool) -> Self {
        [Isolated, Final, Initial, Self::Medial][usize::from(joins_before) + 2 * usize::from(joins_after)]
    }
}

/// Each letter, its isolated form, and how many forms it has. Those with two join only to the letter before.
#[rustfmt::skip]
const LETTERS: &[(u16, u16, u8)] = &[
    (0x0621, 0xfe80, 1), (0x0622, 0xfe81, 2), (0x0623, 0xfe83, 2), (0x0624, 0xfe85, 2),
    (0x0625, 0xfe87, 2), (0x0626, 0xfe89, 4), (0x0627, 0xfe8d, 2), (0x0628, 0xfe8f, 4),
    (0x0629, 0xfe93, 2), (0x062a, 0xfe95, 4), (0x062b, 0xfe99, 4), (0x062c, 0xfe9d, 4),
    (0x062d, 0xfea1, 4), (0x062e, 0xfea5, 4), (0x062f, 0xfea9, 2), (0x0630, 0xfeab, 2),
    (0x0631, 0xfead, 2), (0x0632, 0xfeaf, 2), (0x0633, 0xfeb1, 4), (0x0634, 0xfeb5, 4),
    (0x0635, 0xfeb9, 4), (0x0636, 0xfebd, 4), (0x0637, 0xfec1, 4), (0x0638, 0xfec5, 4),
    (0x0639, 0xfec9, 4), (0x063a, 0xfecd, 4), (0x0641, 0xfed1, 4), (0x0642, 0xfed5, 4),
    (0x0643, 0xfed9, 4), (0x0644, 0xfedd, 4), (0x0645, 0xfee1, 4), (0x0646, 0xfee5, 4),
    (0x0647, 0xfee9, 4), (0x0648, 0xfeed, 2), (0x0649, 0xfeef, 2), (0x064a, 0xfef1, 4),
    (0x0671, 0xfb50, 2), (0x0677, 0xfbdd, 1), (0x0679, 0xfb66, 4), (0x067a, 0xfb5e, 4),
    (0x067b, 0xfb52, 4), (0x067e, 0xfb56, 4), (0x067f, 0xfb62, 4), (0x0680, 0xfb5a, 4),
    (0x0683, 0xfb76, 4), (0x0684, 0xfb72, 4), (0x0686, 0xfb7a, 4), (0x0687, 0xfb7e, 4),
    (0x0688, 0xfb88, 2), (0x068c, 0xfb84, 2), (0x068d, 0xfb82, 2), (0x068e, 0xfb86, 2),
    (0x0691, 0xfb8c, 2), (0x0698, 0xfb8a, 2), (0x06a4, 0xfb6a, 4), (0x06a6, 0xfb6e, 4),
    (0x06a9, 0xfb8e, 4), (0x06ad, 0xfbd3, 4), (0x06af, 0xfb92, 4), (0x06b1, 0xfb9a, 4),
    (0x06b3, 0xfb96, 4), (0x06ba, 0xfb9e, 2), (0x06bb, 0xfba0, 4), (0x06be, 0xfbaa, 4),
    (0x06c0, 0xfba4, 2), (0x06c1, 0xfba6, 4), (0x06c5, 0xfbe0, 2), (0x06c6, 0xfbd9, 2),
    (0x06c7, 0xfbd7, 2), (0x06c8, 0xfbdb, 2), (0x06c9, 0xfbe2, 2), (0x06cb, 0xfbde, 2),
    (0x06cc, 0xfbfc, 4), (0x06d0, 0xfbe4, 4), (0x06d2, 0xfbae, 2), (0x06d3, 0xfbb0, 2),
];

/// The ligatures that such fonts usually have, with their form and their letters.
#[rustfmt::skip]
const LIGATURES: &[(char, Form, &str)] = &[
    ('\u{fc08}', Isolated, "\u{628}\u{645}"), ('\u{fc0e}', Isolated, "\u{62a}\u{645}"),
    ('\u{fc12}', Isolated, "\u{62b}\u{645}"), ('\u{fc32}', Isolated, "\u{641}\u{64a}"),
    ('\u{fc3f}', Isolated, "\u{644}\u{62c}"), ('\u{fc40}', Isolated, "\u{644}\u{62d}"),
    ('\u{fc41}', Isolated, "\u{644}\u{62e}"), ('\u{fc42}', Isolated, "\u{644}\u{645}"),
    ('\u{fc43}', Isolated, "\u{644}\u{649}"), ('\u{fc44}', Isolated, "\u{644}\u{64a}"),
    ('\u{fc4e}', Isolated, "\u{646}\u{645}"), ('\u{fc6a}', Final, "\u{628}\u{631}"),
    ('\u{fc6d}', Final, "\u{628}\u{646}"), ('\u{fc6f}', Final, "\u{628}\u{64a}"),
    ('\u{fc70}', Final, "\u{62a}\u{631}"), ('\u{fc73}', Final, "\u{62a}\u{646}"),
    ('\u{fc75}', Final, "\u{62a}\u{64a}"), ('\u{fc86}', Final, "\u{644}\u{649}"),
    ('\u{fc8f}', Final, "\u{646}\u{64a}"), ('\u{fc91}', Final, "\u{64a}\u{631}"),
    ('\u{fc94}', Final, "\u{64a}\u{646}"), ('\u{fc9c}', Initial, "\u{628}\u{62c}"),
    ('\u{fc9d}', Initial, "\u{628}\u{62d}"), ('\u{fc9e}', Initial, "\u{628}\u{62e}"),
    ('\u{fc9f}', Initial, "\u{628}\u{645}"), ('\u{fca1}', Initial, "\u{62a}\u{62c}"),
    ('\u{fca2}', Initial, "\u{62a}\u{62d}"), ('\u{fca3}', Initial, "\u{62a}\u{62e}"),
    ('\u{fca4}', Initial, "\u{62a}\u{645}"), ('\u{fca8}', Initial, "\u{62c}\u{645}"),
    ('\u{fcaa}', Initial, "\u{62d}\u{645}"), ('\u{fcac}', Initial, "\u{62e}\u{645}"),
    ('\u{fcb0}', Initial, "\u{633}\u{645}"), ('\u{fcc9}', Initial, "\u{644}\u{62c}"),
    ('\u{fcca}', Initial, "\u{644}\u{62d}"), ('\u{fccb}', Initial, "\u{644}\u{62e}"),
    ('\u{fccc}', Initial, "\u{644}\u{645}"), ('\u{fccd}', Initial, "\u{644}\u{647}"),
    ('\u{fcce}', Initial, "\u{645}\u{62c}"), ('\u{fccf}', Initial, "\u{645}\u{62d}"),
    ('\u{fcd0}', Initial, "\u{645}\u{62e}"), ('\u{fcd1}', Initial, "\u{645}\u{645}"),
    ('\u{fcd2}', Initial, "\u{646}\u{62c}"), ('\u{fcd3}', Initial, "\u{646}\u{62d}"),
    ('\u{fcd4}', Initial, "\u{646}\u{62e}"), ('\u{fcd5}', Initial, "\u{646}\u{645}"),
    ('\u{fcda}', Initial, "\u{64a}\u{62c}"), ('\u{fcdb}', Initial, "\u{64a}\u{62d}"),
    ('\u{fcdc}', Initial, "\u{64a}\u{62e}"), ('\u{fcdd}', Initial, "\u{64a}\u{645}"),
    ('\u{fd30}', Initial, "\u{634}\u{645}"), ('\u{fd88}', Initial, "\u{644}\u{645}\u{62d}"),
    ('\u{fef5}', Isolated, "\u{644}\u{622}"), ('\u{fef6}', Final, "\u{644}\u{622}"),
    ('\u{fef7}', Isolated, "\u{644}\u{623}"), ('\u{fef8}', Final, "\u{644}\u{623}"),
    ('\u{fef9}', Isolated, "\u{644}\u{625}"), ('\u{fefa}', Final, "\u{644}\u{625}"),
    ('\u{fefb}', Isolated, "\u{644}\u{627}"), ('\u{fefc}', Final, "\u{644}\u{627}"),
];

/// A shadda with a vowel, as one mark.
pub(crate) const MARK_LIGATURES: [(char, [char; 2]); 4] = [
    ('\u{fc5e}', ['\u{651}', '\u{64c}']),
    ('\u{fc60}', ['\u{651}', '\u{64e}']),
    ('\u{fc61}', ['\u{651}', '\u{64f}']),
    ('\u{fc62}', ['\u{651}', '\u{650}']),
];

/// The presentation forms of one letter.
#[derive(Clone, Copy)]
pub(crate) struct Forms {
    first: u16,
    count: u8,
}

impl Forms {
    pub(crate) fn of(letter: char) -> Option<Self> {
        let index = LETTERS.binary_search_by_key(&u32::from(letter), |row| row.0.into()).ok()?;
        Some(Self { first: LETTERS[index].1, count: LETTERS[index].2 })
    }

    pub(crate) fn get(self, form: Form) -> Option<char> {
        char::from_u32(u32::from(self.first) + form as u32).filter(|_| (form as u8) < self.count)
    }

    pub(crate) fn isolated(self) -> char {
        self.get(Isolated).unwrap_or_default()
    }
}

pub(crate) fn letters() -> impl Iterator<Item = (char, Forms)> {
    LETTERS
        .iter()
        .filter_map(|&(letter, first, count)| Some((char::from_u32(letter.into())?, Forms { first, count })))
}

/// Each ligature, with the presentation forms that it replaces.
pub(crate) fn ligatures() -> impl Iterator<Item = (char, Vec<char>)> {
    LIGATURES.iter().filter_map(|(ligature, form, letters)| {
        let last = letters.chars().count() - 1;
        let parts = letters.chars().enumerate().map(|(index, letter)| {
            Forms::of(letter)?.get(Form::of(index > 0 || *form == Final, index < last || *form == Initial))
        });
        Some((*ligature, parts.collect::<Option<_>>()?))
    })
}

/// Whether a character is one that joining may put in the place of others.
pub(crate) fn is_presentation_form(character: char) -> bool {
    matches!(character, '\u{fb50}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
}

/// Replaces letters with the forms that a font `has`. `around` is the text before and after them.
pub(crate) fn join(characters: &mut Vec<(u32, char)>, around: [&str; 2], has: impl Fn(char) -> bool) {
    let is_base = |character: &char| bidi_class(*character) != BidiClass::NSM;
    let joins = |character: Option<char>, form: Form| {
        character.is_some_and(|character| {
            matches!(character, '\u{640}' | '\u{200d}')
                || Forms::of(character).is_some_and(|forms| forms.get(form).is_some())
        })
    };
    let mut before = around[0].chars().rfind(is_base);
    for index in 0..characters.len() {
        let letter = characters[index].1;
        if !is_base(&letter) {
            continue;
        }
        let after = characters[index + 1..]
            .iter()
            .map(|(_, character)| *character)
            .chain(around[1].chars())
            .find(is_base);
        let form = Form::of(
            joins(before, Initial) && joins(Some(letter), Final),
            joins(Some(letter), Initial) && joins(after, Final),
        );
        characters[index].1 =
            Forms::of(letter).and_then(|forms| forms.get(form)).filter(|form| has(*form)).unwrap_or(letter);
        before = Some(letter);
    }
    // Only lam with alef has to be one glyph.
    for (ligature, parts) in ligatures().filter(|(ligature, _)| *ligature >= '\u{fef5}' && has(*ligature)) {
        characters.dedup_by(|second, first| {
            let is_pair = parts == [first.1, second.1];
            if is_pair {
                first.1 = ligature;
            }
            is_pair
        });
    }
}
