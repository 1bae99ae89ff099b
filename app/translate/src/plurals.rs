//! A message with one plural in it, as a whole sentence for each form. Translators' tools know only those.

use quoin_ui::internal::{MessagePiece, message_pieces, plural_form};

use crate::Wording;

/// CLDR's order, which is also that of the forms in a PO file.
const FORMS: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];
/// By here a language has shown every form that a game's counts will meet.
pub const COUNTS: u32 = 1000;

/// A locale's plural forms for whole numbers.
pub struct Plurals {
    /// Those that it has.
    pub forms: Vec<&'static str>,
    /// For each count from 0, the index of its form.
    pub by_count: Vec<usize>,
}

impl Plurals {
    pub fn of(locale: &str) -> Self {
        let all: Vec<_> = (0..COUNTS).map(plural_form(locale)).collect();
        let forms: Vec<_> = FORMS.into_iter().filter(|form| all.contains(form)).collect();
        let by_count = all.iter().map(|form| forms.iter().position(|own| own == form).unwrap_or(0)).collect();
        Self { forms, by_count }
    }
}

/// Whether a name is that of a plural's case, such as `few` or `=0`.
pub fn is_form(name: &str) -> bool {
    FORMS.contains(&name) || name.strip_prefix('=').is_some_and(|count| count.parse::<u32>().is_ok())
}

/// What a message counts, and its sentence for each form. There is none unless it has one plain plural and no other
/// choice.
pub fn unfolded(message: &str) -> Option<(&str, Wording)> {
    let pieces = message_pieces(message);
    let mut plurals =
        pieces.iter().filter(|piece| !matches!(piece, MessagePiece::Words(_) | MessagePiece::Value(_)));
    let (Some(MessagePiece::Plural { name, cases, .. }), None) = (plurals.next(), plurals.next()) else {
        return None;
    };
    let sentence = |case: &str| {
        let mut text = String::new();
        for piece in &pieces {
            match piece {
                MessagePiece::Words(own) | MessagePiece::Value(own) => text += own,
                _ => text += &with_named_count(case, name)?,
            }
        }
        Some(text)
    };
    let forms = cases.iter().map(|(form, case)| Some(((*form).to_owned(), sentence(case)?)));
    Some((name, Wording::Forms(forms.collect::<Option<_>>()?)))
}

/// A case with `{name}` for each `#`, unless it holds a further choice.
fn with_named_count(case: &str, name: &str) -> Option<String> {
    let piece = |piece| match piece {
        MessagePiece::Words(words) => {
            let parts: Vec<_> =
                words.split("\\#").map(|part| part.replace('#', &format!("{{{name}}}"))).collect();
            Some(parts.join("#"))
        }
        MessagePiece::Value(value) => Some(value.to_owned()),
        _ => None,
    };
    message_pieces(case).into_iter().map(piece).collect()
}

/// The message that has these sentences. Every plural needs an `other`, which is the last if none is given.
pub fn folded(name: &str, forms: &[(String, String)]) -> String {
    let count = format!("{{{name}}}");
    let case = |(form, sentence): (&str, &str)| {
        let piece = |piece| match piece {
            MessagePiece::Words(words) => words.replace("\\#", "#").replace('#', "\\#"),
            MessagePiece::Value(value) if value == count => "#".into(),
            MessagePiece::Value(spelled)
            | MessagePiece::Choice(spelled)
            | MessagePiece::Plural { spelled, .. } => spelled.into(),
        };
        format!("{form} {{{}}}", message_pieces(sentence).into_iter().map(piece).collect::<String>())
    };
    let mut cases: Vec<_> = forms.iter().map(|(form, sentence)| (form.as_str(), sentence.as_str())).collect();
    cases.sort_by_key(|(form, _)| FORMS.iter().position(|own| own == form));
    if let Some(&(_, last)) = cases.last().filter(|(form, _)| *form != "other") {
        cases.push(("other", last));
    }
    format!("{{{name}, plural, {}}}", cases.into_iter().map(case).collect::<Vec<_>>().join(" "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_words_around_a_plural_go_into_each_form_and_a_number_sign_stays_one() {
        let (name, wording) = unfolded(r"#1 {who}: {n, plural, one {# \# coin} other {# coins}}!").unwrap();
        assert_eq!(wording.texts(), ["#1 {who}: {n} # coin!", "#1 {who}: {n} coins!"]);
        let Wording::Forms(forms) = wording else { panic!() };
        assert_eq!(
            folded(name, &forms),
            r"{n, plural, one {\#1 {who}: # \# coin!} other {\#1 {who}: # coins!}}"
        );
    }

    #[test]
    fn a_message_with_other_choices_stays_whole() {
        for message in [
            "plain {name}",
            "{a, plural, other {#}} {b, plural, other {#}}",
            "{a, plural, offset:1 other {#}}",
            "{a, selectordinal, other {#}}",
            "{a, plural, other {{b, select, other {x}}}}",
        ] {
            assert_eq!(unfolded(message), None, "{message}");
        }
    }
}
