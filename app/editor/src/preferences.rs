//! What the editor remembers about its user, outside any project.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use quoin_edit::{Document, ViewAids};
use quoin_formats::{Color, FileError, internal::write_atomically};
use serde::{Deserialize, Serialize};

use crate::sources::Sources;

const RECENT_PROJECTS: usize = 8;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// Project folders, latest first.
    pub recent: Vec<PathBuf>,
    pub theme: Theme,
    /// What the system's scale is multiplied by.
    pub scale: Option<f32>,
    /// In place of that, for a screen that is too small for the panels.
    #[serde(skip)]
    pub scale_to_fit: Option<f32>,
    pub window: Option<Window>,
    /// Widths and heights by name.
    pub panels: BTreeMap<String, f32>,
    pub view: View,
    /// Latest first.
    pub recent_colors: Vec<Color>,
    projects: BTreeMap<PathBuf, Visit>,
    #[serde(skip)]
    file: Option<PathBuf>,
    /// Where unsaved work is kept.
    #[serde(skip)]
    pub recovery: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Theme {
    #[default]
    System,
    Light,
    Dark,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Window {
    /// In the system's logical pixels, while it is not maximised.
    pub size: [f64; 2],
    /// In real pixels. Wayland does not tell.
    pub position: Option<[i32; 2]>,
    pub is_maximised: bool,
}

/// The Design workspace's left panel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sidebar {
    #[default]
    Layers,
    Assets,
    Tokens,
    Data,
}

/// What the Design workspace shows.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct View {
    pub sidebar: Sidebar,
    pub panels: bool,
    pub rulers: bool,
    pub pixel_grid: bool,
    pub snapping: bool,
    pub safe_area: bool,
    pub focus_arrows: bool,
    pub timeline: bool,
    /// Whether a screen blends with its backdrop as in a game that draws to an sRGB target.
    pub srgb_backdrop: bool,
    /// Whether screens are drawn as an engine with only simple triangles draws them.
    pub simple_triangles: bool,
}

impl Default for View {
    fn default() -> Self {
        Self {
            sidebar: Sidebar::Layers,
            panels: true,
            rulers: true,
            pixel_grid: true,
            snapping: true,
            safe_area: true,
            focus_arrows: false,
            timeline: false,
            srgb_backdrop: true,
            simple_triangles: false,
        }
    }
}

/// How a project was left.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Visit {
    screen: Option<String>,
    aids: BTreeMap<String, ViewAids>,
    sources: Sources,
    /// Where it was last exported to.
    export: Option<PathBuf>,
}

impl Preferences {
    /// Preferences that cannot be read start afresh: they hold no work.
    pub fn load() -> Self {
        let file = dirs::config_dir().map(|folder| folder.join("quoin/preferences.json"));
        let stored = file.as_ref().and_then(|file| serde_json::from_slice(&std::fs::read(file).ok()?).ok());
        let recovery = dirs::data_local_dir().map(|folder| folder.join("quoin/recovery"));
        Self { file, recovery, ..stored.unwrap_or_default() }
    }

    /// Puts a project first among the recent ones, with how it stands.
    pub fn note(&mut self, document: &Document, sources: &Sources, export: Option<&Path>) {
        // JSON has no spelling for a path that is not Unicode.
        let Some(folder) = document.folder().filter(|folder| folder.to_str().is_some()).map(Path::to_owned)
        else {
            return;
        };
        self.recent.retain(|known| *known != folder);
        self.recent.insert(0, folder.clone());
        self.recent.truncate(RECENT_PROJECTS);
        self.projects.insert(
            folder,
            Visit {
                screen: document.tree().map(quoin_edit::staged_name),
                aids: document.all_aids.clone(),
                sources: sources.clone(),
                export: export.filter(|path| path.to_str().is_some()).map(Path::to_owned),
            },
        );
    }

    /// Brings a project back to how it was left, and returns where its images came from and where it was exported to.
    pub fn resume(&self, document: &mut Document) -> (Sources, Option<PathBuf>) {
        let Some(visit) = document.folder().and_then(|folder| self.projects.get(folder)) else {
            return Default::default();
        };
        document.all_aids.clone_from(&visit.aids);
        if let Some(tree) = visit.screen.as_deref().map(quoin_edit::tree_staged_as)
            && tree.root(document.project()).is_some()
        {
            document.show_tree(tree);
        }
        (visit.sources.clone(), visit.export.clone())
    }

    pub fn store(&self) -> Result<(), FileError> {
        let Some(file) = &self.file else { return Ok(()) };
        write_atomically(file, &serde_json::to_vec_pretty(self).map_err(|error| FileError::new(file, error))?)
    }
}
