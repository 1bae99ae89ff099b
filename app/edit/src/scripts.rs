//! Writing the project's Lua files.

use std::sync::Arc;

use quoin_formats::{
    Bytes, FileError, Project,
    internal::{check_path, decode_text, file_name, is_script},
};

use crate::{
    EditError,
    names::{check_file_name, check_free},
    unused_name,
};

/// What a new script starts as.
pub const FIRST_CODE: &str = "\
-- This runs when its element appears. A Call action runs the function of that name.

function on_click()
  print(\"Clicked\")
end
";

/// A path for a new script that is named after something.
pub fn free_path(project: &Project, name: &str) -> String {
    let path = |stem: &str| format!("scripts/{stem}.lua");
    let is_taken =
        |stem: &str| project.assets.keys().any(|known| file_name::same_but_for_case(known, &path(stem)));
    path(&unused_name(&name.replace(|letter: char| !letter.is_alphanumeric(), "_"), is_taken))
}

/// A script's text, with plain line feeds.
pub fn code(project: &Project, path: &str) -> Result<String, FileError> {
    let bytes = project.assets.get(path).ok_or_else(|| FileError::new(path, "is not in the project"))?;
    Ok(decode_text(path, bytes)?.replace("\r\n", "\n"))
}

/// A file keeps its line endings.
pub(crate) fn set(project: &mut Project, path: String, code: &str) -> Result<(), EditError> {
    check_path(&path)?;
    path.split('/').try_for_each(check_file_name)?;
    if !is_script(&path) {
        return Err(EditError::BadName {
            name: path,
            what: "a script",
            rule: "it has to end in .lua".into(),
        });
    }
    let is_other = |known: &String| *known != path && file_name::same_but_for_case(known, &path);
    check_free(&path, project.assets.keys().any(is_other))?;
    let has_returns = project.assets.get(&path).is_some_and(|old| old.windows(2).any(|pair| pair == b"\r\n"));
    let code = code.replace("\r\n", "\n");
    let code = if has_returns { code.replace('\n', "\r\n") } else { code };
    Arc::make_mut(&mut project.assets).insert(path, Bytes::new(code));
    Ok(())
}
