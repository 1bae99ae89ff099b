//! The `Plural-Forms` of a PO file: an expression in C that gives the index of a count's form.

use crate::plurals::Plurals;

/// Values and signs in one formula. The longest in use has about 150.
const LONGEST: usize = 1000;
/// From the loosest to the tightest.
const LEVELS: [&[&str]; 6] =
    [&["||"], &["&&"], &["==", "!="], &["<=", ">=", "<", ">"], &["+", "-"], &["*", "/", "%"]];

/// The formula for a locale. Every language's forms repeat with each hundred, but for a few small counts.
pub fn written(plurals: &Plurals) -> String {
    let repeating = &plurals.by_count[100..200];
    let most_common = |forms: &mut dyn Iterator<Item = usize>| {
        let forms: Vec<_> = forms.collect();
        (0..plurals.forms.len())
            .max_by_key(|form| forms.iter().filter(|own| *own == form).count())
            .unwrap_or(0)
    };
    let by_digit: Vec<_> =
        (0..10).map(|digit| most_common(&mut repeating.iter().copied().skip(digit).step_by(10))).collect();
    let usual = most_common(&mut by_digit.iter().copied());

    // Each rule says where a form differs from what the rules after it give.
    let hundreds: Vec<_> = (0..100).map(|count| by_digit[count % 10]).collect();
    let all: Vec<_> = (0..plurals.by_count.len()).map(|count| repeating[count % 100]).collect();
    let rules = [
        ("n", &plurals.by_count[..], &all[..]),
        ("n%100", repeating, &hundreds),
        ("n%10", &by_digit, &[usual; 10]),
    ];
    let mut formula = String::new();
    for (operand, wanted, otherwise) in rules {
        for form in 0..plurals.forms.len() {
            let counts: Vec<_> = (0..wanted.len())
                .filter(|count| wanted[*count] == form && otherwise[*count] != form)
                .collect();
            let range = |run: &[usize]| match run {
                [only] => format!("{operand}=={only}"),
                _ => format!("({operand}>={} && {operand}<={})", run[0], run[run.len() - 1]),
            };
            let ranges: Vec<_> = counts.chunk_by(|a, b| a + 1 == *b).map(range).collect();
            if !ranges.is_empty() {
                formula += &format!("{} ? {form} : ", ranges.join(" || "));
            }
        }
    }
    format!("nplurals={}; plural=({formula}{usual});", plurals.forms.len())
}

pub enum Expression {
    Count,
    Number(u64),
    Not(Box<Self>),
    Binary(&'static str, Box<[Self; 2]>),
    Choice(Box<[Self; 3]>),
}

impl Expression {
    /// Reads the header's value, such as `nplurals=2; plural=n != 1;`.
    pub fn read(header: &str) -> Option<Self> {
        let text: String = header.split_whitespace().collect();
        let text = text
            .split(';')
            .find_map(|part| part.strip_prefix("plural="))
            .filter(|text| text.len() <= LONGEST)?;
        let mut parser = Parser(text);
        parser.choice().filter(|_| parser.0.is_empty())
    }

    pub fn value(&self, count: u64) -> u64 {
        match self {
            Self::Count => count,
            Self::Number(number) => *number,
            Self::Not(operand) => u64::from(operand.value(count) == 0),
            Self::Choice(parts) => parts[if parts[0].value(count) != 0 { 1 } else { 2 }].value(count),
            Self::Binary(sign, operands) => {
                let [left, right] = [operands[0].value(count), operands[1].value(count)];
                match *sign {
                    "+" => left.wrapping_add(right),
                    "-" => left.wrapping_sub(right),
                    "*" => left.wrapping_mul(right),
                    "/" => left.checked_div(right).unwrap_or(0),
                    "%" => left.checked_rem(right).unwrap_or(0),
                    "||" => u64::from(left != 0 || right != 0),
                    "&&" => u64::from(left != 0 && right != 0),
                    "==" => u64::from(left == right),
                    "!=" => u64::from(left != right),
                    "<=" => u64::from(left <= right),
                    ">=" => u64::from(left >= right),
                    "<" => u64::from(left < right),
                    _ => u64::from(left > right),
                }
            }
        }
    }
}

struct Parser<'a>(&'a str);

impl Parser<'_> {
    fn takes(&mut self, sign: &str) -> bool {
        self.0.strip_prefix(sign).map(|rest| self.0 = rest).is_some()
    }

    fn choice(&mut self) -> Option<Expression> {
        let condition = self.binary(0)?;
        if !self.takes("?") {
            return Some(condition);
        }
        let first = self.choice().filter(|_| self.takes(":"))?;
        Some(Expression::Choice(Box::new([condition, first, self.choice()?])))
    }

    /// Operands with the signs of this level, or of tighter ones, between them.
    fn binary(&mut self, level: usize) -> Option<Expression> {
        let mut left = self.operand()?;
        let signs = || {
            LEVELS
                .iter()
                .enumerate()
                .skip(level)
                .flat_map(|(own, signs)| signs.iter().map(move |sign| (own, *sign)))
        };
        while let Some((own, sign)) = signs().find(|(_, sign)| self.takes(sign)) {
            left = Expression::Binary(sign, Box::new([left, self.binary(own + 1)?]));
        }
        Some(left)
    }

    fn operand(&mut self) -> Option<Expression> {
        if self.takes("n") {
            Some(Expression::Count)
        } else if self.takes("!") {
            Some(Expression::Not(Box::new(self.operand()?)))
        } else if self.takes("(") {
            self.choice().filter(|_| self.takes(")"))
        } else {
            let (digits, rest) = self.0.split_at(self.0.bytes().take_while(u8::is_ascii_digit).count());
            self.0 = rest;
            digits.parse().ok().map(Expression::Number)
        }
    }
}

#[cfg(test)]
mod tests {
    use quoin_ui::internal::plural_form;

    use super::*;

    #[test]
    fn the_formula_of_each_locale_gives_the_form_that_the_game_shows() {
        for locale in "en fr pt-PT ja ru pl cs ar he lv lt sl ro cy ga mt is br gd fil".split(' ') {
            let (plurals, form) = (Plurals::of(locale), plural_form(locale));
            let formula = Expression::read(&written(&plurals)).unwrap();
            for count in 0..3000 {
                assert_eq!(
                    plurals.forms[formula.value(count.into()) as usize],
                    form(count),
                    "{locale}, {count}"
                );
            }
        }
        assert_eq!(written(&Plurals::of("en")), "nplurals=2; plural=(n==1 ? 0 : 1);");
    }

    #[test]
    fn formulas_are_read_with_the_precedence_of_c() {
        let russian = "nplurals=3; plural=n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2;";
        let formula = Expression::read(russian).unwrap();
        assert_eq!([1, 2, 5, 11, 21, 112].map(|count| formula.value(count)), [0, 1, 2, 2, 0, 2]);
        assert_eq!(Expression::read("plural=!n+10-2*3-1/0").unwrap().value(0), 5);
        assert!(
            ["plural=(n", "plural=n n", "plural=EXPRESSION", ""]
                .iter()
                .all(|text| Expression::read(text).is_none())
        );
    }
}
