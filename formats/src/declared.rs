//! The paths that sets of data declare, in a form that a bundle can carry without the sets.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Manifest, Project};

/// A hash of each path, which gives no name away. A path that is not an object with fields is also there with a dot
/// after it, since anything inside it counts as declared.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DeclaredPaths(BTreeSet<u32>);

/// FNV-1a. Bundles store it, so it stays as it is.
fn hash(path: &str) -> u32 {
    path.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

impl DeclaredPaths {
    /// Those of a project's sets, and of the sets that it had before it was exported.
    pub fn of(project: &Project) -> Self {
        let mut paths = project.manifest.declared_paths.clone();
        project.data.values().for_each(|set| paths.add_fields("", set));
        paths
    }

    pub(crate) fn extend(&mut self, other: &Self) {
        self.0.extend(&other.0);
    }

    fn add_fields(&mut self, start: &str, value: &Value) {
        match value.as_object().filter(|fields| !fields.is_empty() && !fields.contains_key("$repeat")) {
            Some(fields) => {
                for (name, field) in fields {
                    self.0.insert(hash(&format!("{start}{name}")));
                    self.add_fields(&format!("{start}{name}."), field);
                }
            }
            None => self.0.extend((!start.is_empty()).then(|| hash(start))),
        }
    }

    /// Whether a set has the path, or a list or a value that the path leads into.
    pub fn contains(&self, path: &str) -> bool {
        let holders = path.match_indices('.').map(|(at, _)| &path[..=at]);
        holders.chain([path]).any(|path| self.0.contains(&hash(path)))
    }
}

/// Has a project remember the paths of sets that it no longer has.
pub fn keep_declared_paths(manifest: &mut Manifest, paths: DeclaredPaths) {
    manifest.declared_paths = paths;
}
