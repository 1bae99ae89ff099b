//! Names and paths of files, on every system.

use std::{
    io,
    path::{Path, PathBuf},
};

/// Windows takes these for devices in any letter case, and whatever extension follows.
fn is_reserved(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_ascii_uppercase();
    let port = stem.strip_prefix("COM").or_else(|| stem.strip_prefix("LPT"));
    matches!(stem.as_str(), "CON" | "PRN" | "AUX" | "NUL" | "CONIN$" | "CONOUT$")
        || port.is_some_and(|port| port.chars().count() == 1 && "0123456789¹²³".contains(port))
}

fn is_forbidden(character: char) -> bool {
    character.is_control() || r#"/\:*?"<>|"#.contains(character)
}

/// Why some system could not hold a file or a folder of this name, if that is so.
pub fn unportable(name: &str) -> Option<&'static str> {
    if name.contains(is_forbidden) {
        Some(r#"Windows does not allow / \ : * ? " < > | in a name"#)
    } else if name.ends_with(['.', ' ']) {
        Some("Windows drops a dot or a space at the end of a name")
    } else if is_reserved(name) {
        Some("Windows reserves that name for a device")
    } else {
        None
    }
}

/// The nearest name that every system can hold, and that is not hidden.
pub fn portable(name: &str) -> String {
    let mut name = name.trim_matches(['.', ' ']).replace(is_forbidden, "_");
    if name.is_empty() || is_reserved(&name) {
        name.insert(name.find('.').unwrap_or(name.len()), '_');
    }
    name
}

/// `canonicalize`, which Windows cannot do on some RAM disks and shared folders, nor Wine for a long path. There this
/// resolves as much as it can, and takes the rest as it is spelled, if none of that is a link.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    let error = match path.canonicalize() {
        Err(error) if cfg!(windows) && path.symlink_metadata().is_ok_and(|file| !file.is_symlink()) => error,
        outcome => return outcome,
    };
    let whole = std::path::absolute(path)?;
    match (whole.parent(), whole.file_name()) {
        (Some(folder), Some(name)) => Ok(real_path(folder)?.join(name)),
        (None, _) => Ok(whole),
        _ => Err(error),
    }
}

/// Whether Windows and macOS take two names for the same.
pub fn same_but_for_case(a: &str, b: &str) -> bool {
    a.chars().flat_map(char::to_lowercase).eq(b.chars().flat_map(char::to_lowercase))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reserved_and_forbidden_names_become_portable_and_others_stay() {
        let changed = [
            ("Aux", "Aux_"),
            ("nul.tar.gz", "nul_.tar.gz"),
            ("COM1.png", "COM1_.png"),
            ("lpt²", "lpt²_"),
            ("con .json", "con _.json"),
            ("what?", "what_"),
            ("end. ", "end"),
        ];
        for (name, expected) in changed {
            assert!(unportable(name).is_some(), "{name}");
            assert_eq!(portable(name), expected);
            assert_eq!(unportable(expected), None);
        }
        for name in ["auxiliary", "COM10", "com", "my.con", "console.json"] {
            assert_eq!((unportable(name), portable(name).as_str()), (None, name));
        }
    }
}
