use std::sync::Arc;

use quoin_formats::FileError;

use crate::{
    Chain, Choice, FaceInfo, FontFile,
    internal::{Overrides, chain_with_overrides, same_name},
};

/// An axis that is dragged or animated asks for a new face at every step.
const MOST_ANSWERS: usize = 128;

/// Why a group gave no face.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum FontError {
    /// A family, style or axis that does not exist.
    #[error("there is no {what} {name:?}; {}", listing(.known))]
    #[non_exhaustive]
    Unknown {
        /// `family`, `style` or `axis`.
        what: &'static str,
        /// What was asked for.
        name: String,
        /// What exists.
        known: Vec<String>,
    },
    /// A group with no font.
    #[error("it has no font; add a file to it")]
    Empty,
    /// A font that cannot be opened.
    #[error(transparent)]
    File(#[from] FileError),
}

fn listing(known: &[String]) -> String {
    if known.is_empty() { "the font has none".into() } else { format!("choose from {}", known.join(", ")) }
}

/// The error for a name that is not among `known`.
pub fn unknown_in_font<'a>(
    what: &'static str,
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> FontError {
    let mut distinct: Vec<String> = Vec::new();
    for name in known {
        if !distinct.iter().any(|seen| seen == name) {
            distinct.push(name.to_owned());
        }
    }
    FontError::Unknown { what, name: name.to_owned(), known: distinct }
}

#[derive(Clone, Debug)]
struct Family {
    name: String,
    styles: Vec<(FontFile, FaceInfo)>,
}

impl Family {
    fn named(&self, style: &str) -> Option<&FaceInfo> {
        self.styles.iter().map(|(_, info)| info).find(|info| same_name(&info.style, style))
    }

    /// The style most like `wanted`, or the most regular one.
    fn nearest(&self, wanted: Option<&FaceInfo>) -> &FaceInfo {
        let distance = |info: &FaceInfo| info.distance(wanted);
        let nearest = self.styles.iter().min_by(|a, b| distance(&a.1).total_cmp(&distance(&b.1)));
        &nearest.expect("a family is made with its first style").1
    }
}

/// Families in fallback order, each indexed by its real style names.
#[derive(Clone, Debug, Default)]
pub struct FontGroup {
    families: Vec<Family>,
    /// The families that are tried before the others.
    order: Vec<String>,
    /// What each request gave, misses included.
    answers: Vec<(Choice, Result<Chain, FontError>)>,
    overrides: Arc<Overrides>,
}

impl FontGroup {
    /// Adds the faces of a file: all of them, or those of one family.
    pub fn add(&mut self, file: &FontFile, family: Option<&str>) -> Result<(), FontError> {
        let wanted = |info: &&FaceInfo| family.is_none_or(|name| same_name(name, &info.family));
        if let (Some(name), None) = (family, file.faces().iter().find(wanted)) {
            return Err(unknown_in_font("family", name, file.faces().iter().map(|info| &*info.family)));
        }
        for info in file.faces().iter().filter(wanted) {
            let style = (file.clone(), info.clone());
            match self.families.iter_mut().find(|family| same_name(&family.name, &info.family)) {
                Some(family) => family.styles.push(style),
                None => self.families.push(Family { name: info.family.clone(), styles: vec![style] }),
            }
        }
        self.answers.clear();
        Ok(())
    }

    /// Has these families tried first, in this order. The others follow as they were added.
    pub fn set_order(&mut self, families: &[String]) {
        if self.order != families {
            self.order = families.to_vec();
            self.answers.clear();
        }
    }

    /// Every style with its file, family by family.
    pub fn styles(&self) -> impl Iterator<Item = (&FontFile, &FaceInfo)> {
        self.families.iter().flat_map(|family| &family.styles).map(|(file, info)| (file, info))
    }

    /// Replaces the designer's changes to the glyphs.
    pub fn set_overrides(&mut self, overrides: Overrides) {
        self.overrides = Arc::new(overrides);
        self.answers.clear();
    }

    /// The designer's changes to the glyphs.
    pub fn overrides(&self) -> &Overrides {
        &self.overrides
    }

    /// The faces that draw a style, with these axes moved in each that has them.
    ///
    /// The named family leads, or else the first that has the style. Each other family follows with
    /// its style of that name or its nearest. With no style, each gives its most regular one.
    pub fn chain<'a>(
        &mut self,
        family: Option<&str>,
        style: Option<&str>,
        axes: impl IntoIterator<Item = (&'a str, f32), IntoIter: Clone>,
    ) -> Result<Chain, FontError> {
        let axes = axes.into_iter();
        let is_asked = |choice: &Choice| {
            let same_axes = choice.axes.len() == axes.clone().count()
                && choice
                    .axes
                    .iter()
                    .zip(axes.clone())
                    .all(|(own, asked)| own.0 == asked.0 && own.1 == asked.1);
            choice.family.as_deref() == family && choice.style.as_deref() == style && same_axes
        };
        if let Some((_, answer)) = self.answers.iter().find(|(choice, _)| is_asked(choice)) {
            return answer.clone();
        }
        let axes = axes.map(|(tag, value)| (tag.to_owned(), value)).collect();
        let choice = Choice { family: family.map(str::to_owned), style: style.map(str::to_owned), axes };
        let answer = self.resolve(&choice);
        if self.answers.len() == MOST_ANSWERS {
            let oldest_moved = self.answers.iter().position(|(choice, _)| !choice.axes.is_empty());
            drop(self.answers.remove(oldest_moved.unwrap_or(0)));
        }
        self.answers.push((choice, answer.clone()));
        answer
    }

    fn resolve(&self, choice: &Choice) -> Result<Chain, FontError> {
        let (family, style) = (choice.family.as_deref(), choice.style.as_deref());
        let eligible = |candidate: &&Family| family.is_none_or(|name| same_name(name, &candidate.name));
        let mut families: Vec<_> = self.families.iter().collect();
        families.sort_by_key(|family| {
            self.order.iter().position(|name| same_name(name, &family.name)).unwrap_or(usize::MAX)
        });
        let candidates = || families.iter().copied().filter(eligible);
        let first = candidates().next().ok_or_else(|| match family {
            Some(name) if !self.families.is_empty() => {
                unknown_in_font("family", name, self.families.iter().map(|family| &*family.name))
            }
            _ => FontError::Empty,
        })?;
        let (leader, lead) = match style {
            None => (first, first.nearest(None)),
            Some(name) => {
                candidates().find_map(|family| Some((family, family.named(name)?))).ok_or_else(|| {
                    let known = candidates().flat_map(|family| &family.styles).map(|(_, info)| &*info.style);
                    unknown_in_font("style", name, known)
                })?
            }
        };
        let others = families.iter().copied().filter(|family| family.name != leader.name).map(|family| {
            (
                family,
                style
                    .and_then(|name| family.named(name))
                    .unwrap_or_else(|| family.nearest(style.and(Some(lead)))),
            )
        });
        // Web fonts split one style over several files.
        let chosen = [(leader, lead)].into_iter().chain(others).flat_map(|(family, chosen)| {
            family
                .styles
                .iter()
                .filter(|(_, info)| same_name(&info.style, &chosen.style))
                .map(|(file, info)| (file, info.clone()))
        });
        Ok(chain_with_overrides(&choice.open(chosen.collect())?, self.overrides.clone()))
    }
}
