//! What git leaves in a file in place of its real contents, and the files that tell git about a project.

use std::path::Path;

use crate::{
    Bytes, FileError,
    replace::{contents, write_together},
};

/// The starts of the lines that open, divide and close a conflict.
pub const CONFLICT_MARKERS: [&str; 3] = ["<<<<<<<", "=======", ">>>>>>>"];
/// Where git is set to show the common ancestor, this line comes before it.
const BASE_MARKER: &str = "|||||||";

/// Scripts are left to git, which merges lines well.
const ATTRIBUTES: &str = "\
# Quoin merges these by element and by string key, once `quoin setup-git` has been run in this clone.
/quoin.json merge=quoin
/strings.csv merge=quoin
/screens/**/*.json merge=quoin
/components/**/*.json merge=quoin
/styles/**/*.json merge=quoin
/data/**/*.json merge=quoin
/imports/*.json merge=quoin
/translations/*.json merge=quoin
*.pixelfont merge=quoin
";
const IGNORED: &str = "\
# Quoin's unfinished saves, exported bundles, and pictures of failed play tests.
.quoin-*
*.unsaved
/*.quoin
/playtests/failures/
";

/// Fails if the file is the pointer that Git LFS checks out when it has not fetched the contents.
pub fn check_not_lfs_pointer(file: &str, bytes: &[u8]) -> Result<(), FileError> {
    if bytes.starts_with(b"version https://git-lfs.github.com/spec/") {
        return Err(FileError::new(file, "is a Git LFS pointer, not the file itself; run `git lfs pull`"));
    }
    Ok(())
}

/// Fails if the text holds the three markers of a conflict, in order and each at the start of a line.
pub(crate) fn check_no_conflict(file: &str, text: &str) -> Result<(), FileError> {
    if !text.contains(CONFLICT_MARKERS[0]) {
        return Ok(());
    }
    let mut lines = text.lines().enumerate();
    let find = |marker| lines.find(|(_, line)| line.starts_with(marker));
    match CONFLICT_MARKERS.map(find) {
        [Some((start, _)), Some(_), Some(_)] => {
            let cause = "has an unresolved git conflict; choose a side in the editor, or keep one and delete the markers";
            Err(FileError::new(file, cause).at(format!("line {}", start + 1)))
        }
        _ => Ok(()),
    }
}

/// Our version and their version of a text that holds conflicts. `None` if it holds none, or one that does not end.
pub fn sides_of_conflict(bytes: &[u8]) -> Option<[Bytes; 2]> {
    enum Within {
        Both,
        Ours,
        Base,
        Theirs,
    }
    let [opening, divider, closing] = CONFLICT_MARKERS;
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    // A spreadsheet needs the mark in order to read the table as UTF-8.
    let mark = encoding_rs::Encoding::for_bom(bytes).map_or("", |_| "\u{feff}");
    let mut sides = [mark.to_owned(), mark.to_owned()];
    let mut within = Within::Both;
    let mut has_conflict = false;
    for line in text.split_inclusive('\n') {
        match within {
            Within::Both if line.starts_with(opening) => within = Within::Ours,
            Within::Ours if line.starts_with(BASE_MARKER) => within = Within::Base,
            Within::Ours | Within::Base if line.trim_end() == divider => within = Within::Theirs,
            Within::Theirs if line.starts_with(closing) => {
                within = Within::Both;
                has_conflict = true;
            }
            Within::Both => sides.iter_mut().for_each(|side| *side += line),
            Within::Ours => sides[0] += line,
            Within::Base => {}
            Within::Theirs => sides[1] += line,
        }
    }
    (has_conflict && !is_malformed && matches!(within, Within::Both)).then(|| sides.map(Bytes::new))
}

/// Gives a project's folder its `.gitattributes` and `.gitignore`. A file that is there gains the lines that it lacks.
pub fn write_git_files(folder: &Path) -> Result<(), FileError> {
    let mut files = Vec::new();
    for (name, wanted) in [(".gitattributes", ATTRIBUTES), (".gitignore", IGNORED)] {
        let path = folder.join(name);
        let mut bytes = contents(&path)?.map_or_else(Vec::new, |bytes| bytes.to_vec());
        let present = String::from_utf8_lossy(&bytes).into_owned();
        let lacks = |line: &&str| !present.lines().any(|own| own.trim() == *line);
        let missing: Vec<_> = wanted.lines().filter(lacks).collect();
        if missing.iter().any(|line| !line.starts_with('#')) {
            if bytes.last().is_some_and(|last| *last != b'\n') {
                bytes.push(b'\n');
            }
            bytes.extend(missing.join("\n").bytes().chain([b'\n']));
            files.push((path, Some(Bytes::new(bytes))));
        }
    }
    write_together(files)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_conflict_gives_both_sides_whole_and_leaves_out_the_ancestor() {
        let text =
            "a\r\n<<<<<<< HEAD\r\nmine\r\n||||||| base\r\nold\r\n=======\r\n>>>>>>> other\r\n=======\r\n";
        let sides = ["a\r\nmine\r\n=======\r\n", "a\r\n=======\r\n"].map(Bytes::new);
        assert_eq!(sides_of_conflict(text.as_bytes()), Some(sides));
        assert_eq!(sides_of_conflict(b"<<<<<<< HEAD\nmine\n=======\n"), None);
    }

    #[test]
    fn files_for_git_keep_their_own_lines_and_gain_ours_once() {
        let folder = tempfile::tempdir().unwrap();
        let ignore = folder.path().join(".gitignore");
        std::fs::write(&ignore, "build\r\n*.unsaved\r\n*.log").unwrap();
        for _ in 0..2 {
            write_git_files(folder.path()).unwrap();
        }
        let expected = format!("build\r\n*.unsaved\r\n*.log\n{}", IGNORED.replace("*.unsaved\n", ""));
        assert_eq!(std::fs::read_to_string(ignore).unwrap(), expected);
    }
}
