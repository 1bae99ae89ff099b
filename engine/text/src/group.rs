use std::sync::Arc;

use quoin_formats::FileError;

use crate::{Face, FaceInfo, FontFile, same_name};

/// Why a group gave no face.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum FontError {
    /// A family, style or axis that does not exist.
    #[error("there is no {what} {name:?}; {}", listing(.known))]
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

impl FontError {
    /// The error for a name that is not among `known`.
    pub fn unknown<'a>(what: &'static str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let mut distinct: Vec<String> = Vec::new();
        for name in known {
            if !distinct.iter().any(|seen| seen == name) {
                distinct.push(name.to_owned());
            }
        }
        Self::Unknown { what, name: name.to_owned(), known: distinct }
    }
}

/// Faces in the order in which they are tried. There is at least one.
#[derive(Clone, Debug)]
pub struct Chain(Arc<[Face]>);

impl Chain {
    /// `first`, then its fallbacks.
    pub fn new(first: Face, fallbacks: impl IntoIterator<Item = Face>) -> Self {
        Self([first].into_iter().chain(fallbacks).collect())
    }

    /// The faces.
    pub fn faces(&self) -> &[Face] {
        &self.0
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(Clone, Debug)]
struct Family {
    name: String,
    styles: Vec<(FontFile, FaceInfo)>,
}

impl Family {
    fn named(&self, style: &str) -> Option<&(FontFile, FaceInfo)> {
        self.styles.iter().find(|(_, info)| same_name(&info.style, style))
    }

    /// The style most like `wanted`, or the most regular one.
    fn nearest(&self, wanted: Option<&FaceInfo>) -> &(FontFile, FaceInfo) {
        let distance = |info: &FaceInfo| info.distance(wanted);
        let nearest = self.styles.iter().min_by(|a, b| distance(&a.1).total_cmp(&distance(&b.1)));
        nearest.expect("a family is made with its first style")
    }
}

type Request = (Option<String>, Option<String>);

/// Families in fallback order, each indexed by its real style names.
#[derive(Clone, Debug, Default)]
pub struct FontGroup {
    families: Vec<Family>,
    /// What each request gave, misses included. A group is asked for only a few styles.
    answers: Vec<(Request, Result<Chain, FontError>)>,
}

impl FontGroup {
    /// Adds the faces of a file: all of them, or those of one family.
    pub fn add(&mut self, file: &FontFile, family: Option<&str>) -> Result<(), FontError> {
        let wanted = |info: &&FaceInfo| family.is_none_or(|name| same_name(name, &info.family));
        if let (Some(name), None) = (family, file.faces().iter().find(wanted)) {
            return Err(FontError::unknown("family", name, file.faces().iter().map(|info| &*info.family)));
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

    /// Every style with its file, family by family.
    pub fn styles(&self) -> impl Iterator<Item = (&FontFile, &FaceInfo)> {
        self.families.iter().flat_map(|family| &family.styles).map(|(file, info)| (file, info))
    }

    /// The faces that draw a style.
    ///
    /// The named family leads, or else the first that has the style. Each other family follows with
    /// its style of that name or its nearest. With no style, each gives its most regular one.
    pub fn chain(&mut self, family: Option<&str>, style: Option<&str>) -> Result<Chain, FontError> {
        let asked = |request: &Request| request.0.as_deref() == family && request.1.as_deref() == style;
        if let Some((_, answer)) = self.answers.iter().find(|(request, _)| asked(request)) {
            return answer.clone();
        }
        let answer = self.resolve(family, style);
        self.answers.push(((family.map(str::to_owned), style.map(str::to_owned)), answer.clone()));
        answer
    }

    fn resolve(&self, family: Option<&str>, style: Option<&str>) -> Result<Chain, FontError> {
        let eligible = |candidate: &&Family| family.is_none_or(|name| same_name(name, &candidate.name));
        let candidates = || self.families.iter().filter(eligible);
        let first = candidates().next().ok_or_else(|| match family {
            Some(name) if !self.families.is_empty() => {
                FontError::unknown("family", name, self.families.iter().map(|family| &*family.name))
            }
            _ => FontError::Empty,
        })?;
        let (file, lead) = match style {
            None => first.nearest(None),
            Some(name) => candidates().find_map(|family| family.named(name)).ok_or_else(|| {
                let known = candidates().flat_map(|family| &family.styles).map(|(_, info)| &*info.style);
                FontError::unknown("style", name, known)
            })?,
        };
        let others = self.families.iter().filter(|family| !same_name(&family.name, &lead.family));
        let fallbacks = others.map(|family| {
            let named = style.and_then(|name| family.named(name));
            let (file, info) = named.unwrap_or_else(|| family.nearest(style.and(Some(lead))));
            file.open(info)
        });
        Ok(Chain::new(file.open(lead)?, fallbacks.collect::<Result<Vec<_>, _>>()?))
    }
}
