use std::collections::BTreeMap;

use quoin_formats::{BakedFace, Bytes, FileError, Project};
use quoin_text::{Chain, Face, FaceInfo, FontFile, FontGroup};

use crate::{TextLook, problem::no_such};

/// A project's font groups.
#[derive(Default)]
pub(crate) struct Fonts {
    files: BTreeMap<String, (Bytes, Result<FontFile, FileError>)>,
    pub groups: BTreeMap<String, FontGroup>,
    /// Files that are left out of their groups.
    pub errors: Vec<FileError>,
}

impl Fonts {
    /// Builds the groups anew. A file that has not changed keeps its faces, and so its glyphs.
    pub(crate) fn load(&mut self, project: &Project) {
        let mut old = std::mem::take(self).files;
        for path in project.font_files() {
            if let Some(bytes) = project.assets.get(path) {
                let kept = old.remove(path).filter(|(before, _)| before == bytes);
                let file = kept.unwrap_or_else(|| (bytes.clone(), FontFile::read(path, bytes.clone())));
                self.files.insert(path.to_owned(), file);
            }
        }
        for (name, sources) in &project.manifest.fonts {
            let mut group = FontGroup::default();
            for source in &sources.files {
                let here = |cause: String| FileError::new("quoin.json", cause).at(format!("fonts.{name}"));
                let added = match self.files.get(source.file()) {
                    None => {
                        Err(here(no_such("file", source.file(), project.assets.keys().map(String::as_str))))
                    }
                    Some((_, Err(error))) => Err(error.clone()),
                    Some((_, Ok(file))) => group
                        .add(file, source.family())
                        .map_err(|error| here(format!("{}: {error}", file.name()))),
                };
                self.errors.extend(added.err());
            }
            self.groups.insert(name.clone(), group);
        }
    }

    /// The faces for a text, and what was wrong with the request. Text is drawn in whatever comes
    /// closest, so that a mistake is seen.
    pub(crate) fn chain(&mut self, look: &TextLook<'_>) -> (Option<Chain>, Option<String>) {
        let mut fault = None;
        let named = look.group.filter(|name| {
            let exists = self.groups.contains_key(*name);
            if !exists {
                fault = Some(no_such("font group", name, self.groups.keys().map(String::as_str)));
            }
            exists
        });
        let Some((name, group)) =
            self.groups.iter_mut().find(|(name, _)| named.is_none_or(|named| named == *name))
        else {
            return (None, Some("the project has no font; add one under \"fonts\" in quoin.json".into()));
        };
        match group.chain(look.family, look.style) {
            Ok(chain) => (Some(chain), fault),
            Err(error) => {
                (group.chain(None, None).ok(), fault.or(Some(format!("font group {name:?}: {error}"))))
            }
        }
    }

    pub(super) fn baked_face(&self, baked: &BakedFace) -> Result<Face, FileError> {
        let missing =
            || FileError::new(&baked.file, "the bundle has glyphs for a face that it lacks; export again");
        let file = self.files.get(&baked.file).ok_or_else(missing)?.1.clone()?;
        let is_it = |info: &&FaceInfo| {
            info.index == baked.index
                && info.axes.iter().all(|axis| baked.axes.get(&axis.tag) == Some(&axis.value))
        };
        file.open(file.faces().iter().find(is_it).ok_or_else(missing)?)
    }
}
