//! Every change to a project, as a value that a panel makes and the document applies.

pub mod animations;
pub mod arrange;
pub mod assets;
pub mod clipboard;
pub mod components;
pub mod data;
pub mod data_sets;
pub mod difference;
mod draft;
pub mod fonts;
pub mod geometry;
pub mod names;
pub mod overrides;
pub mod screens;
pub mod strings;
pub mod styles;
#[cfg(test)]
pub mod tests;
pub mod text_styles;
pub mod tokens;
pub mod tree;

use std::sync::Arc;

use quoin_formats::{Element, FontGroup, Manifest, Project};
use quoin_ui::Value;

pub use self::draft::Draft;

/// Nothing, or why the edit cannot be made, in words for the designer.
pub type Outcome = Result<(), String>;
type Change = dyn FnOnce(&mut Draft<'_>) -> Outcome + Send;

pub struct Edit {
    /// What the Undo menu calls it.
    label: &'static str,
    change: Box<Change>,
}

impl Edit {
    pub fn new(label: &'static str, change: impl FnOnce(&mut Draft<'_>) -> Outcome + Send + 'static) -> Self {
        Self { label, change: Box::new(change) }
    }

    /// Changes fields of elements of the open screen.
    pub fn elements(
        label: &'static str,
        ids: &[String],
        change: impl Fn(&mut Element) + Send + 'static,
    ) -> Self {
        let ids = ids.to_vec();
        Self::new(label, move |draft| ids.iter().try_for_each(|id| draft.set(id, &change)))
    }

    /// Sets a property of elements to a value that is spelled as in a file, or else to the words that were typed.
    pub fn property(ids: &[String], path: &str, value: Value, typed: Option<String>) -> Self {
        let (ids, path) = (ids.to_vec(), path.to_owned());
        Self::new("Change property", move |draft| {
            let manifest = draft.state.project.manifest.clone();
            ids.iter().try_for_each(|id| {
                draft.change(id, |element| {
                    let mut assign = |value: &Value| element.assign(&path, value, manifest.tokens_in(None));
                    let outcome = assign(&value).or_else(|cause| {
                        typed.as_deref().and_then(|words| assign(&words.into()).ok()).ok_or(cause)
                    });
                    outcome.map_err(|cause| format!("{path}: {cause}"))
                })
            })
        })
    }

    pub fn project(
        label: &'static str,
        change: impl FnOnce(&mut Project) -> Outcome + Send + 'static,
    ) -> Self {
        Self::new(label, |draft| change(&mut draft.state.project))
    }

    /// This and then another, as one step. The other finds elements where they were before both.
    pub fn and(self, next: Self) -> Self {
        Self::new(self.label, |draft| (self.change)(draft).and_then(|()| (next.change)(draft)))
    }

    pub fn named(self, label: &'static str) -> Self {
        Self { label, ..self }
    }

    pub fn settings(label: &'static str, change: impl FnOnce(&mut Manifest) + Send + 'static) -> Self {
        Self::new(label, |draft| {
            change(draft.manifest());
            Ok(())
        })
    }

    pub fn font_group(
        label: &'static str,
        name: &str,
        change: impl FnOnce(&mut FontGroup) + Send + 'static,
    ) -> Self {
        let name = name.to_owned();
        Self::settings(label, |manifest| change(manifest.fonts.entry(name).or_default()))
    }

    pub fn string(key: String, locale: String, text: String) -> Self {
        Self::new("Edit string", move |draft| {
            Arc::make_mut(&mut draft.state.project.strings).set(&key, &locale, &text);
            Ok(())
        })
    }

    pub fn apply(self, draft: &mut Draft<'_>) -> Result<&'static str, String> {
        (self.change)(draft)?;
        draft.release_tokens();
        Ok(self.label)
    }
}

/// Changes the elements that `wanted` accepts, copying only the paths to them.
pub fn change_where(
    root: &mut Arc<Element>,
    wanted: &dyn Fn(&Element) -> bool,
    change: &mut dyn FnMut(&mut Element),
) {
    if root.descendants().any(wanted) {
        let element = Arc::make_mut(root);
        if wanted(element) {
            change(element);
        }
        element.children.iter_mut().for_each(|child| change_where(child, wanted, change));
    }
}

/// A name without the `_2` or the like at its end.
fn unnumbered(name: &str) -> &str {
    name.rsplit_once('_').filter(|(_, number)| number.parse::<u32>().is_ok()).map_or(name, |(stem, _)| stem)
}

/// `wanted`, or else the first of `wanted_2`, `wanted_3` and so on that is not taken.
pub fn unused_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let stem = unnumbered(wanted);
    let numbered = (2..).map(|number| format!("{stem}_{number}"));
    [wanted.to_owned()]
        .into_iter()
        .chain(numbered)
        .find(|name| !is_taken(name))
        .expect("the numbers do not end")
}
