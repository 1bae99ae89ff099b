//! Copy and paste, within a project or between two.

use std::sync::Arc;

use quoin_formats::{Anchor, Edge, Element, SAFE_AREA, Text, make};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{Document, Edit, Slot, TreeName, geometry};

/// Elements as the clipboard holds them. Each field has its value beside its token, which another project may lack.
#[derive(Serialize, Deserialize)]
pub struct Clipping {
    quoin_elements: Vec<Arc<Element>>,
}

impl Clipping {
    /// Elements that come from elsewhere.
    pub fn new(elements: Vec<Arc<Element>>) -> Self {
        Self { quoin_elements: elements }
    }

    /// Each element keeps its place in its parent, and lets go of anchors to what stays behind.
    pub fn of(document: &Document, ids: &[String]) -> Self {
        let outline = document.outline();
        let ids = outline.removable(ids);
        let stays_behind =
            |to: &str| to != SAFE_AREA && !ids.iter().any(|copied| outline.is_within(to, copied));
        let mut copies = Vec::new();
        for id in &ids {
            let (Some(element), Some(parent)) = (outline.element(id), outline.parent(id)) else { continue };
            let mut copy = element.clone();
            let rect = document.rect(id);
            let parent = document.rect(&parent.id);
            for edge in Edge::ALL {
                if copy.layout.anchor(edge).and_then(|anchor| anchor.to.as_deref()).is_some_and(stays_behind)
                {
                    geometry::tie(&mut copy.layout, edge, Some((Anchor::default(), parent)), rect, parent);
                }
            }
            if document.flows(id) {
                geometry::set_free_position(&mut copy.layout, rect, parent);
            }
            copies.push(Arc::new(copy));
        }
        Self { quoin_elements: copies }
    }

    /// The text for the clipboard.
    pub fn spelled(&self) -> String {
        serde_json::to_string(self).expect("elements have only string keys")
    }

    /// Reads the clipboard. Any other text becomes a text element.
    pub fn read(text: &str) -> Self {
        serde_json::from_str(text).unwrap_or_else(|_| {
            let text = Some(Text::Literal(text.trim_end().to_owned()));
            let element = make!(Element { kind: Some("text".into()), text, ..Element::new("text") });
            Self { quoin_elements: vec![Arc::new(element)] }
        })
    }

    /// Whether it holds a copy of this element.
    pub fn is_of(&self, id: &str) -> bool {
        self.quoin_elements.iter().any(|element| element.id == id)
    }

    /// The edit that adds copies to the open tree.
    pub fn paste(&self, document: &Document, slot: Slot) -> Edit {
        self.paste_into(document.scope().tree, slot)
    }

    /// The same for any tree.
    pub fn paste_into(&self, tree: TreeName, slot: Slot) -> Edit {
        let elements = self.quoin_elements.iter().map(|element| json!(element)).collect();
        Edit::Add { tree, slot, elements }.named("Paste")
    }
}
