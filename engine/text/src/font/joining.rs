//! A GSUB table that joins Arabic, for a font that has presentation forms and no such rules of its own.

use std::collections::BTreeMap;

use crate::arabic::{self, Form};

/// In the order of their tags, as the table lists them. The ligatures' feature follows.
pub(super) const FEATURES: [(&[u8; 4], Form); 4] =
    [(b"fina", Form::Final), (b"init", Form::Initial), (b"isol", Form::Isolated), (b"medi", Form::Medial)];
/// Where Windows' Traditional Arabic page keeps the ligature of lam, lam and heh.
const PRIVATE_ALLAH: (char, [char; 3]) = ('\u{f201}', ['\u{fedf}', '\u{fee0}', '\u{feea}']);
const SINGLE: u16 = 1;
const LIGATURE: u16 = 4;
const IGNORE_MARKS: u16 = 8;

/// A table in 16-bit words.
type Words = Vec<u16>;

/// `head`, then for each child its prefix and its offset, then the children.
fn with_children(head: &[u16], children: Vec<(Words, Words)>) -> Words {
    let mut end = head.len() + children.iter().map(|(prefix, _)| prefix.len() + 1).sum::<usize>();
    let mut words = head.to_vec();
    for (prefix, child) in &children {
        words.extend(prefix);
        words.push(2 * end as u16);
        end += child.len();
    }
    words.extend(children.into_iter().flat_map(|(_, child)| child));
    words
}

fn list(children: Vec<Words>) -> Words {
    with_children(&[children.len() as u16], children.into_iter().map(|child| (Vec::new(), child)).collect())
}

fn tagged_list(children: Vec<(&[u8; 4], Words)>) -> Words {
    let words = |tag: &[u8; 4]| tag.as_chunks().0.iter().map(|pair| u16::from_be_bytes(*pair)).collect();
    with_children(
        &[children.len() as u16],
        children.into_iter().map(|(tag, child)| (words(tag), child)).collect(),
    )
}

/// A lookup of one subtable, whose second word becomes the offset of its coverage.
fn lookup(kind: u16, flags: u16, mut subtable: Words, covered: Words) -> Words {
    subtable[1] = 2 * subtable.len() as u16;
    [vec![kind, flags, 1, 8], subtable, vec![1, covered.len() as u16], covered].concat()
}

fn singles(replacements: BTreeMap<u16, u16>) -> Words {
    let subtable = [2, 0, replacements.len() as u16].into_iter().chain(replacements.values().copied());
    lookup(SINGLE, IGNORE_MARKS, subtable.collect(), replacements.into_keys().collect())
}

fn ligatures(flags: u16, mut all: Vec<(u16, Vec<u16>)>) -> Words {
    all.sort_by_key(|(_, parts)| std::cmp::Reverse(parts.len()));
    let mut sets = BTreeMap::<u16, Vec<Words>>::new();
    for (ligature, parts) in all {
        sets.entry(parts[0]).or_default().push([&[ligature, parts.len() as u16], &parts[1..]].concat());
    }
    let covered: Words = sets.keys().copied().collect();
    let sets = sets.into_values().map(|set| (Vec::new(), list(set))).collect();
    lookup(LIGATURE, flags, with_children(&[1, 0, covered.len() as u16], sets), covered)
}

/// `None` if the font has no joined form.
pub(super) fn gsub(glyph: impl Fn(char) -> Option<u16>, is_symbol_font: bool) -> Option<Vec<u8>> {
    let replacements = FEATURES.map(|(_, form)| {
        let pairs =
            arabic::letters().filter_map(|(letter, forms)| Some((glyph(letter)?, glyph(forms.get(form)?)?)));
        pairs.filter(|(letter, form)| letter != form).collect::<BTreeMap<_, _>>()
    });
    if replacements.iter().all(BTreeMap::is_empty) {
        return None;
    }
    let in_glyphs = |(ligature, parts): (char, Vec<char>)| {
        Some((glyph(ligature)?, parts.into_iter().map(&glyph).collect::<Option<Vec<_>>>()?))
    };
    let marks = arabic::MARK_LIGATURES.map(|(ligature, parts)| (ligature, parts.to_vec()));
    let mut lookups: Vec<_> = replacements.into_iter().map(singles).collect();
    let private = is_symbol_font.then(|| (PRIVATE_ALLAH.0, PRIVATE_ALLAH.1.to_vec()));
    lookups.push(ligatures(IGNORE_MARKS, arabic::ligatures().chain(private).filter_map(in_glyphs).collect()));
    lookups.push(ligatures(0, marks.into_iter().filter_map(in_glyphs).collect()));

    let forms = (0..).zip(FEATURES).map(|(lookup, (tag, _))| (tag, vec![0, 1, lookup]));
    let features = tagged_list(forms.chain([(b"rlig", vec![0, 2, 4, 5])]).collect());
    // A script with only its default language, which has all five features and requires none.
    let scripts = tagged_list(vec![(b"arab", vec![4, 0, 0, u16::MAX, 5, 0, 1, 2, 3, 4])]);
    let lists = [scripts, features, list(lookups)].map(|list| (Vec::new(), list));
    Some(with_children(&[1, 0], lists.into()).into_iter().flat_map(u16::to_be_bytes).collect())
}
