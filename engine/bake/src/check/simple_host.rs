//! What an engine that draws only simple triangles shows otherwise than the editor.

use quoin_formats::{Blend, Element};
use quoin_ui::Placed;

use super::{Finding, View};

impl View<'_> {
    pub(super) fn simple_host_losses(&self, placed: &Placed<'_>) -> Option<Finding> {
        let element = placed.element;
        let around = || self.ui.lineage(placed.id).skip(1).filter_map(|holder| self.ui.element(holder).ok());
        let is_in_group = || around().any(Element::is_group);
        let losses = [
            (element.blur > 0.0, "its blur is left out"),
            (
                element.group,
                "it is not drawn as one picture, so its parts show through each other when it fades or blends",
            ),
            (element.material.is_some(), "its material is left out"),
            (element.blend == Blend::Erase && is_in_group(), "it erases nothing from its group"),
            (
                matches!(element.blend, Blend::Multiply | Blend::Screen | Blend::Subtract) && is_in_group(),
                "it blends with what is behind its group too",
            ),
            (
                element.texture.is_some()
                    && (element.mask.is_some() || around().any(|holder| holder.mask.is_some())),
                "the game's texture is cut to the mask's box, and not by its image",
            ),
        ];
        let losses: Vec<_> = losses.into_iter().filter(|(holds, _)| *holds).map(|(_, loss)| loss).collect();
        (!losses.is_empty()).then(|| {
            self.about(placed.id, "simple-host", 1.0, format!("with simple triangles, {}", losses.join("; ")))
        })
    }
}
