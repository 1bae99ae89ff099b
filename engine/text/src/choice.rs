//! Picks one face from each of several files.

use crate::{
    Chain, FaceInfo, FontError, FontFile,
    internal::{new_chain, open_face, same_name, set_axis, unknown_in_font},
};

/// Which face to take from a font file. With nothing set, the most regular one of its first family.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Choice {
    /// A family's name.
    pub family: Option<String>,
    /// A style name.
    pub style: Option<String>,
    /// Values for the axes of a variable font, by tag.
    pub axes: Vec<(String, f32)>,
}

impl Choice {
    /// One face from each file. The first file that has the family and style leads, and the others
    /// follow in order, each with its nearest style. A family of a collection picks its face wherever it stands.
    pub fn chain(&self, files: &[FontFile]) -> Result<Chain, FontError> {
        let (lead_file, lead) = self.lead(files)?;
        let others = files.iter().enumerate().filter(|(index, _)| *index != lead_file).map(|(_, file)| {
            let named = file.faces().iter().find(|info| self.has_family(info));
            let family = &named.unwrap_or(&file.faces()[0]).family;
            (file, nearest(file, family, Some(lead)).clone())
        });
        self.open([(&files[lead_file], lead.clone())].into_iter().chain(others).collect())
    }

    /// Moves the axes of the chosen faces, of which there is at least one, and opens them.
    pub(crate) fn open(&self, mut chosen: Vec<(&FontFile, FaceInfo)>) -> Result<Chain, FontError> {
        for (tag, value) in &self.axes {
            let moved = chosen.iter_mut().map(|(_, info)| set_axis(info, tag, *value)).filter(|moved| *moved);
            if moved.count() == 0 {
                let known = chosen.iter().flat_map(|(_, info)| &info.axes).map(|axis| &*axis.tag);
                return Err(unknown_in_font("axis", tag, known));
            }
        }
        let mut faces =
            chosen.iter().map(|(file, info)| open_face(file, info)).collect::<Result<Vec<_>, _>>()?;
        Ok(new_chain(faces.remove(0), faces))
    }

    fn has_family(&self, info: &FaceInfo) -> bool {
        self.family.as_ref().is_none_or(|name| same_name(name, &info.family))
    }

    fn lead<'a>(&self, files: &'a [FontFile]) -> Result<(usize, &'a FaceInfo), FontError> {
        let all = || {
            let faces =
                |(index, file): (usize, &'a FontFile)| file.faces().iter().map(move |info| (index, info));
            files.iter().enumerate().flat_map(faces)
        };
        // A family that only says which face to take from a collection leaves the files in their order.
        let has = |file: &FontFile| file.faces().iter().any(|info| self.has_family(info));
        let narrows = files
            .iter()
            .find(|file| has(file))
            .is_some_and(|file| !file.faces().iter().all(|info| self.has_family(info)));
        let candidates =
            || all().filter(|(index, info)| self.has_family(info) || narrows && !has(&files[*index]));
        let (index, first) = candidates().next().ok_or_else(|| match &self.family {
            Some(name) => unknown_in_font("family", name, all().map(|(_, info)| &*info.family)),
            None => FontError::Empty,
        })?;
        match &self.style {
            None => Ok((index, nearest(&files[index], &first.family, None))),
            Some(name) => candidates()
                .find(|(_, info)| same_name(name, &info.style))
                .ok_or_else(|| unknown_in_font("style", name, candidates().map(|(_, info)| &*info.style))),
        }
    }
}

fn nearest<'a>(file: &'a FontFile, family: &str, wanted: Option<&FaceInfo>) -> &'a FaceInfo {
    let styles = file.faces().iter().filter(|info| info.family == family);
    let nearest = styles.min_by(|a, b| a.distance(wanted).total_cmp(&b.distance(wanted)));
    nearest.expect("the family is one of the file's")
}
