//! Names for new things.

use quoin_formats::internal::file_name;

use crate::EditError;

const LONGEST_FILE_NAME: usize = 200;

/// A name without the `_2` or the like at its end.
pub(crate) fn unnumbered(name: &str) -> &str {
    match name.rsplit_once('_') {
        Some((stem, number)) if number.parse::<u32>().is_ok() => stem,
        _ => name,
    }
}

/// `wanted`, or else the first of `wanted_2`, `wanted_3` and so on that is not taken.
pub fn unused_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    if !is_taken(wanted) {
        return wanted.to_owned();
    }
    let mut numbered = (2..).map(|number| format!("{}_{number}", unnumbered(wanted)));
    numbered.find(|name| !is_taken(name)).expect("the numbers do not end")
}

/// Fails for a name that some file system would refuse.
pub(crate) fn check_file_name(name: &str) -> Result<(), EditError> {
    let rule = if name.is_empty() || name.len() > LONGEST_FILE_NAME || name.starts_with('.') {
        format!("give 1 to {LONGEST_FILE_NAME} letters, with no dot first")
    } else if let Some(cause) = file_name::unportable(name) {
        cause.to_string()
    } else {
        return Ok(());
    };
    Err(EditError::BadName { name: name.to_owned(), what: "a file", rule })
}

/// Fails for a name that is empty or taken.
pub(crate) fn check_free(name: &str, is_taken: bool) -> Result<(), EditError> {
    if name.is_empty() {
        return Err(EditError::BadName { name: String::new(), what: "anything", rule: "it is empty".into() });
    }
    if is_taken { Err(EditError::NameTaken(name.to_owned())) } else { Ok(()) }
}
