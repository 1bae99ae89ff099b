//! Changes to the fields of `quoin.json` that have no edit of their own.

use std::sync::Arc;

use quoin_formats::{Manifest, Project, internal::PropertyError};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::{EditError, tokens};

pub(crate) fn set(project: &mut Project, path: &[String], value: Value) -> Result<(), EditError> {
    let spelled = path.join(".");
    let Some((last, holders)) = path.split_last().filter(|_| spelled != "format") else {
        return Err(EditError::NoField(spelled));
    };
    let mut settings = serde_json::to_value(&*project.manifest).expect("a manifest has only string keys");
    let mut holder = &mut settings;
    for name in holders {
        let fields = holder.as_object_mut().ok_or_else(|| EditError::NoRoom(spelled.clone()))?;
        holder = fields.entry(name).or_insert_with(|| Map::new().into());
    }
    let fields = holder.as_object_mut().ok_or_else(|| EditError::NoRoom(spelled.clone()))?;
    if value.is_null() {
        fields.shift_remove(last);
    } else {
        fields.insert(last.clone(), value);
    }
    let manifest =
        Manifest::deserialize(settings).map_err(PropertyError::from).map_err(EditError::at(&spelled))?;
    if manifest.unknown.names().count() > project.manifest.unknown.names().count() {
        return Err(EditError::NoField(spelled));
    }
    let has_new_tokens =
        manifest.tokens != project.manifest.tokens || manifest.themes != project.manifest.themes;
    project.manifest = Arc::new(manifest);
    if has_new_tokens { tokens::refresh(project) } else { Ok(()) }
}
