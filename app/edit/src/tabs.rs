//! What a copy of a tab or a radio button needs in order to be a choice of its own.

use std::sync::Arc;

use quoin_formats::Element;

use crate::{
    EditError,
    draft::Draft,
    tree::{NewIds, with_new_ids},
};

/// `copies` are in the tree already, and their originals may be too.
pub(crate) fn set_apart(
    draft: &mut Draft<'_>,
    copies: &[Arc<Element>],
    new_ids: &mut NewIds,
) -> Result<(), EditError> {
    let outline = draft.before.outline();
    for copy in copies.iter().filter(|copy| matches!(copy.kind(), "tab" | "radio")) {
        let option =
            |element: &Element| element.widget.option.clone().unwrap_or_else(|| element.name().into());
        let is_alike =
            |other: &&Element| other.kind == copy.kind && other.bind.get("value") == copy.bind.get("value");
        let others: Vec<_> =
            outline.root().into_iter().flat_map(Element::descendants).filter(is_alike).collect();
        if others.iter().any(|other| option(other) == option(copy)) {
            draft.element(&copy.id)?.widget.option = Some(copy.id.as_str().into());
        }
        if *copy.value == true && others.iter().any(|other| *other.value == true) {
            *draft.element(&copy.id)?.value = false.into();
        }
    }
    for tab in copies.iter().flat_map(|copy| copy.descendants()) {
        let Some(page) = tab.widget.page.as_deref().filter(|page| !outline.is_inner(page)) else { continue };
        let (Some(parent), Some(row)) = (outline.parent(page), outline.row(page)) else { continue };
        let own_page = with_new_ids(draft, parent.children[row.index].clone(), new_ids);
        draft.element(&tab.id)?.widget.page = Some(own_page.id.clone());
        let siblings = &mut draft.element(&parent.id)?.children;
        let index =
            siblings.iter().position(|sibling| sibling.id == page).map_or(siblings.len(), |at| at + 1);
        siblings.insert(index, own_page);
    }
    Ok(())
}
