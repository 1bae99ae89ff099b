//! A play test's file.

use std::sync::Arc;

use quoin_formats::{
    Bytes, FileError, Project,
    internal::{PLAY_TESTS, no_such, read_json, write_json},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Step;

/// The contents of `playtests/NAME.json`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a play test: an object with a \"screen\" and \"steps\"")]
pub struct PlayTest {
    /// Where a text editor finds the schema.
    #[serde(default, rename = "$schema", skip_serializing_if = "Option::is_none")]
    pub schema: Option<String>,
    /// What the test is for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub about: Option<String>,
    /// The screen that it starts on.
    pub screen: String,
    /// The set of data that it starts with; the sample data if absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub data: Option<String>,
    /// The theme that it starts in; none if absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub theme: Option<String>,
    /// The locale in which literal texts are expected; the project's first if absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub locale: Option<String>,
    /// What the player and the game do, and what is expected, in order.
    pub steps: Vec<Step>,
}

/// The file of the test with a name.
pub fn path_of(name: &str) -> String {
    format!("{PLAY_TESTS}/{name}.json")
}

/// The names of a project's play tests.
pub fn test_names(project: &Project) -> impl Iterator<Item = &str> {
    project
        .assets
        .keys()
        .filter_map(|path| path.strip_prefix(PLAY_TESTS)?.strip_prefix('/')?.strip_suffix(".json"))
}

impl PlayTest {
    /// Reads one of a project's tests.
    pub fn read(project: &Project, name: &str) -> Result<Self, FileError> {
        let path = path_of(name);
        let missing = || FileError::new(&path, no_such("play test", name, test_names(project)));
        read_json(&path, project.assets.get(&path).ok_or_else(missing)?)
    }

    /// Its file, with a line for each step.
    pub fn to_bytes(&self) -> Bytes {
        Bytes::new(write_json(self))
    }
}

/// Lets `change` at each test that can be read, and writes those that it changes.
pub fn change_tests(project: &mut Project, change: impl Fn(&mut PlayTest)) {
    for name in test_names(project).map(str::to_owned).collect::<Vec<_>>() {
        let Ok(old) = PlayTest::read(project, &name) else { continue };
        let mut new = old.clone();
        change(&mut new);
        if new != old {
            Arc::make_mut(&mut project.assets).insert(path_of(&name), new.to_bytes());
        }
    }
}
