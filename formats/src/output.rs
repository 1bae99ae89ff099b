//! Which files a command may replace: earlier output of its own kind, and never a project's source.

use std::{
    collections::BTreeMap,
    fs,
    io::Read,
    path::{Path, PathBuf},
};

use crate::{
    FileError, Project, Source, Strings,
    art::is_image,
    file_name::real_path,
    internal::{AtlasFont, is_bundle},
    project::{MANIFEST, STRINGS, is_script},
};

/// A kind of file that Quoin writes outside a project.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    /// A bundle.
    Bundle,
    /// A PNG.
    Picture,
    /// The description of a baked font, in any format.
    Font,
    /// A string table.
    Strings,
    /// Text that Quoin generates.
    Marked {
        /// What it is called in an error, such as "a report".
        name: &'static str,
        /// Words that every such file has near its start.
        mark: &'static str,
    },
}

impl Output {
    /// Fails if writing this kind of output to `path` would lose something.
    pub fn check(self, path: &Path) -> Result<(), FileError> {
        check_no_sources([path]).and_then(|()| self.check_kind(path))
    }

    /// Fails if `path` holds a file of another kind.
    pub fn check_kind(self, path: &Path) -> Result<(), FileError> {
        let is_taken = path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
        if !is_taken || self.is_in(path) {
            return Ok(());
        }
        let name = match self {
            Self::Bundle => "a bundle",
            Self::Picture => "a PNG",
            Self::Font => "a baked font",
            Self::Strings => "a string table",
            Self::Marked { name, .. } => name,
        };
        Err(FileError::new(
            path,
            format!("is not {name}, and would be lost; choose another name, or delete it"),
        ))
    }

    fn is_in(self, path: &Path) -> bool {
        let start = || {
            let mut start = Vec::new();
            _ = fs::File::open(path).and_then(|file| file.take(1024).read_to_end(&mut start));
            start
        };
        let whole = || crate::source::read_file(path);
        match self {
            Self::Bundle => match Source::open(path) {
                Ok(source) => is_bundle(&source),
                // A bundle that is damaged, or that Git LFS has not fetched, is known by its name alone.
                Err(_) => path.extension().is_some_and(|extension| extension == "quoin"),
            },
            Self::Picture => start().starts_with(b"\x89PNG"),
            Self::Font => whole().is_ok_and(|bytes| {
                let any_page = |_: &str| Ok([crate::limits::PAGE_SIDE; 2]);
                is_baked_ttf(&bytes) || AtlasFont::read(&path.display().to_string(), &bytes, any_page).is_ok()
            }),
            Self::Strings => whole().is_ok_and(|bytes| Strings::read(STRINGS, &bytes).is_ok()),
            Self::Marked { mark, .. } => {
                let start = start();
                start.trim_ascii().is_empty() || String::from_utf8_lossy(&start).contains(mark)
            }
        }
    }
}

/// What a TTF that Quoin bakes says in its version, which tells it from a font that came from elsewhere.
pub const BAKED_TTF_MARK: &str = "Baked by Quoin";

fn is_baked_ttf(bytes: &[u8]) -> bool {
    let mark: Vec<_> = BAKED_TTF_MARK.encode_utf16().flat_map(u16::to_be_bytes).collect();
    bytes.starts_with(&[0, 1, 0, 0]) && bytes.windows(mark.len()).any(|window| window == mark)
}

/// Fails if one of the paths is a file of the project that it lies in, whichever project that is.
pub fn check_no_sources<'a>(paths: impl IntoIterator<Item = &'a Path>) -> Result<(), FileError> {
    let mut projects = BTreeMap::<PathBuf, Option<Project>>::new();
    for path in paths.into_iter().filter(|path| path.is_file()) {
        let Ok(real) = real_path(path) else { continue };
        for root in real.ancestors().skip(1).filter(|folder| folder.join(MANIFEST).is_file()) {
            let inside = real.strip_prefix(root).unwrap_or(&real).to_string_lossy().replace('\\', "/");
            // Images and fonts may lie anywhere that the project refers to.
            let mut is_referred_to = || {
                let open = || Project::open(&Source::folder(root)).ok().map(|opened| opened.project);
                let project = projects.entry(root.to_owned()).or_insert_with(open);
                project.as_ref().is_some_and(|project| project.assets.contains_key(&inside))
            };
            if is_source_by_name(&inside) || is_referred_to() {
                let cause = "is one of a project's own files, and would be lost; choose another name";
                return Err(FileError::new(path, cause));
            }
        }
    }
    Ok(())
}

fn is_source_by_name(path: &str) -> bool {
    match path.split_once('/') {
        None => path == MANIFEST || path == STRINGS,
        Some((
            "screens" | "components" | "styles" | "data" | "imports" | "playtests" | "translations",
            name,
        )) => name.ends_with(".json"),
        Some(("images", name)) => is_image(name),
        Some(("scripts", name)) => is_script(name),
        Some((folder, _)) => folder == "fonts",
    }
}

/// Fails if writing a project to `folder` could replace something. Hidden files, such as `.git`, may be there.
pub fn require_empty_folder(folder: &Path) -> Result<(), FileError> {
    let is_shown = |entry: std::fs::DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
    if folder.is_file() || std::fs::read_dir(folder).is_ok_and(|entries| entries.flatten().any(is_shown)) {
        return Err(FileError::new(folder, "already holds something; choose a new or empty folder"));
    }
    Ok(())
}
