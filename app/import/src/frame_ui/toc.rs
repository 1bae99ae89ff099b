//! Decides which files become screens, and loads what each lists.

use std::{collections::HashSet, rc::Rc};

use quoin_formats::{
    Bytes, FileError,
    internal::{decode_text, limits},
};

use super::{
    Dialect,
    files::{Files, Start, absence, folder_of, has_extension, joined},
    xml::{self, Node},
};

pub enum Step {
    Xml(Rc<Node>),
    /// A script's path and contents.
    Lua(String, Bytes),
}

#[derive(Default)]
pub struct Screen {
    pub file: String,
    /// In the order of loading.
    pub steps: Vec<Step>,
    pub warnings: Vec<FileError>,
    loaded: HashSet<String>,
}

/// A file that another of them loads is no screen of its own.
pub fn screens(files: &Files, start: &Start) -> Result<Vec<Screen>, FileError> {
    let folder = match start {
        Start::File(file) => {
            let screen = Screen::load(files, file)?;
            return Ok(Vec::from_iter(
                (has_extension(file, "toc") || !screen.steps.is_empty()).then_some(screen),
            ));
        }
        Start::Folder(folder) => folder,
    };
    let mut screens = among(files, named(files, folder, &["toc", "xml"], 0))?;
    for extension in ["toc", "xml"] {
        if screens.is_empty() {
            screens = among(files, named(files, folder, &[extension], limits::NESTING))?;
        }
    }
    Ok(screens)
}

fn named(files: &Files, folder: &str, extensions: &[&str], levels: usize) -> Vec<String> {
    let below = |name: String| match name.strip_suffix('/') {
        Some(name) if levels > 0 => named(files, &joined(folder, name), extensions, levels - 1),
        _ if extensions.iter().any(|extension| has_extension(&name, extension)) => {
            vec![joined(folder, &name)]
        }
        _ => Vec::new(),
    };
    files.entries(folder).into_iter().flat_map(below).collect()
}

fn among(files: &Files, paths: Vec<String>) -> Result<Vec<Screen>, FileError> {
    let mut all = paths.iter().map(|path| Screen::load(files, path)).collect::<Result<Vec<_>, _>>()?;
    all.sort_by_key(|screen| std::cmp::Reverse(screen.loaded.len()));
    let mut loaded = HashSet::new();
    all.retain(|screen| {
        let is_own = !loaded.contains(&screen.file);
        loaded.extend(screen.loaded.iter().cloned());
        is_own && (has_extension(&screen.file, "toc") || !screen.steps.is_empty())
    });
    // With no toc to name them, style files serve every layout beside them.
    let (styles, mut screens): (Vec<_>, Vec<_>) = all.into_iter().partition(|screen| {
        has_extension(&screen.file, "xml") && screen.documents().all(|root| root.tag == "UiStyle")
    });
    for screen in screens.iter_mut().filter(|screen| has_extension(&screen.file, "xml")) {
        screen.steps.splice(0..0, styles.iter().flat_map(Screen::documents).cloned().map(Step::Xml));
        screen.warnings.extend(styles.iter().flat_map(|style| style.warnings.clone()));
    }
    screens.sort_by(|a, b| a.file.cmp(&b.file));
    Ok(screens)
}

impl Screen {
    fn load(files: &Files, file: &str) -> Result<Self, FileError> {
        let mut screen = Self { file: file.to_owned(), ..Self::default() };
        screen.include(files, file, files.read(file)?, &mut Vec::new()).map(|()| screen)
    }

    pub fn name(&self) -> &str {
        let name = self.file.rsplit('/').next().unwrap_or_default();
        name.rsplit_once('.').map_or(name, |(stem, _)| stem)
    }

    pub fn documents(&self) -> impl Iterator<Item = &Rc<Node>> {
        self.steps.iter().filter_map(|step| if let Step::Xml(root) = step { Some(root) } else { None })
    }

    /// Early, if it has something that only that dialect has and nothing that only the current one has.
    pub fn dialect(&self) -> Dialect {
        let has = |marks: &[(&str, &str)]| {
            let is_mark = |node: &Node| {
                marks
                    .iter()
                    .any(|(tag, name)| node.tag == *tag && (name.is_empty() || node.get(name).is_some()))
            };
            self.documents().any(|root| root.any(&is_mark))
        };
        let early = [
            ("UiStyle", ""),
            ("Frame", "style"),
            ("Frame", "text"),
            ("Frame", "hidden"),
            ("TextComponent", "font"),
        ];
        let current =
            [("Font", ""), ("Anchor", "offset"), ("Anchor", "relativeTo"), ("Anchor", "relativePoint")];
        if has(&early) && !has(&current) { Dialect::Early } else { Dialect::Current }
    }

    /// `chain` has the tocs that led to the file.
    fn include(
        &mut self,
        files: &Files,
        file: &str,
        bytes: Bytes,
        chain: &mut Vec<String>,
    ) -> Result<(), FileError> {
        self.loaded.insert(file.to_owned());
        if has_extension(file, "lua") {
            self.steps.push(Step::Lua(file.to_owned(), bytes));
            return Ok(());
        }
        let text = decode_text(file, &bytes)?;
        chain.push(file.to_owned());
        if has_extension(file, "toc") {
            for (index, line) in text.replace("\r\n", "\n").split(['\n', '\r']).map(str::trim).enumerate() {
                if !line.is_empty() && !line.starts_with('#') {
                    self.follow(files, line, index + 1, &["toc", "xml", "lua"], chain)?;
                }
            }
        } else if let Some(root) = xml::read(file, &text, &mut self.warnings)? {
            for script in root.all("Script") {
                self.follow(
                    files,
                    script.get("file").unwrap_or_default().trim(),
                    script.line,
                    &["lua"],
                    chain,
                )?;
            }
            self.steps.push(Step::Xml(root));
        } else {
            self.warnings.push(FileError::new(file, "its root is not UiLayout or UiStyle, so it is skipped"));
        }
        chain.pop();
        Ok(())
    }

    /// Loads what a line of the chain's last file names.
    fn follow(
        &mut self,
        files: &Files,
        path: &str,
        line: usize,
        extensions: &[&str],
        chain: &mut Vec<String>,
    ) -> Result<(), FileError> {
        let from = chain.last().cloned().unwrap_or_default();
        let problem = |cause: String| FileError::new(&from, cause).at(format!("line {line}"));
        let above = std::iter::successors(Some(folder_of(&from)), |folder| {
            (!folder.is_empty()).then(|| folder_of(folder))
        });
        let cause =
            match [folder_of(&from), ""].into_iter().chain(above).find_map(|folder| files.find(folder, path))
            {
                _ if !extensions.iter().any(|extension| has_extension(path, extension)) => {
                    format!("\"{path}\" does not end in .{}, so it is skipped", extensions.join(" or ."))
                }
                None => absence("file", folder_of(&from), path),
                Some(file) if chain.contains(&file) => {
                    format!("a cycle ends here, since each file loads once: {} -> {file}", chain.join(" -> "))
                }
                Some(_) if chain.len() == limits::NESTING => {
                    return Err(problem(format!(
                        "files include one another more than {} levels deep, which is the limit",
                        limits::NESTING
                    )));
                }
                Some(file) if self.loaded.contains(&file) => return Ok(()),
                Some(file) => match files.read(&file) {
                    Ok(bytes) => return self.include(files, &file, bytes, chain),
                    Err(error) => error.to_string(),
                },
            };
        self.warnings.push(problem(cause));
        Ok(())
    }
}
