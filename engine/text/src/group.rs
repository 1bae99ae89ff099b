use std::sync::Arc;

use quoin_formats::{FileError, internal::Emphasis};

use crate::{
    Chain, Choice, FaceInfo, FontFile,
    internal::{
        Face, Overrides, chain_faces, chain_with_overrides, new_chain, open_face, same_name, set_axis,
    },
};

/// An axis that is dragged or animated asks for a new face at every step.
const MOST_ANSWERS: usize = 128;
/// The weight that bold text asks for, and the least that passes for it.
const BOLD: f32 = 700.0;
const SEMIBOLD: f32 = 600.0;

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
    #[error("it has no font; add a file or images to it")]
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
    /// Each chain that was made bold or italic, and what it became.
    emphasised: Vec<(Chain, Emphasis, Chain)>,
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
        self.forget();
        Ok(())
    }

    /// Has these families, or files, tried first, in this order. The others follow as they were added.
    pub fn set_order(&mut self, families: &[String]) {
        if self.order != families {
            self.order = families.to_vec();
            self.forget();
        }
    }

    /// Every style with its file, family by family.
    pub fn styles(&self) -> impl Iterator<Item = (&FontFile, &FaceInfo)> {
        self.families.iter().flat_map(|family| &family.styles).map(|(file, info)| (file, info))
    }

    /// The one face of a group that has images for glyphs, and no font.
    pub fn only_pictures(&self) -> Option<&Face> {
        if self.families.is_empty() { self.overrides.icons() } else { None }
    }

    /// Replaces the designer's changes to the glyphs.
    pub fn set_overrides(&mut self, overrides: Overrides) {
        self.overrides = Arc::new(overrides);
        self.forget();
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

    fn forget(&mut self) {
        self.answers.clear();
        self.emphasised.clear();
    }

    /// One of its chains, made bold, italic or both. Each face gives way to the one of its family that has that weight
    /// and slant, whatever its name. What the family lacks is synthesised.
    pub fn emphasised(&mut self, chain: &Chain, emphasis: Emphasis) -> Chain {
        if let Some((.., known)) =
            self.emphasised.iter().find(|(plain, own, _)| plain.is(chain) && *own == emphasis)
        {
            return known.clone();
        }
        let mut faces = chain_faces(chain)
            .iter()
            .map(|face| self.emphasised_face(face, emphasis).unwrap_or_else(|| face.clone()));
        let Some(first) = faces.next() else { return chain.clone() };
        let emphasised = chain_with_overrides(&new_chain(first, faces), self.overrides.clone());
        if self.emphasised.len() == MOST_ANSWERS {
            self.emphasised.remove(0);
        }
        self.emphasised.push((chain.clone(), emphasis, emphasised.clone()));
        emphasised
    }

    /// `None` for a face that stays as it is.
    fn emphasised_face(&self, face: &Face, emphasis: Emphasis) -> Option<Face> {
        let plain = face.info();
        let family = self.families.iter().find(|family| same_name(&family.name, &plain.family))?;
        let weight = if emphasis.bold { plain.weight.max(BOLD) } else { plain.weight };
        let wanted = FaceInfo { weight, italic: plain.italic || emphasis.italic, ..plain.clone() };
        let candidates = family.styles.iter().map(|(file, info)| (file, moved_toward(info, &wanted)));
        let unlikeness = |(file, info): &(&FontFile, FaceInfo)| {
            // A face that is too light is thickened, and one that is too heavy cannot be thinned.
            let is_wrong_way =
                if weight >= SEMIBOLD { info.weight < SEMIBOLD } else { info.weight >= SEMIBOLD };
            let penalty = if is_wrong_way { if weight >= SEMIBOLD { 400.0 } else { 2000.0 } } else { 0.0 };
            // Web fonts split one style over several files, of which this one is to have the same characters.
            let has_others = file.name() != face.file() && !has_same_characters(file, info, face);
            info.distance(Some(&wanted)) + penalty + if has_others { 5000.0 } else { 0.0 }
        };
        let (_, (file, info)) =
            candidates.map(|own| (unlikeness(&own), own)).min_by(|a, b| a.0.total_cmp(&b.0))?;
        let found = open_face(file, &info).ok()?;
        let lacking = Emphasis {
            bold: weight >= SEMIBOLD && info.weight < SEMIBOLD && info.weight < plain.weight + 200.0,
            italic: wanted.italic && !info.italic,
        };
        Some(if found.has_color() { found } else { found.synthesised(lacking) })
    }

    /// A file that the order names comes at its place, as a family of that file's styles alone.
    fn ordered_families(&self) -> Vec<Family> {
        let is_ordered = |family: &&Family| self.order.iter().any(|name| same_name(name, &family.name));
        let ordered = self.order.iter().flat_map(|name| {
            self.families.iter().filter_map(move |family| {
                let mut styles = family.styles.clone();
                styles.retain(|(file, _)| same_name(name, &family.name) || file.name() == name);
                (!styles.is_empty()).then(|| Family { name: family.name.clone(), styles })
            })
        });
        ordered.chain(self.families.iter().filter(|family| !is_ordered(family)).cloned()).collect()
    }

    fn resolve(&self, choice: &Choice) -> Result<Chain, FontError> {
        if let Some(icons) = self.only_pictures() {
            return Ok(chain_with_overrides(&new_chain(icons.clone(), []), self.overrides.clone()));
        }
        let (family, style) = (choice.family.as_deref(), choice.style.as_deref());
        let eligible = |candidate: &&Family| family.is_none_or(|name| same_name(name, &candidate.name));
        let families = self.ordered_families();
        let candidates = || families.iter().filter(eligible);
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
        let others = families.iter().filter(|family| family.name != leader.name).map(|family| {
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

/// A style with the axes of another, and its weight and slant as near to that one's as they go.
fn moved_toward(info: &FaceInfo, wanted: &FaceInfo) -> FaceInfo {
    let mut moved = info.clone();
    for axis in wanted.axes.iter().filter(|axis| !matches!(axis.tag.as_str(), "wght" | "ital" | "slnt")) {
        set_axis(&mut moved, &axis.tag, axis.value);
    }
    set_axis(&mut moved, "wght", wanted.weight);
    if wanted.italic && !moved.italic && !set_axis(&mut moved, "ital", 1.0) {
        set_axis(&mut moved, "slnt", -12.0);
    }
    moved
}

/// Whether a style has most of a few characters that are spread over those of a face.
fn has_same_characters(file: &FontFile, info: &FaceInfo, face: &Face) -> bool {
    const SAMPLES: usize = 16;
    let all = face.characters();
    let samples = || all.iter().step_by(all.len().div_ceil(SAMPLES).max(1));
    open_face(file, info).is_ok_and(|other| {
        3 * samples().filter(|character| other.has(**character)).count() >= samples().count()
    })
}
