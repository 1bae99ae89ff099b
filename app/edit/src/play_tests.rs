//! Stores play tests, and has them follow what is renamed.

use std::sync::Arc;

use quoin_formats::{
    Project,
    internal::{NameKind, no_such},
};
use quoin_play::{PlayTest, Step, change_tests, path_of, test_names};
use serde_json::Value;

use crate::{
    EditError,
    names::{check_file_name, check_free},
};

pub(crate) fn set(project: &mut Project, name: &str, test: Option<&PlayTest>) -> Result<(), EditError> {
    let Some(test) = test else {
        let removed = Arc::make_mut(&mut project.assets).remove(&path_of(name));
        return removed.map(drop).ok_or_else(|| no_such("play test", name, test_names(project)).into());
    };
    check_file_name(name)?;
    // Windows and macOS cannot hold two names that differ only in case.
    check_free(
        name,
        test_names(project).any(|other| other != name && other.to_lowercase() == name.to_lowercase()),
    )?;
    Arc::make_mut(&mut project.assets).insert(path_of(name), test.to_bytes());
    Ok(())
}

fn follow(name: Option<&mut String>, old: &str, new: &str) {
    if let Some(name) = name.filter(|name| *name == old) {
        new.clone_into(name);
    }
}

pub(crate) fn follow_name(project: &mut Project, kind: NameKind, old: &str, new: &str) {
    fn text(value: Option<&mut Value>) -> Option<&mut String> {
        if let Value::String(text) = value? { Some(text) } else { None }
    }
    change_tests(project, |test| {
        follow((kind == NameKind::Screen).then_some(&mut test.screen), old, new);
        for step in &mut test.steps {
            let Step::Expect(expectation) = step else { continue };
            let name = match kind {
                NameKind::Screen => expectation.screen.as_mut(),
                NameKind::Sound => expectation.sound.as_mut(),
                NameKind::String => text(expectation.text.as_mut().and_then(|text| text.get_mut("key"))),
                NameKind::Image => text(expectation.properties.get_mut("image")),
                _ => None,
            };
            follow(name, old, new);
        }
    });
}

pub(crate) fn follow_theme(project: &mut Project, old: Option<&str>, new: Option<&str>) {
    if let (Some(old), Some(new)) = (old, new) {
        change_tests(project, |test| follow(test.theme.as_mut(), old, new));
    }
}

pub(crate) fn follow_data_set(project: &mut Project, old: &str, new: &str) {
    change_tests(project, |test| follow(test.data.as_mut(), old, new));
}
