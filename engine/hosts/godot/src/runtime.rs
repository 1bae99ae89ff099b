//! A UI with its scripts, and the file that it came from.

use godot::{
    classes::{FileAccess, Time},
    prelude::*,
};
use quoin_script::Scripts;
use quoin_ui::{Bundle, Ui};

/// Milliseconds between looks at whether the file has changed.
const WATCH_INTERVAL: u64 = 500;

pub(crate) type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// Until a bundle is loaded, its UI is an empty one.
#[derive(Default)]
pub(crate) struct Runtime {
    pub ui: Ui,
    pub scripts: Scripts,
    path: GString,
    /// Whether any version of that file has loaded.
    is_loaded: bool,
    /// The file's time and length when it was last read.
    stamp: (u64, u64),
    next_look: u64,
}

pub(crate) fn read_file(path: &GString) -> Outcome<PackedByteArray> {
    let bytes = FileAccess::get_file_as_bytes(path);
    if bytes.is_empty() {
        return Err(
            format!("{path}: is empty, or cannot be read ({:?})", FileAccess::get_open_error()).into()
        );
    }
    Ok(bytes)
}

/// The time counts whole seconds, so the length helps to tell two exports apart.
fn stamp_of(path: &GString) -> (u64, u64) {
    let file = FileAccess::open(path, godot::classes::file_access::ModeFlags::READ);
    file.map_or((0, 0), |file| (FileAccess::get_modified_time(path), file.get_length()))
}

impl Runtime {
    /// Nothing is read yet.
    pub(crate) fn for_file(path: GString) -> Self {
        Self { path, ..Self::default() }
    }

    pub(crate) fn is_loaded(&self) -> bool {
        self.is_loaded
    }

    /// Reads the file, into the running UI if there is one. If that fails, the UI stays as it is.
    pub(crate) fn load(&mut self) -> Outcome {
        if self.path.is_empty() {
            return Err("a QuoinControl's bundle has to be a .quoin file, as load() gives it".into());
        }
        self.stamp = stamp_of(&self.path);
        let bytes = read_file(&self.path)?;
        let loaded = if self.is_loaded {
            self.ui.reload_from_bytes(bytes.as_slice())
        } else {
            Bundle::from_bytes(bytes.as_slice()).and_then(Ui::new).map(|ui| self.ui = ui)
        };
        loaded.map_err(|error| format!("{}: {error}", self.path))?;
        self.is_loaded = true;
        Ok(())
    }

    pub(crate) fn has_new_file(&mut self) -> bool {
        let now = Time::singleton().get_ticks_msec();
        if self.path.is_empty() || now < self.next_look {
            return false;
        }
        self.next_look = now + WATCH_INTERVAL;
        ![self.stamp, (0, 0)].contains(&stamp_of(&self.path))
    }
}
