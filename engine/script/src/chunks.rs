//! The files that one Lua runs, and places in them. Lua would cut a real path short, so it knows each by a number.

use std::{cell::RefCell, fmt, rc::Rc};

use mlua::{
    Lua, MultiValue, Table,
    chunk::{Chunk, ChunkMode},
    debug::Debug,
};
use quoin_formats::{Bytes, FileError, Project, internal::decode_text};
use quoin_ui::Error;

use crate::{script::root_cause, world::with_world};

/// The start of every chunk's name. The number follows, but for the script's own file.
pub(crate) const CHUNK: &str = "script";

#[derive(Clone, Copy, Default)]
pub(crate) struct Place {
    chunk: usize,
    line: usize,
}

impl Place {
    pub(crate) fn of(frame: &Debug<'_>) -> Option<Self> {
        let line = frame.current_line()?;
        let chunk = frame.source().short_src.and_then(|name| name.strip_prefix(CHUNK)?.parse().ok());
        Some(Self { chunk: chunk.unwrap_or(0), line })
    }

    /// The first that a text of Lua's names.
    fn find(text: &str) -> Option<Self> {
        text.split(CHUNK).skip(1).find_map(|rest| {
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

/// The script's own file and then those that it includes, each with what it held when it was read.
#[derive(Default)]
pub(crate) struct Chunks(RefCell<Vec<(String, Option<Bytes>)>>);

impl Chunks {
    pub(crate) fn new(file: &str) -> Self {
        Self(vec![(file.to_owned(), None)].into())
    }

    pub(crate) fn of(lua: &Lua) -> Rc<Self> {
        lua.app_data_ref::<Rc<Self>>().map(|chunks| chunks.clone()).unwrap_or_default()
    }

    /// Returns a file's number and its code.
    pub(crate) fn read(&self, file: &str, project: &Project) -> Result<(usize, String), FileError> {
        let bytes =
            project.assets.get(file).ok_or_else(|| FileError::new(file, "there is no such script"))?;
        let mut files = self.0.borrow_mut();
        let chunk = files.iter().position(|(known, _)| known == file).unwrap_or(files.len());
        if chunk == files.len() {
            files.push((file.to_owned(), None));
        }
        files[chunk].1 = Some(bytes.clone());
        Ok((chunk, decode_text(file, bytes)?.into_owned()))
    }

    pub(crate) fn have_changed(&self, project: &Project) -> bool {
        self.0.borrow_mut().iter_mut().any(|(file, read)| {
            let now = project.assets.get(file);
            let is_same = now.map(|bytes| bytes.as_ptr()) == read.as_ref().map(|bytes| bytes.as_ptr())
                || now == read.as_ref();
            *read = now.cloned();
            !is_same
        })
    }

    fn problem(&self, chunk: usize, cause: impl fmt::Display) -> FileError {
        let files = self.0.borrow();
        FileError::new(files.get(chunk).or(files.first()).map_or("", |(file, _)| file), cause)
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
        match Place::find(&format!("{text}\n{error}")) {
            Some(place) => self.at(place, cause.strip_prefix(&format!("{place}: ")).unwrap_or(cause)),
            None => self.problem(0, cause),
        }
    }
}

pub(crate) fn load(lua: &Lua, chunk: usize, code: String) -> Chunk<'_> {
    lua.load(code).set_name(format!("={}", name(chunk))).set_mode(ChunkMode::Text)
}

/// Runs another of the project's scripts with an element's globals.
pub(crate) fn include(lua: &Lua, (globals, file): (Table, String)) -> mlua::Result<MultiValue> {
    let (chunk, code) = with_world(lua, |world| {
        Chunks::of(lua).read(&file, world.ui.project()).map_err(|error| Error::Invalid(error.to_string()))
    })?;
    load(lua, chunk, code).set_environment(globals).call(())
}
