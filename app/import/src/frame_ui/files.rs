//! Finds the files of an interface, whose paths may have backslashes and any letter case.

use std::path::{Path, PathBuf};

use quoin_formats::{
    Bytes, FileError, Source,
    internal::{decode_text, file_name::real_path, files_under, folder_entries, limits},
};

const INTERFACE: &str = "Interface/";

/// The asset root, and then the input's own folder if that lies outside it.
pub struct Files(Vec<Source>);

/// What the input names, as a path of [`Files`].
pub enum Start {
    File(String),
    Folder(String),
}

pub fn has_extension(path: &str, wanted: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case(wanted))
}

pub fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

pub fn joined(folder: &str, name: &str) -> String {
    format!("{folder}/{name}").trim_matches('/').to_owned()
}

/// The steps of a path from a folder, unless it leaves the root.
pub fn steps<'a>(folder: &'a str, path: &'a str) -> Option<Vec<&'a str>> {
    let mut steps = Vec::new();
    for step in folder.split('/').chain(path.trim().split(['/', '\\'])) {
        match step {
            "" | "." => {}
            ".." => _ = steps.pop()?,
            _ => steps.push(step),
        }
    }
    (!path.contains(':') && !path.trim().starts_with(['/', '\\'])).then_some(steps)
}

fn holds_interface(source: &Source, folder: &str) -> bool {
    folder_entries(source, folder).iter().any(|name| name.eq_ignore_ascii_case(INTERFACE))
}

fn real(path: &Path) -> Result<PathBuf, FileError> {
    real_path(path).map_err(|error| FileError::new(path, error))
}

impl Files {
    pub fn open(input: &Path, root: Option<&Path>) -> Result<(Self, Start), FileError> {
        let (whole, root) = (real(input)?, root.map(real).transpose()?);
        if let Some(file) = root.as_ref().filter(|root| !root.is_dir()) {
            return Err(FileError::new(file, "the root has to be a folder"));
        }
        if whole.is_file() && has_extension(&whole.to_string_lossy(), "zip") {
            let sources = [unwrapped(&Source::open(&whole)?)?].into_iter().chain(root.map(Source::folder));
            return Ok((Self(sources.collect()), Start::Folder(String::new())));
        }
        let folder = whole.parent().filter(|_| whole.is_file()).unwrap_or(&whole);
        let holder = || folder.ancestors().find(|above| holds_interface(&Source::folder(above), ""));
        let root = root.as_deref().or_else(holder).unwrap_or(folder);
        let (sources, base) = match whole.starts_with(root) {
            true => (vec![Source::folder(root)], root),
            false => (vec![Source::folder(folder), Source::folder(root)], folder),
        };
        let path = whole.strip_prefix(base).unwrap_or(&whole).to_string_lossy().replace('\\', "/");
        Ok((Self(sources), if whole.is_file() { Start::File(path) } else { Start::Folder(path) }))
    }

    /// The names in a folder of the input. Those of folders end in a slash.
    pub fn entries(&self, folder: &str) -> Vec<String> {
        folder_entries(&self.0[0], folder)
    }

    /// A file's path as it is spelled on disk.
    pub fn find(&self, folder: &str, path: &str) -> Option<String> {
        let steps = steps(folder, path)?;
        self.0.iter().find_map(|source| spelled(source, &steps).filter(|path| source.contains(path)))
    }

    /// The names in a folder whose spelling may be loose.
    pub fn inside(&self, folder: &str) -> Vec<String> {
        let names = |source| Some(folder_entries(source, &spelled(source, &[folder])?));
        self.0.iter().find_map(names).unwrap_or_default()
    }

    /// The files whose paths from a folder start so, in any letter case, by those paths.
    pub fn starting(&self, folder: &str, start: &str) -> Vec<String> {
        let (above, name) = start.rsplit_once(['/', '\\']).unwrap_or(("", start));
        let (Some(steps), Some(own_steps)) = (steps(folder, above), steps("", above)) else {
            return Vec::new();
        };
        let listed = |source| {
            let holder = spelled(source, &steps)?;
            let paths = files_under(source, &holder).ok()?.into_iter();
            let inside = paths.map(|path| path[holder.len()..].trim_start_matches('/').to_owned());
            let wanted = inside.filter(|path| path.to_lowercase().starts_with(&name.to_lowercase()));
            Some(wanted.map(|path| joined(&own_steps.join("/"), &path)).collect::<Vec<_>>())
        };
        self.0.iter().filter_map(listed).flatten().collect()
    }

    pub fn read(&self, path: &str) -> Result<Bytes, FileError> {
        self.0.iter().find(|source| source.contains(path)).unwrap_or(&self.0[0]).read(path)
    }

    pub fn text(&self, path: &str) -> Result<String, FileError> {
        Ok(decode_text(path, &self.read(path)?)?.into_owned())
    }
}

/// Why [`Files::find`] found nothing.
pub fn absence(what: &str, folder: &str, path: &str) -> String {
    match steps(folder, path) {
        Some(_) => format!("the {what} \"{path}\" is missing"),
        None => format!("the {what} \"{path}\" lies outside the root, and is not read"),
    }
}

fn spelled(source: &Source, steps: &[&str]) -> Option<String> {
    let exact = steps.join("/");
    if source.contains(&exact) {
        return Some(exact);
    }
    steps.iter().try_fold(String::new(), |folder, step| {
        let (entries, loose) = (folder_entries(source, &folder), step.to_lowercase());
        let names = entries.iter().map(|name| name.trim_end_matches('/'));
        let found = names.filter(|name| name.to_lowercase() == loose).max_by_key(|name| name == step)?;
        Some(joined(&folder, found))
    })
}

/// An archive without the folders that only wrap its contents.
fn unwrapped(archive: &Source) -> Result<Source, FileError> {
    let mut folder = String::new();
    for _ in 0..limits::NESTING {
        let mut entries = folder_entries(archive, &folder);
        entries.retain(|name| name != "__MACOSX/");
        match &entries[..] {
            [only] if only.ends_with('/') && !holds_interface(archive, &folder) => {
                folder = joined(&folder, only)
            }
            _ => break,
        }
    }
    if folder.is_empty() {
        return Ok(archive.clone());
    }
    let moved = |path: String| Ok((path[folder.len() + 1..].to_owned(), archive.read(&path)?));
    let files: Result<Vec<_>, FileError> = files_under(archive, &folder)?.into_iter().map(moved).collect();
    files.map(Source::memory)
}
