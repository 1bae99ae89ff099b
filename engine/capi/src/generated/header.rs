use std::path::Path;

use super::{ROOT, hold};

const RULES: &str = "/* Quoin's runtime. This file is generated from engine/capi/src.
 *
 * - Strings are UTF-8, and end in a zero.
 * - A function that fails returns false or NULL, and quoin_error says why. NULL for a UI or a string is such a failure.
 *   Where false, 0 or NULL is also an answer, quoin_failed tells the two apart.
 * - What a function returns belongs to the UI, and lasts until the next call on that, unless it says otherwise.
 * - A QuoinElement or a QuoinPath belongs to the UI that gave it, and 0 is none. An element's handle fails once the element
 *   has gone, and never comes to mean another. A path's lasts as long as the UI.
 * - A UI stays on the thread that loaded it.
 */";

pub(super) fn header() -> String {
    let mut config = cbindgen::Config::default();
    (config.language, config.style, config.documentation_style) =
        (cbindgen::Language::C, cbindgen::Style::Both, cbindgen::DocumentationStyle::C99);
    (config.header, config.include_guard) = (Some(RULES.into()), Some("QUOIN_H".into()));
    (config.cpp_compat, config.usize_is_size_t, config.no_includes, config.line_length) =
        (true, true, true, 120);
    config.sys_includes = ["stdbool.h", "stddef.h", "stdint.h"].map(String::from).into();
    config.export.include = vec!["QuoinVertex".into(), "QuoinSimpleVertex".into()];
    let mut header = Vec::new();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(Path::new(ROOT).join("src/lib.rs"))
        .generate()
        .unwrap()
        .write(&mut header);
    String::from_utf8(header).unwrap()
}

/// Each `#define` with its value, and each declaration on one line without its semicolon.
pub(super) fn declarations(header: &str) -> (Vec<(String, String)>, Vec<String>) {
    let (mut constants, mut declarations, mut open) = (Vec::new(), Vec::new(), String::new());
    for line in header.split_once("*/").unwrap().1.lines().map(str::trim) {
        if let Some((name, value)) = line.strip_prefix("#define ").and_then(|rest| rest.split_once(' ')) {
            constants.push((name.to_owned(), value.to_owned()));
        } else if !["#", "//", "extern ", "}  //"].iter().any(|start| line.starts_with(start)) {
            open = format!("{open} {line}");
            if line.ends_with(';') && open.matches('{').count() == open.matches('}').count() {
                declarations.push(std::mem::take(&mut open).trim().trim_end_matches(';').to_owned());
            }
        }
    }
    (constants, declarations)
}

#[test]
fn the_header_is_that_of_the_source() {
    hold("include/quoin.h", &header());
}

/// These are only ever read through a pointer from Quoin, and never lie in an array.
const GROWING: [&str; 4] = ["QuoinEvent", "QuoinFrame", "QuoinSimpleFrame", "QuoinStats"];

#[test]
fn a_program_that_was_compiled_against_the_released_header_keeps_working() {
    let (old_constants, old) = declarations(include_str!("../../../../tests/released_quoin.h"));
    let (constants, new) = declarations(&header());
    assert!(old.len() > 36);
    for constant in old_constants {
        assert!(constants.contains(&constant), "{constant:?} has changed");
    }
    for declaration in old {
        let has_grown = |name: &&str| {
            let fields = declaration.strip_suffix(&format!("}} {name}"));
            fields.is_some_and(|fields| new.iter().any(|own| own.starts_with(fields)))
        };
        assert!(new.contains(&declaration) || GROWING.iter().any(has_grown), "{declaration} has changed");
    }
}
