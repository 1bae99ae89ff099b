//! Sums typed into number fields.

const DEEPEST_NESTING: usize = 32;

/// The value of numbers joined by `+ - * /` and brackets. A comma may be the decimal mark.
pub fn evaluate(text: &str) -> Option<f32> {
    let text = text.replace(',', ".");
    let mut rest = text.as_str();
    sum(&mut rest, 0).filter(|value| rest.trim().is_empty() && value.is_finite())
}

fn take(rest: &mut &str, signs: &str) -> Option<char> {
    let sign = rest.trim_start().chars().next().filter(|next| signs.contains(*next))?;
    *rest = &rest.trim_start()[1..];
    Some(sign)
}

fn sum(rest: &mut &str, depth: usize) -> Option<f32> {
    let mut value = product(rest, depth)?;
    while let Some(sign) = take(rest, "+-") {
        value += product(rest, depth)? * if sign == '+' { 1.0 } else { -1.0 };
    }
    Some(value)
}

fn product(rest: &mut &str, depth: usize) -> Option<f32> {
    let mut value = operand(rest, depth)?;
    while let Some(sign) = take(rest, "*/") {
        value = if sign == '*' { value * operand(rest, depth)? } else { value / operand(rest, depth)? };
    }
    Some(value)
}

fn operand(rest: &mut &str, depth: usize) -> Option<f32> {
    match take(rest, "(-+") {
        Some(_) if depth == DEEPEST_NESTING => None,
        Some('(') => sum(rest, depth + 1).filter(|_| take(rest, ")").is_some()),
        Some('-') => operand(rest, depth + 1).map(|value| -value),
        Some(_) => operand(rest, depth + 1),
        None => {
            let text = rest.trim_start();
            let end = text.find(|next: char| !next.is_ascii_digit() && next != '.').unwrap_or(text.len());
            *rest = &text[end..];
            text[..end].parse().ok()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::evaluate;

    #[test]
    fn sums_follow_the_usual_precedence() {
        for (text, value) in
            [("12", 12.0), (" 1280 / 2 - 40 ", 600.0), ("2+3*4", 14.0), ("-(2+3)*4", -20.0), ("1,5", 1.5)]
        {
            assert_eq!(evaluate(text), Some(value), "{text}");
        }
    }

    #[test]
    fn what_is_no_finite_number_is_refused() {
        for text in ["", "abc", "1/0", "2+", "(2", "2)", "1 2", "½", &"(".repeat(100_000)] {
            assert_eq!(evaluate(text), None);
        }
    }
}
