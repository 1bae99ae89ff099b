//! The files that one Lua runs, and places in them. Lua would cut a real path short, so it knows each by a number.

use std::{cell::RefCell, fmt, rc::Rc};

use mlua::{
    Lua, MultiValue, Table,
    chunk::{Chunk, ChunkMode},
    debug::Debug,
};
use quoin_formats::{Bytes, FileError, Project, internal::decode_text};
use quoin_ui::Error;

use crate::{
    script::root_cause,
    world::{calling_place, raise, with_world},
};

/// The start of every chunk's name. The number follows, but for the script's own file.
pub(crate) const CHUNK: &str = "script";

const LIBRARY: &str = "library";

#[derive(Clone, Copy, Default)]
pub(crate) struct Place {
    chunk: usize,
    line: usize,
}

impl Place {
    /// There is none in Rust, or in the Lua that mlua wraps a function in.
    pub(crate) fn of(frame: &Debug<'_>) -> Option<Self> {
        let line = frame.current_line()?;
        let chunk = frame.source().short_src?.strip_prefix(CHUNK)?.parse().unwrap_or(0);
        Some(Self { chunk, line })
    }

    /// Those that a text of Lua's names.
    fn all_in(text: &str) -> impl Iterator<Item = Self> {
        text.split(CHUNK).skip(1).filter_map(|rest| {
            let (chunk, rest) = rest.split_once(':')?;
            let chunk = if chunk.is_empty() { 0 } else { chunk.parse().ok()? };
            Some(Self { chunk, line: rest.split_once(':')?.0.parse().ok()? })
        })
    }
}

fn name(chunk: usize) -> String {
    if chunk == 0 { CHUNK.into() } else { format!("{CHUNK}{chunk}") }
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}", name(self.chunk), self.line)
    }
}

/// The script's own file and then those that it includes.
#[derive(Default)]
pub(crate) struct Chunks(RefCell<Vec<File>>);

struct File {
    path: String,
    /// What it held when it was read.
    read: Option<Bytes>,
    /// Whether what goes wrong in it is told at the line that called into it.
    is_library: bool,
}

impl File {
    fn new(path: &str) -> Self {
        Self { path: path.to_owned(), read: None, is_library: false }
    }
}

impl Chunks {
    pub(crate) fn new(file: &str) -> Self {
        Self(vec![File::new(file)].into())
    }

    pub(crate) fn of(lua: &Lua) -> Rc<Self> {
        lua.app_data_ref::<Rc<Self>>().map(|chunks| chunks.clone()).unwrap_or_default()
    }

    /// Returns a file's number and its code.
    pub(crate) fn read(&self, file: &str, project: &Project) -> Result<(usize, String), FileError> {
        let bytes =
            project.assets.get(file).ok_or_else(|| FileError::new(file, "there is no such script"))?;
        let mut files = self.0.borrow_mut();
        let chunk = files.iter().position(|known| known.path == file).unwrap_or(files.len());
        if chunk == files.len() {
            files.push(File::new(file));
        }
        files[chunk].read = Some(bytes.clone());
        Ok((chunk, decode_text(file, bytes)?.into_owned()))
    }

    pub(crate) fn have_changed(&self, project: &Project) -> bool {
        self.0.borrow_mut().iter_mut().any(|File { path, read, .. }| {
            let now = project.assets.get(path);
            let is_same = now.map(|bytes| bytes.as_ptr()) == read.as_ref().map(|bytes| bytes.as_ptr())
                || now == read.as_ref();
            *read = now.cloned();
            !is_same
        })
    }

    fn problem(&self, chunk: usize, cause: impl fmt::Display) -> FileError {
        let files = self.0.borrow();
        FileError::new(files.get(chunk).or(files.first()).map_or("", |file| &file.path), cause)
    }

    pub(crate) fn at(&self, place: Place, cause: impl fmt::Display) -> FileError {
        self.problem(place.chunk, cause).at(format!("line {}", place.line))
    }

    pub(crate) fn located(&self, error: &mlua::Error) -> FileError {
        let text = match root_cause(error) {
            mlua::Error::RuntimeError(text) | mlua::Error::SyntaxError { message: text, .. } => text.clone(),
            other => other.to_string(),
        };
        let cause = text.split("\nstack traceback:").next().unwrap_or_default();
        let traceback = format!("{text}\n{error}");
        let Some(place) = Place::all_in(&traceback).next() else { return self.problem(0, cause) };
        let error = self.at(place, cause.strip_prefix(&format!("{place}: ")).unwrap_or(cause));
        match self.outside_libraries(Place::all_in(&traceback)).filter(|_| self.is_in_library(place)) {
            Some(caller) => self.at(caller, format!("{} (in {}, {})", error.cause, error.file, error.place)),
            None => error,
        }
    }

    fn is_in_library(&self, place: Place) -> bool {
        self.0.borrow().get(place.chunk).is_some_and(|file| file.is_library)
    }

    /// The innermost of some calls that is in no library.
    pub(crate) fn outside_libraries(&self, mut calls: impl Iterator<Item = Place>) -> Option<Place> {
        calls.find(|place| !self.is_in_library(*place))
    }
}

pub(crate) fn load(lua: &Lua, chunk: usize, code: String) -> Chunk<'_> {
    lua.load(code).set_name(format!("={}", name(chunk))).set_mode(ChunkMode::Text)
}

/// Runs another of the project's scripts with an element's globals. What a library includes is one too.
pub(crate) fn include(
    lua: &Lua,
    (globals, file, role): (Table, String, Option<String>),
) -> mlua::Result<MultiValue> {
    if role.as_deref().is_some_and(|role| role != LIBRARY) {
        return Err(raise(lua, format!("the second argument of include can only be {LIBRARY:?}")));
    }
    let chunks = Chunks::of(lua);
    let (chunk, code) = with_world(lua, |world| {
        chunks.read(&file, world.ui.project()).map_err(|error| Error::Invalid(error.to_string()))
    })?;
    let is_library = role.is_some() || chunks.is_in_library(calling_place(lua));
    chunks.0.borrow_mut()[chunk].is_library = is_library;
    load(lua, chunk, code).set_environment(globals).call(())
}
