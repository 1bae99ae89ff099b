//! Frame UI's inline colours and links, as rich text. The layer's markup.lua does the same for the texts that scripts set.

use super::output::color;

pub fn rich(text: &str) -> String {
    converted(text, |words| words.replace('[', "[["), |tag| format!("[{tag}]"))
}

/// The words alone, for what cannot show colours or links.
pub fn plain(text: &str) -> String {
    converted(text, str::to_owned, |_| String::new())
}

fn converted(mut text: &str, words: fn(&str) -> String, tag: fn(&str) -> String) -> String {
    let (mut result, mut is_colored) = (String::new(), false);
    while let Some((before, after)) = text.split_once('|') {
        result += &words(before);
        let has_color = after.strip_prefix(['c', 'C']).and_then(|rest| color(rest.get(..8)?)).is_some();
        let link = after.strip_prefix(['H', 'h']).and_then(|rest| {
            let (target, rest) = rest.split_once("|h").filter(|(target, _)| target.contains(':'))?;
            Some((target, rest.split_once("|h")?))
        });
        if (has_color || after.starts_with(['r', 'R'])) && std::mem::replace(&mut is_colored, has_color) {
            result += &tag("/");
        }
        text = if has_color {
            result += &tag(&format!("color=#{}{}", &after[3..9], &after[1..3]));
            &after[9..]
        } else if let Some((target, (label, rest))) = link {
            let target = target.replace('%', "%25").replace('[', "%5B").replace(']', "%5D");
            result.extend([tag(&format!("link={target}")), tag("u=none"), words(label), tag("/"), tag("/")]);
            rest
        } else if let Some(rest) = after.strip_prefix(['r', 'R']) {
            rest
        } else {
            result.push('|');
            after
        };
    }
    result.push_str(&words(text));
    result.extend(is_colored.then(|| tag("/")));
    result
}
