//! Faces and chains of fonts by name, for results that outlive the UI that drew with them.

use std::sync::Arc;

use quoin_formats::{
    FileError,
    internal::{BakedFace, Emphasis},
};
use quoin_text::{
    Chain,
    internal::{Face, chain_faces, chain_with_overrides, new_chain},
};
use quoin_ui::{
    Ui,
    internal::{baked_face, font_groups},
};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct FaceName {
    pub file: String,
    index: u32,
    /// Each with the bits of its value.
    axes: Vec<(String, u32)>,
    synthesis: Emphasis,
}

impl FaceName {
    pub(crate) fn of(face: &Face) -> Self {
        let axes = face.info().axes.iter().map(|axis| (axis.tag.clone(), axis.value.to_bits())).collect();
        Self { file: face.file().to_owned(), index: face.info().index, axes, synthesis: face.synthesis() }
    }

    /// As a bundle names it, with no glyphs yet.
    pub(crate) fn baked(&self) -> BakedFace {
        let axes = self.axes.iter().map(|(tag, bits)| (tag.clone(), f32::from_bits(*bits))).collect();
        BakedFace {
            file: self.file.clone(),
            index: self.index,
            axes,
            synthesis: self.synthesis,
            glyphs: Vec::new(),
        }
    }

    pub(crate) fn open(&self, ui: &Ui) -> Result<Face, FileError> {
        baked_face(ui, &self.baked()).ok_or_else(|| FileError::new(&self.file, "its face cannot be opened"))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct ChainName {
    pub group: String,
    pub faces: Vec<FaceName>,
}

impl ChainName {
    pub(crate) fn of(group: &str, chain: &Chain) -> Self {
        Self { group: group.to_owned(), faces: chain_faces(chain).iter().map(FaceName::of).collect() }
    }

    pub(crate) fn open(&self, ui: &Ui) -> Option<Chain> {
        let mut faces =
            self.faces.iter().map(|face| face.open(ui).ok()).collect::<Option<Vec<_>>>()?.into_iter();
        let chain = new_chain(faces.next()?, faces);
        let overrides = font_groups(ui).get(&self.group).map(|group| group.overrides().clone());
        Some(chain_with_overrides(&chain, Arc::new(overrides.unwrap_or_default())))
    }
}
