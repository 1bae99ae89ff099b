//! Sounds are names. One may have a file, `sounds/NAME.wav` or `sounds/NAME.ogg`, for the game to play.

use std::collections::BTreeSet;

use crate::{
    Bytes, FileError, Project,
    internal::{NameKind, Reference, for_each_reference},
};

/// The folder that holds them.
pub const SOUND_FOLDER: &str = "sounds";
/// The kinds of file that count.
pub const SOUND_EXTENSIONS: [&str; 2] = ["wav", "ogg"];

/// The sound that a project's file is for, if it is one.
pub fn sound_name(path: &str) -> Option<&str> {
    let (name, extension) = path.strip_prefix(SOUND_FOLDER)?.strip_prefix('/')?.rsplit_once('.')?;
    SOUND_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)).then_some(name)
}

/// The path and the contents of a sound's file.
pub fn sound_file<'a>(project: &'a Project, name: &str) -> Option<(&'a str, &'a Bytes)> {
    let start = format!("{SOUND_FOLDER}/{name}.");
    let mut near = project.assets.range(start.clone()..).take_while(|(path, _)| path.starts_with(&start));
    near.find(|(path, _)| sound_name(path) == Some(name)).map(|(path, bytes)| (path.as_str(), bytes))
}

/// Fails unless a file starts as a WAV or an Ogg file does.
pub fn check_sound(path: &str, bytes: &[u8]) -> Result<(), FileError> {
    crate::git::check_not_lfs_pointer(path, bytes)?;
    let is_wav = bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WAVE");
    if is_wav || bytes.starts_with(b"OggS") {
        return Ok(());
    }
    Err(FileError::new(path, "is neither a WAV nor an Ogg file; save it as one of those"))
}

/// Each sound that a project names in full, or has a file for.
pub fn sound_names(project: &Project) -> BTreeSet<String> {
    let mut names: BTreeSet<_> =
        project.assets.keys().filter_map(|path| sound_name(path)).map(str::to_owned).collect();
    for_each_reference(project, |_, reference| {
        if let Reference::Name(NameKind::Sound, name) = reference {
            names.insert(name.to_owned());
        }
    });
    names
}
